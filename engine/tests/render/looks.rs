//! Looks, see-through, marks and overlays.

use isoframe::{
    Camera, Colour, DVec2, Layer, Level, Look, Mark, Overlay, Rect, Renderer, Scene, SeeThrough,
    Sprite, Thing, ivec2,
};

use crate::boxes::make_cuboid;
use crate::support::{
    BLUE, Frame, GREEN, MAGENTA, RED, add_diamond, add_image, add_rectangle, add_sprite, add_tile,
    fill_layer,
};

/// A grey square of 4 px with a magenta corner, over blue.
fn render_look(change: impl FnOnce(&mut Look)) -> Frame {
    let mut scene = Scene::default();
    let art = add_image(&mut scene, ivec2(4, 4), |p| {
        if p.x + p.y == 0 { MAGENTA } else { Colour::rgb(100, 100, 100) }
    });
    scene.sprites.push(Sprite::new(art, DVec2::ZERO));
    change(&mut scene.sprites[0].look);
    Frame::render_with(
        &scene,
        &Camera { background: Some(BLUE), ..Camera::default() },
        Rect::new(-8, -8, 16, 16),
    )
}

#[test]
fn each_field_of_look_has_its_documented_effect() {
    assert_eq!(render_look(|_| ()).find_pixels(MAGENTA), [ivec2(-2, -4)]);
    assert_eq!(render_look(|look| look.mirrored = true).find_pixels(MAGENTA), [ivec2(1, -4)]);
    assert_eq!(render_look(|look| look.upside_down = true).find_pixels(MAGENTA), [ivec2(-2, -1)]);
    assert_eq!(render_look(|look| look.opacity = 51).get_xy(0, -1), Colour::rgb(20, 20, 224));
    assert_eq!(render_look(|look| look.tint = RED).get_xy(0, -1), Colour::rgb(100, 0, 0));
    assert_eq!(render_look(|look| look.additive = true).get_xy(0, -1), Colour::rgb(100, 100, 255));
    assert_eq!(render_look(|look| look.outline = Some(RED)).find_pixels(RED).len(), 16);
    let team = render_look(|look| look.team = Some(GREEN));
    assert_eq!(
        (team.find_pixels(GREEN), team.get_xy(0, -1)),
        (vec![ivec2(-2, -4)], Colour::rgb(100, 100, 100))
    );
}

fn make_occluded_hero() -> Scene {
    let mut scene = Scene::default();
    let wall = add_rectangle(&mut scene, 200, 128, BLUE);
    scene.art.update(wall, |info| info.offset.x = -68).unwrap();
    add_tile(&mut scene, 5, 5, wall);
    add_sprite(&mut scene, (4.0, 4.0), (10, 20), RED).id = 1;
    scene
}

#[test]
fn what_hides_a_chosen_sprite_fades_around_it() {
    let (mut scene, view) = (make_occluded_hero(), Rect::new(-100, 64, 200, 128));
    let camera = Camera { see_through: vec![(1, SeeThrough::Fade(40.0))], ..Camera::default() };
    let frame = Frame::render_with(&scene, &camera, view);
    assert_eq!((frame.get_xy(0, 118), frame.get_xy(45, 118)), (Colour::rgb(191, 0, 64), BLUE));
    let mut renderer = Renderer::new();
    Frame::draw_with(&mut renderer, &scene, &camera, view);
    assert_eq!(
        renderer.pick(&scene, ivec2(0, 118) - view.min),
        Some(Thing::Sprite { index: 0, id: 1 })
    );

    scene.sprites[0].position += 1.9;
    Frame::render_with(&scene, &camera, view).assert_same(&Frame::render(&scene, view), "no fade");
}

#[test]
fn the_hidden_part_of_a_chosen_sprite_shows_as_a_silhouette() {
    let mut scene = make_occluded_hero();
    scene.sprites[0].z = 50.0;
    let camera =
        Camera { see_through: vec![(1, SeeThrough::Silhouette(GREEN))], ..Camera::default() };
    let frame = Frame::render_with(&scene, &camera, Rect::new(-20, 40, 40, 60));
    assert_eq!((frame.find_pixels(RED).len(), frame.find_pixels(GREEN).len()), (10 * 6, 10 * 14));
}

