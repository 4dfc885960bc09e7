//! NIfTI-1 and NIfTI-2 images in one file. The first index varies fastest, so it runs along the columns.
//!
//! The header is read here: the `nifti` crate has no NIfTI-2, needs `nalgebra` to place an image, and copies the cells.

use gridway::CellType;

use crate::Format;
use crate::cells::Cells;
use crate::content::{Content, Reading};
use crate::error::{Result, invalid, unsupported};
use crate::message;
use crate::messages::Setting;
use crate::options::shape_text;
use crate::placement::Placement;

/// The code of each type of cell.
pub const DATATYPES: [(u64, CellType); 10] = {
    use CellType::*;
    [
        (2, U8),
        (4, I16),
        (8, I32),
        (16, F32),
        (64, F64),
        (256, I8),
        (512, U16),
        (768, U32),
        (1024, I64),
        (1280, U64),
    ]
};

/// The description of an image that we wrote with no marker in its gaps. The format has no field for a nodata value.
pub const ALL_DATA: &[u8] = b"Gridway: no number marks missing data\0";

/// Where a version keeps its fields, and the bytes of its numbers.
pub struct Layout {
    pub size: usize,
    pub magic: usize,
    /// Of a side, of a transform's code, and of a float.
    widths: [usize; 3],
    pub sides: usize,
    pub datatype: usize,
    pub voxel_sizes: usize,
    pub data_start: usize,
    pub slope: usize,
    pub description: usize,
    /// The code of the units, and its bytes.
    pub units: (usize, usize),
    /// The codes of the two transforms, then the quaternion and its origin, then the matrix.
    pub transforms: usize,
}

const LAYOUTS: [Layout; 2] = [
    Layout {
        size: 348,
        magic: 344,
        widths: [2, 2, 4],
        sides: 40,
        datatype: 70,
        voxel_sizes: 76,
        data_start: 108,
        slope: 112,
        description: 148,
        units: (123, 1),
        transforms: 252,
    },
    Layout {
        size: 540,
        magic: 4,
        widths: [8, 4, 8],
        sides: 16,
        datatype: 12,
        voxel_sizes: 104,
        data_start: 168,
        slope: 176,
        description: 240,
        units: (500, 4),
        transforms: 344,
    },
];

pub const VERSION_1: &Layout = &LAYOUTS[0];

/// The layout, and whether numbers are big-endian, by the header's size, which it opens with.
fn layout(bytes: &[u8]) -> Option<(&'static Layout, bool)> {
    let size = *bytes.first_chunk::<4>()?;
    [(u32::from_le_bytes(size), false), (u32::from_be_bytes(size), true)].into_iter().find_map(
        |(size, is_big_endian)| {
            Some((LAYOUTS.iter().find(|layout| layout.size == size as usize)?, is_big_endian))
        },
    )
}

pub fn recognises(bytes: &[u8]) -> bool {
    layout(bytes).is_some()
}

struct Header<'a> {
    bytes: &'a [u8],
    layout: &'static Layout,
    is_big_endian: bool,
}

impl Header<'_> {
    fn unsigned(&self, at: usize, width: usize) -> u64 {
        let (bytes, shift_in) = (self.bytes[at..at + width].iter(), |number: u64, &byte: &u8| {
            number << 8 | u64::from(byte)
        });
        if self.is_big_endian { bytes.fold(0, shift_in) } else { bytes.rev().fold(0, shift_in) }
    }

    fn floats<const N: usize>(&self, at: usize) -> [f64; N] {
        std::array::from_fn(|index| match self.layout.widths[2] {
            4 => f32::from_bits(self.unsigned(at + 4 * index, 4) as u32).into(),
            _ => f64::from_bits(self.unsigned(at + 8 * index, 8)),
        })
    }

    /// The grid's shape, and the number of such grids.
    fn shape(&self) -> Result<(Vec<usize>, usize)> {
        let width = self.layout.widths[0];
        let side = |index: usize| {
            usize::try_from(self.unsigned(self.layout.sides + index * width, width))
                .unwrap_or(usize::MAX)
        };
        let axes = side(0);
        if !(1..=7).contains(&axes) {
            return Err(invalid!("the NIfTI header is damaged: it claims {axes} axes"));
        }
        Ok((
            (1..=3).rev().map(|axis| if axis <= axes { side(axis) } else { 1 }).collect(),
            (4..=axes).map(side).fold(1, usize::saturating_mul),
        ))
    }

    fn cell_type(&self) -> Result<CellType> {
        let code = self.unsigned(self.layout.datatype, 2);
        let what = match code {
            _ if let Some((_, kind)) = DATATYPES.into_iter().find(|&(own, _)| own == code) => {
                return Ok(kind);
            }
            32 | 1792 | 2048 => "complex numbers",
            128 | 2304 => "colours",
            _ => &format!("cells of type {code}"),
        };
        Err(unsupported!("the image holds {what}; save it as integers or floats of up to 64 bits"))
    }

    fn data_start(&self) -> usize {
        let stated = match self.layout.widths[2] {
            4 => self.floats::<1>(self.layout.data_start)[0] as usize,
            _ => usize::try_from(self.unsigned(self.layout.data_start, 8)).unwrap_or(usize::MAX),
        };
        // Four bytes after the header say whether extensions follow.
        stated.max(self.layout.size + 4)
    }

    /// The first voxel's centre and the steps from it: by the matrix, else the quaternion, else the voxel sizes alone.
    fn affine(&self) -> ([f64; 3], [[f64; 3]; 3]) {
        let Layout { transforms, widths: [_, code_width, float_width], .. } = *self.layout;
        let [has_quaternion, has_matrix] =
            [0, 1].map(|index| self.unsigned(transforms + index * code_width, code_width) > 0);
        let numbers = transforms + 2 * code_width;
        if has_matrix {
            let rows = [0, 1, 2].map(|row| self.floats::<4>(numbers + (6 + 4 * row) * float_width));
            return (rows.map(|row| row[3]), rows.map(|[x, y, z, _]| [x, y, z]));
        }
        let [handedness, sizes @ ..] = self.floats::<4>(self.layout.voxel_sizes);
        let mut sizes = sizes.map(|size| if size == 0.0 { 1.0 } else { size.abs() });
        let [b, c, d, x, y, z] = if has_quaternion { self.floats(numbers) } else { [0.0; 6] };
        if has_quaternion && handedness < 0.0 {
            sizes[2] = -sizes[2];
        }
        ([x, y, z], rotation([b, c, d]).map(|row| [0, 1, 2].map(|axis| row[axis] * sizes[axis])))
    }

    fn placement(&self) -> Placement {
        let (first, steps) = self.affine();
        Placement::from_affine(["x", "y", "z"].map(str::to_owned).to_vec(), &first, steps)
    }

    fn unit(&self) -> &'static str {
        let (at, width) = self.layout.units;
        ["", "m", "mm", "µm"].get(self.unsigned(at, width) as usize & 7).unwrap_or(&"")
    }
}

