//! Tilesets. Pictures are only drawn by `bake`, so maps can name tiles without that cost.

use anyhow::Result;
use glam::{IVec2, Vec3, ivec2};
use isoframe::tmx::Element;
use rayon::prelude::*;

use super::{Properties, Value};
use crate::model::Model;
use crate::palette;
use crate::picture::{Picture, points};

/// One still or animated tile.
pub struct Tile {
    name: String,
    properties: Properties,
    pictures: usize,
    draw: Box<dyn Fn(usize) -> Picture + Send + Sync>,
    /// Which picture each frame shows, and for how many milliseconds.
    frames: Vec<(usize, u32)>,
    wang_id: Option<String>,
}

impl Tile {
    /// Tiles may share a name: a map then picks among them.
    pub fn new(name: &str, draw: impl Fn() -> Picture + Send + Sync + 'static) -> Self {
        Self { frames: Vec::new(), ..Self::animated(name, 1, 0, move |_| draw()) }
    }

    pub fn model(name: &str, build: impl Fn(&mut Model) + Send + Sync + 'static) -> Self {
        Self::new(name, move || Model::picture(&build))
    }

    /// `draw` is given the phase, from 0 up to but without 1.
    pub fn animated(
        name: &str,
        pictures: usize,
        milliseconds: u32,
        draw: impl Fn(f32) -> Picture + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            properties: Properties::default(),
            pictures,
            draw: Box::new(move |index| draw(index as f32 / pictures as f32)),
            frames: (0..pictures).map(|index| (index, milliseconds)).collect(),
            wang_id: None,
        }
    }

    /// Plays forwards and then backwards.
    pub fn swinging(mut self) -> Self {
        let back: Vec<_> = self.frames[1..self.pictures - 1].iter().rev().copied().collect();
        self.frames.extend(back);
        self
    }

    pub fn with(mut self, name: &str, value: impl Value) -> Self {
        self.properties.set(name, value);
        self
    }

    /// Gives the tile a box: cells along x and y, and pixels up.
    pub fn boxed(self, size: Vec3) -> Self {
        self.with("size_x", size.x).with("size_y", size.y).with("size_z", size.z)
    }

    /// Puts the tile in the sheet's Wang set: the terrains at its top, right, bottom and left.
    pub fn corners(mut self, terrains: [usize; 4]) -> Self {
        let [top, right, bottom, left] = terrains.map(|terrain| terrain + 1);
        self.wang_id = Some(format!("0,{right},0,{bottom},0,{left},0,{top}"));
        self
    }

    /// Appends a `<tile>` element to `tileset`, if the tile has properties or an animation.
    fn write(&self, tileset: &mut Element, id: usize) {
        if self.properties.0.is_empty() && self.frames.is_empty() {
            return;
        }
        let tile = tileset.append_child("tile").set_attribute("id", id);
        self.properties.write(tile);
        if !self.frames.is_empty() {
            let mut animation = Element::new("animation");
            for &(index, duration) in &self.frames {
                animation
                    .append_child("frame")
                    .set_attribute("tileid", id + index)
                    .set_attribute("duration", duration);
            }
            tile.append_element(animation);
        }
    }
}

/// A tileset and its picture.
pub struct Sheet {
    /// Under `assets/data`, without an extension.
    pub path: &'static str,
    tiles: Vec<Tile>,
    properties: Properties,
    /// Whether the origin is a sprite's feet, and not the centre of a cell.
    on_feet: bool,
    teams: bool,
    terrains: &'static [(&'static str, u32)],
}

impl Sheet {
    /// A tileset for tile layers.
    pub fn tiles(path: &'static str, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let (tiles, properties) = (tiles.into_iter().collect(), Properties::default());
        Self { path, tiles, properties, on_feet: false, teams: false, terrains: &[] }
    }

    /// A tileset for sprites and tile objects.
    pub fn sprites(path: &'static str, level: &str, tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self { on_feet: true, ..Self::tiles(path, tiles) }.with("level", level)
    }

    pub fn with(mut self, name: &str, value: impl Value) -> Self {
        self.properties.set(name, value);
        self
    }

    /// Lets the sheet keep pure magenta, which the engine recolours.
    pub fn with_team_colour(self) -> Self {
        Self { teams: true, ..self }
    }

