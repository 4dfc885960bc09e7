//! VESTA's periodic `.grd`: a title, the cell's lengths and angles, the counts, then the values, with the last axis fastest.

use super::scanner::Scanner;
use super::{Mesh, Vector};
use crate::Format;
use crate::cells::Cells;
use crate::content::{Content, Reading};
use crate::error::Result;

pub fn recognises(text: &str) -> bool {
    header(&mut Scanner::new(text)).is_ok()
}

fn header(scanner: &mut Scanner) -> Result<Mesh> {
    const WHAT: &str = "the three lengths and the three angles of a unit cell";
    scanner.line("its title")?;
    let before = *scanner;
    let vectors = scanner.fields(6, WHAT)?.try_into().ok().and_then(vectors);
    Ok(Mesh::of_cell(vectors.ok_or_else(|| before.lacks(WHAT))?, scanner.counts()?))
}

/// The cell with a along X, and b in the plane of X and Y. `None` if there is no such cell.
fn vectors([a, b, c, alpha, beta, gamma]: [f64; 6]) -> Option<[Vector; 3]> {
    let is_sound = [a, b, c].iter().all(|&length| length > 0.0)
        && [alpha, beta, gamma].iter().all(|angle| (1.0..180.0).contains(angle));
    // Rounding makes a right angle exact, and hides the last bit, which differs by system.
    let [alpha, beta, gamma] =
        [alpha, beta, gamma].map(|angle| (angle.to_radians().cos() * 1e13).round() / 1e13);
    let sine = (1.0 - gamma * gamma).sqrt();
    let sideways = (alpha - beta * gamma) / sine;
    let height = (1.0 - beta * beta - sideways * sideways).sqrt();
    (is_sound && height > 0.0).then_some([
        [a, 0.0, 0.0],
        [b * gamma, b * sine, 0.0],
        [c * beta, c * sideways, c * height],
    ])
}

pub fn read(text: &str, reading: &mut Reading) -> Result<Content> {
    let mut scanner = Scanner::new(text);
    let mesh = header(&mut scanner)?;
    let cells = scanner.block(&mesh.counts, mesh.counts, reading.options, |_| true)?;
    scanner.finish(&mesh.counts)?;
    mesh.transposed_content(Format::Vesta, &Cells::Owned(cells))
}
