//! Indexed PNGs, which are a third of the size of true-colour ones and quicker to load.
//!
//! The palette is made by splitting groups of colours. Clear, opaque and team-coloured pixels start
//! in separate groups, so each keeps the exact property that the engine looks for.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use glam::{UVec2, Vec4};

type Rgba = [u8; 4];

/// Whether the engine would give this colour to a team. Chance matches are duller than this.
fn is_team([r, g, b, _]: Rgba) -> bool {
    r == b && g < r / 2
}

fn premultiplied(colour: Rgba) -> Vec4 {
    let c = Vec4::from_array(colour.map(f32::from));
    (c.truncate() * c.w / 255.0).extend(c.w)
}

/// Colours that will share a palette entry, each with its weight.
struct Group {
    colours: Vec<(Rgba, f32)>,
    mean: Vec4,
    error: Vec4,
}

impl Group {
    fn new(colours: Vec<(Rgba, f32)>) -> Self {
        let weighted = || colours.iter().map(|&(colour, weight)| (premultiplied(colour), weight));
        let total: f32 = weighted().map(|(_, weight)| weight).sum();
        let mean = weighted().map(|(c, weight)| c * weight).sum::<Vec4>() / total;
        let error = weighted().map(|(c, weight)| (c - mean) * (c - mean) * weight).sum();
        Self { colours, mean, error }
    }

    fn split(self) -> [Self; 2] {
        let axis = self.error.max_position();
        let (low, high) =
            self.colours.iter().partition(|(c, _)| premultiplied(*c)[axis] < self.mean[axis]);
        [Self::new(low), Self::new(high)]
    }

    fn entry(&self, teams: bool) -> Rgba {
        let straight = (self.mean.truncate() * 255.0 / self.mean.w.max(1.0)).extend(self.mean.w);
        let [r, g, b, a] = straight.to_array().map(|c| c.round() as u8);
        let by_chance = r == b && g < r && !(teams && is_team(self.colours[0].0));
        [r, g, b - u8::from(by_chance), a]
    }
}

fn groups(pixels: &[Rgba]) -> Vec<Group> {
    let mut counts = BTreeMap::<Rgba, f32>::new();
    for &pixel in pixels {
        *counts.entry(pixel).or_default() += 1.0;
    }
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (colour, count) in counts {
        // The root keeps rare, bright details from being averaged away.
        let kind = (colour[3] > 0, colour[3] == 255, is_team(colour));
        kinds.entry(kind).or_default().push((colour, count.sqrt()));
    }
    let mut groups: Vec<Group> = kinds.into_values().map(Group::new).collect();
    while groups.len() < 256 {
        groups.sort_by(|a, b| a.error.max_element().total_cmp(&b.error.max_element()));
        let Some(worst) = groups.pop_if(|group| group.error.max_element() > 1.0) else { break };
        groups.extend(worst.split());
    }
    groups
}

/// Encodes straight RGBA pixels. Without `teams`, no colour is left a pure magenta.
pub fn encode(pixels: &[Rgba], size: UVec2, teams: bool) -> Result<Vec<u8>> {
    let groups = groups(pixels);
    let entries: Vec<Rgba> = groups.iter().map(|group| group.entry(teams)).collect();
    let mut indices = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        indices.extend(group.colours.iter().map(|&(colour, _)| (colour, index as u8)));
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(entries.iter().flat_map(|e| &e[..3]).copied().collect::<Vec<_>>());
    encoder.set_trns(entries.iter().map(|e| e[3]).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.iter().map(|p| indices[p]).collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(bytes)
}
