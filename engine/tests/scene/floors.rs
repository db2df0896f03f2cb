use isoframe::glam::BVec2;
use isoframe::{Backdrop, Camera, IVec2, Layer, Level, Rect, Scene, dvec2, ivec2};

use crate::add_image;

const VIEW_SIZE: IVec2 = ivec2(640, 480);

/// A raised layer of flat tiles for each height and rectangle of cells.
fn create_floors(floors: &[(f64, Rect)]) -> Scene {
    let mut scene = Scene::default();
    let tile = add_image(&mut scene, 64, 32).into();
    for &(z, cells) in floors {
        let mut layer = Layer::raised("floor", z);
        cells.points().for_each(|cell| _ = layer.set_tile(cell, Some(tile)));
        scene.map.add_layer(layer);
    }
    scene
}

/// Picks the point at height `z` on the edge between cells (3, 4) and (4, 4).
fn pick_edge(scene: &Scene, z: f64) -> (IVec2, f64) {
    let camera = Camera { z, ..Camera::looking_at(dvec2(4.0, 4.5)) };
    scene.cell_under(&camera, VIEW_SIZE, VIEW_SIZE / 2)
}

#[test]
fn the_gap_between_two_steps_picks_the_upper_step() {
    let steps = [(80.0, Rect::new(4, 0, 4, 8)), (88.0, Rect::new(0, 0, 4, 8))];
    let ground = (0.0, Rect::new(-8, -8, 16, 16));
    for scene in [create_floors(&steps), create_floors(&[ground, steps[0], steps[1]])] {
        for z in 81..=88 {
            assert_eq!(pick_edge(&scene, z.into()), (ivec2(3, 4), 88.0), "z = {z}");
        }
        assert_eq!(pick_edge(&scene, 78.0), (ivec2(4, 4), 80.0));
    }
}

#[test]
fn the_ground_under_a_bridge_can_be_picked() {
    let scene = create_floors(&[(0.0, Rect::new(0, 0, 8, 8)), (80.0, Rect::new(3, 0, 1, 8))]);
    assert_eq!(pick_edge(&scene, 8.0), (ivec2(3, 4), 0.0));
    assert_eq!(pick_edge(&scene, 72.0), (ivec2(1, 2), 0.0));
}

/// The level of blocks of `height` in the cells that satisfy `has_block`, over an image layer.
fn classify_blocks_on_image(height: u32, has_block: impl Fn(IVec2) -> bool) -> Level {
    let mut scene = Scene::default();
    let (art, block) = (add_image(&mut scene, 640, 320), add_image(&mut scene, 64, height).into());
    let (mut background, mut layer) = (Layer::new("background"), Layer::new("blocks"));
    background.image = Some(Backdrop { art, corner: dvec2(-320.0, 0.0), repeat: BVec2::FALSE });
    for cell in Rect::new(0, 0, 10, 10).points().filter(|&cell| has_block(cell)) {
        layer.set_tile(cell, Some(block));
    }
    scene.map.layers_mut().extend([background, layer]);
    scene.settle_floor();
    scene.tile_role(&scene.map.layers()[1], block).unwrap().level
}

#[test]
fn thick_walls_on_an_image_layer_are_not_the_floor() {
    for (height, room) in
        [(96, Rect::new(2, 2, 6, 6)), (64, Rect::new(2, 2, 6, 6)), (96, Rect::new(4, 4, 2, 2))]
    {
        assert_eq!(classify_blocks_on_image(height, |cell| !room.contains(cell)), Level::Sprite);
    }
}

#[test]
fn an_island_of_blocks_over_a_sky_image_is_the_floor() {
    assert_eq!(classify_blocks_on_image(64, |cell| cell != ivec2(4, 4)), Level::Ground);
}
