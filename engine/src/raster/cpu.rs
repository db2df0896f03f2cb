//! SIMD dispatch and prefetching. The prefetch instruction is the engine's only `unsafe` code.

use std::fmt;

use fearless_simd::{Level, dispatch};

/// A SIMD instruction set that this processor supports. All produce identical frames.
#[derive(Clone, Copy)]
pub struct Simd {
    name: &'static str,
    pub(crate) level: Level,
}

impl Simd {
    /// The supported instruction sets, fastest first. There is always at least one.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Level::WasmSimd128)),
            ("scalar", best.is_fallback().then_some(best)),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128` or `scalar`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Compiles `work` once per instruction set, and runs the copy for this one. Only inlined code
    /// is specialised, so `work` and its callees must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run_vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self.level, _ => work())
    }
}

impl Default for Simd {
    /// The fastest supported instruction set.
    fn default() -> Self {
        Self::available()[0]
    }
}

impl fmt::Debug for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// Starts loading the cache line at `address`, which need not be valid. It does nothing on
/// architectures that have no prefetch instruction.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(address: *const T) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: a prefetch is a hint that never faults, and SSE is part of x86-64.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        target_arch = "aarch64" => {
            // SAFETY: `prfm` is a hint that never faults and changes no register, flag or memory.
            unsafe {
                std::arch::asm!(
                    "prfm pldl1keep, [{}]",
                    in(reg) address,
                    options(nostack, preserves_flags, readonly),
                );
            }
        }
        _ => { _ = address; }
    }
}
