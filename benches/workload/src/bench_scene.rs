//! The map and the sprite art from which a workload is generated.

use std::path::Path;

use isoframe::{Animation, ArtId, Level, LoadError, Scene, Source};

const BUILT_IN_TILESETS: [&str; 7] =
    ["hero", "goblin", "skeleton", "ogre", "villager", "fireball", "hit"];

/// Loads the built-in village map.
pub fn load_village() -> Result<Scene, LoadError> {
    Scene::load_from(&isoframe_assets::read, "village.tmx")
}

/// A map, and the art that the sprites of a workload can have.
#[derive(Clone)]
pub struct BenchScene {
    /// The map with all the art.
    pub scene: Scene,
    /// The art of creature sprites.
    pub creature_art: Vec<ArtId>,
    /// The art of spell sprites.
    pub spell_art: Vec<ArtId>,
}

impl BenchScene {
    /// Wraps `scene`, with no sprite art.
    pub fn new(scene: Scene) -> Self {
        Self { scene, creature_art: Vec::new(), spell_art: Vec::new() }
    }

    /// Adds the built-in creatures and spells to `scene`.
    pub fn with_built_in_sprites(scene: Scene) -> Result<Self, LoadError> {
        let paths = BUILT_IN_TILESETS.map(|name| format!("sprites/{name}.tsx"));
        Self::with_sprite_tilesets(scene, &isoframe_assets::read, &paths)
    }

    /// Adds each animated tile of the tilesets at `paths` as creature or spell art, according to
    /// its level. One-shot animations are made to loop, so that every sprite keeps changing.
    pub fn with_sprite_tilesets(
        scene: Scene,
        source: &dyn Source,
        paths: &[impl AsRef<Path>],
    ) -> Result<Self, LoadError> {
        let mut bench_scene = Self::new(scene);
        for tileset in bench_scene.scene.load_tilesets(source, paths)? {
            tileset.tiles.into_values().for_each(|id| _ = bench_scene.add_sprite_art(id));
        }
        Ok(bench_scene)
    }

    /// Returns `None` if `id` is not an animated creature or spell.
    fn add_sprite_art(&mut self, id: ArtId) -> Option<()> {
        let art = &mut self.scene.art;
        let (animation, info) = (art.animation(id)?.clone(), art.info(id)?);
        match info.traits.or(info.tileset_traits).level.unwrap_or_default() {
            Level::Sprite => self.creature_art.push(id),
            Level::SpellUnder | Level::SpellAbove | Level::SpellHit => self.spell_art.push(id),
            _ => return None,
        }
        art.animate(id, Animation { once: false, ..animation }).ok()
    }
}
