//! The cheapest cover, by branch and bound. A cell can cost no less than its share of the cheapest
//! piece that could still take it, and the sum of those rules most choices out. The search branches
//! on the dearest cell, which has the fewest good pieces.

use rustc_hash::FxHashMap;

use super::cell_set::CellSet;
use super::piece::{CROSSING, Footprint, Piece, PieceKind};

/// No more sets of cells than this are remembered.
const MOST_REACHED: usize = 800_000;

/// What the search needs of a piece.
#[derive(Clone, Copy)]
struct Offer {
    cells: CellSet,
    cost: f32,
    /// Its cost for each cell.
    share: f32,
    piece: usize,
}

/// Pieces, by their indexes.
#[derive(Clone, Default)]
pub struct Cover {
    pub phrase: Vec<usize>,
    pub others: Vec<usize>,
}

pub struct Cheapest<'a> {
    pieces: &'a [Piece],
    /// Those that cost less than the ceiling, the lowest share first.
    offers: Vec<Offer>,
    letters: CellSet,
    /// The least cost at which each set of free cells has been reached.
    reached: FxHashMap<CellSet, f32>,
    chosen: Cover,
    pub best: Option<Cover>,
    /// Only a cover that costs less is of interest.
    pub ceiling: f32,
    /// The work that is left, in pieces looked at.
    pub effort: usize,
}

impl<'a> Cheapest<'a> {
    pub fn new(pieces: &'a [Piece], ceiling: f32, effort: usize) -> Self {
        let (mut offers, mut letters) = (Vec::new(), CellSet::default());
        for (
            piece,
            &Piece {
                kind,
                footprint,
                cost,
                ..
            },
        ) in pieces.iter().enumerate()
        {
            let cells = footprint.cells;
            letters = letters | cells;
            if kind != PieceKind::Part && cost < ceiling {
                offers.push(Offer {
                    cells,
                    cost,
                    share: cost / cells.len() as f32,
                    piece,
                });
            }
        }
        offers.sort_by(|a, b| a.share.total_cmp(&b.share));
        Self {
            pieces,
            offers,
            letters,
            reached: FxHashMap::default(),
            chosen: Cover::default(),
            best: None,
            ceiling,
            effort,
        }
    }

    pub fn is_worth_trying(&mut self, cost: f32) -> bool {
        self.effort = self.effort.saturating_sub(1);
        self.effort > 0 && cost < self.ceiling
    }

    /// Looks for a better cover that has this `phrase`, which may be empty.
    pub fn cover_beside(&mut self, phrase: &[usize], footprint: Footprint, cost: f32) {
        let offers = std::mem::take(&mut self.offers);
        self.chosen.phrase.splice(.., phrase.iter().copied());
        self.cover(&offers, footprint, cost);
        self.offers = offers;
    }

    fn cover(&mut self, offers: &[Offer], taken: Footprint, cost: f32) {
        let free = self.letters - taken.cells;
        if !self.is_worth_trying(cost)
            || self.reached.get(&free).is_some_and(|&least| least <= cost)
        {
            return;
        }
        if free.is_empty() {
            (self.ceiling, self.best) = (cost, Some(self.chosen.clone()));
            return;
        }
        self.effort = self.effort.saturating_sub(offers.len());
        let room = self.ceiling - cost;
        let is_open = |offer: &&Offer| offer.cost < room && !offer.cells.meets(taken.cells);
        let Some(cell) = dearest_cell(offers.iter().filter(is_open), free, room) else {
            return;
        };
        if self.reached.len() < MOST_REACHED {
            self.reached.insert(free, cost);
        }
        let open: Vec<Offer> = offers.iter().filter(is_open).copied().collect();
        for offer in open.iter().filter(|offer| offer.cells.contains(cell)) {
            let piece = &self.pieces[offer.piece];
            if self.has_the_word_of(piece) {
                continue;
            }
            let crossing = if piece.footprint.crosses(taken) {
                CROSSING
            } else {
                0.0
            };
            self.chosen.others.push(offer.piece);
            self.cover(
                &open,
                taken.joined(piece.footprint),
                cost + offer.cost + crossing,
            );
            self.chosen.others.pop();
        }
    }

    fn has_the_word_of(&self, piece: &Piece) -> bool {
        let mut chosen = self.chosen.others.iter().chain(&self.chosen.phrase);
        piece.word.is_some() && chosen.any(|&other| self.pieces[other].word == piece.word)
    }
}

/// `None` if the `free` cells cannot be covered for less than `room`.
fn dearest_cell<'a>(
    offers: impl Iterator<Item = &'a Offer>,
    free: CellSet,
    room: f32,
) -> Option<usize> {
    let (mut least, mut unpriced, mut count) = (0.0, free, free.len());
    for offer in offers {
        if least + offer.share * count as f32 >= room {
            return None;
        }
        if offer.cells.meets(unpriced) {
            let rest = unpriced - offer.cells;
            if rest.is_empty() {
                return unpriced.iter().next();
            }
            least += offer.share * (count - rest.len()) as f32;
            (unpriced, count) = (rest, rest.len());
        }
    }
    None
}
