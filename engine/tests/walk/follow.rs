use isoframe::{Camera, Follow};

use super::*;

const SIZE: IVec2 = ivec2(640, 480);
const FRAME: f64 = 1.0 / 60.0;

#[test]
fn the_camera_stops_at_a_raised_edge_and_never_moves_backwards() {
    let (mut scene, height) = (Scene::default(), 255 * 8);
    scene.map.bounds = Rect::new(0, 0, 64, 64);
    let layer = scene.map.add_layer(Layer::raised("plateau", height.into()));
    let floor = add_art(&mut scene, 32, Traits::default());
    scene.map.bounds.points().for_each(|cell| set_tile(&mut scene, layer, cell, floor));
    let (mut follow, mut camera) = (Follow::new(&WalkMap::new(&scene)), Camera::default());
    let corners = Vec::from_iter((0..500).map(|frame| {
        let target = Place { z: height.into(), ..make_place(32.0 + 0.21 * f64::from(frame), 32.0) };
        follow.update(&mut camera, SIZE, target, FRAME);
        camera.view(scene.map.grid(), SIZE).max
    }));
    assert!(corners.windows(2).all(|pair| pair[1].cmpge(pair[0]).all()));
    assert_eq!(corners[499], ivec2(2048, 2048 - height));
}

#[test]
fn a_steady_walker_keeps_its_pixel_and_ends_in_the_middle() {
    let scene = Scene::default();
    let (mut follow, mut camera) = (Follow::new(&WalkMap::new(&scene)), Camera::default());
    let pixels = Vec::from_iter((0..400).map(|frame| {
        let target = make_place(0.0413 * f64::from(frame.min(300)), 0.0);
        follow.update(&mut camera, SIZE, target, FRAME);
        camera.to_screen(scene.map.grid(), SIZE, target.position, 0.0).round().as_ivec2()
    }));
    assert!(pixels[100].x > SIZE.x / 2 && pixels[100..300].iter().all(|&p| p == pixels[100]));
    assert_eq!(pixels[399], SIZE / 2);
}

#[test]
fn a_map_that_is_smaller_than_the_view_is_centred() {
    let scene = create_field(Grid::default(), 4, |_| false);
    let (mut follow, mut camera) = (Follow::new(&WalkMap::new(&scene)), Camera::default());
    follow.update(&mut camera, SIZE, make_place(3.5, 0.5), FRAME);
    assert_eq!(camera.view(scene.map.grid(), SIZE).min.x, -SIZE.x / 2);
}
