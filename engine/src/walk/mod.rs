//! Collision, pathfinding, visibility, triggers and a following camera. Nothing here renders.
//!
//! Each stage imports only from earlier ones:
//!
//! 1. Collision data: `place`, `shape`, `shape_index`, `collider`, `column`, `collision_map`.
//! 2. Reading a scene into that data: `tile_shapes`, `rules`, `extract`, `rebuild`.
//! 3. Algorithms on it: `line`, `graph`, `jump_table`, `record_index`, `astar`, `horizon`.
//! 4. The public API: `walk_map`, then `nearest`, `start`, `movement`, `path`, `sight`, `walker`,
//!    `triggers` and `follow`.

mod astar;
mod collider;
mod collision_map;
mod column;
mod extract;
mod follow;
mod graph;
mod horizon;
mod jump_table;
mod line;
mod movement;
mod nearest;
mod path;
mod place;
mod rebuild;
mod record_index;
mod rules;
mod shape;
mod shape_index;
mod sight;
mod start;
mod tile_shapes;
mod triggers;
mod walk_map;
mod walker;

pub use follow::Follow;
pub use path::{Path, PathEnd, PathOptions};
pub use place::Place;
pub use sight::Sight;
pub use triggers::{Trigger, TriggerSource, Triggers};
pub use walk_map::WalkMap;
pub use walker::Walker;
