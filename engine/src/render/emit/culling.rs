//! Culling the map: from the extents of each layer's art, which cells and objects can overlap an
//! area. The cost follows the area, and not the size of the map.

use glam::{DVec2, IVec2, dvec2};
use rustc_hash::FxHashSet;

use super::candidates::Candidates;
use crate::art_id::ArtId;
use crate::geometry::{Rect, WORLD_LIMIT};
use crate::render::view::FrameView;
use crate::scene::{Layer, Object, Scene, Tile};

/// The most that rounding moves an image, in world pixels.
const WORLD_MARGIN: f64 = 1.0;
/// The most that rounding then moves it in render pixels.
const RENDER_MARGIN: i32 = 1;

/// Conservative bounds of the art that the map uses.
#[derive(Default)]
pub(crate) struct CullingBounds {
    layers: Vec<LayerMargins>,
    /// Indexed by art slot.
    art: Vec<ArtBounds>,
    /// Every piece of art that the map's images may come from.
    dependencies: FxHashSet<ArtId>,
    scratch: FxHashSet<ArtId>,
}

/// Bounds over every image that a piece of art can show, in world pixels.
#[derive(Clone, Copy, Default)]
struct ArtBounds {
    /// As an unrotated tile, relative to its cell's origin.
    tile: Rect,
    max_size: IVec2,
    /// The largest magnitude of an offset, in pixels and in multiples of its image's size.
    max_offset: DVec2,
    max_relative_offset: f64,
}

#[derive(Default)]
struct LayerMargins {
    /// The world pixels that any tile may cover, relative to its cell's origin.
    tiles: Rect,
    /// The distance that any object's image may extend from its position.
    objects: f64,
}

impl CullingBounds {
    pub fn update(&mut self, scene: &Scene) {
        self.layers.clear();
        self.art.clear();
        self.dependencies.clear();
        for layer in scene.map.layers() {
            let (mut margins, usage) = (LayerMargins::default(), &layer.usage);
            for id in usage.art_ids().chain(layer.image.map(|image| image.art)) {
                let bounds = self.measure_art(id, scene);
                margins.tiles = margins.tiles.union(bounds.get_tile_area(usage.has_rotated_tiles));
                let radius =
                    bounds.get_object_radius(usage.max_object_size, usage.max_align_excess);
                margins.objects = margins.objects.max(radius);
            }
            self.layers.push(margins);
        }
    }

    /// Whether a change to `art` can change the map's items.
    pub fn depends_on(&self, art: ArtId) -> bool {
        self.dependencies.contains(&art)
    }

    fn measure_art(&mut self, id: ArtId, scene: &Scene) -> ArtBounds {
        if scene.art.entry(id).is_none() {
            self.dependencies.insert(id);
            return ArtBounds::default();
        }
        self.art.resize(self.art.len().max(id.slot() + 1), ArtBounds::default());
        let bounds = &mut self.art[id.slot()];
        if !bounds.tile.is_empty() {
            return *bounds;
        }
        self.scratch.clear();
        scene.art.collect_parts(id, &mut self.scratch);
        self.dependencies.extend(&self.scratch);
        let entries = self.scratch.iter().filter_map(|&part| scene.art.entry(part));
        let has_overrides = entries.clone().any(|entry| entry.offset_override.is_active());
        let shift = if has_overrides { scene.art.max_part_shift() } else { 0.0 };
        for entry in entries {
            let (size, offset) = (entry.image.size().max(IVec2::ONE), entry.info.offset.as_dvec2());
            let top_left = offset + dvec2(0.0, scene.map.grid().cell_size().y - f64::from(size.y));
            let corners = [top_left - shift, top_left + size.as_dvec2() + shift];
            let area = Rect::from_points(
                corners.map(|corner| corner.clamp(DVec2::splat(-2e9), DVec2::splat(2e9))),
            );
            bounds.tile = bounds.tile.union(area.grown(1));
            bounds.max_size = bounds.max_size.max(size);
            bounds.max_offset = bounds.max_offset.max(offset.abs() + shift);
            let relative_offset = ((offset.abs() + shift) / size.as_dvec2()).max_element();
            bounds.max_relative_offset = bounds.max_relative_offset.max(relative_offset);
        }
        *bounds
    }

    /// At least the render pixels that `tile` covers in `cell`, in any of its frames.
    pub fn get_tile_area(&self, view: &FrameView, layer: &Layer, cell: IVec2, tile: Tile) -> Rect {
        to_render_area(view, layer, self.get_tile_corners(view, cell, tile))
    }

    /// At least the render pixels that `object` covers, in any of its frames.
    pub fn get_object_area(&self, view: &FrameView, layer: &Layer, object: &Object) -> Rect {
        self.get_object_corners(view, object)
            .map_or_else(Rect::default, |corners| to_render_area(view, layer, corners))
    }

