use super::{Content, Reading};
use crate::error::{Note, Result, unsupported};
pub fn read(_: &mut Reading) -> Result<Content> {
    Err(unsupported!("GeoTIFF is not supported"))
}
pub fn write(
    _: &std::path::Path,
    _: crate::write::Values,
    _: &crate::Dataset,
    _: &mut Vec<Note>,
) -> Result<()> {
    Err(unsupported!("GeoTIFF is not supported"))
}
