//! What the player is holding down and pointing at.

use isoframe::{DVec2, IVec2, ivec2};

use crate::window::{Button, Event, Key};

/// A tap walks for at least this many seconds, so that one shorter than a frame still shows.
const TAP: f64 = 0.08;
/// A button that is down for this many seconds is being held, and not clicked.
const HOLD: f64 = 0.25;

#[derive(Default)]
pub struct Controls {
    pub pointer: Option<IVec2>,
    presses: Vec<Press>,
    clicked: bool,
    /// For how many seconds the left button has been down.
    button: Option<f64>,
    wheel: f64,
}

struct Press {
    key: Key,
    down: bool,
    seconds: f64,
}

impl Controls {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key { key, down: true, repeat: false } => {
                self.presses.retain(|press| press.key != key);
                self.presses.push(Press { key, down: true, seconds: 0.0 });
            }
            Event::Key { key, down: false, .. } => {
                self.presses.iter_mut().filter(|p| p.key == key).for_each(|p| p.down = false);
            }
            Event::Pointer(pixel) => self.pointer = Some(pixel),
            Event::Button { button: Button::Left, down } => {
                self.clicked |= down;
                self.button = down.then_some(0.0);
            }
            Event::Wheel(notches) => self.wheel += notches,
            Event::FocusLost => self.button = None,
            _ => {}
        }
    }

    /// Call it once the frame has read them.
    pub fn end_frame(&mut self, seconds: f64) {
        self.presses.iter_mut().for_each(|press| press.seconds += seconds);
        self.presses.retain(|press| press.down || press.seconds < TAP);
        self.button = self.button.map(|held| held + seconds);
        (self.clicked, self.wheel) = (false, self.wheel.fract());
    }

    /// Ignores the keys and the button that are down until they are pressed again.
    pub fn release_all(&mut self) {
        self.presses.clear();
        self.button = None;
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.presses.iter().any(|press| press.key == key)
    }

    /// The direction on the screen that the arrow keys and WASD give.
    pub fn direction(&self) -> DVec2 {
        let either = |a, b| i32::from(self.is_down(a) || self.is_down(b));
        let x = either(Key::Right, Key::D) - either(Key::Left, Key::A);
        ivec2(x, either(Key::Down, Key::S) - either(Key::Up, Key::W)).as_dvec2()
    }

    pub fn clicked(&self) -> bool {
        self.clicked
    }

    pub fn holds_button(&self) -> bool {
        self.button.is_some_and(|held| held >= HOLD)
    }

    /// The whole notches that the wheel turned in this frame.
    pub fn notches(&self) -> f64 {
        self.wheel.trunc()
    }
}
