//! Finds the title and the list among the lines that are not the grid, whatever their source.

use super::evidence::Evidence;
use super::fate::{Fate, Why};
use super::grid::Around;
use super::ledger::{Ledger, Span};
use super::line::Line;
use super::list::{self, Context, Wishes, placed};
use super::remarks::title_and_remarks;
use super::sheet::{Kind, Origin, Sheet};
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::WordSearch;

const LONGER_THAN_A_WORD: usize = 50;
/// What reading a list and searching for it take, for each byte of it.
const WORK_PER_BYTE: usize = 32;
/// How many paragraphs and gaps above the grid are tried as the start of the list.
const MOST_PARAGRAPHS: usize = 100;

/// How many of a list's words are in the grid.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub found: usize,
    pub listed: usize,
}

impl Tally {
    pub fn in_grid(sheet: &Sheet, grid: &WordSearch, list: &Ledger) -> Self {
        Evidence::weigh(Some(grid), |evidence| {
            Self::of(
                Context {
                    sheet,
                    evidence,
                    wishes: &Wishes::default(),
                },
                list,
            )
        })
    }

    fn of(context: Context, list: &Ledger) -> Self {
        let mut tally = Self::default();
        for word in list.words(context.sheet) {
            tally.found += usize::from(context.evidence.holds(word));
            tally.listed += 1;
        }
        tally
    }

    fn of_lines(context: Context, lines: &[Line]) -> Self {
        Self::of(context, &list::read(context, lines))
    }

    pub fn is_most(self) -> bool {
        self.found * 2 > self.listed
    }
}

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

/// Whether a document's table starts here that is the grid with only its answers left in.
fn starts_a_bare_key(sheet: &Sheet, first: usize, grid: &WordSearch) -> bool {
    let is_part_of_row = |row: usize| {
        let mut cells = sheet.text(first + row).split('\t').zip(grid.row(row));
        let is_same = |cell: &str, letter: &str| grid.alphabet.rules().key(cell) == letter;
        sheet.kind(first + row) == Kind::Table
            && cells.all(|(cell, letter)| {
                cell.is_empty() || letter.is_some_and(|own| is_same(cell, own))
            })
    };
    matches!(sheet.origin(first), Origin::TableRow { row: 1, .. })
        && first + grid.rows <= sheet.len()
        && (0..grid.rows).all(is_part_of_row)
}

/// The fate of every line around the grid.
pub fn title_and_list(
    sheet: &Sheet,
    around: &Around,
    grid: &WordSearch,
    wishes: &Wishes,
) -> Result<Ledger, OutOfMemory> {
    let above = lines(sheet, &around.above)?;
    let mut below = lines(sheet, &around.below)?;
    let below_next_grid = lines(sheet, &around.below_next_grid)?;
    let mut starts = around.below.iter().flat_map(|span| span.lines.clone());
    let key = starts.find(|&first| starts_a_bare_key(sheet, first, grid));
    let key = key.map_or(0..0, |first| first..first + grid.rows);
    let is_a_copy =
        |line: &mut Line| key.contains(&line.index) || is_the_grid_again(line.text, grid);
    let copies: Vec<Line> = below.extract_if(.., is_a_copy).collect();
    Ok(Evidence::weigh(Some(grid), |evidence| {
        let context = Context {
            sheet,
            evidence,
            wishes,
        };
        let is_placed = |line: &Line| matches!(sheet.kind(line.index), Kind::Placed(_));
        let Parted { mut list, others } = if below.first().is_some_and(is_placed) {
            by_place(context, &below)
        } else {
            by_paragraph(context, &above, &below, &below_next_grid, around.size_line)
        };
        if is_borne_out(context, &list) {
            list.summaries.clear();
        }
        let mut ledger = title_and_remarks(context, &others);
        ledger.append(list);
        copies
            .iter()
            .for_each(|&line| ledger.leave_out(line, Why::OtherGrid));
        ledger
    }))
}

/// Whether the grid shows that a table was read rightly, so that it needs no note.
fn is_borne_out(context: Context, list: &Ledger) -> bool {
    let has = |fate| list.claims.iter().any(|claim| claim.fate == fate);
    if list.summaries.is_empty() || has(Fate::LeftOut(Why::OtherColumn)) {
        return false;
    }
    let Tally { found, listed } = Tally::of(context, list);
    // With every cell taken, a few missing words are no sign of a wrong column.
    if has(Fate::Clue) {
        found == listed
    } else {
        found * 4 >= listed * 3
    }
}

