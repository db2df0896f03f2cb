//! The cells of tile layers.
//!
//! A layer's regions are listed and charged to the budgets first, and decoded only once the whole
//! load is known to be within its limits.

use glam::{IVec2, ivec2, uvec2};

use super::context::LoadContext;
use super::element::{Element, WithLocation};
use super::gid_table::{GID_MASK, GidRanges, GidTable};
use super::layer_data::{DataEncoding, GidReader};
use crate::formats::error::{Cause, LoadResult, quote_text};
use crate::formats::limits::{MAX_LAYER_CELLS, MAX_MAP_SIDE};
use crate::geometry::Rect;
use crate::scene::Layer;

/// The approximate number of cells decoded at once: enough for long runs, and small enough for the
/// CPU cache.
const BLOCK_CELL_COUNT: usize = 1 << 14;
/// The side of the chunks that a layer allocates.
const CHUNK_SIDE: u32 = 16;

/// A rectangle of cells and its encoded data: a finite layer, or one chunk.
pub struct CellRegion<'a> {
    area: Rect,
    data: &'a Element<'a>,
    encoding: DataEncoding,
}

impl CellRegion<'_> {
    /// Returns the cell count with both sides rounded up to whole chunks.
    pub fn count_padded_cells(&self) -> u64 {
        let sides = self.area.size().as_uvec2().to_array();
        sides.map(|side| u64::from(side.next_multiple_of(CHUNK_SIDE))).iter().product()
    }
}

/// Lists the regions of the tile layer `element`, in a map of `map_size`.
pub fn list_regions<'a>(
    context: &mut LoadContext,
    element: &'a Element<'a>,
    map_size: IVec2,
    is_infinite: bool,
) -> LoadResult<Vec<CellRegion<'a>>> {
    // In JSON the layer itself has the encoding and the chunks, and each chunk has its data.
    let data = element.find_child("data");
    let container = data.filter(|_| element.get("encoding").is_none()).unwrap_or(element);
    let (encoding, origin) = (DataEncoding::from_element(container)?, element.get_point()?);
    let mut regions = Vec::new();
    for chunk in container.iter_children("chunk") {
        let area = read_area(chunk, IVec2::ZERO)?.shifted(origin);
        regions.push(CellRegion {
            area,
            data: chunk.find_child("data").unwrap_or(chunk),
            encoding,
        });
    }
    let may_be_empty = is_infinite || !regions.is_empty();
    if let Some(data) = data.filter(|data| !may_be_empty || !data.text.trim_ascii().is_empty()) {
        regions.push(CellRegion { area: read_area(element, map_size)?, data, encoding });
    }
    for region in &regions {
        let cell_count = region.count_padded_cells();
        context.cell_budget.charge(cell_count).locate_at(region.data)?;
        let padding = cell_count - region.area.size().element_product() as u64;
        let purpose = "layers and chunks rounded up to 16x16 cells";
        context.transaction.expansion.charge(4 * padding, purpose).locate_at(region.data)?;
    }
    Ok(regions)
}

fn read_area(element: &Element, default_size: IVec2) -> LoadResult<Rect> {
    let read_side = |name, default: i32| match element.get_integer(name, 1..=MAX_MAP_SIDE)? {
        None if (1..=MAX_MAP_SIDE).contains(&(default as u32)) => Ok(default as u32),
        side => side.ok_or_else(|| element.make_missing_error(name)),
    };
    let size = uvec2(read_side("width", default_size.x)?, read_side("height", default_size.y)?);
    if u64::from(size.x) * u64::from(size.y) > MAX_LAYER_CELLS {
        let message = format!("{}x{} cells is more than 8192x8192", size.x, size.y);
        return Err(element.make_error(Cause::TooLarge(message)));
    }
    Ok(Rect::at(element.get_point()?, size.as_ivec2()))
}

/// Decodes the regions of one map.
pub struct CellDecoder<'c, 'a> {
    context: &'c mut LoadContext<'a>,
    gid_ranges: &'c GidRanges,
    gid_table: GidTable,
}

impl<'c, 'a> CellDecoder<'c, 'a> {
    pub fn new(context: &'c mut LoadContext<'a>, gid_ranges: &'c GidRanges) -> Result<Self, Cause> {
        let mut gid_table = GidTable::new();
        for (index, first_gid, gid_count) in gid_ranges.iter() {
            let tileset = &context.tilesets[index].tileset;
            let sizes = tileset.tiles.range(..gid_count).map(|(id, art)| {
                gid_table.insert(first_gid + id, *tileset.fitted.get(id).unwrap_or(art))
            });
            context.transaction.expansion.charge(sizes.sum(), "the tile id tables")?;
        }
        Ok(Self { context, gid_ranges, gid_table })
    }

    pub fn decode_region(&mut self, region: &CellRegion, layer: &mut Layer) -> LoadResult<()> {
        let &CellRegion { area, data, encoding } = region;
        let [width, height] = area.size().to_array().map(|side| side as usize);
        let block_rows = BLOCK_CELL_COUNT.div_ceil(width).next_multiple_of(CHUNK_SIDE as usize);
        let block_length = width * block_rows.min(height);
        let to_cell =
            |index: usize| area.min + ivec2((index % width) as i32, (index / width) as i32);
        let name = quote_text(&layer.name);
        let make_count_error = |actual: String| {
            let message = format!("the layer {name} has {actual} cells for its {width}x{height}");
            data.make_invalid_error(message)
        };
        let mut reader = GidReader::new(data, encoding)?;
        let mut buffer = vec![0; block_length];
        for start in (0..height * width).step_by(block_length) {
            let cells = &mut buffer[..block_length.min(height * width - start)];
            let read_count = reader.read_gids(cells)?;
            if read_count < cells.len() {
                return Err(make_count_error(format!("only {}", start + read_count)));
            }
            if let Some(index) = self.translate_cells(cells).locate_at(data)? {
                let (IVec2 { x, y }, gid) = (to_cell(start + index), cells[index] & GID_MASK);
                return Err(data.make_invalid_error(format!(
                    "cell ({x}, {y}) of the layer {name} has tile {gid}, which is in no tileset"
                )));
            }
            layer.set_packed(to_cell(start), width, cells);
        }
        match reader.read_gids(&mut [0])? {
            0 => Ok(()),
            _ => Err(make_count_error("too many".into())),
        }
    }

    /// Replaces gids with packed tiles, adding placeholders for the tiles of missing files. Returns
    /// the index of the first gid that is in no tileset.
    fn translate_cells(&mut self, cells: &mut [u32]) -> Result<Option<usize>, Cause> {
        let Err(first_unknown) = self.gid_table.translate_cells(cells) else { return Ok(None) };
        for index in first_unknown..cells.len() {
            let gid = cells[index] & GID_MASK;
            while self.gid_table.translate_cells(&mut cells[index..=index]).is_err() {
                let Some((tileset_index, id)) = self.gid_ranges.locate_gid(gid) else {
                    return Ok(Some(index));
                };
                let Some(art) = self.context.resolve_tile(tileset_index, id)? else {
                    return Ok(Some(index));
                };
                self.gid_table.insert(gid, art);
            }
        }
        Ok(None)
    }
}
