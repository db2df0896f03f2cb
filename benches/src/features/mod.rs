//! Engine features that can be added to a [`Scenario`] by name, in any combination.

mod camera;
mod lighting;
mod map;
mod sprites;

use anyhow::{Result, bail};

use crate::scenario::Scenario;

pub use map::repeat_tiles;

type AddFeature = fn(&mut Scenario) -> Result<()>;

/// The features that are combined in pairs, in the order of application: the zoom determines the
/// map's bounds, which later features fill.
const COMMON_FEATURES: [(&str, AddFeature); 22] = [
    ("zoom-out", |scenario| camera::set_zoom(scenario, 0.125)),
    ("zoom-in", |scenario| camera::set_zoom(scenario, 2.0)),
    ("zoom-fractional", |scenario| camera::set_zoom(scenario, 0.73)),
    ("glide", camera::animate_zoom),
    ("fade", map::fade_layer),
    ("boxes", map::add_boxes),
    ("raised", map::add_raised_floors),
    ("animated-tiles", map::add_animated_tiles),
    ("tile-edits", map::edit_tiles),
    ("sky", map::add_sky),
    ("clouds", map::add_clouds),
    ("lights", lighting::add_moving_lights),
    ("fog", lighting::add_moving_fog),
    ("translucent", sprites::set_translucent),
    ("teams", sprites::set_team_colours),
    ("outlines", sprites::set_outlines),
    ("additive", sprites::set_additive),
    ("sprite-boxes", sprites::set_boxes),
    ("marks", camera::add_marks),
    ("overlays", camera::add_overlays),
    ("see-through", camera::add_see_through),
    ("damage", camera::enable_damage_tracking),
];

/// Features that are only selected by name.
const SPECIAL_FEATURES: [(&str, AddFeature); 5] = [
    ("static-fog", lighting::add_static_fog),
    ("distant-lights", lighting::add_distant_lights),
    ("glass-objects", map::add_glass_objects),
    ("glass-sprites", sprites::add_glass_sprites),
    ("picking", map::measure_pick_rect),
];

/// Returns the names of all features.
pub fn list_features() -> Vec<&'static str> {
    COMMON_FEATURES.iter().chain(&SPECIAL_FEATURES).map(|&(name, _)| name).collect()
}

/// Returns each pair of compatible common features, joined by `+`.
pub fn list_pairs() -> Vec<String> {
    let names = COMMON_FEATURES.map(|(name, _)| name);
    let pairs =
        (0..names.len()).flat_map(|i| (i + 1..names.len()).map(move |j| [names[i], names[j]]));
    let is_compatible = |pair: &[&str; 2]| !pair.iter().all(|name| name.starts_with("zoom-"));
    pairs.filter(is_compatible).map(|pair| pair.join("+")).collect()
}

/// Splits `features` at each `+`. Fails if a part is not the name of a feature.
pub fn parse_features(features: &str) -> Result<Vec<&str>> {
    let (names, known): (Vec<_>, _) = (features.split_terminator('+').collect(), list_features());
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        bail!("unknown feature {name:?}: expected one of {}", known.join(", "));
    }
    Ok(names)
}

/// Adds `features`, which are names joined by `+`, to `scenario`.
pub fn add_features(scenario: &mut Scenario, features: &str) -> Result<()> {
    let names = parse_features(features)?;
    let all = COMMON_FEATURES.iter().chain(&SPECIAL_FEATURES);
    all.filter(|(name, _)| names.contains(name)).try_for_each(|(_, add)| add(scenario))
}
