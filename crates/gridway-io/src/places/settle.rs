//! Checks places against a grid's walls, and lists or leaves out those that have no open cell.

use std::collections::HashMap;

use gridway::{Cell, Grid, Place, Value};

use super::site::{Site, cell_in, outside};
use crate::error::{Error, Note, count};
use crate::{Message, Setting, message};

/// The most places that an error lists.
const MOST_LISTED: usize = 1000;
/// The most that a note does.
const MOST_NOTED: usize = 5;

impl Site {
    /// Makes sure that the place has an open cell in `grid`. A point on a wall moves to the nearest open cell within
    /// `snap`, and a note says so.
    ///
    /// # Errors
    /// A point is outside the grid or stays on a wall, or an area is all walls.
    pub fn settle(
        &mut self,
        grid: &Grid,
        snap: Option<f64>,
        notes: &mut Vec<Note>,
    ) -> Result<(), Error> {
        let mut settler = Settler { grid, snap, advice: None };
        settler.settle_site(self, notes);
        match self.complaint() {
            Some(complaint) => {
                self.fault = None;
                Err(Error::Invalid(message![complaint, settler.advice.unwrap_or_default()]))
            }
            None => Ok(()),
        }
    }
}

/// As [`Site::settle`] for each place. With `skips`, the rows and features that have no open cell are left out, and a
/// note counts them. Snapping can take long, so `may_go_on` is asked now and then.
///
/// # Errors
/// One error lists all the places that have no open cell.
pub fn settle_places(
    sites: &mut Vec<Site>,
    grid: &Grid,
    snap: Option<f64>,
    skips: bool,
    may_go_on: &dyn Fn() -> bool,
    notes: &mut Vec<Note>,
) -> Result<(), Error> {
    const SITES_AT_A_TIME: usize = 64;
    let mut settler = Settler { grid, snap, advice: None };
    for some in sites.chunks_mut(SITES_AT_A_TIME) {
        if snap.is_some() && !may_go_on() {
            return Err(gridway::Error::Cancelled.into());
        }
        some.iter_mut().for_each(|site| settler.settle_site(site, notes));
    }
    sift(sites, skips, settler.advice, notes)
}

/// As [`settle_places`], for the places that have no cell at all. Walls are not looked for.
///
/// # Errors
/// As there.
pub fn sift_places(sites: &mut Vec<Site>, skips: bool, notes: &mut Vec<Note>) -> Result<(), Error> {
    sift(sites, skips, None, notes)
}

fn sift(
    sites: &mut Vec<Site>,
    skips: bool,
    advice: Option<Message>,
    notes: &mut Vec<Note>,
) -> Result<(), Error> {
    let unplaced: Vec<_> = sites.iter().filter(|site| site.fault.is_some()).collect();
    let (missed, all) = (unplaced.len(), sites.len());
    let may_skip = missed < all && unplaced.iter().all(|site| site.is_row());
    if missed == 0 {
        return Ok(());
    }
    if skips && may_skip {
        let origins = listed(unplaced.iter().map(|site| site.origin().to_owned()), missed);
        notes.push(Note::new(format!(
            "left out {missed} of {all} places, which have no open cell: {origins}"
        )));
        sites.retain(|site| site.fault.is_none());
        return Ok(());
    }
    let mut refusal = Message::default();
    if missed > 1 {
        refusal.push(format!("{missed} of the {all} places have no open cell"));
    } else {
        refusal.push(unplaced[0].complaint().unwrap_or_default());
    }
    refusal.push(advice.unwrap_or_default());
    if may_skip {
        refusal.push(message!["; ", Setting::SKIP_UNPLACED, " leaves such places out"]);
    }
    if missed > 1 {
        let complaints = unplaced.iter().filter_map(|site| site.complaint()).take(MOST_LISTED);
        complaints.for_each(|complaint| refusal.push(message!["\n  ", complaint]));
    }
    if missed > MOST_LISTED {
        refusal.push(format!("\n  and {} more", missed - MOST_LISTED));
    }
    Err(Error::Invalid(refusal))
}

fn listed(items: impl Iterator<Item = String>, all: usize) -> String {
    let more =
        if all > MOST_NOTED { format!("; and {} more", all - MOST_NOTED) } else { String::new() };
    items.take(MOST_NOTED).collect::<Vec<_>>().join("; ") + &more
}

