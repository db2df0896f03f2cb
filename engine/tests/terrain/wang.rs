use std::collections::HashMap;

use isoframe::{
    Error, GridKind, IVec2, Rect, Scene, Stagger, TerrainBrush, WangSet, WangTile, dvec2, ivec2,
};

use crate::{create_scene, create_scenes};

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const CORNERS: &[usize] = &[1, 3, 5, 7];
const EDGES: &[usize] = &[0, 2, 4, 6];
const MIXED: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7];
const AREA: Rect = Rect { min: ivec2(-6, -6), max: ivec2(6, 6) };

/// Every pattern of each pair of terrains on some sides.
fn generate_patterns(sides: &[usize], pairs: &[[u8; 2]]) -> Vec<[u8; 8]> {
    let pattern = |pair: [u8; 2], bits: usize| {
        std::array::from_fn(|side| {
            sides.iter().position(|&s| s == side).map_or(0, |index| pair[bits >> index & 1])
        })
    };
    let all = pairs.iter().flat_map(|&pair| (0..1 << sides.len()).map(move |b| pattern(pair, b)));
    all.filter(|pattern| *pattern != [0; 8]).collect()
}

fn create_wang_set(scene: &mut Scene, patterns: Vec<[u8; 8]>) -> WangSet {
    let tile = |terrains| WangTile {
        tile: scene.art.add(0, 0, &[]).unwrap().into(),
        terrains,
        probability: 1.0,
    };
    WangSet { tiles: patterns.into_iter().map(tile).collect(), ..WangSet::default() }
}

fn get_pattern(scene: &Scene, set: &WangSet, cell: IVec2) -> [u8; 8] {
    let tile = scene.map.tile(0, cell);
    set.tiles.iter().find(|wang| Some(wang.tile) == tile).map_or([0; 8], |wang| wang.terrains)
}

/// Cells that touch at a point of the ground must give it one terrain.
fn assert_seamless(scene: &Scene, set: &WangSet) {
    let mut points = HashMap::new();
    for cell in AREA.points() {
        for (terrain, (x, y)) in get_pattern(scene, set, cell).into_iter().zip(OFFSETS) {
            let point = (scene.map.grid().centre(cell) * 2.0).as_ivec2() + ivec2(x, y);
            assert_eq!(*points.entry(point).or_insert(terrain), terrain, "at {cell}");
        }
    }
}

#[test]
fn random_strokes_leave_no_seam_and_can_be_undone() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (mut scene, sides) in
        create_scenes().flat_map(|s| [CORNERS, EDGES, MIXED].map(|k| (s.clone(), k)))
    {
        let set = create_wang_set(&mut scene, generate_patterns(sides, &[[1, 2]]));
        let mut brush = TerrainBrush::new(&set);
        brush.limits = Some(AREA);
        let mut history = brush.fill(&mut scene.map, 0, AREA.points(), 1).unwrap();
        for _ in 0..30 {
            let path = [(); 2].map(|()| ivec2(rng.i32(-6..6), rng.i32(-6..6)));
            let position = scene.map.grid().centre(path[0]) + dvec2(rng.f64(), rng.f64());
            let (map, terrain) = (&mut scene.map, rng.u8(1..=2));
            let changes = match rng.u8(..3) {
                0 => brush.fill(map, 0, path, terrain),
                1 => brush.drag(map, 0, &path, terrain),
                _ => brush.dab(map, 0, position, terrain),
            };
            history.extend(changes.unwrap());
            assert_seamless(&scene, &set);
        }
        assert_eq!(scene.map.layers()[0].tiles().count(), 144);
        for change in history.iter().rev() {
            assert_eq!(scene.map.set_tile(0, change.cell, change.old), Ok(change.new));
        }
        assert_eq!(scene.map.layers()[0].tiles().count(), 0);
    }
}

