//! Parses text into the lossless tree.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Element, Node};

const MAX_DEPTH: usize = 512;

/// Why a document could not be parsed.
#[derive(Debug, thiserror::Error)]
#[error("malformed XML: {0}")]
pub struct XmlError(String);

impl Element {
    /// Parses a document. The root element is among the children of the result.
    pub fn parse_document(text: &str) -> Result<Self, XmlError> {
        let body = text.trim_start_matches('\u{feff}');
        let mut current = Self::from_start_tag(String::new());
        current.leading_whitespace = text[..text.len() - body.len()].into();
        let (mut reader, mut ancestors) = (Reader::from_str(body), Vec::new());
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| XmlError(error.to_string()))?;
            let raw = &body[start..reader.buffer_position() as usize];
            match event {
                Event::Start(_) if ancestors.len() == MAX_DEPTH => {
                    return Err(XmlError(format!(
                        "elements are nested more than {MAX_DEPTH} deep"
                    )));
                }
                Event::Start(_) => {
                    let child = current.begin_child(&raw[..raw.len() - 1]);
                    ancestors.push(std::mem::replace(&mut current, child));
                }
                Event::Empty(_) => {
                    let child = current.begin_child(&raw[..raw.len() - 2]);
                    current.children.push(Node::Element(child.into()));
                }
                Event::End(_) => {
                    let parent = ancestors
                        .pop()
                        .ok_or_else(|| XmlError(format!("{raw} has no start tag")))?;
                    let child =
                        Self { end_tag: raw.into(), ..std::mem::replace(&mut current, parent) };
                    current.children.push(Node::Element(child.into()));
                }
                Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => {
                    current.children.push(Node::Text(raw.into()));
                }
                Event::Eof if ancestors.is_empty() => return Ok(current),
                Event::Eof => return Err(XmlError(format!("<{}> has no end tag", current.name()))),
                _ => current.children.push(Node::Markup(raw.into())),
            }
        }
    }

    /// Creates an element that takes over the whitespace at the end of `children`.
    fn begin_child(&mut self, start_tag: &str) -> Self {
        let mut child = Self::from_start_tag(start_tag.into());
        if let Some(Node::Text(whitespace)) = self.children.pop_if(|last| last.is_whitespace()) {
            child.leading_whitespace = whitespace.to_string();
        }
        child
    }
}
