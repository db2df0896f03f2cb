//! The editor's files: the map, its dependencies, and the recovery copies of unsaved work.

mod file_cache;
mod import;
mod map_directory;
mod map_file;
mod recovery;

pub use file_cache::FileCache;
pub use import::LoadedMap;
pub use map_directory::{ART_DIRECTORY, GeneratedFiles, MapDirectory};
pub use map_file::{FileFormat, FileStatus, MapFile};
pub use recovery::{OrphanedCopy, RecoveryCopy, RecoverySlot, list_orphaned_copies};

/// The CRC-32 of `bytes`. Recovery copies store it and are named by it, so it must not change.
pub fn compute_checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
