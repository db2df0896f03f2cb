//! The default start: the largest connected component, found by flood fills from the map's centre
//! outwards.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::collision_map::WorkCounter;
use super::graph::{FloodFill, NavGraph};
use super::nearest::CellsByDistance;
use super::place::{Place, get_object_z};
use super::walk_map::WalkMap;
use crate::art_id::ArtId;
use crate::scene::{Layer, Scene};

/// The node count at which a component counts as the largest, and the search ends.
const SUFFICIENT_NODE_COUNT: usize = 1 << 18;
/// The words that mark the name of a Wang terrain as water.
const WATER_WORDS: [&str; 5] = ["water", "sea", "ocean", "lake", "river"];

impl WalkMap {
    /// Where a hero starts: at the map's own start or, with none, in its largest walkable region,
    /// as near to the centre as possible. Tiles that a Wang set names as water are avoided.
    pub fn start(&self, scene: &Scene) -> Option<Place> {
        if let Some(position) = scene.map.start {
            let z = scene.map.layers().iter().find_map(|layer| {
                let mut objects = layer.objects().map(|(_, object)| object);
                Some(get_object_z(layer, objects.find(|o| o.name.eq_ignore_ascii_case("start"))?))
            });
            return self.nearest(Place { position, z: z.unwrap_or(0.0) });
        }
        let water = Water::new(scene);
        let on_land = self.find_largest_component(&water);
        on_land.or_else(|| {
            water.layers.first().and_then(|_| self.find_largest_component(&Water::default()))
        })
    }

    /// The place nearest to the map's centre in the largest component of cells outside `water`.
    fn find_largest_component(&self, water: &Water) -> Option<Place> {
        let (map, extent) = (&self.collision, self.collision.compute_extent());
        let centre = map.grid.centre(extent.min + extent.size() / 2);
        let graph = NavGraph::new(map, 1, centre.into());
        let is_land = |cell| {
            graph.work.add(WorkCounter::NODE / 4 + 2 * water.layers.len());
            !water.contains(cell)
        };
        let (mut flood, mut largest) = (FloodFill::default(), (0, None));
        let cells = CellsByDistance::new(map, centre, &graph.work).filter(|&cell| is_land(cell));
        for seed in cells.flat_map(|cell| map.iter_nodes(cell, &graph.work)) {
            let mut node_count = 0;
            flood.add_seed(seed);
            while node_count < SUFFICIENT_NODE_COUNT && flood.expand_next(&graph, is_land).is_some()
            {
                node_count += 1;
                if graph.work.is_exhausted() {
                    break;
                }
            }
            if node_count > largest.0 {
                largest = (node_count, Some(seed.to_place(&map.grid)));
            }
            if node_count == SUFFICIENT_NODE_COUNT {
                break;
            }
        }
        largest.1
    }
}

/// The tiles that have a water terrain on any edge or corner, and the layers that decide.
#[derive(Default)]
struct Water<'a> {
    art: FxHashSet<ArtId>,
    /// From the top down, the visible layers that use a tile of a Wang set with water.
    layers: Vec<&'a Layer>,
    /// All tiles of those Wang sets.
    terrain_art: FxHashSet<ArtId>,
}

impl<'a> Water<'a> {
    fn new(scene: &'a Scene) -> Self {
        let mut water = Self::default();
        for set in scene.tilesets.iter().flat_map(|tileset| &tileset.wang_sets) {
            let is_water: Vec<bool> =
                [false].into_iter().chain(set.terrains.iter().map(|n| is_water_name(n))).collect();
            for tile in set.tiles.iter().take_while(|_| is_water.contains(&true)) {
                water.terrain_art.insert(tile.tile.art);
                if tile
                    .terrains
                    .iter()
                    .any(|&terrain| is_water.get(usize::from(terrain)) == Some(&true))
                {
                    water.art.insert(tile.tile.art);
                }
            }
        }
        let layers = scene.map.layers().iter().rev().filter(|layer| {
            layer.visible && layer.used_art(&scene.art).any(|art| water.terrain_art.contains(&art))
        });
        Self { layers: layers.collect(), ..water }
    }

    /// Whether the topmost terrain tile of `cell` has water.
    fn contains(&self, cell: IVec2) -> bool {
        let mut art = self.layers.iter().filter_map(|layer| Some(layer.tile(cell)?.art));
        art.find(|art| self.terrain_art.contains(art)).is_some_and(|art| self.art.contains(&art))
    }
}

fn is_water_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let mut words = name.split(|character: char| !character.is_ascii_alphabetic());
    name.contains(WATER_WORDS[0]) || words.any(|word| WATER_WORDS.contains(&word))
}
