//! Autotiling.

mod kinds;
mod wang;

use isoframe::{Grid, GridKind, Layer, Scene, Stagger};

/// An empty scene with one layer, on each grid that terrain supports.
fn create_scenes() -> impl Iterator<Item = Scene> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let kinds = [GridKind::Square, GridKind::Diamond].into_iter();
    kinds.chain(staggers.map(GridKind::Staggered)).map(create_scene)
}

fn create_scene(kind: GridKind) -> Scene {
    let mut scene = Scene::new(Grid::new(kind, 64, 32).unwrap());
    scene.map.add_layer(Layer::new("ground"));
    scene
}
