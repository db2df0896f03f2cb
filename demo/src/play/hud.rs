//! What is written over the scene: health, speech, help and errors.

use isoframe::{Colour, Fog, IVec2, Overlay, Place, Rect, ivec2};

use super::actor::Actor;
use super::fight::{FULL_HEALTH, NUMBER_TIME};
use super::game::Game;
use super::stroll::HERO;

const HELP: &str = "WASD/arrows/click~walk  Space~fire  E~lightning  Enter~next~line  Wheel~zoom  M~map  \
                    C/V~+1,000/10,000~walkers  X~clear  G~debug  H~hide  Esc~quit";
const MARGIN: i32 = 14;
const PADDING: i32 = 10;
/// How long a new map takes to come up from black, in milliseconds.
const FADE: u64 = 300;
/// The most lines that a panel shows.
const MOST_LINES: usize = 12;

const PANEL: Colour = Colour::rgba(18, 14, 12, 216);
const TRIM: Colour = Colour::rgb(138, 108, 62);
const TEXT: Colour = Colour::rgb(240, 232, 214);
const GOLD: Colour = Colour::rgb(255, 214, 104);
const RED: Colour = Colour::rgb(226, 62, 48);
const GREEN: Colour = Colour::rgb(120, 220, 110);
const BLUE: Colour = Colour::rgb(84, 150, 240);

pub struct Hud<'a> {
    game: &'a Game,
    size: IVec2,
    /// How many times the font is enlarged.
    scale: u8,
    overlays: Vec<Overlay>,
}

/// The colour of an actor's outline, and of its dot on the minimap.
pub fn colour_of(actor: &Actor) -> Colour {
    if actor.is_foe() { RED } else { GOLD }
}

/// Where the minimap goes. It is empty if there is none.
pub fn minimap_area(game: &Game, size: IVec2) -> Rect {
    if game.panels.hidden || size.cmplt(ivec2(480, 320)).any() {
        Rect::default()
    } else if game.panels.large_map {
        Rect::at(size / 6, size * 2 / 3)
    } else {
        let width = (size.x / 6).min(size.y / 3);
        Rect::new(size.x - MARGIN - width, MARGIN, width, width * 5 / 8)
    }
}

/// The overlay that fades a view of `size` in from black, after a change of map.
pub fn get_fade_overlay(game: &Game, size: IVec2) -> Option<Overlay> {
    let remaining = FADE.checked_sub(game.now() - game.arrived_at?)?;
    let colour = Colour::rgba(0, 0, 0, (255 * remaining / FADE) as u8);
    Some(Overlay::Rect { rect: Rect::at(IVec2::ZERO, size), colour })
}

impl<'a> Hud<'a> {
    pub fn new(game: &'a Game, size: IVec2) -> Self {
        Self { game, size, scale: if size.x < 900 { 1 } else { 2 }, overlays: Vec::new() }
    }

    pub fn overlays(mut self, status: &str) -> Vec<Overlay> {
        self.monsters();
        self.wounds();
        if !self.game.panels.hidden {
            self.condition();
            self.minimap_frame(status);
            let help_top = self.help();
            self.speech(help_top);
        }
        self.notices();
        self.overlays
    }

    fn monsters(&mut self) {
        for foe in
            self.game.stage.actors.iter().filter(|a| a.is_foe() && a.health < a.options.health)
        {
            if let Some(head) = self.above(foe.walker.place, foe.costume.height + 8.0) {
                let part = foe.health as f64 / foe.options.health as f64;
                self.bar(Rect::at(head - ivec2(16, 0), ivec2(32, 3)), part, RED);
            }
        }
    }

    fn wounds(&mut self) {
        let game = self.game;
        for wound in &game.fight.wounds {
            let age = (game.now() - wound.time) as f64 / NUMBER_TIME as f64;
            let colour = if wound.points < 0 {
                GREEN
            } else if wound.id == HERO {
                RED
            } else {
                GOLD
            };
            if let Some(at) =
                self.above(wound.place, game.stage.stroll.costume.height * (1.3 + age / 2.0))
            {
                self.text(
                    &wound.points.unsigned_abs().to_string(),
                    at - ivec2(6, 8),
                    self.scale,
                    colour,
                );
            }
        }
    }

    /// Health, the ring's charge, the gold, and the goal.
    fn condition(&mut self) {
        let (game, character) = (self.game, self.character());
        let inside =
            Rect::at(IVec2::splat(MARGIN + PADDING), ivec2(18 * character.x, character.y + 10));
        self.panel(inside);
        let health = Rect::at(inside.min, ivec2(inside.size().x, character.y));
        self.bar(health, game.fight.health as f64 / FULL_HEALTH as f64, RED);
        self.text(
            &format!("Health {}", game.fight.health),
            health.min + ivec2(6, 1),
            self.scale,
            TEXT,
        );
        self.bar(
            Rect { min: ivec2(inside.min.x, inside.max.y - 5), ..inside },
            game.fight.charge(game.now()),
            BLUE,
        );
        let gold = game.scripts.get_counter("gold");
        if gold != 0 {
            self.label(&format!("{gold} gold"), ivec2(inside.max.x + PADDING + 4, MARGIN), GOLD);
        }
        let goal = wrap(&game.story.goal, self.size.x / 2 / character.x);
        self.label(&goal, ivec2(MARGIN, inside.max.y + PADDING + 4), GOLD);
    }

    fn minimap_frame(&mut self, status: &str) {
        let area = minimap_area(self.game, self.size);
        if !area.is_empty() {
            self.fill(area.grown(3), Colour::BLACK);
            self.fill(area.grown(2), TRIM);
        }
        let top = if self.game.panels.large_map { MARGIN } else { area.max.y + 7 };
        let width = extent(status).x * self.character().x + 2 * PADDING;
        self.label(status, ivec2(self.size.x - MARGIN + 3 - width, top), TEXT);
    }

