//! World files, which position several maps. Each distinct map is read once.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use glam::{DVec2, dvec2};
use regex_lite::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::context::LoadContext;
use super::element::{Element, WithLocation, parse_number};
use super::map::PendingMap;
use super::merge::{MapMerger, SourceMap};
use super::syntax::{decode_document, is_markup, parse_document};
use crate::formats::error::{Cause, LoadResult};
use crate::scene::Map;

/// With the size of a compiled pattern, this bounds the time to match a directory's entries.
const MAX_PATTERNS: usize = 100;
const MAX_COMPILED_PATTERN_BYTES: usize = 16 << 10;

/// A file that a world lists or matches.
struct MapFile<'e> {
    path: PathBuf,
    /// The first `map` or `pattern` element that refers to it.
    element: &'e Element<'e>,
    instance_count: u64,
    /// Whether only patterns refer to it. Such a file is skipped if it is not a map.
    is_optional: bool,
}

/// One use of a file, with the pixel position of the map's origin.
struct MapInstance<'e> {
    file_index: usize,
    position: DVec2,
    element: &'e Element<'e>,
}

#[derive(Default)]
struct WorldIndex<'e> {
    files: Vec<MapFile<'e>>,
    file_indices: FxHashMap<PathBuf, usize>,
    instances: Vec<MapInstance<'e>>,
}

impl<'e> WorldIndex<'e> {
    fn add_instance(&mut self, path: &Path, position: DVec2, element: &'e Element<'e>) {
        let file_index = *self.file_indices.entry(path.into()).or_insert_with(|| {
            let is_optional = element.name == "pattern";
            self.files.push(MapFile { path: path.into(), element, instance_count: 0, is_optional });
            self.files.len() - 1
        });
        self.files[file_index].instance_count += 1;
        self.instances.push(MapInstance { file_index, position, element });
    }
}

pub fn read_world(context: &mut LoadContext, root: &Element) -> LoadResult<Map> {
    let WorldIndex { files, instances, .. } = index_world(context, root)?;
    let contents = files.iter().map(|file| read_map_file(context, file));
    let contents = contents.collect::<LoadResult<Vec<_>>>()?;
    let documents = files
        .iter()
        .zip(&contents)
        .map(|(file, bytes)| decode_document(&file.path, bytes, context.rebaser));
    let documents = documents.collect::<LoadResult<Vec<_>>>()?;
    let mut roots = Vec::new();
    for (file, document) in files.iter().zip(&documents) {
        let map_root = (!file.is_optional || is_markup(document)).then(|| parse_document(document));
        roots.push(map_root.transpose()?.filter(|root| !file.is_optional || root.name == "map"));
    }
    let mut pending_maps = Vec::new();
    for (file, map_root) in files.iter().zip(&roots) {
        let pending = map_root.as_ref().map(|map_root| read_pending_map(context, file, map_root));
        pending_maps.push(pending.transpose()?);
    }
    context.transaction.check_images().locate_at(root)?;

    let merged = merge_instances(context, &files, &instances, pending_maps)?;
    let mut world = merged.ok_or_else(|| root.make_missing_error("maps"))?;
    world.name = root.document.path.file_stem().unwrap_or_default().to_string_lossy().into();
    context.load_project_for(root);
    world.properties.extend(context.read_properties(root)?);
    Ok(world)
}

