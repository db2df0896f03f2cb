//! pixman, the compositor of X and cairo.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use isoframe::{IVec2, Rect};
use isoframe_workload::{BlitCommand, SourceImage};

use super::library::declare_c_functions;
use super::strips::{cull_blits, split_into_strips};
use super::{PeerConfig, PeerInput, PeerRenderer};

const A8R8G8B8: u32 = 0x2002_8888;
const SRC: u32 = 1;
const OVER: u32 = 3;

type Image = *mut c_void;

declare_c_functions! {
    "PIXMAN_LIB";
    fn pixman_image_create_bits(u32, i32, i32, *mut u32, i32) -> Image;
    fn pixman_image_unref(Image) -> i32;
    fn pixman_image_composite32(u32, Image, Image, Image, i32, i32, i32, i32, i32, i32, i32, i32);
}

struct Pixman<'a> {
    api: Api,
    area: Rect,
    target: Image,
    images: Vec<Image>,
    sources: &'a [SourceImage],
    pixels: Vec<u32>,
}

// SAFETY: this value owns its images, and pixman images have no thread affinity.
unsafe impl Send for Pixman<'_> {}

pub fn create_configs(input: PeerInput<'_>) -> Result<Vec<PeerConfig<'_>>> {
    let api = Api::load()?;
    let renderer = split_into_strips(input, |area| Pixman::new(api, input.sources, area))?;
    Ok(vec![PeerConfig::new("strips", renderer)])
}

impl<'a> Pixman<'a> {
    fn new(api: Api, sources: &'a [SourceImage], area: Rect) -> Result<Self> {
        let create_image = |size: IVec2, pixels: *mut u32| {
            // SAFETY: both callers pass `size` pixels that outlive the image. Sources are only
            // read.
            let image = unsafe {
                (api.pixman_image_create_bits)(A8R8G8B8, size.x, size.y, pixels, 4 * size.x)
            };
            ensure!(!image.is_null(), "pixman cannot create an image of size {size}");
            Ok(image)
        };
        let mut pixels = vec![0; area.size().element_product() as usize];
        let target = create_image(area.size(), pixels.as_mut_ptr())?;
        let wrap_source = |source: &SourceImage| {
            create_image(source.size, source.premultiplied.as_ptr().cast_mut())
        };
        let images = sources.iter().map(wrap_source).collect::<Result<_>>()?;
        Ok(Self { api, area, target, images, sources, pixels })
    }
}

impl PeerRenderer for Pixman<'_> {
    fn draw_frame(&mut self, blits: &[BlitCommand]) {
        let (composite, target) = (self.api.pixman_image_composite32, self.target);
        for (index, rect) in cull_blits(blits, self.area) {
            let operator = if self.sources[index].is_opaque { SRC } else { OVER };
            let (source, IVec2 { x, y }, size) = (self.images[index], rect.min, rect.size());
            // SAFETY: both images are alive, the mask is optional, and pixman clips.
            unsafe {
                composite(operator, source, null_mut(), target, 0, 0, 0, 0, x, y, size.x, size.y)
            };
        }
    }

    fn read_pixels(&self) -> Vec<u32> {
        self.pixels.clone()
    }
}

impl Drop for Pixman<'_> {
    fn drop(&mut self) {
        for &image in self.images.iter().chain([&self.target]) {
            // SAFETY: each image has one reference, which is released here.
            unsafe { (self.api.pixman_image_unref)(image) };
        }
    }
}
