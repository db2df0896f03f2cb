//! Emits sprites, their see-through effects, and marks.

use glam::{DVec2, DVec3, IVec2, Mat2, dvec2};

use super::emitter::ItemEmitter;
use super::transform::make_mirror;
use crate::geometry::{Rect, round_to_pixel, round_to_world_pixel};
use crate::raster::Colour;
use crate::raster::pixel::{ALPHA, IDENTITY_MODULATION, modulate, splat_channels};
use crate::raster::pixmap::AlphaFilter;
use crate::render::images::cache::Usage;
use crate::render::images::variant::{Effect, VariantKey, VariantSource};
use crate::render::item::{DynamicItem, ImageHandle, PositionedImage, Thing};
use crate::render::order::DepthInfo;
use crate::render::shading::see_through::{Fade, SeeThroughEffects, Silhouette};
use crate::render::view::Scale;
use crate::scene::{ArtEntry, FrameImage, Level, Look, Mark, SeeThrough, Sprite};

/// What the images of one sprite share.
struct SpriteInstance<'a> {
    entry: &'a ArtEntry,
    /// In render pixels.
    foot: IVec2,
    modulation: u32,
    depth: DepthInfo,
}

impl<'a> ItemEmitter<'a> {
    /// Appends the items of the sprite at `index`, bottom first.
    #[inline(always)]
    pub fn emit_sprite(&self, index: usize, sprite: &Sprite, items: &mut Vec<DynamicItem>) {
        let look = &sprite.look;
        let needs_variant =
            look.mirrored | look.upside_down | look.team.is_some() | look.outline.is_some();
        if needs_variant || self.view.scale != Scale::ONE {
            return self.emit_sprite_parts(index, sprite, items);
        }
        // No call borrows the instance on this path, so it stays in registers.
        let Some(SpriteInstance { entry, foot, modulation, depth }) = self.make_instance(sprite)
        else {
            return;
        };
        let Some((art, area)) =
            self.view.scene.art.find_single_image(entry, sprite.facing, self.get_elapsed(sprite))
        else {
            return self.emit_sprite_parts(index, sprite, items);
        };
        let area = Rect { min: area.min + foot, max: area.max + foot };
        if area.overlaps(self.clip) {
            let image = PositionedImage { area, handle: ImageHandle::from_art(art), modulation };
            items.push(DynamicItem {
                image,
                depth,
                thing: Some(Thing::Sprite { index, id: sprite.id }),
            });
        }
    }

    /// The general form of [`ItemEmitter::emit_sprite`].
    #[inline(never)]
    fn emit_sprite_parts(&self, index: usize, sprite: &Sprite, items: &mut Vec<DynamicItem>) {
        let Some(SpriteInstance { foot, modulation, depth, .. }) = self.make_instance(sprite)
        else {
            return;
        };
        // The outlines of all parts go under all parts, which leaves one line around the whole. It
        // is not pickable, or it would keep a hover highlight alive by itself.
        if let Some(colour) = sprite.look.outline {
            self.visit_sprite_images(
                sprite,
                foot,
                Some(Effect::Outline),
                colour.to_pixel(),
                &mut |image| {
                    items.push(DynamicItem { image, depth, thing: None });
                },
            );
        }
        let thing = Some(Thing::Sprite { index, id: sprite.id });
        self.visit_sprite_images(sprite, foot, None, modulation, &mut |image| {
            items.push(DynamicItem { image, depth, thing })
        });
    }

    pub fn emit_mark(&self, mark: &Mark, items: &mut Vec<DynamicItem>) {
        let (view, grid) = (self.view, self.view.grid());
        let origin = round_to_world_pixel(view.project_cell(mark.cell) - dvec2(0.0, mark.z));
        let Some(origin) = origin.filter(|_| view.camera.is_level_visible(Level::Ground, mark.z))
        else {
            return;
        };
        let mut variant =
            VariantKey::new(VariantSource::Cell, grid.cell_size().as_ivec2(), Mat2::IDENTITY);
        let Some(origin) =
            round_to_pixel(variant.apply_scale(view.scale, origin, AlphaFilter::Point))
        else {
            return;
        };
        self.emit_variant(variant, origin, Usage::Dynamic, |area, handle| {
            let image = PositionedImage { area, handle, modulation: mark.colour.to_pixel() };
            items.push(DynamicItem {
                image,
                depth: DepthInfo::from_mark(grid.centre(mark.cell), mark.z),
                thing: None,
            });
        });
    }

    /// Replaces `effects` with those of the camera. Each applies to the first sprite with its id.
    pub fn emit_see_through_effects(&self, effects: &mut SeeThroughEffects) {
        effects.fades.clear();
        effects.silhouettes.clear();
        for &(id, effect) in &self.view.camera.see_through {
            let sprite = self.view.scene.sprites.iter().find(|sprite| sprite.id == id);
            let Some((sprite, instance)) =
                sprite.and_then(|sprite| Some((sprite, self.make_instance(sprite)?)))
            else {
                continue;
            };
            match effect {
                SeeThrough::Fade(radius) => effects.fades.extend(self.make_fade(&instance, radius)),
                SeeThrough::Silhouette(colour) => {
                    self.visit_sprite_images(
                        sprite,
                        instance.foot,
                        Some(Effect::Silhouette),
                        colour.to_pixel(),
                        &mut |image| {
                            effects
                                .silhouettes
                                .push(Silhouette { sprite_depth: instance.depth, image });
                        },
                    );
                }
            }
        }
    }

