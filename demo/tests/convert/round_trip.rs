//! Property test: all that a game can read from a scene survives a conversion into another directory.

use fastrand::Rng;
use isoframe::{ArtId, DVec2, Object, Properties, Scene, Tile, Tileset, Value};
use serde_json::{Value as Json, json};

use super::*;

const MAP_DIRECTORY: &str = "in/maps";
/// The directory of the external tileset. A game resolves its file properties against this.
const TILESET_DIRECTORY: &str = "in/sets";
const OUTPUT_DIRECTORY: &str = "out/deep/er";
const GID_COUNT: u32 = 12;

/// Generates a map and its files, in Tiled's JSON model.
struct Generator<'a> {
    rng: Rng,
    directory: &'a TempDir,
    next_id: u32,
    /// The custom types that the output itself must name.
    custom_types: Vec<String>,
}

impl Generator<'_> {
    fn allocate_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    /// A typed value for a file in `directory`. A file value names a new file that exists.
    fn generate_value(&mut self, directory: &str, depth: u8) -> Json {
        let id = self.allocate_id();
        let (type_name, value) = match self.rng.u8(..if depth < 2 { 10 } else { 8 }) {
            0 => ("bool", json!(self.rng.bool())),
            1 => ("int", json!(self.rng.i32(..))),
            2 => ("float", json!(self.choose(&[2.0, -0.125, 1e-7]))),
            3 => ("string", json!(self.choose(&["", "true", " <a> & \"é\"\n\tb "]))),
            4 => ("color", json!(self.choose(&["", "#80102030"]))),
            5 => ("object", json!(self.rng.u8(..9))),
            6 | 7 => {
                let prefix = if directory == TILESET_DIRECTORY { "external" } else { "file" };
                let path = format!("{}{prefix} {id}.txt", self.choose(&["", "../", "data/"]));
                write_file(self.directory, &format!("{directory}/{path}"), "");
                ("file", json!(path))
            }
            8 => (
                "list",
                (0..self.rng.u8(..3)).map(|_| self.generate_value(directory, depth + 1)).collect(),
            ),
            _ => (
                "class",
                json!({ "count": self.rng.u8(..), "inner": { "flag": true, "ratio": 0.5 } }),
            ),
        };
        let mut typed_value = json!({ "type": type_name, "value": value });
        if type_name == "class" || self.rng.u8(..4) == 0 {
            typed_value["propertytype"] = json!(format!("Type{id}"));
            self.custom_types.extend((directory != TILESET_DIRECTORY).then(|| format!("Type{id}")));
        }
        typed_value
    }

    fn generate_properties(&mut self, directory: &str) -> Json {
        let mut properties = Vec::from_fn(self.rng.usize(..3), |_| {
            let mut property = self.generate_value(directory, 0);
            property["name"] = json!(format!("p{}", self.allocate_id()));
            property
        });
        let traits = [
            ("level", "string", json!("Overhead")),
            ("Size_X", "int", json!(2)),
            ("size_z", "string", json!("8")),
            ("blocked", "bool", json!(true)),
        ];
        for (name, type_name, value) in traits {
            properties.extend(
                (self.rng.u8(..6) == 0)
                    .then(|| json!({ "name": name, "type": type_name, "value": value })),
            );
        }
        properties.into()
    }

    /// A tileset of four tiles: a sheet, or a collection with a sub-rectangle.
    fn generate_tileset(&mut self, directory: &str) -> Json {
        let mut tiles = Vec::from_fn(
            4,
            |id| json!({ "id": id, "type": self.choose(&["", "tree"]), "properties": self.generate_properties(directory) }),
        );
        tiles[0]["animation"] =
            json!([{ "tileid": 1, "duration": 50 }, { "tileid": 3, "duration": 70 }]);
        tiles[1]["objectgroup"] =
            json!({ "type": "objectgroup", "objects": [self.generate_shape(directory)] });
        tiles[2]["probability"] = json!(0.5);
        let wang_colours = json!([{ "name": "sand", "color": "#ff0000", "probability": 0.25 }]);
        let mut tileset = json!({
            "name": format!("set {}", self.allocate_id()), "class": "art", "tilewidth": 16, "tileheight": 24,
            "objectalignment": self.choose(&["unspecified", "topleft", "center"]),
            "tilerendersize": self.choose(&["tile", "grid"]),
            "fillmode": self.choose(&["stretch", "preserve-aspect-fit"]),
            "tileoffset": { "x": self.rng.i32(-3..3), "y": 2 },
            "grid": { "orientation": self.choose(&["isometric", "orthogonal"]), "width": 16, "height": 8 },
            "transformations": { "hflip": self.rng.bool(), "rotate": self.rng.bool() },
            "wangsets": [{ "name": "coast", "colors": wang_colours, "wangtiles": [{ "tileid": 2, "wangid": [0, 1, 0, 0, 0, 0, 0, 0] }] }],
            "properties": self.generate_properties(directory),
        });
        if self.rng.bool() {
            (tileset["image"], tileset["margin"], tileset["spacing"]) =
                (json!("../images/sheet.png"), json!(1), json!(2));
            tileset["transparentcolor"] = json!("#040413");
        } else {
            tiles.iter_mut().for_each(|tile| tile["image"] = json!("../images/sheet.png"));
            (tiles[3]["x"], tiles[3]["width"], tiles[3]["height"]) =
                (json!(5), json!(10), json!(12));
        }
        tileset["tiles"] = tiles.into();
        tileset
    }

    fn generate_shape(&mut self, directory: &str) -> Json {
        let mut object = json!({
            "id": self.allocate_id(), "name": self.choose(&["", "door", "start"]), "type": self.choose(&["", "npc"]),
            "x": f64::from(self.rng.i32(-400..400)) / 8.0, "y": self.rng.i32(..99) % 99,
            "width": self.rng.u8(1..40), "height": self.rng.u8(1..40),
            "rotation": self.choose(&[0, 0, 30]), "visible": self.rng.bool(),
            "properties": self.generate_properties(directory),
        });
        let points = json!([{ "x": 0, "y": 0 }, { "x": 9.5, "y": -3 }, { "x": 4, "y": 7 }]);
        match self.choose(&[
            "ellipse",
            "capsule",
            "point",
            "polygon",
            "polyline",
            "text",
            "rectangle",
        ]) {
            name @ ("polygon" | "polyline") => object[name] = points,
            "text" => object["text"] = json!({ "text": "a <b> & c", "pixelsize": 9 }),
            "rectangle" => {}
            name => object[name] = json!(true),
        }
        object
    }

    fn generate_gid(&mut self, gid_count: u32) -> u32 {
        self.rng.u32(1..=gid_count) | self.rng.u32(..4) << 30
    }

    fn generate_object(&mut self) -> Json {
        let mut object = json!({ "id": self.allocate_id(), "x": self.rng.u8(..), "y": 7.25 });
        match self.rng.u8(..3) {
            0 => return self.generate_shape(MAP_DIRECTORY),
            1 => {
                (object["gid"], object["width"], object["height"]) =
                    (json!(self.generate_gid(GID_COUNT)), json!(self.choose(&[16, 40])), json!(24))
            }
            _ => {
                let template_object = json!({ "gid": self.generate_gid(4), "properties": self.generate_properties("in/lib") });
                let template = json!({ "tileset": { "firstgid": 1, "source": "../sets/external.tsj" }, "object": template_object });
                object["template"] = json!(format!("../lib/{}.tj", self.next_id));
                write_file(
                    self.directory,
                    &format!("in/lib/{}.tj", self.next_id),
                    template.to_string(),
                );
            }
        }
        object["properties"] = self.generate_properties(MAP_DIRECTORY);
        object
    }

    fn generate_layer(&mut self, is_infinite: bool, depth: u8) -> Json {
        let kind = self.choose(
            &["tilelayer", "objectgroup", "imagelayer", "group"][..if depth < 2 { 4 } else { 3 }],
        );
        let mut layer = json!({
            "type": kind, "name": format!("layer {}", self.allocate_id()), "class": self.choose(&["", "floor"]),
            "visible": self.rng.u8(..4) > 0, "opacity": self.choose(&[1.0, 0.3]), "offsetx": self.choose(&[0.0, 2.5]),
            "parallaxy": self.choose(&[1.0, 0.5]), "tintcolor": self.choose(&["#ffffff", "#c0ff8040"]),
            "properties": self.generate_properties(MAP_DIRECTORY),
        });
        if self.rng.u8(..3) == 0 {
            layer["properties"]
                .as_array_mut()
                .unwrap()
                .push(json!({ "name": "z", "type": "int", "value": 16 }));
            layer["offsety"] = json!(self.choose(&[0, -16]));
        }
        match kind {
            "tilelayer" => {
                let gids = Vec::from_fn(12, |_| self.generate_gid(GID_COUNT) * self.rng.u32(..2));
                let chunk = json!({ "x": self.choose(&[-16, 0, 32]), "y": 0, "width": 4, "height": 3, "data": gids });
                let (key, value) =
                    if is_infinite { ("chunks", json!([chunk])) } else { ("data", json!(gids)) };
                (layer[key], layer["width"], layer["height"]) = (value, json!(4), json!(3));
            }
            "objectgroup" => {
                (layer["draworder"], layer["color"]) =
                    (json!(self.choose(&["index", "topdown"])), json!("#102030"));
                layer["objects"] = (0..3).map(|_| self.generate_object()).collect();
            }
            "imagelayer" => {
                (layer["image"], layer["repeatx"]) =
                    (json!("../images/sheet.png"), json!(self.rng.bool()))
            }
            _ => {
                layer["layers"] =
                    (0..2).map(|_| self.generate_layer(is_infinite, depth + 1)).collect()
            }
        }
        layer
    }

    /// Writes a map, or a world that contains it, and returns its path.
    fn generate_input(&mut self) -> &'static str {
        write_png(self.directory, "in/images/sheet.png", 36, 52);
        write_file(
            self.directory,
            "in/sets/external.tsj",
            self.generate_tileset(TILESET_DIRECTORY).to_string(),
        );
        let [mut first, mut last] = [(); 2].map(|()| self.generate_tileset(MAP_DIRECTORY));
        (first["firstgid"], last["firstgid"]) = (json!(1), json!(9));
        let is_infinite = self.rng.u8(..3) == 0;
        let map = json!({
            "orientation": self.choose(&["orthogonal", "isometric", "staggered", "hexagonal"]),
            "staggeraxis": self.choose(&["x", "y"]), "staggerindex": self.choose(&["odd", "even"]), "hexsidelength": 8,
            "renderorder": self.choose(&["right-down", "left-up"]), "class": "town", "backgroundcolor": "#203040",
            "width": 4, "height": 3, "tilewidth": 32, "tileheight": 16, "infinite": is_infinite,
            "parallaxoriginx": self.choose(&[0, 50]), "properties": self.generate_properties(MAP_DIRECTORY),
            "tilesets": [first, { "firstgid": 5, "source": "../sets/external.tsj" }, last],
            "layers": Vec::from_fn(4, |_| self.generate_layer(is_infinite, 0)),
        });
        write_file(self.directory, "in/maps/map.json", map.to_string());
        // A conversion renumbers the cells of a world, unless its first cell is (0, 0).
        let x = if map["orientation"] == "isometric" { -48 } else { 0 };
        let world = json!({ "maps": [{ "fileName": "maps/map.json", "x": x, "y": 0 }] });
        write_file(self.directory, "in/all.world", world.to_string());
        if is_infinite || self.rng.u8(..3) > 0 { "in/maps/map.json" } else { "in/all.world" }
    }
}

