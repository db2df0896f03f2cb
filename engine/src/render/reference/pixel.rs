//! The fragments of one pixel, their order and their composite. This defines what is drawn.

use glam::IVec2;

use crate::raster::pixel::{ALPHA, IDENTITY_MODULATION, blend_over, modulate};
use crate::render::images::table::ImageTable;
use crate::render::item::{DynamicItem, LightSampling, StaticItem, Thing};
use crate::render::order::DepthInfo;
use crate::render::shading::light::Lighting;
use crate::render::shading::see_through::SeeThroughEffects;

/// The contribution of one item to a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Fragment {
    /// The pixel of the item's image.
    texel: u32,
    /// The item's modulation, and then that of this pixel.
    modulations: [u32; 2],
    depth: DepthInfo,
    pub thing: Option<Thing>,
}

impl Fragment {
    fn new(texel: u32, modulation: u32, depth: DepthInfo, thing: Option<Thing>) -> Self {
        Self { texel, modulations: [modulation, IDENTITY_MODULATION], depth, thing }
    }

    pub fn get_colour(&self) -> u32 {
        self.modulations.into_iter().fold(self.texel, modulate)
    }
}

/// The fragments of one pixel, each list nearest first.
pub(crate) struct Fragments {
    pub standing: Vec<Fragment>,
    /// The flat ground, which is composited and then lit as a whole.
    pub ground: Vec<Fragment>,
}

/// The inputs of a pixel, besides the items.
#[derive(Clone, Copy)]
pub(crate) struct ShadingContext<'a> {
    pub images: ImageTable<'a>,
    pub lighting: Option<&'a Lighting<'a>>,
    pub effects: &'a SeeThroughEffects,
    pub has_diamonds: bool,
}

impl ShadingContext<'_> {
    /// Composites `fragments`. The image layers before `backdrop_end` go under the rest at the end.
    pub fn composite_pixel(
        &self,
        pixel: IVec2,
        fragments: &Fragments,
        background: u32,
        backdrop_end: usize,
    ) -> u32 {
        let composite = |fragments: &[Fragment], below| {
            fragments
                .iter()
                .rev()
                .fold(below, |below, fragment| blend_over(fragment.get_colour(), below))
        };
        let light =
            self.lighting.map_or(IDENTITY_MODULATION, |lighting| lighting.sample_pixel(pixel, 0.0));
        let is_backdrop = |fragment: &Fragment| match fragment.thing {
            Some(Thing::Image { layer }) => layer < backdrop_end,
            _ => false,
        };
        let (ground, backdrop) = fragments
            .ground
            .split_at(fragments.ground.partition_point(|fragment| !is_backdrop(fragment)));
        let composite_scene =
            |below| composite(&fragments.standing, modulate(composite(ground, below), light));
        match backdrop_end {
            0 => composite_scene(background),
            _ => blend_over(composite_scene(0), modulate(composite(backdrop, background), light)),
        }
    }

    /// `static_items` must be in Tiled's order, and `dynamic_items` from the farthest to the
    /// nearest.
    pub fn collect_fragments<'a>(
        &self,
        pixel: IVec2,
        static_items: impl Iterator<Item = StaticItem>,
        dynamic_items: impl Iterator<Item = &'a DynamicItem>,
    ) -> Fragments {
        let (mut ground, mut standing) = (Vec::new(), Vec::new());
        let mut donor_depth = DepthInfo::default();
        for StaticItem { image, instance, uses_layer_order } in static_items {
            let texel = self.images.get_pixel(&image, pixel);
            if texel == 0 {
                continue;
            }
            // What Tiled draws over a nearer item stays over it, by taking that item's depth.
            if uses_layer_order && instance.depth.key >= donor_depth.key {
                donor_depth = instance.depth;
            }
            let depth = if uses_layer_order { donor_depth } else { instance.depth };
            let fragment = Fragment::new(texel, image.modulation, depth, Some(instance.thing));
            if depth.is_ground() {
                ground.push(fragment);
            } else {
                standing.extend(self.shade_fragment(fragment, instance.light_sampling, pixel));
            }
        }
        for DynamicItem { image, depth, thing } in dynamic_items {
            let texel = self.images.get_pixel(image, pixel);
            standing.extend(
                (texel != 0).then(|| Fragment::new(texel, image.modulation, *depth, *thing)),
            );
        }
        self.add_silhouettes(&mut standing, pixel);
        standing.sort_by_key(|fragment| fragment.depth.key);
        standing.reverse();
        ground.reverse();
        Fragments { standing: self.sort_by_boxes(standing), ground }
    }

    /// Applies light and fades to the fragment of a static item. `None` if fog hides it.
    fn shade_fragment(
        &self,
        mut fragment: Fragment,
        sampling: LightSampling,
        pixel: IVec2,
    ) -> Option<Fragment> {
        let [item_modulation, pixel_modulation] = &mut fragment.modulations;
        if let Some(lighting) = self.lighting {
            *item_modulation = modulate(*item_modulation, lighting.sample_item(sampling)?);
            if let LightSampling::Plane { height, .. } = sampling {
                *pixel_modulation = lighting.sample_pixel(pixel, height);
            }
        }
        for fade in self
            .effects
            .fades
            .iter()
            .filter(|fade| fade.applies_to(&fragment.depth, self.has_diamonds))
        {
            *pixel_modulation = modulate(*pixel_modulation, fade.get_modulation(pixel));
        }
        Some(fragment)
    }

    fn add_silhouettes(&self, fragments: &mut Vec<Fragment>, pixel: IVec2) {
        for silhouette in &self.effects.silhouettes {
            let occludes = |fragment: &Fragment| {
                fragment.texel >= ALPHA
                    && fragment.thing.is_some()
                    && silhouette.is_occluded_by(
                        fragment.modulations[0],
                        &fragment.depth,
                        self.has_diamonds,
                    )
            };
            let texel = self.images.get_pixel(&silhouette.image, pixel);
            if texel != 0 && fragments.iter().any(occludes) {
                fragments.push(Fragment::new(
                    texel,
                    silhouette.image.modulation,
                    DepthInfo::SILHOUETTE,
                    None,
                ));
            }
        }
    }

    /// The depth-first topological sort of [`order`](crate::render::order).
    fn sort_by_boxes(&self, by_key: Vec<Fragment>) -> Vec<Fragment> {
        if !by_key.iter().any(|fragment| fragment.depth.has_box) {
            return by_key;
        }
        let mut unvisited: Vec<usize> = (0..by_key.len()).collect();
        let (mut stack, mut sorted) = (Vec::<usize>::new(), Vec::new());
        while !(unvisited.is_empty() && stack.is_empty()) {
            let is_in_front = |&other: &usize| {
                stack.last().is_none_or(|&top| {
                    by_key[other].depth.is_in_front_by_box(
                        &by_key[top].depth,
                        other < top,
                        self.has_diamonds,
                    )
                })
            };
            match unvisited.iter().position(is_in_front) {
                Some(position) => stack.push(unvisited.remove(position)),
                None => sorted.extend(stack.pop().map(|index| by_key[index])),
            }
        }
        sorted
    }
}
