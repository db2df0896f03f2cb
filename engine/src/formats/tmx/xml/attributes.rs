//! Reads and edits attributes inside the text of a start tag, so that its formatting is preserved.

use std::fmt::Display;
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::attributes::{Attribute, Attributes};

use super::{Element, escape_text};

impl Element {
    /// The names and the unescaped values of its attributes.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, String)> {
        self.parse_attributes()
            .filter_map(|attribute| Some((attribute.key.0, unescape_value(&attribute)?)))
    }

    /// The unescaped value of the attribute `name`.
    pub fn get_attribute(&self, name: &str) -> Option<String> {
        unescape_value(&self.parse_attributes().find(|attribute| attribute.key.0 == name)?)
    }

    /// The attribute `name`, if it is a number.
    pub fn get_number(&self, name: &str) -> Option<f64> {
        self.get_attribute(name)?.trim().parse().ok()
    }

    /// Whether the attribute `name` equals `value`.
    pub fn has_attribute(&self, name: &str, value: &str) -> bool {
        self.get_attribute(name).is_some_and(|actual| actual == value)
    }

    /// Changes the attribute `name` in place, or appends it.
    pub fn set_attribute(&mut self, name: &str, value: impl Display) -> &mut Self {
        let value = value.to_string();
        match self.find_value_range(name) {
            Some(_) if self.has_attribute(name, &value) => {}
            Some(range) => self.start_tag.replace_range(range, &escape_value(&value)),
            None => {
                let end = self.start_tag.trim_ascii_end().len();
                self.start_tag
                    .insert_str(end, &[" ", name, "=\"", &escape_value(&value), "\""].concat());
            }
        }
        self
    }

    /// Sets the attribute `name` if `value` is `Some`.
    pub fn set_optional(&mut self, name: &str, value: Option<impl Display>) -> &mut Self {
        value.into_iter().fold(self, |element, value| element.set_attribute(name, value))
    }

    /// Sets the attribute `name` unless `value` is the format's `default`.
    pub fn set_unless_default<T: Display + PartialEq>(
        &mut self,
        name: &str,
        value: T,
        default: T,
    ) -> &mut Self {
        self.set_optional(name, (value != default).then_some(value))
    }

    /// Sets two attributes, such as `width` and `height`.
    pub fn set_pair(&mut self, names: [&str; 2], [x, y]: [impl Display; 2]) -> &mut Self {
        self.set_attribute(names[0], x).set_attribute(names[1], y)
    }

    /// Sets each of two attributes unless its value is the format's `default`.
    pub fn set_pair_unless_default(
        &mut self,
        names: [&str; 2],
        [x, y]: [f64; 2],
        default: f64,
    ) -> &mut Self {
        self.set_unless_default(names[0], x, default).set_unless_default(names[1], y, default)
    }

    /// Removes the attribute `name`, with the whitespace before it.
    pub fn remove_attribute(&mut self, name: &str) {
        if let Some(range) = self.find_value_range(name) {
            let name_start = self.start_tag[..range.start].rfind(name).unwrap_or_default();
            let start = self.start_tag[..name_start].trim_ascii_end().len();
            self.start_tag.replace_range(start..=range.end, "");
        }
    }

    fn parse_attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        let mut attributes = Attributes::new(&self.start_tag, 1 + self.name().len());
        attributes.with_checks(false);
        attributes.map_while(Result::ok)
    }

    /// The byte range in `start_tag` of the value of the attribute `name`, without its quotes.
    fn find_value_range(&self, name: &str) -> Option<Range<usize>> {
        let attribute = self.parse_attributes().find(|attribute| attribute.key.0 == name)?;
        self.start_tag.substr_range(&attribute.value).map(Range::from)
    }
}

fn unescape_value(attribute: &Attribute) -> Option<String> {
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

/// Escapes `value` for either kind of quotes. A parser would turn literal whitespace into spaces.
fn escape_value(value: &str) -> String {
    let escaped = escape_text(value);
    if escaped.contains(['\n', '\t']) {
        escaped.replace('\n', "&#10;").replace('\t', "&#9;")
    } else {
        escaped
    }
}
