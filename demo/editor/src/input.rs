//! The input state that the map controls and the panels share.

use isoframe_host::window::{Event, Key};

#[derive(Clone, Default)]
pub struct PressedKeys(Vec<Key>);

impl PressedKeys {
    pub fn apply_event(&mut self, event: Event) {
        if let Event::Key { key, down, .. } = event {
            self.0.retain(|&other| other != key);
            self.0.extend(down.then_some(key));
        }
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0.contains(&key)
    }

    /// The Super key counts, for macOS.
    pub fn has_ctrl(&self) -> bool {
        self.contains_any(&[Key::LeftCtrl, Key::RightCtrl, Key::LeftSuper, Key::RightSuper])
    }

    pub fn has_shift(&self) -> bool {
        self.contains_any(&[Key::LeftShift, Key::RightShift])
    }

    pub fn has_alt(&self) -> bool {
        self.contains_any(&[Key::LeftAlt, Key::RightAlt])
    }

    fn contains_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.contains(key))
    }
}

/// The input that the panels consume, and that the map controls must ignore.
#[derive(Clone, Copy, Default)]
pub struct InputCapture {
    /// A menu or a dialog is open.
    pub has_pointer: bool,
    /// A text field has the focus.
    pub has_keyboard: bool,
}
