//! How far a projected map's lengths are from those on the ground.

use crate::crs::{Conversion, Crs, metres_between};
use crate::error::Result;
use crate::frame::point_at;
use crate::memory;
use crate::placement::Placement;

/// The error in a length that passes for none.
const SLIGHT: f64 = 0.02;
/// The map is measured at this many rows and as many columns.
const SAMPLES: usize = 5;

pub enum Stretch {
    /// Or it cannot be measured.
    Slight,
    /// The true height and width of each row's cells, in metres.
    ByRow(Vec<[f64; 2]>),
    /// The largest error of the map's own lengths, as a share.
    Uneven(f64),
}

pub fn of(crs: &Crs, placement: &Placement, shape: &[usize]) -> Result<Stretch> {
    let (Some(unit), Some(conversion), &[rows, cols]) =
        (crs.metres_per_unit(), crs.unshifted(), shape)
    else {
        return Ok(Stretch::Slight);
    };
    let sides = placement.sides();
    let own = [sides[1] * unit, sides[0] * unit];
    let ruler = Ruler {
        conversion,
        transform: placement.transform(),
        share: (100.0 / own[0].max(own[1])).min(0.5),
    };
    let spread = |side: usize| (0..SAMPLES).map(move |nth| (side - 1) * nth / (SAMPLES - 1));
    let mut measured = Vec::new();
    for cell in spread(rows).flat_map(|row| spread(cols).map(move |col| [row, col])) {
        let steps = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        measured.extend(
            steps.into_iter().filter_map(|step| Some((cell[0], step, ruler.metres(cell, step)?))),
        );
    }
    let error = |length: &dyn Fn(usize, [f64; 2]) -> f64| {
        let of_step = |&(row, step, metres): &(usize, [f64; 2], f64)| {
            (length(row, step) / metres - 1.0).abs()
        };
        measured.iter().map(of_step).fold(0.0, f64::max)
    };
    let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = ruler.transform;
    let on_map = error(&|_, [down, across]| {
        (x_by_col * across + x_by_row * down).hypot(y_by_col * across + y_by_row * down) * unit
    });
    if on_map <= SLIGHT {
        return Ok(Stretch::Slight);
    }
    let true_size = |row| [[1.0, 0.0], [0.0, 1.0]].map(|step| ruler.metres([row, cols / 2], step));
    let size_in =
        |row| if let [Some(height), Some(width)] = true_size(row) { [height, width] } else { own };
    let by_row = error(&|row, [down, across]| {
        let [height, width] = size_in(row);
        (down * height).hypot(across * width)
    });
    Ok(match by_row <= SLIGHT {
        true => Stretch::ByRow(memory::collect((0..rows).map(size_in))?),
        false => Stretch::Uneven(on_map),
    })
}

/// Whether a step east from the last column of a projected map leads to the first.
pub fn circles_the_globe(crs: &Crs, placement: &Placement, shape: &[usize]) -> bool {
    /// The parallels are longer than this many metres on any such map.
    const WIDE: f64 = 1e7;
    let (Some(unit), &[rows, cols @ (3..)]) = (crs.metres_per_unit(), shape) else { return false };
    let Some(conversion) =
        (placement.sides()[0] * unit * cols as f64 > WIDE).then(|| crs.unshifted()).flatten()
    else {
        return false;
    };
    let ruler = Ruler { conversion, transform: placement.transform(), share: 1.0 };
    let is_joined = |row: usize| {
        let [first, second, last] =
            [0, 1, cols - 1].map(|col| ruler.place([row as f64, col as f64]));
        Some((metres_between(last?, first?) / metres_between(first?, second?) - 1.0).abs() < 0.1)
    };
    [0, rows - 1].into_iter().all(|row| is_joined(row) == Some(true))
}

struct Ruler {
    conversion: Conversion,
    transform: [f64; 6],
    /// The part of a step that is measured, over which the ground is flat.
    share: f64,
}

impl Ruler {
    fn place(&self, [row, col]: [f64; 2]) -> Option<[f64; 2]> {
        self.conversion.to_lonlat(point_at(self.transform, [col + 0.5, row + 0.5]))
    }

    /// The true length of a step of so many rows and columns, at a cell.
    fn metres(&self, cell: [usize; 2], step: [f64; 2]) -> Option<f64> {
        let [from, to] = [-0.5, 0.5].map(|half| {
            self.place([0, 1].map(|axis| cell[axis] as f64 + half * self.share * step[axis]))
        });
        Some(metres_between(from?, to?) / self.share).filter(|metres| metres.is_normal())
    }
}
