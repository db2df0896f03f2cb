//! `isoframe convert`, and the protection of users' files by every command that writes.

mod classic;
mod overwriting;
mod references;
mod round_trip;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::{Rgba, RgbaImage};
use tempfile::{TempDir, tempdir};

/// An Advance Wars map of two cells. All of its art is generated.
const BOARD: &[u8] = b"AWSMap001\0\x02\x01\x02\x2d\x01\x3c\0\xf4\x01\xff\xff";

fn run_command(directory: &TempDir, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isoframe"));
    command.current_dir(directory).args(arguments).output().unwrap()
}

/// Returns the standard output of a command that must succeed.
#[track_caller]
fn run_successfully(directory: &TempDir, arguments: &[&str]) -> Vec<u8> {
    let output = run_command(directory, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[track_caller]
fn assert_fails(directory: &TempDir, arguments: &[&str], expected_message: &str) {
    let output = run_command(directory, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains(expected_message),
        "{arguments:?}: {message}"
    );
}

fn list_file_names(directory: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The path of `name` in `directory`, after creating its parent directories.
fn prepare_path(directory: &TempDir, name: &str) -> PathBuf {
    let path = directory.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    path
}

fn write_file(directory: &TempDir, name: &str, content: impl AsRef<[u8]>) {
    fs::write(prepare_path(directory, name), content).unwrap();
}

fn read_text(directory: &TempDir, name: &str) -> String {
    fs::read_to_string(directory.path().join(name)).unwrap()
}

/// Writes an opaque image in which every pixel differs.
fn write_png(directory: &TempDir, name: &str, width: u32, height: u32) {
    let image =
        RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, name.len() as u8, 255]));
    image.save(prepare_path(directory, name)).unwrap();
}
