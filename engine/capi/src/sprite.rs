use isoframe::{ArtId, Colour, Facing, Level, Look, Sprite, Vec3};

use crate::boundary::{
    IsoStatus, Result, catch_errors, check_array, make_argument_error, parse_art_id,
    require_non_null, unpack_colour,
};
use crate::{IsoArt, IsoPoint, IsoScene};

/// The level that the sprite's art has.
pub const ISO_LEVEL_OF_ART: u8 = 0;
/// A floor, under everything that is on it.
pub const ISO_LEVEL_GROUND: u8 = 1;
/// Lies on its floor, and never covers what stands there.
pub const ISO_LEVEL_CORPSE: u8 = 2;
/// Like a corpse, but above corpses.
pub const ISO_LEVEL_SPELL_UNDER: u8 = 3;
/// Stands: nearer covers farther.
pub const ISO_LEVEL_SPRITE: u8 = 4;
/// Covers the sprites on its tile.
pub const ISO_LEVEL_SPELL_ABOVE: u8 = 5;
/// Like `ISO_LEVEL_SPELL_ABOVE`, but above it.
pub const ISO_LEVEL_SPELL_HIT: u8 = 6;
/// Covers all of the above, wherever they are.
pub const ISO_LEVEL_FREE: u8 = 7;
/// Covers everything.
pub const ISO_LEVEL_OVERHEAD: u8 = 8;

/// Mirrors a sprite left to right about its foot.
pub const ISO_MIRRORED: u8 = 1;
/// Turns its image upside down.
pub const ISO_UPSIDE_DOWN: u8 = 2;
/// Blends additively, so that it occludes nothing.
pub const ISO_ADDITIVE: u8 = 4;

/// An image or animation that moves freely. Zero is a valid default for every field but `art`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct IsoSprite {
    /// Where its foot is on the ground.
    pub position: IsoPoint,
    /// How many pixels above the ground its foot is.
    pub z: f64,
    /// The scene's time at which its animation starts.
    pub started: u64,
    /// A caller-defined ID, which picks return.
    pub id: u64,
    /// Its image or animation.
    pub art: IsoArt,
    /// Its box: cells along x and y, centred on its foot, and a height in pixels. With three
    /// zeros it has its art's.
    pub size: [f32; 3],
    /// A colour that multiplies its own, or 0.
    pub tint: u32,
    /// The colour of its outline, or 0.
    pub outline: u32,
    /// The colour that replaces its shades of magenta, or 0.
    pub team: u32,
    /// For art that has facings: eighths of a turn on the screen, clockwise from east.
    pub facing: u8,
    /// An `ISO_LEVEL_*`.
    pub level: u8,
    /// From 0, opaque, to 255, invisible.
    pub transparency: u8,
    /// Any of `ISO_MIRRORED`, `ISO_UPSIDE_DOWN` and `ISO_ADDITIVE`.
    pub flags: u8,
}

/// Replaces all the scene's sprites. Call it every frame: the renderer detects changes.
///
/// # Safety
/// `sprites` points to `count` sprites.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn iso_scene_set_sprites(
    scene: Option<&mut IsoScene>,
    sprites: *const IsoSprite,
    count: usize,
) -> IsoStatus {
    catch_errors(|| {
        let target = &mut require_non_null(scene, "scene")?.0.sprites;
        // SAFETY: the caller guarantees that the array is valid.
        let sprites = unsafe { check_array(sprites, count, "sprites")?.as_ref() };
        sprites.iter().try_for_each(|sprite| sprite.parse_art_and_level().map(drop))?;
        target.clear();
        target.extend(sprites.iter().flat_map(IsoSprite::build_sprite));
        Ok(())
    })
}

impl IsoSprite {
    /// Validates the two fields that can be invalid.
    #[inline]
    fn parse_art_and_level(&self) -> Result<(ArtId, Option<Level>)> {
        let level = self.level.checked_sub(1).map(|index| Level::ALL.get(usize::from(index)));
        let make_error = || {
            make_argument_error(format!(
                "level is {}, expected 0 to {ISO_LEVEL_OVERHEAD}",
                self.level
            ))
        };
        Ok((
            parse_art_id(self.art)?,
            level.map(|level| level.copied().ok_or_else(make_error)).transpose()?,
        ))
    }

    #[inline]
    fn build_sprite(&self) -> Result<Sprite> {
        let (art, level) = self.parse_art_and_level()?;
        let size = Some(Vec3::from(self.size)).filter(|&size| size != Vec3::ZERO);
        let Self { z, started, id, .. } = *self;
        let (position, facing) = (self.position.into(), Facing::ALL[usize::from(self.facing % 8)]);
        Ok(Sprite { art, position, z, facing, started, level, size, look: self.build_look(), id })
    }

    #[inline]
    fn build_look(&self) -> Look {
        let unpack_optional = |word| (word != 0).then(|| unpack_colour(word));
        Look {
            mirrored: self.flags & ISO_MIRRORED != 0,
            upside_down: self.flags & ISO_UPSIDE_DOWN != 0,
            additive: self.flags & ISO_ADDITIVE != 0,
            opacity: !self.transparency,
            tint: unpack_optional(self.tint).unwrap_or(Colour::WHITE),
            outline: unpack_optional(self.outline),
            team: unpack_optional(self.team),
            ..Look::default()
        }
    }
}
