//! The art, maps and scripts of the isoframe demo, embedded.
//!
//! ```
//! let village = isoframe_assets::file("village.tmx").unwrap();
//! assert!(village.starts_with(b"<?xml"));
//! assert!(isoframe_assets::paths().contains(&"sprites/hero.png"));
//! ```

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Returns the file at `path`, which is relative to `assets/data` and has forward slashes.
pub fn file(path: &str) -> Option<&'static [u8]> {
    DATA.get_file(path).map(|file| file.contents())
}

/// Reads a file as `fs::read` would. `&read` is a `isoframe::Source` to load maps from.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    DATA.get_file(path).map(|file| file.contents().into()).ok_or(io::ErrorKind::NotFound.into())
}

/// Returns the paths of all embedded files, sorted.
pub fn paths() -> Vec<&'static str> {
    let mut paths = Vec::new();
    let mut directories = vec![&DATA];
    while let Some(directory) = directories.pop() {
        paths.extend(directory.files().filter_map(|file| file.path().to_str()));
        directories.extend(directory.dirs());
    }
    paths.sort_unstable();
    paths
}
