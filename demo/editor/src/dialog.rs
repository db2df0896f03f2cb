//! The state of each modal dialog. `ui::dialogs` draws it and handles its buttons.

use isoframe::IVec2;

use crate::command::Command;
use crate::document::TileSource;
use crate::new_map::NewMapOptions;
use crate::project::Project;
use crate::storage::{OrphanedCopy, RecoveryCopy};

pub enum Dialog {
    New {
        path: String,
        options: NewMapOptions,
        tiles: TileSourceForm,
    },
    Open {
        path: String,
    },
    SaveCopy {
        path: String,
    },
    AddTiles(TileSourceForm),
    Resize {
        size: IVec2,
        offset: IVec2,
    },
    /// Asks whether to save before running a command that closes the map.
    UnsavedChanges(Command),
    /// Offers the recovery copy of the open map.
    Recover(RecoveryCopy),
    /// Lists the recovery copies of other maps.
    OrphanedCopies(Vec<OrphanedCopy>),
    /// Saving would overwrite another program's changes.
    Conflict,
    SaveFailed(String),
    Error(String),
    Warnings(Vec<String>),
    Shortcuts,
}

pub struct TileSourceForm {
    /// Empty for the built-in art.
    pub path: String,
    pub tile_size: IVec2,
}

impl TileSourceForm {
    pub fn new(tile_size: IVec2) -> Self {
        Self { path: String::new(), tile_size }
    }

    pub fn to_source(&self) -> TileSource {
        TileSource::from_path(
            (!self.path.is_empty()).then(|| self.path.clone().into()),
            self.tile_size,
        )
    }
}

impl Dialog {
    pub fn for_new_map(project: &Project) -> Self {
        let options = NewMapOptions::default();
        Self::New {
            path: project.directory_prefix() + "new.tmx",
            tiles: TileSourceForm::new(options.cell_size),
            options,
        }
    }

    pub fn for_save_copy(project: &Project) -> Self {
        Self::SaveCopy {
            path: format!("{}copy of {}", project.directory_prefix(), project.file_name()),
        }
    }
}
