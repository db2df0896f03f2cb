//! Freely positioned images and shapes.

use glam::{DVec2, dvec2};

use super::properties::Properties;
use super::tile::Tile;
use super::traits::Traits;
use crate::geometry::is_in_polygon;

/// A freely positioned element of a layer: an image, or a shape for the game to read.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its id in the map's file.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Its position. If it has a box, this is where the nearest bottom corner appears.
    pub position: DVec2,
    /// Its image. Only objects that have one are drawn.
    pub tile: Option<Tile>,
    /// The size in pixels that the image is scaled to.
    pub size: Option<DVec2>,
    /// The point of the image that lies on `position`, from (0, 0) at the top left to (1, 1).
    pub align: DVec2,
    /// Degrees clockwise about that point.
    pub rotation: f64,
    /// From 0, transparent, to 1.
    pub opacity: f64,
    /// Whether it is drawn.
    pub visible: bool,
    /// What kind of shape it is.
    pub shape: Shape,
    /// The shape's vertices relative to `position`, already rotated. An ellipse is tessellated.
    pub outline: Vec<DVec2>,
    /// The text attributes from Tiled by name, such as `pixelsize`.
    pub text_style: Properties,
    /// Its own traits.
    pub traits: Traits,
    /// Its custom properties.
    pub properties: Properties,
}

/// The kind of an [`Object`]'s outline.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// No outline.
    #[default]
    Point,
    /// A rectangle. One with no size has no outline.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A closed outline.
    Polygon,
    /// An open line.
    Polyline,
    /// A rectangle that holds text.
    Text(String),
}

impl Object {
    #[cfg(feature = "formats")]
    pub(crate) const TEXT_STYLE: [&str; 11] = [
        "fontfamily",
        "pixelsize",
        "wrap",
        "color",
        "bold",
        "italic",
        "underline",
        "strikeout",
        "kerning",
        "halign",
        "valign",
    ];

    /// An image with its bottom centre at `position`.
    pub fn new(tile: impl Into<Tile>, position: DVec2) -> Self {
        Self { tile: Some(tile.into()), position, ..Self::default() }
    }

    /// Whether a position is inside its outline. Points and polylines contain nothing.
    pub fn contains(&self, position: DVec2) -> bool {
        self.shape != Shape::Polyline && is_in_polygon(&self.outline, position - self.position)
    }
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: DVec2::ZERO,
            tile: None,
            size: None,
            align: dvec2(0.5, 1.0),
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: Shape::Point,
            outline: Vec::new(),
            text_style: Properties::new(),
            traits: Traits::default(),
            properties: Properties::new(),
        }
    }
}
