//! Spreadsheets and word processors' files, as lines with tabs between the cells of a table.

use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

use super::{LARGEST_UNPACKED, check_unpacked, markup};
use crate::read::ReadError;

fn damaged(cause: impl ToString) -> ReadError {
    ReadError::Damaged("document", cause.to_string())
}

pub fn lines(bytes: &[u8], headings: markup::Headings) -> Result<Vec<String>, ReadError> {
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
                table.put(row as usize, col as usize, &cell.get_value().clone().into())?;
            }
            table.end_sheet()?;
        }
    } else if part("mimetype")?.is_some_and(|kind| kind.ends_with("spreadsheet")) {
        let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for (_, sheet) in book.worksheets() {
            let top = sheet.start().map_or(0, |(row, _)| row as usize);
            sheet.used_cells().try_for_each(|(row, col, cell)| table.put(top + row, col, cell))?;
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

/// The sheets of a workbook, one below the other.
#[derive(Default)]
struct Workbook {
    lines: Vec<String>,
    /// The row, column and text of each filled cell of the present sheet.
    cells: Vec<(usize, usize, String)>,
}

impl Workbook {
    fn put(&mut self, row: usize, col: usize, cell: &Data) -> Result<(), ReadError> {
        let text = cell.to_string().trim().replace('\n', ", ").replace(['\t', '\r'], " ");
        if !text.is_empty() {
            crate::base::memory::push(&mut self.cells, (row, col, text))?;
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
