//! Levels, ties, and how sprites fit into a map without depth properties.

use fastrand::Rng;
use isoframe::{Camera, Colour, Grid, Layer, Level, Rect, Renderer, Scene, Sprite, dvec2, ivec2};

use crate::boxes::{make_cuboid, make_scenes};
use crate::support::{
    BLUE, Frame, GREEN, RED, add_diamond, add_rectangle, add_sprite, add_tile, fill_layer,
    get_seeds, make_pool,
};

/// The colour a little above the centre of cell (5, 5).
fn get_probe_colour(scene: &Scene) -> Colour {
    Frame::render(scene, Rect::new(0, 150, 1, 1)).get_xy(0, 150)
}

#[test]
fn on_one_tile_a_higher_level_covers_a_lower_wherever_each_is() {
    for seed in get_seeds(200) {
        let (mut rng, mut scene) = (Rng::with_seed(seed), Scene::default());
        let low = rng.usize(..Level::ALL.len() - 1);
        for (level, colour) in [(low, RED), (rng.usize(low + 1..Level::ALL.len()), GREEN)] {
            let mut within =
                || 5.0 + if rng.bool() { rng.f64() } else { 0.999_999 * f64::from(rng.u8(..2)) };
            let sprite = add_sprite(&mut scene, (within(), within()), (90, 90), colour);
            sprite.level = Some(Level::ALL[level]);
            sprite.size = (level > 0 && rng.bool()).then_some([0.5, 0.5, 40.0].into());
        }
        rng.shuffle(&mut scene.sprites);
        assert_eq!(get_probe_colour(&scene), GREEN, "seed {seed}");
    }
}

#[test]
fn a_corpse_never_covers_what_stands_on_its_surface() {
    for (at, size) in [((5.6, 5.6), (64, 64)), ((6.1, 5.5), (128, 64))] {
        for level in [Level::Corpse, Level::SpellUnder] {
            let mut scene = Scene::default();
            add_sprite(&mut scene, (5.4, 5.4), (30, 60), GREEN);
            add_sprite(&mut scene, at, size, RED).level = Some(level);
            assert_eq!(get_probe_colour(&scene), GREEN);
        }
    }
}

#[test]
fn a_wall_in_front_hides_a_spell_but_not_a_bird_and_eaves_hide_that() {
    let mut scene = Scene::default();
    let wall = add_rectangle(&mut scene, 64, 128, BLUE);
    add_tile(&mut scene, 6, 5, wall);
    add_sprite(&mut scene, (5.9, 5.9), (90, 90), RED).level = Some(Level::SpellHit);
    assert_eq!(get_probe_colour(&scene), BLUE);
    add_sprite(&mut scene, (5.1, 5.1), (90, 90), GREEN).level = Some(Level::Free);
    assert_eq!(get_probe_colour(&scene), GREEN);
    let (eave, mut roof) = (add_rectangle(&mut scene, 64, 32, RED), Layer::new("roof"));
    roof.traits.level = Some(Level::Overhead);
    fill_layer(&mut scene, roof, Rect::new(4, 4, 1, 1), eave);
    assert_eq!(get_probe_colour(&scene), RED);
    let indoors = Camera { overhead: false, ..Camera::default() };
    assert_eq!(Frame::render_with(&scene, &indoors, Rect::new(0, 150, 1, 1)).get_xy(0, 150), GREEN);
}

#[test]
fn nearer_covers_farther_with_no_popping_at_tile_borders() {
    let mut scene = Scene::default();
    add_sprite(&mut scene, (5.5, 5.5), (200, 200), RED);
    add_sprite(&mut scene, (0.0, 0.0), (200, 200), GREEN);
    for step in 0..60 {
        let x = 4.76 + f64::from(step) / 40.0;
        scene.sprites[1].position = dvec2(x, 5.1);
        assert_eq!(get_probe_colour(&scene), if x + 5.1 > 11.0 { GREEN } else { RED });
    }
}

