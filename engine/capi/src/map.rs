use std::ffi::c_char;
use std::mem::MaybeUninit;

use isoframe::{Error, Flip, Layer, Tile};

use crate::boundary::{
    IsoStatus, catch_errors, make_argument_error, parse_art_id, read_string, require_non_null,
    write_result,
};
use crate::{IsoPair, IsoPoint, IsoRect, IsoScene};

/// The contents of a cell: 0 if empty, or an `IsoArt` with Tiled's flips in the top four bits.
pub type IsoTile = u32;

/// A summary of a map.
#[repr(C)]
pub struct IsoMapInfo {
    /// The cells that its file declares. Any other cell may be set too.
    pub bounds: IsoRect,
    /// The player's start position, which defaults to the centre of the map.
    pub start: IsoPoint,
    /// Its number of layers.
    pub layers: usize,
}

/// Returns a summary of the map.
#[unsafe(no_mangle)]
pub extern "C" fn iso_map_info(
    scene: Option<&IsoScene>,
    out: Option<&mut MaybeUninit<IsoMapInfo>>,
) -> IsoStatus {
    write_result(out, || {
        let map = &require_non_null(scene, "scene")?.0.map;
        let centre = map.grid().centre(map.bounds.min + map.bounds.size() / 2);
        let start = map.start.unwrap_or(centre).into();
        Ok(IsoMapInfo { bounds: map.bounds.into(), start, layers: map.layers().len() })
    })
}

/// Adds an empty layer on top, `z` pixels above the ground, and returns its index.
///
/// # Safety
/// `name` is a null-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_map_add_layer(
    scene: Option<&mut IsoScene>,
    name: *const c_char,
    z: f64,
    out: Option<&mut MaybeUninit<usize>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the string is null-terminated.
        let layer = Layer::raised(unsafe { read_string(name, "name")? }, z);
        Ok(require_non_null(scene, "scene")?.0.map.add_layer(layer))
    })
}

/// Returns the index of the first layer called `name`, ignoring case.
///
/// # Safety
/// `name` is a null-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_map_find_layer(
    scene: Option<&IsoScene>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<usize>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the string is null-terminated.
        let name = unsafe { read_string(name, "name")? };
        let index = require_non_null(scene, "scene")?.0.map.find_layer(name);
        index.ok_or_else(|| make_argument_error(format!("the map has no layer {name:?}")))
    })
}

/// Returns the tile at `cell` of `layer`.
#[unsafe(no_mangle)]
pub extern "C" fn iso_map_tile(
    scene: Option<&IsoScene>,
    layer: usize,
    cell: IsoPair,
    out: Option<&mut MaybeUninit<IsoTile>>,
) -> IsoStatus {
    write_result(out, || {
        let layers = require_non_null(scene, "scene")?.0.map.layers();
        let tile = layers.get(layer).ok_or(Error::NoSuchLayer(layer))?.tile(cell.into());
        Ok(tile.map_or(0, |tile| tile.art.to_bits() | tile.flip.bits()))
    })
}

/// Sets or clears a cell of a layer.
#[unsafe(no_mangle)]
pub extern "C" fn iso_map_set_tile(
    scene: Option<&mut IsoScene>,
    layer: usize,
    cell: IsoPair,
    tile: IsoTile,
) -> IsoStatus {
    catch_errors(|| {
        let flip = Flip::from_bits(tile);
        let art = (tile != 0).then(|| parse_art_id(tile ^ flip.bits())).transpose()?;
        let map = &mut require_non_null(scene, "scene")?.0.map;
        Ok(map.set_tile(layer, cell.into(), art.map(|art| Tile { art, flip })).map(drop)?)
    })
}

/// Returns the position of a cell's centre.
#[unsafe(no_mangle)]
pub extern "C" fn iso_map_centre(
    scene: Option<&IsoScene>,
    cell: IsoPair,
    out: Option<&mut MaybeUninit<IsoPoint>>,
) -> IsoStatus {
    write_result(out, || {
        Ok(require_non_null(scene, "scene")?.0.map.grid().centre(cell.into()).into())
    })
}
