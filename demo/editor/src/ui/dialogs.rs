//! Draws the modal dialogs, and handles their buttons.

use std::path::Path;

use anyhow::Result;
use egui::{Button, Id, Modal, ScrollArea, Ui};
use isoframe::Rect;

use super::{bars, fields, forms};
use crate::dialog::Dialog;
use crate::document::{TileSource, get_first_tile_gid};
use crate::editor::Editor;
use crate::new_map::NewMapOptions;
use crate::project::Project;
use crate::storage::OrphanedCopy;
use crate::tmx::MAX_MAP_SIDE;

const WIDTH: f32 = 480.0;
const MAX_LIST_HEIGHT: f32 = 320.0;

#[derive(Clone, Copy)]
enum Choice {
    /// An index into the buttons at the bottom.
    Button(usize),
    /// These have an index into the list of orphaned recovery copies.
    OpenCopy(usize),
    LoadCopy(usize),
    DeleteCopy(usize),
}

/// Shows the open dialog, if any. If the chosen action fails, the dialog stays open with the error.
pub fn show_dialog(ui: &Ui, editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else { return };
    let (heading, buttons) = get_labels(&dialog);
    let modal = Modal::new(Id::unique(heading)).show(ui.ctx(), |ui| {
        ui.set_width(WIDTH);
        ui.heading(heading);
        let mut choice = show_body(ui, &mut dialog);
        if let Some(status) = editor.status.as_ref().filter(|status| status.is_error) {
            ui.colored_label(ui.visuals().error_fg_color, &status.text);
        }
        ui.separator();
        ui.horizontal(|ui| {
            for (index, &label) in buttons.iter().enumerate() {
                choice = choice.or(ui.button(label).clicked().then_some(Choice::Button(index)));
            }
        });
        choice.or_else(|| get_key_choice(ui, &dialog))
    });
    let result = modal.inner.map(|choice| {
        editor.status = None;
        apply_choice(editor, &mut dialog, choice)
    });
    if !matches!(result, Some(Ok(()))) {
        editor.dialog = Some(dialog);
    }
    editor.report_error(result.transpose());
}

