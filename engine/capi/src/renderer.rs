use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::thread::{self, JoinHandle};

use isoframe::{Format, IVec2, Renderer, Surface, Thing};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::boundary::{
    CallError, IsoStatus, Result, catch_errors, check_array, make_argument_error, parse_enum,
    require_non_null, write_result,
};
use crate::{IsoCamera, IsoPair, IsoRect, IsoScene};

/// A `uint32_t` of `0x00RRGGBB`.
pub const ISO_FORMAT_WORDS: u32 = 0;
/// The bytes red, green, blue, alpha, premultiplied.
pub const ISO_FORMAT_RGBA: u32 = 1;
/// The bytes blue, green, red, alpha, premultiplied.
pub const ISO_FORMAT_BGRA: u32 = 2;
/// The bytes red, green, blue, alpha, not premultiplied, as in a PNG file.
pub const ISO_FORMAT_RGBA_STRAIGHT: u32 = 3;
/// The maximum of a renderer's thread count.
pub const ISO_MOST_THREADS: u32 = 256;

/// The format of each `ISO_FORMAT_*` value.
const FORMATS: [Format; 4] = [Format::Words, Format::Rgba, Format::Bgra, Format::RgbaStraight];

/// Draws one view, and owns its caches and threads.
pub struct IsoRenderer {
    renderer: Renderer,
    changed: Vec<IsoRect>,
    /// Its own threads, if any. The pool is dropped first, which signals the workers to exit.
    threads: Option<(ThreadPool, Workers)>,
}

/// Joins its threads when dropped, so that the library can then be unloaded.
struct Workers(Vec<JoinHandle<()>>);

/// The caller's pixel buffer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct IsoSurface {
    /// The top left pixel.
    pub pixels: *mut c_void,
    /// The number of bytes from `pixels` to the end of the buffer.
    pub length: usize,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The number of bytes from one row to the next. 0 means `4 * width`.
    pub stride: usize,
    /// An `ISO_FORMAT_*`.
    pub format: u32,
    /// The buffer age: how many frames ago this renderer drew the buffer's contents. Only changes
    /// since then are written. With 0 every pixel is written.
    pub age: u32,
}

/// The rectangles that a frame wrote.
#[repr(C)]
pub struct IsoChanged {
    /// The array, which is valid until the renderer draws again or is freed.
    pub rects: *const IsoRect,
    /// Its length.
    pub count: usize,
}

/// The kind of a pick result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum IsoThingKind {
    /// Only the background.
    IsoNothing,
    /// A sprite, with its `index` and `id`.
    IsoSprite,
    /// A tile, with its `layer` and `cell`.
    IsoTile,
    /// An object, with its `layer` and `index`.
    IsoObject,
    /// The image of an image `layer`.
    IsoImage,
}

/// A pick result. Fields that do not apply to its kind are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs, reason = "each kind describes its fields")]
pub struct IsoThing {
    pub kind: IsoThingKind,
    pub layer: usize,
    pub index: usize,
    pub cell: IsoPair,
    pub id: u64,
}

/// Creates a renderer with a pool of `threads` threads. With 0 it uses the global pool, of one
/// thread per core. That lasts as long as the process, so the library must then stay loaded.
#[unsafe(no_mangle)]
pub extern "C" fn iso_renderer_new(
    threads: u32,
    out: Option<&mut MaybeUninit<Box<IsoRenderer>>>,
) -> IsoStatus {
    write_result(out, || {
        if threads > ISO_MOST_THREADS {
            return Err(make_argument_error(format!(
                "threads is {threads}, expected at most {ISO_MOST_THREADS}"
            )));
        }
        let threads = (threads > 0).then(|| create_pool(threads as usize)).transpose()?;
        Ok(Box::new(IsoRenderer { renderer: Renderer::new(), changed: Vec::new(), threads }))
    })
}

/// Frees a renderer, and joins the threads of its pool. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn iso_renderer_free(renderer: Option<Box<IsoRenderer>>) {
    drop(renderer);
}

