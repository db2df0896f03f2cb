//! Encodes a scene as a packed cell map.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::layout::{
    BOUNDS, FLAG_LAYERS, HEIGHT_PROPERTY, HEIGHT_STEP, MARKER_CLASS, MAX_HEIGHT, NUMBER_PROPERTY,
    TILE_SIZE, TileWord, WORD_LAYER_NAMES, create_grid, get_cell_index,
};
use crate::art_id::ArtId;
use crate::formats::save::SaveError;
use crate::raster::Colour;
use crate::scene::{Flip, Layer, Level, Scene, Tile, Value};

const TILE_NUMBER_COUNT: u16 = 512;

impl Scene {
    /// The map as the 65,536 bytes of a `.cells` file, whose sheet is the first tileset that it
    /// draws from. It is an error if the format cannot represent something that is drawn.
    pub fn to_cells(&self) -> Result<Vec<u8>, SaveError> {
        if *self.map.grid() != create_grid() {
            let cause = "packed cells are staggered 32x16 diamonds, with odd rows shifted";
            return Err(SaveError::new("the grid", cause));
        }
        let mut encoder = CellEncoder::new(self);
        for layer in self.map.layers() {
            encoder.add_flags(layer);
            encoder.add_layer(layer)?;
        }
        encoder.encode_cells()
    }
}

struct CellEncoder<'a> {
    scene: &'a Scene,
    /// The index in the sheet of each of its tiles.
    tile_numbers: FxHashMap<ArtId, u32>,
    /// The tile numbers and heights of each cell, bottom first. The number -1 is a height with no tile.
    stacks: Vec<Vec<(i64, u8)>>,
    flags: Vec<[u16; 2]>,
}

impl<'a> CellEncoder<'a> {
    fn new(scene: &'a Scene) -> Self {
        let is_sheet_tile = |art: &ArtId| {
            let is_drawn_by =
                |layer: &Layer| layer.usage.contains(*art) && is_drawn(scene, layer, *art);
            scene.map.layers().iter().any(is_drawn_by)
                && get_raised_property(scene, *art, NUMBER_PROPERTY).is_none()
        };
        let tileset =
            scene.tilesets.iter().find(|tileset| tileset.tiles.values().any(is_sheet_tile));
        let tiles =
            tileset.or(scene.tilesets.first()).into_iter().flat_map(|tileset| &tileset.tiles);
        let cell_count = BOUNDS.point_count();
        Self {
            scene,
            tile_numbers: tiles.map(|(&number, &art)| (art, number)).collect(),
            stacks: vec![Vec::new(); cell_count],
            flags: vec![[0; 2]; cell_count],
        }
    }

    fn add_flags(&mut self, layer: &Layer) {
        let Some(&(_, word, bit)) = FLAG_LAYERS.iter().find(|flag| has_name(layer, flag.0)) else {
            return;
        };
        let cells = layer.tiles().map(|(cell, _)| cell).filter(|&cell| BOUNDS.contains(cell));
        cells.for_each(|cell| self.flags[get_cell_index(cell)][word] |= bit);
    }

    fn add_layer(&mut self, layer: &Layer) -> Result<(), SaveError> {
        let layer_location = format!("layer {:?}", layer.name);
        validate_layer(layer).map_err(|cause| SaveError::new(&layer_location, cause))?;
        let mut tiles: Vec<_> =
            layer.tiles().filter(|(_, tile)| is_drawn(self.scene, layer, tile.art)).collect();
        tiles.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        tiles.into_iter().try_for_each(|(cell @ IVec2 { x, y }, tile)| {
            let format_location = || format!("cell ({x}, {y}) of {layer_location}");
            self.add_tile(layer, cell, tile)
                .map_err(|cause| SaveError::new(format_location(), cause))
        })
    }

