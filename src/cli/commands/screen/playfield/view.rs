//! Where everything stands in the window, and which cell lies under the mouse.

use anstyle::Style;

use super::Playfield;
use crate::cli::terminal;
use crate::game::{Detail, Hint, Outcome};
use crate::puzzle::{Position, Rule};
use crate::render::grid::Colours;
use crate::render::screen::{self, Screen, View};
use crate::render::{outcome, palette};
use crate::text::{self, Room, printable};

/// The first that fits the window is shown.
const KEYS: [&str; 3] = [
    "Drag, or arrows and Space at each end   ? hint  u undo  s save  n new  q quit",
    "Space ends  ? hint  u undo  s save  n new  q quit",
    "? hint  u undo  q quit",
];
/// Small letters are words there.
const BOGGLE_KEYS: [&str; 3] = [
    "Type a word and Enter, or trace it   ? hint  U undo  S save  N new  Q quit",
    "Enter ends  ? hint  U undo  S save  N new  Q quit",
    "? hint  U undo  Q quit",
];
/// The lines above the grid's first row: the title, a blank and the ruler.
const TOP: usize = 3;

impl Playfield {
    pub(super) fn is_shown(&self, at: Position) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.shows(at))
    }

    pub(super) fn cell_at(&self, x: usize, y: usize) -> Option<Position> {
        let Screen {
            rows,
            cols,
            margin,
            pitch,
            ..
        } = self.shown.as_ref()?;
        let (_, left, top) = self.inset?;
        Some(Position {
            row: rows.start + y.checked_sub(top + TOP)?,
            col: cols.start + (x + (pitch - 1) / 2).checked_sub(left + margin)? / pitch,
        })
    }

    fn lit(&self) -> Colours {
        let (mut lit, grid) = (Colours::default(), self.game.grid());
        let [hinted, drawn] = palette::lights(self.colour);
        if let (Some(Hint { path, detail, .. }), Some(shown)) = (&self.hint, &self.shown) {
            let is_lit = |at: &Position| match *detail {
                Detail::Part(down, across) => {
                    (2 * at.row + 1) * 3 / (2 * grid.rows) == down
                        && (2 * at.col + 1) * 3 / (2 * grid.cols) == across
                }
                Detail::Start => *at == path.start(),
                Detail::Direction => path.cells().take(2).any(|cell| cell == *at),
            };
            let cells = shown
                .rows
                .clone()
                .flat_map(|row| shown.cols.clone().map(move |col| Position { row, col }));
            lit.extend(cells.filter(is_lit).map(|at| (at, hinted)));
        }
        lit.extend(self.pointer.drawn(grid).into_iter().map(|at| (at, drawn)));
        let under = lit
            .get(&self.pointer.cursor)
            .map_or(Style::new().invert(), |style| style.invert().underline());
        lit.insert(self.pointer.cursor, under);
        lit
    }

    /// It is measured once for a window, so that the grid stays still.
    fn inset(&mut self, window: Room, shown: &Screen) -> (usize, usize) {
        let width = shown
            .lines
            .iter()
            .map(|line| terminal::width(line))
            .max()
            .unwrap_or(0);
        let (left, top) = (
            window.width.saturating_sub(width + 2) / 2,
            window.height.saturating_sub(shown.lines.len() + TOP + 2) / 2,
        );
        let still = self
            .inset
            .filter(|old| old.0 == window && old.1 + width <= window.width && old.2 <= 2 * top);
        let (_, left, top) = *self.inset.insert(still.unwrap_or((window, left, top)));
        (left, top)
    }

    /// The line under the grid.
    fn status(&self, width: usize) -> String {
        let clipped = |line: &str| text::clipped(&printable(line), width);
        let grid = self.game.grid();
        let drawn = self.pointer.drawn(grid);
        if let Some(word) = self.typing.word() {
            return clipped(&format!("{word}_   Enter ends the word, Esc drops it"));
        }
        if drawn.len() > 1 {
            let letters: String = drawn.into_iter().filter_map(|at| grid.letter(at)).collect();
            let tip = if self.game.is_boggle() {
                "   Enter or a second click ends the word"
            } else {
                ""
            };
            return clipped(&format!("{letters}{tip}"));
        }
        if !self.message.is_empty() {
            return clipped(&self.message);
        }
        if self.game.is_finished() {
            let tally = clipped(&format!("{} Press n for another.", self.tally()));
            return palette::painted(&tally, Some(palette::FOUND));
        }
        if grid.rule != Rule::Straight {
            return clipped(&outcome::told(&self.game, &Outcome::Paths(grid.rule), false).concat());
        }
        String::new()
    }

    /// A line for each row of the window.
    pub fn lines(&mut self, window: Room) -> Vec<String> {
        let (room, lit) = (
            Room {
                height: window.height.saturating_sub(TOP + 1),
                ..window
            },
            self.lit(),
        );
        let view = View {
            room,
            focus: self.session.focus,
            colour: self.colour,
            lit: Some(&lit),
            needs_list: true,
        };
        let shown = screen::screen(&self.game, &view);
        for note in self.session.take_notes() {
            self.message = format!("note: {note}");
            self.notes.push(note);
        }
        let (left, top) = self.inset(window, &shown);
        let centred = |line: String| {
            " ".repeat(window.width.saturating_sub(terminal::width(&line)) / 2) + &line
        };
        let clipped = |line: &str| text::clipped(&printable(line), window.width);
        let bold = |line: &str| palette::painted(line, Some(palette::FOUND));
        let title = text::clipped(
            &printable(self.game.puzzle().title.as_deref().unwrap_or("Word search")),
            window.width.saturating_sub(12),
        );
        let mut lines = vec![String::new(); top];
        lines.extend([
            centred(format!(
                "{}   {}",
                bold(&title),
                outcome::clock(self.session.time())
            )),
            String::new(),
        ]);
        lines.extend(shown.lines.iter().map(|line| " ".repeat(left) + line));
        lines.resize(
            window.height.saturating_sub(2).min(lines.len() + 1),
            String::new(),
        );
        lines.push(centred(self.status(window.width)));
        lines.resize(window.height.saturating_sub(1), String::new());
        let keys = if self.game.is_boggle() {
            BOGGLE_KEYS
        } else {
            KEYS
        };
        let fitting = keys.into_iter().find(|keys| keys.len() <= window.width);
        lines.push(centred(palette::painted(
            &clipped(fitting.unwrap_or("q quit")),
            Some(palette::FAINT),
        )));
        self.shown = Some(shown);
        lines
    }
}
