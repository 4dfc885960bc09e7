//! One place, with the words by which the user knows it.

use gridway::{Cell, Place};

use super::globe::Globe;
use crate::error::{Error, Note, invalid};
use crate::options::shape_text;
use crate::shapes::with_name;
use crate::{Dataset, Message, message};

/// A place, its name if it has one, and where it came from.
#[derive(Clone, Debug)]
pub struct Site {
    pub(super) place: Place,
    name: Option<String>,
    pub(super) origin: String,
    is_row: bool,
    /// Why it has no cell.
    pub(super) fault: Option<Box<Message>>,
}

impl Site {
    /// A cell, a word or a mask. `origin` is how the user gave it, such as `--start 45,26`.
    pub fn new(place: Place, origin: &str) -> Self {
        Self { place, name: None, origin: origin.to_owned(), is_row: false, fault: None }
    }

    /// A row or a feature, with its cells or the reason that it has none.
    pub(super) fn of_row(located: Result<Place, Message>, origin: &str) -> Self {
        let fault = located.as_ref().err().cloned().map(Box::new);
        Self {
            is_row: true,
            fault,
            ..Self::new(located.unwrap_or(Place::Runs(Vec::new())), origin)
        }
    }

    /// The cell that holds a point in the dataset's own coordinates.
    ///
    /// # Errors
    /// The dataset has no coordinates, or the point is outside it.
    pub fn at_xy(dataset: &Dataset, point: &[f64], origin: &str) -> Result<Self, Error> {
        let cell = dataset.cell_at(point).map_err(|error| error.of_file(origin))?;
        Ok(Self::new(cell.into(), origin))
    }

    /// The cell that holds a longitude and a latitude in WGS 84. Errors call the point `origin`.
    /// A warning about the accuracy of its datum's shift is added to `notes`.
    ///
    /// # Errors
    /// The dataset's reference system is missing or cannot be converted, or the point is outside it.
    pub fn at_lonlat(
        dataset: &Dataset,
        point: [f64; 2],
        origin: &str,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Error> {
        let globe = Globe::for_places(dataset, origin)?;
        let cell = globe
            .cell_at(point)
            .ok_or_else(|| invalid!(format!("{origin}: {}", globe.complaint(point))))?;
        note_once(notes, globe.warning());
        Ok(Self::new(cell.into(), origin))
    }

    /// The same place under a name, unless that is empty.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        match name.trim() {
            "" => self,
            name => {
                Self { name: Some(name.to_owned()), origin: with_name(&self.origin, name), ..self }
            }
        }
    }

    /// The name that the user gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its name, or else its `number` among the places.
    pub fn label(&self, number: usize) -> String {
        self.name.clone().unwrap_or_else(|| number.to_string())
    }

    /// How to speak of it in a message: `clinics.csv, line 4 ("North")`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The name of the first of some sites that holds a cell of a grid of this shape.
    pub fn name_at<'a>(sites: &'a [Self], cell: Cell, shape: &[usize]) -> Option<&'a str> {
        fn holds(place: &Place, cell: Cell, shape: &[usize]) -> bool {
            let index = cell.iter().zip(shape).fold(0, |index, (at, side)| index * side + at);
            match place {
                Place::Cell(indices) => cell_in(shape, indices) == Some(cell),
                Place::Runs(runs) => runs.iter().any(|run| run.contains(&index)),
                Place::Mask(mask) => mask.get(&*cell) == Some(&true),
                Place::Any(parts) => parts.iter().any(|part| holds(part, cell, shape)),
                _ => false,
            }
        }
        sites.iter().find(|site| holds(&site.place, cell, shape))?.name()
    }

    /// Whether it is one of a file's rows or features, which may be left out.
    pub fn is_row(&self) -> bool {
        self.is_row
    }

    /// Its cells.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Its cells.
    pub fn into_place(self) -> Place {
        self.place
    }

    /// Why it has no cell, said of its origin.
    pub(super) fn complaint(&self) -> Option<Message> {
        self.fault.as_ref().map(|fault| message![self.origin(), ": ", &**fault])
    }
}

pub(crate) fn note_once(notes: &mut Vec<Note>, note: Option<&Note>) {
    notes.extend(note.filter(|note| !notes.contains(note)).cloned());
}

/// The cell with these indices, of which a negative one counts from the end.
pub(crate) fn cell_in(shape: &[usize], indices: &[i64]) -> Option<Cell> {
    let index = |(&at, &side): (&i64, &usize)| {
        (-(side as i64)..side as i64).contains(&at).then(|| at.rem_euclid(side as i64) as usize)
    };
    let cell: Vec<_> = indices.iter().zip(shape).map(index).collect::<Option<_>>()?;
    match cell[..] {
        _ if indices.len() != shape.len() => None,
        [row, col] => Some([row, col].into()),
        [layer, row, col] => Some([layer, row, col].into()),
        _ => None,
    }
}

/// Why [`cell_in`] finds no cell.
pub(super) fn outside(shape: &[usize], indices: &[i64]) -> String {
    let cell = indices.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
    let last = shape.iter().map(|side| (side - 1).to_string()).collect::<Vec<_>>().join(",");
    if indices.len() != shape.len() {
        return format!(
            "the cell {cell} needs one index for each of the grid's {} axes, such as {last}",
            shape.len()
        );
    }
    let size = shape_text(shape);
    format!(
        "the cell {cell} is outside the {size} grid, whose cells run from {} to {last}",
        vec!["0"; shape.len()].join(",")
    )
}
