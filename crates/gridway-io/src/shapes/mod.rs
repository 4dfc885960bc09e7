//! Files of points, lines and polygons, and the cells that their shapes come to.

mod barrier;
mod degrees;
mod features;
mod geojson;
mod geometry;
#[cfg(feature = "geopackage")]
mod geopackage;
mod locate;
mod paint;
mod rows;
mod shapefile;
mod wkt;
mod xml;
mod zipped;

pub(crate) use barrier::Barrier;
pub(crate) use features::{Choice, Feature, Features, listed, with_name};
pub use features::{MOST_SITES, MOST_VERTICES, condition};
pub(crate) use geometry::Shapes;
pub(crate) use locate::Locator;
pub(crate) use paint::Runs;
pub(crate) use rows::{Kind, Rows};

use crate::error::{Error, Result, invalid, unsupported};
use crate::input::{Input, SHAPEFILE_PARTS};

/// The formats that hold nothing but features.
enum Format {
    GeoJson,
    GeoPackage,
    Shapefile,
    Xml,
    Zipped,
    Foreign(&'static str),
}

fn format(input: &Input) -> Option<Format> {
    let source = &input.source;
    Some(match source.extension().as_str() {
        _ if source.starts_with(b"SQLite format 3") => Format::GeoPackage,
        _ if source.starts_with(shapefile::SIGNATURE) => Format::Shapefile,
        _ if zipped::recognises(source) => Format::Zipped,
        _ if xml::recognises(source) => Format::Xml,
        _ if geojson::recognises(source) => Format::GeoJson,
        part if SHAPEFILE_PARTS.contains(&part) => Format::Shapefile,
        "gpkg" => Format::GeoPackage,
        "kml" | "gpx" => Format::Xml,
        "geojson" => Format::GeoJson,
        "fgb" => Format::Foreign("FlatGeobuf"),
        "gml" => Format::Foreign("GML"),
        "parquet" | "geoparquet" => Format::Foreign("GeoParquet"),
        _ => return None,
    })
}

pub(crate) fn recognises(input: &Input) -> bool {
    format(input).is_some()
}

/// The features of a file. `None` if it may be a table or a grid.
pub(crate) fn read(input: &Input, choice: Choice) -> Result<Option<Features>> {
    let read = |format| match format {
        Format::GeoJson => geojson::read(&input.source, input.name(), choice),
        Format::GeoPackage => read_geopackage(input, choice),
        Format::Shapefile => shapefile::read_beside(input, choice),
        Format::Xml => xml::read([&*input.source].into_iter(), input.name(), choice),
        Format::Zipped => zipped::read(input, choice),
        Format::Foreign(format) => Err(foreign(input.name(), format)),
    };
    format(input).map(read).transpose()
}

#[cfg(feature = "geopackage")]
use geopackage::read as read_geopackage;

#[cfg(not(feature = "geopackage"))]
fn read_geopackage(input: &Input, _: Choice) -> Result<Features> {
    Err(foreign(input.name(), "a GeoPackage"))
}

fn foreign(file: &str, format: &str) -> Error {
    unsupported!("{file} is {format}, which cannot be read; ", to_wgs84(file))
}

/// The advice to convert a file of shapes, with the command that does it.
fn to_wgs84(file: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "._-/\\:".contains(c);
    // The name is safe to paste into any shell, or it is left out.
    let argument = match file {
        _ if file.starts_with('-') || !file.chars().all(|c| is_plain(c) || c == ' ') => {
            "FILE".to_owned()
        }
        _ if file.contains(' ') => format!("\"{file}\""),
        _ => file.to_owned(),
    };
    format!("convert it with: ogr2ogr -f GeoJSON -t_srs EPSG:4326 converted.geojson {argument}")
}

/// The one of a file's layers that the user named, or its only one.
fn choose_layer(input: &Input, names: &[String]) -> Result<usize> {
    let (file, listed) = (input.name(), listed(names));
    let Some(wanted) = &input.layer else {
        return match names {
            [] => Err(invalid!("{file} has no layer of features")),
            [_] => Ok(0),
            _ => Err(invalid!("{file} has several layers; name one as FILE:LAYER, among {listed}")),
        };
    };
    features::column(names, wanted)
        .ok_or_else(|| invalid!("{file}: there is no such layer; the layers are {listed}"))
}
