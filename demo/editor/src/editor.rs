//! The editor's state, and the execution of commands.

use anyhow::Result;
use isoframe::{Flip, IVec2};

use crate::command::Command;
use crate::dialog::{Dialog, TileSourceForm};
use crate::guides::Guides;
use crate::project::{Project, SaveStatus, Settings};
use crate::tmx::{Element, ElementId, TmxMap};
use crate::tools::{PointerTarget, ToolState};
use crate::viewport::Viewport;

pub struct StatusMessage {
    pub text: String,
    pub is_error: bool,
}

pub struct Editor {
    pub project: Project,
    pub tools: ToolState,
    pub viewport: Viewport,
    pub guides: Guides,
    pub dialog: Option<Dialog>,
    pub status: Option<StatusMessage>,
    /// `None` while the pointer is not over the map.
    pub pointer_target: Option<PointerTarget>,
    pub is_playtest_requested: bool,
    pub should_exit: bool,
    /// The version of the map that the user chose not to save.
    discarded_map: Option<TmxMap>,
}

impl Editor {
    pub fn new(project: Project) -> Self {
        let dialog = match project.read_recovery_copy() {
            Ok(copy) => copy.map(Dialog::Recover),
            Err(error) => Some(Dialog::Error(format!("{error:#}"))),
        };
        let mut editor = Self {
            tools: ToolState::new(&project.document),
            viewport: Viewport::new(&project.document),
            guides: Guides::new(),
            dialog,
            status: None,
            pointer_target: None,
            is_playtest_requested: false,
            should_exit: false,
            discarded_map: None,
            project,
        };
        if editor.project.is_new_file() {
            editor.set_status(format!("Saving will create {}", editor.project.file_name()));
        }
        editor
    }

    pub fn set_status(&mut self, text: impl Into<String>) {
        self.status = Some(StatusMessage { text: text.into(), is_error: false });
    }

    /// Shows the error of `result`, if any, in the status bar.
    pub fn report_error<T>(&mut self, result: Result<T>) {
        if let Err(error) = result {
            self.status = Some(StatusMessage { text: format!("{error:#}"), is_error: true });
        }
    }

    /// Applies `change` as part of the current undo step, and reports any error.
    pub fn edit_map(&mut self, change: impl FnOnce(&mut TmxMap) -> Result<()>) {
        self.status = None;
        let result = self.project.document.edit_map(change);
        self.report_error(result);
    }

    /// Like [`Self::edit_map`], for the element of the map, a layer or an object.
    pub fn edit_element(&mut self, id: ElementId, change: impl FnOnce(&mut Element)) {
        self.edit_map(|tmx| tmx.find_element_mut(id).map(change));
    }

    /// Runs `command` as a separate undo step, and reports any error.
    pub fn run_command(&mut self, command: Command) {
        self.status = None;
        let result = self.tools.cancel_stroke(&mut self.project.document).and_then(|()| {
            if matches!(command, Command::New | Command::Open | Command::Quit)
                && self.project.has_unsaved_changes()
            {
                self.dialog = Some(Dialog::UnsavedChanges(command));
                return Ok(());
            }
            self.execute_command(command)
        });
        self.report_error(result);
        self.project.document.commit_step();
        self.tools.reset_stale_references(&self.project.document);
    }

    /// Runs `command` without saving. The changes are dropped only when the map is actually closed.
    pub fn run_discarding_changes(&mut self, command: Command) -> Result<()> {
        self.discarded_map = Some(self.project.document.tmx().clone());
        self.execute_command(command)
    }

    /// Saves the map and returns `true`, or else opens a dialog with the cause.
    pub fn save_map(&mut self, should_overwrite: bool) -> bool {
        self.dialog = match self.project.save(should_overwrite) {
            Ok(SaveStatus::Conflict) => Some(Dialog::Conflict),
            Err(error) => Some(Dialog::SaveFailed(format!("{error:#}"))),
            Ok(SaveStatus::Saved) => {
                self.set_status(format!("Saved {}", self.project.file_name()));
                None
            }
        };
        self.dialog.is_none()
    }

    /// Replaces the open map by the one that `open` returns. On failure the open map stays.
    pub fn switch_project(
        &mut self,
        open: impl FnOnce(&Settings) -> Result<Project>,
    ) -> Result<()> {
        let project = open(&self.project.settings)?;
        self.close_project()?;
        *self = Self::new(project);
        Ok(())
    }

    /// Deletes the recovery copy if the user discarded these changes, and otherwise flushes it.
    fn close_project(&mut self) -> Result<()> {
        if self.discarded_map.as_ref() == Some(self.project.document.tmx()) {
            self.project.delete_recovery_copy();
            return Ok(());
        }
        self.project.flush_recovery_copy()
    }

    fn execute_command(&mut self, command: Command) -> Result<()> {
        let (document, tools) = (&mut self.project.document, &mut self.tools);
        match command {
            Command::SelectTool(tool) => tools.tool = tool,
            Command::Save => _ = self.save_map(false),
            Command::Quit => self.close_project().map(|()| self.should_exit = true)?,
            Command::Undo => document.undo()?,
            Command::Redo => document.redo()?,
            Command::Cut => {
                tools.copy_selection(document).and_then(|()| tools.delete_selection(document))?
            }
            Command::Copy => tools.copy_selection(document)?,
            Command::Paste => tools.paste_clipboard(document, self.pointer_target.as_ref())?,
            Command::Delete => tools.delete_selection(document)?,
            Command::Deselect => tools.selection = None,
            Command::FlipHorizontally => {
                tools.stamp.flip_tiles(Flip { horizontal: true, ..Flip::default() })
            }
            Command::FlipVertically => {
                tools.stamp.flip_tiles(Flip { vertical: true, ..Flip::default() })
            }
            Command::Playtest => self.is_playtest_requested = true,
            Command::ToggleGrid => self.guides.shows_grid ^= true,
            Command::ZoomToFit => self.viewport.zoom_to_fit(document),
            Command::ResetZoom => self.viewport.camera.zoom = 1.0,
            Command::ShowShortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::New => self.dialog = Some(Dialog::for_new_map(&self.project)),
            Command::Open => {
                self.dialog = Some(Dialog::Open { path: self.project.directory_prefix() })
            }
            Command::SaveCopy => self.dialog = Some(Dialog::for_save_copy(&self.project)),
            Command::AddTiles => {
                self.dialog =
                    Some(Dialog::AddTiles(TileSourceForm::new(document.grid().tile_size())))
            }
            Command::Resize => {
                self.dialog =
                    Some(Dialog::Resize { size: document.tmx().size(), offset: IVec2::ZERO })
            }
        }
        Ok(())
    }
}
