//! Projects the shapes from Tiled's tile collision editor from image pixels onto the ground.

use glam::{DAffine2, DVec2, dvec2};
use rustc_hash::FxHashMap;

use super::shape::Outline;
use crate::art_id::ArtId;
use crate::geometry::{Bounds, GridKind, make_rotation};
use crate::scene::{Layer, Object, Role, Scene, Tile, Tileset};

/// The tileset and tile number of each art id whose tileset has shapes or a `cost`.
#[derive(Default)]
pub(super) struct TilesetIndex(FxHashMap<ArtId, (usize, u32)>);

/// The collision shapes of one tile.
pub(super) struct TileShapes<'a> {
    objects: &'a [Object],
    /// From the shapes' coordinates to pixels relative to the centre of the tile's image.
    to_image: DAffine2,
}

impl TilesetIndex {
    pub fn new(scene: &Scene) -> Self {
        let tilesets = scene.tilesets.iter().enumerate().filter(|(_, tileset)| {
            !tileset.shapes.is_empty() || tileset.properties.contains_key("cost")
        });
        let entries = tilesets.flat_map(|(index, tileset)| {
            let tiles = tileset.tiles.iter().chain(&tileset.fitted);
            tiles.map(move |(&number, &art)| (art, (index, number)))
        });
        Self(entries.collect())
    }

    pub fn get_tileset<'a>(&self, scene: &'a Scene, art: ArtId) -> Option<&'a Tileset> {
        scene.tilesets.get(self.0.get(&art)?.0)
    }

    /// The shapes of `art`. `None` if it has none with an outline.
    pub fn get_shapes<'a>(&self, scene: &'a Scene, art: ArtId) -> Option<TileShapes<'a>> {
        let (tileset, number) = (self.get_tileset(scene, art)?, &self.0[&art].1);
        let objects = tileset.shapes.get(number)?;
        objects.iter().find(|object| !object.outline.is_empty())?;
        let source_size = scene.art.size(*tileset.tiles.get(number)?)?.as_dvec2();
        let to_source = match tileset.grid.filter(|grid| grid.kind() == GridKind::Diamond) {
            // Tiled draws on one isometric cell at the bottom left of the image.
            Some(grid) => {
                let cell = grid.tile_size().as_dvec2();
                let x_axis = cell / cell.y / 2.0;
                let origin = dvec2(cell.x / 2.0, source_size.y - cell.y);
                DAffine2::from_cols(x_axis, x_axis * dvec2(-1.0, 1.0), origin)
            }
            None => DAffine2::IDENTITY,
        };
        let scale = DAffine2::from_scale(scene.art.size(art)?.as_dvec2() / source_size);
        let to_image = scale * DAffine2::from_translation(-source_size / 2.0) * to_source;
        Some(TileShapes { objects, to_image })
    }
}

impl TileShapes<'_> {
    pub fn vertex_count(&self) -> usize {
        self.objects.iter().map(|object| object.outline.len() + 1).sum()
    }

    /// The outlines on the ground, relative to the centre of the cell that has `tile`.
    pub fn project_for_cell(
        &self,
        scene: &Scene,
        layer: &Layer,
        tile: Tile,
        role: &Role,
    ) -> Option<Vec<Outline>> {
        let (grid, size) = (scene.map.grid(), scene.art.size(tile.art)?.as_dvec2());
        let (flip, flipped_size) = tile.flip.to_transform(grid, size);
        let centre = (flipped_size - grid.cell_size()) * dvec2(0.5, -0.5)
            + scene.art.info(tile.art)?.offset.as_dvec2();
        let geometry = layer.inferred_geometry().filter(|_| role.is_inferred);
        let layer_z = geometry.map_or(layer.traits.z.unwrap_or(0.0), |geometry| geometry.z);
        // On a block, authors outline either the top face or the base.
        let base =
            geometry.and_then(|geometry| geometry.get_block(tile.art)).map(|block| block.base);
        let candidates = [role.floor().unwrap_or(role.z)].into_iter().chain(base).map(|height| {
            let translation = centre + dvec2(0.0, height - layer_z);
            self.project_shapes(
                scene,
                DAffine2::from_mat2_translation(flip.as_dmat2(), translation),
                DVec2::ZERO,
            )
        });
        candidates.min_by_key(|outlines| {
            let vertices = outlines.iter().flat_map(|outline| outline.vertices.iter().copied());
            Bounds::from_points(vertices).centre().length().to_bits()
        })
    }

    /// The outlines on the ground, for an object that shows the tile.
    pub fn project_for_object(
        &self,
        scene: &Scene,
        layer: &Layer,
        object: &Object,
        role: &Role,
    ) -> Option<Vec<Outline>> {
        let tile = object.tile?;
        let image_size = scene.art.size(tile.art)?.as_dvec2();
        let size = object.size.unwrap_or(image_size);
        let (flip, flipped_size) = tile.flip.to_transform(scene.map.grid(), size);
        let offset = scene.art.info(tile.art)?.offset.as_dvec2() * size / image_size;
        let centre = (DVec2::Y - object.align) * size + offset + flipped_size * dvec2(0.5, -0.5);
        let to_pixels = DAffine2::from_mat2_translation(
            make_rotation(object.rotation).as_dmat2(),
            layer.offset + dvec2(0.0, role.floor().unwrap_or(role.z)),
        ) * DAffine2::from_mat2_translation(flip.as_dmat2(), centre)
            * DAffine2::from_scale(size / image_size);
        Some(self.project_shapes(scene, to_pixels, object.position))
    }

    /// `to_pixels` maps the centred image to world pixels relative to position `origin`.
    fn project_shapes(&self, scene: &Scene, to_pixels: DAffine2, origin: DVec2) -> Vec<Outline> {
        let (grid, transform) = (scene.map.grid(), to_pixels * self.to_image);
        let project_object = |object: &Object| {
            Outline::from_object(object, |vertex| {
                origin + grid.unproject_vector(transform.transform_point2(object.position + vertex))
            })
        };
        self.objects.iter().map(project_object).collect()
    }
}
