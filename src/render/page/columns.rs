//! The words or clues under a grid, in columns.

use super::pen::{Pen, ems, wrapped};
use super::{Anchor, outline};

const LEADING: f32 = 1.45;
/// A longer entry is wrapped, so that there can be two columns. In ems.
const WIDEST_ENTRY: f32 = 19.0;

/// What stands before each entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Nothing,
    TickBox,
    Number,
}

pub struct Columns {
    pub size: f32,
    pub height: f32,
    /// Whether a column is narrower than a word.
    pub cuts_a_word: bool,
    lead: Lead,
    /// Each column's entries: their numbers, and their lines.
    columns: Vec<Vec<(usize, Vec<String>)>>,
    pitch: f32,
    /// The width of the last column's text.
    last: f32,
}

impl Lead {
    fn ems(self) -> f32 {
        [0.0, 1.3, 2.0][self as usize]
    }
}

impl Columns {
    /// As many columns as fit `width`, of about one height.
    pub fn new(entries: &[String], lead: Lead, size: f32, width: f32) -> Self {
        let widest = entries.iter().map(|entry| ems(entry)).fold(1.0, f32::max);
        let needed = (widest.min(WIDEST_ENTRY) + lead.ems() + 1.0) * size;
        let most =
            (((width + size) / needed) as usize).clamp(1, if entries.len() > 40 { 8 } else { 5 });
        let count = entries
            .len()
            .div_ceil(entries.len().div_ceil(most).max(1))
            .max(1);
        let pitch = ((width + size) / count as f32).min((widest + lead.ems() + 4.0) * size);
        let room = pitch / size - lead.ems() - 1.0;
        let cuts_a_word = widest > room
            && entries
                .iter()
                .flat_map(|entry| entry.split(' '))
                .any(|word| ems(word) > room);
        let entries: Vec<(usize, Vec<String>)> = entries
            .iter()
            .map(|entry| wrapped(entry, room))
            .enumerate()
            .collect();
        let share = entries
            .iter()
            .map(|entry| entry.1.len())
            .sum::<usize>()
            .div_ceil(count)
            .max(1);
        let (mut columns, mut lines) = (vec![Vec::new(); count], 0);
        for entry in entries {
            let column = (lines / share).min(count - 1);
            lines += entry.1.len();
            columns[column].push(entry);
        }
        let lines = |column: &Vec<(usize, Vec<String>)>| {
            column.iter().map(|entry| entry.1.len()).sum::<usize>()
        };
        let height = columns.iter().map(lines).max().unwrap_or(0) as f32 * size * LEADING;
        let last = columns[count - 1]
            .iter()
            .flat_map(|entry| &entry.1)
            .map(|line| ems(line))
            .fold(0.0, f32::max);
        Self {
            size,
            height,
            cuts_a_word,
            lead,
            columns,
            pitch,
            last: (last + lead.ems()) * size,
        }
    }

    /// Draws as much as the pen has room for. False if some is left for another page.
    pub fn draw(&mut self, pen: &mut Pen, is_right_to_left: bool) -> bool {
        let Self {
            size, lead, pitch, ..
        } = *self;
        let (way, anchor) = if is_right_to_left {
            (-1.0, Anchor::End)
        } else {
            (1.0, Anchor::Start)
        };
        let first =
            pen.area.centre() - way * (pitch * (self.columns.len() - 1) as f32 + self.last) / 2.0;
        let (top, fitting) = (
            pen.y,
            ((pen.height_left() + 0.5) / (size * LEADING)) as usize,
        );
        for (column, entries) in self.columns.iter_mut().enumerate() {
            let (x, mut row) = (first + way * column as f32 * pitch, 0);
            let (is_fresh_page, mut is_full) = (top == pen.area.top, false);
            entries.retain(|(index, lines)| {
                is_full |= row + lines.len() > fitting && !(is_fresh_page && row == 0);
                if is_full {
                    return true;
                }
                let baseline = |row: usize| top + (row as f32 * LEADING + 1.0) * size;
                let (y, edge) = (baseline(row), x.min(x + way * size * 0.8));
                match lead {
                    Lead::Nothing => {}
                    Lead::TickBox => pen.stroke(
                        outline::rounded_box(
                            (edge, y - size * 0.78),
                            (edge + size * 0.8, y + size * 0.02),
                            size * 0.12,
                        ),
                        0.7,
                    ),
                    Lead::Number if is_right_to_left => {
                        pen.write(&format!("{}", index + 1), (x, y), size, 3.0 * size)
                            .anchor = anchor
                    }
                    Lead::Number => {
                        pen.write(
                            &format!("{}.", index + 1),
                            (x + 1.6 * size, y),
                            size,
                            3.0 * size,
                        )
                        .anchor = Anchor::End
                    }
                }
                for line in lines {
                    pen.write(
                        line,
                        (x + way * lead.ems() * size, baseline(row)),
                        size,
                        pitch - (lead.ems() + 0.3) * size,
                    )
                    .anchor = anchor;
                    row += 1;
                }
                pen.y = pen.y.max(top + row as f32 * LEADING * size);
                false
            });
        }
        self.columns.iter().all(Vec::is_empty)
    }
}
