//! The overlays on the map: the grid, the cursor, the selection, and gameplay data.

use isoframe::glam::{DVec3, dvec3};
use isoframe::{
    Colour, DVec2, GridKind, IVec2, Layer, Mark, Object, Overlay, Rect, Role, Shape, Value,
    WalkMap, dvec2, ivec2,
};

use crate::document::{Document, EXITS_LAYER, TRIGGER_PROPERTY, get_nearest_corner};
use crate::tmx::ElementId;
use crate::tools::{PointerTarget, Selection, Tool, ToolState};
use crate::viewport::Viewport;

const GRID_COLOUR: Colour = Colour::rgba(255, 255, 255, 34);
const BORDER_COLOUR: Colour = Colour::rgba(255, 255, 255, 110);
const CURSOR_COLOUR: Colour = Colour::WHITE;
const SELECTION_COLOUR: Colour = Colour::rgb(90, 190, 255);
const BLOCKED_COLOUR: Colour = Colour::rgba(255, 40, 40, 110);
const RAISED_COLOUR: Colour = Colour::rgba(70, 120, 255, 90);
const TRIGGER_COLOUR: Colour = Colour::rgb(255, 210, 60);
const SHAPE_COLOUR: Colour = Colour::rgb(120, 255, 140);
const LABEL_BACKGROUND: Colour = Colour::rgba(0, 0, 0, 140);
/// The minimum on-screen width of a cell, in pixels, for each kind of per-cell overlay.
const MIN_CELL_WIDTH_FOR_MARKS: f64 = 4.0;
const MIN_CELL_WIDTH_FOR_GRID: f64 = 16.0;
const MIN_CELL_WIDTH_FOR_LABELS: f64 = 40.0;

/// The overlays that are enabled. The active tool also enables its own.
pub struct Guides {
    pub shows_grid: bool,
    pub shows_blocked: bool,
    pub shows_heights: bool,
    pub shows_shapes: bool,
    pub shows_lighting: bool,
    walk_map: Option<WalkMap>,
}

/// Collects the overlays of one frame.
struct OverlayBuilder<'a> {
    document: &'a Document,
    viewport: &'a Viewport,
    overlays: Vec<Overlay>,
    marks: Vec<Mark>,
}

impl Guides {
    pub fn new() -> Self {
        Self {
            shows_grid: true,
            shows_blocked: false,
            shows_heights: false,
            shows_shapes: true,
            shows_lighting: false,
            walk_map: None,
        }
    }

    /// Replaces the scene's marks and the camera's overlays.
    pub fn update_overlays(
        &mut self,
        document: &mut Document,
        viewport: &mut Viewport,
        tools: &ToolState,
        target: Option<&PointerTarget>,
    ) {
        let mut builder =
            OverlayBuilder { document, viewport, overlays: Vec::new(), marks: Vec::new() };
        if self.shows_grid {
            builder.add_grid();
        }
        if self.shows_blocked || tools.tool == Tool::Block {
            let walk_map = self.walk_map.get_or_insert_with(|| WalkMap::new(document.scene()));
            walk_map.update(document.scene());
            builder.add_blocked_cells(walk_map);
        }
        if self.shows_heights || tools.tool == Tool::Height {
            builder.add_heights();
        }
        if self.shows_shapes || matches!(tools.tool, Tool::Trigger | Tool::Start) {
            builder.add_shapes();
            builder.add_packed_exits();
        }
        builder.add_selection(tools);
        if let Some((cell, z)) = target.map(|target| tools.get_target_cell(document, target)) {
            builder.add_polygon(&document.grid().outline(cell), z, CURSOR_COLOUR);
        }
        (viewport.camera.overlays, document.scene_mut().marks) = (builder.overlays, builder.marks);
    }
}