/// Lists what a game can read from a scene, independently of art ids and of file locations.
struct Snapshot<'a> {
    scene: &'a Scene,
    lines: Vec<String>,
    file_paths: Vec<String>,
}

impl<'a> Snapshot<'a> {
    fn new(scene: &'a Scene) -> Self {
        let (mut snapshot, map) =
            (Self { scene, lines: Vec::new(), file_paths: Vec::new() }, &scene.map);
        snapshot.add((
            map.grid(),
            map.bounds,
            &map.class,
            map.background,
            map.render_order,
            map.flat_height,
        ));
        snapshot.add((map.start.map(round_vector), round_vector(map.parallax_origin)));
        snapshot.add_properties(&map.properties);
        scene.tilesets.iter().for_each(|tileset| snapshot.add_tileset(tileset));
        for layer in map.layers() {
            snapshot.add((
                &layer.name,
                &layer.class,
                layer.kind,
                layer.visible,
                layer.opacity,
                layer.tint,
            ));
            snapshot.add((layer.shape_colour, layer.parallax, layer.traits));
            snapshot.add(round_vector(
                layer.offset + layer.image.map_or(DVec2::ZERO, |image| image.corner),
            ));
            snapshot.add(layer.image.map(|image| (image.repeat, scene.art.rgba(image.art))));
            snapshot.add_properties(&layer.properties);
            let mut tiles: Vec<_> = layer
                .tiles()
                .map(|(cell, tile)| (cell.to_array(), snapshot.identify_tile(tile)))
                .collect();
            tiles.sort();
            snapshot.add(tiles);
            layer.objects().for_each(|(_, object)| snapshot.add_object(object));
        }
        snapshot
    }

