//! Routes and fields as files, checked before the work starts.

use std::path::{Path, PathBuf};

use gridway::{Field, Route, Value};

use super::destination::{check_destination, is_same_file, save, save_rewinding, write_atomically};
use super::grid::GridWriter;
use super::route::RouteWriter;
use crate::Dataset;
use crate::crs::Crs;
use crate::error::{Error, Note, invalid};
use crate::format::known_extension;
use crate::formats::sidecar::read_sidecar;
use crate::source::extension;
use crate::values::Values;

/// A checked place to write a route through a dataset.
pub struct RouteFile<'a> {
    path: PathBuf,
    writer: RouteWriter<'a>,
}

impl<'a> RouteFile<'a> {
    /// The extensions that pick a format.
    pub const EXTENSIONS: &'static [&'static str] = RouteWriter::EXTENSIONS;

    /// Checks all that can be checked before the route is known.
    ///
    /// # Errors
    /// The extension is unknown, the path is the input or cannot be written, or the coordinates cannot be converted for GeoJSON.
    pub fn new(path: impl AsRef<Path>, dataset: &'a Dataset) -> Result<Self, Error> {
        let path = path.as_ref();
        let known = known_extension(
            &extension(path),
            Self::EXTENSIONS,
            format_args!("a route to {}", path.display()),
        )?;
        let writer = RouteWriter::new(known, dataset)?;
        check_destination(path, dataset.path.as_deref())?;
        Ok(Self { path: path.to_owned(), writer })
    }

    /// Writes the file, whole or not at all, and returns what the user should know about it.
    ///
    /// # Errors
    /// The file cannot be written, or the route is not on this dataset.
    pub fn write(&self, route: &Route) -> Result<Vec<Note>, Error> {
        let grid = &self.writer.dataset.grid()?;
        save(&self.path, |out| self.writer.write(out, grid, route))
    }
}

/// A checked place to write a field over a dataset.
#[derive(Debug)]
pub struct FieldFile<'a> {
    path: PathBuf,
    writer: GridWriter<'a>,
}

impl<'a> FieldFile<'a> {
    /// The extensions that pick a format.
    pub const EXTENSIONS: &'static [&'static str] = GridWriter::EXTENSIONS;

    /// Checks all that can be checked before the field is known.
    ///
    /// # Errors
    /// The extension is unknown, its format cannot hold this grid, or the path is the input or cannot be written.
    pub fn new(path: impl AsRef<Path>, dataset: &'a Dataset) -> Result<Self, Error> {
        let path = path.as_ref();
        let known = known_extension(
            &extension(path),
            Self::EXTENSIONS,
            format_args!("a field to {}", path.display()),
        )?;
        let writer = GridWriter::new(known, dataset)?;
        check_destination(path, dataset.path.as_deref())?;
        if known == "asc" && dataset.crs().is_some() {
            check_destination(&path.with_extension("prj"), dataset.path.as_deref())?;
        }
        let file = Self { path: path.to_owned(), writer };
        if known == "asc" && file.has_borrowed_projection() && !file.projection_is_right() {
            return Err(invalid!(format!(
                "{} belongs to another file, and would give {} the wrong reference system; choose another name",
                path.with_extension("prj").display(),
                path.display()
            )));
        }
        Ok(file)
    }

    /// Writes the file, whole or not at all, and returns what the user should know about it.
    ///
    /// Walls and unreached cells hold `fill`, or without it the format's own mark: nodata, NaN or an empty cell.
    /// In `.npy`, an integer field with gaps becomes f64 if that holds every value exactly.
    ///
    /// # Errors
    /// The file cannot be written, the gaps need a `fill`, or the field is not of this dataset.
    pub fn write(&self, field: &Field, fill: Option<Value>) -> Result<Vec<Note>, Error> {
        self.write_values(Values::of_field(field), fill)
    }

    /// As [`Self::write`], for any values of the dataset's shape.
    pub fn write_values(&self, values: Values, fill: Option<Value>) -> Result<Vec<Note>, Error> {
        let owns_projection = self.writer.extension == "asc" && !self.has_borrowed_projection();
        let mut notes =
            save_rewinding(&self.path, |out| self.writer.write_rewinding(out, values, fill))?;
        if owns_projection {
            notes.extend(self.write_projection()?.map(Note::warning));
        }
        if self.writer.is_raster() {
            // As GDAL does: these describe the earlier file, and GIS programs would trust them.
            for extension in ["aux.xml", "ovr", "ovr.aux.xml", "msk", "msk.ovr"] {
                remove(&self.path.with_added_extension(extension))?;
            }
        }
        Ok(notes)
    }

    /// Whether a `.prj` of this name is there, and is not only that of an earlier `.asc`.
    fn has_borrowed_projection(&self) -> bool {
        let prj = self.path.with_extension("prj");
        let input = self.writer.dataset.path.as_ref();
        let is_the_inputs =
            input.is_some_and(|input| is_same_file(&input.with_extension("prj"), &prj));
        is_the_inputs
            || prj.exists() && (!self.path.exists() || self.path.with_extension("shp").exists())
    }

    fn projection_is_right(&self) -> bool {
        let there = read_sidecar(&self.path.with_extension("prj"), Crs::from_user).ok();
        there
            .zip(self.writer.dataset.content.crs.as_ref())
            .is_some_and(|(there, own)| there.is_same_as(own))
    }

    /// Writes the `.prj` beside an `.asc`, or removes an earlier one and says why there is none.
    fn write_projection(&self) -> Result<Option<String>, Error> {
        let path = self.path.with_extension("prj");
        if let Some(wkt) = self.writer.projection() {
            return write_atomically(&path, |out| writeln!(out, "{wkt}")).map(|()| None);
        }
        remove(&path)?;
        let name = self.writer.dataset.crs();
        Ok(name
            .map(|name| format!("no .prj was written, as the definition of {name} is not known")))
    }
}

/// Removes a file, if it is there.
fn remove(path: &Path) -> Result<(), Error> {
    match std::fs::remove_file(path) {
        Err(source) if path.is_file() => Err(Error::Write { path: path.to_owned(), source }),
        _ => Ok(()),
    }
}
