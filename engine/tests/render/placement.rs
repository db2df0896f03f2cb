//! Positioning: alignment, culling, large coordinates and time.

use fastrand::Rng;
use isoframe::glam::BVec2;
use isoframe::{
    Animation, Backdrop, Camera, Colour, DVec2, Facing, Flip, Grid, GridKind, IVec2, Layer, Object,
    Rect, Renderer, Scene, Sprite, Stagger, Tile, dvec2, ivec2,
};

use crate::random::RandomScene;
use crate::support::{
    BLUE, Frame, GREEN, RED, add_diamond, add_image, add_rectangle, add_sprite, add_tile,
    fill_layer, get_seeds,
};

const SCREEN: Rect = Rect { min: IVec2::ZERO, max: ivec2(640, 480) };

fn find_bounds(frame: &Frame, colour: Colour) -> Rect {
    frame
        .find_pixels(colour)
        .into_iter()
        .fold(Rect::default(), |all, p| all.union(Rect::at(p, IVec2::ONE)))
}

#[test]
fn a_tile_stands_on_its_cell_and_a_sprite_and_an_object_on_their_feet() {
    let mut scene = Scene::default();
    let tall = add_rectangle(&mut scene, 64, 128, RED);
    let small = add_rectangle(&mut scene, 10, 20, BLUE);
    scene.art.update(tall, |info| info.offset = ivec2(3, -2)).unwrap();
    let layer = add_tile(&mut scene, 0, -16, tall);
    scene.map.add_object(layer, Object::new(small, dvec2(2.0, -12.0))).unwrap();
    add_sprite(&mut scene, (3.0, -12.0), (8, 6), GREEN).z = 5.0;
    let frame = Frame::render(&scene, Rect::new(400, -400, 200, 300));
    assert_eq!(find_bounds(&frame, RED), Rect::new(483, -354, 64, 128));
    assert_eq!(find_bounds(&frame, BLUE), Rect::new(443, -180, 10, 20));
    assert_eq!(find_bounds(&frame, GREEN), Rect::new(476, -155, 8, 6));
}

#[test]
fn a_tile_is_transposed_before_it_is_mirrored() {
    let mut scene = Scene::new(Grid::square(8, 8).unwrap());
    let art = add_image(&mut scene, ivec2(4, 8), |p| if p == ivec2(1, 0) { RED } else { BLUE });
    let layer = scene.map.add_layer(Layer::new("tiles"));
    for (bits, dot) in
        [(0, (1, 0)), (8, (2, 0)), (4, (1, 7)), (2, (0, 5)), (10, (7, 5)), (6, (0, 6))]
    {
        let tile = Tile { art, flip: Flip::from_bits(bits << 28) };
        scene.map.set_tile(layer, IVec2::ZERO, Some(tile)).unwrap();
        assert_eq!(Frame::render(&scene, Rect::new(0, 0, 8, 8)).find_pixels(RED), [dot.into()]);
    }
}

#[test]
fn a_wide_sprite_comes_into_view_a_column_at_a_time() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    add_sprite(&mut scene, Grid::default().unproject(dvec2(680.0, 240.0)).into(), (128, 1), RED);
    for step in -26..10 {
        let frame = Frame::draw_with(
            &mut renderer,
            &scene,
            &Camera::default(),
            Rect::new(step, 230, 640, 20),
        );
        assert_eq!(frame.find_pixels(RED).len() as i32, (24 + step).max(0));
    }
}

#[test]
fn scrolling_loses_no_tile() {
    let (mut scene, mut renderer) = (Scene::new(Grid::diamond(64, 64).unwrap()), Renderer::new());
    let art = add_diamond(&mut scene, GREEN);
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(0, 0, 4, 4), art);
    let whole = Frame::render(&scene, Rect::new(-128, 0, 256, 256));
    for step in 0..=10 {
        let view = Rect::new(-400 + 60 * step, -300 + 50 * step, 800, 600);
        let expected: Vec<_> =
            whole.find_pixels(GREEN).into_iter().filter(|&p| view.contains(p)).collect();
        assert_eq!(
            Frame::draw_with(&mut renderer, &scene, &Camera::default(), view).find_pixels(GREEN),
            expected
        );
    }
}

#[test]
fn coordinates_do_not_wrap_at_16_bits() {
    let mut scene = Scene::default();
    for y in [65546.0, -65526.0] {
        add_sprite(
            &mut scene,
            Grid::default().unproject(dvec2(50.0, y + 16.0)).into(),
            (16, 16),
            RED,
        );
    }
    assert_eq!(
        Frame::draw_with(&mut Renderer::new(), &scene, &Camera::default(), SCREEN).find_pixels(RED),
        []
    );
}

