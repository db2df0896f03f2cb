//! Times loading a TMX map beside the `tiled` crate, on one thread and from memory.
//!
//! That crate opens no image, so it is compared with `Map::load_from`, which decodes none.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::ZlibEncoder;
use isoframe::{Map, Rect, Scene, Tileset};

const MAP_PATH: &str = "map.tmx";
/// The side of the tileset's sheet, in tiles.
const SHEET_SIDE: u32 = 12;
/// Each layer's fraction of filled cells, and its GID range: ground, details and props.
const LAYERS: [(f32, std::ops::RangeInclusive<u32>); 3] =
    [(1.0, 1..=24), (0.3, 25..=80), (0.08, 81..=SHEET_SIDE * SHEET_SIDE)];

fn main() -> Result<()> {
    println!("{:<6}{:>11}{:>13}{:>12}{:>10}", "data", "cells", "isoframe ms", "tiled ms", "ratio");
    for (side, round_count) in [(100, 501), (2048, 9)] {
        for encoding in ["csv", "zlib"] {
            let files = [
                (MAP_PATH.into(), generate_map(side, encoding)?.into_bytes()),
                ("t.png".into(), generate_sheet()?),
            ];
            let [engine_ms, tiled_ms] =
                measure_loaders(&files.into(), round_count)?.map(|time| time.as_secs_f64() * 1e3);
            let (cells, ratio) = (format!("{side}x{side}"), tiled_ms / engine_ms);
            println!("{encoding:<6}{cells:>11}{engine_ms:>13.3}{tiled_ms:>12.3}{ratio:>9.2}x");
        }
    }
    Ok(())
}

/// Returns the median times of isoframe and of the `tiled` crate, interleaved.
fn measure_loaders(
    files: &BTreeMap<PathBuf, Vec<u8>>,
    round_count: usize,
) -> Result<[Duration; 2]> {
    let text: std::rc::Rc<[u8]> = files[Path::new(MAP_PATH)].as_slice().into();
    let reader = move |_: &Path| io::Result::Ok(Cursor::new(text.clone()));
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..round_count {
        let start = Instant::now();
        let actual = Map::load_from(files, MAP_PATH)?;
        times[0].push(start.elapsed());
        let start = Instant::now();
        let expected = tiled::Loader::with_reader(reader.clone()).load_tmx_map(MAP_PATH)?;
        times[1].push(start.elapsed());
        if round == 0 {
            check_maps_equal(&actual, &Scene::load_from(files, MAP_PATH)?.tilesets[0], &expected)?;
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable(round_count / 2).1))
}

fn check_maps_equal(actual: &Map, tileset: &Tileset, expected: &tiled::Map) -> Result<()> {
    for (index, layer) in expected.layers().enumerate() {
        let layer = layer.as_tile_layer().context("a layer has no tiles")?;
        for cell in Rect::new(0, 0, expected.width as i32, expected.height as i32).points() {
            let art = layer.get_tile(cell.x, cell.y).map(|tile| tileset.tiles[&tile.id()]);
            ensure!(actual.tile(index, cell) == art.map(Into::into), "cell {cell} differs");
        }
    }
    Ok(())
}

fn generate_map(side: usize, encoding: &str) -> Result<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let size = format!(r#"width="{side}" height="{side}""#);
    let mut text = format!(
        r#"<map version="1.10" orientation="isometric" {size} tilewidth="64" tileheight="32">
 <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="{}" columns="{SHEET_SIDE}">
  <image source="t.png" width="{SHEET_SIDE}" height="{SHEET_SIDE}"/>
 </tileset>"#,
        SHEET_SIDE * SHEET_SIDE
    );
    for (fill_fraction, tiles) in LAYERS {
        let generate_gid = |_| if rng.f32() < fill_fraction { rng.u32(tiles.clone()) } else { 0 };
        let gids: Vec<u32> = (0..side * side).map(generate_gid).collect();
        let data = if encoding == "csv" { encode_csv(&gids, side) } else { encode_zlib(&gids)? };
        text += &format!("\n <layer name=\"layer\" {size}>\n  {data}\n </layer>");
    }
    Ok(text + "\n</map>\n")
}

fn encode_csv(gids: &[u32], side: usize) -> String {
    let format_row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let rows: Vec<String> = gids.chunks(side).map(format_row).collect();
    format!("<data encoding=\"csv\">\n{}\n</data>", rows.join(",\n"))
}

fn encode_zlib(gids: &[u32]) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&gids.iter().flat_map(|gid| gid.to_le_bytes()).collect::<Vec<_>>())?;
    let text = BASE64_STANDARD.encode(encoder.finish()?);
    Ok(format!("<data encoding=\"base64\" compression=\"zlib\">\n   {text}\n  </data>"))
}

fn generate_sheet() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, SHEET_SIDE, SHEET_SIDE).write_header()?;
    writer.write_image_data(&[128; (SHEET_SIDE * SHEET_SIDE) as usize])?;
    writer.finish()?;
    Ok(bytes)
}
