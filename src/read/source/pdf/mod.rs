//! A PDF's pages: what their text holds, and their picture.

mod filters;
mod glyph;
mod glyphs;
mod layer;
mod open;
mod page_break;

pub use glyph::SIDE;
use hayro::hayro_interpret::InterpreterSettings;
pub use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{RenderCache, RenderSettings};
use image::RgbImage;
pub use layer::Layer;
pub use open::open;
pub use page_break::text;

use crate::puzzle::{RULE_KEYWORD, Rule};

/// The rule that a PDF of ours names among its keywords.
pub fn rule(pdf: &Pdf) -> Option<Rule> {
    let keywords = std::str::from_utf8(pdf.metadata().keywords.as_deref()?).ok()?;
    keywords.split(',').find_map(|keyword| Rule::named(keyword.trim().strip_prefix(RULE_KEYWORD)?))
}

/// A page on white, with a long side of this many pixels.
pub fn picture(page: &Page, side: f32) -> RgbImage {
    let (width, height) = page.render_dimensions();
    let scale = side / width.max(height);
    let settings = RenderSettings {
        x_scale: scale,
        y_scale: scale,
        bg_color: WHITE,
        ..RenderSettings::default()
    };
    let pixmap =
        hayro::render(page, &RenderCache::new(), &InterpreterSettings::default(), &settings);
    let pixels = pixmap.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
    RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels).unwrap_or_default()
}
