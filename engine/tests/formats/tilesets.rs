use isoframe::{Facing, Flip, Scene, Shape, Sprite, Tileset, dvec2, ivec2};

use crate::{
    Files, encode_base64, get_tile_number, get_tile_numbers, load_body, make_layer, make_map,
    make_sheet,
};

/// The eight tiles of `tiles.png` as a tileset's own file.
fn load_tileset(body: &str) -> (Scene, Tileset) {
    let text = format!(
        "<tileset tilewidth='64' tileheight='32'><image source='tiles.png'/>{body}</tileset>"
    );
    let mut scene = Scene::default();
    let mut sets =
        scene.load_tilesets(&Files::new().with_file("set.tsx", text).0, &["set.tsx"]).unwrap();
    (scene, sets.remove(0))
}

#[test]
fn a_collection_has_gaps_parts_of_images_and_embedded_ones() {
    let embedded = encode_base64(&make_sheet(3, 2, 1, 1));
    let scene = load_body(&format!(
        "<tileset firstgid='9'><tileoffset x='3' y='-4'/>
           <tile id='0' x='128' y='32' width='10' height='20'><image source='tiles.png'/></tile>
           <tile id='5000000'><image format='png'><data encoding='base64'>{embedded}</data></image></tile>
         </tileset>{}",
        make_layer("a", "9,5000009,0,8")
    ));
    assert_eq!(get_tile_numbers(&scene, 0), [7, 1, 0, 8]);
    let tiles = &scene.tilesets[1].tiles;
    assert!(
        tiles.values().map(|&art| scene.art.size(art).unwrap()).eq([ivec2(10, 20), ivec2(3, 2)])
    );
    assert_eq!(scene.art.info(tiles[&0]).unwrap().offset, ivec2(3, -4));
}

#[test]
fn a_sheet_that_has_grown_stops_at_the_next_tileset() {
    let next = "<tileset firstgid='3' tilewidth='64' tileheight='32'><image source='tiles.png'/></tileset>";
    assert_eq!(
        get_tile_numbers(&load_body(&format!("{next}{}", make_layer("a", "1,2,3,4"))), 0),
        [1, 2, 1, 2]
    );
}

#[test]
fn tiles_drawn_at_the_grids_size_keep_their_own_for_objects() {
    let set = "<tileset firstgid='9' tilerendersize='grid' fillmode='preserve-aspect-fit'>
        <tile id='0'><image source='big.png'/></tile></tileset><objectgroup><object gid='9'/></objectgroup>";
    let files = Files::new().with_file("big.png", make_sheet(128, 128, 1, 1));
    let scene = files.load_map(make_map(&format!("{set}{}", make_layer("a", "9,0,0,0")))).unwrap();
    let in_cell = scene.map.tile(1, ivec2(0, 0)).unwrap().art;
    assert_eq!(
        (scene.art.size(in_cell), get_tile_number(&scene, in_cell)),
        (Some(ivec2(32, 32)), 1)
    );
    assert_eq!(scene.art.info(in_cell).unwrap().offset, ivec2(16, 0));
    let on_object = scene.map.objects().next().unwrap().tile.unwrap().art;
    assert_eq!(scene.art.size(on_object), Some(ivec2(128, 128)));
}

#[test]
fn named_animations_are_joined_by_facing() {
    let tile = |id: u32, facing: u32, once: bool| {
        format!(
            "<tile id='{id}'><properties><property name='animation' value='fall'/>
             <property name='facing' type='int' value='{facing}'/><property name='once' value='{once}'/>
             </properties><animation><frame tileid='{id}' duration='100'/><frame tileid='7' duration='50'/>
             </animation></tile>"
        )
    };
    let (mut scene, set) = load_tileset(&(tile(0, 0, true) + &tile(1, 4, false)));
    let frames = &scene.art.animation(set.tiles[&1]).unwrap().frames;
    assert_eq!(frames, &[(set.tiles[&1], 100), (set.tiles[&7], 50)]);
    scene.time = 150;
    let sprite = |facing| Sprite { facing, ..Sprite::new(set.animations["fall"], dvec2(0.0, 0.0)) };
    let facings = [Facing::East, Facing::NorthEast, Facing::SouthWest, Facing::West];
    assert_eq!(facings.map(|facing| scene.has_ended(&sprite(facing))), [true, true, false, false]);
}

