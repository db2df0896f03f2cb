//! Fills a [`CollisionMap`] from a scene, and updates it incrementally.
//!
//! An update reads the journal of each layer, clears the chunks that the edited items cover, and
//! rasterises every layer again, clipped to those chunks. A full rebuild is the unclipped case.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::collider::{Collider, Footprint, MAX_FOOTPRINT_SIZE, TileShapeRef};
use super::collision_map::CollisionMap;
use super::column::ColumnTable;
use super::extract::Extractor;
use super::rules::{FloorRules, get_exclusive_property};
use super::shape::{CollisionShape, SHAPE_MARGIN};
use crate::geometry::{Bounds, Grid, Rect};
use crate::scene::{
    ByAddress, GroundPlans, InferredGeometry, JournalCursor, Layer, LayerEdit, Scene, SparseGrid,
    Tile, Traits, Value, get_chunk_cell, get_chunk_cells, to_chunk_key, to_chunk_keys,
};

/// The limit on the cells that footprints of several cells cover, overlaps included.
const MAX_FOOTPRINT_CELLS: usize = 1 << 24;
/// The limit on the chunks that only such footprints allocate: 64 MiB.
const MAX_FOOTPRINT_CHUNKS: usize = 1 << 16;
/// The entry count of the direct-mapped cache of column transitions.
const TRANSITION_CACHE_SIZE: usize = 256;

/// What an update changed.
pub(super) enum Changes {
    /// The positions within these bounds.
    Regions(Vec<Bounds>),
    All,
}

/// The state from which a collision map was built.
#[derive(Default)]
pub(super) struct Builder {
    map_cursor: JournalCursor,
    blocked_cursor: JournalCursor,
    art_cursor: JournalCursor,
    flat_height_bits: u64,
    extractor: Extractor,
    layers: Vec<LayerState>,
}

/// The fields of a layer, other than its contents, that collision depends on.
#[derive(PartialEq)]
struct LayerSettings {
    is_collision: bool,
    is_exclusive: Option<bool>,
    is_visible: bool,
    offset: DVec2,
    parallax: DVec2,
    traits: Traits,
    has_trigger: bool,
    opaque: Option<bool>,
    cost: Option<f64>,
    geometry: Option<ByAddress<InferredGeometry>>,
    ground_plans: Option<ByAddress<GroundPlans>>,
}

struct LayerState {
    settings: LayerSettings,
    cursor: JournalCursor,
    /// By packed tile, filled on demand.
    tiles: FxHashMap<u32, TileStamp>,
    /// The greatest distance in cells from a tile to a cell that it affects.
    max_tile_radius: i32,
    objects: BTreeMap<usize, ObjectStamp>,
}

/// What a tile adds to cells, relative to its own.
struct TileStamp {
    colliders: Vec<Collider>,
    size: DVec2,
    corner_offset: DVec2,
    /// The lattice offset, along both axes, of the cell that it stands in.
    cell_shift: i32,
    /// The tile's shape, with the bounds of the positions that it affects.
    shape: Option<(TileShapeRef, Bounds)>,
    /// The greatest distance in cells to a cell that it affects.
    radius: i32,
}

struct ObjectStamp {
    collider: Option<(Collider, Footprint)>,
    shape: Option<Arc<CollisionShape>>,
}

/// Appends colliders to the cells of a collision map.
struct Rasteriser<'a> {
    map: &'a mut CollisionMap,
    /// The keys of the chunks to write. `None` is all.
    clip: Option<&'a FxHashSet<IVec2>>,
    footprint_cell_count: usize,
    footprint_chunk_count: usize,
}

impl Builder {
    pub fn update(&mut self, map: &mut CollisionMap, scene: &Scene) -> Changes {
        let regions = self.apply_edits(map, scene);
        regions.map_or_else(|| self.rebuild(map, scene), Changes::Regions)
    }

    fn rebuild(&mut self, map: &mut CollisionMap, scene: &Scene) -> Changes {
        self.flat_height_bits = scene.map.flat_height.to_bits();
        self.extractor = Extractor::new(scene);
        let (headroom, rules) = (map.columns.headroom, self.extractor.floor_rules);
        *map = CollisionMap {
            grid: *scene.map.grid(),
            bounds: scene.map.bounds,
            columns: ColumnTable::new(headroom, rules.has_implicit_floor),
            occupied: std::mem::take(&mut map.occupied),
            ..CollisionMap::new(map.max_step, headroom)
        };
        self.layers = scene.map.layers().iter().map(LayerState::new).collect();
        for (layer, state) in scene.map.layers().iter().zip(&mut self.layers) {
            for (index, _) in layer.objects() {
                state.insert_object(map, &self.extractor, scene, layer, index);
            }
        }
        self.rasterise(map, scene, None);
        Changes::All
    }

