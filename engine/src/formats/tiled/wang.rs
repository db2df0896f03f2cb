//! Wang sets, and the terrain types that preceded them.

use std::collections::BTreeMap;

use super::element::Element;
use super::gid_table::{GID_MASK, get_tile_id};
use crate::formats::error::LoadResult;
use crate::scene::{ArtId, Flip, Tile, WangSet, WangTile};

/// The art and the probability of each tile, by id.
type WeightedTiles = BTreeMap<u32, (ArtId, f64)>;

pub fn read_wang_sets(tileset: &Element, art: &BTreeMap<u32, ArtId>) -> LoadResult<Vec<WangSet>> {
    let terrain_types = tileset.find_child("terraintypes");
    if terrain_types.is_none() && tileset.find_child("wangsets").is_none() {
        return Ok(Vec::new());
    }
    let mut tiles: WeightedTiles = art.iter().map(|(&id, &art)| (id, (art, 1.0))).collect();
    for tile in tileset.iter_children("tile") {
        let entry = tiles.get_mut(&get_tile_id(tile)?);
        if let Some((entry, probability)) = entry.zip(tile.get_number("probability")?) {
            entry.1 = probability;
        }
    }
    let legacy_set = terrain_types.map(|types| read_terrain_types(tileset, types, &tiles));
    let sets = tileset.iter_nested("wangsets", "wangset").map(|set| read_wang_set(set, &tiles));
    let mut sets = legacy_set.into_iter().chain(sets).collect::<LoadResult<Vec<_>>>()?;
    if let Some(transformations) = tileset.find_child("transformations") {
        let flags = ["hflip", "vflip", "rotate", "preferuntransformed"];
        let flags = flags.map(|name| is_flag_set(transformations, name));
        sets.iter_mut().for_each(|set| add_transformed_tiles(set, flags));
    }
    Ok(sets)
}

fn read_wang_set(set: &Element, tiles: &WeightedTiles) -> LoadResult<WangSet> {
    let is_colour = |name| matches!(name, "wangcolor" | "wangedgecolor" | "wangcornercolor");
    let colours: Vec<_> = set.children.iter().filter(|e| is_colour(e.name)).take(255).collect();
    let probabilities = colours.iter().map(|e| Ok(e.get_number("probability")?.unwrap_or(1.0)));
    let probabilities = probabilities.collect::<LoadResult<Vec<f64>>>()?;
    // Before Tiled 1.5, edges and corners numbered their colours separately.
    let index_tables = ["wangcornercolor", "wangedgecolor"].map(|excluded| {
        let usable = (1..=u8::MAX).zip(&colours).filter(|(_, colour)| colour.name != excluded);
        [0].into_iter().chain(usable.map(|(index, _)| index)).collect::<Vec<u8>>()
    });
    let parse_terrains = |text: &str| {
        let mut terrains = parse_wang_id(text)?;
        for (index, terrain) in terrains.iter_mut().enumerate() {
            *terrain = *index_tables[index % 2].get(usize::from(*terrain))?;
        }
        Some(terrains)
    };
    let terrains = colours.iter().map(|colour| colour.get_string("name")).collect();
    let mut wang_set = WangSet { name: set.get_string("name"), terrains, tiles: Vec::new() };
    for element in set.iter_children("wangtile") {
        let expected = || "eight of the set's colours".into();
        let terrains = element.parse_attribute("wangid", expected, parse_terrains)?;
        let tile = tiles.get(&element.require_integer("tileid", 0..=GID_MASK)?);
        let Some((terrains, &(art, tile_probability))) = terrains.zip(tile) else { continue };
        let factors =
            terrains.iter().filter_map(|&t| probabilities.get(usize::from(t).checked_sub(1)?));
        let probability = tile_probability * factors.product::<f64>();
        let [horizontal, vertical, diagonal] =
            ["hflip", "vflip", "dflip"].map(|name| is_flag_set(element, name));
        let flip = Flip { horizontal, vertical, diagonal, third_turn: false };
        wang_set.tiles.push(WangTile { tile: Tile { art, flip }, terrains, probability });
    }
    Ok(wang_set)
}

/// Parses eight comma-separated numbers or, before Tiled 1.5, eight hexadecimal digits in reverse.
fn parse_wang_id(text: &str) -> Option<[u8; 8]> {
    if let Some(digits) = text.strip_prefix("0x") {
        let bits = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|index| (bits >> (4 * index) & 15) as u8));
    }
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<u8>>>()?.try_into().ok()
}

fn read_terrain_types(
    tileset: &Element,
    terrain_types: &Element,
    tiles: &WeightedTiles,
) -> LoadResult<WangSet> {
    let terrains = terrain_types.iter_children("terrain").map(|e| e.get_string("name")).collect();
    let mut set = WangSet { name: "Terrains".into(), terrains, tiles: Vec::new() };
    for tile in tileset.iter_children("tile") {
        let entry = tile.get("terrain").zip(tiles.get(&get_tile_id(tile)?));
        let Some((corners, &(art, probability))) = entry else { continue };
        let mut terrains = [0; 8];
        // Top left, top right, bottom left, bottom right; empty or -1 for none.
        for (index, corner) in [7, 1, 5, 3].into_iter().zip(corners.split(',')) {
            terrains[index] = corner.trim().parse().map_or(0, |id: u8| id.wrapping_add(1));
        }
        set.tiles.push(WangTile { tile: art.into(), terrains, probability });
    }
    Ok(set)
}

/// Adds the flipped and rotated tiles that the tileset's `transformations` allow.
fn add_transformed_tiles(set: &mut WangSet, flags: [bool; 4]) {
    let [hflip, vflip, rotate, prefer_untransformed] = flags;
    let is_allowed = |flip: &Flip| match rotate {
        true => hflip || vflip || flip.horizontal ^ flip.vertical == flip.diagonal,
        false => !flip.diagonal && (hflip || !flip.horizontal) && (vflip || !flip.vertical),
    };
    let mut existing: Vec<[u8; 8]> = set.tiles.iter().map(|tile| tile.terrains).collect();
    existing.sort_unstable();
    let flips = (1..8).map(|bits| Flip::from_bits(bits << 29)).filter(is_allowed);
    let variants = flips.flat_map(|flip| set.tiles.iter().map(move |&tile| flip_tile(tile, flip)));
    let is_needed =
        |tile: &WangTile| !prefer_untransformed || existing.binary_search(&tile.terrains).is_err();
    let variants: Vec<_> = variants.filter(is_needed).collect();
    set.tiles.extend(variants);
}

fn flip_tile(wang_tile: WangTile, flip: Flip) -> WangTile {
    let mut terrains = wang_tile.terrains;
    // Each flip is a reflection, which maps index `i` to `axis - i` modulo 8.
    for (is_set, axis) in [(flip.diagonal, 14), (flip.horizontal, 8), (flip.vertical, 12)] {
        if is_set {
            terrains = std::array::from_fn(|index| terrains[(axis - index) % 8]);
        }
    }
    WangTile { tile: Tile { flip, ..wang_tile.tile }, terrains, ..wang_tile }
}

fn is_flag_set(element: &Element, name: &str) -> bool {
    matches!(element.get(name), Some("1" | "true"))
}
