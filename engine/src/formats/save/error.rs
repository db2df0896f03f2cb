//! The error of the map writers.

/// Why a scene was not written: the format cannot represent something that is drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct SaveError {
    location: String,
    cause: String,
}

impl SaveError {
    pub(in crate::formats) fn new(location: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { location: location.into(), cause: cause.into() }
    }
}