/// Whether a line has all the grid's letters in order, as a generator's dump of it does.
fn is_the_grid_again(text: &str, grid: &WordSearch) -> bool {
    if grid.area() < LONGER_THAN_A_WORD || text.len() < grid.area() {
        return false;
    }
    let bare = |text: &str| -> String {
        grid.alphabet
            .rules()
            .key(text)
            .matches(char::is_alphanumeric)
            .collect()
    };
    let letters = bare(
        &grid
            .positions()
            .filter_map(|at| grid.letter(at))
            .collect::<String>(),
    );
    letters.len() >= LONGER_THAN_A_WORD && bare(text).contains(&letters)
}

/// On a page, where a line stands and its size of type say what it is.
fn by_place<'a>(context: Context<'a>, lines: &[Line<'a>]) -> Parted<'a> {
    let placed::Sifted {
        listed,
        title,
        left_out,
    } = placed::sift(context, lines);
    let mut list = list::read(context, &listed);
    // On a picture, a note that speaks of columns is about the grid.
    list.summaries.clear();
    left_out
        .into_iter()
        .for_each(|(line, why)| list.leave_out(line, why));
    Parted {
        list,
        others: title.into_iter().collect(),
    }
}

/// In text, what is beside and below the grid is its list, and what is above may be too.
fn by_paragraph<'a>(
    context: Context<'a>,
    above: &[Line<'a>],
    below: &[Line],
    below_next_grid: &[Line],
    size_line: Option<usize>,
) -> Parted<'a> {
    let mut list = list::read(context, below);
    let mut others = above;
    if let Some(start) = start_of_list(context, above, size_line, &list) {
        let mut upper = list::read(context, &above[start..]);
        if is_a_list_of_its_own(context, &upper, &list) {
            upper.append(list);
            list = upper;
            others = &above[..start];
        }
    }
    match list_after_a_key(context, &list, below_next_grid) {
        Some(later) => {
            leave_out_as_clues(&mut list);
            list.append(later);
        }
        None => below_next_grid
            .iter()
            .for_each(|&line| list.leave_out(line, Why::OtherGrid)),
    }
    Parted {
        list,
        others: others.to_vec(),
    }
}

fn has_words(context: Context, list: &Ledger) -> bool {
    list.words(context.sheet).next().is_some()
}

/// Whether words above the grid are listed words. Over a list, `CAT AND DOG` is only a title.
fn is_a_list_of_its_own(context: Context, upper: &Ledger, lower: &Ledger) -> bool {
    if !has_words(context, lower) {
        return true;
    }
    let tally = Tally::of(context, upper);
    if tally.listed >= 3 && tally.is_most() {
        return true;
    }
    tally.listed > 1 && Tally::of(context, lower).found == 0
}

/// With no list so far, or only clues, the next grid may be this one's key and have the words.
fn list_after_a_key(context: Context, so_far: &Ledger, below_next_grid: &[Line]) -> Option<Ledger> {
    let list = list::read(context, below_next_grid);
    let later = Tally::of(context, &list);
    let is_the_list = match has_words(context, so_far) {
        true => later.is_most() && later.found > 2 * Tally::of(context, so_far).found,
        false => later.found > 0,
    };
    is_the_list.then_some(list)
}

fn leave_out_as_clues(list: &mut Ledger) {
    list.summaries.clear();
    for claim in &mut list.claims {
        if matches!(claim.fate, Fate::Word | Fate::Clue) {
            claim.fate = Fate::LeftOut(Why::LoneClue);
        }
    }
}

/// Which of the lines above the grid may start a list, given the `lower` list below it.
fn start_of_list(
    context: Context,
    above: &[Line],
    size_line: Option<usize>,
    lower: &Ledger,
) -> Option<usize> {
    if !above.iter().any(Line::is_content) {
        return None;
    }
    if let Some(heading) = above.iter().position(Line::is_heading)
        && reads_as_a_list(context, &above[heading..])
    {
        return Some(heading);
    }
    if let Some(start) = first_listed_paragraph(context, above) {
        return Some(start);
    }
    if has_words(context, lower) {
        return None;
    }
    // With no other list, whatever stands between the size and the grid is it.
    size_line.map(|size| above.partition_point(|line| line.index < size))
}

