//! Wraps minifb as a window with an ordered event queue and frame pacing.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use isoframe::{IVec2, ivec2};
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

pub use minifb::Key;

const FRAME_INTERVAL: Duration = Duration::from_micros(16_667);
/// minifb reports only the present state of the mouse buttons, so they are polled at this interval.
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// The scroll delta that minifb reports for one notch of the wheel.
const SCROLL_PER_NOTCH: f32 = if cfg!(windows) { 12.0 } else { 2.0 };

/// A mouse button.
#[allow(missing_docs, reason = "the names are self-explanatory")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// An input event.
#[allow(missing_docs, reason = "each variant describes its fields")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key was pressed or released. `repeat` marks auto-repeat.
    Key { key: Key, down: bool, repeat: bool },
    /// A printable character was typed.
    Character(char),
    /// The mouse moved to a pixel, which may be outside the window.
    Pointer(IVec2),
    /// A mouse button was pressed or released.
    Button { button: Button, down: bool },
    /// The wheel turned by this many notches, positive away from the user.
    Wheel(f64),
    /// The window lost keyboard focus. All pressed keys have been reported as released.
    FocusLost,
    /// The user asked to close the window. It stays open until it is dropped.
    Close,
}

/// A resizable window. Each frame: [`wait_for_events`](Self::wait_for_events), draw at [`size`](Self::size), then
/// [`present`](Self::present).
pub struct Window {
    native: minifb::Window,
    queue: Rc<RefCell<EventQueue>>,
    next_frame_time: Instant,
    pointer: Option<IVec2>,
    pressed_buttons: [bool; 3],
    is_focused: bool,
    is_closing: bool,
}

impl Window {
    /// Opens a window. This fails when there is no display.
    pub fn open(title: &str, size: IVec2) -> Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut native = minifb::Window::new(title, size.x as usize, size.y as usize, options)
            .context("cannot open a window")?;
        let queue = Rc::default();
        native.set_input_callback(Box::new(KeyboardCallback(Rc::clone(&queue))));
        native.set_target_fps(0);
        Ok(Self {
            native,
            queue,
            next_frame_time: Instant::now(),
            pointer: None,
            pressed_buttons: [false; 3],
            is_focused: false,
            is_closing: false,
        })
    }

    /// Its size in pixels, at least 1 by 1.
    pub fn size(&self) -> IVec2 {
        let (width, height) = self.native.get_size();
        ivec2(width as i32, height as i32).max(IVec2::ONE)
    }

    /// Changes its title.
    pub fn set_title(&mut self, title: &str) {
        self.native.set_title(title);
    }

    /// Sleeps until the next of 60 frames a second is due, and returns the events since the last call.
    pub fn wait_for_events(&mut self) -> Vec<Event> {
        while let Some(remaining) = self.next_frame_time.checked_duration_since(Instant::now()) {
            std::thread::sleep(remaining.min(POLL_INTERVAL));
            self.poll_events();
        }
        self.poll_events();
        self.next_frame_time = (self.next_frame_time + FRAME_INTERVAL).max(Instant::now());
        std::mem::take(&mut self.queue.borrow_mut().events)
    }

    /// Presents a frame of `size`, as 0RGB words.
    pub fn present(&mut self, pixels: &[u32], size: IVec2) -> Result<()> {
        self.native
            .update_with_buffer(pixels, size.x as usize, size.y as usize)
            .context("cannot present the frame")?;
        self.queue_state_changes();
        Ok(())
    }

    fn poll_events(&mut self) {
        self.native.update();
        self.queue_state_changes();
    }

    /// Queues an event for each change of minifb's state. Each minifb update resets the scroll delta.
    fn queue_state_changes(&mut self) {
        self.queue_mouse_changes();
        let mut queue = self.queue.borrow_mut();
        if update_state(&mut self.is_focused, self.native.is_active()) && !self.is_focused {
            // The release events would go to the window that has the focus now.
            queue.pressed_keys.clone().into_iter().for_each(|key| queue.push_key(key, false));
            queue.events.push(Event::FocusLost);
        }
        if update_state(&mut self.is_closing, !self.native.is_open()) {
            queue.events.push(Event::Close);
        }
    }

    fn queue_mouse_changes(&mut self) {
        let events = &mut self.queue.borrow_mut().events;
        let pointer = self.native.get_unscaled_mouse_pos(MouseMode::Pass);
        if update_state(&mut self.pointer, pointer.map(|(x, y)| ivec2(x as i32, y as i32))) {
            events.extend(self.pointer.map(Event::Pointer));
        }
        for (button, native) in [
            (Button::Left, MouseButton::Left),
            (Button::Middle, MouseButton::Middle),
            (Button::Right, MouseButton::Right),
        ] {
            let down = self.native.get_mouse_down(native);
            if update_state(&mut self.pressed_buttons[button as usize], down) {
                events.push(Event::Button { button, down });
            }
        }
        if let Some((_, delta)) = self.native.get_scroll_wheel().filter(|(_, y)| *y != 0.0) {
            events.push(Event::Wheel(f64::from(delta / SCROLL_PER_NOTCH)));
        }
    }
}

/// Sets `state` to `value`, and returns whether that changed it.
fn update_state<T: Copy + PartialEq>(state: &mut T, value: T) -> bool {
    std::mem::replace(state, value) != value
}

#[derive(Default)]
struct EventQueue {
    events: Vec<Event>,
    pressed_keys: Vec<Key>,
}

impl EventQueue {
    fn push_key(&mut self, key: Key, down: bool) {
        let repeat = down && self.pressed_keys.contains(&key);
        self.pressed_keys.retain(|&other| other != key);
        self.pressed_keys.extend(down.then_some(key));
        self.events.push(Event::Key { key, down, repeat });
    }
}

/// Receives keys by callback, since polling would miss a key press that is shorter than a frame.
struct KeyboardCallback(Rc<RefCell<EventQueue>>);

impl InputCallback for KeyboardCallback {
    fn add_char(&mut self, code: u32) {
        let printable = char::from_u32(code).filter(|character| !character.is_control());
        self.0.borrow_mut().events.extend(printable.map(Event::Character));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.borrow_mut().push_key(key, down);
    }
}
