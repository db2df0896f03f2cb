//! The generational index of an art entry. It has its own module because both `error` and `scene`
//! depend on it.

use std::num::NonZeroU32;

/// The low bits of an id, which hold the slot index. The bits above them hold the generation.
const SLOT_BITS: u32 = 20;
/// With a tile's four flip bits, an id fills a `u32`.
const ID_BITS: u32 = 28;

/// Identifies an entry of a scene's [`Art`](crate::Art). After the entry is freed, the id is
/// invalid and draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArtId(NonZeroU32);

impl ArtId {
    /// The id as a non-zero integer, for foreign function interfaces.
    #[inline]
    pub fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// The inverse of [`ArtId::to_bits`].
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).filter(|_| bits >> ID_BITS == 0).map(Self)
    }

    /// The index of the entry in per-art tables. Slot 0 is never allocated.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.0.get() % (1 << SLOT_BITS)) as usize
    }

    /// The id that reuses this slot. `None` if its generations are exhausted.
    pub(crate) fn next_generation(self) -> Option<Self> {
        Self::from_bits(self.to_bits() + (1 << SLOT_BITS))
    }
}
