//! Strokes: a button press, a drag and a release over the map. Each is one undo step.

use anyhow::{Context, Result, ensure};
use isoframe::{DVec2, Grid, IVec2, Rect};

use super::{PointerTarget, Selection, Tool, ToolState, find_default_tile_layer, get_layer_cell};
use crate::document::{Document, Stamp, TerrainChoice, get_nearest_corner};
use crate::tmx::{ElementId, TILE_LAYER};

/// The maximum number of cells that are interpolated between two pointer positions.
const MAX_LINE_LENGTH: f64 = 4096.0;

/// What a stroke does, given the tool and the button.
#[derive(Clone, Copy, PartialEq)]
enum ToolAction {
    Apply(Tool),
    /// Removes what the tool adds.
    Erase(Tool),
}

#[derive(Clone)]
pub(super) struct Stroke {
    action: ToolAction,
    start: PointerTarget,
    /// The cells that the pointer has crossed, in order. It is never empty.
    path: Vec<IVec2>,
}

/// All inputs of a hover preview, other than the document.
#[derive(PartialEq)]
pub(super) struct PreviewKey {
    settings: (Tool, Option<ElementId>, Stamp, TerrainChoice),
    cell: IVec2,
    unsnapped_position: Option<DVec2>,
}

impl ToolState {
    pub fn is_dragging(&self) -> bool {
        self.stroke.is_some()
    }

    /// The rectangle of the current stroke, for the tools that use one.
    pub fn get_dragged_area(&self) -> Option<Rect> {
        self.stroke.as_ref().filter(|stroke| stroke.action.uses_area()).map(Stroke::area)
    }

    /// Previews the result of a click at `target`.
    pub fn update_preview(
        &mut self,
        document: &mut Document,
        target: &PointerTarget,
    ) -> Result<()> {
        let cell = self.get_target_cell(document, target).0;
        let settings = (self.tool, self.active_layer, self.stamp.clone(), self.terrain);
        let key = PreviewKey {
            settings,
            cell,
            unsnapped_position: (!target.snaps_to_grid).then_some(target.ground_position),
        };
        if self.preview_key.replace(key) == self.preview_key && document.is_previewing() {
            return Ok(());
        }
        match self.get_active_tile_layer(document) {
            Some(layer) if self.tool.adds_tiles() => document.show_preview(|document| {
                let layer = document.find_or_add_floor_layer(layer, target.floor_z)?;
                match self.tool {
                    Tool::Terrain => document.paint_terrain(layer, &[cell], self.terrain),
                    Tool::Brush => document.apply_stamp(layer, &[cell], &self.stamp),
                    _ => {
                        document.apply_stamp(layer, &[cell], &Stamp::from_gid(self.require_gid()?))
                    }
                }
            }),
            _ if self.tool == Tool::Prop => {
                document.show_preview(|document| self.add_prop(document, target).map(drop))
            }
            _ => document.end_preview()?,
        }
        Ok(())
    }

    pub fn begin_stroke(
        &mut self,
        document: &mut Document,
        target: &PointerTarget,
        is_secondary_button: bool,
    ) -> Result<()> {
        document.end_preview()?;
        document.commit_step();
        let action = ToolAction::from_button(self.tool, is_secondary_button);
        let mut cell = target.floor_cell;
        if self.tool.uses_active_layer() {
            let is_on_floor = self.activate_floor_layer(document, action, target.floor_z)?;
            if !is_on_floor {
                cell = get_layer_cell(document, self.active_layer, target).0;
            }
        }
        self.stroke = Some(Stroke { action, start: *target, path: vec![cell] });
        match action {
            ToolAction::Apply(Tool::Fill) => {
                document.flood_fill(self.require_active_layer()?, cell, self.require_gid()?)?
            }
            ToolAction::Apply(Tool::Prop) => {
                self.selection = Some(Selection::Object(self.add_prop(document, target)?))
            }
            ToolAction::Apply(Tool::Move) => {
                self.selection = target.picked.or_else(|| Selection::find_shape(document, target))
            }
            _ => self.apply_segment(document, target, &[cell])?,
        }
        Ok(())
    }

