//! The panels around the map. They store no part of the document, and change it only by its commands.

mod backend;
mod bars;
mod canvas;
mod dialogs;
mod fields;
mod forms;
mod inspector;
mod layers;
mod palette;
mod rasterizer;

use std::time::Duration;

use egui::{Panel, ScrollArea, Ui};
use isoframe::{IVec2, Rect, ivec2};
use isoframe_host::window::Event;

use crate::editor::Editor;
use crate::input::InputCapture;
use backend::Backend;
use inspector::Inspector;
use palette::Palette;

pub struct Panels {
    backend: Backend,
    palette: Palette,
    inspector: Inspector,
    /// The widget that had the focus in the last frame.
    focused_id: Option<egui::Id>,
    pub capture: InputCapture,
}

impl Panels {
    pub fn new() -> Self {
        let (palette, inspector, focused_id, capture) = Default::default();
        Self { backend: Backend::new(), palette, inspector, focused_id, capture }
    }

    /// Lays out the panels and handles `events`.
    pub fn run_frame(
        &mut self,
        editor: &mut Editor,
        events: &[Event],
        size: IVec2,
        time: Duration,
    ) {
        self.backend.run_frame(events, size, time, |ui| {
            show_panels(ui, editor, &mut self.palette, &mut self.inspector);
            let remaining = ui.available_rect_before_wrap();
            let [min, max] =
                [remaining.min, remaining.max].map(|point| ivec2(point.x as i32, point.y as i32));
            editor.viewport.area =
                Rect { min, max: max + 1 }.intersection(Rect::at(IVec2::ZERO, size));
            dialogs::show_dialog(ui, editor);
            self.capture.has_pointer = ui.ctx().any_popup_open() || editor.dialog.is_some();
            self.capture.has_keyboard = ui.ctx().text_edit_focused();
        });
        // All typing in one field, or one drag of a number, is one undo step.
        let focused_id = self.backend.context.memory(|memory| memory.focused());
        let is_still_typing = std::mem::replace(&mut self.focused_id, focused_id) == focused_id
            && self.capture.has_keyboard;
        if !is_still_typing && !self.is_dragging() && !editor.tools.is_dragging() {
            editor.project.document.commit_step();
        }
    }

    /// Updates the key and pointer state from an event that is handled elsewhere.
    pub fn track_event(&mut self, event: Event) {
        self.backend.translate_event(event);
    }

    /// Draws the panels of the last frame over `pixels`.
    pub fn draw(&self, pixels: &mut [u32]) {
        self.backend.draw(pixels);
    }

    pub fn clear_text_focus(&mut self) {
        self.backend.context.memory_mut(|memory| memory.stop_text_input());
    }

    pub fn is_dragging(&self) -> bool {
        self.backend.context.dragged_id().is_some()
    }
}

fn show_panels(ui: &mut Ui, editor: &mut Editor, palette: &mut Palette, inspector: &mut Inspector) {
    Panel::top("menus").show(ui, |ui| bars::show_menu_bar(ui, editor));
    Panel::bottom("status").show(ui, |ui| bars::show_status_bar(ui, editor));
    Panel::left("tools").resizable(false).exact_size(236.0).show(ui, |ui| {
        bars::show_toolbar(ui, editor);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector.show(ui, editor));
    });
    Panel::right("tiles").default_size(280.0).size_range(200.0..=640.0).show(ui, |ui| {
        layers::show_layer_list(ui, editor);
        ui.separator();
        palette.show(ui, editor);
    });
}
