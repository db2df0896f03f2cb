use isoframe::{Object, Shape, Value, dvec2};

use crate::{Files, get_tile_number, load_body, make_map};

fn load_objects(body: &str) -> Vec<Object> {
    load_body(&format!("<objectgroup>{body}</objectgroup>")).map.objects().cloned().collect()
}

#[test]
fn an_isometric_object_stands_on_its_bottom_centre() {
    let [plain, scaled] = &load_objects(
        "<object id='7' gid='1' x='64' y='32' width='64' height='32'/>
         <object gid='2147483649' width='32' rotation='45' opacity='0.5' visible='0'/>",
    )[..] else {
        panic!("two objects")
    };
    assert_eq!((plain.id, plain.position), (7, dvec2(2.0, 1.0)));
    assert_eq!((plain.align, plain.size), (dvec2(0.5, 1.0), None));
    assert_eq!((scaled.size, scaled.rotation), (Some(dvec2(32.0, 32.0)), 45.0));
    assert!(scaled.tile.unwrap().flip.horizontal && scaled.opacity == 0.5 && !scaled.visible);
}

#[test]
fn a_tileset_may_align_its_objects_and_keep_their_aspect_ratio() {
    let text = make_map("<objectgroup><object gid='1' width='256' height='64'/></objectgroup>");
    let text = text
        .replace("<tileset", "<tileset objectalignment='topleft' fillmode='preserve-aspect-fit'");
    let scene = Files::new().load_map(text).unwrap();
    let object = scene.map.objects().next().unwrap();
    assert_eq!((object.size, object.align), (Some(dvec2(128.0, 64.0)), dvec2(-0.5, 0.0)));
}

#[test]
fn shapes_can_be_read() {
    let shapes = load_objects(
        "<object width='64' height='32'/><object width='64' height='32'><ellipse/></object>
         <object width='64' height='32'><capsule/></object><object><polygon points='0,0 64,0 0,32'/></object>
         <object><polyline points='0,0 64,0 0,32'/></object><object><point/></object>
         <object width='1' height='1'><text>Hi</text></object>",
    );
    let kinds = [Shape::Rectangle, Shape::Ellipse, Shape::Capsule, Shape::Polygon, Shape::Polyline];
    let kinds = kinds.into_iter().chain([Shape::Point, Shape::Text("Hi".into())]);
    assert!(shapes.iter().map(|object| object.shape.clone()).eq(kinds));
    let list_containing =
        |x, y| shapes.iter().map(|o| u8::from(o.contains(dvec2(x, y)))).collect::<Vec<_>>();
    assert_eq!(list_containing(0.5, 0.5), [1, 1, 1, 1, 0, 0, 0]);
    assert_eq!(list_containing(1.6, 0.95), [1, 0, 1, 0, 0, 0, 0]);
    assert_eq!(list_containing(1.95, 0.95), [1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_shape_rotates_in_screen_space() {
    let rotated = &load_objects("<object rotation='90'><polyline points='0,0 32,32'/></object>")[0];
    assert!(rotated.outline[1].abs_diff_eq(dvec2(-0.5, 0.5), 1e-9));
}

#[test]
fn start_is_the_middle_of_its_object() {
    let start = "<object name='Start' x='32' y='0' width='32' height='32'/>";
    assert_eq!(
        load_body(&format!("<objectgroup>{start}</objectgroup>")).map.start,
        Some(dvec2(1.5, 0.5))
    );
    assert_eq!(load_body("").map.start, None);
}

#[test]
fn an_instance_overrides_its_template_which_overrides_its_tile() {
    let property = |name: &str, value: &str| format!("<property name='{name}' value='{value}'/>");
    let [a, b, c] = ["a", "b", "c"].map(|name| property(name, "tile"));
    let tileset = format!(
        "<tileset tilewidth='64' tileheight='32'><image source='../tiles.png'/>
         <tile id='2' type='chest'><properties>{a}{b}{c}</properties></tile></tileset>"
    );
    let [b, c] = ["b", "c"].map(|name| property(name, "template"));
    let template = format!(
        "<template><tileset firstgid='5' source='../sets/own.tsx'/>
         <object name='box' gid='7' width='10' height='20'><properties>{b}{c}</properties></object></template>"
    );
    let c = property("c", "instance");
    let body = format!(
        "<objectgroup><object template='parts/box.tx' x='32'><properties>{c}</properties></object>
         <object template='parts/box.tx' name='crate' gid='1' width='5' height='5'/></objectgroup>"
    );
    let files = Files::new().with_file("sets/own.tsx", tileset).with_file("parts/box.tx", template);
    let scene = files.load_map(make_map(&body)).unwrap();
    let [first, second] = scene.map.objects().collect::<Vec<_>>()[..] else {
        panic!("two objects")
    };
    let summary = |o: &Object| {
        (o.name.clone(), get_tile_number(&scene, o.tile.unwrap().art), o.size.unwrap().x)
    };
    assert_eq!([first, second].map(summary), [("box".into(), 3, 10.0), ("crate".into(), 1, 5.0)]);
    let values: Vec<_> = first.properties.values().filter_map(Value::as_text).collect();
    assert_eq!((&*first.class, values), ("chest", vec!["tile", "template", "instance"]));
    assert_eq!(scene.tilesets.iter().map(|set| set.first_id).collect::<Vec<_>>(), [1, 9]);
}
