//! Lights and fog.

use anyhow::Result;
use fastrand::Rng;
use isoframe::{Colour, Fog, IVec2, Light, Rect, Scene, dvec2};

use crate::scenario::Scenario;

const AMBIENT: Colour = Colour::rgb(70, 80, 120);
const LIGHT_COLOURS: [Colour; 2] = [Colour::rgb(255, 190, 110), Colour::rgb(120, 160, 255)];
const LIGHT_RADIUS: f32 = 200.0;
/// The number of sprites that carry a light and clear the fog.
const OBSERVER_COUNT: usize = 32;
const DISTANT_LIGHT_COUNT: usize = 32_768;
/// The radius in cells within which an observer clears the fog.
const SIGHT_RADIUS: i32 = 5;

/// Attaches a light to each observer.
pub fn add_moving_lights(scenario: &mut Scenario) -> Result<()> {
    let scene = &mut scenario.runner.workload.scene;
    scene.ambient = AMBIENT;
    let colours = LIGHT_COLOURS.into_iter().cycle().take(OBSERVER_COUNT);
    scene.lights = colours
        .map(|colour| Light { position: dvec2(0.0, 0.0), radius: LIGHT_RADIUS, colour })
        .collect();
    scenario.add_update(|workload| {
        let Scene { lights, sprites, .. } = &mut workload.scene;
        for (light, sprite) in lights.iter_mut().zip(sprites).take(OBSERVER_COUNT) {
            light.position = sprite.position;
        }
    });
    Ok(())
}

/// Scatters static lights around the view, one per 64 cells, so that nearly all are outside it.
pub fn add_distant_lights(scenario: &mut Scenario) -> Result<()> {
    let light_count = DISTANT_LIGHT_COUNT * scenario.size_factor;
    let (workload, mut rng) = (&mut scenario.runner.workload, Rng::with_seed(4));
    let (centre, side) = (workload.camera.position, 8.0 * (light_count as f64).sqrt());
    workload.scene.ambient = AMBIENT;
    workload.scene.lights.extend((0..light_count).map(|index| Light {
        position: centre + (dvec2(rng.f64(), rng.f64()) - 0.5) * side,
        radius: LIGHT_RADIUS,
        colour: LIGHT_COLOURS[index % 2],
    }));
    Ok(())
}

/// Recomputes the fog in every frame.
pub fn add_moving_fog(scenario: &mut Scenario) -> Result<()> {
    scenario.add_update(|workload| update_fog(&mut workload.scene));
    Ok(())
}

/// Computes the fog once.
pub fn add_static_fog(scenario: &mut Scenario) -> Result<()> {
    update_fog(&mut scenario.runner.workload.scene);
    Ok(())
}

/// Clears the fog around each observer. No cell is hidden, since that would leave less to draw.
fn update_fog(scene: &mut Scene) {
    scene.fog.fill(Fog::EXPLORED);
    for observer in scene.sprites.iter().take(OBSERVER_COUNT) {
        let cell = scene.map.grid().cell_at(observer.position);
        let offsets = Rect::at(IVec2::ZERO, IVec2::ONE).grown(SIGHT_RADIUS).points();
        for offset in offsets.filter(|offset| offset.length_squared() <= SIGHT_RADIUS.pow(2)) {
            scene.fog.set(cell + offset, Fog::CLEAR);
        }
    }
}
