//! The building blocks of every TMX file that this project writes: a writable XML tree, the layer
//! data encoder, and the conversions of object coordinates and of paths.

mod coordinates;
mod layer_data;
mod links;
mod paths;
mod properties;
mod xml;

pub use coordinates::{from_object_coordinates, round_coordinates, to_object_coordinates};
pub use layer_data::{Compression, DataEncoding, set_tile_gid};
pub(crate) use links::{ImageLink, Links};
pub use paths::{PathRebaser, format_path, is_relative_path, make_relative_path};
pub use properties::Property;
pub use xml::{Element, ElementId, Node, XmlError};
