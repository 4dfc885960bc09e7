//! A grid as a GeoTIFF of deflated tiles, in native byte order.

use std::io::SeekFrom;

use gridway::{CellType, Value, with_element};

use super::bytes::Rewindable;
use super::stack;
use super::tiff::{Entry, LARGEST_CLASSIC, directory, image_entries, opening};
use crate::cells::{Buffer, as_cell, limits};
use crate::deflate::Deflater;
use crate::error::{Note, Result, invalid, unwritten};
use crate::formats::geotiff::{keys, tag};
use crate::message;
use crate::messages::Setting;
use crate::placement::Placement;
use crate::values::Values;
use crate::{Dataset, memory, parallel};

const TILE_SIDE: usize = 256;
/// The tiles that are packed, on all threads, between two writes.
const BATCH: usize = 16;
const DEFLATE: usize = 8;

pub fn write(
    out: &mut dyn Rewindable,
    mut values: Values,
    dataset: &Dataset,
    notes: &mut Vec<Note>,
) -> Result<()> {
    if values.shape.iter().any(|&side| u32::try_from(side).is_err()) {
        return Err(invalid!("the grid is too long for a TIFF; write .npy"));
    }
    if values.gap.is_none() && values.kind.is_float() {
        values.fill_with_nan()?;
    } else if values.gap.is_none() && values.has_gaps() {
        let (low, high) = limits(values.kind);
        let usual = dataset.nodata().and_then(|nodata| as_cell(values.kind, nodata));
        // Programs pass nodata around as f64, so it must be exact as that.
        let (low, high) = (low.max(-(1 << 53)), high.min(1 << 53));
        let extremes =
            if low < 0 { [low, high, low - 1] } else { [high, high + 1, 0] }.map(Value::Int);
        let is_exact = |nodata: &Value| Value::Float(nodata.to_f64()) == *nodata;
        values.fill(values.first_unused(usual.into_iter().chain(extremes).filter(is_exact))?)?;
    }
    if values.shape.len() == 3 {
        return stack::write(out, &values, dataset, notes);
    }
    let mut entries = dataset.content.placement.as_ref().map(placement_entries).unwrap_or_default();
    if let Some(crs) = &dataset.content.crs {
        match keys::from_crs(crs).as_ref().and_then(keys::serialise) {
            Some((shorts, doubles, text)) => {
                entries.push(Entry::new(tag::GEO_KEYS, tag::SHORT, &shorts));
                entries.extend(
                    (!doubles.is_empty())
                        .then(|| Entry::new(tag::GEO_DOUBLES, tag::DOUBLE, &doubles)),
                );
                entries.extend((!text.is_empty()).then(|| Entry::text(tag::GEO_TEXT, &text)));
            }
            None => notes.push(Note::warning(message![
                format!("the GeoTIFF does not name its reference system, {}; give ", crs.name()),
                Setting::CRS,
                " an EPSG code or WKT"
            ])),
        }
    }
    entries.extend(values.gap.map(Entry::nodata));
    entries.extend(dataset.declared_height_unit().filter(|_| values.are_cells).map(|metres| {
        let down =
            if metres < 0.0 { r#"<Item name="positive" sample="0">down</Item>"# } else { "" };
        let metres = metres.abs();
        let unit = match crate::units::named(metres) {
            (name, _) if crate::units::metres_in(name).is_some() => name.to_owned(),
            _ => format!("{metres} m"),
        };
        let item = format!(r#"<Item name="UNITTYPE" sample="0" role="unittype">{unit}</Item>"#);
        Entry::text(tag::METADATA, &format!("<GDALMetadata>{item}{down}</GDALMetadata>"))
    }));
    let tiles = Tiles::new(&values);
    let is_big = tiles.count() as u64 * (tiles.height * tiles.width * values.kind.size()) as u64
        > LARGEST_CLASSIC;
    tiles.write(out, entries, is_big, dataset.threads)
}

fn placement_entries(placement: &Placement) -> Vec<Entry> {
    let [x, x_by_col, x_by_row, y, y_by_col, y_by_row] = placement.transform();
    if placement.is_rotated() || x_by_col < 0.0 || y_by_row > 0.0 {
        let matrix = [
            [x_by_col, x_by_row, 0.0, x],
            [y_by_col, y_by_row, 0.0, y],
            [0.0; 4],
            [0.0, 0.0, 0.0, 1.0],
        ];
        return vec![Entry::new(tag::TRANSFORMATION, tag::DOUBLE, matrix.as_flattened())];
    }
    vec![
        Entry::new(tag::PIXEL_SCALE, tag::DOUBLE, &[x_by_col, -y_by_row, 0.0]),
        Entry::new(tag::TIE_POINTS, tag::DOUBLE, &[0.0, 0.0, 0.0, x, y, 0.0]),
    ]
}

struct Tiles<'a> {
    values: &'a Values<'a>,
    height: usize,
    width: usize,
    /// Whether each cell is stored less the one before it. Floats are not, as many readers lack their predictor.
    has_predictor: bool,
}

impl<'a> Tiles<'a> {
    fn new(values: &'a Values<'a>) -> Self {
        let [height, width] =
            [0, 1].map(|axis| values.shape[axis].next_multiple_of(16).min(TILE_SIDE));
        Self {
            values,
            height,
            width,
            has_predictor: !values.kind.is_float() && values.kind.size() < 8,
        }
    }

    fn across(&self) -> usize {
        self.values.shape[1].div_ceil(self.width)
    }

    fn count(&self) -> usize {
        self.values.shape[0].div_ceil(self.height) * self.across()
    }

    #[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
    fn pack(&self, number: usize, tile: &mut Buffer, deflater: &mut Deflater) -> Result<()> {
        let (rows, cols, kind) = (self.values.shape[0], self.values.shape[1], self.values.kind);
        let (top, left) =
            (number / self.across() * self.height, number % self.across() * self.width);
        if top + self.height > rows || left + self.width > cols {
            tile.slice_mut::<u8>().fill(0);
        }
        for (row, line) in
            (top..rows).zip(tile.slice_mut::<u8>().chunks_mut(self.width * kind.size()))
        {
            let line = &mut line[..self.width.min(cols - left) * kind.size()];
            self.values.copy_to(row * cols + left, line);
            if self.has_predictor {
                with_element!(kind, T => {
                    let mut before = 0;
                    for cell in bytemuck::cast_slice_mut::<u8, T>(line) {
                        (*cell, before) = ((*cell as i64 - before) as T, *cell as i64);
                    }
                });
            }
        }
        // Sums of floats lose a tenth to a half, which would take several times as long as their search.
        let is_worked_out = kind == CellType::F64 && !self.values.are_cells;
        deflater.pack(tile.slice(), if is_worked_out { 1 } else { 3 })
    }

    /// Writes the tiles, then the directory, and goes back to say where that is.
    fn write(
        &self,
        out: &mut dyn Rewindable,
        mut entries: Vec<Entry>,
        is_big: bool,
        threads: Option<usize>,
    ) -> Result<()> {
        let (mut offsets, mut sizes, mut end) = (Vec::new(), Vec::new(), 16);
        out.write_all(&[0; 16]).map_err(unwritten)?;
        let slot = |_| {
            Ok((Buffer::zeroed(self.values.kind, self.height * self.width)?, Deflater::default()))
        };
        let mut slots = (0..BATCH.min(self.count())).map(slot).collect::<Result<Vec<_>>>()?;
        for first in (0..self.count()).step_by(BATCH) {
            slots.truncate(self.count() - first);
            let jobs = (first..).zip(&mut slots).collect();
            parallel::run(threads, jobs, |(number, (tile, deflater))| {
                self.pack(number, tile, deflater)
            })?;
            for packed in slots.iter().map(|(_, deflater)| deflater.stream()) {
                out.write_all(packed).map_err(unwritten)?;
                memory::push(&mut offsets, end)?;
                memory::push(&mut sizes, packed.len())?;
                end += packed.len();
            }
        }
        memory::ensure_room(128 * self.count())?;
        entries.extend(self.entries());
        for (tag, numbers) in [(tag::TILE_OFFSETS, offsets), (tag::TILE_SIZES, sizes)] {
            entries.push(Entry::words(tag, &numbers, is_big));
        }
        out.write_all(&directory(entries, end, is_big, false))
            .and_then(|()| out.seek(SeekFrom::Start(0)))
            .and_then(|_| out.write_all(&opening(end, is_big)))
            .map_err(unwritten)
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        let shorts = [
            (tag::COMPRESSION, DEFLATE),
            (tag::PREDICTOR, 1 + usize::from(self.has_predictor)),
            (tag::TILE_WIDTH, self.width),
            (tag::TILE_HEIGHT, self.height),
        ];
        image_entries(self.values).chain(shorts.map(|(tag, value)| Entry::short(tag, value)))
    }
}

#[cfg(test)]
mod tests {
    use gridway::{Grid, Objective, Query};

    use super::*;

    #[test]
    fn only_the_tiles_that_shrink_are_packed() {
        let mut rng = fastrand::Rng::with_seed(1);
        let cells =
            ndarray::Array2::from_shape_fn(
                (256, 1000),
                |(_, col)| if col < 256 { rng.f64() } else { 7.0 },
            );
        let (grid, mut file) = (Grid::new(cells.view()).unwrap(), std::io::Cursor::new(Vec::new()));
        Tiles::new(&Values::of_grid(&grid).unwrap())
            .write(&mut file, Vec::new(), false, None)
            .unwrap();
        let one_tile = 256 * 256 * 8;
        assert!((one_tile..one_tile + one_tile / 20).contains(&file.get_ref().len()));
        let dataset = crate::read_bytes(file.into_inner(), &Default::default()).unwrap();
        assert_eq!(dataset.grid().unwrap().values::<f64>().unwrap(), cells.into_dyn());
    }

    #[test]
    fn labels_are_packed_by_their_runs_unless_the_sample_misleads() {
        let mut rng = fastrand::Rng::with_seed(1);
        let label =
            |(row, col)| if col < 256 || row % 67 == 0 { row as u32 / 50 } else { rng.u32(..) };
        let cells = ndarray::Array2::from_shape_fn((256, 512), label);
        let (grid, mut file) = (Grid::new(cells.view()).unwrap(), std::io::Cursor::new(Vec::new()));
        Tiles::new(&Values::of_grid(&grid).unwrap())
            .write(&mut file, Vec::new(), false, None)
            .unwrap();
        assert!(file.get_ref().len() < 256 * 256 * 4 * 21 / 20);
        let dataset = crate::read_bytes(file.into_inner(), &Default::default()).unwrap();
        assert_eq!(dataset.grid().unwrap().values::<u32>().unwrap(), cells.into_dyn());
    }

    #[test]
    fn a_bigtiff_reads_back() {
        let cells =
            ndarray::Array2::from_shape_fn((301, 333), |(row, col)| ((row + col) / 3) as u8);
        let field =
            gridway::field(&Grid::new(cells.view()).unwrap(), &Query::new(Objective::Minimax))
                .unwrap();
        let mut file = std::io::Cursor::new(Vec::new());
        Tiles::new(&Values::of_field(&field)).write(&mut file, Vec::new(), true, None).unwrap();
        let dataset = crate::read_bytes(file.into_inner(), &Default::default()).unwrap();
        assert_eq!(dataset.grid().unwrap().values::<u8>().unwrap(), cells.into_dyn());
    }
}
