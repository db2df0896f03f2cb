//! Connects egui to the window: it translates events, and rasterizes egui's output.

use std::time::Duration;

use egui::style::Widgets;
use egui::{
    Color32, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Style, TouchPhase,
    pos2, vec2,
};
use isoframe::IVec2;
use isoframe_host::window::{Button, Event, Key};

use super::canvas::Canvas;
use crate::input::PressedKeys;

const LINES_PER_NOTCH: f32 = 2.0;

pub struct Backend {
    pub context: egui::Context,
    canvas: Canvas,
    keys: PressedKeys,
    pointer: Pos2,
}

impl Backend {
    pub fn new() -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // These would need bilinear sampling.
            options.tessellation_options.prerasterized_discs = false;
        });
        context.all_styles_mut(apply_compact_style);
        let (canvas, keys, pointer) = Default::default();
        Self { context, canvas, keys, pointer }
    }

    /// Runs `show_ui` for one frame. `time` is measured from the start.
    pub fn run_frame(
        &mut self,
        events: &[Event],
        size: IVec2,
        time: Duration,
        show_ui: impl FnMut(&mut egui::Ui),
    ) {
        let mut egui_events: Vec<_> =
            events.iter().filter_map(|&event| self.translate_event(event)).collect();
        egui_events.push(egui::Event::ModifiersChanged(self.get_modifiers()));
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                vec2(size.x as f32, size.y as f32),
            )),
            time: Some(time.as_secs_f64()),
            events: egui_events,
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, show_ui);
        self.canvas.update(
            self.context.tessellate(output.shapes, 1.0),
            &mut output.textures_delta,
            size,
        );
    }

    /// Draws the output of the last frame over `pixels`.
    pub fn draw(&self, pixels: &mut [u32]) {
        self.canvas.composite_over(pixels);
    }

    /// Updates the key and pointer state, and returns egui's equivalent of `event`, if any.
    pub fn translate_event(&mut self, event: Event) -> Option<egui::Event> {
        self.keys.apply_event(event);
        let modifiers = self.get_modifiers();
        Some(match event {
            Event::Pointer(pixel) => {
                self.pointer = pos2(pixel.x as f32, pixel.y as f32);
                egui::Event::PointerMoved(self.pointer)
            }
            Event::Button { button: Button::Left, down } => egui::Event::PointerButton {
                pos: self.pointer,
                button: PointerButton::Primary,
                pressed: down,
                modifiers,
            },
            Event::Wheel(notches) => egui::Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, LINES_PER_NOTCH * notches as f32),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers,
            },
            // Windows reports AltGr as Ctrl with Alt.
            Event::Character(character) if !modifiers.ctrl || modifiers.alt => {
                egui::Event::Text(character.into())
            }
            Event::Key { key, down, repeat } => egui::Event::Key {
                key: translate_key(key)?,
                physical_key: None,
                pressed: down,
                repeat,
                modifiers,
            },
            _ => return None,
        })
    }

    fn get_modifiers(&self) -> Modifiers {
        let (ctrl, shift, alt) = (self.keys.has_ctrl(), self.keys.has_shift(), self.keys.has_alt());
        Modifiers { ctrl, shift, alt, command: ctrl, mac_cmd: false }
    }
}

/// egui's default widgets are larger and rounder, which would leave less space for the palette.
fn apply_compact_style(style: &mut Style) {
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    (style.spacing.button_padding, style.spacing.interact_size) =
        (vec2(4.0, 1.0), vec2(40.0, 18.0));
    let Widgets { noninteractive, inactive, hovered, active, open } = &mut style.visuals.widgets;
    noninteractive.fg_stroke.color = Color32::from_gray(185);
    inactive.fg_stroke.color = Color32::from_gray(180);
    (inactive.bg_fill, inactive.weak_bg_fill) = (Color32::from_gray(60), Color32::from_gray(60));
    (hovered.bg_fill, hovered.weak_bg_fill) = (Color32::from_gray(70), Color32::from_gray(70));
    for visuals in [noninteractive, inactive, hovered, active, open] {
        visuals.corner_radius = 2.into();
    }
}

/// The keys that text fields and dialogs use have the same names in both libraries.
fn translate_key(key: Key) -> Option<egui::Key> {
    match key {
        Key::NumPadEnter => Some(egui::Key::Enter),
        // Space pans the map, and would also activate the focused button.
        Key::Space => None,
        _ => egui::Key::from_name(&format!("{key:?}")),
    }
}
