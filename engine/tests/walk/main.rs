//! Walking, paths, sight, triggers and the following camera.

mod blocking;
mod costs;
mod follow;
mod limits;
mod paths;
mod shapes;
mod sight;
mod start;
mod triggers;
mod unit_size;
mod walking;

use isoframe::{
    ArtId, DVec2, Grid, GridKind, IVec2, Layer, Level, Object, Place, Rect, Scene, Shape, Stagger,
    Traits, Value, WalkMap, dvec2, ivec2,
};

const FLOOR_LAYER: usize = 0;
const ITEM_LAYER: usize = 1;

fn list_grids() -> Vec<Grid> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let hexagons = staggers.map(|stagger| GridKind::Hexagonal { stagger, side: 16 });
    let kinds = [GridKind::Diamond, GridKind::Square].into_iter();
    let kinds = kinds.chain(staggers.map(GridKind::Staggered)).chain(hexagons);
    kinds.map(|kind| Grid::new(kind, 40, 32).unwrap()).collect()
}

/// An image of this height, with these traits.
fn add_art(scene: &mut Scene, height: u32, traits: Traits) -> ArtId {
    let id = scene.art.add(1, height, &vec![255; 4 * height as usize]).unwrap();
    scene.art.update(id, |info| info.traits = traits).unwrap();
    id
}

/// A floor that fills the heights from `z` to `top`.
fn add_slab(scene: &mut Scene, z: f64, top: f64) -> ArtId {
    let (level, size_z) = (Some(Level::Ground), Some(top - z));
    add_art(scene, 32, Traits { level, z: Some(z), size_z, ..Traits::default() })
}

fn set_tile(scene: &mut Scene, layer: usize, cell: impl Into<IVec2>, art: ArtId) {
    scene.map.set_tile(layer, cell.into(), Some(art.into())).unwrap();
}

/// A flat square of floor, with a wall wherever `is_wall` says.
fn create_field(grid: Grid, side: i32, mut is_wall: impl FnMut(IVec2) -> bool) -> Scene {
    let mut scene = Scene::new(grid);
    scene.map.bounds = Rect::new(0, 0, side, side);
    scene.map.layers_mut().extend([Layer::new("floor"), Layer::new("items")]);
    let [floor, wall] = [32, 96].map(|height| add_art(&mut scene, height, Traits::default()));
    for cell in scene.map.bounds.points() {
        set_tile(&mut scene, FLOOR_LAYER, cell, floor);
        if is_wall(cell) {
            set_tile(&mut scene, ITEM_LAYER, cell, wall);
        }
    }
    scene
}

fn create_open_field() -> Scene {
    create_field(Grid::default(), 16, |_| false)
}

/// Steps along y = 5 up to a deck 64 px high, which runs from x = 5 to x = 9.
fn create_bridge() -> Scene {
    let mut scene = create_open_field();
    for x in 2..=9 {
        let top = f64::from((x - 1).min(4) * 16);
        let slab = add_slab(&mut scene, if x > 5 { 56.0 } else { 0.0 }, top);
        set_tile(&mut scene, ITEM_LAYER, ivec2(x, 5), slab);
    }
    scene
}

fn make_place(x: f64, y: f64) -> Place {
    dvec2(x, y).into()
}

fn sample_cell(rng: &mut fastrand::Rng, side: i32) -> IVec2 {
    ivec2(rng.i32(0..side), rng.i32(0..side))
}

fn list_closed_cells(scene: &Scene) -> Vec<(i32, i32)> {
    let walk_map = WalkMap::new(scene);
    let cells = scene.map.bounds.points().filter(|&cell| walk_map.floors(cell).count() == 0);
    cells.map(Into::into).collect()
}

fn make_shape(shape: Shape, vertices: &[(f64, f64)]) -> Object {
    Object {
        shape,
        outline: vertices.iter().map(|&vertex| vertex.into()).collect(),
        ..Object::default()
    }
}

fn make_rectangle(position: DVec2, size: DVec2) -> Object {
    let vertices = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)];
    Object { position, ..make_shape(Shape::Rectangle, &vertices) }
}

fn add_blocking_shape(scene: &mut Scene, mut shape: Object) -> usize {
    shape.traits.blocked = Some(true);
    scene.map.add_object(ITEM_LAYER, shape).unwrap()
}

/// A tile 64 pixels wide with a collision shape, in its own tileset.
fn add_shaped_tile(scene: &mut Scene, height: u32, shape: Object) -> ArtId {
    let art = scene.art.add(64, height, &vec![255; 4 * 64 * height as usize]).unwrap();
    let (tiles, shapes) = ([(0, art)].into(), [(0, vec![shape])].into());
    scene.tilesets.push(isoframe::Tileset { tiles, shapes, ..Default::default() });
    art
}

fn add_cost_tile(scene: &mut Scene, cost: f64) -> ArtId {
    let art = add_art(scene, 32, Traits::default());
    scene
        .art
        .update(art, |info| _ = info.properties.insert("cost".into(), Value::Float(cost)))
        .unwrap();
    art
}

/// A large box, a step, a deck, two costs and a tile with a shape.
fn add_varied_tiles(scene: &mut Scene) -> [ArtId; 6] {
    let size = Traits { size_x: Some(4.0), size_y: Some(2.0), ..Traits::default() };
    [
        add_art(scene, 96, size),
        add_slab(scene, 0.0, 16.0),
        add_slab(scene, 56.0, 64.0),
        add_cost_tile(scene, 3.0),
        add_cost_tile(scene, 0.5),
        add_shaped_tile(scene, 96, make_rectangle(dvec2(10.0, 70.0), dvec2(40.0, 9.0))),
    ]
}

fn apply_random_edit(scene: &mut Scene, tiles: &[ArtId], rng: &mut fastrand::Rng) {
    let (cell, art) = (sample_cell(rng, scene.map.bounds.max.x), tiles[rng.usize(..tiles.len())]);
    let position = scene.map.grid().centre(cell) + dvec2(rng.f64(), rng.f64());
    let (index, tile) = (rng.usize(..8), rng.bool().then_some(art.into()));
    match rng.u8(..8) {
        0 => scene.map.set_blocked(cell, rng.bool().then(|| rng.bool())),
        1 => {
            _ = add_blocking_shape(
                scene,
                make_rectangle(position, dvec2(rng.f64(), rng.f64()).powf(3.0) * 20.0),
            )
        }
        2 => {
            _ = scene.map.set_object(
                ITEM_LAYER,
                index,
                tile.map(|tile| Object::new(tile, position)),
            )
        }
        3 => _ = scene.map.layers_mut()[ITEM_LAYER].set_tile(cell, tile),
        4 => Rect::at(cell, sample_cell(rng, 12))
            .points()
            .for_each(|cell| set_tile(scene, ITEM_LAYER, cell, art)),
        _ => _ = scene.map.set_tile(ITEM_LAYER, cell, tile),
    }
}
