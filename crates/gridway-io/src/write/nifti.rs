//! A grid as a NIfTI-1 image in one file, in native byte order.

use std::io::{self, Write};

use bytemuck::NoUninit;

use crate::Dataset;
use crate::error::{Result, invalid};
use crate::formats::nifti::{ALL_DATA, DATATYPES, VERSION_1};
use crate::interpret::is_usual_marker;
use crate::values::Values;

/// The code of a transform to the coordinates of another image.
const ALIGNED: i16 = 2;

pub fn check(dataset: &Dataset) -> Result<()> {
    match dataset.shape().iter().find(|&&side| i16::try_from(side).is_err()) {
        Some(side) => Err(invalid!(
            "a NIfTI image has at most 32,767 cells a side, but this grid has {side}; write .tif or .npy"
        )),
        None => Ok(()),
    }
}

pub fn write(out: &mut dyn Write, values: &Values, dataset: &Dataset) -> io::Result<()> {
    fn put<T: NoUninit>(header: &mut [u8], at: usize, fields: &[T]) {
        header[at..][..size_of_val(fields)].copy_from_slice(bytemuck::cast_slice(fields));
    }
    // Four bytes after the header say that no extension follows.
    let (layout, header) = (VERSION_1, &mut [0; VERSION_1.size + 4]);
    let mut sides = [values.shape.len() as i16, 1, 1, 1, 1, 1, 1, 1];
    sides[1..]
        .iter_mut()
        .zip(values.shape.iter().rev())
        .for_each(|(slot, &side)| *slot = side as i16);
    let (code, _) =
        DATATYPES.into_iter().find(|&(_, kind)| kind == values.kind).expect("each type has a code");
    put(header, 0, &[layout.size as i32]);
    put(header, layout.sides, &sides);
    put(header, layout.datatype, &[code as i16, 8 * values.kind.size() as i16]);
    put(header, layout.voxel_sizes, &[1.0_f32; 8]);
    put(header, layout.data_start, &[layout.size as f32 + 4.0]);
    put(header, layout.slope, &[1.0_f32]);
    put(header, layout.magic, b"n+1");
    if !values.gap.is_some_and(is_usual_marker) {
        put(header, layout.description, ALL_DATA);
    }
    if let Some(placement) = &dataset.content.placement {
        let sizes: Vec<_> = placement.sides().into_iter().map(|side| side as f32).collect();
        put(header, layout.voxel_sizes + 4, &sizes);
        put(header, layout.transforms, &[0, ALIGNED]);
        // The matrix comes after the two codes, and the six numbers of a quaternion and its origin.
        put(
            header,
            layout.transforms + 28,
            &placement.affine().map(|row| row.map(|entry| entry as f32)),
        );
    }
    header[layout.units.0] = match dataset.coordinate_unit(values.shape.len() - 1) {
        Some("m") => 1,
        Some("mm") => 2,
        Some("µm") => 3,
        _ => 0,
    };
    out.write_all(header)?;
    values.write_binary(out)
}
