//! Chooses the paths of a list together. If they can cover the grid with no cell shared, they do,
//! so that what is left over is the hidden message. That is an exact cover: it branches on the
//! word, or the cell, that has the fewest paths left.

use rustc_hash::{FxHashMap, FxHashSet};

use super::field::Field;
use super::walk::Walker;
use crate::puzzle::{Marks, WordSearch};
use crate::search::finding::Solution;
use crate::search::patterns::Spelling;

/// A longer list is a dictionary, whose words must share cells anyway.
pub const MOST_CHOSEN_TOGETHER: usize = 500;
/// The paths that are gathered, of all the words together.
const MOST_PATHS: usize = 60_000;
/// The limit of work, in cells looked at.
const EFFORT: usize = 50_000_000;
const ROUNDS_OF_MOVING_APART: usize = 3;

/// A word, by its rank among those found, and the cells of one of its paths.
type Choice = (usize, Vec<usize>);

pub fn choose_together(grid: &WordSearch, spellings: &[Spelling], solution: &mut Solution) {
    let words: Vec<&[Spelling]> = spellings.chunk_by(|a, b| a.0 == b.0).collect();
    if words.len() < 2 {
        return;
    }
    let field = Field::new(grid);
    let (choices, has_every_path) = gather(&field, &words);
    let all: Vec<&Choice> = choices.iter().collect();
    let by_word: Vec<&[&Choice]> = all.chunk_by(|a, b| a.0 == b.0).collect();
    let least: usize = by_word
        .iter()
        .filter_map(|own| own.iter().map(|choice| choice.1.len()).min())
        .sum();
    let mut cover = Cover {
        uses: vec![0; field.codes.len()],
        chosen: Vec::new(),
        effort: EFFORT,
    };
    let is_apart = least <= field.letter_count()
        && cover.place(
            &all,
            by_word.len(),
            field.letter_count() - least,
            field.letter_count(),
        );
    let is_solved = is_apart && by_word.len() == words.len();
    solution.is_choice_cut = !is_solved && (!has_every_path || cover.effort == 0);
    let chosen = if is_apart {
        cover.chosen
    } else {
        cover.share_few(&by_word)
    };
    for (rank, cells) in chosen {
        solution.findings[words[*rank][0].0].matches = vec![field.path(cells)];
    }
    solution.marks = Marks::new(grid);
    let paths = solution
        .findings
        .iter()
        .flat_map(|finding| &finding.matches);
    paths
        .flat_map(|path| path.cells())
        .for_each(|at| solution.marks.insert(at));
}

/// A path for each set of cells that spells each word, as far as there is room, and whether that
/// is all of them.
fn gather(field: &Field, words: &[&[Spelling]]) -> (Vec<Choice>, bool) {
    let (mut walker, mut choices) = (Walker::new(field), Vec::new());
    let mut has_every_path = true;
    for (rank, spellings) in words.iter().enumerate() {
        let (most, mut seen) = (
            (MOST_PATHS - choices.len()) / (words.len() - rank),
            FxHashSet::default(),
        );
        for (_, codes) in spellings.iter().filter(|(_, codes)| field.may_hold(codes)) {
            has_every_path &= walker.each_path(codes, &mut |cells| {
                let mut set = cells.to_vec();
                set.sort_unstable();
                choices.extend(
                    (seen.len() < most && seen.insert(set)).then(|| (rank, cells.to_vec())),
                );
                seen.len() < most
            });
        }
        has_every_path &= seen.len() < most;
    }
    (choices, has_every_path)
}

struct Cover<'a> {
    /// How many chosen paths use each cell.
    uses: Vec<usize>,
    chosen: Vec<&'a Choice>,
    effort: usize,
}

impl<'a> Cover<'a> {
    fn count(&mut self, choice: &Choice, change: isize) {
        choice
            .1
            .iter()
            .for_each(|&cell| self.uses[cell] = self.uses[cell].wrapping_add_signed(change));
    }

    /// Chooses among the `open` paths for so many more words. Of the `free` cells, `spare` stay so.
    fn place(&mut self, open: &[&'a Choice], words: usize, spare: usize, free: usize) -> bool {
        let by_word = open.chunk_by(|a, b| a.0 == b.0);
        if words == 0 || by_word.clone().count() < words || self.effort == 0 {
            return words == 0;
        }
        let mut tries: Vec<&Choice> = by_word
            .min_by_key(|own| own.len())
            .unwrap_or_default()
            .into();
        if spare == 0 {
            let mut by_cell = FxHashMap::<usize, usize>::default();
            open.iter()
                .flat_map(|choice| &choice.1)
                .for_each(|&cell| *by_cell.entry(cell).or_default() += 1);
            if by_cell.len() < free {
                return false;
            }
            if let Some((_, cell)) = by_cell
                .into_iter()
                .map(|(cell, count)| (count, cell))
                .min()
                .filter(|scarce| scarce.0 < tries.len())
            {
                tries = open
                    .iter()
                    .copied()
                    .filter(|choice| choice.1.contains(&cell))
                    .collect();
            }
        }
        let work: usize = open.iter().map(|choice| choice.1.len()).sum();
        tries.into_iter().any(|choice| {
            self.effort = self.effort.saturating_sub(work);
            self.count(choice, 1);
            self.chosen.push(choice);
            let is_open = |other: &&Choice| {
                other.0 != choice.0 && other.1.iter().all(|&cell| self.uses[cell] == 0)
            };
            let rest: Vec<&Choice> = open
                .iter()
                .copied()
                .filter(|_| self.effort > 0)
                .filter(is_open)
                .collect();
            self.place(&rest, words - 1, spare, free.saturating_sub(choice.1.len())) || {
                self.count(choice, -1);
                self.chosen.pop();
                false
            }
        })
    }

    /// Each word in turn moves to the path that shares the fewest cells with the others.
    fn share_few(mut self, by_word: &[&[&'a Choice]]) -> Vec<&'a Choice> {
        let mut by_word = by_word.to_vec();
        by_word.sort_by_key(|own| own.len());
        let mut chosen: Vec<Option<&Choice>> = vec![None; by_word.len()];
        for index in (0..by_word.len())
            .cycle()
            .take(ROUNDS_OF_MOVING_APART * by_word.len())
        {
            chosen[index].inspect(|choice| self.count(choice, -1));
            let shared =
                |choice: &&Choice| choice.1.iter().map(|&cell| self.uses[cell]).sum::<usize>();
            chosen[index] = by_word[index].iter().copied().min_by_key(shared);
            chosen[index].inspect(|choice| self.count(choice, 1));
        }
        chosen.into_iter().flatten().collect()
    }
}
