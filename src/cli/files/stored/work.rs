//! Opens saved games, to compare the work in them.

use anyhow::Result;

use crate::base::progress::Progress;
use crate::companions::crossword;
use crate::game::{Game, Sitting};
use crate::read::{Reader, Reading};
use crate::saved::{self, Kind, Work};
use crate::search::{Keep, Options};

/// So many matches of a word tell one find from another.
const MATCHES_COMPARED: usize = 200;

/// The game of a puzzle, with its steps taken again if it was a saved one.
pub fn open_game(
    reading: Reading,
    options: Options,
    progress: &Progress,
) -> Result<(Game, Sitting)> {
    let mut game = Game::new(reading.puzzle, options, progress);
    let sitting = reading
        .saved_game
        .map(|json| game.resume(&json, progress))
        .transpose()?;
    Ok((game, sitting.unwrap_or_default()))
}

/// Whether the saved game `new` has all the work of `old`. One that does not open may hold
/// anything.
pub fn is_all_in(old: &[u8], new: &[u8]) -> bool {
    work_in(old)
        .zip(work_in(new))
        .is_some_and(|(old, new)| old.is_all_in(&new))
}

fn work_in(bytes: &[u8]) -> Option<Work> {
    match saved::kind_of(bytes)? {
        Kind::WordSearch => {
            let progress = &Progress::default();
            let reading = Reader::new(None, progress).puzzle(bytes).ok()?;
            let options = Options {
                keep: Keep::First(MATCHES_COMPARED),
                ..Options::default()
            };
            Some(open_game(reading, options, progress).ok()?.0.work())
        }
        Kind::Crossword => {
            let text = str::from_utf8(bytes).ok()?;
            Some(crossword::from_text(text, &mut Vec::new()).ok()?.work())
        }
        Kind::Record => None,
    }
}
