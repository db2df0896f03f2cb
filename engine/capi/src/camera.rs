use std::mem::MaybeUninit;

use isoframe::Camera;

use crate::boundary::{IsoStatus, require_non_null, unpack_colour, write_result};
use crate::{IsoPair, IsoPoint, IsoScene};

/// One view of a scene. Zero is a valid default for every field.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct IsoCamera {
    /// The position in the middle of the view.
    pub position: IsoPoint,
    /// The height in pixels of the point that it looks at.
    pub z: f64,
    /// Screen pixels per world pixel, from 1/8 to 8. 0 means 1.
    pub zoom: f64,
    /// The colour behind the scene, if `own_background` is set. Otherwise it is the map's, or
    /// black.
    pub background: u32,
    /// Whether `background` is used.
    pub own_background: bool,
}

impl From<&IsoCamera> for Camera {
    fn from(camera: &IsoCamera) -> Self {
        Self {
            z: camera.z,
            zoom: if camera.zoom == 0.0 { 1.0 } else { camera.zoom },
            background: camera.own_background.then(|| unpack_colour(camera.background)),
            ..Self::looking_at(camera.position.into())
        }
    }
}

/// Returns where a point `z` pixels above `position` appears on a surface of `size`.
#[unsafe(no_mangle)]
pub extern "C" fn iso_camera_to_screen(
    scene: Option<&IsoScene>,
    camera: Option<&IsoCamera>,
    size: IsoPair,
    position: IsoPoint,
    z: f64,
    out: Option<&mut MaybeUninit<IsoPoint>>,
) -> IsoStatus {
    write_result(out, || {
        let (grid, camera) =
            (require_non_null(scene, "scene")?.0.map.grid(), require_non_null(camera, "camera")?);
        Ok(Camera::from(camera).to_screen(grid, size.into(), position.into(), z).into())
    })
}

/// Returns the cell whose floor is visible at `pixel` of a surface of `size`, raised floors
/// included.
#[unsafe(no_mangle)]
pub extern "C" fn iso_camera_cell_at(
    scene: Option<&IsoScene>,
    camera: Option<&IsoCamera>,
    size: IsoPair,
    pixel: IsoPair,
    out: Option<&mut MaybeUninit<IsoPair>>,
) -> IsoStatus {
    write_result(out, || {
        let (IsoScene(scene), camera) =
            (require_non_null(scene, "scene")?, require_non_null(camera, "camera")?);
        Ok(scene.cell_under(&camera.into(), size.into(), pixel.into()).0.into())
    })
}
