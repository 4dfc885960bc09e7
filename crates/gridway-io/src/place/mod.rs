//! Where a grid lies: its cells' coordinates, and the reference system of those.

mod crs;
mod placement;
mod sidecar;
mod wkt;

pub(crate) use crs::{Crs, GeoKey, ToWgs84};
pub(crate) use placement::{Placement, Spacing};
pub(crate) use sidecar::{Sidecars, xml_elements};
