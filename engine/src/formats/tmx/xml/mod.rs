//! A lossless, writable XML tree: a parsed document is serialized to the same bytes.
//!
//! The tree is persistent. Clones share their elements, and an edit copies only the path from the
//! root to the changed element. A new element is indented like its siblings, or else by one space
//! more than its parent, as in Tiled. The children of an element with no line of its own stay on
//! that line.

mod attributes;
mod parse;

use std::fmt::{self, Display, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use parse::XmlError;

/// Identifies an element across moves, edits and clones of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ElementId(u64);

impl ElementId {
    /// An id that differs from all earlier ones.
    pub fn generate() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self(NEXT_ID.fetch_add(1, Ordering::Relaxed))
    }
}

/// A child of an element.
#[derive(Clone, PartialEq, Eq)]
pub enum Node {
    /// Character data, still escaped.
    Text(Arc<str>),
    /// A comment, a declaration or a processing instruction.
    Markup(Arc<str>),
    /// An element.
    Element(Arc<Element>),
}

impl Node {
    /// The element, if it is one.
    pub fn as_element(&self) -> Option<&Arc<Element>> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }

    fn is_whitespace(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim_ascii().is_empty())
    }
}

/// An element, or a document, which is an element without tags.
#[derive(Clone, PartialEq, Eq)]
pub struct Element {
    id: ElementId,
    /// Owned by the element, so that removing it removes its line.
    leading_whitespace: String,
    /// Without its `>` or `/>`.
    start_tag: String,
    /// Its content.
    pub children: Vec<Node>,
    /// As parsed. Empty for a new or a self-closing element.
    end_tag: String,
}

impl Element {
    /// An empty element with no line of its own.
    pub fn new(name: &str) -> Self {
        Self::from_start_tag(format!("<{name}"))
    }

    /// An empty root element, to be serialized by [`Element::to_document`].
    pub fn new_root(name: &str) -> Self {
        Self { leading_whitespace: "\n".into(), ..Self::new(name) }
    }

    fn from_start_tag(start_tag: String) -> Self {
        let (leading_whitespace, children, end_tag) = Default::default();
        Self { id: ElementId::generate(), leading_whitespace, start_tag, children, end_tag }
    }

    /// Serializes a root element, after an XML declaration.
    pub fn to_document(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>{self}\n")
    }

    /// Its id.
    pub fn id(&self) -> ElementId {
        self.id
    }

    /// Its tag name.
    pub fn name(&self) -> &str {
        let tag = self.start_tag.get(1..).unwrap_or_default();
        tag.split_ascii_whitespace().next().unwrap_or_default()
    }

    /// The line ending and the indentation before it. Empty if it has no line of its own.
    pub fn line_prefix(&self) -> &str {
        let whitespace = &self.leading_whitespace;
        let line_feed = whitespace.rfind('\n').unwrap_or(whitespace.len());
        &whitespace[line_feed - usize::from(whitespace[..line_feed].ends_with('\r'))..]
    }

    /// Its own character data, unescaped.
    pub fn text(&self) -> String {
        let unescape = |raw: &str| match raw.strip_prefix("<![CDATA[") {
            Some(data) => data.trim_end_matches("]]>").to_owned(),
            None => quick_xml::escape::unescape(raw).map_or(raw.into(), String::from),
        };
        let get_text =
            |node: &Node| if let Node::Text(raw) = node { Some(unescape(raw)) } else { None };
        self.children.iter().filter_map(get_text).collect()
    }

    /// Appends character data.
    pub fn append_text(&mut self, text: &str) {
        self.children.push(Node::Text(escape_text(text).into()));
    }

    /// Its child elements.
    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Arc<Self>> {
        self.children.iter().filter_map(Node::as_element)
    }

    /// Its child elements with the tag `name`.
    pub fn find_children<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Arc<Self>> {
        self.elements().filter(move |child| child.name() == name)
    }

