//! The layer list, with the top layer first.

use egui::{Button, Response, ScrollArea, Ui};

use crate::editor::Editor;
use crate::tmx::{LayerEntry, OBJECT_LAYER, TILE_LAYER, TmxMap};

const LIST_HEIGHT: f32 = 168.0;
const INDENT_WIDTH: f32 = 12.0;

pub fn show_layer_list(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| show_buttons(ui, editor));
    // A tool may activate a layer that is scrolled out of view.
    let (memory_id, active_layer) = (ui.scope_id().with("active layer"), editor.tools.active_layer);
    let has_changed = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory_id, None), active_layer))
        != active_layer;
    let tmx = editor.project.document.tmx().clone();
    let scroll_area =
        ScrollArea::vertical().id_salt("layers").max_height(LIST_HEIGHT).auto_shrink(false);
    scroll_area.show(ui, |ui| {
        for layer in tmx.list_layers().iter().rev() {
            let response = ui.horizontal(|ui| show_layer(ui, editor, layer)).inner;
            if has_changed && editor.tools.active_layer == Some(layer.id()) {
                response.scroll_to_me(None);
            }
        }
    });
}

fn show_buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.strong("Layers");
    let active_layer = editor.tools.active_layer;
    ui.menu_button("Add", |ui| {
        for (tag, label, prefix) in
            [(TILE_LAYER, "Tile layer", "tiles"), (OBJECT_LAYER, "Object layer", "objects")]
        {
            if ui.button(label).clicked() {
                let document = &mut editor.project.document;
                let result = document.edit_map(|tmx| {
                    Ok(tmx.add_layer(tag, &find_unused_name(tmx, prefix), active_layer))
                });
                let result = result.map(|id| editor.tools.active_layer = Some(id));
                editor.report_error(result);
            }
        }
    });
    let Some(id) = active_layer else { return };
    for (label, is_upward) in [("Up", true), ("Down", false)] {
        if ui.button(label).clicked() {
            editor.edit_map(|tmx| tmx.move_layer(id, is_upward));
        }
    }
    if ui.button("Remove").clicked() {
        let result = editor.project.document.remove_elements(&[id]);
        editor.report_error(result);
    }
}

fn show_layer(ui: &mut Ui, editor: &mut Editor, layer: &LayerEntry) -> Response {
    ui.add_space(INDENT_WIDTH * layer.depth as f32);
    let mut is_visible = layer.element.get_number("visible") != Some(0.0);
    if ui.checkbox(&mut is_visible, "").on_hover_text("Visible").changed() {
        editor.edit_element(layer.id(), |element| match is_visible {
            true => element.remove_attribute("visible"),
            false => _ = element.set_attribute("visible", 0),
        });
    }
    let kind = layer.element.name().replace(OBJECT_LAYER, "objects").replace(TILE_LAYER, "");
    let level = layer.element.get_property("level").filter(|_| !layer.is_hidden);
    let annotations = [Some(kind), level, layer.is_locked.then(|| "locked".into())];
    let annotations: Vec<_> =
        annotations.into_iter().flatten().filter(|text| !text.is_empty()).collect();
    let button =
        Button::selectable(editor.tools.active_layer == Some(layer.id()), layer.name()).truncate();
    let response = ui.add(
        button
            .shortcut_text(annotations.join(", "))
            .min_size(egui::vec2(ui.available_width(), 0.0)),
    );
    if response.clicked() {
        editor.tools.select_layer(layer.id());
    }
    response
}

fn find_unused_name(tmx: &TmxMap, prefix: &str) -> String {
    let used_names: Vec<_> = tmx.list_layers().iter().map(LayerEntry::name).collect();
    (1..)
        .map(|number| format!("{prefix} {number}"))
        .find(|name| !used_names.contains(name))
        .unwrap_or_default()
}
