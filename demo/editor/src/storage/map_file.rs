//! The file that a map is saved to, and the detection of external changes to it.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::compute_checksum;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Tmx,
    Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileStatus {
    Unchanged,
    Changed,
    Missing,
}

pub struct MapFile {
    pub path: PathBuf,
    pub format: FileFormat,
    /// The checksum of its content when this editor last read or wrote it. `None` for a new file.
    pub checksum: Option<u32>,
}

impl MapFile {
    /// Compares the file's current content with `checksum`.
    pub fn check_status(&self) -> Result<FileStatus> {
        match std::fs::read(&self.path) {
            Ok(content) if Some(compute_checksum(&content)) == self.checksum => {
                Ok(FileStatus::Unchanged)
            }
            Ok(_) => Ok(FileStatus::Changed),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(FileStatus::Missing),
            Err(error) => {
                Err(error).with_context(|| format!("cannot read {}", self.path.display()))
            }
        }
    }
}
