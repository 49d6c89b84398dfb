//! Which block is the grid: the one that a size line vouches for, or else the first likely one.

use std::cmp::Reverse;

use super::block::{self, Block, Layout};
use super::cells;
use super::role::{self, LONGEST_WORD, MOST_CELLS_COPIED};
use super::row::{SAMPLE, Style};
use super::size::{Size, Written};
use super::survey::Survey;
use crate::base::memory::OutOfMemory;
use crate::read::evidence::Evidence;
use crate::read::line::Line;

/// Only this many of the largest packed blocks, and as many others, are weighed.
const RIVALS: usize = 12;
/// Words of one length seldom add up to this many letters.
const SURELY_A_GRID: usize = 64;

/// The blocks that could be a grid and share no line, the likeliest first.
pub fn likely(survey: &Survey) -> Result<Vec<Block>, OutOfMemory> {
    let mut all = block::candidates(survey)?;
    all.retain(|block| block.layout != Layout::Shape || block.is_shaped(survey));
    all.sort_by_cached_key(|block| Reverse(block.area(survey)));
    let largest = |is_packed: bool| {
        let kind = all.iter().filter(move |block| (block.form.style == Style::Packed) == is_packed);
        kind.take(RIVALS * 4)
            .map(|block| role::trimmed(survey, block.clone()))
            .filter(|block| block.is_sound(survey) && !swallows_a_list(survey, block))
            .take(RIVALS)
    };
    let mut weighed: Vec<(usize, Block)> =
        largest(false).chain(largest(true)).map(|block| (weight(survey, &block), block)).collect();
    weighed.sort_by_key(|(weight, block)| {
        (Reverse(*weight), block.layout != Layout::Shape, block.form.style, block.step)
    });
    let mut rivals: Vec<Block> = Vec::new();
    for (weight, block) in weighed.iter().cloned() {
        // Row numbers, and the ruler over them, stand like the cells of a shape.
        let has_labels =
            |(_, other): &(usize, Block)| other.form.is_labelled && other.overlaps(&block);
        let is_ruled = block.layout == Layout::Shape
            && !block.form.is_labelled
            && weighed.iter().any(has_labels);
        if weight > 0 && !is_ruled && !rivals.iter().any(|better| better.overlaps(&block)) {
            rivals.push(block);
        }
    }
    let mut judged = 0;
    while let Some(grid) = rivals.get(judged).cloned() {
        rivals.retain(|other| other.overlaps(&grid) || !is_list_for(survey, &grid, other));
        judged = rivals.iter().position(|other| other.overlaps(&grid)).unwrap_or(judged) + 1;
    }
    Ok(rivals)
}

/// Whether most of its rows are a narrower row and a word beside it. Where a scan has lost spaces,
/// it has not lost them at the same end of most rows.
fn swallows_a_list(survey: &Survey, block: &Block) -> bool {
    let Some((first, whole)) =
        block.rows(survey).next().filter(|_| block.layout == Layout::Rectangle)
    else {
        return false;
    };
    let mut cores = block.in_style(survey, first).filter(|core| core.span.len() < whole.span.len());
    cores.any(|core| {
        let narrow = Block { form: core.form, start: core.start, is_dense: false, ..block.clone() };
        let sides = narrow.rows(survey).take(SAMPLE).map(|(index, row)| {
            let line = &survey.lines[index];
            [&line[..row.span.start], &line[row.span.end..]].concat()
        });
        let are_words = || {
            let grid = (block.area(survey) <= MOST_CELLS_COPIED)
                .then(|| cells::copy(survey, &narrow).ok());
            Evidence::weigh(grid.flatten().as_ref(), |evidence| evidence.holds_most(sides.clone()))
        };
        sides.clone().count() == block.sample(survey).count()
            && (block.form.style != Style::Packed || are_words())
    })
}

/// Its letters, which count for more where chance is less likely to have lined them up.
fn weight(survey: &Survey, block: &Block) -> usize {
    let letters = block.letters(survey);
    // This outweighs the reading in which the labels are cells.
    let labels = if block.form.is_labelled && letters > 0 { 2 * block.height(survey) } else { 0 };
    let is_separated =
        block.form.style != Style::Packed && !matches!(block.layout, Layout::Folded(_));
    (letters + labels) * if is_separated { 3 } else { 1 }
}

/// Whether most lines of `list` are words in `grid`.
pub fn is_list_for(survey: &Survey, grid: &Block, list: &Block) -> bool {
    // A map of the answers is made of words too, but with holes between them.
    let is_map =
        list.area(survey) == grid.area(survey) && list.letters(survey) < grid.letters(survey);
    let may_be_list = !is_map
        && list.form.width <= LONGEST_WORD
        && (list.form.style == Style::Packed || list.area(survey) < grid.area(survey));
    let grid = (may_be_list && grid.area(survey) <= MOST_CELLS_COPIED)
        .then(|| cells::copy(survey, grid).ok());
    Evidence::weigh(grid.flatten().as_ref(), |evidence| {
        let votes =
            list.sample(survey).map(|cells| if evidence.holds_line(cells) { 1 } else { -1 });
        votes.sum::<isize>() > 0
    })
}

