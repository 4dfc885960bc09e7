//! A checked question, and the search that answers it.

use std::ops::ControlFlow;
use std::sync::Arc;

use gridway::{
    Barriers, BasinQuery, Basins, Corners, Field, Grid, Pace, Percolation, Place, Progress, Query,
    Route, Value,
};
use gridway_io::{Dataset, Note, Site, message, read_pace};

use crate::answer::Answer;
use crate::error::{Error, ErrorKind, Result, refusal};
use crate::ground::Ground;
use crate::input::Layer;
use crate::places::{self, Places};
use crate::question::Question;
use crate::settings::{MIN_DEPTH, OUTLET, PaceOrTable, Toggle};
use crate::task::Task;

/// As for [`Query::progress`].
pub type Hook = Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>;

/// It owns all that it needs, so a front may keep it beside its answer and write outputs later.
#[derive(Clone)]
pub struct Job {
    pub(crate) question: Question,
    /// The grid's.
    pub(crate) name: String,
    pub(crate) ground: Ground,
    pub(crate) places: Places,
    pub(crate) pace: Option<Pace>,
}

/// Applies a builder's method to a query if the question gives its argument.
macro_rules! set {
    ($query:ident . $method:ident ($given:expr)) => {
        if let Some(given) = $given {
            $query = $query.$method(given);
        }
    };
}

impl Job {
    /// Reads the other files that the question names, and checks all that can be checked before the search.
    pub fn new(question: Question, grid: Layer, notes: &mut Vec<Note>) -> Result<Self> {
        Self::new_while(question, grid, &|| true, notes)
    }

    /// As [`Job::new`], but snapping is cancelled once `may_go_on` is false.
    pub fn new_while(
        question: Question,
        grid: Layer,
        may_go_on: &dyn Fn() -> bool,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let mut job = Self::unsettled(question, grid, notes)?;
        job.places.settle(
            &job.question,
            &job.ground.dataset,
            &job.ground.grid()?,
            may_go_on,
            notes,
        )?;
        // Water runs off a map, unless the user dams it.
        let question = &job.question;
        if question.task == Task::Basins
            && !question.peaks
            && !question.has(OUTLET)
            && job.dataset().is_map()
        {
            job.places.outlet =
                [Site::new(Place::Outline, &question.word(OUTLET, "outline"))].into();
        }
        job.check_times(&job.question)?;
        job.refuse_the_ambiguous()?;
        Ok(job)
    }

    /// All of [`Job::new`] that does not look at the cells under the places.
    pub(crate) fn unsettled(
        mut question: Question,
        grid: Layer,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        question.check()?;
        question.settings.nearest = question.nearest.or(question.coverage);
        let pace = question.pace.as_ref().map(|pace| read(pace, notes)).transpose()?;
        let mut ground = Ground::new(
            &question,
            Arc::clone(&grid.dataset),
            pace.as_ref().unwrap_or(&Pace::NAISMITH),
            notes,
        )?;
        question.inputs.extend(ground.paths().map(Into::into));
        let places = Places::new(&mut question, &grid.dataset, notes)?;
        ground.avoid = places::any(&places.avoid).map(Arc::new);
        Ok(Self { question, name: grid.name, ground, places, pace })
    }

    /// Whether its values are seconds: those of a walk, or of costs that came from speeds.
    pub fn is_timed(&self) -> bool {
        crate::ground::is_timed(self.question.measure(), self.dataset())
    }

    pub(crate) fn check_times(&self, question: &Question) -> Result<()> {
        match question.timed {
            Some(setting) if !self.is_timed() => Err(refusal![
                setting,
                " has a time, but this job's values are not known to be seconds; write plain numbers, or use least-time or a table of speeds"
            ]),
            _ => Ok(()),
        }
    }

    /// The question, less its places.
    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    /// The dataset that is searched: the question's, after `reclass`.
    pub fn dataset(&self) -> &Dataset {
        &self.ground.dataset
    }

