//! Recovery copies of unsaved work. They are stored apart from the map, whose directory may be
//! read-only.
//!
//! Each map has numbered slots, and an editor locks one while it runs. So two editors of one map never
//! overwrite each other's copy, and a copy in an unlocked slot is available for recovery.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use isoframe_host::input::InputFiles;
use isoframe_host::output::write_bytes;
use serde_json::{Map, Value, json};

use super::compute_checksum;
use super::map_directory::GeneratedFiles;
use crate::tmx::TmxMap;

/// The maximum number of editors that can have one map open.
const SLOT_COUNT: u32 = 32;
const MAX_STEM_LENGTH: usize = 40;

/// The state that is needed to resume editing. It is written from a [`TmxMap`] and read as text.
#[derive(Clone)]
pub struct RecoveryCopy<M = String> {
    pub map: M,
    /// The generated files that the map refers to.
    pub generated_files: GeneratedFiles,
    /// The checksum of the map file that the edits are based on.
    pub base_checksum: Option<u32>,
    /// The absolute path of the map. Older copies do not have it.
    pub map_path: Option<PathBuf>,
}

/// A recovery copy that no running editor has locked.
pub struct OrphanedCopy {
    pub slot_path: PathBuf,
    pub copy: RecoveryCopy,
}

/// A locked slot, which a background thread writes since a large map takes longer than a frame.
pub struct RecoverySlot {
    path: PathBuf,
    _lock_file: File,
    /// `None` requests deletion.
    requests: Sender<Option<RecoveryCopy<TmxMap>>>,
    /// Each result with the number of requests that were coalesced into it.
    results: Receiver<(usize, Result<()>)>,
    pending_count: usize,
}

impl RecoverySlot {
    /// Locks a slot for `map_path` in `directory`, preferring one that contains a copy.
    pub fn acquire(directory: &Path, map_path: &Path) -> Result<Self> {
        let (path, lock_file) = lock_slot(directory, map_path)
            .with_context(|| format!("cannot use {}", directory.display()))?;
        let ((requests, request_receiver), (result_sender, results)) = (channel(), channel());
        let slot_path = path.clone();
        std::thread::spawn(move || {
            while let Ok(first) = request_receiver.recv() {
                let (count, latest) = request_receiver
                    .try_iter()
                    .fold((1, first), |(count, _), next| (count + 1, next));
                _ = result_sender.send((count, write_slot(&slot_path, latest)));
            }
        });
        Ok(Self { path, _lock_file: lock_file, requests, results, pending_count: 0 })
    }

    /// The copy that an earlier editor left in the slot.
    pub fn read_copy(&self) -> Result<Option<RecoveryCopy>> {
        self.path.exists().then(|| read_slot(&self.path)).transpose().with_context(|| {
            // The next write would replace it.
            let damaged_path = self.path.with_extension("damaged");
            _ = fs::rename(&self.path, &damaged_path);
            format!("cannot read the recovery copy {}", damaged_path.display())
        })
    }

    /// Queues a write of `copy`, or with `None` a deletion.
    pub fn request_write(&mut self, copy: Option<RecoveryCopy<TmxMap>>) {
        self.pending_count += usize::from(self.requests.send(copy).is_ok());
    }

    /// The result of the latest request that completed since the last call. With `should_wait`, all
    /// requests complete first.
    pub fn poll_result(&mut self, should_wait: bool) -> Result<()> {
        let mut latest = Ok(());
        while self.pending_count > 0 {
            let received =
                if should_wait { self.results.recv().ok() } else { self.results.try_recv().ok() };
            let Some((count, result)) = received else { break };
            (self.pending_count, latest) = (self.pending_count - count, result);
        }
        latest
    }
}

