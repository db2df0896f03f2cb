//! The lookup tables of a Wang set: tiles by pattern, and the graph of terrain transitions.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::hash_cell;
use crate::scene::{Tile, WangSet, WangTile};

/// The terrain of each edge and corner, as in [`WangTile::terrains`].
pub(super) type Pattern = [u8; 8];
pub(super) const EMPTY_PATTERN: Pattern = [0; 8];

#[derive(Clone, Debug)]
pub(super) struct WangRules {
    /// The indices into a pattern that the set uses: its edges, its corners or both.
    pub sides: Vec<usize>,
    pub patterns: FxHashMap<Tile, Pattern>,
    pub variants: FxHashMap<Pattern, Vec<WangTile>>,
    /// For each terrain, those that share a tile with it.
    pub transitions: FxHashMap<u8, Vec<u8>>,
}

impl WangRules {
    pub fn new(set: &WangSet) -> Self {
        let labelled = set.tiles.iter().filter(|tile| tile.terrains != EMPTY_PATTERN);
        let is_used = [set.uses_edges(), set.uses_corners()];
        let mut rules = Self {
            sides: (0..8).filter(|side| is_used[side % 2]).collect(),
            patterns: labelled.map(|tile| (tile.tile, tile.terrains)).collect(),
            variants: FxHashMap::default(),
            transitions: FxHashMap::default(),
        };
        set.tiles
            .iter()
            .filter(|tile| tile.probability > 0.0)
            .for_each(|tile| rules.add_variant(tile));
        rules
    }

    fn add_variant(&mut self, tile: &WangTile) {
        self.variants.entry(tile.terrains).or_default().push(*tile);
        let terrains = || self.sides.iter().map(|&side| tile.terrains[side]);
        for terrain in terrains() {
            let transitions = self.transitions.entry(terrain).or_default();
            transitions.extend(terrains());
            transitions.sort_unstable();
            transitions.dedup();
        }
    }

    /// Whether any tile has a transition to terrain 0, the empty cell.
    pub fn has_empty_transition(&self) -> bool {
        self.transitions.contains_key(&0)
    }

    /// The number of transitions from `start` to each terrain, by breadth-first search.
    pub fn compute_distances(&self, start: u8) -> [u8; 256] {
        let mut distances = [u8::MAX; 256];
        let mut frontier = vec![start];
        for distance in 0..u8::MAX {
            frontier.iter().for_each(|&terrain| distances[usize::from(terrain)] = distance);
            let next =
                frontier.iter().filter_map(|terrain| self.transitions.get(terrain)).flatten();
            frontier = next.copied().filter(|&t| distances[usize::from(t)] == u8::MAX).collect();
            frontier.sort_unstable();
            frontier.dedup();
        }
        distances
    }

    /// A weighted pseudo-random choice among the tiles with `pattern`, seeded by `cell`.
    pub fn choose_variant(&self, pattern: &Pattern, cell: IVec2) -> Option<Tile> {
        let variants = self.variants.get(pattern)?;
        let total: f64 = variants.iter().map(|variant| variant.probability).sum();
        let mut remaining_weight = total * hash_cell(cell);
        let chosen = variants.iter().find(|variant| {
            remaining_weight -= variant.probability;
            remaining_weight < 0.0
        });
        Some(chosen.or(variants.last())?.tile)
    }
}
