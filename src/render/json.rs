//! The JSON document, on one line. It is streamed, so a huge grid is not held twice.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Report;
use crate::puzzle::{Handout, Path, Position, Rule};
use crate::saved::DOCUMENT_VERSION;
use crate::search::Finding;
use crate::text::WordList;

/// What `generate` adds to the document.
#[derive(Clone, Copy)]
pub struct Provenance<'a> {
    pub seed: u64,
    pub left_out: &'a WordList,
}

#[derive(Serialize)]
struct Document<'a, Grid, Words> {
    version: u64,
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<&'static str>,
    rows: usize,
    cols: usize,
    grid: Grid,
    words: Words,
    leftover: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<Vec<JsonPosition>>,
    #[serde(skip_serializing_if = "Handout::is_empty")]
    handout: &'a Handout,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
struct Word<'a, Places> {
    word: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<&'a str>,
    matches: Places,
    #[serde(skip_serializing_if = "Option::is_none")]
    matched_as: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonMatch {
    start: JsonPosition,
    end: JsonPosition,
    direction: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<JsonPosition>>,
}

#[derive(Serialize)]
struct JsonPosition {
    row: usize,
    col: usize,
}

/// An array that is written as it is iterated.
struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub fn write(
    out: &mut dyn Write,
    report: Report,
    handout: &Handout,
    provenance: Option<Provenance>,
) -> io::Result<()> {
    let grid = report.grid;
    let paths = (grid.rule != Rule::Straight).then(|| grid.rule.name());
    let document = Document {
        // An earlier release must refuse a rule, not ignore it.
        version: if paths.is_some() { DOCUMENT_VERSION } else { 1 },
        paths,
        title: report.title,
        rows: grid.rows,
        cols: grid.cols,
        grid: Array((0..grid.rows).map(|row| Array(grid.row(row)))),
        words: Array(
            report
                .findings()
                .enumerate()
                .map(|(index, (text, finding))| {
                    word(text, report.words.clue(index), finding, paths.is_some())
                }),
        ),
        leftover: grid.leftover(&report.solution.marks).collect(),
        doubtful: grid
            .doubtful
            .as_ref()
            .map(|cells| cells.iter().copied().map(cell).collect()),
        handout,
        seed: provenance.map(|provenance| provenance.seed),
        left_out: provenance.map(|provenance| provenance.left_out.iter().collect()),
    };
    // This saves a call through `dyn Write` for each tiny piece.
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer(&mut out, &document)?;
    writeln!(out)?;
    out.flush()
}

fn word<'a>(
    word: &'a str,
    clue: Option<&'a str>,
    finding: &'a Finding,
    has_cells: bool,
) -> impl Serialize {
    let place = move |path: &Path| JsonMatch {
        start: cell(path.start()),
        end: cell(path.end()),
        direction: path.direction().name(),
        cells: has_cells.then(|| path.cells().map(cell).collect()),
    };
    Word {
        word,
        clue,
        matches: Array(finding.matches.iter().map(place)),
        matched_as: finding.matched_as.as_deref(),
    }
}

fn cell(at: Position) -> JsonPosition {
    JsonPosition {
        row: at.row + 1,
        col: at.col + 1,
    }
}
