//! What an output holds, and the formats that can hold it.

use std::path::Path;

use gridway::internal::nearest_name;
use gridway_io::{GridWriter, RouteWriter};
use gridway_picture::PictureFormat;

use crate::answer::Answer;
use crate::error::{Result, refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Route,
    Field,
    /// For each cell of a field, the number of its best start or end.
    Nearest,
    Matrix,
    Corridor,
    Network,
    /// For each cell, how much worse than its link a way through it is.
    Corridors,
    Basins,
    /// For each cell, the number of its basin.
    Labels,
    /// For each cell, the number of the basin that it drains to.
    Catchments,
    Barriers,
    /// The cells and the people within each level of each site.
    Coverage,
    /// The grid itself.
    Grid,
    Percolation,
}

/// Formats that people ask for, each with the one of ours to convert and the program that does so.
const CONVERTED: [(&[&str], &str, &str); 3] = [
    (&["gpkg", "shp", "kml", "kmz", "fgb", "gml"], "geojson", "ogr2ogr"),
    (&["nc", "img", "grd", "vrt"], "tif", "gdal_translate"),
    (&["pdf", "eps"], "svg", "rsvg-convert or Inkscape"),
];

impl Part {
    /// In lower case, without the dot.
    pub fn extensions(self) -> Vec<&'static str> {
        let (grids, pictures) = (GridWriter::EXTENSIONS, PictureFormat::EXTENSIONS);
        match self {
            Self::Route => [RouteWriter::EXTENSIONS, pictures].concat(),
            Self::Field | Self::Corridor | Self::Corridors | Self::Nearest | Self::Labels => {
                [grids, &["geojson"], pictures].concat()
            }
            Self::Coverage => vec!["csv"],
            Self::Grid => grids.to_vec(),
            Self::Matrix | Self::Network | Self::Basins | Self::Percolation => {
                [&["csv", "json", "geojson"], pictures].concat()
            }
            Self::Catchments => [grids, &["geojson"]].concat(),
            Self::Barriers => vec!["csv", "json", "npy"],
        }
    }

    /// The one of this part's extensions that `path` ends in, in any case.
    pub(crate) fn extension_of(self, path: &Path) -> Result<&'static str> {
        extension_among(path, &self.extensions())
    }

    /// Whether `extension` holds this part as one number a cell.
    pub(crate) fn is_grid_in(self, extension: &str) -> bool {
        matches!(
            self,
            Self::Field
                | Self::Nearest
                | Self::Corridor
                | Self::Corridors
                | Self::Labels
                | Self::Catchments
        ) && GridWriter::EXTENSIONS.contains(&extension)
    }
}

/// The one of `known` that `path` ends in, in any case.
pub fn extension_among(path: &Path, known: &[&'static str]) -> Result<&'static str> {
    let given = gridway_io::extension(path);
    known.iter().copied().find(|&extension| extension == given).ok_or_else(|| {
        let is_ours = |part: Part| part.extensions().contains(&given.as_str());
        let hint = match CONVERTED.iter().find(|(theirs, ..)| theirs.contains(&given.as_str())) {
            Some((_, ours, program)) if known.contains(ours) => {
                format!("; for .{given}, write .{ours} and convert it with {program}")
            }
            // The name of another real format is no misspelling.
            Some(_) => String::new(),
            None if is_ours(Part::Route) || is_ours(Part::Field) => String::new(),
            None => nearest_name(&given, known.iter().copied())
                .map_or(String::new(), |near| format!(" (did you mean .{near}?)")),
        };
        let (path, choices) = (path.display(), known.join(", ."));
        refusal!("cannot write {path}: its extension picks the format, and must be one of .{choices}{hint}")
    })
}

impl Answer {
    /// What the answer's main outputs hold.
    pub fn part(&self) -> Part {
        match self {
            Self::Route(_) => Part::Route,
            Self::Field(_) => Part::Field,
            Self::Matrix(_) => Part::Matrix,
            Self::Corridor(_) => Part::Corridor,
            Self::Network(_) => Part::Network,
            Self::Basins(_) => Part::Basins,
            Self::Percolation(_) => Part::Percolation,
        }
    }
}
