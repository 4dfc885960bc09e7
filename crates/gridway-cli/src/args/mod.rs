//! Flags that several commands share, and the grid and the query that they describe.

mod input;
mod names;
mod search;
mod tips;

pub(crate) use input::InputArgs;
pub(crate) use names::{Named, nearest};
pub(crate) use search::{PathArgs, SearchArgs};
pub(crate) use tips::tip;
