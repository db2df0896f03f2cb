//! Random scenes that use every feature, and random changes to them.

use fastrand::Rng;
use isoframe::glam::{BVec2, Vec3};
use isoframe::{
    Animation, ArtId, Backdrop, Camera, Colour, DVec2, Facing, Flip, Fog, Grid, GridKind, IVec2,
    Layer, Level, Light, Look, Mark, Object, Overlay, Rect, Scene, SeeThrough, Sprite, Tile,
    Traits, dvec2, ivec2,
};

use crate::support::{STAGGERS, add_image};

pub struct RandomScene {
    pub rng: Rng,
    pub scene: Scene,
    pub camera: Camera,
    art: Vec<ArtId>,
    /// The cell at the centre of the content.
    origin: IVec2,
    /// The maximum distance of the content from `origin`, in cells.
    spread: i32,
}

impl RandomScene {
    pub fn new(seed: u64, spread: i32, sprites: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scene = Scene::new(generate_grid(&mut rng));
        let origin = if rng.u8(..4) == 0 { ivec2(-1_000_000, 700_001) } else { IVec2::ZERO };
        let camera = Camera::looking_at(scene.map.grid().centre(origin));
        let mut world = Self { rng, scene, camera, art: Vec::new(), origin, spread };
        (0..12).for_each(|_| world.add_art());
        (0..world.rng.u8(1..5)).for_each(|_| world.add_layer());
        world.scene.sprites = (0..sprites).map(|_| world.generate_sprite()).collect();
        (0..world.rng.u8(..12)).for_each(|_| world.apply_random_edit());
        world
    }

    /// Applies one edit of any kind. Small ones, which keep the caches valid, are the most likely.
    pub fn apply_random_edit(&mut self) {
        match self.rng.u8(..40) {
            0..6 => self.change_sprite(),
            6..10 => self.scene.time = self.scene.time.saturating_add(self.rng.u64(..150)),
            10..15 => self.camera.position = self.generate_step() / 2.0 + self.camera.position,
            15..20 => self.change_map(),
            20..23 => self.change_light(),
            23..25 => self.change_fog(),
            25..28 => self.change_extras(),
            28..30 => self.change_art(),
            30..33 => self.change_camera(),
            33 => self.scene.time = self.rng.u64(..1000),
            34 if self.one_in(8) => self.scene = self.scene.clone(),
            _ => {}
        }
    }

    /// Sets one number of the scene or of the camera to an extreme value.
    pub fn apply_extreme_edit(&mut self) {
        const FLOATS: [f64; 10] =
            [0.0, 1e-300, 1e-7, 3e4, 1.5e7, 9.99e8, 2.2e9, 1e300, f64::INFINITY, f64::NAN];
        let value = self.choose(FLOATS) * self.choose([1.0, -1.0]);
        let vector = self.choose([DVec2::splat(value), dvec2(value, 1.0), dvec2(1.0, value)]);
        let (point, colour, art) = (vector.as_ivec2(), self.generate_colour(), self.choose_art());
        let (mut sprite, mut object) = (self.generate_sprite(), self.generate_object());
        let (position, cell) = (self.generate_position(), self.generate_cell());
        let Self { scene, camera, rng, .. } = self;
        let layer_index = rng.usize(..scene.map.layers().len());
        let layer = &mut scene.map.layers_mut()[layer_index];
        match rng.u8(..28) {
            0 => sprite.position = vector,
            1 => sprite.z = value,
            2 => sprite.size = Some(vector.extend(value).as_vec3()),
            3 => object.position = vector,
            4 => object.size = Some(vector),
            5 => object.align = vector,
            6 => (object.rotation, object.opacity) = (vector.x, vector.y),
            7 => (object.traits.z, object.traits.size_z) = (Some(vector.x), Some(vector.y)),
            8 => (object.traits.size_x, object.traits.size_y) = (Some(vector.x), Some(vector.y)),
            9 => layer.offset = vector,
            10 => layer.parallax = vector,
            11 => layer.image = Some(Backdrop { art, corner: vector, repeat: BVec2::TRUE }),
            12 => layer.traits.z = Some(value),
            13 => _ = layer.set_tile(point, Some(art.into())),
            14 => _ = scene.art.update(art, |info| info.offset = point),
            15 => scene.lights.push(Light { position, radius: value as f32, colour }),
            16 => scene.lights.push(Light { position: vector, radius: 3e9, colour }),
            17 => scene.marks.extend([(point, 0.0), (cell, value)].map(|(cell, z)| Mark {
                cell,
                z,
                colour,
            })),
            18 => scene.fog.set(point, Fog::HIDDEN),
            19 => scene.time = value as u64,
            20 => scene.map.parallax_origin = vector,
            21 => (camera.position, sprite.position, object.position) = (vector, vector, vector),
            22 => camera.zoom = value,
            23 => camera.see_through.push((sprite.id, SeeThrough::Fade(value))),
            24 => camera.overlays.push(Overlay::Line { from: point, to: !point, colour }),
            25 => camera
                .overlays
                .push(Overlay::Rect { rect: Rect { min: !point, max: point }, colour }),
            26 => camera.overlays.push(Overlay::Text {
                text: "a\nbc".into(),
                at: point,
                scale: 255,
                colour,
            }),
            _ => camera.overlays.push(Overlay::Picture { art, at: point }),
        }
        scene.sprites.insert(0, sprite);
        scene.map.add_object(layer_index, object).unwrap();
    }

