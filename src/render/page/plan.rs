//! How a panel's grid and lists share the room under its heading.

use super::columns::{Columns, Listed};
use super::letters::{LETTER_PER_CELL, PAIR};
use super::panel::{Panel, gap};
use super::pen::{Area, Pen};

pub const LARGEST_CELL: f32 = 84.0;
/// The list's type shrinks through these before the grid gives up much room.
const LIST_SIZES: [f32; 13] = [
    20.0, 18.0, 16.0, 14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0, 7.0, 6.0, 5.0,
];
const LARGE_PRINT_GRID: f32 = 20.0;
/// A key among others keeps its list only if all its type can be this large.
const SMALL_KEY_TYPE: f32 = 7.0;
/// How much of its cell a letter may take, to be as large as it must: in bold, and on a key that
/// has given up its list.
const TIGHTEST_BOLD: f32 = 0.76;
const TIGHTEST_KEY: f32 = 0.84;
/// The share of a wide panel that is the grid's, where the list stands beside it.
pub const GRID_SHARE: f32 = 0.65;

pub struct Plan {
    /// Of a cell.
    pub side: f32,
    pub lists: Lists,
    pub is_beside: bool,
    /// The width and height that are left for the grid.
    room: (f32, f32),
}

/// One under another, with a line's gap between.
pub struct Lists {
    pub each: Vec<Columns>,
    pub size: f32,
    pub height: f32,
}

impl Lists {
    fn new(listed: &[Listed], size: f32, width: f32) -> Self {
        let each: Vec<Columns> = listed
            .iter()
            .map(|own| Columns::new(own, size, width))
            .collect();
        let gaps = each.len().saturating_sub(1) as f32 * size;
        let height = each.iter().map(|columns| columns.height).sum::<f32>() + gaps;
        Self { each, size, height }
    }
}

impl Panel<'_> {
    fn is_large(&self) -> bool {
        self.setup.is_large_print && !self.is_key
    }

    fn is_a_small_key(&self) -> bool {
        self.is_key && self.per_page > 1
    }

    /// The size that the grid's letters have if they can.
    fn wanted_type(&self) -> f32 {
        let has_pairs = self.sheet.report.grid.alphabet.has_pairs;
        let least = self.setup.least_type(self.is_key) / if has_pairs { PAIR } else { 1.0 };
        let least = match (self.is_large(), self.is_a_small_key()) {
            (true, _) => least.max(LARGE_PRINT_GRID),
            (_, true) => least.max(SMALL_KEY_TYPE),
            _ => least,
        };
        // Rounding must not take it under.
        least * 1.002
    }

    fn tightest(&self) -> f32 {
        match (self.is_key, self.has_list) {
            (false, _) => TIGHTEST_BOLD,
            (true, true) => LETTER_PER_CELL,
            (true, false) => TIGHTEST_KEY,
        }
    }

    pub fn letter_size(&self, side: f32) -> f32 {
        self.wanted_type()
            .clamp(side * LETTER_PER_CELL, side * self.tightest())
    }

    /// The side of the smallest cell that may be printed. With no promise of a size, a key that has
    /// nothing left to give up shrinks.
    fn least_side(&self) -> f32 {
        if !self.has_list && self.setup.least_type(self.is_key) == 0.0 {
            return 0.0;
        }
        self.wanted_type() / self.tightest()
    }

    /// The room that the frame and rulers take, in rows and in columns.
    fn rims(&self) -> (f32, f32) {
        (self.rim(), 2.0 * self.rim() - 0.6)
    }

    fn side_in(&self, (width, height): (f32, f32)) -> f32 {
        let (grid, rims) = (self.sheet.report.grid, self.rims());
        (width / (grid.cols as f32 + rims.1)).min(height / (grid.rows as f32 + rims.0))
    }

    /// With the lists in type of this size: beside the grid if the panel is wide, and under it.
    fn plans(&self, pen: &Pen, size: f32, most: f32) -> impl Iterator<Item = Plan> + use<> {
        let (listed, width) = (self.lists(), pen.area.width);
        let height = pen.height_left() - gap(pen) - self.note_height(pen);
        let plan = |lists, is_beside, room| Plan {
            side: self.side_in(room).min(most),
            lists,
            is_beside,
            room,
        };
        let below = Lists::new(&listed, size, width);
        let room = (width, height - below.height);
        let is_wide = width > pen.area.height && self.has_list;
        let beside =
            is_wide.then(|| Lists::new(&listed, size, width * (1.0 - GRID_SHARE) - gap(pen)));
        let fits =
            |lists: &Lists| lists.height <= height && !lists.each.iter().any(|own| own.cuts_a_word);
        let beside = beside
            .filter(fits)
            .map(|lists| plan(lists, true, (width * GRID_SHARE, height)));
        beside.into_iter().chain([plan(below, false, room)])
    }

    fn least_list_type(&self) -> f32 {
        let usual = match (self.per_page, self.is_key) {
            (1, _) => 8.0,
            (_, true) => SMALL_KEY_TYPE,
            (_, false) => 0.0,
        };
        self.setup.least_type(self.is_key).max(usual)
    }

    /// Of the largest square grid whose type would be large enough.
    pub fn largest_side(&self, area: Area) -> usize {
        let (pen, side, rims) = (self.headed(area), self.least_side(), self.rims());
        let cells = |length: f32, rim: f32| (length / side - rim).max(0.0) as usize;
        let plans = self.plans(&pen, self.least_list_type(), LARGEST_CELL);
        plans
            .map(|Plan { room, .. }| cells(room.1, rims.0).min(cells(room.0, rims.1)))
            .max()
            .unwrap_or(0)
    }

    pub fn cell_side(&self, area: Area) -> Option<f32> {
        self.plan(&self.headed(area), LARGEST_CELL)
            .map(|plan| plan.side)
    }

    /// Cells are at most `most` wide. `None` if the panel does not fit.
    pub fn plan(&self, pen: &Pen, most: f32) -> Option<Plan> {
        let largest = self
            .side_in((pen.area.width, pen.height_left() - gap(pen)))
            .min(most);
        let least = self.least_list_type();
        let greatest = if self.is_large() {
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
        let is_legible = |side: f32| side >= self.least_side() && side > 0.0;
        let mut smallest = None;
        for plan in best.filter(|plan| is_legible(plan.side)) {
            let suits_its_list = plan.side >= largest.min(plan.lists.size * 2.4) * 0.92;
            if suits_its_list {
                return Some(plan);
            }
            smallest = Some(plan);
        }
        if self.is_large() {
            return smallest;
        }
        let least_share = if self.per_page == 1 { 0.6 } else { 0.4 };
        smallest
            .filter(|plan| plan.side >= largest * least_share)
            .or_else(|| {
                // Alone on its page, the list may run on to another.
                let plan = self.plans(pen, least.max(10.0), most).last()?;
                (self.per_page == 1 && is_legible(largest)).then_some(Plan {
                    side: largest,
                    ..plan
                })
            })
    }
}
