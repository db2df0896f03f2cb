//! The workloads on which the peers are compared.

use anyhow::Result;
use isoframe::{IVec2, ivec2};
use isoframe_benches::art::convert_to_colour_keyed;
use isoframe_workload::{BATTLE_SPRITE_COUNT, HORDE_SPRITE_COUNT, TOWN_SPRITE_COUNT};
use isoframe_workload::{BenchScene, FULL_HD, Workload};

const VGA: IVec2 = ivec2(640, 480);

#[derive(Clone, Copy, PartialEq)]
pub enum WorkloadKind {
    /// Frames at 1920x1080, back to back.
    Standard,
    /// The same, with other memory traffic before each frame.
    Paced,
    /// Frames at 640x480, with every alpha rounded to 0 or 255.
    ColourKeyed,
}

#[derive(Clone, Copy)]
pub struct WorkloadSpec {
    pub name: &'static str,
    pub kind: WorkloadKind,
    sprite_count: usize,
}

/// The colour-keyed workloads have the sprite densities of town and battle.
pub const WORKLOADS: [WorkloadSpec; 8] = [
    WorkloadSpec::new("town", WorkloadKind::Standard, TOWN_SPRITE_COUNT),
    WorkloadSpec::new("battle", WorkloadKind::Standard, BATTLE_SPRITE_COUNT),
    WorkloadSpec::new("horde", WorkloadKind::Standard, HORDE_SPRITE_COUNT),
    WorkloadSpec::new("paced-town", WorkloadKind::Paced, TOWN_SPRITE_COUNT),
    WorkloadSpec::new("paced-battle", WorkloadKind::Paced, BATTLE_SPRITE_COUNT),
    WorkloadSpec::new("paced-horde", WorkloadKind::Paced, HORDE_SPRITE_COUNT),
    WorkloadSpec::new("keyed-town", WorkloadKind::ColourKeyed, 30),
    WorkloadSpec::new("keyed-battle", WorkloadKind::ColourKeyed, 300),
];

impl WorkloadSpec {
    const fn new(name: &'static str, kind: WorkloadKind, sprite_count: usize) -> Self {
        Self { name, kind, sprite_count }
    }

    pub fn create_workload(&self, bench_scene: &BenchScene) -> Result<Workload> {
        Ok(if self.kind == WorkloadKind::ColourKeyed {
            Workload::new(&convert_to_colour_keyed(bench_scene)?, self.sprite_count, VGA)
        } else {
            Workload::new(bench_scene, self.sprite_count, FULL_HD)
        })
    }
}
