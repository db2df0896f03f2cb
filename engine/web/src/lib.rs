//! The demo's village on a browser's canvas: the functions that `village.js` calls.
//!
//! They pass only numbers and one pointer, so the module needs no generated glue.
#![allow(unsafe_code, reason = "exports are named with no_mangle")]

mod village;

use isoframe::{dvec2, ivec2};
pub use village::Village;

/// Loads the village, or returns null.
#[unsafe(no_mangle)]
pub extern "C" fn village_new() -> Option<Box<Village>> {
    Village::new().ok().map(Box::new)
}

/// See [`Village::advance_time`].
#[unsafe(no_mangle)]
pub extern "C" fn village_advance_time(village: &mut Village, milliseconds: u32, x: f64, y: f64) {
    village.advance_time(milliseconds, dvec2(x, y));
}

/// See [`Village::handle_click`]. Returns -1 if no character is picked.
#[unsafe(no_mangle)]
pub extern "C" fn village_handle_click(village: &mut Village, x: i32, y: i32) -> i32 {
    village.handle_click(ivec2(x, y)).map_or(-1, |id| id as i32)
}

/// Draws a frame, and returns the address of its straight RGBA, or null if it is too large.
#[unsafe(no_mangle)]
pub extern "C" fn village_draw_frame(village: &mut Village, width: u32, height: u32) -> *const u8 {
    village.draw_frame(width, height).map_or(std::ptr::null(), <[u8]>::as_ptr)
}
