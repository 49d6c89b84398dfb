//! One puzzle as a web page that plays offline. The markup carries all that the rules decide, and
//! the JSON document, from which the page is read back.

use std::io::{self, Write};

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use serde_json::json;

use super::Report;
use super::page::{self, Setup, Worksheet};
use crate::game::Colouring;
use crate::puzzle::{Handout, Listing, Path, Position, Rule};
use crate::saved::EMBEDDED_DOCUMENT;
use crate::search::Finding;
use crate::text::{self, printable};

const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
/// In characters: a printed line, and what a number and a blank or a box add to an entry.
const PRINTED_LINE: usize = 84;
const ROUND_A_CLUE: usize = 18;
const ROUND_A_WORD: usize = 7;

fn text(text: &str) -> String {
    encode_text(&printable(text)).into()
}

pub fn write(
    out: &mut dyn Write,
    sheet: &Worksheet,
    setup: &Setup,
    is_solved: bool,
) -> io::Result<()> {
    let (Report { grid, .. }, phrases) = (sheet.report, sheet.phrases());
    let mut document = Vec::new();
    super::json::write(&mut document, sheet.report, &sheet.handout, None)?;
    let steps: Vec<_> = grid
        .rule
        .directions()
        .iter()
        .map(|way| way.delta())
        .collect();
    let puzzle = json!({
        "rows": grid.rows, "cols": grid.cols, "steps": steps,
        "turns": grid.rule.turns(), "wraps": grid.rule == Rule::Wrap,
        "key": storage_key(sheet)?, "isSolved": is_solved,
        "progress": phrases.progress, "won": phrases.won, "sure": phrases.sure, "found": phrases.found,
    });
    write!(
        out,
        include_str!("page.html"),
        language = sheet.handout.language.code(),
        policy = POLICY,
        title = text(&sheet.name(setup, is_solved)),
        style = include_str!("page.css"),
        class = if is_solved { "solved" } else { "" },
        name = phrases.name,
        date = phrases.date,
        level = sheet.level_mark(setup).unwrap_or_default(),
        instructions = if is_solved {
            String::new()
        } else {
            instructions(sheet)
        },
        rows = grid.rows,
        cols = grid.cols,
        lines = printed_lines(sheet),
        puzzle = attribute(&puzzle.to_string()),
        cells = cells(sheet, setup),
        message = text(sheet.message().unwrap_or("")),
        above_list = above_the_list(sheet),
        list = list(sheet),
        note = sheet
            .handout
            .note
            .as_deref()
            .map(small_print)
            .unwrap_or_default(),
        again = phrases.again,
        document_tag = EMBEDDED_DOCUMENT,
        document = String::from_utf8_lossy(&document).replace('<', "\\u003c"),
        script = include_str!("page.js"),
    )
}

/// Where the browser keeps the finds. Of the handout only what is listed counts, so that a page
/// written again with other instructions still has them.
fn storage_key(sheet: &Worksheet) -> io::Result<String> {
    let mut document = Vec::new();
    super::json::write(&mut document, sheet.report, &Handout::default(), None)?;
    let (sum, listing) = (crc32fast::hash(&document), sheet.listing().name());
    Ok(format!("word_search 2 {sum:08x} {listing}"))
}

fn small_print(line: &str) -> String {
    format!("<p class=\"small\" dir=\"auto\">{}</p>\n", text(line))
}

fn instructions(sheet: &Worksheet) -> String {
    let mut markup = small_print(&sheet.instructions());
    if sheet.report.grid.rule != Rule::Straight {
        markup += &format!(
            "<p class=\"small played\">{}</p>\n",
            sheet.phrases().tap_the_ends
        );
    }
    if let Some(line) = sheet.message_line() {
        let word = |letters: usize| format!("<span>{}</span>", vec!["__"; letters].join(" "));
        let blanks: String = sheet.message_blanks().into_iter().map(word).collect();
        markup += &format!(
            "{}<p class=\"paper blanks\" dir=\"{}\">{blanks}</p>\n",
            small_print(&line),
            way(sheet)
        );
    }
    markup
}

fn way(sheet: &Worksheet) -> &'static str {
    if sheet.report.words.is_right_to_left() {
        "rtl"
    } else {
        "ltr"
    }
}

