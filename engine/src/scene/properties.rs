//! Custom properties, as Tiled stores them.

use std::collections::BTreeMap;

use crate::raster::Colour;

/// Custom properties by name. The engine keeps them for the game and draws none of them.
pub type Properties = BTreeMap<String, Value>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// Text.
    Text(String),
    /// A colour.
    Colour(Colour),
    /// A path, as the file gives it.
    File(String),
    /// The id of an object of the map.
    Object(u32),
    /// The members of a custom class.
    Class(Properties),
    /// Values in order.
    List(Vec<Value>),
    /// A value of a custom class or enum type. It exists only during a conversion: a loaded scene
    /// has the inner value.
    #[doc(hidden)]
    CustomType { type_name: Box<str>, value: Box<Value> },
}

impl Value {
    /// The value as true or false. It may be text: `true`, `yes`, `on` or `1`, or their opposites,
    /// in any letter case.
    pub fn as_bool(&self) -> Option<bool> {
        match self.without_custom_type() {
            Self::Bool(value) => Some(*value),
            Self::Int(value) => Some(*value != 0),
            Self::Float(value) => [0.0, 1.0].contains(value).then_some(*value == 1.0),
            _ => match &*self.as_text()?.trim().to_ascii_lowercase() {
                "true" | "yes" | "y" | "on" | "1" => Some(true),
                "false" | "no" | "n" | "off" | "0" => Some(false),
                _ => None,
            },
        }
    }

    /// The value as a number. It may be text, with a decimal point or a decimal comma. Text such as
    /// `1,500` is ambiguous, and gives `None`.
    pub fn as_number(&self) -> Option<f64> {
        self.as_quantity(&[])
    }

    /// Like [`Value::as_number`], and text may end in `px` or `pixels`.
    pub fn as_pixels(&self) -> Option<f64> {
        self.as_quantity(&["px", "pixel", "pixels"])
    }

    /// Like [`Value::as_number`], and text may end in `cells` or `tiles`.
    pub(crate) fn as_cells(&self) -> Option<f64> {
        self.as_quantity(&["cell", "cells", "tile", "tiles"])
    }

    fn as_quantity(&self, units: &[&str]) -> Option<f64> {
        match self.without_custom_type() {
            Self::Int(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            _ => {
                let text = self.as_text()?.trim().to_ascii_lowercase();
                parse_decimal(
                    units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text),
                )
            }
        }
    }

    /// The value as a colour, also if it was typed as text.
    pub fn as_colour(&self) -> Option<Colour> {
        match self.without_custom_type() {
            Self::Colour(colour) => Some(*colour),
            _ => Colour::from_hex(self.as_text()?.trim()),
        }
    }

    /// The text, or the path of a file.
    pub fn as_text(&self) -> Option<&str> {
        match self.without_custom_type() {
            Self::Text(text) | Self::File(text) => Some(text),
            _ => None,
        }
    }

    fn without_custom_type(&self) -> &Self {
        if let Self::CustomType { value, .. } = self { value } else { self }
    }
}

/// Parses a number that may have a decimal comma or a typographic minus sign.
fn parse_decimal(text: &str) -> Option<f64> {
    let text = text.trim().replace('\u{2212}', "-");
    let may_group_thousands = text.split_once(',').is_some_and(|(integer, fraction)| {
        let digits = integer.trim_start_matches(['-', '+']);
        fraction.len() == 3 && (1..=3).contains(&digits.len()) && !digits.starts_with('0')
    });
    text.replace(',', ".").parse().ok().filter(|_| !may_group_thousands)
}