/// Whether `other` is a grid in its own right, set apart from `grid` and written like it.
pub fn is_another_grid(survey: &Survey, other: &Block, grid: &Block) -> bool {
    let is_break = |line: Line| !line.is_content() || line.is_numeric();
    let mut between = grid.lines.end.min(other.lines.end)..grid.lines.start.max(other.lines.start);
    let is_folded = |block: &Block| matches!(block.layout, Layout::Folded(_));
    if other.overlaps(grid)
        || is_folded(other) && !is_folded(grid)
        || !between.any(|index| is_break(survey.line(index)))
    {
        return false;
    }
    let (height, width, area) = (other.height(survey), other.form.width, other.area(survey));
    if other.form.style != Style::Packed {
        // `LION 1 2 e` is a word and its place.
        let has_sides = |block: &Block| {
            block.rows(survey).take(SAMPLE).filter(|(_, row)| !row.is_whole).count()
        };
        let is_beside_words = has_sides(other) == height.min(SAMPLE) && has_sides(grid) == 0;
        return (other.form.style == grid.form.style || area >= SURELY_A_GRID) && !is_beside_words;
    }
    let is_twin = width == grid.form.width && height == grid.height(survey);
    let is_comparable =
        width >= 4 && height >= 3 && (area * 2 >= grid.area(survey) || width == grid.form.width);
    let stands_alone = survey.neighbours(&other.lines).all(is_break);
    let is_like = other.form.style == grid.form.style && other.layout == grid.layout;
    is_like && (is_twin || is_comparable && (stands_alone || area >= SURELY_A_GRID))
        || is_twin && other.letters(survey) < area
        || width > LONGEST_WORD / 2 && other.sample(survey).all(|cells| !cells.contains(' '))
}

/// The first grid of the file. A map of its answers, which has fewer letters, may come before it.
pub fn first_grid<'a>(survey: &Survey, likely: &'a [Block]) -> Option<&'a Block> {
    let best = likely.first()?;
    let is_map = |other: &Block| {
        other.area(survey) == best.area(survey) && other.letters(survey) < best.letters(survey)
    };
    let others = likely.iter().filter(|other| {
        other.form.style == best.form.style
            && is_another_grid(survey, other, best)
            && !is_map(other)
    });
    others.chain([best]).min_by_key(|block| block.lines.start)
}

/// The block that confirms `size`, and the size as it had to be read: rows first if it can be.
pub fn confirmed(survey: &Survey, size: Size, likely: &[Block]) -> Option<(Block, Size)> {
    let readings = [(size, size.written != Written::Square), (size.swapped(), false)];
    let readings = readings.into_iter().take(if size.rows == size.cols { 1 } else { 2 });
    let blocks = readings.flat_map(|(size, is_firm)| {
        size.blocks(survey, likely, is_firm).into_iter().map(move |block| (block, size))
    });
    let believable =
        blocks.filter(|(block, size)| is_believable(survey, *size, block, likely.first()));
    // Listed words may happen to confirm one reading, while the grid confirms the other.
    let is_stray = |block: &Block| {
        likely.first().is_some_and(|best| {
            !best.overlaps(block)
                && best.area(survey) > block.area(survey)
                && block.area(survey) < SURELY_A_GRID
        })
    };
    believable.min_by_key(|(block, _)| {
        (matches!(block.layout, Layout::Folded(_)), is_stray(block), block.lines.start)
    })
}

/// A count before a list, or the first row of a grid of digits, can look confirmed too.
fn is_believable(survey: &Survey, size: Size, block: &Block, best: Option<&Block>) -> bool {
    let Some(best) = best.filter(|best| best.area(survey) >= block.area(survey)) else {
        return true;
    };
    let is_numeric = |index: usize| survey.line(index).is_numeric();
    if best.lines.contains(&(size.end - 1)) {
        let listed = (block.lines.end..survey.lines.len()).filter(|&index| !survey.is_blank(index));
        return best.lines.end <= block.lines.end && size.written == Written::Pair
            || size.written == Written::PairAndCount(listed.count());
    }
    best.lines.start >= size.end
        && (best.overlaps(block)
            || (block.lines.end..best.lines.start).any(is_numeric)
            || (size.written < Written::TwoLines || best.area(survey) == block.area(survey))
                && !is_list_for(survey, best, block))
}
