//! Blend2D with its JIT compiler and its own thread pool.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, ensure};
use isoframe::{IVec2, Rect, Simd};
use isoframe_workload::{BlitCommand, SourceImage};

use super::library::{Library, declare_c_functions};
use super::strips::{cull_blits, split_into_strips};
use super::{PeerConfig, PeerInput, PeerRenderer};

/// The major and minor version whose ABI this module declares. Other versions differ in the size
/// of an object and in the values of constants, so calling them can corrupt memory.
const SUPPORTED_VERSION: [u32; 2] = [0, 22];

const RUNTIME_INFO_TYPE_BUILD: u32 = 0;
const BUILD_TYPE_RELEASE: u32 = 1;
const FORMAT_PRGB32: u32 = 1;
const ACCESS_READ_ONLY: u32 = 0;
const ACCESS_READ_WRITE: u32 = 1;
const SRC_OVER: u32 = 0;
const SRC_COPY: u32 = 1;
const FLUSH_SYNC: u32 = 0x8000_0000;
/// `ISOLATED_JIT_RUNTIME | OVERRIDE_CPU_FEATURES`.
const CREATE_FLAGS_LIMIT_CPU: u32 = 0x0A00_0000;

/// A `BLImageCore` or a `BLContextCore`: a movable handle.
#[derive(Default)]
#[repr(C, align(16))]
struct Object([u64; 4]);

/// `BLContextCreateInfo`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct CreateInfo {
    flags: u32,
    thread_count: u32,
    cpu_features: u32,
    command_queue_limit: u32,
    unused: [u32; 4],
}

declare_c_functions! {
    "BLEND2D_LIB";
    fn bl_image_init_as_from_data(*mut Object, i32, i32, u32, *mut u32, isize, u32, *const c_void, *mut c_void) -> u32;
    fn bl_image_destroy(*mut Object) -> u32;
    fn bl_context_init_as(*mut Object, *mut Object, *const CreateInfo) -> u32;
    fn bl_context_destroy(*mut Object) -> u32;
    fn bl_context_set_comp_op(*mut Object, u32) -> u32;
    fn bl_context_blit_image_i(*mut Object, *const IVec2, *const Object, *const c_void) -> u32;
    fn bl_context_flush(*mut Object, u32) -> u32;
}

struct Blend2d<'a> {
    api: Api,
    area: Rect,
    context: Object,
    target: Object,
    images: Vec<Object>,
    sources: &'a [SourceImage],
    pixels: Vec<u32>,
}

