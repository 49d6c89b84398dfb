//! Output that is pixels: a page, or the user's own picture with the answers on it.

use anyhow::Result;

use super::Report;
use super::format::Format;
use crate::puzzle::Photo;

#[cfg(feature = "pictures")]
pub fn page(pdf: Vec<u8>, cols: usize, format: Format) -> Result<Vec<u8>> {
    use crate::picture::rasterise;
    const PIXELS_TO_A_CELL: f32 = 24.0;
    let pdf = hayro::hayro_syntax::Pdf::new(pdf).map_err(|_| anyhow::anyhow!("{UNDRAWN}"))?;
    let page = pdf.pages().first().ok_or(anyhow::anyhow!("{UNDRAWN}"))?;
    let (width, height) = page.render_dimensions();
    let pixels_across = (cols as f32 * PIXELS_TO_A_CELL).clamp(1800.0, 6000.0);
    let long_side = (pixels_across * (height / width).max(1.0)).min(20_000.0);
    encoded(&rasterise(page, long_side), format)
}

#[cfg(feature = "pictures")]
const UNDRAWN: &str = "the page could not be drawn as a picture; write a PDF or an SVG";

#[cfg(feature = "pictures")]
pub fn marked(photo: &Photo, report: Report, format: Format) -> Result<Vec<u8>> {
    use crate::picture::{Point, decode};
    // A photo is marked where it lies, since a copy would double the memory.
    let mut image = match decode::decode(&photo.bytes)? {
        image::DynamicImage::ImageRgb8(photo) => photo,
        other => decode::opaque(&other),
    };
    let centres = photo
        .cells
        .iter()
        .map(|cell| (Point::new(cell.x, cell.y), cell.pitch));
    super::photo::mark(&mut image, &centres.collect::<Vec<_>>(), report);
    encoded(&image, format)
}

#[cfg(feature = "pictures")]
fn encoded(image: &image::RgbImage, format: Format) -> Result<Vec<u8>> {
    use crate::picture::decode::{jpeg, png};
    Ok(if format == Format::Jpg {
        jpeg(image)
    } else {
        png(image)
    }?)
}

#[cfg(not(feature = "pictures"))]
pub fn page(_: Vec<u8>, _: usize, _: Format) -> Result<Vec<u8>> {
    anyhow::bail!("this build leaves out the pictures feature; write a PDF or an SVG")
}

#[cfg(not(feature = "pictures"))]
pub fn marked(_: &Photo, _: Report, format: Format) -> Result<Vec<u8>> {
    page(Vec::new(), 0, format)
}
