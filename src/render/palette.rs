//! A colour for each word. Every style sets both ink and background, so that it reads the same on
//! a light terminal and a dark one.

use anstyle::{Ansi256Color, Style};

/// A pale and a deep shade of each hue, from the 256-colour table.
const HUES: [(u8, u8); crate::game::COLOURS] = [
    (229, 94),
    (153, 25),
    (217, 124),
    (157, 22),
    (183, 91),
    (223, 130),
    (159, 23),
    (218, 125),
    (193, 58),
    (189, 55),
];
const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// For a found letter whose word is not known, among very many matches.
pub const FOUND: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn word(colour: usize) -> Style {
    Ansi256Color(BLACK).on(Ansi256Color(HUES[colour % HUES.len()].0))
}

pub fn newest_word(colour: usize) -> Style {
    Ansi256Color(WHITE)
        .on(Ansi256Color(HUES[colour % HUES.len()].1))
        .bold()
        .underline()
}

/// For a hint's cells, and for the line that is being drawn.
pub fn lights(colour: bool) -> [Style; 2] {
    match colour {
        true => [
            Ansi256Color(BLACK).on(Ansi256Color(226)),
            Ansi256Color(WHITE).on(Ansi256Color(27)).bold(),
        ],
        false => [Style::new().underline().bold(), Style::new().invert()],
    }
}

pub fn painted(text: &str, style: Option<Style>) -> String {
    let style = style.unwrap_or_default();
    format!("{style}{text}{style:#}")
}

/// For the loops on a page or a photo.
pub const TINTS: [[u8; 3]; 7] = [
    [255, 190, 0],
    [0, 140, 255],
    [255, 70, 70],
    [0, 190, 90],
    [170, 90, 255],
    [255, 120, 0],
    [0, 200, 210],
];
