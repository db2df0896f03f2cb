//! `isoframe render`: draws a map to a PNG, in bands so that any size fits in memory.

mod png;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use isoframe::{Camera, Colour, Format, IVec2, Rect, Renderer, Scene, Surface};

use self::png::BandWriter;
use crate::open::MapArguments;
use crate::output::write_atomically;

const MAX_IMAGE_SIDE: i32 = 1 << 17;
const MAX_PIXEL_COUNT: i64 = 1 << 32;
/// The distance from the world origin within which the engine draws, in pixels.
const MAX_DISTANCE: f64 = 1e9;
/// The approximate number of pixels drawn at once.
const BAND_PIXELS: i32 = 1 << 21;
/// The progress bar appears after this delay.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArguments,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Draw only this rectangle of the whole image, as it is after zoom
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_view, allow_hyphen_values = true)]
    view: Option<Rect>,
    /// The scale, from 0.125 to 8
    #[arg(long, default_value_t = 1.0, value_parser = parse_zoom)]
    zoom: f64,
    /// The animation time
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Apply the map's ambient light and its light objects
    #[arg(long)]
    lit: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// RRGGBB or AARRGGBB, with or without a #; or black, white or transparent
    #[arg(long, value_name = "COLOUR", default_value = "transparent", value_parser = parse_colour)]
    background: Colour,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| render_map(arguments))
}

fn render_map(arguments: &Arguments) -> Result<()> {
    let (map, output) = (arguments.map.path(), &arguments.output);
    let mut scene = arguments.map.load_scene()?;
    arguments.map.inputs.check_output(output)?;
    scene.time = arguments.time;
    if arguments.lit {
        scene.apply_map_lighting();
    }
    let area = compute_area(&scene, arguments).with_context(|| map.display().to_string())?;
    let is_png = output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "cannot write {}: the image is a PNG, so name it .png", output.display());
    let camera = Camera {
        zoom: arguments.zoom,
        background: Some(arguments.background),
        parallax: false,
        ..Camera::default()
    };
    write_atomically(output, &arguments.map.inputs, |out| write_png(&scene, camera, area, out))
}

/// Returns the rectangle of the zoomed world that is to be drawn.
fn compute_area(scene: &Scene, arguments: &Arguments) -> Result<Rect> {
    let bounds = scene.pixel_bounds();
    let corner = (bounds.min.as_dvec2() * arguments.zoom + 0.5).floor();
    let size = ((bounds.max.as_dvec2() - bounds.min.as_dvec2()) * arguments.zoom).round();
    let whole = Rect::at(IVec2::ZERO, size.as_ivec2().max(IVec2::ONE));
    let view = arguments.view.unwrap_or(whole);
    let (corner, size) = (corner + view.min.as_dvec2(), view.size());
    ensure!(
        size.max_element() <= MAX_IMAGE_SIDE
            && i64::from(size.x) * i64::from(size.y) <= MAX_PIXEL_COUNT,
        "an image of {}x{} is too large: the limits are {MAX_IMAGE_SIDE} pixels a side and \
         {MAX_PIXEL_COUNT} in all, so choose a part with --view or shrink it with --zoom",
        size.x,
        size.y
    );
    let distance = corner.abs().max((corner + size.as_dvec2()).abs()).max_element();
    ensure!(distance <= MAX_DISTANCE, "the view is more than 1e9 pixels from the map's origin");
    Ok(Rect::at(corner.as_ivec2(), size))
}

fn write_png(scene: &Scene, mut camera: Camera, area: Rect, out: &mut dyn Write) -> Result<()> {
    let size = area.size();
    let mut png = BandWriter::new(out, size.x as u32, size.y as u32)?;
    let rows = (BAND_PIXELS / size.x / 32 * 32).clamp(32, 2048);
    let mut pixels = vec![0; 4 * (size.x * rows.min(size.y)) as usize];
    let (mut renderer, progress) = (Renderer::new(), Progress::new(size.y));
    for top in (area.min.y..area.max.y).step_by(rows as usize) {
        let band = Rect::new(area.min.x, top, size.x, rows).intersection(area);
        let [width, height] = band.size().as_uvec2().to_array();
        let pixels = &mut pixels[..4 * (width * height) as usize];
        camera.frame(scene.map.grid(), band);
        renderer.draw(scene, &camera, Surface::from_bytes(pixels, width, height, Format::Rgba)?);
        png.write_rows(pixels)?;
        progress.advance(height);
    }
    png.finish()
}

/// A bar on a terminal, which a short run never shows.
struct Progress {
    bar: ProgressBar,
    start_time: Instant,
}

impl Progress {
    fn new(rows: i32) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(rows as u64), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style.expect("the template is valid")),
            start_time: Instant::now(),
        }
    }

    fn advance(&self, rows: u32) {
        if self.bar.is_hidden() && self.start_time.elapsed() > PROGRESS_DELAY {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(rows.into());
    }
}

fn parse_view(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, width @ 1..=MAX_IMAGE_SIDE, height @ 1..=MAX_IMAGE_SIDE]) => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("expected four integers X,Y,W,H, with W and H from 1 to 131072"),
    }
}

fn parse_zoom(text: &str) -> Result<f64, &'static str> {
    let is_in_range = |zoom: &f64| (Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(zoom);
    text.parse().ok().filter(is_in_range).ok_or("expected a number from 0.125 to 8")
}

fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "transparent" => Ok(Colour::CLEAR),
        "black" => Ok(Colour::BLACK),
        "white" => Ok(Colour::WHITE),
        hex => {
            Colour::from_hex(hex).ok_or("expected RRGGBB, AARRGGBB, black, white or transparent")
        }
    }
}
