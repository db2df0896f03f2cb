//! Assigns each layer of a map of stacked blocks its height and its cell shift.
//!
//! Authors raise blocks by a layer offset, by a tile offset, or by drawing them in the cells behind
//! their true ones. The first two are stated. A shift is inferred, from the bottom layer up, as the
//! lowest level at which the layer's blocks rest on earlier ones without intersecting them.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::recognise_block;
use super::scope::Scope;
use super::silhouette::Silhouette;
use crate::art_id::ArtId;
use crate::geometry::Rect;
use crate::scene::inferred_geometry::{Block, Ground, InferredGeometry, to_position_key};
use crate::scene::{Layer, Object, Scene, Tile};

/// The maximum number of tiles sampled from a layer.
const MAX_SAMPLE_COUNT: usize = 512;
/// With more layers of tiles, nothing is inferred. This bounds the quadratic comparisons.
const MAX_TILE_LAYER_COUNT: usize = 64;
/// If placing the objects could take more cell lookups, nothing is inferred.
const MAX_OBJECT_TEST_COUNT: usize = 1 << 24;
/// The greatest distance in cells at which a standing item is tested for overlap with a block.
const MAX_OVERLAP_RADIUS: i32 = 4;

/// The geometry of each layer, or `None` if the map is not built from blocks. `floor_thickness` is
/// that of a thick floor, if one was detected.
pub(super) fn infer_stacks(
    scope: &Scope,
    floor_thickness: Option<f64>,
) -> Option<Vec<Option<InferredGeometry>>> {
    let scene = scope.scene;
    let (layers, cell_height) = (scene.map.layers(), scene.map.grid().cell_size().y);
    let tile_layers =
        || layers.iter().filter(|layer| scope.includes_layer(layer) && !layer.extent().is_empty());
    let floor = tile_layers().next()?;
    let is_aligned = tile_layers().all(|layer| (layer.offset.x - floor.offset.x).abs() < 1.0);
    let is_raised = |layer: &Layer| {
        let has_tile_offset = |art| scene.art.info(art).is_some_and(|info| info.offset.y < 0);
        layer.offset.y < floor.offset.y || layer.used_art(&scene.art).any(has_tile_offset)
    };
    let is_candidate = is_aligned
        && tile_layers().count() <= MAX_TILE_LAYER_COUNT
        && (floor_thickness.is_some() || tile_layers().any(is_raised))
        && !scope.describes_geometry();
    is_candidate.then_some(())?;

    let mut blocks = FxHashMap::default();
    for art in tile_layers()
        .flat_map(|layer| layer.used_art(&scene.art))
        .filter(|&art| scope.includes_art(art))
    {
        blocks.entry(art).or_insert_with(|| recognise_block(Silhouette::new(scene, art, false)?));
    }
    let blocks: FxHashMap<ArtId, Block> =
        blocks.into_iter().filter_map(|(art, block)| Some((art, block?))).collect();
    let floor_samples = sample_tiles(floor);
    let floor_block = find_median(
        floor_samples.iter().map(|(_, tile)| blocks.get(&tile.art).copied()),
        |block| block.map_or(f64::MIN, |b| b.top),
    )??;
    let is_thick = floor_block.top - floor_block.base >= cell_height / 4.0;
    // Tall blocks that are not a thick floor are walls on no floor.
    (floor_thickness.is_some() || floor_block.top < cell_height / 4.0).then_some(())?;
    let height = floor_block.top - floor.offset.y;
    let ground =
        Arc::new(Ground { blocks, height, flat_allowance: floor_thickness.unwrap_or(0.0) });

    let mut stacker = Stacker {
        scene,
        ground,
        floor_block,
        placed: Vec::new(),
        tops: Vec::new(),
        objects: Vec::new(),
    };
    let mut geometries = Vec::new();
    for layer in layers {
        geometries.push(if scope.includes_layer(layer) {
            Some(stacker.place_layer(layer)?)
        } else {
            None
        });
    }
    let has_raised_blocks = stacker.placed.iter().any(|(layer, geometry)| {
        let mut blocks = layer.used_art(&scene.art).filter_map(|art| geometry.get_block(art));
        blocks.any(|block| block.top > block.base && block.base >= height + cell_height / 4.0)
    });
    ((is_thick && (height > 0.0 || stacker.placed.len() > 1)) || has_raised_blocks)
        .then_some(geometries)
}

/// An even sample of the chunks of `layer`, and of the tiles in those.
fn sample_tiles(layer: &Layer) -> Vec<(IVec2, Tile)> {
    let grid = layer.packed_tiles();
    let keys = grid.chunk_keys().step_by((grid.chunk_count() / 64) | 1);
    let tiles: Vec<_> = keys.flat_map(|key| grid.iter_chunk(key)).collect();
    let samples = tiles.iter().step_by((tiles.len() / MAX_SAMPLE_COUNT) | 1);
    samples.filter_map(|&(cell, bits)| Some((cell, Tile::unpack(bits)?))).collect()
}