    /// Names and colours the terrains of the Wang set.
    pub fn with_terrains(self, terrains: &'static [(&'static str, u32)]) -> Self {
        Self { terrains, ..self }
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Tile)> {
        let advance = |next: &mut usize, count| std::mem::replace(next, *next + count);
        self.tiles.iter().scan(0, move |next, tile| Some((advance(next, tile.pictures), tile)))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        self.numbered().map(|(id, tile)| (id, tile.name.as_str()))
    }

    /// Columns and rows of the picture.
    pub(super) fn grid(&self) -> IVec2 {
        let count: usize = self.tiles.iter().map(|tile| tile.pictures).sum();
        let waste = |columns: &usize| count.next_multiple_of(*columns) - count;
        let columns = (count.min(8)..=count.min(24)).min_by_key(waste).unwrap_or(1);
        ivec2(columns as i32, count.div_ceil(columns) as i32)
    }

    /// Draws every picture, and returns the PNG and the TSX.
    pub fn bake(&self) -> Result<(Vec<u8>, String)> {
        let pictures: Vec<Picture> = (self.tiles.par_iter())
            .flat_map(|tile| (0..tile.pictures).into_par_iter().map(|index| (tile.draw)(index)))
            .collect();
        let (min, size) = common_frame(&pictures);
        let grid = self.grid();
        let pixel = |p: IVec2| {
            let picture = pictures.get((p.y / size.y * grid.x + p.x / size.x) as usize);
            picture.map_or([0; 4], |picture| picture.bytes(min + p % size))
        };
        let pixels: Vec<_> = points(IVec2::ZERO, grid * size).map(pixel).collect();
        Ok((
            palette::encode(&pixels, (grid * size).as_uvec2(), self.teams)?,
            self.to_tsx(min, size),
        ))
    }

    fn to_tsx(&self, min: IVec2, size: IVec2) -> String {
        let name = self.path.rsplit('/').next().unwrap_or(self.path);
        let (grid, image_size) = (self.grid(), self.grid() * size);
        let (alignment, offset) = match self.on_feet {
            true => (Some("bottom"), min + ivec2(size.x / 2, size.y)),
            false => (None, min + ivec2(32, size.y - 16)),
        };
        let mut root = Element::new_root("tileset");
        root.set_attribute("version", "1.8")
            .set_attribute("name", name)
            .set_pair(["tilewidth", "tileheight"], size.to_array())
            .set_pair(["tilecount", "columns"], [grid.element_product(), grid.x])
            .set_optional("objectalignment", alignment);
        root.append_child("tileoffset").set_pair(["x", "y"], offset.to_array());
        self.properties.write(&mut root);
        let image = root.append_child("image").set_attribute("source", format!("{name}.png"));
        image.set_pair(["width", "height"], image_size.to_array());
        self.numbered().for_each(|(id, tile)| tile.write(&mut root, id));
        if !self.terrains.is_empty() {
            self.write_wang_set(root.append_child("wangsets").append_child("wangset"));
        }
        root.to_document()
    }

    fn write_wang_set(&self, set: &mut Element) {
        set.set_attribute("name", "terrain")
            .set_attribute("type", "corner")
            .set_attribute("tile", -1);
        for (name, colour) in self.terrains {
            let terrain = set.append_child("wangcolor").set_attribute("name", name);
            terrain
                .set_attribute("color", format!("#{colour:06x}"))
                .set_attribute("tile", -1)
                .set_attribute("probability", 1);
        }
        for (id, tile) in self.numbered() {
            let Some(wang_id) = &tile.wang_id else { continue };
            set.append_child("wangtile")
                .set_attribute("tileid", id)
                .set_attribute("wangid", wang_id);
        }
    }
}

/// The corner and size of the least rectangle that holds every picture. Its width is even, so that
/// its bottom centre is a whole pixel.
fn common_frame(pictures: &[Picture]) -> (IVec2, IVec2) {
    let (min, max) = (pictures.iter().flat_map(Picture::visible))
        .fold((IVec2::MAX, IVec2::MIN), |(min, max), p| (min.min(p), max.max(p + 1)));
    let size = max - min;
    (min, size + ivec2(size.x % 2, 0))
}