/// The heading and the button labels.
fn get_labels(dialog: &Dialog) -> (&'static str, &'static [&'static str]) {
    match dialog {
        Dialog::New { .. } => ("New map", &["Create", "Cancel"]),
        Dialog::Open { .. } => ("Open a map", &["Open", "Cancel"]),
        Dialog::SaveCopy { .. } => ("Save a copy", &["Save", "Cancel"]),
        Dialog::AddTiles(_) => ("Add tiles", &["Add", "Cancel"]),
        Dialog::Resize { .. } => ("Resize the map", &["Resize", "Cancel"]),
        Dialog::UnsavedChanges(_) => ("Save your changes?", &["Save", "Don't save", "Cancel"]),
        Dialog::Recover(_) => ("This map has unsaved work", &["Recover it", "Discard it"]),
        Dialog::OrphanedCopies(_) => ("Other maps have unsaved work", &["Later"]),
        Dialog::Conflict => {
            ("The file has changed on disk", &["Overwrite it", "Load it", "Cancel"])
        }
        Dialog::SaveFailed(_) => ("The map was not saved", &["Save a copy…", "Close"]),
        Dialog::Error(_) => ("Error", &["Close"]),
        Dialog::Warnings(_) => ("Warnings", &["Close"]),
        Dialog::Shortcuts => ("Keys", &["Close"]),
    }
}

fn show_body(ui: &mut Ui, dialog: &mut Dialog) -> Option<Choice> {
    let mut show_form = |show_rows: &mut dyn FnMut(&mut Ui)| {
        _ = egui::Grid::new("form").num_columns(2).show(ui, show_rows)
    };
    match dialog {
        Dialog::New { path, options, tiles } => show_form(&mut |ui| {
            forms::show_path_row(ui, path);
            forms::show_new_map_rows(ui, options);
            forms::show_tile_source_rows(ui, tiles);
        }),
        Dialog::Open { path } | Dialog::SaveCopy { path } => {
            show_form(&mut |ui| forms::show_path_row(ui, path))
        }
        Dialog::AddTiles(tiles) => show_form(&mut |ui| forms::show_tile_source_rows(ui, tiles)),
        Dialog::Resize { size, offset } => show_form(&mut |ui| {
            fields::show_pair_row(ui, "Cells", size, 1..=MAX_MAP_SIDE);
            fields::show_pair_row(ui, "Move the content by", offset, -MAX_MAP_SIDE..=MAX_MAP_SIDE);
        }),
        Dialog::UnsavedChanges(_) => _ = ui.label("The map has changes that are not in its file."),
        Dialog::Recover(_) => {
            _ = ui.label("The editor ended before it was saved. Recovering it can be undone.")
        }
        Dialog::OrphanedCopies(copies) => {
            return ScrollArea::vertical()
                .max_height(MAX_LIST_HEIGHT)
                .show(ui, |ui| show_orphaned_copies(ui, copies))
                .inner;
        }
        Dialog::Conflict => {
            _ = ui.label("Another program saved it. If you load it, Undo restores your version.")
        }
        Dialog::SaveFailed(message) | Dialog::Error(message) => _ = ui.label(&*message),
        Dialog::Warnings(lines) => {
            _ = ScrollArea::vertical()
                .max_height(MAX_LIST_HEIGHT)
                .show(ui, |ui| ui.label(lines.join("\n\n")))
        }
        Dialog::Shortcuts => bars::show_shortcut_table(ui),
    }
    None
}

fn show_orphaned_copies(ui: &mut Ui, copies: &[OrphanedCopy]) -> Option<Choice> {
    let mut choice = None;
    for (index, orphan) in copies.iter().enumerate() {
        ui.label(orphan.describe_map());
        let has_directory =
            orphan.copy.map_path.as_deref().and_then(Path::parent).is_some_and(Path::is_dir);
        let buttons = [
            (has_directory, "Open that map", Choice::OpenCopy(index)),
            (true, "Load into this map", Choice::LoadCopy(index)),
            (true, "Discard", Choice::DeleteCopy(index)),
        ];
        ui.horizontal(|ui| {
            for (is_enabled, label, button_choice) in buttons {
                choice = choice.or(ui
                    .add_enabled(is_enabled, Button::new(label))
                    .clicked()
                    .then_some(button_choice));
            }
        });
    }
    choice
}

/// Enter chooses the first button and Escape the last, unless that would lose work.
fn get_key_choice(ui: &Ui, dialog: &Dialog) -> Option<Choice> {
    let is_pressed = |key| ui.input(|input| input.key_pressed(key));
    let is_accepted = is_pressed(egui::Key::Enter) && !matches!(dialog, Dialog::Conflict);
    let is_cancelled = is_pressed(egui::Key::Escape) && !matches!(dialog, Dialog::Recover(_));
    is_accepted
        .then_some(0)
        .or(is_cancelled.then(|| get_labels(dialog).1.len() - 1))
        .map(Choice::Button)
}

fn apply_choice(editor: &mut Editor, dialog: &mut Dialog, choice: Choice) -> Result<()> {
    use Choice::Button;
    let project = &mut editor.project;
    match (dialog, choice) {
        (Dialog::New { path, options, tiles }, Button(0)) => {
            editor.switch_project(|settings| {
                Project::create(Path::new(path), options, &tiles.to_source(), settings)
            })?;
        }
        (Dialog::Open { path }, Button(0)) => {
            editor.switch_project(|settings| Project::open(Path::new(path), settings))?
        }
        (Dialog::SaveCopy { path }, Button(0)) => project
            .save_copy(Path::new(path))
            .map(|()| editor.set_status(format!("Saved {path}")))?,
        (Dialog::AddTiles(tiles), Button(0)) => add_and_select_tiles(editor, &tiles.to_source())?,
        (Dialog::Resize { size, offset }, Button(0)) => {
            project.document.resize_map(Rect::at(-*offset, *size))?
        }
        (Dialog::UnsavedChanges(command), Button(0)) => {
            if editor.save_map(false) {
                editor.run_command(*command);
            }
        }
        (Dialog::UnsavedChanges(command), Button(1)) => editor.run_discarding_changes(*command)?,
        (Dialog::Recover(copy), Button(0)) => project.recover(copy)?,
        (Dialog::Recover(_), _) => project.delete_recovery_copy(),
        (Dialog::OrphanedCopies(copies), _) => apply_orphan_choice(editor, copies, choice)?,
        (Dialog::Conflict, Button(0)) => _ = editor.save_map(true),
        (Dialog::Conflict, Button(1)) => project.reload()?,
        (Dialog::SaveFailed(_), Button(0)) => editor.dialog = Some(Dialog::for_save_copy(project)),
        _ => {}
    }
    Ok(())
}

fn apply_orphan_choice(
    editor: &mut Editor,
    copies: &mut Vec<OrphanedCopy>,
    choice: Choice,
) -> Result<()> {
    match choice {
        Choice::Button(_) => {}
        Choice::OpenCopy(index) => {
            let path = copies[index].copy.map_path.clone().unwrap_or_default();
            editor.switch_project(|settings| {
                Project::open_or_create(
                    &path,
                    &NewMapOptions::default(),
                    &TileSource::BuiltIn,
                    settings,
                )
            })?;
        }
        Choice::LoadCopy(index) => {
            editor.project.recover(&copies[index].copy)?;
            editor.project.flush_recovery_copy()?;
            copies[index].delete()?;
        }
        Choice::DeleteCopy(index) => {
            copies[index].delete()?;
            copies.remove(index);
            editor.dialog =
                (!copies.is_empty()).then(|| Dialog::OrphanedCopies(std::mem::take(copies)));
        }
    }
    Ok(())
}

/// Adds tiles, and selects the first of them.
fn add_and_select_tiles(editor: &mut Editor, source: &TileSource) -> Result<()> {
    let document = &mut editor.project.document;
    let old_count = document.tilesets().count();
    document.add_tiles(source)?;
    if let Some(gid) = document.tilesets().nth(old_count).and_then(get_first_tile_gid) {
        editor.tools.select_tile(document, gid);
    }
    Ok(())
}
