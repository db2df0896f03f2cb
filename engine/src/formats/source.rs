//! File access for the loaders, and resolution of the paths that files reference.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::limits;

/// Where files come from: [`Disk`], a map from paths to bytes, a closure, or a type of your own.
///
/// A referenced file is requested by the joined path, with `.` and `..` resolved lexically.
///
/// ```
/// use std::{io, path::Path};
///
/// let embedded = |path: &Path| match path.to_str() {
///     Some("map.tmx") => Ok(r#"<map width="9" height="9" tilewidth="8" tileheight="8"/>"#.into()),
///     _ => Err(io::ErrorKind::NotFound.into()),
/// };
/// let scene = isoframe::Scene::load_from(&embedded, "map.tmx")?;
/// assert_eq!(scene.map.bounds.size().x, 9);
/// # Ok::<(), isoframe::LoadError>(())
/// ```
pub trait Source {
    /// Returns the bytes of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Returns the paths of the files in a directory. It is used for directories of images, worlds
    /// with patterns, and the search for a Tiled project file.
    fn list(&self, _directory: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::Error::new(ErrorKind::Unsupported, "this source cannot list a directory"))
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>>> Source for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

impl Source for BTreeMap<PathBuf, Vec<u8>> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.keys().filter(|path| path.parent() == Some(directory)).cloned().collect())
    }
}

/// The file system. As on Windows, a name in the wrong letter case still finds its file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Disk {
    /// The path of the file that is opened for `path`, which may differ from it in letter case.
    pub fn resolve_path(path: &Path) -> PathBuf {
        find_ignoring_case(path).unwrap_or_else(|| path.into())
    }
}

impl Source for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = Self::resolve_path(path);
        let metadata = fs::metadata(&path)?;
        // A device or a pipe might never end.
        if !metadata.is_file() {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
        }
        if metadata.len() > limits::MAX_FILE_BYTES {
            return Err(io::Error::new(ErrorKind::FileTooLarge, "it is larger than 1 GiB"));
        }
        fs::read(path)
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(Path::new(".").join(directory))?;
        entries.map(|entry| Ok(directory.join(entry?.file_name()))).collect()
    }
}

/// Returns `path` if it exists, or else the one path that differs from it only in letter case.
fn find_ignoring_case(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.into());
    }
    let to_lowercase_name = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
    path.components().try_fold(PathBuf::new(), |directory, component| {
        let exact = directory.join(component);
        if exact.exists() {
            return Some(exact);
        }
        let mut matches = Disk
            .list(&directory)
            .ok()?
            .into_iter()
            .filter(|p| to_lowercase_name(p) == to_lowercase_name(&exact));
        matches.next().filter(|_| matches.next().is_none())
    })
}

/// Resolves `reference`, a path or a `file:` URL in the file `referrer`. As in Tiled, `..` is
/// resolved lexically, without following symbolic links.
pub(super) fn resolve_reference(referrer: &Path, reference: &str) -> PathBuf {
    let reference = match reference.strip_prefix("file:") {
        Some(url_path) => {
            let url_path =
                url_path.strip_prefix("//").filter(|p| p.starts_with('/')).unwrap_or(url_path);
            let has_drive = cfg!(windows) && url_path.as_bytes().get(2) == Some(&b':');
            let url_path = if has_drive { url_path.trim_start_matches('/') } else { url_path };
            percent_decode_str(url_path).decode_utf8_lossy()
        }
        None => reference.into(),
    };
    let joined = referrer.with_file_name("").join(reference.replace('\\', "/"));
    let mut path = PathBuf::new();
    for component in joined.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(component),
        }
    }
    path
}
