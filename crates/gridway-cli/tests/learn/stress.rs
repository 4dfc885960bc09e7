use serde_json::Value;

use crate::{Outcome, PYTHON_NAME, answer_of, finish, gridway, program, run};

pub fn stress(flags: &str, line: &str) -> Outcome {
    finish(gridway(&format!("stress {flags} --")).args(program(line)), "")
}

pub fn report(outcome: Outcome, status: i32) -> Value {
    serde_json::from_str(&outcome.with_status(status).stdout).unwrap()
}

/// Checks that a mistake is caught and shrunk to within one of `smallest`, and that the reported
/// answers are those of a right and of the wrong program.
#[track_caller]
fn catches(problem: &str, mistake: &str, verdict: &str, smallest: usize) {
    let wrong = format!("solver.py {problem} {mistake}");
    let found = report(stress(&format!("{problem} --seed 1 --timeout 60 --json"), &wrong), 1);
    let input = found["input"].as_str().unwrap();
    let size: usize = input.lines().next().unwrap().parse().unwrap();
    assert!((smallest..=smallest + 1).contains(&size), "{input}");
    assert_eq!(found["verdict"], verdict);
    assert_eq!(found["expected"], answer_of(&format!("solver.py {problem}"), input));
    assert_eq!(found["actual"], answer_of(&wrong, input));
    assert_ne!(found["actual"], found["expected"]);
    assert_eq!(run(&format!("judge {problem}"), input).with_status(0).stderr, "");
}

macro_rules! mistakes {
    ($($test:ident: $problem:literal, $mistake:literal, $verdict:literal, $smallest:literal;)*) => {
        $(#[test]
        fn $test() {
            catches($problem, $mistake, $verdict, $smallest);
        })*
    };
}

mistakes! {
    right_and_down_only: "boj-1981", "right-and-down", "wrong-answer", 5;
    one_best_range_a_cell: "boj-1981", "one-range", "wrong-answer", 3;
    bisecting_the_lower_bound: "boj-1981", "bisected-low", "wrong-answer", 2;
    a_bound_off_by_one: "boj-1981", "stops-at-199", "wrong-answer", 2;
    a_start_outside_the_window: "boj-1981", "start-unchecked", "wrong-answer", 2;
    steps_that_are_not_allowed: "codetree-minimax", "four-directions", "wrong-answer", 5;
    greedy_choice: "boj-1932", "greedy", "wrong-answer", 3;
    a_wrong_first_row: "codetree-max-sum", "first-row", "wrong-answer", 3;
    forgetting_n_1: "codetree-maximin", "needs-two-rows", "crash", 1;
}

#[test]
fn the_report_shows_input_answers_and_route_and_its_seed_repeats_it() {
    let wrong = "solver.py codetree-minimax needs-two-rows";
    let first = stress("codetree-minimax", wrong).with_status(1);
    first.says(&["Crash at N = 1: the program ended with exit status 1", "Input 1 1 Expected 1"]);
    first.says(&["Yours (no output)", "IndexError: list index out of range", "1 | [1] (1,1)"]);

    let wrong = "solver.py boj-1981 start-unchecked";
    let first = stress("boj-1981", wrong).with_status(1);
    let seed = first.stdout.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(stress(&format!("boj-1981 --seed {seed}"), wrong).stdout, first.stdout);
}

#[test]
fn extra_output_is_a_wrong_answer_with_a_hint() {
    let outcome = stress("codetree-max-sum --seed 1", "unruly.py chatter").with_status(1);
    outcome.says(&["Wrong answer at N = 1", "Yours reading 1", "a judge allows no other output"]);
}

#[test]
fn a_flood_is_stopped() {
    let found = report(stress("boj-1932 --timeout 120 --json", "unruly.py flood"), 1);
    assert_eq!(found["verdict"], "output-limit");
    assert!(found["actual"].as_str().unwrap().len() < 40_000);
}

#[test]
fn a_crash_shows_the_end_of_standard_error_as_text() {
    let outcome = stress("boj-1932", "unruly.py flood-errors").with_status(1);
    outcome.says(&["exit status 3", "noise \\u{1b}[2Jthe last words"]);
    assert!(outcome.stdout.lines().count() < 40);
}

#[test]
fn errors_in_the_korean_code_page_are_readable() {
    stress("boj-1932", "unruly.py cp949").with_status(1).says(&["인덱스가 범위를 벗어났습니다"]);
}

#[test]
fn python_prints_any_letter_whatever_the_code_page() {
    stress("boj-1932", "unruly.py korean").with_status(1).says(&["Wrong answer", "Yours 답"]);
}

