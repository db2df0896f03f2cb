//! Tiled project files, which define the classes and enums that maps refer to by name.
//!
//! A map does not name its project, so the nearest `.tiled-project` file in the map's directory or
//! an ancestor is used.

use std::path::{Path, PathBuf};

use super::element::Element;
use super::properties::{ClassType, PropertyTypes};
use super::syntax::parse_file;
use crate::formats::error::{LoadError, LoadResult};
use crate::formats::limits::ExpansionBudget;
use crate::formats::source::resolve_reference;
use crate::formats::tmx::{PathRebaser, is_relative_path};
use crate::formats::transaction::LoadTransaction;
use crate::scene::Value;

/// The number of directories that are searched, starting with the map's own.
const MAX_SEARCHED_DIRECTORIES: usize = 6;
/// Classes that are nested deeper than this, or cyclic, get no defaults.
const MAX_CLASS_DEPTH: usize = 16;

/// Whether `element` or a descendant has a class or a property of a custom type.
pub fn uses_custom_types(element: &Element) -> bool {
    element.get_class().or_else(|| element.get("propertytype")).is_some()
        || element.children.iter().any(uses_custom_types)
}

/// Reads the types of the project that `map_path` belongs to. Without a project there are none.
pub fn load_property_types(
    transaction: &mut LoadTransaction,
    map_path: &Path,
    rebaser: Option<&PathRebaser>,
) -> LoadResult<PropertyTypes> {
    let Some((path, prefix)) = find_project_file(transaction, map_path) else {
        return Ok(PropertyTypes::default());
    };
    let bytes = transaction.read_file(&path).map_err(|cause| LoadError::for_file(&path, cause))?;
    let mut types =
        parse_file(&path, &bytes, rebaser, |root| read_types(root, &mut transaction.expansion))?;
    // Paths become relative to the map, unless they have been rebased already.
    if rebaser.is_none() {
        let defaults = types.classes.values_mut().flat_map(|class| class.defaults.values_mut());
        defaults.for_each(|value| prefix_file_paths(value, &prefix));
    }
    Ok(types)
}

/// Returns the project's path, and the relative path from the map's directory to the project's.
fn find_project_file(transaction: &LoadTransaction, map_path: &Path) -> Option<(PathBuf, String)> {
    for depth in 0..MAX_SEARCHED_DIRECTORIES {
        let prefix = "../".repeat(depth);
        let paths = transaction.list_directory(&resolve_reference(map_path, &prefix)).ok()?;
        let is_project = |path: &PathBuf| {
            path.extension().is_some_and(|e| e.eq_ignore_ascii_case("tiled-project"))
        };
        if let Some(path) = paths.into_iter().find(is_project) {
            return Some((path, prefix));
        }
    }
    None
}

/// Resolves classes in topological order: each pass takes those whose member classes are resolved.
fn read_types(root: &Element, budget: &mut ExpansionBudget) -> LoadResult<PropertyTypes> {
    let mut types = PropertyTypes::default();
    let (mut pending, enums): (Vec<_>, Vec<_>) =
        root.iter_children("propertytype").partition(|kind| kind.get("type") == Some("class"));
    for kind in enums.into_iter().filter(|kind| kind.get("valuesAsFlags") != Some("true")) {
        types.enums.insert(kind.get_string("name"), read_strings(kind, "values"));
    }
    for _ in 0..MAX_CLASS_DEPTH {
        let ready: Vec<_> = pending.extract_if(.., |class| is_resolvable(class, &types)).collect();
        for class in ready {
            let defaults = types.read_properties(class, budget)?;
            let usages = read_strings(class, "useAs");
            types.classes.insert(class.get_string("name"), ClassType { defaults, usages });
        }
    }
    Ok(types)
}

/// Whether `types` has every class that the members of `element` refer to.
fn is_resolvable(element: &Element, types: &PropertyTypes) -> bool {
    let class = element.get("propertytype").filter(|_| element.get("type") == Some("class"));
    class.is_none_or(|name| types.classes.contains_key(name))
        && element.children.iter().all(|child| is_resolvable(child, types))
}

fn read_strings(element: &Element, name: &'static str) -> Vec<String> {
    element.iter_nested(name, "item").map(|item| item.get_string("value")).collect()
}

fn prefix_file_paths(value: &mut Value, prefix: &str) {
    match value {
        Value::File(path) if is_relative_path(path) => {
            path.insert_str(0, prefix);
        }
        Value::Class(members) => members.values_mut().for_each(|v| prefix_file_paths(v, prefix)),
        Value::List(items) => items.iter_mut().for_each(|item| prefix_file_paths(item, prefix)),
        _ => {}
    }
}
