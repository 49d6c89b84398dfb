//! A request's words, message and filler as letter codes, made once for all its puzzles.

use rustc_hash::FxHashMap;

use super::bent::Watch;
use super::watchlist::Watchlist;
use super::{BadRequest, Request, bag};
use crate::puzzle::Rule;
use crate::text::{self, Alphabet, CaseRules, Code, UNKNOWN, WordList};

pub struct Stock {
    pub rule: Rule,
    pub turning: usize,
    pub no_overlap: bool,
    /// The message then runs that way.
    pub is_right_to_left: bool,
    pub alphabet: Alphabet,
    /// Each listed word once.
    pub words: WordList,
    /// The same as the grid has them.
    pub spellings: WordList,
    pub codes: Vec<Vec<Code>>,
    pub message: Vec<Code>,
    /// The filler is drawn from this.
    pub bag: Vec<Code>,
    /// The rude, avoided and unkind words that this alphabet can spell, unless they are listed.
    pub forbidden: WordList,
    /// Where the unkind ones begin among them.
    first_unkind: usize,
    /// Numbers the listed words first, and then the forbidden ones.
    pub watchlist: Watchlist,
}

impl Stock {
    pub fn new(request: &Request) -> Result<Self, BadRequest> {
        let rules = CaseRules::of(request.words.iter().chain([request.message.as_str()]));
        let mut alphabet = Alphabet::new(rules);
        let words = request.words.distinct(rules);
        let spelled = |word: &str| request.spelled(word, rules);
        let (spellings, message): (WordList, String) = (
            words.iter().map(spelled).collect(),
            spelled(&request.message),
        );
        let mut codes = Vec::new();
        let mut seen = FxHashMap::default();
        for (word, written) in spellings.iter().zip(words.iter()) {
            if let Some(symbol) = text::word_letters(word).find(|letter| !is_fit_for_a_cell(letter))
            {
                return Err(BadRequest::Symbol {
                    word: text::excerpt(word),
                    symbol: text::excerpt(symbol),
                });
            }
            let letters = text::word_letters(word).map(|letter| alphabet.add(letter));
            let letters = letters.collect::<Result<Vec<Code>, _>>()?;
            if letters.is_empty() {
                return Err(BadRequest::NoLetters(text::excerpt(written)));
            }
            if let Some(twin) = seen.insert(letters.clone(), written) {
                return Err(BadRequest::Twins(
                    text::excerpt(twin),
                    text::excerpt(written),
                ));
            }
            codes.push(letters);
        }
        let message = text::word_letters(&message).filter(|letter| is_fit_for_a_cell(letter));
        let message: Vec<Code> = message
            .map(|letter| alphabet.add(letter))
            .collect::<Result<_, _>>()?;
        if message.is_empty() && !request.message.is_empty() {
            return Err(BadRequest::EmptyMessage);
        }
        let bag = bag::bag(&codes.concat(), &mut alphabet)?;
        let mut plain = Alphabet::new(rules);
        let likes = alphabet
            .letters()
            .map(|letter| plain.add(&plain_letter(letter)))
            .collect::<Result<Vec<Code>, _>>()?;
        let mut banned: WordList = text::rude_words().collect();
        banned.extend(request.avoid.iter());
        let first_unkind = forbidden(&banned, &spellings, &plain).len();
        banned.extend(text::unkind_words());
        let forbidden = forbidden(&banned, &spellings, &plain);
        let listed = codes
            .iter()
            .map(|codes| codes.iter().map(|&code| likes[usize::from(code)]).collect());
        let watched: Vec<Vec<Code>> = listed
            .chain(forbidden.iter().map(|word| plain.encode(word)))
            .collect();
        let bent = Watch::new(&watched, codes.len(), request.rule);
        Ok(Self {
            rule: request.rule,
            turning: request.turning,
            no_overlap: request.no_overlap,
            is_right_to_left: alphabet.is_right_to_left(),
            watchlist: Watchlist::new(watched, likes, bent),
            alphabet,
            words,
            spellings,
            codes,
            message,
            bag,
            forbidden,
            first_unkind,
        })
    }

    pub fn letter_count(&self) -> usize {
        self.codes.iter().map(Vec::len).sum()
    }

    pub fn named(&self, words: impl IntoIterator<Item = usize>) -> WordList {
        self.words.select(words)
    }

    /// Whether the word with this number in the watchlist is unkind, and no worse.
    pub fn is_only_unkind(&self, word: usize) -> bool {
        word >= self.words.len() + self.first_unkind
    }

    /// A word by its number in the watchlist, in quotes.
    pub fn watched(&self, word: usize) -> String {
        text::excerpt(
            word.checked_sub(self.words.len())
                .map_or_else(|| self.words.get(word), |i| self.forbidden.get(i)),
        )
    }
}

/// An accent on its own would join the letter before it when the grid is printed.
pub fn is_fit_for_a_cell(letter: &str) -> bool {
    text::has_letter(letter) && !text::is_one_letter(&format!("a{letter}"))
}

/// A letter as a child would read it, if that is one letter: `é` is `e`.
pub fn plain_letter(letter: &str) -> String {
    Some(text::without_accents(letter))
        .filter(|plain| text::is_one_letter(plain))
        .unwrap_or(letter.into())
}

/// In `plain` letters, so that no accent lets one through.
fn forbidden(banned: &WordList, listed: &WordList, plain: &Alphabet) -> WordList {
    let rules = plain.rules();
    let in_plain = |word: &str| {
        text::word_letters(word)
            .map(|letter| plain_letter(&rules.lower(letter)))
            .collect::<String>()
    };
    let listed = listed
        .iter()
        .map(in_plain)
        .collect::<WordList>()
        .distinct(rules);
    let mut all = listed.clone();
    for word in banned.iter().map(in_plain) {
        let can_be_spelled =
            |word: &String| !word.is_empty() && !plain.encode(word).contains(&UNKNOWN);
        all.extend(
            [text::key_without_accents(&word), word]
                .into_iter()
                .filter(can_be_spelled),
        );
    }
    all.distinct(rules).iter().skip(listed.len()).collect()
}
