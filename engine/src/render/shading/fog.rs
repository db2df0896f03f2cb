//! Sampling the fog of war, with a soft edge between cells.

use glam::{DVec2, IVec2, ivec2};

use crate::geometry::{Grid, Rect, floor_to_i64};
use crate::raster::kernels::light::LATTICE_STEP;
use crate::render::view::FrameView;
use crate::scene::{Fog, Map};

/// The most cells by which fog is extended beyond the map's border.
const MAX_BORDER_WIDTH: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct FogSampler<'a> {
    fog: &'a Fog,
    map: &'a Map,
    grid: &'a Grid,
    /// How far beyond a cell, in cells, the samples that affect its pixels can lie.
    border_width: i32,
    /// The cells that may be beyond the border and near a cell that was set.
    border_region: Rect,
}

impl<'a> FogSampler<'a> {
    /// `None` if every cell is clear.
    pub fn new(view: &FrameView<'a>) -> Option<Self> {
        let (fog, map) = (&view.scene.fog, &view.scene.map);
        let step = view.to_world(LATTICE_STEP.as_dvec2()) / map.grid().cell_size();
        let border_width = (step.element_sum().ceil() as i32).clamp(1, MAX_BORDER_WIDTH - 1) + 1;
        // Without declared bounds, a map whose ground is an image has no known border.
        let is_unbounded =
            map.bounds.is_empty() && map.layers().iter().any(|layer| layer.image.is_some());
        let has_border =
            fog.fill_value() != Fog::CLEAR && !fog.extent().is_empty() && !is_unbounded;
        let border_region =
            if has_border { fog.extent().grown(2 * border_width) } else { Rect::default() };
        (!fog.is_clear()).then_some(Self {
            fog,
            map,
            grid: map.grid(),
            border_width,
            border_region,
        })
    }

    /// Whether the fog hides an item that stands at `position`.
    #[inline(always)]
    pub fn is_hidden(&self, position: DVec2) -> bool {
        self.fog.get(self.grid.cell_at(position)) == Fog::HIDDEN
    }

    /// The visibility at `position`, interpolated between the centres of cells. The soft edge lies
    /// entirely in the brighter cell, so that nothing of a hidden one shows.
    #[inline(always)]
    pub fn sample(&self, position: DVec2) -> u8 {
        if self.grid.is_hexagonal() {
            let cell = self.grid.cell_at(position);
            return self.fog.get_explicit(cell).unwrap_or_else(|| self.get_implicit(cell));
        }
        let first =
            ivec2(floor_to_i64(position.x - 0.5) as i32, floor_to_i64(position.y - 0.5) as i32);
        let explicit = self.fog.get_quad(self.grid, first);
        let quad: [u8; 4] = std::array::from_fn(|index| {
            let point = first.wrapping_add(ivec2(index as i32 % 2, index as i32 / 2));
            explicit[index].unwrap_or_else(|| self.get_implicit(self.grid.from_lattice(point)))
        });
        if quad == [quad[0]; 4] {
            return quad[0];
        }
        let (weight, [a, b, c, d]) = (position - 0.5 - first.as_dvec2(), quad.map(f64::from));
        let own = quad[usize::from(weight.x >= 0.5) + 2 * usize::from(weight.y >= 0.5)];
        let (top, bottom) = (a + (b - a) * weight.x, c + (d - c) * weight.x);
        let sharpened = 2.0 * (top + (bottom - top) * weight.y) - f64::from(own);
        ((sharpened.max(a.min(b).min(c).min(d)) + 0.5) as u8).min(own)
    }

    /// The visibility of a cell that was not set.
    #[inline(always)]
    fn get_implicit(&self, cell: IVec2) -> u8 {
        if !self.border_region.contains(cell) || self.map.bounds.contains(cell) {
            return self.fog.fill_value();
        }
        self.extend_border(cell)
    }

    /// A cell beyond the map takes the value of the nearest cells that were set, as a texture is
    /// clamped to its edge. Otherwise the fill value would darken the map's border.
    #[cold]
    fn extend_border(&self, cell: IVec2) -> u8 {
        let (fill_value, point) = (self.fog.fill_value(), self.grid.to_lattice(cell));
        if self.map.layers().iter().any(|layer| layer.tile(cell).is_some()) {
            return fill_value;
        }
        let get_nearest = |distance: i32| {
            let side = (-distance..distance).map(|along| ivec2(along, distance));
            let steps = side.flat_map(|step| [step, step.perp(), -step, -step.perp()]);
            steps
                .filter_map(|step| {
                    self.fog.get_explicit(self.grid.from_lattice(point.wrapping_add(step)))
                })
                .max()
        };
        (1..=self.border_width)
            .find_map(get_nearest)
            .map_or(fill_value, |value| value.max(fill_value))
    }
}