/// About how many lines of text a printed page has beside its heading. The grid gets the rest.
fn printed_lines(sheet: &Worksheet) -> usize {
    let lines = |width: usize| width.div_ceil(PRINTED_LINE);
    let words = sheet.report.words.iter();
    let of_words = lines(
        words
            .clone()
            .map(|word| text::width(word) + ROUND_A_WORD)
            .sum(),
    );
    let of_questions = || {
        let entry =
            |(index, word)| text::width(sheet.question(index).unwrap_or(word)) + ROUND_A_CLUE;
        let in_two_columns = words.clone().enumerate().map(|own| lines(2 * entry(own)));
        in_two_columns.sum::<usize>().div_ceil(2) + 1
    };
    let of_list = match sheet.listing() {
        Listing::Words => of_words,
        Listing::Clues | Listing::Scrambled => of_questions(),
        Listing::Both => of_words + 1 + of_questions(),
        Listing::None => 1,
    };
    let others = [
        Some(sheet.instructions()),
        sheet.message_line(),
        sheet.handout.note.clone(),
    ];
    let of_others: usize = others
        .iter()
        .flatten()
        .map(|line| lines(text::width(line)))
        .sum();
    of_list + of_others + 2 * lines(4 * sheet.message_blanks().iter().sum::<usize>())
}

fn cells(sheet: &Worksheet, setup: &Setup) -> String {
    let (grid, secret) = (sheet.report.grid, sheet.message_cells());
    let first = grid.positions().find(|&at| grid.letter(at).is_some());
    let cell = |at: Position| {
        let letter = grid
            .letter(at)
            .map(|letter| text(&page::printed(grid, letter, setup)));
        format!(
            "<span role=\"gridcell\" data-row=\"{}\" data-col=\"{}\" tabindex=\"{}\"{}>{}</span>",
            at.row + 1,
            at.col + 1,
            if Some(at) == first { 0 } else { -1 },
            if secret.contains(&at) {
                " class=\"secret\""
            } else {
                ""
            },
            letter.unwrap_or_default(),
        )
    };
    let row = |row| {
        (0..grid.cols)
            .map(|col| cell(Position { row, col }))
            .collect::<String>()
    };
    (0..grid.rows)
        .map(|number| format!("<div role=\"row\">{}</div>\n", row(number)))
        .collect()
}

/// The bank of words, or how many there are if none is listed.
fn above_the_list(sheet: &Worksheet) -> String {
    match sheet.listing() {
        Listing::None => format!("<p class=\"count\">{}</p>\n", sheet.count_line()),
        Listing::Both => {
            let word = |word: &str| format!("<bdi>{}</bdi> ", text(word));
            let words: String = sheet.bank().into_iter().map(word).collect();
            format!("<p class=\"bank\" dir=\"{}\">{words}</p>\n", way(sheet))
        }
        Listing::Words | Listing::Clues | Listing::Scrambled => String::new(),
    }
}

fn list(sheet: &Worksheet) -> String {
    let (report, phrases, mut colouring) = (sheet.report, sheet.phrases(), Colouring::default());
    let numbers = |path: &Path| {
        path.cells()
            .map(|at| at.row * report.grid.cols + at.col)
            .collect::<Vec<_>>()
    };
    let item = |(index, (word, finding)): (usize, (&str, &Finding))| {
        let clue = sheet
            .question(index)
            .map(|clue| format!("<span class=\"clue\">{}</span>", text(clue)));
        let entry = format!(
            "{}<span class=\"word\">{}</span>",
            clue.unwrap_or_default(),
            text(word)
        );
        let is_right_to_left = crate::text::is_right_to_left(sheet.question(index).unwrap_or(word));
        let way = if is_right_to_left { "rtl" } else { "auto" };
        if !finding.is_found() {
            return format!(
                "<li class=\"small\" dir=\"{way}\">{entry} ({})</li>\n",
                phrases.not_found
            );
        }
        let hue = colouring.choose(index, &finding.matches);
        let paths = json!(finding.matches.iter().map(numbers).collect::<Vec<_>>());
        format!(
            "<li class=\"h{hue}\" data-hue=\"h{hue}\" data-paths=\"{paths}\" dir=\"{way}\">{entry}</li>\n"
        )
    };
    let items: String = report.findings().enumerate().map(item).collect();
    let class = if sheet.listing().asks() {
        "clues"
    } else {
        sheet.listing().name()
    };
    format!(
        "<ol class=\"{class}\" dir=\"{}\">\n{items}</ol>",
        way(sheet)
    )
}
