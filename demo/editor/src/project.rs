//! A document with its file: opening, saving, reloading external changes, and recovery.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, ensure};
use isoframe::{Disk, LoadOptions, Warning};
use isoframe_host::convert::link_script;
use isoframe_host::output::write_map;

use crate::document::{Document, TileSource};
use crate::new_map::NewMapOptions;
use crate::storage::{
    FileFormat, FileStatus, GeneratedFiles, LoadedMap, MapDirectory, MapFile, RecoveryCopy,
    RecoverySlot, compute_checksum,
};
use crate::tmx::{TmxMap, rebase_paths};

/// The settings that apply to every map of one run.
#[derive(Clone)]
pub struct Settings {
    pub load_options: LoadOptions,
    pub recovery_directory: PathBuf,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveStatus {
    Saved,
    /// Nothing was written, since another program changed the file.
    Conflict,
}

pub struct Project {
    pub document: Document,
    pub settings: Settings,
    /// The loader's warnings for the file as it was last read or saved.
    pub warnings: Vec<Warning>,
    file: MapFile,
    /// The map as it was last read or saved.
    saved_map: TmxMap,
    /// Whether another program has deleted the file or made it unloadable.
    is_file_lost: bool,
    recovery_slot: Result<RecoverySlot>,
    /// The map that was last sent to `recovery_slot`.
    recovery_map: Option<TmxMap>,
    /// The modification times of the file and of its dependencies at the last poll.
    /// `file_time` is `None` until the first poll after the file was read or saved.
    file_time: Option<Option<SystemTime>>,
    dependency_times: Vec<Option<SystemTime>>,
}

impl Project {
    pub fn open(path: &Path, settings: &Settings) -> Result<Self> {
        let LoadedMap { text, generated_files, file, conversion_warnings } =
            LoadedMap::read(path, &settings.load_options)?;
        let mut directory = MapDirectory::from_map_path(&file.path)?;
        directory.add_generated_files(generated_files);
        let mut document = Document::from_text(&text, directory)?;
        document.is_packed = file.format == FileFormat::Cells;
        let warnings = conversion_warnings.unwrap_or_else(|| document.scene().warnings.clone());
        Ok(Self { warnings, ..Self::new(document, file, settings) })
    }

    /// Creates a map in memory. Nothing is written until it is saved.
    pub fn create(
        path: &Path,
        options: &NewMapOptions,
        tiles: &TileSource,
        settings: &Settings,
    ) -> Result<Self> {
        ensure_absent(path)?;
        let is_tmx =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx"));
        ensure!(is_tmx, "{} does not exist, and a new map's name must end in .tmx", path.display());
        let document = Document::new_empty(
            &options.to_grid()?,
            options.size,
            tiles,
            MapDirectory::from_map_path(path)?,
        )?;
        Ok(Self::new(
            document,
            MapFile { path: path.into(), format: FileFormat::Tmx, checksum: None },
            settings,
        ))
    }

    /// Opens `path` if it exists in any letter case, and otherwise creates a map for it.
    pub fn open_or_create(
        path: &Path,
        options: &NewMapOptions,
        tiles: &TileSource,
        settings: &Settings,
    ) -> Result<Self> {
        match Disk::resolve_path(path).exists() {
            true => Self::open(path, settings),
            false => Self::create(path, options, tiles, settings),
        }
    }

    fn new(document: Document, file: MapFile, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            warnings: Vec::new(),
            saved_map: document.tmx().clone(),
            is_file_lost: false,
            recovery_slot: RecoverySlot::acquire(&settings.recovery_directory, &file.path),
            recovery_map: None,
            file_time: None,
            dependency_times: Vec::new(),
            document,
            file,
        }
    }