    fn change_sprite(&mut self) {
        let index = self.rng.usize(..=self.scene.sprites.len());
        let step = self.generate_step();
        let other = self.generate_sprite();
        match (self.scene.sprites.get_mut(index), self.rng.u8(..4)) {
            (None, _) => self.scene.sprites.insert(0, other),
            (Some(_), 0) if index.is_multiple_of(8) => _ = self.scene.sprites.remove(index),
            (Some(sprite), 1) => *sprite = Sprite { position: sprite.position, ..other },
            (Some(sprite), _) => sprite.position += step / 4.0,
        }
    }

    fn change_map(&mut self) {
        let layer = self.rng.usize(..self.scene.map.layers().len());
        let cell = self.generate_cell();
        let tile = self.generate_tile();
        let object = self.generate_object();
        let keep = self.rng.bool();
        let (offset, traits) = (self.generate_step() * 9.0, self.generate_traits());
        let map = &mut self.scene.map;
        let count = map.layers()[layer].objects().count();
        match self.rng.u8(..16) {
            0 if count < 20 => _ = map.add_object(layer, object).unwrap(),
            1..4 => _ = map.set_object(layer, self.rng.usize(..=count), keep.then_some(object)),
            4 if keep => map.layers_mut().rotate_left(1),
            5 => map.layers_mut()[layer].opacity = f64::from(self.rng.u8(..5)) / 4.0,
            6 if keep => map.layers_mut()[layer].offset = offset,
            6 => map.layers_mut()[layer].traits = traits,
            7 => _ = map.layers_mut()[layer].set_tile(cell, keep.then_some(tile)),
            _ => _ = map.set_tile(layer, cell, keep.then_some(tile)).unwrap(),
        }
    }

    fn change_light(&mut self) {
        let light = Light {
            position: self.generate_position(),
            radius: self.rng.f32() * 150.0,
            colour: self.generate_colour(),
        };
        match self.rng.u8(..6) {
            0 => self.scene.ambient = self.generate_colour(),
            1 => self.scene.ambient = Colour::WHITE,
            2 => _ = self.scene.lights.pop(),
            _ if self.scene.lights.len() > 4 => self.scene.lights[self.rng.usize(..4)] = light,
            _ => self.scene.lights.push(light),
        }
    }

    fn change_fog(&mut self) {
        if self.rng.bool() {
            return self.scene.fog.fill(Fog::CLEAR);
        }
        for _ in 0..12 {
            let cell = self.generate_cell();
            let visibility = self.choose([Fog::HIDDEN, Fog::EXPLORED, Fog::CLEAR]);
            self.scene.fog.set(cell, visibility);
        }
    }

    fn change_extras(&mut self) {
        let at = self.generate_pixel();
        let to = self.generate_pixel();
        let colour = self.generate_colour();
        let art = self.choose_art();
        let overlay = self.choose([
            Overlay::Picture { art, at },
            Overlay::Rect { rect: Rect::at(at, to / 3), colour },
            Overlay::Line { from: at, to, colour },
            Overlay::Text { text: "Hi é\ny".into(), at, scale: at.x.rem_euclid(3) as u8, colour },
        ]);
        let effect =
            self.choose([SeeThrough::Fade(f64::from(to.x)), SeeThrough::Silhouette(colour)]);
        let mark = Mark { cell: self.generate_cell(), z: self.generate_height(), colour };
        let id = self.rng.u64(..20);
        match self.rng.u8(..3) {
            0 => push_bounded(&mut self.scene.marks, mark),
            1 => push_bounded(&mut self.camera.overlays, overlay),
            _ => push_bounded(&mut self.camera.see_through, (id, effect)),
        }
    }

