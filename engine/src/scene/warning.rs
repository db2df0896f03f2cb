//! Problems in a file that did not prevent it from loading.

use std::fmt;
use std::path::PathBuf;

/// A problem that loading worked around, such as a mistyped `level` or a missing image that nothing
/// visible uses. It displays as `FILE, line N: MESSAGE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file that contains the problem.
    pub file: PathBuf,
    /// The line in `file`, counted from 1, if the problem has one.
    pub line: Option<usize>,
    /// What is wrong. It may contain text from the file.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.message)
    }
}
