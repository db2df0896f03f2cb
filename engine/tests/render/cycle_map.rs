//! Boxes that are given as properties in a Tiled map.

use std::path::Path;

use isoframe::{Camera, Colour, Scene};

use crate::support::Frame;

#[test]
#[ignore = "needs ../shared"]
fn three_objects_that_each_cover_the_next_give_the_expected_picture() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/cases/cycle");
    let scene = Scene::load(directory.join("map.tmx")).unwrap();
    let picture = image::open(directory.join("expected.png")).unwrap().into_rgba8();
    let view = scene.pixel_bounds();
    assert_eq!(view.size().as_uvec2(), picture.dimensions().into());

    let camera = Camera { background: Some(Colour::CLEAR), ..Camera::default() };
    let expected = Frame { view, bytes: picture.into_raw() };
    Frame::render_with(&scene, &camera, view).assert_same(&expected, "expected.png");
}
