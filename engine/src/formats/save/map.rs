//! Writes the `<map>` element.

use super::error::SaveError;
use super::properties::{format_colour, write_properties};
use super::writer::MapWriter;
use crate::formats::tmx::Element;
use crate::geometry::{GridKind, Stagger};
use crate::scene::{Art, Layer, Object, RenderOrder, Tileset};

impl MapWriter<'_> {
    pub fn write_map(&mut self) -> Result<Element, SaveError> {
        let (scene, mut root) = (self.scene, self.create_root());
        write_properties(&mut root, &scene.map.properties);
        for (&(first_gid, link), tileset) in self.gids.linked_tilesets.iter().zip(&scene.tilesets) {
            let element = root.append_child("tileset").set_attribute("firstgid", first_gid);
            element.merge_from(link);
            if element.get_attribute("source").is_none() {
                write_resolved_properties(element, tileset, &scene.art);
            }
        }
        for tileset in &self.gids.generated_tilesets {
            tileset.write(root.append_child("tileset"), &scene.art, &mut self.images)?;
        }
        for layer in scene.map.layers() {
            self.write_layer(&mut root, layer)?;
        }
        self.write_start(&mut root);
        root.set_attribute("nextlayerid", self.next_layer_id)
            .set_attribute("nextobjectid", self.next_object_id);
        Ok(root)
    }

    fn create_root(&self) -> Element {
        let (map, mut root) = (&self.scene.map, Element::new_root("map"));
        let parallax_origin = map.parallax_origin + self.layout.origin;
        set_orientation(root.set_attribute("version", "1.8"), map.grid().kind());
        root.set_unless_default("class", &*map.class, "")
            .set_attribute("renderorder", get_render_order_name(map.render_order))
            .set_pair(["width", "height"], self.layout.cells.size().to_array())
            .set_pair(["tilewidth", "tileheight"], map.grid().tile_size().to_array())
            .set_attribute("infinite", u8::from(self.layout.is_infinite))
            .set_pair_unless_default(
                ["parallaxoriginx", "parallaxoriginy"],
                parallax_origin.to_array(),
                0.0,
            )
            .set_optional("backgroundcolor", map.background.map(format_colour));
        root
    }

    /// Writes a hidden layer for `Map::start`, unless an object named "start" exists.
    fn write_start(&mut self, root: &mut Element) {
        let map = &self.scene.map;
        let has_start_object =
            map.objects().any(|object| object.name.eq_ignore_ascii_case("start"));
        let Some(position) = map.start.filter(|_| !has_start_object) else { return };
        let mut layer = Layer::new("start");
        layer.visible = false;
        layer.add_object(Object { name: "start".into(), position, ..Object::default() });
        self.write_object_layer(root, &layer);
    }
}

/// Replaces the properties in a copied `<tileset>` by the loaded ones, which include the defaults
/// and the member types of a project's classes.
fn write_resolved_properties(element: &mut Element, tileset: &Tileset, art: &Art) {
    write_properties(element, &tileset.properties);
    for tile in element.elements_mut(|child| child.name() == "tile") {
        let tile_id = tile.get_number("id").unwrap_or(0.0) as u32;
        let Some(info) = tileset.tiles.get(&tile_id).and_then(|&id| art.info(id)) else { continue };
        write_properties(tile, &info.properties);
        let groups = tile.elements_mut(|child| child.name() == "objectgroup");
        let objects = groups.flat_map(|group| group.elements_mut(|child| child.name() == "object"));
        for (object, shape) in objects.zip(tileset.shapes.get(&tile_id).into_iter().flatten()) {
            write_properties(object, &shape.properties);
        }
    }
}

fn set_orientation(root: &mut Element, kind: GridKind) {
    let (orientation, stagger, side_length) = match kind {
        GridKind::Square => ("orthogonal", None, None),
        GridKind::Diamond => ("isometric", None, None),
        GridKind::Staggered(stagger) => ("staggered", Some(stagger), None),
        GridKind::Hexagonal { stagger, side } => ("hexagonal", Some(stagger), Some(side)),
    };
    root.set_attribute("orientation", orientation);
    if let Some(stagger) = stagger {
        let is_odd = matches!(stagger, Stagger::OddRows | Stagger::OddColumns);
        root.set_attribute("staggeraxis", if stagger.shifts_rows() { "y" } else { "x" })
            .set_attribute("staggerindex", if is_odd { "odd" } else { "even" });
    }
    root.set_optional("hexsidelength", side_length);
}

fn get_render_order_name(order: RenderOrder) -> &'static str {
    match order {
        RenderOrder::RightDown => "right-down",
        RenderOrder::RightUp => "right-up",
        RenderOrder::LeftDown => "left-down",
        RenderOrder::LeftUp => "left-up",
    }
}
