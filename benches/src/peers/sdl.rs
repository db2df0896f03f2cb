//! SDL3's surface blits. Its SIMD blitters take straight alpha, so the sources are not
//! premultiplied.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::null;

use anyhow::{Result, ensure};
use isoframe::{IVec2, Rect};
use isoframe_workload::{BlitCommand, SourceImage};

use super::library::declare_c_functions;
use super::strips::{cull_blits, split_into_strips};
use super::{PeerConfig, PeerInput, PeerRenderer};

const ARGB8888: u32 = 0x1636_2004;
const XRGB8888: u32 = 0x1616_1804;
const COLOUR_KEY: u32 = 0xFFFF_00FF;
const BLEND_NONE: u32 = 0;
const BLEND: u32 = 1;

type Surface = *mut c_void;

declare_c_functions! {
    "SDL3_LIB";
    fn SDL_CreateSurfaceFrom(i32, i32, u32, *mut u32, i32) -> Surface;
    fn SDL_DestroySurface(Surface);
    fn SDL_SetSurfaceBlendMode(Surface, u32) -> bool;
    fn SDL_SetSurfaceColorKey(Surface, bool, u32) -> bool;
    fn SDL_SetSurfaceRLE(Surface, bool) -> bool;
    fn SDL_BlitSurface(Surface, *const [i32; 4], Surface, *const [i32; 4]) -> bool;
}

/// A surface with the pixels that it points to.
struct Image {
    api: Api,
    surface: Surface,
    pixels: Vec<u32>,
}

// SAFETY: this value owns its surface, and SDL surfaces have no thread affinity.
unsafe impl Send for Image {}

/// How SDL is told about the transparency of the sources.
#[derive(Clone, Copy)]
struct BlitMode {
    uses_colour_key: bool,
    uses_rle: bool,
}

struct Sdl {
    area: Rect,
    target: Image,
    images: Vec<Image>,
}

pub fn create_configs(input: PeerInput<'_>) -> Result<Vec<PeerConfig<'_>>> {
    let api = Api::load()?;
    let mut modes = vec![("alpha", false, false), ("alpha, RLE", false, true)];
    let mut pixels = input.sources.iter().flat_map(|source| &source.straight);
    if pixels.all(|pixel| matches!(pixel >> 24, 0 | 255)) {
        modes.extend([("colour key", true, false), ("colour key, RLE", true, true)]);
    }
    let create_config = |(name, uses_colour_key, uses_rle)| {
        let mode = BlitMode { uses_colour_key, uses_rle };
        let renderer = split_into_strips(input, |area| Sdl::new(api, input.sources, area, mode))?;
        Ok(PeerConfig::new(name, renderer))
    };
    modes.into_iter().map(create_config).collect()
}

/// Replaces a transparent `pixel` with the key. An opaque one that equals the key changes by 1.
fn apply_colour_key(pixel: u32) -> u32 {
    if pixel >> 24 == 0 { COLOUR_KEY } else { pixel ^ u32::from(pixel == COLOUR_KEY) }
}

impl BlitMode {
    /// The format of the sources and the target, which SDL's fast paths require to be equal.
    fn pixel_format(self) -> u32 {
        if self.uses_colour_key { XRGB8888 } else { ARGB8888 }
    }
}

impl Image {
    fn new(api: Api, size: IVec2, format: u32, mut pixels: Vec<u32>) -> Result<Self> {
        assert_eq!(pixels.len(), size.element_product() as usize);
        let (create, pitch) = (api.SDL_CreateSurfaceFrom, 4 * size.x);
        // SAFETY: the buffer has that size, and is kept until the surface is destroyed.
        let surface = unsafe { create(size.x, size.y, format, pixels.as_mut_ptr(), pitch) };
        ensure!(!surface.is_null(), "SDL cannot create a surface of size {size}");
        Ok(Self { api, surface, pixels })
    }

    fn from_source(api: Api, source: &SourceImage, mode: BlitMode) -> Result<Self> {
        let is_keyed = mode.uses_colour_key && !source.is_opaque;
        let convert_pixel = |&pixel| if is_keyed { apply_colour_key(pixel) } else { pixel };
        let pixels = source.straight.iter().map(convert_pixel).collect();
        let image = Self::new(api, source.size, mode.pixel_format(), pixels)?;
        let blend_mode = if source.is_opaque || is_keyed { BLEND_NONE } else { BLEND };
        // SAFETY: the surface is alive.
        let is_configured = unsafe {
            (api.SDL_SetSurfaceBlendMode)(image.surface, blend_mode)
                && (api.SDL_SetSurfaceColorKey)(image.surface, is_keyed, COLOUR_KEY)
                && (api.SDL_SetSurfaceRLE)(image.surface, mode.uses_rle && !source.is_opaque)
        };
        ensure!(is_configured, "SDL cannot set a surface's blend mode, colour key or RLE");
        Ok(image)
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: the surface is destroyed once, before its pixels.
        unsafe { (self.api.SDL_DestroySurface)(self.surface) };
    }
}

impl Sdl {
    fn new(api: Api, sources: &[SourceImage], area: Rect, mode: BlitMode) -> Result<Self> {
        let pixels = vec![0; area.size().element_product() as usize];
        let target = Image::new(api, area.size(), mode.pixel_format(), pixels)?;
        let images = sources.iter().map(|source| Image::from_source(api, source, mode));
        Ok(Self { area, target, images: images.collect::<Result<_>>()? })
    }
}

impl PeerRenderer for Sdl {
    fn draw_frame(&mut self, blits: &[BlitCommand]) {
        let Image { api, surface: target, .. } = self.target;
        for (index, rect) in cull_blits(blits, self.area) {
            let (source, destination) =
                (self.images[index].surface, [rect.min.x, rect.min.y, 0, 0]);
            // SAFETY: both surfaces are alive, a null area means the whole source, and SDL clips.
            unsafe { (api.SDL_BlitSurface)(source, null(), target, &destination) };
        }
    }

    fn read_pixels(&self) -> Vec<u32> {
        self.target.pixels.clone()
    }
}
