//! Text to glyphs for a PDF, in any script: each letter goes to the first font that has it, and
//! right-to-left stretches are put in the order in which they are drawn.

use std::ops::Range;

use harfrust::{Direction, FontRef, ShapeOptions, ShaperData, UnicodeBuffer};
use krilla::text::{GlyphId, KrillaGlyph};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::PageError;
use crate::text;

pub struct Face<'a> {
    pub embedded: krilla::text::Font,
    tables: FontRef<'a>,
    shaper: ShaperData,
}

/// Glyphs of one font, from left to right. Their measures are in ems.
pub struct GlyphRun {
    pub font: krilla::text::Font,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
}

impl GlyphRun {
    pub fn ems(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.x_advance).sum()
    }
}

impl<'a> Face<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, PageError> {
        let tables = FontRef::from_index(bytes, 0).map_err(|_| PageError::NotAFont)?;
        let embedded =
            krilla::text::Font::new(bytes.to_vec().into(), 0).ok_or(PageError::NotAFont)?;
        Ok(Self {
            embedded,
            shaper: ShaperData::new(&tables),
            tables,
        })
    }

    /// `None` if the font lacks a glyph, which would print as an empty box.
    fn shape(&self, text: &str, is_rtl: bool) -> Option<GlyphRun> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        let shaper = self.shaper.shaper(&self.tables).build();
        let shaped = shaper.shape(buffer, ShapeOptions::new());
        let mut starts: Vec<usize> = shaped
            .glyph_infos()
            .iter()
            .map(|info| info.cluster as usize)
            .collect();
        starts.sort_unstable();
        let ems = |units: i32| units as f32 / shaper.units_per_em() as f32;
        let glyphs = shaped
            .glyph_infos()
            .iter()
            .zip(shaped.glyph_positions())
            .map(|(info, position)| {
                let start = info.cluster as usize;
                let end = starts
                    .get(starts.partition_point(|&other| other <= start))
                    .copied();
                (info.glyph_id != 0).then(|| KrillaGlyph {
                    glyph_id: GlyphId::new(info.glyph_id),
                    text_range: start..end.unwrap_or(text.len()),
                    x_advance: ems(position.x_advance),
                    x_offset: ems(position.x_offset),
                    y_offset: ems(position.y_offset),
                    y_advance: 0.0,
                    location: None,
                })
            });
        Some(GlyphRun {
            font: self.embedded.clone(),
            text: text.into(),
            glyphs: glyphs.collect::<Option<_>>()?,
        })
    }
}

/// The runs of `text` from left to right.
pub fn shape(text: &str, faces: &[&Face]) -> Result<Vec<GlyphRun>, PageError> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let level = text::is_right_to_left(text).then(Level::rtl);
    let (levels, stretches) = ParagraphBidiInfo::new(text, level).visual_runs(0..text.len());
    let mut runs = Vec::new();
    for stretch in stretches {
        let (is_rtl, text) = (levels[stretch.start].is_rtl(), &text[stretch]);
        let mut pieces = by_font(text, faces)?;
        if is_rtl {
            pieces.reverse();
        }
        for (face, range) in pieces {
            let text = &text[range];
            runs.push(
                faces[face]
                    .shape(text, is_rtl)
                    .ok_or_else(|| missing(text))?,
            );
        }
    }
    Ok(runs)
}

/// The stretches of `text` that each font takes.
fn by_font(text: &str, faces: &[&Face]) -> Result<Vec<(usize, Range<usize>)>, PageError> {
    let mut pieces: Vec<(usize, Range<usize>)> = Vec::new();
    let mut end = 0;
    for letter in text::letters(text) {
        let face = faces
            .iter()
            .position(|face| face.shape(letter, false).is_some());
        let face = face.ok_or_else(|| missing(letter))?;
        end += letter.len();
        match pieces.last_mut() {
            Some((last, range)) if *last == face => range.end = end,
            _ => pieces.push((face, end - letter.len()..end)),
        }
    }
    Ok(pieces)
}

fn missing(letter: &str) -> PageError {
    PageError::MissingLetter(letter.chars().next().unwrap_or_default())
}
