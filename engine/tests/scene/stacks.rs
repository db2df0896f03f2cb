//! Geometry that is inferred from the art of stacked blocks.

use isoframe::{
    ArtId, Camera, DVec2, IVec2, Layer, Level, Object, PathEnd, Place, Rect, Renderer, Scene,
    Sprite, Surface, Value, WalkMap, dvec2, ivec2,
};

use crate::add_image;

const VIEW_SIZE: IVec2 = ivec2(600, 400);
const FLOOR: Rect = Rect { min: IVec2::ZERO, max: ivec2(9, 9) };
const PLATEAU: Rect = Rect { min: ivec2(3, 3), max: ivec2(6, 6) };
const WHITE: u32 = 0xff_ffff;

/// A solid on a 64x32 cell, with its top at `get_top` of the column from -1 to 1. Its outline
/// extends `overhang` pixels up and down.
fn add_solid(scene: &mut Scene, red: u8, overhang: f64, get_top: impl Fn(f64) -> f64) -> ArtId {
    let pixels = Rect::new(0, 0, 64, 72).points().flat_map(|pixel| {
        let (column, height) = ((f64::from(pixel.x) - 31.5) / 32.0, 51.5 - f64::from(pixel.y));
        let edge = 16.0 * (1.0 - column.abs()) + overhang;
        let is_inside = (-edge..get_top(column) + edge).contains(&height);
        [red, 3 * pixel.x as u8, 3 * pixel.y as u8, if is_inside { 255 } else { 0 }]
    });
    let art = scene.art.add(64, 72, &pixels.collect::<Vec<u8>>()).unwrap();
    scene.art.update(art, |info| info.offset.y = 4).unwrap();
    art
}

fn add_block(scene: &mut Scene, height: f64) -> ArtId {
    add_solid(scene, height as u8, 0.0, |_| height)
}

fn add_layer(scene: &mut Scene, lift: f64, cells: Rect, art: ArtId) -> usize {
    let mut layer = Layer::new("blocks");
    layer.offset.y = -lift;
    cells.points().for_each(|cell| _ = layer.set_tile(cell, Some(art.into())));
    scene.map.add_layer(layer)
}

pub fn create_floor(thickness: f64) -> Scene {
    let mut scene = Scene::default();
    scene.map.bounds = FLOOR;
    let art = add_block(&mut scene, thickness);
    add_layer(&mut scene, 0.0, FLOOR, art);
    scene
}

/// A plateau of cubes on a floor of cubes: by layer offset, by shifted cells and by tile offset.
fn create_plateaus() -> [Scene; 3] {
    [(32.0, 0, 0), (0.0, 1, 0), (0.0, 0, 32)].map(|(layer_lift, cell_shift, tile_lift)| {
        let mut scene = create_floor(32.0);
        let cube = add_block(&mut scene, 32.0);
        scene.art.update(cube, |info| info.offset.y -= tile_lift).unwrap();
        add_layer(&mut scene, layer_lift, PLATEAU.shifted(IVec2::splat(-cell_shift)), cube);
        scene.settle_floor();
        scene
    })
}

fn make_camera() -> Camera {
    Camera::looking_at(dvec2(4.0, 4.0))
}

pub fn render(scene: &Scene) -> Vec<u32> {
    let (mut pixels, [width, height]) =
        (vec![0; VIEW_SIZE.element_product() as usize], VIEW_SIZE.as_uvec2().to_array());
    Renderer::new().draw(scene, &make_camera(), Surface::new(&mut pixels, width, height).unwrap());
    pixels
}

/// The number of rows that are visible of a sprite of 2x40 pixels.
pub fn count_visible_rows(scene: &Scene, position: DVec2, z: f64) -> usize {
    let mut scene = scene.clone();
    let art = add_image(&mut scene, 2, 40);
    scene.sprites.push(Sprite { z, ..Sprite::new(art, position) });
    render(&scene).into_iter().filter(|&pixel| pixel & WHITE == WHITE).count() / 2
}

pub fn search(scene: &Scene, from: Place, to: Place) -> PathEnd {
    WalkMap::new(scene).path(from, to, 1000).end
}

