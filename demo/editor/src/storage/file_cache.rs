//! Caches a map's dependencies, so that reloading it after an edit is fast and reads the same bytes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use isoframe::{Disk, Source};

use super::map_directory::MapDirectory;

#[derive(Default)]
pub struct FileCache {
    contents: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
}

struct CachingSource<'a> {
    cache: &'a FileCache,
    directory: &'a MapDirectory,
    map_text: &'a str,
}

impl FileCache {
    /// A source that has `map_text` at the map's path, and reads all other files through the cache.
    pub fn as_source<'a>(&'a self, directory: &'a MapDirectory, map_text: &'a str) -> impl Source {
        CachingSource { cache: self, directory, map_text }
    }

    pub fn clone_contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        self.contents.borrow().clone()
    }

    pub fn list_paths(&self) -> Vec<PathBuf> {
        self.contents.borrow().keys().cloned().collect()
    }

    /// Whether any cached file now has other content.
    pub fn is_stale(&self, directory: &MapDirectory) -> bool {
        let contents = self.contents.borrow();
        contents
            .iter()
            .any(|(path, cached)| directory.read_file(path).is_ok_and(|current| current != *cached))
    }
}

impl Source for CachingSource<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.directory.map_path {
            return Ok(self.map_text.into());
        }
        let mut contents = self.cache.contents.borrow_mut();
        if !contents.contains_key(path) {
            contents.insert(path.into(), self.directory.read_file(path)?);
        }
        Ok(contents[path].clone())
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<PathBuf>> {
        Disk.list(directory)
    }
}
