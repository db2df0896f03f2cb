//! Woods, mountains, buildings and units: images from the embedded sheets, in their army's colour.

use std::io;
use std::path::Path;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::LayerBuilder;
use super::codes::Feature;
use super::theme::Theme;
use crate::error::Error;
use crate::formats::error::Cause;
use crate::geometry::Grid;
use crate::raster::Colour;
use crate::scene::{ArtId, Scene, Value};
use crate::terrain::hash_cell;

macro_rules! embedded {
    ($($name:literal),*) => {
        [$(
            (concat!($name, ".tsx"), include_bytes!(concat!("art/", $name, ".tsx"))),
            (concat!($name, ".png"), include_bytes!(concat!("art/", $name, ".png"))),
        )*]
    };
}

static FILES: [(&str, &[u8]); 8] = embedded!("buildings", "nature", "structures", "units");

/// The kinds of feature that do not block walkers.
const PASSABLE_KINDS: [&str; 2] = ["wood", "rubble"];

pub(super) struct FeatureArt {
    grid: Grid,
    /// Holds the sheets, of which a map takes only what it shows.
    sheet_scene: Scene,
    /// The images of each kind that suit the theme.
    variants: FxHashMap<String, Vec<ArtId>>,
}

impl FeatureArt {
    pub fn new(grid: Grid, theme: &Theme) -> Result<Self, Cause> {
        let source = |path: &Path| {
            let file = FILES.iter().find(|(name, _)| Path::new(name) == path);
            file.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
        };
        let paths: Vec<_> = FILES.iter().step_by(2).map(|(name, _)| name).collect();
        let (mut sheet_scene, mut variants) = (Scene::new(grid), FxHashMap::<_, Vec<_>>::default());
        let sheets = sheet_scene.load_tilesets(&source, &paths).map_err(|error| error.cause)?;
        for &art in sheets.iter().flat_map(|sheet| sheet.tiles.values()) {
            let text = |name| sheet_scene.art.info(art)?.properties.get(name)?.as_text();
            if let (Some(kind), true) =
                (text("kind"), text("theme").is_none_or(|t| t == theme.climate))
            {
                variants.entry(kind.into()).or_default().push(art);
            }
        }
        Ok(Self { grid, sheet_scene, variants })
    }

    /// A feature that covers several cells is the tile of its last cell, and so is drawn after them all.
    pub fn add_layer(
        &self,
        scene: &mut Scene,
        name: &str,
        features: impl Iterator<Item = (IVec2, Feature)> + Clone,
    ) -> Result<(), Error> {
        let get_identity = |cell: IVec2, feature: Feature| (cell - feature.part, feature.kind);
        let last_cells: FxHashMap<_, _> =
            features.clone().map(|(cell, feature)| (get_identity(cell, feature), cell)).collect();
        let mut tiles = LayerBuilder::new(name);
        for (cell, feature) in
            features.filter(|&(cell, feature)| last_cells[&get_identity(cell, feature)] == cell)
        {
            let variants = &self.variants[feature.kind];
            let key = (feature, variants[(hash_cell(cell) * variants.len() as f64) as usize]);
            tiles.set_tile(cell, key, || self.add_art(scene, feature, key.1))?;
        }
        tiles.add_to_scene(scene);
        Ok(())
    }

    fn add_art(&self, scene: &mut Scene, feature: Feature, variant: ArtId) -> Result<ArtId, Error> {
        let entry = self.sheet_scene.art.entry(variant).ok_or(Error::NoSuchArt(variant))?;
        let (size, mut rgba) =
            (entry.image.size(), self.sheet_scene.art.rgba(variant).unwrap_or_default());
        if let Some(army) = feature.army {
            rgba.as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|pixel| apply_army_colour(pixel, army.colour));
        }
        let art = scene.art.add(size.x as u32, size.y as u32, &rgba)?;
        scene.art.update(art, |info| {
            info.offset = entry.info.offset - ivec2(size.x / 2, 0) + self.get_foot_offset(feature);
            info.class = feature.kind.into();
            info.traits.blocked = Some(!PASSABLE_KINDS.contains(&feature.kind));
            info.properties
                .extend(feature.army.map(|army| ("army".into(), Value::Text(army.name.into()))));
        })?;
        Ok(art)
    }

    /// Where the middle of a feature's base is, from the bottom left corner of its tile's cell.
    fn get_foot_offset(&self, feature: Feature) -> IVec2 {
        let to_middle = f64::from(feature.side - 1) / 2.0 - feature.part.as_dvec2();
        let centre = self.grid.tile_size() * ivec2(1, -1) / 2;
        // A square cell is taller than a base is, and what stands on it should fill it.
        let lowered = if self.grid.has_diamonds() { 0 } else { 9 * feature.side };
        self.grid.project(to_middle).as_ivec2() + centre + ivec2(0, lowered)
    }
}

/// The sheets have shades of pure magenta where an army's colour goes.
fn apply_army_colour(pixel: &mut [u8; 4], army: Colour) {
    let [r, g, b, _] = *pixel;
    if r == b && g < r / 2 {
        let shade = |channel: u8| (u32::from(channel) * u32::from(r) / 200).min(255) as u8;
        pixel[..3].copy_from_slice(&[army.r, army.g, army.b].map(shade));
    }
}
