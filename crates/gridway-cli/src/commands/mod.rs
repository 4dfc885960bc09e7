//! One file a command. The commands for learners are in `learn`.

pub(crate) mod field;
pub(crate) mod info;
pub(crate) mod path;

use gridway::Moves;
use gridway_io::Dataset;

use crate::args::InputArgs;
use crate::wording::joined;

/// The line under a picture's title: the file, its shape and the moves.
fn setting(input: &InputArgs, dataset: &Dataset, moves: Moves) -> String {
    let size = if dataset.is_triangle() {
        format!("a triangle of {} rows", dataset.shape()[0])
    } else {
        format!("{} cells", joined(dataset.shape(), " × "))
    };
    let parts = [size, format!("moves: {moves}")];
    joined(input.file_name().into_iter().chain(parts), " · ")
}
