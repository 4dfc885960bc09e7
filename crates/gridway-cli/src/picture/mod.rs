//! Pictures of grids, fields and routes.
//!
//! A [`Picture`] says what to show. `page` lays it out as panels, a legend and a profile in one
//! `Drawing`, which is written as an SVG or a PNG.

mod axis;
mod drawing;
mod heat_map;
mod legend;
mod numbers;
mod page;
mod panel;
mod profile;
mod scale;
mod style;
mod surface;
mod ticks;
mod track;
mod view;

use std::path::{Path, PathBuf};

use gridway::{Cell, Field, Grid, Objective, Route};
use gridway_io::Dataset;

use crate::deciding::Extreme;
use crate::error::Error;
use crate::interrupt;
use style::Words;

/// Says whether a cell lies in a region.
type Inside<'a> = &'a dyn Fn(&[usize]) -> bool;

/// What to draw. A small grid shows its numbers, a large one is a heat map, and a volume is projected.
#[must_use]
pub(crate) struct Picture<'a> {
    title: String,
    subtitle: String,
    grid: &'a Grid<'a>,
    shows_grid: bool,
    field: Option<&'a Field>,
    captions: [String; 2],
    route: Option<&'a Route>,
    starts: Vec<Cell>,
    region: Option<(String, Inside<'a>)>,
    objective: Objective,
    is_triangle: bool,
    first_index: usize,
    dataset: Option<&'a Dataset>,
    spacing: Option<&'a [f64]>,
    words: &'static Words,
}

impl<'a> Picture<'a> {
    pub fn new(title: String, grid: &'a Grid<'a>, objective: Objective) -> Self {
        Self {
            title,
            subtitle: String::new(),
            grid,
            shows_grid: true,
            field: None,
            captions: Default::default(),
            route: None,
            starts: Vec::new(),
            region: None,
            objective,
            is_triangle: false,
            first_index: 0,
            dataset: None,
            spacing: None,
            words: &style::ENGLISH,
        }
    }

    pub fn subtitle(self, subtitle: String) -> Self {
        Self { subtitle, ..self }
    }

    /// Adds a route, with its ends, its deciding cells and its profile.
    pub fn route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// Adds a field in a second panel, beside the grid.
    pub fn table(self, field: &'a Field) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Shows a field in place of the grid, and marks the cells that it starts from.
    pub fn field(self, field: &'a Field, starts: Vec<Cell>) -> Self {
        Self { shows_grid: false, starts, ..self.table(field) }
    }

    /// Names the grid's panel and the field's.
    pub fn captions(self, input: String, table: String) -> Self {
        Self { captions: [input, table], ..self }
    }

    /// Fades every cell outside a region, which the legend calls `label`.
    pub fn region(self, label: String, inside: Inside<'a>) -> Self {
        Self { region: Some((label, inside)), ..self }
    }

    /// Sets the number of the first row and column.
    pub fn counting_from(self, first_index: usize) -> Self {
        Self { first_index, ..self }
    }

    /// Writes the legend and the axes in Korean.
    pub fn korean(self) -> Self {
        Self { words: &style::KOREAN, ..self }
    }

    /// Sets whether the grid is a triangle, and so drawn as one.
    pub fn triangle(self, is_triangle: bool) -> Self {
        Self { is_triangle, ..self }
    }

    /// Labels the axes in the file's coordinates, if it has them, and draws its triangle as one.
    pub fn dataset(self, dataset: &'a Dataset) -> Self {
        Self { dataset: Some(dataset), ..self.triangle(dataset.is_triangle()) }
    }

    /// Gives cells these proportions, in place of the file's.
    pub fn spacing(self, spacing: Option<&'a [f64]>) -> Self {
        Self { spacing, ..self }
    }

    /// What a projection keeps of each line of cells: the value that a route would seek.
    fn projected(&self) -> Extreme {
        if matches!(self.objective, Objective::Maximin | Objective::MaxSum) {
            Extreme::High
        } else {
            Extreme::Low
        }
    }
}

/// A place where a picture can be written.
pub(crate) struct PictureFile {
    path: PathBuf,
    is_svg: bool,
}

impl PictureFile {
    pub const EXTENSIONS: &[&str] = &["svg", "png"];

    /// Checks the extension and the folder, and that `path` is not the input.
    pub fn new(path: &Path, input: Option<&Path>) -> Result<Self, Error> {
        let extension = crate::outputs::extension(path, Self::EXTENSIONS)?;
        crate::outputs::check_destination(path, input)?;
        Ok(Self { path: path.into(), is_svg: extension == "svg" })
    }

    pub fn write(&self, picture: &Picture) -> Result<(), Error> {
        let drawing = page::draw(picture);
        let encode = if self.is_svg { drawing::svg::write } else { drawing::png::write };
        interrupt::writing(&self.path, || {
            gridway_io::write_atomically(&self.path, |out| encode(&drawing, out))
        })?;
        Ok(())
    }
}
