//! A web page, as a browser first shows it. Nothing is fetched or run.

mod page;
mod style;
mod tag;
#[cfg(test)]
mod tests;

use encoding_rs::{Encoding, UTF_8};
use html5gum::{Token, Tokenizer};

use super::text;
use crate::base::progress::Progress;
use crate::read::error::ReadError;
use crate::read::sheet::Sheet;

/// It leaves 130 bytes for each cell of a 500x500 table.
const LARGEST_PAGE: usize = 32 << 20;
/// How far into a file a mark or a declared charset is looked for.
const OPENING: usize = 256 << 10;
/// Text with a tag or two has none of these.
const MARKS: [&str; 5] = ["<!doctype html", "<html", "<body", "<table", "<meta"];

/// Whether a file that starts like this is worth seeing whole.
pub fn may_start(head: &[u8]) -> bool {
    opening(head).trim_start().starts_with('<')
}

/// `None` if the file is only text with a tag or two.
pub fn sheet(
    bytes: &[u8],
    named: Option<&'static Encoding>,
    notes: &mut Vec<String>,
) -> Result<Option<Sheet>, ReadError> {
    let opening = opening(bytes);
    if !MARKS.iter().any(|mark| opening.contains(mark)) {
        return Ok(None);
    }
    if bytes.len() > LARGEST_PAGE {
        return Err(ReadError::TooLarge("is", LARGEST_PAGE as u64 >> 20));
    }
    let encoding = named.or_else(|| declared(&opening));
    let mut markup = String::new();
    text::each_line(bytes, encoding, &Progress::default(), notes, |line, _| {
        markup.try_reserve(line.len() + 1)?;
        markup.extend([&line, "\n"]);
        Ok(())
    })?;
    page::read(&markup).map(Some)
}

/// The start of a file in lower case. Its tags are right whatever its encoding.
fn opening(bytes: &[u8]) -> String {
    UTF_8
        .decode(&bytes[..bytes.len().min(OPENING)])
        .0
        .to_ascii_lowercase()
}

/// A page that says it is Unicode says nothing: if it is, that shows.
fn declared(opening: &str) -> Option<&'static Encoding> {
    let encoding = Tokenizer::new(opening)
        .flatten()
        .find_map(|token| match token {
            Token::StartTag(tag) if *tag.name == b"meta" => {
                let value = |name: &[u8]| str::from_utf8(&tag.attributes.get(name)?.value).ok();
                let label = value(b"charset")
                    .or_else(|| Some(value(b"content")?.split_once("charset=")?.1))?;
                Encoding::for_label(label.trim_matches(['"', '\'', ';', ' ']).as_bytes())
            }
            _ => None,
        });
    encoding.filter(|encoding| encoding.output_encoding() != UTF_8)
}
