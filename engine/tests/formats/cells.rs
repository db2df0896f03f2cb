use std::io::Write;

use isoframe::{Flip, GridKind, Rect, Stagger, ivec2};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{
    Files, TILES, compress_zlib, encode_base64, get_tile_number_at, get_tile_numbers, load_body,
    make_layer, make_map,
};

/// The `<data>` of `gids` in every encoding.
fn encode_all_ways(gids: &[u32]) -> [String; 6] {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let binary = |compression: &str, bytes: &[u8]| {
        format!(
            "<data encoding='base64' compression='{compression}'>\n {}\n</data>",
            encode_base64(bytes)
        )
    };
    let csv: Vec<_> = gids.iter().map(u32::to_string).collect();
    let tags: String = gids.iter().map(|gid| format!("<tile gid='{gid}'/>\n")).collect();
    [
        format!("<data encoding='csv'>{}</data>", csv.join(",")),
        format!("<data>{}</data>", tags.replace(" gid='0'", "")),
        binary("", &bytes),
        binary("zlib", &compress_zlib(&bytes)),
        binary("gzip", &gzip.finish().unwrap()),
        binary("zstd", &compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
    ]
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, height) in [(1, 1), (3, 5), (17, 33), (301, 130)] {
        let firsts = [1, 95, 9_996, 999_997, 99_999_998];
        let sets = firsts.map(|first| TILES.replace("\"1\"", &format!("'{first}'"))).concat();
        let mut pick = |_| {
            let (number, flips) = (random.u32(0..=8), random.u32(0..64).saturating_sub(48) << 28);
            let gid = firsts[random.usize(0..5)] + number - 1;
            (number as u8, if number == 0 { flips } else { gid | flips })
        };
        let (numbers, gids): (Vec<u8>, Vec<u32>) = (0..width * height).map(&mut pick).unzip();
        for data in encode_all_ways(&gids) {
            let head =
                format!("<map width='{width}' height='{height}' tilewidth='8' tileheight='8'>");
            let scene =
                Files::new().load_map(format!("{head}{sets}<layer>{data}</layer></map>")).unwrap();
            for (index, cell) in Rect::new(0, 0, width, height).points().enumerate() {
                let set = scene.tilesets.iter().rfind(|set| set.first_id <= gids[index] << 4 >> 4);
                let art = set.map(|set| set.tiles[&(u32::from(numbers[index]) - 1)]);
                let tile = scene.map.tile(0, cell).map(|tile| (tile.art, tile.flip));
                assert_eq!(tile, art.map(|art| (art, Flip::from_bits(gids[index]))));
            }
        }
    }
}

#[test]
fn csv_reads_the_same_however_it_is_spaced() {
    let mut random = fastrand::Rng::with_seed(2);
    let gaps = [",", ",", ",", ",", ", ", " ,", ",\n", ",\r\n\r\n", "\n", ",\t", ",000000000"];
    let numbers: Vec<u8> = (0..4000).map(|_| random.u8(0..=8)).collect();
    let csv: String = numbers.iter().map(|n| format!("{}{n}", gaps[random.usize(..11)])).collect();
    let csv = csv.trim_start_matches([',', ' ']);
    let scene =
        load_body(&make_layer("wide", csv).replace("<layer", "<layer width='4000' height='1'"));
    assert!((0..4000).map(|x| get_tile_number_at(&scene, 0, ivec2(x, 0))).eq(numbers));
}

#[test]
fn chunks_may_be_negative_and_far_apart() {
    let chunk = |x: i32, y: i32, gid: u32| {
        format!("<chunk x='{x}' y='{y}' width='16' height='16'>{gid}{}</chunk>", ",0".repeat(255))
    };
    let chunks =
        make_layer("far", &[chunk(0, -16, 3), chunk(1_000_000, 0, 4), chunk(0, 64, 0)].concat());
    let text = make_map(&(chunks + &make_layer("empty", ""))).replace("<map", "<map infinite='1'");
    let scene = Files::new().load_map(text).unwrap();
    assert_eq!(get_tile_number_at(&scene, 0, ivec2(0, -16)), 3);
    assert_eq!(get_tile_number_at(&scene, 0, ivec2(1_000_000, 0)), 4);
    assert_eq!(scene.map.bounds, Rect::new(0, -16, 1_000_016, 32));
}

#[test]
fn every_orientation_has_its_grid_and_bounds() {
    let hexagons = GridKind::Hexagonal { stagger: Stagger::EvenColumns, side: 32 };
    for (attributes, kind, size) in [
        ("'orthogonal'", GridKind::Square, (128, 64)),
        ("'isometric'", GridKind::Diamond, (128, 64)),
        ("'staggered'", GridKind::Staggered(Stagger::OddRows), (160, 48)),
        ("'hexagonal' hexsidelength='32' staggeraxis='x' staggerindex='even'", hexagons, (112, 80)),
    ] {
        let text = make_map(&make_layer("a", "1,2,3,4")).replace("\"isometric\"", attributes);
        let scene = Files::new().load_map(text).unwrap();
        assert_eq!((scene.map.grid().kind(), scene.pixel_bounds().size()), (kind, size.into()));
        assert_eq!(get_tile_numbers(&scene, 0), [1, 2, 3, 4]);
    }
}
