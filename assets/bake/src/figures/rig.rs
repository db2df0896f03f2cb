//! Hangs a costume on a jointed body. Figures look along x.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use super::pose::{Limb, Pose};
use crate::model::{Material, Model, about_x, about_y, about_z};

/// How a pair of arms or legs looks.
pub struct Limbs {
    pub length: f32,
    /// How far each is from the body's middle.
    pub apart: f32,
    /// At the top, the joint and the end.
    pub radii: [f32; 3],
    /// The upper half, the lower half, and the hand or foot.
    pub materials: [Material; 3],
}

pub struct Figure {
    pub scale: f32,
    pub stoop: f32,
    /// From the hips to the shoulders.
    pub back: f32,
    pub arms: Limbs,
    pub legs: Limbs,
    /// What hangs from the hips and stays upright.
    pub hips: fn(&mut Model, &Pose),
    /// From the hips up.
    pub torso: fn(&mut Model),
    /// From the base of the neck.
    pub head: fn(&mut Model),
    /// What each hand holds, pointing up.
    pub held: [fn(&mut Model, &Pose); 2],
}

const SIDES: [f32; 2] = [1.0, -1.0];

impl Limbs {
    /// The top, joint and end of one limb. Elbows bend forwards, and knees, with `fold` -1, back.
    fn joints(&self, limb: Limb, side: f32, fold: f32) -> [Vec3; 3] {
        let bone = |angle: f32| {
            about_x(limb.spread * side) * about_y(-angle) * Vec3::NEG_Z * self.length / 2.0
        };
        let top = Vec3::Y * self.apart * side;
        let joint = top + bone(limb.swing);
        [top, joint, joint + bone(limb.swing + limb.bend * fold)]
    }

    fn build(&self, m: &mut Model, [top, joint, end]: [Vec3; 3]) {
        m.limb(top, joint, [self.radii[0], self.radii[1]], self.materials[0]);
        m.limb(joint, end, [self.radii[1], self.radii[2]], self.materials[1]);
    }
}

impl Figure {
    pub fn build(&self, m: &mut Model, pose: &Pose) {
        let legs = [0, 1].map(|i| self.legs.joints(pose.legs[i], SIDES[i], -1.0));
        let standing = self.legs.radii[2] - legs[0][2].z.min(legs[1][2].z);
        let height = standing + (4.0 - standing) * pose.fall * pose.fall;
        m.scaled(Vec3::splat(self.scale), |m| {
            m.at((3.0 * pose.fall, 0, height), about_y(-pose.fall * FRAC_PI_2), |m| {
                legs.into_iter().for_each(|leg| self.leg(m, leg));
                (self.hips)(m, pose);
                let lean = (pose.lean + self.stoop) * (1.0 - pose.fall);
                let turn = about_y(lean) * about_z(-pose.twist);
                m.at((0, 0, pose.breath * 0.6), turn, |m| self.upper_body(m, pose, lean));
            });
        });
    }

    fn leg(&self, m: &mut Model, joints: [Vec3; 3]) {
        self.legs.build(m, joints);
        let size = self.legs.radii[2].max(1.5);
        m.egg(
            joints[2] + vec3(size * 0.8, 0.0, -0.3),
            vec3(2.0, 1.15, 0.95) * size,
            self.legs.materials[2],
        );
    }

    fn upper_body(&self, m: &mut Model, pose: &Pose, lean: f32) {
        (self.torso)(m);
        m.at((0, 0, self.back + 1.5), about_y(-lean - 0.14) * about_z(pose.twist * 0.7), self.head);
        m.moved((0, 0, self.back - 1.0), |m| {
            for (i, held) in self.held.iter().enumerate() {
                let joints = self.arms.joints(pose.arms[i], SIDES[i], 1.0);
                self.arms.build(m, joints);
                let hand = joints[2] + (joints[2] - joints[1]).normalize() * self.arms.radii[2];
                m.ball(
                    hand,
                    (self.arms.radii[2] * 0.4 + 1.0).max(self.arms.radii[0] * 0.7),
                    self.arms.materials[2],
                );
                let tilt = if i == 0 { pose.weapon } else { 0.0 };
                m.at(hand, about_y(tilt - lean), |m| held(m, pose));
            }
        });
    }
}
