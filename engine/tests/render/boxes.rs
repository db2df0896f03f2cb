//! Scenes of solid-coloured boxes, and an independent ray caster that computes their pixels.

use std::ops::Range;

use fastrand::Rng;
use isoframe::glam::{DVec3, dvec3};
use isoframe::{
    ArtId, Colour, DVec2, Grid, IVec2, Layer, Object, Rect, Scene, Sprite, Traits, dvec2, ivec2,
};

use crate::support::add_image;

#[derive(Clone, Copy)]
pub struct Cuboid {
    pub min: DVec3,
    pub max: DVec3,
    pub colour: Colour,
}

pub fn make_cuboid(x: Range<f64>, y: Range<f64>, z: Range<f64>, colour: Colour) -> Cuboid {
    Cuboid { min: dvec3(x.start, y.start, z.start), max: dvec3(x.end, y.end, z.end), colour }
}

impl Cuboid {
    /// The height at which the ray through the centre of a pixel enters it.
    fn intersect_ray(&self, grid: &Grid, pixel: IVec2) -> Option<f64> {
        let ground = grid.unproject(pixel.as_dvec2() + 0.5).extend(0.0);
        let per_height = (grid.unproject(DVec2::Y) - grid.unproject(DVec2::ZERO)).extend(1.0);
        let exit = ((self.min - ground) / per_height).max_element();
        let entry = ((self.max - ground) / per_height).min_element();
        (exit < entry).then_some(entry)
    }

    pub fn covers(&self, grid: &Grid, pixel: IVec2) -> bool {
        self.intersect_ray(grid, pixel).is_some()
    }

    fn intersects(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// Its silhouette, as art whose bottom centre is at the world pixel `anchor`.
    fn add_art(&self, scene: &mut Scene, anchor: DVec2) -> ArtId {
        let grid = *scene.map.grid();
        let [far, near] = [self.min, self.max].map(|corner| corner.truncate());
        let pixels =
            [far, dvec2(far.x, near.y), near, dvec2(near.x, far.y)].map(|p| grid.project(p));
        let min = pixels.into_iter().reduce(DVec2::min).unwrap() - dvec2(0.0, self.max.z);
        let max = pixels.into_iter().reduce(DVec2::max).unwrap() - dvec2(0.0, self.min.z);
        let area = Rect { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() };
        let size = ivec2((area.size().x + 1) & !1, area.size().y);
        let colour =
            |point| if self.covers(&grid, area.min + point) { self.colour } else { Colour::CLEAR };
        let art = add_image(scene, size, colour);
        let offset = area.min + ivec2(size.x / 2, size.y) - (anchor + 0.5).floor().as_ivec2();
        scene.art.update(art, |info| info.offset = offset).unwrap();
        art
    }

    pub fn add_as_sprite(&self, scene: &mut Scene) {
        let (foot, z) = ((self.min + self.max).truncate() / 2.0, self.min.z);
        let art = self.add_art(scene, scene.map.grid().project(foot) - dvec2(0.0, z));
        let size = Some((self.max - self.min).as_vec3());
        scene.sprites.push(Sprite { z, size, ..Sprite::new(art, foot) });
    }

    pub fn add_as_object(&self, scene: &mut Scene) {
        let grid = *scene.map.grid();
        let corner = grid.project(self.max.truncate()) - dvec2(0.0, self.min.z);
        let [size_x, size_y, size_z] = (self.max - self.min).to_array().map(Some);
        let traits = Traits { size_x, size_y, size_z, z: Some(self.min.z), ..Traits::default() };
        let mut layer = Layer::new("box");
        layer.add_object(Object {
            traits,
            ..Object::new(self.add_art(scene, corner), grid.unproject(corner))
        });
        scene.map.add_layer(layer);
    }
}

/// The boxes as a scene, once for each mix of sprites and objects worth trying.
pub fn make_scenes(grid: Grid, boxes: &[Cuboid]) -> [Scene; 3] {
    [|_| true, |_| false, |index: usize| index.is_multiple_of(2)].map(
        |is_sprite: fn(usize) -> bool| {
            let mut scene = Scene::new(grid);
            for (index, cuboid) in boxes.iter().enumerate() {
                if is_sprite(index) {
                    cuboid.add_as_sprite(&mut scene)
                } else {
                    cuboid.add_as_object(&mut scene)
                }
            }
            scene
        },
    )
}

/// What the ray through a pixel sees, over black.
pub fn cast_ray(grid: &Grid, boxes: &[Cuboid], pixel: IVec2) -> Colour {
    let mut hits: Vec<_> =
        boxes.iter().filter_map(|b| Some((b.intersect_ray(grid, pixel)?, b.colour))).collect();
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    hits.into_iter().fold(Colour::BLACK, |below, (_, Colour { r, g, b, a })| {
        let scale =
            |channel: u8, alpha: u8| (f64::from(channel) * f64::from(alpha) / 255.0).round() as u8;
        let mix = |above, below| scale(above, a) + scale(below, 255 - a);
        Colour::rgb(mix(r, below.r), mix(g, below.g), mix(b, below.b))
    })
}

/// Three boxes that each cover the next.
pub fn make_cycle([a, b, c]: [Colour; 3]) -> [Cuboid; 3] {
    [
        make_cuboid(0.0..3.0, 1.0..2.0, 0.0..32.0, a),
        make_cuboid(1.0..2.0, 0.0..1.0, 0.0..96.0, b),
        make_cuboid(0.0..1.0, 0.0..3.0, 32.0..64.0, c),
    ]
}

/// A cycle, among walls, beams, pillars and crates that do not intersect. A third are glass.
pub fn generate_boxes(rng: &mut Rng, count: usize, cells: f64) -> Vec<Cuboid> {
    let colour = |rng: &mut Rng| {
        Colour::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.choice([255, 255, 120]).unwrap())
    };
    let mut boxes = make_cycle([(); 3].map(|()| colour(rng))).to_vec();
    // Coarse steps make boxes touch, and fine ones take them off the grid.
    let step = rng.choice([1.0, 0.5, 1.0 / 64.0]).unwrap();
    while boxes.len() < count {
        let mut random = |max: f64| (rng.f64() * max / step).floor() * step;
        let min = dvec3(random(cells) - cells / 2.0, random(cells) - cells / 2.0, random(4.0));
        let mut size = dvec3(random(1.0), random(1.0), random(1.0)) + step.max(0.25);
        size[random(3.0) as usize] += random(5.0);
        let scale = dvec3(1.0, 1.0, 24.0);
        let new = Cuboid { min: min * scale, max: (min + size) * scale, colour: colour(rng) };
        if !boxes.iter().any(|old| old.intersects(&new)) {
            boxes.push(new);
        }
    }
    rng.shuffle(&mut boxes);
    boxes
}