    fn add_tile(&mut self, layer: &Layer, cell: IVec2, tile: Tile) -> Result<(), &'static str> {
        let (art, Some(role)) = (&self.scene.art, self.scene.tile_role(layer, tile)) else {
            return Ok(());
        };
        validate_tile(self.scene, tile)?;
        let offset =
            layer.offset + art.info(tile.art).map_or(DVec2::ZERO, |info| info.offset.as_dvec2());
        let target_cell = offset_cell(cell, offset).ok_or("its offset puts it between cells")?;
        if !BOUNDS.contains(target_cell) {
            return Err("it is outside the 64x256 cells of a packed map");
        }
        let find_sheet_number =
            || self.tile_numbers.get(&tile.art).map(|&number| f64::from(number));
        let number =
            get_raised_property(self.scene, tile.art, NUMBER_PROPERTY).or_else(find_sheet_number);
        let number = number.ok_or("its tile is not on the one sheet that a packed map has")?;
        let height = get_raised_property(self.scene, tile.art, HEIGHT_PROPERTY)
            .unwrap_or(role.z / HEIGHT_STEP);
        if height.fract() != 0.0 || !(0.0..=MAX_HEIGHT.into()).contains(&height) {
            return Err("a height is a multiple of 8 pixels, from 0 to 120");
        }
        if role.level > Level::Sprite {
            return Err("a packed map has no levels above that of sprites");
        }
        self.stacks[get_cell_index(target_cell)].push((number as i64, height as u8));
        self.flags[get_cell_index(cell.clamp(BOUNDS.min, BOUNDS.max - 1))][0] |=
            FLAG_LAYERS[0].2 * u16::from(role.blocked == Some(true));
        Ok(())
    }

    fn encode_cells(self) -> Result<Vec<u8>, SaveError> {
        let is_transparent =
            |art| self.scene.art.entry(art).is_some_and(|entry| entry.image.bounds().is_empty());
        let transparent_number = self
            .tile_numbers
            .iter()
            .filter(|(art, _)| is_transparent(**art))
            .map(|(_, number)| *number)
            .min();
        let transparent_number =
            transparent_number.filter(|&number| number < TILE_NUMBER_COUNT.into()).map(i64::from);
        let mut cells = self.flags;
        for cell @ IVec2 { x, y } in BOUNDS.points() {
            // Every cell needs a ground tile. Outside the bounds of a smaller map, that is tile 0.
            let default_number =
                transparent_number.or((!self.scene.map.bounds.contains(cell)).then_some(0));
            let words = encode_stack(&self.stacks[get_cell_index(cell)], default_number);
            let words = words.map_err(|cause| SaveError::new(format!("cell ({x}, {y})"), cause))?;
            cells[get_cell_index(cell)] =
                [0, 1].map(|word| cells[get_cell_index(cell)][word] | words[word]);
        }
        Ok(cells.into_iter().flatten().flat_map(u16::to_le_bytes).collect())
    }
}

fn has_name(layer: &Layer, name: &str) -> bool {
    layer.name.trim().eq_ignore_ascii_case(name)
}

/// A flag's marker tile does not count as drawn, even if its layer is visible for editing.
fn is_drawn(scene: &Scene, layer: &Layer, art: ArtId) -> bool {
    layer.visible && scene.art.info(art).is_some_and(|info| info.class != MARKER_CLASS)
}

/// The numeric property `name` of `art`, if that is a raised copy of a tile.
fn get_raised_property(scene: &Scene, art: ArtId, name: &str) -> Option<f64> {
    let info = scene.art.info(art).filter(|info| info.traits.z.is_some())?;
    info.properties.get(NUMBER_PROPERTY)?;
    info.properties.get(name).and_then(Value::as_number)
}

fn validate_layer(layer: &Layer) -> Result<(), &'static str> {
    let has_tile_objects =
        layer.objects().any(|(_, object)| object.visible && object.tile.is_some());
    let has_effects =
        (layer.opacity, layer.tint, layer.parallax) != (1.0, Colour::WHITE, DVec2::ONE);
    let has_tiles = layer.tiles().next().is_some();
    match () {
        () if !layer.visible
            && has_tiles
            && WORD_LAYER_NAMES.iter().any(|name| has_name(layer, name)) =>
        {
            Err("a packed map cannot hide its own layers: show this one, or rename it to drop it")
        }
        () if !layer.visible => Ok(()),
        () if layer.image.is_some() => Err("a packed map has no image layers"),
        () if has_tile_objects => Err("a packed map has no objects"),
        () if has_effects && has_tiles => Err("a packed map has no opacity, tint or parallax"),
        () => Ok(()),
    }
}

fn validate_tile(scene: &Scene, tile: Tile) -> Result<(), &'static str> {
    match scene.art.entry(tile.art) {
        _ if tile.flip != Flip::default() => Err("a packed map has no flipped tiles"),
        Some(art) if art.image.size() != TILE_SIZE => Err("a packed map's tiles are 32x15 pixels"),
        Some(art) if art.parts.iter_ids().next().is_some() => Err("a packed map has no animations"),
        _ => Ok(()),
    }
}

/// The cell that is exactly `offset` pixels from `cell`, if there is one.
fn offset_cell(cell: IVec2, offset: DVec2) -> Option<IVec2> {
    let grid = create_grid();
    let centre = grid.unproject(grid.project(grid.centre(cell)) + offset);
    Some(grid.cell_at(centre)).filter(|&shifted| grid.centre(shifted) == centre)
}

fn encode_stack(
    stack: &[(i64, u8)],
    default_number: Option<i64>,
) -> Result<[u16; 2], &'static str> {
    let encode_word = |(number, height): (i64, u8)| {
        let number = u16::try_from(number).ok().filter(|&number| number < TILE_NUMBER_COUNT);
        let word = number.map(|number| TileWord { number, height }.pack());
        word.ok_or("tile numbers end at 511 on the ground, and at 510 above it")
    };
    match *stack {
        [] => Ok([
            encode_word((
                default_number.ok_or("it is empty, and the sheet has no clear tile")?,
                0,
            ))?,
            0,
        ]),
        [ground] => Ok([encode_word(ground)?, 0]),
        [ground, (number, height)] => {
            Ok([encode_word(ground)?, encode_word((number.saturating_add(1), height))?])
        }
        _ => Err("it shows more than the two tiles that a packed cell holds"),
    }
}
