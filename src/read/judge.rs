//! Finds the title and the list among the lines that are not the grid, whatever their source.

use super::evidence::Evidence;
use super::fate::{Fate, Why};
use super::grid::Around;
use super::ledger::{Ledger, Span};
use super::line::Line;
use super::list::{self, Context, Wishes, placed};
use super::sheet::{Kind, Sheet};
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::WordSearch;
use crate::text;

const LONGEST_TITLE: usize = 100;
const LONGER_THAN_A_WORD: usize = 50;
/// What reading a list and searching for it take, for each byte of it.
const WORK_PER_BYTE: usize = 32;

/// The lines, parted by whether they are the list.
#[derive(Default)]
struct Parted<'a> {
    list: Ledger,
    /// The likeliest title first.
    others: Vec<Line<'a>>,
}

pub fn lines<'a>(sheet: &'a Sheet, spans: &[Span]) -> Result<Vec<Line<'a>>, OutOfMemory> {
    let mut lines = memory::with_capacity(spans.iter().map(|span| span.lines.len()).sum())?;
    lines.extend(spans.iter().flat_map(|span| span.pieces(sheet)));
    memory::ensure_room(lines.iter().map(|line| line.text.len()).sum::<usize>() * WORK_PER_BYTE)?;
    Ok(lines)
}

pub fn puzzle(
    sheet: &Sheet,
    around: &Around,
    grid: &WordSearch,
    wishes: &Wishes,
) -> Result<Ledger, OutOfMemory> {
    let [above, below, later] =
        [&around.above, &around.below, &around.below_next_grid].map(|spans| lines(sheet, spans));
    let (above, mut below, later) = (above?, below?, later?);
    let copies: Vec<Line> =
        below.extract_if(.., |line| is_the_grid_again(line.text, grid)).collect();
    Ok(Evidence::weigh(Some(grid), |evidence| {
        let context = Context { sheet, evidence, wishes };
        let is_placed = |line: &Line| matches!(sheet.kind(line.index), Kind::Placed(_));
        let Parted { mut list, others } = if below.first().is_some_and(is_placed) {
            by_place(context, &below)
        } else {
            by_paragraph(context, &above, &below, &later, around.size_line)
        };
        if is_borne_out(context, &list) {
            list.summaries.clear();
        }
        let mut ledger = titled(context, &others);
        ledger.append(list);
        copies.iter().for_each(|&line| ledger.leave_out(line, Why::OtherGrid));
        ledger
    }))
}

/// Whether the grid shows that a table was read rightly, so that it needs no note.
fn is_borne_out(context: Context, list: &Ledger) -> bool {
    let has = |fate| list.claims.iter().any(|claim| claim.fate == fate);
    if list.summaries.is_empty() || has(Fate::LeftOut(Why::OtherColumn)) {
        return false;
    }
    let (found, all) = share(context, list);
    // With every cell taken, a few missing words are no sign of a wrong column.
    if has(Fate::Clue) { found == all } else { found * 4 >= all * 3 }
}

/// Whether a line has all the grid's letters in order, as a generator's dump of it does.
fn is_the_grid_again(text: &str, grid: &WordSearch) -> bool {
    let bare = |text: &str| {
        grid.alphabet.rules().key(text).matches(char::is_alphanumeric).collect::<String>()
    };
    let own = || {
        Some(bare(&grid.positions().filter_map(|at| grid.letter(at)).collect::<String>()))
            .filter(|own| own.len() >= LONGER_THAN_A_WORD)
    };
    (LONGER_THAN_A_WORD..=text.len()).contains(&grid.area())
        && own().is_some_and(|own| bare(text).contains(&own))
}

/// The first of `lines` that could be a title is one, and the rest are left out.
fn titled(Context { sheet, evidence, .. }: Context, lines: &[Line]) -> Ledger {
    let mut ledger = Ledger::default();
    let may_be_title = |line: &&Line| {
        line.is_content()
            && !line.is_numeric()
            && !line.is_furniture()
            && line.text.chars().count() <= LONGEST_TITLE
    };
    let candidates = lines.iter().filter(may_be_title);
    let marked = candidates.clone().find(|line| sheet.kind(line.index) == Kind::Title);
    let title = marked.or(candidates.clone().next());
    // `Level: easy`, but not `Bonus: tiger`.
    let is_caption = |text: &str| {
        let is_listed = |part: &str| text::width(part.trim()) > 3 && evidence.holds(part);
        text.contains(':') && !text.contains(',') && !text.split(':').any(is_listed)
    };
    for line in lines.iter().filter(|line| !line.is_gap()) {
        let fate = match () {
            () if Some(line) == title => {
                let bare = line.content().trim_matches([' ', '#', '*', '=', '-']);
                let bare = bare.strip_prefix("Title: ").unwrap_or(bare);
                let bare = list::in_square_brackets(line.of(bare)).map_or(bare, |title| title.text);
                ledger.claim_as(*line, Fate::Title, bare);
                continue;
            }
            () if line.is_heading() => Fate::Heading,
            () if line.is_numeric() => Fate::LeftOut(Why::Numbering),
            () if line.is_furniture() => Fate::LeftOut(Why::PageFurniture),
            () if line.is_sentence() || is_caption(line.text) => Fate::LeftOut(Why::Instructions),
            () => Fate::LeftOut(Why::NotAWord),
        };
        ledger.claim(line.of(line.content()), fate);
    }
    ledger
}

