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
    ('\u{4E00}', '\u{9FFF}', "一二三人大小山川水火木金土月天上下中手目口心力田石竹米雨花草"),
    ('\u{AC00}', '\u{D7A3}', "가나다라마바사아하고노도로모보소오호구누두루무부수우기리미이"),
];
/// A script that is not in the table borrows its letters' neighbours until it has this many.
const ENOUGH_LETTERS: usize = 16;
/// The words' letters outnumber the script's other letters by at least this much.
const OWN_LETTERS_PER_OTHER: usize = 4;

pub fn bag(own: &[Code], alphabet: &mut Alphabet) -> Result<Vec<Code>, TooManyLetters> {
    let distinct: BTreeSet<Code> = own.iter().copied().collect();
    let firsts: BTreeSet<char> =
        distinct.iter().filter_map(|&code| alphabet.letter(code).chars().next()).collect();
    let mut others = BTreeSet::new();
    for (first, last, letters) in SCRIPTS {
        if firsts.range(first..=last).next().is_some() {
            others.extend(letters.chars());
        }
    }
    let neighbours = (1..=40).flat_map(|distance: u32| {
        firsts.iter().flat_map(move |&c| {
            [u32::from(c) + distance, u32::from(c).wrapping_sub(distance)].map(|n| (c, n))
        })
    });
    let is_kin = |c: char, other: char| {
        u32::from(c) >> 7 == u32::from(other) >> 7
            && text::is_letter(other)
            && c.is_alphabetic() == other.is_alphabetic()
            && !text::is_one_letter(&format!("{other}{other}"))
    };
    let kin = neighbours.filter_map(|(c, n)| char::from_u32(n).filter(|&other| is_kin(c, other)));
    if others.is_empty() {
        for letter in kin {
            if distinct.len() + others.len() < ENOUGH_LETTERS && !firsts.contains(&letter) {
                others.insert(letter);
            }
        }
    }
    let mut bag = Vec::new();
    for letter in others {
        bag.push(alphabet.add(letter.encode_utf8(&mut [0; 4]))?);
    }
    bag.retain(|code| !distinct.contains(code));
    let copies = (bag.len() * OWN_LETTERS_PER_OTHER).div_ceil(own.len().max(1)).max(1);
    bag.extend(own.repeat(copies));
    Ok(bag)
}
