//! Custom properties, and the classes and enums that a Tiled project defines for them.

use rustc_hash::FxHashMap;

use super::element::{Document, Element, WithLocation};
use crate::formats::error::LoadResult;
use crate::formats::limits::{ExpansionBudget, estimate_properties_size};
use crate::raster::Colour;
use crate::scene::{Level, Properties, Value};

/// The custom types of a project, by name.
#[derive(Default)]
pub struct PropertyTypes {
    pub classes: FxHashMap<String, ClassType>,
    /// The value names of each enum that is not a set of flags.
    pub enums: FxHashMap<String, Vec<String>>,
}

pub struct ClassType {
    /// The default of each member, with nested classes expanded.
    pub defaults: Properties,
    /// The kinds of element that may have this class, as the project's `useAs` names them.
    pub usages: Vec<String>,
}

impl PropertyTypes {
    /// Returns the properties that `element` sets itself.
    pub fn read_properties(
        &self,
        element: &Element,
        budget: &mut ExpansionBudget,
    ) -> LoadResult<Properties> {
        let read_entry = |property: &Element| {
            Ok((property.get_string("name"), self.read_value(property, budget)?))
        };
        element.iter_nested("properties", "property").map(read_entry).collect()
    }

    /// Returns the member defaults of `class`, if it applies to elements of the kind `usage`.
    pub fn get_class_defaults(&self, class: &str, usage: &str) -> Option<&Properties> {
        let class = self.classes.get(class)?;
        class.usages.iter().any(|allowed| allowed == usage).then_some(&class.defaults)
    }

    fn read_value(&self, property: &Element, budget: &mut ExpansionBudget) -> LoadResult<Value> {
        let custom_type = property.get("propertytype").unwrap_or_default();
        let value = match property.get("type").unwrap_or_default() {
            "class" => {
                let mut members = self.read_properties(property, budget)?;
                if let Some(ClassType { defaults, .. }) = self.classes.get(custom_type) {
                    let size = estimate_properties_size(defaults);
                    budget.charge(size, "class defaults").locate_at(property)?;
                    apply_member_defaults(property.document, &mut members, defaults);
                }
                Value::Class(members)
            }
            "list" => {
                let items = property.iter_children("item").map(|i| self.read_value(i, budget));
                Value::List(items.collect::<LoadResult<_>>()?)
            }
            _ => self.find_level_name(property).unwrap_or_else(|| read_scalar(property)),
        };
        Ok(match property.document.rebaser.is_some() && !custom_type.is_empty() {
            true => Value::CustomType { type_name: custom_type.into(), value: value.into() },
            false => value,
        })
    }

    /// Returns the name of a `level` whose enum is stored as an index, since levels go by name.
    fn find_level_name(&self, property: &Element) -> Option<Value> {
        let names = self.enums.get(property.get("propertytype")?)?;
        let Value::Int(index) = read_scalar(property) else { return None };
        let name = names.get(usize::try_from(index).ok()?)?;
        let is_level =
            property.get("name")?.eq_ignore_ascii_case("level") && Level::from_name(name).is_some();
        is_level.then(|| Value::Text(name.clone()))
    }
}

/// Reads a value that is not a class or a list.
pub fn read_scalar(property: &Element) -> Value {
    let text = property.get("value").map_or_else(|| property.get_text(), str::to_owned);
    parse_scalar(property.document, property.get("type").unwrap_or_default(), text)
}

/// A value that does not match its type stays text, since only the game knows if it matters.
fn parse_scalar(document: &Document, type_name: &str, text: String) -> Value {
    let trimmed = Some(text.trim()).filter(|trimmed| !trimmed.is_empty());
    let or_zero = trimmed.unwrap_or("0");
    let value = match type_name {
        "bool" => Value::Text(or_zero.into()).as_bool().map(Value::Bool),
        "int" => or_zero.parse().ok().map(Value::Int),
        "float" => or_zero.parse().ok().map(Value::Float),
        "object" => or_zero.parse().ok().map(Value::Object),
        "color" => trimmed.map_or(Some(Colour::CLEAR), Colour::from_hex).map(Value::Colour),
        "file" => {
            let path = text.replace('\\', "/");
            let rebased =
                document.rebaser.map(|rebaser| rebaser.rebase_property(document.path, &path));
            Some(Value::File(rebased.unwrap_or(path)))
        }
        _ => None,
    };
    value.unwrap_or(Value::Text(text))
}

/// Adds the members that are not set, and converts the others to the type of their default. JSON
/// stores members without types, so that a colour reads as text and the float 2 as an integer.
fn apply_member_defaults(document: &Document, members: &mut Properties, defaults: &Properties) {
    for (name, default) in defaults {
        let value = members.remove(name).map(|value| convert_member(document, value, default));
        members.insert(name.clone(), value.unwrap_or_else(|| default.clone()));
    }
}

fn convert_member(document: &Document, value: Value, default: &Value) -> Value {
    match (value, default) {
        (Value::Int(number), Value::Float(_)) => Value::Float(number as f64),
        (Value::Int(id), Value::Object(_)) => {
            u32::try_from(id).map_or(Value::Int(id), Value::Object)
        }
        (Value::Text(text), Value::Colour(_)) => parse_scalar(document, "color", text),
        (Value::Text(text), Value::File(_)) => parse_scalar(document, "file", text),
        (Value::Class(mut members), Value::Class(defaults)) => {
            apply_member_defaults(document, &mut members, defaults);
            Value::Class(members)
        }
        (value @ Value::CustomType { .. }, _) => value,
        (value, Value::CustomType { type_name, value: default }) => {
            let value = convert_member(document, value, default).into();
            Value::CustomType { type_name: type_name.clone(), value }
        }
        (value, _) => value,
    }
}

/// Copies the entries of `inherited` that `properties` does not have.
pub fn inherit_properties(properties: &mut Properties, inherited: &Properties) {
    for (name, value) in inherited {
        properties.entry(name.clone()).or_insert_with(|| value.clone());
    }
}