/// Queueing can be fastest even on one thread, because Blend2D then works in cache-sized bands.
pub fn create_configs(input: PeerInput<'_>) -> Result<Vec<PeerConfig<'_>>> {
    check_version()?;
    let api = Api::load()?;
    let create_renderer = |area, info| Blend2d::new(api, input.sources, area, info);
    let frame = Rect::at(IVec2::ZERO, input.size);
    let direct = input.simd.and_then(limit_cpu_features).unwrap_or_default();
    let queued = CreateInfo { thread_count: input.thread_count as u32, ..direct };
    let one_batch = CreateInfo { command_queue_limit: 1 << 20, ..queued };
    Ok(vec![
        PeerConfig::new("queued", create_renderer(frame, queued)?),
        PeerConfig::new("one batch", create_renderer(frame, one_batch)?),
        PeerConfig::new("direct", split_into_strips(input, |area| create_renderer(area, direct))?),
    ])
}

/// Fails unless the library is a release build of `SUPPORTED_VERSION`.
fn check_version() -> Result<()> {
    type QueryInfo = unsafe extern "C" fn(u32, *mut u32) -> u32;
    let library = Library::load_from_env("BLEND2D_LIB")?;
    let [expected_major, expected_minor] = SUPPORTED_VERSION;
    let requirement = format!("BLEND2D_LIB must name Blend2D {expected_major}.{expected_minor}");
    // SAFETY: this is the signature in every version that has the symbol.
    let query_info = unsafe { library.get_function::<QueryInfo>("bl_runtime_query_info") };
    let query_info = query_info.with_context(|| requirement.clone())?;
    let mut build_info = [0; 256];
    // SAFETY: `BLRuntimeBuildInfo` is 72 bytes, so the buffer leaves room for it to grow.
    let error = unsafe { query_info(RUNTIME_INFO_TYPE_BUILD, build_info.as_mut_ptr()) };
    ensure!(error == 0, "{requirement}, but its version query failed with error {error}");
    let [major, minor, patch, build_type, ..] = build_info;
    ensure!([major, minor] == SUPPORTED_VERSION, "{requirement}, not {major}.{minor}.{patch}");
    ensure!(build_type == BUILD_TYPE_RELEASE, "{requirement} in a release build, not a debug one");
    Ok(())
}

/// `BLRuntimeCpuFeatures` has one bit per x86 extension, from SSE2 upwards.
fn limit_cpu_features(simd: Simd) -> Option<CreateInfo> {
    let levels = [("sse2", 0x01), ("sse4.2", 0x1F), ("avx2", 0x7F)];
    let (_, cpu_features) =
        levels.into_iter().find(|(name, _)| simd.name().eq_ignore_ascii_case(name))?;
    Some(CreateInfo { flags: CREATE_FLAGS_LIMIT_CPU, cpu_features, ..CreateInfo::default() })
}

impl Api {
    /// # Safety
    /// `pixels` must point to `size` pixels, which allow `access` for as long as the image lives.
    unsafe fn create_image(&self, size: IVec2, pixels: *mut u32, access: u32) -> Result<Object> {
        let (mut image, stride) = (Object::default(), 4 * size.x as isize);
        let (init, IVec2 { x, y }) = (self.bl_image_init_as_from_data, size);
        // SAFETY: the caller guarantees the pixels, and the two null pointers are optional.
        let error = unsafe {
            init(&mut image, x, y, FORMAT_PRGB32, pixels, stride, access, null(), null_mut())
        };
        ensure!(error == 0, "Blend2D cannot create an image of size {size}: error {error}");
        Ok(image)
    }
}

impl<'a> Blend2d<'a> {
    fn new(api: Api, sources: &'a [SourceImage], area: Rect, info: CreateInfo) -> Result<Self> {
        let size = area.size();
        let mut pixels = vec![0; size.element_product() as usize];
        // SAFETY: the buffer is kept, and never resized, until the image is destroyed.
        let mut target = unsafe { api.create_image(size, pixels.as_mut_ptr(), ACCESS_READ_WRITE)? };
        let images = sources.iter().map(|source| {
            let pixels = source.premultiplied.as_ptr().cast_mut();
            // SAFETY: the sources are borrowed for as long as the images live, and only read.
            unsafe { api.create_image(source.size, pixels, ACCESS_READ_ONLY) }
        });
        let (images, mut context) = (images.collect::<Result<_>>()?, Object::default());
        // SAFETY: all three point to live values with the header's layouts.
        let error = unsafe { (api.bl_context_init_as)(&mut context, &mut target, &info) };
        ensure!(error == 0, "Blend2D cannot create a context: error {error}");
        Ok(Self { api, area, context, target, images, sources, pixels })
    }
}

impl PeerRenderer for Blend2d<'_> {
    fn draw_frame(&mut self, blits: &[BlitCommand]) {
        let Self { api, context, .. } = self;
        let mut current_operator = None;
        for (index, rect) in cull_blits(blits, self.area) {
            let operator = if self.sources[index].is_opaque { SRC_COPY } else { SRC_OVER };
            // SAFETY: the context and the image are alive, and a null area means the whole image.
            unsafe {
                if current_operator.replace(operator) != Some(operator) {
                    (api.bl_context_set_comp_op)(context, operator);
                }
                (api.bl_context_blit_image_i)(context, &rect.min, &self.images[index], null());
            }
        }
        // SAFETY: the context is alive. After this call, none of its threads accesses the buffer.
        unsafe { (api.bl_context_flush)(context, FLUSH_SYNC) };
    }

    fn read_pixels(&self) -> Vec<u32> {
        self.pixels.clone()
    }
}

impl Drop for Blend2d<'_> {
    fn drop(&mut self) {
        // SAFETY: each handle is destroyed once, the context before the images that it uses.
        unsafe {
            (self.api.bl_context_destroy)(&mut self.context);
            for image in self.images.iter_mut().chain([&mut self.target]) {
                (self.api.bl_image_destroy)(image);
            }
        }
    }
}
