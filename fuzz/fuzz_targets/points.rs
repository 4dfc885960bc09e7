#![no_main]

use gridway_io::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [None, Some(Format::Xyz)] {
        gridway_fuzz::read(bytes, format, None);
    }
});
