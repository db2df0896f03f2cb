use std::ffi::c_char;
use std::mem::MaybeUninit;

use isoframe::{Grid, GridKind, Scene, Stagger};

use crate::boundary::{
    IsoStatus, catch_errors, parse_enum, read_string, require_non_null, write_result,
};

/// Diamonds, with x running to the lower right and y to the lower left.
pub const ISO_GRID_DIAMOND: u32 = 0;
/// Diamonds in rows of the screen, the odd rows shifted right.
pub const ISO_GRID_STAGGERED: u32 = 1;
/// Rectangles.
pub const ISO_GRID_SQUARE: u32 = 2;

/// Art, a map and sprites.
pub struct IsoScene(pub Scene);

/// Creates an empty scene on an `ISO_GRID_*` whose cells have this size in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn iso_scene_new(
    grid: u32,
    tile_width: u32,
    tile_height: u32,
    out: Option<&mut MaybeUninit<Box<IsoScene>>>,
) -> IsoStatus {
    write_result(out, || {
        let kinds = [GridKind::Diamond, GridKind::Staggered(Stagger::OddRows), GridKind::Square];
        let grid = Grid::new(parse_enum(&kinds, grid, "grid")?, tile_width, tile_height)?;
        Ok(Box::new(IsoScene(Scene::new(grid))))
    })
}

/// Loads a map in any format that the engine reads.
///
/// # Safety
/// `path` is a null-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_scene_load(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<IsoScene>>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the string is null-terminated.
        let path = unsafe { read_string(path, "path")? };
        Ok(Box::new(IsoScene(Scene::load(path)?)))
    })
}

/// Frees a scene. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn iso_scene_free(scene: Option<Box<IsoScene>>) {
    drop(scene);
}

/// Sets the animation time, in milliseconds.
#[unsafe(no_mangle)]
pub extern "C" fn iso_scene_set_time(scene: Option<&mut IsoScene>, time: u64) -> IsoStatus {
    catch_errors(|| require_non_null(scene, "scene").map(|scene| scene.0.time = time))
}
