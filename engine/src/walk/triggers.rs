//! The property `on_enter`: swept tests of a trail against tiles and shapes.

use glam::IVec2;

use super::collision_map::CollisionMap;
use super::line::traverse_cells;
use super::place::{Place, get_object_anchor, get_object_z, to_height, to_pixels};
use super::walk_map::WalkMap;
use crate::geometry::{Segment, iter_edges};
use crate::scene::{JournalCursor, Layer, MapEdit, Object, Properties, Scene, Shape};

/// With more crossings of one outline in one move, parity replaces a point test for each, which
/// would take quadratic time.
const MAX_TESTED_CROSSINGS: usize = 64;

/// Something with `on_enter` that a walker entered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// The value of its `on_enter`.
    pub name: String,
    /// The element that has the property.
    pub source: TriggerSource,
    /// Where the walker was on entering.
    pub place: Place,
}

/// The element that has the `on_enter` of a [`Trigger`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are those of the map's methods")]
pub enum TriggerSource {
    /// The map itself.
    Map,
    /// A cell, through its tile or the tile's layer.
    Tile { layer: usize, cell: IVec2 },
    /// A shape, or the cell of a point or a tile object.
    Object { layer: usize, index: usize },
}

/// Tracks one walker on one map. Create a new one when the walker is teleported.
///
/// ```
/// use isoframe::{Layer, Object, Scene, Triggers, Value, WalkMap, dvec2};
///
/// let mut scene = Scene::default();
/// let mut trap = Object { position: dvec2(3.5, 0.5), ..Object::default() };
/// trap.properties.insert("on_enter".into(), Value::Text("spikes".into()));
/// let events = scene.map.add_layer(Layer::new("events"));
/// scene.map.add_object(events, trap)?;
///
/// let mut triggers = Triggers::arriving(dvec2(0.5, 0.5).into());
/// let entered = triggers.follow(&scene, &WalkMap::new(&scene), &[dvec2(9.5, 0.5).into()]);
/// assert_eq!(entered[0].name, "spikes");
/// # Ok::<(), isoframe::Error>(())
/// ```
pub struct Triggers {
    previous_place: Place,
    is_arrival_pending: bool,
    /// The layer and index of each object that has a trigger.
    objects: Vec<(usize, usize)>,
    cursor: JournalCursor,
}

impl Triggers {
    /// For a walker who has just come to the map. The map's own trigger is reported first.
    pub fn arriving(place: Place) -> Self {
        Self { is_arrival_pending: true, ..Self::at(place) }
    }

    /// For a walker who is at `place`, and so does not enter what is there.
    pub fn at(place: Place) -> Self {
        Self {
            previous_place: place,
            is_arrival_pending: false,
            objects: Vec::new(),
            cursor: JournalCursor::default(),
        }
    }

    /// What the walker entered, in order, by going straight to each place of `trail` in turn.
    pub fn follow(&mut self, scene: &Scene, ground: &WalkMap, trail: &[Place]) -> Vec<Trigger> {
        self.update_object_list(scene);
        let is_arrival = std::mem::take(&mut self.is_arrival_pending);
        let arrival = get_trigger_name(&scene.map.properties).filter(|_| is_arrival).map(|name| {
            Trigger { name: name.into(), source: TriggerSource::Map, place: self.previous_place }
        });
        let mut entered = Vec::from_iter(arrival);
        for &to in trail {
            let from = std::mem::replace(&mut self.previous_place, to);
            let mut segment =
                TrailSegment { scene, map: &ground.collision, from, to, entries: Vec::new() };
            segment.enter_tiles();
            self.objects.iter().for_each(|&(layer, index)| _ = segment.enter_object(layer, index));
            segment.entries.sort_by(|a, b| a.0.total_cmp(&b.0));
            entered.extend(segment.entries.into_iter().map(|(_, trigger)| trigger));
        }
        entered
    }

    fn update_object_list(&mut self, scene: &Scene) {
        let edits = scene.map.journal.read_changes(&mut self.cursor);
        if edits.is_some_and(|mut edits| edits.all(|edit| matches!(edit, MapEdit::Tile { .. }))) {
            return;
        }
        self.objects.clear();
        for (layer_index, layer) in scene.map.layers().iter().enumerate() {
            let with_trigger =
                layer.objects().filter(|(_, o)| get_object_trigger(scene, layer, o).is_some());
            self.objects.extend(with_trigger.map(|(index, _)| (layer_index, index)));
        }
    }
}

