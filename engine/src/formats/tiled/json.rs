//! Converts Tiled's JSON to the element tree of TMX, so that one reader serves both.
//!
//! Values stay raw slices of the file until they are needed. That keeps their offsets for errors,
//! and lets an array of cells be read as CSV.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::element::{Document, Element};
use crate::formats::error::{Cause, FilePlace, LoadError, LoadResult};

type Members<'a> = BTreeMap<String, &'a RawValue>;

/// Keys whose arrays hold elements: the key, the wrapper element if any, and the element name.
const ARRAY_KEYS: [(&str, Option<&str>, &str); 15] = [
    ("layers", None, "layer"),
    ("tilesets", None, "tileset"),
    ("objects", None, "object"),
    ("chunks", None, "chunk"),
    ("tiles", None, "tile"),
    ("animation", Some("animation"), "frame"),
    ("terrains", Some("terraintypes"), "terrain"),
    ("wangsets", Some("wangsets"), "wangset"),
    ("wangtiles", None, "wangtile"),
    ("colors", None, "wangcolor"),
    ("cornercolors", None, "wangcornercolor"),
    ("edgecolors", None, "wangedgecolor"),
    ("maps", None, "map"),
    ("patterns", None, "pattern"),
    ("propertyTypes", None, "propertytype"),
];
/// The element for each `type` of layer.
const LAYER_TYPES: [(&str, &str); 4] = [
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];
/// Keys whose objects are elements of the same name.
const OBJECT_KEYS: [&str; 7] =
    ["tileoffset", "grid", "objectgroup", "object", "tileset", "text", "transformations"];
/// The keys of a typed value, with their attributes. Project files spell `propertyType` differently.
const PROPERTY_KEYS: [(&str, &str); 4] = [
    ("name", "name"),
    ("type", "type"),
    ("propertytype", "propertytype"),
    ("propertyType", "propertytype"),
];
/// The root element's name, by a key that only that kind of file has. Older files have no `type`.
const ROOT_KEYS: [(&str, &str); 7] = [
    ("layers", "map"),
    ("orientation", "map"),
    ("maps", "world"),
    ("patterns", "world"),
    ("object", "template"),
    ("tilewidth", "tileset"),
    ("tiles", "tileset"),
];

pub fn parse_document<'a>(document: &'a Document<'a>) -> LoadResult<Element<'a>> {
    let members: Members = serde_json::from_str(&document.text).map_err(|error| {
        let summary = if error.is_eof() { "the file is truncated" } else { "invalid JSON" };
        let cause = Cause::Malformed(format!("{summary}: {error}"));
        LoadError::new(document.path, FilePlace::Line(error.line()), cause)
    })?;
    let kind = ROOT_KEYS.iter().find(|(key, _)| members.contains_key(*key));
    let root = Element::new(document, 0, kind.map_or("JSON that is not Tiled's", |kind| kind.1));
    TreeBuilder { document, depth: 0 }.add_members(root, members)
}

/// Builds the elements at one nesting depth.
#[derive(Clone, Copy)]
struct TreeBuilder<'a> {
    document: &'a Document<'a>,
    depth: usize,
}