#[test]
fn input_that_is_never_read_blocks_nothing() {
    // With one input, it is the largest, and far more than a pipe holds.
    let found = report(stress("boj-1932 --count 1 --json", "unruly.py ignore-input"), 1);
    assert_eq!([&found["input"], &found["actual"]], ["1\n0\n", "-1"]);
}

#[test]
fn a_command_that_cannot_start_is_bad_usage() {
    run("stress boj-1981 -- no-such-program", "").refuses("cannot start 'no-such-program'");
    run("stress boj-1981 -- solution.py", "").refuses(&format!("-- {PYTHON_NAME} solution.py"));
    finish(gridway("stress boj-1981 --").arg("python3 a.py"), "").refuses("without quotes");
    run("stress boj-1981 --timeout 0 -- true", "").refuses("seconds above 0");
}

mod processes {
    use std::path::Path;
    use std::process::Command;
    use std::time::Duration;

    use tempfile::NamedTempFile;

    use super::*;

    fn unruly(flags: &str, how: &str, ids: &Path) -> Command {
        let mut command = gridway(&format!("stress boj-1932 --json {flags} --"));
        command.args(program(&format!("unruly.py {how}"))).arg(ids);
        command
    }

    #[track_caller]
    fn eventually(is_true: impl Fn() -> bool) {
        let pause = || std::thread::sleep(Duration::from_millis(20));
        assert!((0..3000).any(|_| is_true() || (pause(), false).1));
    }

    #[track_caller]
    fn assert_all_ended(ids: &Path) {
        let ids = std::fs::read_to_string(ids).unwrap();
        assert!(!ids.is_empty());
        for id in ids.split_whitespace() {
            eventually(|| has_ended(id));
        }
    }

    /// An orphan stays a zombie where nothing reaps it.
    #[cfg(unix)]
    fn has_ended(id: &str) -> bool {
        let state = finish(Command::new("ps").args(["-o", "stat=", "-p", id]), "").stdout;
        state.trim().is_empty() || state.trim().starts_with('Z')
    }

    #[cfg(windows)]
    fn has_ended(id: &str) -> bool {
        use windows_sys::Win32::Foundation::{CloseHandle, WAIT_OBJECT_0};
        use windows_sys::Win32::System::Threading::{
            OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject,
        };

        // SAFETY: no call takes a pointer, and the handle is used only while it is open.
        unsafe {
            let process = OpenProcess(PROCESS_SYNCHRONIZE, 0, id.parse().unwrap());
            if process.is_null() {
                return true;
            }
            let state = WaitForSingleObject(process, 0);
            CloseHandle(process);
            state == WAIT_OBJECT_0
        }
    }

    #[test]
    fn a_hang_is_a_time_out_and_ends_with_its_children() {
        let ids = NamedTempFile::new().unwrap();
        let found = report(finish(&mut unruly("--timeout 3", "hang", ids.path()), ""), 1);
        assert_eq!(found["verdict"], "timeout");
        assert!(found["input"].as_str().unwrap().starts_with("1\n"));
        assert_all_ended(ids.path());
    }

    #[test]
    fn children_that_are_left_running_are_ended() {
        let ids = NamedTempFile::new().unwrap();
        let found = report(finish(&mut unruly("--timeout 100", "leave-child", ids.path()), ""), 1);
        assert_eq!([&found["verdict"], &found["actual"]], ["wrong-answer", "-1"]);
        assert_all_ended(ids.path());
    }

    // On Windows, Ctrl-C would reach every process of the console, the tests too.
    #[cfg(unix)]
    #[test]
    fn ctrl_c_ends_the_program_and_its_children() {
        use std::os::unix::process::{CommandExt, ExitStatusExt};
        use std::process::Stdio;

        let ids = NamedTempFile::new().unwrap();
        let mut command = unruly("--timeout 100", "hang", ids.path());
        // A test run in the background inherits an ignored SIGINT, which the command would respect.
        // SAFETY: `signal` may be called between `fork` and `exec`, and takes no handler of ours.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut gridway = command.stdout(Stdio::null()).spawn().unwrap();
        eventually(|| ids.as_file().metadata().unwrap().len() > 0);
        // SAFETY: `kill` takes no pointer, and the id is that of a child that is not yet reaped.
        unsafe { libc::kill(gridway.id() as libc::pid_t, libc::SIGINT) };
        assert_eq!(gridway.wait().unwrap().signal(), Some(libc::SIGINT));
        assert_all_ended(ids.path());
    }
}
