//! The order of boxes.

use fastrand::Rng;
use isoframe::{
    Camera, Colour, Grid, GridKind, IVec2, Layer, Level, Rect, Renderer, Scene, Sprite, Stagger,
    dvec2, ivec2,
};

use crate::boxes::{Cuboid, cast_ray, generate_boxes, make_cuboid, make_cycle, make_scenes};
use crate::support::{
    BLUE, Frame, GREEN, RED, add_diamond, add_rectangle, add_sprite, add_tile, fill_layer,
    get_seeds,
};

const VIEW: Rect = Rect { min: ivec2(-200, -130), max: ivec2(260, 200) };

fn draw_view(scene: &Scene, view: Rect) -> Frame {
    Frame::draw_with(&mut Renderer::new(), scene, &Camera::default(), view)
}

/// Checks every pixel against the ray caster, and the given ones against their colours.
#[track_caller]
fn assert_matches_ray_cast(grid: Grid, boxes: &[Cuboid], probes: &[((i32, i32), Colour)]) {
    let expected: Vec<_> =
        VIEW.points().map(|pixel| (pixel, cast_ray(&grid, boxes, pixel))).collect();
    for scene in make_scenes(grid, boxes) {
        let frame = draw_view(&scene, VIEW);
        assert_eq!(
            expected.iter().find(|&&(pixel, colour)| frame.get_pixel(pixel) != colour),
            None
        );
        for &((x, y), colour) in probes {
            assert_eq!(frame.get_xy(x, y), colour, "at {x}, {y}");
        }
    }
}

#[test]
fn every_pixel_is_what_a_ray_caster_gives() {
    let kinds = [GridKind::Diamond, GridKind::Staggered(Stagger::OddRows), GridKind::Square];
    for (seed, kind) in get_seeds(9).zip(kinds.into_iter().cycle()) {
        assert_matches_ray_cast(
            Grid::new(kind, 64, 32).unwrap(),
            &generate_boxes(&mut Rng::with_seed(seed), 30, 7.0),
            &[],
        );
    }
}

#[test]
fn a_long_wall_is_between_things_at_its_two_ends() {
    let boxes = [
        make_cuboid(0.0..6.0, 1.0..3.0, 0.0..64.0, RED),
        make_cuboid(0.0..1.0, 3.0..4.0, 0.0..64.0, GREEN),
        make_cuboid(5.0..6.0, 0.0..1.0, 0.0..64.0, BLUE),
    ];
    assert_matches_ray_cast(Grid::default(), &boxes, &[((-80, 24), GREEN), ((144, 72), RED)]);
}

#[test]
fn a_cycle_is_right_in_any_order_of_submission() {
    let boxes = make_cycle([RED, GREEN, BLUE]);
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let probes = [((24, 26), RED), ((14, -32), GREEN), ((-40, 4), BLUE)];
        assert_matches_ray_cast(Grid::default(), &order.map(|index| boxes[index]), &probes);
    }
}

#[test]
fn a_walker_slides_under_a_bridge_and_disturbs_nothing() {
    let deck = make_cuboid(0.0..5.0, 2.0..3.0, 40.0..48.0, RED);
    let rider = make_cuboid(1.25..1.75, 2.25..2.75, 48.0..80.0, GREEN);
    let under = |y: f64| make_cuboid(2.25..2.75, y..y + 1.0, 0.0..32.0, BLUE);
    assert_matches_ray_cast(
        Grid::default(),
        &[deck, under(2.5), rider],
        &[((-2, 50), RED), ((-34, 10), GREEN)],
    );

    let (view, mut scene) = (Rect::new(-130, -20, 240, 170), Scene::default());
    [deck, rider].iter().for_each(|cuboid| cuboid.add_as_object(&mut scene));
    for step in 0..=80 {
        let walker = under(f64::from(step) / 16.0);
        scene.sprites.clear();
        walker.add_as_sprite(&mut scene);
        let (frame, boxes) = (draw_view(&scene, view), [deck, rider, walker]);
        assert!(view.points().all(|p| frame.get_pixel(p) == cast_ray(scene.map.grid(), &boxes, p)));
    }
}

#[test]
fn a_low_pillar_is_not_baked_into_the_ground() {
    let pillar = make_cuboid(2.8..3.0, 2.8..3.0, 0.0..8.0, RED);
    assert_matches_ray_cast(
        Grid::default(),
        &[make_cuboid(2.0..2.75, 2.0..2.75, 0.0..6.0, BLUE), pillar],
        &[((0, 85), RED)],
    );
}

