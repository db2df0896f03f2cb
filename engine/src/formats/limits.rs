//! The resource limits of one load.
//!
//! A small file can describe a large amount of data, so each cost is charged to a budget before the
//! memory is allocated. [`Budget`] is an absolute limit. [`ExpansionBudget`] bounds the data that a
//! load derives from its input, in proportion to the size of that input.

use super::error::Cause;
use crate::geometry::{Rect, WORLD_LIMIT};
use crate::scene::{Properties, Value};

/// Total size of the files of one load, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// Depth of nested elements.
pub const MAX_NESTING_DEPTH: usize = 100;
/// Width or height of a finite map, a layer or a chunk, in cells.
pub const MAX_MAP_SIDE: u32 = 1 << 16;
/// Cell count of one layer or chunk.
pub const MAX_LAYER_CELLS: u64 = 1 << 26;
/// Absolute value of a coordinate or any other number.
pub const MAX_NUMBER: f64 = 1e9;
/// Width or height of a tile or an image layer, in pixels.
pub const MAX_IMAGE_SIDE: u32 = 16384;
/// Pixel count charged for the smallest tile, to cover the fixed cost of an art entry.
pub const MIN_CHARGED_TILE_PIXELS: u64 = 1024;
/// Approximate memory of an art entry, without its pixels.
pub const ART_ENTRY_BYTES: u64 = 1024;
/// Width charged for the narrowest tile, to cover row padding.
pub const MIN_CHARGED_TILE_WIDTH: u32 = 16;

/// The remainder of an absolute limit.
pub struct Budget {
    remaining: u64,
    message: &'static str,
}

impl Budget {
    pub const FILE_BYTES: Self =
        Self { remaining: MAX_FILE_BYTES, message: "the files total more than 1 GiB" };
    pub const CELLS: Self =
        Self { remaining: 1 << 28, message: "the layers total more than 268,435,456 cells" };
    pub const PIXELS: Self =
        Self { remaining: 1 << 28, message: "the images total more than 268,435,456 pixels" };

    pub fn charge(&mut self, amount: u64) -> Result<(), Cause> {
        let remaining = self.remaining.checked_sub(amount);
        self.remaining = remaining.ok_or_else(|| Cause::TooLarge(self.message.into()))?;
        Ok(())
    }
}

/// Limits the memory that is derived from the input: objects and layers with their inherited
/// properties, art entries, resized tiles, overlapping crops, and maps that a world repeats.
#[derive(Default)]
pub struct ExpansionBudget {
    /// Total size of the distinct files read so far.
    pub input_bytes: u64,
    pub used_bytes: u64,
}

impl ExpansionBudget {
    const BASE_BYTES: u64 = 128 << 20;
    const BASE_PIXELS: u64 = 1 << 26;
    /// Bytes, and decoded pixels, allowed per byte of input.
    const RATIO: u64 = 64;

    /// Charges `byte_count`. `purpose` is a plural noun phrase for the error message.
    pub fn charge(&mut self, byte_count: u64, purpose: &str) -> Result<(), Cause> {
        self.used_bytes = self.used_bytes.saturating_add(byte_count);
        let limit = Self::BASE_BYTES + Self::RATIO * self.input_bytes;
        if self.used_bytes <= limit {
            return Ok(());
        }
        Err(Cause::TooLarge(format!(
            "{purpose} expand {} bytes of files to more than {} MiB of memory",
            self.input_bytes,
            limit >> 20
        )))
    }

    /// Rejects decompression bombs: images with far more pixels than their file size accounts for.
    pub fn check_decoded_pixels(&self, pixel_count: u64) -> Result<(), Cause> {
        let limit = Self::BASE_PIXELS + Self::RATIO * self.input_bytes;
        if pixel_count <= limit {
            return Ok(());
        }
        Err(Cause::TooLarge(format!(
            "the images decode to {pixel_count} pixels, but the limit for {} bytes of files is {limit}",
            self.input_bytes
        )))
    }
}

/// Estimates the heap size of a clone of `properties`, in bytes.
pub fn estimate_properties_size(properties: &Properties) -> u64 {
    // A B-tree node has room for 11 entries, and is at least half full.
    let node_size = 11 * size_of::<(String, Value)>() as u64 + 16;
    let entries = properties.iter().map(|(k, v)| estimate_string_size(k) + estimate_value_size(v));
    properties.len().div_ceil(6) as u64 * node_size + entries.sum::<u64>()
}

fn estimate_value_size(value: &Value) -> u64 {
    match value {
        Value::Class(members) => estimate_properties_size(members),
        Value::List(items) => {
            size_of_val(&**items) as u64 + items.iter().map(estimate_value_size).sum::<u64>()
        }
        Value::CustomType { type_name, value } => {
            estimate_string_size(type_name) + size_of::<Value>() as u64 + estimate_value_size(value)
        }
        _ => value.as_text().map_or(0, estimate_string_size),
    }
}

/// Estimates the heap size of a string, including the allocator's overhead.
pub fn estimate_string_size(text: &str) -> u64 {
    if text.is_empty() { 0 } else { text.len() as u64 + 24 }
}

/// Rejects a map that extends beyond the area that the renderer draws.
pub fn check_pixel_bounds(bounds: Rect) -> Result<(), Cause> {
    let distance = bounds.min.as_dvec2().abs().max(bounds.max.as_dvec2().abs()).max_element();
    if distance <= WORLD_LIMIT {
        return Ok(());
    }
    Err(Cause::TooLarge("the map extends more than 1e9 pixels from its origin".into()))
}
