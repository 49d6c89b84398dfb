//! `ICE CREAM` is one entry and `UNIX GCC VIM` three. Only a grid can tell.

use super::choose::TOO_LONG_FOR_A_PHRASE;
use super::context::Context;
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Claim, Doubt, Ledger};
use crate::read::line::Line;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    OneEntry,
    SeveralWords,
    /// It goes the way of the list's other lines.
    Open,
}

/// Splits each listed phrase that the grid shows to be several words.
pub fn split(context: Context, ledger: &mut Ledger) {
    let claims = std::mem::take(&mut ledger.claims);
    let phrase_at = |index: usize| {
        let has_clue = claims
            .get(index + 1)
            .is_some_and(|next| next.fate == Fate::Clue);
        phrase_of(context, &claims[index]).filter(|_| !has_clue)
    };
    let verdicts: Vec<Option<(Line, Verdict)>> = (0..claims.len())
        .map(|index| phrase_at(index).map(|phrase| (phrase, verdict(context, phrase))))
        .collect();
    let count = |wanted| {
        verdicts
            .iter()
            .flatten()
            .filter(|(_, own)| *own == wanted)
            .count()
    };
    let entries = claims
        .iter()
        .filter(|claim| claim.fate == Fate::Word)
        .count();
    let are_others_split = count(Verdict::SeveralWords) * 2 > entries - count(Verdict::Open);
    for (claim, verdict) in claims.iter().zip(&verdicts) {
        match *verdict {
            Some((phrase, Verdict::SeveralWords)) => claim_parts(phrase, ledger),
            Some((phrase, Verdict::Open)) if are_others_split => claim_parts(phrase, ledger),
            _ => ledger.claims.push(claim.clone()),
        }
    }
}

fn phrase_of<'a>(context: Context<'a>, claim: &Claim) -> Option<Line<'a>> {
    let is_as_written = claim.fate == Fate::Word && claim.read_as.is_none();
    let piece = claim
        .span
        .pieces(context.sheet)
        .next()
        .filter(|_| is_as_written)?;
    piece.text.contains([' ', ',']).then_some(piece)
}

fn parts(phrase: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let gap = if phrase.text.contains(',') { ',' } else { ' ' };
    phrase
        .text
        .split(gap)
        .map(move |part| phrase.of(part.trim()))
        .filter(|part| !part.is_gap())
}

fn verdict(context: Context, phrase: Line) -> Verdict {
    let evidence = context.evidence;
    let words: Vec<&str> = parts(phrase)
        .map(|part| part.text)
        .filter(|it| *it != "and")
        .collect();
    // Shorter words are in most grids by chance.
    let telling = words.iter().filter(|word| text::width(word) >= 3);
    // Every question is asked at once, so that the grid is searched once.
    let (is_held, are_held) = (
        evidence.holds(phrase.text),
        evidence.holds_most(&words) & evidence.holds_most(telling),
    );
    if is_held || words.iter().all(|word| text::is_one_letter(word)) {
        return Verdict::OneEntry;
    }
    if are_held || words.len() >= TOO_LONG_FOR_A_PHRASE {
        return Verdict::SeveralWords;
    }
    Verdict::Open
}

fn claim_parts(phrase: Line, ledger: &mut Ledger) {
    if parts(phrase).count() <= 3 {
        ledger.doubt(phrase, Doubt::SeparateWords);
    }
    for part in parts(phrase) {
        let fate = if part.text == "and" {
            Fate::LeftOut(Why::Conjunction)
        } else {
            Fate::Word
        };
        ledger.claim(part, fate);
    }
}
