//! The ordered search, for labels where moves can loop: Dijkstra's order, but over tiles.
//!
//! A tile is settled by itself with vector sweeps. Where that improves the ring around it, the
//! tiles that own those cells wait their turn, the least new label first. When no tile waits with a
//! label up to some bound, no step improves any such label, so they are all exact. They are also
//! unique, so the order in which threads take tiles cannot change an answer.
//!
//! A knight's step may not lie within the tile that owns its first cell, but it lies within one of
//! those that hold that cell. So with leaps, an improved cell wakes every tile that holds it. So it does
//! under the moves `any` if a tile holds a cell twice, as a step there reads two cells at once.
//!
//! On one thread, each visit makes at least one border cell final, so a tile gets a bounded number
//! of visits and the whole takes O(n log n) time, however the costs are spread. A field needs one
//! label a cell, and a route one for every eight cells near those that it reaches.

mod at_angles;
mod by_cells;
mod by_steps;
mod compass;
mod fan_pull;
mod field;
mod goals;
mod kernel;
mod land;
mod loans;
mod news;
mod plane;
mod pull;
mod recent;
mod route;
mod schedule;
mod seams;
mod task;
mod tiling;
mod untried;
mod weights;

pub(crate) use at_angles::at_angles;
pub(crate) use by_cells::by_cells;
pub(crate) use by_steps::by_steps;
pub(crate) use compass::Compass;
pub(crate) use field::label_all;
pub(crate) use route::{Guide, Unguided, route};
pub(crate) use task::Task;
