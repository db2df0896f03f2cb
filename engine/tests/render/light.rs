//! Light and fog.

use isoframe::glam::dvec3;
use isoframe::{
    Camera, Colour, Fog, IVec2, Layer, Light, Overlay, Rect, Renderer, Scene, dvec2, ivec2,
};

use crate::support::{
    BLUE, Frame, RED, add_diamond, add_rectangle, add_sprite, add_tile, fill_layer, get_seeds,
};

fn make_white_floor(layer: Layer) -> Scene {
    let mut scene = Scene::default();
    let white = add_diamond(&mut scene, Colour::WHITE);
    fill_layer(&mut scene, layer, Rect::new(0, 0, 20, 20), white);
    scene
}

fn add_light(scene: &mut Scene, colour: Colour) {
    scene.ambient = Colour::BLACK;
    scene.lights.push(Light { position: dvec2(5.5, 5.5), radius: 100.0, colour });
}

#[test]
fn a_light_lights_an_ellipse_on_the_ground_and_on_a_raised_floor() {
    for z in [0, 48] {
        let mut scene = make_white_floor(Layer::raised("floor", z.into()));
        add_light(&mut scene, RED);
        scene.ambient = Colour::rgb(0, 0, 40);
        let frame = Frame::render(&scene, Rect::new(0, 176 - z, 130, 1));
        let reds: Vec<_> = (0..130).map(|x| frame.get_xy(x, 176 - z).r).collect();
        assert!(reds.is_sorted_by(|a, b| a >= b && a - b < 8), "{reds:?}");
        assert_eq!(frame.get_xy(0, 176 - z), Colour::rgb(255, 0, 40));
        assert_eq!(frame.get_xy(120, 176 - z), Colour::rgb(0, 0, 40));
    }
}

#[test]
fn a_wall_is_as_bright_at_its_top_as_at_its_base() {
    let mut scene = make_white_floor(Layer::new("ground"));
    let wall = add_rectangle(&mut scene, 64, 160, BLUE);
    add_tile(&mut scene, 5, 5, wall);
    add_light(&mut scene, Colour::WHITE);
    let frame = Frame::render(&scene, Rect::new(-40, 20, 80, 180));
    assert_eq!(frame.find_pixels(BLUE).len(), 64 * 160);
    assert_eq!(frame.get_xy(0, 25), Colour::BLACK);
}

#[test]
fn what_fog_hides_is_neither_drawn_nor_picked() {
    let mut scene = make_white_floor(Layer::new("ground"));
    let view = Rect::new(-40, 230, 80, 130);
    scene.fog.set(ivec2(10, 10), Fog::HIDDEN);
    let empty = Frame::render(&scene, view);
    assert_eq!((empty.get_xy(0, 336), empty.get_xy(0, 270)), (Colour::BLACK, Colour::WHITE));

    let flame = add_rectangle(&mut scene, 64, 96, RED);
    add_tile(&mut scene, 10, 10, flame);
    add_sprite(&mut scene, (10.5, 10.5), (20, 96), RED).look.glows = true;
    let mut renderer = Renderer::new();
    Frame::draw_with(&mut renderer, &scene, &Camera::default(), view)
        .assert_same(&empty, "no flame");
    assert_eq!(renderer.pick_all(&scene, ivec2(0, 304) - view.min).len(), 1, "only the ground");
    assert_eq!(renderer.pick_all(&scene, ivec2(0, 336) - view.min), []);
    let unlit = Camera { lit: false, ..Camera::default() };
    assert_eq!(Frame::render_with(&scene, &unlit, view).get_xy(0, 304), RED);
}

#[test]
fn the_edge_of_fog_is_soft() {
    let mut scene = make_white_floor(Layer::new("ground"));
    Rect::new(10, 0, 10, 20).points().for_each(|cell| scene.fog.set(cell, Fog::EXPLORED));
    let frame = Frame::render(&scene, Rect::new(-80, 320, 160, 1));
    let greys: Vec<_> = (-80..80).map(|x| frame.get_xy(x, 320).r).collect();
    assert_eq!((greys[0], greys[159]), (255, Fog::EXPLORED));
    assert!(greys.is_sorted_by(|a, b| a >= b && a - b < 8), "{greys:?}");
}

