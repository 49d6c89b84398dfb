//! What a cover is made of: a word on one of its paths, and the price of believing in it.

use super::cell_set::CellSet;
use super::field::Field;
use super::walk::Walker;
use crate::puzzle::{Path, Position, WordSearch};
use crate::search::{self, Dictionary, Solution, lookup};
use crate::text::{self, Familiar};

/// Of a word with more paths, the rest are not tried.
const MOST_PATHS: usize = 24;

// A familiar word costs about 10, and one that is only in the dictionary 14.
/// `of` or `the` in a phrase, and `that` or `with` anywhere.
const SHORT_LITTLE_WORD: f32 = 7.0;
const LONG_LITTLE_WORD: f32 = 9.0;
/// No word costs more if it is made from a familiar one.
const DERIVED_WORD: f32 = 13.0;
const LEFTOVER_LETTER: f32 = 9.0;
/// Makers see to it that an answer lies on one set of cells only. A word of a phrase need not.
const AMBIGUOUS_ANSWER: f32 = 5.0;
const AMBIGUOUS_PART: f32 = 1.0;
/// Makers avoid paths that cross.
pub const CROSSING: f32 = 4.0;

/// Where a word or a phrase lies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    pub cells: CellSet,
    /// The corners that its diagonal steps pass, each named by the cell to its upper left. Two
    /// paths that pass one corner cross there.
    pub corners: CellSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Answer,
    /// A word that stands only in a phrase.
    Part,
    /// One letter that no word takes.
    Leftover,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    /// Its index in the dictionary, unless it is left over.
    pub word: Option<usize>,
    pub path: Path,
    pub footprint: Footprint,
    /// Minus the logarithm of its chance, so that the cheapest cover is the likeliest.
    pub cost: f32,
}

impl Footprint {
    pub fn of(grid: &WordSearch, cells: impl Iterator<Item = Position> + Clone) -> Self {
        Self {
            cells: cells.clone().map(|at| rank(grid, at)).collect(),
            corners: corners(cells).map(|at| rank(grid, at)).collect(),
        }
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            cells: self.cells | other.cells,
            corners: self.corners | other.corners,
        }
    }

    #[inline]
    pub fn crosses(self, other: Self) -> bool {
        self.corners.meets(other.corners)
    }
}

/// In reading order.
pub fn rank(grid: &WordSearch, at: Position) -> usize {
    at.row * grid.cols + at.col
}

/// A piece for each path of each word that was `found`, and one for each letter alone.
pub fn all(grid: &WordSearch, dictionary: &Dictionary, found: &Solution) -> Vec<Piece> {
    let words = dictionary.words.iter().zip(&found.findings).enumerate();
    let spellings = words
        .filter(|(_, (_, finding))| finding.is_found())
        .map(|(index, (word, finding))| (index, finding.matched_as.as_deref().unwrap_or(word)));
    let field = Field::new(grid);
    let mut walker = Walker::new(&field);
    let mut pieces = Vec::new();
    for (word, codes) in lookup::spellings_of(grid, spellings) {
        let Some((kind, cost)) = weighed(dictionary, dictionary.words.get(word)) else {
            continue;
        };
        let mut own: Vec<Piece> = Vec::new();
        walker.each_path(&codes, &mut |cells| {
            own.push(Piece::new(grid, kind, Some(word), field.path(cells), cost));
            own.len() < MOST_PATHS
        });
        let is_ambiguous = own
            .iter()
            .any(|piece| piece.footprint.cells != own[0].footprint.cells);
        if is_ambiguous && kind == PieceKind::Answer {
            pieces.extend(own.iter().map(|piece| Piece {
                kind: PieceKind::Part,
                cost: piece.cost + AMBIGUOUS_PART,
                ..piece.clone()
            }));
            own.iter_mut()
                .for_each(|piece| piece.cost += AMBIGUOUS_ANSWER);
        }
        pieces.append(&mut own);
    }
    let letters = grid.positions().filter(|&at| grid.letter(at).is_some());
    let alone = letters.filter_map(|at| search::path_of(grid, &[at]));
    pieces.extend(
        alone.map(|path| Piece::new(grid, PieceKind::Leftover, None, path, LEFTOVER_LETTER)),
    );
    pieces
}

/// What a word can be in a cover, and its cost. A short one must be English that people know: `of`
/// and `tea`, but not `oe`.
fn weighed(dictionary: &Dictionary, word: &str) -> Option<(PieceKind, f32)> {
    let is_long = text::word_letters(word).count() >= dictionary.shortest;
    let mut cost = -dictionary.chance(word).ln() as f32;
    let Some(familiar) = dictionary.familiar() else {
        return is_long.then_some((PieceKind::Answer, cost));
    };
    if Familiar::little_words().any(|little| little == word) {
        cost = cost.min(if is_long {
            LONG_LITTLE_WORD
        } else {
            SHORT_LITTLE_WORD
        });
    } else if familiar.has_a_known_root(word) {
        cost = cost.min(DERIVED_WORD);
    }
    if is_long {
        return Some((PieceKind::Answer, cost));
    }
    familiar.is_common(word).then_some((PieceKind::Part, cost))
}

impl Piece {
    fn new(grid: &WordSearch, kind: PieceKind, word: Option<usize>, path: Path, cost: f32) -> Self {
        let footprint = Footprint::of(grid, path.cells());
        let crossings = corners(path.cells()).count() - footprint.corners.len();
        Self {
            kind,
            word,
            path,
            footprint,
            cost: cost + if crossings > 0 { CROSSING } else { 0.0 },
        }
    }
}

fn corners(cells: impl Iterator<Item = Position> + Clone) -> impl Iterator<Item = Position> {
    let steps = cells.clone().zip(cells.skip(1));
    let diagonal = steps.filter(|(from, to)| from.row != to.row && from.col != to.col);
    diagonal.map(|(from, to)| Position {
        row: from.row.min(to.row),
        col: from.col.min(to.col),
    })
}
