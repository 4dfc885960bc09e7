//! Reads grids from the files people have, and writes routes and fields back in their coordinates.
//!
//! [`read`] and [`read_bytes`] give a [`Dataset`], which lends a [`gridway::Grid`] and knows where each cell lies.
//! [`read_places`], [`Reclass`] and [`read_pace`] read the points, shapes and tables that go with a grid.
//! [`RouteFile`] and [`FieldFile`] check an output before the work starts, and write it whole or not at all.
//!
//! The default features are `files`, `geopackage`, `libdeflate` and `netcdf`. Without them it touches no file, has no C code and
//! builds for WebAssembly.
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

// In layers: a module imports only from its own group and those above it.
mod cells;
mod deflate;
mod error;
mod format;
mod half;
mod memory;
mod messages;
mod nodata;
mod options;
mod parallel;
mod source;
mod text;
mod units;

mod axis;
mod content;
mod crs;
mod cut;
mod frame;
mod placement;

mod dataset;
mod interpret;
mod sample;

mod formats;
mod input;
mod read;

mod csv;
mod json;
mod values;

mod export;
mod places;
mod recipe;
mod shapes;
mod tables;

pub mod geo;
mod write;

pub use dataset::{Array, Dataset};
pub use error::{Error, Note, unwritten};
pub use format::Format;
pub use input::Input;
pub use interpret::{Attribute, Attributes, Dimension, Labels};
pub use json::{Measures, value_json, write_no_route_json};
pub use messages::{Message, Remedy, Setting};
pub use options::ReadOptions;
pub use places::{
    PlaceOptions, PlaceReader, Purpose, Site, note_shared_cells, read_places, settle_places,
    sift_places,
};
pub use read::{read_bytes, read_named};
#[cfg(feature = "files")]
pub use recipe::read;
pub use recipe::{Ingredient, Recipe};
pub use source::{Lent, extension};
pub use tables::{Reclass, read_pace};
pub use text::decode_text;
pub use values::Values;
pub use write::{Bytes, GridWriter, RouteWriter};
#[cfg(feature = "files")]
pub use write::{
    FieldFile, RouteFile, check_destination, is_same_destination, save, temporary_path,
    write_atomically,
};
