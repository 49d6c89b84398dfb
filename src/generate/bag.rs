//! The letters that fill the empty cells: mostly the words' own, in the same proportions, so that
//! no `ñ` gives its word away, and a few of the other letters of their script.

use std::collections::BTreeSet;

use crate::text::{self, Alphabet, Code, TooManyLetters};

/// The plain letters of each script, or some common ones where it has thousands.
const SCRIPTS: [(char, char, &str); 9] = [
    ('0', '9', "0123456789"),
    ('a', '\u{24F}', "abcdefghijklmnopqrstuvwxyz"),
    ('\u{370}', '\u{3FF}', "αβγδεζηθικλμνξοπρστυφχψω"),
    // Only the letters that Russian, Ukrainian, Bulgarian and Serbian share.
    ('\u{400}', '\u{52F}', "абвгдежзиклмнопрстуфхцчш"),
    ('\u{5D0}', '\u{5EA}', "אבגדהוזחטיכלמנסעפצקרשת"),
    ('\u{620}', '\u{6FF}', "ابتثجحخدذرزسشصضطظعغفقلمنهو"),
    ('\u{904}', '\u{97F}', "कखगघचजटडतथदधनपफबभमयरलवशसह"),
    (
        '\u{4E00}',
        '\u{9FFF}',
        "一二三人大小山川水火木金土月天上下中手目口心力田石竹米雨花草",
    ),
    (
        '\u{AC00}',
        '\u{D7A3}',
        "가나다라마바사아하고노도로모보소오호구누두루무부수우기리미이",
    ),
];
/// A script that is not in the table borrows its letters' neighbours until it has this many.
const ENOUGH_LETTERS: usize = 16;
/// The words' letters outnumber the script's other letters by at least this much.
const OWN_LETTERS_PER_OTHER: usize = 4;

pub fn bag(own: &[Code], alphabet: &mut Alphabet) -> Result<Vec<Code>, TooManyLetters> {
    let distinct: BTreeSet<Code> = own.iter().copied().collect();
    let firsts: BTreeSet<char> = distinct
        .iter()
        .filter_map(|&code| alphabet.letter(code).chars().next())
        .collect();
    let mut others = BTreeSet::new();
    for (first, last, letters) in SCRIPTS {
        if firsts.range(first..=last).next().is_some() {
            others.extend(letters.chars());
        }
    }
    if others.is_empty() {
        others = neighbours(&firsts, ENOUGH_LETTERS.saturating_sub(distinct.len()));
    }
    let mut bag = Vec::new();
    for letter in others {
        bag.push(alphabet.add(letter.encode_utf8(&mut [0; 4]))?);
    }
    bag.retain(|code| !distinct.contains(code));
    let copies = (bag.len() * OWN_LETTERS_PER_OTHER)
        .div_ceil(own.len().max(1))
        .max(1);
    bag.extend(own.repeat(copies));
    Ok(bag)
}

/// Up to `count` other letters that lie near `letters` in Unicode, and so are of their kind.
fn neighbours(letters: &BTreeSet<char>, count: usize) -> BTreeSet<char> {
    let is_kin = |letter: char, other: char| {
        let is_in_same_block = u32::from(letter) >> 7 == u32::from(other) >> 7;
        let stands_alone = !text::is_one_letter(&format!("{other}{other}"));
        is_in_same_block
            && stands_alone
            && text::is_letter(other)
            && letter.is_alphabetic() == other.is_alphabetic()
    };
    let mut found = BTreeSet::new();
    for offset in (1..=40).flat_map(|distance: i32| [distance, -distance]) {
        for &letter in letters {
            let other = char::from_u32(u32::from(letter).wrapping_add_signed(offset));
            let is_wanted = |other: &char| {
                found.len() < count && !letters.contains(other) && is_kin(letter, *other)
            };
            found.extend(other.filter(is_wanted));
        }
    }
    found
}
