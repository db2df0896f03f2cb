//! Zoom.

use isoframe::glam::BVec2;
use isoframe::{
    Backdrop, Camera, Colour, DVec2, Grid, IVec2, Layer, Mark, Rect, Renderer, Scene, Sprite,
    dvec2, ivec2,
};

use crate::support::{
    BLUE, Frame, GREEN, MAGENTA, RED, add_diamond, add_image, add_rectangle, fill_layer, get_seeds,
};

fn make_camera(zoom: f64) -> Camera {
    Camera { zoom, background: Some(MAGENTA), ..Camera::default() }
}

#[test]
fn tiles_meet_with_no_seam_at_any_factor() {
    let mut scene = Scene::default();
    let green = add_diamond(&mut scene, GREEN);
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(-70, -70, 140, 140), green);
    let random =
        get_seeds(8).map(|seed| 2_f64.powf(fastrand::Rng::with_seed(seed).f64() * 6.0 - 3.0));
    for zoom in
        [1.9392626, 1.1985223, 1.5, 8.0].into_iter().flat_map(|z| [z, 1.0 / z]).chain(random)
    {
        let mut renderer = Renderer::new();
        let mut frame = Frame::new_uninitialized(Rect::new(0, 0, 120, 80));
        for step in (0..64).map(f64::from) {
            let camera = Camera { position: dvec2(0.37, 0.11) * step, ..make_camera(zoom) };
            renderer.draw(&scene, &camera, frame.surface());
            assert_eq!(frame.find_pixels(GREEN).len(), 120 * 80, "zoom {zoom}");
        }
    }
}

#[test]
fn terraces_whose_steps_are_half_a_pixel_have_no_seam() {
    let mut scene = Scene::default();
    let slab = crate::boxes::make_cuboid(0.0..1.0, 0.0..1.0, -4.0..0.0, GREEN);
    let grid = *scene.map.grid();
    let shape = |p| if slab.covers(&grid, p - ivec2(32, 0)) { GREEN } else { Colour::CLEAR };
    let step = add_image(&mut scene, ivec2(64, 36), shape);
    scene.art.update(step, |info| info.offset.y = 4).unwrap();
    for x in 0..40 {
        fill_layer(
            &mut scene,
            Layer::raised("", f64::from(39 - x) * 4.0),
            Rect::new(x, 0, 1, 40),
            step,
        );
    }
    let frame = Frame::render_with(&scene, &make_camera(0.125), Rect::new(-50, 40, 100, 60));
    assert_eq!(frame.find_pixels(GREEN).len(), 100 * 60);
}

#[test]
fn enlarged_pixels_are_crisp_and_reduced_ones_are_averaged() {
    let mut scene = Scene::default();
    let checks =
        add_image(&mut scene, ivec2(8, 8), |p| if (p.x + p.y) % 2 == 0 { RED } else { BLUE });
    scene.sprites.push(Sprite::new(checks, DVec2::ZERO));
    let view = Rect::new(-20, -30, 40, 40);
    let large = Frame::render_with(&scene, &make_camera(3.0), view);
    assert_eq!((large.find_pixels(RED).len(), large.find_pixels(BLUE).len()), (32 * 9, 32 * 9));
    for step in 0..8 {
        scene.sprites[0].position.x = f64::from(step) / 50.0;
        let small = Frame::render_with(&scene, &make_camera(0.5), view);
        assert_eq!(small.find_pixels(Colour::rgb(128, 0, 128)).len(), 16);
    }
}

#[test]
fn translucent_tiles_neither_part_nor_overlap() {
    for (grid, opacity) in [(Grid::default(), 1.0), (Grid::square(32, 32).unwrap(), 0.5)] {
        let (mut scene, mut water) = (Scene::new(grid), Layer::new("water"));
        water.opacity = opacity;
        let white = Colour::rgba(255, 255, 255, (128.0 / opacity) as u8);
        let art = if grid.has_diamonds() {
            add_diamond(&mut scene, white)
        } else {
            add_rectangle(&mut scene, 32, 32, white)
        };
        fill_layer(&mut scene, water, Rect::new(-40, -40, 80, 80), art);
        for zoom in [0.125, 0.31, 0.5, 0.73, 1.1985223, 1.5, 3.3] {
            let frame = Frame::render_with(
                &scene,
                &Camera { zoom, ..Camera::default() },
                Rect::new(-60, -40, 120, 80),
            );
            assert_eq!(
                frame.find_pixels(Colour::rgb(128, 128, 128)).len(),
                120 * 80,
                "zoom {zoom}"
            );
        }
    }
}

