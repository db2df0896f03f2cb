//! Records the files that a command reads, so that it cannot overwrite one of them.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use isoframe::{Disk, Source};
use same_file::Handle;

/// A [`Source`] that reads from [`Disk`] and records each file that it opens.
#[derive(Debug, Default)]
pub struct InputFiles {
    paths: Mutex<BTreeSet<PathBuf>>,
}

impl InputFiles {
    /// Fails if writing `output_path` would replace or shadow an input file.
    ///
    /// Files are compared by identity (device and inode), which covers links and case-insensitive
    /// file systems. A new file whose name differs from an input's only in letter case is rejected
    /// too, since the loader might then open it instead.
    pub fn check_output(&self, output_path: &Path) -> Result<()> {
        let resolved_path = Disk::resolve_path(output_path);
        // Opening a pipe would block.
        let Some(Ok(output)) = resolved_path.is_file().then(|| Handle::from_path(resolved_path))
        else {
            return Ok(());
        };
        let is_output =
            |path: &&PathBuf| Handle::from_path(path).is_ok_and(|input| input == output);
        match self.lock_paths().iter().find(is_output) {
            Some(path) => bail!(
                "writing {} would replace the map or one of its files ({})",
                output_path.display(),
                path.display()
            ),
            None => Ok(()),
        }
    }

    /// The files that have been read, sorted.
    pub fn list_paths(&self) -> Vec<PathBuf> {
        self.lock_paths().iter().cloned().collect()
    }

    fn lock_paths(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for InputFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = Disk::resolve_path(path);
        Disk.read(&path).inspect(|_| _ = self.lock_paths().insert(path))
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<PathBuf>> {
        Disk.list(directory)
    }
}