    /// Lists the keys along the bottom, and returns the row where that starts.
    fn help(&mut self) -> i32 {
        let scale = if self.size.x < 1900 { 1 } else { 2 };
        let character = Overlay::CHARACTER * i32::from(scale);
        let text = wrap(HELP, (self.size.x - PADDING) / character.x).replace('~', " ");
        let size = extent(&text) * character;
        let top = self.size.y - size.y - PADDING;
        self.fill(Rect { min: ivec2(0, top), max: self.size }, PANEL);
        self.text(&text, ivec2((self.size.x - size.x) / 2, top + PADDING / 2), scale, TEXT);
        top
    }

    fn speech(&mut self, bottom: i32) {
        if let Some((speaker, text)) =
            self.game.story.lines.front().filter(|_| self.game.story.ending.is_none())
        {
            self.message(speaker, text, GOLD, |height| bottom - height - 3 * PADDING);
        }
    }

    fn notices(&mut self) {
        let (game, middle) = (self.game, self.size.y / 2);
        self.overlays.extend(get_fade_overlay(game, self.size));
        if let Some(ending) = &game.story.ending {
            let text = format!("{ending}\n\nPress Enter to play again.");
            self.message("The End", &text, GOLD, |_| middle + middle / 4);
        } else if game.fight.fell_at().is_some() {
            self.message("You fall", "But the story is not over.", RED, |_| middle + middle / 4);
        }
        if let Some((error, _)) = &game.story.error {
            self.message("Error", error, RED, |_| middle / 2);
        }
    }

    /// A panel with a heading, centred across the screen. `top` places it, given its height.
    fn message(&mut self, heading: &str, text: &str, colour: Colour, top: impl Fn(i32) -> i32) {
        let columns = ((self.size.x - 4 * MARGIN) / self.character().x).min(64);
        let [heading, text] = [heading, text].map(|text| wrap(text, columns));
        let heading_height = extent(&heading).y * (self.character().y + 4);
        let size = extent(&text).max(extent(&heading).with_y(0)) * self.character()
            + ivec2(0, heading_height);
        let inside = Rect::at(ivec2((self.size.x - size.x) / 2, top(size.y)), size);
        self.panel(inside);
        self.text(&heading, inside.min, self.scale, colour);
        self.text(&text, inside.min + ivec2(0, heading_height), self.scale, TEXT);
    }

    /// Text on a dark strip whose top left corner is `at` a pixel.
    fn label(&mut self, text: &str, at: IVec2, colour: Colour) {
        if !text.is_empty() {
            let padding = ivec2(PADDING, 4);
            self.fill(Rect::at(at, extent(text) * self.character() + 2 * padding), PANEL);
            self.text(text, at + padding, self.scale, colour);
        }
    }

    fn panel(&mut self, inside: Rect) {
        let rect = inside.grown(PADDING);
        self.fill(rect, PANEL);
        let (min, max) = (rect.min, rect.max - 1);
        let corners = [min, ivec2(max.x, min.y), max, ivec2(min.x, max.y), min];
        let sides = corners.windows(2).map(|side| Overlay::Line {
            from: side[0],
            to: side[1],
            colour: TRIM,
        });
        self.overlays.extend(sides);
    }

    fn bar(&mut self, rect: Rect, part: f64, colour: Colour) {
        let full = Rect::at(
            rect.min,
            ivec2((f64::from(rect.size().x) * part).ceil() as i32, rect.size().y),
        );
        self.fill(rect.grown(1), Colour::BLACK);
        self.fill(full, colour);
        self.fill(
            Rect { min: full.min + ivec2(0, rect.size().y / 2), ..full },
            Colour::rgba(0, 0, 0, 48),
        );
    }

    fn fill(&mut self, rect: Rect, colour: Colour) {
        self.overlays.push(Overlay::Rect { rect, colour });
    }

    fn text(&mut self, text: &str, at: IVec2, scale: u8, colour: Colour) {
        let shadow = (at + i32::from(scale), Colour::rgba(0, 0, 0, 220));
        let layers = [shadow, (at, colour)];
        self.overlays.extend(layers.map(|(at, colour)| Overlay::Text {
            text: text.into(),
            at,
            scale,
            colour,
        }));
    }

    fn character(&self) -> IVec2 {
        Overlay::CHARACTER * i32::from(self.scale)
    }

    /// The pixel `height` above a place, unless fog hides that.
    fn above(&self, place: Place, height: f64) -> Option<IVec2> {
        let (scene, camera) = (&self.game.stage.scene, &self.game.stage.stroll.camera);
        let pixel = camera.to_screen(scene.map.grid(), self.size, place.position, place.z + height);
        let seen = scene.fog.get(scene.map.grid().cell_at(place.position)) != Fog::HIDDEN;
        seen.then_some(pixel.round().as_ivec2())
    }
}

/// The columns and rows that a text takes.
fn extent(text: &str) -> IVec2 {
    let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    ivec2(widest as i32, text.lines().count() as i32)
}

/// Breaks a text into lines, at spaces where it can.
fn wrap(text: &str, columns: i32) -> String {
    let (columns, mut lines) = (columns.max(8) as usize, Vec::new());
    for mut rest in text.lines().take(MOST_LINES) {
        while let Some((limit, next)) =
            rest.char_indices().nth(columns).filter(|_| lines.len() < MOST_LINES)
        {
            let end =
                rest[..limit + next.len_utf8()].rfind(' ').filter(|&end| end > 0).unwrap_or(limit);
            lines.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
        }
        lines.push(rest);
    }
    lines.truncate(MOST_LINES);
    lines.join("\n")
}