    /// The name of the file that it is saved to.
    pub fn file_name(&self) -> String {
        self.file.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The map's directory with a trailing separator, as the initial text of a path field.
    pub fn directory_prefix(&self) -> String {
        format!("{}{MAIN_SEPARATOR}", self.document.directory.path().display())
    }

    /// Whether the first save will create the file.
    pub fn is_new_file(&self) -> bool {
        self.file.checksum.is_none()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.is_file_lost || *self.document.tmx() != self.saved_map
    }

    /// Writes the map, unless another program changed the file and `should_overwrite` is not set.
    pub fn save(&mut self, should_overwrite: bool) -> Result<SaveStatus> {
        self.document.end_preview()?;
        if !should_overwrite && self.file.check_status()? == FileStatus::Changed {
            return Ok(SaveStatus::Conflict);
        }
        let document = &self.document;
        let (content, art_files) = match self.file.format {
            FileFormat::Tmx => {
                (document.tmx().serialize()?.into_bytes(), document.list_generated_files())
            }
            FileFormat::Cells => (document.scene().to_cells()?, GeneratedFiles::new()),
        };
        write_map(&self.file.path, &document.directory.inputs, &content, &art_files)?;
        // Cells have no properties, so a change to cells alone needs no new check.
        if self.file.format == FileFormat::Tmx
            && !document.tmx().has_same_structure(&self.saved_map)
        {
            self.warnings = document.collect_warnings(&String::from_utf8_lossy(&content));
        }
        self.mark_saved(Some(compute_checksum(&content)));
        Ok(SaveStatus::Saved)
    }

    /// Writes the map as a new TMX file in any directory. It refers to this map's art and script.
    pub fn save_copy(&mut self, path: &Path) -> Result<()> {
        let path = path.with_extension("tmx");
        ensure_absent(&path)?;
        self.document.end_preview()?;
        let (source, target) = (&self.document.directory, MapDirectory::from_map_path(&path)?);
        let (mut copy, art_files) =
            (self.document.tmx().clone(), self.document.list_generated_files());
        let prefix = target.make_reference(source.path())?;
        rebase_paths(copy.root_mut(), Path::new(&prefix), |path| !art_files.contains_key(path));
        link_script(copy.root_mut(), &source.map_path, &target.map_path)?;
        write_map(&path, &source.inputs, copy.serialize()?.as_bytes(), &art_files)
    }

    /// Loads the file's current content, as an undo step.
    pub fn reload(&mut self) -> Result<()> {
        let loaded = LoadedMap::read(&self.file.path, &self.settings.load_options)?;
        let has_same_format =
            loaded.file.format == self.file.format && loaded.file.checksum.is_some();
        ensure!(has_same_format, "{} now has another format or encoding", self.file_name());
        self.document.directory.add_generated_files(loaded.generated_files);
        self.document.replace_text(&loaded.text)?;
        self.warnings.clone_from(&self.document.scene().warnings);
        self.mark_saved(loaded.file.checksum);
        Ok(())
    }

    /// Loads what other programs have saved: dependencies, and the map unless it has been edited.
    /// Returns whether anything was loaded.
    pub fn poll_external_changes(&mut self) -> Result<bool> {
        let file_time = get_modification_time(&self.file.path);
        if *self.document.tmx() == self.saved_map
            && self.file_time.replace(file_time) != Some(file_time)
        {
            let status = self.file.check_status()?;
            // A successful reload resets this.
            self.is_file_lost = status != FileStatus::Unchanged && !self.is_new_file();
            if status == FileStatus::Changed {
                return self.reload().map(|()| true);
            }
            ensure!(!self.is_file_lost, "{} was deleted: save to restore it", self.file_name());
        }
        let times = self
            .document
            .list_dependencies()
            .iter()
            .map(|path| get_modification_time(path))
            .collect();
        Ok(std::mem::replace(&mut self.dependency_times, times) != self.dependency_times
            && self.document.reload_stale_art()?)
    }

    /// The recovery copy that an earlier editor left for this map.
    pub fn read_recovery_copy(&self) -> Result<Option<RecoveryCopy>> {
        self.recovery_slot.as_ref().map_err(make_recovery_error)?.read_copy()
    }

    /// Loads `copy`, as an undo step.
    pub fn recover(&mut self, copy: &RecoveryCopy) -> Result<()> {
        self.document.directory.add_generated_files(copy.generated_files.clone());
        self.document.replace_text(&copy.map)?;
        // If the file is not the one that the edits are based on, saving reports a conflict.
        self.file.checksum = copy.base_checksum;
        Ok(())
    }

    pub fn delete_recovery_copy(&mut self) {
        self.recovery_slot.iter_mut().for_each(|slot| slot.request_write(None));
    }

    /// Starts to update the recovery copy if it is stale. An error is from an earlier update.
    pub fn update_recovery_copy(&mut self) -> Result<()> {
        if self.has_unsaved_changes().then(|| self.document.tmx()) != self.recovery_map.as_ref() {
            self.request_recovery_write();
        }
        let result = self.recovery_slot.as_mut().map_or(Ok(()), |slot| slot.poll_result(false));
        result.map_err(|error| make_recovery_error(&error))
    }

    /// Updates the recovery copy, and waits. Fails if unsaved changes could not be written.
    pub fn flush_recovery_copy(&mut self) -> Result<()> {
        let has_unsaved_changes = self.has_unsaved_changes();
        if has_unsaved_changes || self.recovery_map.is_some() {
            self.request_recovery_write();
        }
        let result = self.recovery_slot.as_mut().map_err(|error| make_recovery_error(error));
        let result = result.and_then(|slot| slot.poll_result(true));
        if has_unsaved_changes { result } else { Ok(()) }
    }

    fn mark_saved(&mut self, checksum: Option<u32>) {
        (self.file.checksum, self.saved_map, self.is_file_lost) =
            (checksum, self.document.tmx().clone(), false);
        self.file_time = None;
    }

    fn request_recovery_write(&mut self) {
        self.recovery_map = self.has_unsaved_changes().then(|| self.document.tmx().clone());
        let copy = self.recovery_map.clone().map(|map| RecoveryCopy {
            map,
            generated_files: self.document.list_generated_files(),
            base_checksum: self.file.checksum,
            map_path: Some(self.document.directory.map_path.clone()),
        });
        if let Ok(slot) = &mut self.recovery_slot {
            slot.request_write(copy);
        }
    }
}

fn ensure_absent(path: &Path) -> Result<()> {
    let resolved_path = Disk::resolve_path(path);
    ensure!(!resolved_path.exists(), "{} already exists", resolved_path.display());
    Ok(())
}

fn get_modification_time(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn make_recovery_error(error: &anyhow::Error) -> anyhow::Error {
    anyhow!("unsaved work would not survive a crash: {error:#}")
}
