//! The full screen's state: a cursor, a line being drawn and a message, over a game.

mod view;

use crate::base::progress::Progress;
use crate::cli::commands::session::Session;
use crate::cli::files::stored::{Keeper, OtherWork, Protected};
use crate::cli::terminal;
use crate::game::{Action, Command, Game, Hint, Outcome, Pointer, Typing};
use crate::puzzle::Direction;
use crate::render::outcome;
use crate::render::screen::Screen;
use crate::text::{self, Room};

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
            Self::KeepForLater => "Start another? y yes  n no  x yes, and drop this one",
        }
    }
}

pub struct Playfield {
    game: Game,
    session: Session,
    colour: bool,
    pointer: Pointer,
    typing: Typing,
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
        Self {
            game,
            session,
            colour,
            pointer: Pointer::default(),
            typing: Typing::default(),
            hint: None,
            message: String::new(),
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
        let kept = is_kept.then(|| "Your game is kept. `word_search play` resumes it.".into());
        if self.game.is_boggle() {
            let mut lines =
                text::wrap(&outcome::boggle_tally(&self.game), terminal::window().width);
            lines.extend(kept);
            return Some(lines.join("\n"));
        }
        won.or(kept)
    }

    fn tally(&self) -> String {
        outcome::tally(&self.game, self.session.time(), self.session.praise)
    }

    /// Whether a command waits to see if another letter follows it.
    pub fn is_waiting(&self) -> bool {
        self.typing.is_waiting()
    }

    pub fn pause(&mut self) {
        if let Some(key) = self.typing.pause() {
            self.obey(key);
        }
    }

    pub fn rub_out(&mut self) {
        self.typing.rub_out();
    }

    pub fn key(&mut self, typed: char) {
        let key = typed.to_ascii_lowercase();
        if key.is_alphabetic() && self.asked.is_none() {
            self.letter(typed);
        } else if key == ' ' && self.game.is_boggle() {
            self.enter();
        } else if key != ' ' || self.typing.word().is_none() {
            self.command(key);
        }
    }

    fn letter(&mut self, typed: char) {
        let letter = typed.to_ascii_lowercase();
        let is_a_key = Typing::is_a_key(letter) && !self.starts_a_boggle_word(typed);
        let starts_a_word = |letters: &str| self.game.starts_a_word(letters);
        for key in self.typing.push(letter, is_a_key, starts_a_word) {
            self.obey(key);
        }
    }

    /// In Boggle a player types words all the time, so no small letter of the board is a key.
    fn starts_a_boggle_word(&self, typed: char) -> bool {
        let grid = self.game.grid();
        let typed = match typed {
            'U' | 'R' | 'S' | 'N' | 'Q' => return false,
            other => other.to_ascii_lowercase(),
        };
        let mut letters = grid.positions().filter_map(|at| grid.letter(at));
        self.game.is_boggle() && letters.any(|cell| cell.starts_with(typed))
    }

    pub fn enter(&mut self) {
        match self.typing.word().map(String::from) {
            Some(word) if self.game.is_boggle() => {
                self.stop_typing();
                self.act(Action::Find(word));
            }
            Some(word)
                if Command::mistaken_for_a_word(&word).is_some()
                    && !self.game.starts_a_word(&word) =>
            {
                self.stop_typing();
                self.message = "Each command is one key, as the last line shows.".into();
            }
            Some(word) => {
                let word = text::excerpt(&word);
                self.stop_typing();
                self.message =
                    format!("Where is {word}? Drag over it, or press Space on each end.");
            }
            None => self.command(' '),
        }
    }

    /// A key that can be no part of a word.
    pub fn command(&mut self, key: char) {
        self.stop_typing();
        self.obey(key);
    }

    fn stop_typing(&mut self) {
        self.pause();
        self.typing.end();
    }

