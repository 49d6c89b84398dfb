//! A file for each format that a puzzle comes in.

pub mod json;
pub mod text;
