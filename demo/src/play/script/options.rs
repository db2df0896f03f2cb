//! The options of `spawn_at`.

use isoframe::{Colour, DVec2};
use rhai::{Dynamic, Map};

use super::sandbox::ScriptResult;

/// Each spawned sprite keeps its names, so their length is limited.
const MAX_NAME_BYTES: usize = 1000;

/// The behaviour of a spawned sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    #[default]
    Stand,
    Wander,
    /// Chases the hero, and attacks in melee.
    Hunt,
    /// Chases the hero, and throws fireballs.
    Shoot,
    /// Flies in loops over its spawn position.
    Circle,
    /// Floats across the map.
    Drift,
}

impl Moves {
    pub fn flies(self) -> bool {
        matches!(self, Self::Circle | Self::Drift)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub name: String,
    pub moves: Moves,
    pub count: usize,
    pub spread: f64,
    pub offset: DVec2,
    pub height: f64,
    pub speed: f64,
    pub health: i64,
    pub damage: i64,
    pub solid: bool,
    pub team: Option<Colour>,
    pub tint: Option<Colour>,
    pub animation: Option<String>,
    pub on_click: Option<String>,
    pub on_death: Option<String>,
}

impl Options {
    pub(super) fn from_map(kind: &str, entries: Map) -> ScriptResult<Self> {
        let name = kind.into();
        let defaults =
            Self { count: 1, speed: 2.0, health: 30, damage: 5, solid: true, ..Self::default() };
        let mut options = Self { name, ..defaults };
        for (key, value) in entries {
            options
                .set_option(&key, &value)
                .map_err(|reason| format!("the option `{key}` {reason}"))?;
        }
        Ok(options)
    }

    fn set_option(&mut self, key: &str, value: &Dynamic) -> Result<(), String> {
        let get_text = || {
            let text = value.clone().into_string().ok().filter(|text| text.len() <= MAX_NAME_BYTES);
            text.ok_or(format!("takes text of up to {MAX_NAME_BYTES} bytes"))
        };
        let get_colour = || {
            Colour::from_hex(&get_text()?).ok_or(String::from("takes a colour such as \"#c04020\""))
        };
        match key {
            "name" => self.name = get_text()?,
            "moves" => self.moves = parse_moves(&get_text()?)?,
            "count" => self.count = convert_number(value, 0.0, 1000.0)? as usize,
            "spread" => self.spread = convert_number(value, 0.0, 1000.0)?,
            "x" => self.offset.x = convert_number(value, -1e6, 1e6)?,
            "y" => self.offset.y = convert_number(value, -1e6, 1e6)?,
            "height" => self.height = convert_number(value, 0.0, 10_000.0)?,
            "speed" => self.speed = convert_number(value, 0.0, 100.0)?,
            "health" => self.health = convert_number(value, 1.0, 1e6)? as i64,
            "damage" => self.damage = convert_number(value, 0.0, 1e6)? as i64,
            "solid" => self.solid = value.as_bool().map_err(|_| "takes true or false")?,
            "team" => self.team = Some(get_colour()?),
            "tint" => self.tint = Some(get_colour()?),
            "animation" => self.animation = Some(get_text()?),
            "on_click" => self.on_click = Some(get_text()?),
            "on_death" => self.on_death = Some(get_text()?),
            _ => return Err("is not known".into()),
        }
        Ok(())
    }
}

fn convert_number(value: &Dynamic, min: f64, max: f64) -> Result<f64, String> {
    let number = value.as_float().ok().or(value.as_int().ok().map(|integer| integer as f64));
    let in_range = number.filter(|number| (min..=max).contains(number));
    in_range.ok_or_else(|| format!("takes a number from {min} to {max}"))
}

fn parse_moves(name: &str) -> Result<Moves, &'static str> {
    Ok(match name {
        "stand" => Moves::Stand,
        "wander" => Moves::Wander,
        "hunt" => Moves::Hunt,
        "shoot" => Moves::Shoot,
        "circle" => Moves::Circle,
        "drift" => Moves::Drift,
        _ => return Err("takes stand, wander, hunt, shoot, circle or drift"),
    })
}