fn find_median<T: Copy>(values: impl Iterator<Item = T>, get_key: impl Fn(&T) -> f64) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_by(|a, b| get_key(a).total_cmp(&get_key(b)));
    values.get(values.len() / 2).copied()
}

struct Stacker<'a> {
    scene: &'a Scene,
    ground: Arc<Ground>,
    /// The typical tile of the lowest layer.
    floor_block: Block,
    /// The tile layers so far, bottom first.
    placed: Vec<(&'a Layer, InferredGeometry)>,
    /// Each index into `placed` with each distinct top of that layer's blocks.
    tops: Vec<(usize, f64)>,
    /// The ground cell, height and art of each object so far.
    objects: Vec<(IVec2, f64, ArtId)>,
}

impl<'a> Stacker<'a> {
    /// `None` if boxes would contradict the order in which Tiled draws `layer`, or at a limit.
    fn place_layer(&mut self, layer: &'a Layer) -> Option<InferredGeometry> {
        let samples = sample_tiles(layer);
        let mut geometry = self.make_geometry(layer, self.select_shift(layer, &samples));
        if !samples.is_empty() {
            let is_ordered = self.is_above_earlier_blocks(layer, &geometry)
                && self.is_above_earlier_columns(layer, &geometry);
            is_ordered.then_some(())?;
            let blocks = layer.used_art(&self.scene.art).filter_map(|art| geometry.get_block(art));
            let tops: FxHashSet<u64> = blocks.map(|block| block.top.to_bits()).collect();
            self.tops
                .extend(tops.into_iter().map(|bits| (self.placed.len(), f64::from_bits(bits))));
            self.placed.push((layer, geometry.clone()));
        }
        let tests_per_object = self.tops.len() + self.placed.len().pow(2);
        let object_count = self.objects.len() + layer.objects().count();
        (object_count.saturating_mul(tests_per_object) <= MAX_OBJECT_TEST_COUNT).then_some(())?;
        for (_, object) in layer.objects() {
            let Some((tile, (cell, z))) = object.tile.zip(self.place_object(layer, object)) else {
                continue;
            };
            geometry.object_heights.insert(to_position_key(object.position), z);
            self.objects.push((cell, z, tile.art));
        }
        Some(geometry)
    }

    fn make_geometry(&self, layer: &Layer, cell_shift: i32) -> InferredGeometry {
        let z = f64::from(cell_shift) * self.scene.map.grid().cell_size().y - layer.offset.y;
        let surface = (z + self.floor_block.base).max(self.ground.height);
        InferredGeometry {
            z,
            cell_shift,
            surface,
            ground: Arc::clone(&self.ground),
            object_heights: FxHashMap::default(),
        }
    }

    fn select_shift(&self, layer: &Layer, samples: &[(IVec2, Tile)]) -> i32 {
        let (cell_height, Some((_, previous))) =
            (self.scene.map.grid().cell_size().y, self.placed.last())
        else {
            return 0;
        };
        // The height of what the art shows lowest, were the layer not shifted.
        let get_bottom = |art| match self.ground.blocks.get(&art) {
            Some(block) => Some(block.base),
            None => {
                Some(Silhouette::new(self.scene, art, false)?.find_bottom(0.0)? + cell_height / 2.0)
            }
        };
        let bottoms = samples
            .iter()
            .step_by(samples.len() / 32 + 1)
            .filter_map(|(_, tile)| get_bottom(tile.art));
        let bottom = find_median(bottoms, |bottom| *bottom).unwrap_or(self.floor_block.base)
            - layer.offset.y;
        let levels = (self.ground.height - self.floor_block.base + layer.offset.y) / cell_height;
        let is_sunken = bottom < self.ground.height - cell_height / 4.0;
        if samples.is_empty()
            || !is_sunken
            || levels < 0.5
            || (levels - levels.round()).abs() > 0.125
        {
            return 0;
        }
        let shift = previous.cell_shift.max(levels.round() as i32);
        // A transparent tile is a marker, and says nothing about contact.
        let is_visible =
            |(_, tile): &&(IVec2, Tile)| self.scene.get_height_above_cell(tile.art).is_some();
        let samples: Vec<_> = samples.iter().filter(is_visible).collect();
        // The number of samples that an earlier block intersects, and that one supports.
        let count_contacts = |shift| {
            let geometry = self.make_geometry(layer, shift);
            let count = |is_contact: &dyn Fn(Block) -> bool| {
                let cells = samples
                    .iter()
                    .map(|(cell, _)| geometry.to_ground_cell(self.scene.map.grid(), *cell));
                cells.filter(|&cell| self.iter_blocks(cell).any(is_contact)).count()
            };
            let z = geometry.surface;
            (
                count(&|block| block.base <= z && z + cell_height / 2.0 < block.top),
                count(&|block| block.top == z),
            )
        };
        let ((intersecting, _), (_, supported_above)) =
            (count_contacts(shift), count_contacts(shift + 1));
        shift + i32::from(5 * intersecting > samples.len() || 2 * supported_above > samples.len())
    }

