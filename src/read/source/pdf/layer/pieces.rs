//! Joins glyphs into pieces, which are words and lone letters, and pieces into lines.

use crate::picture::percentile;
use crate::read::source::pdf::glyph::{Edge, Glyph, IN_A_WORD, IN_AN_ENTRY};
use crate::text;

/// Positions that differ by fewer ems are the same.
const SAME_PLACE: f32 = 0.1;
/// So many steps between lone letters tell a grid's pitch, within this share of it.
const FEWEST_STEPS: usize = 4;
const PITCH_SLACK: f32 = 0.03;

/// Glyphs that are side by side.
#[derive(Clone)]
pub struct Piece<'a> {
    pub whole: Glyph,
    /// From the left.
    parts: Vec<&'a Glyph>,
}

impl<'a> Piece<'a> {
    fn of(parts: Vec<&'a Glyph>) -> Self {
        let right = parts.iter().map(|part| part.right).fold(f32::MIN, f32::max);
        let size = percentile(parts.iter().map(|part| part.size), 0.5);
        Self {
            whole: Glyph {
                text: in_reading_order(&parts),
                right,
                size,
                ..*parts[0]
            },
            parts,
        }
    }
}

/// Line by line from the left.
pub fn pieces(mut glyphs: Vec<&Glyph>) -> Vec<Piece<'_>> {
    glyphs.retain(|glyph| !glyph.text.trim().is_empty());
    glyphs.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut lines = Vec::new();
    for line in glyphs.chunk_by(|a, b| b.baseline - a.baseline < SAME_PLACE * a.size.min(b.size)) {
        let line = lines.push_mut(line.to_vec());
        line.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Some programs make bold type by printing each letter twice.
        line.dedup_by(|b, a| a.text == b.text && b.left - a.left < SAME_PLACE * a.size);
    }
    // In a tight grid, wide letters are as close as those of a word.
    let edges: [Edge; 2] = [Glyph::centre, |glyph| glyph.left];
    let pitches = edges.map(|edge| Some((edge, pitch(&lines, edge)?)));
    let is_next_cell = |a: &Glyph, b: &Glyph| {
        let mut steps = pitches
            .iter()
            .flatten()
            .map(|(edge, pitch)| (edge(b) - edge(a)) / pitch);
        steps.any(|step| (step - 1.0).abs() < PITCH_SLACK)
    };
    let words = lines.iter().flat_map(|line| split(line, is_next_cell));
    words.map(|word| Piece::of(word.to_vec())).collect()
}

/// The step from one lone letter to the next, if most of them keep it by this `edge`.
fn pitch(lines: &[Vec<&Glyph>], edge: Edge) -> Option<f32> {
    let mut steps = Vec::new();
    for words in lines.iter().map(|line| split(line, |_, _| false)) {
        steps.extend(
            words
                .windows(2)
                .filter_map(|pair| match (pair[0], pair[1]) {
                    ([a], [b]) => Some(edge(b) - edge(a)),
                    _ => None,
                }),
        );
    }
    let pitch = percentile(steps.iter().copied(), 0.5);
    let kept = steps
        .iter()
        .filter(|&step| (step / pitch - 1.0).abs() < PITCH_SLACK)
        .count();
    (kept >= FEWEST_STEPS && 2 * kept > steps.len()).then_some(pitch)
}

/// At each space, and wherever two glyphs are `also_apart`.
fn split<'a, 'b>(
    line: &'b [&'a Glyph],
    also_apart: impl Fn(&Glyph, &Glyph) -> bool,
) -> Vec<&'b [&'a Glyph]> {
    let mut right = f32::MIN;
    let words = line.chunk_by(|a, b| {
        right = right.max(a.right);
        b.left - right < IN_A_WORD * b.size && !also_apart(a, b)
    });
    words.collect()
}

/// Each entry or line of text. Columns stay apart.
pub fn lines<'a>(pieces: impl Iterator<Item = &'a Piece<'a>>) -> Vec<Glyph> {
    let pieces: Vec<&Piece> = pieces.collect();
    let lines = pieces.chunk_by(|a, b| is_in_entry(&a.whole, &b.whole));
    let parts = lines.map(|line| {
        line.iter()
            .flat_map(|piece| &piece.parts)
            .copied()
            .collect()
    });
    parts.map(|parts| Piece::of(parts).whole).collect()
}

pub fn is_in_entry(piece: &Glyph, next: &Glyph) -> bool {
    piece.is_level_with(next) && (-SAME_PLACE..IN_AN_ENTRY).contains(&piece.gap(next))
}

/// The text of glyphs that are given from the left, with its spaces.
fn in_reading_order(glyphs: &[&Glyph]) -> String {
    let (mut letters, mut right) = (Vec::<String>::new(), f32::MAX);
    for glyph in glyphs {
        let is_spaced = glyph.left - right >= IN_A_WORD * glyph.size;
        right = if letters.is_empty() {
            glyph.right
        } else {
            right.max(glyph.right)
        };
        match letters.last_mut() {
            Some(letter) if glyph.is_mark() && !is_spaced => letter.push_str(&glyph.text),
            _ => letters.extend(
                is_spaced
                    .then(|| " ".into())
                    .into_iter()
                    .chain([glyph.text.clone()]),
            ),
        }
    }
    let leftward = letters
        .iter()
        .filter(|letter| text::is_right_to_left(letter))
        .count();
    if leftward > 0 {
        let all = letters
            .iter()
            .filter(|letter| letter.contains(char::is_alphabetic))
            .count();
        let is_leftward = 2 * leftward >= all;
        if is_leftward {
            letters.reverse();
        }
        turn_insets(&mut letters, is_leftward);
    }
    letters.concat()
}

/// Reverses each stretch that runs against its line, such as a number in Hebrew.
fn turn_insets(letters: &mut [String], is_leftward: bool) {
    let runs_with_line = |letter: &String| {
        letter.contains(char::is_alphabetic) && text::is_right_to_left(letter) == is_leftward
    };
    let is_firm = |letter: &String| letter.contains(char::is_alphanumeric);
    for stretch in letters.split_mut(runs_with_line) {
        let ends = stretch
            .iter()
            .position(is_firm)
            .zip(stretch.iter().rposition(is_firm));
        if let Some((first, last)) = ends {
            stretch[first..=last].reverse();
        }
    }
}