#[test]
fn a_village_looks_the_same_a_million_cells_away() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let origins = [10, 512, 990, -1_000_000, 1_000_000].map(|at| ivec2(at, at / 2));
    let arts = [RED, GREEN, BLUE].map(|colour| add_rectangle(&mut scene, 21, 50, colour));
    for origin in origins {
        fill_layer(&mut scene, Layer::new("trees"), Rect::at(origin, ivec2(3, 2)), arts[0]);
        let mut rng = Rng::with_seed(3);
        for index in 0..800 {
            let step = dvec2(rng.i32(-999..999).into(), rng.i32(-999..999).into()) / 64.0;
            scene.sprites.push(Sprite::new(arts[1 + index % 2], origin.as_dvec2() + step));
        }
    }
    let frames = origins.map(|origin| {
        let mut frame = Frame::new_uninitialized(SCREEN);
        renderer.draw(&scene, &Camera::looking_at(origin.as_dvec2()), frame.surface());
        frame
    });
    assert!(!frames[0].find_pixels(RED).is_empty());
    frames.iter().for_each(|frame| frame.assert_same(&frames[0], "the first village"));
}

#[test]
fn nothing_jitters_as_the_camera_moves() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let (grid, dot) = (Grid::default(), add_rectangle(&mut scene, 1, 1, GREEN));
    add_tile(&mut scene, 3, 0, dot);
    add_sprite(&mut scene, grid.unproject(dvec2(100.4, 50.6)).into(), (1, 1), RED);
    add_sprite(&mut scene, (0.0, 0.0), (1, 1), BLUE);
    let mut frame = Frame::new_uninitialized(Rect::new(0, 0, 200, 100));
    for step in (-100..100).map(f64::from) {
        renderer.draw(
            &scene,
            &Camera::looking_at(grid.unproject(dvec2(80.0 + step * 0.3, 60.0))),
            frame.surface(),
        );
        assert_eq!(frame.find_pixels(RED)[0] - frame.find_pixels(GREEN)[0], ivec2(36, -29));
        scene.sprites[1].position = grid.unproject(dvec2(0.7, 0.35) * step);
        renderer.draw(&scene, &Camera::looking_at(scene.sprites[1].position), frame.surface());
        assert_eq!(frame.find_pixels(BLUE), [ivec2(100, 49)]);
    }
}

#[test]
fn tiles_of_32_by_15_fit_a_grid_of_32_by_16() {
    let mut scene = Scene::new(Grid::new(GridKind::Staggered(Stagger::OddRows), 32, 16).unwrap());
    let inside = |p: IVec2| (2 * p.x - 31).abs() < 32 - 4 * (p.y - 7).abs();
    let art =
        add_image(&mut scene, ivec2(32, 15), |p| if inside(p) { GREEN } else { Colour::CLEAR });
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(0, 0, 6, 12), art);
    assert_eq!(
        Frame::render(&scene, Rect::new(32, 16, 100, 60)).find_pixels(GREEN).len(),
        100 * 60
    );
}

#[test]
fn an_image_repeats_and_scrolls_at_its_own_rate() {
    let (mut scene, mut sky) = (Scene::default(), Layer::new("sky"));
    let art = add_image(&mut scene, ivec2(10, 1), |p| if p.x == 0 { RED } else { BLUE });
    sky.image = Some(Backdrop { art, corner: DVec2::ZERO, repeat: BVec2::new(true, false) });
    sky.parallax = dvec2(0.5, 1.0);
    scene.map.add_layer(sky);
    assert_eq!(
        Frame::render(&scene, Rect::new(-10, 0, 20, 2)).find_pixels(RED),
        [ivec2(-10, 0), ivec2(0, 0)]
    );
    assert_eq!(
        Frame::render(&scene, Rect::new(-4, 0, 20, 2)).find_pixels(RED),
        [ivec2(3, 0), ivec2(13, 0)]
    );
}

#[test]
fn only_the_callers_clock_moves_an_animation() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let colours = [RED, GREEN, BLUE, Colour::WHITE];
    let frames = colours.map(|colour| (add_rectangle(&mut scene, 4, 4, colour), 100)).to_vec();
    let [looped, once] = [false, true]
        .map(|once| scene.art.add_animation(Animation { frames: frames.clone(), once }).unwrap());
    add_tile(&mut scene, 0, 0, looped);
    scene.sprites.push(Sprite { started: 100, ..Sprite::new(once, DVec2::ZERO) });
    for (time, tile, sprite) in
        [(250, 2, 1), (250, 2, 1), (299, 2, 1), (300, 3, 2), (0, 0, 0), (499, 0, 3), (900, 1, 3)]
    {
        scene.time = time;
        let frame =
            Frame::draw_with(&mut renderer, &scene, &Camera::default(), Rect::new(-32, -4, 40, 40));
        assert_eq!((frame.get_xy(-31, 30), frame.get_xy(0, -1)), (colours[tile], colours[sprite]));
        assert_eq!(scene.has_ended(&scene.sprites[0]), time >= 500);
    }
}

