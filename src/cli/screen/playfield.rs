//! The full screen's state: a cursor, a line being drawn and a message, over a game.

use anstyle::Style;

use crate::base::progress::Progress;
use crate::cli::session::Session;
use crate::cli::stored::{Keeper, OtherWork, Protected};
use crate::cli::terminal;
use crate::game::{Action, Detail, Game, Hint, Outcome};
use crate::puzzle::{Direction, Place, Position, Rule};
use crate::render::grid::Colours;
use crate::render::screen::{self, Screen, View};
use crate::render::{outcome, palette};
use crate::text::{self, Room, printable};

const KEYS: [&str; 2] = [
    "Drag, or arrows and Space at each end   ? hint  u undo  s save  n new  q quit",
    "Space ends  ? hint  u undo  s save  n new  q quit",
];
/// The lines above the grid's first row: the title, a blank and the ruler.
const TOP: usize = 3;

/// What waits for a key.
#[derive(Clone, Copy)]
enum Question {
    LeaveUnkept,
    DropUnkept,
    KeepForLater,
}

impl Question {
    fn text(self) -> &'static str {
        match self {
            Self::LeaveUnkept => "Your finds are not saved. Leave anyway? y yes, s save, n no",
            Self::DropUnkept => {
                "Your finds are not saved. Start another anyway? y yes, s save, n no"
            }
            Self::KeepForLater => {
                "Start another? y yes, and keep this one  d yes, and drop it  n no"
            }
        }
    }
}

pub struct Playfield {
    game: Game,
    session: Session,
    colour: bool,
    cursor: Position,
    /// The first end of the line being drawn.
    anchor: Option<Position>,
    /// Where words turn, the cells passed over since that end.
    trail: Vec<Position>,
    /// Whether the button that is down set the anchor, so that letting go there is no second click.
    is_first_click: bool,
    hint: Option<Hint>,
    message: String,
    asked: Option<Question>,
    shown: Option<Screen>,
    /// The columns and lines before the game, which centre it in this window.
    inset: Option<(Room, usize, usize)>,
    /// They are shown as they come, and in full afterwards.
    pub notes: Vec<String>,
    pub is_over: bool,
}

impl Playfield {
    pub fn new(game: Game, session: Session, colour: bool) -> Self {
        let (cursor, message) = (Position::default(), String::new());
        Self {
            game,
            session,
            colour,
            cursor,
            anchor: None,
            trail: Vec::new(),
            is_first_click: false,
            hint: None,
            message,
            asked: None,
            shown: None,
            inset: None,
            notes: Vec::new(),
            is_over: false,
        }
    }

    /// What is left on the terminal afterwards.
    pub fn farewell(&self) -> Option<String> {
        let won = self
            .game
            .is_finished()
            .then(|| format!("{} `word_search play` gives another.", self.tally()));
        let is_kept = self.session.keeper.kept_file(&self.game).is_some();
        won.or(is_kept.then(|| "Your game is kept. `word_search play` resumes it.".into()))
    }

    fn tally(&self) -> String {
        outcome::tally(&self.game, self.session.time()) + &self.session.praise
    }

    pub fn key(&mut self, key: char) {
        let asked = self.asked.take();
        match (key, asked) {
            ('s', _) => self.message = self.save().unwrap_or_else(|error| format!("{error:#}")),
            ('y' | 'q', Some(Question::LeaveUnkept)) => self.leave(),
            ('y', Some(Question::KeepForLater | Question::DropUnkept)) => self.start_another(),
            ('d', Some(Question::KeepForLater)) => {
                self.session.forget(&self.game);
                self.start_another();
            }
            (_, Some(_)) => self.message.clear(),
            ('q', None) => self.try_to_leave(),
            ('n', None) => self.try_to_start_another(),
            (' ', _) => match self.anchor.take() {
                Some(anchor) => self.claim(anchor),
                None => (self.anchor, self.trail) = (Some(self.cursor), vec![self.cursor]),
            },
            ('h', _) => self.step(Direction::W, 1),
            ('j', _) => self.step(Direction::S, 1),
            ('k', _) => self.step(Direction::N, 1),
            ('l', _) => self.step(Direction::E, 1),
            ('?', _) => self.act(Action::Hint(None)),
            ('u', _) => self.act(Action::Undo),
            ('r', _) => self.act(Action::Redo),
            _ => self.anchor = None,
        }
    }

