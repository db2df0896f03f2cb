//! The caller's buffer.

use isoframe::{
    Camera, Colour, Error, Format, Rect, Renderer, Scene, Simd, Surface, ivec2, reference,
};

use crate::random::RandomScene;
use crate::support::{Frame, add_rectangle, add_tile, make_pool};
use crate::swap_chain::render_reference;

#[test]
fn a_buffer_of_the_wrong_size_is_refused() {
    let mut bytes = vec![0; 819_200];
    let error = Surface::from_bytes(&mut bytes, 661, 348, Format::Rgba).err();
    assert_eq!(
        error,
        Some(Error::BufferSize { width: 661, height: 348, needed: 920_112, found: 819_200 })
    );
    assert!(matches!(
        Surface::with_stride(&mut bytes, 100, 2, 399, Format::Rgba),
        Err(Error::Stride { .. })
    ));
    assert!(Surface::from_bytes(&mut bytes, 640, 320, Format::Rgba).is_ok());
}

#[test]
fn padding_between_rows_is_left_alone_at_any_alignment() {
    let world = RandomScene::new(5, 5, 30);
    let packed = render_reference(&world, ivec2(100, 50));
    for (stride, start) in [(512, 0), (401, 3)] {
        let mut bytes = vec![0xDE; start + 50 * stride];
        let surface =
            Surface::with_stride(&mut bytes[start..], 100, 50, stride, Format::Rgba).unwrap();
        Renderer::new().draw(&world.scene, &world.camera, surface);
        for (row, expected) in bytes[start..].chunks(stride).zip(packed.bytes.chunks(400)) {
            assert_eq!(&row[..400], expected);
            assert!(row[400..].iter().all(|&byte| byte == 0xDE));
        }
    }
}

#[test]
fn each_format_has_its_own_byte_order() {
    let camera = Camera { background: Some(Colour::rgb(255, 128, 0)), ..Camera::default() };
    let word = 0xFF8000_u32.to_ne_bytes();
    let formats = [
        (Format::Rgba, [255, 128, 0, 255]),
        (Format::Bgra, [0, 128, 255, 255]),
        (Format::Words, word),
    ];
    for simd in Simd::available() {
        for (format, expected) in formats {
            let mut bytes = [1; 4 * 200];
            let surface = Surface::from_bytes(&mut bytes, 200, 1, format).unwrap();
            Renderer::with_simd(simd).draw(&Scene::default(), &camera, surface);
            assert_eq!(bytes.as_chunks().0, [expected; 200]);
        }
    }
}

#[test]
fn blending_is_exact_at_alpha_0_and_255_and_within_1_between() {
    let mut scene = Scene::new(isoframe::Grid::square(256, 256).unwrap());
    let greys =
        crate::support::add_image(&mut scene, ivec2(256, 256), |p| Colour::rgb(p.x as u8, 0, 0));
    let gradient = crate::support::add_image(&mut scene, ivec2(256, 256), |p| {
        Colour::rgba(0, 255, 0, p.y as u8)
    });
    [greys, gradient].into_iter().for_each(|art| _ = add_tile(&mut scene, 0, 0, art));
    for simd in Simd::available() {
        let frame = Frame::draw_with(
            &mut Renderer::with_simd(simd),
            &scene,
            &Camera::default(),
            Rect::new(0, 0, 256, 256),
        );
        for point in frame.view.points() {
            let exact = (f64::from(point.x * (255 - point.y)) / 255.0).round() as u8;
            let (actual, tolerance) = (frame.get_pixel(point), u8::from(point.y % 255 != 0));
            assert!(actual.r.abs_diff(exact) <= tolerance, "{point}: {actual:?}");
            assert_eq!(actual, Colour::rgb(actual.r, point.y as u8, 0));
        }
    }
}

