//! Edits a corpus of real maps, and checks the saved files with Tiled's renderer.

use std::cell::Cell;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use isoframe::{Camera, Colour, Format, Rect, Renderer, Surface};

use super::random::{check_random_edits, select_random_tile};
use super::tools::perform_stroke;
use super::*;
use crate::document::is_prop_tileset;
use crate::tools::{Tool, ToolState};

/// Runs a check on a copy of each TMX file of the collection, with the accuracy of our rendering of it.
fn for_each_map(check: impl Fn(&mut Project, &Path, &str)) {
    let collection = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/tiled");
    let manifest = fs::read_to_string(collection.join("manifest.tsv")).unwrap();
    let rows = manifest.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let maps: Vec<_> = rows.filter(|row| row[0].ends_with(".tmx")).collect();
    assert!(maps.len() >= 36);
    for row in maps {
        println!("{}", row[0]);
        let (temp, directory) = (TempProject::new(), row[0].split('/').next().unwrap());
        copy_directory(&collection.join(directory), &temp.path(directory));
        let path = temp.path(row[0]);
        check(&mut Project::open(&path, &temp.settings).unwrap(), &path, row[1]);
    }
}

fn copy_directory(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_directory(&from, &to)
        } else {
            fs::write(to, fs::read(from).unwrap()).unwrap()
        }
    }
}

/// What `tmxrasterizer` draws, without the layers of shapes, which a game does not show.
fn render_with_tiled(scene: &Scene, map: &Path) -> RgbaImage {
    let out = map.with_extension("tiled.png");
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing").arg(map).arg(&out);
    let has_shapes = |layer: &&Layer| layer.objects().any(|(_, object)| object.tile.is_none());
    for layer in scene.map.layers().iter().filter(has_shapes) {
        if layer.objects().all(|(_, object)| object.tile.is_none()) {
            command.args(["--hide-layer", &layer.name]);
        }
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    image::open(out).unwrap().into_rgba8()
}

#[test]
#[ignore = "needs ../shared and tmxrasterizer"]
fn every_map_survives_random_edits_and_tiled_opens_them() {
    for_each_map(|project, path, _| {
        let step_count = check_random_edits(project, path, 7, 40);
        assert!(step_count > 3);
        (0..step_count).for_each(|_| project.document.redo().unwrap());
        project.save(false).unwrap();
        assert!(render_with_tiled(project.document.scene(), path).width() > 0);
    });
}

/// Whether Tiled draws the file as we draw the scene, within 4 in each premultiplied channel.
fn matches_tiled(scene: &Scene, map: &Path) -> bool {
    let (expected, area) = (render_with_tiled(scene, map), scene.pixel_bounds());
    let [width, height] = area.size().as_uvec2().to_array();
    let mut camera =
        Camera { background: Some(Colour::CLEAR), parallax: false, ..Camera::default() };
    camera.frame(scene.map.grid(), area);
    let mut actual = vec![0; 4 * (width * height) as usize];
    Renderer::new().draw(
        scene,
        &camera,
        Surface::from_bytes(&mut actual, width, height, Format::Rgba).unwrap(),
    );
    let premultiplied = |Rgba([r, g, b, a]): &Rgba<u8>| {
        [*r, *g, *b, 255].map(|channel| ((u32::from(channel) * u32::from(*a) + 127) / 255) as u8)
    };
    let mut channels = expected.pixels().flat_map(premultiplied).zip(actual);
    expected.dimensions() == (width, height) && channels.all(|(a, b)| a.abs_diff(b) <= 4)
}

/// Older versions of Tiled frame some maps differently, so only those that agree at first count.
#[test]
#[ignore = "needs ../shared and tmxrasterizer"]
fn tiled_renders_an_edited_map_as_we_do() {
    let compared_count = Cell::new(0);
    for_each_map(|project, path, accuracy| {
        if accuracy != "exact" || !matches_tiled(project.document.scene(), path) {
            return;
        }
        let document = &mut project.document;
        let (mut rng, mut tools) = (Rng::with_seed(3), ToolState::new(document));
        let Rect { min, max } = document.scene().map.bounds;
        for tool in [
            Tool::Fill,
            Tool::Rectangle,
            Tool::Brush,
            Tool::Eraser,
            Tool::Prop,
            Tool::Block,
            Tool::Start,
        ] {
            select_random_tile(&mut rng, &mut tools, document);
            tools.tool = tool;
            let cells = [(); 2].map(|()| ivec2(rng.i32(min.x..max.x), rng.i32(min.y..max.y)));
            perform_stroke(&mut tools, document, &cells, false).unwrap();
            if document.tilesets().any(is_prop_tileset) {
                // That prop has a box, which Tiled ignores.
                document.undo().unwrap();
            }
        }
        project.save(false).unwrap();
        assert!(
            matches_tiled(project.document.scene(), path),
            "{}",
            project.document.tmx().serialize_structure()
        );
        compared_count.set(compared_count.get() + 1);
    });
    println!("compared {} maps", compared_count.get());
    assert!(compared_count.get() >= 20);
}
