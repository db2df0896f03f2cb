//! A conservative summary of a layer's contents, from which culling derives its margins.

use rustc_hash::FxHashSet;

use super::object::Object;
use super::tile::Tile;
use crate::art_id::ArtId;

/// The entry count of the direct-mapped cache that filters repeated tiles in a bulk insertion.
const RECENT_TILE_COUNT: usize = 512;

/// Accumulates over every tile and object that a layer has held. Removals do not shrink it.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerUsage {
    /// A set, so that memory follows the layer's own art and not the scene's.
    art_ids: FxHashSet<ArtId>,
    /// Whether any tile is transposed or rotated.
    pub has_rotated_tiles: bool,
    /// The largest width or height, in pixels, that an object is scaled to.
    pub max_object_size: f64,
    /// The largest distance of an [`Object::align`] outside the range 0 to 1.
    pub max_align_excess: f64,
}

impl LayerUsage {
    pub fn contains(&self, art: ArtId) -> bool {
        self.art_ids.contains(&art)
    }

    pub fn art_ids(&self) -> impl Iterator<Item = ArtId> {
        self.art_ids.iter().copied()
    }

    pub(super) fn add_tile(&mut self, tile: Tile) {
        self.art_ids.insert(tile.art);
        self.has_rotated_tiles |= tile.flip.diagonal | tile.flip.third_turn;
    }

    /// Adds tiles in the encoding of [`Tile::pack`].
    pub(super) fn add_packed_tiles(&mut self, tiles: impl Iterator<Item = u32>) {
        let mut recent_tiles = [0; RECENT_TILE_COUNT];
        for bits in tiles {
            let recent = &mut recent_tiles[bits as usize % RECENT_TILE_COUNT];
            if *recent != bits {
                *recent = bits;
                Tile::unpack(bits).into_iter().for_each(|tile| self.add_tile(tile));
            }
        }
    }

    pub(super) fn add_object(&mut self, object: &Object) {
        let Some(tile) = object.tile else { return };
        self.add_tile(tile);
        let size = object.size.map_or(0.0, |size| size.abs().max_element());
        self.max_object_size = self.max_object_size.max(size);
        let align_excess = (object.align - 0.5).abs().max_element() - 0.5;
        self.max_align_excess = self.max_align_excess.max(align_excess);
    }
}
