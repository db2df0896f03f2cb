//! One map in play: its scene, its script, and everyone on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use isoframe::{Colour, Fog, IVec2, Light, Place, Scene, Sight, Source, Value};

use super::actor::{Actor, scatter};
use super::costume::Costume;
use super::crowd::Crowd;
use super::files::Files;
use super::script::{Options, Script, Scripts};
use super::spells::Spells;
use super::stroll::{HERO, Stroll};

const MOST_ACTORS: usize = 2000;
/// How far the hero sees in fog, in cells.
const SIGHT: f64 = 14.0;
const LANTERN: Colour = Colour::rgb(150, 116, 76);

/// Where on a map the hero arrives.
#[derive(Clone)]
pub enum Arrival {
    Start,
    Named(String),
    At(Place),
}

pub struct Stage {
    pub path: PathBuf,
    pub scene: Scene,
    pub stroll: Stroll,
    pub script: Option<Rc<Script>>,
    pub actors: Vec<Actor>,
    pub spells: Spells,
    pub crowd: Crowd,
    pub dice: Rng,
    /// Script functions, each with the time at which it is called.
    pub timers: Vec<(u64, String)>,
    costumes: BTreeMap<String, Rc<Costume>>,
    lamps: Vec<Light>,
    /// On a map with fog, the hero's sight and the cell that it last looked from.
    sight: Option<(Sight, Option<IVec2>)>,
    last_id: u64,
}

impl Stage {
    /// Opens a map, without its script.
    pub fn open(files: &Files, path: &Path, arrival: &Arrival) -> Result<Self> {
        let mut scene = files.open(path)?;
        let hero = files.costume(&mut scene, path, "hero")?;
        let spells = Spells::new(|kind| Ok(files.costume(&mut scene, path, kind)?.idle))?;
        let place = match arrival {
            Arrival::Start => None,
            Arrival::Named(name) => Some(find_place(&scene, path, name)?),
            Arrival::At(place) => Some(*place),
        };
        let stroll =
            Stroll::new(&scene, hero, place).with_context(|| path.display().to_string())?;
        let property = |name| scene.map.properties.get(name);
        let foggy = property("fog").and_then(Value::as_bool) == Some(true);
        scene.apply_map_lighting();
        scene.fog.fill(if foggy { Fog::HIDDEN } else { Fog::CLEAR });
        Ok(Self {
            path: path.into(),
            lamps: std::mem::take(&mut scene.lights),
            sight: foggy.then(|| (Sight::new(SIGHT), None)),
            scene,
            stroll,
            spells,
            script: None,
            actors: Vec::new(),
            crowd: Crowd::default(),
            dice: Rng::with_seed(1),
            timers: Vec::new(),
            costumes: BTreeMap::new(),
            last_id: HERO,
        })
    }

    /// Loads the script that the map names, or else any that has the map's own name.
    pub fn load_script(&mut self, files: &Files, scripts: &Scripts) -> Result<()> {
        let named = self.scene.map.properties.get("script").and_then(Value::as_text);
        let path = match named.filter(|name| !name.is_empty()) {
            Some(name) => self.path.with_file_name(name.replace('\\', "/")),
            None => self.path.with_extension("rhai"),
        };
        if named.is_some_and(|name| !name.is_empty()) || files.read(&path).is_ok() {
            self.script = Some(Rc::new(scripts.load(files, &path)?));
        }
        Ok(())
    }

    pub fn costume(&mut self, files: &Files, kind: &str) -> Result<Rc<Costume>> {
        if !self.costumes.contains_key(kind) {
            let costume = files.costume(&mut self.scene, &self.path, kind)?;
            self.costumes.insert(kind.into(), Rc::new(costume));
        }
        Ok(Rc::clone(&self.costumes[kind]))
    }

    /// The object with this name, or where the hero is.
    pub fn place(&self, name: &str) -> Result<Place> {
        if name == "hero" {
            Ok(self.stroll.hero.place)
        } else {
            find_place(&self.scene, &self.path, name)
        }
    }

    pub fn spawn(
        &mut self,
        files: &Files,
        kind: &str,
        place: &str,
        options: Options,
    ) -> Result<()> {
        let room = self.actors.len() + options.count <= MOST_ACTORS;
        ensure!(room, "a map holds at most {MOST_ACTORS} spawned sprites");
        let (costume, mut middle) = (self.costume(files, kind)?, self.place(place)?);
        middle.position += options.offset;
        let options = Rc::new(options);
        for index in 0..options.count {
            self.last_id += 1;
            let phase = (index as f64 + self.dice.f64()) / options.count as f64;
            let home = self.home(middle, &options);
            let mut actor =
                Actor::new(self.last_id, Rc::clone(&costume), Rc::clone(&options), home, phase);
            if let Some(name) = &options.animation {
                ensure!(actor.play(name, self.scene.time), "{kind} has no animation \"{name}\"");
            }
            self.actors.push(actor);
        }
        Ok(())
    }

    pub fn actor(&self, id: u64) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id == id)
    }

    /// Relights the scene, and clears the fog where the hero sees.
    pub fn light(&mut self) {
        let (scene, hero) = (&mut self.scene, self.stroll.hero.place);
        scene.lights.clear();
        for (index, lamp) in self.lamps.iter().enumerate() {
            let flicker = Rng::with_seed(scene.time / 100 * 64 + index as u64).f32();
            scene.lights.push(Light { radius: lamp.radius * (0.97 + 0.06 * flicker), ..*lamp });
        }
        scene.lights.push(Light { position: hero.position, radius: 260.0, colour: LANTERN });
        let cell = scene.map.grid().cell_at(hero.position);
        if let Some((sight, from)) = &mut self.sight
            && from.replace(cell) != Some(cell)
        {
            sight.look(&self.stroll.ground, hero, &mut scene.fog);
        }
    }

    /// Where one of a group starts. Those who fly spread out by flying.
    fn home(&mut self, middle: Place, options: &Options) -> Place {
        if options.moves.flies() {
            return middle;
        }
        let position = middle.position + scatter(&mut self.dice, options.spread);
        self.stroll.ground.nearest(Place { position, ..middle }).unwrap_or(middle)
    }
}

/// The middle of the first object with this name.
fn find_place(scene: &Scene, map: &Path, name: &str) -> Result<Place> {
    let mut layers = scene.map.layers().iter();
    let place = layers.find_map(|layer| {
        let (_, object) =
            layer.objects().find(|(_, object)| object.name.eq_ignore_ascii_case(name))?;
        Some(Place::of_object(scene, layer, object))
    });
    place.with_context(|| format!("{} has no object named \"{name}\"", map.display()))
}
