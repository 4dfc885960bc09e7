//! Whole zlib streams: by libdeflate, which is C and up to twice as fast on tiles, or else in Rust.

use std::io::{self, Cursor};

use crate::error::Result;
use crate::memory;

/// The most that deflate can expand its input.
pub(crate) const DEFLATE_RATIO: u64 = 1032;
/// More than either library takes for its tables.
const WORKSPACE: usize = 1 << 19;

/// Why a stream did not unpack.
pub(crate) enum Stop {
    Damaged,
    OutputFull,
}

/// Unpacks a stream and checks its sum. Gives the bytes that it filled.
pub(crate) fn inflate(stored: &[u8], out: &mut [u8]) -> std::result::Result<usize, Stop> {
    #[cfg(feature = "libdeflate")]
    return libdeflater::Decompressor::new().zlib_decompress(stored, out).map_err(
        |error| match error {
            libdeflater::DecompressionError::InsufficientSpace => Stop::OutputFull,
            libdeflater::DecompressionError::BadData => Stop::Damaged,
        },
    );
    #[cfg(not(feature = "libdeflate"))]
    {
        let mut inflater = flate2::Decompress::new(true);
        let status = inflater.decompress(stored, out, flate2::FlushDecompress::Finish);
        match (status, inflater.total_out() as usize) {
            (Ok(flate2::Status::StreamEnd), filled) => Ok(filled),
            (Ok(_), filled) if filled == out.len() => Err(Stop::OutputFull),
            _ => Err(Stop::Damaged),
        }
    }
}

/// Makes streams, one after another, in the same memory.
#[derive(Default)]
pub(crate) struct Deflater {
    sample: Vec<u8>,
    stream: Vec<u8>,
    size: usize,
}

impl Deflater {
    /// Packs quickly, and only if a sample shrinks to at most `quarters` of its size.
    pub fn pack(&mut self, bytes: &[u8], quarters: usize) -> Result<()> {
        const PIECE: usize = 1 << 10;
        // A prime, so that the pieces come from all the columns of a tile.
        const PIECES_A_SAMPLE: usize = 67;
        let room = bytes.len() + bytes.len() / 2 + 128;
        if self.stream.len() < room {
            self.stream = memory::zeroed(room)?;
        }
        memory::ensure_room(WORKSPACE)?;
        self.sample.clear();
        bytes.chunks(PIECE).step_by(PIECES_A_SAMPLE).for_each(|piece| self.sample.extend(piece));
        // Labels less their neighbours are nearly all zeros, whose runs need no search.
        if self.sample.iter().filter(|&&byte| byte != 0).count() < self.sample.len() / 32 {
            self.size =
                deflate_runs(bytes, &mut self.stream).expect("deflate adds less than a half");
            if self.size < bytes.len() / 8 {
                return Ok(());
            }
        }
        let shrinks = bytes.len() <= PIECES_A_SAMPLE * PIECE
            || deflate(&self.sample, true, &mut self.stream) <= self.sample.len() / 4 * quarters;
        self.size = deflate(bytes, shrinks, &mut self.stream);
        Ok(())
    }

    /// The last stream.
    pub fn stream(&self) -> &[u8] {
        &self.stream[..self.size]
    }
}

/// Gives the size of a stream in which only zeros are repeats.
fn deflate_runs(bytes: &[u8], stream: &mut [u8]) -> io::Result<usize> {
    let mut packer = fdeflate::Compressor::new(Cursor::new(stream))?;
    packer.write_data(bytes)?;
    Ok(packer.finish()?.position() as usize)
}

/// Gives the size of the stream. Unless it `shrinks`, that holds the bytes as they are.
fn deflate(bytes: &[u8], shrinks: bool, stream: &mut [u8]) -> usize {
    #[cfg(feature = "libdeflate")]
    let size = {
        let level = libdeflater::CompressionLvl::new(shrinks.into()).unwrap_or_default();
        libdeflater::Compressor::new(level).zlib_compress(bytes, stream).ok()
    };
    #[cfg(not(feature = "libdeflate"))]
    let size = {
        let level = flate2::Compression::new(if shrinks { 2 } else { 0 });
        let mut deflater = flate2::Compress::new(level, true);
        let status = deflater.compress(bytes, stream, flate2::FlushCompress::Finish);
        matches!(status, Ok(flate2::Status::StreamEnd)).then(|| deflater.total_out() as usize)
    };
    size.expect("deflate adds less than a half")
}
