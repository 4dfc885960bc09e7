//! A field as a GeoTIFF of uncompressed strips in native byte order, which streams out with no seeking.

use std::path::Path;

use bytemuck::NoUninit;
use gridway::Value;

use super::{keys, tag};
use crate::cells::{as_cell, limits, type_letter};
use crate::error::{Note, Result, invalid};
use crate::place::Placement;
use crate::write::Values;
use crate::{Dataset, write_atomically};

const STRIP_SIZE: usize = 1 << 16;
/// Above this many bytes of cells, offsets might not fit in 32 bits.
const LARGEST_CLASSIC: usize = 4_000_000_000;

struct Entry {
    tag: u16,
    field_type: u16,
    bytes: Vec<u8>,
}

impl Entry {
    fn new<T: NoUninit>(tag: u16, field_type: u16, values: &[T]) -> Self {
        Self { tag, field_type, bytes: bytemuck::cast_slice(values).to_vec() }
    }

    fn text(tag: u16, text: &str) -> Self {
        Self::new(tag, tag::ASCII, format!("{text}\0").as_bytes())
    }
}

pub fn write(
    path: &Path,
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
    let mut entries = dataset.content.placement.as_ref().map(placement_entries).unwrap_or_default();
    if let Some(crs) = &dataset.content.crs {
        match keys::from_crs(crs).as_ref().and_then(keys::serialise) {
            Some((shorts, doubles, text)) => {
                entries.push(Entry::new(tag::GEO_KEYS, tag::SHORT, &shorts));
                entries.extend((!doubles.is_empty()).then(|| Entry::new(tag::GEO_DOUBLES, tag::DOUBLE, &doubles)));
                entries.extend((!text.is_empty()).then(|| Entry::text(tag::GEO_TEXT, &text)));
            }
            None => notes.push(Note::warning(format!("the GeoTIFF does not name its reference system, {}; give --crs an EPSG code or WKT", crs.name()))),
        }
    }
    entries.extend(values.gap.map(|gap| Entry::text(tag::NODATA, &gap.to_string().to_lowercase())));
    let is_big = values.shape[0] * values.shape[1] * values.kind.size() > LARGEST_CLASSIC;
    let (header, directory) = frame(&values, entries, is_big);
    write_atomically(path, |out| {
        out.write_all(&header)?;
        values.write_binary(out)?;
        out.write_all(&directory)
    })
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

/// What goes before the cells, and what goes after them.
fn frame(values: &Values, mut entries: Vec<Entry>, is_big: bool) -> (Vec<u8>, Vec<u8>) {
    let (word_size, word_type) = if is_big { (8, tag::LONG8) } else { (4, tag::LONG) };
    let word = |number: usize| {
        if is_big {
            (number as u64).to_ne_bytes().to_vec()
        } else {
            (number as u32).to_ne_bytes().to_vec()
        }
    };
    let (rows, cols) = (values.shape[0], values.shape[1]);
    let row_size = cols * values.kind.size();
    let (start, strip_rows) = (2 * word_size, STRIP_SIZE.div_ceil(row_size).min(rows));
    let end = start + rows * row_size;
    let strips = (start..end).step_by(strip_rows * row_size);
    let format = tag::SAMPLE_LETTERS
        .iter()
        .take_while(|&&letter| letter != type_letter(values.kind))
        .count()
        + 1;
    let shorts = [
        (tag::BITS_PER_SAMPLE, 8 * values.kind.size()),
        (tag::COMPRESSION, 1),
        (tag::PHOTOMETRIC, 1),
        (tag::SAMPLES_PER_PIXEL, 1),
        (tag::SAMPLE_FORMAT, format),
    ];
    entries.extend(shorts.map(|(tag, value)| Entry::new(tag, tag::SHORT, &[value as u16])));
    entries.extend(
        [(tag::WIDTH, cols), (tag::HEIGHT, rows), (tag::ROWS_PER_STRIP, strip_rows)]
            .map(|(tag, value)| Entry::new(tag, tag::LONG, &[value as u32])),
    );
    entries.push(Entry {
        tag: tag::STRIP_OFFSETS,
        field_type: word_type,
        bytes: strips.clone().flat_map(word).collect(),
    });
    let sizes = strips.flat_map(|offset| word((end - offset).min(strip_rows * row_size)));
    entries.push(Entry { tag: tag::STRIP_SIZES, field_type: word_type, bytes: sizes.collect() });
    entries.sort_by_key(|entry| entry.tag);

    // Long values come first and the directory last, each at an even offset.
    let mut tail = vec![0; end % 2];
    let mut directory =
        if is_big { word(entries.len()) } else { (entries.len() as u16).to_ne_bytes().to_vec() };
    for Entry { tag, field_type, mut bytes } in entries {
        directory.extend([tag, field_type].map(u16::to_ne_bytes).as_flattened());
        directory.extend(word(bytes.len() / tag::type_size(field_type)));
        if bytes.len() > word_size {
            bytes.resize(bytes.len().next_multiple_of(2), 0);
            let offset = word(end + tail.len());
            tail.extend(std::mem::replace(&mut bytes, offset));
        }
        bytes.resize(word_size, 0);
        directory.extend(bytes);
    }
    let order = u16::from_ne_bytes(if cfg!(target_endian = "little") { *b"II" } else { *b"MM" });
    let opening: &[u16] = if is_big { &[order, 43, 8, 0] } else { &[order, 42] };
    (
        [bytemuck::cast_slice(opening), &word(end + tail.len())[..]].concat(),
        [tail, directory, word(0)].concat(),
    )
}

#[cfg(test)]
mod tests {
    use gridway::{Grid, Objective, Query};

    use super::*;

    #[test]
    fn a_bigtiff_reads_back() {
        let cells =
            ndarray::Array2::from_shape_fn((301, 333), |(row, col)| ((row + col) / 3) as u8);
        let field =
            gridway::field(&Grid::new(cells.view()).unwrap(), &Query::new(Objective::Minimax))
                .unwrap();
        let values = Values::new(&field);
        let (mut file, directory) = frame(&values, Vec::new(), true);
        values.write_binary(&mut file).unwrap();
        file.extend(directory);
        let dataset = crate::read_bytes(file, &Default::default()).unwrap();
        assert_eq!(dataset.grid().unwrap().values::<u8>().unwrap(), cells.into_dyn());
    }
}
