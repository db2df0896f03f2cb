//! The pixels of a cell, with the noise that all pieces share computed once.

use glam::{IVec2, Vec2, vec2};

use crate::geometry::{Grid, Rect};
use crate::terrain::hash_cell;

/// The noise repeats after this many cells.
pub(super) const PERIOD: i32 = 2;

/// One pixel. Each kind of noise runs from -1 to 1.
pub(super) struct Sample {
    /// Where it is, from the cell's centre, in cells.
    pub p: Vec2,
    /// Bends the shore.
    pub shore_noise: f32,
    /// Lighter and darker ground.
    pub ground_noise: f32,
    /// Short waves, level on the screen.
    pub wave_noise: f32,
    /// Differs from each pixel to the next.
    pub pixel_noise: f32,
}

/// The pixels of the rectangle around a cell, row by row; `None` outside the cell.
pub(super) fn sample_cell(grid: &Grid, cell: IVec2) -> Vec<Option<Sample>> {
    let (corner, centre) = (grid.cell_origin(cell), grid.centre(cell));
    let sample = |pixel: IVec2| {
        let position = grid.unproject(corner + pixel.as_dvec2() + 0.5);
        let (p, point) = ((position - centre).as_vec2(), position.as_vec2());
        let level =
            if grid.has_diamonds() { vec2(point.x - point.y, point.x + point.y) } else { point };
        (p.abs().max_element() < 0.5).then(|| Sample {
            p,
            shore_noise: 0.7 * value_noise(point, [3, 3]) + 0.3 * value_noise(point, [8, 8]),
            ground_noise: 0.55 * value_noise(point, [2, 2])
                + 0.3 * value_noise(point, [5, 5])
                + 0.3 * value_noise(point, [13, 13]),
            wave_noise: value_noise(level, if grid.has_diamonds() { [3, 8] } else { [4, 17] }),
            pixel_noise: hash_cell(pixel + cell * 128) as f32 * 2.0 - 1.0,
        })
    };
    Rect::at(IVec2::ZERO, grid.tile_size()).points().map(sample).collect()
}

/// Value noise with `frequency` lattice points per cell along each axis.
fn value_noise(point: Vec2, frequency: [i32; 2]) -> f32 {
    let frequency = IVec2::from(frequency);
    let scaled = point * frequency.as_vec2();
    let (lattice_point, t) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
    let t = t * t * (3.0 - 2.0 * t);
    let value = |x, y| {
        hash_cell(
            (lattice_point + IVec2::new(x, y)).rem_euclid(frequency * PERIOD) + frequency * 99,
        )
    };
    let row = |y| value(0, y) as f32 * (1.0 - t.x) + value(1, y) as f32 * t.x;
    (row(0) * (1.0 - t.y) + row(1) * t.y) * 2.0 - 1.0
}
