//! Stage 5: decides, for one band, which spans are blended and in what order.
//!
//! [`draw_list`] merges the static and the dynamic strips by key. [`resolve`] then goes through
//! them from near to far, applies the box order and, where the band is crowded or has boxes, culls
//! occluded spans. The result is a list of [`commands`].

pub(super) mod boxes;
pub(super) mod commands;
pub(super) mod draw_list;
pub(super) mod resolve;