/// One straight part of a trail, and its entries with their line parameters.
struct TrailSegment<'a> {
    scene: &'a Scene,
    map: &'a CollisionMap,
    from: Place,
    to: Place,
    entries: Vec<(f64, Trigger)>,
}

impl TrailSegment<'_> {
    fn enter_tiles(&mut self) {
        let scene = self.scene;
        for (cell, t) in traverse_cells(self.map.grid, self.from.position, self.to.position) {
            for (layer_index, layer) in scene.map.layers().iter().enumerate() {
                let cell = layer.to_stored_cell(&self.map.grid, cell);
                let Some(tile) = layer.tile(cell) else { continue };
                let tile_trigger =
                    scene.art.info(tile.art).and_then(|info| get_trigger_name(&info.properties));
                let name = tile_trigger.or_else(|| get_trigger_name(&layer.properties));
                if let Some((name, role)) = name.zip(scene.tile_role(layer, tile)) {
                    let source = TriggerSource::Tile { layer: layer_index, cell };
                    self.add_entry(name, source, role.floor().unwrap_or(role.z), t);
                }
            }
        }
    }

    fn enter_object(&mut self, layer_index: usize, index: usize) -> Option<()> {
        let (scene, grid) = (self.scene, self.map.grid);
        let layer = scene.map.layers().get(layer_index)?;
        let object = layer.object(index)?;
        let (name, z) = (get_object_trigger(scene, layer, object)?, get_object_z(layer, object));
        let (from, to) = (self.from.position, self.to.position);
        let entries = if object.tile.is_some() || object.outline.is_empty() {
            let object_cell = grid.cell_at(get_object_anchor(scene, layer, object));
            traverse_cells(grid, from, to)
                .filter(|(cell, _)| *cell == object_cell)
                .map(|(_, t)| t)
                .collect()
        } else {
            let offset = get_object_anchor(scene, layer, object) - object.position;
            find_shape_entries(object, Segment { start: from, end: to }.shifted(-offset))
        };
        let source = TriggerSource::Object { layer: layer_index, index };
        entries.into_iter().for_each(|t| self.add_entry(name, source, z, t));
        Some(())
    }

    /// A trigger lies on the floor nearest its own height, so a bridge passes over it.
    fn add_entry(&mut self, name: &str, source: TriggerSource, z: f64, t: f64) {
        let position = self.from.position.lerp(self.to.position, t);
        let find_floor = |z| self.map.find_floor(self.map.grid.cell_at(position), to_height(z));
        let walker_z = self.from.z + (self.to.z - self.from.z) * t;
        if find_floor(z) == find_floor(walker_z) {
            let z = find_floor(z).map_or(walker_z, |node| to_pixels(node.floor));
            let place = Place { position, z };
            self.entries.push((t, Trigger { name: name.into(), source, place }));
        }
    }
}

/// The parameters at which `motion` enters the outline of `object`, or crosses a polyline.
fn find_shape_entries(object: &Object, motion: Segment) -> Vec<f64> {
    let is_closed = object.shape != Shape::Polyline;
    let edges = iter_edges(&object.outline, is_closed).map(|edge| edge.shifted(object.position));
    let mut crossings: Vec<f64> = edges.filter_map(|edge| motion.intersect(edge)).collect();
    crossings.sort_by(f64::total_cmp);
    if !is_closed {
        return crossings;
    }
    let mut is_inside = object.contains(motion.start);
    if crossings.len() > MAX_TESTED_CROSSINGS {
        return crossings.into_iter().skip(is_inside.into()).step_by(2).collect();
    }
    let ends = crossings.iter().skip(1).chain([&1.0]);
    let midpoints = crossings.iter().zip(ends).map(|(start, &end)| start.midpoint(end));
    let probes =
        midpoints.map(|t| (motion.start.lerp(motion.end, t), t)).chain([(motion.end, 1.0)]);
    let entries = probes.filter(|&(point, _)| {
        !std::mem::replace(&mut is_inside, object.contains(point)) && is_inside
    });
    entries.map(|(_, t)| t).collect()
}

fn get_object_trigger<'a>(
    scene: &'a Scene,
    layer: &'a Layer,
    object: &'a Object,
) -> Option<&'a str> {
    let from_tile = || get_trigger_name(&scene.art.info(object.tile?.art)?.properties);
    get_trigger_name(&object.properties)
        .or_else(from_tile)
        .or_else(|| get_trigger_name(&layer.properties))
}

fn get_trigger_name(properties: &Properties) -> Option<&str> {
    properties.get("on_enter")?.as_text().map(str::trim).filter(|name| !name.is_empty())
}
