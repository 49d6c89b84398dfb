//! A device for the interpreter that notes each glyph, and whether it shows.

use std::f64::consts::FRAC_PI_2;
use std::panic::{self, AssertUnwindSafe};

use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{self as pdf, Device, TransformExt, font};
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::actual_text::SPAN;
use super::backdrop::{Backdrop, Ink, THICKEST_RULE};
use crate::picture::decode::MOST_PIXELS;
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::source::pdf::filters::Allowance;
use crate::read::source::pdf::glyph::{Glyph, SIDE};

/// Twice what a page with a grid of 500x500 takes. Forms that draw each other never end.
const MOST_STEPS: usize = 600_000;
const STEPS_PER_GROUP: usize = 100;
const TILES_PER_STEP: usize = 4000;
/// A grid whose letters are outlines has at least this many.
const FEWEST_OUTLINES: usize = 16;
/// The most parts of a path that is only a box.
const PARTS_OF_A_BOX: usize = 6;
/// The share of its bounds that a box fills.
const FULL: f64 = 0.999;
/// In a font's units: an em, the width of a glyph that gives none, and its middle's height.
const EM: f64 = 1000.0;
const USUAL_ADVANCE: f32 = 600.0;
const MIDDLE: f64 = 300.0;
/// Text is level within so many radians.
const MOST_SLANT: f64 = 0.1;

#[derive(Clone)]
pub struct Drawn {
    /// As measured with the page turned so that it is level.
    pub glyph: Glyph,
    /// In quarter turns, or `None` if it is slanted or mirrored.
    pub turn: Option<u8>,
    pub unseen: Option<Why>,
    /// The innermost marked span that it is in, counted from 0.
    pub span: Option<usize>,
    pub middle: Point,
}

#[derive(Default)]
pub struct Recording {
    pub drawn: Vec<Drawn>,
    pub spans: usize,
    /// Pictures, or enough outlines to be letters.
    pub has_artwork: bool,
}

/// What the clips and groups that are open do to all that is drawn.
#[derive(Clone, Copy, Default)]
struct Window {
    bounds: Rect,
    opacity: f32,
    /// Whether paint simply replaces all that is within the bounds.
    is_plain: bool,
}

#[derive(Default)]
struct Recorder {
    recording: Recording,
    backdrop: Backdrop,
    window: Window,
    outer_windows: Vec<Window>,
    open_spans: Vec<Option<usize>>,
    is_masked: bool,
    is_blended: bool,
    curves: usize,
    steps: usize,
}

pub fn record(page: &Page) -> Result<Recording, ReadError> {
    let ((width, height), cache) = (page.render_dimensions(), pdf::InterpreterCache::new());
    let scale = SIDE / width.max(height);
    let transform = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let bounds = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
    let settings = pdf::InterpreterSettings::default();
    let mut context = pdf::Context::new(transform, bounds, &cache, page.xref(), settings);
    let window = Window {
        bounds,
        opacity: 1.0,
        is_plain: true,
    };
    let mut recorder = Recorder {
        window,
        ..Recorder::default()
    };
    let run = AssertUnwindSafe(|| pdf::interpret_page(page, &mut context, &mut recorder));
    if let Err(cause) = panic::catch_unwind(run) {
        return Err(*cause
            .downcast()
            .unwrap_or_else(|cause| panic::resume_unwind(cause)));
    }
    for (index, drawn) in recorder.recording.drawn.iter_mut().enumerate() {
        let is_covered = recorder.backdrop.covers(drawn.middle, index);
        drawn.unseen = drawn.unseen.or(is_covered.then_some(Why::Hidden));
    }
    Ok(recorder.recording)
}

/// Unwinds out of the interpreter, which has no other way to be stopped.
fn stop(error: ReadError) -> ! {
    panic::resume_unwind(Box::new(error))
}

/// `None` for the codes that fonts give where they know no letter.
pub fn legible(text: String) -> Option<String> {
    let is_no_letter =
        |c: char| c.is_control() || matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{FFFD}');
    (!text.contains(is_no_letter)).then_some(text)
}

fn is_box(path: &BezPath) -> bool {
    path.elements().len() <= PARTS_OF_A_BOX
        && path.area().abs() >= FULL * path.bounding_box().area()
}

impl Recorder {
    fn step(&mut self, count: usize) {
        self.steps += count;
        if self.steps > MOST_STEPS {
            stop(ReadError::EndlessPage(MOST_STEPS, MOST_PIXELS / 1_000_000));
        }
    }

    /// The colour, unless it is a pattern, and its opacity.
    fn colour(&self, paint: &pdf::Paint) -> (Option<[f32; 3]>, f32) {
        let pdf::Paint::Color(colour) = paint else {
            return (None, self.window.opacity);
        };
        let [red, green, blue, opacity] = colour.to_rgba().components();
        (Some([red, green, blue]), opacity * self.window.opacity)
    }

    fn paint(&mut self, area: Rect, colour: Option<[f32; 3]>) {
        let colour = colour.filter(|_| self.window.is_plain && !self.is_masked && !self.is_blended);
        let area = area.intersect(self.window.bounds);
        let tiles = self
            .backdrop
            .paint(area, colour, self.recording.drawn.len());
        self.step(tiles / TILES_PER_STEP);
    }

