//! Gaussian cube files: two titles, the origin, each axis, the atoms, then the values, with the last axis fastest.

use super::Mesh;
use super::scanner::Scanner;
use crate::Format;
use crate::cells::Cells;
use crate::content::{Content, Reading};
use crate::error::{Result, unsupported};
use crate::message;
use crate::messages::Setting;

/// In ångströms (CODATA 2018).
const BOHR: f64 = 0.529_177_210_903;

struct Header {
    /// Of the points that are stored.
    mesh: Mesh,
    /// The values at each point, such as several orbitals.
    values: usize,
    atoms: usize,
    /// The second title, in upper case.
    remark: String,
}

/// A table can open as a cube does, but has no longer line for an atom after its rows of four.
pub fn recognises(text: &str) -> bool {
    let is_told_apart = |header: Header| header.atoms > 0 || header.remark.contains("OUTER LOOP");
    header(&mut Scanner::new(text)).is_ok_and(is_told_apart)
}

fn header(scanner: &mut Scanner) -> Result<Header> {
    scanner.line("its title")?;
    let remark = scanner.line("its second title")?.to_uppercase();
    // Each of these lines is a whole number and a vector.
    let mut counted = |most: usize, what: &str| {
        let (before, fields) = (*scanner, scanner.fields(4, what)?);
        match fields[0].fract() == 0.0 && fields.len() <= most {
            true => Ok((fields[0], [fields[1], fields[2], fields[3]], fields.get(4).copied())),
            false => Err(before.lacks(what)),
        }
    };
    let (atoms, origin, values) = counted(5, "the number of atoms, and the origin")?;
    let mut axis = || counted(4, "the number of points along an axis, and the step between them");
    let axes = [axis()?, axis()?, axis()?];
    for _ in 0..atoms.abs() as usize {
        scanner.fields(5, "an atom: its number, its charge and its position")?;
    }
    let mut values = values.unwrap_or(1.0) as usize;
    // A negative count of atoms adds a count of orbitals, and their numbers.
    if atoms < 0.0 {
        values = scanner.number().unwrap_or(0.0) as usize;
        if values == 0
            || (0..values).any(|_| scanner.number().is_none_or(|label| label.fract() != 0.0))
        {
            return Err(scanner.error(
                "the count of atoms is negative, so the orbitals should be listed here".into(),
            ));
        }
    }
    let unit = if axes.iter().any(|axis| axis.0 < 0.0) { 1.0 } else { BOHR };
    let mesh = Mesh {
        counts: axes.map(|axis| axis.0.abs() as usize),
        origin: origin.map(|part| part * unit),
        steps: axes.map(|axis| axis.1.map(|part| part * unit)),
        is_periodic: remark.contains("CASTEP2CUBE"),
    };
    Ok(Header { mesh, values: values.max(1), atoms: atoms.abs() as usize, remark })
}

pub fn read(text: &str, reading: &mut Reading) -> Result<Content> {
    let mut scanner = Scanner::new(text);
    let Header { mut mesh, values, remark, .. } = header(&mut scanner)?;
    let loops = remark.split("LOOP:").skip(1).filter_map(|rest| rest.trim_start().chars().next());
    if loops.zip(['X', 'Y', 'Z']).any(|(stated, usual)| stated != usual) {
        return Err(unsupported!(
            "the cube's second line says that its loops are not in the order X, Y, Z; write it again in that order"
        ));
    }
    let chosen = reading.options.selected_number("value", values)?;
    if chosen.is_none() && values > 1 {
        reading.note(message![
            "read the first of {values} values at each point; ",
            Setting::SELECT,
            " chooses another"
        ]);
    }
    // CASTEP repeats the first point of each axis at its end.
    let stored @ [_, rows, cols] = mesh.counts;
    mesh.counts = stored.map(|count| count.saturating_sub(mesh.is_periodic.into()));
    let keeps = |place: usize| {
        let is_own = |point: usize| point % cols + 1 < cols && point / cols % rows + 1 < rows;
        (values == 1 || place % values == chosen.unwrap_or(0))
            && (!mesh.is_periodic || is_own(place / values))
    };
    let shape: Vec<_> = stored.into_iter().chain((values > 1).then_some(values)).collect();
    let cells = scanner.block(&shape, mesh.counts, reading.options, keeps)?;
    scanner.finish(&shape)?;
    mesh.transposed_content(Format::Cube, &Cells::Owned(cells))
}
