//! The storage of objects. It has its own binary, since it measures the whole heap.

use isoframe::{Layer, Object, Scene, dvec2};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Exceeds what concurrent tests allocate, and is far below what either leak would retain.
const MAX_GROWTH: usize = 16 << 20;

#[test]
fn memory_follows_the_live_objects_and_the_art_of_each_layer() {
    let mut scene = Scene::default();
    let art = (0..20_000).map(|_| scene.art.add(0, 0, &[]).unwrap()).last().unwrap();
    let initial_usage = HEAP.current_usage();
    for _ in 0..2000 {
        let layer = scene.map.add_layer(Layer::new("objects"));
        scene.map.add_object(layer, Object::new(art, dvec2(0.0, 0.0))).unwrap();
    }
    for expected_index in 1..400_000 {
        let object = Object::new(art, dvec2(4.0 * expected_index as f64, 0.0));
        assert_eq!(scene.map.add_object(0, object), Ok(expected_index));
        scene.map.set_object(0, expected_index, None).unwrap();
    }
    assert!(HEAP.current_usage() < initial_usage + MAX_GROWTH);
}

#[test]
fn a_removed_object_can_be_restored_at_its_index() {
    let mut layer = Layer::new("objects");
    let indices = [1, 2, 3].map(|id| layer.add_object(Object { id, ..Object::default() }));
    let removed = layer.set_object(indices[1], None);
    assert_eq!(layer.add_object(Object { id: 4, ..Object::default() }), 3);
    layer.set_object(indices[1], removed);
    assert_eq!(layer.set_object(4, Some(Object::default())), None);
    assert!(layer.objects().map(|(index, object)| (index, object.id)).eq((0..4).zip(1..)));
}
