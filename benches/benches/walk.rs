//! The CPU time of collision updates and queries on 2048x2048 maps, and of paths beside the
//! `pathfinding` crate's A* on the same grids.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use isoframe::{
    ArtId, IVec2, Layer, Object, PathEnd, Place, Rect, Scene, Sight, Value, WalkMap, dvec2, ivec2,
};

const MAP_SIZE: i32 = 2048;
const FLOOR_LAYER: usize = 0;
const WALL_LAYER: usize = 1;

/// The cost of each cell of a square map in row-major order, where 0 is a wall.
struct CostGrid {
    size: i32,
    costs: Vec<u32>,
}

impl CostGrid {
    fn from_fn(size: i32, get_cost: impl FnMut(IVec2) -> u32) -> Self {
        Self { size, costs: Rect::new(0, 0, size, size).points().map(get_cost).collect() }
    }

    /// Walls with probability `density`, except near the main diagonal's ends and centre.
    fn from_noise(size: i32, density: f32) -> Self {
        let mut rng = Rng::with_seed(1);
        let is_kept_open =
            |cell: IVec2| [0, size / 2, size].iter().any(|&n| (cell - n).abs().max_element() < 4);
        Self::from_fn(size, |cell| u32::from(rng.f32() >= density || is_kept_open(cell)))
    }

    /// A perfect maze, by depth-first search.
    fn from_maze(size: i32) -> Self {
        let mut rng = Rng::with_seed(1);
        let (mut open, mut stack) = (HashSet::from([IVec2::ZERO]), vec![IVec2::ZERO]);
        while let Some(&current) = stack.last() {
            let mut steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            rng.shuffle(&mut steps);
            let is_new = |cell| Rect::new(0, 0, size, size).contains(cell) && !open.contains(&cell);
            match steps.into_iter().find(|step| is_new(current + step * 2)) {
                Some(step) => {
                    open.extend([current + step, current + step * 2]);
                    stack.push(current + step * 2);
                }
                None => _ = stack.pop(),
            }
        }
        Self::from_fn(size, |cell| open.contains(&cell).into())
    }

    fn get(&self, cell: IVec2) -> u32 {
        let is_inside = cell.min_element() >= 0 && cell.max_element() < self.size;
        if is_inside { self.costs[(cell.y * self.size + cell.x) as usize] } else { 0 }
    }

    /// Returns the scene and its wall tile.
    fn to_scene(&self) -> (Scene, ArtId) {
        let mut scene = Scene::default();
        scene.map.bounds = Rect::new(0, 0, self.size, self.size);
        scene.map.layers_mut().extend([Layer::new("floor"), Layer::new("walls")]);
        let wall = scene.art.add(1, 96, &[255; 4 * 96]).unwrap();
        let floors = [1, 2, 3, 4].map(|cost| {
            let art = scene.art.add(1, 32, &[255; 4 * 32]).unwrap();
            scene
                .art
                .update(art, |info| _ = info.properties.insert("cost".into(), Value::Int(cost)))
                .unwrap();
            art
        });
        for (cell, &cost) in scene.map.bounds.points().zip(&self.costs) {
            scene
                .map
                .set_tile(FLOOR_LAYER, cell, Some(floors[cost.max(1) as usize - 1].into()))
                .unwrap();
            scene.map.set_tile(WALL_LAYER, cell, (cost == 0).then_some(wall.into())).unwrap();
        }
        (scene, wall)
    }

    /// The cost of the cheapest path, by the `pathfinding` crate with the same moves and heuristic.
    fn search_with_peer(&self, start: IVec2, goal: IVec2) -> Option<u32> {
        let successors = |&cell: &IVec2| {
            let steps = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
            steps.into_iter().filter_map(move |(x, y)| {
                let (next, is_diagonal) = (cell + ivec2(x, y), x != 0 && y != 0);
                let cuts_corner =
                    is_diagonal && self.get(cell + ivec2(x, 0)) * self.get(cell + ivec2(0, y)) == 0;
                let cost = self.get(next) * if is_diagonal { 1414 } else { 1000 };
                (cost > 0 && !cuts_corner).then_some((next, cost))
            })
        };
        let heuristic = |&cell: &IVec2| get_octile_distance(cell, goal);
        Some(pathfinding::prelude::astar(&start, successors, heuristic, |&cell| cell == goal)?.1)
    }
}

fn get_octile_distance(a: IVec2, b: IVec2) -> u32 {
    let offset = (a - b).abs();
    (1000 * offset.max_element() + 414 * offset.min_element()) as u32
}

fn to_place(cell: IVec2) -> Place {
    (cell.as_dvec2() + 0.5).into()
}

fn measure_routine<T>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    mut routine: impl FnMut() -> T,
) {
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|count| {
            let start = ThreadTime::now();
            (0..count).for_each(|_| _ = black_box(routine()));
            start.elapsed()
        });
    });
}

