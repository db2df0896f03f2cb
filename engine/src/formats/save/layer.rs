//! Writes layers. A scene layer that has an image, tiles and objects becomes three TMX layers.

use std::collections::BTreeSet;

use glam::{DVec2, ivec2};

use super::error::SaveError;
use super::layout::CHUNK_SIZE;
use super::properties::{format_colour, merge_traits, write_properties};
use super::writer::MapWriter;
use crate::formats::tmx::{Compression, DataEncoding, Element};
use crate::geometry::Rect;
use crate::raster::Colour;
use crate::scene::{Layer, LayerKind, Traits};

const ENCODING: DataEncoding = DataEncoding::Base64(Some(Compression::Zlib));

impl MapWriter<'_> {
    pub fn write_layer(&mut self, root: &mut Element, layer: &Layer) -> Result<(), SaveError> {
        if layer.kind == LayerKind::Image || layer.image.is_some() {
            self.write_image_layer(root, layer)?;
        }
        if layer.kind == LayerKind::Tiles || layer.tiles().next().is_some() {
            self.write_tile_layer(root, layer);
        }
        if matches!(layer.kind, LayerKind::Objects | LayerKind::OrderedObjects)
            || layer.objects().next().is_some()
        {
            self.write_object_layer(root, layer);
        }
        Ok(())
    }

    pub fn write_object_layer(&mut self, root: &mut Element, layer: &Layer) {
        let element = self.append_layer(root, "objectgroup", layer, layer.offset, layer.traits);
        element.set_optional("color", layer.shape_colour.map(format_colour)).set_optional(
            "draworder",
            (layer.kind == LayerKind::OrderedObjects).then_some("index"),
        );
        for (_, object) in layer.objects() {
            self.write_object(element.append_child("object"), object);
        }
    }

    /// Appends an element with the attributes and properties that all kinds of layer have.
    fn append_layer<'e>(
        &mut self,
        root: &'e mut Element,
        tag: &str,
        layer: &Layer,
        mut offset: DVec2,
        traits: Traits,
    ) -> &'e mut Element {
        // Without a level, a `z` is read as a height only if the layer's own offset matches it, so
        // the rest of the offset goes on a group.
        let parent =
            match traits.z.filter(|&z| z != 0.0 && offset.y != -z && traits.level.is_none()) {
                Some(z) => {
                    let group =
                        root.append_child("group").set_attribute("id", self.allocate_layer_id());
                    group
                        .set_attribute("name", &layer.name)
                        .set_attribute("offsety", std::mem::replace(&mut offset.y, -z) + z)
                }
                None => root,
            };
        let element = parent.append_child(tag);
        element
            .set_attribute("id", self.allocate_layer_id())
            .set_attribute("name", &layer.name)
            .set_unless_default("class", &*layer.class, "")
            .set_unless_default("visible", u8::from(layer.visible), 1)
            .set_unless_default("opacity", layer.opacity, 1.0)
            .set_unless_default(
                "tintcolor",
                format_colour(layer.tint),
                format_colour(Colour::WHITE),
            )
            .set_pair_unless_default(["offsetx", "offsety"], offset.to_array(), 0.0)
            .set_pair_unless_default(["parallaxx", "parallaxy"], layer.parallax.to_array(), 1.0);
        // Tiled ignores the `offsety` of an image layer that has no `offsetx`.
        if offset.y != 0.0 {
            element.set_attribute("offsetx", offset.x);
        }
        write_properties(element, &merge_traits(layer.properties.clone(), traits));
        element
    }

    fn write_image_layer(&mut self, root: &mut Element, layer: &Layer) -> Result<(), SaveError> {
        let Some(image) = layer.image else {
            self.append_layer(root, "imagelayer", layer, layer.offset, layer.traits);
            return Ok(());
        };
        let art = &self.scene.art;
        if art.entry(image.art).is_some_and(|entry| entry.parts.iter_ids().next().is_some()) {
            let cause = "an image layer cannot have an animation, facings or a stack";
            return Err(SaveError::new(format!("layer {:?}", layer.name), cause));
        }
        let image_traits = art.info(image.art).map(|info| info.traits).unwrap_or_default();
        let offset = layer.offset + (image.corner + self.layout.origin);
        let element =
            self.append_layer(root, "imagelayer", layer, offset, image_traits.or(layer.traits));
        element.set_unless_default("repeatx", u8::from(image.repeat.x), 0).set_unless_default(
            "repeaty",
            u8::from(image.repeat.y),
            0,
        );
        self.images.write_art(element, &layer.name, image.art)
    }

    fn write_tile_layer(&mut self, root: &mut Element, layer: &Layer) {
        let element = self.append_layer(root, "layer", layer, layer.offset, layer.traits);
        let data = ENCODING.append_data(
            element.set_pair(["width", "height"], self.layout.cells.size().to_array()),
        );
        if !self.layout.is_infinite {
            return self.write_cells(data, layer, self.layout.cells);
        }
        for cells in find_occupied_chunks(layer) {
            let chunk = data.append_child("chunk").set_pair(["x", "y"], cells.min.to_array());
            self.write_cells(
                chunk.set_pair(["width", "height"], CHUNK_SIZE.to_array()),
                layer,
                cells,
            );
        }
    }

    fn write_cells(&self, block: &mut Element, layer: &Layer, cells: Rect) {
        let width = cells.size().x as usize;
        let mut gids = vec![0; width * cells.size().y as usize];
        for (y, row) in (cells.min.y..).zip(gids.chunks_mut(width.max(1))) {
            layer.visit_row(y, cells.min.x..cells.max.x, |cell, tile| {
                row[(cell.x - cells.min.x) as usize] = self.gids.get_gid(tile, None).unwrap_or(0);
            });
        }
        ENCODING.write_gids(block, &gids, width);
    }
}

/// The chunks that contain a tile, in row-major order.
fn find_occupied_chunks(layer: &Layer) -> impl Iterator<Item = Rect> {
    // `extend` deduplicates as it goes, whereas `collect` would buffer every cell.
    let mut keys = BTreeSet::new();
    keys.extend(
        layer.tiles().map(|(cell, _)| cell.div_euclid(CHUNK_SIZE)).map(|key| (key.y, key.x)),
    );
    keys.into_iter().map(|(y, x)| Rect::at(ivec2(x, y) * CHUNK_SIZE, CHUNK_SIZE))
}