    pub fn continue_stroke(
        &mut self,
        document: &mut Document,
        target: &PointerTarget,
    ) -> Result<()> {
        let tool_cell = self.get_target_cell(document, target).0;
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        // Raising a cell moves the floor under the pointer, so a stroke stays at its first height.
        let cell = match self.tool.uses_active_layer() || self.tool == Tool::Start {
            true => tool_cell,
            false => document
                .grid()
                .cell_at(target.ground_position - document.get_height_offset(stroke.start.floor_z)),
        };
        let segment = rasterize_line(&document.grid(), stroke.last_cell(), cell);
        stroke.path.extend(&segment[1..]);
        if segment.len() == 1 && self.tool != Tool::Move {
            return Ok(());
        }
        self.apply_segment(document, target, &segment)
    }

    pub fn end_stroke(&mut self, document: &mut Document, target: &PointerTarget) -> Result<()> {
        let Some(stroke) = self.stroke.take() else { return Ok(()) };
        let result =
            document.end_preview().and_then(|()| self.finish_action(document, &stroke, target));
        document.commit_step();
        result
    }

    /// Ends the current stroke without the action that its release would perform.
    pub fn cancel_stroke(&mut self, document: &mut Document) -> Result<()> {
        self.stroke = None;
        document.commit_step();
        document.end_preview()
    }

    /// Activates a tile layer, and then its counterpart on the floor at height `z`. Missing layers are
    /// added only if `action` adds tiles. Returns whether the active layer is on that floor.
    fn activate_floor_layer(
        &mut self,
        document: &mut Document,
        action: ToolAction,
        z: f64,
    ) -> Result<bool> {
        let mut layer =
            self.get_active_tile_layer(document).or_else(|| find_default_tile_layer(document));
        if matches!(action, ToolAction::Apply(tool) if tool.adds_tiles()) {
            let base = layer.map_or_else(
                || document.edit_map(|tmx| Ok(tmx.add_layer(TILE_LAYER, "ground", None))),
                Ok,
            )?;
            layer = Some(document.find_or_add_floor_layer(base, z)?);
        }
        let floor_layer = layer.and_then(|layer| document.find_floor_layer(layer, z));
        self.active_layer = floor_layer.or(layer).or(self.active_layer);
        Ok(floor_layer.is_some())
    }

    /// Applies the current stroke to the cells of its latest `segment`.
    fn apply_segment(
        &self,
        document: &mut Document,
        target: &PointerTarget,
        segment: &[IVec2],
    ) -> Result<()> {
        let Some(stroke) = &self.stroke else { return Ok(()) };
        if stroke.action.is_deferred() {
            document.show_preview(|document| {
                self.apply_deferred_action(document, stroke, target).map(drop)
            });
            return Ok(());
        }
        let (ToolAction::Apply(tool) | ToolAction::Erase(tool)) = stroke.action;
        let is_erasing = stroke.action == ToolAction::Erase(tool);
        match tool {
            Tool::Brush => self.require_gid().and_then(|_| {
                document.apply_stamp(self.require_active_layer()?, segment, &self.stamp)
            }),
            Tool::Eraser => {
                document.apply_stamp(self.require_active_layer()?, segment, &Stamp::from_gid(0))
            }
            Tool::Terrain => {
                let choice = TerrainChoice {
                    terrain: if is_erasing { 0 } else { self.terrain.terrain },
                    ..self.terrain
                };
                document.paint_terrain(self.require_active_layer()?, segment, choice)
            }
            Tool::Block => document.set_blocked(segment, !is_erasing),
            Tool::Height => {
                document.set_elevation(segment, if is_erasing { 0 } else { self.elevation })
            }
            Tool::Trigger => document.remove_triggers(segment, stroke.start.floor_z),
            Tool::Start => document.set_start(target.floor_cell, target.floor_z),
            _ => Ok(()),
        }
    }

    fn finish_action(
        &mut self,
        document: &mut Document,
        stroke: &Stroke,
        target: &PointerTarget,
    ) -> Result<()> {
        match stroke.action {
            ToolAction::Apply(Tool::Eyedropper) => self.pick_stamp(document, stroke)?,
            ToolAction::Apply(Tool::Select) => {
                self.selection = Some(Selection::Cells(stroke.area()))
            }
            action if action.is_deferred() => {
                self.selection = self.apply_deferred_action(document, stroke, target)?
            }
            _ => {}
        }
        Ok(())
    }

