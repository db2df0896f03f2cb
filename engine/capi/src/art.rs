use std::ffi::c_char;
use std::mem::MaybeUninit;

use isoframe::{Animation, ivec2};

use crate::IsoScene;
use crate::boundary::{
    IsoStatus, catch_errors, check_array, parse_art_id, read_string, require_non_null, write_result,
};

/// The ID of an image or an animation in one scene. It is never 0.
pub type IsoArt = u32;

/// One frame of an animation.
#[repr(C)]
pub struct IsoFrame {
    /// Its image.
    pub art: IsoArt,
    /// Its duration.
    pub milliseconds: u32,
}

/// Adds an image from rows of red, green, blue and alpha bytes, not premultiplied. `length` must
/// be `4 * width * height`.
///
/// # Safety
/// `rgba` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_art_add(
    scene: Option<&mut IsoScene>,
    width: u32,
    height: u32,
    rgba: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<IsoArt>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the array is valid.
        let rgba = unsafe { check_array(rgba, length, "rgba")?.as_ref() };
        Ok(require_non_null(scene, "scene")?.0.art.add(width, height, rgba)?.to_bits())
    })
}

/// Adds an image from a file.
///
/// # Safety
/// `path` is a null-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_art_load(
    scene: Option<&mut IsoScene>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<IsoArt>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the string is null-terminated.
        let path = unsafe { read_string(path, "path")? };
        Ok(require_non_null(scene, "scene")?.0.art.load(path)?.to_bits())
    })
}

/// Adds an animation that loops, or plays once and stays on its last frame.
///
/// # Safety
/// `frames` points to `count` frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_art_add_animation(
    scene: Option<&mut IsoScene>,
    frames: *const IsoFrame,
    count: usize,
    once: bool,
    out: Option<&mut MaybeUninit<IsoArt>>,
) -> IsoStatus {
    write_result(out, || {
        // SAFETY: the caller guarantees that the array is valid.
        let frames = unsafe { check_array(frames, count, "frames")?.as_ref() };
        let frames =
            frames.iter().map(|frame| parse_art_id(frame.art).map(|id| (id, frame.milliseconds)));
        let animation = Animation { frames: frames.collect::<Result<_, _>>()?, once };
        Ok(require_non_null(scene, "scene")?.0.art.add_animation(animation)?.to_bits())
    })
}

/// Sets the drawing offset of `art` in pixels. At (0, 0), a sprite's foot is at its bottom centre.
#[unsafe(no_mangle)]
pub extern "C" fn iso_art_set_offset(
    scene: Option<&mut IsoScene>,
    art: IsoArt,
    x: i32,
    y: i32,
) -> IsoStatus {
    catch_errors(|| {
        Ok(require_non_null(scene, "scene")?
            .0
            .art
            .update(parse_art_id(art)?, |info| info.offset = ivec2(x, y))?)
    })
}

/// Frees `art`. Tiles and sprites that still refer to it are not drawn.
#[unsafe(no_mangle)]
pub extern "C" fn iso_art_free(scene: Option<&mut IsoScene>, art: IsoArt) -> IsoStatus {
    catch_errors(|| Ok(require_non_null(scene, "scene")?.0.art.free(parse_art_id(art)?)?))
}
