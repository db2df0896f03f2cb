//! Load errors, with their file and location.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::error::Error;

pub(super) type LoadResult<T> = Result<T, LoadError>;

/// The reason that a file was rejected. A failed load changes no state.
///
/// ```
/// use isoframe::{Cause, Scene};
///
/// let error = Scene::load("nowhere.tmx").err().unwrap();
/// assert!(matches!(error.cause, Cause::Unreadable { .. }));
/// assert!(error.to_string().starts_with("nowhere.tmx: "));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadError {
    /// The file that the caller requested.
    pub asked: PathBuf,
    /// The file that contains the error: `asked`, or one that it references.
    pub file: PathBuf,
    /// The location of the error in `file`.
    pub place: FilePlace,
    /// The kind of error, with its details.
    pub cause: Cause,
}

/// A location in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilePlace {
    /// The file as a whole.
    Whole,
    /// A line of text, counted from 1.
    Line(usize),
    /// A byte, counted from 0.
    Byte(usize),
}

/// The kind of a [`LoadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// A file is missing, or cannot be read.
    #[error("cannot read {}: {error}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The error from the [`Source`](crate::Source).
        error: io::Error,
    },
    /// The file is truncated, or is not valid XML, JSON or image data.
    #[error("{0}")]
    Malformed(String),
    /// A value is missing or out of range.
    #[error("{0}")]
    Invalid(String),
    /// The file uses a feature that the engine cannot draw.
    #[error("{0}")]
    Unsupported(String),
    /// The file exceeds one of the limits on size and nesting.
    #[error("{0}")]
    TooLarge(String),
    /// The engine rejected a value of the file.
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Cause {
    pub(super) fn from_io(path: &Path, error: io::Error) -> Self {
        Self::Unreadable { path: path.into(), error }
    }

    pub(super) fn is_file_not_found(&self) -> bool {
        matches!(self, Self::Unreadable { error, .. } if error.kind() == io::ErrorKind::NotFound)
    }
}

impl LoadError {
    pub(super) fn new(file: &Path, place: FilePlace, cause: impl Into<Cause>) -> Self {
        Self { asked: file.into(), file: file.into(), place, cause: cause.into() }
    }

    pub(super) fn for_file(file: &Path, cause: impl Into<Cause>) -> Self {
        Self::new(file, FilePlace::Whole, cause)
    }

    pub(super) fn with_requested_path(self, path: &Path) -> Self {
        Self { asked: path.into(), ..self }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.asked.display())?;
        if self.file != self.asked {
            write!(f, ": in {}", self.file.display())?;
        }
        match self.place {
            FilePlace::Whole => {}
            FilePlace::Line(line) => write!(f, ", line {line}")?,
            FilePlace::Byte(byte) => write!(f, ", byte {byte}")?,
        }
        match &self.cause {
            Cause::Unreadable { path, error } if *path == self.file => write!(f, ": {error}"),
            cause => write!(f, ": {cause}"),
        }
    }
}

impl std::error::Error for LoadError {}

/// Quotes text from a file for an error message, truncated to 60 characters.
pub(super) fn quote_text(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
