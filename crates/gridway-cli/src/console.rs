//! Standard output for results; standard error for notes, warnings and errors.
//!
//! Text may hold `anstyle` colours: they are dropped unless the stream is a terminal and `NO_COLOR` is unset.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anstyle::{AnsiColor, Style};

use crate::error::Error;

/// Writes a result to standard output, buffered, and flushes it.
///
/// A reader that has gone away, as `head` does, is no error: the rest is dropped and the command goes on.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    print_to(anstream::stdout().lock(), write)
}

/// As [`print`], but much faster for long text that holds no colours.
pub(crate) fn print_plain(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    print_to(io::stdout().lock(), write)
}

fn print_to(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, stream);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(source) if source.kind() != ErrorKind::BrokenPipe => {
            Err(Error::System { action: "write to standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// Tells the user of a choice that was made for them.
pub(crate) fn note(message: impl Display) {
    remark("note", AnsiColor::Cyan, &message);
}

/// Tells the user that the result may not be what they meant.
pub(crate) fn warn(message: impl Display) {
    remark("warning", AnsiColor::Yellow, &message);
}

/// Passes on what was noticed while a file was read or written.
pub(crate) fn relay(notes: &[gridway_io::Note]) {
    for remark in notes {
        if remark.is_warning() { warn(remark) } else { note(remark) }
    }
}

/// Tells the user why there is no result.
pub(crate) fn error(message: impl Display) {
    remark("error", AnsiColor::Red, &message);
}

fn remark(label: &str, colour: AnsiColor, message: &dyn Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