    /// Applies all of `stroke`, which ends at `target`, and returns the new selection.
    fn apply_deferred_action(
        &self,
        document: &mut Document,
        stroke: &Stroke,
        target: &PointerTarget,
    ) -> Result<Option<Selection>> {
        match stroke.action {
            ToolAction::Apply(Tool::Move) => {
                return self
                    .selection
                    .map(|selection| selection.move_by_drag(document, &stroke.start, target))
                    .transpose();
            }
            ToolAction::Apply(Tool::Trigger) => {
                document.add_trigger(&stroke.path, stroke.start.floor_z, &self.trigger_name)?
            }
            ToolAction::Apply(_) => document.fill_rectangle(
                self.require_active_layer()?,
                stroke.area(),
                self.require_gid()?,
            )?,
            ToolAction::Erase(_) => {
                document.fill_rectangle(self.require_active_layer()?, stroke.area(), 0)?
            }
        }
        Ok(self.selection)
    }

    /// Copies the area of `stroke` to the stamp, from the active layer or else the highest visible
    /// layer that has tiles there.
    fn pick_stamp(&mut self, document: &Document, stroke: &Stroke) -> Result<()> {
        let visible_layers =
            document.tmx().list_layers().into_iter().rev().filter(|layer| !layer.is_hidden);
        let mut layers =
            self.active_layer.into_iter().chain(visible_layers.map(|layer| layer.id()));
        let get_area = |layer| {
            stroke
                .area()
                .shifted(get_layer_cell(document, Some(layer), &stroke.start).0 - stroke.path[0])
        };
        let picked = layers
            .find_map(|layer| Some((layer, document.copy_stamp(layer, get_area(layer)).ok()??)));
        let (layer, stamp) = picked.context("there is no tile to pick")?;
        (self.active_layer, self.stamp) = (Some(layer), stamp);
        if !self.tool.uses_stamp() {
            self.tool = Tool::Brush;
        }
        Ok(())
    }

    fn add_prop(&self, document: &mut Document, target: &PointerTarget) -> Result<ElementId> {
        ensure!(document.contains_cell(target.floor_cell), "the cell is outside the map");
        let corner = match target.snaps_to_grid {
            true => get_nearest_corner(&document.grid(), target.floor_cell),
            false => target.ground_position - document.get_height_offset(target.floor_z) + 0.5,
        };
        document.add_prop(self.active_layer, self.require_gid()?, corner, target.floor_z)
    }

    fn require_gid(&self) -> Result<u32> {
        self.stamp.first_gid().context("the map has no tiles: add some with Map > Add tiles")
    }
}

impl ToolAction {
    fn from_button(tool: Tool, is_secondary_button: bool) -> Self {
        match tool {
            _ if !is_secondary_button => Self::Apply(tool),
            Tool::Brush | Tool::Fill | Tool::Rectangle | Tool::Eyedropper => {
                Self::Apply(Tool::Eyedropper)
            }
            Tool::Terrain | Tool::Eraser | Tool::Block | Tool::Height | Tool::Trigger => {
                Self::Erase(tool)
            }
            Tool::Select | Tool::Prop | Tool::Move | Tool::Start => Self::Apply(tool),
        }
    }

    fn uses_area(self) -> bool {
        matches!(
            self,
            Self::Apply(Tool::Rectangle | Tool::Eyedropper | Tool::Select)
                | Self::Erase(Tool::Eraser)
        )
    }

    /// Whether it changes the map only on release, and shows a preview until then.
    fn is_deferred(self) -> bool {
        matches!(
            self,
            Self::Apply(Tool::Rectangle | Tool::Move | Tool::Trigger) | Self::Erase(Tool::Eraser)
        )
    }
}

impl Stroke {
    fn last_cell(&self) -> IVec2 {
        self.path[self.path.len() - 1]
    }

    /// The rectangle that has its first and last cells as corners.
    fn area(&self) -> Rect {
        Rect::at(self.path[0], IVec2::ONE).union(Rect::at(self.last_cell(), IVec2::ONE))
    }
}

/// The cells along the line from `first` to `last`, inclusive, without gaps.
fn rasterize_line(grid: &Grid, first: IVec2, last: IVec2) -> Vec<IVec2> {
    let (start, end) = (grid.centre(first), grid.centre(last));
    let step_count = (2.0 * start.distance(end)).ceil().clamp(1.0, 2.0 * MAX_LINE_LENGTH);
    let points = (0..=step_count as u32).map(|step| start.lerp(end, f64::from(step) / step_count));
    let mut cells: Vec<_> = points.map(|point| grid.cell_at(point)).collect();
    cells.dedup();
    cells
}
