//! Reads a map file of any format as TMX text.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use isoframe::{Disk, LoadOptions, Scene, Source, Warning};
use isoframe_host::convert::convert_to_tmx;
use isoframe_host::input::InputFiles;

use super::compute_checksum;
use super::map_directory::{GeneratedFiles, MapDirectory};
use super::map_file::{FileFormat, MapFile};
use crate::tmx::as_editable_text;

pub struct LoadedMap {
    pub text: String,
    pub generated_files: GeneratedFiles,
    /// The file to save to: the one that was read, or a new TMX file if its format is not writable.
    pub file: MapFile,
    /// The warnings about the file that was read, if `text` was converted from it.
    pub conversion_warnings: Option<Vec<Warning>>,
}

impl LoadedMap {
    pub fn read(path: &Path, options: &LoadOptions) -> Result<Self> {
        let path = Disk::resolve_path(path);
        let bytes = Disk.read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let checksum = Some(compute_checksum(&bytes));
        if let Some(text) = as_editable_text(&bytes) {
            let file = MapFile { path, format: FileFormat::Tmx, checksum };
            return Ok(Self {
                text: text.into(),
                generated_files: GeneratedFiles::new(),
                file,
                conversion_warnings: None,
            });
        }
        let is_packed = options.tiles.is_some()
            && Scene::load_with(&Disk, &path, options)?
                .to_cells()
                .is_ok_and(|cells| cells == bytes);
        let file = match is_packed {
            true => MapFile { path: path.clone(), format: FileFormat::Cells, checksum },
            false => MapFile {
                path: find_unused_tmx_path(&path),
                format: FileFormat::Tmx,
                checksum: None,
            },
        };
        // The document resolves references against the canonical directory.
        let input_path = MapDirectory::from_map_path(&path)?.map_path;
        let output_path = MapDirectory::from_map_path(&file.path)?.map_path;
        let (files, warnings) =
            convert_to_tmx(&InputFiles::default(), &input_path, options, &output_path)?;
        let generated_files =
            files.pictures.into_iter().map(|(path, png)| (path.into(), png.into())).collect();
        Ok(Self { text: files.map, generated_files, file, conversion_warnings: Some(warnings) })
    }
}

/// The first of `NAME.tmx`, `NAME-2.tmx`... beside `path` that does not exist in any letter case.
fn find_unused_tmx_path(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let numbered_paths = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.tmx")));
    let mut candidates = [path.with_extension("tmx")].into_iter().chain(numbered_paths);
    candidates.find(|candidate| !Disk::resolve_path(candidate).exists()).unwrap_or_default()
}