#[test]
fn overlays_and_glowing_sprites_keep_their_colours() {
    let mut scene = make_white_floor(Layer::new("ground"));
    add_light(&mut scene, RED);
    add_sprite(&mut scene, (5.5, 5.5), (10, 10), Colour::WHITE).look.glows = true;
    let (rect, colour) = (Rect::at(IVec2::ZERO, ivec2(30, 40)), Colour::rgb(1, 2, 3));
    let camera = Camera { overlays: vec![Overlay::Rect { rect, colour }], ..Camera::default() };
    let frame = Frame::render_with(&scene, &camera, Rect::new(-50, 150, 100, 50));
    assert_eq!(
        (frame.find_pixels(colour).len(), frame.find_pixels(Colour::WHITE).len()),
        (30 * 40, 10 * 10)
    );
}

#[test]
fn light_beyond_white_keeps_its_hue() {
    let mut scene = make_white_floor(Layer::new("ground"));
    (0..3).for_each(|_| add_light(&mut scene, Colour::rgb(200, 120, 40)));
    assert_eq!(
        Frame::render(&scene, Rect::new(0, 176, 1, 1)).get_xy(0, 176),
        Colour::rgb(255, 153, 51)
    );
}

/// From zoom 2 the smallest of these cells holds a whole square of the light lattice.
#[test]
fn a_lone_cell_of_fog_shows_on_any_grid_at_any_zoom() {
    for seed in get_seeds(16) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut scene = Scene::new(crate::random::generate_grid(rng));
        scene.fog.set(ivec2(rng.i32(-2..2), rng.i32(-2..2)), Fog::HIDDEN);
        let camera =
            Camera { zoom: 2.0 + rng.f64(), background: Some(Colour::WHITE), ..Camera::default() };
        let frame = Frame::render_with(&scene, &camera, Rect::new(-250, -200, 500, 400));
        assert!(!frame.find_pixels(Colour::BLACK).is_empty(), "seed {seed}");
    }
}

#[test]
fn the_ground_follows_the_documented_falloff_of_each_light() {
    let mut scene = make_white_floor(Layer::new("ground"));
    scene.ambient = Colour::rgb(20, 30, 40);
    let lights = [
        (dvec2(8.0, 9.5), 300.0, Colour::rgb(200, 90, 0)),
        (dvec2(11.0, 9.0), 240.0, Colour::rgb(0, 100, 200)),
    ];
    scene.lights =
        lights.map(|(position, radius, colour)| Light { position, radius, colour }).into();
    let frame = Frame::render(&scene, Rect::new(-200, 220, 400, 160));
    for pixel in frame.view.points() {
        let mut expected = dvec3(20.0, 30.0, 40.0);
        for (position, radius, Colour { r, g, b, .. }) in lights {
            let centre = dvec2(32.0 * (position.x - position.y), 16.0 * (position.x + position.y));
            let offset = (pixel.as_dvec2() + 0.5 - centre) * dvec2(1.0, 2.0) / f64::from(radius);
            expected += dvec3(r.into(), g.into(), b.into())
                * (1.0 - offset.length_squared()).max(0.0).powi(2);
        }
        let Colour { r, g, b, .. } = frame.get_pixel(pixel);
        // The tolerance covers interpolation on the lattice of 16x8 pixels.
        assert!(
            dvec3(r.into(), g.into(), b.into()).abs_diff_eq(expected, 2.5),
            "{pixel}: {r} {g} {b}, not {expected}"
        );
    }
}

