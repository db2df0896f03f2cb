//! Draws the built-in art and maps into `assets/data`, and the board's art into the engine.
//!
//! With arguments, only the files whose path contains one of them are made.

mod board;
mod effects;
mod figures;
mod ground;
mod maps;
mod model;
mod noise;
mod palette;
mod picture;
mod scenery;
mod tiled;

use std::path::Path;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    let filters: Vec<String> = std::env::args().skip(1).collect();
    let wanted = |path: &str| filters.is_empty() || filters.iter().any(|f| path.contains(f));

    let sheets: Vec<_> =
        [ground::sheets(), scenery::sheets(), figures::sheets(), effects::sheets()]
            .into_iter()
            .flatten()
            .collect();
    let formats = data.join("../../engine/src/formats");
    for (folder, sheets) in [(&data, &sheets), (&formats, &board::sheets())] {
        for sheet in sheets.iter().filter(|sheet| wanted(sheet.path)) {
            let (png, tsx) = sheet.bake()?;
            write(&folder.join(sheet.path).with_extension("png"), &png)?;
            write(&folder.join(sheet.path).with_extension("tsx"), tsx.as_bytes())?;
        }
    }
    for (path, map) in maps::all(&sheets).into_iter().filter(|(path, _)| wanted(path)) {
        write(&data.join(path), map.to_tmx().as_bytes())?;
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    println!("{:>8} {}", bytes.len(), path.file_name().unwrap_or_default().display());
    Ok(())
}
