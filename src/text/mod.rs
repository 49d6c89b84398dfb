//! Letters and words in any script: splitting, case, accents, codes and safe printing.

mod accents;
mod alphabet;
mod case;
mod familiar;
mod fit;
mod language;
mod letters;
mod printable;
mod quotes;
mod rude;
mod theme;
mod word_list;

pub use accents::{
    key_without_accents, plain_spelling, spelt_out, without_accents, without_points,
};
pub use alphabet::{Alphabet, Code, HOLE, TooManyLetters, UNKNOWN};
pub use case::{CaseRules, regular, without_typography};
pub use familiar::Familiar;
pub use fit::{Room, clipped, pad, ruler, span_round, width, wrap, wrap_between_words};
pub use language::Language;
pub use letters::{
    has_letter, is_cell, is_emoji, is_letter, is_one_character_a_letter, is_one_letter,
    is_punctuation, is_right_to_left, letter_count, letters, stands_alone, word_letters,
    written_letters,
};
pub use printable::{excerpt, is_unprintable, plural, printable};
pub use quotes::needs_quotes;
pub use rude::{english_words, is_english, rude_words, unkind_words};
pub use theme::Theme;
pub use word_list::WordList;
