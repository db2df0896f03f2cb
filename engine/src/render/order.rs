//! Depth order: painter's order by a sort key, with exceptions decided by bounding boxes.
//!
//! Every item has a key, and among items without boxes the key is a total order. Boxes have no
//! total order, since three can occlude each other cyclically, but along the ray through one pixel
//! they do. So order is defined per pixel, as a depth-first topological sort: take the items
//! visible there from the nearest key to the farthest, and emit before each one the remaining items
//! for which [`DepthInfo::is_in_front_by_box`] holds.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use glam::{DVec2, DVec3};

use super::view::FrameView;
use crate::geometry::{Volume, floor_to_i64};
use crate::scene::Level;

/// The most significant part of a [`SortKey`], from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SortLayer {
    Ground,
    Mark,
    Corpse,
    SpellUnder,
    Standing,
    Free,
    Overhead,
    Overlay,
}

impl SortLayer {
    #[inline(always)]
    fn from_level(level: Level) -> Self {
        match level {
            Level::Ground => Self::Ground,
            Level::Corpse => Self::Corpse,
            Level::SpellUnder => Self::SpellUnder,
            Level::Sprite | Level::SpellAbove | Level::SpellHit => Self::Standing,
            Level::Free => Self::Free,
            Level::Overhead => Self::Overhead,
        }
    }
}

/// Greater is nearer. From the most significant bit: the sort layer, the foot's y in 256ths of a
/// world pixel, the level, whether it is a sprite, and a spell's position within its cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortKey(u64);

impl SortKey {
    const LAYER_SHIFT: u32 = 61;
    const DEPTH_SHIFT: u32 = 17;
    const LEVEL_SHIFT: u32 = 14;
    const SPRITE_BIT: u64 = 1 << 13;

    #[inline(always)]
    fn new(layer: SortLayer, y: f64, level: Level) -> Self {
        let bias = 1 << (Self::LAYER_SHIFT - Self::DEPTH_SHIFT - 1);
        let depth = (floor_to_i64(y * 256.0).clamp(-bias, bias - 1) + bias) as u64;
        Self(
            (layer as u64) << Self::LAYER_SHIFT
                | depth << Self::DEPTH_SHIFT
                | (level as u64) << Self::LEVEL_SHIFT,
        )
    }

    /// The [`SortLayer`] as a number.
    #[inline(always)]
    pub fn layer_index(self) -> usize {
        (self.0 >> Self::LAYER_SHIFT) as usize
    }

    #[inline(always)]
    pub fn depth(self) -> u64 {
        (self.0 % (1 << Self::LAYER_SHIFT)) >> Self::DEPTH_SHIFT
    }
}

/// Everything that decides an item's order. The default is flat ground, which is under everything.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct DepthInfo {
    pub key: SortKey,
    pub volume: Volume,
    /// Whether `volume` can take precedence over keys. Raised flat items count as boxes.
    pub has_box: bool,
    /// A sprite's x in wrapping fixed point, which breaks ties between keys.
    x: i32,
}

impl DepthInfo {
    /// The distance in cells of a spell behind its cell's nearest corner: the least that a key can
    /// resolve.
    const SPELL_KEY_OFFSET: f64 = 1e-6;
    /// The same for a volume.
    const SPELL_VOLUME_OFFSET: f64 = 1.0 / 2048.0;

    /// In front of the whole scene.
    pub const SILHOUETTE: Self = Self::from_overlay_rank(0);
    /// In front of silhouettes.
    pub const OVERLAY: Self = Self::from_overlay_rank(1);

    const fn from_overlay_rank(rank: u64) -> Self {
        let key = SortKey((SortLayer::Overlay as u64) << SortKey::LAYER_SHIFT | rank);
        Self { key, volume: Volume { min: [0; 3], max: [0; 3] }, has_box: false, x: 0 }
    }

    pub fn from_mark(centre: DVec2, z: f64) -> Self {
        let volume = Volume::from_box(centre, z, DVec3::new(1.0, 1.0, 0.0));
        Self {
            key: SortKey::new(SortLayer::Mark, 0.0, Level::Ground),
            volume,
            has_box: z > 0.0,
            x: 0,
        }
    }

    /// For an item whose foot, or the centre of whose box's base, is at `foot` and height `z`.
    #[inline(always)]
    pub fn new(view: &FrameView, level: Level, foot: DVec2, z: f64, size: Option<DVec3>) -> Self {
        match level {
            Level::Ground | Level::Corpse | Level::SpellUnder => {
                Self::from_flat(view, level, foot, z, size)
            }
            Level::SpellAbove | Level::SpellHit => Self::from_spell(view, level, foot, z),
            _ => Self::from_upright(view, level, foot, z, size),
        }
    }

