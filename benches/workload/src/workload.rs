//! Deterministic motion of the sprites and the camera.

use std::f64::consts::TAU;

use fastrand::Rng;
use isoframe::{Camera, DVec2, IVec2, Rect, Scene, Sprite, dvec2, ivec2};

use crate::BenchScene;

/// The number of sprites in the `town` workload.
pub const TOWN_SPRITE_COUNT: usize = 200;
/// The number of sprites in the `battle` workload.
pub const BATTLE_SPRITE_COUNT: usize = 2_000;
/// The number of sprites in the `horde` workload.
pub const HORDE_SPRITE_COUNT: usize = 20_000;
/// The name and sprite count of each standard workload.
pub const STANDARD_WORKLOADS: [(&str, usize); 3] =
    [("town", TOWN_SPRITE_COUNT), ("battle", BATTLE_SPRITE_COUNT), ("horde", HORDE_SPRITE_COUNT)];
/// The frame size of the standard workloads.
pub const FULL_HD: IVec2 = ivec2(1920, 1080);

const SPELL_FRACTION: f64 = 0.15;
/// The camera's motion in pixels per frame.
const CAMERA_VELOCITY: IVec2 = ivec2(3, 2);
/// The number of frames after which the camera reverses.
const SWEEP_FRAME_COUNT: u64 = 60;
/// The scene time of frame 0, late enough that each animation can start at a random phase.
const START_TIME_MS: u64 = 10_000;

/// Moving sprites, distributed uniformly over a view of the centre of a map. The same arguments
/// always give the same frames.
#[derive(Clone)]
pub struct Workload {
    /// The scene at the current frame. Sprites appended by the caller are not moved.
    pub scene: Scene,
    /// The camera at the current frame.
    pub camera: Camera,
    /// The frame size in pixels.
    pub size: IVec2,
    /// The world pixel at the centre of the camera's path.
    pub centre: IVec2,
    /// Scales the camera's path and the sprites' positions about `centre`. At the reciprocal of the
    /// zoom, the sprites fill the view.
    pub world_scale: f64,
    /// Whether the camera moves.
    pub is_scrolling: bool,
    /// The index of the current frame.
    pub frame_index: u64,
    trajectories: Vec<Trajectory>,
}

/// A sprite's linear motion, in pixels and pixels per frame.
#[derive(Clone, Copy)]
struct Trajectory {
    origin: DVec2,
    velocity: DVec2,
}

impl Workload {
    /// Generates frame 0 for a surface of `size`.
    pub fn new(bench_scene: &BenchScene, sprite_count: usize, size: IVec2) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut scene = bench_scene.scene.clone();
        let ids = 0..sprite_count as u64;
        scene.sprites = ids.filter_map(|id| generate_sprite(bench_scene, id, &mut rng)).collect();
        let trajectories = scene.sprites.iter().map(|_| Trajectory::new(size, &mut rng)).collect();
        let bounds = scene.map.grid().pixel_bounds(scene.map.bounds);
        let hidden_layers = scene.map.find_layer("collision").into_iter().collect();
        let mut workload = Self {
            scene,
            camera: Camera { hidden_layers, ..Camera::default() },
            size,
            centre: bounds.min + bounds.size() / 2,
            world_scale: 1.0,
            is_scrolling: true,
            frame_index: 0,
            trajectories,
        };
        workload.seek_frame(0);
        workload
    }

    /// Moves the time, the camera and the sprites to the next frame.
    pub fn advance_frame(&mut self) {
        self.seek_frame(self.frame_index + 1);
    }

    /// Moves the time, the camera and the sprites to `frame_index`, at 60 frames per second.
    pub fn seek_frame(&mut self, frame_index: u64) {
        let (grid, view) = (*self.scene.map.grid(), self.compute_view(frame_index));
        let (centre, scale) = (self.centre.as_dvec2(), self.world_scale);
        let to_position = |pixel: DVec2| grid.unproject(centre + (pixel - centre) * scale);
        self.frame_index = frame_index;
        self.scene.time = START_TIME_MS + frame_index * 1000 / 60;
        self.camera.position = to_position((view.min + self.size / 2).as_dvec2());
        let (corner, size) = (view.min.as_dvec2(), self.size.as_dvec2());
        for (sprite, trajectory) in self.scene.sprites.iter_mut().zip(&self.trajectories) {
            let pixel = trajectory.origin + trajectory.velocity * frame_index as f64;
            // Positions wrap around the view, so the number of sprites in it is constant.
            sprite.position = to_position(corner + (pixel - corner).rem_euclid(size));
        }
    }

    /// Returns the world pixels that frame `frame_index` shows, at a zoom and `world_scale` of 1.
    pub(crate) fn compute_view(&self, frame_index: u64) -> Rect {
        let phase = (frame_index % (2 * SWEEP_FRAME_COUNT)).abs_diff(SWEEP_FRAME_COUNT) as i32;
        let step_count = (SWEEP_FRAME_COUNT as i32 / 2 - phase) * i32::from(self.is_scrolling);
        Rect::at(self.centre + CAMERA_VELOCITY * step_count - self.size / 2, self.size)
    }

    /// Returns the union of the views of all frames.
    pub(crate) fn compute_view_union(&self) -> Rect {
        self.compute_view(0).union(self.compute_view(SWEEP_FRAME_COUNT))
    }
}

impl Trajectory {
    fn new(view_size: IVec2, rng: &mut Rng) -> Self {
        let origin = dvec2(rng.f64(), rng.f64()) * view_size.as_dvec2();
        // At this speed a sprite changes pixel in every frame, in any direction.
        Self { origin, velocity: DVec2::from_angle(rng.f64() * TAU) * 1.5 }
    }
}

/// Returns `None` if `bench_scene` has no sprite art.
fn generate_sprite(bench_scene: &BenchScene, id: u64, rng: &mut Rng) -> Option<Sprite> {
    let spell = rng.choice(&bench_scene.spell_art);
    let creature = rng.choice(&bench_scene.creature_art);
    let art = if rng.f64() < SPELL_FRACTION { spell.or(creature) } else { creature.or(spell) }?;
    Some(Sprite { id, started: rng.u64(..START_TIME_MS), ..Sprite::new(*art, DVec2::ZERO) })
}
