//! The menu bar, the toolbar and the status bar.

use egui::{Align, Button, DragValue, Layout, RichText, Ui};

use crate::command::{COMMANDS, Command, Shortcut};
use crate::dialog::Dialog;
use crate::document::MAX_ELEVATION;
use crate::editor::Editor;
use crate::tools::{TOOLS, Tool};

pub fn show_menu_bar(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    let menus: [(&str, &[Command]); 4] = [
        ("File", &[New, Open, Save, SaveCopy, Quit]),
        (
            "Edit",
            &[Undo, Redo, Cut, Copy, Paste, Delete, Deselect, FlipHorizontally, FlipVertically],
        ),
        ("Map", &[AddTiles, Resize]),
        ("View", &[ZoomToFit, ResetZoom, ToggleGrid]),
    ];
    egui::MenuBar::new().ui(ui, |ui| {
        for (label, commands) in menus {
            ui.menu_button(label, |ui| {
                commands.iter().for_each(|&command| show_command_button(ui, editor, command))
            });
        }
        ui.separator();
        [Save, Undo, Redo, Playtest, ShowShortcuts]
            .into_iter()
            .for_each(|command| show_command_button(ui, editor, command));
        ui.separator();
        ui.label("Show");
        ui.checkbox(&mut editor.guides.shows_grid, "grid");
        ui.checkbox(&mut editor.guides.shows_blocked, "blocked");
        ui.checkbox(&mut editor.guides.shows_heights, "heights");
        ui.checkbox(&mut editor.guides.shows_shapes, "triggers and points");
        ui.checkbox(&mut editor.guides.shows_lighting, "light");
    });
}

pub fn show_toolbar(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    ui.columns(2, |columns| {
        for (tool, key, hint) in TOOLS {
            let button = Button::selectable(editor.tools.tool == tool, format!("{tool:?}"));
            let column = &mut columns[usize::from(!tool.uses_active_layer())];
            if column.add(button.shortcut_text(format!("{key:?}"))).on_hover_text(hint).clicked() {
                editor.run_command(Command::SelectTool(tool));
            }
        }
    });
    ui.horizontal(|ui| match editor.tools.tool {
        Tool::Height => {
            ui.label("Raise to");
            ui.add(
                DragValue::new(&mut editor.tools.elevation).range(0..=MAX_ELEVATION).suffix(" px"),
            );
        }
        Tool::Trigger => {
            ui.label("Trigger");
            ui.text_edit_singleline(&mut editor.tools.trigger_name);
        }
        _ => {}
    });
}

pub fn show_status_bar(ui: &mut Ui, editor: &mut Editor) {
    let text = match &editor.status {
        Some(status) if status.is_error => {
            RichText::new(&status.text).color(ui.visuals().error_fg_color)
        }
        Some(status) => RichText::new(&status.text).strong(),
        None => RichText::new(editor.tools.tool.hint()),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        show_warning_button(ui, editor);
        ui.label(format!("{:.0}%", 100.0 * editor.viewport.camera.zoom));
        if let Some(target) = &editor.pointer_target {
            let (cell, _) = editor.tools.get_target_cell(&editor.project.document, target);
            ui.label(format!("cell {}, {}   ", cell.x, cell.y));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(text).truncate())
        });
    });
}

/// Shows the number of the loader's warnings, as a button that lists them.
fn show_warning_button(ui: &mut Ui, editor: &mut Editor) {
    let warnings = &editor.project.warnings;
    let label = match warnings.len() {
        0 => return,
        1 => "1 warning".into(),
        count => format!("{count} warnings"),
    };
    if ui.small_button(RichText::new(label).color(ui.visuals().warn_fg_color)).clicked() {
        let prefix = editor.project.directory_prefix();
        let lines = warnings.iter().map(|warning| warning.to_string().trim_prefix(&*prefix).into());
        editor.dialog = Some(Dialog::Warnings(lines.collect()));
    }
}

pub fn show_shortcut_table(ui: &mut Ui) {
    let commands = COMMANDS
        .iter()
        .filter_map(|&(_, label, shortcut)| Some((shortcut?.to_label(), label.into())));
    let tools = TOOLS.iter().map(|(tool, key, _)| (format!("{key:?}"), format!("{tool:?}")));
    let navigation =
        [("Arrows", "Scroll"), ("Middle button, or Space and drag", "Pan"), ("Wheel", "Zoom")];
    let navigation = navigation.map(|(shortcut, label)| (shortcut.into(), label.into()));
    let tables: [Vec<(String, String)>; 2] =
        [commands.collect(), tools.chain(navigation).collect()];
    ui.horizontal_top(|ui| {
        for (index, rows) in tables.into_iter().enumerate() {
            egui::Grid::new(("shortcuts", index)).striped(true).show(ui, |ui| {
                for (shortcut, label) in rows {
                    ui.strong(shortcut);
                    ui.label(label);
                    ui.end_row();
                }
            });
        }
    });
}

fn show_command_button(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let Some(&(_, label, shortcut)) = COMMANDS.iter().find(|entry| entry.0 == command) else {
        return;
    };
    let is_enabled = match command {
        Command::Undo => editor.project.document.can_undo(),
        Command::Redo => editor.project.document.can_redo(),
        _ => true,
    };
    let button =
        Button::new(label).shortcut_text(shortcut.map(Shortcut::to_label).unwrap_or_default());
    if ui.add_enabled(is_enabled, button).clicked() {
        editor.run_command(command);
    }
}
