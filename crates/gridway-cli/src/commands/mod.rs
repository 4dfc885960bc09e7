//! One file a command. The commands for learners are in `learn`.

pub(crate) mod field;
pub(crate) mod info;
pub(crate) mod path;

use gridway::{Grid, Moves};

use crate::args::InputArgs;
use crate::wording::joined;

/// The line under a picture's title: the file, its shape and the moves.
fn setting(input: &InputArgs, grid: &Grid, moves: Moves) -> String {
    let parts = [format!("{} cells", joined(grid.shape(), " × ")), format!("moves: {moves}")];
    joined(input.file_name().into_iter().chain(parts), " · ")
}