    /// Finds at least the tiles and objects of a layer that overlap `clip`.
    pub fn find_candidates(
        &self,
        view: &FrameView,
        layer_index: usize,
        clip: Rect,
        found: &mut Candidates,
    ) {
        let (layer, margins) = (&view.scene.map.layers()[layer_index], &self.layers[layer_index]);
        let clip = clip.shifted(-view.get_parallax_offset(layer)).grown(RENDER_MARGIN);
        let min = view.to_world(clip.min.as_dvec2()) - layer.offset - WORLD_MARGIN;
        let max = view.to_world(clip.max.as_dvec2()) - layer.offset + WORLD_MARGIN;
        let overlaps = |[from, to]: [DVec2; 2]| {
            (to.x > min.x) & (to.y > min.y) & (from.x < max.x) & (from.y < max.y)
        };

        found.clear();
        let mut add_tile = |cell, tile| {
            if overlaps(self.get_tile_corners(view, cell, tile)) {
                found.tiles.push((cell, tile));
            }
        };
        let origins = [min - margins.tiles.max.as_dvec2(), max - margins.tiles.min.as_dvec2()];
        // Tile offsets can make the region far larger than the layer.
        let cells = (origins[1] - origins[0]) / view.grid().cell_size() + 2.0;
        if cells.element_product() > 4.0 * layer.allocated_cell_count() as f64 {
            layer.tiles().for_each(|(cell, tile)| add_tile(cell, tile));
        } else {
            for (y, columns) in view.grid().rows_with_origins_in(origins, layer.extent()) {
                layer.visit_row(y, columns, &mut add_tile);
            }
        }

        let (from, to) = (min - margins.objects, max + margins.objects);
        let corners = [from, dvec2(to.x, from.y), to, dvec2(from.x, to.y)];
        layer.visit_objects(corners.map(|corner| view.unproject(corner)), |index, object| {
            if self.get_object_corners(view, object).is_some_and(overlaps) {
                found.objects.push(index);
            }
        });
    }

    /// The corners, in world pixels before the layer's offset, of a tile's bounds.
    #[inline(always)]
    fn get_tile_corners(&self, view: &FrameView, cell: IVec2, tile: Tile) -> [DVec2; 2] {
        let area =
            self.get_art_bounds(tile.art).get_tile_area(tile.flip.diagonal | tile.flip.third_turn);
        let origin = view.project_cell(cell);
        [origin + area.min.as_dvec2(), origin + area.max.as_dvec2()]
    }

    /// The same for an object, if it has a tile.
    fn get_object_corners(&self, view: &FrameView, object: &Object) -> Option<[DVec2; 2]> {
        let Tile { art, flip } = object.tile?;
        let (bounds, position) = (self.get_art_bounds(art), view.project(object.position));
        let align_excess = ((object.align - 0.5).abs().max_element() - 0.5).max(0.0);
        let is_rotated = object.rotation != 0.0 || flip.diagonal || flip.third_turn;
        if is_rotated
            || align_excess > 0.0
            || object.size.is_some_and(|size| size.min_element() < 0.0)
        {
            let radius = bounds.get_object_radius(
                object.size.map_or(0.0, |size| size.abs().max_element()),
                align_excess,
            );
            return Some([position - radius, position + radius]);
        }
        let (size, margin) = match object.size {
            Some(size) => (size, size * bounds.max_relative_offset),
            None => (bounds.max_size.as_dvec2(), bounds.max_offset),
        };
        Some([
            position - object.align * size - margin,
            position + (1.0 - object.align) * size + margin,
        ])
    }

    #[inline(always)]
    fn get_art_bounds(&self, art: ArtId) -> &ArtBounds {
        const EMPTY: ArtBounds = ArtBounds {
            tile: Rect { min: IVec2::ZERO, max: IVec2::ZERO },
            max_size: IVec2::ZERO,
            max_offset: DVec2::ZERO,
            max_relative_offset: 0.0,
        };
        self.art.get(art.slot()).unwrap_or(&EMPTY)
    }
}

impl ArtBounds {
    #[inline(always)]
    fn get_tile_area(&self, is_rotated: bool) -> Rect {
        if is_rotated { self.tile.grown(self.max_size.max_element()) } else { self.tile }
    }

    /// A bound on the distance of an object's pixels from its position, at any rotation and flip.
    fn get_object_radius(&self, stretched_side: f64, align_excess: f64) -> f64 {
        let side = f64::from(self.max_size.max_element()).max(stretched_side);
        let radius = side
            * ((1.0 + align_excess + self.max_relative_offset) * std::f64::consts::SQRT_2 + 0.5);
        // It stays finite, as it takes part in sums. Nothing is drawn that far away.
        radius.min(WORLD_LIMIT * 100.0)
    }
}

fn to_render_area(view: &FrameView, layer: &Layer, [min, max]: [DVec2; 2]) -> Rect {
    let corners = [min - WORLD_MARGIN, max + WORLD_MARGIN];
    let area = Rect::from_points(corners.map(|corner| view.to_render(corner + layer.offset)));
    area.grown(RENDER_MARGIN).shifted(view.get_parallax_offset(layer))
}
