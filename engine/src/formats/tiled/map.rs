//! Reads a map in two phases. The first reads everything but the cells and charges all the budgets;
//! the second decodes the cells. So a file over the limits is rejected before it takes memory.

use glam::{IVec2, dvec2, ivec2};

use super::cells::CellDecoder;
use super::context::LoadContext;
use super::conventions::find_start;
use super::element::{Element, WithLocation};
use super::layers::{LayerList, MapHeader, read_layers};
use super::tileset::read_tileset_list;
use crate::formats::error::LoadResult;
use crate::formats::limits::{MAX_IMAGE_SIDE, MAX_MAP_SIDE, check_pixel_bounds};
use crate::geometry::{Grid, GridKind, Rect, Stagger};
use crate::scene::{Layer, Map, RenderOrder};

const RENDER_ORDERS: [(&str, RenderOrder); 4] = [
    ("right-down", RenderOrder::RightDown),
    ("right-up", RenderOrder::RightUp),
    ("left-down", RenderOrder::LeftDown),
    ("left-up", RenderOrder::LeftUp),
];

/// A map whose cells have not been decoded.
pub struct PendingMap<'e> {
    pub header: MapHeader,
    /// The estimated size of its layers and objects without the cells, in bytes.
    pub layer_bytes: u64,
    root: &'e Element<'e>,
    map: Map,
    layer_list: LayerList<'e>,
}

impl<'e> PendingMap<'e> {
    pub fn read(context: &mut LoadContext, root: &'e Element<'e>) -> LoadResult<Self> {
        root.check_name("map")?;
        context.load_project_for(root);
        let header = read_header(context, root)?;
        let mut map = Map::new(header.grid);
        map.name = root.document.path.file_stem().unwrap_or_default().to_string_lossy().into();
        map.class = root.get_string("class");
        map.background = root.get_colour("backgroundcolor")?;
        map.render_order = root.get_enum("renderorder", &RENDER_ORDERS)?.unwrap_or_default();
        map.parallax_origin =
            header.origin + root.get_vector("parallaxoriginx", "parallaxoriginy", 0.0)?;
        map.properties = context.read_properties(root)?;
        context.inherit_class_defaults(root, "map", &mut map.properties)?;
        if !header.is_infinite {
            map.bounds = Rect::at(IVec2::ZERO, header.size);
            check_pixel_bounds(header.grid.pixel_bounds(map.bounds)).locate_at(root)?;
        }
        let used_bytes = context.transaction.expansion.used_bytes;
        let layer_list = read_layers(context, root, &header)?;
        let layer_bytes = context.transaction.expansion.used_bytes - used_bytes;
        map.start = find_start(&header.grid, &layer_list.layers);
        Ok(Self { header, layer_bytes, root, map, layer_list })
    }

    pub fn count_padded_cells(&self) -> u64 {
        self.layer_list.regions.iter().map(|(_, region)| region.count_padded_cells()).sum()
    }

    pub fn decode_cells(self, context: &mut LoadContext) -> LoadResult<Map> {
        let Self { header, root, mut map, layer_list: LayerList { mut layers, regions }, .. } =
            self;
        if !regions.is_empty() {
            let mut decoder = CellDecoder::new(context, &header.gid_ranges).locate_at(root)?;
            for (layer_index, region) in &regions {
                decoder.decode_region(region, &mut layers[*layer_index])?;
            }
        }
        check_missing_files(context, &layers)?;
        if header.is_infinite {
            map.bounds = compute_chunk_bounds(&layers);
            check_pixel_bounds(header.grid.pixel_bounds(map.bounds)).locate_at(root)?;
        }
        *map.layers_mut() = layers;
        Ok(map)
    }
}

fn read_header(context: &mut LoadContext, root: &Element) -> LoadResult<MapHeader> {
    let grid = read_grid(root)?;
    let is_infinite = root.get_bool("infinite")?.unwrap_or(false);
    let read_side = |name| match is_infinite {
        true => root.get_coordinate(name),
        false => root.require_integer(name, 1..=MAX_MAP_SIDE).map(|side| side as i32),
    };
    let size = ivec2(read_side("width")?, read_side("height")?);
    let left = -(f64::from(size.y) * f64::from(grid.tile_size().x) / 2.0).trunc();
    let origin = dvec2(if grid.kind() == GridKind::Diamond { left } else { 0.0 }, 0.0);
    let gid_ranges = read_tileset_list(context, root, &grid)?;
    Ok(MapHeader { grid, gid_ranges, size, is_infinite, origin })
}

fn read_grid(root: &Element) -> LoadResult<Grid> {
    let shifts_columns = root.get_enum("staggeraxis", &[("x", true), ("y", false)])?;
    let shifts_even = root.get_enum("staggerindex", &[("even", true), ("odd", false)])?;
    let stagger = match (shifts_columns.unwrap_or(false), shifts_even.unwrap_or(false)) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let side = root.get_coordinate("hexsidelength")? as u32;
    let kinds = [
        ("orthogonal", GridKind::Square),
        ("isometric", GridKind::Diamond),
        ("staggered", GridKind::Staggered(stagger)),
        ("hexagonal", GridKind::Hexagonal { stagger, side }),
    ];
    let kind = root.get_enum("orientation", &kinds)?.unwrap_or(GridKind::Square);
    let width = root.require_integer("tilewidth", 1..=MAX_IMAGE_SIDE)?;
    Grid::new(kind, width, root.require_integer("tileheight", 1..=MAX_IMAGE_SIDE)?).locate_at(root)
}

/// Fails if a visible tile or object needs a file that is missing.
fn check_missing_files(context: &mut LoadContext, layers: &[Layer]) -> LoadResult<()> {
    if context.placeholders.is_empty() {
        return Ok(());
    }
    let mut visible_tiles = layers.iter().filter(|layer| layer.visible).flat_map(|layer| {
        let objects =
            layer.objects().filter_map(|(_, object)| object.tile.filter(|_| object.visible));
        layer.tiles().map(|(_, tile)| tile).chain(objects)
    });
    match visible_tiles.find_map(|tile| context.placeholders.get(&tile.art).copied()) {
        Some(file) => Err(context.take_missing_file_error(file)),
        None => Ok(()),
    }
}

/// Returns the bounds of the 16x16 chunks that hold tiles, or one cell if there are none.
fn compute_chunk_bounds(layers: &[Layer]) -> Rect {
    let bounds = layers.iter().map(Layer::extent).fold(Rect::default(), Rect::union);
    if bounds.is_empty() { Rect::new(0, 0, 1, 1) } else { bounds }
}
