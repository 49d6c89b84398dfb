//! Finds words in a grid.
//!
//! Each word and its reverse become *patterns*, and only the four directions are searched. A quick
//! filter names the few cells where a pattern may start, and those are compared in full. On a
//! repetitive grid, where the filter lets too much through, an automaton takes over, so the time
//! stays linear in the cells and matches.
//!
//! Words that [`wrap`] or are [`bent`] have searches of their own.
//!
//! [`solve`] and [`discover`] turn the stream of matches into a [`Finding`] per word.

mod automaton;
mod bent;
mod chance;
mod counter;
mod dictionary;
mod discover;
mod doubt;
mod explore;
mod few_words;
mod finding;
mod likely;
mod lookup;
mod many_words;
mod near_miss;
mod patterns;
mod points;
mod query;
mod scan;
mod sieve;
mod solve;
mod tally;
#[cfg(test)]
mod tests;
mod wildcard;
mod wrap;

pub use chance::{likelier_rule, rule_that_finds};
pub use counter::Counter;
pub use dictionary::{Dictionary, SHORTEST_ANSWER, every_word, only_common};
pub use discover::{discover, sorted};
pub use doubt::settle_doubts;
pub use explore::{path_from, path_of};
pub use finding::{Finding, Keep, MOST_KEPT, Miss, Options, Solution};
pub use likely::likely;
pub use points::{SHORTEST_SCORED, points};
pub use query::Query;
pub use solve::{every_path, occurring, solve};
pub use wildcard::{MOST_SPELLINGS, fits, has_blanks, starts_with_blanks};
