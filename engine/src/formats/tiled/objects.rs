//! The objects of a map. An instance overrides its template, then its tile, then its class.

use glam::{DVec2, dvec2};

use super::context::LoadContext;
use super::element::{Element, WithLocation};
use super::gid_table::{GID_MASK, GidRanges};
use super::properties::inherit_properties;
use super::raw_object::{RawObject, estimate_object_size};
use super::syntax::parse_file;
use super::tileset::read_tileset_list;
use super::traits::read_traits;
use crate::formats::error::LoadResult;
use crate::geometry::{Grid, GridKind};
use crate::scene::{Flip, Object, Properties, Tile, Traits};

pub fn read_object(
    context: &mut LoadContext,
    element: &Element,
    grid: &Grid,
    gid_ranges: &GidRanges,
) -> LoadResult<Object> {
    let mut raw = load_template(context, element, grid)?;
    apply_element(context, &mut raw, element, gid_ranges)?;
    set_image_layout(context, &mut raw, grid);
    let mut object = raw.into_object(element, grid)?;
    resolve_properties(context, &mut object);
    let (size, purpose) = (estimate_object_size(&object), "objects with their inherited data");
    context.transaction.expansion.charge(size, purpose).locate_at(element)?;
    Ok(object)
}

/// Returns a copy of the template of `instance`, which is read once per load.
fn load_template(
    context: &mut LoadContext,
    instance: &Element,
    grid: &Grid,
) -> LoadResult<RawObject> {
    let Some(path) = instance.get_path("template") else { return Ok(RawObject::default()) };
    if let Some(cached) = context.templates.get(&path) {
        return Ok(cached.clone());
    }
    let bytes = context.transaction.read_file(&path).locate_at(instance)?;
    let template =
        parse_file(&path, &bytes, context.rebaser, |root| read_template(context, root, grid))?;
    context.templates.insert(path, template.clone());
    Ok(template)
}

fn read_template(context: &mut LoadContext, root: &Element, grid: &Grid) -> LoadResult<RawObject> {
    root.check_name("template")?;
    let element = root.find_child("object").ok_or_else(|| root.make_missing_error("object"))?;
    if element.get("template").is_some() {
        return Err(element.make_invalid_error("a template may not reference a template".into()));
    }
    context.load_project_for(root);
    let (mut template, gid_ranges) =
        (RawObject::default(), read_tileset_list(context, root, grid)?);
    apply_element(context, &mut template, element, &gid_ranges)?;
    Ok(template)
}

/// Applies the attributes, properties and tile of `element` to `raw`.
fn apply_element(
    context: &mut LoadContext,
    raw: &mut RawObject,
    element: &Element,
    gid_ranges: &GidRanges,
) -> LoadResult<()> {
    raw.apply_element(element, context.read_checked_properties(element)?)?;
    let gid = element.get_integer("gid", 0..=u32::MAX)?.unwrap_or(0);
    if gid & GID_MASK == 0 {
        return Ok(());
    }
    let make_error = || {
        let message = format!("the object has tile {}, which is in no tileset", gid & GID_MASK);
        element.make_invalid_error(message)
    };
    let (tileset_index, id) = gid_ranges.locate_gid(gid).ok_or_else(make_error)?;
    let art = context.resolve_tile(tileset_index, id).locate_at(element)?.ok_or_else(make_error)?;
    raw.object.tile = Some(Tile { art, flip: Flip::from_bits(gid) });
    raw.tileset_index = tileset_index;
    Ok(())
}

/// Sets the size and alignment of the object's image, if it has one.
fn set_image_layout(context: &LoadContext, raw: &mut RawObject, grid: &Grid) {
    let object = &mut raw.object;
    let image_size = object.tile.and_then(|tile| context.transaction.art.size(tile.art));
    let Some(image_size) = image_size.map(|size| size.as_dvec2()) else { return };
    let loaded = &context.tilesets[raw.tileset_index];
    let mut size = DVec2::select(raw.size.cmpeq(DVec2::ZERO), image_size, raw.size);
    let default_align = dvec2(if grid.kind() == GridKind::Diamond { 0.5 } else { 0.0 }, 1.0);
    object.align = loaded.tileset.align.unwrap_or(default_align);
    if loaded.preserves_aspect && image_size.min_element() > 0.0 {
        let fitted_size = image_size * (size / image_size).min_element();
        object.align = 0.5 + (object.align - 0.5) * size / fitted_size;
        size = fitted_size;
    }
    object.size = (size != image_size).then_some(size);
}

/// Sets the object's traits, and adds what it inherits from its tile and its class. The tile's
/// traits stay on the art.
fn resolve_properties(context: &LoadContext, object: &mut Object) {
    let (art, tile_art) = (&context.transaction.art, object.tile.map(|tile| tile.art));
    let image_size = object.size.or_else(|| Some(art.size(tile_art?)?.as_dvec2()));
    let image_side = image_size.map_or(f64::INFINITY, |size| size.abs().max_element());
    let tile = tile_art.and_then(|id| Some((id, art.info(id)?)));
    let tile_traits =
        tile.map_or(Traits::default(), |(_, info)| info.traits.or(info.tileset_traits));
    object.traits = read_traits(&object.properties, image_side, tile_traits);
    if let Some((id, info)) = tile {
        let explicit = context.explicit_tile_properties.get(&id).unwrap_or(&info.properties);
        inherit_properties(&mut object.properties, explicit);
        if object.class.is_empty() {
            object.class.clone_from(&info.class);
        }
    }
    if let Some(defaults) = context.property_types.get_class_defaults(&object.class, "object") {
        let unset = defaults.iter().filter(|(name, _)| !object.properties.contains_key(*name));
        let unset: Properties = unset.map(|(name, value)| (name.clone(), value.clone())).collect();
        object.traits = object.traits.or(read_traits(&unset, image_side, tile_traits));
        object.properties.extend(unset);
    }
}
