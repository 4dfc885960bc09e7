//! `gridway cases`: test files in the layout that `oj test` reads.

use std::fs;
use std::path::PathBuf;

use super::generate::{self, Input};
use super::problem::Problem;
use crate::error::{Error, Status};
use crate::{console, interrupt};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, such as boj-1981. `gridway judge` lists them
    problem: String,
    /// The folder to write to. It is made if it is missing
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = generate::count_parser())]
    count: usize,
    /// Replace files of the same names
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (problem, folder) = (Problem::named(&args.problem)?, &args.output);
    let inputs = generate::suite(problem, args.count, args.seed);
    let digits = inputs.len().to_string().len();
    let paths = |number: usize, Input { family, case }: &Input| {
        let name = format!("{number:0digits$}-n{}-{family}", case.size());
        ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
    };

    let mut all_paths = (1..).zip(&inputs).flat_map(|(number, input)| paths(number, input));
    if let Some(path) = all_paths.find(|path| !args.force && path.symlink_metadata().is_ok()) {
        return Err(Error::Input(format!(
            "{} already exists, so nothing was written; choose another folder, or add --force",
            path.display()
        )));
    }
    fs::create_dir_all(folder).map_err(Error::file("make the folder", folder))?;
    for (number, input) in (1..).zip(&inputs) {
        let texts = [input.case.to_string(), format!("{}\n", problem.solve(&input.case)?.value())];
        for (path, text) in paths(number, input).iter().zip(texts) {
            let write = || gridway_io::write_atomically(path, |out| out.write_all(text.as_bytes()));
            interrupt::writing(path, write)?;
        }
    }
    let (summary, folder) = (generate::summary(&inputs), folder.display());
    console::print(|out| writeln!(out, "Wrote {summary} to {folder}"))?;
    Ok(Status::Done)
}
