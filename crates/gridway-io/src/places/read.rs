//! Tells what kind of file holds some places, and finds their cells.

use std::path::PathBuf;

use gridway::Place;

use super::settle::sift_places;
use super::site::{Site, cell_in, outside};
use crate::csv::index_names;
use crate::error::{Error, Note, Result, invalid, quote};
use crate::shapes::{self, Barrier, Choice, Feature, Features, Kind, Locator, Rows, Runs, Shapes};
use crate::tables::table_text;
use crate::{Dataset, Format, Input, Message, ReadOptions, memory, message, recipe};

/// With more features than this, a file to avoid is one place, whose memory does not grow with their areas.
const MOST_BARRIERS: usize = 100;
/// A generous size for the small allocations of one site.
const SITE_BYTES: usize = 512;

/// What the places are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Each is numbered, so each must be on the grid.
    Visit,
    /// As `Visit`, but no filter applies.
    Pass,
    /// They become walls, so those off the grid do not matter, unless all are. A shape is every cell that it touches.
    Avoid,
}

/// What to make of the fields of files of places.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlaceOptions {
    /// The field that names each place. By default, the first that looks like a name, or else like an id.
    pub id: Option<String>,
    /// Fields and values. A place is kept if, for each of these fields, it has one of the values.
    pub filter: Vec<(String, String)>,
}

/// Reads a table of points, a file of shapes, or a grid that marks cells. `name` is the file's.
///
/// Longitudes and latitudes are projected to `dataset`. What the user should know is added to `notes`.
///
/// ```
/// use gridway_io::{Purpose, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.crs = Some("EPSG:32631".into());
/// let map = b"ncols 2\nnrows 1\nxllcorner 499900\nyllcorner 0\ncellsize 100\n1 1";
/// let map = gridway_io::read_bytes(map.to_vec(), &options)?;
/// let points = b"name,lon,lat\nFord,3.0005,0.0005".to_vec();
/// let sites = gridway_io::read_places(points, "sites.csv", &map, Purpose::Visit, &mut Vec::new())?;
/// assert_eq!((sites[0].name(), sites[0].place()), (Some("Ford"), &[0, 1].into()));
/// # Ok::<(), gridway_io::Error>(())
/// ```
///
/// # Errors
/// The file is none of those, or a place in it is empty or off the grid.
pub fn read_places(
    bytes: Vec<u8>,
    name: &str,
    dataset: &Dataset,
    purpose: Purpose,
    notes: &mut Vec<Note>,
) -> std::result::Result<Vec<Site>, Error> {
    let mut reader = PlaceReader::new(dataset, PlaceOptions::default());
    let mut sites = reader.read(&Input::from_bytes(name, bytes), purpose, notes)?;
    sift_places(&mut sites, false, notes)?;
    Ok(sites)
}

/// Reads the files of places of one question. A field that the options name applies to those files that have it.
pub struct PlaceReader<'a> {
    dataset: &'a Dataset,
    options: PlaceOptions,
    /// The fields that some file had.
    found: Vec<String>,
    /// Those that some file lacked, each with the words for that.
    lacking: Vec<(String, Error)>,
    paths: Vec<PathBuf>,
}

impl<'a> PlaceReader<'a> {
    /// For places on `dataset`.
    pub fn new(dataset: &'a Dataset, options: PlaceOptions) -> Self {
        Self { dataset, options, found: Vec::new(), lacking: Vec::new(), paths: Vec::new() }
    }

