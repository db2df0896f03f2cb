//! Flattens the layer tree of a map. A group is not kept: its layers inherit its attributes.

use glam::{BVec2, DVec2, IVec2};

use super::cells::{CellRegion, list_regions};
use super::context::LoadContext;
use super::element::{Element, WithLocation};
use super::gid_table::GidRanges;
use super::links::copy_element;
use super::objects::read_object;
use super::properties::inherit_properties;
use super::tileset::{OpenedImage, open_image};
use super::traits::{DeclaredHeight, HeightResolver, add_heights, has_depth_traits, read_traits};
use crate::formats::error::{Cause, LoadResult, quote_text};
use crate::formats::limits::{estimate_properties_size, estimate_string_size};
use crate::formats::tmx::ImageLink;
use crate::geometry::Grid;
use crate::raster::Colour;
use crate::raster::pixel::multiply_exact;
use crate::scene::{ArtInfo, Backdrop, Layer, LayerKind, Traits, Value};

/// The renderer repeats a small image into a block of this size, for each layer.
const REPEATED_IMAGE_BYTES: u64 = 1 << 20;

const DRAW_ORDERS: [(&str, LayerKind); 2] =
    [("topdown", LayerKind::Objects), ("index", LayerKind::OrderedObjects)];

/// The attributes of a map that its layers depend on.
pub struct MapHeader {
    pub grid: Grid,
    pub gid_ranges: GidRanges,
    /// The declared size, in cells.
    pub size: IVec2,
    pub is_infinite: bool,
    /// The world pixel of Tiled's pixel origin.
    pub origin: DVec2,
}

/// The layers of a map, before their cells are decoded.
#[derive(Default)]
pub struct LayerList<'e> {
    pub layers: Vec<Layer>,
    /// Each region with the index of its layer.
    pub regions: Vec<(usize, CellRegion<'e>)>,
}

pub fn read_layers<'e>(
    context: &mut LoadContext,
    root: &'e Element<'e>,
    header: &MapHeader,
) -> LoadResult<LayerList<'e>> {
    let (heights, list) = Default::default();
    let mut reader = LayerReader { context, header, heights, list };
    reader.read_children(root, &Layer::new(""), None)?;
    Ok(reader.list)
}

struct LayerReader<'c, 'a, 'e> {
    context: &'c mut LoadContext<'a>,
    header: &'c MapHeader,
    heights: HeightResolver,
    list: LayerList<'e>,
}

impl<'e> LayerReader<'_, '_, 'e> {
    /// Reads the layers in `parent`. `group` holds what they inherit, and `group_z` is the sum of
    /// the `z` properties of their groups, whether or not those are heights.
    fn read_children(
        &mut self,
        parent: &'e Element<'e>,
        group: &Layer,
        group_z: Option<f64>,
    ) -> LoadResult<()> {
        let is_layer = |name| matches!(name, "layer" | "objectgroup" | "imagelayer" | "group");
        for element in parent.children.iter().filter(|child| is_layer(child.name)) {
            let mut layer = read_layer_attributes(element, group)?;
            let own_z = self.read_properties(element, &mut layer, group)?;
            match element.name {
                "layer" => self.add_regions(element)?,
                "objectgroup" => self.read_objects(element, &mut layer)?,
                "imagelayer" => self.read_image(element, &mut layer)?,
                _ => {}
            }
            let own_offset_y = layer.offset.y - group.offset.y;
            let confirmed_group_z = group.traits.z;
            let declared = DeclaredHeight { own_z, own_offset_y, group_z, confirmed_group_z };
            self.set_height(&mut layer, &declared);
            if element.name == "group" {
                self.read_children(element, &layer, add_heights(group_z, own_z))?;
            } else {
                self.heights.record_layer(&layer);
                self.list.layers.push(layer);
            }
        }
        Ok(())
    }

    /// Sets the properties and the traits other than `z`, and returns the layer's own `z`.
    fn read_properties(
        &mut self,
        element: &Element,
        layer: &mut Layer,
        group: &Layer,
    ) -> LoadResult<Option<f64>> {
        layer.properties = self.context.read_checked_properties(element)?;
        self.context.inherit_class_defaults(element, "layer", &mut layer.properties)?;
        let own_traits = read_traits(&layer.properties, 0.0, group.traits);
        layer.traits = Traits { z: None, ..own_traits.or(group.traits) };
        inherit_properties(&mut layer.properties, &group.properties);
        let size = 2 * size_of::<Layer>() as u64
            + estimate_string_size(&layer.name)
            + estimate_string_size(&layer.class)
            + estimate_properties_size(&layer.properties);
        let purpose = "layers with their inherited properties";
        self.context.transaction.expansion.charge(size, purpose).locate_at(element)?;
        Ok(own_traits.z)
    }

