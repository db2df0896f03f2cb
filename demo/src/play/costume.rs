//! The animations of one kind of sprite, from a tileset in `sprites/`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use isoframe::{Art, ArtId, Grid, Scene, Source, Tileset};

#[derive(Clone)]
pub struct Costume {
    pub idle: ArtId,
    pub walk: ArtId,
    /// The pixels from its foot to just above its head.
    pub height: f64,
    animations: BTreeMap<String, ArtId>,
}

impl Costume {
    pub fn load(scene: &mut Scene, source: &dyn Source, path: &Path) -> Result<Self> {
        let tileset = scene.load_tilesets(source, &[path])?.remove(0);
        Self::new(&scene.art, tileset).with_context(|| format!("{} has no tiles", path.display()))
    }

    /// One of the program's own, resized to suit the scene's grid.
    pub fn built_in(scene: &mut Scene, kind: &str) -> Result<Self> {
        let tileset = scene
            .load_tilesets(&isoframe_assets::read, &[format!("sprites/{kind}.tsx")])?
            .remove(0);
        let scale = scale(scene.map.grid());
        if scale != 1.0 {
            rescale(&mut scene.art, &tileset, scale)?;
        }
        Self::new(&scene.art, tileset).context("a built-in sprite has no tiles")
    }

    pub fn animation(&self, name: &str) -> Option<ArtId> {
        self.animations.get(name).copied()
    }

    fn new(art: &Art, tileset: Tileset) -> Option<Self> {
        let animations = tileset.animations;
        let any = animations.values().chain(tileset.tiles.values()).next();
        let idle = *animations.get("idle").or(any)?;
        let walk = animations.get("walk").copied().unwrap_or(idle);
        let (size, pixels) = (art.size(idle)?, art.rgba(idle)?);
        let first_solid = pixels.chunks(4).position(|pixel| pixel[3] > 128).unwrap_or(0);
        let height = size.y - first_solid as i32 / size.x.max(1) - art.info(idle)?.offset.y;
        Some(Self { idle, walk, height: height.into(), animations })
    }
}

/// How large the built-in sprites are on a grid. They were drawn for diamonds 64 pixels wide.
pub fn scale(grid: &Grid) -> f64 {
    let natural = if grid.has_diamonds() { 64.0 } else { 40.0 };
    let scale = f64::from(grid.tile_size().x) / natural;
    if (0.7..=1.7).contains(&scale) { 1.0 } else { scale.clamp(0.25, 2.0) }
}

fn rescale(art: &mut Art, tileset: &Tileset, scale: f64) -> Result<()> {
    for &id in tileset.tiles.values() {
        let (size, pixels) = art.size(id).zip(art.rgba(id)).context("a tile has no picture")?;
        let [width, height] = (size.as_dvec2() * scale).round().as_uvec2().to_array();
        let picture = RgbaImage::from_raw(size.x as u32, size.y as u32, pixels).unwrap_or_default();
        art.replace(id, width, height, &resize(&picture, width, height, FilterType::Triangle))?;
        art.update(id, |info| info.offset = (info.offset.as_dvec2() * scale).round().as_ivec2())?;
    }
    Ok(())
}
