//! `isoframe edit --bench`: the frame times of the largest edits, each from its event to its pixels.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use isoframe::{IVec2, LoadOptions, Rect, ivec2};
use isoframe_host::window::{Button, Event, Key};

use crate::app::App;
use crate::document::{Stamp, TileSource};
use crate::new_map::NewMapOptions;
use crate::playtest::Playtest;
use crate::project::{Project, Settings};
use crate::tools::Tool;

const MAP_SIDE: i32 = 1024;
const WINDOW_SIZE: IVec2 = ivec2(1920, 1080);
const FRAME_INTERVAL: Duration = Duration::from_millis(16);
const ROUND_COUNT: usize = 5;
const STROKE_FRAME_COUNT: i32 = 120;
/// Two flat tiles of the built-in ground tileset.
const BRUSH_GID: u32 = 2;
const FILL_GID: u32 = 3;

struct Benchmark<P> {
    app: App<P>,
    pixels: Vec<u32>,
    time: Duration,
}

pub fn run_benchmark<P: Playtest>() -> Result<()> {
    let directory = tempfile::tempdir()?;
    println!(
        "{MAP_SIDE}x{MAP_SIDE} cells in a window of {}x{}: milliseconds for the whole frame",
        WINDOW_SIZE.x, WINDOW_SIZE.y
    );
    println!("{:<24}{:>10}{:>10}", "", "median", "worst");
    for encoding in ["csv", "zlib"] {
        let mut benchmark = Benchmark::<P>::new(directory.path(), encoding)?;
        for (name, tool) in
            [("brush", Tool::Brush), ("terrain", Tool::Terrain), ("props", Tool::Prop)]
        {
            print_row(&format!("{name}, {encoding}"), benchmark.measure_stroke(tool)?);
        }
        let rounds = (0..ROUND_COUNT)
            .map(|_| benchmark.measure_fill_save_undo())
            .collect::<Result<Vec<_>>>()?;
        for (index, name) in ["fill", "save", "undo"].iter().enumerate() {
            print_row(
                &format!("{name}, {encoding}"),
                rounds.iter().map(|round| round[index]).collect(),
            );
        }
    }
    Ok(())
}

impl<P: Playtest> Benchmark<P> {
    /// Opens a saved map with a uniform ground layer under a layer of random tiles.
    fn new(directory: &Path, encoding: &str) -> Result<Self> {
        let settings = Settings {
            load_options: LoadOptions::default(),
            recovery_directory: directory.join(encoding),
        };
        let path = directory.join(encoding).with_extension("tmx");
        let options = NewMapOptions { size: IVec2::splat(MAP_SIDE), ..NewMapOptions::default() };
        let mut project = Project::create(&path, &options, &TileSource::BuiltIn, &settings)?;
        let layers: Vec<_> = project.document.tmx().leaf_layers().map(|layer| layer.id()).collect();
        let (cells, mut rng) =
            (Rect::at(IVec2::ZERO, options.size).points(), fastrand::Rng::with_seed(1));
        project.document.edit_map(|tmx| {
            tmx.root_mut().visit_elements_mut(&mut |layer| {
                for data in layer.elements_mut(|child| child.name() == "data" && encoding == "zlib")
                {
                    data.set_pair(["encoding", "compression"], ["base64", "zlib"]);
                }
            });
            tmx.set_gids(layers[0], cells.clone().map(|cell| (cell, 1)))?;
            tmx.set_gids(layers[1], cells.map(|cell| (cell, rng.u32(0..40).saturating_sub(30))))
        })?;
        project.save(false)?;
        let pixels = vec![0; WINDOW_SIZE.element_product() as usize];
        let mut benchmark =
            Self { app: App::new(Project::open(&path, &settings)?), pixels, time: Duration::ZERO };
        benchmark.measure_frame(&[])?;
        Ok(benchmark)
    }

    /// Returns the frame times of a stroke across the viewport, which is then undone.
    fn measure_stroke(&mut self, tool: Tool) -> Result<Vec<f64>> {
        let tools = &mut self.app.editor.tools;
        (tools.tool, tools.stamp, tools.terrain.terrain) = (tool, Stamp::from_gid(BRUSH_GID), 3);
        let make_move = |frame| [Event::Pointer(ivec2(400 + 8 * frame, 300 + 3 * frame))];
        self.measure_frame(&make_move(0))?;
        let (mut times, release) = (
            vec![self.measure_frame(&[make_left_button_event(true)])?],
            [make_left_button_event(false)],
        );
        if tool == Tool::Prop {
            // The click adds a prop, and the preview then follows the pointer.
            times.push(self.measure_frame(&release)?);
        }
        for frame in 1..STROKE_FRAME_COUNT {
            times.push(self.measure_frame(&make_move(frame))?);
        }
        times.push(self.measure_frame(&release)?);
        self.measure_frame(&make_ctrl_key_events(Key::Z)).map(|_| times)
    }

    fn measure_fill_save_undo(&mut self) -> Result<[f64; 3]> {
        let tools = &mut self.app.editor.tools;
        (tools.tool, tools.stamp) = (Tool::Fill, Stamp::from_gid(FILL_GID));
        let fill_time = self.measure_frame(&[true, false].map(make_left_button_event))?;
        let (document, layer) =
            (&self.app.editor.project.document, self.app.editor.tools.active_layer);
        ensure!(
            layer.is_some_and(|id| document.get_gid(id, IVec2::ZERO) == FILL_GID),
            "the fill did not reach cell (0, 0)"
        );
        Ok([
            fill_time,
            self.measure_frame(&make_ctrl_key_events(Key::S))?,
            self.measure_frame(&make_ctrl_key_events(Key::Z))?,
        ])
    }

    /// Returns the frame time in milliseconds.
    fn measure_frame(&mut self, events: &[Event]) -> Result<f64> {
        let start_time = Instant::now();
        self.time += FRAME_INTERVAL;
        self.app.run_frame(events, &mut self.pixels, WINDOW_SIZE, self.time)?;
        match &self.app.editor.status {
            Some(status) if status.is_error => bail!("{}", status.text),
            _ if self.app.editor.dialog.is_some() => bail!("the editor opened a dialog"),
            _ => Ok(start_time.elapsed().as_secs_f64() * 1000.0),
        }
    }
}

pub fn make_left_button_event(down: bool) -> Event {
    Event::Button { button: Button::Left, down }
}

/// The events of pressing and releasing Ctrl with `key`.
pub fn make_ctrl_key_events(key: Key) -> [Event; 4] {
    let transitions = [(Key::LeftCtrl, true), (key, true), (key, false), (Key::LeftCtrl, false)];
    transitions.map(|(key, down)| Event::Key { key, down, repeat: false })
}

fn print_row(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    println!("{name:<24}{:>10.1}{:>10.1}", times[times.len() / 2], times[times.len() - 1]);
}
