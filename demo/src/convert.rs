//! `isoframe convert`: any map to TMX, and to packed cells if that format can represent it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use isoframe::TmxFiles;
use isoframe_host::convert::convert_to_tmx;
use isoframe_host::output::{write_bytes, write_map};
use isoframe_host::terminal::escape_controls;

use crate::open::{MapArguments, print_warnings};

#[derive(clap::Args)]
#[command(mut_arg("map", |map| map.index(1).required(true).value_name("IN").help("The map to read")))]
pub struct Arguments {
    #[command(flatten)]
    map: MapArguments,
    /// The file to write: NAME.tmx, with any generated images in NAME_art, or NAME.cells
    #[arg(index = 2, value_name = "OUT")]
    output_path: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (input_path, output_path) =
        (arguments.map.path().display(), arguments.output_path.display());
    convert_map(arguments).with_context(|| format!("cannot convert {input_path} to {output_path}"))
}

/// Writes the map in the format that the extension of the output path selects.
fn convert_map(Arguments { map, output_path, force }: &Arguments) -> Result<()> {
    // This runs after loading, so that `--force` is never suggested for an input file.
    let check_output = || {
        map.inputs.check_output(output_path)?;
        ensure!(*force || !output_path.is_file(), "it already exists: pass --force to replace it");
        Ok(())
    };
    match output_path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tmx") => {
            let (files, warnings) =
                convert_to_tmx(&map.inputs, map.path(), &map.load_options(), output_path)?;
            print_warnings(&warnings);
            check_output()?;
            check_existing_images(&files, output_path)?;
            write_map(output_path, &map.inputs, files.map.as_bytes(), &files.pictures)
        }
        Some("cells") => {
            let bytes = map.load_scene()?.to_cells()?;
            check_output()?;
            write_bytes(output_path, &map.inputs, &bytes)
        }
        _ => bail!("the name must end in .tmx or .cells"),
    }
}

/// Reports each generated image whose file exists with other content, and so stays as it is.
/// If that file is a symlink, it is not an edit of the image, and the map must not use it.
fn check_existing_images(files: &TmxFiles, map_path: &Path) -> Result<()> {
    for (name, png) in &files.pictures {
        let path = map_path.with_file_name("").join(name);
        if path.is_file() && fs::read(&path).is_ok_and(|existing| existing != *png) {
            ensure!(!path.is_symlink(), "{} is a symlink to a different file", path.display());
            eprintln!(
                "isoframe: keeping the modified image {}",
                escape_controls(&path.to_string_lossy())
            );
        }
    }
    Ok(())
}
