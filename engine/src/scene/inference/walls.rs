//! Recognises thin walls, arches and large footprints by fitting lines to the lower outline of a
//! standing tile, which is where it meets the ground.

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};
use rustc_hash::FxHashMap;

use super::scope::Scope;
use super::silhouette::Silhouette;
use crate::geometry::{Bounds, Rect, Volume};
use crate::scene::ground_plan::{GroundPlan, GroundPlans, Wall};
use crate::scene::{Layer, Level, Object, Scene, Tile};

/// The range of a thin wall's thickness, in cells. A thicker one would reach the cell's centre.
const MIN_THICKNESS: f64 = 1.0 / 16.0;
const MAX_THICKNESS: f64 = 1.0 / 3.0;
/// The distance in cells by which a wall may miss its expected position or length.
const POSITION_TOLERANCE: f64 = 0.15;
/// The columns that are sampled in each half of a corner.
const CORNER_COLUMNS: [f64; 3] = [0.15, 0.35, 0.6];
/// The spacing in columns of the samples along the base of a large tile.
const BASE_SAMPLE_SPACING: f64 = 0.25;
/// The maximum side of an inferred footprint, in cells.
const MAX_FOOTPRINT_SIZE: f64 = 32.0;
/// The greatest distance in cells at which an object is tested against a wall.
const MAX_OBJECT_RADIUS: f64 = 8.0;
/// With a greater product of objects and layers of walls, walls get no boxes.
const MAX_BOX_TEST_COUNT: usize = 1 << 16;

/// The ground plans of each layer.
pub(super) fn infer_ground_plans(scope: &Scope) -> Vec<Option<Arc<GroundPlans>>> {
    let (scene, mut cache) = (scope.scene, FxHashMap::default());
    let mut infer_layer = |layer: &Layer| {
        let is_standing = |art| {
            let role = scene.tile_role(layer, Tile::from(art));
            role.is_some_and(|role| {
                role.level == Level::Sprite && role.blocked.is_none() && !role.marked
            })
        };
        let is_eligible = scope.includes_layer(layer)
            && layer.offset == DVec2::ZERO
            && !layer.extent().is_empty();
        let art = layer.used_art(&scene.art).take_while(|_| is_eligible);
        let keys = art
            .filter(|&art| scope.includes_art(art) && is_standing(art))
            .flat_map(|art| [(art, false), (art, true)]);
        let plans = keys.filter_map(|key| {
            let recognise = || recognise_ground_plan(Silhouette::new(scene, key.0, key.1)?);
            Some((key, (*cache.entry(key).or_insert_with(recognise))?))
        });
        let plans: FxHashMap<_, _> = plans.collect();
        (!plans.is_empty()).then_some(GroundPlans { plans, has_boxes: false })
    };
    let layers = scene.map.layers();
    let plans: Vec<_> = layers.iter().map(&mut infer_layer).collect();
    if plans.iter().all(Option::is_none) || scope.describes_geometry() {
        return Vec::new();
    }
    let objects =
        layers.iter().flat_map(|layer| layer.objects().map(move |(_, object)| (layer, object)));
    let objects: Vec<_> = objects.filter(|(_, object)| object.tile.is_some()).collect();
    let is_testable = objects.len() * plans.iter().flatten().count() <= MAX_BOX_TEST_COUNT;
    let has_boxes = is_testable
        && layers.iter().zip(&plans).all(|(layer, plans)| {
            plans
                .iter()
                .all(|plans| objects.iter().all(|&object| keeps_order(scene, layer, plans, object)))
        });
    plans.into_iter().map(|plans| Some(Arc::new(GroundPlans { has_boxes, ..plans? }))).collect()
}

