//! Scene data and queries that involve no rendering.

mod floors;
mod stacks;
mod walls;

use isoframe::{ArtId, Scene};

/// Adds an opaque rectangular image.
fn add_image(scene: &mut Scene, width: u32, height: u32) -> ArtId {
    scene.art.add(width, height, &vec![255; (4 * width * height) as usize]).unwrap()
}