    /// Returns the changed regions, or `None` if a full rebuild is necessary.
    fn apply_edits(&mut self, map: &mut CollisionMap, scene: &Scene) -> Option<Vec<Bounds>> {
        let layers = scene.map.layers();
        let map_edits = scene.map.journal.read_changes(&mut self.map_cursor);
        let overrides = scene.map.blocked_journal.read_changes(&mut self.blocked_cursor);
        let mut art_edits = scene.art.journal.read_changes(&mut self.art_cursor)?;
        let mut dirty_chunks: FxHashSet<IVec2> = overrides?.copied().map(to_chunk_key).collect();
        let is_compatible = (map.grid, map.bounds) == (*scene.map.grid(), scene.map.bounds)
            && self.flat_height_bits == scene.map.flat_height.to_bits()
            && self.layers.len() == layers.len()
            && !art_edits.any(|&art| layers.iter().any(|layer| layer.usage.contains(art)));
        is_compatible.then_some(())?;
        let mut regions = Vec::new();
        if map_edits.is_none_or(|edits| edits.len() > 0) {
            let floor_rules = FloorRules::from_scene(scene, &self.extractor.tilesets);
            (floor_rules == self.extractor.floor_rules).then_some(())?;
            for index in 0..layers.len() {
                self.read_layer_edits(map, scene, index, &mut dirty_chunks, &mut regions)?;
            }
        }
        if !dirty_chunks.is_empty() {
            dirty_chunks.iter().for_each(|&key| map.cells.remove_chunk(key));
            self.rasterise(map, scene, Some(&dirty_chunks)).then_some(())?;
            regions.extend(
                dirty_chunks.iter().map(|&key| map.get_centre_bounds(get_chunk_cells(key))),
            );
        }
        // A rebuild releases what earlier edits have used of the limits.
        let is_over_limit = map.columns.is_full() || self.extractor.is_over_limit();
        (regions.is_empty() || !is_over_limit).then_some(regions)
    }

    /// Updates the stamps of one layer, and collects the chunks and shape regions that changed.
    fn read_layer_edits(
        &mut self,
        map: &mut CollisionMap,
        scene: &Scene,
        layer_index: usize,
        dirty_chunks: &mut FxHashSet<IVec2>,
        regions: &mut Vec<Bounds>,
    ) -> Option<()> {
        let (layer, state) = (&scene.map.layers()[layer_index], &mut self.layers[layer_index]);
        (state.settings == LayerSettings::new(layer)).then_some(())?;
        for edit in layer.journal.read_changes(&mut state.cursor)? {
            match *edit {
                LayerEdit::Tile(cell) => {
                    state.get_stamp(
                        map,
                        &self.extractor,
                        scene,
                        layer_index,
                        Tile::pack(layer.tile(cell)),
                    );
                    let cells = Rect::at(cell, IVec2::ONE).grown(state.max_tile_radius);
                    dirty_chunks.extend(to_chunk_keys(cells).points().chain([to_chunk_key(cell)]));
                }
                LayerEdit::Object(index) => {
                    let old = state.objects.remove(&index);
                    old.iter().flat_map(|old| &old.shape).for_each(|s| map.object_shapes.remove(s));
                    state.insert_object(map, &self.extractor, scene, layer, index);
                    for stamp in old.iter().chain(state.objects.get(&index)) {
                        let footprint = stamp.collider.iter().map(|(_, footprint)| footprint);
                        dirty_chunks
                            .extend(footprint.flat_map(|f| f.cells(map.grid)).map(to_chunk_key));
                        regions.extend(stamp.shape.iter().map(|shape| shape.bounds));
                    }
                }
            }
        }
        Some(())
    }

