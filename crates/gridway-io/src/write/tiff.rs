//! The header and the directories of a TIFF, in native byte order.

use bytemuck::NoUninit;
use gridway::Value;

use crate::cells::type_letter;
use crate::formats::geotiff::tag;
use crate::values::Values;

/// Above this many bytes of cells, offsets might not fit in 32 bits.
pub const LARGEST_CLASSIC: u64 = 4_000_000_000;

pub struct Entry {
    tag: u16,
    field_type: u16,
    bytes: Vec<u8>,
}

impl Entry {
    pub fn new<T: NoUninit>(tag: u16, field_type: u16, values: &[T]) -> Self {
        Self { tag, field_type, bytes: bytemuck::cast_slice(values).to_vec() }
    }

    pub fn text(tag: u16, text: &str) -> Self {
        Self::new(tag, tag::ASCII, format!("{text}\0").as_bytes())
    }

    pub fn short(tag: u16, value: usize) -> Self {
        Self::new(tag, tag::SHORT, &[value as u16])
    }

    /// Offsets or sizes.
    pub fn words(tag: u16, numbers: &[usize], is_big: bool) -> Self {
        let bytes = numbers.iter().flat_map(|&number| word(number, is_big)).collect();
        Self { tag, field_type: if is_big { tag::LONG8 } else { tag::LONG }, bytes }
    }

    pub fn nodata(gap: Value) -> Self {
        Self::text(tag::NODATA, &gap.to_string().to_lowercase())
    }
}

/// The size and the type of an image of the last two axes.
pub fn image_entries(values: &Values) -> impl Iterator<Item = Entry> + use<> {
    let Values { kind, shape, .. } = values;
    let format =
        1 + tag::SAMPLE_LETTERS.iter().take_while(|&&letter| letter != type_letter(*kind)).count();
    let shorts = [
        (tag::BITS_PER_SAMPLE, 8 * kind.size()),
        (tag::PHOTOMETRIC, 1),
        (tag::SAMPLES_PER_PIXEL, 1),
        (tag::SAMPLE_FORMAT, format),
    ];
    let sides = [(tag::WIDTH, shape[shape.len() - 1]), (tag::HEIGHT, shape[shape.len() - 2])];
    (shorts.map(|(tag, value)| Entry::short(tag, value)).into_iter())
        .chain(sides.map(|(tag, side)| Entry::words(tag, &[side], false)))
}

/// An offset or a count.
fn word(number: usize, is_big: bool) -> Vec<u8> {
    if is_big {
        (number as u64).to_ne_bytes().to_vec()
    } else {
        (number as u32).to_ne_bytes().to_vec()
    }
}

/// The first 16 bytes of a file whose directories come after the cells' `end`.
pub fn opening(end: usize, is_big: bool) -> Vec<u8> {
    let order = u16::from_ne_bytes(if cfg!(target_endian = "little") { *b"II" } else { *b"MM" });
    let marks: &[u16] = if is_big { &[order, 43, 8, 0] } else { &[order, 42] };
    let mut bytes =
        [bytemuck::cast_slice(marks), &word(end.next_multiple_of(2), is_big)[..]].concat();
    bytes.resize(16, 0);
    bytes
}

/// A directory to write at the offset `at`, then its long values, each at an even offset. The next comes straight after.
pub fn directory(mut entries: Vec<Entry>, at: usize, is_big: bool, has_next: bool) -> Vec<u8> {
    let (word_size, word) = (if is_big { 8 } else { 4 }, |number| word(number, is_big));
    entries.sort_unstable_by_key(|entry| entry.tag);
    let mut table = vec![0; at % 2];
    table.extend(if is_big {
        word(entries.len())
    } else {
        (entries.len() as u16).to_ne_bytes().to_vec()
    });
    let end = at + table.len() + entries.len() * (4 + 2 * word_size) + word_size;
    let mut long_values = Vec::new();
    for Entry { tag, field_type, mut bytes } in entries {
        table.extend([tag, field_type].map(u16::to_ne_bytes).as_flattened());
        table.extend(word(bytes.len() / tag::type_size(field_type)));
        if bytes.len() > word_size {
            bytes.resize(bytes.len().next_multiple_of(2), 0);
            let offset = word(end + long_values.len());
            long_values.extend(std::mem::replace(&mut bytes, offset));
        }
        bytes.resize(word_size, 0);
        table.extend(bytes);
    }
    let next = word(if has_next { end + long_values.len() } else { 0 });
    [table, next, long_values].concat()
}
