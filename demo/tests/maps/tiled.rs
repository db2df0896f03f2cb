//! Random mixes of Tiled's features, drawn by both programs.

use std::process::Command;

use fastrand::Rng;

use crate::{Image, TempProject};

const GRIDS: [&str; 8] = [
    "'orthogonal'",
    "'orthogonal' renderorder='left-up'",
    "'isometric'",
    "'staggered' staggeraxis='y' staggerindex='even'",
    "'staggered' staggeraxis='x' staggerindex='odd'",
    "'staggered' staggeraxis='x' staggerindex='even'",
    "'hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'",
    "'hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even'",
];
const ALIGNMENTS: [&str; 5] = ["unspecified", "topleft", "center", "right", "bottom"];
const TILESETS: &str = "
    <tileset firstgid='1' tilewidth='32' tileheight='16' margin='1' spacing='2' objectalignment='ALIGN'>
      <image source='sheet.png' trans='0000c8'/></tileset>
    <tileset firstgid='5' tilewidth='20' tileheight='40'><tileoffset x='4' y='-2'/><image source='sheet.png'/></tileset>";

/// Writes the XML of a random map.
struct Writer {
    random: Rng,
    /// The flip bits that tiles may have. Hexagons turn by sixths, which no two programs sample alike.
    flips: u32,
}

impl Writer {
    fn map(&mut self, grid: &str, layers: impl FnOnce(&mut Self) -> String) -> String {
        self.flips = if grid.contains("hexagonal") { 0xC << 28 } else { 0xE << 28 };
        let tilesets = TILESETS.replace("ALIGN", self.random.choice(ALIGNMENTS).unwrap());
        let size = "width='5' height='6' tilewidth='32' tileheight='16'";
        format!("<map orientation={grid} {size}>{tilesets}\n{}</map>", layers(self))
    }

    fn gid(&mut self) -> u32 {
        self.random.u32(1..=7) | (self.random.u32(..) & self.flips)
    }

    fn tiles(&mut self, style: &str) -> String {
        let cell = |_| if self.random.bool() { self.gid() } else { 0 }.to_string();
        let cells = (0..30).map(cell).collect::<Vec<_>>().join(",");
        format!("<layer width='5' height='6' {style}><data encoding='csv'>{cells}</data></layer>\n")
    }

    fn object(&mut self) -> String {
        let [x, y] = [(); 2].map(|()| 2 * self.random.i32(0..50));
        let (gid, turn) = (self.gid(), 90 * self.random.i32(-1..3));
        let (width, height) = if gid & 15 < 5 { (32, 16) } else { (20, 40) };
        let width = width * self.random.i32(1..=2);
        format!(
            "<object gid='{gid}' x='{x}' y='{y}' width='{width}' height='{height}' rotation='{turn}'/>\n"
        )
    }

    fn layer(&mut self) -> String {
        let styles = ["", "", "opacity='0.6'", "tintcolor='#80c0ff'", "visible='0'"];
        let (x, y) = (self.random.i32(-4..5), self.random.i32(-4..5));
        let style = format!("offsetx='{x}' offsety='{y}' {}", self.random.choice(styles).unwrap());
        match self.random.u8(0..6) {
            0 => format!("<group {style}>{}{}</group>", self.layer(), self.layer()),
            1 => format!(
                "<group offsetx='24' offsety='24'><imagelayer {style}><image source='paint.png'/></imagelayer></group>\n"
            ),
            2 | 3 => {
                let order = self.random.choice(["index", "topdown"]).unwrap();
                let objects: String = (0..4).map(|_| self.object()).collect();
                format!("<objectgroup draworder='{order}' {style}>{objects}</objectgroup>")
            }
            _ => self.tiles(&style),
        }
    }
}

fn create_project() -> TempProject {
    let project = TempProject::new();
    let colour = |x: u32, y: u32| {
        [(x / 4 * 14) as u8, (y / 4 * 25) as u8, 200, [255, 255, 128, 0][(x + y) as usize / 7 % 4]]
    };
    project.write_image("sheet.png", (68, 40), colour);
    project
}

fn tileds_picture(project: &TempProject, map: &str) -> Image {
    let mut command = Command::new("tmxrasterizer");
    command.args(["--no-smoothing", map, "tiled.png"]).env("QT_QPA_PLATFORM", "offscreen");
    let output = command.current_dir(&project.0).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    project.read_image("tiled.png")
}

/// How many pixels differ by more than rounding.
fn differences(ours: &Image, theirs: &Image) -> usize {
    assert_eq!(ours.size, theirs.size);
    let premultiplied =
        |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|c| u32::from(c) * u32::from(a) / 255);
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| {
        premultiplied(**a).iter().zip(premultiplied(**b)).any(|(a, b)| a.abs_diff(b) > 5)
    };
    ours.pixels.iter().zip(&theirs.pixels).filter(differ).count()
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn random_maps_look_as_in_tiled() {
    let (project, mut writer) = (create_project(), Writer { random: Rng::with_seed(1), flips: 0 });
    // Versions of Tiled disagree on bounds, so two blank layers set them beyond any other's reach.
    let frame = "<layer width='5' height='6' offsetx='99' offsety='99'/><layer width='5' height='6' offsetx='-99' offsety='-99'/>";
    for grid in GRIDS.into_iter().cycle().take(64) {
        let map =
            writer.map(grid, |writer| (0..4).map(|_| writer.layer()).collect::<String>() + frame);
        project.write("map.tmx", &map);
        let (ours, theirs) = (project.render("map.tmx"), tileds_picture(&project, "map.tmx"));
        assert_eq!(differences(&ours, &theirs), 0, "{map}");
    }
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn worlds_look_as_in_tiled() {
    let (project, mut writer) = (create_project(), Writer { random: Rng::with_seed(2), flips: 0 });
    let maps = r#"[{"fileName":"a.tmx", "x":-7, "y":3}, {"fileName":"b.tmx", "x":249, "y":-45}]"#;
    project.write("two.world", &format!(r#"{{"maps":{maps}, "type":"world"}}"#));
    for grid in GRIDS {
        for name in ["a.tmx", "b.tmx"] {
            project.write(name, &writer.map(grid, |writer| writer.tiles("") + &writer.tiles("")));
        }
        let (ours, theirs) = (project.render("two.world"), tileds_picture(&project, "two.world"));
        assert_eq!(differences(&ours, &theirs), 0, "{grid}");
    }
}
