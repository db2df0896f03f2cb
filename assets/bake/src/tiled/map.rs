//! Maps. Everything is placed on the diamond lattice, even when the file is staggered.

use std::collections::HashMap;

use glam::{DVec2, IVec2, Vec2, ivec2};
use isoframe::tmx::{DataEncoding, Element, to_object_coordinates};
use isoframe::{Grid, GridKind, Rect, Stagger};

use super::{Properties, Sheet, Value};
use crate::noise::hash;

/// A tile layer, holding the names of tiles.
pub struct Layer {
    name: &'static str,
    /// How many pixels above the ground it is.
    z: i32,
    cells: HashMap<IVec2, String>,
}

impl Layer {
    pub fn new(name: &'static str) -> Self {
        Self::raised(name, 0)
    }

    pub fn raised(name: &'static str, z: i32) -> Self {
        Self { name, z, cells: HashMap::new() }
    }

    pub fn put(&mut self, cell: IVec2, tile: &str) {
        self.cells.insert(cell, tile.into());
    }

    pub fn with(mut self, tiles: impl IntoIterator<Item = (IVec2, &'static str)>) -> Self {
        tiles.into_iter().for_each(|(cell, tile)| self.put(cell, tile));
        self
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.cells.contains_key(&cell)
    }
}

enum ObjectShape {
    Point,
    Area(Vec2),
}

/// A hook for the game. Positions are in cells, so a cell's centre ends in .5.
pub struct Object {
    name: &'static str,
    class: &'static str,
    position: Vec2,
    shape: ObjectShape,
    properties: Properties,
}

impl Object {
    pub fn point(name: &'static str, position: Vec2) -> Self {
        Self {
            name,
            class: "",
            position,
            shape: ObjectShape::Point,
            properties: Properties::default(),
        }
    }

    /// Cells that call the script function `name` on entry.
    pub fn trigger(name: &'static str, corner: IVec2, size: IVec2) -> Self {
        Self { shape: ObjectShape::Area(size.as_vec2()), ..Self::point(name, corner.as_vec2()) }
            .with("on_enter", name)
    }

    pub fn light(position: Vec2, colour: u32, radius: f32) -> Self {
        Self { class: "light", ..Self::point("light", position) }
            .with("colour", super::Colour(colour))
            .with("radius", radius)
    }

    pub fn with(mut self, name: &str, value: impl Value) -> Self {
        self.properties.set(name, value);
        self
    }
}

/// A map of 64x32 cells.
pub struct Map<'a> {
    pub sheets: Vec<&'a Sheet>,
    /// Columns and rows in the file.
    pub size: IVec2,
    /// The column and row of the lattice's origin. In a staggered map the row is 0.
    pub origin: IVec2,
    pub staggered: bool,
    pub background: u32,
    pub properties: Properties,
    pub layers: Vec<Layer>,
    pub events: Vec<Object>,
}

type Gids<'a> = HashMap<&'a str, Vec<u32>>;

