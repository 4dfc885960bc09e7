#![no_main]

libfuzzer_sys::fuzz_target!(|crs: &str| {
    gridway_fuzz::read(b"x y z\n10 20 1\n11 20 2", None, Some(crs));
});
