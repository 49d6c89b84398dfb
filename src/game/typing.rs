//! Tells a word that is typed from the keys that are commands, so that `sun` does not save, undo
//! and start another game.

use super::Game;
use crate::text;

/// These move the cursor. That harms nothing, so they never wait.
const MOVES: &str = "hjkl";
const COMMANDS: &str = "nqrsu";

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

    /// Whether a letter alone does something.
    pub fn is_a_key(letter: char) -> bool {
        MOVES.contains(letter) || COMMANDS.contains(letter)
    }

    /// The commands that a letter comes to, with any that waited for it. A command waits, and with
    /// another letter straight after it the two are a word, unless that is the same key again.
    pub fn push(
        &mut self,
        letter: char,
        is_a_key: bool,
        starts_a_word: impl Fn(&str) -> bool,
    ) -> Vec<char> {
        let follows_a_command = self.held.is_some_and(|held| held != letter);
        // Someone who types slowly has had the first letter obeyed already.
        let spells_a_listed_word =
            !self.letters.is_empty() && starts_a_word(&format!("{}{letter}", self.letters));
        if self.is_a_word || follows_a_command || spells_a_listed_word || !is_a_key {
            self.letters.push(letter);
            self.is_a_word = true;
            self.held = None;
            return Vec::new();
        }
        let mut commands = Vec::from_iter(self.pause());
        self.letters = letter.into();
        if COMMANDS.contains(letter) {
            self.held = Some(letter);
        } else {
            commands.push(letter);
        }
        commands
    }

    /// No letter has followed, so a command that waited is one.
    pub fn pause(&mut self) -> Option<char> {
        self.held.take()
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

    /// The commands that are obeyed, and the word that stands typed. A space is a pause.
    fn typed(letters: &str) -> (String, Option<String>) {
        let starts_a_word =
            |start: &str| ["sun", "hunt"].iter().any(|word| word.starts_with(start));
        let (mut typing, mut commands) = (Typing::default(), String::new());
        for letter in letters.chars().chain([' ']) {
            match letter {
                ' ' => commands.extend(typing.pause()),
                _ => commands.extend(typing.push(letter, Typing::is_a_key(letter), starts_a_word)),
            }
        }
        (commands, typing.word().map(String::from))
    }

    #[test]
    fn the_letters_of_a_word_are_no_commands() {
        assert_eq!(typed("sun"), (String::new(), Some("sun".into())));
        assert_eq!(typed("bus"), (String::new(), Some("bus".into())));
        assert_eq!(typed("hunt"), ("h".into(), Some("hunt".into())));
        assert_eq!(typed("undo"), (String::new(), Some("undo".into())));
        assert_eq!(typed("s u n"), ("s".into(), Some("sun".into())));
    }

    #[test]
    fn keys_that_start_no_word_are_commands() {
        assert_eq!(typed("uu r js"), ("uurjs".into(), None));
        assert_eq!(typed("ss"), ("ss".into(), None));
    }
}
