//! A cell of any type as its bits, so that the library's large reader of slices is compiled for 4 widths and not for
//! 10 types.

use hdf5_reader::{Datatype, H5Type};
use netcdf_reader::NcType;
use netcdf_reader::classic::data::NcReadType;

/// `T` is the unsigned integer of the cell's width. The library copies bytes straight into it.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Bits<T>(pub T);

/// The datatype of the unsigned integers that are stored as the numbers of `datatype` are.
fn unsigned(datatype: &Datatype) -> Datatype {
    match *datatype {
        Datatype::FixedPoint { size, byte_order, .. }
        | Datatype::FloatingPoint { size, byte_order } => {
            Datatype::FixedPoint { size, signed: false, byte_order }
        }
        _ => datatype.clone(),
    }
}

impl<T: H5Type> H5Type for Bits<T> {
    fn hdf5_type() -> Datatype {
        T::hdf5_type()
    }

    fn from_bytes(bytes: &[u8], datatype: &Datatype) -> hdf5_reader::error::Result<Self> {
        T::from_bytes(bytes, &unsigned(datatype)).map(Self)
    }

    fn element_size(datatype: &Datatype) -> usize {
        T::element_size(datatype)
    }

    fn decode_vec(
        raw: &[u8],
        datatype: &Datatype,
        count: usize,
    ) -> Option<hdf5_reader::error::Result<Vec<Self>>> {
        let words = T::decode_vec(raw, &unsigned(datatype), count)?;
        Some(words.map(|words| words.into_iter().map(Self).collect()))
    }

    fn native_copy_compatible(datatype: &Datatype) -> bool {
        T::native_copy_compatible(&unsigned(datatype))
    }
}

/// The library asks for this too, though only a classic file would use it.
impl<T: NcReadType> NcReadType for Bits<T> {
    fn nc_type() -> NcType {
        T::nc_type()
    }

    fn from_be_bytes(bytes: &[u8]) -> netcdf_reader::Result<Self> {
        T::from_be_bytes(bytes).map(Self)
    }

    fn element_size() -> usize {
        T::element_size()
    }
}
