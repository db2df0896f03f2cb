//! Rasterizes the ground of a cell from its [`Piece`], by shading signed distance fields with noise.
//! Each theme has thousands of pieces, so only those that a map uses are rasterized.

use glam::{DVec2, Vec2, Vec3, vec2, vec3};

use super::shapes::{Centreline, Shore};
use super::texture::Sample;
use super::theme::{Theme, rgb};
use crate::geometry::Grid;
use crate::terrain::{Piece, Sides, Terrain};

/// Half the width of an antialiased edge. Like the other lengths here, it is in cells.
const EDGE_HALF_WIDTH: f32 = 0.012;
/// How far the land reaches into a cell of sea.
const CLIFF_WIDTH: f32 = 0.13;
const BEACH_WIDTH: f32 = 0.52;
const RIVER_HALF_WIDTH: f32 = 0.29;
const ROAD_HALF_WIDTH: f32 = 0.22;
const PIPE_HALF_WIDTH: f32 = 0.23;
const FOAM: Vec3 = rgb(0xeefaff);
const KERB: Vec3 = rgb(0xd6d3c8);

pub(super) struct GroundRasterizer<'a> {
    theme: &'a Theme,
    piece: Piece,
    seam: bool,
    /// The step on the ground that is one pixel down the screen.
    down: Vec2,
    coast: Option<Shore>,
    /// The edges at which a beach tapers off.
    beach_ends: Option<Shore>,
    river: Option<Centreline>,
    centreline: Centreline,
}

impl<'a> GroundRasterizer<'a> {
    pub fn new(grid: &Grid, theme: &'a Theme, piece: Piece, seam: bool) -> Self {
        let closed = piece.joins | piece.coast.unwrap_or_default();
        let open = Sides::from_predicate(|step| !closed.steps().any(|other| other == step)).edges();
        let has_river = piece.terrain == Terrain::River || piece.river != Sides::NONE;
        Self {
            theme,
            piece,
            seam,
            down: grid.unproject(DVec2::Y).as_vec2(),
            coast: piece.coast.map(Shore::new),
            beach_ends: (piece.terrain == Terrain::Shoal).then(|| Shore::new(open)),
            river: has_river.then(|| Centreline::new(piece.river)),
            centreline: Centreline::new(piece.joins),
        }
    }

    pub fn rasterize(&self, samples: &[Option<Sample>]) -> Vec<[u8; 4]> {
        samples
            .iter()
            .map(|sample| sample.as_ref().map_or([0; 4], |s| self.shade_pixel(s)))
            .collect()
    }

    fn shade_pixel(&self, sample: &Sample) -> [u8; 4] {
        let rim = smoothstep(0.475, 0.5, sample.p.abs().max_element());
        let below = self.shade_land_and_water(sample) * (1.0 - 0.07 * rim);
        let colour = match self.piece.terrain {
            Terrain::Road => self.shade_road(below, sample),
            Terrain::BridgeAlongX | Terrain::BridgeAlongY => self.shade_bridge(below, sample),
            Terrain::Pipe => self.shade_pipe(below, sample.p),
            _ => below,
        };
        colour.extend(1.0).to_array().map(|channel| (channel * 255.0).round() as u8)
    }

    /// Returns the signed distance from `p` to the land, which is negative on it.
    fn get_land_distance(&self, p: Vec2, shore_noise: f32) -> f32 {
        let sea = self.coast.as_ref().map_or(-1.0, |coast| coast.distance(p) - CLIFF_WIDTH);
        let river = self.river.as_ref().map_or(-1.0, |river| RIVER_HALF_WIDTH - river.distance(p));
        sea.max(river) + 0.06 * shore_noise
    }

    fn shade_land_and_water(&self, sample: &Sample) -> Vec3 {
        let (theme, &Sample { p, shore_noise, ground_noise, pixel_noise, .. }) =
            (self.theme, sample);
        let land = theme.land[0].lerp(theme.land[1], 0.5 + 0.5 * ground_noise)
            * (1.0 + 0.03 * pixel_noise);
        let out = self.get_land_distance(p, shore_noise);
        if out < -0.1 {
            return land;
        }
        let beach =
            self.beach_ends.as_ref().map_or(0.0, |ends| smoothstep(0.0, 0.4, ends.distance(p)));
        // Where there is land a few pixels up the screen, the bank below it is visible.
        let drop = if self.coast.is_some() { 6.0 } else { 3.5 } * (1.0 - beach);
        let foot = out.min(self.get_land_distance(p - self.down * drop, shore_noise))
            - 0.02 * (1.0 - beach);
        let bank =
            theme.cliff * (1.0 + 0.22 * ground_noise + 0.08 * pixel_noise - 1.2 * out.max(0.0));
        let shore =
            self.shade_water(sample, foot, beach).lerp(bank, edge_coverage(foot) * (1.0 - beach));
        shore.lerp(
            land * (1.0 + 0.08 * smoothstep(-0.1, 0.0, out)),
            edge_coverage(out + 0.03 * pixel_noise * beach),
        )
    }

