//! Features of the view: zoom, marks, overlays, see-through and damage tracking.

use anyhow::Result;
use isoframe::{Camera, Colour, IVec2, Mark, Overlay, Rect, SeeThrough, ivec2};
use isoframe_workload::Workload;

use super::map::repeat_tiles;
use crate::scenario::Scenario;

/// The number of frames in which a gliding zoom covers its range once.
const GLIDE_FRAME_COUNT: u64 = 60;
const HEALTH_BAR_COUNT: usize = 200;

/// Sets the zoom, and scales the workload so that the map and the sprites still fill the view.
pub fn set_zoom(scenario: &mut Scenario, zoom: f64) -> Result<()> {
    let workload = &mut scenario.runner.workload;
    (workload.camera.zoom, workload.world_scale) = (zoom, zoom.recip());
    extend_map(workload, zoom);
    Ok(())
}

/// Changes the zoom in every frame, back and forth over two octaves around its current value.
pub fn animate_zoom(scenario: &mut Scenario) -> Result<()> {
    let min_zoom = (scenario.runner.workload.camera.zoom / 2.0).max(Camera::MIN_ZOOM);
    extend_map(&mut scenario.runner.workload, min_zoom);
    scenario.add_update(move |workload| {
        let phase = (workload.frame_index % (2 * GLIDE_FRAME_COUNT)).abs_diff(GLIDE_FRAME_COUNT);
        workload.camera.zoom = min_zoom * 4_f64.powf(phase as f64 / GLIDE_FRAME_COUNT as f64);
    });
    Ok(())
}

/// Repeats the map's tiles until a diamond grid covers the scrolling view at `zoom`.
fn extend_map(workload: &mut Workload, zoom: f64) {
    let map = &mut workload.scene.map;
    let view_in_tiles = workload.size.as_dvec2() / map.grid().tile_size().as_dvec2() / zoom;
    let side = (view_in_tiles.element_sum() * 1.15) as i32;
    if side > map.bounds.size().min_element() {
        repeat_tiles(map, side);
    }
}

/// Marks a square of 21x21 cells, which moves by one cell every 10 frames.
pub fn add_marks(scenario: &mut Scenario) -> Result<()> {
    scenario.add_update(|Workload { scene, camera, frame_index, .. }| {
        let offset = ivec2((*frame_index / 10 % 4) as i32, 0);
        let centre = scene.map.grid().cell_at(camera.position) + offset;
        let (cells, colour) =
            (Rect::at(centre, IVec2::ONE).grown(10), Colour::rgba(80, 160, 255, 90));
        scene.marks = cells.points().map(|cell| Mark { cell, z: 0.0, colour }).collect();
    });
    Ok(())
}

/// Adds a translucent panel, and a health bar and a label over some of the sprites.
pub fn add_overlays(scenario: &mut Scenario) -> Result<()> {
    scenario.add_update(|Workload { scene, camera, size, .. }| {
        let panel = Rect::new(0, size.y - 200, size.x, 200);
        camera.overlays = vec![Overlay::Rect { rect: panel, colour: Colour::rgba(0, 0, 0, 160) }];
        for sprite in scene.sprites.iter().take(HEALTH_BAR_COUNT) {
            let at = camera.to_screen(scene.map.grid(), *size, sprite.position, 60.0).as_ivec2();
            let bar = Rect::at(at - ivec2(0, 6), ivec2(40, 4));
            let text = format!("Unit {}", sprite.id);
            camera.overlays.extend([
                Overlay::Rect { rect: bar, colour: Colour::rgb(220, 40, 40) },
                Overlay::Text { text, at, scale: 1, colour: Colour::WHITE },
            ]);
        }
    });
    Ok(())
}

/// Fades the scenery in front of 4 sprites, and draws silhouettes of 12 more.
pub fn add_see_through(scenario: &mut Scenario) -> Result<()> {
    let fades = (0..4).map(|id| (id, SeeThrough::Fade(90.0)));
    let silhouettes =
        (4..16).map(|id| (id, SeeThrough::Silhouette(Colour::rgba(90, 160, 255, 160))));
    scenario.runner.workload.camera.see_through = fades.chain(silhouettes).collect();
    Ok(())
}

/// Stops the camera, and tells the renderer that the buffer holds the previous frame.
pub fn enable_damage_tracking(scenario: &mut Scenario) -> Result<()> {
    scenario.runner.workload.is_scrolling = false;
    scenario.runner.buffer_age = 1;
    Ok(())
}
