//! Finds a question's places on its grid, for every front.

use std::mem::take;
use std::sync::Arc;

use gridway::internal::memory;
use gridway::{Grid, Place};
use gridway_io::{
    Dataset, Input, Message, Note, PlaceOptions, PlaceReader, Purpose, Setting, Site, message,
    note_shared_cells, settle_places, sift_places,
};

use crate::error::{Error, Result, refusal};
use crate::question::Question;
use crate::settings::{self as setting, AVOID, Lonlat, OUTLET, SITES, VIA, Xy};
use crate::spot::Spot;
use crate::task::Task;

/// A matrix takes one search a site, and a table of their square.
const MOST_MATRIX_SITES: usize = 4096;

/// The places of each role, in the order given. They are shared, as a mask is as large as the grid.
#[derive(Clone, Default)]
pub struct Places {
    pub start: Arc<[Site]>,
    pub via: Arc<[Site]>,
    pub end: Arc<[Site]>,
    pub sites: Arc<[Site]>,
    pub outlet: Arc<[Site]>,
    pub avoid: Arc<[Site]>,
}

/// A setting that takes places, and the two that take points for it.
#[derive(Clone, Copy)]
pub(crate) struct Role(Setting, Option<[Setting; 2]>);

const START: Role = Role(setting::START, Some([setting::START_XY, setting::START_LONLAT]));
const STOPS: Role = Role(VIA, Some([setting::VIA_XY, setting::VIA_LONLAT]));
const END: Role = Role(setting::END, Some([setting::END_XY, setting::END_LONLAT]));