/// Whether the boxes of the walls in `layer` order an object as their centres do. If not, they
/// could change Tiled's order.
fn keeps_order(
    scene: &Scene,
    layer: &Layer,
    plans: &GroundPlans,
    (object_layer, object): (&Layer, &Object),
) -> bool {
    let (grid, Some(role)) = (scene.map.grid(), scene.object_role(object_layer, object)) else {
        return true;
    };
    let foot = scene.get_object_base(object_layer, object, &role);
    let image_size = object.tile.and_then(|tile| scene.art.size(tile.art)).unwrap_or_default();
    let size = object.size.unwrap_or(image_size.as_dvec2()).abs();
    let width = if object.rotation == 0.0 { size.x } else { 2.0 * size.length() };
    let half_width = width / grid.cell_size().x + 0.5 + MAX_THICKNESS;
    let radius = (half_width / 2.0 + 0.75).min(MAX_OBJECT_RADIUS) as i32 + 1;
    Rect::at(foot.floor().as_ivec2(), IVec2::ONE).grown(radius).points().all(|point| {
        let plan = layer.tile(grid.from_lattice(point)).and_then(|tile| plans.get(tile));
        let Some(bounds) = plan.and_then(|plan| plan.get_box_bounds()) else { return true };
        let centre = point.as_dvec2() + 0.5 + bounds.centre();
        let wall = Volume::from_box(centre, 0.0, (bounds.max - bounds.min).extend(1.0));
        let (by_box, offset) =
            (Volume::from_column(foot, 0.0).compare_depth(&wall, true), foot - centre);
        (offset.x - offset.y).abs() > half_width
            || by_box == 0
            || f64::from(by_box) * offset.element_sum() > 0.0
    })
}

fn recognise_ground_plan(silhouette: Silhouette) -> Option<GroundPlan> {
    let [left, right] = silhouette.get_column_range();
    if right - left < 1.0 + MAX_THICKNESS + POSITION_TOLERANCE {
        let (wall, is_open) = fit_wall(silhouette).or_else(|| {
            fit_wall(silhouette.mirrored()).map(|(wall, is_open)| (wall.transposed(), is_open))
        })?;
        // A closed wall through the middle blocks the cell, as any standing tile does.
        return if is_open {
            Some(GroundPlan::Arch(wall))
        } else {
            wall.is_on_edge().then_some(GroundPlan::Wall(wall))
        };
    }
    if left.abs().max(right.abs()) < 1.0 + POSITION_TOLERANCE {
        return fit_corner(silhouette).map(|wall| GroundPlan::Corner([wall, wall.transposed()]));
    }
    fit_footprint(silhouette).map(GroundPlan::Solid)
}

/// The x of the ground point at the bottom of `column`.
fn measure_front(silhouette: Silhouette, column: f64) -> Option<f64> {
    Some(column / 2.0 - silhouette.find_bottom(column)? / silhouette.cell_height)
}

/// A wall along y, whose visible face is at x = `front`.
fn make_wall(front: f64, thickness: f64, height: f64) -> Wall {
    let thickness = thickness.clamp(MIN_THICKNESS, MAX_THICKNESS);
    let front = front.clamp(thickness - 0.5, 0.5);
    let bounds = Bounds { min: dvec2(front - thickness, -0.5), max: dvec2(front, 0.5) };
    Wall { bounds, normal: IVec2::new(if bounds.centre().x < 0.0 { -1 } else { 1 }, 0), height }
}