    fn set_height(&self, layer: &mut Layer, declared: &DeclaredHeight) {
        if declared.own_z.or(declared.group_z).is_none() {
            return;
        }
        let has_depth_objects = layer.objects().any(|(_, object)| {
            let info = object.tile.and_then(|tile| self.context.transaction.art.info(tile.art));
            has_depth_traits(&object.traits)
                || info.is_some_and(|info| has_depth_traits(&info.traits.or(info.tileset_traits)))
        });
        layer.traits.z = self.heights.resolve_height(layer, declared, has_depth_objects);
        // The property holds the sum too, so that it still applies without the group.
        let property_z = Traits::from_properties(&layer.properties).z;
        if let Some(z) = layer.traits.z.filter(|&z| property_z != Some(z)) {
            layer.properties.insert("z".into(), Value::Float(z));
        }
    }

    fn add_regions(&mut self, element: &'e Element<'e>) -> LoadResult<()> {
        let regions =
            list_regions(self.context, element, self.header.size, self.header.is_infinite)?;
        let layer_index = self.list.layers.len();
        self.list.regions.extend(regions.into_iter().map(|region| (layer_index, region)));
        Ok(())
    }

    fn read_objects(&mut self, element: &Element, layer: &mut Layer) -> LoadResult<()> {
        layer.kind = element.get_enum("draworder", &DRAW_ORDERS)?.unwrap_or(LayerKind::Objects);
        layer.shape_colour = element.get("color").and_then(Colour::from_hex);
        let MapHeader { grid, gid_ranges, .. } = self.header;
        for object in element.iter_children("object") {
            layer.add_object(read_object(self.context, object, grid, gid_ranges)?);
        }
        Ok(())
    }

    fn read_image(&mut self, element: &Element, layer: &mut Layer) -> LoadResult<()> {
        layer.kind = LayerKind::Image;
        let art = match open_image(self.context, element)? {
            OpenedImage::Found(image) => {
                self.context.transaction.add_image(image, ArtInfo::default())
            }
            OpenedImage::Missing(file) if layer.visible => {
                return Err(self.context.take_missing_file_error(file));
            }
            // A conversion keeps the reference to a missing file.
            OpenedImage::Missing(file) if self.context.rebaser.is_some() => {
                self.context.add_placeholder(file)
            }
            OpenedImage::Missing(_) | OpenedImage::Absent => return Ok(()),
        };
        let art = art.locate_at(element)?;
        if let Some((image, rebaser)) = element.find_child("image").zip(self.context.rebaser) {
            let link = ImageLink { image: copy_element(image, rebaser), area: None };
            self.context.links.images.insert(art, link);
        }
        let repeats = |name| element.get_bool(name).map(|flag| flag.unwrap_or(false));
        let repeat = BVec2::new(repeats("repeatx")?, repeats("repeaty")?);
        let size = if repeat.any() { REPEATED_IMAGE_BYTES } else { 0 };
        self.context
            .transaction
            .expansion
            .charge(size, "repeating image layers")
            .locate_at(element)?;
        layer.image = Some(Backdrop { art, corner: self.header.origin, repeat });
        Ok(())
    }
}

/// Returns an empty layer with the attributes of `element`, combined with those of `group`.
fn read_layer_attributes(element: &Element, group: &Layer) -> LoadResult<Layer> {
    let mut layer = Layer::new(element.get_string("name"));
    layer.class = element.get_string("class");
    layer.visible = group.visible && element.get_bool("visible")?.unwrap_or(true);
    // Before Tiled 0.15, an image layer's offset was saved as its position.
    let has_legacy_offset = element.name == "imagelayer"
        && element.get("offsetx").is_none()
        && element.get("x").or(element.get("y")).is_some();
    let (x, y) = if has_legacy_offset { ("x", "y") } else { ("offsetx", "offsety") };
    layer.offset = group.offset + element.get_vector(x, y, 0.0)?;
    layer.parallax = group.parallax * element.get_vector("parallaxx", "parallaxy", 1.0)?;
    layer.opacity = group.opacity * element.get_number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
    let tint = element.get_colour("tintcolor")?.unwrap_or(Colour::WHITE);
    layer.tint = multiply_colours(group.tint, tint);
    if let Some(mode) = element.get("mode").filter(|&mode| mode != "normal" && layer.visible) {
        let (name, mode) = (quote_text(&layer.name), quote_text(mode));
        return Err(element.make_error(Cause::Unsupported(format!(
            "the layer {name} has the blend mode {mode}, but only normal is supported"
        ))));
    }
    Ok(layer)
}

fn multiply_colours(a: Colour, b: Colour) -> Colour {
    Colour::rgba(
        multiply_exact(a.r, b.r),
        multiply_exact(a.g, b.g),
        multiply_exact(a.b, b.b),
        multiply_exact(a.a, b.a),
    )
}
