//! A question with its file, as the command line gives them.

use std::ffi::OsString;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use gridway::Objective;
use gridway_io::Remedy;
use gridway_job::settings::{Row, SITES};
use gridway_job::{File, Given, Job, Layer, Question, Task};

use super::flags::{self, FILE};
use crate::console::{self, noting};
use crate::error::Error;
use crate::outputs::redirected_file;

pub(crate) struct Request {
    task: Task,
    file: Option<PathBuf>,
    values: Vec<(&'static Row, Given)>,
}

impl Request {
    pub fn new(task: Task, matches: &ArgMatches) -> Self {
        let file = matches.get_one::<OsString>(FILE).map(PathBuf::from);
        Self { task, file, values: flags::values(task, matches) }
    }

    /// The input file, or `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != "-")
    }

    /// The first flag that was given, without its dashes.
    pub fn first_flag(&self) -> Option<String> {
        self.values.first().map(|(row, _)| row.setting.name().replace('_', "-"))
    }

    /// Checks all that can be checked before the grid is read.
    pub fn question(&self, objective: Option<Objective>) -> Result<Question, Error> {
        let mut question = Question::new(self.task, Remedy::flag);
        question.objective = objective.unwrap_or(question.objective);
        for (row, given) in &self.values {
            question.set(row.setting.name(), given.clone())?;
        }
        question.inputs.extend(self.path().map(PathBuf::from).or_else(redirected_file));
        question.check()?;
        question.check_outputs()?;
        Ok(question)
    }

    pub fn open(&self, question: &Question) -> Result<Layer, Error> {
        let file = match self.path() {
            Some(path) => File::at(path),
            None => File::in_memory("standard input", self.standard_input()?),
        };
        noting(|notes| question.open(file, notes))
    }

    pub fn job(&self, objective: Option<Objective>) -> Result<Job, Error> {
        let question = self.question(objective)?;
        let grid = self.open(&question)?;
        noting(|notes| Job::new(question, grid, notes))
    }

    fn standard_input(&self) -> Result<Vec<u8>, Error> {
        let (mut input, mut bytes) = (std::io::stdin(), Vec::new());
        if self.file.is_none() && self.sites_took_a_file() {
            console::note(
                "--sites took every word after it, so the grid is read from standard input; name a grid's file before --sites",
            );
        }
        if input.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console::note(format_args!(
                "no file was named, so type or paste the grid, then press {end} on a new line"
            ));
        }
        input
            .read_to_end(&mut bytes)
            .map_err(|source| Error::System { action: "read standard input".into(), source })?;
        Ok(bytes)
    }

    /// Whether a file follows another site, as the grid would if it were named too late.
    fn sites_took_a_file(&self) -> bool {
        let sites = self.values.iter().filter(|(row, _)| row.setting == SITES);
        matches!(sites.skip(1).last(), Some((_, Given::Text(word))) if Path::new(word).is_file())
    }
}

/// As a part of a derived command, it holds the flags of `explain`.
impl Args for Request {
    fn augment_args(command: Command) -> Command {
        flags::with_flags_of(Task::Explain, command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Request {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::new(Task::Explain, matches))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|request| *self = request)
    }
}
