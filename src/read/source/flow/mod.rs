//! Gathers the text of a web page or a document into paragraphs and tables, as its reader meets it.
//!
//! The items are one flat list, in which a table is only marks until it ends. Then it becomes
//! rows, or, if it is page layout, stays as it is. So nesting costs neither stack nor copies.

mod budget;
mod item;
mod page_break;
mod script;
#[cfg(test)]
pub mod shown;
mod table;

use std::mem::take;

pub use budget::Budget;
use item::FlowItem;
pub use item::{Start, Writer};
pub use script::Script;

use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::sheet::Sheet;

/// The most columns or rows that one cell spans. Browsers stop here for columns.
const LONGEST_SPAN: usize = 1000;

/// A place in the flow, to look back to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    items: usize,
    lines: usize,
    tables: usize,
}

#[derive(Default)]
pub struct Flow {
    /// While it is set, text is left out, and paragraphs and tables leave no trace.
    pub unseen: Option<Why>,
    /// Of the line being written: 1 for a title, more for a lower heading, 0 for plain text.
    pub level: usize,
    pub budget: Budget,
    pub writer: Writer,
    items: Vec<FlowItem>,
    line: String,
    left_out: Option<(Why, String)>,
    /// How many lines with text there have been, and which item the last one is.
    lines: usize,
    last_line: usize,
    tables: usize,
}

impl Flow {
    /// The first reason stands.
    pub fn hide(&mut self, why: Option<Why>) {
        self.unseen = self.unseen.or(why);
    }

    pub fn hide_if(&mut self, is_unseen: bool, why: Why) {
        self.hide(is_unseen.then_some(why));
    }

