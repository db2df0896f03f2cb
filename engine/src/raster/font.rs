//! The bitmap font of overlays.

use glam::IVec2;

/// The glyph atlas as text, where `#` is a set pixel. It starts with the space character.
const ATLAS: &str = include_str!("font.txt");
const GLYPHS_PER_ROW: usize = 16;
pub(crate) const GLYPH_SIZE: IVec2 = IVec2::new(6, 10);

/// The glyph index of `character`. The last glyph, a box, replaces all unsupported characters.
pub(crate) fn get_glyph_index(character: char) -> u8 {
    u32::from(character).wrapping_sub(' '.into()).min(95) as u8
}

/// Whether the pixel at `point`, within [`GLYPH_SIZE`], of a glyph is set.
pub(crate) fn is_pixel_set(glyph_index: u8, point: IVec2) -> bool {
    let (glyph_index, size) = (usize::from(glyph_index), GLYPH_SIZE.as_uvec2());
    let x = glyph_index % GLYPHS_PER_ROW * size.x as usize + point.x as usize;
    let y = glyph_index / GLYPHS_PER_ROW * size.y as usize + point.y as usize;
    ATLAS.lines().nth(y).is_some_and(|line| line.as_bytes().get(x) == Some(&b'#'))
}
