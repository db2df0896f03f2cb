//! Text encodings. The editor works in UTF-8, so a file that declares another encoding can be edited
//! in place only while it is ASCII, which means the same in both.

/// The text of a file, if it is XML that can be saved in place.
pub fn as_editable_text(bytes: &[u8]) -> Option<&str> {
    let text = str::from_utf8(bytes).ok()?;
    let is_xml =
        text.trim_start_matches('\u{feff}').trim_start().starts_with('<') && !text.contains('\0');
    (is_xml && !conflicts_with_declaration(text)).then_some(text)
}

/// If `text` declares an encoding other than UTF-8, replaces its non-ASCII characters by references.
pub fn escape_for_declared_encoding(text: String) -> String {
    let escape =
        |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    if conflicts_with_declaration(&text) { text.chars().map(escape).collect() } else { text }
}

/// A byte order mark overrides the declaration, and does not match the prefix here.
fn conflicts_with_declaration(text: &str) -> bool {
    let Some((declaration, _)) = text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"))
    else {
        return false;
    };
    let declaration = declaration.to_ascii_lowercase().replace('-', "");
    declaration.contains("encoding") && !declaration.contains("utf8") && !text.is_ascii()
}
