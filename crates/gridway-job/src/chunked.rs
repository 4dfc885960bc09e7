//! A job on a grid that is searched a patch at a time, as Dask does.

use gridway::internal::Part;
use gridway::{Corners, Moves, Objective, Place, Prefer, Query};
use gridway_io::{Message, Note, Reclass, Setting, message};

use crate::error::{Error, Result, refusal};
use crate::input::Layer;
use crate::job::Job;
use crate::question::Question;
use crate::settings::{
    AVOID, CostTable, END, MOVES, PREFER, SNAP, START, Spacing, VIA, VIA_LONLAT, VIA_XY, WRAP,
};
use crate::spot::Spot;
use crate::task::Task;

/// What every patch must be told, as only the whole grid shows it.
pub struct Whole {
    pub moves: Moves,
    pub corners: Corners,
    /// Whether a field runs to its ends.
    pub is_towards: bool,
    pub spacing: Option<Spacing>,
    pub z_scale: Option<f64>,
    /// Each role that counts, with its places.
    pub places: Vec<(Setting, Vec<Place>)>,
}

impl Whole {
    /// Checks a question about a grid whose cells are not held.
    pub fn new(mut question: Question, grid: Layer, notes: &mut Vec<Note>) -> Result<Self> {
        let (objective, task) = (question.objective, question.task);
        let refuse = |what: Message, remedy: &str| not_on_dask(what, remedy, task);
        if !objective.can_be_joined() || objective.is_sum() && objective.prefers_larger() {
            return Err(refuse(objective.name().into(), "choose another objective"));
        }
        if let Some(setting) =
            [VIA, VIA_XY, VIA_LONLAT, SNAP].into_iter().find(|&it| question.has(it))
        {
            return Err(refuse(setting.into(), "leave it out"));
        }
        if question.prefer == Some(Prefer::Valley) {
            return Err(refuse(PREFER.to("valley").into(), "leave it out"));
        }
        if !grid.dataset.periodic_axes().is_empty() {
            let what = match &question.wrap {
                Some(axes) => WRAP.to(&axes.0).into(),
                None => "a grid that wraps".into(),
            };
            return Err(refuse(what, &format!("give {}", question.word(WRAP, "none"))));
        }
        if grid.dataset.cell_vectors().is_some() && question.spacing.is_none() {
            return Err(refuse("a grid of skewed cells".into(), "resample it"));
        }
        if [&question.start, &question.end, &question.avoid].into_iter().flatten().any(needs_cells)
        {
            return Err(refuse("a comparison as a place".into(), "give a mask, such as grid > 0"));
        }
        // The patches have the classes. Of the table, only its unit counts here.
        if let Some(CostTable(file)) = question.settings.reclass.take()
            && Reclass::read(&file.bytes()?, &file.name, notes)?.has_speeds()
            && let (Objective::LeastCost, None, Some(sizes)) =
                (objective, &question.spacing, grid.dataset.cell_size())
        {
            let metres = grid.dataset.metres_per_length()?;
            question.settings.spacing =
                Some(Spacing::ByAxis(sizes.iter().map(|side| side * metres).collect()));
        }
        let job = Job::unsettled(question, grid, notes)?;
        let moves = Part::moves(&job.query());
        let is_taken = [Moves::FOUR, Moves::EIGHT, Moves::SIXTEEN].contains(&moves)
            || (moves, task) == (Moves::ANY, Task::Field);
        if !is_taken {
            return Err(refuse(MOVES.to(moves).into(), "use 4, 8 or 16"));
        }

        let (dataset, found, is_towards) = (job.dataset(), &job.places, job.is_towards());
        let mut places = Vec::new();
        for (role, sites, corner) in [
            (START, &found.start, (!is_towards).then_some(0)),
            (END, &found.end, (task == Task::Path).then_some(-1)),
            (AVOID, &found.avoid, None),
        ] {
            let mut own = crate::places::each(sites);
            own.extend(corner.filter(|_| sites.is_empty()).map(|index| Place::from([index; 2])));
            places.push((role, own));
        }
        let spacing = (job.ground.spacing.clone())
            .or_else(|| dataset.cell_size().map(|sizes| Spacing::ByAxis(sizes.into())))
            .or_else(|| dataset.row_sizes().map(|sizes| Spacing::ByRow(sizes.into())));
        if matches!(&spacing, Some(Spacing::ByRow(sizes)) if sizes.len() != dataset.shape()[0]) {
            return Err(refusal!(format!(
                "a spacing by row needs one size a row, and the grid has {}",
                dataset.shape()[0]
            )));
        }
        Ok(Self {
            moves,
            corners: job.corners(),
            is_towards,
            spacing,
            z_scale: job.ground.z_scale,
            places,
        })
    }
}

/// The job on the cells of one rectangle, with no places of its own.
pub struct Patch {
    pub job: Job,
    pub query: Query,
}

impl Patch {
    /// `origin` is its first cell in the whole grid. The last two arguments are as in [`Whole`].
    pub fn new(
        question: Question,
        cells: Layer,
        origin: [usize; 2],
        corners: Corners,
        is_towards: bool,
    ) -> Result<Self> {
        let mut job = Job::unsettled(question, cells, &mut Vec::new())?;
        job.check_times(&job.question)?;
        job.ground.origin = origin;
        Ok(Self { query: job.query().corners(corners).towards(is_towards), job })
    }
}

fn needs_cells(spot: &Spot) -> bool {
    match spot {
        Spot::Compared(_) => true,
        Spot::Named(_, spot) => needs_cells(spot),
        Spot::List(spots) => spots.iter().any(needs_cells),
        _ => false,
    }
}

/// The refusal of what only a search in memory can do.
pub fn not_on_dask(what: impl Into<Message>, remedy: &str, task: Task) -> Error {
    let task = task.name();
    Error::refused(message![
        what,
        " does not run on Dask; {remedy}, or load the array with .compute() and use gridway.{task}"
    ])
}
