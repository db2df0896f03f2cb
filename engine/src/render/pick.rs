//! Picking: the items at a pixel of the last frame.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::images::table::ImageTable;
use super::item::{PositionedImage, StaticItem, Thing};
use super::reference::pixel::{Fragment, ShadingContext};
use super::renderer::Renderer;
use crate::geometry::Rect;
use crate::raster::band::{RASTER_TILE, to_tile_coord};
use crate::raster::image::{SPAN_WIDTH, SpanImage};
use crate::raster::pixel::{get_alpha, scale_channel};
use crate::scene::{Fog, Scene};

/// A pick passes through pixels whose alpha is less than this.
const MIN_PICKED_ALPHA: u8 = 128;

impl Renderer {
    /// The sprite, tile or object that is visible at a pixel of the last frame, by its real
    /// outline. The pick passes through pixels that are under half opaque.
    ///
    /// For the cell under a pixel, see [`Scene::cell_under`].
    pub fn pick(&self, scene: &Scene, pixel: IVec2) -> Option<Thing> {
        let fragments = self.iter_fragments(scene, pixel);
        fragments
            .filter(|fragment| get_alpha(fragment.get_colour()) >= MIN_PICKED_ALPHA)
            .find_map(|fragment| fragment.thing)
    }

    /// Everything that is drawn at a pixel of the last frame, however faint or occluded, front
    /// first.
    pub fn pick_all(&self, scene: &Scene, pixel: IVec2) -> Vec<Thing> {
        let mut found = FxHashSet::default();
        self.iter_fragments(scene, pixel)
            .filter_map(|fragment| fragment.thing)
            .filter(|&thing| found.insert(thing))
            .collect()
    }

    /// Everything that has a pixel at least half opaque in a rectangle of the last frame, occluded
    /// or not. Sprites come first, in the order of their list.
    pub fn pick_rect(&self, scene: &Scene, rect: Rect) -> Vec<Thing> {
        let rect = rect.intersection(Rect::at(IVec2::ZERO, self.viewport.output_area.size()));
        if rect.is_empty() {
            return Vec::new();
        }
        let area = Rect {
            min: self.viewport.to_render_pixel(rect.min),
            max: self.viewport.to_render_pixel(rect.max - 1) + 1,
        };
        let sprites = self
            .get_world_items()
            .iter_items()
            .filter_map(|item| Some((item.thing?, item.image, area)));
        let rows = area.to_block_coords(RASTER_TILE);
        let static_items = (rows.min.y..rows.max.y).flat_map(|row| {
            let part = area.intersection(self.state.cache.get_band(row).area);
            self.iter_static_items(scene, part)
                .map(move |item| (item.instance.thing, item.image, part))
        });
        let images = ImageTable::new(scene, &self.state.variants);
        let mut found = FxHashSet::default();
        let picked = sprites.chain(static_items).filter(|(thing, image, area)| {
            image.area.overlaps(*area)
                && !found.contains(thing)
                && has_picked_pixel(&images, image, *area)
                && found.insert(*thing)
        });
        picked.map(|(thing, ..)| thing).collect()
    }

    /// Nearest first. Light changes no pixel's alpha, so picks omit it.
    fn iter_fragments(
        &self,
        scene: &Scene,
        surface_pixel: IVec2,
    ) -> impl Iterator<Item = Fragment> {
        let is_inside =
            Rect::at(IVec2::ZERO, self.viewport.output_area.size()).contains(surface_pixel);
        let fragments = is_inside.then(|| {
            let pixel = self.viewport.to_render_pixel(surface_pixel);
            let items = self.get_world_items();
            let band_index =
                (to_tile_coord(pixel).y - to_tile_coord(self.viewport.area.min).y) as usize;
            let ids = (0..items.chunk_count())
                .flat_map(|chunk_index| items.get_bin(chunk_index, band_index));
            let mut ids: Vec<_> = ids
                .copied()
                .filter(|&id| items.get_sorted(id).image.area.contains(pixel))
                .collect();
            ids.sort_unstable_by(|&a, &b| items.compare_items(a, b));
            let context = ShadingContext {
                images: ImageTable::new(scene, &self.state.variants),
                lighting: None,
                effects: &self.state.effects,
                has_diamonds: scene.map.grid().has_diamonds(),
            };
            let static_items = self.iter_static_items(scene, Rect::at(pixel, IVec2::ONE));
            context.collect_fragments(
                pixel,
                static_items,
                ids.into_iter().map(|id| items.get_item(id)),
            )
        });
        fragments
            .into_iter()
            .flat_map(|fragments| fragments.standing.into_iter().chain(fragments.ground))
    }

    /// The static items that overlap `area`, which is within one band, and that fog does not hide.
    fn iter_static_items<'a>(
        &'a self,
        scene: &'a Scene,
        area: Rect,
    ) -> impl Iterator<Item = StaticItem> + 'a {
        let (grid, has_fog) = (scene.map.grid(), self.is_lit && !scene.fog.is_clear());
        let is_hidden =
            move |position| has_fog && scene.fog.get(grid.cell_at(position)) == Fog::HIDDEN;
        let items = self.state.cache.get_band(to_tile_coord(area.min).y).layers.iter().flat_map(
            move |layer| {
                let items = layer.items.iter().filter(move |item| item.image.area.overlaps(area));
                items.map(move |item| layer.unpack_item(item, grid))
            },
        );
        items
            .filter(move |item| !item.instance.light_sampling.get_position().is_some_and(is_hidden))
    }
}

/// Whether `image` has a pixel in `area` whose modulated alpha is at least [`MIN_PICKED_ALPHA`].
fn has_picked_pixel(images: &ImageTable, image: &PositionedImage, area: Rect) -> bool {
    let (area, opacity) = (area.intersection(image.area), get_alpha(image.modulation));
    let is_picked = |pixel: u32| scale_channel(get_alpha(pixel), opacity) >= MIN_PICKED_ALPHA;
    let search = |image: &SpanImage, origin: IVec2| {
        let area = area.shifted(-origin);
        image.iter_spans(area).any(|(start, span)| {
            let is_in_area =
                |lane: usize| (area.min.x..area.max.x).contains(&(start.x + lane as i32));
            is_picked(span.0.into_iter().fold(0, u32::max))
                && (0..SPAN_WIDTH).any(|lane| is_in_area(lane) && is_picked(span.0[lane]))
        })
    };
    opacity >= MIN_PICKED_ALPHA && images.with_image(image, area, search).unwrap_or(false)
}
