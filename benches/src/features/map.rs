//! Features of the map: boxes, raised floors, animated and edited tiles, and image layers.

use std::hint::black_box;

use anyhow::{Context, Result};
use fastrand::Rng;
use isoframe::glam::BVec2;
use isoframe::{Animation, ArtId, Backdrop, DVec2, IVec2, Layer, LayerKind, Level, Map, Object};
use isoframe::{Rect, Scene, Traits, dvec2, ivec2};
use isoframe_workload::{Workload, measure_time};

use crate::art::{generate_box, generate_image};
use crate::city;
use crate::scenario::Scenario;

const ANIMATION_COUNT: usize = 100;
const GLASS_BOX_COUNT: usize = 300;
pub const GLASS_HEIGHT: i32 = 48;
const RAISED_FLOOR_HEIGHT: f64 = 32.0;

/// Repeats the tiles of `map` over `side` by `side` cells with the same centre.
pub fn repeat_tiles(map: &mut Map, side: i32) {
    let pattern = map.bounds;
    let bounds = Rect::at(pattern.min + pattern.size() / 2 - side / 2, IVec2::splat(side));
    map.bounds = bounds;
    for layer in map.layers_mut().iter_mut().filter(|layer| layer.tiles().next().is_some()) {
        let original = layer.clone();
        let wrap_cell = |cell: IVec2| pattern.min + (cell - pattern.min).rem_euclid(pattern.size());
        for y in bounds.min.y..bounds.max.y {
            let cells = (bounds.min.x..bounds.max.x).map(|x| wrap_cell(ivec2(x, y)));
            let row: Vec<_> = cells.map(|cell| original.tile(cell)).collect();
            layer.set_row(ivec2(bounds.min.x, y), &row);
        }
    }
}

/// In every frame, changes the opacity of the layer above the ground that has the most tiles.
pub fn fade_layer(scenario: &mut Scenario) -> Result<()> {
    let Workload { scene, camera, .. } = &mut scenario.runner.workload;
    let layers = scene.map.layers().iter().enumerate().skip(1);
    let visible =
        layers.filter(|(index, layer)| layer.visible && !camera.hidden_layers.contains(index));
    let fullest = visible.max_by_key(|(_, layer)| layer.tiles().count());
    let (index, _) = fullest.context("the map has no visible layer above its first")?;
    // The layer is found by name, since inserting a sky changes its index.
    let name = "fading layer";
    scene.map.layers_mut()[index].name = name.into();
    scenario.add_update(move |Workload { scene, frame_index, .. }| {
        let index = scene.map.find_layer(name).expect("no feature removes a layer");
        scene.map.layers_mut()[index].opacity = 0.2 + (*frame_index % 60) as f64 / 80.0;
    });
    Ok(())
}

/// Adds the buildings of the city, and keeps the sprites on its streets.
pub fn add_boxes(scenario: &mut Scenario) -> Result<()> {
    scenario.add_update(|workload| city::move_sprites_to_streets(&mut workload.scene));
    city::add_buildings(&mut scenario.runner.workload.scene, true)
}

/// Covers the map with raised floors of 14x14 cells, 2 cells apart, and lifts the sprites onto
/// them.
pub fn add_raised_floors(scenario: &mut Scenario) -> Result<()> {
    let is_raised = |cell: IVec2| cell.rem_euclid(IVec2::splat(16)).max_element() < 14;
    let scene = &mut scenario.runner.workload.scene;
    let tile = generate_box(&mut scene.art, IVec2::ONE, 0, 255)?;
    let mut layer = Layer::raised("raised floors", RAISED_FLOOR_HEIGHT);
    for cell in scene.map.bounds.points().filter(|&cell| is_raised(cell)) {
        layer.set_tile(cell, Some(tile.into()));
    }
    scene.map.add_layer(layer);
    scenario.add_update(move |Workload { scene, .. }| {
        for sprite in &mut scene.sprites {
            let cell = scene.map.grid().cell_at(sprite.position);
            sprite.z = if is_raised(cell) { RAISED_FLOOR_HEIGHT } else { 0.0 };
        }
    });
    Ok(())
}

/// Puts a flat animated tile on one cell in 10. The animations have frame durations of 100 to 299
/// ms.
pub fn add_animated_tiles(scenario: &mut Scenario) -> Result<()> {
    let (scene, mut rng) = (&mut scenario.runner.workload.scene, Rng::with_seed(5));
    let mut animations = Vec::new();
    for _ in 0..ANIMATION_COUNT * scenario.size_factor {
        let duration_ms = rng.u32(100..300);
        let generate_frame =
            |alpha| Ok((generate_box(&mut scene.art, IVec2::ONE, 0, alpha)?, duration_ms));
        let frames = [255, 220, 180, 220].into_iter().map(generate_frame).collect::<Result<_>>()?;
        animations.push(scene.art.add_animation(Animation { frames, once: false })?);
    }
    let mut layer = Layer::new("animated tiles");
    layer.traits.level = Some(Level::Ground);
    for cell in scene.map.bounds.points() {
        if rng.u32(..10) == 0 {
            layer.set_tile(cell, rng.choice(&animations).map(|&art| art.into()));
        }
    }
    scene.map.add_layer(layer);
    Ok(())
}