fn index_world<'e>(context: &LoadContext, root: &'e Element<'e>) -> LoadResult<WorldIndex<'e>> {
    let mut index = WorldIndex::default();
    for map in root.iter_children("map") {
        let path = map.get_path("fileName").ok_or_else(|| map.make_missing_error("fileName"))?;
        index.add_instance(&path, map.get_vector("x", "y", 0.0)?, map);
    }
    let Some(first_pattern) = root.find_child("pattern") else { return Ok(index) };
    if let Some(excess) = root.iter_children("pattern").nth(MAX_PATTERNS) {
        let message = format!("the world has more than {MAX_PATTERNS} patterns");
        return Err(excess.make_error(Cause::TooLarge(message)));
    }
    let directory = root.document.path.parent().unwrap_or(Path::new(""));
    let paths = context.transaction.list_directory(directory).locate_at(first_pattern)?;
    for pattern in root.iter_children("pattern") {
        let regex = compile_pattern(pattern)?;
        let multiplier = pattern.get_vector("multiplierX", "multiplierY", 1.0)?;
        let offset = pattern.get_vector("offsetX", "offsetY", 0.0)?;
        for path in &paths {
            if let Some(coordinates) = match_coordinates(path, &regex) {
                index.add_instance(path, coordinates * multiplier + offset, pattern);
            }
        }
    }
    Ok(index)
}

fn compile_pattern(pattern: &Element) -> LoadResult<Regex> {
    let compile = |text: &str| {
        let regex = RegexBuilder::new(text).size_limit(MAX_COMPILED_PATTERN_BYTES).build().ok();
        regex.filter(|regex| regex.captures_len() == 3)
    };
    let expected = || "a short regular expression with two capture groups".into();
    let regex = pattern.parse_attribute("regexp", expected, compile)?;
    regex.ok_or_else(|| pattern.make_missing_error("regexp"))
}

fn match_coordinates(path: &Path, regex: &Regex) -> Option<DVec2> {
    let groups = regex.captures(path.file_name()?.to_str()?)?;
    let parse_group = |index| groups.get(index).and_then(|group| parse_number(group.as_str()));
    Some(dvec2(parse_group(1).unwrap_or(0.0), parse_group(2).unwrap_or(0.0)))
}

/// Reads a file. A directory that a pattern matches reads as empty.
fn read_map_file(context: &mut LoadContext, file: &MapFile) -> LoadResult<Vec<u8>> {
    match context.transaction.read_file(&file.path) {
        Err(Cause::Unreadable { error, .. })
            if file.is_optional && error.kind() == ErrorKind::InvalidInput =>
        {
            Ok(Vec::new())
        }
        result => result.locate_at(file.element),
    }
}

/// Reads a map without its cells, and charges for its repeated instances.
fn read_pending_map<'e>(
    context: &mut LoadContext,
    file: &MapFile,
    root: &'e Element<'e>,
) -> LoadResult<PendingMap<'e>> {
    let pending = PendingMap::read(context, root)?;
    let (copy_count, cell_count) = (file.instance_count - 1, pending.count_padded_cells());
    context.cell_budget.charge(copy_count.saturating_mul(cell_count)).locate_at(file.element)?;
    let size = copy_count.saturating_mul(pending.layer_bytes + 4 * cell_count);
    let purpose = format!("{} instances of {}", file.instance_count, file.path.display());
    context.transaction.expansion.charge(size, &purpose).locate_at(file.element)?;
    Ok(pending)
}

/// Decodes each map at its first instance, and frees it after its last.
fn merge_instances(
    context: &mut LoadContext,
    files: &[MapFile],
    instances: &[MapInstance],
    mut pending_maps: Vec<Option<PendingMap>>,
) -> LoadResult<Option<Map>> {
    let mut decoded_maps: FxHashMap<usize, (SourceMap, u64)> = FxHashMap::default();
    let mut merger: Option<MapMerger> = None;
    for &MapInstance { file_index, position, element } in instances {
        if let Some(pending) = pending_maps[file_index].take() {
            let origin = pending.header.origin;
            let source = SourceMap::new(pending.decode_cells(context)?, origin);
            decoded_maps.insert(file_index, (source, files[file_index].instance_count));
        }
        let Some((source, remaining_count)) = decoded_maps.get_mut(&file_index) else { continue };
        let merger = merger.get_or_insert_with(|| MapMerger::new(source, position));
        merger.add_map(source, position, &files[file_index].path).locate_at(element)?;
        *remaining_count -= 1;
        if *remaining_count == 0 {
            decoded_maps.remove(&file_index);
        }
    }
    Ok(merger.map(MapMerger::into_map))
}
