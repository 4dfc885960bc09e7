//! The command as its users run it: one process a case.

mod bad_input;
mod coordinates;
mod outputs;
mod pictures;
mod pitfalls;
#[cfg(unix)]
mod process;
mod real_grids;
mod reports;
mod sandbox;
