//! Stacks, facings and animations that are composed of each other.

use isoframe::{Animation, ArtId, Colour, DVec2, Error, Facing, IVec2, Rect, Scene, Sprite, ivec2};

use crate::support::{BLUE, Frame, GREEN, RED, add_rectangle, add_tile};

const VIEW: Rect = Rect { min: ivec2(-40, -20), max: ivec2(20, 50) };

/// A red square of 6 pixels, a green one of 4 and a blue one of 2.
fn make_scene() -> (Scene, [ArtId; 3]) {
    let mut scene = Scene::default();
    let art = [(6, RED), (4, GREEN), (2, BLUE)]
        .map(|(side, colour)| add_rectangle(&mut scene, side, side, colour));
    (scene, art)
}

fn make_animation(frames: &[ArtId]) -> Animation {
    Animation { frames: frames.iter().map(|&frame| (frame, 100)).collect(), once: false }
}

fn render_sprite(scene: &mut Scene, sprite: Sprite) -> Frame {
    scene.sprites = vec![sprite];
    Frame::render(scene, VIEW)
}

fn count_colours(frame: &Frame) -> [usize; 3] {
    [RED, GREEN, BLUE].map(|colour| frame.find_pixels(colour).len())
}

fn find_corner(frame: &Frame, colour: Colour) -> IVec2 {
    frame.find_pixels(colour)[0]
}

#[test]
fn facings_of_stacks_order_the_equipment_by_direction() {
    let (mut scene, [body, _, sword]) = make_scene();
    let mut facings = [scene.art.add_stack(&[body, sword]).unwrap(); 8];
    facings[Facing::North as usize] = scene.art.add_stack(&[sword, body]).unwrap();
    let sprite = Sprite::new(scene.art.add_facings(facings).unwrap(), DVec2::ZERO);
    assert_eq!(count_colours(&render_sprite(&mut scene, sprite)), [32, 0, 4]);
    assert_eq!(
        count_colours(&render_sprite(&mut scene, Sprite { facing: Facing::North, ..sprite })),
        [36, 0, 0]
    );
}

#[test]
fn a_stack_of_stacks_and_an_animation_of_stacks_draw_every_part() {
    let (mut scene, [red, green, blue]) = make_scene();
    let inner = scene.art.add_stack(&[red, green]).unwrap();
    let outer = scene.art.add_stack(&[inner, blue]).unwrap();
    let animation = scene.art.add_animation(make_animation(&[inner, outer])).unwrap();
    add_tile(&mut scene, 0, 0, animation);
    for (time, expected) in [(0, [40, 32, 0]), (100, [40, 24, 8])] {
        scene.time = time;
        assert_eq!(
            count_colours(&render_sprite(&mut scene, Sprite::new(animation, DVec2::ZERO))),
            expected
        );
    }
}

#[test]
fn the_offset_of_composed_art_moves_every_part() {
    let (mut scene, [red, green, _]) = make_scene();
    [red, green]
        .into_iter()
        .for_each(|art| scene.art.update(art, |info| info.offset = ivec2(1, 2)).unwrap());
    let animation = scene.art.add_animation(make_animation(&[red, green])).unwrap();
    let composed = [
        animation,
        scene.art.add_facings([green; 8]).unwrap(),
        scene.art.add_stack(&[red, green]).unwrap(),
    ];
    scene.time = 100;
    for art in composed {
        let sprite = Sprite::new(art, DVec2::ZERO);
        assert_eq!(
            find_corner(&render_sprite(&mut scene, sprite), GREEN),
            ivec2(-1, -2),
            "the inherited offset counts once"
        );
        scene.art.update(art, |info| info.offset += ivec2(-20, 30)).unwrap();
        assert_eq!(find_corner(&render_sprite(&mut scene, sprite), GREEN), ivec2(-21, 28));
    }
}

#[test]
fn moving_every_tile_of_a_tileset_moves_its_animation_once() {
    let (mut scene, [red, green, _]) = make_scene();
    scene.art.animate(red, make_animation(&[red, green])).unwrap();
    [red, green]
        .into_iter()
        .for_each(|art| scene.art.update(art, |info| info.offset.y = 10).unwrap());
    for (time, colour, expected) in [(0, RED, ivec2(-3, 4)), (100, GREEN, ivec2(-2, 6))] {
        scene.time = time;
        assert_eq!(
            find_corner(&render_sprite(&mut scene, Sprite::new(red, DVec2::ZERO)), colour),
            expected
        );
    }
}

#[test]
fn upside_down_flips_a_stack_as_a_whole() {
    let (mut scene, [body, _, hat]) = make_scene();
    scene.art.update(hat, |info| info.offset.y = -6).unwrap();
    let mut sprite = Sprite::new(scene.art.add_stack(&[body, hat]).unwrap(), DVec2::ZERO);
    sprite.look.upside_down = true;
    let frame = render_sprite(&mut scene, sprite);
    assert_eq!(
        [RED, BLUE].map(|colour| find_corner(&frame, colour)),
        [ivec2(-3, -8), ivec2(-1, -2)]
    );
}

#[test]
fn an_animation_that_contains_itself_shows_its_own_image() {
    let (mut scene, [red, green, _]) = make_scene();
    let stack = scene.art.add_stack(&[red, green]).unwrap();
    scene.art.animate(red, make_animation(&[stack])).unwrap();
    assert_eq!(
        count_colours(&render_sprite(&mut scene, Sprite::new(red, DVec2::ZERO))),
        [20, 16, 0]
    );
}

#[test]
fn nesting_beyond_the_limits_is_refused() {
    let (mut scene, [red, ..]) = make_scene();
    let deepest = (0..16).fold(red, |art, _| scene.art.add_stack(&[art]).unwrap());
    assert_eq!(
        count_colours(&render_sprite(&mut scene, Sprite::new(deepest, DVec2::ZERO))),
        [36, 0, 0]
    );
    assert_eq!(scene.art.add_stack(&[deepest]), Err(Error::TooManyParts));
    let widest = (0..2).fold(red, |art, _| scene.art.add_stack(&[art; 64]).unwrap());
    assert_eq!(scene.art.add_stack(&[widest, red]), Err(Error::TooManyParts));
}
