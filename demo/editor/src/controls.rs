//! Translates window events into commands, strokes and camera movement.

use anyhow::Result;
use isoframe::{IVec2, ivec2};
use isoframe_host::window::{Button, Event, Key};

use crate::command::{Command, Shortcut};
use crate::editor::Editor;
use crate::input::{InputCapture, PressedKeys};
use crate::tools::PointerTarget;

/// In pixels per frame.
const ARROW_PAN_SPEED: i32 = 14;
/// The width in pixels of the strip along each panel where a drag resizes the panel.
const RESIZE_HANDLE_WIDTH: i32 = 4;

/// A drag that began on the map.
#[derive(Clone, Copy)]
struct Drag {
    button: Button,
    is_panning: bool,
}

#[derive(Default)]
pub struct Controls {
    keys: PressedKeys,
    pointer: Option<IVec2>,
    drag: Option<Drag>,
    /// After a click or an undo, the preview would hide the result, so it is suppressed until the
    /// pointer leaves this target's cell.
    suppressed_preview: Option<PointerTarget>,
}

impl Controls {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Updates the key and pointer state from an event that is handled elsewhere.
    pub fn track_event(&mut self, event: Event) {
        self.keys.apply_event(event);
        if let Event::Pointer(pixel) = event {
            self.pointer = Some(pixel);
        }
    }

    pub fn handle_event(
        &mut self,
        editor: &mut Editor,
        event: Event,
        capture: InputCapture,
    ) -> Result<()> {
        self.keys.apply_event(event);
        match event {
            Event::Pointer(pixel) => self.handle_move(editor, pixel)?,
            Event::Button { button, down: true } => self.handle_press(editor, button, capture)?,
            Event::Button { button, down: false } => self.handle_release(editor, button)?,
            Event::Key { key, down: true, repeat } => self.handle_key(editor, key, repeat, capture),
            Event::Wheel(notches) => {
                if let Some(pixel) = self.get_pointer_on_map(editor, capture) {
                    editor.viewport.zoom_by(&editor.project.document, notches, pixel);
                }
            }
            Event::Close => editor.run_command(Command::Quit),
            _ => {}
        }
        Ok(())
    }

    /// Pans by the arrow keys, and updates the pointer target and the preview.
    pub fn finish_frame(&mut self, editor: &mut Editor, capture: InputCapture) -> Result<()> {
        let get_axis = |positive, negative| {
            i32::from(self.keys.contains(positive)) - i32::from(self.keys.contains(negative))
        };
        if !capture.has_keyboard && editor.dialog.is_none() {
            let direction = ivec2(get_axis(Key::Left, Key::Right), get_axis(Key::Up, Key::Down));
            editor.viewport.pan_by(&editor.project.document, direction * ARROW_PAN_SPEED);
        }
        editor.pointer_target =
            self.get_pointer_on_map(editor, capture).map(|pixel| self.pick_target(editor, pixel));
        let get_floor = |target: PointerTarget| (target.floor_cell, target.floor_z);
        match editor.pointer_target {
            _ if editor.tools.is_dragging() => Ok(()),
            Some(target) if self.suppressed_preview.map(get_floor) == Some(get_floor(target)) => {
                Ok(())
            }
            Some(target) => {
                self.suppressed_preview = None;
                editor.tools.update_preview(&mut editor.project.document, &target)
            }
            None => editor.project.document.end_preview(),
        }
    }

    fn handle_move(&mut self, editor: &mut Editor, pixel: IVec2) -> Result<()> {
        let delta = pixel - self.pointer.replace(pixel).unwrap_or(pixel);
        match self.drag {
            Some(Drag { is_panning: true, .. }) => {
                editor.viewport.pan_by(&editor.project.document, delta)
            }
            Some(_) => {
                let target = self.pick_target(editor, pixel);
                editor.tools.continue_stroke(&mut editor.project.document, &target)?;
            }
            None => {}
        }
        Ok(())
    }

    fn handle_press(
        &mut self,
        editor: &mut Editor,
        button: Button,
        capture: InputCapture,
    ) -> Result<()> {
        let Some(pixel) = self.get_pointer_on_map(editor, capture).filter(|_| self.drag.is_none())
        else {
            return Ok(());
        };
        let is_panning = button == Button::Middle || self.keys.contains(Key::Space);
        self.drag = Some(Drag { button, is_panning });
        if is_panning {
            return Ok(());
        }
        editor.status = None;
        let target = self.pick_target(editor, pixel);
        editor.tools.begin_stroke(&mut editor.project.document, &target, button == Button::Right)
    }

    fn handle_release(&mut self, editor: &mut Editor, button: Button) -> Result<()> {
        let Some(pixel) = self.drag.take_if(|drag| drag.button == button).and(self.pointer) else {
            return Ok(());
        };
        let target = *self.suppressed_preview.insert(self.pick_target(editor, pixel));
        editor.tools.end_stroke(&mut editor.project.document, &target)
    }

    fn handle_key(
        &mut self,
        editor: &mut Editor,
        key: Key,
        is_repeat: bool,
        capture: InputCapture,
    ) {
        // Windows reports AltGr as Ctrl with Alt.
        let shortcut = if self.keys.has_ctrl() && !self.keys.has_alt() {
            Shortcut::Ctrl(key)
        } else {
            Shortcut::Plain(key)
        };
        let is_captured = capture.has_keyboard || capture.has_pointer;
        let is_allowed = |command: &Command| match command {
            _ if editor.dialog.is_some() => false,
            Command::Save | Command::Quit | Command::Playtest => !is_repeat,
            Command::Undo | Command::Redo => !is_captured,
            _ => !is_captured && !is_repeat,
        };
        if let Some(command) =
            Command::from_shortcut(shortcut, self.keys.has_shift()).filter(is_allowed)
        {
            editor.run_command(command);
            self.suppressed_preview =
                editor.pointer_target.filter(|_| matches!(command, Command::Undo | Command::Redo));
        }
    }

    fn get_pointer_on_map(&self, editor: &Editor, capture: InputCapture) -> Option<IVec2> {
        let is_available = !capture.has_pointer && editor.dialog.is_none();
        self.pointer.filter(|&pixel| {
            is_available && editor.viewport.area.grown(-RESIZE_HANDLE_WIDTH).contains(pixel)
        })
    }

    fn pick_target(&self, editor: &Editor, pixel: IVec2) -> PointerTarget {
        editor.viewport.pick_target(&editor.project.document, pixel, !self.keys.has_ctrl())
    }
}
