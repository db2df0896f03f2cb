use std::collections::{HashMap, HashSet};

use isoframe::{Grid, Piece, Rect, Sides, Terrain, TerrainMap, Tile, ivec2};

use crate::create_scenes;

const LETTERS: &str = ".Br-|~Psor";
const KINDS: [Terrain; 10] = {
    use Terrain::*;
    [Land, Building, Road, BridgeAlongX, BridgeAlongY, River, Pipe, Sea, Shoal, Reef]
};

/// The piece in the middle of a board of 3x3 letters.
fn get_centre_piece(rows: [&str; 3]) -> Piece {
    let mut board = TerrainMap::new(Grid::default()).unwrap();
    for (cell, letter) in Rect::new(0, 0, 3, 3).points().zip(rows.concat().chars()) {
        board.set(cell, LETTERS.find(letter).map(|index| KINDS[index]));
    }
    board.piece(ivec2(1, 1)).unwrap()
}

#[test]
fn coasts_have_inner_and_outer_corners() {
    assert_eq!(get_centre_piece(["...", ".ss", ".ss"]).coast, Some(Sides::NORTH | Sides::WEST));
    assert_eq!(get_centre_piece([".ss", "sss", "sss"]).coast, Some(Sides::NORTH_WEST));
    assert_eq!(get_centre_piece(["   ", " ss", " ss"]).coast, Some(Sides::NONE));
    assert_eq!(get_centre_piece(["sss", "s.s", "sss"]).coast, None);
}

#[test]
fn there_are_47_coasts() {
    let coast = |bits: u32| {
        let letter = |index: u32| if index != 4 && bits >> index & 1 == 1 { '.' } else { 's' };
        get_centre_piece([&(0..9).map(letter).collect::<String>(), "", ""]).coast
    };
    assert_eq!((0..512).map(coast).collect::<HashSet<_>>().len(), 47);
}

#[test]
fn roads_join_the_ends_of_bridges_and_end_at_buildings() {
    assert_eq!(get_centre_piece([".|.", "|r-", ".B."]).joins, Sides::NORTH | Sides::EAST);
    assert_eq!(get_centre_piece(["...", "rr.", ".B."]).joins, Sides::WEST | Sides::SOUTH);
    assert_eq!(get_centre_piece([".. ", "rr ", ".. "]).joins, Sides::WEST | Sides::EAST);
}

#[test]
fn a_bridge_stands_in_the_water_beside_it() {
    let over_river = get_centre_piece([".~.", "r-r", ".~."]);
    assert_eq!((over_river.coast, over_river.river), (None, Sides::NORTH | Sides::SOUTH));
    assert_eq!(get_centre_piece(["sss", "r--", "sss"]).coast, Some(Sides::WEST));
}

#[test]
fn rivers_widen_and_reach_the_sea() {
    assert_eq!(
        get_centre_piece(["...", ".~~", ".~~"]).river,
        Sides::EAST | Sides::SOUTH_EAST | Sides::SOUTH
    );
    assert_eq!(get_centre_piece([".~.", "sss", "sss"]).river, Sides::NORTH);
    assert_eq!(get_centre_piece([".~.", ".~.", "sss"]).river, Sides::NORTH | Sides::SOUTH);
}

#[test]
fn pipes_and_shoals_join_the_same_kind() {
    assert_eq!(get_centre_piece([".P.", "rPP", "P.."]).joins, Sides::NORTH | Sides::EAST);
    let shoal = get_centre_piece(["...", "soo", "sss"]);
    assert_eq!((shoal.joins, shoal.coast), (Sides::EAST, Some(Sides::NORTH)));
}

#[test]
fn after_each_edit_every_cell_has_the_tile_of_its_piece() {
    let mut rng = fastrand::Rng::with_seed(5);
    let area = Rect::new(-3, -4, 6, 8);
    for mut scene in create_scenes() {
        let mut board = TerrainMap::new(*scene.map.grid()).unwrap();
        let mut tiles = HashMap::new();
        let mut tile_for = |piece| {
            let art = tiles.entry(piece).or_insert_with(|| scene.art.add(0, 0, &[]).unwrap());
            Some(Tile::from(*art))
        };
        for _ in 0..300 {
            let cell = ivec2(rng.i32(-3..3), rng.i32(-4..4));
            let edit = [(cell, KINDS.get(rng.usize(..11)).copied())];
            board.paint(&mut scene.map, 0, edit, &mut tile_for).unwrap();
            for cell in area.points() {
                assert_eq!(scene.map.tile(0, cell), board.piece(cell).and_then(&mut tile_for));
            }
        }
    }
}
