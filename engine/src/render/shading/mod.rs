//! The modulations that light, fog and see-through effects apply to items.

mod fog;
pub(super) mod light;
pub(super) mod light_index;
pub(super) mod see_through;
