//! Text decoding, and the choice between the XML and the JSON parser.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::element::{Document, Element};
use super::{json, xml};
use crate::formats::error::{Cause, FilePlace, LoadError, LoadResult, quote_text};
use crate::formats::tmx::PathRebaser;

/// Decodes and parses a file, and passes its root element to `read_root`.
pub fn parse_file<T>(
    path: &Path,
    bytes: &[u8],
    rebaser: Option<&PathRebaser>,
    read_root: impl FnOnce(&Element) -> LoadResult<T>,
) -> LoadResult<T> {
    let document = decode_document(path, bytes, rebaser)?;
    read_root(&parse_document(&document)?)
}

/// Decodes `bytes` as the byte order mark says, or else the XML declaration, or else as UTF-8.
pub fn decode_document<'a>(
    path: &'a Path,
    bytes: &'a [u8],
    rebaser: Option<&'a PathRebaser>,
) -> LoadResult<Document<'a>> {
    let declared = find_declared_encoding(bytes);
    let declared = declared.map_err(|cause| LoadError::new(path, FilePlace::Line(1), cause))?;
    let (text, encoding, has_errors) = declared.decode(bytes);
    let document = Document { path, text, rebaser };
    if has_errors && is_markup(&document) {
        let offset = document.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = format!("the text is not {}: save it as UTF-8", encoding.name());
        return Err(document.make_error(offset, Cause::Malformed(message)));
    }
    Ok(document)
}

fn find_declared_encoding(bytes: &[u8]) -> Result<&'static Encoding, Cause> {
    if !bytes.starts_with(b"<?xml") {
        return Ok(UTF_8);
    }
    let (mut reader, mut buffer) = (Reader::from_reader(bytes), Vec::new());
    let Ok(Event::Decl(declaration)) = reader.read_event_into(&mut buffer) else {
        return Ok(UTF_8);
    };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(UTF_8) };
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        // This maps UTF-16 to UTF-8, since the declaration was readable as single bytes.
        Some(encoding) => Ok(encoding.output_encoding()),
        None if bytes.is_ascii() => Ok(UTF_8),
        None => Err(Cause::Unsupported(format!(
            "the encoding {} is unknown: save the file as UTF-8",
            quote_text(&label)
        ))),
    }
}

/// Whether the document starts as XML or JSON does.
pub fn is_markup(document: &Document) -> bool {
    document.text.trim_start().starts_with(['<', '{'])
}

pub fn parse_document<'a>(document: &'a Document<'a>) -> LoadResult<Element<'a>> {
    let message = match document.text.trim_start().chars().next() {
        Some('<') => return xml::parse_document(document),
        Some('{') => return json::parse_document(document),
        Some(_) => "the file is in no known format: XML starts with < and JSON with {",
        None => "the file is empty",
    };
    Err(LoadError::for_file(document.path, Cause::Malformed(message.into())))
}