#[test]
fn collision_shapes_are_in_the_images_pixels() {
    let (_, set) = load_tileset(
        "<tile id='2'><objectgroup><object x='4' y='8' width='9' height='9'/></objectgroup></tile>",
    );
    let shape = &set.shapes[&2][0];
    assert!(shape.shape == Shape::Rectangle && shape.contains(dvec2(12.5, 16.5)));
}

#[test]
fn wang_sets_of_every_version_agree() {
    let new = "<wangsets><wangset><wangcolor name='grass'/><wangcolor name='sea'/>
        <wangtile tileid='3' wangid='0,2,0,1,0,1,0,1'/></wangset></wangsets>";
    let old = new.replace("wangcolor", "wangcornercolor").replace("0,2,0,1,0,1,0,1", "0x10101020");
    let older = "<terraintypes><terrain name='grass'/><terrain name='sea'/></terraintypes>
        <tile id='3' terrain='0,1,0,0'/>";
    for body in [new, &old, older] {
        let (_, set) = load_tileset(body);
        let (wang, tile) = (&set.wang_sets[0], set.wang_sets[0].tiles[0]);
        assert_eq!(wang.terrains, ["grass", "sea"]);
        assert_eq!((tile.tile, tile.terrains), (set.tiles[&3].into(), [0, 2, 0, 1, 0, 1, 0, 1]));
    }
}

#[test]
fn a_wang_set_gains_the_rotations_that_it_allows() {
    let (_, set) = load_tileset(
        "<transformations rotate='1'/><tile id='0' probability='0.5'/><wangsets><wangset>
         <wangcolor probability='0.5'/><wangtile tileid='0' wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets>",
    );
    let tiles = &set.wang_sets[0].tiles;
    let edge =
        |index: usize| tiles.iter().find(|tile| tile.terrains[index] == 1).unwrap().tile.flip;
    assert_eq!([0, 2, 4, 6].map(edge), [0, 0xA, 0xC, 0x6].map(|bits| Flip::from_bits(bits << 28)));
    assert_eq!((tiles.len(), tiles[0].probability), (4, 0.25));
}

#[test]
fn frame_durations_are_kept_and_legacy_frame_properties_are_read() {
    let (scene, set) = load_tileset(
        "<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='1' duration='0'/></animation></tile>
         <tile id='1'><properties><property name='animation-frame0' value='2'/>
         <property name='animation-delay0' value='15'/></properties></tile>",
    );
    let get_frames = |id| &scene.art.animation(set.tiles[&id]).unwrap().frames;
    assert_eq!(get_frames(0), &[(set.tiles[&0], 100), (set.tiles[&1], 0)]);
    assert_eq!(get_frames(1), &[(set.tiles[&2], 150)]);
}

#[test]
fn a_facing_outside_the_range_is_left_to_the_game() {
    let (_, set) = load_tileset(
        "<tile id='3'><properties><property name='animation' value='idle'/>
         <property name='facing' value='-1'/></properties></tile>",
    );
    assert_eq!(set.animations["idle"], set.tiles[&3]);
}

#[test]
fn a_collection_has_no_colour_key() {
    let scene = load_body(&format!(
        "<tileset firstgid='9'><tile><image source='tall.png' trans='010000'/></tile></tileset>{}",
        make_layer("a", "9,0,0,0")
    ));
    assert_eq!(get_tile_numbers(&scene, 0), [1, 0, 0, 0]);
}