    /// The grid that is searched, with its layers and the walls of `avoid`.
    pub fn grid(&self) -> Result<Grid<'_>> {
        self.ground.grid()
    }

    /// The size of a cell on each axis, if the user gave it.
    pub fn given_spacing(&self) -> Option<&[f64]> {
        self.question.spacing.as_ref().and(self.ground.cell_size())
    }

    /// Whether it is a field that runs towards its ends.
    pub(crate) fn is_towards(&self) -> bool {
        self.question.task == Task::Field && !self.places.end.is_empty()
    }

    /// The query that is solved.
    pub fn query(&self) -> Query {
        let (question, mut query) = (&self.question, self.route_query());
        set!(query.within(question.within));
        set!(query.links(question.links));
        let is_towards = self.is_towards();
        if question.nearest.is_some() && !self.places.sources().is_empty() {
            // The members of the outermost `Any` get the numbers.
            let numbered = Place::Any(places::each(self.places.sources()));
            query = if is_towards { query.end(numbered) } else { query.start(numbered) };
        }
        let is_table = |path| matches!(&*gridway_io::extension(path), "csv" | "json");
        let shows_routes = question.outputs.iter().any(|(_, path)| !is_table(path));
        query.towards(is_towards).nearest(question.nearest.is_some()).keep_routes(shows_routes)
    }

    /// The part of the query that one route depends on.
    pub(crate) fn route_query(&self) -> Query {
        let (question, places) = (&self.question, &self.places);
        let mut query = Query::new(question.measure()).via(places::each(&places.via));
        query = query.corners(self.corners());
        set!(query.moves(question.moves));
        set!(query.prefer(question.prefer));
        set!(query.limit(question.limit));
        set!(query.threads(question.threads()));
        set!(query.start(places::any(&places.start)));
        set!(query.end(places::any(&places.end)));
        set!(query.pace(self.pace.clone()));
        set!(query.max_grade(question.max_grade.map(|grades| grades.0)));
        set!(query.z_scale(self.ground.z_scale));
        query
    }

    /// On a map, a line of walls stands for a river or a fence, which has no gap where its cells meet at a corner.
    pub(crate) fn corners(&self) -> Corners {
        match self.question.corner_cutting {
            Some(Toggle(true)) => Corners::Cut,
            Some(Toggle(false)) => Corners::Guard,
            None if self.dataset().is_map() && self.question.measure().needs_lengths() => {
                Corners::NoSqueeze
            }
            None => Corners::Cut,
        }
    }

    fn basin_query(&self) -> BasinQuery {
        let question = &self.question;
        let mut query =
            BasinQuery::new().peaks(question.peaks).catchments(question.catchments.is_some());
        set!(query.kt(question.kt));
        set!(query.corner_cutting(question.corner_cutting.map(|choice| choice.0)));
        set!(query.moves(question.moves));
        set!(query.min_depth(question.min_depth.map(|depth| depth.0)));
        set!(query.outlet(places::any(&self.places.outlet)));
        set!(query.threads(question.threads()));
        query
    }

    /// Adds to `notes` what the user should know of the answer, or what may help where there is no route.
    pub fn solve(&self, progress: Option<Hook>, notes: &mut Vec<Note>) -> Result<Answer> {
        match self.search(progress) {
            Err(error) if error.kind == ErrorKind::NoRoute => {
                notes.extend(self.no_route_hints());
                Err(Error { message: self.failed_leg()?.unwrap_or(error.message), ..error })
            }
            outcome => outcome.inspect(|answer| notes.extend(self.remarks(answer))),
        }
    }

    fn search(&self, progress: Option<Hook>) -> Result<Answer> {
        let (grid, mut query) = (self.grid()?, self.query());
        let hook = || progress.clone().map(|hook| move |progress| hook(progress));
        set!(query.progress(hook()));
        let sweep = || hook().into_iter().fold(self.basin_query(), BasinQuery::progress);
        Ok(match self.question.task {
            Task::Path | Task::Explain => Answer::Route(gridway::path(&grid, &query)?),
            Task::Field => Answer::Field(gridway::field(&grid, &query)?),
            Task::Corridor => Answer::Corridor(gridway::corridor(&grid, &query)?),
            Task::Matrix => {
                let [starts, ends] = self.places.heads().map(places::each);
                Answer::Matrix(match self.places.sites.is_empty() {
                    true => gridway::matrix_between(&grid, &query, &starts, &ends)?,
                    false => gridway::matrix(&grid, &query, &starts)?,
                })
            }
            Task::Network => {
                Answer::Network(gridway::network(&grid, &query, &places::each(&self.places.sites))?)
            }
            Task::Basins => Answer::Basins(gridway::basins(&grid, &sweep())?),
            Task::Percolation => Answer::Percolation(gridway::percolation(&grid, &sweep())?),
            task @ (Task::Convert | Task::Info) => {
                return Err(refusal![task.name(), " searches for nothing"]);
            }
        })
    }

    /// This job's question, about one route.
    pub fn route_question(&self) -> Question {
        let mut question = self.question.clone();
        (question.task, question.settings.nearest) = (Task::Path, None);
        question.settings.within = None;
        (question.settings.id, question.settings.r#where) = (None, Vec::new());
        question
    }

    /// The route through this job's field, with the job that it answers.
    ///
    /// `question` is the [`route_question`](Self::route_question), with an end, or for a field towards its ends a start.
    pub fn trace(
        &self,
        field: &Field,
        mut question: Question,
        notes: &mut Vec<Note>,
    ) -> Result<(Self, Answer)> {
        let mut new = Places::new(&mut question, self.dataset(), notes)?;
        new.settle(&question, self.dataset(), &self.grid()?, &|| true, notes)?;
        let mut places = self.places.clone();
        let (slot, given) = if field.is_towards() {
            (&mut places.start, new.start)
        } else {
            (&mut places.end, new.end)
        };
        let place =
            places::any(&given).ok_or_else(|| refusal!("a route needs a start and an end"))?;
        *slot = given;
        let job = Self { question, places, ..self.clone() };
        let route = field.route(&job.grid()?, place)?;
        if !bears_out(field, &route) {
            return Err(refusal!(
                "the grid has changed since this field was made; make the field again, or make it from a copy of the grid"
            ));
        }
        Ok((job, Answer::Route(route)))
    }

    /// The route between two sites of this job's matrix or network, with the job that it answers.
    pub fn connect(&self, answer: &Answer, from: usize, to: usize) -> Result<(Self, Answer)> {
        let (route, pair) = match answer {
            Answer::Matrix(matrix) => (matrix.route(&self.grid()?, from, to)?, [from, to]),
            Answer::Network(network) => {
                let (links, pair) = (network.links(), [from.min(to), from.max(to)]);
                let nth = links.binary_search_by_key(&pair, |link| [link.from, link.to]);
                let nth = nth.map_err(|_| refusal!("no link joins the sites {from} and {to}"))?;
                (links[nth].route.clone(), pair)
            }
            _ => return Err(refusal!("this answer has no sites")),
        };
        let [start, end] = [0, 1].map(|nth| [self.places.heads()[nth][pair[nth]].clone()].into());
        let places = Places { start, end, sites: Arc::default(), ..self.places.clone() };
        let job = Self { question: self.route_question(), places, ..self.clone() };
        Ok((job, Answer::Route(route)))
    }

    /// The route from the lowest cell of the region that first percolates to its image, with the job that it answers.
    pub fn to_image(&self, found: &Percolation) -> Result<(Self, Answer)> {
        if found.thresholds()[0].is_none() {
            return Err(Error {
                kind: ErrorKind::NoRoute,
                message: "nothing percolates, so there is no route to write".into(),
            });
        }
        let mut question = self.route_question();
        question.objective = self.question.measure();
        Ok((Self { question, ..self.clone() }, Answer::Route(found.route(&self.grid()?)?)))
    }

    /// The barrier between every two of the basins that this job found.
    pub fn barriers(&self, basins: &Basins) -> Result<Barriers> {
        basins.barriers(&self.grid()?).map_err(|error| match error {
            gridway::Error::TooManyBasins { basins, most, min_depth, .. } => {
                refusal!("a table of barriers takes at most {most} basins, but there are {basins}")
                    .advising(match min_depth {
                        Some(depth) => message![MIN_DEPTH.to(depth), " keeps few enough"],
                        None => message!["walls part too many of them for ", MIN_DEPTH, " to help"],
                    })
            }
            other => other.into(),
        })
    }

    /// Each site's name, or else its number.
    pub fn site_names(&self) -> Vec<String> {
        labels(&self.places.sites)
    }

    /// The names of a matrix's rows, and of its columns unless they are the same sites.
    pub fn heads(&self) -> (Vec<String>, Option<Vec<String>>) {
        let [starts, ends] = self.places.heads();
        (labels(starts), self.places.sites.is_empty().then(|| labels(ends)))
    }

    /// The unit of a route's length, such as `m`, `ft` or `rad`, if it is known.
    pub fn length_unit(&self) -> Option<&str> {
        if self.is_timed() && (self.dataset().extent().is_some() || self.question.spacing.is_some())
        {
            return Some("m");
        }
        gridway_picture::distance_unit(self.dataset()).filter(|_| self.question.spacing.is_none())
    }
}

