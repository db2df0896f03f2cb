//! Joint angles for each moment of each action. Angles are radians, and positive is forwards.

use std::f32::consts::TAU;

/// An arm or a leg.
#[derive(Clone, Copy, Default)]
pub struct Limb {
    pub swing: f32,
    /// At the elbow or knee.
    pub bend: f32,
    /// Away from the body.
    pub spread: f32,
}

const fn limb(swing: f32, bend: f32, spread: f32) -> Limb {
    Limb { swing, bend, spread }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub lean: f32,
    pub twist: f32,
    /// How far the chest rises with a breath.
    pub breath: f32,
    /// From 0, upright, to 1, flat on the back.
    pub fall: f32,
    /// The weapon arm first.
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    /// The weapon's tilt from upright.
    pub weapon: f32,
    /// The strength of a spell, from 0 to 1.
    pub power: f32,
}

const STAND: Pose = Pose {
    lean: 0.0,
    twist: 0.0,
    breath: 0.0,
    fall: 0.0,
    arms: [limb(0.1, 1.0, 0.3), limb(-0.05, 0.4, 0.24)],
    legs: [limb(-0.06, 0.08, 0.09), limb(0.2, 0.2, 0.09)],
    weapon: 0.05,
    power: 0.0,
};

const LUNGE: [Limb; 2] = [limb(-0.4, 0.15, 0.1), limb(0.65, 0.6, 0.1)];

impl Pose {
    pub fn idle(phase: f32) -> Self {
        let arms = STAND.arms.map(|arm| Limb { bend: arm.bend + phase * 0.14, ..arm });
        Self { breath: phase * 1.2, arms, ..STAND }
    }

    pub fn walk(phase: f32) -> Self {
        let (sin, cos) = (phase * TAU).sin_cos();
        let leg = |side: f32| limb(0.16 + 0.62 * sin * side, 0.2 + (cos * side).max(0.0), 0.04);
        Self {
            lean: 0.1,
            twist: 0.16 * sin,
            arms: [limb(0.1 - 0.35 * sin, 1.0, 0.28), limb(0.65 * sin, 0.6, 0.2)],
            legs: [leg(1.0), leg(-1.0)],
            weapon: 0.15 + 0.12 * sin,
            ..STAND
        }
    }

    /// Raises the weapon, and brings it down.
    pub fn strike(phase: f32) -> Self {
        let keys = [
            (-0.1, -0.4, limb(1.5, 1.2, 0.5), -0.8),
            (-0.15, -0.55, limb(2.3, 0.9, 0.4), -1.6),
            (0.25, 0.3, limb(1.2, 0.3, 0.1), 0.6),
            (0.35, 0.5, limb(0.4, 0.2, 0.0), 1.55),
        ];
        let (lean, twist, arm, weapon) = keys[(phase * 4.0) as usize];
        Self { lean, twist, arms: [arm, limb(0.3, 0.9, 0.5)], legs: LUNGE, weapon, ..STAND }
    }

    /// Lifts the staff, and thrusts it out.
    pub fn cast(phase: f32) -> Self {
        let keys = [
            (-0.08, 0.6, -0.15, 0.3),
            (-0.14, 1.1, -0.25, 0.7),
            (0.2, 1.2, 0.45, 1.0),
            (0.12, 0.7, 0.3, 0.4),
        ];
        let (lean, swing, weapon, power) = keys[(phase * 4.0) as usize];
        let arms = [limb(swing, 0.9 - weapon, 0.3), limb(0.4 + power, 0.3, 0.5)];
        Self { lean, twist: weapon * 0.5, arms, legs: LUNGE, weapon, power, ..STAND }
    }

    pub fn die(phase: f32) -> Self {
        let fall = 0.2 + 0.8 * phase;
        let flail = (1.0 - phase) * 1.1;
        Self {
            fall,
            arms: [limb(flail, 0.1, 0.7), limb(flail, 0.2, 0.5 + phase)],
            legs: [limb(flail * 0.5, flail, 0.25), limb(0.5, 0.9, 0.2)],
            weapon: 2.9 * phase,
            ..STAND
        }
    }
}
