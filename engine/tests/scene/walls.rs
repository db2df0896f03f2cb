//! Thin walls, arches and large footprints that are inferred from the art.

use isoframe::{
    ArtId, DVec2, Flip, Fog, IVec2, Layer, Object, PathEnd, Place, Rect, Scene, Sight, Tile,
    Tileset, Value, Vec3, WalkMap, dvec2, ivec2, vec3,
};

use crate::stacks::{count_visible_rows, create_floor, render, search};

const WALL_LAYER: usize = 1;
const CENTRE: DVec2 = dvec2(4.5, 4.5);

/// The minimum and maximum corners of a box, in cells from the cell's far corner and in pixels.
type Cuboid = [Vec3; 2];

/// The silhouette of `cuboids`, by marching the ray of each pixel.
fn add_cuboids(scene: &mut Scene, cuboids: &[Cuboid]) -> ArtId {
    let red = 20 * cuboids.len() as u8 + (90.0 * cuboids[0][1].x) as u8 / 2;
    let pixels = Rect::new(0, 0, 192, 160).points().flat_map(|pixel| {
        let (column, depth) = ((pixel.x as f32 - 95.5) / 32.0, (pixel.y as f32 - 127.5) / 16.0);
        let is_hit = |[min, max]: &Cuboid| {
            let (entry, exit) = (vec3(min.x, min.y, 0.0), vec3(max.x, max.y, 0.0));
            let to_height = |corner: Vec3| {
                [2.0 * corner.x - column, 2.0 * corner.y + column].map(|sum| 16.0 * (sum - depth))
            };
            to_height(entry).into_iter().fold(min.z, f32::max)
                <= to_height(exit).into_iter().fold(max.z, f32::min)
        };
        [red, pixel.x as u8, pixel.y as u8, if cuboids.iter().any(is_hit) { 255 } else { 0 }]
    });
    let art = scene.art.add(192, 160, &pixels.collect::<Vec<u8>>()).unwrap();
    scene.art.update(art, |info| info.offset.x = -64).unwrap();
    art
}

/// A wall of 64 pixels along the edge towards `normal`.
fn make_wall(normal: IVec2, thickness: f32) -> Cuboid {
    let (towards, inset) = (normal.as_vec2(), 1.0 - thickness);
    [
        (towards.max(0.0 * towards) * inset).extend(0.0),
        (1.0 + towards.min(0.0 * towards) * inset).extend(64.0),
    ]
}

/// An arch along y, from `x`.
fn make_arch(x: f32) -> [Cuboid; 3] {
    [(0.0, 0.2, 0.0), (0.8, 1.0, 0.0), (0.0, 1.0, 48.0)]
        .map(|(from, to, z)| [vec3(x, from, z), vec3(x + 0.1, to, 64.0)])
}

/// A flat floor with `cuboids` as a tile in cell (4, 4).
fn create_scene(cuboids: &[Cuboid], flip: Flip) -> Scene {
    let mut scene = create_floor(0.0);
    let (art, layer) = (add_cuboids(&mut scene, cuboids), scene.map.add_layer(Layer::new("walls")));
    scene.map.set_tile(layer, ivec2(4, 4), Some(Tile { art, flip })).unwrap();
    scene.settle_floor();
    scene
}

/// The edges of cell (4, 4) that stop both walking and sight. Panics if the two disagree.
fn list_closed_edges(scene: &Scene) -> Vec<IVec2> {
    let walk_map = WalkMap::new(scene);
    let is_closed = |normal: &IVec2| {
        let (inside, outside) = (CENTRE.into(), (CENTRE + normal.as_dvec2()).into());
        let is_clear = walk_map.is_clear(inside, outside);
        assert_eq!(
            [walk_map.sees(inside, outside), walk_map.path(outside, inside, 100).places.len() == 1],
            [is_clear; 2]
        );
        !is_clear
    };
    IVec2::AXES.into_iter().chain([IVec2::NEG_X, IVec2::NEG_Y]).filter(is_closed).collect()
}