    pub fn step(&mut self, direction: Direction, count: usize) {
        let cells = (1..=count).map(|count| self.cursor.step(direction, count));
        self.cursor =
            cells.take_while(|&at| self.game.grid().contains(at)).last().unwrap_or(self.cursor);
        self.extend_trail();
        if !self.is_shown(self.cursor) {
            self.session.focus = self.cursor;
        }
    }

    pub fn press(&mut self, x: usize, y: usize) {
        let Some(at) = self.cell_at(x, y).filter(|&at| self.is_shown(at)) else {
            return self.anchor = None;
        };
        (self.cursor, self.is_first_click) = (at, self.anchor.is_none());
        if self.is_first_click {
            (self.anchor, self.trail) = (Some(at), vec![at]);
        }
    }

    /// Follows the cursor. Going back along the trail takes it up again.
    fn extend_trail(&mut self) {
        while let Some(&last) =
            self.trail.last().filter(|&&last| last != self.cursor && self.anchor.is_some())
        {
            let miss = |at: &Position| {
                at.row.abs_diff(self.cursor.row).pow(2) + at.col.abs_diff(self.cursor.col).pow(2)
            };
            let steps = self.game.grid().rule.directions().iter().map(|&way| last.step(way, 1));
            let Some(next) = steps.filter(|&at| self.game.grid().contains(at)).min_by_key(miss)
            else {
                return;
            };
            match self.trail.iter().position(|&at| at == next) {
                Some(index) => self.trail.truncate(index + 1),
                None => self.trail.push(next),
            }
        }
    }

    /// A hand wobbles, so the line snaps to the nearest straight one.
    pub fn drag(&mut self, x: usize, y: usize) {
        let (Some(anchor), Some(at)) = (self.anchor, self.cell_at(x, y)) else { return };
        if self.game.grid().rule != Rule::Straight {
            self.cursor = Some(at).filter(|&at| self.is_shown(at)).unwrap_or(self.cursor);
            return self.extend_trail();
        }
        let reach = anchor.row.abs_diff(at.row).max(anchor.col.abs_diff(at.col));
        let ends = Direction::ALL
            .into_iter()
            .flat_map(|way| (0..=reach).map(move |count| anchor.step(way, count)));
        let miss =
            |end: &Position| end.row.abs_diff(at.row).pow(2) + end.col.abs_diff(at.col).pow(2);
        self.cursor =
            ends.filter(|&end| self.is_shown(end)).min_by_key(miss).unwrap_or(self.cursor);
    }

    pub fn release(&mut self, x: usize, y: usize) {
        self.drag(x, y);
        if let Some(anchor) =
            self.anchor.take_if(|anchor| *anchor != self.cursor || !self.is_first_click)
        {
            self.claim(anchor);
        }
    }

    fn claim(&mut self, anchor: Position) {
        self.act(if self.game.grid().rule.turns() {
            Action::Trace(self.trail.clone())
        } else {
            Action::Claim(anchor, self.cursor)
        });
        // The same cell twice is mostly a change of mind.
        if anchor == self.cursor && !self.game.marks().contains(anchor) {
            self.message.clear();
        }
    }

    fn act(&mut self, action: Action) {
        let focus = self.session.focus;
        match self.game.apply(action, &Progress::default()) {
            Ok(outcome) => {
                self.session.follow(&self.game, &outcome);
                self.message = outcome::told(&self.game, &outcome, false).concat();
                // The tally takes the place of the last result line.
                if self.game.is_finished() {
                    self.message.clear();
                }
                self.hint = if let Outcome::Hint(hint) = outcome { Some(hint) } else { None };
            }
            Err(refusal) => self.message = refusal.to_string(),
        }
        // The grid stays still unless there is something out of view to show.
        if self.is_shown(self.session.focus) {
            self.session.focus = focus;
        } else if self.session.focus != focus {
            self.cursor = self.session.focus;
        }
    }

    /// There is no `:save!` here, so a game that may not be replaced gets a new one beside it.
    fn save(&mut self) -> anyhow::Result<String> {
        let (game, spare) = (&self.game, OtherWork::Spare(":save!"));
        match self.session.save(game, self.session.keeper.usual_path(game), spare) {
            Err(error) if error.is::<Protected>() => {
                self.session.save(game, Keeper::new_path(game), spare)
            }
            saved => saved,
        }
    }

