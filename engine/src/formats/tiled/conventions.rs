//! Conventions that the engine applies on top of Tiled's format.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use crate::formats::sheet::join_facings;
use crate::{Art, ArtId, Error, Facing, Grid, Layer, Tileset, Value};

/// Returns the centre of the first object named "start".
pub fn find_start(grid: &Grid, layers: &[Layer]) -> Option<DVec2> {
    layers.iter().find_map(|layer| {
        let (_, start) = layer.objects().find(|(_, o)| o.name.eq_ignore_ascii_case("start"))?;
        let middle = start.outline.iter().sum::<DVec2>() / start.outline.len().max(1) as f64;
        let z = layer.traits.z.unwrap_or(0.0) + start.traits.z.unwrap_or(0.0);
        let shift = layer.offset + dvec2(0.0, z);
        Some(start.position + middle + grid.unproject(shift) - grid.unproject(DVec2::ZERO))
    })
}

/// Groups a tileset's tiles by their property `animation`, and joins each group by `facing`.
pub fn group_animations(art: &mut Art, tileset: &mut Tileset) -> Result<(), Error> {
    let mut groups: BTreeMap<String, Vec<(Option<Facing>, ArtId)>> = BTreeMap::new();
    for (&id, info) in tileset.tiles.values().filter_map(|id| Some((id, art.info(*id)?))) {
        let Some(name) = info.properties.get("animation").and_then(Value::as_text) else {
            continue;
        };
        let index = info.properties.get("facing").and_then(Value::as_number);
        let facing = Facing::ALL.into_iter().find(|&facing| Some(f64::from(facing as u8)) == index);
        groups.entry(name.into()).or_default().push((facing, id));
    }
    for (name, tiles) in groups {
        let facings: Vec<_> =
            tiles.iter().filter_map(|&(facing, id)| Some((facing?, id))).collect();
        let joined = if facings.is_empty() { tiles[0].1 } else { join_facings(art, &facings)? };
        tileset.animations.insert(name, joined);
    }
    Ok(())
}
