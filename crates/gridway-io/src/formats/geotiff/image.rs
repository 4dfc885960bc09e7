//! The samples of one TIFF directory. Strips and tiles are both chunks here, and rows of chunks decode in parallel.

use std::ops::Range;

use gridway::{CellType, Value};

use super::codec::{Compression, add_differences, merge_byte_planes};
use super::directory::{Directory, cut_short, part};
use super::tag;
use crate::cells::{Buffer, as_cell, packed_sample, swap_bytes, type_from_code};
use crate::error::{Result, invalid, unsupported};
use crate::frame::Window;
use crate::{memory, parallel};

/// The output bytes that make a job worth handing to a thread.
const JOB_SIZE: usize = 1 << 18;
const YCBCR: u64 = 6;

pub struct Image<'d> {
    directory: &'d Directory<'d>,
    rows: usize,
    cols: usize,
    pub bands: usize,
    pub kind: CellType,
    bits: usize,
    compression: Compression,
    predictor: u64,
    /// The samples that a chunk holds for each cell: every band's, or one.
    stride: usize,
    is_tiled: bool,
    chunk_rows: usize,
    chunk_cols: usize,
    /// The bytes of one row of a chunk, unpacked.
    line_size: usize,
    /// What to add to the offset of each chunk.
    shift: u64,
}

impl<'d> Image<'d> {
    pub fn new(directory: &'d Directory<'d>) -> Result<Self> {
        let size = |tag, default: Option<u64>, what: &str| {
            let size = directory
                .integer(tag)
                .or(default)
                .filter(|size| (1..=u32::MAX.into()).contains(size));
            size.map(|size| size as usize)
                .ok_or_else(|| invalid!("the TIFF is damaged: it has no valid {what}"))
        };
        let (rows, cols) = (size(tag::HEIGHT, None, "height")?, size(tag::WIDTH, None, "width")?);
        let bands = size(tag::SAMPLES_PER_PIXEL, Some(1), "number of bands")?;
        let compression = Compression::from_code(directory.integer(tag::COMPRESSION).unwrap_or(1))?;
        let (kind, bits) = sample_type(directory)?;
        let predictor = directory
            .integer(tag::PREDICTOR)
            .filter(|_| compression.takes_predictor())
            .unwrap_or(1);
        if !(predictor == 1 || matches!(predictor, 2 | 3) && matches!(bits, 8 | 16 | 32 | 64)) {
            return Err(unsupported!(
                "predictor {predictor} on {bits}-bit samples is not supported"
            ));
        }
        let is_tiled = directory.integer(tag::TILE_WIDTH).is_some();
        let (chunk_rows, chunk_cols) = match is_tiled {
            true => (
                size(tag::TILE_HEIGHT, None, "tile height")?,
                size(tag::TILE_WIDTH, None, "tile width")?,
            ),
            false => {
                (size(tag::ROWS_PER_STRIP, Some(rows as u64), "strip height")?.min(rows), cols)
            }
        };
        let stride =
            if directory.integer(tag::PLANAR_CONFIGURATION) == Some(2) { 1 } else { bands };
        let chunk_bits = [chunk_cols, stride, bits, chunk_rows]
            .into_iter()
            .try_fold(1isize, |product, factor| product.checked_mul(factor.try_into().ok()?));
        if bands > u16::MAX.into() || chunk_bits.is_none() {
            return Err(invalid!(
                "the TIFF is damaged: it claims {bands} bands of {rows} × {cols} cells, in chunks of {chunk_rows} × {chunk_cols}"
            ));
        }
        let line_size = (chunk_cols * stride * bits).div_ceil(8);
        Ok(Self {
            directory,
            rows,
            cols,
            bands,
            kind,
            bits,
            compression,
            predictor,
            stride,
            is_tiled,
            chunk_rows,
            chunk_cols,
            line_size,
            shift: 0,
        })
    }

    /// The image that lies so many bytes after this one, and is stored as it is.
    pub fn shifted(self, shift: u64) -> Self {
        Self { shift, ..self }
    }

    /// The offset and size of the cells, if they are uncompressed strips.
    pub fn plain_run(&self) -> Option<(u64, u64)> {
        let is_plain =
            self.compression == Compression::None && !self.is_tiled && self.bands == self.stride;
        let start = self.directory.integer(tag::STRIP_OFFSETS).filter(|_| is_plain)?;
        Some((start, (self.rows as u64).saturating_mul(self.line_size as u64)))
    }

