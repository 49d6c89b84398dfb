//! Whether the grid may have lost or gained a line at one of its edges.

use std::collections::BTreeSet;
use std::fmt;

use super::cell::clarity;
use super::extent::{Extent, Key, beyond};
use super::geometry::percentile;
use super::survey::Survey;

/// Each has the step that leads outwards from the edge, as a person sees the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeDoubt {
    Lost(Key),
    Gained(Key),
    /// Part of the grid may have slipped against the rest.
    Bent,
}

impl fmt::Display for EdgeDoubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = |(down, _): Key| if down != 0 { "row" } else { "column" };
        let end = |(down, across): Key| if down + across < 0 { "first" } else { "last" };
        match *self {
            Self::Lost(way) => {
                write!(
                    f,
                    "a {} may be missing beyond the {} one",
                    line(way),
                    end(way)
                )
            }
            Self::Gained(way) => {
                write!(
                    f,
                    "the {} {} may be no part of the grid",
                    end(way),
                    line(way)
                )
            }
            Self::Bent => write!(f, "a row or a column may be out of step"),
        }
    }
}

pub fn doubts(
    survey: &Survey,
    extent: &Extent,
    holes: &BTreeSet<Key>,
    settled: &BTreeSet<Key>,
) -> Vec<EdgeDoubt> {
    let doubt = |(edge, way): (Extent, Key)| {
        let upright = (0..survey.cutter.turns).fold(way, |(down, across), _| (-across, down));
        let keys: Vec<Key> = edge.keys().filter(|key| !holes.contains(key)).collect();
        let is_cut = |&key: &Key| !survey.plane.contains(survey.cutter.frame(key).centre, 0.0);
        let unclear = keys
            .iter()
            .filter(|&&key| survey.clarity(key) < clarity::LIKELY)
            .count();
        // A title set in step with a full grid makes the only holes.
        let is_title = !holes.is_empty() && holes.iter().all(|&key| edge.contains(key));
        let may_go_on = !settled.contains(&way)
            && has_ink_beyond(survey, &keys, way)
            && !has_a_border(survey, extent, way);
        if may_go_on || keys.iter().filter(|key| is_cut(key)).count() > 1 {
            Some(EdgeDoubt::Lost(upright))
        } else {
            (is_title || unclear * 2 > keys.len()).then_some(EdgeDoubt::Gained(upright))
        }
    };
    let bent = extent
        .keys()
        .filter(|&key| survey.has_blob(key) && survey.cutter.is_bent(key))
        .count();
    let bent = (bent * 2 > extent.rows.len().min(extent.cols.len())).then_some(EdgeDoubt::Bent);
    extent
        .edges()
        .into_iter()
        .filter_map(doubt)
        .chain(bent)
        .collect()
}

/// Whether ornaments stand beyond this edge and the opposite one. Beyond one alone, they may be a
/// row that was blotted out.
fn has_a_border(survey: &Survey, extent: &Extent, (down, across): Key) -> bool {
    let has_ornaments = |(edge, way): &(Extent, Key)| {
        let line = |steps: i32| edge.keys().map(move |at| beyond(at, *way, steps));
        (1..=2).any(|steps| survey.are_ornaments(&Vec::from_iter(line(steps))))
    };
    let is_this_or_opposite =
        |edge: &&(Extent, Key)| [(down, across), (-down, -across)].contains(&edge.1);
    extent
        .edges()
        .iter()
        .filter(is_this_or_opposite)
        .all(has_ornaments)
}

/// Whether ink comes and goes in step with `keys`, further out. A frame or a sentence does not.
fn has_ink_beyond(survey: &Survey, keys: &[Key], (down, across): Key) -> bool {
    /// Lines out, and the share of their cells that must beat. Past a line that was wiped out, it
    /// takes more.
    const LINES: [(i32, f32); 2] = [(1, 0.55), (2, 0.85)];
    /// Of the beat of the edge itself: what half of a letter gives.
    const FAINTEST: f32 = 0.3;
    /// Cells. Fewer beat by chance.
    const FEWEST: usize = 4;
    let beat = |key: Key| {
        let (on, between) = survey.busyness(key, down != 0);
        on - between
    };
    let usual = percentile(keys.iter().map(|&key| beat(key).abs()), 0.5);
    // A list's lines may be level with the grid's.
    let is_text = |key: Key| survey.is_crowded(key) && survey.clarity(key) > clarity::LIKELY;
    LINES.into_iter().any(|(steps, share)| {
        let line = keys
            .iter()
            .map(|(row, col)| (row + down * steps, col + across * steps));
        let is_ruler = line
            .clone()
            .filter(|&key| survey.is_digit(key) == Some(true))
            .count()
            * 3
            > keys.len();
        let beats = line
            .clone()
            .filter(|&key| !is_text(key) && beat(key) > FAINTEST * usual)
            .count();
        !is_ruler && beats >= FEWEST && beats as f32 > share * keys.len() as f32
    })
}

/// The edges that a listed word runs off, if it is nowhere else in the grid.
pub fn run_off(word: &str, letters: &[Option<char>], cols: usize) -> Option<EdgeDoubt> {
    /// Letters in the grid, which chance seldom gives, and the most beyond it.
    const FEWEST_IN: usize = 4;
    const MOST_OUT: usize = 2;
    let grid = Extent {
        rows: 0..(letters.len() / cols) as i32,
        cols: 0..cols as i32,
        score: 0.0,
    };
    let (word, mut doubt): (Vec<char>, _) = (word.chars().collect(), None);
    let starts = Extent::round(grid.keys(), MOST_OUT as i32).keys();
    for ((row, col), (down, across)) in
        starts.flat_map(|at| super::lattice::neighbours((0, 0)).map(move |way| (at, way)))
    {
        let run = (0..).map(|n| (row + n * down, col + n * across)).zip(&word);
        let is_right = |(key, letter): (Key, &char)| {
            !grid.contains(key) || letters[key.0 as usize * cols + key.1 as usize] == Some(*letter)
        };
        if run.clone().all(is_right) {
            let out: Vec<Key> = run
                .map(|at| at.0)
                .filter(|&key| !grid.contains(key))
                .collect();
            let &(row, col) = out.first()?;
            let way = if grid.rows.contains(&row) {
                (0, col.signum() | 1)
            } else {
                (row.signum() | 1, 0)
            };
            let is_telling = out.len() <= MOST_OUT && word.len() - out.len() >= FEWEST_IN;
            doubt = doubt.or(is_telling.then_some(EdgeDoubt::Lost(way)));
        }
    }
    doubt
}
