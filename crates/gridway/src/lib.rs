//! Exact best routes through grids of numbers.