impl Places {
    /// Takes the places out of the question, and finds their cells.
    pub fn new(question: &mut Question, dataset: &Dataset, notes: &mut Vec<Note>) -> Result<Self> {
        let it = &mut question.settings;
        let mut options = PlaceOptions::default();
        (options.id, options.filter) =
            (it.id.clone(), it.r#where.iter().map(|it| it.0.clone()).collect());
        let (mut reader, mut has_files) = (PlaceReader::new(dataset, options), false);
        let plain = |spots: &mut Vec<Spot>| (take(spots), Vec::new(), Vec::new());
        let [start, via, end, sites, outlet, avoid] = [
            (START, (take(&mut it.start), take(&mut it.start_xy), take(&mut it.start_lonlat))),
            (STOPS, (take(&mut it.via), take(&mut it.via_xy), take(&mut it.via_lonlat))),
            (END, (take(&mut it.end), take(&mut it.end_xy), take(&mut it.end_lonlat))),
            (Role(SITES, None), plain(&mut it.sites)),
            (Role(OUTLET, None), plain(&mut it.outlet)),
            (Role(AVOID, None), plain(&mut it.avoid)),
        ]
        .map(|(role, given)| {
            let (reader, has_files) = (&mut reader, &mut has_files);
            Finder { question, dataset, reader, has_files, notes }.role(role, given).map(Arc::from)
        });
        let places = Self {
            start: start?,
            via: via?,
            end: end?,
            sites: sites?,
            outlet: outlet?,
            avoid: avoid?,
        };
        question.inputs.extend_from_slice(reader.paths());
        if has_files {
            reader.finish(notes)?;
        } else if let Some(setting) =
            [setting::ID, setting::WHERE].into_iter().find(|&it| question.has(it))
        {
            notes.push(Note::new(message![setting, " does nothing without a file of places"]));
        }
        for (setting, sites) in
            [(SITES, &places.sites), (START.0, &places.start), (END.0, &places.end)]
        {
            let count = sites.len();
            if question.task == Task::Matrix && count > MOST_MATRIX_SITES {
                return Err(refusal![
                    "a matrix takes at most {MOST_MATRIX_SITES} places each way, but ",
                    setting,
                    " gives {count}; a network or a field takes more"
                ]);
            }
        }
        Ok(places)
    }

    /// The places that a field numbers: its ends if it runs towards them, or else its starts.
    pub fn sources(&self) -> &[Site] {
        if self.end.is_empty() { &self.start } else { &self.end }
    }

    /// The names of the start and the end that a route joins.
    pub fn names_at_ends(&self, route: &gridway::Route, shape: &[usize]) -> [Option<&str>; 2] {
        [(&self.start, route.cells().next()), (&self.end, route.cells().next_back())]
            .map(|(sites, cell)| Site::name_at(sites, cell?, shape))
    }

    /// Those of the rows of a matrix, and those of its columns.
    pub(crate) fn heads(&self) -> [&[Site]; 2] {
        if self.sites.is_empty() { [&self.start, &self.end] } else { [&self.sites; 2] }
    }

    /// Snaps or refuses each place that is on a wall of `grid`, and refuses each that is off it.
    pub(crate) fn settle(
        &mut self,
        question: &Question,
        dataset: &Dataset,
        grid: &Grid,
        may_go_on: &dyn Fn() -> bool,
        notes: &mut Vec<Note>,
    ) -> Result<()> {
        let snap = question.snap.map(|snap| snap.0.to_f64());
        for (sites, role) in [
            (&mut self.start, START),
            (&mut self.via, STOPS),
            (&mut self.end, END),
            (&mut self.sites, Role(SITES, None)),
            (&mut self.outlet, Role(OUTLET, None)),
        ] {
            for site in Arc::make_mut(sites).iter_mut().filter(|site| !site.is_row()) {
                if snap.is_some() && !may_go_on() {
                    return Err(gridway::Error::Cancelled.into());
                }
                let advice = advice_on_coordinates(site, dataset, role);
                match (site.settle(grid, snap, notes), advice) {
                    (Err(error), Some(advice)) => return Err(Error::from(error).advising(advice)),
                    (Ok(()), Some(advice)) => return Err(ambiguous_cell(site).advising(advice)),
                    (outcome, None) => outcome?,
                }
            }
            if sites.iter().any(Site::is_row) {
                let mut all = sites.to_vec();
                settle_places(&mut all, grid, snap, question.skip_unplaced, may_go_on, notes)?;
                *sites = all.into();
            }
        }
        let numbered = if question.nearest.is_some() { self.sources() } else { &self.sites };
        notes.extend(note_shared_cells(numbered, dataset.shape()));
        Ok(())
    }
}

struct Finder<'a, 'd> {
    question: &'a Question,
    dataset: &'a Dataset,
    reader: &'a mut PlaceReader<'d>,
    /// Whether a place to visit came from a file, which may have fields.
    has_files: &'a mut bool,
    notes: &'a mut Vec<Note>,
}

impl Finder<'_, '_> {
    /// The sites of a role, in the order given, whichever of its settings gave them.
    fn role(
        &mut self,
        Role(own, for_points): Role,
        (spots, xys, lonlats): (Vec<Spot>, Vec<Xy>, Vec<Lonlat>),
    ) -> Result<Vec<Site>> {
        let may_be_empty = spots.is_empty() || [VIA, OUTLET, AVOID].contains(&own);
        let (mut spots, mut xys, mut lonlats) =
            (spots.into_iter(), xys.into_iter(), lonlats.into_iter());
        let (question, mut sites) = (self.question, Vec::new());
        for setting in question.given().map(|row| row.setting) {
            let origin = |point: &[f64]| {
                question
                    .word(setting, point.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
            };
            let is = |nth: usize| for_points.is_some_and(|settings| settings[nth] == setting);
            if let Some(spot) = (setting == own).then(|| spots.next()).flatten() {
                sites.append(&mut self.all_of(own, spot)?);
            } else if let Some(Xy(point)) = is(0).then(|| xys.next()).flatten() {
                sites.push(Site::at_xy(self.dataset, &point, &origin(&point))?);
            } else if let Some(Lonlat(point)) = is(1).then(|| lonlats.next()).flatten() {
                sites.push(Site::at_lonlat(self.dataset, point, &origin(&point), self.notes)?);
            }
        }
        // A grid that is not held has no walls to wait for.
        if sites.iter().any(Site::is_row) && self.dataset.grid().is_err() {
            sift_places(&mut sites, question.skip_unplaced, self.notes)?;
        }
        if sites.is_empty() && !may_be_empty {
            return Err(refusal![own, " is empty; name at least one place"]);
        }
        Ok(sites)
    }

    /// One site for each item of a list, each row of a file and each feature.
    fn all_of(&mut self, setting: Setting, spot: Spot) -> Result<Vec<Site>> {
        let (question, name) = (self.question, setting.name());
        // A long list stays one place, unless its cells are to be numbered or snapped.
        let is_apart = [VIA, SITES].contains(&setting)
            || question.task == Task::Matrix && setting != AVOID
            || question.nearest.is_some()
            || question.snap.is_some();
        match spot {
            Spot::Typed(place, text) => Ok(vec![Site::new(place, &question.word(setting, text))]),
            Spot::Array(Place::Cells(cells)) if is_apart => {
                /// A site and the copies that a job makes of its place are small allocations, which would abort.
                const BYTES_A_SITE: usize = 512;
                memory::ensure_room(cells.nrows() * BYTES_A_SITE)?;
                let site = |(number, cell): (usize, Vec<i64>)| {
                    Site::new(Place::Cell(cell), &format!("{name}[{number}]"))
                };
                Ok(cells.outer_iter().map(|cell| cell.to_vec()).enumerate().map(site).collect())
            }
            Spot::List(items) => {
                let mut sites = Vec::new();
                for (number, item) in items.into_iter().enumerate() {
                    sites.append(&mut self.item(setting, &format!("{name}[{number}]"), item)?);
                }
                Ok(sites)
            }
            other => self.item(setting, name, other),
        }
    }

    fn item(&mut self, setting: Setting, origin: &str, spot: Spot) -> Result<Vec<Site>> {
        let (dataset, purpose) = (self.dataset, purpose(setting));
        Ok(match spot {
            Spot::Typed(place, _) | Spot::Array(place) => vec![Site::new(place, origin)],
            Spot::Compared(text) => {
                vec![Site::compared(dataset, &text, purpose, &self.question.word(setting, &text))?]
            }
            Spot::Grid(layer) => {
                Site::marked_by(&layer.dataset, origin, dataset, purpose, self.notes)?
            }
            Spot::File(file) => {
                self.read(&file.into_input().map_err(|error| error.of(setting))?, purpose)?
            }
            Spot::Shapes { mut geojson, crs, may_be_lonlat } => {
                if crs.is_some() || !may_be_lonlat || dataset.crs().is_none() {
                    let member = serde_json::json!(
                        crs.map(|name| serde_json::json!({"properties": {"name": name}}))
                    );
                    geojson = geojson.replacen('{', &format!("{{\"crs\":{member},"), 1);
                }
                self.read(&Input::from_bytes(origin, geojson.into()), purpose)?
            }
            Spot::Named(name, spot) => {
                let sites = self.item(setting, &format!("{origin} ({name:?})"), *spot)?;
                vec![self.joined(sites, origin)?.named(&name)]
            }
            Spot::List(items) => {
                let mut sites = Vec::new();
                for item in items {
                    sites.append(&mut self.item(setting, origin, item)?);
                }
                vec![self.joined(sites, origin)?]
            }
        })
    }

    fn read(&mut self, input: &Input, purpose: Purpose) -> Result<Vec<Site>> {
        *self.has_files |= purpose != Purpose::Avoid;
        Ok(self.reader.read(input, purpose, self.notes)?)
    }

    /// All the cells of several sites, as one.
    fn joined(&mut self, mut sites: Vec<Site>, origin: &str) -> Result<Site> {
        sift_places(&mut sites, self.question.skip_unplaced, self.notes)?;
        let place = match <[Site; 1]>::try_from(sites) {
            Ok([site]) => site.into_place(),
            Err(sites) => Place::Any(sites.into_iter().map(Site::into_place).collect()),
        };
        Ok(Site::new(place, origin))
    }
}

fn purpose(setting: Setting) -> Purpose {
    match setting {
        AVOID => Purpose::Avoid,
        VIA | OUTLET => Purpose::Pass,
        _ => Purpose::Visit,
    }
}

fn ambiguous_cell(site: &Site) -> Error {
    let origin = site.origin();
    refusal!(
        "{origin} may be a longitude and a latitude, or a row and a column from the end; for a cell, count from 0"
    )
}

/// What to say of a cell whose indices may have been meant as coordinates.
fn advice_on_coordinates(site: &Site, dataset: &Dataset, role: Role) -> Option<Message> {
    let Place::Cell(indices) = site.place() else { return None };
    let is_outside = (indices.iter().zip(dataset.shape()))
        .any(|(&index, &side)| !(-(side as i64)..side as i64).contains(&index));
    // -1 is the usual way to say "the last".
    let is_odd = dataset.is_geographic() && indices.iter().any(|&index| index < -1);
    let point = || indices.iter().map(|&index| index as f64).collect::<Vec<_>>();
    let is_meant = is_outside && !dataset.coordinate_names().is_empty()
        || is_odd && dataset.cell_at(&point()).is_ok();
    is_meant.then(|| match role.1 {
        Some([xy, lonlat]) if dataset.crs().is_some() && !dataset.is_geographic() => {
            message![
                "for the file's own coordinates use ",
                xy,
                ", and for longitude and latitude ",
                lonlat
            ]
        }
        Some([xy, _]) => message!["for the file's own coordinates, use ", xy],
        None => "for coordinates, give a CSV of points".into(),
    })
}

pub(crate) fn each(sites: &[Site]) -> Vec<Place> {
    sites.iter().map(|site| site.place().clone()).collect()
}

/// All the cells of `sites`, if there are any.
pub(crate) fn any(sites: &[Site]) -> Option<Place> {
    let mut places = each(sites);
    if places.len() > 1 { Some(Place::Any(places)) } else { places.pop() }
}
