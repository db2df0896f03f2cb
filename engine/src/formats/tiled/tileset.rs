//! Tilesets: sheets and image collections, with the properties, shapes and animations of tiles.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::context::{LoadContext, LoadedTileset, MissingFileId};
use super::element::{Element, WithLocation};
use super::gid_table::{GID_MASK, GidRanges, get_tile_id};
use super::layer_data::decode_base64;
use super::links::{copy_element, link_resource, link_tileset_file};
use super::raw_object::{RawObject, estimate_object_size};
use super::syntax::parse_file;
use super::traits::read_traits;
use super::wang::read_wang_sets;
use crate::formats::error::{Cause, LoadError, LoadResult};
use crate::formats::limits::MAX_IMAGE_SIDE;
use crate::formats::sheet::Sheet;
use crate::formats::transaction::ImageFileId;
use crate::geometry::{Grid, Rect};
use crate::scene::{Animation, ArtId, ArtInfo, Object, Properties, Tileset, Traits, Value};

const ALIGNMENTS: [(&str, Option<DVec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(dvec2(0.0, 0.0))),
    ("top", Some(dvec2(0.5, 0.0))),
    ("topright", Some(dvec2(1.0, 0.0))),
    ("left", Some(dvec2(0.0, 0.5))),
    ("center", Some(dvec2(0.5, 0.5))),
    ("right", Some(dvec2(1.0, 0.5))),
    ("bottomleft", Some(dvec2(0.0, 1.0))),
    ("bottom", Some(dvec2(0.5, 1.0))),
    ("bottomright", Some(dvec2(1.0, 1.0))),
];

/// Loads the tilesets that a map or a template lists.
pub fn read_tileset_list(
    context: &mut LoadContext,
    root: &Element,
    grid: &Grid,
) -> LoadResult<GidRanges> {
    let mut starts = Vec::new();
    for element in root.iter_children("tileset") {
        let first_gid = element.require_integer("firstgid", 1..=GID_MASK)?;
        let index = match element.get_path("source") {
            Some(path) => load_referenced_tileset(context, element, &path)?,
            None => read_tileset(context, element)?,
        };
        fit_tiles_to_grid(context, index, grid).locate_at(element)?;
        let tileset = &mut context.tilesets[index].tileset;
        if root.name == "map" && tileset.first_id == 0 {
            tileset.first_id = first_gid;
        }
        starts.push((first_gid, index));
    }
    Ok(GidRanges::new(starts))
}

/// Loads a tileset file, once per load, and returns its index in the context. `locate` attaches a
/// location to a failure to read it.
pub fn load_tileset_file(
    context: &mut LoadContext,
    path: &Path,
    locate: impl FnOnce(Cause) -> LoadError,
) -> LoadResult<usize> {
    if let Some(&index) = context.tileset_indices.get(path) {
        return Ok(index);
    }
    let index = match context.transaction.read_file(path) {
        Ok(bytes) => parse_file(path, &bytes, context.rebaser, |root| {
            context.load_project_for(root);
            read_tileset(context, root)
        })?,
        Err(cause) => add_missing_tileset(context, path, locate(cause))?,
    };
    // The output may be outside the project, so a tileset that may use its classes stays embedded.
    let is_embedded =
        context.links.tilesets.len() > index && !context.property_types.classes.is_empty();
    if let Some(rebaser) = context.rebaser.filter(|_| !is_embedded) {
        context.links.tilesets.truncate(index);
        context.links.tilesets.push(link_tileset_file(path, rebaser));
    }
    context.tileset_indices.insert(path.into(), index);
    Ok(index)
}

fn load_referenced_tileset(
    context: &mut LoadContext,
    element: &Element,
    path: &Path,
) -> LoadResult<usize> {
    let source = element.get("source").unwrap_or_default();
    if !source.starts_with(":/") && !source.starts_with("qrc:") {
        return load_tileset_file(context, path, |cause| element.make_error(cause));
    }
    // A resource inside Tiled, such as its automapping tiles, which only rule maps draw.
    let error = std::io::Error::new(ErrorKind::NotFound, "it is built into Tiled");
    let error = element.make_error(Cause::from_io(Path::new(source), error));
    let warning_count = context.warnings.len();
    let index = add_missing_tileset(context, path, error);
    context.warnings.truncate(warning_count);
    context.links.tilesets.extend(context.rebaser.map(|_| link_resource(source)));
    index
}

