//! Pages as a PDF with real text in embedded fonts. It holds no date, so its bytes repeat.

use krilla::Document;
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::OutlineNode;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use rustc_hash::FxHashMap;

use super::outline::Segment;
use super::shaping::{self, Face, GlyphRun};
use super::{Font, Outline, Page, PageError, Setup, Text, Wash};
use crate::puzzle::{RULE_KEYWORD, Rule};

/// The user's font comes first, and DejaVu Sans fills its gaps.
pub fn pdf(pages: &[Page], setup: &Setup, font: Option<Font>) -> Result<Vec<u8>, PageError> {
    let own = font
        .as_ref()
        .map(|Font(bytes)| Face::new(bytes))
        .transpose()?;
    let (regular, bold) = (
        Face::new(dejavu::sans::regular())?,
        Face::new(dejavu::sans::bold())?,
    );
    let faces = |is_bold: bool| -> Vec<&Face> {
        own.iter()
            .chain(is_bold.then_some(&bold))
            .chain([&regular])
            .collect()
    };
    let mut shaped = FxHashMap::<(String, bool), Vec<GlyphRun>>::default();
    let mut document = Document::new();
    document.set_metadata(metadata(setup).keywords(keywords(pages)));
    if pages.iter().any(|page| !page.bookmarks.is_empty()) {
        document.set_outline(bookmarks(pages));
    }
    for page in pages {
        let settings = PageSettings::from_wh(page.width, page.height);
        let mut sheet = document.start_page_with(settings.unwrap_or_default());
        let mut surface = sheet.surface();
        draw_figures(&mut surface, page);
        for text in &page.texts {
            let key = (text.text.clone(), text.is_bold);
            if !shaped.contains_key(&key) {
                shaped.insert(
                    key.clone(),
                    shaping::shape(&text.text, &faces(text.is_bold))?,
                );
            }
            draw_text(&mut surface, text, &shaped[&key], setup.least_type(true));
        }
    }
    document
        .finish()
        .map_err(|error| PageError::Pdf(error.to_string()))
}

fn metadata(Setup { front, .. }: &Setup) -> Metadata {
    let mut metadata = Metadata::new()
        .language(front.language.code().into())
        .authors(front.author.iter().cloned().collect());
    metadata = front.title.iter().cloned().fold(metadata, Metadata::title);
    front
        .subtitle
        .iter()
        .cloned()
        .fold(metadata, Metadata::description)
}

/// The letters alone do not always show that the words wrap or bend, so the file says it.
fn keywords(pages: &[Page]) -> Vec<String> {
    let is_everywhere = |rule: &Rule| {
        pages
            .iter()
            .filter_map(|page| page.rule)
            .all(|own| own == *rule)
    };
    let rule = pages
        .iter()
        .find_map(|page| page.rule)
        .filter(is_everywhere);
    let bent = rule.filter(|&rule| rule != Rule::Straight);
    bent.map(|rule| format!("{RULE_KEYWORD}{}", rule.name()))
        .into_iter()
        .collect()
}

fn bookmarks(pages: &[Page]) -> krilla::outline::Outline {
    let mut tops: Vec<OutlineNode> = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        for (text, is_nested) in &page.bookmarks {
            let node = OutlineNode::new(
                crate::text::printable(text).into(),
                XyzDestination::new(index, Point::from_xy(0.0, 0.0)),
            );
            match tops.last_mut().filter(|_| *is_nested) {
                Some(top) => top.push_child(node),
                None => tops.push(node),
            }
        }
    }
    let mut outline = krilla::outline::Outline::new();
    tops.into_iter().for_each(|top| outline.push_child(top));
    outline
}

/// All the tints go under all the lines.
fn draw_figures(
    surface: &mut Surface,
    Page {
        outlines, bands, ..
    }: &Page,
) {
    let paths: Vec<(&Outline, Path)> = outlines
        .iter()
        .filter_map(|outline| Some((outline, path(&outline.segments)?)))
        .collect();
    for (outline, path) in &paths {
        if let Some(Wash { colour, opacity }) = outline.wash {
            let opacity = NormalizedF32::new(opacity).unwrap_or(NormalizedF32::ONE);
            surface.set_fill(Some(Fill {
                paint: paint(colour),
                opacity,
                ..Fill::default()
            }));
            surface.draw_path(path);
        }
    }
    surface.set_fill(None);
    for (outline, path) in &paths {
        surface.set_stroke(Some(Stroke {
            width: outline.thickness,
            ..Stroke::default()
        }));
        surface.draw_path(path);
    }
    for band in bands {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        surface.set_stroke(Some(Stroke {
            paint: paint(band.colour),
            width: band.thickness,
            line_cap,
            line_join,
            ..Stroke::default()
        }));
        path(&band.segments).inspect(|path| surface.draw_path(path));
    }
    surface.set_stroke(None);
    surface.set_fill(Some(Fill::default()));
}

/// A printer takes grey that is given in colours for a colour.
fn paint([red, green, blue]: [u8; 3]) -> Paint {
    if red == green && green == blue {
        luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}

fn path(segments: &[Segment]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in segments {
        match *segment {
            Segment::Move((x, y)) => path.move_to(x, y),
            Segment::Line((x, y)) => path.line_to(x, y),
            Segment::Curve([(x1, y1), (x2, y2), (x, y)]) => path.cubic_to(x1, y1, x2, y2, x, y),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

fn draw_text(surface: &mut Surface, text: &Text, runs: &[GlyphRun], least: f32) {
    let ems: f32 = runs.iter().map(GlyphRun::ems).sum();
    let size = text.size.min(least.max(text.room / ems.max(1.0)));
    let mut x = text.x - ems * size * [0.0, 0.5, 1.0][text.anchor as usize];
    for run in runs {
        surface.draw_glyphs(
            Point::from_xy(x, text.baseline),
            &run.glyphs,
            run.font.clone(),
            &run.text,
            size,
            false,
        );
        x += run.ems() * size;
    }
}
