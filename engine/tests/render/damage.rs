//! Damage tracking.

use isoframe::{Camera, Colour, Layer, Rect, Renderer, Scene, dvec2, ivec2};

use crate::support::{BLUE, Frame, GREEN, RED, add_diamond, add_sprite, fill_layer, frame_view};

const VIEW: Rect = Rect { min: ivec2(-320, 0), max: ivec2(320, 480) };

fn make_scene() -> Scene {
    let mut scene = Scene::default();
    let red = add_diamond(&mut scene, RED);
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(0, 0, 16, 16), red);
    add_sprite(&mut scene, (8.0, 8.0), (20, 30), GREEN);
    scene
}

/// Draws over the last frame, checks the result, and returns how many pixels were redrawn.
fn redraw_frame(renderer: &mut Renderer, scene: &Scene, camera: &Camera, frame: &mut Frame) -> i32 {
    renderer.draw(scene, &frame_view(scene, camera, frame.view), frame.surface().with_age(1));
    frame.assert_same(
        &Frame::draw_with(&mut Renderer::new(), scene, camera, frame.view),
        "a full frame",
    );
    renderer.changed().iter().map(|rect| rect.size().element_product()).sum()
}

#[test]
fn an_idle_frame_writes_nothing_and_a_step_little() {
    let (mut scene, camera, mut renderer) = (make_scene(), Camera::default(), Renderer::new());
    let mut frame = Frame::draw_with(&mut renderer, &scene, &camera, VIEW);
    assert_eq!(renderer.changed(), [Rect::new(0, 0, 640, 480)]);
    assert_eq!(redraw_frame(&mut renderer, &scene, &camera, &mut frame), 0);
    scene.sprites[0].position += dvec2(0.1, 0.1);
    assert!((1..=4 * 64 * 32).contains(&redraw_frame(&mut renderer, &scene, &camera, &mut frame)));

    let mut untouched = Frame::new_uninitialized(VIEW);
    renderer.draw(&scene, &frame_view(&scene, &camera, VIEW), untouched.surface().with_age(1));
    assert!(untouched == Frame::new_uninitialized(VIEW));
}

#[test]
fn an_edit_redraws_only_its_own_area_at_any_zoom() {
    for zoom in [1, 2, 4] {
        let (mut scene, mut renderer) = (make_scene(), Renderer::new());
        let blue = add_diamond(&mut scene, BLUE);
        let camera = Camera { zoom: zoom.into(), ..Camera::default() };
        let mut frame =
            Frame::draw_with(&mut renderer, &scene, &camera, VIEW.shifted(ivec2(0, 100 * zoom)));
        scene.map.set_tile(0, ivec2(5, 5), Some(blue.into())).unwrap();
        assert!(
            redraw_frame(&mut renderer, &scene, &camera, &mut frame) <= 2 * 64 * 32 * zoom * zoom
        );
        assert_eq!(frame.get_xy(0, 176 * zoom), BLUE);
    }
}

#[test]
fn a_hole_in_the_map_keeps_no_trace_of_a_sprite() {
    let (mut scene, camera, mut renderer) = (make_scene(), Camera::default(), Renderer::new());
    scene.map.set_tile(0, ivec2(4, 4), None).unwrap();
    let frames = [0x00, 0xFF].map(|prefill| {
        let mut frame = Frame::new_uninitialized(VIEW);
        for position in [dvec2(4.8, 4.8), dvec2(9.0, 9.0)] {
            scene.sprites[0].position = position;
            frame.bytes.fill(prefill);
            renderer.draw(&scene, &frame_view(&scene, &camera, VIEW), frame.surface());
        }
        frame
    });
    assert!(frames[0] == frames[1]);
    assert_eq!(frames[0].get_xy(0, 144), Colour::BLACK);
}
