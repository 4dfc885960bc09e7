//! `gridway field`: the value of the best route to every cell.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gridway::{Cell, Field, Grid, Objective, Place, Value};
use gridway_io::FieldFile;

use crate::args::{Named, SearchArgs};
use crate::census::Census;
use crate::error::{Error, Status};
use crate::outputs::Outputs;
use crate::picture::Picture;
use crate::progress;
use crate::report::Report;
use crate::wording::joined;

/// Find the value of the best route from the start to every cell
#[derive(Args)]
#[command(after_help = "\
Examples:
  Fill the depressions of an elevation model:
    gridway field minimax examples/jacksboro.tif --moves 8 --start edge -o filled.tif
  Draw all that lies within a budget of one cell:
    gridway field min-sum examples/jacksboro.npy --start 170,200 --limit 60000 -o reach.png")]
pub(crate) struct Command {
    /// What makes a route best
    #[arg(value_parser = Named::objective())]
    objective: Objective,
    /// Keep only values at least as good as this, and leave the other cells unreached
    #[arg(long, value_name = "V", allow_hyphen_values = true, display_order = 7)]
    limit: Option<Value>,
    /// Write the field (.npy, .txt, .csv, .tsv, .tif, .asc) or a picture (.svg, .png); may be repeated
    #[arg(short, long, value_name = "OUT", required = true, value_hint = ValueHint::FilePath, display_order = 10)]
    output: Vec<PathBuf>,
    /// The value to write for walls and unreached cells [default: the format's nodata, NaN or an empty cell]
    #[arg(long, value_name = "V", allow_hyphen_values = true, display_order = 11)]
    fill: Option<Value>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Command {
    pub fn run(&self) -> Result<Status, Error> {
        let search = &self.search;
        let outputs = Outputs::new(&self.output, FieldFile::EXTENSIONS, search.input.path())?;
        let dataset = search.input.read()?;
        let outputs = outputs.prepare(|path| FieldFile::new(path, &dataset))?;
        let (grid, mut query) = (search.grid(&dataset)?, search.query(self.objective, &dataset)?);
        if let Some(limit) = self.limit {
            query = query.limit(limit);
        }

        let field = progress::watch(&query, |query| gridway::field(&grid, query))?;
        let starts = search
            .starts(&dataset)?
            .iter()
            .filter_map(|start| named_cell(start, grid.shape()))
            .collect();
        let limit = self.limit.map(|limit| format!(" · limit: {limit}")).unwrap_or_default();
        let picture = Picture::new(format!("{} field", self.objective), &grid, self.objective)
            .subtitle(super::setting(&search.input, &dataset, field.moves()) + &limit)
            .dataset(&dataset)
            .spacing(search.spacing())
            .field(&field, starts);
        outputs.write(|file| file.write(&field, self.fill), &picture)?;
        self.report(&field, &grid).print()?;
        Ok(Status::Done)
    }

    fn report(&self, field: &Field, grid: &Grid) -> Report {
        let (reached, mut report) = (Census::of(&field.as_grid()), Report::default());
        let open = if reached.open == reached.cells { reached.open } else { Census::of(grid).open };
        report.add("reached", format_args!("{} of {open} open cells", reached.open));
        if let Some((low, high)) = reached.range {
            report.add("low", low);
            report.add("high", high);
        }
        report.add("written", joined(self.output.iter().map(|path| path.display()), ", "));
        report
    }
}

/// The cell of a place that is one cell.
fn named_cell(place: &Place, shape: &[usize]) -> Option<Cell> {
    let Place::Cell(indices) = place else { return None };
    let from_first = |(&index, &side): (&i64, &usize)| index.rem_euclid(side as i64) as usize;
    match indices.iter().zip(shape).map(from_first).collect::<Vec<_>>()[..] {
        [row, col] => Some([row, col].into()),
        [layer, row, col] => Some([layer, row, col].into()),
        _ => None,
    }
}
