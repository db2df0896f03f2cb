//! Picking.

use isoframe::{Camera, Colour, Grid, IVec2, Layer, Rect, Renderer, Scene, Thing, dvec2, ivec2};

use crate::boxes::{cast_ray, generate_boxes, make_scenes};
use crate::support::{
    BLUE, Frame, GREEN, RED, add_diamond, add_rectangle, add_sprite, add_tile, fill_layer,
    frame_view,
};

/// With this view, pixels of the surface are those of the world, but for 100 on each axis.
const VIEW: Rect = Rect { min: ivec2(-100, -100), max: ivec2(200, 300) };

fn draw_scene(scene: &Scene, camera: &Camera) -> Renderer {
    let mut renderer = Renderer::new();
    Frame::draw_with(&mut renderer, scene, camera, VIEW);
    renderer
}

fn to_surface(x: i32, y: i32) -> IVec2 {
    ivec2(x, y) - VIEW.min
}

fn cell_under(scene: &Scene, pixel: IVec2) -> (IVec2, f64) {
    scene.cell_under(&frame_view(scene, &Camera::default(), VIEW), VIEW.size(), pixel)
}

#[test]
fn a_raised_cell_is_picked_by_its_top() {
    let mut scene = Scene::default();
    let floor = add_diamond(&mut scene, GREEN);
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(0, 0, 9, 9), floor);
    let layer = fill_layer(&mut scene, Layer::raised("peak", 128.0), Rect::new(5, 5, 1, 1), floor);
    assert_eq!(cell_under(&scene, to_surface(0, 48)), (ivec2(5, 5), 128.0));
    let picked = draw_scene(&scene, &Camera::default()).pick(&scene, to_surface(0, 48));
    assert_eq!(picked, Some(Thing::Tile { layer, cell: ivec2(5, 5) }));
}

#[test]
fn the_picked_cell_has_the_colour_of_the_pixel_at_any_zoom() {
    let (mut scene, view) = (Scene::default(), Rect::new(-160, 0, 320, 240));
    let layer = scene.map.add_layer(Layer::new("ground"));
    let colour = |cell: IVec2| Colour::rgb(cell.x as u8 * 8, cell.y as u8 * 8, 255);
    for cell in Rect::new(0, 0, 24, 24).points() {
        let art = add_diamond(&mut scene, colour(cell));
        scene.map.set_tile(layer, cell, Some(art.into())).unwrap();
    }
    for zoom in [0.5, 1.0, 2.0, 3.0] {
        let camera = frame_view(&scene, &Camera { zoom, ..Camera::default() }, view);
        let frame = Frame::draw_with(&mut Renderer::new(), &scene, &camera, view);
        let cell = |pixel: IVec2| scene.cell_under(&camera, view.size(), pixel - view.min).0;
        // A border is as thick as a pixel of the art, or of the screen if that is more.
        let border = if zoom == 1.0 { 0 } else { zoom.ceil() as i32 };
        for pixel in view.points().filter(|&pixel| Rect::new(0, 0, 24, 24).contains(cell(pixel))) {
            if [-border, border].iter().all(|&y| cell(pixel + ivec2(0, y)) == cell(pixel)) {
                assert_eq!(frame.get_pixel(pixel), colour(cell(pixel)), "{pixel} at zoom {zoom}");
            }
        }
    }
}

#[test]
fn each_view_picks_what_it_shows() {
    let mut scene = Scene::default();
    let statue = add_rectangle(&mut scene, 64, 96, RED);
    let wall = add_rectangle(&mut scene, 64, 128, BLUE);
    let layers = [add_tile(&mut scene, 3, 3, statue), add_tile(&mut scene, 4, 3, wall)];
    let open = draw_scene(&scene, &Camera { hidden_layers: vec![layers[1]], ..Camera::default() });
    let closed = draw_scene(&scene, &Camera::default());
    assert_eq!(
        open.pick(&scene, to_surface(10, 80)),
        Some(Thing::Tile { layer: 0, cell: ivec2(3, 3) })
    );
    assert_eq!(
        closed.pick(&scene, to_surface(10, 80)),
        Some(Thing::Tile { layer: 1, cell: ivec2(4, 3) })
    );
}

#[test]
fn a_pick_passes_through_what_is_faint() {
    let mut scene = Scene::default();
    add_sprite(&mut scene, (2.0, 2.0), (60, 60), RED).id = 7;
    let path = add_sprite(&mut scene, (2.5, 2.5), (60, 30), BLUE);
    (path.z, path.look.opacity, path.id) = (32.0, 102, 8);
    let [ride, path] = [(0, 7), (1, 8)].map(|(index, id)| Thing::Sprite { index, id });
    let renderer = draw_scene(&scene, &Camera::default());
    scene.sprites.clear();
    assert_eq!(renderer.pick(&scene, to_surface(0, 30)), Some(ride));
    assert_eq!(renderer.pick_all(&scene, to_surface(0, 30)), [path, ride]);
    assert_eq!(renderer.pick(&scene, ivec2(-1, i32::MAX)), None);
    assert_eq!(Renderer::new().pick(&scene, IVec2::ZERO), None);
}

#[test]
fn a_clear_tile_is_a_cell_but_not_a_thing() {
    let mut scene = Scene::default();
    let clear = add_rectangle(&mut scene, 64, 32, Colour::CLEAR);
    add_tile(&mut scene, 2, 3, clear);
    assert_eq!(cell_under(&scene, to_surface(-32, 96)).0, ivec2(2, 3));
    assert_eq!(draw_scene(&scene, &Camera::default()).pick(&scene, to_surface(-32, 96)), None);
}

#[test]
fn picks_follow_the_drawn_order_through_cycles_and_glass() {
    let boxes = generate_boxes(&mut fastrand::Rng::with_seed(2), 25, 5.0);
    let opaque: Vec<_> = boxes.iter().copied().filter(|cuboid| cuboid.colour.a == 255).collect();
    let [scene, ..] = make_scenes(Grid::default(), &boxes);
    let renderer = draw_scene(&scene, &Camera::default());
    for pixel in VIEW.points().step_by(7) {
        let colour = match renderer.pick(&scene, pixel - VIEW.min) {
            Some(Thing::Sprite { index, .. }) => boxes[index].colour,
            _ => Colour::BLACK,
        };
        assert_eq!(colour, cast_ray(&Grid::default(), &opaque, pixel));
    }
}

#[test]
fn a_rectangle_finds_all_whose_outlines_reach_into_it() {
    let mut scene = Scene::default();
    let floor = add_diamond(&mut scene, GREEN);
    let layer = add_tile(&mut scene, 0, 0, floor);
    add_sprite(&mut scene, (0.5, 0.5), (10, 10), RED);
    add_sprite(&mut scene, (0.6, 0.6), (20, 16), BLUE);
    scene.sprites[1].position += dvec2(0.01, 0.0);
    let renderer = draw_scene(&scene, &Camera::default());
    let sprite = |index| Thing::Sprite { index, id: 0 };
    let found = renderer.pick_rect(&scene, Rect::at(to_surface(-2, 8), ivec2(4, 4)));
    assert_eq!(found, [sprite(0), sprite(1), Thing::Tile { layer, cell: IVec2::ZERO }]);
    assert_eq!(renderer.pick_rect(&scene, Rect::at(to_surface(-32, 0), ivec2(8, 4))), []);
}
