//! The colours of the ground in each of a map's six themes.

use glam::{Vec3, vec3};

pub(super) struct Theme {
    pub name: &'static str,
    /// Which woods and mountains it has.
    pub climate: &'static str,
    /// Its darker and its lighter ground_noise.
    pub land: [Vec3; 2],
    pub cliff: Vec3,
    pub sand: Vec3,
    /// Shallow and deep.
    pub water: [Vec3; 2],
    pub road: Vec3,
}

/// Channels from 0 to 1, from `0xRRGGBB`.
pub(super) const fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    vec3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

const NORMAL: Theme = Theme {
    name: "normal",
    climate: "normal",
    land: [rgb(0x7fb54b), rgb(0xa5cd60)],
    cliff: rgb(0x93683f),
    sand: rgb(0xf0dfa6),
    water: [rgb(0x58bfdc), rgb(0x2a74be)],
    road: rgb(0x8d8e95),
};

pub(super) static THEMES: [Theme; 6] = [
    NORMAL,
    Theme {
        name: "snow",
        climate: "snow",
        land: [rgb(0xd3e0f0), rgb(0xf6f9fd)],
        cliff: rgb(0x7f8ea9),
        sand: rgb(0xcfd0cb),
        water: [rgb(0x86c3dd), rgb(0x35659c)],
        road: rgb(0x8f97a6),
    },
    Theme {
        name: "desert",
        climate: "desert",
        land: [rgb(0xdfb86f), rgb(0xf0d596)],
        cliff: rgb(0xae6f3c),
        sand: rgb(0xf9eecb),
        water: [rgb(0x55cbcd), rgb(0x2288b5)],
        road: rgb(0x9c8d7c),
    },
    Theme {
        name: "wasteland",
        climate: "wasteland",
        land: [rgb(0x9a8163), rgb(0xb7a078)],
        cliff: rgb(0x62493f),
        sand: rgb(0xcdbf9b),
        water: [rgb(0x68a6a0), rgb(0x335d75)],
        road: rgb(0x6e6a6b),
    },
    Theme {
        name: "first game",
        land: [rgb(0x9bc654), rgb(0xc0dc6c)],
        water: [rgb(0x69b9f0), rgb(0x4570d8)],
        ..NORMAL
    },
    Theme {
        name: "second game",
        land: [rgb(0x8cbd52), rgb(0xb2d468)],
        water: [rgb(0x5cb9e6), rgb(0x356dc6)],
        ..NORMAL
    },
];
