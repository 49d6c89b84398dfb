//! Draws a panel as it was planned.

use super::letters::Letters;
use super::panel::{NOTE_LEADING, Panel, gap};
use super::pen::{Area, Pen};
use super::plan::{GRID_SHARE, LARGEST_CELL, Plan};
use super::{Anchor, Page, PageError};

impl Panel<'_> {
    /// Its page, and more if the list is very long. `later` gives the area of each of those.
    pub fn draw(
        &self,
        area: Area,
        side: f32,
        later: impl Fn(usize) -> Area,
    ) -> Result<Vec<Page>, PageError> {
        let (mut pen, report) = (self.headed(area), self.sheet.report);
        // A book's pages share a side, and look alike with a list to suit it, if that leaves room.
        let Plan {
            lists: list,
            is_beside,
            ..
        } = match self.plan(&pen, side) {
            Some(plan) if plan.side >= side => plan,
            _ => self
                .plan(&pen, LARGEST_CELL)
                .ok_or_else(|| PageError::Crowded("the puzzle".into()))?,
        };
        let height = side * (report.grid.rows as f32 + self.rim());
        let below = self.note_height(&pen) + gap(&pen) + if is_beside { 0.0 } else { list.height };
        let is_tight = self.setup.is_picture || self.is_key && self.per_page > 1;
        let spare = if is_tight {
            0.0
        } else {
            (pen.height_left() - height - below).clamp(0.0, area.height / 5.0)
        };
        let (top, width) = (
            pen.y + spare / 4.0,
            area.width * if is_beside { GRID_SHARE } else { 1.0 },
        );
        let corner = (
            area.left + (width - side * report.grid.cols as f32) / 2.0,
            top + side * (self.rim() - 0.3),
        );
        let letters = Letters {
            sheet: self.sheet,
            corner,
            side,
            size: self.letter_size(side),
            setup: self.setup,
        };
        if self.is_key {
            letters.draw_key(&mut pen, self.cites_places());
        } else {
            letters.draw(&mut pen, |_| true, |_| true);
        }
        let bottom = pen.y + height + gap(&pen) + spare / 2.0;
        pen.y = bottom;
        if is_beside {
            let beside = width + gap(&pen);
            pen.y = top + (height - list.height).max(0.0) / 2.0;
            pen.area = Area {
                left: area.left + beside,
                width: area.width - beside,
                ..area
            };
        }
        let mut pages = Vec::new();
        let mut turn = |pen: &mut Pen| {
            let fresh = Pen::on(later(pages.len() + 1), self.setup, self.is_key);
            pages.push(std::mem::replace(pen, fresh).page);
        };
        for (index, mut columns) in list.each.into_iter().enumerate() {
            pen.y += if index > 0 { list.size } else { 0.0 };
            while !columns.draw(&mut pen, report.words.is_right_to_left()) {
                turn(&mut pen);
            }
        }
        if is_beside {
            (pen.area, pen.y) = (area, pen.y.max(bottom - gap(&pen)));
        }
        let (size, lines) = self.note(&pen);
        pen.y += if lines.is_empty() { 0.0 } else { size * 0.7 };
        for line in lines {
            if pen.height_left() < size && self.per_page == 1 {
                turn(&mut pen);
            }
            pen.y += size * NOTE_LEADING;
            pen.write(
                &line,
                (pen.area.centre(), pen.y - size * 0.3),
                size,
                area.width,
            )
            .anchor = Anchor::Middle;
        }
        if self.setup.is_picture {
            pen.page.height = pen.y + area.top;
        }
        pages.push(pen.page);
        Ok(pages)
    }
}