/// On a page, where a line stands and its size of type say what it is.
fn by_place<'a>(context: Context<'a>, lines: &[Line<'a>]) -> Parted<'a> {
    let placed::Sifted { listed, title, left_out } = placed::sift(context, lines);
    let mut list = list::read(context, &listed);
    // On a picture, a note that speaks of columns is about the grid.
    list.summaries.clear();
    left_out.into_iter().for_each(|(line, why)| list.leave_out(line, why));
    Parted { list, others: title.into_iter().collect() }
}

/// In text, what is beside and below the grid is its list, and what is above may be too.
fn by_paragraph<'a>(
    context: Context<'a>,
    above: &[Line<'a>],
    below: &[Line],
    below_next_grid: &[Line],
    size_line: Option<usize>,
) -> Parted<'a> {
    let (mut list, mut start) = (list::read(context, below), above.len());
    let is_empty = |list: &Ledger| list.words(context.sheet).next().is_none();
    if above.iter().any(Line::is_content) {
        let after_size = size_line.map(|size| above.partition_point(|line| line.index < size));
        let first = start_of_list(context, above).or(after_size.filter(|_| is_empty(&list)));
        let mut upper = list::read(context, &above[first.unwrap_or(start)..]);
        // If there is a list below, words above are a title unless they are a list by themselves.
        let is_own_list = || {
            let (found, all) = share(context, &upper);
            all > 1 && (all >= 3 && found * 2 > all || share(context, &list).0 == 0)
        };
        if is_empty(&list) || is_own_list() {
            upper.append(list);
            (start, list) = (first.unwrap_or(start), upper);
        }
    }
    // The next grid may be this one's key, with the list after both.
    let later = is_empty(&list).then(|| list::read(context, below_next_grid));
    match later.filter(|later| share(context, later).0 > 0) {
        Some(later) => list.append(later),
        None => below_next_grid.iter().for_each(|&line| list.leave_out(line, Why::OtherGrid)),
    }
    Parted { list, others: above[..start].to_vec() }
}

/// How many of a list's words are in the grid, and how many it has.
fn share(Context { sheet, evidence, .. }: Context, list: &Ledger) -> (usize, usize) {
    list.words(sheet)
        .fold((0, 0), |(found, all), word| (found + usize::from(evidence.holds(word)), all + 1))
}

/// Where the list above the grid starts: at a heading, or with the first paragraph that has its
/// share of words in the grid.
fn start_of_list(context: Context, above: &[Line]) -> Option<usize> {
    let share = |lines: &[Line]| share(context, &list::read(context, lines));
    let is_list = |(found, all): (usize, usize)| found * 3 >= all.max(1);
    if let Some(heading) = above.iter().position(Line::is_heading)
        && is_list(share(&above[heading..]))
    {
        return Some(heading);
    }
    let mut start = 0;
    for paragraph in above.chunk_by(|a, b| a.is_gap() == b.is_gap()).take(100) {
        let (first, others, rest) =
            (&paragraph[0], &paragraph[1..], &above[start + paragraph.len()..]);
        let is_title = above[..start].iter().all(Line::is_gap)
            && others.is_empty()
            && (share(rest).1 > 1
                || context.sheet.kind(first.index) == Kind::Title
                || first.is_capitalised()
                    && !first.content().contains([',', ';', ':', '•', '\t'])
                    && !first.content().contains("  "));
        let is_unlike = first.is_stock_title()
            || first.is_capitalised()
                && (!others.iter().any(Line::is_capitalised) || first.text.split(' ').count() > 3);
        let skipped = usize::from(
            is_unlike && !others.is_empty() && !context.evidence.holds_line(first.text),
        );
        if !is_title && is_list(share(&paragraph[skipped..])) {
            return Some(start + skipped);
        }
        start += paragraph.len();
    }
    None
}

/// Whether a slight grid is only a few listed words of one length among the others.
pub fn is_only_a_list(sheet: &Sheet, around: &Around, grid: &WordSearch, ledger: &Ledger) -> bool {
    let lines = around.above.iter().chain(&around.below).flat_map(|span| span.pieces(sheet));
    let others = lines.filter(|line| !line.is_gap()).count();
    let (found, all) = found(sheet, grid, ledger);
    let is_too_long = |word: &&str| text::word_letters(word).count() > grid.rows.max(grid.cols);
    let are_most_too_long = ledger.words(sheet).filter(is_too_long).count() * 2 > all;
    (others >= 2 * grid.rows || are_most_too_long) && found * 4 < others
}

/// How many of a ledger's words are in the grid, and how many it has.
pub fn found(sheet: &Sheet, grid: &WordSearch, ledger: &Ledger) -> (usize, usize) {
    Evidence::weigh(Some(grid), |evidence| {
        share(Context { sheet, evidence, wishes: &Wishes::default() }, ledger)
    })
}
