//! Words that run off one edge and on from the other. Each direction parts the cells into rings,
//! and an automaton reads each ring once, and a little of it twice.

use aho_corasick::AhoCorasick;

use super::patterns::Spelling;
use crate::puzzle::{Direction, FOUR_DIRECTIONS, Path, Place, Position, Rule, WordSearch};
use crate::text::Code;

/// A character for each code, because no match can start inside one.
fn written(codes: impl Iterator<Item = Code>) -> String {
    let character =
        |code: Code| char::from_u32(u32::from(code) + if code < 0xD800 { 0 } else { 0x800 });
    codes.filter_map(character).collect()
}

/// Reports each match as its word and its line, which may run past an edge.
pub fn scan(grid: &WordSearch, spellings: &[Spelling], mut report: impl FnMut(usize, Path)) {
    let size = (grid.rows, grid.cols);
    // Each word, and its reverse unless it is a palindrome.
    let (mut texts, mut meanings) = (Vec::new(), Vec::new());
    for (word, codes) in spellings {
        let both = [
            written(codes.iter().copied()),
            written(codes.iter().rev().copied()),
        ];
        let is_palindrome = both[0] == both[1];
        for (text, is_reversed) in both
            .into_iter()
            .zip([false, true])
            .take(2 - usize::from(is_palindrome))
        {
            texts.push(text);
            meanings.push((*word, codes.len(), is_reversed, is_palindrome));
        }
    }
    let (Ok(automaton), Some(longest)) = (
        AhoCorasick::new(&texts),
        meanings.iter().map(|meaning| meaning.1).max(),
    ) else {
        return;
    };
    for direction in distinct_directions(size) {
        let next = |&at: &Position| Rule::Wrap.step(at, direction, size);
        let mut is_seen = vec![false; grid.area()];
        for first in grid.positions() {
            let is_new =
                |at: &Position| !std::mem::replace(&mut is_seen[at.row * grid.cols + at.col], true);
            let ring: Vec<Position> = std::iter::successors(Some(first), next)
                .take_while(is_new)
                .collect();
            // Round a ring of two, a match that wraps is the reverse of one that does not.
            let again = if ring.len() > 2 {
                (longest - 1).min(ring.len())
            } else {
                0
            };
            let text = written(ring.iter().chain(&ring[..again]).map(|&at| grid.code(at)));
            let (mut passed, mut end) = (0, 0);
            for hit in automaton.find_overlapping_iter(&text) {
                (end, passed) = (end + text[passed..hit.end()].chars().count(), hit.end());
                let (word, len, is_reversed, is_palindrome) = meanings[hit.pattern()];
                if end - len < ring.len()
                    && len <= ring.len()
                    && (len > 1 || direction == Direction::E)
                {
                    let path = Path::wrapped(
                        Place {
                            start: ring[end - len],
                            direction,
                            len,
                        },
                        size,
                    );
                    let path = if is_reversed { path.reversed() } else { path };
                    let path = if size.0.min(size.1) <= 2 {
                        plainest(path, size)
                    } else {
                        path
                    };
                    report(
                        word,
                        if is_palindrome {
                            path.in_reading_order()
                        } else {
                            path
                        },
                    );
                }
            }
        }
    }
}

/// In a grid of one or two rows or columns, several directions take the same steps.
fn distinct_directions(size: (usize, usize)) -> Vec<Direction> {
    let reached = |way: Direction| Rule::Wrap.step(Position::default(), way, size);
    let mut directions: Vec<Direction> = Vec::new();
    for way in FOUR_DIRECTIONS {
        if directions.iter().all(|&other| {
            reached(other) != reached(way) && reached(other.opposite()) != reached(way)
        }) {
            directions.push(way);
        }
    }
    directions
}

/// There, a path that wraps one way may be a plain line another way.
fn plainest(path: Path, size: (usize, usize)) -> Path {
    Path::through(&path.cells().collect::<Vec<_>>(), size)
        .filter(|plain| plain.line().is_some())
        .unwrap_or(path)
}