#[test]
fn walkers_stand_on_top_faces_and_clicks_pick_them() {
    for scene in create_plateaus() {
        let (walk_map, camera) = (WalkMap::new(&scene), make_camera());
        for cell in FLOOR.points() {
            let expected = if PLATEAU.contains(cell) { 64.0 } else { 32.0 };
            assert_eq!(Vec::from_iter(walk_map.floors(cell)), [expected], "{cell}");
        }
        for (cell, z) in
            [(ivec2(3, 3), 64.0), (ivec2(5, 5), 64.0), (ivec2(6, 6), 32.0), (ivec2(0, 8), 32.0)]
        {
            let pixel = camera.to_screen(scene.map.grid(), VIEW_SIZE, cell.as_dvec2() + 0.5, z);
            assert_eq!(scene.cell_under(&camera, VIEW_SIZE, pixel.as_ivec2()), (cell, z));
        }
    }
}

#[test]
fn sprites_are_on_before_and_behind_the_blocks() {
    for scene in create_plateaus() {
        assert_eq!(count_visible_rows(&scene, dvec2(3.1, 3.1), 64.0), 40);
        assert_eq!(count_visible_rows(&scene, dvec2(6.1, 4.5), 32.0), 40);
        // The plateau's far edge is 8 pixels below the foot on screen, and rises by 32.
        assert_eq!(count_visible_rows(&scene, dvec2(2.75, 4.5), 32.0), 16);
        assert_eq!(count_visible_rows(&scene, dvec2(0.5, 6.5), 0.0), 40);
    }
}

#[test]
fn a_walker_passes_under_a_lintel() {
    let mut scene = create_floor(0.0);
    let cube = add_block(&mut scene, 32.0);
    add_layer(&mut scene, 64.0, Rect::new(4, 0, 1, 9), cube);
    scene.settle_floor();
    assert_eq!(search(&scene, dvec2(0.5, 4.5).into(), dvec2(8.5, 4.5).into()), PathEnd::Reached);
    assert!(WalkMap::new(&scene).floors(ivec2(4, 4)).eq([0.0, 96.0]));
}

#[test]
fn half_blocks_ramps_and_stairs_lead_to_the_next_level() {
    type TopProfile = fn(f64) -> f64;
    let tops: [(TopProfile, PathEnd); 5] = [
        (|_| 32.0, PathEnd::Unreachable),
        (|_| 16.0, PathEnd::Reached),
        (|column| 32.0 * (1.0 - column.max(0.0)), PathEnd::Reached),
        (|column| 32.0 * column.max(0.0), PathEnd::Reached),
        (|column| 8.0 * (4.0 * (1.0 - column.max(0.0))).ceil(), PathEnd::Reached),
    ];
    for (index, (get_top, expected)) in tops.into_iter().enumerate() {
        let [mut scene, ..] = create_plateaus();
        let art = add_solid(&mut scene, 0, 0.0, get_top);
        scene.map.set_tile(1, ivec2(6, 4), Some(art.into())).unwrap();
        scene.settle_floor();
        let (from, to) = (
            Place { position: dvec2(8.5, 4.5), z: 32.0 },
            Place { position: dvec2(4.5, 4.5), z: 64.0 },
        );
        assert_eq!(search(&scene, from, to), expected, "{index}");
    }
}

#[test]
fn shifted_layers_stack_and_follow_edits() {
    let [_, mut scene, _] = create_plateaus();
    let cube = add_block(&mut scene, 32.0);
    add_layer(&mut scene, 0.0, Rect::new(0, 7, 2, 1), cube);
    let upper = add_layer(&mut scene, 0.0, Rect::new(2, 2, 1, 1), cube);
    scene.settle_floor();
    let shifts =
        scene.map.layers().iter().map(|layer| layer.inferred_geometry().unwrap().cell_shift);
    assert!(shifts.eq([0, 1, 1, 2]));
    let mut walk_map = WalkMap::new(&scene);
    assert!(walk_map.floors(ivec2(4, 4)).eq([96.0]));
    scene.map.set_tile(upper, ivec2(2, 2), None).unwrap();
    walk_map.update(&scene);
    assert!(walk_map.floors(ivec2(4, 4)).eq([64.0]));
}