fn bench_paths(criterion: &mut Criterion) {
    let has_gap = |cell: IVec2| u32::from(cell.x != MAP_SIZE / 2 || cell.y >= MAP_SIZE - 4);
    let mut rng = Rng::with_seed(2);
    let patches = CostGrid::from_fn(16, |_| rng.u32(1..=4));
    let diagonal = |size: i32| (IVec2::ZERO, IVec2::splat(size - 2));
    let mut group = criterion.benchmark_group("path");
    for (name, grid, (start, goal)) in [
        (
            "wall 2048",
            CostGrid::from_fn(MAP_SIZE, has_gap),
            (ivec2(10, 10), ivec2(MAP_SIZE - 10, 10)),
        ),
        ("maze 256", CostGrid::from_maze(256), diagonal(256)),
        ("2% walls 2048", CostGrid::from_noise(MAP_SIZE, 0.02), diagonal(MAP_SIZE)),
        ("20% walls 512", CostGrid::from_noise(512, 0.2), diagonal(512)),
        ("cost patches 512", CostGrid::from_fn(512, |cell| patches.get(cell / 32)), diagonal(512)),
        ("cost noise 256", CostGrid::from_fn(256, |_| rng.u32(1..=4)), diagonal(256)),
        ("short", CostGrid::from_noise(16, 0.1), diagonal(16)),
    ] {
        let walk_map = WalkMap::new(&grid.to_scene().0);
        let search = || walk_map.path(to_place(start), to_place(goal), usize::MAX);
        let cells = Vec::from_iter(search().places.iter().map(|place| place.position.as_ivec2()));
        let steps = [start].into_iter().chain(cells.clone()).zip(cells);
        let cost = steps.map(|(from, to)| get_octile_distance(from, to) * grid.get(to)).sum();
        assert_eq!(Some(cost), grid.search_with_peer(start, goal), "{name}");
        measure_routine(&mut group, &format!("{name}/isoframe"), search);
        measure_routine(&mut group, &format!("{name}/pathfinding"), || {
            grid.search_with_peer(start, goal)
        });
    }
    let ring = CostGrid::from_fn(256, |cell| u32::from((cell - 200).abs().max_element() != 3));
    let walk_map = WalkMap::new(&ring.to_scene().0);
    let search = || walk_map.path(to_place(IVec2::ZERO), to_place(IVec2::splat(200)), usize::MAX);
    assert_eq!(search().end, PathEnd::Unreachable);
    measure_routine(&mut group, "enclosed goal", search);
}

fn bench_updates(criterion: &mut Criterion) {
    let ((mut scene, wall), mut rng) =
        (CostGrid::from_noise(MAP_SIZE, 0.02).to_scene(), Rng::with_seed(3));
    let mut sample_cell = || ivec2(rng.i32(0..MAP_SIZE), rng.i32(0..MAP_SIZE));
    let layer = scene.map.add_layer(Layer::new("objects"));
    for _ in 0..20_000 {
        scene.map.add_object(layer, Object::new(wall, sample_cell().as_dvec2())).unwrap();
    }
    let mut walk_map = WalkMap::new(&scene);
    let mut group = criterion.benchmark_group("update");
    measure_routine(&mut group, "new", || WalkMap::new(&scene));
    measure_routine(&mut group, "200 tiles", || {
        for cell in [(); 200].map(|()| sample_cell()) {
            let tile = scene.map.tile(WALL_LAYER, cell).xor(Some(wall.into()));
            scene.map.set_tile(WALL_LAYER, cell, tile).unwrap();
        }
        walk_map.update(&scene);
    });
    measure_routine(&mut group, "layer opacity", || {
        scene.map.layers_mut()[WALL_LAYER].opacity *= 0.999;
        walk_map.update(&scene);
    });
    measure_routine(&mut group, "32 of 20000 objects", || {
        for index in 0..32 {
            scene
                .map
                .set_object(layer, 600 * index, Some(Object::new(wall, sample_cell().as_dvec2())))
                .unwrap();
        }
        walk_map.update(&scene);
    });
}

fn bench_queries(criterion: &mut Criterion) {
    let (centre, mut group) =
        (to_place(IVec2::splat(MAP_SIZE / 2)), criterion.benchmark_group("query"));
    let lake = Rect::at(IVec2::splat(MAP_SIZE / 2 - 100), IVec2::splat(200));
    let (scene, _) = CostGrid::from_fn(MAP_SIZE, |cell| u32::from(!lake.contains(cell))).to_scene();
    let walk_map = WalkMap::new(&scene);
    measure_routine(&mut group, "nearest in a lake", || walk_map.nearest(centre));
    measure_routine(&mut group, "start", || walk_map.start(&scene));
    measure_routine(&mut group, "slide", || {
        walk_map.slide(to_place(IVec2::splat(9)), dvec2(0.05, 0.03))
    });
    for (density, range) in
        [(0.0, 128.0), (0.002, 128.0), (0.02, 128.0), (0.3, 128.0), (0.02, 12.0)]
    {
        let (mut scene, _) = CostGrid::from_noise(MAP_SIZE, density).to_scene();
        let (walk_map, mut sight, mut x) = (WalkMap::new(&scene), Sight::new(range), 0);
        measure_routine(&mut group, &format!("look {range}, wall density {density}"), || {
            x ^= 1;
            sight.look(&walk_map, to_place(MAP_SIZE / 2 + ivec2(x, 0)), &mut scene.fog);
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(300));
    targets = bench_paths, bench_updates, bench_queries
}
criterion_main!(benches);
