//! `gridway stress`: runs a program against the engine, and shrinks the first input that it fails.

mod progress;
mod report;
mod runner;
mod shrink;
mod system;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use gridway::Route;

use super::case::Case;
use super::generate::{self, Input};
use super::problem::Problem;
use crate::error::{Error, Status};
use progress::Progress;
use report::Report;
use runner::{Ending, Run, RunError};
use system::Interrupt;

/// Shrinking stops after this long, with the smallest input so far.
const SHRINKING_TIME: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Args {
    /// The problem, such as boj-1981. `gridway judge` lists them
    problem: String,
    /// Repeat the run that printed this seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The seconds that one run of the program may take
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = generate::count_parser())]
    count: usize,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Your program and its arguments. It reads standard input, and runs with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

/// How a program failed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    WrongAnswer,
    Crash,
    Timeout,
    OutputLimit,
}

impl Verdict {
    /// Judges look only at the words of an output, not at the spaces around them.
    fn of(run: &Run, best: &Route) -> Option<Self> {
        match run.ending {
            Ending::Exited(status) if !status.success() => Some(Self::Crash),
            Ending::Exited(_) => {
                (run.stdout.trim() != best.value().to_string()).then_some(Self::WrongAnswer)
            }
            Ending::TimedOut => Some(Self::Timeout),
            Ending::Flooded => Some(Self::OutputLimit),
            Ending::Interrupted => None,
        }
    }

    /// The others cost too much a run, and a smaller input would only hide a slow program.
    fn is_worth_shrinking(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::Crash)
    }
}

struct Failure {
    verdict: Verdict,
    case: Case,
    best: Route,
    run: Run,
}

/// Why a search stopped before its end.
enum Halt {
    Interrupted,
    OutOfTime,
    Error(Error),
}

/// One run of `stress`.
struct Session<'a> {
    args: &'a Args,
    interrupt: &'a Interrupt,
    report: Report<'a>,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let problem = Problem::named(&args.problem)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let inputs = generate::suite(problem, args.count, seed);
    let interrupt = Interrupt::watch();
    let report = Report::new(problem, args, seed, &inputs);
    let mut session = Session { args, interrupt: &interrupt, report };

    let outcome = session.search(&inputs).and_then(|()| session.shrink());
    let Session { mut report, .. } = session;
    report.was_cut_short = outcome.is_err();
    let status = match outcome {
        Err(Halt::Error(error)) if report.failure.is_none() => Err(error),
        Err(_) if report.failure.is_none() => Err(Error::Input("interrupted".into())),
        _ => report.print(),
    };
    interrupt.obey();
    status
}

impl Session<'_> {
    /// Tries the inputs in order until one fails.
    fn search(&mut self, inputs: &[Input]) -> Result<(), Halt> {
        let mut progress = Progress::testing(inputs.len());
        for Input { case, .. } in inputs {
            progress.step(case.size());
            self.report.tried += 1;
            self.report.failure = self.test(case, self.args.timeout)?;
            if self.report.failure.is_some() {
                self.report.first_size = case.size();
                break;
            }
        }
        Ok(())
    }

    fn shrink(&mut self) -> Result<(), Halt> {
        let failure = self.report.failure.as_ref();
        let Some(first) = failure.filter(|failure| failure.verdict.is_worth_shrinking()) else {
            return Ok(());
        };
        // No candidate is larger than an input that has run, so one that takes far longer hangs.
        let patience = self.report.slowest.0 * 5 + Duration::from_secs(2);
        let (case, timeout) = (first.case.clone(), self.args.timeout.min(patience));
        let (started, mut progress, mut size) =
            (Instant::now(), Progress::shrinking(), case.size());
        let fails = shrink::shrink(self.report.problem, case, self.report.seed, |case| {
            if started.elapsed() > SHRINKING_TIME {
                return Err(Halt::OutOfTime);
            }
            progress.step(size);
            let found = self.test(case, timeout)?;
            let Some(smaller) = found.filter(|found| found.verdict.is_worth_shrinking()) else {
                return Ok(false);
            };
            (size, self.report.failure) = (case.size(), Some(smaller));
            Ok(true)
        });
        fails.map(drop)
    }

    fn test(&mut self, case: &Case, timeout: Duration) -> Result<Option<Failure>, Halt> {
        let best = self.report.problem.solve(case).map_err(|error| Halt::Error(error.into()))?;
        let (program, arguments) = (&self.args.command[0], &self.args.command[1..]);
        let run = match runner::run(program, arguments, &case.to_string(), timeout, self.interrupt)
        {
            Ok(Run { ending: Ending::Interrupted, .. }) => return Err(Halt::Interrupted),
            Ok(run) => run,
            Err(RunError::CannotStart(error)) => {
                return Err(Halt::Error(cannot_start(Path::new(program), &error)));
            }
            Err(RunError::Harness(error)) => return Err(Halt::Error(harness_error(error))),
        };
        self.report.slowest = self.report.slowest.max((run.time, case.size()));
        let verdict = Verdict::of(&run, &best);
        Ok(verdict.map(|verdict| Failure { verdict, case: case.clone(), best, run }))
    }
}

fn harness_error(source: io::Error) -> Error {
    Error::System { action: "set up a run of the program".into(), source }
}

fn cannot_start(program: &Path, error: &io::Error) -> Error {
    let name = program.display();
    let advice = match program.extension().and_then(|extension| extension.to_str()) {
        _ if !program.exists() && name.to_string().contains(' ') => {
            format!("No shell reads the command, so write it without quotes: -- {name}")
        }
        Some("py") => format!("Name the interpreter: -- python3 {name}"),
        Some("js") => format!("Name the interpreter: -- node {name}"),
        Some("java") => format!("Name the launcher: -- java {name}"),
        Some("c" | "cc" | "cpp" | "rs" | "kt" | "go") => {
            "Compile it first, and give the compiled program: -- ./a.out".to_owned()
        }
        _ if error.kind() == ErrorKind::NotFound
            && program.is_file()
            && program.components().count() == 1 =>
        {
            format!("For a program in this folder, write: -- ./{name}")
        }
        _ => "After --, give the command that runs your program: -- python3 solution.py".to_owned(),
    };
    Error::Input(format!("cannot start '{name}': {error}. {advice}"))
}
