//! The functions that scripts can call.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::rc::Rc;

use rhai::{Dynamic, Engine, Map, NativeCallContext, Position};

use super::command::{Command, ScriptCommand};
use super::options::Options;
use super::sandbox::ScriptResult;

const MAX_COMMANDS: usize = 1000;
const MAX_COUNTERS: usize = 1000;
const MAX_COUNTER_NAME_BYTES: usize = 100;

pub(super) type Constants = BTreeMap<String, Dynamic>;
type StateHandle = Rc<RefCell<SharedState>>;

/// The state that the registered functions share with the game.
#[derive(Default)]
pub(super) struct SharedState {
    /// The commands of the current call.
    pub commands: Vec<ScriptCommand>,
    /// The counters, which last for the whole adventure.
    pub counters: BTreeMap<String, i64>,
    /// The name of each sprite that was alive when the call began.
    pub living_names: Vec<String>,
    /// The top-level constants of the running script.
    pub constants: Rc<Constants>,
}

pub(super) fn register_functions(engine: &mut Engine, state: &StateHandle) {
    register_commands(engine, state);
    register_queries(engine, state);
    register_print(engine, state);
    register_constants(engine, state);
}

fn register_commands(engine: &mut Engine, state: &StateHandle) {
    /// Registers a function that issues a command.
    macro_rules! command {
        ($name:literal, |$($argument:ident: $kind:ty),*| $command:expr) => {{
            let state = Rc::clone(state);
            engine.register_fn($name, move |call: NativeCallContext, $($argument: $kind),*| -> ScriptResult<()> {
                state.borrow_mut().push_command($command, call.call_position())
            });
        }};
    }
    command!("say", |text: String| Command::Say { speaker: String::new(), text });
    command!("say", |speaker: String, text: String| Command::Say { speaker, text });
    command!("goal", |text: String| Command::Goal(text));
    command!("win", |text: String| Command::Win(text));
    command!("travel", |map: String| Command::Travel { map: validate_path(map)?, place: None });
    command!("travel", |map: String, place: String| Command::Travel {
        map: validate_path(map)?,
        place: Some(place)
    });
    command!("spawn_at", |kind: String, place: String| make_spawn(kind, place, Map::new())?);
    command!("spawn_at", |kind: String, place: String, map: Map| make_spawn(kind, place, map)?);
    command!("animate", |name: String, animation: String| Command::Animate { name, animation });
    command!("dismiss", |name: String| Command::Remove(name));
    command!("heal", |points: i64| Command::Health(points));
    command!("hurt", |points: i64| Command::Health(points.saturating_neg()));
    command!("after", |delay: i64, function: String| Command::After {
        milliseconds: delay.max(0) as u64,
        function
    });
}

fn register_queries(engine: &mut Engine, state: &StateHandle) {
    let [add, count, has, first, alive] = [state; 5].map(Rc::clone);
    engine.register_fn("add", move |name: &str, amount: i64| {
        add.borrow_mut().add_to_counter(name, amount).map(drop)
    });
    engine.register_fn("count", move |name: &str| count.borrow().get_counter(name));
    engine.register_fn("has", move |name: &str| has.borrow().get_counter(name) > 0);
    engine.register_fn("first", move |name: &str| {
        first.borrow_mut().add_to_counter(name, 1).map(|sum| sum == 1)
    });
    engine.register_fn("alive", move |name: &str| {
        alive.borrow().living_names.iter().filter(|other| *other == name).count() as i64
    });
}

/// The built-in `print` would write control characters to the terminal.
fn register_print(engine: &mut Engine, state: &StateHandle) {
    let state = Rc::clone(state);
    let print = move |text: &str| {
        _ = state.borrow_mut().push_command(Command::Print(text.into()), Position::NONE);
    };
    engine.on_print(print.clone()).on_debug(move |text, _, _| print(text));
}

/// A rhai function sees only its own scope, so a name that is not in it falls back to a constant.
fn register_constants(engine: &mut Engine, state: &StateHandle) {
    let state = Rc::clone(state);
    #[allow(deprecated, reason = "rhai marks this API as volatile, not as deprecated")]
    engine.on_var(move |name, _, context| {
        let constants = &state.borrow().constants;
        Ok(constants.get(name).filter(|_| !context.scope().contains(name)).cloned())
    });
}

fn make_spawn(kind: String, place: String, options: Map) -> ScriptResult<Command> {
    let options = Box::new(Options::from_map(&kind, options)?);
    Ok(Command::Spawn { kind: validate_path(kind)?, place, options })
}

/// Checks that `path` stays within the adventure's directory, and normalises its separators.
fn validate_path(path: String) -> ScriptResult<String> {
    let path = path.replace('\\', "/");
    let is_inside = |component| matches!(component, Component::Normal(_) | Component::CurDir);
    if path.is_empty() || !Path::new(&path).components().all(is_inside) {
        return Err(format!("\"{path}\" is outside the adventure's directory").into());
    }
    Ok(path)
}

impl SharedState {
    pub fn get_counter(&self, name: &str) -> i64 {
        self.counters.get(name).copied().unwrap_or(0)
    }

    fn push_command(&mut self, command: Command, position: Position) -> ScriptResult<()> {
        if self.commands.len() == MAX_COMMANDS {
            return Err(format!("one call may issue at most {MAX_COMMANDS} commands").into());
        }
        let is_travel = |command: &Command| matches!(command, Command::Travel { .. });
        if is_travel(&command) && self.commands.iter().any(|issued| is_travel(&issued.command)) {
            return Err("one call may travel at most once".into());
        }
        self.commands.push(ScriptCommand { command, position });
        Ok(())
    }

    fn add_to_counter(&mut self, name: &str, amount: i64) -> ScriptResult<i64> {
        let is_full = self.counters.len() == MAX_COUNTERS && !self.counters.contains_key(name);
        if is_full || name.len() > MAX_COUNTER_NAME_BYTES {
            let limits =
                format!("{MAX_COUNTERS} counters, with names of {MAX_COUNTER_NAME_BYTES} bytes");
            return Err(format!("an adventure has at most {limits}").into());
        }
        let sum = self.get_counter(name).saturating_add(amount);
        self.counters.insert(name.into(), sum);
        Ok(sum)
    }
}
