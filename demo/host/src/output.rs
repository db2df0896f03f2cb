//! Atomic file output. Every file that the program writes goes through this module, and is checked
//! against the command's [`InputFiles`].

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::input::InputFiles;

/// Replaces the file at `path` with the output of `write`. On failure the old file is unchanged.
/// If `path` is a symlink, its target is replaced.
pub fn write_atomically(
    path: &Path,
    inputs: &InputFiles,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    inputs.check_output(path)?;
    replace_file(path, write).with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`write_atomically`], for content that is in memory.
pub fn write_bytes(path: &Path, inputs: &InputFiles, bytes: &[u8]) -> Result<()> {
    write_atomically(path, inputs, |file| Ok(file.write_all(bytes)?))
}

/// Writes a map, after those of its generated `art_files` that do not exist yet.
///
/// The paths of `art_files` are relative to the map's directory. An existing art file is never
/// replaced, since the user may have edited it, and none is written through a symlink. On failure
/// the files and directories that were created are removed.
pub fn write_map(
    map_path: &Path,
    inputs: &InputFiles,
    content: &[u8],
    art_files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> Result<()> {
    let (directory, mut created_paths) = (map_path.with_file_name(""), Vec::new());
    let write_art_file = |(path, bytes): (_, _)| {
        let (path, bytes): (&Path, &[u8]) = (AsRef::as_ref(&path), AsRef::as_ref(&bytes));
        create_art_file(&directory, path, inputs, bytes, &mut created_paths)
    };
    let result = art_files.into_iter().try_for_each(write_art_file);
    result.and_then(|()| write_bytes(map_path, inputs, content)).inspect_err(|_| {
        for path in created_paths.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    })
}

fn create_art_file(
    directory: &Path,
    relative_path: &Path,
    inputs: &InputFiles,
    bytes: &[u8],
    created_paths: &mut Vec<PathBuf>,
) -> Result<()> {
    let file_path = directory.join(relative_path);
    if file_path.is_file() {
        return Ok(());
    }
    let mut path = directory.to_owned();
    for component in relative_path {
        path.push(component);
        ensure!(!path.is_symlink(), "cannot write art through the symlink {}", path.display());
        if path == file_path {
            write_bytes(&path, inputs, bytes)?;
        } else if path.is_dir() {
            continue;
        } else {
            fs::create_dir(&path)
                .with_context(|| format!("cannot create the directory {}", path.display()))?;
        }
        created_paths.push(path.clone());
    }
    Ok(())
}

fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write_buffered = |file: &mut dyn Write| -> Result<()> {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        Ok(writer.flush()?)
    };
    // A pipe or a device must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return write_buffered(&mut File::options().write(true).open(path)?);
    }
    // A rename needs only the directory's permission, so the file's is checked here.
    ensure!(
        !path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()),
        "it is read-only"
    );
    ensure!(path.exists() || !path.is_symlink(), "it is a dangling symlink");
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| path.into()))?;
    write_buffered(&mut file)?;
    Ok(file.commit()?)
}
