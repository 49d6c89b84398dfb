#![forbid(unsafe_code)]

mod history;
mod memory;
mod progress;
mod puzzle;
mod random;
mod search;
mod text;

fn main() {}
