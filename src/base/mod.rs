//! What any module may need and that knows nothing of puzzles or text.

pub mod memory;
pub mod parallel;
pub mod progress;
pub mod random;