#[test]
fn of_flat_tiles_in_one_cell_the_last_layer_is_on_top() {
    let mut scene = Scene::default();
    for colour in [RED, GREEN, BLUE] {
        let art = add_diamond(&mut scene, colour);
        add_tile(&mut scene, 3, 3, art);
    }
    for threads in [1, 4] {
        let mut renderer = Renderer::new();
        for x in (0..=100).step_by(20) {
            let view = Rect::new(x - 900, -400, 1600, 900);
            let frame = make_pool(threads)
                .install(|| Frame::draw_with(&mut renderer, &scene, &Camera::default(), view));
            assert_eq!(frame.get_xy(0, 112), BLUE);
        }
    }
}

#[test]
fn a_tie_in_depth_depends_on_neither_the_list_nor_other_sprites() {
    let (mut scene, mut rng) = (Scene::default(), Rng::with_seed(1));
    let pair = [((2.25, 2.75), RED), ((2.75, 2.25), GREEN)]
        .map(|(at, c)| *add_sprite(&mut scene, at, (64, 64), c));
    for _ in 0..100 {
        let others =
            (0..rng.usize(..100)).map(|n| Sprite::new(pair[0].art, dvec2(6.0 + n as f64, -1.0)));
        scene.sprites = others.chain(pair).collect();
        rng.shuffle(&mut scene.sprites);
        assert_eq!(Frame::render(&scene, Rect::new(0, 50, 1, 1)).get_xy(0, 50), GREEN);
    }
}

#[test]
fn sprites_pass_behind_and_before_tall_tiles_and_over_flat_ones() {
    let mut scene = Scene::default();
    let tree = add_rectangle(&mut scene, 64, 128, BLUE);
    let rug = add_rectangle(&mut scene, 64, 36, RED);
    add_tile(&mut scene, 4, 4, rug);
    add_sprite(&mut scene, (4.8, 4.8), (90, 90), GREEN);
    assert_eq!(get_probe_colour(&scene), GREEN);
    add_tile(&mut scene, 5, 5, tree);
    assert_eq!(get_probe_colour(&scene), BLUE);
    scene.sprites[0].position = dvec2(6.0, 5.0);
    assert_eq!(get_probe_colour(&scene), GREEN);
}

#[test]
fn what_tiled_draws_over_a_tall_tile_stays_over_it() {
    let mut scene = Scene::default();
    let wall = add_rectangle(&mut scene, 64, 128, BLUE);
    let sign = add_rectangle(&mut scene, 64, 32, RED);
    add_tile(&mut scene, 5, 5, wall);
    add_tile(&mut scene, 4, 4, sign);
    assert_eq!(get_probe_colour(&scene), RED);
    add_sprite(&mut scene, (5.0, 5.0), (90, 90), GREEN);
    assert_eq!(get_probe_colour(&scene), RED, "the sprite is behind the wall that the sign is on");
    scene.map.set_tile(0, ivec2(5, 5), None).unwrap();
    assert_eq!(get_probe_colour(&scene), GREEN, "with no wall, it is flat ground");
}

#[test]
fn a_long_wall_in_front_and_a_deck_above_hide_a_spell() {
    for cover in [
        make_cuboid(6.0..7.0, 0.0..6.0, 0.0..96.0, BLUE),
        make_cuboid(2.0..8.0, 5.0..7.0, 40.0..48.0, BLUE),
    ] {
        for mut scene in make_scenes(Grid::default(), &[cover]) {
            let view = Rect::new(-40, 100, 80, 80);
            let alone = Frame::render(&scene, view).find_pixels(BLUE);
            add_sprite(&mut scene, (5.5, 5.5), (90, 90), RED).level = Some(Level::SpellAbove);
            assert!(!alone.is_empty() && Frame::render(&scene, view).find_pixels(BLUE) == alone);
        }
    }
}
