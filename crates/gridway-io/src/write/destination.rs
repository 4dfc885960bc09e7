//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, invalid};
use crate::source::extension;

/// Checks, before long work, that `path` can be written and is not the file `input`. It leaves nothing behind.
///
/// # Errors
/// The folder is missing or read-only, or `path` is a folder, a read-only file or the input.
pub fn check_destination(path: &Path, input: Option<&Path>) -> Result<(), Error> {
    if input.is_some_and(|input| is_same_file(path, input)) {
        return Err(invalid!(
            "{} is the input; choose another name for the output",
            path.display()
        ));
    }
    draft(&target(path)).map(drop).map_err(|source| Error::Write { path: path.to_owned(), source })
}

/// Writes a file through a draft beside it, which takes its name only once `content` has succeeded.
///
/// # Errors
/// `content` or the system failed. An earlier file of that name is then untouched.
pub fn write_atomically(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let write = || {
        let target = target(path);
        let mut out = BufWriter::with_capacity(1 << 16, draft(&target)?);
        content(&mut out)?;
        out.into_inner()?.persist(target)?;
        Ok(())
    };
    write().map_err(|source| Error::Write { path: path.to_owned(), source })
}

/// Where [`write_atomically`] keeps its draft of `path`, for a signal handler to remove.
#[doc(hidden)]
pub fn temporary_path(path: &Path) -> PathBuf {
    target(path).with_file_name(format!(".gridway-{}.tmp", std::process::id()))
}

/// The extension of `path`, which must be one of `known`.
pub(super) fn known_extension(
    path: &Path,
    what: &str,
    known: &[&'static str],
) -> Result<&'static str, Error> {
    let wanted = extension(path);
    known.iter().copied().find(|&known| known == wanted).ok_or_else(|| {
        invalid!(
            "cannot write {what} to {}: the extension picks the format, and may be .{}",
            path.display(),
            known.join(", .")
        )
    })
}

/// The file that a link leads to, so that the link survives.
fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            format!("the folder {} does not exist", folder.display()),
        ));
    }
    let earlier = fs::metadata(target).ok();
    match &earlier {
        Some(earlier) if earlier.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(earlier) if !earlier.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Some(earlier) if earlier.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    // Opening it here gives the draft a new file's usual permissions, not a temporary file's private ones.
    let create = |path: &Path| fs::File::options().write(true).create_new(true).open(path);
    let usual = temporary_path(target);
    let mut builder = tempfile::Builder::new();
    builder.prefix(usual.file_name().unwrap_or_default());
    // The usual name is taken only if another thread is writing, or a killed process had this one's id.
    let draft = builder
        .clone()
        .rand_bytes(0)
        .make_in(folder, create)
        .or_else(|_| builder.make_in(folder, create))?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    Ok(draft)
}

#[cfg(unix)]
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

#[cfg(not(unix))]
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
