//! A web page of ours whose document has no handout, as version 1.0 wrote it: what its sheet says
//! stands only in its markup.

use html5gum::{Token, Tokenizer};
use serde::Deserialize;

use crate::puzzle::{Direction, Handout, Listing, Message};
use crate::text::{self, Language};

const SMALL_PRINT: &str = r#"<p class="small" dir="auto">"#;

#[derive(Deserialize)]
struct Document {
    leftover: String,
}

/// `document` is the JSON in the page.
pub fn handout(page: &str, document: &str) -> Handout {
    let is_in = |language: &Language| page.contains(&format!("<html lang=\"{}\"", language.code()));
    let (header, rest) = page.split_once("</header>").unwrap_or_default();
    let sentence = text_after(header, SMALL_PRINT);
    let directions = sentence.as_deref().map(directions).unwrap_or_default();
    Handout {
        language: Language::ALL.into_iter().find(is_in).unwrap_or_default(),
        listing: listing(rest, document),
        instructions: sentence.filter(|_| directions.is_empty()),
        directions,
        message: message(rest, document),
        note: text_after(rest, SMALL_PRINT),
    }
    .printable()
}

/// The text that follows the first such tag, if there is any.
fn text_after(markup: &str, tag: &str) -> Option<String> {
    let (text, _) = markup.split_once(tag)?.1.split_once('<')?;
    match Tokenizer::new(text).flatten().next()? {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into()),
        _ => None,
    }
}

/// The arrows that end the built-in sentence: `Words run across and down.  → ↓`.
fn directions(sentence: &str) -> Vec<Direction> {
    let (_, arrows) = sentence.rsplit_once(".  ").unwrap_or_default();
    Direction::ALL
        .into_iter()
        .filter(|way| arrows.contains(way.arrow()))
        .collect()
}

/// Only where it is not what would be listed anyway.
fn listing(markup: &str, document: &str) -> Option<Listing> {
    if markup.contains(r#"<ol class="none""#) {
        return Some(Listing::None);
    }
    let has_clues = document.contains(r#""clue":"#);
    (has_clues && markup.contains(r#"<ol class="words""#)).then_some(Listing::Words)
}

fn message(markup: &str, document: &str) -> Option<Message> {
    let text = text_after(markup, r#"<p id="message" dir="auto">"#)?;
    let Document { leftover } = serde_json::from_str(document).ok()?;
    let length = markup.matches(r#" class="secret">"#).count();
    let letters: String = text::letters(&leftover).take(length).collect();
    Some(Message {
        text,
        is_exact: letters == leftover,
        letters,
    })
}
