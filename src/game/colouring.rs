//! Gives words that touch different colours.

use rustc_hash::FxHashMap;

use crate::puzzle::{Direction, Path, Position};

pub const COLOURS: usize = 10;

/// The colours that each cell is in, a bit for each.
#[derive(Default)]
pub struct Colouring(FxHashMap<Position, u16>);

impl Colouring {
    pub fn paint(&mut self, colour: usize, paths: &[Path]) {
        paths
            .iter()
            .flat_map(Path::cells)
            .for_each(|at| *self.0.entry(at).or_default() |= 1 << (colour % COLOURS));
    }

    /// Paints `paths` in the first colour from `first` on that nothing near them has.
    pub fn choose(&mut self, first: usize, paths: &[Path]) -> usize {
        let near = paths
            .iter()
            .flat_map(Path::cells)
            .flat_map(|at| Direction::ALL.map(|way| at.step(way, 1)));
        let taken = near
            .filter_map(|at| self.0.get(&at))
            .fold(0, |all, own| all | own);
        let free = (first..first + COLOURS).find(|colour| taken & 1 << (colour % COLOURS) == 0);
        let colour = free.unwrap_or(first) % COLOURS;
        self.paint(colour, paths);
        colour
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Place;

    #[test]
    fn only_a_word_that_touches_gives_up_its_colour() {
        let across = |row| {
            [Place {
                start: Position { row, col: 0 },
                direction: Direction::E,
                len: 3,
            }
            .into()]
        };
        let mut colouring = Colouring::default();
        assert_eq!(
            [(0, 0), (10, 1), (10, 3)].map(|(first, row)| colouring.choose(first, &across(row))),
            [0, 1, 0]
        );
    }
}