fn add_missing_tileset(
    context: &mut LoadContext,
    path: &Path,
    error: LoadError,
) -> LoadResult<usize> {
    let missing_file = Some(context.defer_missing_file(error)?);
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let tileset = Tileset { name, ..Tileset::default() };
    let loaded =
        LoadedTileset { tileset, needs_grid_fit: false, preserves_aspect: false, missing_file };
    context.tilesets.push(loaded);
    Ok(context.tilesets.len() - 1)
}

fn read_tileset(context: &mut LoadContext, element: &Element) -> LoadResult<usize> {
    element.check_name("tileset")?;
    if element.get("source").is_some() {
        return Err(element.make_invalid_error("a tileset file may not reference another".into()));
    }
    let mut properties = context.read_checked_properties(element)?;
    context.inherit_class_defaults(element, "tileset", &mut properties)?;
    let tile_side = element.get_vector("tilewidth", "tileheight", 0.0).unwrap_or_default();
    let info = ArtInfo {
        offset: element.find_child("tileoffset").map_or(Ok(IVec2::ZERO), Element::get_point)?,
        tileset_traits: read_traits(&properties, tile_side.max_element(), Traits::default()),
        ..ArtInfo::default()
    };
    let (tiles, missing_file) = match open_image(context, element)? {
        OpenedImage::Found(image) => (add_sheet(context, element, image, &info)?, None),
        OpenedImage::Missing(file) => (BTreeMap::new(), Some(file)),
        OpenedImage::Absent => (add_collection(context, element, &info)?, None),
    };
    let tileset = Tileset {
        name: element.get_string("name"),
        class: element.get_string("class"),
        align: element.get_enum("objectalignment", &ALIGNMENTS)?.flatten(),
        grid: element.find_child("grid").and_then(read_shape_grid),
        properties,
        tiles,
        ..Tileset::default()
    };
    let index = context.tilesets.len();
    context.links.tilesets.extend(context.rebaser.map(|rebaser| copy_element(element, rebaser)));
    context.tilesets.push(LoadedTileset {
        tileset,
        needs_grid_fit: element.get("tilerendersize") == Some("grid"),
        preserves_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
        missing_file,
    });
    element.iter_children("tile").try_for_each(|tile| read_tile_info(context, index, tile))?;
    element.iter_children("tile").try_for_each(|tile| read_animation(context, index, tile))?;
    let tileset = &mut context.tilesets[index].tileset;
    tileset.wang_sets = read_wang_sets(element, &tileset.tiles)?;
    Ok(index)
}

/// Reads a tileset's `<grid>`. An invalid one is ignored, since it does not affect the image.
fn read_shape_grid(element: &Element) -> Option<Grid> {
    let [width, height] = ["width", "height"].map(|name| element.get(name)?.trim().parse().ok());
    let is_isometric = element.get("orientation") == Some("isometric");
    if is_isometric { Grid::diamond(width?, height?) } else { Grid::square(width?, height?) }.ok()
}

pub enum OpenedImage {
    Found(ImageFileId),
    /// The file does not exist.
    Missing(MissingFileId),
    /// The element has no image.
    Absent,
}

/// Opens the image of a tileset, a tile or an image layer.
pub fn open_image(context: &mut LoadContext, parent: &Element) -> LoadResult<OpenedImage> {
    let Some(image) = parent.find_child("image") else { return Ok(OpenedImage::Absent) };
    // Tiled applies no colour key to the images of a collection.
    let key = image.get_colour("trans")?.filter(|_| parent.name != "tile");
    let result = match (image.get_path("source"), image.find_child("data")) {
        (Some(path), _) => context.transaction.open_image(&path, key),
        (None, Some(data)) => {
            context.transaction.open_image_bytes(image.document.path, decode_base64(data)?, key)
        }
        (None, None) => return Ok(OpenedImage::Absent),
    };
    match result.locate_at(image) {
        Ok(image) => Ok(OpenedImage::Found(image)),
        Err(error) => context.defer_missing_file(error).map(OpenedImage::Missing),
    }
}

