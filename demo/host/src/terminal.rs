//! Sanitizes text from files for display in a terminal or a window title.

/// Escapes the control characters of `text`, so that a file cannot send terminal escape sequences.
pub fn escape_controls(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { String::from(c) };
    text.chars().map(escape).collect()
}
