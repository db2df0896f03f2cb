//! The named cases, and the parsing of case names.

use anyhow::{Context, Result};
use isoframe_benches::features::parse_features;
use isoframe_workload::{BATTLE_SPRITE_COUNT as BATTLE, TOWN_SPRITE_COUNT as TOWN};

/// The suffix that selects a case at ten times its size.
const LARGE_SUFFIX: &str = "-x10";

/// The quantity that [`LARGE_SUFFIX`] multiplies.
#[derive(Clone, Copy, PartialEq)]
enum Scaled {
    Sprites,
    /// The lights, animations, boxes or layers that the features add.
    Features,
}

/// The name, sprite count, features and scaled quantity of each named case.
const NAMED_CASES: [(&str, usize, &str, Scaled); 15] = [
    ("town", TOWN, "", Scaled::Sprites),
    ("town-glide", TOWN, "glide", Scaled::Sprites),
    ("town-sky", TOWN, "sky", Scaled::Sprites),
    ("battle", BATTLE, "", Scaled::Sprites),
    ("battle-glide", BATTLE, "glide", Scaled::Sprites),
    ("near-teams", BATTLE, "zoom-in+teams", Scaled::Sprites),
    ("many-lights", BATTLE, "raised+distant-lights", Scaled::Features),
    ("far", BATTLE, "zoom-out", Scaled::Sprites),
    ("far-animated", BATTLE, "zoom-out+animated-tiles", Scaled::Features),
    ("far-fade", BATTLE, "zoom-out+fade", Scaled::Sprites),
    ("far-glide", BATTLE, "zoom-out+glide", Scaled::Sprites),
    ("far-raised", BATTLE, "zoom-out+raised", Scaled::Sprites),
    ("glass-objects", BATTLE, "glass-objects", Scaled::Features),
    ("glass-sprites", BATTLE, "glass-sprites", Scaled::Features),
    ("pick-rect", BATTLE, "picking", Scaled::Features),
];

/// The parameters of one case.
pub struct Case<'a> {
    pub sprite_count: usize,
    /// Feature names joined by `+`.
    pub features: &'a str,
    pub size_factor: usize,
}

/// Returns the name of each named case, followed by its large variant if `include_large`.
pub fn list_cases(include_large: bool) -> Vec<String> {
    let suffixes = &["", LARGE_SUFFIX][..1 + usize::from(include_large)];
    let names = NAMED_CASES.iter().map(|case| case.0);
    names.flat_map(|name| suffixes.iter().map(move |suffix| format!("{name}{suffix}"))).collect()
}

/// Parses the name of a case, or features to add to `battle`, with an optional [`LARGE_SUFFIX`].
pub fn parse_case(name: &str) -> Result<Case<'_>> {
    let (name, factor) = name.strip_suffix(LARGE_SUFFIX).map_or((name, 1), |name| (name, 10));
    let named_case = NAMED_CASES.into_iter().find(|case| case.0 == name);
    let (_, sprite_count, features, scaled) =
        named_case.unwrap_or((name, BATTLE, name, Scaled::Sprites));
    parse_features(features).with_context(|| {
        format!("{name:?} is none of the cases {}", list_cases(false).join(", "))
    })?;
    Ok(match scaled {
        Scaled::Sprites => Case { sprite_count: sprite_count * factor, features, size_factor: 1 },
        Scaled::Features => Case { sprite_count, features, size_factor: factor },
    })
}