#[test]
fn a_clear_background_keeps_alpha() {
    let mut scene = Scene::default();
    let glass = add_rectangle(&mut scene, 64, 32, Colour::rgba(255, 0, 0, 128));
    add_tile(&mut scene, 0, 0, glass);
    let camera = Camera { background: Some(Colour::CLEAR), ..Camera::default() };
    let frame = Frame::render_with(&scene, &camera, Rect::new(0, -1, 1, 2));
    assert_eq!(
        (frame.get_xy(0, -1), frame.get_xy(0, 0)),
        (Colour::CLEAR, Colour::rgba(128, 0, 0, 128))
    );
}

#[test]
fn scenes_and_renderers_can_be_sent_to_other_threads() {
    let (scene, mut renderer, mut pixels) = (Scene::default(), Renderer::new(), [7]);
    let draw = move || {
        renderer.draw(&scene, &Camera::default(), Surface::new(&mut pixels, 1, 1).unwrap());
        pixels
    };
    assert_eq!(std::thread::spawn(draw).join().unwrap(), [0]);
}

#[test]
fn every_format_equals_the_reference_at_any_alignment_and_width() {
    let mut world = RandomScene::new(5, 12, 500);
    for (round, simd) in Simd::available().into_iter().cycle().take(12).enumerate() {
        let (width, start) = ([300, 200, 64, 129, 15, 1][round % 6], [0, 4, 60, 28, 3][round % 5]);
        let (height, stride) = (70, 65536 + [0, 4, 36][round % 3]);
        let format = [Format::Rgba, Format::Words, Format::Bgra, Format::RgbaStraight][round % 4];
        world.camera.position.x += 0.37;
        let [mut actual, mut expected] =
            [(); 2].map(|()| vec![0xDE; start + height as usize * stride]);
        let surface = Surface::with_stride(&mut actual[start..], width, height, stride, format);
        make_pool(1 + round / 6).install(|| {
            Renderer::with_simd(simd).draw(&world.scene, &world.camera, surface.unwrap())
        });
        let surface = Surface::with_stride(&mut expected[start..], width, height, stride, format);
        reference::draw(&world.scene, &world.camera, surface.unwrap());
        assert!(actual == expected, "round {round}");
    }
}

#[test]
fn straight_alpha_is_the_premultiplied_frame_divided_by_its_alpha() {
    let mut scene = Scene::default();
    let glass = add_rectangle(&mut scene, 64, 32, Colour::rgba(255, 0, 0, 128));
    add_tile(&mut scene, 0, 0, glass);
    scene.map.background = Some(Colour::rgba(0, 0, 255, 128));
    for zoom in [1.0, 0.8] {
        let (mut bytes, camera) = ([0; 4 * 9 * 9], Camera { zoom, ..Camera::default() });
        Renderer::new().draw(
            &scene,
            &camera,
            Surface::from_bytes(&mut bytes, 9, 9, Format::RgbaStraight).unwrap(),
        );
        assert_eq!(
            (&bytes[..4], &bytes[4 * 80..]),
            (&[0, 0, 255, 128][..], &[170, 0, 85, 192][..])
        );
    }
}

#[test]
fn one_renderer_can_alternate_between_formats() {
    for seed in crate::support::get_seeds(12) {
        let (mut world, mut renderer) = (RandomScene::new(seed, 4, 6), Renderer::new());
        let (mut actual, mut expected, mut format) =
            ([0; 4 * 70 * 40], [0; 4 * 70 * 40], Format::Words);
        for frame in 0..12 {
            if frame % 3 == 0 {
                format = world
                    .rng
                    .choice([Format::Words, Format::Rgba, Format::Bgra, Format::RgbaStraight])
                    .unwrap();
            }
            renderer.draw(
                &world.scene,
                &world.camera,
                Surface::from_bytes(&mut actual, 70, 40, format).unwrap().with_age(1),
            );
            reference::draw(
                &world.scene,
                &world.camera,
                Surface::from_bytes(&mut expected, 70, 40, format).unwrap(),
            );
            assert!(actual == expected, "seed {seed}, frame {frame}");
            world.apply_random_edit();
        }
    }
}
