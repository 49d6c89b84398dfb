//! The words or clues under a grid, in columns.

use super::outline::Point;
use super::pen::{Pen, ems, wrapped};
use super::{Anchor, outline};

const LEADING: f32 = 1.45;
/// Type of this size and up needs less.
const LARGE_TYPE: f32 = 16.0;
const LARGE_LEADING: f32 = 1.25;
/// A longer entry is wrapped, so that there can be two columns. In ems.
const WIDEST_ENTRY: f32 = 19.0;
/// In ems: what a handwritten letter takes, the least that an answer gets, and the space before it.
const HANDWRITING: f32 = 0.8;
const SHORTEST_BLANK: f32 = 4.0;
const BEFORE_A_BLANK: f32 = 0.4;

/// What stands before each entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Nothing,
    TickBox,
    Number,
}

pub struct Entry {
    text: String,
    /// The ems of the line for its answer, or 0.
    blank: f32,
}

pub struct Listed {
    pub lead: Lead,
    pub entries: Vec<Entry>,
}

/// An entry that is broken into lines.
struct Wrapped {
    index: usize,
    lines: Vec<String>,
    has_blank: bool,
}

pub struct Columns {
    pub height: f32,
    /// Whether a column is narrower than a word.
    pub cuts_a_word: bool,
    size: f32,
    lead: Lead,
    columns: Vec<Vec<Wrapped>>,
    pitch: f32,
    /// The ems that an entry has.
    room: f32,
    /// The width of the last column's text.
    last: f32,
}

impl Lead {
    fn ems(self) -> f32 {
        [0.0, 1.3, 2.0][self as usize]
    }
}

impl Entry {
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            blank: 0.0,
        }
    }

    pub fn asking(text: &str, letters: usize) -> Self {
        let blank = (letters as f32 * HANDWRITING).max(SHORTEST_BLANK) + BEFORE_A_BLANK;
        Self {
            text: text.into(),
            blank,
        }
    }

    fn wrapped(&self, index: usize, room: f32) -> Wrapped {
        let mut lines = wrapped(&self.text, room);
        let used = lines.last().map_or(0.0, |line| ems(line));
        let has_blank = self.blank > 0.0;
        if has_blank && used + self.blank > room + 0.01 {
            lines.push(String::new());
        }
        Wrapped {
            index,
            lines,
            has_blank,
        }
    }
}

impl Listed {
    pub fn plain(lead: Lead, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            lead,
            entries: texts.into_iter().map(Entry::plain).collect(),
        }
    }
}

impl Columns {
    /// As many columns as fit `width`, of about one height.
    pub fn new(&Listed { lead, ref entries }: &Listed, size: f32, width: f32) -> Self {
        let widest = entries
            .iter()
            .map(|entry| ems(&entry.text) + entry.blank)
            .fold(1.0, f32::max);
        let needed = (widest.min(WIDEST_ENTRY) + lead.ems() + 1.0) * size;
        let most =
            (((width + size) / needed) as usize).clamp(1, if entries.len() > 40 { 8 } else { 5 });
        let count = entries
            .len()
            .div_ceil(entries.len().div_ceil(most).max(1))
            .max(1);
        let pitch = ((width + size) / count as f32).min((widest + lead.ems() + 4.0) * size);
        let room = pitch / size - lead.ems() - 1.0;
        let mut words = entries.iter().flat_map(|entry| entry.text.split(' '));
        let cuts_a_word = widest > room && words.any(|word| ems(word) > room);

        let wrapped = entries
            .iter()
            .enumerate()
            .map(|(index, entry)| entry.wrapped(index, room));
        let columns = shared_out(wrapped.collect(), count);
        let tallest = columns
            .iter()
            .map(|column| line_count(column))
            .max()
            .unwrap_or(0);
        let width_of = |entry: &Wrapped| match entry.has_blank {
            true => room,
            false => entry.lines.iter().map(|line| ems(line)).fold(0.0, f32::max),
        };
        let last = columns[count - 1].iter().map(width_of).fold(0.0, f32::max);
        Self {
            size,
            height: tallest as f32 * line_height(size),
            cuts_a_word,
            lead,
            columns,
            pitch,
            room,
            last: (last + lead.ems()) * size,
        }
    }