    pub fn shape(&self) -> [usize; 2] {
        [self.rows, self.cols]
    }

    fn chunks_across(&self) -> usize {
        self.cols.div_ceil(self.chunk_cols)
    }

    /// The stored bytes of each chunk of a band, once it is clear that they could hold what the header claims.
    /// A sparse chunk has none.
    fn chunks(&self, band: usize) -> Result<Vec<&'d [u8]>> {
        let tags = if self.is_tiled {
            [tag::TILE_OFFSETS, tag::TILE_SIZES]
        } else {
            [tag::STRIP_OFFSETS, tag::STRIP_SIZES]
        };
        let [offsets, sizes] = tags.map(|tag| self.directory.integers(tag));
        let count = self.chunks_across().saturating_mul(self.rows.div_ceil(self.chunk_rows));
        let too_little = || {
            invalid!(format!(
                "the TIFF is cut short or damaged: it claims {} × {} cells, but holds too little data for them",
                self.rows, self.cols
            ))
        };
        if offsets.len().min(sizes.len()) < count.saturating_mul(self.bands / self.stride) {
            return Err(too_little());
        }
        let mut chunks = Vec::new();
        memory::reserve(&mut chunks, count)?;
        for (index, (offset, size)) in
            offsets.zip(sizes).skip(band / self.stride * count).take(count).enumerate()
        {
            let stored = part(self.directory.file, offset.saturating_add(self.shift), size)
                .ok_or_else(|| cut_short("a strip or tile"))?;
            let rows =
                self.chunk_rows.min(self.rows - index / self.chunks_across() * self.chunk_rows);
            if size > 0
                && (offset == 0
                    || size.saturating_mul(self.compression.ratio())
                        < (rows * self.line_size) as u64)
            {
                return Err(too_little());
            }
            chunks.push(stored);
        }
        Ok(chunks)
    }

    pub fn is_half(&self) -> bool {
        self.kind.is_float() && self.bits == 16
    }

    /// A window of one band, from the chunks that it meets. Sparse chunks hold `nodata`, or else zero.
    pub fn decode(
        &self,
        band: usize,
        window: &Window,
        nodata: Option<Value>,
        threads: Option<usize>,
    ) -> Result<Buffer> {
        let (chunks, [rows, cols]) = (self.chunks(band)?, window.shape());
        let mut cells = Buffer::zeroed(self.kind, rows.saturating_mul(cols))?;
        if window.is_empty() {
            return Ok(cells);
        }
        let mut blank = Buffer::zeroed(self.kind, 1)?;
        if let Some(nodata) = nodata.and_then(|nodata| as_cell(self.kind, nodata)) {
            blank.set(0, nodata);
        }
        let (row_size, mut rest) = (cols * self.kind.size(), cells.slice_mut::<u8>());
        let mut stripes =
            memory::collect(pieces(&window.rows, self.chunk_rows).map(|(index, rows)| {
                let out;
                (out, rest) = std::mem::take(&mut rest).split_at_mut(rows.len() * row_size);
                (
                    &chunks[index * self.chunks_across()..],
                    Window { rows, cols: window.cols.clone() },
                    out,
                )
            }))?;
        let jobs = stripes.chunks_mut(JOB_SIZE.div_ceil(self.chunk_rows.min(rows) * row_size));
        parallel::run(threads, jobs.collect(), |stripes| {
            let mut unpacked = Buffer::zeroed(CellType::U8, self.chunk_rows * self.line_size)?;
            memory::ensure_headroom()?;
            stripes.iter_mut().try_for_each(|(chunks, window, out)| {
                self.decode_stripe(
                    chunks,
                    window,
                    band % self.stride,
                    blank.slice(),
                    unpacked.slice_mut(),
                    out,
                )
            })
        })?;
        Ok(cells)
    }

    /// Decodes a window of one row of chunks, whose rows count from the top of those.
    fn decode_stripe(
        &self,
        chunks: &[&[u8]],
        window: &Window,
        sample: usize,
        blank: &[u8],
        unpacked: &mut [u8],
        out: &mut [u8],
    ) -> Result<()> {
        let (size, mut end) = (self.kind.size(), 0);
        let mut planes = memory::zeroed(if self.predictor == 3 { self.line_size } else { 0 })?;
        for (index, cols) in pieces(&window.cols, self.chunk_cols) {
            let columns = end..end + cols.len() * size;
            end = columns.end;
            let targets =
                out.chunks_exact_mut(window.cols.len() * size).map(|row| &mut row[columns.clone()]);
            if chunks[index].is_empty() {
                if blank.iter().any(|&byte| byte != 0) {
                    targets
                        .flat_map(|target| target.chunks_exact_mut(size))
                        .for_each(|cell| cell.copy_from_slice(blank));
                }
                continue;
            }
            self.compression.unpack(chunks[index], unpacked, window.rows.end * self.line_size)?;
            let lines = unpacked.chunks_exact_mut(self.line_size).skip(window.rows.start);
            for (line, target) in lines.zip(targets) {
                self.restore(line, &mut planes);
                self.extract(line, cols.start * self.stride + sample, target);
            }
        }
        Ok(())
    }

    /// Puts a row of whole-byte samples in native byte order, and undoes its predictor.
    fn restore(&self, line: &mut [u8], planes: &mut [u8]) {
        let size = self.bits / 8;
        if self.predictor == 3 {
            return merge_byte_planes(line, planes, size, self.stride);
        }
        if self.bits.is_multiple_of(8)
            && self.directory.is_big_endian != cfg!(target_endian = "big")
        {
            swap_bytes(line, size);
        }
        if self.predictor == 2 {
            add_differences(line, size, self.stride);
        }
    }

    /// Copies one band's samples out of a restored row, from the one numbered `sample`.
    fn extract(&self, line: &[u8], sample: usize, target: &mut [u8]) {
        let size = self.kind.size();
        if self.bits == 8 * size && self.stride == 1 {
            return target.copy_from_slice(&line[sample * size..][..target.len()]);
        }
        for (cell, index) in target.chunks_exact_mut(size).zip((sample..).step_by(self.stride)) {
            match self.kind {
                _ if self.bits == 8 * size => cell.copy_from_slice(&line[index * size..][..size]),
                CellType::F32 => cell.copy_from_slice(
                    &crate::half::to_f32(u16::from_ne_bytes([
                        line[2 * index],
                        line[2 * index + 1],
                    ]))
                    .to_ne_bytes(),
                ),
                CellType::U8 => cell[0] = packed_sample(line, index, self.bits) as u8,
                CellType::U16 => cell
                    .copy_from_slice(&(packed_sample(line, index, self.bits) as u16).to_ne_bytes()),
                _ => cell.copy_from_slice(&packed_sample(line, index, self.bits).to_ne_bytes()),
            }
        }
    }
}

