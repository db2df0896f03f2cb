//! The way through the built-in adventure.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use isoframe::{Level, Place, dvec2};

use super::film::Film;
use super::player::Player;
use crate::play::game::Game;
use crate::play::stage::Stage;
use crate::window::{Event, Key};

pub fn play(player: &mut Player) -> Result<()> {
    village(player)?;
    inn(player)?;
    hills(player)?;
    ambush(player)?;
    dungeon(player)?;
    ensure!(player.game.story.ending.is_some(), "the tour did not reach the ending");
    Ok(())
}

fn village(player: &mut Player) -> Result<()> {
    player.wait(30)?;
    player.scene("village")?;
    player.hold(&[Key::Down], 20)?;
    use_actor(player, "elder")?;
    player.scene("elder")?;
    let well = player.game.stage.place("villager")?.position + dvec2(1.5, -2.5);
    player.point_at(well.into(), 16.0)?;
    player.scene("outline")?;
    player.rest_mouse();
    player.tap(Key::C);
    player.tap(Key::C);
    player.wait(60)?;
    player.scene("crowd")?;
    player.tap(Key::X);
    player.send(Event::Wheel(-2.0));
    player.wait(30)?;
    player.scene("zoomed-out")?;
    player.send(Event::Wheel(2.0));
    walk_by(player, "from_house", 0.0, -5.0)?;
    player.wait(20)?;
    player.scene("behind-the-inn")
}

fn inn(player: &mut Player) -> Result<()> {
    walk(player, "enter_house")?;
    walk(player, "talk")?;
    player.wait(20)?;
    player.scene("inn")?;
    walk(player, "leave")
}

fn hills(player: &mut Player) -> Result<()> {
    walk_by(player, "lookout", -8.0, 0.0)?;
    player.scene("over-the-bridge")?;
    player.tap(Key::G);
    player.scene("debug")?;
    player.tap(Key::G);
    use_actor(player, "chest")?;
    player.rest_mouse();
    walk_by(player, "fight", 0.0, 12.0)?;
    player.scene("under-the-bridge")
}

fn ambush(player: &mut Player) -> Result<()> {
    walk(player, "fight")?;
    player.tap(Key::Down);
    player.wait(20)?;
    player.send(Event::Wheel(2.0));
    player.wait(30)?;
    if player.records.animation.is_some() {
        player.film = Some(Film::new(&player.view)?);
    }
    player.until("all six levels on one tile", |player| {
        player.tap(Key::E);
        player.frame(true)?;
        Ok(levels_on_heros_tile(&player.game) == 6)
    })?;
    player.snap("six-levels")?;
    fight(player)?;
    if let Some((film, path)) = player.film.take().zip(player.records.animation.as_ref()) {
        film.save(path, &player.game.files.arguments.inputs)?;
    }
    player.send(Event::Wheel(-2.0));
    walk(player, "enter_dungeon")
}

fn dungeon(player: &mut Player) -> Result<()> {
    player.wait(30)?;
    player.scene("stairs")?;
    walk(player, "spikes")?;
    player.scene("trap")?;
    walk(player, "encounter")?;
    player.hold(&[Key::Space], 90)?;
    player.scene("hall")?;
    fight(player)?;
    walk(player, "guardian")?;
    player.hold(&[Key::Up, Key::Right], 50)?;
    player.wait(50)?;
    point_at_actor(player, "ogre")?;
    player.click();
    player.scene("guardian")?;
    let mut foes = player.game.stage.actors.iter().filter(|actor| actor.is_foe());
    ensure!(foes.any(|foe| foe.health < foe.options.health), "a click did not wound the ogre");
    player.rest_mouse();
    fight(player)?;
    use_actor(player, "chest")?;
    player.wait(30)?;
    player.scene("treasure")?;
    player.tap(Key::M);
    player.scene("map")?;
    player.tap(Key::M);
    player.rest_mouse();
    walk(player, "ending")?;
    player.wait(30)?;
    player.scene("ending")
}

fn walk(player: &mut Player, place: &str) -> Result<()> {
    walk_by(player, place, 0.0, 0.0)
}

/// Walks to a named place, moved by some cells.
fn walk_by(player: &mut Player, name: &str, x: f64, y: f64) -> Result<()> {
    let stage = &player.game.stage;
    let (place, grid) = (stage.place(name)?, stage.scene.map.grid());
    let place = stage.stroll.ground.nearest(place).unwrap_or(place);
    player.walk_to(Place {
        position: grid.centre(grid.cell_at(place.position + dvec2(x, y))),
        ..place
    })
}

/// Clicks on an actor, and waits until the hero is there.
fn use_actor(player: &mut Player, name: &str) -> Result<()> {
    player.wait(30)?;
    point_at_actor(player, name)?;
    player.click();
    player.wait(2)?;
    player.until(name, |player| Ok(player.game.stage.stroll.hero.route().len() == 0))?;
    player.wait(40)?;
    point_at_actor(player, name)
}

fn point_at_actor(player: &mut Player, name: &str) -> Result<()> {
    let actor = player.game.stage.actors.iter().find(|actor| actor.options.name == name);
    let actor = actor.with_context(|| format!("the tour found no {name}"))?;
    player.point_at(actor.walker.place, actor.costume.height / 2.0)
}

/// Goes for the nearest foe, casting spells, until none is near.
fn fight(player: &mut Player) -> Result<()> {
    player.until("a fight", |player| {
        let Stage { actors, stroll, .. } = &player.game.stage;
        let distance = |foe: &Place| foe.position.distance(stroll.hero.place.position);
        let foes = actors.iter().filter(|actor| actor.is_foe()).map(|foe| foe.walker.place);
        let nearest = foes.min_by_key(|foe| distance(foe).to_bits());
        let Some(foe) = nearest.filter(|foe| distance(foe) < 13.0) else { return Ok(true) };
        if distance(&foe) < 8.0 && stroll.ground.sees(stroll.hero.place, foe) {
            player.tap(Key::Space);
            player.tap(Key::E);
        } else if stroll.hero.route().len() == 0 {
            player.click_towards(foe)?;
        }
        Ok(false)
    })?;
    player.wait(40)
}

fn levels_on_heros_tile(game: &Game) -> usize {
    let (scene, grid) = (&game.stage.scene, game.stage.scene.map.grid());
    let tile = grid.cell_at(game.stage.stroll.hero.place.position);
    // A burst is only a spark at first, and then hides the hero.
    let grown = scene
        .sprites
        .iter()
        .filter(|sprite| !matches!(scene.time - sprite.started, ..55 | 110..500));
    let levels =
        grown.filter(|sprite| grid.cell_at(sprite.position) == tile).filter_map(|sprite| {
            scene.art.info(sprite.art).and_then(|info| info.traits.or(info.tileset_traits).level)
        });
    levels.filter(|&level| level != Level::Overhead).collect::<BTreeSet<_>>().len()
}
