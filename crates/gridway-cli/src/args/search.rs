//! The question: moves, starts and ends, and the grid's geometry.

use std::str::FromStr;

use clap::Args;
use gridway::{Grid, Moves, Objective, Place, Prefer, Query, Wrap};
use gridway_io::Dataset;

use super::{InputArgs, Named};
use crate::error::Error;
use crate::wording::joined;

const MOVES: [&str; 7] = ["4", "8", "6", "26", "other-column", "right,down", "down,down-right"];
const PLACES: [&str; 6] = ["top", "bottom", "left", "right", "edge", "outline"];
const GEOMETRY: &str = "Geometry";

/// What every search takes.
#[derive(Args)]
pub(crate) struct SearchArgs {
    /// 4 or 8; 6 or 26 in a volume; other-column; or a list of up, down, left, right, up-left, up-right, down-left, down-right [default: 4; 6 in a volume; down,down-right in a triangle]
    #[arg(long, value_parser = Named::<Moves>::new(MOVES), hide_possible_values = true, display_order = 1)]
    pub moves: Option<Moves>,
    /// A cell as ROW,COL from 0 (negative counts from the end), or top, bottom, left, right, edge or outline; may be repeated [default: the first cell; top if every move goes down]
    #[arg(long, value_name = "CELL", value_parser = Named::<Place>::new(PLACES), hide_possible_values = true, allow_hyphen_values = true, display_order = 2)]
    start: Vec<Place>,
    /// A start in the file's own coordinates; may be repeated
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, display_order = 4)]
    start_xy: Vec<Numbers>,
    /// The distance between cells along each axis, as ROW,COL [default: the file's, or 1]
    #[arg(long, value_name = "D,D[,D]", allow_hyphen_values = true, help_heading = GEOMETRY)]
    spacing: Option<Numbers>,
    /// The periodic axes: rows, cols, all, none, or numbers such as 0,2 [default: the file's, or none]
    #[arg(long, value_name = "AXES", value_parser = Named::<Wrap>::new(["rows", "cols", "all", "none"]), hide_possible_values = true, allow_hyphen_values = true, help_heading = GEOMETRY)]
    wrap: Option<Wrap>,
    /// Forbid a diagonal step that passes beside a wall
    #[arg(long, help_heading = GEOMETRY)]
    no_corner_cutting: bool,
    #[command(flatten)]
    pub input: InputArgs,
}

impl SearchArgs {
    /// The file's grid, with the spacing and the wrapping that the flags give it.
    pub fn grid<'a>(&self, dataset: &'a Dataset) -> Result<Grid<'a>, Error> {
        let mut grid = dataset.grid()?;
        if let Some(spacing) = self.spacing() {
            grid = grid.spacing(spacing)?;
        }
        if let Some(wrap) = &self.wrap {
            grid = grid.wrap(wrap)?;
        }
        Ok(grid)
    }

    pub fn spacing(&self) -> Option<&[f64]> {
        self.spacing.as_ref().map(|Numbers(spacing)| spacing.as_slice())
    }

    /// The starts that were given. None means the default.
    pub fn starts(&self, dataset: &Dataset) -> Result<Vec<Place>, Error> {
        places(&self.start, &self.start_xy, "start", dataset)
    }

    pub fn query(&self, objective: Objective, dataset: &Dataset) -> Result<Query, Error> {
        let mut query = Query::new(objective).corner_cutting(!self.no_corner_cutting);
        if let Some(moves) = self.moves {
            query = query.moves(moves);
        }
        if let Some(start) = any(self.starts(dataset)?) {
            query = query.start(start);
        }
        if let Some(threads) = self.input.threads {
            query = query.threads(threads);
        }
        Ok(query)
    }
}

/// What a search for one route takes.
#[derive(Args)]
pub(crate) struct PathArgs {
    /// As --start [default: the last cell; bottom if every move goes down]
    #[arg(long, value_name = "CELL", value_parser = Named::<Place>::new(PLACES), hide_possible_values = true, allow_hyphen_values = true, display_order = 3)]
    end: Vec<Place>,
    /// An end in the file's own coordinates; may be repeated
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, display_order = 5)]
    end_xy: Vec<Numbers>,
    /// Which best route to give: a shortest one, or the minimum-energy path [default: shortest]
    #[arg(long, value_name = "shortest|valley", value_parser = Named::<Prefer>::new(["shortest", "valley"]), hide_possible_values = true, display_order = 6)]
    pub prefer: Option<Prefer>,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl PathArgs {
    pub fn query(&self, objective: Objective, dataset: &Dataset) -> Result<Query, Error> {
        let query = self.search.query(objective, dataset)?.prefer(self.prefer.unwrap_or_default());
        Ok(match any(places(&self.end, &self.end_xy, "end", dataset)?) {
            Some(end) => query.end(end),
            None => query,
        })
    }
}

/// Finite numbers with commas between them.
#[derive(Clone)]
struct Numbers(Vec<f64>);

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number =
            |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let numbers = text.trim().trim_matches(['(', ')', '[', ']']).split(',').map(number);
        numbers
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("write one number an axis, with commas between, such as 30,12.5")
    }
}

/// The places of `--ROLE` and the cells of `--ROLE-xy`.
fn places(
    named: &[Place],
    points: &[Numbers],
    role: &str,
    dataset: &Dataset,
) -> Result<Vec<Place>, Error> {
    let locate = |Numbers(point): &Numbers| {
        let refusal =
            |reason: String| Error::Input(format!("--{role}-xy {}: {reason}", joined(point, ",")));
        dataset.cell_at(point).map(Place::from).map_err(|error| refusal(error.to_string()))
    };
    named.iter().cloned().map(Ok).chain(points.iter().map(locate)).collect()
}

fn any(mut places: Vec<Place>) -> Option<Place> {
    if places.len() > 1 { Some(Place::Any(places)) } else { places.pop() }
}