    /// Whether no tile of `layer` is beneath a block of an earlier layer.
    fn is_above_earlier_blocks(&self, layer: &Layer, geometry: &InferredGeometry) -> bool {
        let get_base = |geometry: &InferredGeometry, art| {
            geometry.get_block(art).map_or(geometry.surface, |b| b.base)
        };
        let earlier = self
            .placed
            .iter()
            .flat_map(|(layer, g)| layer.used_art(&self.scene.art).map(|art| get_base(g, art)));
        let highest = earlier.fold(f64::MIN, f64::max);
        layer.used_art(&self.scene.art).all(|art| get_base(geometry, art) >= highest)
            || layer.tiles().all(|(cell, tile)| {
                let mut blocks =
                    self.iter_blocks(geometry.to_ground_cell(self.scene.map.grid(), cell));
                blocks.all(|block| block.base <= get_base(geometry, tile.art))
            })
    }

    /// Whether no raised block of `layer` is lower than a nearby standing item of an earlier layer.
    fn is_above_earlier_columns(&self, layer: &Layer, geometry: &InferredGeometry) -> bool {
        let (grid, art) = (self.scene.map.grid(), &self.scene.art);
        let get_base = |id| {
            let block = geometry
                .get_block(id)
                .unwrap_or(Block { base: geometry.surface, top: geometry.surface });
            if block.top > self.ground.height { block.base } else { f64::MAX }
        };
        let lowest = layer.used_art(art).map(get_base).fold(f64::MAX, f64::min);
        let higher_layers = self.placed.iter().filter(|(_, earlier)| earlier.surface > lowest);
        let tiles = higher_layers.flat_map(|(layer, earlier)| {
            let standing = layer.tiles().filter(|(_, tile)| earlier.get_block(tile.art).is_none());
            standing
                .map(|(cell, tile)| (earlier.to_ground_cell(grid, cell), earlier.surface, tile.art))
        });
        tiles.chain(self.objects.iter().copied()).filter(|(_, z, _)| *z > lowest).all(
            |(cell, z, id)| {
                let radius = (art.size(id).unwrap_or_default().x / grid.tile_size().x + 1)
                    .min(MAX_OVERLAP_RADIUS);
                let centre = grid.to_lattice(geometry.to_stored_cell(grid, cell));
                let mut points = Rect::at(centre, IVec2::ONE).grown(radius).points();
                points.all(|point| {
                    layer.tile(grid.from_lattice(point)).is_none_or(|tile| get_base(tile.art) >= z)
                })
            },
        )
    }

    /// An object's ground cell, and the height of the highest top face under its foot on screen. It is raised to the
    /// base of any block above it, since Tiled draws the object over that block.
    fn place_object(&self, layer: &Layer, object: &Object) -> Option<(IVec2, f64)> {
        let (grid, role) = (self.scene.map.grid(), self.scene.object_role(layer, object)?);
        let foot = self.scene.get_object_base(layer, object, &role);
        let get_cell = |z| grid.cell_at(foot + grid.unproject_vector(DVec2::Y * z));
        let get_blocks = |z| self.iter_blocks(get_cell(z));
        let is_hit = |&&(index, z): &&(usize, f64)| {
            self.get_block(index, get_cell(z)).is_some_and(|block| block.top == z)
        };
        let mut z =
            self.tops.iter().filter(is_hit).map(|(_, z)| *z).fold(self.ground.height, f64::max);
        while let Some(block) = get_blocks(z).find(|block| block.base > z) {
            z = block.base;
        }
        Some((get_cell(z), z))
    }

    /// The blocks of the layers so far in a ground cell.
    fn iter_blocks(&self, cell: IVec2) -> impl Iterator<Item = Block> {
        (0..self.placed.len()).filter_map(move |index| self.get_block(index, cell))
    }

    /// The block of the layer at `index` of `placed` in a ground cell.
    fn get_block(&self, index: usize, cell: IVec2) -> Option<Block> {
        let (layer, geometry) = &self.placed[index];
        geometry.get_block(layer.tile(geometry.to_stored_cell(self.scene.map.grid(), cell))?.art)
    }
}
