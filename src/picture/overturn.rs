//! A font may make a `V` that the network is sure is a `U`. An English word on the list that fits
//! but for such a look-alike knows better.

use super::script::Belief;
use crate::puzzle::{Direction, Place, Position};
use crate::text::{self, WordList};

/// A shorter word nearly fits by chance.
const SHORTEST_WORD: usize = 5;
const LETTERS_PER_CHANGE: usize = 3;
/// A letter's look-alikes are the next likeliest few. Any other is a misprint, and stays.
const LOOK_ALIKES: usize = 3;

pub fn by_words(words: &WordList, beliefs: &mut [Option<Belief>], cols: usize) {
    for word in words
        .iter()
        .filter(|word| word.len() >= SHORTEST_WORD && text::is_english(word))
    {
        let letters: Vec<char> = word.chars().collect();
        let starts = Position::all(beliefs.len() / cols, cols);
        let places = starts.flat_map(|start| {
            Direction::ALL.map(|direction| Place {
                start,
                direction,
                len: letters.len(),
            })
        });
        let fits: Vec<Vec<(usize, char)>> = places
            .filter_map(|place| changes(place, &letters, beliefs, cols))
            .collect();
        let [only] = &fits[..] else { continue };
        for &(cell, letter) in only {
            let Some(belief) = &mut beliefs[cell] else {
                continue;
            };
            let mistaken = belief.letter();
            belief.update(|own| f32::from(own == letter) + f32::EPSILON);
            belief.is_confirmed = true;
            let others = beliefs
                .iter_mut()
                .flatten()
                .filter(|other| !other.is_confirmed && other.letter() == mistaken);
            others.for_each(|other| reopen(other, letter));
        }
    }
}

/// The network cannot tell these two apart in this font, so what it thought of them counts for
/// little.
fn reopen(belief: &mut Belief, rival: char) {
    const NEARLY_LEVEL: f32 = 0.9;
    let level = belief.letters[0].1 * NEARLY_LEVEL;
    for (_, chance) in belief.letters.iter_mut().filter(|own| own.0 == rival) {
        *chance = level;
    }
    belief.update(|_| 1.0);
}

/// The cells that must change for `letters` to lie at `place`.
fn changes(
    place: Place,
    letters: &[char],
    beliefs: &[Option<Belief>],
    cols: usize,
) -> Option<Vec<(usize, char)>> {
    let mut changes = Vec::new();
    for (at, &letter) in place.cells().zip(letters) {
        let cell =
            (at.col < cols && at.row < beliefs.len() / cols).then(|| at.row * cols + at.col)?;
        let belief = beliefs[cell].as_ref()?;
        if belief.letter() != letter {
            let is_alike = belief
                .letters
                .iter()
                .take(LOOK_ALIKES)
                .any(|own| own.0 == letter);
            if !is_alike
                || belief.is_confirmed
                || changes.len() == letters.len() / LETTERS_PER_CHANGE
            {
                return None;
            }
            changes.push((cell, letter));
        }
    }
    Some(changes)
}
