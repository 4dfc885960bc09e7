//! The `gridway` command as a library, so that the Python package can install the same command.

mod console;
mod error;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use error::{Error, Status};

/// Find the exact best route through a grid of numbers
#[derive(Parser)]
#[command(name = "gridway", bin_name = "gridway", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command and returns its exit status. The first argument is the program's name, and is ignored.
///
/// The status is 0 when done, 1 when no route exists (or `stress` found a failing input), and 2 for bad input or usage.
///
/// ```
/// assert_eq!(gridway_cli::run(["gridway", "--version"].map(Into::into)), 0);
/// ```
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(help_or_misuse) => {
            let _ = help_or_misuse.print();
            return if help_or_misuse.use_stderr() { error::BAD_INPUT } else { 0 };
        }
    };
    error::exit_status(dispatch(cli.command))
}

fn dispatch(command: Command) -> Result<Status, Error> {
    match command {
        Command::Completions { shell } => {
            // The generator panics when a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridway", &mut script);
            console::print(|out| out.write_all(&script))?;
            Ok(Status::Done)
        }
    }
}