/// Fits one wall along y, and returns whether it has a doorway.
fn fit_wall(silhouette: Silhouette) -> Option<(Wall, bool)> {
    let ([left, right], cell_height) = (silhouette.get_column_range(), silhouette.cell_height);
    let (front, thickness) = (right - 0.5, right - left - 1.0);
    // The height of the lower outline above the wall's base line, in cell heights.
    let get_gap = |distance: f64| {
        measure_front(silhouette, right - distance).map_or(f64::INFINITY, |x| front - x)
    };
    let tolerance = silhouette.tolerance() / cell_height;
    let gaps = [0.3, 0.5, 0.7].map(get_gap);
    let is_grounded = [0.06, 0.94].iter().all(|&distance| get_gap(distance).abs() <= tolerance)
        && gaps.iter().all(|&gap| gap >= -tolerance)
        && thickness >= -POSITION_TOLERANCE
        && front.abs() <= 0.5 + POSITION_TOLERANCE;
    // The rails of a fence leave a low gap.
    let (is_open, is_closed) = (gaps[1] >= 0.75, gaps.iter().all(|&gap| gap <= 0.5));
    (is_grounded && (is_open || is_closed)).then_some(())?;
    let get_height = |distance: f64| {
        let base = ((right - distance) / 2.0 - front + thickness.max(0.0)) * cell_height;
        Some(silhouette.find_top(right - distance)? - base)
    };
    // A vertical slice of a building has the same lower outline, but not a level top.
    let height = get_height(0.9)?;
    (is_open || (get_height(0.4)? - height).abs() <= silhouette.tolerance()).then_some(())?;
    Some((make_wall(front, thickness, height), is_open))
}

/// Fits two walls that meet at the farthest corner, and returns the one along y. The outline of a
/// near corner is not distinctive: solid cliffs have the same.
fn fit_corner(silhouette: Silhouette) -> Option<Wall> {
    let front = measure_front(silhouette, -CORNER_COLUMNS[1])?;
    let is_straight = |view: Silhouette| {
        let is_on_front = |x: f64| (x - front).abs() * view.cell_height <= view.tolerance();
        CORNER_COLUMNS.iter().all(|column| measure_front(view, -column).is_some_and(is_on_front))
    };
    let is_on_edge = (-POSITION_TOLERANCE..=MAX_THICKNESS).contains(&(front + 0.5));
    (is_on_edge && is_straight(silhouette) && is_straight(silhouette.mirrored())).then_some(())?;
    let height =
        silhouette.find_top(CORNER_COLUMNS[2])? - silhouette.find_bottom(CORNER_COLUMNS[2])?;
    Some(make_wall(front, front + 0.5, height))
}

/// Fits the V of the two near edges of a footprint that is larger than a cell.
fn fit_footprint(silhouette: Silhouette) -> Option<Bounds> {
    let ([left, right], half_height) =
        (silhouette.get_column_range(), silhouette.cell_height / 2.0);
    (right - left <= 2.0 * MAX_FOOTPRINT_SIZE).then_some(())?;
    let columns = ((left / BASE_SAMPLE_SPACING) as i32..=(right / BASE_SAMPLE_SPACING) as i32)
        .map(|n| f64::from(n) * BASE_SAMPLE_SPACING);
    let bottoms: Vec<_> = columns
        .map(|column| (column, silhouette.find_bottom(column).unwrap_or(f64::INFINITY)))
        .collect();
    let (apex_index, &(apex, bottom)) =
        bottoms.iter().enumerate().min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
    let is_on_edge = |&&(column, height): &&(f64, f64)| {
        (height - bottom - (column - apex).abs() * half_height).abs() <= silhouette.tolerance()
    };
    let counts = [
        bottoms[..apex_index].iter().rev().take_while(is_on_edge).count(),
        bottoms[apex_index + 1..].iter().take_while(is_on_edge).count(),
    ];
    let size = DVec2::from(counts.map(|count| ((count + 1) as f64 * BASE_SAMPLE_SPACING).floor()));
    let corner = (dvec2(apex, -apex) - bottom / half_height) / 2.0;
    // A flat image of the footprint, such as a paved square, is not an obstacle.
    let flat_top = bottom + 2.0 * size.min_element() * half_height;
    (silhouette.find_top(apex)? >= flat_top + silhouette.cell_height).then_some(())?;
    let is_large = size.min_element() >= 1.0 && size.max_element() >= 2.0;
    (is_large && corner.abs().max_element() <= MAX_FOOTPRINT_SIZE)
        .then(|| Bounds { min: corner - size, max: corner })
}
