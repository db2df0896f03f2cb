//! The commands `render` and `info`, run as a user runs them.

mod info;
mod render;
mod tiled;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Output};

/// Two cells of 4x4 on the left of a map of 3x1. The first is animated.
const MAP: &str = r##"<map orientation="orthogonal" width="3" height="1" tilewidth="4" tileheight="4"
  backgroundcolor="#123456">
 <tileset firstgid="1" name="paint" tilewidth="4" tileheight="4"><image source="paint.png"/>
  <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
 </tileset>
 <layer name="floor" parallaxx="0.5"><data encoding="csv">1,2,0</data></layer>
</map>"##;
const RED: [u8; 4] = [255, 0, 0, 255];
const GLASS: [u8; 4] = [0, 0, 255, 128];

/// A temporary directory with `MAP` as `map.tmx`.
struct TempProject(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Image {
    size: (u32, u32),
    pixels: Vec<[u8; 4]>,
}

impl TempProject {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("map.tmx", MAP);
        project.write_image("paint.png", (8, 4), |x, _| if x < 4 { RED } else { GLASS });
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn write_image(
        &self,
        name: &str,
        (width, height): (u32, u32),
        colour: impl Fn(u32, u32) -> [u8; 4],
    ) {
        let mut encoder = png::Encoder::new(File::create(self.path(name)).unwrap(), width, height);
        encoder.set_color(png::ColorType::Rgba);
        let bytes: Vec<u8> =
            (0..width * height).flat_map(|i| colour(i % width, i / width)).collect();
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    }

    fn read_image(&self, name: &str) -> Image {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(self.path(name)).unwrap()));
        decoder.ignore_checksums(false);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        reader.finish().unwrap();
        Image { size: reader.info().size(), pixels: bytes.as_chunks().0.into() }
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_isoframe"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    /// Runs a command that must succeed, and returns its standard output.
    fn capture_stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn render(&self, arguments: &str) -> Image {
        self.capture_stdout(&format!("render {arguments} -o out.png"));
        self.read_image("out.png")
    }
}
