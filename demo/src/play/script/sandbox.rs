//! Limits on a script's time and memory, and on what it can access.
//!
//! rhai limits the size of each value, but not their total, and it checks most results only after
//! it has built them. So a [`Watchdog`] also samples the clock and the process's resident memory.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, OptimizationLevel, Position,
};

pub(super) type ScriptResult<T> = Result<T, Box<EvalAltResult>>;

pub(super) const TIMEOUT_MESSAGE: &str = "the script ran for too long";
const MAX_OPERATIONS: u64 = 200_000;
const MAX_STRING_BYTES: usize = 1 << 16;
/// For all the calls of one frame. A few operations can take long, if each copies a large value.
const MAX_FRAME_TIME: Duration = Duration::from_millis(500);
const MAX_CALL_MEMORY_BYTES: usize = 64 << 20;
/// Reading the resident memory is a system call, which a shorter script call never makes.
const MEMORY_SAMPLE_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Watchdog {
    /// The time taken by the finished calls of this frame.
    frame_time: Cell<Duration>,
    /// The start of the current call, and the time after it at which memory is next sampled.
    current_call: Cell<Option<(Instant, Duration)>>,
    /// The first memory sample of the current call.
    baseline_bytes: Cell<Option<usize>>,
}

impl Watchdog {
    pub fn start_frame(&self) {
        self.frame_time.set(Duration::ZERO);
    }

    /// Runs `call` under the limits.
    pub fn monitor_call<T>(&self, call: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        self.current_call.set(Some((start, MEMORY_SAMPLE_INTERVAL)));
        self.baseline_bytes.set(None);
        let result = call();
        self.current_call.set(None);
        self.frame_time.update(|time| time + start.elapsed());
        result
    }

    /// Returns the error message if the current call has exceeded a limit.
    fn find_exceeded_limit(&self) -> Option<&'static str> {
        let (start, next_sample) = self.current_call.get()?;
        let elapsed = start.elapsed();
        if self.frame_time.get() + elapsed > MAX_FRAME_TIME {
            return Some(TIMEOUT_MESSAGE);
        }
        if elapsed < next_sample {
            return None;
        }
        let resident_bytes = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        let baseline_bytes = self.baseline_bytes.get().unwrap_or(resident_bytes);
        self.baseline_bytes.set(Some(baseline_bytes));
        if resident_bytes > baseline_bytes + MAX_CALL_MEMORY_BYTES {
            return Some("the script's values are too large: one call may use 64 MiB");
        }
        self.current_call.set(Some((start, elapsed + MEMORY_SAMPLE_INTERVAL)));
        None
    }
}

pub(super) fn create_engine(watchdog: &Rc<Watchdog>) -> Engine {
    let mut engine = Engine::new();
    engine.set_max_operations(MAX_OPERATIONS).set_max_call_levels(32).set_max_expr_depths(64, 64);
    engine.set_max_string_size(MAX_STRING_BYTES).set_max_array_size(4096).set_max_map_size(1024);
    engine.set_max_variables(256).disable_symbol("eval").disable_symbol("curry");
    // Captured values and constant folding would both bypass the size limits.
    engine.set_allow_anonymous_fn(false).set_optimization_level(OptimizationLevel::None);
    let watchdog = Rc::clone(watchdog);
    engine.on_progress(move |_| watchdog.find_exceeded_limit().map(Into::into));
    // The built-in `sleep` ignores every limit.
    let reject_sleep = || -> ScriptResult<()> { Err("a script cannot sleep: use `after`".into()) };
    engine.register_fn("sleep", move |_: i64| reject_sleep());
    engine.register_fn("sleep", move |_: f64| reject_sleep());
    override_unbounded_functions(&mut engine);
    engine
}

/// Overrides the built-in functions that can build hundreds of megabytes in a single operation.
fn override_unbounded_functions(engine: &mut Engine) {
    engine.register_fn("replace", replace_char);
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |array: Array| format_collection(array.into()));
        engine.register_fn(name, |map: Map| format_collection(map.into()));
    }
    engine.register_fn("to_json", |map: Map| {
        check_string_size(count_name_bytes_in_map(&map)).map(|()| rhai::format_map_as_json(&map))
    });
}

fn replace_char(text: &mut ImmutableString, target: char, replacement: &str) -> ScriptResult<()> {
    let match_count = text.matches(target).count();
    let kept_length = text.len() - match_count * target.len_utf8();
    check_string_size(match_count.saturating_mul(replacement.len()).saturating_add(kept_length))?;
    *text = text.replace(target, replacement).into();
    Ok(())
}

fn format_collection(value: Dynamic) -> ScriptResult<String> {
    check_string_size(count_name_bytes(&value)).map(|()| value.to_string())
}

/// Returns the total length of the map keys and function names in `value`, which rhai's size limits
/// do not count.
fn count_name_bytes(value: &Dynamic) -> usize {
    let in_array = || Some(value.read_lock::<Array>()?.iter().map(count_name_bytes).sum());
    let in_map = || Some(count_name_bytes_in_map(&*value.read_lock::<Map>()?));
    let in_pointer = || Some(value.read_lock::<FnPtr>()?.fn_name().len());
    in_array().or_else(in_map).or_else(in_pointer).unwrap_or(0)
}

fn count_name_bytes_in_map(map: &Map) -> usize {
    map.iter().map(|(key, value)| key.len() + count_name_bytes(value)).sum()
}

fn check_string_size(byte_count: usize) -> ScriptResult<()> {
    if byte_count <= MAX_STRING_BYTES {
        return Ok(());
    }
    Err(EvalAltResult::ErrorDataTooLarge("Length of string".into(), Position::NONE).into())
}
