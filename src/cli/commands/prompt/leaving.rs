//! Leaving a puzzle, for good or for another. It asks only if the work could not be kept.

use anyhow::Result;

use super::Prompt;
use crate::cli::files::names::for_a_shell;
use crate::game::Game;
use crate::render::outcome;
use crate::text;

const AT_RISK: &str = "Your work is not saved; :save FILE saves it.";

impl Prompt {
    pub(super) fn may_leave(&mut self, game: &Game) -> Result<bool> {
        if self.put_away(game)? {
            return Ok(true);
        }
        self.console.confirm_leaving(&format!("{AT_RISK} Leave?"))
    }

    pub(super) fn may_give_way(&mut self, game: &Game) -> Result<bool> {
        if self.put_away(game)? {
            return Ok(true);
        }
        self.console.confirm(&format!("{AT_RISK} Drop it?"))
    }

    /// Keeps the work, and says how it comes back. False if someone should be asked first.
    fn put_away(&mut self, game: &Game) -> Result<bool> {
        if game.is_boggle() {
            let tally = text::wrap(&outcome::boggle_tally(game), self.width());
            self.console.say(&tally.join("\n"))?;
        }
        self.session.put_away(game);
        self.console.note_all(&self.session.take_notes())?;
        let keeper = &self.session.keeper;
        if let Some(path) = keeper.kept_file(game).filter(|_| !keeper.is_saved(game)) {
            let play = if self.session.is_by_hand {
                "play --plain "
            } else {
                ""
            };
            let command = format!("word_search {play}{}", for_a_shell(path));
            self.console.say(&format!(
                "Your work is kept. This brings it back:\n  {command}"
            ))?;
        }
        Ok(!self.console.is_typed() || !keeper.is_at_risk(game))
    }
}