fn list_closed_cells(scene: &Scene) -> Vec<IVec2> {
    let walk_map = WalkMap::new(scene);
    scene.map.bounds.points().filter(|&cell| walk_map.floors(cell).count() == 0).collect()
}

#[test]
fn a_thin_wall_closes_its_edge_and_follows_a_flip() {
    for normal in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        for (thickness, horizontal) in [(0.02, false), (0.25, false), (0.1, true)] {
            let scene = create_scene(
                &[make_wall(normal, thickness)],
                Flip { horizontal, ..Flip::default() },
            );
            let expected = if horizontal { ivec2(normal.y, normal.x) } else { normal };
            assert_eq!(list_closed_edges(&scene), [expected], "{thickness}");
        }
    }
}

#[test]
fn a_far_corner_closes_two_edges_and_a_block_its_cell() {
    let normals = [IVec2::NEG_X, IVec2::NEG_Y];
    let scene = create_scene(&normals.map(|normal| make_wall(normal, 0.1)), Flip::default());
    assert_eq!(list_closed_edges(&scene), normals);
    let pillar = [vec3(0.2, 0.2, 0.0), vec3(0.8, 0.8, 64.0)];
    for cuboid in [make_wall(IVec2::X, 1.0), [vec3(0.45, 0.0, 0.0), vec3(0.55, 1.0, 64.0)], pillar]
    {
        assert_eq!(list_closed_cells(&create_scene(&[cuboid], Flip::default())), [ivec2(4, 4)]);
    }
}

#[test]
fn an_arch_can_be_passed() {
    for x in [0.0, 0.45, 0.9] {
        assert_eq!(list_closed_edges(&create_scene(&make_arch(x), Flip::default())), []);
    }
}

#[test]
fn a_corridor_of_thin_walls_can_be_walked() {
    let mut scene = create_scene(&[make_wall(IVec2::NEG_X, 0.02)], Flip::default());
    let wall = scene.map.tile(WALL_LAYER, ivec2(4, 4));
    (0..9).for_each(|y| _ = scene.map.set_tile(WALL_LAYER, ivec2(4, y), wall));
    let goals = [dvec2(4.5, 8.5), dvec2(3.5, 8.5)];
    let ends = goals.map(|goal| search(&scene, dvec2(4.5, 0.5).into(), goal.into()));
    assert_eq!(ends, [PathEnd::Reached, PathEnd::Unreachable]);
}

#[test]
fn sprites_are_ordered_by_their_side_of_a_wall() {
    let scene = create_scene(&[make_wall(IVec2::NEG_X, 0.1)], Flip::default());
    assert_eq!(count_visible_rows(&scene, dvec2(4.15, 4.2), 0.0), 40);
    assert_eq!(count_visible_rows(&scene, dvec2(3.95, 4.85), 0.0), 0);
}

#[test]
fn a_large_tile_blocks_its_whole_footprint() {
    let scene = create_scene(&[[vec3(-2.0, -1.0, 0.0), vec3(1.0, 1.0, 64.0)]], Flip::default());
    assert_eq!(list_closed_cells(&scene), Vec::from_iter(Rect::new(2, 3, 3, 2).points()));
}

#[test]
fn a_large_flat_tile_has_no_footprint() {
    let scene = create_scene(&[[vec3(-2.0, -2.0, 0.0), vec3(1.0, 1.0, 2.0)]], Flip::default());
    let layer = &scene.map.layers()[WALL_LAYER];
    assert_eq!(layer.get_inferred_kind(layer.tile(ivec2(4, 4)).unwrap()), None);
}

