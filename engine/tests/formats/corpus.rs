//! Third-party maps and art.

use std::fs;
use std::path::{Path, PathBuf};

use isoframe::{Disk, Level, Scene, Source};

fn get_shared_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(path)
}

#[test]
#[ignore = "needs ../shared"]
fn the_lowest_layer_is_ground_unless_it_is_walls() {
    let manifest = fs::read_to_string(get_shared_path("tiled/manifest.tsv")).unwrap();
    let maps = manifest.lines().skip(1).filter_map(|row| row.split('\t').next());
    let mostly_stands = |name: &&str| {
        let scene = Scene::load(get_shared_path("tiled").join(name)).unwrap();
        let mut layers = scene.map.layers().iter().filter(|layer| layer.visible);
        layers.find(|layer| layer.tiles().next().is_some()).is_some_and(|layer| {
            let roles = layer.tiles().filter_map(|(_, tile)| scene.tile_role(layer, tile));
            2 * roles.filter(|role| role.level != Level::Ground).count() > layer.tiles().count()
        })
    };
    let standing: Vec<&str> = maps.filter(mostly_stands).collect();
    assert_eq!(standing, ["tiled-perspective-walls/perspective_walls.tmx"]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_farms_creatures_and_spells_load_in_one_call() {
    let mut paths = Disk.list(&get_shared_path("scenes/farm/sprites")).unwrap();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsx"));
    let mut scene = Scene::default();
    let tilesets = scene.load_tilesets(&Disk, &paths).unwrap();
    assert_eq!(tilesets.len(), 7);
    for tileset in tilesets {
        assert!(scene.art.animation(tileset.tiles[&0]).is_some());
        assert!(scene.art.info(tileset.tiles[&0]).unwrap().tileset_traits.level.is_some());
    }
}