    fn add(&mut self, value: impl std::fmt::Debug) {
        self.lines.push(format!("{value:?}"));
    }

    /// The gid with its flip flags, and whether the tile is a copy at the grid's size.
    fn identify_tile(&self, tile: Tile) -> (u32, bool) {
        let find_in = |tileset: &Tileset| {
            let (id, art) =
                tileset.tiles.iter().chain(&tileset.fitted).find(|(_, art)| **art == tile.art)?;
            Some(((tileset.first_id + id) | tile.flip.bits(), tileset.tiles[id] != *art))
        };
        self.scene.tilesets.iter().find_map(find_in).unwrap()
    }

    fn add_tileset(&mut self, tileset: &Tileset) {
        self.add((&tileset.name, &tileset.class, tileset.first_id, tileset.align, tileset.grid));
        self.add_properties(&tileset.properties);
        tileset
            .tiles
            .values()
            .chain(tileset.fitted.values())
            .for_each(|&art_id| self.add_art(art_id));
        tileset.shapes.values().flatten().for_each(|shape| self.add_object(shape));
        for set in &tileset.wang_sets {
            let tiles = set
                .tiles
                .iter()
                .map(|tile| (self.identify_tile(tile.tile), tile.terrains, tile.probability));
            self.add((&set.name, &set.terrains, tiles.collect::<Vec<_>>()));
        }
    }