    /// As [`read_places`], but a row that has no cell is kept, for [`sift_places`] to list
    /// with those that are on walls.
    ///
    /// # Errors
    /// The file holds no places, or they cannot be projected to the dataset.
    pub fn read(
        &mut self,
        input: &Input,
        purpose: Purpose,
        notes: &mut Vec<Note>,
    ) -> std::result::Result<Vec<Site>, Error> {
        let (options, dataset, input) = (self.options.clone(), self.dataset, &input.unpacked()?);
        let choice = Choice {
            label: options.id.as_deref().filter(|_| purpose != Purpose::Avoid),
            filter: if purpose == Purpose::Visit { &options.filter } else { &[] },
        };
        let name = input.name();
        self.paths.extend(input.paths());
        let features = match shapes::read(input, choice)? {
            Some(features) => features,
            None => {
                let text = match table_text(&input.source) {
                    Err(error @ Error::OutOfMemory { .. }) => return Err(error),
                    text => text.ok().filter(|_| !recipe::recognises(input)),
                };
                if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
                    return Err(invalid!("{name} is empty: it holds no places"));
                }
                let rows = text.as_ref().and_then(|text| Rows::recognise(text, name, dataset));
                let Some(rows) = rows.filter(|rows| !is_grid(rows, input, dataset)) else {
                    return marked_in(
                        input,
                        text.is_some(),
                        dataset,
                        purpose,
                        &mut self.paths,
                        notes,
                    );
                };
                if rows.kind == Kind::Own && dataset.coordinate_names().is_empty() {
                    let columns = index_names(dataset.shape().len()).join(",");
                    return Err(invalid!(
                        "{name} gives coordinates, and the grid has none; give cells, in columns named {columns}"
                    ));
                }
                if rows.kind == Kind::Indices
                    || rows.kind == Kind::Own && dataset.shape().len() == 3
                {
                    let (kind, features) = (rows.kind, rows.numbers(choice)?);
                    self.record(&features, choice);
                    let sites = sites_of(&features, |numbers| {
                        Ok(cell_of(dataset, kind, numbers.as_deref()))
                    })?;
                    return if purpose == Purpose::Avoid {
                        on_the_grid(sites, name, dataset, notes)
                    } else {
                        Ok(sites)
                    };
                }
                rows.shapes(choice)?
            }
        };
        self.record(&features, choice);
        locate(features, dataset, purpose, notes)
    }

    fn record<T>(&mut self, features: &Features<T>, choice: Choice) {
        for field in choice.fields() {
            match features.has_field(field) {
                true => self.found.push(field.to_owned()),
                false => self.lacking.push((field.to_owned(), features.no_field(field))),
            }
        }
    }

    /// The files that it has read.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Checks that each field of the options was in some file.
    ///
    /// # Errors
    /// One was in none. The message lists those that there are.
    pub fn finish(mut self, notes: &mut Vec<Note>) -> std::result::Result<(), Error> {
        let choice = Choice { label: self.options.id.as_deref(), filter: &self.options.filter };
        if let Some(field) =
            choice.fields().find(|&field| !self.found.iter().any(|found| found == field))
        {
            return Err(match self.lacking.iter().position(|(lacked, _)| lacked == field) {
                Some(at) => self.lacking.swap_remove(at).1,
                None => invalid!(
                    "the field ",
                    quote(field),
                    " is asked for, but no start, end or site comes from a file with fields"
                ),
            });
        }
        self.lacking.dedup_by_key(|(_, error)| error.to_string());
        notes.extend(
            self.lacking
                .iter()
                .map(|(_, error)| Note::new(message![error, "; it was read without"])),
        );
        Ok(())
    }
}

/// With a value for every cell, the points are a grid.
fn is_grid(rows: &Rows, input: &Input, dataset: &Dataset) -> bool {
    rows.count() == dataset.shape().iter().product::<usize>()
        && (input.read_grid(None, &ReadOptions::default()))
            .is_ok_and(|layer| layer.format() == Format::Xyz && layer.shape() == dataset.shape())
}

