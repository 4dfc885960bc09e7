//! A field as an array, a table or a raster.

use std::path::{Path, PathBuf};

use gridway::{Field, Value};

use super::destination::known_extension;
use super::{Values, check_destination, write_atomically};
use crate::Dataset;
use crate::error::{Error, Note, invalid};
use crate::formats::{esri_ascii, geotiff, npy};

/// A checked place to write a field over a dataset.
#[derive(Debug)]
pub struct FieldFile<'a> {
    path: PathBuf,
    dataset: &'a Dataset,
    extension: &'static str,
}

impl<'a> FieldFile<'a> {
    /// The extensions that pick a format.
    pub const EXTENSIONS: &'static [&'static str] =
        &["npy", "txt", "csv", "tsv", "tif", "tiff", "asc"];

    /// Checks all that can be checked before the field is known.
    ///
    /// # Errors
    /// The extension is unknown, its format cannot hold this grid, or the path is the input or cannot be written.
    pub fn new(path: impl AsRef<Path>, dataset: &'a Dataset) -> Result<Self, Error> {
        let path = path.as_ref();
        let extension = known_extension(path, "a field", Self::EXTENSIONS)?;
        if dataset.shape().len() == 3 && extension != "npy" {
            return Err(invalid!(
                "a .{extension} file has 2 axes, but this grid has 3; write .npy"
            ));
        }
        check_destination(path, dataset.path.as_deref())?;
        if extension == "asc" {
            esri_ascii::check(path, dataset)?;
        }
        Ok(Self { path: path.to_owned(), dataset, extension })
    }

    /// Writes the file, whole or not at all, and returns what the user should know about it.
    ///
    /// Walls and unreached cells hold `fill`, or without it the format's own mark: nodata, NaN or an empty cell.
    /// In `.npy`, an integer field with gaps becomes f64 if that holds every value exactly.
    ///
    /// # Errors
    /// The file cannot be written, the gaps need a `fill`, or the field is not of this dataset.
    pub fn write(&self, field: &Field, fill: Option<Value>) -> Result<Vec<Note>, Error> {
        let mut values = Values::new(field);
        if values.shape != self.dataset.shape() {
            return Err(invalid!("the field is not of this dataset: their shapes differ"));
        }
        let mut notes = Vec::new();
        let is_raster = matches!(self.extension, "tif" | "tiff" | "asc");
        if let Some(fill) =
            fill.filter(|&fill| (is_raster || values.has_gaps()) && values.holds(fill))
        {
            notes.push(Note::warning(format!(
                "--fill {fill} is also the value of some cells, which now look like gaps"
            )));
        }
        if let Some(fill) = fill.filter(|_| is_raster || self.extension == "npy") {
            values.fill(fill)?;
        }
        match self.extension {
            "npy" => self.write_npy(values, &mut notes),
            "tif" | "tiff" => geotiff::write(&self.path, values, self.dataset, &mut notes),
            "asc" => esri_ascii::write(&self.path, &values, self.dataset, &mut notes),
            _ => self.write_table(&values, fill),
        }?;
        let overriding = self.path.with_added_extension("aux.xml");
        if is_raster && overriding.exists() {
            notes.push(Note::warning(format!(
                "{} belongs to an earlier file, and GIS programs will trust it; delete it",
                overriding.display()
            )));
        }
        Ok(notes)
    }

    fn write_npy(&self, mut values: Values, notes: &mut Vec<Note>) -> Result<(), Error> {
        if values.gap.is_none() && values.has_gaps() {
            if !values.kind.is_float() {
                notes.push(Note::new(format!(
                    "{} holds float64, with NaN in the gaps; --fill keeps it in integers",
                    self.path.display()
                )));
            }
            values.fill_with_nan()?;
        }
        write_atomically(&self.path, |out| {
            npy::write_header(out, values.kind, &values.shape)?;
            values.write_binary(out)
        })
    }

    fn write_table(&self, values: &Values, fill: Option<Value>) -> Result<(), Error> {
        let (rows, cols) = (values.shape[0], values.shape[1]);
        let separator = match self.extension {
            "csv" => b',',
            "tsv" => b'\t',
            _ => b' ',
        };
        // In a single column, an empty cell would be a blank line.
        let own_mark = if separator == b' ' || cols == 1 { "nan" } else { "" };
        let blank = fill.map_or(own_mark.to_owned(), |fill| fill.to_string());
        write_atomically(&self.path, |out| {
            (0..rows).try_for_each(|row| {
                values.write_row(out, row * cols..(row + 1) * cols, separator, &blank)
            })
        })
    }
}
