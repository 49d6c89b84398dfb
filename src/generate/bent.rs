//! What a board needs for words that wrap or turn: places to offer, and a watch on every path
//! through a cell.

use rustc_hash::FxHashMap;

use crate::base::random::Random;
use crate::puzzle::{Direction, Path, Position, Rule};
use crate::text::{Code, HOLE};

pub const EMPTY: Code = 0;
/// A shorter rude word is not seen in letters that turn.
pub const SHORTEST_BENT_RUDE_WORD: usize = 4;
/// Past this many steps round one cell, the letters there are too repetitive to be safe.
const MOST_STEPS: usize = 20_000;
/// No letter has this code, so it can mark the turn from a word's front to its back.
const THEN: Code = HOLE;

/// The cells of a board, and the rule for moving over them.
pub trait Cells {
    fn size(&self) -> (usize, usize);
    fn rule(&self) -> Rule;
    fn code(&self, at: Position) -> Code;
}

/// Each watched word once for each of its letters: from that letter back to the start, and then on
/// to the end. So a walk can begin at the one cell that has changed.
#[derive(Default)]
pub struct Watch {
    edges: FxHashMap<(u32, Code), u32>,
    endings: FxHashMap<u32, usize>,
}

impl Watch {
    /// The first `listed` of `words` are the list, and the rest are forbidden.
    pub fn new(words: &[Vec<Code>], listed: usize, rule: Rule) -> Self {
        let mut watch = Self::default();
        let is_watched = |&(word, codes): &(usize, &Vec<Code>)| {
            rule != Rule::Straight
                && codes.len() <= super::LARGEST_SIDE
                && (word < listed || !rule.turns() || codes.len() >= SHORTEST_BENT_RUDE_WORD)
        };
        for (word, codes) in words.iter().enumerate().filter(is_watched) {
            for split in 1..=codes.len() {
                let walk = codes[..split]
                    .iter()
                    .rev()
                    .chain(&[THEN])
                    .chain(&codes[split..]);
                let node = walk.fold(0, |node, &code| {
                    let fresh = watch.edges.len() as u32 + 1;
                    *watch.edges.entry((node, code)).or_insert(fresh)
                });
                watch.endings.entry(node).or_insert(word);
            }
        }
        watch
    }

    /// A watched word with a path through `at` that is not excused. `like` gives a letter's code
    /// here.
    pub fn stray_word(
        &self,
        board: &impl Cells,
        at: Position,
        like: impl Fn(Code) -> Code,
        is_excused: impl Fn(usize, &Path) -> bool,
    ) -> Option<usize> {
        let letter = |at: Position| {
            Some(board.code(at))
                .filter(|&code| code != EMPTY && code != HOLE)
                .map(&like)
        };
        let node = *self.edges.get(&(0, letter(at)?))?;
        let mut walk = Walk {
            watch: self,
            board,
            letter: &letter,
            is_excused: &is_excused,
            cells: vec![at],
            steps: 0,
        };
        match board.rule() {
            Rule::Wrap => Direction::ALL
                .into_iter()
                .find_map(|way| walk.on(node, None, &[way])),
            rule => walk.on(node, None, rule.directions()),
        }
    }
}

struct Walk<'a, B> {
    watch: &'a Watch,
    board: &'a B,
    letter: &'a dyn Fn(Position) -> Option<Code>,
    is_excused: &'a dyn Fn(usize, &Path) -> bool,
    /// Back to the word's start, and then on to its end.
    cells: Vec<Position>,
    steps: usize,
}

impl<B: Cells> Walk<'_, B> {
    /// `front` is how many of the cells lead back to the start, once that is reached.
    fn on(&mut self, node: u32, front: Option<usize>, ways: &[Direction]) -> Option<usize> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Some(0);
        }
        if let (Some(front), Some(&word)) = (front, self.watch.endings.get(&node)) {
            let cells: Vec<Position> = self.cells[..front]
                .iter()
                .rev()
                .chain(&self.cells[front..])
                .copied()
                .collect();
            if !Path::through(&cells, self.board.size())
                .is_some_and(|path| (self.is_excused)(word, &path))
            {
                return Some(word);
            }
        }
        if let (None, Some(&turned)) = (front, self.watch.edges.get(&(node, THEN)))
            && let Some(word) = self.on(turned, Some(self.cells.len()), ways)
        {
            return Some(word);
        }
        let from = if front == Some(self.cells.len()) {
            self.cells[0]
        } else {
            self.cells[self.cells.len() - 1]
        };
        ways.iter().find_map(|&way| {
            let next = self.board.rule().step(
                from,
                if front.is_some() { way } else { way.opposite() },
                self.board.size(),
            )?;
            let &node = self
                .watch
                .edges
                .get(&(node, (self.letter)(next)?))
                .filter(|_| !self.cells.contains(&next))?;
            self.cells.push(next);
            let word = self.on(node, front, ways);
            self.cells.pop();
            word
        })
    }
}

/// A path from `start` on which `codes` fit, and the letters that it shares. It turns at `turning`
/// in a hundred of its steps, and wherever it must.
pub fn wander(
    board: &impl Cells,
    codes: &[Code],
    start: Position,
    mut way: Direction,
    turning: usize,
    random: &mut Random,
) -> Option<(Path, usize)> {
    let (rule, mut cells) = (board.rule(), Vec::<Position>::new());
    for &code in codes {
        let fits = |at: &Position| [EMPTY, code].contains(&board.code(*at)) && !cells.contains(at);
        let next = match cells.last() {
            None => Some(start).filter(fits)?,
            Some(&at) => {
                let step =
                    |way: Direction| Some((way, rule.step(at, way, board.size()).filter(fits)?));
                let may_turn = rule.turns() && cells.len() > 1;
                let ahead = step(way).filter(|_| !may_turn || random.below(100) >= turning);
                let turns = || {
                    let open: Vec<_> = rule
                        .directions()
                        .iter()
                        .filter(|&&other| may_turn && other != way)
                        .filter_map(|&way| step(way))
                        .collect();
                    (!open.is_empty()).then(|| random.pick(&open))
                };
                let next;
                (way, next) = ahead.or_else(turns).or_else(|| step(way))?;
                next
            }
        };
        cells.push(next);
    }
    let shared = cells.iter().filter(|&&at| board.code(at) != EMPTY).count();
    Some((
        Path::through(&cells, board.size()).filter(|path| rule.allows(path))?,
        shared,
    ))
}
