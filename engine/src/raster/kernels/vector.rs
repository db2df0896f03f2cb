//! Pixel arithmetic on vectors of eight pixels. A blend mode is a function here.

#[allow(unused_imports, reason = "some architectures use no intrinsic")]
use core::arch::*;

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u8x32, u16x16, u32x8};

use crate::raster::image::SPAN_WIDTH;
use crate::raster::pixel::ALPHA;
use crate::raster::surface::Format;

/// The bytes of one vector of pixels in a target.
type VectorBytes = [u8; 4 * SPAN_WIDTH];

/// Pixels widened to 16 bits per channel: blue and red in `even`, green and alpha in `odd`.
#[derive(Clone, Copy)]
pub(super) struct Channels<S: Simd> {
    pub even: u16x16<S>,
    pub odd: u16x16<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn unpack(pixels: u32x8<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { even: pairs & 0xFF, odd: pairs >> 8 }
    }

    /// Every channel must be at most 255.
    #[inline(always)]
    pub fn pack(self) -> u32x8<S> {
        (self.even | self.odd << 8).bitcast()
    }

    /// The Q15 multipliers, `(channel * 257) >> 1`, of a modulation.
    #[inline(always)]
    pub fn from_modulation(modulation: u32x8<S>) -> Self {
        Self { even: to_q15(modulation, [0, 0, 2, 2]), odd: to_q15(modulation, [1, 1, 3, 3]) }
    }
}

/// Converts pixels to the byte order of a premultiplied [`Format`].
#[derive(Clone, Copy)]
pub(super) struct Encoder<S: Simd> {
    pub kept_bits: u32x8<S>,
    pub swaps_red_and_blue: bool,
}

impl<S: Simd> Encoder<S> {
    #[inline(always)]
    pub fn new(simd: S, format: Format) -> Self {
        debug_assert_ne!(format, Format::RgbaStraight);
        let kept_bits = u32x8::splat(simd, if format == Format::Words { !ALPHA } else { !0 });
        Self { kept_bits, swaps_red_and_blue: format == Format::Rgba }
    }

    #[inline(always)]
    pub fn encode(self, pixels: u32x8<S>) -> u32x8<S> {
        if self.swaps_red_and_blue {
            swizzle(pixels, [2, 1, 0, 3])
        } else {
            pixels & self.kept_bits
        }
    }
}

#[inline(always)]
pub(super) fn load_bytes<S: Simd>(simd: S, bytes: &VectorBytes) -> u32x8<S> {
    u8x32::load_array_ref(simd, bytes).bitcast()
}

#[inline(always)]
pub(super) fn store_bytes<S: Simd>(pixels: u32x8<S>, bytes: &mut VectorBytes) {
    pixels.bitcast::<u8x32<S>>().store_array(bytes);
}

/// Replaces each vector of `row` by `map(x, vector)`, where `x` is the index of its first pixel.
/// A last partial vector is padded, so `map` may read up to 7 pixels beyond the row's length.
#[inline(always)]
pub(super) fn map_row<S: Simd>(
    simd: S,
    row: &mut [[u8; 4]],
    mut map: impl FnMut(usize, u32x8<S>) -> u32x8<S>,
) {
    let (vectors, tail) = row.as_flattened_mut().as_chunks_mut();
    for (index, bytes) in vectors.iter_mut().enumerate() {
        store_bytes(map(index * SPAN_WIDTH, load_bytes(simd, bytes)), bytes);
    }
    if !tail.is_empty() {
        let mut bytes = [0; _];
        bytes[..tail.len()].copy_from_slice(tail);
        store_bytes(map(vectors.len() * SPAN_WIDTH, load_bytes(simd, &bytes)), &mut bytes);
        tail.copy_from_slice(&bytes[..tail.len()]);
    }
}

/// The vector form of [`modulate`](crate::raster::pixel::modulate), with Q15 `multipliers`.
#[inline(always)]
pub(super) fn modulate<S: Simd>(pixels: u32x8<S>, multipliers: Channels<S>) -> u32x8<S> {
    let Channels { even, odd } = Channels::unpack(pixels);
    Channels { even: multiply_q15(even, multipliers.even), odd: multiply_q15(odd, multipliers.odd) }
        .pack()
}