/// The matrix of the unit quaternion with this vector part.
fn rotation(vector: [f64; 3]) -> [[f64; 3]; 3] {
    // In single precision, a half turn leaves a scalar part that is only rounding.
    let squared: f64 = vector.iter().map(|part| part * part).sum();
    let (a, [b, c, d]) = match 1.0 - squared {
        rest if rest < 4e-7 => (0.0, vector.map(|part| part / squared.sqrt())),
        rest => (rest.sqrt(), vector),
    };
    [
        [a * a + b * b - c * c - d * d, 2.0 * (b * c - a * d), 2.0 * (b * d + a * c)],
        [2.0 * (b * c + a * d), a * a + c * c - b * b - d * d, 2.0 * (c * d - a * b)],
        [2.0 * (b * d - a * c), 2.0 * (c * d + a * b), a * a + d * d - b * b - c * c],
    ]
}

pub fn read(reading: &mut Reading) -> Result<Content> {
    let source = reading.source;
    let (layout, is_big_endian) = layout(source)
        .filter(|(layout, _)| layout.size <= source.len())
        .ok_or_else(|| invalid!("the NIfTI header is cut short"))?;
    if !source[layout.magic..].starts_with(b"n+") {
        return Err(unsupported!(
            r#"an image in a .hdr and an .img cannot be read; make them one file in Python with `nibabel.save(nibabel.load("FILE"), "image.nii")`"#
        ));
    }
    let header = Header { bytes: source, layout, is_big_endian };
    let ((shape, volumes), kind, start) =
        (header.shape()?, header.cell_type()?, header.data_start());
    let size = shape.iter().fold(kind.size(), |size, &side| size.saturating_mul(side));
    let held = source.len().saturating_sub(start);
    if volumes == 0 || size.saturating_mul(volumes) > held {
        let claim = shape_text(&shape)
            + &if volumes == 1 { String::new() } else { format!(" × {volumes}") };
        return Err(invalid!(
            "the image is cut short or damaged: its header claims {claim} cells, but {held} bytes follow"
        ));
    }
    reading.options.admit(&shape)?;
    let volume = reading.options.selected_number("volume", volumes)?;
    if volume.is_none() && volumes > 1 {
        reading.note(message![
            "read the first of {volumes} volumes; ",
            Setting::SELECT,
            " chooses another"
        ]);
    }
    let start = start + volume.unwrap_or(0) * size;
    let cells = Cells::stored(
        kind,
        source,
        start..start + size,
        is_big_endian != cfg!(target_endian = "big"),
    )?;
    let mut content = Content {
        placement: Some(header.placement()),
        axis_units: vec![header.unit().into(); 3],
        ..Content::new(Format::Nifti, shape, cells)
    };
    content.encoding.seeks_markers = !source[layout.description..].starts_with(ALL_DATA);
    // A slope of 0 or NaN means that there is none.
    let [slope, intercept] = header.floats(layout.slope);
    if slope != 0.0 && slope.is_finite() {
        content.encoding.scale = [slope, if intercept.is_finite() { intercept } else { 0.0 }];
    }
    Ok(content)
}