    /// Rasterises all layers and overrides. Returns `false` if footprints exceeded a limit.
    fn rasterise(
        &mut self,
        map: &mut CollisionMap,
        scene: &Scene,
        clip: Option<&FxHashSet<IVec2>>,
    ) -> bool {
        let mut rasteriser =
            Rasteriser { map, clip, footprint_cell_count: 0, footprint_chunk_count: 0 };
        for (index, state) in self.layers.iter_mut().enumerate() {
            rasteriser.add_tiles(state, &self.extractor, scene, index);
            for (collider, footprint) in state.objects.values().filter_map(|stamp| stamp.collider) {
                rasteriser.add_footprint(footprint, |_| collider);
            }
        }
        let overrides = scene.map.blocked_overrides();
        for key in select_chunks(overrides, clip, 0) {
            for (cell, blocked) in overrides.iter_chunk(key) {
                blocked
                    .into_iter()
                    .for_each(|blocked| rasteriser.add(cell, Collider::Override(blocked)));
            }
        }
        rasteriser.is_within_limits()
    }
}

impl LayerSettings {
    fn new(layer: &Layer) -> Self {
        Self {
            is_collision: layer.is_collision(),
            is_exclusive: get_exclusive_property(layer),
            is_visible: layer.visible,
            offset: layer.offset,
            parallax: layer.parallax,
            traits: layer.traits,
            geometry: layer.geometry.clone().map(ByAddress),
            ground_plans: layer.ground_plans.clone().map(ByAddress),
            has_trigger: layer.properties.contains_key("on_enter"),
            opaque: layer.properties.get("opaque").and_then(Value::as_bool),
            cost: layer.properties.get("cost").and_then(Value::as_number),
        }
    }
}

impl LayerState {
    fn new(layer: &Layer) -> Self {
        let mut cursor = JournalCursor::default();
        layer.journal.read_changes(&mut cursor);
        let (tiles, objects) = Default::default();
        Self { settings: LayerSettings::new(layer), cursor, tiles, max_tile_radius: 0, objects }
    }

    fn insert_object(
        &mut self,
        map: &mut CollisionMap,
        extractor: &Extractor,
        scene: &Scene,
        layer: &Layer,
        index: usize,
    ) {
        let Some(object) = layer.object(index) else { return };
        let extracted = extractor.extract_object(scene, layer, object);
        let shape = extracted.shape.map(Arc::new).inspect(|shape| map.object_shapes.insert(shape));
        if extracted.collider.is_some() || shape.is_some() {
            self.objects.insert(index, ObjectStamp { collider: extracted.collider, shape });
        }
    }

    fn get_stamp(
        &mut self,
        map: &mut CollisionMap,
        extractor: &Extractor,
        scene: &Scene,
        layer_index: usize,
        packed_tile: u32,
    ) -> &TileStamp {
        self.tiles.entry(packed_tile).or_insert_with(|| {
            let tile = Tile::unpack(packed_tile);
            let extracted = tile
                .map(|tile| extractor.extract_tile(scene, layer_index, tile))
                .unwrap_or_default();
            let floor = extracted.colliders.iter().find_map(|collider| match collider {
                Collider::Floor { top, .. } => Some(*top),
                _ => None,
            });
            let mut extent = (extracted.size.max_element() - 1.0).max(0.0)
                + extracted.corner_offset.abs().max_element();
            let shape = extracted.shape.map(|shape| {
                let (bounds, limit) =
                    (shape.bounds.grown(SHAPE_MARGIN), DVec2::splat(MAX_FOOTPRINT_SIZE / 2.0));
                let bounds = Bounds {
                    min: bounds.min.clamp(-limit, limit),
                    max: bounds.max.clamp(-limit, limit),
                };
                extent = extent.max(bounds.max.max(-bounds.min).max_element() + 1.0);
                map.tile_shapes.push(shape);
                (
                    TileShapeRef {
                        index: map.tile_shapes.len() as u32 - 1,
                        offset: IVec2::ZERO,
                        floor,
                    },
                    bounds,
                )
            });
            // A staggered grid has two rows for each step along the lattice.
            let radius = 2 * (extent.ceil() as i32 + extracted.cell_shift);
            self.max_tile_radius = self.max_tile_radius.max(radius);
            TileStamp {
                colliders: extracted.colliders,
                size: extracted.size,
                corner_offset: extracted.corner_offset,
                cell_shift: extracted.cell_shift,
                shape,
                radius,
            }
        })
    }
}

