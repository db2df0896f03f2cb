//! The grid rows of the dialogs for files, new maps and tiles.

use clap::ValueEnum;
use egui::{ComboBox, TextEdit, Ui};

use super::fields::show_pair_row;
use crate::dialog::TileSourceForm;
use crate::new_map::{GridPreset, NewMapOptions};
use crate::tmx::MAX_MAP_SIDE;

const MAX_TILE_SIDE: i32 = 16384;

pub fn show_new_map_rows(ui: &mut Ui, options: &mut NewMapOptions) {
    ui.label("Grid");
    ComboBox::from_id_salt("grid").selected_text(options.grid.name()).show_ui(ui, |ui| {
        for &preset in GridPreset::value_variants() {
            ui.selectable_value(&mut options.grid, preset, preset.name());
        }
    });
    ui.end_row();
    show_pair_row(ui, "Cells", &mut options.size, 1..=MAX_MAP_SIDE);
    show_pair_row(ui, "Cell size", &mut options.cell_size, 1..=MAX_TILE_SIDE);
}

pub fn show_tile_source_rows(ui: &mut Ui, form: &mut TileSourceForm) {
    show_text_row(
        ui,
        "Tiles",
        &mut form.path,
        "built-in, or the path of a tileset, a sheet or a directory",
    );
    if !form.path.is_empty() {
        show_pair_row(ui, "A sheet's tile size", &mut form.tile_size, 1..=MAX_TILE_SIDE);
    }
}

pub fn show_path_row(ui: &mut Ui, path: &mut String) {
    show_text_row(ui, "File", path, "");
}

/// The field takes the focus if no other widget has it.
fn show_text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    ui.label(label);
    let field = ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY));
    if ui.memory(|memory| memory.focused().is_none()) && !ui.ctx().any_popup_open() {
        field.request_focus();
    }
    ui.end_row();
}
