use std::ffi::c_char;
use std::mem::MaybeUninit;

use isoframe::Tileset;

use crate::boundary::{
    IsoStatus, Result, make_argument_error, read_string, require_non_null, write_result,
};
use crate::{IsoArt, IsoScene};

/// Loads a Tiled tileset, and returns its index. The map's own tilesets come first, from 0.
///
/// # Safety
/// `path` is a null-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_tileset_load(
    scene: Option<&mut IsoScene>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<usize>>,
) -> IsoStatus {
    write_result(out, || {
        let IsoScene(scene) = require_non_null(scene, "scene")?;
        // SAFETY: the caller guarantees that the string is null-terminated.
        let tileset = scene.load_tileset(unsafe { read_string(path, "path")? })?;
        scene.tilesets.push(tileset);
        Ok(scene.tilesets.len() - 1)
    })
}

/// Returns the art of the tile whose local ID in `tileset` is `number`.
#[unsafe(no_mangle)]
pub extern "C" fn iso_tileset_art(
    scene: Option<&IsoScene>,
    tileset: usize,
    number: u32,
    out: Option<&mut MaybeUninit<IsoArt>>,
) -> IsoStatus {
    write_result(out, || {
        let art = get_tileset(scene, tileset)?.tiles.get(&number).map(|art| art.to_bits());
        art.ok_or_else(|| make_argument_error(format!("tileset {tileset} has no tile {number}")))
    })
}

/// Returns the art, with all its facings, of the tiles whose `animation` property is `name`.
///
/// # Safety
/// `name` is a null-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_tileset_animation(
    scene: Option<&IsoScene>,
    tileset: usize,
    name: *const c_char,
    out: Option<&mut MaybeUninit<IsoArt>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the string is null-terminated.
        let name = unsafe { read_string(name, "name")? };
        let art = get_tileset(scene, tileset)?.animations.get(name).map(|art| art.to_bits());
        art.ok_or_else(|| {
            make_argument_error(format!("tileset {tileset} has no animation {name:?}"))
        })
    })
}

fn get_tileset(scene: Option<&IsoScene>, index: usize) -> Result<&Tileset> {
    let tileset = require_non_null(scene, "scene")?.0.tilesets.get(index);
    tileset.ok_or_else(|| make_argument_error(format!("the scene has no tileset {index}")))
}