/// The remark that some points lie in the cell of an earlier one, if they do.
pub fn note_shared_cells(sites: &[Site], shape: &[usize]) -> Option<Note> {
    let (mut owners, mut pairs) = (HashMap::new(), Vec::new());
    for (number, site) in sites.iter().enumerate() {
        let Place::Cell(indices) = site.place() else { continue };
        let Some(cell) = cell_in(shape, indices) else { continue };
        let owner = *owners.entry(cell).or_insert(number);
        pairs.extend((owner != number).then_some((site, &sites[owner], cell)));
    }
    let words = pairs
        .iter()
        .map(|(site, owner, cell)| format!("{} with {} at {cell}", site.origin(), owner.origin()));
    let (sharing, words) = (count(pairs.len(), "place"), listed(words, pairs.len()));
    (!pairs.is_empty()).then(|| {
        Note::new(format!(
            "found {sharing} in the cell of an earlier one, which wins every tie: {words}"
        ))
    })
}

struct Settler<'a> {
    grid: &'a Grid<'a>,
    snap: Option<f64>,
    /// What to do about the points on walls, if there were any.
    advice: Option<Message>,
}

impl Settler<'_> {
    fn settle_site(&mut self, site: &mut Site, notes: &mut Vec<Note>) {
        if site.fault.is_some() {
            return;
        }
        let origin = &site.origin;
        let mut on_snap = |from: Cell, to: Cell| {
            notes.push(Note::new(format!("{origin}: the cell {from} is a wall, so the point was snapped to the nearest open cell, {to}")));
        };
        site.fault = match self.settle(&mut site.place, &mut on_snap) {
            Ok(true) => None,
            Ok(false) => Some(Box::new("this place has no open cell, only walls".into())),
            Err(fault) => Some(Box::new(fault.into())),
        };
    }

    /// Whether the place may have an open cell. The cells of a word or a long list are for the search to check.
    fn settle(
        &mut self,
        place: &mut Place,
        on_snap: &mut dyn FnMut(Cell, Cell),
    ) -> Result<bool, String> {
        let len: usize = self.grid.shape().iter().product();
        let is_open = |index: usize| {
            let mut wall = [true];
            if index < len {
                self.grid.read_walls(index, &mut wall);
            }
            !wall[0]
        };
        Ok(match place {
            Place::Cell(indices) => {
                *place = self.open_cell(indices, on_snap)?.into();
                true
            }
            Place::Cells(cells) if self.snap.is_some() => {
                for mut row in cells.rows_mut() {
                    let open = self.open_cell(&row.to_vec(), on_snap)?;
                    row.iter_mut().zip(&*open).for_each(|(index, &at)| *index = at as i64);
                }
                true
            }
            Place::Mask(mask) => mask.iter().enumerate().any(|(index, &own)| own && is_open(index)),
            Place::Indices(indices) => indices.iter().copied().any(is_open),
            Place::Runs(runs) => runs.iter().cloned().flatten().any(is_open),
            Place::Any(parts) => parts
                .iter_mut()
                .try_fold(false, |any, part| Ok::<_, String>(self.settle(part, on_snap)? || any))?,
            _ => true,
        })
    }

    fn open_cell(
        &mut self,
        indices: &[i64],
        on_snap: &mut dyn FnMut(Cell, Cell),
    ) -> Result<Cell, String> {
        let grid = self.grid;
        let cell = cell_in(grid.shape(), indices).ok_or_else(|| outside(grid.shape(), indices))?;
        if grid.get(cell).is_some() {
            return Ok(cell);
        }
        let Some(distance) = self.snap else {
            self.advice = Some(message![
                "; choose an open cell, or give ",
                Setting::SNAP,
                " a distance within which to take the nearest one"
            ]);
            return Err(format!("the cell {cell} is a wall"));
        };
        let Some(open) = grid.snap(cell, distance) else {
            self.advice = Some(message!["; raise ", Setting::SNAP]);
            return Err(format!(
                "the cell {cell} is a wall, as is every cell within {}",
                Value::Float(distance)
            ));
        };
        on_snap(cell, open);
        Ok(open)
    }
}