    fn obey(&mut self, key: char) {
        let asked = self.asked.take();
        match (key, asked) {
            ('s', _) => self.message = self.save().unwrap_or_else(|error| format!("{error:#}")),
            ('y' | 'q', Some(Question::LeaveUnkept)) => self.leave(),
            ('y', Some(Question::KeepForLater | Question::DropUnkept)) => self.start_another(),
            // No word that is typed, however slowly, has `nx` for its first keys.
            ('x', Some(Question::KeepForLater)) => {
                self.session.forget(&self.game);
                self.start_another();
            }
            (_, Some(_)) => self.message.clear(),
            ('q', None) => self.try_to_leave(),
            ('n', None) => self.try_to_start_another(),
            (' ', _) => {
                let claim = self.pointer.choose(self.game.grid());
                self.claim(claim);
            }
            ('h', _) => self.step(Direction::W, 1),
            ('j', _) => self.step(Direction::S, 1),
            ('k', _) => self.step(Direction::N, 1),
            ('l', _) => self.step(Direction::E, 1),
            ('?', _) => self.act(Action::Hint(None)),
            ('u', _) => self.act(Action::Undo),
            ('r', _) => self.act(Action::Redo),
            _ => self.pointer.drop_the_line(),
        }
    }

    pub fn arrow(&mut self, direction: Direction, count: usize) {
        self.stop_typing();
        self.step(direction, count);
    }

    fn step(&mut self, direction: Direction, count: usize) {
        self.pointer.step(self.game.grid(), direction, count);
        if !self.is_shown(self.pointer.cursor) {
            self.session.focus = self.pointer.cursor;
        }
    }

    pub fn press(&mut self, x: usize, y: usize) {
        self.stop_typing();
        match self.cell_at(x, y).filter(|&at| self.is_shown(at)) {
            Some(at) => self.pointer.press(self.game.grid(), at),
            None => self.pointer.drop_the_line(),
        }
    }

    pub fn drag(&mut self, x: usize, y: usize) {
        if let (Some(at), Some(shown)) = (self.cell_at(x, y), &self.shown) {
            self.pointer
                .drag(self.game.grid(), at, |at| shown.shows(at));
        }
    }

    pub fn release(&mut self, x: usize, y: usize) {
        self.drag(x, y);
        let grid = self.game.grid();
        let mut claim = self.pointer.release(grid);
        if grid.rule.turns() && self.game.is_a_whole_word(&self.pointer.drawn(grid)) {
            claim = self.pointer.claim(grid);
        }
        self.claim(claim);
    }

    fn claim(&mut self, claim: Option<Action>) {
        let Some(claim) = claim else { return };
        let is_of_one_cell = match &claim {
            Action::Claim(first, last) => first == last,
            other => matches!(other, Action::Trace(cells) if cells.len() == 1),
        };
        self.act(claim);
        // The same cell twice is mostly a change of mind.
        if is_of_one_cell && !self.game.marks().contains(self.pointer.cursor) {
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
                self.hint = if let Outcome::Hint(hint) = outcome {
                    Some(hint)
                } else {
                    None
                };
            }
            Err(refusal) => self.message = refusal.to_string(),
        }
        // The grid stays still unless there is something out of view to show.
        if self.is_shown(self.session.focus) {
            self.session.focus = focus;
        } else if self.session.focus != focus {
            self.pointer.cursor = self.session.focus;
        }
    }

    /// There is no `:save!` here, so a game that may not be replaced gets a new one beside it.
    fn save(&mut self) -> anyhow::Result<String> {
        let (game, spare) = (&self.game, OtherWork::Spare(":save!"));
        match self
            .session
            .save(game, self.session.keeper.usual_path(game), spare)
        {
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
        self.typing.end();
        match self.session.built_in(Some(terminal::window())) {
            Ok(game) => {
                self.game = game;
                self.pointer = Pointer::default();
                self.hint = None;
                self.message.clear();
            }
            Err(error) => self.message = format!("{error:#}"),
        }
    }
}