    fn ask(&mut self, question: Question) {
        // A note that is still to come would take the question's place.
        self.notes.append(&mut self.session.take_notes());
        self.asked = Some(question);
        self.message = question.text().into();
    }

    fn try_to_leave(&mut self) {
        self.session.put_away(&self.game);
        if self.session.keeper.is_at_risk(&self.game) {
            self.ask(Question::LeaveUnkept);
        } else {
            self.leave();
        }
    }

    fn leave(&mut self) {
        self.notes.append(&mut self.session.take_notes());
        self.is_over = true;
    }

    fn try_to_start_another(&mut self) {
        self.session.put_away(&self.game);
        if self.session.keeper.is_at_risk(&self.game) {
            self.ask(Question::DropUnkept);
        } else if self.session.keeper.kept_file(&self.game).is_some() {
            self.ask(Question::KeepForLater);
        } else {
            self.start_another();
        }
    }

    fn start_another(&mut self) {
        self.inset = None;
        match self.session.built_in(Some(terminal::window())) {
            Ok(game) => {
                (self.game, self.cursor, self.anchor, self.hint, self.message) =
                    (game, Position::default(), None, None, String::new())
            }
            Err(error) => self.message = format!("{error:#}"),
        }
    }

    fn is_shown(&self, at: Position) -> bool {
        self.shown
            .as_ref()
            .is_some_and(|shown| shown.rows.contains(&at.row) && shown.cols.contains(&at.col))
    }

    fn cell_at(&self, x: usize, y: usize) -> Option<Position> {
        let Screen { rows, cols, margin, pitch, .. } = self.shown.as_ref()?;
        let (_, left, top) = self.inset?;
        Some(Position {
            row: rows.start + y.checked_sub(top + TOP)?,
            col: cols.start + (x + (pitch - 1) / 2).checked_sub(left + margin)? / pitch,
        })
    }

    /// The cells of the word being drawn.
    fn drawn(&self) -> Vec<Position> {
        match self.anchor {
            Some(_) if self.game.grid().rule.turns() => self.trail.clone(),
            Some(anchor) => Place::between(anchor, self.cursor)
                .map_or(vec![anchor], |line| line.cells().collect()),
            None => Vec::new(),
        }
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
        lit.extend(self.drawn().into_iter().map(|at| (at, drawn)));
        let under =
            lit.get(&self.cursor).map_or(Style::new().invert(), |style| style.invert().underline());
        lit.insert(self.cursor, under);
        lit
    }

    /// It is measured once for a window, so that the grid stays still.
    fn inset(&mut self, window: Room, shown: &Screen) -> (usize, usize) {
        let width = shown.lines.iter().map(|line| terminal::width(line)).max().unwrap_or(0);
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

    /// A line for each row of the window.
    pub fn lines(&mut self, window: Room) -> Vec<String> {
        let (room, lit) =
            (Room { height: window.height.saturating_sub(TOP + 1), ..window }, self.lit());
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
            centred(format!("{}   {}", bold(&title), outcome::clock(self.session.time()))),
            String::new(),
        ]);
        lines.extend(shown.lines.iter().map(|line| " ".repeat(left) + line));
        lines.resize(window.height.saturating_sub(2).min(lines.len() + 1), String::new());
        lines.push(centred(match Some(self.drawn()).filter(|cells| cells.len() > 1) {
            Some(line) => clipped(
                &line.into_iter().filter_map(|at| self.game.grid().letter(at)).collect::<String>(),
            ),
            None if self.game.is_finished() && self.message.is_empty() => {
                bold(&clipped(&format!("{} Press n for another.", self.tally())))
            }
            None if self.message.is_empty() && self.game.grid().rule != Rule::Straight => clipped(
                &outcome::told(&self.game, &Outcome::Paths(self.game.grid().rule), false).concat(),
            ),
            None => clipped(&self.message),
        }));
        lines.resize(window.height.saturating_sub(1), String::new());
        lines.push(centred(palette::painted(
            &clipped(KEYS[usize::from(KEYS[0].len() > window.width)]),
            Some(palette::FAINT),
        )));
        self.shown = Some(shown);
        lines
    }
}