/// Where the first paragraph that reads as a list starts, past any title.
fn first_listed_paragraph(context: Context, above: &[Line]) -> Option<usize> {
    let mut start = 0;
    for paragraph in above
        .chunk_by(|a, b| a.is_gap() == b.is_gap())
        .take(MOST_PARAGRAPHS)
    {
        let end = start + paragraph.len();
        let is_first = above[..start].iter().all(Line::is_gap);
        let is_title = is_first && is_a_lone_title(context, paragraph, &above[end..]);
        let title_lines = usize::from(starts_with_a_title(context, paragraph));
        if !is_title && reads_as_a_list(context, &paragraph[title_lines..]) {
            return Some(start + title_lines);
        }
        start = end;
    }
    None
}

/// Whether the grid holds at least a third of the words on these lines.
fn reads_as_a_list(context: Context, lines: &[Line]) -> bool {
    let Tally { found, listed } = Tally::of_lines(context, lines);
    found > 0 && found * 3 >= listed
}

/// `Cat And Dog` as a paragraph of its own, but not `Cat, Dog`.
fn is_a_lone_title(context: Context, paragraph: &[Line], following: &[Line]) -> bool {
    let [line] = paragraph else { return false };
    let is_followed_by_a_list = Tally::of_lines(context, following).listed > 1;
    if is_followed_by_a_list || context.sheet.kind(line.index) == Kind::Title {
        return true;
    }
    line.is_capitalised() && !has_separators(line.content())
}

/// `Cat, Dog` or `Cat • Dog`
fn has_separators(text: &str) -> bool {
    text.contains([',', ';', ':', '•', '\t']) || text.contains("  ")
}

/// `Farm Animals` right over `cat` and `dog`.
fn starts_with_a_title(context: Context, paragraph: &[Line]) -> bool {
    let [first, others @ ..] = paragraph else {
        return false;
    };
    if others.is_empty() || !stands_out(first, others) {
        return false;
    }
    !context.evidence.holds_line(first.text)
}

/// `Word Search` over anything, `Pets` over `cat`, or `Down On The Farm` over `Cat`.
fn stands_out(first: &Line, others: &[Line]) -> bool {
    if first.is_stock_title() {
        return true;
    }
    if !first.is_capitalised() {
        return false;
    }
    let is_long = first.text.split(' ').count() > 3;
    is_long || !others.iter().any(Line::is_capitalised)
}

#[cfg(test)]
mod tests {
    use crate::base::progress::Progress;
    use crate::read::Reader;

    const GRID: &str = "C A T X Q\nD O G Z J\nH E N K V\nO W L X Q\nM U L E Z\n";

    /// `title: words`, and the notes.
    fn read(above: &str, below: &str) -> (String, Vec<String>) {
        let progress = Progress::default();
        let mut reader = Reader::new(None, &progress);
        let text = format!("{above}\n\n{GRID}\n{below}\n");
        let puzzle = reader.puzzle(text.as_bytes()).unwrap().puzzle;
        let words = puzzle.words.iter().collect::<Vec<_>>().join(",");
        (
            format!("{}: {words}", puzzle.title.unwrap_or_default()),
            reader.notes,
        )
    }

    #[test]
    fn is_a_list_of_its_own() {
        assert_eq!(read("cat\ndog\nhen", "owl").0, ": cat,dog,hen,owl");
        assert_eq!(read("cat", "owl\nhen").0, "cat: owl,hen");
    }

    #[test]
    fn is_a_lone_title() {
        assert_eq!(read("Cat\n\ndog\nhen", "").0, "Cat: dog,hen");
        assert_eq!(read("Cat, Dog", "").0, ": Cat,Dog");
    }

    #[test]
    fn starts_with_a_title() {
        assert_eq!(
            read("Farm Animals\ncat\ndog", "").0,
            "Farm Animals: cat,dog"
        );
        assert_eq!(read("Mule\ncat\ndog", "").0, ": Mule,cat,dog");
    }

    #[test]
    fn is_a_caption() {
        assert!(read("Pets\nLevel: easy", "cat\ndog").1.is_empty());
        assert!(read("Pets\nBonus: mule", "cat\ndog").1[0].contains("Bonus: mule"));
    }

    #[test]
    fn bare_title() {
        for title in ["== Pets ==", "Title: Pets", "[Pets]"] {
            assert_eq!(read(title, "cat\ndog").0, "Pets: cat,dog", "{title}");
        }
    }
}