    fn open_window(&mut self, window: Window) {
        self.outer_windows
            .push(std::mem::replace(&mut self.window, window));
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_glyph(
        &mut self,
        glyph: &font::Glyph<'a>,
        page: Affine,
        own: Affine,
        paint: &pdf::Paint<'a>,
        mode: &pdf::GlyphDrawMode,
    ) {
        self.step(1);
        let advance = match glyph {
            font::Glyph::Outline(outline) => outline.advance_width(),
            font::Glyph::Type3(_) => None,
        };
        let (place, advance) = (page * own, f64::from(advance.unwrap_or(USUAL_ADVANCE)));
        let angle = (place * Point::new(EM, 0.0) - place * Point::ZERO).atan2();
        let quarters = (angle / FRAC_PI_2).round();
        let is_level = (angle - quarters * FRAC_PI_2).abs() < MOST_SLANT;
        let turned = Affine::rotate(-if is_level {
            quarters * FRAC_PI_2
        } else {
            angle
        }) * place;
        let origin = turned * Point::ZERO;
        let size = (origin.y - (turned * Point::new(0.0, EM)).y) as f32;
        let middle = place * Point::new(advance / 2.0, MIDDLE);
        let (colour, opacity) = self.colour(paint);
        let ink = match mode {
            pdf::GlyphDrawMode::Invisible => Ink::Unseen,
            _ => self.backdrop.ink(middle, colour, opacity),
        };
        let text = glyph.as_unicode().map(|text| match text {
            BfString::Char(c) => c.into(),
            BfString::String(text) => text,
        });
        let glyph = Glyph {
            text: text.and_then(legible).unwrap_or_default(),
            left: origin.x as f32,
            right: (turned * Point::new(advance, 0.0)).x as f32,
            baseline: origin.y as f32,
            size: size.abs(),
            is_faint: ink == Ink::Faint,
        };
        let unseen = match self.window.bounds.contains(middle) {
            true => (ink == Ink::Unseen || !size.is_normal()).then_some(Why::Hidden),
            false => Some(Why::Cropped),
        };
        // Of a glyph that is filled and then outlined, the plainer counts.
        let drawn = &mut self.recording.drawn;
        if let Some(last) = drawn.last().filter(|last| last.middle == middle)
            && last.glyph.text == glyph.text
        {
            if last.unseen.is_none() && (unseen.is_some() || glyph.is_faint) {
                return;
            }
            drawn.pop();
        }
        let turn = (is_level && size > 0.0).then_some(quarters.rem_euclid(4.0) as u8);
        let span = self.open_spans.last().copied().flatten();
        drawn.push(Drawn {
            glyph,
            turn,
            unseen,
            span,
            middle,
        });
    }

    fn draw_path(
        &mut self,
        path: &BezPath,
        place: Affine,
        paint: &pdf::Paint<'a>,
        mode: &pdf::PathDrawMode,
    ) {
        self.step(1);
        self.curves += path.elements().len() / PARTS_OF_A_BOX;
        self.recording.has_artwork |= self.curves >= FEWEST_OUTLINES;
        let path = place * path;
        match mode {
            pdf::PathDrawMode::Fill(_) => {
                let (colour, opacity) = self.colour(paint);
                self.paint(
                    path.bounding_box(),
                    colour.filter(|_| opacity >= 1.0 && is_box(&path)),
                );
            }
            // A thick line may be behind letters, as when it marks a word.
            pdf::PathDrawMode::Stroke(stroke) => {
                let reach = f64::from(stroke.line_width) * place.determinant().abs().sqrt() / 2.0;
                if reach > THICKEST_RULE {
                    self.paint(path.bounding_box().inflate(reach, reach), None);
                }
            }
        }
    }

    fn draw_image(&mut self, image: pdf::Image<'a, '_>, place: Affine) {
        let (width, height) = (image.width(), image.height());
        let pixels = u64::from(width) * u64::from(height);
        self.step((pixels / (MOST_PIXELS / MOST_STEPS as u64)) as usize + 1);
        // A picture that is written into the page is no object, so it was not measured on opening.
        if let pdf::Image::Raster(raster) = &image
            && raster.stream().dict().obj_id().is_none()
            && let Err(error) = Allowance::default().unpack(raster.stream())
        {
            stop(error);
        }
        self.recording.has_artwork = true;
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());
        self.paint(place.transform_rect_bbox(whole), None);
    }

    fn push_clip_path(&mut self, pdf::ClipPath { path, .. }: &pdf::ClipPath) {
        self.step(1);
        let bounds = self.window.bounds.intersect(path.bounding_box());
        let is_plain = self.window.is_plain && is_box(path);
        self.open_window(Window {
            bounds,
            is_plain,
            ..self.window
        });
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<pdf::SoftMask<'a>>,
        blend: pdf::BlendMode,
    ) {
        self.step(STEPS_PER_GROUP);
        let is_plain = self.window.is_plain && mask.is_none() && blend == pdf::BlendMode::Normal;
        let opacity = opacity * self.window.opacity;
        self.open_window(Window {
            opacity,
            is_plain,
            ..self.window
        });
    }

    fn pop_clip_path(&mut self) {
        self.window = self.outer_windows.pop().unwrap_or(self.window);
    }

    fn pop_transparency_group(&mut self) {
        self.pop_clip_path();
    }

    fn set_soft_mask(&mut self, mask: Option<pdf::SoftMask<'a>>) {
        self.is_masked = mask.is_some();
    }

    fn set_blend_mode(&mut self, blend: pdf::BlendMode) {
        self.is_blended = blend != pdf::BlendMode::Normal;
    }

    fn begin_marked_content(&mut self, tag: &[u8], _: Option<i32>) {
        let own = (tag == SPAN).then_some(self.recording.spans);
        self.recording.spans += usize::from(own.is_some());
        self.open_spans
            .push(own.or(self.open_spans.last().copied().flatten()));
    }

    fn end_marked_content(&mut self) {
        self.open_spans.pop();
    }
}
