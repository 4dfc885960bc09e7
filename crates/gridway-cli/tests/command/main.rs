//! The command as its users run it: one process a case.

mod bad_input;
mod basins;
mod coordinates;
mod faults;
#[cfg(target_os = "linux")]
mod memory;
mod networks;
mod outputs;
mod pictures;
mod pitfalls;
mod places;
mod process;
mod real_grids;
mod reports;
mod sandbox;
mod steps;
mod wording;
