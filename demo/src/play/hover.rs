//! What the mouse is on, and its outline.

use isoframe::{Colour, DVec2, IVec2, Level, Look, Renderer, Scene, Sprite, Thing, dvec2};

use super::stage::Stage;
use super::stroll::HERO;

const SCENERY: Colour = Colour::rgba(255, 255, 255, 150);

/// The nearest sprite at a pixel that the player can do something with, even behind a wall. With
/// none, the nearest scenery.
pub fn pick(renderer: &Renderer, stage: &Stage, pixel: IVec2) -> Option<Thing> {
    let things = renderer.pick_all(&stage.scene, pixel);
    let useful = |id| id == HERO || stage.actor(id).is_some_and(|actor| actor.is_solid());
    let sprite =
        things.iter().find(|thing| matches!(thing, Thing::Sprite { id, .. } if useful(*id)));
    sprite.or(things.iter().find(|thing| !matches!(thing, Thing::Sprite { .. }))).copied()
}

/// Only sprites have outlines, so a standing tile or object gets one from an unseen twin.
pub fn outline_scenery(scene: &Scene, thing: Thing) -> Option<Sprite> {
    let (grid, layers) = (scene.map.grid(), scene.map.layers());
    let (layer, tile, role, bottom_left) = match thing {
        Thing::Tile { layer, cell } => {
            let (layer, half) = (layers.get(layer)?, grid.tile_size().as_dvec2() / 2.0);
            let (tile, corner) = (layer.tile(cell)?, dvec2(-half.x, half.y));
            (layer, tile, scene.tile_role(layer, tile)?, grid.project(grid.centre(cell)) + corner)
        }
        Thing::Object { layer, index } => {
            let layer = layers.get(layer)?;
            let object = layer.object(index).filter(|object| object.rotation == 0.0)?;
            let natural = scene.art.size(object.tile?.art)?.as_dvec2();
            let size = Some(natural).filter(|&size| object.size.unwrap_or(size) == size)?;
            let corner = grid.project(object.position) + (dvec2(0.0, 1.0) - object.align) * size;
            (layer, object.tile?, scene.object_role(layer, object)?, corner)
        }
        _ => return None,
    };
    let foot = bottom_left + layer.offset + dvec2((scene.art.size(tile.art)?.x / 2).into(), 0.0);
    let look = Look { opacity: 1, outline: Some(SCENERY), glows: true, ..Look::default() };
    let twin =
        Sprite { level: Some(Level::Free), look, ..Sprite::new(tile.art, grid.unproject(foot)) };
    let stands =
        role.level == Level::Sprite && role.floor().is_none() && role.blocked != Some(false);
    (stands && tile == tile.art.into() && layer.parallax == DVec2::ONE).then_some(twin)
}
