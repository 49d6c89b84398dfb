//! Tells a word that is typed from the keys that are commands, so that `sun` does not save, undo
//! and start another game.

use super::Game;
use crate::text;

/// These move the cursor. That harms nothing, so they never wait.
const MOVES: &str = "hjkl";
const COMMANDS: &str = "nqrsu";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// To be obeyed.
    Command(char),
    /// The next letter of [`Typing::word`].
    Letter,
}

#[derive(Debug, Default)]
pub struct Typing {
    /// The letters since the last key that was no letter. One alone may still be a command.
    letters: String,
    is_a_word: bool,
    /// A command that may be the first letter of a word.
    held: Option<char>,
}

impl Typing {
    /// What has been typed, once it is plainly a word.
    pub fn word(&self) -> Option<&str> {
        self.is_a_word.then_some(&self.letters)
    }

    pub fn is_waiting(&self) -> bool {
        self.held.is_some()
    }

    /// What a letter comes to, with any command that waited for it.
    pub fn push(&mut self, letter: char, starts_a_word: impl Fn(&str) -> bool) -> Vec<Key> {
        let is_a_key = MOVES.contains(letter) || COMMANDS.contains(letter);
        let goes_on =
            !self.letters.is_empty() && starts_a_word(&format!("{}{letter}", self.letters));
        if self.is_a_word || goes_on || !is_a_key {
            self.letters.push(letter);
            self.is_a_word = true;
            self.held = None;
            return vec![Key::Letter];
        }
        let mut keys = Vec::from_iter(self.pause());
        self.letters = letter.into();
        if COMMANDS.contains(letter) && starts_a_word(&self.letters) {
            self.held = Some(letter);
        } else {
            keys.push(Key::Command(letter));
        }
        keys
    }

    /// In Boggle a player types words all the time, so no letter of the board waits or is obeyed.
    pub fn push_in_boggle(&mut self, letter: char, is_on_the_board: bool) -> Vec<Key> {
        let is_a_key = MOVES.contains(letter) || COMMANDS.contains(letter);
        if is_a_key && !self.is_a_word && !is_on_the_board {
            return vec![Key::Command(letter)];
        }
        self.letters.push(letter);
        self.is_a_word = true;
        vec![Key::Letter]
    }

    /// No letter has followed, so a command that waited is one.
    pub fn pause(&mut self) -> Option<Key> {
        self.held.take().map(Key::Command)
    }

    /// Any other key ends the word.
    pub fn end(&mut self) {
        *self = Self::default();
    }

    pub fn rub_out(&mut self) {
        self.letters.pop();
        self.is_a_word &= !self.letters.is_empty();
    }
}

impl Game {
    /// Whether a listed word starts with these lower-case letters.
    pub fn starts_a_word(&self, letters: &str) -> bool {
        let mut spellings = self.listed.spellings();
        spellings.any(|(_, spelling)| text::key_without_accents(spelling).starts_with(letters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The commands that are obeyed, and the word that stands typed.
    fn typed(letters: &str) -> (String, Option<String>) {
        let starts_a_word =
            |start: &str| ["sun", "hunt"].iter().any(|word| word.starts_with(start));
        let mut typing = Typing::default();
        let mut keys: Vec<Key> = letters
            .chars()
            .flat_map(|it| typing.push(it, starts_a_word))
            .collect();
        keys.extend(typing.pause());
        let command = |key| {
            if let Key::Command(letter) = key {
                Some(letter)
            } else {
                None
            }
        };
        (
            keys.into_iter().filter_map(command).collect(),
            typing.word().map(String::from),
        )
    }

    #[test]
    fn the_letters_of_a_word_are_no_commands() {
        assert_eq!(typed("sun"), (String::new(), Some("sun".into())));
        assert_eq!(typed("bus"), (String::new(), Some("bus".into())));
        assert_eq!(typed("hunt"), ("h".into(), Some("hunt".into())));
    }

    #[test]
    fn keys_that_start_no_word_are_commands() {
        assert_eq!(typed("uurjs"), ("uurjs".into(), None));
        assert_eq!(typed("ss"), ("ss".into(), None));
    }
}