impl Map<'_> {
    pub fn to_tmx(&self) -> String {
        let mut root = Element::new_root("map");
        root.set_attribute("version", "1.8")
            .set_attribute("orientation", if self.staggered { "staggered" } else { "isometric" })
            .set_optional("staggeraxis", self.staggered.then_some("y"))
            .set_optional("staggerindex", self.staggered.then_some("odd"))
            .set_attribute("renderorder", "right-down")
            .set_pair(["width", "height"], self.size.to_array())
            .set_pair(["tilewidth", "tileheight"], self.create_grid().tile_size().to_array())
            .set_attribute("infinite", 0)
            .set_attribute("backgroundcolor", format!("#{:06x}", self.background))
            .set_pair(
                ["nextlayerid", "nextobjectid"],
                [self.layers.len() + 2, self.events.len() + 1],
            );
        self.properties.write(&mut root);
        let gids = self.write_tilesets(&mut root);
        for (id, layer) in (1..).zip(&self.layers) {
            self.write_layer(root.append_child("layer"), id, layer, &gids);
        }
        let events = root
            .append_child("objectgroup")
            .set_attribute("id", self.layers.len() + 1)
            .set_attribute("name", "events");
        for (id, object) in (1..).zip(&self.events) {
            self.write_object(events.append_child("object").set_attribute("id", id), object);
        }
        root.to_document()
    }

    fn create_grid(&self) -> Grid {
        let kind =
            if self.staggered { GridKind::Staggered(Stagger::OddRows) } else { GridKind::Diamond };
        Grid::new(kind, 64, 32).expect("64x32 is a valid tile size")
    }

    /// Appends a reference to each tileset, and returns the gids of the tiles by name.
    fn write_tilesets(&self, root: &mut Element) -> Gids<'_> {
        let (mut gids, mut first_gid) = (Gids::new(), 1);
        for sheet in &self.sheets {
            let tileset = root.append_child("tileset").set_attribute("firstgid", first_gid);
            tileset.set_attribute("source", format!("{}.tsx", sheet.path));
            for (id, name) in sheet.names() {
                gids.entry(name).or_default().push(first_gid + id as u32);
            }
            first_gid += sheet.grid().element_product() as u32;
        }
        gids
    }

    /// Converts a column and row of the file to a lattice cell.
    fn to_lattice_cell(&self, file_cell: IVec2) -> IVec2 {
        if !self.staggered {
            return file_cell - self.origin;
        }
        let IVec2 { x: column, y: row } = file_cell;
        let half_columns = 2 * (column - self.origin.x) + row % 2;
        ivec2(row + half_columns, row - half_columns) / 2
    }

    fn write_layer(&self, element: &mut Element, id: i32, layer: &Layer, gids: &Gids) {
        element
            .set_attribute("id", id)
            .set_attribute("name", layer.name)
            .set_pair(["width", "height"], self.size.to_array());
        if layer.z != 0 {
            let mut properties = Properties::default();
            properties.set("z", layer.z as f32);
            properties.write(element.set_pair(["offsetx", "offsety"], [0, -layer.z]));
        }
        let choose_gid = |cell: IVec2| {
            let Some(name) = layer.cells.get(&cell) else { return 0 };
            let variants =
                gids.get(name.as_str()).unwrap_or_else(|| panic!("no tile is named `{name}`"));
            variants[(hash(cell.extend(id)) * variants.len() as f32) as usize]
        };
        let cells =
            Rect::at(IVec2::ZERO, self.size).points().map(|cell| self.to_lattice_cell(cell));
        let (encoding, layer_gids) = (DataEncoding::Csv, cells.map(choose_gid).collect::<Vec<_>>());
        encoding.write_gids(encoding.append_data(element), &layer_gids, self.size.x as usize);
    }

    fn write_object(&self, element: &mut Element, object: &Object) {
        let grid = self.create_grid();
        let lattice_origin = grid.centre(self.origin).as_vec2() - 0.5;
        let to_coordinates =
            |position: Vec2| to_object_coordinates(&grid, (lattice_origin + position).as_dvec2());
        let coordinates = to_coordinates(object.position);
        element.set_attribute("name", object.name).set_attribute("type", object.class);
        // Positions are `f32`, so further digits would be rounding error.
        element.set_pair(["x", "y"], coordinates.as_vec2().to_array());
        object.properties.write(element);
        let to_offset =
            |corner: Vec2| -> DVec2 { to_coordinates(object.position + corner) - coordinates };
        match object.shape {
            ObjectShape::Point => element.append_child("point"),
            ObjectShape::Area(size) if !self.staggered => {
                element.set_pair(["width", "height"], to_offset(size).to_array())
            }
            // A rectangle on a staggered map is axis-aligned on screen, so cells need a polygon.
            ObjectShape::Area(size) => {
                let corners = [Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y];
                element.append_child("polygon").set_points(corners.map(to_offset))
            }
        };
    }
}