#[test]
fn a_car_on_a_track_passes_a_tree() {
    let boxes = [
        make_cuboid(2.0..3.0, 1.0..2.0, 0.0..128.0, GREEN),
        make_cuboid(0.0..8.0, 2.0..3.0, 48.0..56.0, BLUE),
        make_cuboid(2.0..3.0, 2.2..2.8, 56.0..72.0, RED),
    ];
    assert_matches_ray_cast(
        Grid::default(),
        &boxes,
        &[((36, 46), BLUE), ((12, 18), RED), ((-3, 18), RED)],
    );
}

#[test]
fn a_car_overhead_changes_only_its_own_pixels() {
    let stall = make_cuboid(2.0..3.0, 2.0..3.0, 0.0..40.0, GREEN);
    let hedge = make_cuboid(3.0..4.0, 2.0..3.0, 0.0..24.0, BLUE);
    for x in [2.0, 3.5, 5.0] {
        assert_matches_ray_cast(
            Grid::default(),
            &[stall, hedge, make_cuboid(x..x + 2.0, 4.0..5.0, 96.0..112.0, RED)],
            &[],
        );
    }
}

#[test]
fn a_rider_is_on_top_of_a_crate_whose_centre_is_nearer() {
    let boxes = [
        make_cuboid(0.0..2.0, 0.0..2.0, 0.0..32.0, BLUE),
        make_cuboid(0.0..0.5, 0.0..0.5, 32.0..64.0, RED),
    ];
    assert_matches_ray_cast(Grid::default(), &boxes, &[((0, -24), RED)]);
}

#[test]
fn heights_sort_at_any_scale() {
    let boxes = [
        make_cuboid(0.0..1.0, 0.0..1.0, 0.0..96.0, BLUE),
        make_cuboid(1.25..1.75, 0.25..0.75, 0.0..48.0, RED),
        make_cuboid(2.0..3.0, 1.0..2.0, 0.0..32.0, GREEN),
    ];
    assert_matches_ray_cast(Grid::default(), &boxes, &[((24, 0), RED), ((32, 28), GREEN)]);

    let (grid, view) = (Grid::diamond(8, 4).unwrap(), Rect::new(-10, 0, 40, 30));
    let cube = |(cell, level): (IVec2, u8)| {
        let (at, z) = (cell.as_dvec2(), f64::from(level) * 3.0);
        let colour = Colour::rgba(cell.x as u8 * 8, cell.y as u8 * 12, level * 25, 200);
        make_cuboid(at.x..at.x + 1.0, at.y..at.y + 1.0, z..z + 3.0, colour)
    };
    let cells = Rect::new(0, 0, 30, 20).points();
    let boxes: Vec<_> =
        cells.flat_map(|cell| (0..10).map(move |level| (cell, level))).map(cube).collect();
    let mut scene = Scene::new(grid);
    boxes.iter().for_each(|cube| cube.add_as_sprite(&mut scene));
    let frame = draw_view(&scene, view);
    assert!(view.points().all(|pixel| frame.get_pixel(pixel) == cast_ray(&grid, &boxes, pixel)));
}

#[test]
fn no_part_of_a_frame_depends_on_the_view() {
    let (mut rng, view) = (Rng::with_seed(7), Rect::new(-320, -240, 640, 480));
    let [.., scene] = make_scenes(Grid::default(), &generate_boxes(&mut rng, 200, 14.0));
    let whole = draw_view(&scene, view);
    let columns = (0..20).map(|column| Rect::new(-320 + 32 * column, -240, 32, 480));
    let random_views =
        (0..50).map(|_| Rect::new(rng.i32(-320..300), rng.i32(-240..200), rng.i32(1..200), 99));
    for part in columns.chain(random_views) {
        draw_view(&scene, part.intersection(view)).assert_same(&whole, "the whole frame");
    }
}