#[test]
fn objects_and_hidden_layers_block_the_floor_that_they_appear_on() {
    let [mut scene, ..] = create_plateaus();
    let (tree, marker) = (add_image(&mut scene, 8, 60), add_block(&mut scene, 0.0));
    let mut objects = Layer::new("objects");
    // On screen, these are on the plateau at (4.5, 4.5) and on the floor at (7.5, 1.5).
    objects.add_object(Object::new(tree, dvec2(2.5, 2.5)));
    objects.add_object(Object::new(tree, dvec2(6.5, 0.5)));
    scene.map.add_layer(objects);
    let hidden = add_layer(&mut scene, 0.0, Rect::new(0, 8, 1, 1), marker);
    let layer = &mut scene.map.layers_mut()[hidden];
    (layer.visible, layer.traits.blocked) = (false, Some(true));
    scene.settle_floor();
    let walk_map = WalkMap::new(&scene);
    let closed = FLOOR.points().filter(|&cell| walk_map.floors(cell).count() == 0);
    assert_eq!(Vec::from_iter(closed), [ivec2(7, 1), ivec2(4, 4), ivec2(0, 8)]);
}

#[test]
fn properties_take_precedence_and_walls_on_a_flat_floor_are_not_stacks() {
    let edits: [fn(&mut Scene); 3] = [
        |scene| _ = scene.map.properties.insert("infer_geometry".into(), Value::Bool(false)),
        |scene| scene.map.layers_mut()[0].traits.level = Some(Level::Ground),
        |scene| {
            *scene = create_floor(0.0);
            let cube = add_block(scene, 32.0);
            add_layer(scene, 0.0, PLATEAU, cube);
        },
    ];
    for edit in edits {
        let [mut scene, ..] = create_plateaus();
        edit(&mut scene);
        scene.settle_floor();
        assert!(scene.map.layers().iter().all(|layer| layer.inferred_geometry().is_none()));
        assert!(scene.floors(IVec2::ZERO).eq([0.0]));
    }
}

#[test]
fn inference_never_changes_the_image_of_a_map() {
    let mut inferred_count = 0;
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut scene = create_floor(if rng.bool() { 32.0 } else { 0.0 });
        let blocks = [0.0, 8.0, 16.0, 32.0, 32.0]
            .map(|height| add_solid(&mut scene, rng.u8(..), 2.0, |_| height));
        let tree = scene.art.add(40, 90, &[200, 0, 0, rng.u8(200..)].repeat(40 * 90)).unwrap();
        for level in 0..rng.u8(1..5) {
            let mut layer = Layer::new("random");
            layer.offset.y = -32.0 * f64::from([0, level, level + 1][rng.usize(..3)]);
            for _ in 0..rng.u8(..20) {
                let art = blocks.get(rng.usize(..6)).copied().unwrap_or(tree);
                layer.set_tile(ivec2(rng.i32(-2..9), rng.i32(-2..9)), Some(art.into()));
            }
            scene.map.add_layer(layer);
            let mut objects = Layer::new("objects");
            (0..rng.u8(..5)).for_each(|_| {
                _ = objects.add_object(Object::new(tree, 9.0 * dvec2(rng.f64(), rng.f64())))
            });
            scene.map.add_layer(objects);
        }
        scene.settle_floor();
        inferred_count += usize::from(scene.map.layers()[0].inferred_geometry().is_some());
        let actual = render(&scene);
        scene.clear_inferred_geometry();
        let difference_count = actual.iter().zip(render(&scene)).filter(|(a, b)| **a != *b).count();
        assert_eq!(difference_count, 0, "seed {seed}");
    }
    assert!(inferred_count > 40, "{inferred_count}");
}

#[test]
fn nothing_is_inferred_beyond_the_limit_of_objects_and_layers() {
    for (object_count, expected) in [(100, true), (25_000, false)] {
        let mut scene = create_floor(32.0);
        let (cube, mut objects) = (add_block(&mut scene, 32.0), Layer::new("objects"));
        (1..64).for_each(|level| _ = add_layer(&mut scene, 32.0 * f64::from(level), PLATEAU, cube));
        (0..object_count).for_each(|_| _ = objects.add_object(Object::new(cube, dvec2(1.0, 1.0))));
        scene.map.add_layer(objects);
        scene.settle_floor();
        assert_eq!(scene.map.layers()[0].inferred_geometry().is_some(), expected);
    }
}
