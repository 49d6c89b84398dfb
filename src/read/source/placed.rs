//! A sheet from text that is placed on a page, by a PDF or in a picture.

use crate::base::memory::OutOfMemory;
use crate::base::progress::Progress;
use crate::picture::{self, Point, TextLine, percentile};
use crate::puzzle::{GridBuilder, Position, Rule, WordSearch};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::sheet::{self, Clarity, Frame, Kind, Origin, Sheet};
use crate::text::{self, CaseRules};

const MOST_DOUBTS_NAMED: usize = 12;
/// Lines this many times their size apart have a blank line between them.
const PARAGRAPH_GAP: f32 = 2.5;
/// A line this many times the usual size is a title.
const TITLE_SIZE: f32 = 1.25;

fn frame(
    &TextLine {
        left,
        right,
        middle,
        size,
        is_clear,
        is_laid,
        ..
    }: &TextLine,
    is_exact: bool,
) -> Frame {
    let clarity = if is_exact {
        Clarity::Exact
    } else if is_clear {
        Clarity::Clear
    } else if is_laid {
        Clarity::Laid
    } else {
        Clarity::Unclear
    };
    Frame {
        left,
        right,
        middle,
        size,
        clarity,
    }
}

/// Adds lines that stand round a known grid.
pub fn place(
    sheet: &mut Sheet,
    origin: &Origin,
    lines: &[TextLine],
    is_exact: bool,
) -> Result<(), OutOfMemory> {
    lines.iter().try_for_each(|line| {
        sheet.begin(origin.clone(), Kind::Placed(frame(line, is_exact)));
        sheet.push(line.text.clone())
    })
}

/// Adds a page's lines as if they had been typed, a column at a time.
pub fn type_out(sheet: &mut Sheet, origin: &Origin, lines: &[TextLine]) -> Result<(), OutOfMemory> {
    type_out_part(sheet, origin, lines, usual_size(lines))
}

pub fn usual_size(lines: &[TextLine]) -> f32 {
    percentile(lines.iter().map(|line| line.size), 0.5)
}

/// The same for some lines of a page whose type is mostly of the `usual` size.
pub fn type_out_part(
    sheet: &mut Sheet,
    origin: &Origin,
    lines: &[TextLine],
    usual: f32,
) -> Result<(), OutOfMemory> {
    let is_title = |line: &&TextLine| {
        line.size > TITLE_SIZE * usual && lines.iter().all(|other| other.size <= line.size)
    };
    let (titles, others): (Vec<&TextLine>, Vec<&TextLine>) = lines.iter().partition(is_title);
    sheet.begin(origin.clone(), Kind::Title);
    sheet.push(
        titles
            .iter()
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
            .join(" "),
    )?;
    sheet.begin(origin.clone(), Kind::Text);
    let mut above = f32::MIN;
    for line in sheet::by_columns(others, |line| frame(line, true)) {
        if !(0.0..PARAGRAPH_GAP * line.size)
            .contains(&(line.middle - std::mem::replace(&mut above, line.middle)))
        {
            sheet.push(String::new())?;
        }
        sheet.push(line.text.clone())?;
    }
    Ok(())
}

/// Reads a picture. It also gives each cell's centre there, and the distance to the next.
pub fn scan(
    image: image::DynamicImage,
    origin: Origin,
    rule: Rule,
    progress: &Progress,
    notes: &mut Vec<String>,
) -> Result<(Sheet, Vec<(Point, f32)>), ReadError> {
    let scan = picture::scan(image, rule, progress)?;
    let cells: Vec<String> = scan
        .letters
        .iter()
        .map(|letter| letter.iter().collect())
        .collect();
    let rows = cells
        .chunks(scan.cols)
        .map(|row| row.iter().map(String::as_str));
    let mut grid = GridBuilder::new(CaseRules::Standard).grid(rows)?;
    let name = |&(at, other): &(Position, Option<char>)| match grid.letter(at).zip(other) {
        Some((letter, other)) => format!("{at} ({letter} or {other})"),
        None => format!("{at} (a hole or a letter)"),
    };
    let mut named: Vec<String> = scan
        .doubts
        .iter()
        .take(MOST_DOUBTS_NAMED)
        .map(name)
        .collect();
    named.extend(
        (scan.doubts.len() > MOST_DOUBTS_NAMED)
            .then(|| format!("and {} more", scan.doubts.len() - MOST_DOUBTS_NAMED)),
    );
    if !named.is_empty() {
        notes.push(format!(
            "in doubt: {}; to correct one, use --set ROW,COL=LETTER, or :set at the prompt",
            named.join(", ")
        ));
    }
    notes.extend(
        scan.edges
            .iter()
            .map(|edge| format!("{edge}; compare it with the picture")),
    );
    if scan.has_another_grid {
        notes.push("there is more than one grid in the picture; crop it to choose".into());
    }
    grid.doubtful = Some(scan.doubts.iter().map(|doubt| doubt.0).collect());
    let mut sheet = Sheet::default();
    sheet.set_grid(origin.clone(), grid);
    place(&mut sheet, &origin, &scan.lines, false)?;
    Ok((sheet, scan.centres))
}

/// Reads a picture of a list. `grid` tells its words from the rest, and mends what is misread.
pub fn scan_list(
    image: image::DynamicImage,
    grid: Option<&WordSearch>,
) -> Result<Sheet, OutOfMemory> {
    /// Cells. Laying each word along a larger grid is slow, and any word would fit.
    const LARGEST_GRID: usize = 10_000;
    let small = grid.filter(|grid| grid.area() <= LARGEST_GRID);
    let letters = small
        .iter()
        .flat_map(|grid| grid.positions().map(|at| grid.letter(at)?.chars().next()));
    let mut lines = picture::list(
        image,
        &letters.collect::<Vec<_>>(),
        small.map_or(1, |grid| grid.cols),
    );
    let mut sheet = Sheet::default();
    if let Some(grid) = small {
        sheet.set_grid(Origin::Picture, grid.clone());
        place(&mut sheet, &Origin::Picture, &lines, false)?;
    } else {
        let is_text = |line: &TextLine| {
            line.is_clear && line.text.chars().count() > 2
                || line.text.len() > 3 && text::is_english(&line.text)
        };
        for line in lines
            .extract_if(.., |line| !is_text(line))
            .filter(|line| !line.text.is_empty())
        {
            sheet.leave_out(Origin::Picture, Why::Unclear, &line.text);
        }
        type_out(&mut sheet, &Origin::Picture, &lines)?;
    }
    Ok(sheet)
}
