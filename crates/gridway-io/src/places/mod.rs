//! Places as people have them: features in a file, a grid that marks cells, or a comparison.

mod compared;
mod globe;
mod marked;
mod read;
mod settle;
mod site;

pub use globe::Globe;
pub(crate) use globe::SWAPPED;
pub use read::{PlaceOptions, PlaceReader, Purpose, read_places};
pub use settle::{note_shared_cells, settle_places, sift_places};
pub use site::Site;
pub(crate) use site::{cell_in, note_once};