fn marked_in(
    input: &Input,
    is_text: bool,
    dataset: &Dataset,
    purpose: Purpose,
    paths: &mut Vec<PathBuf>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Site>> {
    let name = input.name();
    let as_points = "if its rows are points, give it a header such as lon,lat or x,y or row,col";
    // A numbered place that is off the grid must be seen, to be listed.
    let under = Some(dataset).filter(|_| purpose == Purpose::Avoid || recipe::recognises(input));
    let layer = input.read_grid(under, &ReadOptions::default()).map_err(|error| match error {
        Error::Text { .. } if is_text => {
            invalid!("{name} is not a grid (", error, "); {as_points}")
        }
        error => error.of_file(name),
    })?;
    paths.extend(layer.paths().map(Into::into));
    let is_narrow_table =
        matches!((layer.format(), layer.shape()), (Format::Text | Format::Xlsx, [_, ..=8]));
    notes.extend(
        layer
            .notes()
            .iter()
            .filter(|note| note.is_warning())
            .map(|note| note.clone().of_file(name)),
    );
    Site::marked_by(&layer, name, dataset, purpose, notes).map_err(|error| {
        match layer.shape() != dataset.shape() && is_narrow_table {
            true => invalid!(error, ", or {as_points}"),
            false => error,
        }
    })
}

/// The cells of a row or a feature, or why it has none.
type Located = std::result::Result<Place, Message>;

fn cell_of(dataset: &Dataset, kind: Kind, numbers: Option<&[f64]>) -> Located {
    let numbers = numbers.ok_or("this place is empty: it has no coordinates")?;
    if kind != Kind::Indices {
        return Ok(dataset.cell_at(numbers)?.into());
    }
    let indices: Vec<_> = numbers.iter().map(|&index| index as i64).collect();
    Ok(cell_in(dataset.shape(), &indices).ok_or_else(|| outside(dataset.shape(), &indices))?.into())
}

fn sites_of<T>(
    features: &Features<T>,
    mut locate: impl FnMut(&T) -> Result<Located>,
) -> Result<Vec<Site>> {
    memory::ensure_room(features.items.len() * (SITE_BYTES + features.file.len()))?;
    let site = |feature: &Feature<T>| {
        let located = locate(&feature.geometry)
            .map_err(|error| error.of_file(features.described(feature)))?;
        Ok(Site::of_row(located, &features.origin(feature.number)).named(&feature.label))
    };
    features.items.iter().map(site).collect()
}

fn locate(
    mut features: Features,
    dataset: &Dataset,
    purpose: Purpose,
    notes: &mut Vec<Note>,
) -> Result<Vec<Site>> {
    let locator = Locator::new(dataset, &mut features, notes)?;
    if purpose != Purpose::Avoid {
        return sites_of(&features, |shapes| visited(&locator, shapes));
    }
    let mut barrier = Barrier::new([dataset.shape()[0], dataset.shape()[1]])?;
    let is_one = features.items.len() > MOST_BARRIERS;
    let sites = sites_of(&features, |shapes| {
        (barrier.is_hit, barrier.log) = (false, (!is_one).then(Runs::default));
        locator.bar(shapes, &mut barrier)?;
        let place = Place::Runs(barrier.log.take().unwrap_or_default().finish());
        Ok(if barrier.is_hit { Ok(place) } else { Err(locator.complaint(shapes)) })
    })?;
    let sites = on_the_grid(sites, &features.file, dataset, notes)?;
    Ok(if is_one {
        vec![Site::new(Place::Runs(memory::collect(barrier.runs())?), &features.file)]
    } else {
        sites
    })
}

/// The cells that hold the points, those that the lines touch, and those whose centres the polygons hold. Polygons
/// that hold no centre take the cells that they touch.
fn visited(locator: &Locator, shapes: &Shapes) -> Result<Located> {
    let points = shapes.points.iter().map(|&point| locator.cell_at(point).map(Place::from));
    let mut parts = match points.collect::<std::result::Result<Vec<_>, _>>() {
        Ok(parts) => parts,
        Err(reason) => return Ok(Err(reason)),
    };
    let (mut runs, mut is_hit) = (Runs::default(), false);
    locator.cover(shapes, &mut |run| {
        is_hit = true;
        runs.add(run)
    })?;
    if !is_hit {
        locator.outline(shapes, &mut |run| runs.add(run))?;
    }
    parts.extend(Some(runs.finish()).filter(|runs| !runs.is_empty()).map(Place::Runs));
    Ok(match parts.len() {
        0 => Err(locator.complaint(shapes)),
        1 => Ok(parts.remove(0)),
        _ => Ok(Place::Any(parts)),
    })
}

/// The places to avoid that have a cell.
fn on_the_grid(
    mut sites: Vec<Site>,
    file: &str,
    dataset: &Dataset,
    notes: &mut Vec<Note>,
) -> Result<Vec<Site>> {
    let (first, count) = (sites.iter().find_map(Site::complaint), sites.len());
    sites.retain(|site| site.fault.is_none());
    match first {
        Some(first) if sites.is_empty() && !dataset.content.is_cut => {
            return Err(Error::Invalid(first));
        }
        Some(first) => notes.push(Note::new(message![
            format!(
                "skipped {} of the {count} places in {file}, which have no cell; the first is ",
                count - sites.len()
            ),
            first
        ])),
        None => {}
    }
    Ok(sites)
}
