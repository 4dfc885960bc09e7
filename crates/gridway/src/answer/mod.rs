//! What a search returns.

mod field;
mod route;

pub use field::Field;
pub(crate) use field::Table;
pub use route::Route;