    /// The child elements that match `predicate`. The others stay shared.
    pub fn elements_mut(
        &mut self,
        predicate: impl Fn(&Self) -> bool,
    ) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(move |node| match node {
            Node::Element(child) if predicate(child) => Some(Arc::make_mut(child)),
            _ => None,
        })
    }

    /// The first child with the tag `name` that matches `predicate`, or else a new one at `index`.
    pub fn get_or_insert_child(
        &mut self,
        name: &str,
        index: usize,
        predicate: impl Fn(&Self) -> bool,
    ) -> &mut Self {
        let is_match = |node: &Node| {
            node.as_element().is_some_and(|child| child.name() == name && predicate(child))
        };
        match self.children.iter().position(is_match) {
            Some(found_index) => self.get_element_mut(found_index),
            None => self.insert_element(index, Self::new(name)),
        }
    }

    /// Appends an empty element with the tag `name`, and returns it.
    pub fn append_child(&mut self, name: &str) -> &mut Self {
        self.append_element(Self::new(name))
    }

    /// Appends `child`, and returns it. Its own content is not reindented.
    pub fn append_element(&mut self, child: Self) -> &mut Self {
        self.insert_element(usize::MAX, child)
    }

    /// Inserts `child` at `index` of `children`, or last if `index` is past the end, and returns it.
    pub fn insert_element(&mut self, index: usize, mut child: Self) -> &mut Self {
        child.leading_whitespace = match self.elements().next_back() {
            Some(sibling) => sibling.line_prefix().into(),
            None if self.line_prefix().is_empty() => String::new(),
            None => format!("{} ", self.line_prefix()),
        };
        if self.children.is_empty() {
            self.children.push(Node::Text(self.line_prefix().into()));
        }
        let has_trailing_whitespace = self.children.last().is_some_and(Node::is_whitespace);
        let index = index.min(self.children.len() - usize::from(has_trailing_whitespace));
        self.children.insert(index, Node::Element(child.into()));
        self.get_element_mut(index)
    }

    /// Removes the child elements that match `predicate`. If only whitespace remains, the element
    /// becomes self-closing.
    pub fn remove_children(&mut self, predicate: impl Fn(&Self) -> bool) {
        let old_count = self.children.len();
        self.children.retain(|node| !node.as_element().is_some_and(|child| predicate(child)));
        if self.children.len() < old_count && self.children.iter().all(Node::is_whitespace) {
            self.children.clear();
            self.end_tag.clear();
        }
    }

    /// The descendant with `id`. Layer data is not searched.
    pub fn find_descendant(&self, id: ElementId) -> Option<&Self> {
        let path = self.find_index_path(id)?;
        path.iter().try_fold(self, |parent, &index| Some(&**parent.children[index].as_element()?))
    }

    /// Like [`Element::find_descendant`].
    pub fn find_descendant_mut(&mut self, id: ElementId) -> Option<&mut Self> {
        let (parent, index) = self.find_parent_mut(id)?;
        Some(parent.get_element_mut(index))
    }

    /// The parent of the descendant with `id`, and the descendant's index in its `children`.
    pub fn find_parent_mut(&mut self, id: ElementId) -> Option<(&mut Self, usize)> {
        let mut path = self.find_index_path(id)?;
        let last_index = path.pop()?;
        Some((path.into_iter().fold(self, Self::get_element_mut), last_index))
    }

    /// Visits this element and its descendants in pre-order, except for layer data.
    pub fn visit_elements_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.elements_mut(|child| child.name() != "data")
            .for_each(|child| child.visit_elements_mut(visit));
    }

    /// Copies the attributes of `other` that this element lacks, and appends its content, reindented.
    pub fn merge_from(&mut self, other: &Self) {
        for (name, value) in other.attributes() {
            if self.get_attribute(name).is_none() {
                self.set_attribute(name, value);
            }
        }
        let is_leaf = other.elements().next().is_none();
        for node in &other.children {
            match node {
                Node::Element(child) => self.append_child(child.name()).merge_from(child),
                Node::Text(_) if is_leaf => self.children.push(node.clone()),
                _ => {}
            }
        }
    }

    /// A deep copy in which every element has a new id.
    pub fn clone_with_new_ids(&self) -> Self {
        let mut copy = Self { id: ElementId::generate(), ..self.clone() };
        copy.elements_mut(|_| true).for_each(|child| *child = child.clone_with_new_ids());
        copy
    }

    /// The indices into `children` that lead from this element to the descendant with `id`.
    fn find_index_path(&self, id: ElementId) -> Option<Vec<usize>> {
        self.children.iter().enumerate().find_map(|(index, node)| {
            // Layer data may have a million elements, and none of them is ever looked up.
            let child = node.as_element().filter(|child| child.name() != "data")?;
            let mut path = if child.id == id { Vec::new() } else { child.find_index_path(id)? };
            path.insert(0, index);
            Some(path)
        })
    }

    fn get_element_mut(&mut self, index: usize) -> &mut Self {
        match &mut self.children[index] {
            Node::Element(child) => Arc::make_mut(child),
            _ => unreachable!("the node at index {index} is not an element"),
        }
    }
}

impl Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_document = self.start_tag.is_empty();
        formatter.write_str(&self.leading_whitespace)?;
        formatter.write_str(&self.start_tag)?;
        if !is_document {
            if self.children.is_empty() && self.end_tag.is_empty() {
                return formatter.write_str("/>");
            }
            formatter.write_char('>')?;
        }
        self.children.iter().try_for_each(|child| match child {
            Node::Text(raw) | Node::Markup(raw) => formatter.write_str(raw),
            Node::Element(element) => element.fmt(formatter),
        })?;
        if self.end_tag.is_empty() && !is_document {
            return write!(formatter, "</{}>", self.name());
        }
        formatter.write_str(&self.end_tag)
    }
}

/// Escapes `text`. Characters that XML 1.0 cannot represent become U+FFFD.
fn escape_text(text: &str) -> String {
    let is_illegal = |c| !matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    quick_xml::escape::escape(text.replace(is_illegal, "\u{fffd}")).into()
}
