//! Runs a page without drawing it, to learn which glyphs a person sees, and where.

mod actual_text;
mod backdrop;
mod recorder;

use hayro::hayro_syntax::page::Page;

use super::glyph::Glyph;
use crate::read::error::ReadError;
use crate::read::fate::Why;
use recorder::{Drawn, Recording};

/// A page is read sideways or upside down if it has so many times more text that way.
const TIMES_MORE_TO_TURN: usize = 3;

#[derive(Default)]
pub struct Content {
    /// Those that are upright and in sight.
    pub glyphs: Vec<Glyph>,
    pub left_out: Vec<(Why, Glyph)>,
    /// Whether it has pictures, outlines or glyphs with no text, which could be the grid.
    pub may_draw_letters: bool,
}

pub fn content(page: &Page) -> Result<Content, ReadError> {
    let recording = recorder::record(page)?;
    let mut content = Content {
        may_draw_letters: recording.has_artwork,
        ..Content::default()
    };
    let drawn = with_actual_text(recording, page);
    let upright = usual_turn(&drawn);
    for Drawn {
        glyph,
        turn,
        unseen,
        ..
    } in drawn
    {
        let why = unseen.or(match turn {
            None => Some(Why::Watermark),
            Some(turn) => (turn != upright).then_some(Why::Turned),
        });
        // Invisible text may be a scanner's guess, and slanted text a crooked page.
        content.may_draw_letters |=
            why != Some(Why::Cropped) && (why.is_some() || glyph.text.is_empty());
        match why {
            Some(why) => content.left_out.push((why, glyph)),
            None => content.glyphs.push(glyph),
        }
    }
    Ok(content)
}

fn with_actual_text(Recording { drawn, spans, .. }: Recording, page: &Page) -> Vec<Drawn> {
    let texts = if spans > 0 {
        actual_text::of_spans(page)
    } else {
        Vec::new()
    };
    // If the interpreter skipped a hidden form, the spans and their texts are out of step.
    if texts.len() > spans || texts.iter().all(Option::is_none) {
        return drawn;
    }
    let mut all = Vec::new();
    for span in drawn.chunk_by(|a, b| a.span == b.span) {
        let joined = span[0]
            .span
            .and_then(|index| texts.get(index)?.as_ref())
            .and_then(|text| {
                let glyphs: Vec<&Glyph> = span.iter().map(|drawn| &drawn.glyph).collect();
                actual_text::joined(&glyphs, &recorder::legible(text.clone())?)
            });
        match joined {
            Some(glyph) => all.push(Drawn { glyph, ..span[0] }),
            None => all.extend_from_slice(span),
        }
    }
    all
}

/// In quarter turns.
fn usual_turn(drawn: &[Drawn]) -> u8 {
    let weight = |&turn: &u8| {
        let count = drawn
            .iter()
            .filter(|own| own.unseen.is_none() && own.turn == Some(turn));
        count.count() * if turn == 0 { TIMES_MORE_TO_TURN } else { 1 }
    };
    (0..4).rev().max_by_key(weight).unwrap_or(0)
}
