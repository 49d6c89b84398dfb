//! Output that is pixels: a page, or the user's own picture with the answers on it.

use anyhow::Result;

use super::Report;
use crate::puzzle::Photo;

#[cfg(feature = "pictures")]
pub fn page(pdf: Vec<u8>, cols: usize) -> Result<Vec<u8>> {
    use crate::picture::{decode, rasterise};
    const PIXELS_TO_A_CELL: f32 = 24.0;
    let pdf = hayro::hayro_syntax::Pdf::new(pdf).map_err(|_| anyhow::anyhow!("{UNDRAWN}"))?;
    let page = pdf.pages().first().ok_or(anyhow::anyhow!("{UNDRAWN}"))?;
    let (width, height) = page.render_dimensions();
    let pixels_across = (cols as f32 * PIXELS_TO_A_CELL).clamp(1800.0, 6000.0);
    let long_side = (pixels_across * (height / width).max(1.0)).min(20_000.0);
    Ok(decode::png(&rasterise(page, long_side))?)
}

#[cfg(feature = "pictures")]
const UNDRAWN: &str = "the page could not be drawn as a picture; write a PDF or an SVG";

#[cfg(feature = "pictures")]
pub fn marked(photo: &Photo, report: Report) -> Result<Vec<u8>> {
    use crate::picture::{Point, decode};
    let mut image = decode::opaque(&decode::decode(&photo.bytes)?);
    let centres = photo
        .cells
        .iter()
        .map(|cell| (Point::new(cell.x, cell.y), cell.pitch));
    super::photo::mark(&mut image, &centres.collect::<Vec<_>>(), report);
    Ok(decode::png(&image)?)
}

#[cfg(not(feature = "pictures"))]
pub fn page(_: Vec<u8>, _: usize) -> Result<Vec<u8>> {
    anyhow::bail!("this build leaves out the pictures feature; write a PDF or an SVG")
}

#[cfg(not(feature = "pictures"))]
pub fn marked(_: &Photo, _: Report) -> Result<Vec<u8>> {
    page(Vec::new(), 0)
}
