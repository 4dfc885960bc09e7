//! The grids that are timed. Values run from 1 to 255 unless a grid says otherwise.

use fastrand::Rng;
use gridway::ndarray::{Array2, s};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex32;

/// Numbers with a start and an end.
#[derive(Clone)]
pub struct Map<T = f32> {
    pub cells: Array2<T>,
    pub ends: [[usize; 2]; 2],
}

impl Map {
    /// The ends lie on the diagonal, an eighth of the way in from two corners, on even rows.
    pub fn new(cells: Array2<f32>) -> Self {
        let sides = [cells.nrows(), cells.ncols()];
        Self {
            cells,
            ends: [
                sides.map(|side| side / 16 * 2),
                sides.map(|side| (side - 1).min(side - side / 16 * 2) & !1),
            ],
        }
    }

    pub fn from_fn(side: usize, mut cell: impl FnMut(usize, usize) -> f32) -> Self {
        Self::new(Array2::from_shape_fn((side, side), |(row, col)| cell(row, col)))
    }

    pub fn converted<T>(&self, convert: impl Fn(f32) -> T) -> Map<T> {
        Map { cells: self.cells.mapv(convert), ends: self.ends }
    }

    pub fn to_bytes(&self) -> Map<u8> {
        self.converted(|cell| cell.round() as u8)
    }

    /// Puts each end on a level pad, so that no single cell shuts it in.
    pub fn padded(mut self, level: f32) -> Self {
        let (rows, cols) = self.cells.dim();
        for [row, col] in self.ends {
            self.cells
                .slice_mut(s![
                    row.saturating_sub(8)..rows.min(row + 8),
                    col.saturating_sub(8)..cols.min(col + 8)
                ])
                .fill(level);
        }
        self
    }
}

/// White noise filtered to a power law, with a few basins across it, like an elevation model.
pub fn terrain(side: usize, seed: u64) -> Map {
    let mut rng = Rng::with_seed(seed);
    let frequency = |at: usize| at.min(side - at) as f32 / side as f32;
    let mut waves = Array2::from_shape_fn((side, side), |(row, col)| {
        let strength = frequency(row).hypot(frequency(col)).max(4.0 / side as f32).powf(-1.6);
        Complex32::from_polar(
            strength * (-(1.0 - rng.f32()).ln()).sqrt(),
            std::f32::consts::TAU * rng.f32(),
        )
    });
    let transform = FftPlanner::new().plan_fft_inverse(side);
    for _axis in 0..2 {
        waves = waves.t().as_standard_layout().into_owned();
        transform.process(waves.as_slice_mut().expect("the layout is standard"));
    }
    let (low, high) =
        waves.fold((f32::MAX, f32::MIN), |(low, high), wave| (low.min(wave.re), high.max(wave.re)));
    Map::new(waves.mapv(|wave| 1.0 + 254.0 * (wave.re - low) / (high - low)))
}

/// Independent cells.
pub fn noise(side: usize, seed: u64) -> Map {
    let mut rng = Rng::with_seed(seed);
    Map::from_fn(side, |_, _| 1.0 + 254.0 * rng.f32()).padded(96.0)
}

/// The first terrain from `seed` on whose pass lies between the ends, and not at one of them.
pub fn terrain_with_pass(side: usize, seed: u64) -> Map {
    let has_pass = |map: &Map| {
        let highest_end = map.cells[map.ends[0]].max(map.cells[map.ends[1]]);
        crate::job::Job::route("minimax", "8").value(map) > Some(highest_end.into())
    };
    (seed..).map(|seed| terrain(side, seed)).find(has_pass).expect("the seeds do not run out")
}

/// Where a coordinate falls when copies of a `side` are laid out as mirror images.
pub fn mirrored(at: usize, side: usize) -> usize {
    (at % (2 * side)).min(2 * side - 1 - at % (2 * side))
}
