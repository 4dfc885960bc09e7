//! `.npy`, `.npz` and PNG.

use gridway::{CellType, Objective, Value};

use crate::*;

pub fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!(
        "{:117}\n",
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}")
    );
    [b"\x93NUMPY\x01\0\x76\0", header.as_bytes(), data].concat()
}

pub fn png(colour: png::ColorType, depth: png::BitDepth, width: u32, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[test]
fn npy_orders_and_types() {
    for (is_fortran, data) in [(false, [1, 1, 1, 9, 9, 1]), (true, [1, 9, 1, 9, 1, 1])] {
        let dataset = load(npy("|u1", is_fortran, "2, 3", &data));
        assert_eq!(
            (cells(&dataset).as_str(), solve(&dataset, Objective::MinSum)),
            ("1 1 1 / 9 9 1", Value::Int(4))
        );
    }
    assert_eq!(
        cells(&load(npy("|u1", true, "2, 2, 2", &[0, 4, 2, 6, 1, 5, 3, 7]))),
        "0 1 / 2 3 / 4 5 / 6 7"
    );
    assert_eq!(cells(&load(npy(">i2", false, "1, 2", &[1, 2, 255, 254]))), "258 -2");
    assert_eq!(cells(&load(npy("<i2", false, "1L, 2L", &[2, 1, 254, 255]))), "258 -2");
    assert_eq!(cells(&load(npy("|b1", false, "1, 2", &[1, 0]))), "1 0");
    let halves = [0x3e00u16, 0xfbff, 0x0001, 0x7c00, 0x7e00].map(u16::to_be_bytes);
    assert_eq!(
        cells(&load(npy(">f2", false, "1, 5", halves.as_flattened()))),
        "1.5 -65504 5.960464477539063e-8 # #"
    );
}

#[test]
fn npy_version_2_with_other_key_order_and_unaligned_cells() {
    let header = br#"{"shape":(1,1),"fortran_order":False,"descr":"<f8"}"#;
    let file = [
        b"\x93NUMPY\x02\0",
        &(header.len() as u32).to_le_bytes()[..],
        header,
        &2.5f64.to_le_bytes(),
    ]
    .concat();
    assert_eq!(cells(&load(file)), "2.5");
}

#[test]
fn nodata_is_compared_in_the_cell_type() {
    let file =
        npy("<f4", false, "2, 2", [1.0, f32::MIN, 2.0, 3.0].map(f32::to_le_bytes).as_flattened());
    let dataset =
        load_with(file, &options(|options| options.nodata = Some(Value::Float(-3.4028235e38))));
    assert_eq!(solve(&dataset, Objective::MinSum), Value::Int(6));
}

#[test]
fn npy_refusals() {
    assert_refused(npy("|O", false, "1, 1", &[0; 8]), "Python objects");
    assert_refused(npy("<c8", false, "1, 1", &[0; 8]), "complex");
    assert_refused(npy("|u1", false, "3,", &[0; 3]), "2 or 3 axes");
    assert_refused(npy("|u1", false, "0, 3", &[]), "empty");
    assert_refused(npy("<f8", false, "60000, 60000", &[0; 8]), "cut short");
    assert_refused(npy("<f8", false, "9999999999999, 9999999999999", &[0; 8]), "cut short");
}

/// The file is a hole on disk, which a reader that copied it would have to fill.
#[test]
#[cfg(all(unix, target_pointer_width = "64"))]
fn a_mapped_npy_may_have_over_two_billion_cells() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&npy("|u1", false, "46341, 46341", &[7])).unwrap();
    file.as_file().set_len(128 + 46341 * 46341).unwrap();
    let dataset = gridway_io::read(file.path(), &ReadOptions::default()).unwrap();
    let grid = dataset.grid().unwrap();
    assert_eq!(
        (grid.get([0, 0]), grid.get([46340, 46340])),
        (Some(Value::Int(7)), Some(Value::Int(0)))
    );
}

#[test]
fn npz_arrays_are_chosen_by_name_or_number() {
    let (scalar, low, high) = (
        npy("|u1", false, "", &[9]),
        npy("|u1", false, "1, 2", &[1, 2]),
        npy("|u1", false, "1, 2", &[3, 4]),
    );
    assert_eq!(cells(&load(zip(&[("dx.npy", &scalar), ("low.npy", &low)]))), "1 2");
    let both = zip(&[("low.npy", &low), ("high.npy", &high)]);
    assert_refused(&both, r#"--select: 1 "low", 2 "high""#);
    assert_eq!(cells(&load_with(&both, &select("high"))), "3 4");
    assert_eq!(cells(&load_with(&both, &select("1"))), "1 2");
    assert_refused_with(&both, &select("hihg"), r#"did you mean "high""#);
    assert_refused(zip(&[("big.npy", npy("<f8", false, "60000, 60000", &[]))]), "cut short");
}

#[test]
fn png_samples_are_read_as_stored() {
    use png::{BitDepth::*, ColorType::*};
    let deep = load(png(Grayscale, Sixteen, 2, &[1, 2, 255, 254]));
    assert_eq!(
        (cells(&deep).as_str(), deep.grid().unwrap().cell_type()),
        ("258 65534", CellType::U16)
    );
    assert_eq!(cells(&load(png(Grayscale, Two, 3, &[0b1101_1000]))), "3 1 2");
    assert_eq!(cells(&load(png(GrayscaleAlpha, Eight, 2, &[5, 255, 6, 0]))), "5 #");
    assert_eq!(cells(&load(png(Rgb, Eight, 2, &[5, 5, 5, 6, 6, 6]))), "5 6");
    let colour = png(Rgb, Eight, 2, &[1, 2, 3, 4, 5, 6]);
    assert_refused(&colour, "--select");
    assert_eq!(cells(&load_with(&colour, &select("green"))), "2 5");
}

#[test]
fn nodata_is_rounded_as_half_precision_cells_were() {
    // -10000, which is how -9999 is stored, then 0.1 and 1.
    let halves = npy("<f2", false, "1, 3", &[0xe2, 0xf0, 0x66, 0x2e, 0x00, 0x3c]);
    for (nodata, expected) in [(-9999.0, "# 0.0999755859375 1"), (0.1, "-10000 # 1")] {
        let options = options(|options| options.nodata = Some(nodata.into()));
        assert_eq!(cells(&load_with(&halves, &options)), expected);
    }
}

#[test]
fn the_lowest_double_is_nodata_even_when_its_digits_overflow() {
    let doubles = npy("<f8", false, "1, 2", &[f64::MIN, 1.0].map(f64::to_le_bytes).concat());
    let options = options(|options| options.nodata = "-1.79769313486232E+308".parse().ok());
    assert_eq!(cells(&load_with(doubles, &options)), "# 1");
}