impl<'a> TreeBuilder<'a> {
    fn convert_element(self, name: &'a str, raw: &'a RawValue) -> LoadResult<Element<'a>> {
        let mut element = self
            .descend(raw)?
            .add_members(self.create_element(name, raw), self.parse_object(raw)?)?;
        if name == "layer" {
            element.name = match element.get_enum("type", &LAYER_TYPES) {
                // A kind from a newer Tiled is ignored, unless it has content that would be lost.
                Err(_) if element.children.iter().all(|child| child.name == "properties") => "",
                kind => kind?.unwrap_or(name),
            };
            // Tiled uses an image layer's position as its offset only in TMX.
            if element.name == "imagelayer" {
                element.attributes.retain(|(key, _)| key != "x" && key != "y");
            }
        }
        Ok(element)
    }

    fn add_members(
        self,
        mut element: Element<'a>,
        members: Members<'a>,
    ) -> LoadResult<Element<'a>> {
        let colour_key = members.get("transparentcolor").copied();
        for (key, raw) in members {
            match (key.as_str(), get_first_byte(raw)) {
                (_, b'n') => {}
                ("text", b'"') => element.text = self.parse_text(raw)?,
                ("data", _) => element.children.push(Element {
                    text: self.parse_text(raw)?,
                    ..self.create_element("data", raw)
                }),
                ("image", b'"') => element.children.extend(self.convert_image(raw, colour_key)?),
                ("properties", _) => element.children.push(self.convert_properties(raw)?),
                ("tiles" | "tileproperties", b'{') => {
                    self.add_keyed_tiles(&mut element, &key, raw)?
                }
                ("members", b'[') if element.name == "propertytype" => {
                    element.children.push(self.convert_properties(raw)?);
                }
                ("values" | "useAs", b'[') if element.name == "propertytype" => {
                    let name = if key == "values" { "values" } else { "useAs" };
                    let children = self.convert_typed_values("item", raw)?;
                    element.children.push(Element { children, ..self.create_element(name, raw) });
                }
                ("polygon", _) => element.children.push(self.convert_points("polygon", raw)?),
                ("polyline", _) => element.children.push(self.convert_points("polyline", raw)?),
                ("ellipse", b't') => element.children.push(self.create_element("ellipse", raw)),
                ("capsule", b't') => element.children.push(self.create_element("capsule", raw)),
                ("point", b't') => element.children.push(self.create_element("point", raw)),
                _ => self.add_member(&mut element, key, raw)?,
            }
        }
        Ok(element)
    }

    fn add_member(
        self,
        element: &mut Element<'a>,
        key: String,
        raw: &'a RawValue,
    ) -> LoadResult<()> {
        if let Some(&(_, wrapper, name)) = ARRAY_KEYS.iter().find(|list| list.0 == key) {
            let items =
                self.parse_array(raw)?.into_iter().map(|item| self.convert_element(name, item));
            let children = items.collect::<LoadResult<_>>()?;
            match wrapper {
                Some(name) => {
                    element.children.push(Element { children, ..self.create_element(name, raw) })
                }
                None => element.children.extend(children),
            }
        } else if let Some(name) = OBJECT_KEYS.into_iter().find(|&part| part == key) {
            element.children.push(self.convert_element(name, raw)?);
        } else {
            element.attributes.push((key.into(), self.parse_text(raw)?));
        }
        Ok(())
    }

    fn convert_image(
        self,
        raw: &'a RawValue,
        key: Option<&'a RawValue>,
    ) -> LoadResult<Option<Element<'a>>> {
        let mut attributes = vec![("source".into(), self.parse_text(raw)?)];
        attributes
            .extend(key.map(|key| self.parse_text(key)).transpose()?.map(|c| ("trans".into(), c)));
        let image = Element { attributes, ..self.create_element("image", raw) };
        Ok(Some(image).filter(|image| image.get("source").is_some()))
    }

    fn convert_points(self, name: &'a str, raw: &'a RawValue) -> LoadResult<Element<'a>> {
        let mut points = String::new();
        for point in self.parse_array(raw)? {
            let point = self.parse_object(point)?;
            let [x, y] = ["x", "y"].map(|axis| point.get(axis).map_or("0", |raw| raw.get()));
            points.extend([x, ",", y, " "]);
        }
        Ok(Element {
            attributes: vec![("points".into(), points.into())],
            ..self.create_element(name, raw)
        })
    }

    /// Before Tiled 1.2, tiles and their properties were two objects keyed by the tile's id.
    fn add_keyed_tiles(
        self,
        tileset: &mut Element<'a>,
        key: &str,
        raw: &'a RawValue,
    ) -> LoadResult<()> {
        for (id, raw) in self.parse_object(raw)? {
            let mut tile = match key {
                "tiles" => self.convert_element("tile", raw)?,
                _ => Element {
                    children: vec![self.convert_properties(raw)?],
                    ..self.create_element("tile", raw)
                },
            };
            tile.attributes.push(("id".into(), id.into()));
            tileset.children.push(tile);
        }
        Ok(())
    }

    /// Converts an array of typed values, or an object of untyped ones as in a class or an old file.
    fn convert_properties(self, raw: &'a RawValue) -> LoadResult<Element<'a>> {
        let inner = self.descend(raw)?;
        let convert_untyped = |(name, raw): (String, _)| {
            let mut property = inner.convert_value("property", raw)?;
            property.attributes.push(("name".into(), name.into()));
            Ok(property)
        };
        let children = match get_first_byte(raw) {
            b'{' => self.parse_object(raw)?.into_iter().map(convert_untyped).collect(),
            _ => inner.convert_typed_values("property", raw),
        };
        Ok(Element { children: children?, ..self.create_element("properties", raw) })
    }

    fn convert_typed_values(
        self,
        name: &'a str,
        array: &'a RawValue,
    ) -> LoadResult<Vec<Element<'a>>> {
        let convert_typed = |raw| {
            let members =
                if get_first_byte(raw) == b'{' { self.parse_object(raw)? } else { Members::new() };
            let mut element = self.convert_value(name, members.get("value").unwrap_or(&raw))?;
            for (key, attribute) in PROPERTY_KEYS {
                let Some(raw) = members.get(key) else { continue };
                element.attributes.insert(0, (attribute.into(), self.parse_text(raw)?));
            }
            Ok(element)
        };
        self.parse_array(array)?.into_iter().map(convert_typed).collect()
    }

    /// Converts a value, with its type inferred from its syntax.
    fn convert_value(self, name: &'a str, raw: &'a RawValue) -> LoadResult<Element<'a>> {
        let (kind, children) = match get_first_byte(raw) {
            b'{' => ("class", vec![self.convert_properties(raw)?]),
            b'[' => ("list", self.descend(raw)?.convert_typed_values("item", raw)?),
            b'"' | b'n' => ("string", vec![]),
            b't' | b'f' => ("bool", vec![]),
            _ => (if raw.get().parse::<i64>().is_ok() { "int" } else { "float" }, vec![]),
        };
        let attributes =
            vec![("type".into(), kind.into()), ("value".into(), self.parse_text(raw)?)];
        Ok(Element { attributes, children, ..self.create_element(name, raw) })
    }

    /// Returns a string's content, the text between an array's brackets, nothing for `null`, or any
    /// other value verbatim.
    fn parse_text(self, raw: &'a RawValue) -> LoadResult<Cow<'a, str>> {
        let text = raw.get();
        Ok(match get_first_byte(raw) {
            b'"' if text.contains('\\') => Cow::Owned(
                serde_json::from_str(text).map_err(|_| self.make_type_error("text", raw))?,
            ),
            b'"' | b'[' => text[1..text.len() - 1].into(),
            b'n' => "".into(),
            _ => text.into(),
        })
    }

    fn parse_object(self, raw: &'a RawValue) -> LoadResult<Members<'a>> {
        serde_json::from_str(raw.get()).map_err(|_| self.make_type_error("an object", raw))
    }

    fn parse_array(self, raw: &'a RawValue) -> LoadResult<Vec<&'a RawValue>> {
        serde_json::from_str(raw.get()).map_err(|_| self.make_type_error("an array", raw))
    }

    fn descend(self, raw: &RawValue) -> LoadResult<Self> {
        self.document.check_depth(self.depth + 1, self.find_offset(raw))?;
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn create_element(self, name: &'a str, raw: &RawValue) -> Element<'a> {
        Element::new(self.document, self.find_offset(raw), name)
    }

    fn find_offset(self, raw: &RawValue) -> usize {
        self.document.find_offset(raw.get()).unwrap_or(0)
    }

    fn make_type_error(self, kind: &str, raw: &RawValue) -> LoadError {
        self.document.make_error(self.find_offset(raw), Cause::Invalid(format!("expected {kind}")))
    }
}

/// Returns the first byte of a value, which determines its type.
fn get_first_byte(raw: &RawValue) -> u8 {
    raw.get().bytes().next().unwrap_or(b'n')
}