#[test]
fn an_actor_stays_behind_a_wall_of_tiles_and_over_the_floor() {
    let mut scene = Scene::default();
    let floor = add_diamond(&mut scene, GREEN);
    fill_layer(&mut scene, Layer::new("floor"), Rect::new(0, 0, 9, 9), floor);
    let (grid, slab) = (Grid::default(), make_cuboid(0.0..1.0, 0.0..1.0, 0.0..96.0, RED));
    let shape = |p| if slab.covers(&grid, p - ivec2(32, 96)) { RED } else { Colour::CLEAR };
    let wall = crate::support::add_image(&mut scene, ivec2(64, 128), shape);
    fill_layer(&mut scene, Layer::new("wall"), Rect::new(0, 4, 8, 1), wall);
    let view = Rect::new(0, 30, 130, 120);
    let empty = draw_view(&scene, view);
    for step in 0..=16 {
        let (x, y) = (4.25 + f64::from(step) / 16.0, 3.25 - f64::from(step) / 16.0);
        let actor = make_cuboid(x..x + 0.5, y..y + 0.5, 0.0..64.0, BLUE);
        scene.sprites.clear();
        actor.add_as_sprite(&mut scene);
        let frame = draw_view(&scene, view);
        assert_eq!(frame.get_xy(32, 96), RED);
        for pixel in view.points().filter(|&pixel| actor.covers(&grid, pixel)) {
            assert_eq!(
                frame.get_pixel(pixel),
                if empty.get_pixel(pixel) == RED { RED } else { BLUE }
            );
        }
    }
}

#[test]
fn glass_is_blended_once() {
    let mut scene = Scene::default();
    let arch = add_rectangle(&mut scene, 64, 96, Colour::rgba(255, 255, 255, 128));
    add_tile(&mut scene, 3, 3, arch);
    add_sprite(&mut scene, (2.9, 2.9), (20, 30), RED);
    let frame = Frame::render(&scene, Rect::new(-32, 32, 64, 96));
    assert_eq!(frame.find_pixels(Colour::rgb(128, 128, 128)).len(), 64 * 96 - 20 * 30);
    assert_eq!(frame.find_pixels(Colour::rgb(255, 128, 128)).len(), 20 * 30);
}

#[test]
fn a_sprite_with_no_box_is_a_column_on_its_foot() {
    for (at, expected) in [((0.5, 3.2), RED), ((5.5, 0.8), BLUE)] {
        let mut scene = Scene::default();
        make_cuboid(0.0..6.0, 1.0..3.0, 0.0..64.0, BLUE).add_as_object(&mut scene);
        add_sprite(&mut scene, at, (30, 40), RED);
        let foot = scene.map.grid().project(at.into()).as_ivec2();
        assert_eq!(
            Frame::render(&scene, Rect::at(foot - 20, ivec2(40, 20))).get_xy(foot.x, foot.y - 9),
            expected
        );
    }
}

#[test]
fn things_on_a_raised_floor_are_over_it_and_things_below_are_under_it() {
    let mut scene = Scene::default();
    let planks = add_diamond(&mut scene, BLUE);
    fill_layer(&mut scene, Layer::raised("deck", 32.0), Rect::new(0, 2, 6, 2), planks);
    add_sprite(&mut scene, (3.0, 3.3), (30, 30), GREEN);
    let corpse = add_sprite(&mut scene, (3.0, 3.0), (30, 10), RED);
    (corpse.level, corpse.z) = (Some(Level::Corpse), 32.0);
    add_sprite(&mut scene, (2.8, 2.8), (6, 20), Colour::WHITE).z = 32.0;
    let frame = Frame::render(&scene, Rect::new(-120, 30, 240, 80));
    assert_eq!(
        frame.find_pixels(Colour::WHITE).len(),
        6 * 20,
        "the corpse never covers who stands by it"
    );
    assert_eq!(frame.get_xy(10, 60), RED);
    assert_eq!(frame.get_xy(-10, 74), BLUE);
    assert_eq!(frame.get_xy(-10, 98), GREEN);
}

#[test]
fn a_layered_sprite_sorts_as_one_thing() {
    let mut scene = Scene::default();
    let layers = [
        (40, 60, RED),
        (30, 40, GREEN),
        (60, 10, Colour::WHITE),
        (8, 70, Colour::rgba(9, 9, 9, 99)),
    ];
    let parts =
        layers.map(|(width, height, colour)| add_rectangle(&mut scene, width, height, colour));
    let actor = scene.art.add_stack(&parts).unwrap();
    scene.sprites.push(Sprite::new(actor, dvec2(3.5, 3.5)));
    let view = Rect::new(-40, 30, 120, 120);
    let alone = Frame::render(&scene, view);
    assert_eq!(
        (alone.get_xy(-18, 70), alone.get_xy(-10, 90), alone.get_xy(-10, 108)),
        (RED, GREEN, Colour::WHITE)
    );
    let wall = add_rectangle(&mut scene, 64, 96, BLUE);
    add_tile(&mut scene, 4, 3, wall);
    let frame = Frame::render(&scene, view);
    assert_eq!(frame.find_differences(&alone), frame.find_pixels(BLUE));
    assert_eq!(frame.find_pixels(BLUE).len(), 64 * 96);
}
