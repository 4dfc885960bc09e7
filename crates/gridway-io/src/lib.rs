//! Reads grids from the files people have, and writes routes and fields back in their coordinates.
//!
//! [`read`] and [`read_bytes`] give a [`Dataset`], which lends a [`gridway::Grid`] and knows where each cell lies.
//! [`RouteFile`] and [`FieldFile`] check an output before the work starts, and write it whole or not at all.
//!
//! ```
//! use gridway::{Objective, Query, Value};
//! use gridway_io::ReadOptions;
//!
//! let dataset = gridway_io::read_bytes(b"west;east\n1;2,5\n4;3\n".to_vec(), &ReadOptions::default())?;
//! let route = gridway::path(&dataset.grid()?, &Query::new(Objective::MinSum))?;
//! assert_eq!(route.value(), Value::Float(6.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod dataset;
mod error;
mod format;
mod formats;
mod memory;
mod options;
mod parallel;
mod place;
mod read;
mod source;
mod text;
mod write;

pub use dataset::Dataset;
pub use error::{Error, Note};
pub use format::Format;
pub use options::ReadOptions;
pub use read::{read, read_bytes};
pub use write::{FieldFile, RouteFile};
// These are for the command alone, and no part of the API.
#[doc(hidden)]
pub use {
    text::decode_text,
    write::{check_destination, temporary_path, value_json, write_atomically, write_route_json},
};
