//! Exact best routes through grids of numbers.
//!
//! Describe the numbers with a [`Grid`] and the question with a [`Query`]. Then [`path`] finds the
//! best route between two places, and [`field`] the value of the best route to every cell.
//!
//! ```
//! use gridway::ndarray::array;
//! use gridway::{Grid, Objective, Query, Value};
//!
//! let heights = array![[1, 4, 3], [3, 4, 5], [5, 4, 2]];
//! let query = Query::new(Objective::Minimax).moves("right,down".parse()?);
//! let route = gridway::path(&Grid::new(heights.view())?, &query)?;
//! assert_eq!(route.value(), Value::Int(4));
//! assert_eq!(route.cells().len(), 5);
//! # Ok::<(), gridway::Error>(())
//! ```

mod answer;
mod bits;
mod error;
mod flood;
mod grid;
mod labels;
mod lattice;
mod memory;
mod monitor;
mod plan;
mod query;
mod range_field;
mod relax;
mod rules;
mod solve;
mod sweep;
#[cfg(test)]
mod tests;
mod threads;
mod valley;
mod vector;
mod window;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use ndarray;

pub use answer::{Field, Route};
pub use error::Error;
pub use grid::{Cell, CellType, Element, Grid, Value, Wrap};
pub use monitor::Progress;
pub use query::{Moves, Objective, Place, Prefer, Query};
pub use solve::{field, path};
#[doc(hidden)]
pub use {memory::prefer_huge_pages, rules::Rules};