pub(crate) fn labels(sites: &[Site]) -> Vec<String> {
    sites.iter().enumerate().map(|(number, site)| site.label(number)).collect()
}

/// Whether a route has the value that the field gave its end. A borrowed array may have changed in between.
fn bears_out(field: &Field, route: &Route) -> bool {
    let far_end = if field.is_towards() { route.cells().next() } else { route.cells().next_back() };
    let Some(held) = far_end.and_then(|cell| field.get(cell)) else { return false };
    let (objective, Value::Float(value)) = (route.objective(), route.value()) else {
        return held == route.value();
    };
    let weight =
        if objective.needs_lengths() { route.length() } else { route.cells().len() as f64 };
    let largest = route.high().to_f64().max(-route.low().to_f64());
    let rounding =
        if objective.is_sum() { 1e-9 * (largest * weight).max(value.abs()) } else { 0.0 };
    (held.to_f64() - value).abs() <= rounding
}

fn read(pace: &PaceOrTable, notes: &mut Vec<Note>) -> Result<Pace> {
    match pace {
        PaceOrTable::Named(pace) => Ok(pace.clone()),
        PaceOrTable::Table(file) => Pace::table(&read_pace(&file.bytes()?, &file.name, notes)?)
            .map_err(|error| Error::from(error).of(&*file.name)),
    }
}
