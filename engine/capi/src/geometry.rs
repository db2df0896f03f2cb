use isoframe::{DVec2, IVec2, Rect};

/// A cell, a pixel, or a size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs, reason = "the fields are self-explanatory")]
pub struct IsoPair {
    pub x: i32,
    pub y: i32,
}

/// A position on the ground, measured in cells, or a point of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs, reason = "the fields are self-explanatory")]
pub struct IsoPoint {
    pub x: f64,
    pub y: f64,
}

/// A rectangle of cells or pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs, reason = "the fields are self-explanatory")]
pub struct IsoRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl From<IsoPair> for IVec2 {
    fn from(IsoPair { x, y }: IsoPair) -> Self {
        Self { x, y }
    }
}

impl From<IVec2> for IsoPair {
    fn from(IVec2 { x, y }: IVec2) -> Self {
        Self { x, y }
    }
}

impl From<IsoPoint> for DVec2 {
    fn from(IsoPoint { x, y }: IsoPoint) -> Self {
        Self { x, y }
    }
}

impl From<DVec2> for IsoPoint {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self { x, y }
    }
}

impl From<Rect> for IsoRect {
    fn from(rect: Rect) -> Self {
        Self { x: rect.min.x, y: rect.min.y, width: rect.size().x, height: rect.size().y }
    }
}
