use std::fmt;

/// One line of the report.
pub struct Measurement {
    title: String,
    value: f64,
    unit: &'static str,
    /// The times from which `value` is derived.
    pub detail: String,
}

impl Measurement {
    pub fn new(title: impl Into<String>, value: f64, unit: &'static str) -> Self {
        Self { title: title.into(), value, unit, detail: String::new() }
    }

    pub fn from_ratio(title: impl Into<String>, time_ms: f64, baseline_ms: f64) -> Self {
        let detail = format!("{time_ms:.3} ms / {baseline_ms:.3} ms");
        Self { detail, ..Self::new(title, time_ms / baseline_ms, "x") }
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { title, value, unit, detail } = self;
        write!(f, "{title:<58} {value:>7.2}{unit:<4} {detail}")
    }
}
