//! Procedural images, and edits of loaded ones.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use isoframe::{Art, ArtId, DVec2, Grid, IVec2, Rect, ivec2};
use isoframe_workload::BenchScene;

/// Half the tile size of the default grid.
const HALF_TILE: IVec2 = ivec2(32, 16);

/// Adds an image of `size`, whose straight RGBA bytes `shade_pixel` computes.
pub fn generate_image(
    art: &mut Art,
    size: IVec2,
    shade_pixel: impl Fn(IVec2) -> [u8; 4],
) -> Result<ArtId> {
    let rgba: Vec<u8> = Rect::at(IVec2::ZERO, size).points().flat_map(shade_pixel).collect();
    Ok(art.add(size.x as u32, size.y as u32, &rgba)?)
}

/// Adds the image of a box on the default grid. `footprint` is in cells and `height` in pixels.
pub fn generate_box(art: &mut Art, footprint: IVec2, height: i32, alpha: u8) -> Result<ArtId> {
    generate_image(art, footprint.element_sum() * HALF_TILE + ivec2(0, height), |pixel| {
        let top_pixel = (pixel - ivec2(footprint.y * HALF_TILE.x, 0)).as_dvec2() + 0.5;
        let noise = ((pixel.x * 7 + pixel.y * 13) % 16) as u8;
        let grey = shade_face(Grid::default().unproject(top_pixel), footprint.as_dvec2(), height);
        grey.map_or([0; 4], |grey| [grey + noise, grey, grey - noise, alpha])
    })
}

/// Returns the brightness of the face hit by the view ray that crosses the top plane at `point`.
fn shade_face(point: DVec2, footprint: DVec2, height: i32) -> Option<u8> {
    let overshoot = point - footprint;
    let depth = overshoot.max_element().max(0.0);
    let is_hit =
        depth <= point.min_element() && depth * f64::from(2 * HALF_TILE.y) <= height.into();
    let side_brightness = if overshoot.x > overshoot.y { 100 } else { 140 };
    is_hit.then_some(if depth == 0.0 { 190 } else { side_brightness })
}

/// Calls `edit_pixels` with the straight RGBA pixels of each of `ids` and of their animation
/// frames, once per image.
pub fn edit_images(
    art: &mut Art,
    ids: impl IntoIterator<Item = ArtId>,
    edit_pixels: impl Fn(&mut [[u8; 4]]),
) -> Result<()> {
    let mut ids: BTreeSet<_> = ids.into_iter().collect();
    let animations = ids.iter().filter_map(|&id| art.animation(id));
    let frames: Vec<_> = animations.flat_map(|animation| &animation.frames).collect();
    ids.extend(frames.into_iter().map(|&(id, _)| id));
    for id in ids {
        let (size, mut rgba) = art.size(id).zip(art.rgba(id)).context("the art has been freed")?;
        edit_pixels(rgba.as_chunks_mut().0);
        art.replace(id, size.x as u32, size.y as u32, &rgba)?;
    }
    Ok(())
}

/// Returns a copy in which every tile and sprite pixel is either opaque or fully transparent.
pub fn convert_to_colour_keyed(bench_scene: &BenchScene) -> Result<BenchScene> {
    let BenchScene { scene, creature_art, spell_art } = bench_scene;
    let tiles = scene.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
    let ids = tiles.chain(creature_art).chain(spell_art).copied();
    let mut keyed = bench_scene.clone();
    edit_images(&mut keyed.scene.art, ids, |pixels| {
        pixels.iter_mut().for_each(|[.., alpha]| *alpha = if *alpha < 128 { 0 } else { 255 });
    })?;
    Ok(keyed)
}