#[test]
fn a_tiny_image_repeats_over_a_large_view() {
    let (mut scene, mut sky) = (Scene::default(), Layer::new("sky"));
    let art = add_rectangle(&mut scene, 1, 1, BLUE);
    sky.image = Some(Backdrop { art, corner: DVec2::ZERO, repeat: BVec2::TRUE });
    scene.map.add_layer(sky);
    let frame = Frame::draw_with(
        &mut Renderer::new(),
        &scene,
        &make_camera(0.125),
        Rect::new(-300, -300, 600, 600),
    );
    assert_eq!(frame.find_pixels(BLUE).len(), 600 * 600);
}

const ZOOMS: [f64; 11] = [0.125, 0.2, 0.25, 0.4, 0.5, 0.6, 0.7, 0.73, 1.3, 1.5, 2.6];

/// The lowest and the highest green in the middle of `scene`, over black.
fn get_green_range(scene: &Scene, zoom: f64) -> (u8, u8) {
    let frame = Frame::render_with(
        scene,
        &Camera { zoom, ..Camera::default() },
        Rect::new(-40, -20, 80, 40),
    );
    let greens = frame.view.points().map(|pixel| frame.get_pixel(pixel).g);
    (greens.clone().min().unwrap(), greens.max().unwrap())
}

/// A green diamond whose alpha is its coverage of each pixel, grown by `margin` pixels.
fn add_antialiased_diamond(scene: &mut Scene, margin: f64) -> isoframe::ArtId {
    add_image(scene, ivec2(64, 32), |point| {
        let offset = (point.as_dvec2() + 0.5 - dvec2(32.0, 16.0)).abs();
        let distance = 16.0 + margin - offset.x / 2.0 - offset.y;
        Colour::rgba(0, 255, 0, ((distance + 0.5).clamp(0.0, 1.0) * 255.0) as u8)
    })
}

#[test]
fn antialiased_tiles_get_no_darker_than_at_zoom_1() {
    for (layer, margin) in [
        (Layer::new("ground"), 0.0),
        (Layer::new("ground"), 0.4),
        (Layer::raised("floor", 7.0), 0.2),
    ] {
        let mut scene = Scene::default();
        let art = add_antialiased_diamond(&mut scene, margin);
        fill_layer(&mut scene, layer, Rect::new(-14, -14, 28, 28), art);
        let (expected, _) = get_green_range(&scene, 1.0);
        for zoom in ZOOMS {
            assert!(get_green_range(&scene, zoom).0 >= expected, "zoom {zoom}, margin {margin}");
        }
    }
}

#[test]
fn one_opaque_pixel_opens_no_seam_in_translucent_tiles() {
    let (mut scene, grid) = (Scene::default(), Grid::default());
    let water = add_image(&mut scene, ivec2(64, 32), |point| {
        let is_inside =
            grid.cell_at(grid.unproject((point - ivec2(32, 0)).as_dvec2() + 0.5)) == IVec2::ZERO;
        Colour::rgba(
            0,
            255,
            0,
            if point == ivec2(30, 15) { 255 } else { 160 * u8::from(is_inside) },
        )
    });
    fill_layer(&mut scene, Layer::new("water"), Rect::new(-14, -14, 28, 28), water);
    for zoom in ZOOMS {
        assert_eq!(get_green_range(&scene, zoom).0, 160, "zoom {zoom}");
    }
}

#[test]
fn adjacent_marks_show_no_grid() {
    let mut scene = Scene::default();
    let colour = Colour::rgba(0, 255, 0, 90);
    scene.marks =
        Rect::new(-14, -14, 28, 28).points().map(|cell| Mark { cell, z: 0.0, colour }).collect();
    for zoom in ZOOMS {
        assert_eq!(get_green_range(&scene, zoom), (90, 90), "zoom {zoom}");
    }
}