#[test]
fn a_ceiling_hides_upper_floors_and_who_is_on_them() {
    let mut scene = Scene::default();
    let planks = add_diamond(&mut scene, BLUE);
    fill_layer(&mut scene, Layer::raised("loft", 64.0), Rect::new(0, 0, 3, 3), planks);
    add_sprite(&mut scene, (1.5, 1.5), (10, 10), RED).z = 64.0;
    add_sprite(&mut scene, (0.2, 0.2), (10, 10), GREEN);
    let view = Rect::new(-20, -40, 40, 60);
    let downstairs = Camera { ceiling: Some(64.0), ..Camera::default() };
    let counts = |frame: Frame| [RED, GREEN].map(|colour| frame.find_pixels(colour).len());
    assert_eq!(counts(Frame::render(&scene, view)), [100, 0]);
    assert_eq!(counts(Frame::render_with(&scene, &downstairs, view)), [0, 100]);
}

#[test]
fn a_mark_fills_its_cell_over_the_floor_and_under_corpses() {
    for z in [0.0, 32.0] {
        let mut scene = Scene::default();
        let floor = add_diamond(&mut scene, BLUE);
        fill_layer(&mut scene, Layer::raised("floor", z), Rect::new(0, 0, 3, 3), floor);
        scene.marks.push(Mark { cell: ivec2(1, 1), z, colour: GREEN });
        let corpse = add_sprite(&mut scene, (1.5, 1.5), (4, 4), RED);
        (corpse.level, corpse.z) = (Some(Level::Corpse), z);
        let frame = Frame::render(&scene, Rect::new(-40, -10, 80, 80));
        assert_eq!(
            (frame.find_pixels(GREEN).len(), frame.find_pixels(RED).len()),
            (64 * 32 / 2 - 16, 16)
        );
    }
}

fn render_overlay(overlay: Overlay) -> Frame {
    let camera = Camera { overlays: vec![overlay], zoom: 2.0, ..Camera::default() };
    Frame::render_with(&Scene::default(), &camera, Rect::new(0, 0, 40, 40))
}

#[test]
fn lines_include_both_ends_and_may_start_anywhere() {
    let line = |from, to| render_overlay(Overlay::Line { from, to, colour: RED }).find_pixels(RED);
    assert_eq!(line(ivec2(3, 4), ivec2(2, 1)), [(2, 1), (2, 2), (3, 3), (3, 4)].map(Into::into));
    assert_eq!(line(ivec2(5, 5), ivec2(5, 5)), [ivec2(5, 5)]);
    assert_eq!(line(ivec2(i32::MIN, i32::MIN), ivec2(i32::MAX, i32::MAX)).len(), 40);
}

#[test]
fn text_is_laid_out_in_cells() {
    let text = |text: &str, scale| {
        render_overlay(Overlay::Text { text: text.into(), at: ivec2(1, 1), scale, colour: RED })
            .find_pixels(RED)
    };
    assert_eq!(text("-", 1), (1..6).map(|x| ivec2(x, 4)).collect::<Vec<_>>());
    assert_eq!(text("\n -", 1)[0], ivec2(1, 4) + Overlay::CHARACTER);
    assert_eq!(text("-", 3).len(), 5 * 9);
    assert_eq!(text("é", 1), text("\u{1b}", 1));
    assert!(('!'..='~').all(|character| !text(&character.to_string(), 1).is_empty()));
}

#[test]
fn the_debug_overlay_draws_boxes_and_what_was_repainted() {
    let mut scene = Scene::default();
    let mut renderer = Renderer::new();
    let view = Rect::new(-100, -100, 200, 200);
    make_cuboid(0.0..2.0, 0.0..1.0, 0.0..32.0, BLUE).add_as_object(&mut scene);
    let camera = crate::support::frame_view(&scene, &Camera::default(), view);
    let mut overlays = || {
        Frame::draw_with(&mut renderer, &scene, &camera, view);
        renderer.debug_overlays(&scene, &camera)
    };
    assert!(matches!(overlays()[0], Overlay::Rect { .. }));
    let steady = overlays();
    assert!(steady.iter().all(|overlay| matches!(overlay, Overlay::Line { .. })));
    let near_edge = (ivec2(32, 48) - view.min, ivec2(32, 16) - view.min);
    assert!(
        steady
            .iter()
            .any(|line| matches!(*line, Overlay::Line { from, to, .. } if (from, to) == near_edge))
    );
}
