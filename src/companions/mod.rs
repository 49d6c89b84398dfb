//! The other games and tools. They stand apart: the word search never uses them.

pub mod crossword;
pub mod lights_out;
pub mod numbers;
pub mod reverse;
