//! The element tree that both XML and JSON are parsed into, with validating attribute accessors.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::formats::error::{Cause, FilePlace, LoadError, LoadResult, quote_text};
use crate::formats::limits::{MAX_NESTING_DEPTH, MAX_NUMBER};
use crate::formats::source::resolve_reference;
use crate::formats::tmx::PathRebaser;
use crate::raster::Colour;

/// The decoded text of a file.
pub struct Document<'a> {
    pub path: &'a Path,
    pub text: Cow<'a, str>,
    /// Set during a conversion, which rebases file properties and keeps custom type names.
    pub rebaser: Option<&'a PathRebaser>,
}

impl Document<'_> {
    /// Returns the line, counted from 1, of a byte offset in the text.
    pub fn find_line(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn make_error(&self, offset: usize, cause: impl Into<Cause>) -> LoadError {
        LoadError::new(self.path, FilePlace::Line(self.find_line(offset)), cause)
    }

    /// Returns the byte offset of `slice`, if it is borrowed from the text.
    pub fn find_offset(&self, slice: &str) -> Option<usize> {
        let offset = slice.as_ptr().addr().checked_sub(self.text.as_ptr().addr());
        offset.filter(|&offset| offset <= self.text.len())
    }

    pub fn check_depth(&self, depth: usize, offset: usize) -> LoadResult<()> {
        if depth < MAX_NESTING_DEPTH {
            return Ok(());
        }
        let message = format!("elements are nested more than {MAX_NESTING_DEPTH} deep");
        Err(self.make_error(offset, Cause::TooLarge(message)))
    }
}

/// A TMX element, or the JSON value that corresponds to one.
pub struct Element<'a> {
    pub document: &'a Document<'a>,
    /// The byte offset in the document, for error messages.
    pub offset: usize,
    pub name: &'a str,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Element<'a>>,
    pub text: Cow<'a, str>,
}

impl<'a> Element<'a> {
    pub fn new(document: &'a Document<'a>, offset: usize, name: &'a str) -> Self {
        Self { document, offset, name, attributes: vec![], children: vec![], text: "".into() }
    }

    pub fn find_child(&self, name: &'static str) -> Option<&Self> {
        self.iter_children(name).next()
    }

    pub fn iter_children(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Iterates over the children named `name` of the children named `parent`.
    pub fn iter_nested(
        &self,
        parent: &'static str,
        name: &'static str,
    ) -> impl Iterator<Item = &Self> {
        self.iter_children(parent).flat_map(move |parent| parent.iter_children(name))
    }

    /// Returns an attribute. As in Tiled, an empty one counts as absent.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(&**value).filter(|value| !value.is_empty())
    }

    pub fn get_string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Returns the class. For tiles and objects, most versions of Tiled save it as `type`.
    pub fn get_class(&self) -> Option<&str> {
        let is_saved_as_type = matches!(self.name, "tile" | "object");
        self.get("class").or_else(|| self.get("type").filter(|_| is_saved_as_type))
    }

    pub fn get_path(&self, name: &str) -> Option<PathBuf> {
        Some(resolve_reference(self.document.path, self.get(name)?))
    }

    /// Returns the text content, with line endings normalised.
    pub fn get_text(&self) -> String {
        self.text.replace("\r\n", "\n")
    }

    /// Parses an attribute with `parse`. `expected` describes the valid values for the error.
    pub fn parse_attribute<T>(
        &self,
        name: &str,
        expected: impl FnOnce() -> String,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> LoadResult<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        parse(text.trim()).map(Some).ok_or_else(|| {
            let (element, text, expected) = (self.name, quote_text(text), expected());
            self.make_invalid_error(format!(
                "the {element}'s {name} is {text}, but must be {expected}"
            ))
        })
    }

    pub fn get_number(&self, name: &str) -> LoadResult<Option<f64>> {
        self.parse_attribute(name, || "a number from -1e9 to 1e9".into(), parse_number)
    }