#[test]
fn properties_take_precedence() {
    fn make_opt_out() -> [(String, Value); 1] {
        [("infer_geometry".into(), Value::Bool(false))]
    }
    let edits: [fn(&mut Scene); 3] = [
        |scene| scene.map.layers_mut()[WALL_LAYER].traits.blocked = Some(true),
        |scene| scene.map.layers_mut()[WALL_LAYER].properties.extend(make_opt_out()),
        |scene| {
            let tiles = [(0, scene.map.tile(WALL_LAYER, ivec2(4, 4)).unwrap().art)].into();
            scene.tilesets.push(Tileset {
                tiles,
                properties: make_opt_out().into(),
                ..Tileset::default()
            });
        },
    ];
    for edit in edits {
        let mut scene = create_scene(&[make_wall(IVec2::X, 0.1)], Flip::default());
        edit(&mut scene);
        scene.settle_floor();
        assert_eq!(list_closed_cells(&scene), [ivec2(4, 4)]);
    }
}

/// Layers of random walls, corners, arches and other tiles, and some objects.
fn generate_scenes() -> impl Iterator<Item = Scene> {
    let mut base = create_floor(0.0);
    let normals = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
    let mut shapes = Vec::from_iter(
        normals.iter().flat_map(|&n| [0.02, 0.1, 0.3].map(|t| vec![make_wall(n, t)])),
    );
    shapes.extend(normals.chunks(2).map(|pair| pair.iter().map(|&n| make_wall(n, 0.1)).collect()));
    shapes.extend([make_arch(0.0).into(), make_arch(0.45).into(), vec![make_wall(IVec2::X, 1.0)]]);
    shapes.push(vec![[vec3(-1.0, -1.0, 0.0), vec3(1.0, 1.0, 64.0)]]);
    let tiles = Vec::from_iter(shapes.iter().map(|cuboids| add_cuboids(&mut base, cuboids)));
    let tree = base.art.add(40, 90, &[200, 0, 0, 255].repeat(40 * 90)).unwrap();
    (0..300).map(move |seed| {
        let (mut scene, mut rng) = (base.clone(), fastrand::Rng::with_seed(seed));
        for _ in 0..rng.u8(1..4) {
            let mut layer = Layer::new("random");
            for _ in 0..rng.u8(..30) {
                let flip = Flip { horizontal: rng.bool(), ..Flip::default() };
                layer.set_tile(
                    ivec2(rng.i32(0..9), rng.i32(0..9)),
                    Some(Tile { art: tiles[rng.usize(..tiles.len())], flip }),
                );
            }
            (0..rng.u8(..3)).for_each(|_| {
                _ = layer.add_object(Object::new(tree, 9.0 * dvec2(rng.f64(), rng.f64())))
            });
            scene.map.add_layer(layer);
        }
        scene.settle_floor();
        scene
    })
}

#[test]
fn inference_never_changes_the_image_of_a_map() {
    for (seed, mut scene) in generate_scenes().enumerate() {
        let actual = render(&scene);
        scene.clear_inferred_geometry();
        assert_eq!(
            actual.iter().zip(render(&scene)).filter(|(a, b)| **a != *b).count(),
            0,
            "seed {seed}"
        );
    }
}

#[test]
fn the_field_of_view_equals_a_line_of_sight_among_thin_walls() {
    for (seed, mut scene) in generate_scenes().enumerate() {
        let walk_map = WalkMap::new(&scene);
        let from = walk_map.nearest(CENTRE.into()).unwrap();
        scene.fog.fill(Fog::HIDDEN);
        Sight::new(20.0).look(&walk_map, from, &mut scene.fog);
        for cell in scene.map.bounds.points() {
            let place = Place::from(cell.as_dvec2() + 0.5);
            let has_wall = scene.map.layers()[1..].iter().any(|layer| layer.tile(cell).is_some());
            let (is_revealed, is_visible) =
                (scene.fog.get(cell) != Fog::HIDDEN, walk_map.sees(from, place));
            let is_wall = has_wall || walk_map.blocks_sight(place);
            assert!(
                is_revealed == is_visible || is_revealed && is_wall,
                "seed {seed}, cell {cell}"
            );
        }
    }
}
