//! Advance Wars maps and packed cell maps through the program, and Tiled's rendering of the output.

use super::*;

/// A directory with `town.cells`, whose bits are random under a mask, and `sheet.png`.
fn create_town(mask: u16) -> TempDir {
    let (directory, mut rng) = (tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let cells: Vec<_> = (0..32768).flat_map(|_| (rng.u16(..) & mask).to_le_bytes()).collect();
    fs::write(directory.path().join("town.cells"), cells).unwrap();
    let mut encoder =
        png::Encoder::new(fs::File::create(directory.path().join("sheet.png")).unwrap(), 512, 480);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> = (0..512 * 480)
        .flat_map(|i| [(i / 32) as u8, (i / 7680 * 8) as u8, 9, 255 * u8::from(i % 3 == 0)])
        .collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    directory
}

#[test]
fn cells_round_trip_through_tmx() {
    let directory = create_town(0xFFFF);
    run_successfully(&directory, &["convert", "town.cells", "a & é.TMX", "--tiles", "sheet.png"]);
    run_successfully(&directory, &["convert", "a & é.TMX", "again.cells"]);
    assert_eq!(
        run_command(&directory, &["convert", "a & é.TMX", "./a & é.TMX"]).status.code(),
        Some(1)
    );
    let read = |name| fs::read(directory.path().join(name)).unwrap();
    assert!(read("again.cells") == read("town.cells"));
    assert_eq!(
        list_file_names(&directory),
        ["a & é.TMX", "a & é_art", "again.cells", "sheet.png", "town.cells"]
    );
}

#[test]
fn a_failed_conversion_changes_no_file() {
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("board"), BOARD).unwrap();
    fs::write(directory.path().join("old.cells"), "old").unwrap();
    fs::create_dir(directory.path().join("directory.tmx")).unwrap();
    let cases = [
        ("old.cells", "the grid"),
        ("new.json", ".tmx or"),
        ("directory.tmx", "cannot write"),
        ("no/new.tmx", "cannot create"),
    ];
    for (output_name, cause) in cases {
        let output = run_command(&directory, &["convert", "board", output_name]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            ["board", output_name, cause].iter().all(|word| message.contains(word)),
            "{message}"
        );
        assert_eq!(list_file_names(&directory), ["board", "directory.tmx", "old.cells"]);
    }
    assert_eq!(fs::read(directory.path().join("old.cells")).unwrap(), b"old");
}

fn get_shared_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(path)
}

#[test]
#[ignore = "needs ../shared"]
fn real_boards_have_the_expected_metadata() {
    let (directory, table) =
        (tempdir().unwrap(), fs::read_to_string(get_shared_path("aws/expected.tsv")).unwrap());
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 10);
    for row in &rows[1..] {
        let json = run_successfully(
            &directory,
            &["info", "--json", get_shared_path("aws").join(row[0]).to_str().unwrap()],
        );
        let info: serde_json::Value = serde_json::from_slice(&json).unwrap();
        for (name, expected) in rows[0].iter().zip(row).skip(1) {
            assert_eq!(info[name].to_string().trim_matches('"'), *expected, "{name} of {}", row[0]);
        }
        assert!(info["description"].is_string() && info["theme"].is_string());
    }
}

/// A size, and premultiplied channels.
type Image = ((u32, u32), Vec<u8>);

fn read_png(path: PathBuf) -> Image {
    let mut scene = isoframe::Scene::default();
    let art = scene.art.load(path).unwrap();
    let rgba = scene.art.rgba(art).unwrap();
    let premultiply =
        |p: &[u8]| [p[0], p[1], p[2], 255].map(|c| (u32::from(c) * u32::from(p[3]) / 255) as u8);
    (scene.art.size(art).unwrap().as_uvec2().into(), rgba.chunks(4).flat_map(premultiply).collect())
}

fn render_with_tiled(directory: &TempDir, map: &str) -> Image {
    let mut command = Command::new("tmxrasterizer");
    command.current_dir(directory).env("QT_QPA_PLATFORM", "offscreen");
    assert!(command.args(["--no-smoothing", map, "tiled.png"]).output().unwrap().status.success());
    read_png(directory.path().join("tiled.png"))
}

fn are_similar(a: &Image, b: &Image) -> bool {
    a.0 == b.0 && a.1.iter().zip(&b.1).all(|(a, b)| a.abs_diff(*b) <= 4)
}

#[test]
#[ignore = "needs ../shared and tmxrasterizer"]
fn tiled_renders_converted_classic_formats_as_we_do() {
    let (directory, board) = (create_town(0xF0FF), get_shared_path("aws/Devil Lake.awd"));
    let board = board.to_str().unwrap();
    for map in [&["town.cells", "--tiles", "sheet.png"][..], &[board], &[board, "--diamond"]] {
        run_successfully(&directory, &[&["convert"], map, &["out.tmx", "--force"]].concat());
        run_successfully(&directory, &[&["render", "-o", "render.png"], map].concat());
        let expected = read_png(directory.path().join("render.png"));
        assert!(are_similar(&expected, &render_with_tiled(&directory, "out.tmx")), "{map:?}");
    }
}

#[test]
#[ignore = "needs ../shared and tmxrasterizer"]
fn tiled_renders_converted_maps_like_their_originals() {
    let manifest = fs::read_to_string(get_shared_path("tiled/manifest.tsv")).unwrap();
    for name in manifest.lines().skip(1).filter_map(|line| line.split('\t').next()) {
        let (directory, map) = (tempdir().unwrap(), get_shared_path("tiled").join(name));
        run_successfully(&directory, &["convert", map.to_str().unwrap(), "out.tmx"]);
        let converted = render_with_tiled(&directory, "out.tmx");
        // The references leave shapes out, and an older Tiled misreads some of the originals.
        let matches_reference =
            are_similar(&converted, &read_png(map.with_added_extension("ref.png")));
        let matches_original =
            || are_similar(&converted, &render_with_tiled(&directory, map.to_str().unwrap()));
        assert!(matches_reference || matches_original(), "{name}");
    }
}
