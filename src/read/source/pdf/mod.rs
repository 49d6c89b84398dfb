//! A PDF's pages, by their text where that holds a grid, and else by their picture.

mod glyphs;
mod layer;

use std::io::Read;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use flate2::read::ZlibDecoder;
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::object::dict::keys;
use hayro::hayro_syntax::object::{Array, Dict, Object};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{RenderCache, RenderSettings};
use image::RgbImage;

use super::{check_unpacked, placed};
use crate::base::progress::Progress;
use crate::read::{ReadError, Reading};

/// The long side of a page, in pixels.
const SIDE: f32 = 2000.0;
/// How far a search for the first grid goes. Reading a page as a picture takes far longer.
const MOST_PAGES: usize = 200;
const MOST_PAGES_DRAWN: usize = 6;
const MOST_SECONDS: u64 = 30;

pub fn open(bytes: Vec<u8>) -> Result<Pdf, ReadError> {
    let mut unpacked = 0;
    for at in memchr::memmem::find_iter(&bytes, b"stream") {
        // Pictures are limited by their size in pixels, and only when their page is drawn.
        let is_picture =
            memchr::memmem::find(&bytes[at.saturating_sub(300)..at], b"/Image").is_some();
        let (stream, mut alone) = (bytes[at + 6..].trim_ascii_start(), 0);
        if stream.first().is_some_and(|method| method & 0x0F == 8) {
            check_unpacked(
                ZlibDecoder::new(stream),
                if is_picture { &mut alone } else { &mut unpacked },
            )?;
        }
    }
    if memchr::memmem::rfind(&bytes, b"%%EOF").is_none() {
        return Err(ReadError::Damaged("PDF", "its end is missing".into()));
    }
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            ReadError::Unreadable { what: "an encrypted PDF", advice: "a PDF with no password" }
        }
        LoadPdfError::Invalid => ReadError::Damaged("PDF", "its pages cannot be found".into()),
    })?;
    if pdf.objects().into_iter().filter_map(Object::into_dict).any(|font| has_endless_widths(&font))
    {
        return Err(ReadError::Damaged("PDF", "a font has too many letters".into()));
    }
    Ok(pdf)
}

/// A font has up to 65,536 letters, but the interpreter would fill memory with any range of widths.
fn has_endless_widths(font: &Dict) -> bool {
    let lists = [keys::W, keys::W2].into_iter().filter_map(|key| font.get::<Array>(key));
    let mut numbers = lists.flat_map(|list| list.iter::<Object>().filter_map(Object::into_number));
    numbers.any(|number| number.as_f64() > f64::from(u16::MAX))
}

/// Opens a PDF for `work`, and calls `overdue` if the two take too long. The
/// interpreter cannot be stopped from outside.
pub fn read<T>(
    source: impl Read,
    overdue: fn(ReadError),
    work: impl FnOnce(&Pdf) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let bytes = super::bytes(source)?;
    let (working, ended) = mpsc::channel::<()>();
    _ = thread::Builder::new().spawn(move || {
        if ended.recv_timeout(Duration::from_secs(MOST_SECONDS))
            == Err(mpsc::RecvTimeoutError::Timeout)
        {
            overdue(ReadError::EndlessPdf(MOST_SECONDS));
        }
    });
    let result = open(bytes).and_then(|pdf| work(&pdf));
    drop(working);
    result
}

/// The page asked for, from 1, or else all of them.
fn pages(
    pdf: &Pdf,
    wanted: Option<usize>,
) -> Result<impl Iterator<Item = (usize, &Page<'_>)>, ReadError> {
    let count = pdf.pages().len();
    match wanted {
        Some(page) if !(1..=count).contains(&page) => Err(ReadError::NoSuchPage { page, count }),
        _ => Ok((1..)
            .zip(pdf.pages().iter())
            .filter(move |(number, _)| wanted.is_none_or(|page| page == *number))
            .take(MOST_PAGES)),
    }
}

pub fn puzzle(
    pdf: &Pdf,
    wanted: Option<usize>,
    progress: &Progress,
    notes: &mut Vec<String>,
) -> Result<Reading, ReadError> {
    let (mut drawn, mut refusal) = (0, None);
    for (number, page) in pages(pdf, wanted)? {
        let (content, mut own_notes) = (glyphs::content(page)?, Vec::new());
        let pieces = layer::pieces(&content.glyphs);
        let reading = match layer::puzzle(&pieces, &mut own_notes)? {
            Some(puzzle) => Ok(puzzle.into()),
            None if content.may_draw_letters && drawn < MOST_PAGES_DRAWN => {
                drawn += 1;
                placed::scan(
                    picture(page, SIDE).into(),
                    &layer::lines(pieces.iter()),
                    progress,
                    &mut own_notes,
                )
            }
            None => continue,
        };
        match reading {
            Ok(reading) => {
                if wanted.is_none() && pdf.pages().len() > 2 || wanted.is_none() && number > 1 {
                    notes.push(format!(
                        "read page {number} of {}; --page N picks another",
                        pdf.pages().len()
                    ));
                }
                notes.append(&mut own_notes);
                return Ok(Reading { photo: None, ..reading });
            }
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    Err(refusal
        .filter(|_| wanted.is_some() || pdf.pages().len() == 1)
        .unwrap_or(ReadError::NoGridInPdf))
}

/// The text of a PDF that is a word list.
pub fn lines(pdf: &Pdf) -> Result<Vec<String>, ReadError> {
    if pdf.pages().len() > MOST_PAGES {
        return Err(ReadError::TooManyPages(MOST_PAGES));
    }
    let mut all = Vec::new();
    for (_, page) in pages(pdf, None)? {
        let lines = layer::lines(layer::pieces(&glyphs::content(page)?.glyphs).iter());
        all.extend(placed::by_columns(lines.iter().collect()).map(|line| line.text.clone()));
    }
    Ok(all)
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