    /// Returns the attributes `x` and `y` as a vector. An absent one is `default`.
    pub fn get_vector(&self, x: &str, y: &str, default: f64) -> LoadResult<DVec2> {
        Ok(dvec2(self.get_number(x)?.unwrap_or(default), self.get_number(y)?.unwrap_or(default)))
    }

    pub fn get_integer<T: Copy + Into<f64> + TryFrom<i64>>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> LoadResult<Option<T>> {
        let (min, max): (f64, f64) = ((*range.start()).into(), (*range.end()).into());
        let is_valid = |value: &f64| (min..=max).contains(value) && value.fract() == 0.0;
        let parse = |text: &str| T::try_from(text.parse().ok().filter(is_valid)? as i64).ok();
        self.parse_attribute(name, || format!("an integer from {min} to {max}"), parse)
    }

    pub fn require_integer(&self, name: &str, range: RangeInclusive<u32>) -> LoadResult<u32> {
        self.get_integer(name, range)?.ok_or_else(|| self.make_missing_error(name))
    }

    /// Returns an integer number of pixels or cells, 0 by default.
    pub fn get_coordinate(&self, name: &str) -> LoadResult<i32> {
        let max = MAX_NUMBER as i32;
        Ok(self.get_integer(name, -max..=max)?.unwrap_or(0))
    }

    /// Returns the integer attributes `x` and `y`.
    pub fn get_point(&self) -> LoadResult<IVec2> {
        Ok(ivec2(self.get_coordinate("x")?, self.get_coordinate("y")?))
    }

    pub fn get_bool(&self, name: &str) -> LoadResult<Option<bool>> {
        self.get_enum(name, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    /// Returns a colour in the form `#AARRGGBB`, `#RRGGBB` or `#RGB`. The `#` is optional.
    pub fn get_colour(&self, name: &str) -> LoadResult<Option<Colour>> {
        let parse = |text: &str| match text.trim_prefix('#') {
            short if short.len() == 3 => {
                Colour::from_hex(&short.chars().flat_map(|digit| [digit; 2]).collect::<String>())
            }
            _ => Colour::from_hex(text),
        };
        self.parse_attribute(name, || "a colour such as #ff8000".into(), parse)
    }

    /// Looks an attribute up in `variants`, ignoring letter case.
    pub fn get_enum<T: Copy>(&self, name: &str, variants: &[(&str, T)]) -> LoadResult<Option<T>> {
        let list_names = || variants.iter().map(|(key, _)| *key).collect::<Vec<_>>().join(", ");
        let find = |text: &str| variants.iter().find(|(key, _)| key.eq_ignore_ascii_case(text));
        self.parse_attribute(name, || format!("one of {}", list_names()), |t| Some(find(t)?.1))
    }

    /// Checks that this root element is of the kind that its file was opened for.
    pub fn check_name(&self, expected: &str) -> LoadResult<()> {
        if self.name == expected {
            return Ok(());
        }
        let actual = quote_text(self.name);
        Err(self.make_invalid_error(format!("expected a {expected}, but the file holds {actual}")))
    }

    pub fn make_error(&self, cause: impl Into<Cause>) -> LoadError {
        self.document.make_error(self.offset, cause)
    }

    pub fn make_invalid_error(&self, message: String) -> LoadError {
        self.make_error(Cause::Invalid(message))
    }

    /// Makes the error for the absent attribute or child `name`.
    pub fn make_missing_error(&self, name: &str) -> LoadError {
        self.make_invalid_error(format!("the {} has no {name}", self.name))
    }
}

/// Parses a number within [`MAX_NUMBER`], so neither infinite nor NaN.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.abs() <= MAX_NUMBER)
}

/// Attaches the location of an element to an error.
pub trait WithLocation<T> {
    fn locate_at(self, element: &Element) -> LoadResult<T>;
}

impl<T, E: Into<Cause>> WithLocation<T> for Result<T, E> {
    fn locate_at(self, element: &Element) -> LoadResult<T> {
        self.map_err(|cause| element.make_error(cause))
    }
}
