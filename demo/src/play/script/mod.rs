//! A map's rhai script. It has no access to the game: a call returns [`ScriptCommand`]s to execute.

mod api;
mod command;
mod options;
mod sandbox;

use std::cell::RefCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow, ensure};
use isoframe::Source;
use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Position, Scope};

use self::api::{Constants, SharedState};
pub use self::command::{Command, ScriptCommand};
pub use self::options::{Moves, Options};
use self::sandbox::{ScriptResult, TIMEOUT_MESSAGE, Watchdog};

const MAX_FILE_BYTES: usize = 1 << 20;

/// The commands that a call issued, including those before an error, and whether it succeeded.
pub type CallOutput = (Vec<ScriptCommand>, Result<()>);

/// A compiled script. It is loaded again on each arrival at its map.
pub struct Script {
    path: PathBuf,
    text: String,
    ast: AST,
    /// Its top-level constants. `None` until its top-level statements have run.
    constants: RefCell<Option<Rc<Constants>>>,
}

/// Runs scripts, and keeps their counters.
pub struct Scripts {
    engine: Engine,
    state: Rc<RefCell<SharedState>>,
    watchdog: Rc<Watchdog>,
}

impl Scripts {
    pub fn new() -> Self {
        let (state, watchdog) = Default::default();
        let mut engine = sandbox::create_engine(&watchdog);
        api::register_functions(&mut engine, &state);
        Self { engine, state, watchdog }
    }

    pub fn load(&self, source: &dyn Source, path: &Path) -> Result<Script> {
        let name = path.display();
        let bytes = source.read(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, "{name} is larger than 1 MiB");
        let text = String::from_utf8(bytes).with_context(|| format!("{name} is not UTF-8"))?;
        let text = text.trim_prefix('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let ast = self.engine.compile(&text);
        let ast = ast.map_err(|error| locate_error(path, error.position(), error.err_type()))?;
        Ok(Script { path: path.into(), text, ast, constants: RefCell::new(None) })
    }

    /// Resets the time limit that the calls of one frame share.
    pub fn start_frame(&self) {
        self.watchdog.start_frame();
    }

    /// Runs the top-level statements, and keeps the constants that they define.
    pub fn run_top_level(&self, script: &Script, living_names: Vec<String>) -> CallOutput {
        // The functions that the statements call can already read the literal constants.
        let literals = script.ast.iter_literal_variables(true, false);
        script.set_constants(literals.map(|(name, _, value)| (name.into(), value)).collect());
        let mut scope = Scope::new();
        let run = || self.engine.run_ast_with_scope(&mut scope, &script.ast);
        let output = self.run_script(script, None, living_names, run);
        let mut constants = Constants::new();
        // The scope iterates from the newest definition, which shadows the others.
        for (name, _, value) in scope.iter_raw().filter(|&(_, is_constant, _)| is_constant) {
            constants.entry(name.into()).or_insert_with(|| value.clone());
        }
        script.set_constants(constants);
        output
    }

    /// Calls the function `name`, which has no parameters.
    pub fn call_function(
        &self,
        script: &Script,
        name: &str,
        living_names: Vec<String>,
    ) -> CallOutput {
        if !script.ast.iter_functions().any(|f| f.name == name && f.params.is_empty()) {
            let error = anyhow!("{}: it has no `fn {name}()`", script.path.display());
            return (Vec::new(), Err(error));
        }
        self.run_script(script, Some(name), living_names, || {
            let (options, scope) = (CallFnOptions::new().eval_ast(false), &mut Scope::new());
            self.engine
                .call_fn_with_options::<Dynamic>(options, scope, &script.ast, name, ())
                .map(drop)
        })
    }

    pub fn get_counter(&self, name: &str) -> i64 {
        self.state.borrow().get_counter(name)
    }

    pub fn reset_counters(&self) {
        self.state.borrow_mut().counters.clear();
    }

    fn run_script(
        &self,
        script: &Script,
        function: Option<&str>,
        living_names: Vec<String>,
        run: impl FnOnce() -> ScriptResult<()>,
    ) -> CallOutput {
        self.state.borrow_mut().living_names = living_names;
        self.state.borrow_mut().constants = script.constants.borrow().clone().unwrap_or_default();
        let result = self.watchdog.monitor_call(run);
        let commands = std::mem::take(&mut self.state.borrow_mut().commands);
        (commands, result.map_err(|error| script.convert_error(*error, function)))
    }
}

impl Script {
    pub fn has_run_top_level(&self) -> bool {
        self.constants.borrow().is_some()
    }

    /// Makes an error that names this script's file and the line of `position`.
    pub fn make_error(&self, position: Position, cause: impl Display) -> Error {
        locate_error(&self.path, position, cause)
    }

    fn set_constants(&self, constants: Constants) {
        self.constants.replace(Some(Rc::new(constants)));
    }

    /// Returns the innermost cause of `error` at the innermost known line, which defaults to that
    /// of the called `function`.
    fn convert_error(&self, mut error: EvalAltResult, function: Option<&str>) -> Error {
        let definition = function.and_then(|name| self.find_definition(name));
        let mut position = error.take_position().or_else(definition.unwrap_or(Position::NONE));
        while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = error {
            error = *inner;
            position = error.take_position().or_else(position);
        }
        match error {
            EvalAltResult::ErrorTooManyOperations(_) => self.make_error(position, TIMEOUT_MESSAGE),
            EvalAltResult::ErrorTerminated(message, _)
            | EvalAltResult::ErrorRuntime(message, _) => self.make_error(position, message),
            _ => self.make_error(position, error),
        }
    }

    fn find_definition(&self, function: &str) -> Option<Position> {
        let signature = format!("fn {function}(");
        let index = self.text.lines().position(|line| line.contains(&signature))?;
        Some(Position::new(u16::try_from(index + 1).ok()?, 0))
    }
}

fn locate_error(path: &Path, position: Position, cause: impl Display) -> Error {
    let line = position.line().map(|line| format!(":{line}")).unwrap_or_default();
    anyhow!("{}{line}: {cause:#}", path.display())
}