    /// The circle is centred on the art's first image, so that it does not move with the animation.
    fn make_fade(&self, instance: &SpriteInstance, radius: f64) -> Option<Fade> {
        let bounds = instance.entry.image.bounds();
        let centre_y =
            instance.entry.sprite_origin().y + f64::from((bounds.min.y + bounds.max.y) / 2);
        let centre =
            round_to_pixel(instance.foot.as_dvec2() + self.view.to_render(dvec2(0.0, centre_y)))?;
        let area = Rect::at(centre, IVec2::ZERO)
            .grown((radius * self.view.scale.factor()).min(1e8) as i32);
        (radius > 0.0 && !area.is_empty()).then_some(Fade { sprite_depth: instance.depth, area })
    }

    /// `None` if the sprite is not drawn.
    #[inline(always)]
    fn make_instance(&self, sprite: &Sprite) -> Option<SpriteInstance<'a>> {
        let entry = self.view.scene.art.entry(sprite.art)?;
        let level = sprite.level.unwrap_or(entry.level);
        let mut modulation = get_look_modulation(&sprite.look);
        if modulation == 0 || !self.view.camera.is_level_visible(level, sprite.z) {
            return None;
        }
        if let Some(lighting) = self.lighting {
            let light = lighting.sample_position(sprite.position)?;
            modulation = if sprite.look.glows { modulation } else { modulate(modulation, light) };
        }
        let size = sprite.size.map(|size| size.as_dvec3().max(DVec3::ZERO)).or(entry.size);
        let depth = DepthInfo::new(self.view, level, sprite.position, sprite.z, size)
            .into_sprite_depth(sprite.position);
        let foot = round_to_pixel(self.view.project_to_render(sprite.position, sprite.z))?;
        Some(SpriteInstance { entry, foot, modulation, depth })
    }

    /// Visits the images of a sprite, bottom first. They are scaled about `foot`, so transparent
    /// padding does not change the result.
    fn visit_sprite_images(
        &self,
        sprite: &Sprite,
        foot: IVec2,
        effect: Option<Effect>,
        modulation: u32,
        visit: &mut dyn FnMut(PositionedImage),
    ) {
        let (art, look) = (&self.view.scene.art, &sprite.look);
        let flip_sum = look.upside_down.then(|| self.get_vertical_extent(sprite).element_sum());
        art.visit_frame_images(
            sprite.art,
            sprite.facing,
            self.get_elapsed(sprite),
            &mut |FrameImage { entry, shift }| {
                let (size, origin) = (entry.image.size(), entry.sprite_origin() + shift);
                let end = origin + size.as_dvec2();
                let origin = dvec2(
                    if look.mirrored { -end.x } else { origin.x },
                    flip_sum.map_or(origin.y, |sum| sum - end.y),
                );
                let mut variant = VariantKey::new(
                    VariantSource::Art(entry.id),
                    size,
                    make_mirror(look.mirrored, look.upside_down),
                );
                (variant.team, variant.effect) = (look.team.filter(|_| effect.is_none()), effect);
                if let Some(offset) =
                    round_to_pixel(variant.apply_scale(self.view.scale, origin, AlphaFilter::Mean))
                {
                    self.emit_variant(variant, foot + offset, Usage::Dynamic, |area, handle| {
                        visit(PositionedImage { area, handle, modulation });
                    });
                }
            },
        );
    }

    /// The top and the bottom of a sprite's untrimmed images, relative to its foot.
    fn get_vertical_extent(&self, sprite: &Sprite) -> DVec2 {
        let (art, mut extent) = (&self.view.scene.art, dvec2(f64::INFINITY, f64::NEG_INFINITY));
        art.visit_frame_images(
            sprite.art,
            sprite.facing,
            self.get_elapsed(sprite),
            &mut |FrameImage { entry, shift }| {
                let top = entry.sprite_origin().y + shift.y;
                extent =
                    dvec2(extent.x.min(top), extent.y.max(top + f64::from(entry.image.size().y)));
            },
        );
        extent
    }

    #[inline(always)]
    fn get_elapsed(&self, sprite: &Sprite) -> u64 {
        self.view.scene.time.saturating_sub(sprite.started)
    }
}

#[inline(always)]
fn get_look_modulation(look: &Look) -> u32 {
    let modulation = match look {
        Look { tint: Colour::WHITE, opacity: 255, .. } => IDENTITY_MODULATION,
        _ => modulate(look.tint.to_pixel(), splat_channels(look.opacity)),
    };
    if look.additive { modulation & !ALPHA } else { modulation }
}
