//! A PDF's pages: what their text holds.

mod filters;
mod glyph;
mod glyphs;
mod layer;
mod open;
mod page_break;

pub use glyph::SIDE;
pub use hayro::hayro_syntax::Pdf;
pub use layer::Layer;
pub use open::open;
pub use page_break::text;

use crate::puzzle::{RULE_KEYWORD, Rule};

/// The rule that a PDF of ours names among its keywords.
pub fn rule(pdf: &Pdf) -> Option<Rule> {
    let keywords = std::str::from_utf8(pdf.metadata().keywords.as_deref()?).ok()?;
    keywords
        .split(',')
        .find_map(|keyword| Rule::named(keyword.trim().strip_prefix(RULE_KEYWORD)?))
}
