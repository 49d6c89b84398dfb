//! A PDF's pages, by their text where that holds a grid, and else by their picture.

mod glyphs;
mod layer;
mod open;

use std::io::Read;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{RenderCache, RenderSettings};
use image::RgbImage;

pub use open::open;

use super::placed;
use crate::base::progress::Progress;
use crate::read::{ReadError, Reading};

/// The long side of a page, in pixels.
const SIDE: f32 = 2000.0;
/// How far a search for the first grid goes. Reading a page as a picture takes far longer.
const MOST_PAGES: usize = 200;
const MOST_PAGES_DRAWN: usize = 6;
const MOST_SECONDS: u64 = 30;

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
        let mut layer = layer::read(&content)?;
        own_notes.append(&mut layer.notes);
        let typed = match layer.grid {
            Some(grid) => Some(placed::puzzle(grid, &layer.lines, true, &mut own_notes)?),
            None => packed(&layer.lines, &mut own_notes)?,
        };
        let reading = match typed {
            Some(puzzle) => Ok(puzzle.into()),
            None if content.may_draw_letters && drawn < MOST_PAGES_DRAWN => {
                drawn += 1;
                placed::scan(picture(page, SIDE).into(), &layer.lines, progress, &mut own_notes)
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
        let lines = layer::read(&glyphs::content(page)?)?.lines;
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

/// A grid whose rows are printed as plain lines of text.
fn packed(
    lines: &[crate::picture::TextLine],
    notes: &mut Vec<String>,
) -> Result<Option<crate::puzzle::Puzzle>, ReadError> {
    let (mut sheet, mut own_notes) = (crate::read::grid::Sheet::default(), Vec::new());
    let mut above = f32::MIN;
    for line in placed::by_columns(lines.iter().collect()) {
        if !(0.0..2.5 * line.size)
            .contains(&(line.middle - std::mem::replace(&mut above, line.middle)))
        {
            sheet.push(String::new())?;
        }
        sheet.push(line.text.clone())?;
    }
    let Ok((grid, around)) = crate::read::grid::find(sheet, &mut own_notes) else {
        return Ok(None);
    };
    let is_plain = own_notes.is_empty() && grid.positions().all(|at| grid.letter(at).is_some());
    if grid.rows.min(grid.cols) < 5 || !is_plain {
        return Ok(None);
    }
    Ok(around.puzzle(grid, notes).ok())
}
