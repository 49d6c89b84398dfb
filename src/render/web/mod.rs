//! One puzzle as a web page that plays offline. The markup carries all that the rules decide, and
//! the JSON document, from which the page is read back.

use std::io::{self, Write};

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use serde_json::json;

use super::Report;
use super::page::{self, Setup, Worksheet};
use crate::game::Colouring;
use crate::puzzle::{Handout, Path, Position, Rule};
use crate::saved::EMBEDDED_DOCUMENT;
use crate::text::printable;

const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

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
        "key": storage_key(sheet.report)?,
        "isSolved": is_solved, "progress": phrases.progress, "won": phrases.won,
    });
    let small = |line: &str| format!("<p class=\"small\" dir=\"auto\">{}</p>\n", text(line));
    let instructions = [Some(sheet.instructions()), sheet.message_line()]
        .into_iter()
        .flatten();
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
        instructions = instructions
            .filter(|_| !is_solved)
            .map(|line| small(&line))
            .collect::<String>(),
        rows = grid.rows,
        cols = grid.cols,
        puzzle = attribute(&puzzle.to_string()),
        cells = cells(sheet, setup),
        message = text(sheet.message().unwrap_or("")),
        list = list(sheet),
        note = sheet.handout.note.as_deref().map(small).unwrap_or_default(),
        again = phrases.again,
        document_tag = EMBEDDED_DOCUMENT,
        document = String::from_utf8_lossy(&document).replace('<', "\\u003c"),
        script = include_str!("page.js"),
    )
}

/// Where the browser keeps the finds. The handout is no part of it, so that a page written again
/// with other instructions still has them.
fn storage_key(report: Report) -> io::Result<String> {
    let mut document = Vec::new();
    super::json::write(&mut document, report, &Handout::default(), None)?;
    Ok(format!("word_search 1 {:08x}", crc32fast::hash(&document)))
}

fn cells(sheet: &Worksheet, setup: &Setup) -> String {
    let (grid, secret) = (sheet.report.grid, sheet.message_cells());
    let cell = |at: Position| {
        format!(
            "<span role=\"gridcell\" data-row=\"{}\" data-col=\"{}\" tabindex=\"{}\"{}>{}</span>",
            at.row + 1,
            at.col + 1,
            if at == Position::default() { 0 } else { -1 },
            if secret.contains(&at) {
                " class=\"secret\""
            } else {
                ""
            },
            grid.letter(at)
                .map(|letter| text(&page::printed(grid, letter, setup)))
                .unwrap_or_default(),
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

fn list(sheet: &Worksheet) -> String {
    let (report, listing, mut colouring) = (sheet.report, sheet.listing(), Colouring::default());
    let numbers = |path: &Path| {
        path.cells()
            .map(|at| at.row * report.grid.cols + at.col)
            .collect::<Vec<_>>()
    };
    let items = report.findings().enumerate().map(|(index, (word, finding))| {
        let clue = sheet.question(index);
        let clue = clue.map(|clue| format!("<span class=\"clue\">{}</span>", text(clue)));
        let entry = format!("{}<span class=\"word\">{}</span>", clue.unwrap_or_default(), text(word));
        if !finding.is_found() {
            return format!("<li class=\"small\" dir=\"auto\">{entry} ({})</li>\n", sheet.phrases().not_found);
        }
        let (hue, paths) = (colouring.choose(index, &finding.matches), json!(finding.matches.iter().map(numbers).collect::<Vec<_>>()));
        format!("<li class=\"h{hue}\" data-hue=\"h{hue}\" data-paths=\"{paths}\" dir=\"auto\">{entry}</li>\n")
    });
    let class = if listing.asks() {
        "clues"
    } else {
        listing.name()
    };
    let bank: Vec<String> = sheet
        .bank()
        .into_iter()
        .map(|word| format!("<bdi>{}</bdi>", text(word)))
        .collect();
    let bank = if bank.is_empty() {
        String::new()
    } else {
        format!("<p class=\"bank\">{}</p>\n", bank.join(" · "))
    };
    let way = if report.words.is_right_to_left() {
        "rtl"
    } else {
        "ltr"
    };
    format!(
        "{bank}<ol class=\"{class}\" dir=\"{way}\">\n{}</ol>",
        items.collect::<String>()
    )
}