#[test]
fn terrains_that_share_no_tile_get_an_intermediate_terrain() {
    for mut scene in create_scenes() {
        let set = create_wang_set(&mut scene, generate_patterns(CORNERS, &[[1, 2], [2, 3]]));
        let brush = TerrainBrush::new(&set);
        brush.fill(&mut scene.map, 0, AREA.points(), 1).unwrap();
        let changes = brush.fill(&mut scene.map, 0, [IVec2::ZERO], 3).unwrap();
        assert_eq!(changes.len(), 25);
        assert_eq!(get_pattern(&scene, &set, IVec2::ZERO), [0, 3, 0, 3, 0, 3, 0, 3]);
        assert_seamless(&scene, &set);
    }
}

#[test]
fn a_dragged_road_bends_and_erasing_updates_its_end() {
    let mut scene = create_scene(GridKind::Diamond);
    let set = create_wang_set(&mut scene, generate_patterns(EDGES, &[[0, 1]]));
    let brush = TerrainBrush::new(&set);
    let path = [ivec2(0, 0), ivec2(2, 0), ivec2(2, 1)];
    assert_eq!(brush.drag(&mut scene.map, 0, &path, 1).unwrap().len(), 4);
    assert_eq!(get_pattern(&scene, &set, ivec2(2, 0)), [0, 0, 0, 0, 1, 0, 1, 0]);
    brush.drag(&mut scene.map, 0, &[ivec2(2, 1)], 0).unwrap();
    assert_eq!(scene.map.tile(0, ivec2(2, 1)), None);
    assert_eq!(get_pattern(&scene, &set, ivec2(2, 0)), [0, 0, 0, 0, 0, 0, 1, 0]);
}

#[test]
fn a_blob_set_surrounds_a_cell_with_its_border() {
    let mut scene = create_scene(GridKind::Square);
    let mut blob = generate_patterns(MIXED, &[[0, 1]]);
    blob.retain(|p| CORNERS.iter().all(|&c| p[c] <= p[c - 1].min(p[(c + 1) % 8])));
    let set = create_wang_set(&mut scene, blob);
    let changes = TerrainBrush::new(&set).fill(&mut scene.map, 0, [IVec2::ZERO], 1).unwrap();
    assert_eq!(changes.len(), 9);
    assert_seamless(&scene, &set);
}

#[test]
fn mend_matches_the_neighbours_to_a_tile_set_directly() {
    let mut scene = create_scene(GridKind::Staggered(Stagger::OddRows));
    let set = create_wang_set(&mut scene, generate_patterns(CORNERS, &[[1, 2]]));
    let brush = TerrainBrush::new(&set);
    brush.fill(&mut scene.map, 0, AREA.points(), 1).unwrap();
    scene.map.set_tile(0, ivec2(1, 2), Some(set.tiles[15].tile)).unwrap();
    assert_eq!(brush.mend(&mut scene.map, 0, [ivec2(1, 2)]).unwrap().len(), 8);
    assert_seamless(&scene, &set);
}

#[test]
fn variants_follow_their_probabilities() {
    let mut scene = create_scene(GridKind::Square);
    let mut set = create_wang_set(&mut scene, vec![[1; 8]; 3]);
    (set.tiles[0].probability, set.tiles[1].probability) = (0.0, 3.0);
    let cells = Rect::new(0, 0, 100, 100).points();
    let changes = TerrainBrush::new(&set).fill(&mut scene.map, 0, cells, 1).unwrap();
    let count = |n: usize| changes.iter().filter(|c| c.new == Some(set.tiles[n].tile)).count();
    assert_eq!((changes.len(), count(0)), (10_000, 0));
    assert!((7300..7700).contains(&count(1)), "{}", count(1));
}

#[test]
fn invalid_layer_terrain_and_grid_are_errors() {
    let mut scene = create_scene(GridKind::Square);
    let brush = TerrainBrush::new(&create_wang_set(&mut scene, vec![[1; 8]]));
    assert_eq!(brush.fill(&mut scene.map, 1, [IVec2::ZERO], 1), Err(Error::NoSuchLayer(1)));
    assert_eq!(brush.fill(&mut scene.map, 0, [IVec2::ZERO], 2), Err(Error::NoSuchTerrain(2)));
    let mut hexagons = create_scene(GridKind::Hexagonal { stagger: Stagger::OddRows, side: 8 });
    assert_eq!(brush.fill(&mut hexagons.map, 0, [IVec2::ZERO], 1), Err(Error::HexagonalTerrain));
}
