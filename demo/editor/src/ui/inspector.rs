//! The name, level, box and custom properties of the map, a layer or an object.

use egui::Ui;
use isoframe::tmx::Property;
use isoframe::{IVec2, Level, Role, Value};

use super::fields::{edit_choice, edit_number, edit_text};
use crate::editor::Editor;
use crate::tmx::{Element, ElementId, ObjectElement};
use crate::tools::Selection;

const AUTOMATIC_LEVEL: &str = "automatic";
/// The types of a new property, each with its initial value.
const PROPERTY_TYPES: [(&str, &str); 6] = [
    ("string", ""),
    ("bool", "false"),
    ("int", "0"),
    ("float", "0"),
    ("color", "#ffffffff"),
    ("file", ""),
];
/// In cells.
const MAX_FOOTPRINT: f64 = 256.0;
/// In pixels.
const MAX_HEIGHT: f64 = 16384.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    Map,
    #[default]
    Layer,
    Selection,
}

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    /// A change to either of these activates its tab.
    last_layer: Option<ElementId>,
    last_selection: Option<Selection>,
    new_property_name: String,
    new_property_type_index: usize,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let selection =
            editor.tools.selection.filter(|selection| !matches!(selection, Selection::Cells(_)));
        self.show_tabs(ui, editor.tools.active_layer, selection);
        let tmx = editor.project.document.tmx().clone();
        let id = match (self.tab, selection) {
            (Tab::Map, _) => Some(tmx.root().id()),
            (Tab::Selection, Some(Selection::Object(id))) => Some(id),
            (Tab::Selection, Some(Selection::Tile { layer, cell })) => {
                return show_tile(ui, editor, layer, cell);
            }
            _ => editor.tools.active_layer,
        };
        let Some(element) = id.and_then(|id| tmx.find_element(id)) else { return };
        ui.push_id(element.id(), |ui| {
            if self.tab != Tab::Map {
                egui::Grid::new("attributes")
                    .num_columns(2)
                    .show(ui, |ui| show_attribute_rows(ui, editor, element));
            }
            ui.separator();
            ui.strong("Properties");
            for (index, property) in element.properties().enumerate() {
                ui.horizontal(|ui| show_property(ui, editor, element.id(), index, &property));
            }
            ui.horizontal(|ui| self.show_new_property(ui, editor, element));
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui, layer: Option<ElementId>, selection: Option<Selection>) {
        if selection.is_some() && selection != self.last_selection {
            self.tab = Tab::Selection;
        } else if layer != self.last_layer || (selection.is_none() && self.tab == Tab::Selection) {
            self.tab = Tab::Layer;
        }
        (self.last_layer, self.last_selection) = (layer, selection);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.tab, Tab::Map, "Map");
            ui.selectable_value(&mut self.tab, Tab::Layer, "Layer");
            if selection.is_some() {
                ui.selectable_value(&mut self.tab, Tab::Selection, "Selection");
            }
        });
    }

    fn show_new_property(&mut self, ui: &mut Ui, editor: &mut Editor, element: &Element) {
        let field = egui::TextEdit::singleline(&mut self.new_property_name).hint_text("new name");
        let is_submitted = ui.add(field.desired_width(84.0)).lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let type_list = egui::ComboBox::from_id_salt("type").width(64.0);
        type_list.show_index(
            ui,
            &mut self.new_property_type_index,
            PROPERTY_TYPES.len(),
            |index| PROPERTY_TYPES[index].0,
        );
        let is_valid = !self.new_property_name.is_empty()
            && element.get_property(&self.new_property_name).is_none();
        if ui.add_enabled(is_valid, egui::Button::new("Add")).clicked()
            || (is_submitted && is_valid)
        {
            let (name, (type_name, value)) = (
                std::mem::take(&mut self.new_property_name),
                PROPERTY_TYPES[self.new_property_type_index],
            );
            editor.edit_element(element.id(), |element| {
                _ = element.set_property(&name, type_name, value)
            });
        }
    }
}

fn show_tile(ui: &mut Ui, editor: &mut Editor, layer: ElementId, cell: IVec2) {
    ui.label("A tile has the box and level that its tileset gives it. A prop can have its own.");
    if ui.button("Make it a prop").clicked() {
        let result = editor.project.document.convert_tile_to_prop(layer, cell);
        let result = result.map(|id| editor.tools.selection = Some(Selection::Object(id)));
        editor.report_error(result);
    }
}

