//! The files that the commands for learners write.

use std::path::{Path, PathBuf};

use gridway_job::extension_among;
use gridway_picture::{Picture, PictureFormat};

use crate::error::Error;
use crate::interrupt;

/// A place where a lesson's picture can be written.
pub(crate) struct PictureFile {
    path: PathBuf,
    format: PictureFormat,
}

impl PictureFile {
    /// Checks the extension and the folder, and that `path` is not the input.
    pub fn new(path: &Path, input: Option<&Path>) -> Result<Self, Error> {
        let extension = extension_among(path, PictureFormat::EXTENSIONS)?;
        check_destination(path, input)?;
        let format = PictureFormat::of_extension(extension).expect("it is one of EXTENSIONS");
        Ok(Self { path: path.into(), format })
    }

    pub fn write(&self, picture: &Picture) -> Result<(), Error> {
        let bytes = picture.draw(self.format)?;
        Ok(interrupt::writing(&self.path, || {
            gridway_io::write_atomically(&self.path, |out| out.write_all(&bytes))
        })?)
    }
}

/// Checks that `path` can be written and is not the input, which may be a file redirected to standard input.
pub(crate) fn check_destination(path: &Path, input: Option<&Path>) -> Result<(), Error> {
    let input = input.map(PathBuf::from).or_else(redirected_file);
    Ok(interrupt::writing(path, || gridway_io::check_destination(path, input.as_deref()))?)
}

/// A name for the file behind standard input, in case there is one.
#[cfg(not(windows))]
pub(crate) fn redirected_file() -> Option<PathBuf> {
    Some("/dev/stdin".into())
}

#[cfg(windows)]
pub(crate) fn redirected_file() -> Option<PathBuf> {
    use std::os::windows::ffi::OsStringExt;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Storage::FileSystem::{
        FILE_TYPE_DISK, GetFileType, GetFinalPathNameByHandleW,
    };

    const LONGEST_PATH: u32 = 1 << 15;
    let (input, mut name) = (std::io::stdin().as_raw_handle(), vec![0; LONGEST_PATH as usize]);
    // SAFETY: both calls fail on a handle that is not open, and `name` has the length that is given.
    let length = unsafe {
        // Asking a pipe for its name can block.
        (GetFileType(input) == FILE_TYPE_DISK)
            .then(|| GetFinalPathNameByHandleW(input, name.as_mut_ptr(), LONGEST_PATH, 0))?
    };
    let name = name.get(..length as usize).filter(|name| !name.is_empty())?;
    Some(std::ffi::OsString::from_wide(name).into())
}
