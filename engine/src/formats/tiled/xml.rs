//! Parses XML into an element tree that borrows from the document.

use std::borrow::Cow;
use std::error::Error;

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::element::{Document, Element};
use crate::formats::error::{Cause, LoadError, LoadResult, quote_text};

pub fn parse_document<'a>(document: &'a Document<'a>) -> LoadResult<Element<'a>> {
    let mut reader = Reader::from_str(&document.text);
    reader.config_mut().expand_empty_elements = true;
    let mut stack: Vec<Element> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event();
        match event.map_err(|e| make_syntax_error(document, reader.error_position() as usize, e))? {
            Event::Start(tag) => {
                document.check_depth(stack.len(), offset)?;
                stack.push(parse_start_tag(document, offset, &tag)?);
            }
            Event::End(_) => match (stack.pop(), stack.last_mut()) {
                (Some(child), Some(parent)) => append_child(parent, child),
                (Some(root), None) => return Ok(root),
                (None, _) => return Err(make_syntax_error(document, offset, "unmatched end tag")),
            },
            Event::Text(text) => append_text(&mut stack, text.into_inner()),
            Event::CData(text) => append_text(&mut stack, text.into_inner()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let text = escape::unescape(&reference);
                let text = text.map_err(|error| make_syntax_error(document, offset, error))?;
                append_text(&mut stack, text.into_owned().into());
            }
            Event::Eof => return Err(make_truncation_error(document, stack.last())),
            _ => {}
        }
    }
}

fn parse_start_tag<'a>(
    document: &'a Document<'a>,
    offset: usize,
    tag: &BytesStart,
) -> LoadResult<Element<'a>> {
    // Sliced from the document again, so that names and values outlive the event.
    let content = document.find_offset(tag).and_then(|i| document.text.get(i..i + tag.len()));
    let content = content.ok_or_else(|| make_syntax_error(document, offset, "misplaced tag"))?;
    let name = &content[..tag.name().0.len()];
    let mut element = Element::new(document, offset, name);
    for attribute in Attributes::new(content, name.len()).with_checks(false) {
        let attribute = attribute.map_err(|error| make_syntax_error(document, offset, error))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| make_syntax_error(document, offset, error))?;
        element.attributes.push((attribute.key.0.into(), value));
    }
    Ok(element)
}

fn append_child<'a>(parent: &mut Element<'a>, child: Element<'a>) {
    // Cells that are stored as elements become CSV, which takes a fiftieth of the memory.
    if child.name == "tile" && matches!(parent.name, "data" | "chunk") {
        parent.text.to_mut().extend([child.get("gid").unwrap_or("0"), ","]);
    } else {
        parent.children.push(child);
    }
}

fn append_text<'a>(stack: &mut [Element<'a>], text: Cow<'a, str>) {
    let has_text = |name| matches!(name, "data" | "chunk" | "property" | "item" | "text");
    match stack.last_mut().filter(|element| has_text(element.name)) {
        Some(element) if element.text.is_empty() => element.text = text,
        Some(element) => element.text.to_mut().push_str(&text),
        None => {}
    }
}

fn make_syntax_error(
    document: &Document,
    offset: usize,
    error: impl Into<Box<dyn Error>>,
) -> LoadError {
    // The parser's own message gives only the kind of error; its source has the details.
    let error = error.into();
    let message = format!("invalid XML: {:.200}", error.source().unwrap_or(&*error).to_string());
    document.make_error(offset, Cause::Malformed(message))
}

fn make_truncation_error(document: &Document, open_element: Option<&Element>) -> LoadError {
    let message = match open_element {
        Some(element) => format!("the file is truncated inside {}", quote_text(element.name)),
        None => "the file is truncated before its root element".into(),
    };
    document.make_error(document.text.len(), Cause::Malformed(message))
}
