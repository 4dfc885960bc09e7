//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::bytes::Rewindable;
use crate::error::{Error, invalid, unwritten};
use crate::memory;

/// Checks, before long work, that `path` can be written and is not the file `input`. It leaves nothing behind.
///
/// # Errors
/// The folder is missing or read-only, or `path` is a folder, a read-only file or the input.
pub fn check_destination(path: &Path, input: Option<&Path>) -> Result<(), Error> {
    if input.is_some_and(|input| is_same_destination(path, input)) {
        return Err(invalid!(format!(
            "{} is the input; choose another name for the output",
            path.display()
        )));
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
    save(path, |out| content(out).map_err(unwritten))
}

/// As [`write_atomically`], for a writer of this crate.
///
/// # Errors
/// As there.
pub fn save<T>(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    save_rewinding(path, |out| content(out))
}

pub(super) fn save_rewinding<T>(
    path: &Path,
    content: impl FnOnce(&mut dyn Rewindable) -> Result<T, Error>,
) -> Result<T, Error> {
    const BUFFER: usize = 1 << 16;
    let write = || {
        memory::ensure_room(BUFFER)?;
        let target = target(path);
        // Apart from its name, the file gives errors that do not mention the draft.
        let (file, name) = draft(&target).map_err(unwritten)?.into_parts();
        let mut out = BufWriter::with_capacity(BUFFER, file);
        let written = content(&mut out)?;
        drop(out.into_inner().map_err(|error| unwritten(error.into_error()))?);
        name.persist(target).map_err(|error| unwritten(error.error))?;
        Ok(written)
    };
    write().map_err(|error| match error {
        Error::Write { source, .. } => Error::Write { path: path.to_owned(), source },
        other => other,
    })
}

/// Where [`write_atomically`] keeps its draft of `path`, for a signal handler to remove.
pub fn temporary_path(path: &Path) -> PathBuf {
    target(path).with_file_name(format!(".gridway-{}.tmp", std::process::id()))
}

/// Whether writing to one path would replace the file of the other, which need not exist yet.
pub fn is_same_destination(one: &Path, other: &Path) -> bool {
    let resolved = |path| {
        let target = target(path);
        let name = target.file_name()?;
        // These systems' disks ignore case, as a rule.
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        let name = if ignores_case { name.to_ascii_lowercase() } else { name.to_owned() };
        Some(fs::canonicalize(folder_of(&target)).ok()?.join(name))
    };
    is_same_file(one, other) || resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a link leads to, even if it is yet to be made, so that the link survives.
fn target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    fs::canonicalize(path).unwrap_or_else(|_| {
        std::iter::successors(Some(path.to_owned()), follow)
            .take(MOST_LINKS)
            .last()
            .unwrap_or_default()
    })
}

fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    if !folder.is_dir() {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            format!("the folder {} does not exist", folder.display()),
        ));
    }
    if target.is_symlink() {
        return Err(io::Error::other("its links run in a circle"));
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
        // Windows will not replace a file that another program holds, even one that lets others write.
        #[cfg(windows)]
        Some(_) => {
            use std::os::windows::fs::OpenOptionsExt;
            const WRITE_AND_DELETE: u32 = 0x4001_0000;
            fs::File::options().access_mode(WRITE_AND_DELETE).open(target)?;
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
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

#[cfg(not(unix))]
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
