//! The `gridway` command.

fn main() {}