/// Adds or removes 10 standing tiles near the camera in every frame.
pub fn edit_tiles(scenario: &mut Scenario) -> Result<()> {
    let (scene, mut rng) = (&mut scenario.runner.workload.scene, Rng::with_seed(6));
    let (tile, name) = (generate_box(&mut scene.art, IVec2::ONE, 32, 255)?, "edited tiles");
    scene.map.add_layer(Layer::new(name));
    scenario.add_update(move |Workload { scene: Scene { map, .. }, camera, .. }| {
        let index = map.find_layer(name).expect("no feature removes a layer");
        for _ in 0..10 {
            let offset = ivec2(rng.i32(-12..12), rng.i32(-12..12));
            let cell = map.grid().cell_at(camera.position) + offset;
            let toggled = map.tile(index, cell).xor(Some(tile.into()));
            map.set_tile(index, cell, toggled).expect("the layer exists");
        }
    });
    Ok(())
}

/// Adds an opaque parallax layer behind the map.
pub fn add_sky(scenario: &mut Scenario) -> Result<()> {
    let Workload { scene, camera, .. } = &mut scenario.runner.workload;
    let layer = generate_parallax_layer(scene, |_| 255)?;
    scene.map.layers_mut().insert(0, layer);
    camera.hidden_layers.iter_mut().for_each(|index| *index += 1);
    Ok(())
}

/// Adds an overhead parallax layer of translucent discs, which cover a fifth of the view.
pub fn add_clouds(scenario: &mut Scenario) -> Result<()> {
    let scene = &mut scenario.runner.workload.scene;
    let compute_alpha = |pixel: IVec2| (128.0 - (pixel - 256).as_vec2().length()) as u8;
    let mut layer = generate_parallax_layer(scene, compute_alpha)?;
    layer.traits.level = Some(Level::Overhead);
    scene.map.add_layer(layer);
    Ok(())
}

/// Covers the map with a translucent image layer, and times a full-screen `pick_rect` in place of
/// the draw call.
pub fn measure_pick_rect(scenario: &mut Scenario) -> Result<()> {
    let scene = &mut scenario.runner.workload.scene;
    for _ in 0..scenario.size_factor {
        let mut layer = generate_parallax_layer(scene, |_| 100)?;
        layer.parallax = DVec2::ONE;
        scene.map.add_layer(layer);
    }
    scenario.measure_frame = |runner| {
        runner.draw_frame();
        let rect = Rect::at(IVec2::ZERO, runner.workload.size);
        measure_time(|| _ = black_box(runner.renderer.pick_rect(&runner.workload.scene, rect)))
    };
    Ok(())
}

/// Returns a layer of one repeated 512x512 image, which scrolls at half the rate of the map.
fn generate_parallax_layer(
    scene: &mut Scene,
    compute_alpha: impl Fn(IVec2) -> u8,
) -> Result<Layer> {
    let shade_pixel = |pixel| [200, 220, 255, compute_alpha(pixel)];
    let art = generate_image(&mut scene.art, IVec2::splat(512), shade_pixel)?;
    let mut layer = Layer::new("parallax");
    layer.image = Some(Backdrop { art, corner: DVec2::ZERO, repeat: BVec2::TRUE });
    layer.parallax = DVec2::splat(0.5);
    Ok(layer)
}

/// Adds intersecting translucent boxes as map objects.
pub fn add_glass_objects(scenario: &mut Scenario) -> Result<()> {
    let (art, positions) = generate_glass_boxes(scenario)?;
    let mut layer = Layer::new("glass");
    layer.kind = LayerKind::Objects;
    for (position, z) in positions {
        let traits = Traits { size_z: Some(GLASS_HEIGHT.into()), z: Some(z), ..Traits::default() };
        layer.add_object(Object { traits, ..Object::new(art, position) });
    }
    scenario.runner.workload.scene.map.add_layer(layer);
    Ok(())
}

/// Returns the image of a translucent box, and random positions and heights within the 3x3 cells
/// at the camera.
pub fn generate_glass_boxes(scenario: &mut Scenario) -> Result<(ArtId, Vec<(DVec2, f64)>)> {
    let (workload, mut rng) = (&mut scenario.runner.workload, Rng::with_seed(7));
    let art = generate_box(&mut workload.scene.art, IVec2::ONE, GLASS_HEIGHT, 100)?;
    let positions = (0..GLASS_BOX_COUNT * scenario.size_factor).map(|_| {
        (workload.camera.position + 3.0 * dvec2(rng.f64(), rng.f64()), rng.u32(..100).into())
    });
    Ok((art, positions.collect()))
}