    fn add_art(&mut self, id: ArtId) {
        let (art, info) = (&self.scene.art, self.scene.art.info(id).unwrap());
        self.add((
            art.size(id),
            art.rgba(id),
            info.offset,
            info.traits,
            info.tileset_traits,
            &info.class,
        ));
        self.add_properties(&info.properties);
        for &(frame, duration) in art.animation(id).iter().flat_map(|animation| &animation.frames) {
            self.add((art.rgba(frame), duration));
        }
    }

    fn add_object(&mut self, object: &Object) {
        self.add((
            object.id,
            &object.name,
            &object.class,
            &object.shape,
            &object.text_style,
            object.traits,
        ));
        self.add((
            object.tile.map(|tile| self.identify_tile(tile)),
            object.rotation,
            object.opacity,
            object.visible,
        ));
        let points = [object.position, object.align]
            .into_iter()
            .chain(object.size)
            .chain(object.outline.clone());
        self.add(points.map(round_vector).collect::<Vec<_>>());
        self.add_properties(&object.properties);
    }

    fn add_properties(&mut self, properties: &Properties) {
        self.add(properties.keys());
        properties.values().for_each(|value| self.add_value(value));
    }

    fn add_value(&mut self, value: &Value) {
        match value {
            Value::Class(members) => self.add_properties(members),
            Value::List(items) => items.iter().for_each(|item| self.add_value(item)),
            Value::File(path) => {
                self.add(Path::new(path).file_name());
                self.file_paths.push(path.clone());
            }
            other => self.add(other),
        }
    }
}

/// The offset keeps values with few binary digits away from rounding boundaries.
fn round_vector(vector: DVec2) -> DVec2 {
    (vector * 1e3 + 0.123).round() + 0.0
}

#[test]
fn all_that_a_game_can_read_survives_conversion() {
    for seed in 0..60 {
        let directory = tempdir().unwrap();
        let mut generator = Generator {
            rng: Rng::with_seed(seed),
            directory: &directory,
            next_id: 0,
            custom_types: Vec::new(),
        };
        let mut input = generator.generate_input();
        let original = Scene::load(directory.path().join(input)).unwrap();
        let expected = Snapshot::new(&original);
        // The second conversion reads TMX.
        for output in ["out/first.tmx", "out/deep/er/second.tmx"] {
            let output_path = prepare_path(&directory, output);
            run_successfully(
                &directory,
                &["convert", std::mem::replace(&mut input, output), output],
            );
            let converted = Scene::load(&output_path).unwrap();
            let actual = Snapshot::new(&converted);
            assert_eq!(
                actual.lines.iter().zip(&expected.lines).find(|(a, b)| a != b),
                None,
                "seed {seed}"
            );
            assert_eq!(actual.lines.len(), expected.lines.len(), "seed {seed}");
            for path in &actual.file_paths {
                let base = if path.contains("external") {
                    directory.path().join(TILESET_DIRECTORY)
                } else {
                    output_path.with_file_name("")
                };
                assert!(base.join(path).is_file(), "seed {seed}: {path} is dangling");
            }
            let text = read_text(&directory, output);
            for name in &generator.custom_types {
                assert!(
                    text.contains(&format!("propertytype=\"{name}\"")),
                    "seed {seed}: {name} is lost"
                );
            }
        }
        assert_eq!(list_file_names(directory.path().join(OUTPUT_DIRECTORY)), ["second.tmx"]);
    }
}