/// The grid rows for a layer or an object.
fn show_attribute_rows(ui: &mut Ui, editor: &mut Editor, element: &Element) {
    ui.label("Name");
    if let Some(name) =
        edit_text(ui, "name", &element.get_attribute("name").unwrap_or_default(), 150.0)
    {
        editor.edit_element(element.id(), |element| _ = element.set_attribute("name", name));
    }
    ui.end_row();
    let document = &editor.project.document;
    let role = document
        .get_object(element.id())
        .and_then(|(layer, object)| document.scene().object_role(layer, object));
    if element.name() != "object" || role.is_some() {
        show_level_row(ui, editor, element);
    }
    if let Some(role) = role {
        show_box_row(ui, editor, element.id(), role);
    }
    show_height_row(ui, editor, element);
}

fn show_level_row(ui: &mut Ui, editor: &mut Editor, element: &Element) {
    let options = [&[AUTOMATIC_LEVEL], &Level::ALL.map(Level::name)[..]].concat();
    ui.label("Level");
    if let Some(level) = edit_choice(
        ui,
        "level",
        element.get_property("level").as_deref().unwrap_or(AUTOMATIC_LEVEL),
        &options,
    ) {
        editor.edit_element(element.id(), |element| match level {
            AUTOMATIC_LEVEL => element.remove_property("level"),
            _ => _ = element.set_property("level", "string", level),
        });
    }
    ui.end_row();
}

fn show_box_row(ui: &mut Ui, editor: &mut Editor, id: ElementId, role: Role) {
    let size = role.size.unwrap_or_default();
    let fields = [
        ("size_x", size.x, MAX_FOOTPRINT, 0.05),
        ("size_y", size.y, MAX_FOOTPRINT, 0.05),
        ("size_z", size.z, MAX_HEIGHT, 1.0),
    ];
    ui.label("Box").on_hover_text("Cells along x and y, then pixels up");
    ui.horizontal(|ui| {
        for (name, value, max, speed) in fields {
            if let Some(value) = edit_number(ui, value, 0.0..=max, speed) {
                editor.edit_element(id, |object| _ = object.set_property(name, "float", value));
            }
        }
    });
    ui.end_row();
}

/// Changes `z`, and moves the image by the same amount.
fn show_height_row(ui: &mut Ui, editor: &mut Editor, element: &Element) {
    let old_z =
        element.get_property("z").and_then(|text| Value::Text(text).as_pixels()).unwrap_or(0.0);
    ui.label("Height").on_hover_text("Pixels above the ground");
    if let Some(z) = edit_number(ui, old_z, -MAX_HEIGHT..=MAX_HEIGHT, 1.0) {
        let (grid, offset) =
            (editor.project.document.grid(), editor.project.document.get_height_offset(z - old_z));
        let offset_y = element.get_number("offsety").unwrap_or(0.0) + old_z - z;
        editor.edit_element(element.id(), |element| match element.set_height(z).name() {
            "object" => _ = element.translate(&grid, offset),
            _ => _ = element.set_attribute("offsety", offset_y),
        });
    }
    ui.end_row();
}

fn show_property(
    ui: &mut Ui,
    editor: &mut Editor,
    owner: ElementId,
    index: usize,
    property: &Property,
) {
    let Property { name, type_name, value } = property;
    if ui.small_button("×").on_hover_text("Remove").clicked() {
        editor.edit_element(owner, |element| element.remove_property(name));
    }
    ui.add_sized([66.0, 18.0], egui::Label::new(name).truncate());
    let mut is_checked = value == "true";
    let new_value = match type_name.as_str() {
        "bool" => ui.checkbox(&mut is_checked, "").changed().then(|| is_checked.to_string()),
        "class" | "list" => {
            ui.weak("edit it in Tiled");
            None
        }
        _ => edit_text(ui, index, value, ui.available_width() - 12.0),
    };
    if let Some(value) = new_value {
        editor.edit_element(owner, |element| _ = element.set_property(name, type_name, value));
    }
}
