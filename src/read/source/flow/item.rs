//! What a page or a document is made of, and how that is written on a sheet.

use super::budget::Budget;
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::sheet::{Kind, Origin, Sheet};

const KINDS: [Kind; 3] = [Kind::Text, Kind::Title, Kind::Heading];

pub enum FlowItem {
    /// With its index in `KINDS`, which takes less room than a `Kind`.
    Line(u8, String),
    /// What is before and after it stands apart.
    Gap,
    LeftOut(Why, String),
    /// Rows that follow each other are one table.
    Row(Vec<String>),
    /// In a table that is still open, or that turned out to be only layout, where it is a gap.
    Start(Start),
    /// Only a mark. Any gap that it makes is an item of its own.
    PageBreak,
}

impl FlowItem {
    pub fn is_row(&self) -> bool {
        matches!(self, Self::Row(_))
    }

    pub fn takes_no_room(&self) -> bool {
        matches!(self, Self::LeftOut(..) | Self::PageBreak)
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Line(_, text) => text.is_empty(),
            _ => matches!(self, Self::Gap),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Line(_, text) => text.clone(),
            Self::Row(cells) => cells.join(" "),
            _ => String::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Row,
    Cell {
        cols: usize,
        rows: usize,
    },
    /// Text that is in a table but in none of its cells.
    Caption,
}

/// Fills a sheet, and counts the paragraphs and tables for their origins.
#[derive(Default)]
pub struct Writer {
    pub sheet: Sheet,
    paragraphs: usize,
    tables: usize,
}

impl Writer {
    /// `slide` is the origin of all the items, if they are on one.
    pub fn write(
        &mut self,
        items: Vec<FlowItem>,
        slide: Option<usize>,
        budget: &mut Budget,
    ) -> Result<(), ReadError> {
        let (mut items, mut row, mut width, mut last_kind) = (items.into_iter(), 0, 0, None);
        let placed = |origin| slide.map_or(origin, Origin::Slide);
        while let Some(item) = items.next() {
            if row > 0 && !item.is_row() && !item.takes_no_room() {
                row = 0;
                self.gap()?;
            }
            let origin = placed(match row {
                0 => Origin::Paragraph(self.paragraphs + 1),
                _ => Origin::TableRow {
                    table: self.tables,
                    row,
                },
            });
            match item {
                FlowItem::PageBreak => {}
                FlowItem::LeftOut(why, text) => self.sheet.leave_out(origin, why, &text),
                FlowItem::Line(kind, text) if !text.is_empty() => {
                    if last_kind.replace(kind) != Some(kind) {
                        self.sheet.begin(origin, KINDS[usize::from(kind)]);
                    }
                    self.paragraphs += 1;
                    // A title has its style, so no markup came with it.
                    match KINDS[usize::from(kind)] {
                        Kind::Text => self.sheet.push(text)?,
                        _ => self.sheet.push_as_written(text)?,
                    }
                }
                FlowItem::Line(_, empty) => {
                    last_kind = None;
                    self.sheet.begin(origin, Kind::Text);
                    self.sheet.push(empty)?;
                }
                FlowItem::Gap | FlowItem::Start(_) => {
                    last_kind = None;
                    self.gap()?;
                }
                FlowItem::Row(mut cells) => {
                    if row == 0 {
                        self.gap()?;
                        self.tables += 1;
                        (width, last_kind) = (widest(items.as_slice()).max(cells.len()), None);
                        let origin = Origin::TableRow {
                            table: self.tables,
                            row: 1,
                        };
                        self.sheet.begin(placed(origin), Kind::Table);
                    }
                    row += 1;
                    budget.spend(width - cells.len(), 0)?;
                    cells.resize(width, String::new());
                    self.sheet.push_row(&cells)?;
                }
            }
        }
        Ok(())
    }

    /// An empty line, unless there is one already. It is no row of a table above it.
    pub fn gap(&mut self) -> Result<(), ReadError> {
        if self.sheet.lines.last().is_some_and(|line| !line.is_empty()) {
            self.sheet
                .begin(self.sheet.origin(self.sheet.len()), Kind::Text);
            self.sheet.push(String::new())?;
        }
        Ok(())
    }
}

/// Of the rows that `items` starts with.
fn widest(items: &[FlowItem]) -> usize {
    let widths = items.iter().map_while(|item| match item {
        FlowItem::Row(cells) => Some(cells.len()),
        FlowItem::LeftOut(..) | FlowItem::PageBreak => Some(0),
        _ => None,
    });
    widths.max().unwrap_or(0)
}
