//! Every path from one cell, by the grid's rule, for as long as the caller follows it. It is for
//! questions about one place; a search for words is far quicker.

use crate::puzzle::{Direction, Path, Position, WordSearch};

pub enum Next {
    Deeper,
    Back,
    Stop,
}

/// Shows `look` each path's cells and their letters. False if it stopped, or `effort` ran out.
pub fn explore(
    grid: &WordSearch,
    start: Position,
    effort: &mut usize,
    look: &mut dyn FnMut(&[Position], &str) -> Next,
) -> bool {
    Explorer {
        grid,
        cells: Vec::new(),
        letters: String::new(),
        effort,
        look,
    }
    .enter(start, None)
}

/// A path from `start` that spells `spelling`, and that `is_wanted`.
pub fn path_from(
    grid: &WordSearch,
    start: Position,
    spelling: &str,
    is_wanted: impl Fn(&Path) -> bool,
) -> Option<Path> {
    const EFFORT: usize = 1_000_000;
    let mut found = None;
    explore(grid, start, &mut { EFFORT }, &mut |cells, letters| {
        if letters == spelling {
            found = path_of(grid, cells).filter(&is_wanted);
        }
        match () {
            () if found.is_some() => Next::Stop,
            () if spelling.len() > letters.len() && spelling.starts_with(letters) => Next::Deeper,
            () => Next::Back,
        }
    });
    found
}

/// The path through these cells, if the grid's rule allows it.
pub fn path_of(grid: &WordSearch, cells: &[Position]) -> Option<Path> {
    Path::through(cells, (grid.rows, grid.cols)).filter(|path| grid.rule.allows(path))
}

struct Explorer<'a> {
    grid: &'a WordSearch,
    cells: Vec<Position>,
    letters: String,
    effort: &'a mut usize,
    look: &'a mut dyn FnMut(&[Position], &str) -> Next,
}

impl Explorer<'_> {
    fn enter(&mut self, at: Position, way: Option<Direction>) -> bool {
        /// It keeps the stack small.
        const LONGEST: usize = 1000;
        let grid = self.grid;
        let Some(letter) = grid.letter(at).filter(|_| !self.cells.contains(&at)) else {
            return true;
        };
        *self.effort = self.effort.saturating_sub(1);
        self.cells.push(at);
        self.letters.push_str(letter);
        let mut ways = grid
            .rule
            .directions()
            .iter()
            .filter(|&&next| grid.rule.turns() || way.is_none_or(|way| way == next));
        let goes_on = match (self.look)(&self.cells, &self.letters) {
            Next::Deeper if *self.effort > 0 && self.cells.len() < LONGEST => ways.all(|&way| {
                grid.rule
                    .step(at, way, (grid.rows, grid.cols))
                    .is_none_or(|next| self.enter(next, Some(way)))
            }),
            Next::Deeper | Next::Back => *self.effort > 0,
            Next::Stop => false,
        };
        self.letters.truncate(self.letters.len() - letter.len());
        self.cells.pop();
        goes_on
    }
}