impl Drop for RecoverySlot {
    fn drop(&mut self) {
        _ = self.poll_result(true);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl OrphanedCopy {
    /// The map's path, or for an older copy the stem of its name.
    pub fn describe_map(&self) -> String {
        let slot_name = self.slot_path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = slot_name.rsplitn(3, '-').last().unwrap_or_default();
        self.copy.map_path.as_ref().map_or(stem.into(), |path| path.display().to_string())
    }

    /// Deletes the copy, unless an editor has locked it since it was listed.
    pub fn delete(&self) -> Result<()> {
        if is_slot_locked(&self.slot_path) {
            bail!("{} is open in another editor", self.describe_map());
        }
        write_slot(&self.slot_path, None)
    }
}

/// The readable copies in `directory` that are not locked, sorted by name.
pub fn list_orphaned_copies(directory: &Path) -> Vec<OrphanedCopy> {
    let mut paths: Vec<_> =
        fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension == "json") && !is_slot_locked(path)
    });
    paths.sort();
    paths
        .into_iter()
        .filter_map(|slot_path| Some(OrphanedCopy { copy: read_slot(&slot_path).ok()?, slot_path }))
        .collect()
}

fn is_slot_locked(slot_path: &Path) -> bool {
    File::open(slot_path.with_extension("lock")).is_ok_and(|file| file.try_lock().is_err())
}

/// Slot names are part of the stored format: `STEM-CHECKSUM-INDEX.json`, by the map's canonical path.
fn lock_slot(directory: &Path, map_path: &Path) -> Result<(PathBuf, File)> {
    fs::create_dir_all(directory)?;
    let canonicalize_parent =
        || Some(map_path.parent()?.canonicalize().ok()?.join(map_path.file_name()?));
    let map_path = map_path
        .canonicalize()
        .ok()
        .or_else(canonicalize_parent)
        .unwrap_or_else(|| map_path.into());
    let stem: String = map_path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .chars()
        .take(MAX_STEM_LENGTH)
        .collect();
    let checksum = compute_checksum(map_path.as_os_str().as_encoded_bytes());
    let mut slot_paths: Vec<_> = (0..SLOT_COUNT)
        .map(|index| directory.join(format!("{stem}-{checksum:08x}-{index}.json")))
        .collect();
    slot_paths.sort_by_key(|path| !path.exists());
    for path in slot_paths {
        let lock_file = File::create(path.with_extension("lock"))?;
        if lock_file.try_lock().is_ok() {
            return Ok((path, lock_file));
        }
    }
    bail!("the map is open in {SLOT_COUNT} other editors")
}

fn write_slot(path: &Path, copy: Option<RecoveryCopy<TmxMap>>) -> Result<()> {
    let Some(copy) = copy else {
        return if path.exists() { Ok(fs::remove_file(path)?) } else { Ok(()) };
    };
    let encode_file = |(path, content): (&PathBuf, _)| {
        (path.to_string_lossy().into(), BASE64_STANDARD.encode(content).into())
    };
    let files: Map<String, Value> = copy.generated_files.iter().map(encode_file).collect();
    let map_path = copy.map_path.as_deref().and_then(Path::to_str);
    let json = json!({ "basis": copy.base_checksum, "map": copy.map.serialize()?, "files": files, "path": map_path });
    write_bytes(path, &InputFiles::default(), &serde_json::to_vec(&json)?)
}

fn read_slot(path: &Path) -> Result<RecoveryCopy> {
    let json: Value = serde_json::from_slice(&fs::read(path)?)?;
    let files = json["files"].as_object().into_iter().flatten().map(|(path, content)| {
        Ok((path.into(), BASE64_STANDARD.decode(content.as_str().unwrap_or_default())?.into()))
    });
    Ok(RecoveryCopy {
        map: json["map"].as_str().context("the key \"map\" is missing")?.into(),
        generated_files: files.collect::<Result<_>>()?,
        base_checksum: json["basis"].as_u64().map(|checksum| checksum as u32),
        map_path: json["path"].as_str().map(PathBuf::from),
    })
}