    /// Some of these fail, since the art may have been freed.
    fn change_art(&mut self) {
        let id = self.choose_art();
        let offset = self.generate_pixel() / 8;
        let traits = self.generate_traits();
        match self.rng.u8(..4) {
            0 => {
                _ = self.scene.art.free(id);
                self.art.retain(|&kept| kept != id);
                self.add_art();
            }
            1 => _ = self.scene.art.replace(id, 9, 30, &[self.rng.u8(200..); 4 * 9 * 30]),
            2 => _ = self.scene.art.update(id, |info| info.offset = offset),
            _ => _ = self.scene.art.update(id, |info| info.traits = traits),
        }
    }

    fn change_camera(&mut self) {
        match self.rng.u8(..9) {
            0 => self.camera.zoom = 2_f64.powf(self.rng.f64() * 6.0 - 3.0),
            1 => self.camera.zoom = self.choose([1.0, 1.0, 1.0, 2.0, 0.5]),
            2 => self.camera.position = self.generate_position(),
            3 => self.camera.background = Some(self.generate_colour()),
            4 => self.camera.hidden_layers = vec![self.rng.usize(..8)],
            5 => self.camera.ceiling = self.choose([None, None, Some(16.0)]),
            6 => self.camera.overhead = !self.one_in(3),
            7 => self.camera.parallax = self.rng.bool(),
            _ => self.camera.lit = !self.one_in(4),
        }
    }

    fn add_art(&mut self) {
        let id = match self.rng.u8(..8) {
            0 if self.art.len() > 2 => {
                let frames = (0..3).map(|_| (self.choose_art(), self.rng.u32(..200))).collect();
                self.scene.art.add_animation(Animation { frames, once: self.rng.bool() }).unwrap()
            }
            1 if self.art.len() > 2 => {
                let parts = [(); 8].map(|()| self.choose_art());
                let art = &mut self.scene.art;
                if self.rng.bool() { art.add_facings(parts) } else { art.add_stack(&parts[..3]) }
                    .unwrap()
            }
            _ => self.add_blob(),
        };
        let (offset, traits) = (self.generate_pixel() / 10 - 5, self.generate_traits());
        self.scene.art.update(id, |info| (info.offset, info.traits) = (offset, traits)).unwrap();
        self.art.push(id);
    }

    /// An oval that is opaque inside, soft at its rim, and has a few holes.
    fn add_blob(&mut self) -> ArtId {
        let max_size = self.choose([ivec2(40, 20), ivec2(40, 20), ivec2(50, 70), ivec2(140, 60)]);
        let size = ivec2(self.rng.i32(1..max_size.x), self.rng.i32(1..max_size.y));
        let (rng, opaque_radius) = (&mut self.rng, 0.3 + max_size.y as f64 / 150.0);
        add_image(&mut self.scene, size, |point| {
            let distance =
                ((point.as_dvec2() + 0.5) / size.as_dvec2() * 2.0 - 1.0).length_squared();
            let alpha =
                if distance < opaque_radius { 255 } else { rng.u8(..) * u8::from(distance < 1.1) };
            let red = rng.u8(..);
            Colour::rgba(red, rng.u8(..) / 2, red, alpha * u8::from(rng.u8(..) > 3))
        })
    }

    fn add_layer(&mut self) {
        let mut layer = if self.one_in(4) { Layer::raised("", 16.0) } else { Layer::new("") };
        if self.one_in(4) {
            (layer.offset, layer.opacity) = (self.generate_step() * 20.0, self.choose([1.0, 0.6]));
            (layer.tint, layer.traits) =
                (self.choose([Colour::WHITE, Colour::rgb(255, 99, 9)]), self.generate_traits());
        }
        if self.one_in(10) && self.origin == IVec2::ZERO {
            layer.parallax = self.generate_step();
        }
        if self.one_in(8) {
            let position = self.generate_position();
            let corner = self.scene.map.grid().project(position);
            let repeat = BVec2::new(self.rng.bool(), self.one_in(8));
            layer.image = Some(Backdrop { art: self.choose_art(), corner, repeat });
        }
        for _ in 0..self.rng.i32(..).rem_euclid(3 * self.spread * self.spread) {
            layer.set_tile(self.generate_cell(), Some(self.generate_tile()));
        }
        (0..self.rng.u8(..6)).for_each(|_| _ = layer.add_object(self.generate_object()));
        self.scene.map.add_layer(layer);
    }

