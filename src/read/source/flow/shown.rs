//! A sheet as short strings, for tests to compare.

use crate::read::fate::Fate;
use crate::read::line::CELL_BREAK;
use crate::read::sheet::{Kind, Sheet};

/// The lines between slashes: `# title`, `## heading`, `[cell|cell]`, or plain text.
pub fn lines(sheet: &Sheet) -> String {
    let lines = sheet
        .lines
        .iter()
        .enumerate()
        .map(|(index, line)| match sheet.kind(index) {
            _ if line.is_empty() => String::new(),
            Kind::Title => format!("# {line}"),
            Kind::Heading => format!("## {line}"),
            Kind::Table => format!("[{}]", line.replace('\t', "|").replace(CELL_BREAK, " ")),
            _ => line.clone(),
        });
    lines.collect::<Vec<_>>().join("/").trim_matches('/').into()
}

pub fn left_out(sheet: &Sheet) -> String {
    let parts = sheet.known.iter().map(|known| match known.fate {
        Fate::LeftOut(why) => format!("{why:?} {}", known.text),
        fate => format!("{fate:?}"),
    });
    parts.collect::<Vec<_>>().join("/")
}

/// Of the lines that are not empty.
pub fn origins(sheet: &Sheet) -> String {
    let filled = (0..sheet.len()).filter(|&index| !sheet.text(index).is_empty());
    filled
        .map(|index| sheet.origin(index).to_string())
        .collect::<Vec<_>>()
        .join("/")
}
