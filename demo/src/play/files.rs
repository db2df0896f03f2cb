//! The files of an adventure, watched for changes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use isoframe::{Scene, Source};

use super::costume::Costume;
use crate::open::MapArguments;

/// When a file was changed, and its length. `None` if it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub struct Files {
    pub arguments: MapArguments,
    /// What is read in place of the files on disk.
    pub unsaved: BTreeMap<PathBuf, Vec<u8>>,
    /// Every path that was asked for, whether or not it was there.
    stamps: RefCell<BTreeMap<PathBuf, Stamp>>,
}

impl Files {
    pub fn new(arguments: MapArguments) -> Self {
        Self { arguments, unsaved: BTreeMap::new(), stamps: RefCell::default() }
    }

    pub fn first_map(&self) -> &Path {
        self.arguments.path()
    }

    pub fn open(&self, map: &Path) -> Result<Scene> {
        let scene = Scene::load_with(self, map, &self.arguments.load_options())?;
        crate::open::print_warnings(&scene.warnings);
        Ok(scene)
    }

    /// `sprites/KIND.tsx` beside `map`, or else the built-in sprite of that kind.
    pub fn costume(&self, scene: &mut Scene, map: &Path, kind: &str) -> Result<Costume> {
        let name = format!("sprites/{kind}.tsx");
        let own = map.with_file_name(&name);
        if isoframe_assets::file(&name).is_some() && self.read(&own).is_err() {
            return Costume::built_in(scene, kind);
        }
        Costume::load(scene, self, &own)
    }

    /// Whether any file has changed since it was read, or since this was last asked.
    pub fn changed(&self) -> bool {
        let mut changed = false;
        for (path, known) in self.stamps.borrow_mut().iter_mut() {
            let now = stamp(path);
            changed |= std::mem::replace(known, now) != now;
        }
        changed
    }
}

impl Source for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.unsaved.get(path) {
            return Ok(bytes.clone());
        }
        if self.arguments.map.is_some() {
            self.stamps.borrow_mut().insert(path.into(), stamp(path));
        }
        self.arguments.source().read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.arguments.source().list(folder)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
