//! Runs a page without drawing it, to learn where its glyphs are and what else it holds.

use std::panic::{self, AssertUnwindSafe};

use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{self as pdf, Device, TransformExt, font};
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::kurbo::{Affine, BezPath, Point, Rect};

use super::SIDE;
use crate::picture::decode::MOST_PIXELS;
use crate::read::ReadError;

/// Twice what a page with a grid of 500x500 takes. Forms that draw each other never end.
const MOST_STEPS: usize = 600_000;
/// A grid whose letters are outlines has at least this many.
const FEWEST_OUTLINES: usize = 16;

/// Upright text, in pixels of the drawn page.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

#[derive(Default)]
pub struct Content {
    pub glyphs: Vec<Glyph>,
    /// Whether it has pictures, outlines or glyphs with no text, which could be the grid.
    pub may_draw_letters: bool,
    curves: usize,
    steps: usize,
}

/// Unwinds out of the interpreter, which has no other way to be stopped.
struct OverTheLimit;

pub fn content(page: &Page) -> Result<Content, ReadError> {
    let ((width, height), cache) = (page.render_dimensions(), pdf::InterpreterCache::new());
    let scale = SIDE / width.max(height);
    let transform = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let bounds = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
    let mut context = pdf::Context::new(
        transform,
        bounds,
        &cache,
        page.xref(),
        pdf::InterpreterSettings::default(),
    );
    let mut content = Content::default();
    match panic::catch_unwind(AssertUnwindSafe(|| {
        pdf::interpret_page(page, &mut context, &mut content)
    })) {
        Ok(()) => Ok(content),
        Err(cause) if cause.is::<OverTheLimit>() => {
            Err(ReadError::EndlessPage(MOST_STEPS, MOST_PIXELS / 1_000_000))
        }
        Err(cause) => panic::resume_unwind(cause),
    }
}

impl Content {
    fn step(&mut self, count: usize) {
        self.steps += count;
        if self.steps > MOST_STEPS {
            panic::resume_unwind(Box::new(OverTheLimit));
        }
    }
}

impl<'a> Device<'a> for Content {
    fn draw_glyph(
        &mut self,
        glyph: &font::Glyph<'a>,
        page: Affine,
        own: Affine,
        _: &pdf::Paint<'a>,
        mode: &pdf::GlyphDrawMode,
    ) {
        self.step(1);
        let (origin, across) = (page * own * Point::ZERO, page * own * Point::new(1000.0, 0.0));
        let size = origin.y - (page * own * Point::new(0.0, 1000.0)).y;
        let advance = match glyph {
            font::Glyph::Outline(outline) => outline.advance_width().unwrap_or(600.0),
            font::Glyph::Type3(_) => 600.0,
        };
        let text = glyph.as_unicode().map(|text| match text {
            BfString::Char(c) => c.into(),
            BfString::String(text) => text,
        });
        let is_upright = size > 0.0 && (across.y - origin.y).abs() < 0.1 * (across.x - origin.x);
        let is_legible = |text: &String| {
            !text.contains(|c: char| {
                c.is_control() || ('\u{E000}'..='\u{F8FF}').contains(&c) || c == '\u{FFFD}'
            })
        };
        // Invisible text is a scanner's guess, and ours is better.
        match text.filter(|text| {
            is_upright && is_legible(text) && !matches!(mode, pdf::GlyphDrawMode::Invisible)
        }) {
            Some(text) => {
                let (left, width) =
                    (origin.x as f32, (across.x - origin.x) as f32 * advance / 1000.0);
                self.glyphs.push(Glyph {
                    text,
                    left,
                    right: left + width,
                    baseline: origin.y as f32,
                    size: size as f32,
                });
            }
            None => self.may_draw_letters = true,
        }
    }

    fn draw_path(&mut self, path: &BezPath, _: Affine, _: &pdf::Paint<'a>, _: &pdf::PathDrawMode) {
        self.step(1);
        self.curves += path.elements().len() / 6;
        self.may_draw_letters |= self.curves >= FEWEST_OUTLINES;
    }

    fn draw_image(&mut self, image: pdf::Image<'a, '_>, _: Affine) {
        self.step(
            (u64::from(image.width()) * u64::from(image.height())
                / (MOST_PIXELS / MOST_STEPS as u64)) as usize
                + 1,
        );
        self.may_draw_letters = true;
    }

    fn push_clip_path(&mut self, _: &pdf::ClipPath) {
        self.step(1);
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<pdf::SoftMask<'a>>, _: pdf::BlendMode) {
        self.step(100);
    }

    fn set_soft_mask(&mut self, _: Option<pdf::SoftMask<'a>>) {}
    fn set_blend_mode(&mut self, _: pdf::BlendMode) {}
    fn pop_clip_path(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
