//! Paths inside TMX files. Each is relative to the directory of the file that contains it. As in
//! Tiled, `..` is resolved lexically, without following symlinks.

use std::io;
use std::path::{Path, PathBuf};

use super::Element;
use crate::formats::source::{Disk, resolve_reference};

/// Formats `path` with forward slashes, which every system reads.
pub fn format_path(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Whether `text` is a relative path, as opposed to an empty value, an absolute path or a URL.
pub fn is_relative_path(text: &str) -> bool {
    !(text.is_empty()
        || text.starts_with(['/', '\\'])
        || text.contains(":/")
        || text.contains(":\\"))
}

/// The path by which a TMX file in `directory` refers to `target`. Both are absolute and normalized.
/// Fails if XML cannot represent that path, or if the loader would read it differently.
pub fn make_relative_path(target: &Path, directory: &Path) -> io::Result<PathBuf> {
    let path = diff_paths(target, directory);
    let is_invalid = |c: char| c.is_control() || c == '\\' && !cfg!(windows);
    if path.to_str().is_none_or(|text| text.contains(is_invalid)) {
        let rule = "a path in a TMX file must be UTF-8, without backslashes or control characters";
        return Err(io::Error::other(format!("cannot refer to {}: {rule}", target.display())));
    }
    Ok(path)
}

fn diff_paths(target: &Path, directory: &Path) -> PathBuf {
    let path = pathdiff::diff_paths(target, directory).unwrap_or_else(|| target.into());
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

/// Rewrites the paths in a map's input files for an output file in another directory.
pub struct PathRebaser {
    working_directory: PathBuf,
    output_directory: PathBuf,
}

impl PathRebaser {
    /// A rebaser for the file `output_path`, which need not exist.
    pub fn new(output_path: &Path) -> io::Result<Self> {
        let working_directory = std::env::current_dir()?;
        let output_directory = resolve_reference(&working_directory.join(output_path), "");
        Ok(Self { working_directory, output_directory })
    }

    /// Like [`Self::rebase_file`], but fails if TMX cannot represent the result. Checking a map in
    /// this way also covers its references, which add only components that its own text contains.
    pub fn rebase_input(&self, path: &Path) -> io::Result<String> {
        Ok(format_path(&make_relative_path(&self.resolve_file(path), &self.output_directory)?))
    }

    /// The path by which the output refers to the file that is read as `path`, in its real letter case.
    pub fn rebase_file(&self, path: &Path) -> String {
        format_path(&diff_paths(&self.resolve_file(path), &self.output_directory))
    }

    /// Rebases the `value` of a file property in the file `document`. The file need not exist.
    pub fn rebase_property(&self, document: &Path, value: &str) -> String {
        if !is_relative_path(value) {
            return value.into();
        }
        let target = resolve_reference(&self.working_directory.join(document), value);
        format_path(&diff_paths(&target, &self.output_directory))
    }

    fn resolve_file(&self, path: &Path) -> PathBuf {
        let mut normalized = resolve_reference(&self.working_directory.join(path), "");
        normalized.extend(path.file_name());
        Disk::resolve_path(&normalized)
    }
}

impl Element {
    /// The name of the attribute that holds a path, if this kind of element has one.
    pub fn path_attribute_name(&self) -> Option<&'static str> {
        match self.name() {
            "tileset" | "image" => Some("source"),
            "object" => Some("template"),
            "export" => Some("target"),
            "property" | "item" if self.has_attribute("type", "file") => Some("value"),
            _ => None,
        }
    }
}