/// Each chunk of this side that a range meets, with the part of it that the range holds.
fn pieces(range: &Range<usize>, side: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let within = move |index: usize| {
        range.start.saturating_sub(index * side)..side.min(range.end - index * side)
    };
    (range.start / side..range.end.div_ceil(side)).map(move |index| (index, within(index)))
}

/// The type of the cells, and the bits of each in the file.
fn sample_type(directory: &Directory) -> Result<(CellType, usize)> {
    let refuse = |what: &str| {
        unsupported!(
            "a TIFF with {what} is not supported; convert it with `gdal_translate -ot Float32`"
        )
    };
    let shared = |tag| {
        let first = directory.integer(tag).unwrap_or(1);
        directory
            .integers(tag)
            .all(|value| value == first)
            .then_some(first)
            .ok_or_else(|| refuse("bands of different types"))
    };
    if directory.integer(tag::FILL_ORDER) == Some(2) {
        return Err(refuse("reversed bit order"));
    }
    if directory.integer(tag::PHOTOMETRIC) == Some(YCBCR) {
        return Err(refuse("YCbCr colour"));
    }
    let (format, bits) =
        (shared(tag::SAMPLE_FORMAT)?, shared(tag::BITS_PER_SAMPLE)?.min(1 << 16) as usize);
    let kind = match (format, bits) {
        (5 | 6, _) => return Err(refuse("complex samples")),
        (3, 16) => Some(CellType::F32),
        // Writers disagree on the byte order of 24-bit samples.
        (_, 24) => None,
        (1, 1..32) => type_from_code('u', bits.div_ceil(8).next_power_of_two()),
        (1..=3, 8 | 16 | 32 | 64) => {
            type_from_code(tag::SAMPLE_LETTERS[format as usize - 1], bits / 8)
        }
        _ => None,
    };
    Ok((kind.ok_or_else(|| refuse(&format!("{bits}-bit samples of format {format}")))?, bits))
}
