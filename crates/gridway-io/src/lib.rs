//! Reads and writes the files of Gridway.
