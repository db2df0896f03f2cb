//! Axis-aligned bounding boxes, and their depth order by separating axis.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use glam::{DVec2, DVec3};

use super::round_to_i64;

const UNITS_PER_CELL: f64 = 4096.0;
const UNITS_PER_PIXEL: f64 = 256.0;
/// The top of an unbounded column. Finite heights are clamped to half of it.
const INFINITE_HEIGHT: i32 = 1 << 29;

/// An axis-aligned bounding box, in fixed point so that adjacent boxes touch exactly.
///
/// x and y wrap around. Only items that overlap on screen are compared, so their differences fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Volume {
    pub min: [i32; 3],
    pub max: [i32; 3],
}

impl Volume {
    /// A box of `size` (cells, cells, pixels) with the middle of its base at `centre` and `z`.
    #[inline(always)]
    pub fn from_box(centre: DVec2, z: f64, size: DVec3) -> Self {
        let half = size.truncate() / 2.0;
        Self {
            min: to_fixed_point(centre - half, z),
            max: to_fixed_point(centre + half, z + size.z),
        }
    }

    /// A vertical ray from `foot`. It is unbounded because the image height varies between frames.
    #[inline(always)]
    pub fn from_column(foot: DVec2, z: f64) -> Self {
        let min = to_fixed_point(foot, z);
        Self { min, max: [min[0], min[1], INFINITE_HEIGHT] }
    }

    /// The minimum and maximum corners, unwrapped to the coordinates nearest `reference`.
    pub fn corners(&self, reference: DVec2) -> [DVec3; 2] {
        let origin = to_fixed_point(reference, 0.0);
        [self.min, self.max].map(|corner| {
            let [x, y, z] =
                [0, 1, 2].map(|axis| f64::from(corner[axis].wrapping_sub(origin[axis])));
            (reference + DVec2::new(x, y) / UNITS_PER_CELL).extend(z / UNITS_PER_PIXEL)
        })
    }

    /// Positive if this is in front of `other`, and negative if behind it.
    ///
    /// A separation along z takes precedence. Otherwise the sum of the separations along x and y
    /// decides. Of two intersecting boxes, the higher base is in front. The code is branchless
    /// because the outcomes are unpredictable.
    #[inline(always)]
    pub fn compare_depth(&self, other: &Self, depth_depends_on_x: bool) -> i32 {
        let (x, y, z) = (
            self.get_separation(other, 0),
            self.get_separation(other, 1),
            self.get_separation(other, 2),
        );
        let ground_order = y.wrapping_add(x * i32::from(depth_depends_on_x));
        let footprint_order = select_unpredictable(
            (x | y) != 0,
            ground_order,
            self.min[2].wrapping_sub(other.min[2]),
        );
        select_unpredictable(z != 0, z, footprint_order)
    }

    /// Compares the heights of the two bases.
    #[inline]
    pub fn compare_base(&self, other: &Self) -> Ordering {
        self.min[2].cmp(&other.min[2])
    }

    /// Whether both are flat and lie in one plane.
    #[inline]
    pub fn is_coplanar(&self, other: &Self) -> bool {
        (self.min[2] == other.max[2]) & (self.max[2] == other.min[2])
    }

    /// The signed distance from `other` along `axis`: non-zero if the two touch, 0 if they overlap.
    #[inline(always)]
    fn get_separation(&self, other: &Self, axis: usize) -> i32 {
        let distance_past =
            |a: &Self, b: &Self| a.min[axis].wrapping_sub(b.max[axis]).wrapping_add(1).max(0);
        distance_past(self, other) - distance_past(other, self)
    }
}

#[inline(always)]
fn to_fixed_point(ground: DVec2, z: f64) -> [i32; 3] {
    let height = round_to_i64(
        (z * UNITS_PER_PIXEL).clamp((-INFINITE_HEIGHT / 2).into(), (INFINITE_HEIGHT / 2).into()),
    );
    let ground = ground * UNITS_PER_CELL;
    [round_to_i64(ground.x) as i32, round_to_i64(ground.y) as i32, height as i32]
}
