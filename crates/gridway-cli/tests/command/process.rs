//! Closed pipes, full disks and signals.

use std::process::Stdio;
#[cfg(unix)]
use std::{os::unix::process::ExitStatusExt, process::Command};

use crate::sandbox::Sandbox;
#[cfg(unix)]
use crate::sandbox::{Outcome, array, noise};

fn closed_pipe() -> Stdio {
    let (_, writer) = std::io::pipe().unwrap();
    writer.into()
}

#[test]
fn a_closed_pipe_changes_no_status_and_loses_no_file() {
    let sandbox = Sandbox::with("grid.txt", "1 nan 3\n4 5 6\n");
    let cases = [
        ("path minimax grid.txt -o route.csv", 0),
        ("path minimax grid.txt --json", 0),
        ("path minimax grid.txt --moves up", 1),
        ("path minimax grid.txt --start 9,9", 2),
        ("field minimax grid.txt -o field.npy", 0),
        ("info grid.txt", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("--nonsense", 2),
    ];
    for (line, expected) in cases {
        let status =
            sandbox.command(line).stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert_eq!(status.code(), Some(expected), "{line}");
    }
    assert_eq!(sandbox.files(), ["field.npy", "grid.txt", "route.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_printed_is_an_error() {
    let (sandbox, line) = (Sandbox::with("grid.txt", "1 2 3\n"), "path minimax grid.txt");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Outcome::of(line, sandbox.command(line).stdout(full).output().unwrap())
        .refused(&["standard output"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_earlier_file() {
    let sandbox = Sandbox::with("grid.npy", noise(200));
    for output in ["old.csv", "old.png"] {
        sandbox.write(output, "earlier");
        let script = format!("ulimit -f 8; exec \"$0\" field minimax grid.npy -o {output}");
        let mut limited = Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_gridway")]).current_dir(sandbox.path(""));
        Outcome::of(&script, limited.output().unwrap()).refused(&[output]);
        assert_eq!(sandbox.text(output), "earlier");
    }
    assert_eq!(sandbox.files(), ["grid.npy", "old.csv", "old.png"]);
}

#[cfg(unix)]
#[test]
fn a_signal_while_writing_leaves_no_trace() {
    let sandbox = Sandbox::with("row.npy", array("|u1", "1, 1000000", vec![1; 1_000_000]));
    let is_writing = || {
        sandbox.files().iter().any(|name| {
            sandbox.path(name).metadata().is_ok_and(|file| name.starts_with('.') && file.len() > 0)
        })
    };
    // A signal can come too late on a busy machine, and then the attempt shows nothing.
    for _ in 0..20 {
        sandbox.write("old.csv", "earlier");
        let mut child = sandbox
            .command("path min-sum row.npy -o old.csv")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while child.try_wait().unwrap().is_none() {
            if is_writing() {
                // SAFETY: `kill` takes no pointer, and the id is that of a child not yet waited for.
                unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
                break;
            }
        }
        let signal = child.wait().unwrap().signal();
        assert_eq!(sandbox.files(), ["old.csv", "row.npy"]);
        if sandbox.text("old.csv") == "earlier" {
            return assert_eq!(signal, Some(libc::SIGTERM));
        }
        assert_eq!(sandbox.text("old.csv").lines().count(), 1 + 1_000_000);
    }
    panic!("no attempt was stopped while it wrote");
}
