//! A map's directory, overlaid with the generated files that saving will create in it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use isoframe::Source;
use isoframe::tmx::{format_path, make_relative_path};
use isoframe_host::input::InputFiles;

/// The directory beside a map for the art that the editor provides.
pub const ART_DIRECTORY: &str = "isoframe-art";

/// File contents by path relative to the map's directory.
pub type GeneratedFiles = BTreeMap<PathBuf, Cow<'static, [u8]>>;

pub struct MapDirectory {
    /// The absolute path of the map file, which need not exist yet.
    pub map_path: PathBuf,
    /// The dependencies that have been read from disk, which no save may replace.
    pub inputs: InputFiles,
    generated_files: GeneratedFiles,
}

impl MapDirectory {
    pub fn from_map_path(map_path: &Path) -> Result<Self> {
        let map_path = std::path::absolute(map_path)?;
        let (directory, name) = map_path
            .parent()
            .zip(map_path.file_name())
            .context("the map's path has no file name")?;
        let (inputs, generated_files) = Default::default();
        Ok(Self { map_path: canonicalize_path(directory)?.join(name), inputs, generated_files })
    }

    pub fn path(&self) -> &Path {
        self.map_path.parent().unwrap_or(&self.map_path)
    }

    /// Makes `files` readable before they are written. A file on disk takes precedence.
    pub fn add_generated_files(&mut self, files: GeneratedFiles) {
        self.generated_files.extend(files);
    }

    /// The generated files whose absolute paths are in `paths`.
    pub fn filter_generated_files(&self, paths: &[PathBuf]) -> GeneratedFiles {
        let files =
            self.generated_files.iter().filter(|(path, _)| paths.contains(&self.path().join(path)));
        files.map(|(path, content)| (path.clone(), content.clone())).collect()
    }

    /// Reads `path`, which is absolute or relative to the directory.
    pub fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = self.path().join(path);
        self.inputs.read(&path).or_else(|error| {
            let content = path
                .strip_prefix(self.path())
                .ok()
                .and_then(|relative| self.generated_files.get(relative));
            content.map(|content| content.to_vec()).ok_or(error)
        })
    }

    /// The relative path by which the map refers to the existing file or directory `target`.
    pub fn make_reference(&self, target: &Path) -> Result<String> {
        Ok(format_path(&make_relative_path(&canonicalize_path(target)?, self.path())?))
    }
}

fn canonicalize_path(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| format!("cannot find {}", path.display()))
}