fn add_sheet(
    context: &mut LoadContext,
    element: &Element,
    image: ImageFileId,
    info: &ArtInfo,
) -> LoadResult<BTreeMap<u32, ArtId>> {
    let sheet = Sheet {
        width: element.require_integer("tilewidth", 1..=MAX_IMAGE_SIDE)?,
        height: element.require_integer("tileheight", 1..=MAX_IMAGE_SIDE)?,
        margin: element.get_integer("margin", 0..=MAX_IMAGE_SIDE)?.unwrap_or(0),
        spacing: element.get_integer("spacing", 0..=MAX_IMAGE_SIDE)?.unwrap_or(0),
        key: None,
    };
    Ok((0..).zip(context.transaction.add_sheet(image, &sheet, info).locate_at(element)?).collect())
}

fn add_collection(
    context: &mut LoadContext,
    element: &Element,
    info: &ArtInfo,
) -> LoadResult<BTreeMap<u32, ArtId>> {
    let mut tiles = BTreeMap::new();
    for tile in element.iter_children("tile") {
        let art = match open_image(context, tile)? {
            OpenedImage::Found(image) => {
                let size = ivec2(tile.get_coordinate("width")?, tile.get_coordinate("height")?);
                let (area, transaction) =
                    (Rect::at(tile.get_point()?, size), &mut context.transaction);
                let area = if area.is_empty() { transaction.get_image_bounds(image) } else { area };
                transaction.add_crop(image, area, info.clone())
            }
            OpenedImage::Missing(file) => context.add_placeholder(file),
            OpenedImage::Absent => continue,
        };
        tiles.insert(get_tile_id(tile)?, art.locate_at(tile)?);
    }
    Ok(tiles)
}

/// Reads a tile's class, properties and collision shapes. A tile beyond its sheet is ignored.
fn read_tile_info(context: &mut LoadContext, index: usize, tile: &Element) -> LoadResult<()> {
    let id = get_tile_id(tile)?;
    let Some(art) = context.resolve_tile(index, id).locate_at(tile)? else { return Ok(()) };
    let mut properties = context.read_checked_properties(tile)?;
    let class = tile.get_class().unwrap_or_default();
    if context.property_types.get_class_defaults(class, "tile").is_some() {
        context.explicit_tile_properties.entry(art).or_default().extend(properties.clone());
        context.inherit_class_defaults(tile, "tile", &mut properties)?;
    }
    if let Some(group) = tile.find_child("objectgroup") {
        let shapes = group.iter_children("object").map(|shape| read_tile_shape(context, shape));
        let shapes = shapes.collect::<LoadResult<_>>()?;
        context.tilesets[index].tileset.shapes.insert(id, shapes);
    }
    let image_side = context.transaction.art.size(art).unwrap_or_default().max_element();
    let update_info = |info: &mut ArtInfo| {
        tile.get_class().into_iter().for_each(|class| info.class = class.into());
        info.traits =
            read_traits(&properties, image_side.into(), info.tileset_traits).or(info.traits);
        info.properties.extend(properties);
    };
    context.transaction.art.update(art, update_info).locate_at(tile)
}

/// Reads one of a tile's collision shapes, in the pixels of its image.
fn read_tile_shape(context: &mut LoadContext, element: &Element) -> LoadResult<Object> {
    let mut properties = context.read_properties(element)?;
    context.inherit_class_defaults(element, "object", &mut properties)?;
    let mut raw = RawObject::default();
    raw.object.traits = Traits::from_properties(&properties);
    raw.apply_element(element, properties)?;
    let shape = raw.into_object(element, &Grid::square(1, 1).locate_at(element)?)?;
    let size = estimate_object_size(&shape);
    context.transaction.expansion.charge(size, "collision shapes").locate_at(element)?;
    Ok(shape)
}

