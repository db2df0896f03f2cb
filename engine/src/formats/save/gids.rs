//! Partitions a scene's art into tilesets, and assigns global tile ids (gids).
//!
//! In TMX the offset and the object alignment belong to a tileset, and all frames of an animation
//! are in one tileset. The scene's tilesets keep their tile ids. Art that is compatible with none of
//! them goes into additional tilesets.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, dvec2};
use rustc_hash::FxHashMap;

use super::error::SaveError;
use super::tileset::GeneratedTileset;
use crate::art_id::ArtId;
use crate::formats::tmx::Element;
use crate::geometry::GridKind;
use crate::scene::{Art, Layer, Parts, Scene, Tile, Tileset};

/// The four high bits of a gid are flip flags.
const MAX_GID: u64 = (1 << 28) - 1;
/// The values of `objectalignment`, in row-major order.
const ALIGNMENT_NAMES: [&str; 9] = [
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

/// The `objectalignment` that a use of a tile requires. A cell requires none.
type Alignment = Option<&'static str>;

pub(super) struct GidTable<'a> {
    art: &'a Art,
    /// The tilesets that refer to existing files, each with its first gid.
    pub linked_tilesets: Vec<(u32, &'a Element)>,
    /// The gid and the object alignment of each tile of `linked_tilesets`.
    linked_tiles: FxHashMap<ArtId, (u32, DVec2)>,
    pub generated_tilesets: Vec<GeneratedTileset<'a>>,
    /// Indices into `generated_tilesets`.
    tileset_indices: FxHashMap<(ArtId, Alignment), usize>,
    next_gid: u64,
}

impl<'a> GidTable<'a> {
    /// `links` has an element for each of the first tilesets of `scene`.
    pub fn new(scene: &'a Scene, links: &'a [Element]) -> Result<Self, SaveError> {
        let (linked_tilesets, linked_tiles, generated_tilesets, tileset_indices) =
            Default::default();
        let mut table = Self {
            art: &scene.art,
            linked_tilesets,
            linked_tiles,
            generated_tilesets,
            tileset_indices,
            next_gid: 1,
        };
        let default_alignment =
            dvec2(if scene.map.grid().kind() == GridKind::Diamond { 0.5 } else { 0.0 }, 1.0);
        for (index, tileset) in scene.tilesets.iter().enumerate() {
            match links.get(index) {
                Some(link) => table.add_linked_tileset(
                    tileset,
                    link,
                    tileset.align.unwrap_or(default_alignment),
                ),
                None => table.add_scene_tileset(tileset),
            }
        }
        scene.map.layers().iter().try_for_each(|layer| table.add_layer_art(layer))?;
        for tileset in &mut table.generated_tilesets {
            tileset.first_gid = table.next_gid as u32;
            let dimensions = tileset.compute_sheet_dimensions();
            table.next_gid += u64::from(dimensions.x) * u64::from(dimensions.y);
        }
        if table.next_gid > MAX_GID {
            let cause =
                format!("they need {} tile ids, and the maximum is {MAX_GID}", table.next_gid);
            return Err(SaveError::new("the tilesets", cause));
        }
        Ok(table)
    }

    /// The gid of a cell's tile, or of an object's if `align` is given. `None` for freed art.
    pub fn get_gid(&self, tile: Tile, align: Option<DVec2>) -> Option<u32> {
        let find_generated = || {
            let index =
                self.tileset_indices.get(&(tile.art, align.and_then(get_alignment_name)))?;
            let tileset = &self.generated_tilesets[*index];
            Some(tileset.first_gid + tileset.tile_ids[&tile.art])
        };
        let gid = self.linked_tiles.get(&tile.art).map(|&(gid, _)| gid).or_else(find_generated)?;
        Some(gid | tile.flip.bits())
    }

    /// The object alignment of the linked tileset that contains `art_id`, if any.
    pub fn get_linked_alignment(&self, art_id: ArtId) -> Option<DVec2> {
        Some(self.linked_tiles.get(&art_id)?.1)
    }

    /// The tileset keeps its first gid, unless that is within the range of the previous one.
    fn add_linked_tileset(&mut self, tileset: &Tileset, link: &'a Element, alignment: DVec2) {
        let first_gid = self.next_gid.max(tileset.first_id.into());
        self.next_gid =
            first_gid + tileset.tiles.last_key_value().map_or(0, |(&id, _)| u64::from(id) + 1);
        self.linked_tilesets.push((first_gid as u32, link));
        for (&tile_id, &art_id) in tileset.tiles.iter().chain(&tileset.fitted) {
            self.linked_tiles.insert(art_id, ((first_gid + u64::from(tile_id)) as u32, alignment));
        }
    }

    fn add_scene_tileset(&mut self, tileset: &'a Tileset) {
        let art = self.art;
        let valid_tiles =
            tileset.tiles.iter().filter(|(_, id)| validate_tile_art(art, **id) == Ok(true));
        let Some((_, &first_art)) = valid_tiles.clone().next() else { return };
        let index = self.create_tileset(Some(tileset), first_art);
        let tiles: Vec<_> = valid_tiles.filter(|(_, id)| self.is_compatible(index, **id)).collect();
        tiles.iter().for_each(|(tile_id, art_id)| {
            self.generated_tilesets[index].insert_tile(**tile_id, **art_id)
        });
        tiles.iter().for_each(|(_, art_id)| self.assign_tileset(index, **art_id, None));
    }

    fn add_layer_art(&mut self, layer: &Layer) -> Result<(), SaveError> {
        let make_error = |item: String, cause| {
            SaveError::new(format!("{item} of layer {:?}", layer.name), cause)
        };
        let mut first_cells = BTreeMap::new();
        for (cell, tile) in
            layer.tiles().filter(|(_, tile)| !self.linked_tiles.contains_key(&tile.art))
        {
            first_cells.entry(tile.art).or_insert(cell);
        }
        for (art_id, IVec2 { x, y }) in first_cells {
            self.add_art(art_id, None)
                .map_err(|cause| make_error(format!("cell ({x}, {y})"), cause))?;
        }
        for (index, object) in layer.objects() {
            let Some(tile) = object.tile.filter(|tile| !self.linked_tiles.contains_key(&tile.art))
            else {
                continue;
            };
            get_alignment_name(object.align)
                .ok_or("each component of `align` must be 0, 0.5 or 1")
                .and_then(|alignment| self.add_art(tile.art, Some(alignment)))
                .map_err(|cause| {
                    make_error(format!("object {index} ({:?})", object.name), cause)
                })?;
        }
        Ok(())
    }

    /// Ensures that a tileset with `alignment` contains `art_id`.
    fn add_art(&mut self, art_id: ArtId, alignment: Alignment) -> Result<(), &'static str> {
        if self.tileset_indices.contains_key(&(art_id, alignment))
            || !validate_tile_art(self.art, art_id)?
        {
            return Ok(());
        }
        let cell_tileset = self.tileset_indices.get(&(art_id, None)).copied();
        let additional_tilesets = (0..self.generated_tilesets.len()).filter(|&index| {
            let tileset = &self.generated_tilesets[index];
            let tile_size = tileset.tiles.values().next().and_then(|&first| self.art.size(first));
            tileset.source.is_none()
                && tile_size == self.art.size(art_id)
                && self.is_compatible(index, art_id)
        });
        let accepts_alignment = |&index: &usize| {
            alignment.zip(self.generated_tilesets[index].alignment).is_none_or(|(a, b)| a == b)
        };
        let index = cell_tileset.into_iter().chain(additional_tilesets).find(accepts_alignment);
        let index = index.unwrap_or_else(|| self.create_tileset(None, art_id));
        self.assign_tileset(index, art_id, alignment);
        Ok(())
    }

    /// Adds an empty tileset with the offset and the traits of `prototype`, and returns its index.
    fn create_tileset(&mut self, source: Option<&'a Tileset>, prototype: ArtId) -> usize {
        let (offset, traits) = self
            .art
            .info(prototype)
            .map(|info| (info.offset, info.tileset_traits))
            .unwrap_or_default();
        let alignment = source.and_then(|tileset| get_alignment_name(tileset.align?));
        self.generated_tilesets.push(GeneratedTileset {
            source,
            offset,
            traits,
            alignment,
            ..GeneratedTileset::default()
        });
        self.generated_tilesets.len() - 1
    }

    fn is_compatible(&self, tileset_index: usize, art_id: ArtId) -> bool {
        let (tileset, info) = (&self.generated_tilesets[tileset_index], self.art.info(art_id));
        info.is_some_and(|info| {
            info.offset == tileset.offset && info.tileset_traits == tileset.traits
        })
    }

    /// Adds `art_id` and its animation frames to a tileset.
    fn assign_tileset(&mut self, tileset_index: usize, art_id: ArtId, alignment: Alignment) {
        let tileset = &mut self.generated_tilesets[tileset_index];
        tileset.alignment = tileset.alignment.or(alignment);
        tileset.append_tile(art_id);
        let frames = self.art.animation(art_id).into_iter().flat_map(|animation| &animation.frames);
        frames.for_each(|&(frame, _)| tileset.append_tile(frame));
        self.tileset_indices.entry((art_id, alignment)).or_insert(tileset_index);
    }
}

/// Returns whether the art exists, or an error if a TMX tile cannot represent it.
fn validate_tile_art(art: &Art, id: ArtId) -> Result<bool, &'static str> {
    let Some(entry) = art.entry(id) else { return Ok(false) };
    let is_invalid_frame =
        |frame| art.info(frame).is_none_or(|info| info.offset != entry.info.offset);
    match &entry.parts {
        Parts::Facings(_) | Parts::Stack(_) => Err("a tile cannot be a stack or have facings"),
        parts if parts.iter_ids().any(is_invalid_frame) => {
            Err("an animation frame was freed or has a different offset")
        }
        _ => Ok(true),
    }
}

fn get_alignment_name(align: DVec2) -> Alignment {
    let find_index = |component: f64| [0.0, 0.5, 1.0].iter().position(|&value| value == component);
    Some(ALIGNMENT_NAMES[3 * find_index(align.y)? + find_index(align.x)?])
}