#[test]
fn clearing_every_cell_of_a_hidden_map_leaves_no_dark_border() {
    for seed in get_seeds(48) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut scene = Scene::new(crate::random::generate_grid(rng));
        let cells = Rect::new(0, 0, 6, 7);
        let layer = scene.map.add_layer(Layer::new("ground"));
        scene.marks =
            cells.points().map(|cell| isoframe::Mark { cell, z: 0.0, colour: RED }).collect();
        let camera = Camera { zoom: rng.choice([1.0, 0.5, 2.0]).unwrap(), ..Camera::default() };
        let view = Rect::new(-220, -10, 620, 340);
        let map_pixels =
            Frame::draw_with(&mut Renderer::new(), &scene, &camera, view).find_pixels(RED);
        scene.marks.clear();
        if rng.bool() {
            scene.map.bounds = cells;
        } else {
            let art = add_rectangle(&mut scene, 1, 1, Colour::CLEAR);
            cells.points().for_each(|cell| _ = scene.map.set_tile(layer, cell, Some(art.into())));
        }
        scene.fog.fill(Fog::HIDDEN);
        cells.points().for_each(|cell| scene.fog.set(cell, Fog::CLEAR));
        let camera = Camera { background: Some(Colour::WHITE), ..camera };
        let frame = Frame::draw_with(&mut Renderer::new(), &scene, &camera, view);
        assert!(!map_pixels.is_empty());
        assert_eq!(
            map_pixels.iter().find(|&&pixel| frame.get_pixel(pixel) != Colour::WHITE),
            None,
            "seed {seed}"
        );
    }
}

#[test]
fn a_hidden_cell_at_the_border_stays_hidden() {
    let mut scene = make_white_floor(Layer::new("ground"));
    scene.fog.fill(Fog::HIDDEN);
    Rect::new(0, 3, 4, 4).points().for_each(|cell| scene.fog.set(cell, Fog::CLEAR));
    let frame = Frame::render(&scene, Rect::new(-200, 0, 240, 120));
    assert_eq!((frame.get_xy(-140, 76), frame.get_xy(-32, 32)), (Colour::WHITE, Colour::BLACK));
}

#[test]
fn a_moving_light_and_a_change_of_fog_redraw_only_their_areas() {
    let (mut scene, mut renderer) = (make_white_floor(Layer::new("ground")), Renderer::new());
    add_light(&mut scene, RED);
    scene.ambient = Colour::rgb(90, 90, 90);
    scene.fog.set(ivec2(19, 19), Fog::EXPLORED);
    let mut frame = Frame::new_uninitialized(Rect::new(-640, 0, 1280, 640));
    let camera = crate::support::frame_view(&scene, &Camera::default(), frame.view);
    let edits: [fn(&mut Scene); 3] = [
        |_| (),
        |scene| scene.lights[0].position.x += 0.2,
        |scene| scene.fog.set(ivec2(9, 14), Fog::HIDDEN),
    ];
    let redrawn = edits.map(|edit| {
        edit(&mut scene);
        renderer.draw(&scene, &camera, frame.surface().with_age(1));
        frame.assert_same(
            &Frame::draw_with(&mut Renderer::new(), &scene, &camera, frame.view),
            "an uncached frame",
        );
        renderer.changed().iter().map(|rect| rect.size().element_product()).sum::<i32>()
    });
    assert!(
        redrawn[1..].iter().all(|&pixel_count| (1..redrawn[0] / 10).contains(&pixel_count)),
        "{redrawn:?}"
    );
}

#[test]
fn changing_the_bounds_of_the_map_moves_the_border_of_the_fog() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let camera = Camera { background: Some(Colour::WHITE), ..Camera::default() };
    scene.fog.fill(Fog::HIDDEN);
    scene.fog.set(IVec2::ZERO, Fog::CLEAR);
    let view = Rect::new(-80, -20, 160, 100);
    for (side, expected) in [(1, Colour::WHITE), (4, Colour::BLACK), (1, Colour::WHITE)] {
        scene.map.bounds = Rect::new(0, 0, side, side);
        let frame = Frame::draw_with(&mut renderer, &scene, &camera, view);
        frame.assert_same(&Frame::render_with(&scene, &camera, view), "the reference");
        assert_eq!(frame.get_xy(0, 48), expected);
    }
}