#[test]
fn art_can_be_faced_replaced_and_freed_while_running() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let mut draw_pixel = |scene: &Scene| {
        Frame::draw_with(&mut renderer, scene, &Camera::default(), Rect::new(0, -1, 1, 1))
            .get_xy(0, -1)
    };
    let mut facings = [add_rectangle(&mut scene, 4, 4, RED); 8];
    let north = add_rectangle(&mut scene, 4, 4, GREEN);
    facings[Facing::North as usize] = north;
    let art = scene.art.add_facings(facings).unwrap();
    scene.sprites.push(Sprite::new(art, DVec2::ZERO));
    assert_eq!(draw_pixel(&scene), RED);
    scene.sprites[0].facing = Facing::North;
    assert_eq!(draw_pixel(&scene), GREEN);
    scene.art.replace(north, 1, 1, &[0, 0, 255, 255]).unwrap();
    assert_eq!(draw_pixel(&scene), BLUE);
    scene.art.free(north).unwrap();
    add_rectangle(&mut scene, 4, 4, Colour::WHITE);
    assert_eq!(draw_pixel(&scene), Colour::BLACK);
}

#[test]
fn extreme_values_draw_as_the_reference_does_and_never_panic() {
    let extremes =
        [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e18, 3e9, -9.9e8, 1e-300, 0.0];
    for seed in get_seeds(300) {
        let mut world = RandomScene::new(seed, 3, 4);
        let scene = &mut world.scene;
        let camera = &mut world.camera;
        let value = world.rng.choice(extremes).unwrap();
        let (layer, sprite) = (&mut scene.map.layers_mut()[0], &mut scene.sprites[0]);
        let mut object = Object::new(sprite.art, sprite.position);
        match seed % 15 {
            0 => sprite.position.x = value,
            1 => sprite.z = value,
            2 => sprite.size = Some([value as f32; 3].into()),
            3 => camera.position.y = value,
            4 => camera.zoom = value,
            5 => layer.offset.x = value,
            6 => layer.parallax.y = value,
            7 => layer.traits.z = Some(value),
            8 => layer.traits.size_x = Some(value),
            9 => object.size = Some(DVec2::splat(value)),
            10 => object.rotation = value,
            11 => object.align.x = value,
            12 => object.position.y = value,
            13 => _ = scene.art.update(sprite.art, |info| info.offset = IVec2::splat(value as i32)),
            _ => {
                scene.ambient = Colour::BLACK;
                scene.lights.push(isoframe::Light {
                    position: sprite.position,
                    radius: value as f32,
                    colour: RED,
                });
                camera.see_through.push((sprite.id, isoframe::SeeThrough::Fade(value)));
            }
        }
        layer.add_object(object);
        let mut swap_chains = [crate::swap_chain::SwapChain::new(Default::default())];
        crate::swap_chain::run_random_frames(&mut world, &mut swap_chains, 1, ivec2(70, 40), seed);
    }
}

#[test]
fn the_tallest_and_the_widest_image_are_right_at_both_ends() {
    for size in [ivec2(3, 16384), ivec2(16384, 3)] {
        let mut scene = Scene::default();
        let stripes = |p: IVec2| Colour::rgb((p.element_sum() % 251) as u8, 255, 0);
        let art = add_image(&mut scene, size, stripes);
        scene.sprites.push(Sprite::new(art, DVec2::ZERO));
        let corner = -ivec2(size.x / 2, size.y);
        for end in [IVec2::ZERO, size - 1] {
            let frame = Frame::render(&scene, Rect::at(corner + end, IVec2::ONE).grown(40));
            assert_eq!(frame.get_pixel(corner + end), stripes(end));
            assert_eq!(frame.find_pixels(Colour::BLACK).len(), 81 * 81 - 3 * 41);
        }
    }
}

#[test]
fn an_object_is_stretched_and_then_rotated_about_its_position() {
    let mut scene = Scene::new(Grid::square(10, 10).unwrap());
    let art =
        add_image(&mut scene, ivec2(2, 3), |point| if point == IVec2::ZERO { RED } else { BLUE });
    let layer = scene.map.add_layer(Layer::new("objects"));
    let object = Object {
        size: Some(dvec2(8.0, 6.0)),
        align: dvec2(0.0, 1.0),
        ..Object::new(art, dvec2(1.0, 1.0))
    };
    let index = scene.map.add_object(layer, object.clone()).unwrap();
    let cases = [
        (0.0, Rect::new(10, 4, 4, 2)),
        (90.0, Rect::new(14, 10, 2, 4)),
        (180.0, Rect::new(6, 14, 4, 2)),
    ];
    for (rotation, expected) in cases {
        scene.map.set_object(layer, index, Some(Object { rotation, ..object.clone() })).unwrap();
        assert_eq!(find_bounds(&Frame::render(&scene, Rect::new(0, 0, 20, 20)), RED), expected);
    }
}

#[test]
fn an_animation_stops_on_a_frame_of_duration_0() {
    let mut scene = Scene::default();
    let frames = [(RED, 100), (GREEN, 0), (BLUE, 100)]
        .map(|(colour, duration)| (add_rectangle(&mut scene, 4, 4, colour), duration));
    let art = scene.art.add_animation(Animation { frames: frames.into(), once: false }).unwrap();
    add_tile(&mut scene, 0, 0, art);
    for (time, expected) in [(99, RED), (100, GREEN), (250, GREEN), (u64::MAX, GREEN)] {
        scene.time = time;
        assert_eq!(Frame::render(&scene, Rect::new(-31, 30, 1, 1)).get_xy(-31, 30), expected);
    }
}
