//! The list of tools.

use isoframe_host::window::Key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Terrain,
    Fill,
    Rectangle,
    Eraser,
    Eyedropper,
    Select,
    Prop,
    Move,
    Block,
    Height,
    Trigger,
    Start,
}

/// Each tool, in declaration order, with its key and its hint. A tool that Tiled has uses Tiled's key.
pub const TOOLS: [(Tool, Key, &str); 13] = [
    (Tool::Brush, Key::B, "Drag to paint. The right button picks a tile or an area"),
    (
        Tool::Terrain,
        Key::T,
        "Drag to paint a terrain with its transitions. The right button erases",
    ),
    (Tool::Fill, Key::F, "Click to fill a connected area of equal tiles"),
    (Tool::Rectangle, Key::P, "Drag to fill a rectangle"),
    (Tool::Eraser, Key::E, "Drag to erase tiles. The right button erases a rectangle"),
    (Tool::Eyedropper, Key::I, "Click to pick a tile, or drag to pick an area"),
    (Tool::Select, Key::R, "Drag to select cells, then copy, cut or delete them"),
    (Tool::Prop, Key::O, "Click to place the tile as a prop. Ctrl disables snapping"),
    (
        Tool::Move,
        Key::S,
        "Click a prop or a tall tile to select it, and drag it. Ctrl disables snapping",
    ),
    (Tool::Block, Key::K, "Drag to block cells. The right button unblocks them"),
    (Tool::Height, Key::H, "Drag to raise cells. The right button resets their height"),
    (Tool::Trigger, Key::G, "Drag to add a trigger region. The right button removes triggers"),
    (Tool::Start, Key::A, "Click to set the start position"),
];

impl Tool {
    pub fn from_key(key: Key) -> Option<Self> {
        TOOLS.iter().find(|(_, tool_key, _)| *tool_key == key).map(|&(tool, ..)| tool)
    }

    pub fn hint(self) -> &'static str {
        TOOLS[self as usize].2
    }

    /// Whether it applies to the active tile layer. The others apply to the floor under the pointer.
    pub fn uses_active_layer(self) -> bool {
        self.adds_tiles() || matches!(self, Self::Eraser | Self::Eyedropper | Self::Select)
    }

    /// Whether it can add tiles to the active layer.
    pub fn adds_tiles(self) -> bool {
        matches!(self, Self::Brush | Self::Terrain | Self::Fill | Self::Rectangle)
    }

    /// Whether it uses the tile that is selected in the palette.
    pub fn uses_stamp(self) -> bool {
        matches!(self, Self::Brush | Self::Fill | Self::Rectangle | Self::Prop)
    }
}
