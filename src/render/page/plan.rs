//! How a panel's grid and list share the room under its heading.

use super::PageError;
use super::columns::Columns;
use super::letters::{LETTER_PER_CELL, PAIR};
use super::panel::{Panel, gap};
use super::pen::{Area, Pen};
use crate::text;

pub const LARGEST_CELL: f32 = 84.0;
/// The list's type shrinks through these before the grid gives up much room.
const LIST_SIZES: [f32; 13] = [
    20.0, 18.0, 16.0, 14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0, 7.0, 6.0, 5.0,
];
const LARGE_PRINT_GRID: f32 = 20.0;
/// The share of a wide panel that is the grid's, where the list stands beside it.
pub const GRID_SHARE: f32 = 0.65;

pub struct Plan {
    /// Of a cell.
    pub side: f32,
    pub list: Columns,
    pub is_beside: bool,
    /// The width and height that are left for the grid.
    room: (f32, f32),
}

impl Panel<'_> {
    /// The side of the smallest cell that may be printed.
    fn least_side(&self) -> f32 {
        let is_large = self.setup.is_large_print && !self.is_key;
        let least = self.setup.least_type(self.is_key)
            / if self.sheet.report.grid.alphabet.has_pairs {
                PAIR
            } else {
                1.0
            };
        least.max(if is_large { LARGE_PRINT_GRID } else { 0.0 }) * 1.002 / LETTER_PER_CELL
    }

    /// The room that the frame and rulers take, in rows and in columns.
    fn rims(&self) -> (f32, f32) {
        (self.rim(), 2.0 * self.rim() - 0.6)
    }

    /// With the list in type of this size: under the grid, and beside it if the panel is wide.
    fn plans(&self, pen: &Pen, size: f32, most: f32) -> impl Iterator<Item = Plan> + use<> {
        let (grid, (entries, lead), rims) = (self.sheet.report.grid, self.entries(), self.rims());
        let (width, height) = (
            pen.area.width,
            pen.height_left() - gap(pen) - self.note_height(pen),
        );
        let plan = |list, is_beside, room: (f32, f32)| {
            let side = (room.0 / (grid.cols as f32 + rims.1))
                .min(room.1 / (grid.rows as f32 + rims.0))
                .min(most);
            Plan {
                side,
                list,
                is_beside,
                room,
            }
        };
        let below = Columns::new(&entries, lead, size, width);
        let room = (width, height - below.height);
        let beside = (width > pen.area.height)
            .then(|| Columns::new(&entries, lead, size, width * (1.0 - GRID_SHARE) - gap(pen)));
        let beside = beside.filter(|list| list.height <= height && !list.cuts_a_word);
        beside
            .map(|list| plan(list, true, (width * GRID_SHARE, height)))
            .into_iter()
            .chain([plan(below, false, room)])
    }

    /// The rows and columns that fit in large print, for each place of the list.
    pub fn largest_grids(&self, area: Area) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (pen, side, rims) = (self.headed(area), self.least_side(), self.rims());
        let cells = move |length: f32, rim: f32| (length / side - rim).max(0.0) as usize;
        self.plans(&pen, pen.least, LARGEST_CELL)
            .map(move |Plan { room, .. }| (cells(room.1, rims.0), cells(room.0, rims.1)))
    }

    pub fn cell_side(&self, area: Area) -> Result<f32, PageError> {
        self.plan(&self.headed(area), LARGEST_CELL)
            .map(|plan| plan.side)
    }

    /// Cells are at most `most` wide.
    pub fn plan(&self, pen: &Pen, most: f32) -> Result<Plan, PageError> {
        let (grid, rims, is_alone) = (self.sheet.report.grid, self.rims(), self.per_page == 1);
        let largest = (pen.area.width / (grid.cols as f32 + rims.1))
            .min((pen.height_left() - gap(pen)) / (grid.rows as f32 + rims.0))
            .min(most);
        let is_large = self.setup.is_large_print && !self.is_key;
        let least = self
            .setup
            .least_type(self.is_key)
            .max(if is_alone { 8.0 } else { 0.0 });
        let greatest = if is_large {
            least
        } else {
            (largest * 0.5).max(pen.size(13.0)).max(least)
        };
        let sizes = LIST_SIZES
            .into_iter()
            .filter(|size| (least..=greatest).contains(size));
        let best = sizes.filter_map(|size| {
            self.plans(pen, size, most)
                .max_by(|a, b| a.side.total_cmp(&b.side))
        });
        let mut smallest = None;
        for plan in best.filter(|plan| plan.side >= self.least_side() && plan.side > 0.0) {
            if plan.side >= largest.min(plan.list.size * 2.4) * 0.92 {
                return Ok(plan);
            }
            smallest = Some(plan);
        }
        let name = || {
            self.sheet
                .report
                .title
                .map_or("the puzzle".into(), text::excerpt)
        };
        match smallest {
            Some(plan) if is_large || plan.side >= largest * if is_alone { 0.6 } else { 0.4 } => {
                Ok(plan)
            }
            _ if is_large => {
                let size = self
                    .largest_grids(pen.area)
                    .max_by_key(|&(rows, cols)| rows.min(cols));
                Err(PageError::NoLargePrint {
                    name: name(),
                    size: size.unwrap_or_default(),
                    is_alone,
                })
            }
            // The list runs on to another page.
            _ if is_alone && largest > 0.0 => {
                let plan = self.plans(pen, least.max(10.0), most).last();
                plan.map(|plan| Plan {
                    side: largest,
                    ..plan
                })
                .ok_or_else(|| PageError::Crowded(name()))
            }
            _ => Err(PageError::Crowded(name())),
        }
    }
}
