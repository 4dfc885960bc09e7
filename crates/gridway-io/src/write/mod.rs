//! Routes and fields as files.

mod destination;
mod field;
mod geojson;
mod route;
mod values;

pub(crate) use destination::is_same_file;
pub use destination::{check_destination, temporary_path, write_atomically};
pub use field::FieldFile;
pub use route::{RouteFile, value_json, write_route_json};
pub(crate) use values::Values;