impl Rasteriser<'_> {
    fn add_tiles(
        &mut self,
        state: &mut LayerState,
        extractor: &Extractor,
        scene: &Scene,
        layer_index: usize,
    ) {
        let tiles = scene.map.layers()[layer_index].packed_tiles();
        // Each entry maps a column and a packed tile that affects only its own cell to a column.
        let mut cache = [((0, 0), 0); TRANSITION_CACHE_SIZE];
        let mut large_tiles = Vec::new();
        for key in select_chunks(tiles, self.clip, state.max_tile_radius) {
            let Some(chunk) = tiles.get_chunk(key) else { continue };
            let is_in_clip = self.is_in_clip(key);
            let mut columns = self.map.cells.get_chunk(key).copied().unwrap_or_default();
            let cells = columns.as_flattened_mut().iter_mut().zip(chunk.as_flattened()).enumerate();
            for (index, (column, &tile)) in cells.filter(|(_, (_, tile))| **tile != 0) {
                let entry =
                    &mut cache[tile.wrapping_add(*column * 31) as usize % TRANSITION_CACHE_SIZE];
                if entry.0 != (*column, tile) {
                    let stamp = state.get_stamp(self.map, extractor, scene, layer_index, tile);
                    if stamp.radius > 0 {
                        large_tiles.push((index, tile));
                    }
                    if stamp.radius > 0 || !is_in_clip {
                        continue;
                    }
                    let append = |column, &collider| self.map.columns.append(column, collider);
                    *entry = ((*column, tile), stamp.colliders.iter().fold(*column, append));
                }
                *column = entry.1;
            }
            if is_in_clip {
                self.map.cells.set_chunk(key, &columns);
            }
            for (index, tile) in large_tiles.drain(..) {
                self.add_large_tile(&state.tiles[&tile], get_chunk_cell(key, index));
            }
        }
    }

    fn add_large_tile(&mut self, stamp: &TileStamp, cell: IVec2) {
        let grid = self.map.grid;
        let cell =
            grid.from_lattice(grid.to_lattice(cell).wrapping_add(IVec2::splat(stamp.cell_shift)));
        let centre = grid.centre(cell);
        for &collider in &stamp.colliders {
            self.add_footprint(
                Footprint::from_box(&grid, centre + 0.5 + stamp.corner_offset, stamp.size),
                |_| collider,
            );
        }
        if let Some((shape, bounds)) = stamp.shape {
            self.add_footprint(Footprint::from_bounds(&grid, bounds.shifted(centre)), |target| {
                Collider::Shape(TileShapeRef {
                    offset: get_lattice_offset(&grid, target, cell),
                    ..shape
                })
            });
        }
    }

    fn add_footprint(
        &mut self,
        mut footprint: Footprint,
        get_collider: impl Fn(IVec2) -> Collider,
    ) {
        if !self.is_within_limits() {
            footprint = footprint.to_central_cell();
        }
        let chunk_count = self.map.cells.chunk_count();
        footprint.cells(self.map.grid).for_each(|cell| self.add(cell, get_collider(cell)));
        self.footprint_cell_count += footprint.cell_count().saturating_sub(1);
        self.footprint_chunk_count +=
            (self.map.cells.chunk_count() - chunk_count).saturating_sub(1);
    }

    #[inline]
    fn add(&mut self, cell: IVec2, collider: Collider) {
        if self.is_in_clip(to_chunk_key(cell)) {
            let column = self.map.cells.get_mut(cell);
            *column = self.map.columns.append(*column, collider);
        }
    }

    #[inline]
    fn is_in_clip(&self, key: IVec2) -> bool {
        self.clip.is_none_or(|clip| clip.contains(&key))
    }

    fn is_within_limits(&self) -> bool {
        self.footprint_cell_count <= MAX_FOOTPRINT_CELLS
            && self.footprint_chunk_count <= MAX_FOOTPRINT_CHUNKS
    }
}

/// A superset of the keys of the chunks of `source` within `radius` cells of `clip`. They are
/// sorted, so that overlapping footprints are appended in the same order with any clip.
fn select_chunks<T: Copy + Default + PartialEq>(
    source: &SparseGrid<T>,
    clip: Option<&FxHashSet<IVec2>>,
    radius: i32,
) -> Vec<IVec2> {
    let offsets = to_chunk_keys(get_chunk_cells(IVec2::ZERO).grown(radius));
    let mut keys: Vec<IVec2> = match clip {
        Some(clip) if clip.len().saturating_mul(offsets.point_count()) < source.chunk_count() => {
            clip.iter().flat_map(|&key| offsets.shifted(key).points()).collect()
        }
        _ => source.chunk_keys().collect(),
    };
    keys.sort_unstable_by_key(|key| (key.y, key.x));
    keys.dedup();
    keys
}

fn get_lattice_offset(grid: &Grid, from: IVec2, to: IVec2) -> IVec2 {
    grid.to_lattice(to).wrapping_sub(grid.to_lattice(from))
}
