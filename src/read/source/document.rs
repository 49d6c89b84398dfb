//! Spreadsheets and word processors' files, as lines with tabs between the cells of a table.

use std::io::{Cursor, Read};
use std::ops::Range;

use calamine::{Data, Reader, Xlsx};
use zip::ZipArchive;

use super::markup::{self, Headings};
use super::{LARGEST_UNPACKED, check_unpacked};
use crate::read::ReadError;

/// The filled cells of one sheet.
const MOST_CELLS: usize = 4_000_000;

fn damaged(cause: impl ToString) -> ReadError {
    ReadError::Damaged("document", cause.to_string())
}

pub fn sheet(bytes: &[u8]) -> Result<crate::read::sheet::Sheet, ReadError> {
    let mut sheet = crate::read::sheet::Sheet::default();
    lines(bytes, Headings::Plain)?.into_iter().try_for_each(|line| sheet.push(line))?;
    Ok(sheet)
}

fn lines(bytes: &[u8], headings: Headings) -> Result<Vec<String>, ReadError> {
    let (mut archive, mut unpacked) = (ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, 0);
    for index in 0..archive.len() {
        check_unpacked(archive.by_index(index).map_err(damaged)?, &mut unpacked)?;
    }
    let is_workbook = archive.index_for_name("xl/workbook.xml").is_some();
    let mut part = |name: &str| {
        let mut text = String::new();
        archive
            .by_name(name)
            .ok()
            .map(|mut part| part.read_to_string(&mut text).map(|_| text))
            .transpose()
            .map_err(damaged)
    };
    let mut table = Workbook::default();
    if is_workbook {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        for name in book.sheet_names() {
            // A sheet that is a chart has no cells.
            let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                let (row, col) = cell.get_position();
                table.put(
                    row as usize,
                    col as usize,
                    &Data::from(cell.get_value().clone()).to_string(),
                )?;
            }
            table.end_sheet()?;
        }
    } else if part("mimetype")?.is_some_and(|kind| kind.ends_with("spreadsheet")) {
        for sheet in part("content.xml")?.unwrap_or_default().split("</table:table>") {
            table.put_open_sheet(sheet)?;
            table.end_sheet()?;
        }
    } else if let Some(xml) = part("word/document.xml")?.or(part("content.xml")?) {
        return Ok(markup::text_lines(&xml, true, headings));
    } else {
        return Err(ReadError::Unreadable {
            what: "a zip file, but no .docx, .xlsx or .ods",
            advice: "one of those, or unpack it",
        });
    }
    Ok(table.lines)
}

/// What follows each `tag`, and the rows or columns that it stands for.
fn repeated<'a>(
    xml: &'a str,
    tag: &'a str,
    count: &'a str,
) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    let elements = xml.split(tag).skip(1).filter(|rest| rest.starts_with([' ', '\n', '>', '/']));
    elements.scan(0_usize, move |next, element| {
        let (attributes, content) = element.split_once('>')?;
        let count = attributes
            .split_once(count)
            .and_then(|(_, rest)| rest.split('"').next()?.parse::<u32>().ok());
        let start =
            std::mem::replace(next, next.saturating_add(count.unwrap_or(1).max(1) as usize));
        Some((start..*next, content))
    })
}

/// The sheets of a workbook, one below the other.
#[derive(Default)]
struct Workbook {
    lines: Vec<String>,
    /// The row, column and text of each filled cell of the present sheet.
    cells: Vec<(usize, usize, String)>,
}

impl Workbook {
    fn put(&mut self, row: usize, col: usize, text: &str) -> Result<(), ReadError> {
        if self.cells.len() == MOST_CELLS {
            return Err(ReadError::TooManyCells(MOST_CELLS));
        }
        let text = text.trim().replace('\n', ", ").replace(['\t', '\r'], " ");
        if !text.is_empty() {
            crate::base::memory::push(&mut self.cells, (row, col, text))?;
        }
        Ok(())
    }

    /// A sheet of an `.ods` file. A few bytes can repeat a cell billions of times, and calamine
    /// would make room for them all, even for the empty ones.
    fn put_open_sheet(&mut self, xml: &str) -> Result<(), ReadError> {
        let xml = xml.replace("<table:covered-table-cell", "<table:table-cell");
        let mut bytes: usize = 0;
        for (rows, row) in repeated(&xml, "<table:table-row", "rows-repeated=\"") {
            for (cols, cell) in repeated(row, "<table:table-cell", "columns-repeated=\"") {
                let text = markup::text_lines(cell, true, Headings::Plain).join("\n");
                for row in rows.clone().take_while(|_| !text.trim().is_empty()) {
                    bytes = bytes.saturating_add(text.len().saturating_mul(cols.len()));
                    if bytes as u64 > LARGEST_UNPACKED {
                        return Err(ReadError::TooLarge("unpacks to", LARGEST_UNPACKED >> 20));
                    }
                    cols.clone().try_for_each(|col| self.put(row, col, &text))?;
                }
            }
        }
        Ok(())
    }

    /// Every row gets as many cells as the widest, so that an empty one is a hole.
    fn end_sheet(&mut self) -> Result<(), ReadError> {
        let (top, mut cells) = (self.lines.len(), std::mem::take(&mut self.cells));
        cells.sort_unstable();
        let cols = || cells.iter().map(|cell| cell.1);
        let (left, right, rows) = (
            cols().min().unwrap_or(0),
            cols().max().unwrap_or(0),
            cells.last().map_or(0, |cell| cell.0 + 1),
        );
        if (rows as u64 + top as u64).saturating_mul((right - left + 32) as u64) > LARGEST_UNPACKED
        {
            return Err(ReadError::TooLarge("unpacks to", LARGEST_UNPACKED >> 20));
        }
        self.lines.resize(top + rows + 1, String::new());
        for row in cells.chunk_by(|a, b| a.0 == b.0) {
            let mut fields = vec![""; right - left + 1];
            row.iter().for_each(|(_, col, text)| fields[col - left] = text);
            self.lines[top + row[0].0] = fields.join("\t");
        }
        Ok(())
    }
}
