//! Advance Wars maps, as the AW Series Map Editor saves them.
//!
//! The format is Kamek's, extended by Joao Pedro S. Francese. A file stores kinds of terrain,
//! buildings and units. The ground is rasterized procedurally during loading; the features on it come
//! from the sheets in `art`, which `assets/bake` draws.

mod codes;
mod features;
mod file;
mod ground;
mod shapes;
mod texture;
mod theme;

use std::collections::BTreeSet;
use std::hash::Hash;
use std::path::Path;

use glam::IVec2;
use rustc_hash::FxHashMap;

use self::codes::Ground;
use self::features::FeatureArt;
use self::file::Board;
pub(super) use self::file::is_board;
use self::ground::GroundRasterizer;
use self::texture::PERIOD;
use super::error::{Cause, FilePlace, LoadError};
use crate::error::Error;
use crate::geometry::{Grid, Rect};
use crate::scene::{ArtId, ArtInfo, Layer, Scene, Tileset, Value};
use crate::terrain::{Terrain, TerrainMap};

pub(super) fn read_scene(path: &Path, bytes: &[u8], diamond: bool) -> Result<Scene, LoadError> {
    let board = Board::parse(bytes)
        .map_err(|(offset, cause)| LoadError::new(path, FilePlace::Byte(offset), cause))?;
    build_scene(&board, diamond).map_err(|cause| LoadError::for_file(path, cause))
}

fn build_scene(board: &Board, diamond: bool) -> Result<Scene, Cause> {
    let mut scene = Scene::new(if diamond { Grid::diamond(80, 40) } else { Grid::square(56, 56) }?);
    add_ground(&mut scene, board)?;
    let feature_art = FeatureArt::new(*scene.map.grid(), board.theme)?;
    let features = board.ground.iter().filter_map(|(cell, ground)| Some((*cell, ground.feature?)));
    feature_art.add_layer(&mut scene, "features", features)?;
    feature_art.add_layer(&mut scene, "units", board.units.iter().copied())?;
    set_metadata(&mut scene, board);
    Ok(scene)
}

fn set_metadata(scene: &mut Scene, board: &Board) {
    let [name, author, description] = board.texts.clone();
    let buildings = board.ground.iter().filter(|(_, ground)| ground.terrain == Terrain::Building);
    let properties = [
        ("name", Value::Text(name.clone())),
        ("author", Value::Text(author)),
        ("description", Value::Text(description)),
        ("theme", Value::Text(board.theme.name.into())),
        ("units", Value::Int(board.units.len() as i64)),
        ("buildings", Value::Int(buildings.count() as i64)),
    ];
    let map = &mut scene.map;
    (map.name, map.class) = (name, "Advance Wars".into());
    map.bounds = Rect::at(IVec2::ZERO, board.size);
    map.properties.extend(properties.map(|(name, value)| (name.into(), value)));
}

fn add_ground(scene: &mut Scene, board: &Board) -> Result<(), Error> {
    let grid = *scene.map.grid();
    let mut terrain_map = TerrainMap::new(grid)?;
    board.ground.iter().for_each(|(cell, ground)| _ = terrain_map.set(*cell, Some(ground.terrain)));
    let phases = Rect::at(IVec2::ZERO, IVec2::splat(PERIOD)).points();
    let textures: FxHashMap<_, _> =
        phases.map(|phase| (phase, texture::sample_cell(&grid, phase))).collect();
    let mut tiles = LayerBuilder::new("ground");
    for &(cell, Ground { seam, is_under_structure, .. }) in &board.ground {
        let Some(piece) = terrain_map.piece(cell) else { continue };
        tiles.set_tile(cell, (piece, seam, is_under_structure, cell % PERIOD), || {
            let pixels = GroundRasterizer::new(&grid, board.theme, piece, seam)
                .rasterize(&textures[&(cell % PERIOD)]);
            let size = grid.tile_size().as_uvec2();
            let art = scene.art.add(size.x, size.y, pixels.as_flattened())?;
            scene
                .art
                .update(art, |info| set_terrain_info(info, piece.terrain, seam, is_under_structure))
                .map(|()| art)
        })?;
    }
    tiles.add_to_scene(scene);
    Ok(())
}

fn set_terrain_info(info: &mut ArtInfo, terrain: Terrain, seam: bool, is_under_structure: bool) {
    let (class, blocked) = match terrain {
        Terrain::Land | Terrain::Building => ("plain", is_under_structure),
        Terrain::Road => ("road", false),
        Terrain::BridgeAlongX | Terrain::BridgeAlongY => ("bridge", false),
        Terrain::River => ("river", false),
        Terrain::Shoal => ("shoal", false),
        Terrain::Pipe => (if seam { "pipe seam" } else { "pipe" }, true),
        Terrain::Sea | Terrain::Reef => ("sea", true),
    };
    (info.class, info.traits.blocked) = (class.into(), blocked.then_some(true));
}

/// A layer that is being filled, with art that is created once per key.
struct LayerBuilder<K> {
    layer: Layer,
    art_by_key: FxHashMap<K, ArtId>,
}

impl<K: Eq + Hash> LayerBuilder<K> {
    fn new(name: &str) -> Self {
        Self { layer: Layer::new(name), art_by_key: FxHashMap::default() }
    }

    fn set_tile(
        &mut self,
        cell: IVec2,
        key: K,
        create_art: impl FnOnce() -> Result<ArtId, Error>,
    ) -> Result<(), Error> {
        let art = self.art_by_key.get(&key).copied().map_or_else(create_art, Ok)?;
        self.art_by_key.insert(key, art);
        self.layer.set_tile(cell, Some(art.into()));
        Ok(())
    }

    /// Adds the layer, and its art as a tileset of the same name.
    fn add_to_scene(self, scene: &mut Scene) {
        let first_id = 1 + scene.tilesets.iter().map(|set| set.tiles.len() as u32).sum::<u32>();
        let tiles = (0..).zip(self.art_by_key.into_values().collect::<BTreeSet<_>>()).collect();
        let name = self.layer.name.clone();
        scene.tilesets.push(Tileset { name, first_id, tiles, ..Tileset::default() });
        scene.map.add_layer(self.layer);
    }
}
