//! Maps between the gids of a file and the tiles of its scene.

use isoframe::{ArtId, Flip, Tile, Tileset};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct TileTable {
    art_by_gid: FxHashMap<u32, ArtId>,
    gid_by_art: FxHashMap<ArtId, u32>,
}

impl TileTable {
    pub fn new(tilesets: &[Tileset]) -> Self {
        let mut tilesets: Vec<_> = tilesets.iter().collect();
        // Where a sheet has grown into the gid range of the next tileset, the later one wins.
        tilesets.sort_by_key(|tileset| tileset.first_id);
        let mut table = Self::default();
        for tileset in tilesets {
            for (&tile_id, &art) in tileset.tiles.iter().chain(&tileset.fitted) {
                let gid = tileset.first_id.saturating_add(tile_id);
                table.art_by_gid.insert(gid, art);
                table.gid_by_art.insert(art, gid);
            }
        }
        table
    }

    /// The tile that a cell with `gid` shows.
    pub fn get_tile(&self, gid: u32) -> Option<Tile> {
        let flip = Flip::from_bits(gid);
        Some(Tile { art: *self.art_by_gid.get(&(gid ^ flip.bits()))?, flip })
    }

    /// The gid of `tile`, or 0 if it is in no tileset.
    pub fn get_gid(&self, tile: Tile) -> u32 {
        self.gid_by_art.get(&tile.art).map_or(0, |gid| gid | tile.flip.bits())
    }
}
