//! Floats of 16 bits, which are held as f32.

use gridway::Value;

use crate::cells::Buffer;

const LARGEST: f64 = 65_504.0;

#[inline]
pub(crate) fn to_f32(bits: u16) -> f32 {
    /// 2¹¹², which moves an exponent from the one type's bias to the other's.
    const REBIAS: f32 = (1_u128 << 112) as f32;
    let (sign, size) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff) << 13);
    let size = match bits & 0x7c00 {
        0x7c00 => size | f32::INFINITY.to_bits(),
        _ => (f32::from_bits(size) * REBIAS).to_bits(),
    };
    f32::from_bits(sign | size)
}

/// The nearest number that 16 bits hold.
pub(crate) fn nearest(number: f64) -> f64 {
    rounded(number, f64::round_ties_even)
}

fn rounded(number: f64, round: fn(f64) -> f64) -> f64 {
    let exponent = (number.abs().to_bits() >> 52) as i32 - 1023;
    let spacing = 2_f64.powi(exponent.clamp(-14, 15) - 10);
    let held = round(number / spacing) * spacing;
    if held.abs() > LARGEST { f64::INFINITY.copysign(held) } else { held }
}

/// They cannot hold a nodata value such as -9999. This gives its very value to the cells that hold what `round` makes
/// of it.
pub(crate) fn match_nodata(cells: &mut Buffer, nodata: Option<Value>, round: fn(f64) -> f64) {
    let Some(nodata) = nodata.map(Value::to_f64) else { return };
    let stored = rounded(nodata, round) as f32;
    for cell in
        cells.slice_mut::<f32>().iter_mut().filter(|cell| **cell == stored && stored.is_finite())
    {
        *cell = nodata as f32;
    }
}

#[test]
fn each_finite_half_is_its_own_nearest_and_ties_go_to_the_even_one() {
    assert_eq!([0x0001, 0x3c00, 0xc000].map(to_f32), [1.0 / (1 << 24) as f32, 1.0, -2.0]);
    assert_eq!([0x7bff, 0xfc00].map(to_f32), [LARGEST as f32, f32::NEG_INFINITY]);
    assert!(to_f32(0x7c01).is_nan());
    for bits in 0..0x7bff {
        let [low, high] = [bits, bits + 1].map(|bits| f64::from(to_f32(bits)));
        assert_eq!(nearest(-low), -low);
        assert_eq!(nearest(low.midpoint(high)), if bits % 2 == 0 { low } else { high });
    }
    assert_eq!([65_519.0, 65_520.0].map(nearest), [LARGEST, f64::INFINITY]);
}
