//! Separates the engine's properties from a game's own properties of the same names, and detects
//! values that were meant for the engine but are mistyped.

use rustc_hash::FxHashSet;
use strsim::osa_distance;

use super::element::Element;
use super::properties::read_scalar;
use crate::formats::error::quote_text;
use crate::scene::{Layer, Level, Properties, Traits, Value};

/// A `size_x` or `size_y` of at least this may be a game's size in pixels.
const MIN_AMBIGUOUS_FOOTPRINT: f64 = 16.0;
/// An image with fewer pixels than this per cell of its footprint cannot be showing that footprint.
const MIN_PIXELS_PER_CELL: f64 = 8.0;
/// The names that are read only as spelled here, and those that are read in any letter case.
const EXACT_NAMES: [&str; 2] = ["on_enter", "opaque"];
const SIZE_NAMES: [&str; 3] = ["size_x", "size_y", "size_z"];

/// Returns the traits among `properties`. `image_side` is the longer side, in pixels, of the image
/// that they apply to, and `inherited` holds the traits that they are combined with.
///
/// A footprint that is far larger than the image is a game's size in pixels, unless a level or a
/// `size_z` confirms it.
pub fn read_traits(properties: &Properties, image_side: f64, inherited: Traits) -> Traits {
    let traits = Traits::from_properties(properties);
    let combined = traits.or(inherited);
    let footprint = traits.size_x.unwrap_or(0.0).max(traits.size_y.unwrap_or(0.0));
    let is_in_pixels = footprint >= MIN_AMBIGUOUS_FOOTPRINT
        && image_side < MIN_PIXELS_PER_CELL * footprint
        && combined.level.is_none()
        && combined.size_z.is_none();
    if is_in_pixels { Traits { size_x: None, size_y: None, ..traits } } else { traits }
}

/// Whether `traits` has a level or a box.
pub fn has_depth_traits(traits: &Traits) -> bool {
    traits.level.is_some() || traits.size_x.or(traits.size_y).or(traits.size_z).is_some()
}

/// The `z` values and the offset that a layer or a group declares.
pub struct DeclaredHeight {
    /// Its own `z`.
    pub own_z: Option<f64>,
    pub own_offset_y: f64,
    /// The sum of the `z` of its groups.
    pub group_z: Option<f64>,
    /// The part of `group_z` that is confirmed as a height.
    pub confirmed_group_z: Option<f64>,
}

/// Decides whether a layer's `z` is a height. Many games use that name for a draw order.
#[derive(Default)]
pub struct HeightResolver {
    /// For each earlier layer, the vertical offset that its height does not account for, in 256ths
    /// of a pixel. A raised copy of a layer with an offset has the same remainder.
    base_offsets: FxHashSet<i64>,
}

impl HeightResolver {
    /// Returns the height of `layer`, whose offset and other traits are set. The `z` counts if the
    /// offset matches it, or if there is a level or a box, or on a collision layer.
    pub fn resolve_height(
        &self,
        layer: &Layer,
        declared: &DeclaredHeight,
        has_depth_objects: bool,
    ) -> Option<f64> {
        let heights = [declared.confirmed_group_z, declared.group_z]
            .map(|group_z| add_heights(group_z, declared.own_z));
        let candidates = heights.into_iter().flatten();
        let remainder = |z: &f64| (layer.offset.y + z).abs();
        let closest = candidates.clone().min_by(|a, b| remainder(a).total_cmp(&remainder(b)));
        let base_z = declared.confirmed_group_z.unwrap_or(0.0);
        if let Some(z) = closest.filter(|&z| offset_matches(layer.offset.y + base_z, z - base_z)) {
            return Some(z);
        }
        if has_depth_objects || has_depth_traits(&layer.traits) || layer.is_collision() {
            return heights[1];
        }
        if declared.own_z.is_some_and(|z| offset_matches(declared.own_offset_y, z)) {
            return heights[0];
        }
        let has_known_base = |z: &f64| self.base_offsets.contains(&quantise(layer.offset.y + z));
        candidates.clone().find(has_known_base).or(declared.confirmed_group_z)
    }

    pub fn record_layer(&mut self, layer: &Layer) {
        self.base_offsets.insert(quantise(layer.offset.y + layer.traits.z.unwrap_or(0.0)));
    }
}

pub fn add_heights(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.zip(b).map(|(a, b)| a + b).or(a).or(b)
}

/// Whether `offset_y` raises a layer by `z`, within a quarter of `z`.
fn offset_matches(offset_y: f64, z: f64) -> bool {
    (offset_y + z).abs() <= z.abs() / 4.0
}

fn quantise(pixels: f64) -> i64 {
    (pixels * 256.0).round() as i64
}

/// Returns a message if `property` is ignored although it resembles one of the engine's.
pub fn find_near_miss(property: &Element) -> Option<String> {
    let name = property.get("name")?;
    let lowercase_name = name.trim().to_ascii_lowercase();
    if let Some(expected) = find_intended_name(name, &lowercase_name) {
        return Some(format!(
            "the property {} is ignored: did you mean {expected}?",
            quote_text(name)
        ));
    }
    let check: fn(&Value) -> Option<String> = match &*lowercase_name {
        "level" => check_level,
        "size_x" | "size_y" => |value| check_number(value, value.as_cells(), "cells"),
        "size_z" | "z" => |value| check_number(value, value.as_pixels(), "pixels"),
        "blocked" | "opaque" | "once" | "exclusive" | "infer_geometry" => check_bool,
        _ => return None,
    };
    let value = read_scalar(property);
    let (text, advice) = (quote_text(value.as_text()?), check(&value)?);
    Some(format!("the property {lowercase_name} is {text}, which is ignored: {advice}"))
}

/// Matches names that differ from one of the engine's only in their separators or letter case.
fn find_intended_name(name: &str, lowercase_name: &str) -> Option<&'static str> {
    if EXACT_NAMES.contains(&name) || SIZE_NAMES.contains(&lowercase_name) {
        return None;
    }
    let letters = |name| str::bytes(name).filter(|byte| !b"_- ".contains(byte));
    let mut names = EXACT_NAMES.into_iter().chain(SIZE_NAMES);
    names.find(|expected| letters(expected).eq(letters(lowercase_name)))
}

fn check_level(value: &Value) -> Option<String> {
    let text = value.as_text().filter(|text| Level::from_name(text).is_none())?;
    suggest_word(text, &Level::ALL.map(Level::name))
}

fn check_bool(value: &Value) -> Option<String> {
    suggest_word(value.as_text().filter(|_| value.as_bool().is_none())?, &["true", "false", "yes"])
}

/// Text that starts as a number does was meant as one.
fn check_number(value: &Value, parsed: Option<f64>, unit: &str) -> Option<String> {
    let digits = value.as_text()?.trim().trim_start_matches(['-', '+', '.', ',']);
    (parsed.is_none() && digits.starts_with(|c: char| c.is_ascii_digit()))
        .then(|| format!("expected a number of {unit}, such as 1.5 or 1500"))
}

/// Suggests the closest of `words`, if its edit distance from `text` is at most a quarter of its
/// length, or 1.
fn suggest_word(text: &str, words: &[&str]) -> Option<String> {
    const MAX_TEXT_LENGTH: usize = 32;
    let text = Some(text.trim()).filter(|text| text.len() <= MAX_TEXT_LENGTH)?.to_lowercase();
    let (distance, word) = words.iter().map(|word| (osa_distance(&text, word), word)).min()?;
    (distance <= (word.len() / 4).max(1)).then(|| format!("did you mean {word}?"))
}
