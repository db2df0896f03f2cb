//! Procedural tiles in the shape of any grid's cell.

use fastrand::Rng;
use image::{Rgba, RgbaImage};
use isoframe::{Grid, IVec2, ivec2};

const EARTH_COLOUR: [u8; 3] = [150, 116, 80];
/// Grass, dark grass, dirt, sand, water, stone, dark stone and snow.
const PLAIN_COLOURS: [[u8; 3]; 8] = [
    [104, 156, 72],
    [66, 118, 60],
    EARTH_COLOUR,
    [216, 196, 138],
    [70, 130, 190],
    [150, 150, 156],
    [84, 84, 94],
    [232, 238, 244],
];
/// The vertical distance between the dark lines of a cliff, in pixels.
const STRATUM_HEIGHT: i32 = 7;

/// A sheet with one row of flat ground tiles.
pub fn render_plain_tiles(grid: &Grid) -> RgbaImage {
    let (size, mut rng) = (grid.tile_size().as_uvec2(), Rng::with_seed(0));
    RgbaImage::from_fn(size.x * PLAIN_COLOURS.len() as u32, size.y, |x, y| {
        match is_inside_cell(grid, ivec2((x % size.x) as i32, y as i32)) {
            true => shade_pixel(PLAIN_COLOURS[(x / size.x) as usize], 1.0, &mut rng),
            false => Rgba([0; 4]),
        }
    })
}

/// A cell extruded upwards by `height` pixels, with strata, and with a darker right face.
pub fn render_cliff(grid: &Grid, height: i32) -> RgbaImage {
    let (size, mut rng) = (grid.tile_size(), Rng::with_seed(0));
    let find_row_range = |x| {
        // A diamond's outermost columns contain no pixel centre, but omitting them would leave a seam.
        let mut rows =
            (0..size.y).filter(|&y| is_inside_cell(grid, ivec2(x, y)) || y == size.y / 2);
        (rows.clone().next().unwrap_or(0), rows.next_back().unwrap_or(0))
    };
    let row_ranges: Vec<_> = (0..size.x).map(find_row_range).collect();
    RgbaImage::from_fn(size.x as u32, (size.y + height) as u32, |x, y| {
        let ((top, bottom), y) = (row_ranges[x as usize], y as i32);
        if !(top..=bottom + height).contains(&y) {
            return Rgba([0; 4]);
        }
        let face_brightness =
            if grid.has_diamonds() && x as i32 >= size.x / 2 { 0.62 } else { 0.85 };
        let stratum_brightness =
            if (y - bottom).rem_euclid(STRATUM_HEIGHT) == 0 { 0.88 } else { 1.0 };
        shade_pixel(EARTH_COLOUR, face_brightness * stratum_brightness, &mut rng)
    })
}

/// Whether the centre of `pixel` of a tile image is inside the tile's cell.
fn is_inside_cell(grid: &Grid, pixel: IVec2) -> bool {
    let image_origin = grid.project(grid.centre(IVec2::ZERO)) - grid.tile_size().as_dvec2() / 2.0;
    grid.cell_at(grid.unproject(image_origin + pixel.as_dvec2() + 0.5)) == IVec2::ZERO
}

/// Scales `colour` by `brightness` and by a little noise.
fn shade_pixel(colour: [u8; 3], brightness: f64, rng: &mut Rng) -> Rgba<u8> {
    let factor = brightness * (0.93 + 0.14 * rng.f64());
    let [r, g, b] = colour.map(|channel| (f64::from(channel) * factor) as u8);
    Rgba([r, g, b, 255])
}