#[test]
fn transparent_padding_does_not_change_a_zoomed_image() {
    let get_texel = |point: IVec2| {
        Colour::rgba(point.x as u8 * 19, point.y as u8 * 13, 99, 255 - point.x as u8 % 3 * 60)
    };
    let scenes = [(IVec2::ZERO, IVec2::ZERO), (ivec2(5, 3), ivec2(2, 7))].map(|(before, after)| {
        let (mut scene, size) = (Scene::default(), ivec2(13, 18));
        let content = Rect::at(before, size);
        let art = add_image(&mut scene, before + size + after, |point| {
            if content.contains(point) { get_texel(point - before) } else { Colour::CLEAR }
        });
        let [sprite, tile] = [(); 2].map(|()| scene.art.duplicate(art).unwrap());
        scene
            .art
            .update(sprite, |info| {
                info.offset = ivec2((before + size + after).x / 2 - before.x, after.y)
            })
            .unwrap();
        scene.art.update(tile, |info| info.offset = ivec2(-before.x, after.y)).unwrap();
        scene.sprites.push(Sprite::new(sprite, dvec2(0.3, 0.1)));
        crate::support::add_tile(&mut scene, 0, 0, tile);
        scene
    });
    for zoom in ZOOMS {
        let [trimmed, padded] = scenes.each_ref().map(|scene| {
            Frame::render_with(scene, &make_camera(zoom), Rect::new(-90, -40, 160, 130))
        });
        assert!(trimmed.find_pixels(MAGENTA).len() < 160 * 130);
        padded.assert_same(&trimmed, &format!("the trimmed image at zoom {zoom}"));
    }
}

#[test]
fn a_fractional_zoom_is_the_area_average_of_zoom_1() {
    let (mut scene, rng) = (Scene::default(), &mut fastrand::Rng::with_seed(1));
    let noise = add_image(&mut scene, ivec2(120, 120), |_| Colour::rgb(0, rng.u8(..), 0));
    scene.sprites.push(Sprite { z: -60.0, ..Sprite::new(noise, DVec2::ZERO) });
    let source = Frame::render(&scene, Rect::new(-60, -60, 120, 120));
    for zoom in [0.67, 0.73, 0.99, 1.01, 1.5, 1.9] {
        let frame = Frame::render_with(&scene, &make_camera(zoom), Rect::new(-30, -30, 60, 60));
        for pixel in frame.view.points() {
            let (min, max) = (pixel.as_dvec2() / zoom, (pixel.as_dvec2() + 1.0) / zoom);
            let texels = Rect { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }.points();
            let get_share = |texel: IVec2| {
                ((max.min(texel.as_dvec2() + 1.0) - min.max(texel.as_dvec2())) * zoom)
                    .element_product()
            };
            let expected: f64 =
                texels.map(|texel| f64::from(source.get_pixel(texel).g) * get_share(texel)).sum();
            // Each axis rounds its weights and its result.
            assert!(
                (f64::from(frame.get_pixel(pixel).g) - expected).abs() < 2.5,
                "{pixel} at zoom {zoom}"
            );
        }
    }
}

#[test]
fn scrolling_at_any_zoom_is_a_pure_shift() {
    let mut world = crate::random::RandomScene::new(3, 8, 60);
    (world.camera.parallax, world.camera.overlays) = (false, Vec::new());
    for zoom in ZOOMS {
        let (camera, mut renderer) = (Camera { zoom, ..world.camera.clone() }, Renderer::new());
        let view = camera.view(world.scene.map.grid(), ivec2(140, 100));
        let whole = Frame::draw_with(&mut renderer, &world.scene, &camera, view);
        for step in 0..20 {
            let part = Rect::at(view.min + ivec2(3, 2) * step, ivec2(80, 60));
            Frame::draw_with(&mut renderer, &world.scene, &camera, part)
                .assert_same(&whole, &format!("the whole at zoom {zoom}"));
        }
    }
}

#[test]
fn a_gliding_zoom_equals_the_reference() {
    for seed in get_seeds(3) {
        let (mut world, size) = (crate::random::RandomScene::new(seed, 8, 30), ivec2(100, 50));
        let mut swap_chain = crate::swap_chain::SwapChain::new(Default::default());
        for step in (-16..16).chain((-16..16).rev().step_by(3)) {
            world.camera.zoom = 2_f64.powf(f64::from(step) / 6.0);
            swap_chain
                .draw(&world, size, 1)
                .assert_same(&crate::swap_chain::render_reference(&world, size), "the reference");
        }
    }
}
