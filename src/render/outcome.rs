//! What happened in a game, in words.

use std::time::Duration;

use super::{palette, results};
use crate::base::progress::Progress;
use crate::game::{Detail, Game, Hint, Outcome, Praise, Step};
use crate::puzzle::{Correction, Rule};
use crate::search;
use crate::text::{self, plural, printable};

/// A paragraph for each result, or one sentence.
pub fn told(game: &Game, outcome: &Outcome, colour: bool) -> Vec<String> {
    let step = |step: &Step| match (&step.cells[..], &step.finds[..]) {
        ([[cell, _]], _) if step.starts_afresh => format!("the correction of {}", cell.at),
        (_, []) => "the reset".into(),
        (_, [find]) => text::excerpt(&find.word),
        (_, finds) => plural(finds.len(), "word"),
    };
    vec![match outcome {
        Outcome::Results(results) => {
            let style = |finding| {
                game.colour_of(finding)
                    .filter(|_| colour)
                    .map(palette::word)
            };
            let cut = results
                .is_cut
                .then(|| "  more spellings may fit; give another letter".into());
            return results
                .words
                .iter()
                .map(|(word, finding)| results::result(game.grid(), word, finding, style(finding)))
                .chain(
                    results
                        .settled
                        .iter()
                        .map(|cell| format!("  {}", corrected(cell))),
                )
                .chain(cut)
                .collect();
        }
        Outcome::Scored(word, finding) => {
            let style = game
                .colour_of(finding)
                .filter(|_| colour)
                .map(palette::word);
            return vec![
                results::result(game.grid(), word, finding, style),
                format!("  +{}, which makes {}", search::points(word), points(game)),
            ];
        }
        Outcome::Hint(hint) => printable(&hint_sentence(hint)).into(),
        Outcome::Undone(undone) => format!("Undid {}.", step(undone)),
        Outcome::Redone(redone) => format!("Redid {}.", step(redone)),
        Outcome::Set(cell, dropped) if dropped.is_empty() => format!("{}.", corrected(cell)),
        Outcome::Set(cell, dropped) => {
            format!(
                "{}. No longer found: {}.",
                corrected(cell),
                printable(&dropped.join(", "))
            )
        }
        Outcome::Reset => "Back to no finds. :undo brings them back.".into(),
        Outcome::Paths(rule) => format!(
            "The rule is {rule}: words run {}.",
            match rule {
                Rule::Straight => "in one of eight directions",
                Rule::Wrap => "straight, and on from the opposite edge",
                Rule::Snake => "up, down, left or right, turning anywhere",
                Rule::Boggle => "to any of the eight neighbours, turning anywhere",
            }
        ),
        Outcome::Listed | Outcome::Added => {
            format!(
                "The list has {}.",
                plural(game.puzzle().words.len(), "word")
            )
        }
    }]
}

/// `3 points`
pub fn points(game: &Game) -> String {
    plural(game.points(), "point")
}

/// What a player of Boggle is told on leaving.
pub fn boggle_tally(game: &Game) -> String {
    const MOST_NAMED: usize = 10;
    let words = plural(game.scored().count(), "word");
    let tally = format!("{} for {words}.", points(game));
    let missed = game.missed(&Progress::default());
    let with_points = |word: &str| format!("{word} ({})", search::points(word));
    let best: Vec<String> = missed.iter().take(MOST_NAMED).map(with_points).collect();
    if best.is_empty() {
        return format!("{tally} You missed no familiar word!");
    }
    format!("{tally} The best that you missed: {}.", best.join(", "))
}

/// `3,4 is e, not c`
pub fn corrected([before, after]: &[Correction; 2]) -> String {
    let name = |cell: &Correction| {
        if text::has_letter(&cell.letter) {
            cell.letter.to_lowercase()
        } else {
            "a hole".into()
        }
    };
    let other = if name(before) == name(after) {
        String::new()
    } else {
        format!(", not {}", name(before))
    };
    format!("{} is {}{other}", after.at, name(after))
}

fn hint_sentence(Hint { word, path, detail }: &Hint) -> String {
    const PARTS: [[&str; 3]; 3] = [
        ["top left", "top middle", "top right"],
        ["middle left", "middle", "middle right"],
        ["bottom left", "bottom middle", "bottom right"],
    ];
    let (start, direction) = (path.start(), path.direction());
    match *detail {
        Detail::Part(down, across) => {
            format!("{word} starts in the {} of the grid", PARTS[down][across])
        }
        Detail::Start => format!("{word} starts at {start}"),
        Detail::Direction if path.turns() => {
            format!(
                "{word} starts at {start} and sets off {direction} {}",
                direction.arrow()
            )
        }
        Detail::Direction => {
            format!(
                "{word} starts at {start} and runs {direction} {}",
                direction.arrow()
            )
        }
    }
}

/// `4:07`, or `1:04:07`.
pub fn clock(time: Duration) -> String {
    match (
        time.as_secs() / 3600,
        time.as_secs() / 60 % 60,
        time.as_secs() % 60,
    ) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn tally(game: &Game, time: Duration, praise: Option<Praise>) -> String {
    let hints = match game.hints_used() {
        0 => "no hints".into(),
        count => plural(count, "hint"),
    };
    let praise = match praise {
        Some(Praise::BestTime) => " Your best time!".into(),
        Some(Praise::DaysInARow(days)) => format!(" {days} days in a row!"),
        None => String::new(),
    };
    let words = plural(game.listed_found(), "word");
    format!(
        "All {words} found in {}, with {hints}!{praise}",
        clock(time)
    )
}