    fn shade_water(&self, sample: &Sample, from_bank: f32, beach: f32) -> Vec3 {
        let (theme, [shallow, deep]) = (self.theme, self.theme.water);
        let from_edge = from_bank - (BEACH_WIDTH - CLIFF_WIDTH) * beach;
        let from_coast = self.coast.as_ref().map_or(0.0, |coast| coast.distance(sample.p));
        let depth = 0.15 + 0.85 * smoothstep(0.1, 0.9, from_coast + 0.1 * sample.shore_noise);
        let water =
            shallow.lerp(deep, depth * (1.0 - 0.85 * beach)) * (1.0 + 0.035 * sample.wave_noise);
        let surf = 0.8 * smoothstep(0.06, 0.01, from_edge + 0.015 * sample.wave_noise);
        let water = water.lerp(FOAM, surf + 0.16 * smoothstep(0.62, 0.9, sample.wave_noise));
        let sand = theme.sand
            * (1.0 + 0.025 * sample.pixel_noise - 0.13 * smoothstep(-0.12, 0.0, from_edge));
        water.lerp(sand, edge_coverage(from_edge))
    }

    fn shade_road(&self, below: Vec3, sample: &Sample) -> Vec3 {
        let (step, along) = self.centreline.project_point(sample.p);
        let across = step.length();
        let crossing = self.piece.joins.steps().count() > 2 && along < 0.3;
        let dash = edge_coverage(((along * 2.0).rem_euclid(1.0) - 0.5).abs() - 0.24)
            * f32::from(!crossing);
        let tarmac =
            self.theme.road * (1.0 + 0.05 * sample.ground_noise + 0.03 * sample.pixel_noise);
        (below * (1.0 - 0.16 * smoothstep(ROAD_HALF_WIDTH + 0.08, ROAD_HALF_WIDTH + 0.02, across)))
            .lerp(KERB, edge_coverage(across - ROAD_HALF_WIDTH - 0.03))
            .lerp(tarmac, edge_coverage(across - ROAD_HALF_WIDTH))
            .lerp(FOAM, 0.8 * dash * edge_coverage(across - 0.016))
    }

    fn shade_bridge(&self, below: Vec3, sample: &Sample) -> Vec3 {
        let across = |drop: f32| self.centreline.distance(sample.p + self.down * drop);
        let half = ROAD_HALF_WIDTH + 0.08;
        let shadow = smoothstep(
            half + 0.06,
            half - 0.02,
            self.centreline.distance(sample.p - vec2(0.1, 0.13)),
        );
        let under =
            (below * (1.0 - 0.35 * shadow)).lerp(KERB * 0.55, edge_coverage(across(-3.0) - half));
        let deck = under.lerp(self.shade_road(KERB, sample), edge_coverage(across(0.0) - half));
        let rail = |drop: f32| edge_coverage((across(drop) - half + 0.03).abs() - 0.03);
        let sides =
            [0.0, 1.5].into_iter().fold(deck, |under, at| under.lerp(KERB * 0.68, rail(at)));
        sides.lerp(KERB * 1.12, rail(3.0))
    }

    fn shade_pipe(&self, below: Vec3, p: Vec2) -> Vec3 {
        let shadow = smoothstep(
            PIPE_HALF_WIDTH + 0.12,
            PIPE_HALF_WIDTH - 0.04,
            self.centreline.distance(p - vec2(0.07, 0.07)),
        );
        let (step, along) = self.centreline.project_point(p + self.down * 2.0);
        let collar = smoothstep(0.39, 0.42, along.abs());
        let seam = f32::from(self.seam) * edge_coverage(along.abs() - 0.22);
        let radius = PIPE_HALF_WIDTH + 0.03 * collar.max(seam);
        let normal =
            (step / radius).extend((1.0 - step.length_squared() / radius.powi(2)).max(0.0).sqrt());
        let lit = normal.dot(vec3(-0.45, -0.4, 0.8)).max(0.0);
        let stripe = if (along.abs() * 9.0) as i32 % 2 == 0 { 0xf0b429 } else { 0x4a4036 };
        let metal = rgb(0x9fb0b4).lerp(rgb(0x6b7a85), collar).lerp(rgb(stripe), seam);
        let shaded = metal * (0.4 + 0.7 * lit) + 0.22 * lit.powi(14);
        (below * (1.0 - 0.4 * shadow)).lerp(shaded, edge_coverage(step.length() - radius))
    }
}

/// Interpolates smoothly from 0 at `from` to 1 at `to`.
fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Returns the fraction of a pixel on the negative side of an edge.
fn edge_coverage(distance: f32) -> f32 {
    smoothstep(EDGE_HALF_WIDTH, -EDGE_HALF_WIDTH, distance)
}