/// Draws a frame. A surface that does not fit its buffer is refused before any write.
///
/// # Safety
/// The surface's `pixels` point to `length` bytes that nothing else uses during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_draw(
    renderer: Option<&mut IsoRenderer>,
    scene: Option<&IsoScene>,
    camera: Option<&IsoCamera>,
    surface: Option<&IsoSurface>,
) -> IsoStatus {
    catch_errors(|| {
        let IsoRenderer { renderer, changed, threads } = require_non_null(renderer, "renderer")?;
        let (IsoScene(scene), camera) =
            (require_non_null(scene, "scene")?, require_non_null(camera, "camera")?.into());
        // SAFETY: the caller guarantees exclusive access to the pixels.
        let surface = unsafe { require_non_null(surface, "surface")?.borrow_surface()? };
        match threads {
            Some((pool, _)) => pool.install(|| renderer.draw(scene, &camera, surface)),
            None => renderer.draw(scene, &camera, surface),
        }
        changed.clear();
        changed.extend(renderer.changed().iter().map(|&rect| IsoRect::from(rect)));
        Ok(())
    })
}

/// Returns the rectangles that the last frame wrote.
#[unsafe(no_mangle)]
pub extern "C" fn iso_changed(
    renderer: Option<&IsoRenderer>,
    out: Option<&mut MaybeUninit<IsoChanged>>,
) -> IsoStatus {
    write_result(out, || {
        let changed = &require_non_null(renderer, "renderer")?.changed;
        Ok(IsoChanged { rects: changed.as_ptr(), count: changed.len() })
    })
}

/// Returns the frontmost thing at `pixel` of the last frame, ignoring transparent pixels.
#[unsafe(no_mangle)]
pub extern "C" fn iso_pick(
    renderer: Option<&IsoRenderer>,
    scene: Option<&IsoScene>,
    pixel: IsoPair,
    out: Option<&mut MaybeUninit<IsoThing>>,
) -> IsoStatus {
    write_result(out, || {
        let renderer = &require_non_null(renderer, "renderer")?.renderer;
        Ok(convert_thing(renderer.pick(&require_non_null(scene, "scene")?.0, pixel.into())))
    })
}

fn convert_thing(thing: Option<Thing>) -> IsoThing {
    let from_kind = |kind| IsoThing { kind, layer: 0, index: 0, cell: IVec2::ZERO.into(), id: 0 };
    match thing {
        None => from_kind(IsoThingKind::IsoNothing),
        Some(Thing::Sprite { index, id }) => {
            IsoThing { index, id, ..from_kind(IsoThingKind::IsoSprite) }
        }
        Some(Thing::Tile { layer, cell }) => {
            IsoThing { layer, cell: cell.into(), ..from_kind(IsoThingKind::IsoTile) }
        }
        Some(Thing::Object { layer, index }) => {
            IsoThing { layer, index, ..from_kind(IsoThingKind::IsoObject) }
        }
        Some(Thing::Image { layer }) => IsoThing { layer, ..from_kind(IsoThingKind::IsoImage) },
    }
}

fn create_pool(thread_count: usize) -> Result<(ThreadPool, Workers)> {
    let mut workers = Workers(Vec::new());
    let builder = ThreadPoolBuilder::new().num_threads(thread_count).spawn_handler(|worker| {
        thread::Builder::new().spawn(|| worker.run()).map(|handle| workers.0.push(handle))
    });
    let convert_error = |error| {
        CallError(
            IsoStatus::IsoInternalError,
            format!("cannot start {thread_count} threads: {error}"),
        )
    };
    Ok((builder.build().map_err(convert_error)?, workers))
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|worker| _ = worker.join());
    }
}

impl IsoSurface {
    /// # Safety
    /// `pixels` is null, or points to `length` bytes that only the result uses while it lives.
    unsafe fn borrow_surface(&self) -> Result<Surface<'_>> {
        let format = parse_enum(&FORMATS, self.format, "format")?;
        let row_bytes = (self.width as usize).saturating_mul(4);
        let stride = if self.stride == 0 { row_bytes } else { self.stride };
        // SAFETY: the caller guarantees exclusive access to `length` bytes.
        let bytes =
            unsafe { check_array::<u8>(self.pixels.cast(), self.length, "pixels")?.as_mut() };
        Ok(Surface::with_stride(bytes, self.width, self.height, stride, format)?.with_age(self.age))
    }
}
