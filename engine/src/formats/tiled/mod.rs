//! Tiled's formats: maps, tilesets and templates in XML or JSON, worlds, and project files.
//!
//! Both syntaxes are parsed into one element tree. Imports go one way, up this list:
//!
//! | Modules | Job |
//! | --- | --- |
//! | `element`, `xml`, `json`, `syntax` | Text to element tree |
//! | `csv`, `layer_data`, `gid_table` | Layer data to packed tiles |
//! | `properties`, `project`, `traits`, `raw_object`, `wang`, `conventions`, `links` | Elements to values |
//! | `context` | State shared by the files of one load |
//! | `tileset`, `objects`, `cells`, `layers`, `map` | One map |
//! | `merge`, `world` | Several maps |

mod cells;
mod context;
mod conventions;
mod csv;
mod element;
mod gid_table;
mod json;
mod layer_data;
mod layers;
mod links;
mod map;
mod merge;
mod objects;
mod project;
mod properties;
mod raw_object;
mod syntax;
mod tileset;
mod traits;
mod wang;
mod world;
mod xml;

use std::path::Path;

use self::context::LoadContext;
use self::element::{Element, WithLocation};
use self::map::PendingMap;
use super::error::{LoadError, LoadResult};
use super::source::Source;
use super::tmx::{Links, PathRebaser};
use crate::scene::{Art, Map, Scene, Tileset, Warning};

/// Reads a map or a world.
pub(super) fn read_scene(source: &dyn Source, path: &Path, bytes: &[u8]) -> LoadResult<Scene> {
    read_with_links(source, path, bytes, None).map(|(scene, _)| scene)
}

/// Like [`read_scene`]. With a `rebaser`, also returns the references that a converted map needs.
pub(super) fn read_with_links(
    source: &dyn Source,
    path: &Path,
    bytes: &[u8],
    rebaser: Option<&PathRebaser>,
) -> LoadResult<(Scene, Links)> {
    let mut scene = Scene::default();
    let mut context = LoadContext::new(source, &mut scene.art, path);
    context.rebaser = rebaser;
    context.transaction.record_input(path, bytes).map_err(|e| LoadError::for_file(path, e))?;
    scene.map = syntax::parse_file(path, bytes, rebaser, |root| match root.name {
        "world" => world::read_world(&mut context, root),
        _ => read_map(&mut context, root),
    })?;
    let links = std::mem::take(&mut context.links);
    (scene.tilesets, scene.warnings) = commit_load(context)?;
    add_named_animations(&mut scene.art, &mut scene.tilesets, path)?;
    assign_first_ids(&mut scene.tilesets, scene.map.frame.is_some());
    scene.settle_floor();
    Ok((scene, links))
}

/// Reads a map, and discards its art before any image is decoded.
pub(super) fn read_map_without_art(
    source: &dyn Source,
    path: &Path,
    bytes: &[u8],
) -> LoadResult<Map> {
    let mut art = Art::default();
    let mut context = LoadContext::new(source, &mut art, path);
    context.transaction.record_input(path, bytes).map_err(|e| LoadError::for_file(path, e))?;
    syntax::parse_file(path, bytes, None, |root| read_map(&mut context, root))
}

/// Reads tilesets that belong to no map, adding their art and warnings to `scene`.
pub(super) fn read_tilesets(
    source: &dyn Source,
    paths: &[&Path],
    scene: &mut Scene,
) -> LoadResult<Vec<Tileset>> {
    let Some(&first_path) = paths.first() else { return Ok(Vec::new()) };
    let mut context = LoadContext::new(source, &mut scene.art, first_path);
    let mut indices = Vec::new();
    for &path in paths {
        let index =
            tileset::load_tileset_file(&mut context, path, |e| LoadError::for_file(path, e));
        let index = index.and_then(|index| context.require_all_files().map(|()| index));
        indices.push(index.map_err(|error| error.with_requested_path(path))?);
    }
    context.transaction.check_images().map_err(|cause| LoadError::for_file(first_path, cause))?;
    let (mut tilesets, warnings) = commit_load(context).map_err(|error| match paths {
        [path] => error.with_requested_path(path),
        _ => error,
    })?;
    add_named_animations(&mut scene.art, &mut tilesets, first_path)?;
    scene.warnings.extend(warnings);
    Ok(indices.into_iter().map(|index| tilesets[index].clone()).collect())
}

fn read_map<'e>(context: &mut LoadContext, root: &'e Element<'e>) -> LoadResult<Map> {
    let pending = PendingMap::read(context, root)?;
    context.transaction.check_images().locate_at(root)?;
    pending.decode_cells(context)
}

fn commit_load(context: LoadContext) -> LoadResult<(Vec<Tileset>, Vec<Warning>)> {
    context.transaction.commit()?;
    Ok((context.tilesets.into_iter().map(|loaded| loaded.tileset).collect(), context.warnings))
}

fn add_named_animations(art: &mut Art, tilesets: &mut [Tileset], path: &Path) -> LoadResult<()> {
    let result = tilesets.iter_mut().try_for_each(|set| conventions::group_animations(art, set));
    result.map_err(|error| LoadError::for_file(path, error))
}

/// Assigns a `first_id` to each tileset that only templates reference. With `reassign_all`, for a
/// world whose maps each have their own gids, assigns one to every tileset.
fn assign_first_ids(tilesets: &mut [Tileset], reassign_all: bool) {
    let mut next_id = 1u32;
    for tileset in tilesets {
        if reassign_all || tileset.first_id == 0 {
            tileset.first_id = next_id;
        }
        let id_count = tileset.tiles.last_key_value().map_or(1, |(last_id, _)| last_id + 1);
        next_id = next_id.max(tileset.first_id.saturating_add(id_count));
    }
}
