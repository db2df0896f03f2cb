//! Conversion to TMX, as `isoframe convert` and the editor's import both do it.

use std::path::Path;

use anyhow::Result;
use isoframe::tmx::{Element, PathRebaser, convert_map};
use isoframe::{Disk, LoadOptions, TmxFiles, Warning};

use crate::input::InputFiles;

/// Converts the map at `input_path` for the path `output_path`, without writing anything. For
/// `NAME.tmx`, the paths of generated images are in the directory `NAME_art`.
pub fn convert_to_tmx(
    inputs: &InputFiles,
    input_path: &Path,
    options: &LoadOptions,
    output_path: &Path,
) -> Result<(TmxFiles, Vec<Warning>)> {
    let stem = output_path.file_stem().unwrap_or_default().to_string_lossy();
    // The loader reads a backslash as a separator, and XML cannot represent most control characters.
    let directory = stem.replace(|c: char| c == '\\' || c.is_control(), "_") + "_art";
    let (mut files, warnings) = convert_map(inputs, input_path, options, output_path, &directory)?;
    let mut document = Element::parse_document(&files.map)?;
    link_script(document.get_or_insert_child("map", 0, |_| true), input_path, output_path)?;
    files.map = document.to_string();
    Ok((files, warnings))
}

/// Makes `map`, a copy of the map at `input_path` for `output_path`, run the same script.
///
/// The game finds a script by the property `script`, or else by the map's own name. Neither the name
/// nor a property of the type `string` is rebased along with the file properties.
pub fn link_script(map: &mut Element, input_path: &Path, output_path: &Path) -> Result<()> {
    let property =
        map.properties().find(|property| property.name == "script" && !property.value.is_empty());
    let script_path = match &property {
        Some(property) if property.type_name != "string" => return Ok(()),
        Some(property) => input_path.with_file_name("").join(property.value.replace('\\', "/")),
        None => input_path.with_extension("rhai"),
    };
    if !Disk::resolve_path(&script_path).is_file() {
        return Ok(());
    }
    let reference = PathRebaser::new(output_path)?.rebase_input(&script_path)?;
    match property {
        Some(_) => _ = map.set_property("script", "string", reference),
        None if output_path.with_extension("rhai").file_name() == Some(reference.as_ref()) => {}
        None => _ = map.set_property("script", "file", reference),
    }
    Ok(())
}