fn read_animation(context: &mut LoadContext, index: usize, tile: &Element) -> LoadResult<()> {
    let tileset = &context.tilesets[index].tileset;
    let Some(&art) = tileset.tiles.get(&get_tile_id(tile)?) else { return Ok(()) };
    let Some(info) = context.transaction.art.info(art) else { return Ok(()) };
    let once = info.properties.get("once").or(tileset.properties.get("once"));
    let once = once.and_then(Value::as_bool) == Some(true);
    let mut frame_list = Vec::new();
    for frame in tile.iter_nested("animation", "frame") {
        let duration = frame.get_integer("duration", 0..=u32::MAX)?.unwrap_or(0);
        frame_list.push((frame.require_integer("tileid", 0..=GID_MASK)?, duration, frame));
    }
    if frame_list.is_empty() && context.transaction.art.animation(art).is_none() {
        let legacy_frames = read_legacy_frames(&info.properties, tileset).unwrap_or_default();
        frame_list.extend(legacy_frames.into_iter().map(|(id, duration)| (id, duration, tile)));
    }
    let mut frames = Vec::new();
    for (id, duration, element) in frame_list {
        frames.push((resolve_frame(context, index, art, id).locate_at(element)?, duration));
    }
    if frames.is_empty() {
        return Ok(());
    }
    context.transaction.art.animate(art, Animation { frames, once }).locate_at(tile)
}

/// Reads the properties `animation-frameN` and `animation-delayN`, which preceded the `animation`
/// element. Delays are in hundredths of a second. Returns `None` if a frame is not in `tileset`.
fn read_legacy_frames(properties: &Properties, tileset: &Tileset) -> Option<Vec<(u32, u32)>> {
    properties.get("animation-frame0")?;
    let get_number = |name: String| Some(properties.get(&name)?.as_number()? as u32);
    let frames = (0..).map_while(|index| {
        let delay = get_number(format!("animation-delay{index}"))?;
        Some((get_number(format!("animation-frame{index}"))?, delay.saturating_mul(10)))
    });
    frames.map(|frame| tileset.tiles.contains_key(&frame.0).then_some(frame)).collect()
}

/// Returns the tile `id` as a frame of `owner`. Tiled draws every frame at the owner's size.
fn resolve_frame(
    context: &mut LoadContext,
    index: usize,
    owner: ArtId,
    id: u32,
) -> Result<ArtId, Cause> {
    let frame = context.resolve_tile(index, id)?.ok_or_else(|| {
        Cause::Invalid(format!("the frame shows tile {id}, which is not in the tileset"))
    })?;
    if let Some(&file) = context.placeholders.get(&frame) {
        context.placeholders.insert(owner, file);
    }
    let transaction = &mut context.transaction;
    match transaction.art.size(owner).filter(|&size| Some(size) != transaction.art.size(frame)) {
        Some(size) => transaction.add_resized(frame, size),
        None => Ok(frame),
    }
}

/// Makes the resized copies that cells draw, for a tileset with `tilerendersize="grid"`.
fn fit_tiles_to_grid(context: &mut LoadContext, index: usize, grid: &Grid) -> Result<(), Cause> {
    let LoadContext { tilesets, transaction, placeholders, .. } = context;
    let LoadedTileset { tileset, needs_grid_fit, preserves_aspect, .. } = &mut tilesets[index];
    if !std::mem::take(needs_grid_fit) {
        return Ok(());
    }
    let (cell_size, mut copies) = (grid.tile_size(), BTreeMap::new());
    for (&id, &art) in tileset.tiles.iter().filter(|(_, art)| !placeholders.contains_key(art)) {
        let image_size = transaction.art.size(art).unwrap_or(cell_size).max(IVec2::ONE).as_dvec2();
        let scale = (cell_size.as_dvec2() / image_size).min_element();
        let size =
            if *preserves_aspect { (image_size * scale).round().as_ivec2() } else { cell_size };
        let copy = transaction.add_resized(art, size)?;
        let centring = ivec2(cell_size.x - size.x + 1, size.y - cell_size.y) / 2;
        transaction.art.update(copy, |info| info.offset = info.offset.saturating_add(centring))?;
        tileset.fitted.insert(id, copy);
        copies.insert(art, copy);
    }
    for (&art, &copy) in &copies {
        let Some(mut animation) = transaction.art.animation(art).cloned() else { continue };
        let size = transaction.art.size(copy).unwrap_or(cell_size);
        for (frame, _) in &mut animation.frames {
            let existing = copies.get(frame).copied();
            *frame = existing.map_or_else(|| transaction.add_resized(*frame, size), Ok)?;
        }
        transaction.art.animate(copy, animation)?;
    }
    Ok(())
}