    /// Draws as much as the pen has room for. False if some is left for another page.
    pub fn draw(&mut self, pen: &mut Pen, is_right_to_left: bool) -> bool {
        let (way, step) = (
            if is_right_to_left { -1.0 } else { 1.0 },
            line_height(self.size),
        );
        let mut columns = std::mem::take(&mut self.columns);
        let first =
            pen.area.centre() - way * (self.pitch * (columns.len() - 1) as f32 + self.last) / 2.0;
        let (top, fitting) = (pen.y, ((pen.height_left() + 0.5) / step) as usize);
        let is_fresh_page = top == pen.area.top;
        for (column, entries) in columns.iter_mut().enumerate() {
            let (x, mut row, mut drawn) = (first + way * column as f32 * self.pitch, 0, 0);
            for entry in entries.iter() {
                // An entry that is taller than a page must go somewhere.
                if row + entry.lines.len() > fitting && !(is_fresh_page && row == 0) {
                    break;
                }
                self.draw_entry(pen, entry, (x, top + row as f32 * step + self.size), way);
                (row, drawn) = (row + entry.lines.len(), drawn + 1);
            }
            entries.drain(..drawn);
            pen.y = pen.y.max(top + row as f32 * step);
        }
        self.columns = columns;
        self.columns.iter().all(Vec::is_empty)
    }

    /// From the start of its first baseline. `way` is 1, or -1 for text that runs to the left.
    fn draw_entry(&self, pen: &mut Pen, entry: &Wrapped, (x, y): Point, way: f32) {
        let (size, anchor) = (
            self.size,
            if way < 0.0 {
                Anchor::End
            } else {
                Anchor::Start
            },
        );
        let number = entry.index + 1;
        match self.lead {
            Lead::Nothing => {}
            Lead::TickBox => {
                let edge = x.min(x + way * size * 0.8);
                let (corner, opposite) = (
                    (edge, y - size * 0.78),
                    (edge + size * 0.8, y + size * 0.02),
                );
                pen.stroke(outline::rounded_box(corner, opposite, size * 0.12), 0.7);
            }
            Lead::Number if way < 0.0 => {
                pen.write(&number.to_string(), (x, y), size, 3.0 * size)
                    .anchor = Anchor::End
            }
            Lead::Number => {
                pen.write(&format!("{number}."), (x + 1.6 * size, y), size, 3.0 * size)
                    .anchor = Anchor::End
            }
        }
        let along = |ems: f32| x + way * (self.lead.ems() + ems) * size;
        let baseline = |row: usize| y + row as f32 * line_height(size);
        for (row, line) in entry
            .lines
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.is_empty())
        {
            pen.write(
                line,
                (along(0.0), baseline(row)),
                size,
                (self.room + 0.7) * size,
            )
            .anchor = anchor;
        }
        if let Some(last) = entry.lines.last().filter(|_| entry.has_blank) {
            let y = baseline(entry.lines.len() - 1) + size * 0.15;
            let from = if last.is_empty() {
                0.0
            } else {
                ems(last) + BEFORE_A_BLANK
            };
            pen.stroke(outline::line((along(from), y), (along(self.room), y)), 0.5);
        }
    }
}

fn line_height(size: f32) -> f32 {
    size * if size >= LARGE_TYPE {
        LARGE_LEADING
    } else {
        LEADING
    }
}

fn line_count(entries: &[Wrapped]) -> usize {
    entries.iter().map(|entry| entry.lines.len()).sum()
}

/// Ten entries in four columns are 3, 3, 2 and 2.
fn shared_out(entries: Vec<Wrapped>, count: usize) -> Vec<Vec<Wrapped>> {
    let (mut left, mut entries) = (line_count(&entries), entries.into_iter());
    let column = |columns_left: usize| {
        let (share, mut lines, mut own) = (left.div_ceil(columns_left), 0, Vec::new());
        while lines < share
            && let Some(entry) = entries.next()
        {
            lines += entry.lines.len();
            own.push(entry);
        }
        left -= lines;
        own
    };
    (1..=count).rev().map(column).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_even() {
        let columns = Columns::new(
            &Listed::plain(Lead::TickBox, ["porcupine"; 10]),
            14.0,
            500.0,
        );
        assert_eq!(
            columns.columns.iter().map(Vec::len).collect::<Vec<_>>(),
            [3, 3, 2, 2]
        );
    }
}