    #[inline(always)]
    fn from_upright(
        view: &FrameView,
        level: Level,
        foot: DVec2,
        z: f64,
        size: Option<DVec3>,
    ) -> Self {
        let key = SortKey::new(SortLayer::from_level(level), view.project(foot).y, level);
        match size {
            Some(size) => {
                Self { key, volume: Volume::from_box(foot, z, size), has_box: true, x: 0 }
            }
            None => Self { key, volume: Volume::from_column(foot, z), has_box: false, x: 0 },
        }
    }

    /// A spell has no box, since its cell determines its order.
    #[inline(always)]
    fn from_spell(view: &FrameView, level: Level, foot: DVec2, z: f64) -> Self {
        let grid = view.grid();
        let centre = grid.centre(grid.cell_at(foot));
        let y = view.project(centre + 0.5 - Self::SPELL_KEY_OFFSET).y;
        let mut key = SortKey::new(SortLayer::Standing, y, level);
        let in_cell = (foot - centre + 0.5) * 4095.0;
        key.0 |= (in_cell.y + if grid.has_diamonds() { in_cell.x } else { 0.0 }) as u64 & 8191;
        let volume = Volume::from_column(centre + 0.5 - Self::SPELL_VOLUME_OFFSET, z);
        Self { key, volume, has_box: false, x: 0 }
    }

    /// Only a floor may have a height. Flat floors in one plane keep the order of their layers.
    #[inline(always)]
    fn from_flat(view: &FrameView, level: Level, foot: DVec2, z: f64, size: Option<DVec3>) -> Self {
        let (is_floor, mut size) = (level == Level::Ground, size.unwrap_or_default());
        if !is_floor {
            size.z = 0.0;
        }
        let y = if is_floor && size.z == 0.0 { 0.0 } else { view.project(foot).y };
        let key = SortKey::new(SortLayer::from_level(level), y, level);
        Self { key, volume: Volume::from_box(foot, z, size), has_box: z + size.z > 0.0, x: 0 }
    }

    /// The same depth for a sprite at `foot`, which wins a tie with a map item.
    #[inline(always)]
    pub fn into_sprite_depth(self, foot: DVec2) -> Self {
        Self {
            key: SortKey(self.key.0 | SortKey::SPRITE_BIT),
            x: floor_to_i64(foot.x * 4096.0) as i32,
            ..self
        }
    }

    /// The total order of dynamic items, in which only exact ties are equal. Greater is nearer.
    #[inline]
    pub fn compare_keys(&self, other: &Self) -> Ordering {
        self.key
            .cmp(&other.key)
            .then(self.x.cmp(&other.x))
            .then(self.volume.compare_base(&other.volume))
    }

    #[inline(always)]
    pub fn is_ground(&self) -> bool {
        self.key == SortKey::default()
    }

    /// Whether the volumes put this in front of `other`, regardless of keys. `is_key_nearer` is the
    /// order by keys and list position.
    #[inline(always)]
    pub fn is_in_front_by_box(
        &self,
        other: &Self,
        is_key_nearer: bool,
        has_diamonds: bool,
    ) -> bool {
        self.bounds().compare_depth(&other.bounds(), is_key_nearer, has_diamonds) > 0
    }

    /// Whether this would be in front of `other` if the two were alone. A tie gives `false`.
    pub fn is_in_front(&self, other: &Self, has_diamonds: bool) -> bool {
        let by_key = self.key.cmp(&other.key);
        self.bounds()
            .compare_depth(&other.bounds(), by_key.is_gt(), has_diamonds)
            .cmp(&0)
            .then(by_key)
            .is_gt()
    }

    #[inline(always)]
    pub fn bounds(&self) -> DepthBounds {
        // The sort layers up to the standing one share the ground, so they form one group.
        let depth_group = self.key.layer_index().max(SortLayer::Standing as usize) as i32;
        DepthBounds { volume: self.volume, depth_group, has_box: self.has_box }
    }
}

/// The part of a [`DepthInfo`] that can take precedence over keys.
#[derive(Clone, Copy)]
pub(super) struct DepthBounds {
    pub volume: Volume,
    /// Volumes are compared only within a group.
    pub depth_group: i32,
    pub has_box: bool,
}

impl DepthBounds {
    /// Positive if the volumes put this in front of `other`, negative if behind it, and zero if
    /// they leave the order to the keys. It is branchless, so that a loop over it vectorizes.
    #[inline(always)]
    pub fn compare_depth(&self, other: &Self, is_key_nearer: bool, has_diamonds: bool) -> i32 {
        let is_comparable =
            (self.has_box | other.has_box) & (self.depth_group == other.depth_group);
        let (a, b, by_key) = (&self.volume, &other.volume, if is_key_nearer { 1 } else { -1 });
        select_unpredictable(a.is_coplanar(b), by_key, a.compare_depth(b, has_diamonds))
            * i32::from(is_comparable)
    }
}