/// The vector form of [`blend_over`](crate::raster::pixel::blend_over). `destination` and the
/// result are encoded.
#[inline(always)]
pub(super) fn blend_over<S: Simd>(
    source: u32x8<S>,
    destination: u32x8<S>,
    encoder: Encoder<S>,
) -> u32x8<S> {
    let alpha = to_q15(source, [3; 4]);
    let covered = modulate(destination, Channels { even: alpha, odd: alpha });
    let remainder: u8x32<S> = (destination - covered).bitcast();
    remainder.saturating_add(encoder.encode(source).bitcast::<u8x32<S>>()).bitcast()
}

/// Duplicating a byte multiplies it by 257.
#[inline(always)]
fn to_q15<S: Simd>(pixels: u32x8<S>, channels: [u8; 4]) -> u16x16<S> {
    swizzle(pixels, channels).bitcast::<u16x16<S>>() >> 1
}

/// Byte `i` of each pixel becomes its byte `channels[i]`.
#[inline(always)]
fn swizzle<S: Simd>(pixels: u32x8<S>, channels: [u8; 4]) -> u32x8<S> {
    const OFFSETS: [u32; 4] = [0, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C];
    // SSE2 has no byte shuffle.
    #[cfg(target_arch = "x86_64")]
    if pixels.simd.level().as_sse4_2().is_none() {
        let [a, b, c, d] = channels.map(|channel| 8 * u32::from(channel));
        return pixels >> a & 0xFF
            | (pixels >> b & 0xFF) << 8
            | (pixels >> c & 0xFF) << 16
            | pixels >> d << 24;
    }
    let offsets = u32x8::load_array(pixels.simd, bytemuck::cast([OFFSETS; 2]));
    pixels.swizzle_dyn_within_blocks((offsets + u32::from_le_bytes(channels)).bitcast::<u8x32<S>>())
}

/// Returns from the enclosing function the result of a binary `$intrinsic`, if the level has it.
#[allow(unused_macros, reason = "some architectures have no such instruction")]
macro_rules! return_if_supported {
    ($a:ident, $b:ident, $token:ident, $get_token:ident, $vector:ty, $intrinsic:path) => {
        if let Some(token) = $a.simd.level().$get_token() {
            fearless_simd::kernel!(
                #[inline(always)]
                fn apply(token: $token, a: $vector, b: $vector) -> $vector {
                    $intrinsic(a, b)
                }
            );
            return apply(token, $a.into(), $b.into()).simd_into($a.simd);
        }
    };
}

/// `(a * b + 0x4000) >> 15` for lanes below 0x8000. fearless_simd has no portable form of it.
#[inline(always)]
fn multiply_q15<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    #[cfg(target_arch = "x86_64")]
    return_if_supported!(a, b, Avx2, as_avx2, x86_64::__m256i, x86_64::_mm256_mulhrs_epi16);
    let (a_low, a_high) = a.bitcast::<i16x16<S>>().split();
    let (b_low, b_high) = b.bitcast::<i16x16<S>>().split();
    multiply_q15_block(a_low, b_low).combine(multiply_q15_block(a_high, b_high)).bitcast()
}

#[inline(always)]
fn multiply_q15_block<S: Simd>(a: i16x8<S>, b: i16x8<S>) -> i16x8<S> {
    #[cfg(target_arch = "x86_64")]
    return_if_supported!(a, b, Sse4_2, as_sse4_2, x86_64::__m128i, x86_64::_mm_mulhrs_epi16);
    #[cfg(target_arch = "aarch64")]
    return_if_supported!(a, b, Neon, as_neon, aarch64::int16x8_t, aarch64::vqrdmulhq_s16);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return_if_supported!(
        a,
        b,
        WasmSimd128,
        as_wasm_simd128,
        wasm32::v128,
        wasm32::i16x8_q15mulr_sat
    );
    i16x8::from_fn(a.simd, |lane| ((i32::from(a[lane]) * i32::from(b[lane]) + 0x4000) >> 15) as i16)
}