impl OverlayBuilder<'_> {
    fn add_grid(&mut self) {
        if !self.document.tmx().is_infinite() {
            self.add_area(self.document.scene().map.bounds, 0.0, BORDER_COLOUR);
        }
        for cell in self.list_visible_cells(MIN_CELL_WIDTH_FOR_GRID) {
            // The neighbouring cells draw the other half of the outline.
            let corners = self.document.grid().outline(cell);
            self.add_polyline(&corners[..=corners.len() / 2], 0.0, GRID_COLOUR);
        }
    }

    fn add_blocked_cells(&mut self, walk_map: &WalkMap) {
        let layers = self.document.scene().map.layers();
        for cell in self.list_visible_cells(MIN_CELL_WIDTH_FOR_MARKS) {
            if walk_map.floors(cell).next().is_none()
                && layers.iter().any(|layer| layer.tile(cell).is_some())
            {
                self.marks.push(Mark {
                    cell,
                    z: self.document.get_top_floor_height(cell),
                    colour: BLOCKED_COLOUR,
                });
            }
        }
    }

    fn add_heights(&mut self) {
        let (document, scene) = (self.document, self.document.scene());
        for cell in self.list_visible_cells(MIN_CELL_WIDTH_FOR_MARKS) {
            let tile_heights = scene
                .map
                .layers()
                .iter()
                .filter_map(|layer| Some(scene.tile_role(layer, layer.tile(cell)?)?.z));
            let height = if document.is_packed {
                tile_heights.fold(0.0, f64::max)
            } else {
                document.get_top_floor_height(cell)
            };
            if height == 0.0 {
                continue;
            }
            let z = if document.is_packed { 0.0 } else { height };
            self.marks.push(Mark { cell, z, colour: RAISED_COLOUR });
            if self.get_cell_width() >= MIN_CELL_WIDTH_FOR_LABELS {
                self.add_label(&height.to_string(), document.grid().centre(cell), z, CURSOR_COLOUR);
            }
        }
    }

    /// Outlines and labels triggers, points and other shapes.
    fn add_shapes(&mut self) {
        let layers = self.document.scene().map.layers().iter().filter(|layer| layer.visible);
        let mut previous_label: Option<(&str, DVec2)> = None;
        for (layer, object) in
            layers.flat_map(|layer| layer.objects().map(move |(_, object)| (layer, object)))
        {
            let trigger_name = object.properties.get(TRIGGER_PROPERTY).and_then(Value::as_text);
            if object.tile.is_some() && trigger_name.is_none() {
                continue;
            }
            let (name, colour) =
                trigger_name.map_or((&*object.name, SHAPE_COLOUR), |name| (name, TRIGGER_COLOUR));
            let centre = self.add_object_outline(layer, object, colour);
            // A run of adjacent objects with one name gets one label.
            let previous = previous_label.replace((name, centre));
            if previous.is_none_or(|(previous_name, position)| {
                previous_name != name || position.distance(centre) >= 2.0
            }) {
                self.add_label(name, centre, 0.0, colour);
            }
        }
    }

    fn add_packed_exits(&mut self) {
        let map = &self.document.scene().map;
        let Some(layer) = map.find_layer(EXITS_LAYER).filter(|_| self.document.is_packed) else {
            return;
        };
        for cell in self.list_visible_cells(MIN_CELL_WIDTH_FOR_MARKS) {
            if map.tile(layer, cell).is_some() {
                self.add_polygon(&map.grid().outline(cell), 0.0, TRIGGER_COLOUR);
            }
        }
    }

    fn add_selection(&mut self, tools: &ToolState) {
        match tools.get_dragged_area().map(Selection::Cells).or(tools.selection) {
            Some(Selection::Cells(area)) => {
                let layer = tools.active_layer.and_then(|id| self.document.get_scene_layer(id));
                self.add_area(area, layer.map_or(0.0, |layer| -layer.offset.y), SELECTION_COLOUR);
            }
            Some(Selection::Object(id)) => self.add_selected_object(id),
            Some(Selection::Tile { layer, cell }) => self.add_selected_tile(layer, cell),
            None => {}
        }
    }

    fn add_selected_object(&mut self, id: ElementId) {
        let Some((layer, object)) = self.document.get_object(id) else { return };
        match self.document.scene().object_role(layer, object) {
            Some(role) => self.add_box(layer, object.position, role, DVec3::ZERO),
            None => _ = self.add_object_outline(layer, object, SELECTION_COLOUR),
        }
    }

    fn add_selected_tile(&mut self, layer: ElementId, cell: IVec2) {
        if let Some(layer) = self.document.get_scene_layer(layer)
            && let Some(role) =
                layer.tile(cell).and_then(|tile| self.document.scene().tile_role(layer, tile))
        {
            self.add_box(
                layer,
                get_nearest_corner(&self.document.grid(), cell),
                role,
                dvec3(1.0, 1.0, 0.0),
            );
        }
    }

    /// Adds the wireframe of the box of `role`, or of `default_size` if it has none.
    fn add_box(&mut self, layer: &Layer, nearest_corner: DVec2, role: Role, default_size: DVec3) {
        let size = role.size.unwrap_or(default_size).max(dvec3(0.15, 0.15, 0.0));
        let offsets = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)];
        let base =
            offsets.map(|(x, y)| self.apply_layer_offset(layer, nearest_corner) - dvec2(x, y));
        self.add_polygon(&base, 0.0, SELECTION_COLOUR);
        self.add_polygon(&base, size.z, SELECTION_COLOUR);
        base.into_iter()
            .for_each(|corner| self.add_line((corner, 0.0), (corner, size.z), SELECTION_COLOUR));
    }

    /// Outlines `object`, and returns the centre of its vertices.
    fn add_object_outline(&mut self, layer: &Layer, object: &Object, colour: Colour) -> DVec2 {
        let point_marker = [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)].map(DVec2::from);
        let offsets = if object.outline.is_empty() { &point_marker[..] } else { &object.outline };
        let vertices: Vec<_> = offsets
            .iter()
            .map(|offset| self.apply_layer_offset(layer, object.position) + offset)
            .collect();
        match object.shape {
            Shape::Polyline => self.add_polyline(&vertices, 0.0, colour),
            _ => self.add_polygon(&vertices, 0.0, colour),
        }
        vertices.iter().sum::<DVec2>() / vertices.len() as f64
    }

    fn add_area(&mut self, cells: Rect, z: f64, colour: Colour) {
        let grid = self.document.grid();
        let is_diamond = grid.kind() == GridKind::Diamond;
        let Rect { min, max } = if is_diamond { cells } else { grid.pixel_bounds(cells) };
        let corners =
            [min, min.with_x(max.x), max, min.with_y(max.y)].map(|corner| corner.as_dvec2());
        self.add_polygon(
            &corners.map(|corner| if is_diamond { corner } else { grid.unproject(corner) }),
            z,
            colour,
        );
    }

    fn add_polygon(&mut self, vertices: &[DVec2], z: f64, colour: Colour) {
        self.add_polyline(&[vertices, &vertices[..1]].concat(), z, colour);
    }

    fn add_polyline(&mut self, vertices: &[DVec2], z: f64, colour: Colour) {
        vertices.windows(2).for_each(|ends| self.add_line((ends[0], z), (ends[1], z), colour));
    }

    /// Each end is a position and a height.
    fn add_line(&mut self, start: (DVec2, f64), end: (DVec2, f64), colour: Colour) {
        let [from, to] = [start, end]
            .map(|(position, z)| self.viewport.project_point(self.document, position, z));
        self.overlays.push(Overlay::Line { from, to, colour });
    }

    fn add_label(&mut self, text: &str, position: DVec2, z: f64, colour: Colour) {
        if text.is_empty() {
            return;
        }
        let size = Overlay::CHARACTER * ivec2(text.chars().count() as i32, 1);
        let corner =
            self.viewport.project_point(self.document, position, z).saturating_sub(size / 2);
        self.overlays.push(Overlay::Rect {
            rect: Rect::at(corner, size).grown(1),
            colour: LABEL_BACKGROUND,
        });
        self.overlays.push(Overlay::Text { text: text.into(), at: corner, scale: 1, colour });
    }

    /// The cells in view, or none if they are narrower than `min_cell_width`: there may be millions.
    fn list_visible_cells(&self, min_cell_width: f64) -> Vec<IVec2> {
        if self.get_cell_width() < min_cell_width {
            return Vec::new();
        }
        let grid = self.document.grid();
        let margin = f64::from(grid.tile_size().max_element()) * self.viewport.camera.zoom * 2.0;
        let view = Rect::at(IVec2::ZERO, self.viewport.area.size()).grown(margin as i32);
        let is_visible = |&cell: &IVec2| {
            view.contains(self.viewport.project_point(self.document, grid.centre(cell), 0.0))
        };
        self.viewport.get_visible_bounds(self.document).points().filter(is_visible).collect()
    }

    /// The position at height 0 at which `position` of `layer` is drawn.
    fn apply_layer_offset(&self, layer: &Layer, position: DVec2) -> DVec2 {
        let grid = self.document.grid();
        grid.unproject(grid.project(position) + layer.offset)
    }

    fn get_cell_width(&self) -> f64 {
        f64::from(self.document.grid().tile_size().x) * self.viewport.camera.zoom
    }
}