    fn generate_object(&mut self) -> Object {
        let mut object = Object {
            traits: self.generate_traits(),
            ..Object::new(self.generate_tile(), self.generate_position())
        };
        if self.one_in(3) {
            (object.size, object.align) =
                (Some(self.generate_step().abs() * 90.0), self.generate_step());
            (object.rotation, object.opacity) =
                (self.choose([0.0, 90.0, 33.0]), self.choose([1.0, 0.5]));
        }
        object
    }

    fn generate_sprite(&mut self) -> Sprite {
        let mut sprite = Sprite::new(self.choose_art(), self.generate_position());
        (sprite.facing, sprite.started) = (self.choose(Facing::ALL), self.rng.u64(..500));
        (sprite.z, sprite.id) = (self.generate_height(), self.rng.u64(..20));
        sprite.level = self.one_in(3).then(|| self.choose(Level::ALL));
        sprite.size = self.one_in(8).then(|| Vec3::new(self.rng.f32() * 3.0, self.rng.f32(), 20.0));
        if self.one_in(4) {
            sprite.look = Look {
                mirrored: self.rng.bool(),
                upside_down: self.one_in(4),
                opacity: self.choose([255, 255, 100, 0]),
                tint: self.choose([Colour::WHITE, Colour::rgb(9, 200, 255)]),
                outline: self.one_in(3).then(|| self.generate_colour()),
                team: self.one_in(3).then_some(Colour::rgb(0, 90, 255)),
                additive: self.one_in(4),
                glows: self.one_in(4),
            };
        }
        sprite
    }

    fn generate_traits(&mut self) -> Traits {
        if !self.one_in(3) {
            return Traits::default();
        }
        Traits {
            level: self.rng.bool().then(|| self.choose(Level::ALL)),
            size_x: self.choose([None, Some(0.5), Some(3.0)]),
            size_y: self.choose([None, None, Some(2.0)]),
            size_z: self.choose([None, Some(0.0), Some(16.0)]),
            z: Some(self.generate_height()),
            blocked: None,
        }
    }

    fn generate_tile(&mut self) -> Tile {
        let flip = if self.one_in(8) { Flip::from_bits(self.rng.u32(..)) } else { Flip::default() };
        Tile { art: self.choose_art(), flip }
    }

    fn choose_art(&mut self) -> ArtId {
        self.art[self.rng.usize(..self.art.len())]
    }

    fn generate_cell(&mut self) -> IVec2 {
        self.origin + (self.generate_step() * f64::from(self.spread)).floor().as_ivec2()
    }

    /// Often exactly a cell's centre, so that there are ties.
    fn generate_position(&mut self) -> DVec2 {
        let cell = self.generate_cell();
        self.scene.map.grid().centre(cell)
            + if self.one_in(3) { DVec2::ZERO } else { self.generate_step() }
    }

    fn generate_step(&mut self) -> DVec2 {
        dvec2(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0
    }

    fn generate_pixel(&mut self) -> IVec2 {
        ivec2(self.rng.i32(-20..150), self.rng.i32(-20..100))
    }

    fn generate_height(&mut self) -> f64 {
        self.choose([0.0, 0.0, 0.0, 16.0, 32.0, -4.0])
    }

    fn generate_colour(&mut self) -> Colour {
        let alpha = self.choose([255, 255, 120]);
        Colour::rgba(self.rng.u8(..), self.rng.u8(..), self.rng.u8(..), alpha)
    }

    fn choose<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.rng.choice(choices).unwrap()
    }

    pub fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }
}

fn push_bounded<T>(list: &mut Vec<T>, new: T) {
    list.insert(0, new);
    list.truncate(3);
}

pub fn generate_grid(rng: &mut Rng) -> Grid {
    let stagger = rng.choice(STAGGERS).unwrap();
    let kind = match rng.u8(..6) {
        0 => GridKind::Square,
        1 => GridKind::Staggered(stagger),
        2 => GridKind::Hexagonal { stagger, side: rng.u32(..12) },
        _ => GridKind::Diamond,
    };
    let (width, height) = rng.choice([(32, 16), (32, 16), (29, 13), (24, 24)]).unwrap();
    Grid::new(kind, width, height).unwrap()
}
