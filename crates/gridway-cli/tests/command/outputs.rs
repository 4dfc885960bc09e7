//! Outputs are checked first, and are written whole or not at all.

use std::fs::File;

use crate::sandbox::{Outcome, Sandbox, array, text};

const GRID: &str = "1 4 3\n3 9 5\n8 4 2\n";

#[test]
fn one_run_writes_several_files() {
    let sandbox = Sandbox::with("grid.txt", GRID);
    let printed =
        sandbox.run("path minimax grid.txt --json -o a.csv -o a.json -o a.svg -o A.PNG").done();
    assert_eq!(sandbox.files(), ["A.PNG", "a.csv", "a.json", "a.svg", "grid.txt"]);
    assert_eq!(sandbox.text("a.json"), printed);
    assert_eq!(sandbox.text("a.csv").lines().count(), 1 + 5);
}

#[test]
fn a_field_reads_back_from_every_format() {
    let sandbox = Sandbox::with("grid.txt", GRID);
    for name in ["f.npy", "f.txt", "f.csv", "f.tsv", "f.tif", "f.asc"] {
        sandbox.run(&format!("field min-sum grid.txt -o {name}")).done();
        let info = sandbox.run(&format!("info {name} --json")).json();
        assert_eq!(
            [&info["low"], &info["high"]].map(|value| value.as_f64()),
            [Some(1.0), Some(16.0)],
            "{name}"
        );
    }
}

#[test]
fn outputs_are_checked_before_the_input_is_read() {
    let sandbox = Sandbox::new();
    for (command, good) in [("path", "a.csv"), ("field", "a.npy")] {
        let run =
            |bad: &str| sandbox.run(&format!("{command} minimax missing.txt -o {good} -o {bad}"));
        run("a.pdf").refused(&["a.pdf", ".svg"]);
        run("a").refused(&["extension"]);
        run("nowhere/a.csv").refused(&["nowhere"]);
        run("nowhere/a.png").refused(&["nowhere"]);
    }
    assert!(sandbox.files().is_empty());
}

#[test]
fn the_input_is_never_written_over() {
    let sandbox = Sandbox::with("grid.csv", GRID);
    for line in ["path minimax grid.csv -o grid.csv", "field minimax grid.csv -o ./grid.csv"] {
        sandbox.run(line).refused(&["input"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("grid.csv", sandbox.path("link.svg")).unwrap();
        sandbox.run("path minimax grid.csv -o link.svg").refused(&["input"]);
    }
    assert_eq!(sandbox.text("grid.csv"), GRID);
}

#[test]
fn a_file_redirected_to_standard_input_is_never_written_over() {
    for (line, name, content) in
        [("field minimax -o", "grid.csv", GRID), ("explain boj-1981 -o", "in.svg", "2 1 2 3 4")]
    {
        let (sandbox, line) = (Sandbox::with(name, content), format!("{line} {name}"));
        let redirected =
            sandbox.command(&line).stdin(File::open(sandbox.path(name)).unwrap()).output();
        Outcome::of(&line, redirected.unwrap()).refused(&["input", "choose another name"]);
        assert_eq!(sandbox.text(name), content);
    }
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_refused_before_the_input_is_read() {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_READ, FILE_SHARE_WRITE};

    let sandbox = Sandbox::with("held.csv", "earlier");
    // As Excel opens it, and as Python and C do.
    for shared in [FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE] {
        let _held =
            File::options().read(true).share_mode(shared).open(sandbox.path("held.csv")).unwrap();
        sandbox.run("path minimax missing.txt -o held.csv").refused(&["held.csv"]);
    }
    assert_eq!((sandbox.text("held.csv"), sandbox.files().len()), ("earlier".into(), 1));
}

#[test]
fn a_run_that_fails_leaves_an_earlier_file_as_it_was() {
    let sandbox = Sandbox::with("old.csv", "earlier");
    sandbox.feed("path minimax -o old.csv", text("1 nan 1")).found_no_route();
    sandbox.feed("field minimax --start 5,5 -o old.csv", GRID).refused(&["5,5"]);
    assert_eq!((sandbox.text("old.csv"), sandbox.files().len()), ("earlier".into(), 1));
}

#[test]
fn an_output_that_fails_does_not_cost_the_others() {
    let sandbox = Sandbox::with("old.npy", "earlier");
    let wide = array("<i8", "1, 3", [i64::MAX - 1, -1, 5].map(i64::to_le_bytes).as_flattened());
    sandbox.feed("field minimax --nodata -1 -o old.npy -o new.csv", wide).refused(&["--fill"]);
    assert_eq!(sandbox.files(), ["new.csv", "old.npy"]);
    assert_eq!(sandbox.text("old.npy"), "earlier");
}
