//! Features of sprites: blending, recolouring and boxes.

use anyhow::Result;
use isoframe::{Colour, Sprite, vec3};

use super::map::{GLASS_HEIGHT, generate_glass_boxes};
use crate::art::edit_images;
use crate::scenario::Scenario;

const TEAM_COUNT: u64 = 8;

/// Applies `edit_sprite` to every `interval`th sprite.
fn edit_sprites(
    scenario: &mut Scenario,
    interval: usize,
    edit_sprite: impl Fn(&mut Sprite),
) -> Result<()> {
    scenario.runner.workload.scene.sprites.iter_mut().step_by(interval).for_each(edit_sprite);
    Ok(())
}

/// Makes every sprite translucent, so that none occludes another.
pub fn set_translucent(scenario: &mut Scenario) -> Result<()> {
    edit_sprites(scenario, 1, |sprite| sprite.look.opacity = 160)
}

/// Blends every third sprite additively.
pub fn set_additive(scenario: &mut Scenario) -> Result<()> {
    edit_sprites(scenario, 3, |sprite| sprite.look.additive = true)
}

/// Outlines every fourth sprite.
pub fn set_outlines(scenario: &mut Scenario) -> Result<()> {
    edit_sprites(scenario, 4, |sprite| sprite.look.outline = Some(Colour::WHITE))
}

/// Gives every sprite a box.
pub fn set_boxes(scenario: &mut Scenario) -> Result<()> {
    edit_sprites(scenario, 1, |sprite| sprite.size = Some(vec3(0.5, 0.5, 56.0)))
}

/// Assigns every sprite to a team. The middle third of each image is made magenta first, so that
/// any art has pixels to recolour.
pub fn set_team_colours(scenario: &mut Scenario) -> Result<()> {
    let scene = &mut scenario.runner.workload.scene;
    edit_images(&mut scene.art, scene.sprites.iter().map(|sprite| sprite.art), |pixels| {
        let third = pixels.len() / 3;
        for [red, green, blue, _] in &mut pixels[third..2 * third] {
            (*green, *blue) = (0, *red);
        }
    })?;
    edit_sprites(scenario, 1, |sprite| {
        let team = sprite.id % TEAM_COUNT;
        let [r, g, b] = [1, 2, 4].map(|bit| if team & bit == 0 { 60 } else { 240 });
        sprite.look.team = Some(Colour::rgb(r, g, b));
    })
}

/// Adds intersecting translucent boxes as sprites, which the renderer orders in every frame.
pub fn add_glass_sprites(scenario: &mut Scenario) -> Result<()> {
    let (art, positions) = generate_glass_boxes(scenario)?;
    let size = Some(vec3(1.0, 1.0, GLASS_HEIGHT as f32));
    let sprites =
        positions.into_iter().map(|(position, z)| Sprite { z, size, ..Sprite::new(art, position) });
    scenario.runner.workload.scene.sprites.extend(sprites);
    Ok(())
}
