//! `gridway explain`: the answer, and why nothing is better.
//!
//! `question` opens the page. Then `table` explains a recurrence, `bottleneck` a region that cannot
//! be left, or `range` the staircase of windows. Every number shown is one that the engine found.

mod bottleneck;
mod given_flag;
mod language;
mod lesson;
mod methods;
mod question;
mod range;
mod staircase;
mod table;

use std::path::PathBuf;

use gridway::{Objective, Route};
use gridway_io::Dataset;

use super::input;
use super::judge::counting_from_one;
use super::problem::{self, Problem};
use crate::args::PathArgs;
use crate::error::{Error, Status};
use crate::picture::{Picture, PictureFile};
use crate::{console, progress};
use given_flag::GivenFlag;
use language::{Language, tr};
use lesson::{Figure, Lesson};

#[derive(clap::Args)]
pub struct Args {
    /// A judge's problem, such as boj-1981, or an objective, such as minimax
    #[arg(value_name = "PROBLEM|OBJECTIVE")]
    subject: String,
    /// The language [default: from the locale]
    #[arg(long, value_name = "LANG")]
    lang: Option<Language>,
    /// Also draw a picture: .svg or .png
    #[arg(short, long, value_name = "OUT")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    grid_flag: GivenFlag<PathArgs>,
    #[command(flatten)]
    path: PathArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (file, language) =
        (args.path.search.input.path(), args.lang.unwrap_or_else(Language::of_locale));
    let pictures = || -> Result<Vec<PictureFile>, Error> {
        args.output.iter().map(|path| PictureFile::new(path, file)).collect()
    };
    if let Ok(objective) = args.subject.parse::<Objective>() {
        let (pictures, dataset) = (pictures()?, args.path.search.input.read()?);
        let (grid, query) =
            (args.path.search.grid(&dataset)?, args.path.query(objective, &dataset)?);
        let lesson = Lesson::new(&grid, query, objective, None, language)?;
        return teach(lesson, &pictures, Some((&dataset, args.path.search.spacing())));
    }
    let problem = Problem::named(&args.subject).map_err(|_| {
        let objectives: Vec<_> = Objective::ALL.iter().map(|objective| objective.name()).collect();
        problem::unknown_name("problem or objective", &args.subject, &objectives)
    })?;
    if let Some(flag) = args.grid_flag.name() {
        let Problem { name, objective, .. } = problem;
        return Err(Error::Input(format!(
            "{name} has its own input format and rules, so --{flag} does not apply; leave it out, \
             or use `gridway explain {objective}`"
        )));
    }
    let (pictures, case) = (pictures()?, input::read(problem, file)?);
    let grid = case.grid()?;
    let lesson = Lesson::new(&grid, problem.query(), problem.objective, Some(problem), language)?;
    teach(lesson, &pictures, None)
}

/// The file that a grid came from, and the spacing that the flags gave it.
type Source<'a> = (&'a Dataset, Option<&'a [f64]>);

fn teach(
    mut lesson: Lesson,
    pictures: &[PictureFile],
    source: Option<Source>,
) -> Result<Status, Error> {
    lesson.has_picture = !pictures.is_empty();
    let (route, figure) = write_page(&lesson).map_err(|error| match lesson.problem {
        Some(_) => counting_from_one(error),
        None => error.into(),
    })?;
    console::print(|out| out.write_all(lesson.page().as_bytes()))?;
    for file in pictures {
        draw(&lesson, route.as_ref(), &figure, source, file)?;
    }
    Ok(if route.is_some() { Status::Done } else { Status::Failed })
}

fn write_page(lesson: &Lesson) -> Result<(Option<Route>, Figure), gridway::Error> {
    question::ask(lesson);
    let route = match progress::watch(&lesson.query, |query| gridway::path(lesson.grid, query)) {
        Err(gridway::Error::NoRoute) => return Ok((None, bottleneck::explain_no_route(lesson)?)),
        found => found?,
    };
    question::answer(lesson, &route);
    let figure = match lesson.objective {
        Objective::MinRange => range::explain(lesson, &route)?,
        Objective::Minimax | Objective::Maximin if lesson.rules.can_loop() => {
            bottleneck::explain(lesson, &route)?
        }
        _ => table::explain(lesson, &route)?,
    };
    Ok((Some(route), figure))
}

fn draw(
    lesson: &Lesson,
    route: Option<&Route>,
    figure: &Figure,
    source: Option<Source>,
    file: &PictureFile,
) -> Result<(), Error> {
    let inside = |cell: &[usize]| matches!(figure, Figure::Region(_, region) if region[cell]);
    let mut picture = Picture::new(question::title(lesson), lesson.grid, lesson.objective)
        .triangle(lesson.rules.is_triangle())
        .subtitle(question::result(lesson, route))
        .counting_from(lesson.origin());
    picture = match figure {
        Figure::Table(field) => {
            picture.table(field).captions(tr!(lesson, "Input a", "입력 a"), table::caption(lesson))
        }
        Figure::Region(label, _) => picture.region(label.clone(), &inside),
    };
    if let Some(route) = route {
        picture = picture.route(route);
    }
    if let Some((dataset, spacing)) = source {
        picture = picture.dataset(dataset).spacing(spacing);
    }
    file.write(&if lesson.language == Language::Ko { picture.korean() } else { picture })
}
