//! Drawing random scenes into buffers of several ages, and comparing them with the reference.

use std::collections::VecDeque;

use isoframe::{IVec2, Rect, Renderer, Simd, ivec2, reference};

use crate::random::RandomScene;
use crate::support::Frame;

/// A renderer, and the buffers that it has drawn into, latest first.
pub struct SwapChain {
    renderer: Renderer,
    buffers: VecDeque<Frame>,
}

impl SwapChain {
    pub fn new(simd: Simd) -> Self {
        Self { renderer: Renderer::with_simd(simd), buffers: VecDeque::new() }
    }

    /// Draws over the frame of `age` frames ago, if there is one, and checks what it reports.
    pub fn draw(&mut self, world: &RandomScene, size: IVec2, age: usize) -> &Frame {
        let view = Rect::at(IVec2::ZERO, size);
        let old = self.buffers.get(age.wrapping_sub(1)).filter(|old| old.view == view);
        let (age, before) =
            old.map_or((0, Frame::new_uninitialized(view)), |old| (age, old.clone()));
        let mut frame = before.clone();
        self.renderer.draw(&world.scene, &world.camera, frame.surface().with_age(age as u32));
        if self.renderer.changed() != [view] {
            for pixel in frame.find_differences(&before) {
                let containing = self.renderer.changed().iter().filter(|rect| rect.contains(pixel));
                assert_eq!(containing.count(), 1, "{pixel} changed");
            }
        }
        self.buffers.truncate(2);
        self.buffers.push_front(frame);
        &self.buffers[0]
    }
}

pub fn render_reference(world: &RandomScene, size: IVec2) -> Frame {
    let mut frame = Frame::new_uninitialized(Rect::at(IVec2::ZERO, size));
    reference::draw(&world.scene, &world.camera, frame.surface());
    frame
}

/// Applies random edits, and compares each frame of each swap chain with the reference.
pub fn run_random_frames(
    world: &mut RandomScene,
    swap_chains: &mut [SwapChain],
    frames: usize,
    max_size: IVec2,
    seed: u64,
) {
    let mut size = max_size;
    for frame in 0..frames {
        if world.one_in(30) {
            size = ivec2(world.rng.i32(0..=max_size.x), world.rng.i32(0..=max_size.y));
        }
        let expected = render_reference(world, size);
        for swap_chain in &mut *swap_chains {
            let description =
                format!("seed {seed}, frame {frame}, {:?}", swap_chain.renderer.simd());
            let age = world.rng.choice([0, 1, 1, 1, 2, 3]).unwrap();
            swap_chain.draw(world, size, age).assert_same(&expected, &description);
        }
        (0..world.rng.u8(1..3)).for_each(|_| world.apply_random_edit());
    }
}
