//! A price for each cell, such that no piece costs less than its cells together.
//!
//! Every cover pays for each cell once, so taking the prices off all costs changes no cover's rank.
//! What is left of a piece's cost is its *excess*. A good cover has little of it, and so most
//! pieces need never be tried. The prices are those of a Lagrangian relaxation.

use super::piece::Piece;

const ROUNDS: usize = 150;
/// About what a letter of a familiar word costs.
const FIRST_PRICE: f32 = 1.5;
const FIRST_STEP: f32 = 0.2;
/// What each round keeps of the step before.
const SLOWING: f32 = 0.975;

/// Turns each piece's cost into its excess, which is never negative.
pub fn take_off(pieces: &mut [Piece], area: usize) {
    let cells: Vec<Vec<usize>> = pieces
        .iter()
        .map(|piece| piece.footprint.cells.iter().collect())
        .collect();
    let excess = |piece: &Piece, own: &[usize], prices: &[f32]| {
        piece.cost - own.iter().map(|&cell| prices[cell]).sum::<f32>()
    };
    let (mut prices, mut step) = (vec![FIRST_PRICE; area], FIRST_STEP);
    for _ in 0..ROUNDS {
        // A cell that no bargain takes is too cheap, and one that several take is too dear.
        let mut takers = vec![0; area];
        for (piece, own) in pieces.iter().zip(&cells) {
            if excess(piece, own, &prices) < 0.0 {
                own.iter().for_each(|&cell| takers[cell] += 1);
            }
        }
        for (price, takers) in prices.iter_mut().zip(takers) {
            *price += step * (1 - takers.min(3)) as f32;
        }
        step *= SLOWING;
    }
    for (piece, own) in pieces.iter().zip(&cells) {
        let bargain = excess(piece, own, &prices).min(0.0) / own.len() as f32;
        own.iter().for_each(|&cell| prices[cell] += bargain);
    }
    for (piece, own) in pieces.iter_mut().zip(&cells) {
        piece.cost = excess(piece, own, &prices).max(0.0);
    }
}