    /// Text whose spaces and line breaks are kept.
    pub fn write(&mut self, text: &str) -> Result<(), ReadError> {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.break_line()?;
            }
            self.budget.spend(0, line.len())?;
            if self.unseen.is_some() && self.left_out.as_ref().map(|left| left.0) != self.unseen {
                self.end_left_out()?;
            }
            self.target().push_str(line);
        }
        Ok(())
    }

    /// Text in which any run of white space is one space.
    pub fn write_words(&mut self, text: &str) -> Result<(), ReadError> {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if index > 0 && !self.target().is_empty() && !self.target().ends_with([' ', '\t']) {
                self.write(" ")?;
            }
            if !word.is_empty() {
                self.write(word)?;
            }
        }
        Ok(())
    }

    /// Sets what follows apart from anything before it on the line.
    pub fn tab(&mut self) -> Result<(), ReadError> {
        if self.target().is_empty() {
            Ok(())
        } else {
            self.write("\t")
        }
    }

    fn target(&mut self) -> &mut String {
        match self.unseen {
            Some(why) => &mut self.left_out.get_or_insert((why, String::new())).1,
            None => &mut self.line,
        }
    }

    fn push(&mut self, item: FlowItem) -> Result<(), ReadError> {
        self.budget.spend(1, 0)?;
        Ok(crate::base::memory::push(&mut self.items, item)?)
    }

    fn end_left_out(&mut self) -> Result<(), ReadError> {
        match self.left_out.take() {
            Some((why, text)) if !text.is_empty() => self.push(FlowItem::LeftOut(why, text)),
            _ => Ok(()),
        }
    }

    /// Ends the line, even an empty one.
    pub fn break_line(&mut self) -> Result<(), ReadError> {
        self.end_left_out()?;
        if self.unseen.is_some() {
            return Ok(());
        }
        let mut line = take(&mut self.line);
        // Tabs at the end stay, as in a text file: they may be empty cells.
        let is_blank = line.trim().is_empty();
        line.truncate(if is_blank {
            0
        } else {
            line.trim_end_matches(' ').len()
        });
        if !is_blank {
            (self.lines, self.last_line) = (self.lines + 1, self.items.len());
        }
        self.push(FlowItem::Line(self.level.min(2) as u8, line))
    }

    /// Ends the line if one has begun.
    pub fn end_line(&mut self) -> Result<(), ReadError> {
        if self.line.is_empty() {
            self.end_left_out()
        } else {
            self.break_line()
        }
    }

    pub fn gap(&mut self) -> Result<(), ReadError> {
        self.end_line()?;
        let is_apart = matches!(self.items.last(), Some(FlowItem::Gap | FlowItem::Start(_)));
        if is_apart || self.unseen.is_some() {
            Ok(())
        } else {
            self.push(FlowItem::Gap)
        }
    }

    #[cfg(feature = "documents")]
    pub fn page_break(&mut self) -> Result<(), ReadError> {
        if self.unseen.is_some() {
            Ok(())
        } else {
            self.push(FlowItem::PageBreak)
        }
    }

    /// Sets the paragraph aside for a text box that is anchored in it.
    pub fn suspend(&mut self) -> Result<(String, usize), ReadError> {
        let paragraph = (take(&mut self.line), take(&mut self.level));
        self.gap().map(|()| paragraph)
    }

    pub fn resume(&mut self, paragraph: (String, usize)) -> Result<(), ReadError> {
        self.gap().map(|()| (self.line, self.level) = paragraph)
    }

    pub fn mark(&self) -> Mark {
        Mark {
            items: self.items.len(),
            lines: self.lines,
            tables: self.tables,
        }
    }

    /// How many lines with text have ended since `mark`, unless a table has.
    pub fn lines_since(&self, mark: Mark) -> Option<usize> {
        (self.tables == mark.tables).then_some(self.lines - mark.lines)
    }

    pub fn last_line(&self) -> &str {
        if let Some(FlowItem::Line(_, text)) = self.items.get(self.last_line) {
            text
        } else {
            ""
        }
    }

    fn split_off(&mut self, mark: Mark) -> Vec<FlowItem> {
        self.items.split_off(mark.items.min(self.items.len()))
    }

    /// Takes back the lines since `mark`, as the text of one cell.
    pub fn take_lines(&mut self, mark: Mark) -> String {
        let mut lines = Vec::new();
        for item in self.split_off(mark) {
            match item {
                FlowItem::Line(_, text) => lines.push(text),
                FlowItem::LeftOut(..) => self.items.push(item),
                _ => {}
            }
        }
        lines.join("\n")
    }

    /// Rows of `width` cells in place of the lines since `mark`.
    pub fn make_rows(&mut self, mark: Mark, cells: &[String], width: usize) {
        self.take_lines(mark);
        self.tables += 1;
        self.items
            .extend(cells.chunks(width).map(|row| FlowItem::Row(row.to_vec())));
    }

    /// Whether two or more rows have just been made, since `mark`.
    pub fn ends_with_rows(&self, mark: Mark) -> bool {
        matches!(
            self.items.get(mark.items..),
            Some([.., FlowItem::Row(_), FlowItem::Row(_)])
        )
    }

    pub fn start(&mut self, start: Start) -> Result<(), ReadError> {
        self.end_line()?;
        if self.unseen.is_some() {
            Ok(())
        } else {
            self.push(FlowItem::Start(start))
        }
    }

    pub fn start_cell(&mut self, cols: usize, rows: usize) -> Result<(), ReadError> {
        let [cols, rows] = [cols, rows].map(|span| span.clamp(1, LONGEST_SPAN));
        self.start(Start::Cell { cols, rows })
    }

    pub fn start_table(&mut self) -> Result<Mark, ReadError> {
        self.gap().map(|()| self.mark())
    }

    /// Ends the table that began at `mark`, after a gap.
    pub fn end_table(&mut self, mark: Mark) -> Result<(), ReadError> {
        self.end_line()?;
        if self.unseen.is_some() {
            return Ok(());
        }
        let holds_a_table = self.tables > mark.tables;
        if !holds_a_table && !self.items.get(mark.items..).is_none_or(table::is_layout) {
            let rows = table::rows(self.split_off(mark), &mut self.budget)?;
            self.items.extend(rows);
        }
        self.tables += 1;
        self.gap()
    }

    /// Writes all that has been gathered on the sheet.
    pub fn flush(&mut self, slide: Option<usize>) -> Result<(), ReadError> {
        self.end_line()?;
        self.writer.gap()?;
        page_break::mend_grids(&mut self.items);
        self.writer
            .write(take(&mut self.items), slide, &mut self.budget)
    }

    pub fn finish(mut self) -> Result<Sheet, ReadError> {
        self.flush(None)?;
        Ok(self.writer.sheet)
    }
}
