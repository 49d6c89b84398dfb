//! A picture's bytes to upright pixels, within limits, and pixels to PNG or JPEG.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbImage};

pub use super::error::MOST_PIXELS;
use super::error::PictureError;

pub fn decode(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let damaged = |error: ImageError| PictureError::Damaged(error.to_string());
    // The JPEG decoder would paint what is missing grey, and the grid would lose its last rows.
    let last = |marker: &[u8]| memchr::memmem::rfind(bytes, marker);
    if bytes.starts_with(b"\xFF\xD8")
        && last(b"\xFF\xD9") < last(b"\xFF\xDA")
        && !has_whole_scan(bytes)
    {
        return Err(PictureError::Damaged("its end is missing".into()));
    }
    let mut reader = ImageReader::new(Cursor::new(bytes));
    reader.set_format(image::guess_format(bytes).map_err(damaged)?);
    reader.limits(Limits::default());
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(PictureError::TooLarge(width, height));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a JPEG ends somewhere past its thumbnail. A phone may put a film after that end.
fn has_whole_scan(bytes: &[u8]) -> bool {
    memchr::memmem::rfind(bytes, b"\xFF\xD9").is_some_and(|end| end > 1 << 17)
}

/// The picture on a backdrop that shows it: black if what borders its clear parts is light.
pub fn opaque(image: &DynamicImage) -> RgbImage {
    /// Out of 255: lighter than this is hard to read on white.
    const LIGHT: u8 = 170;
    let pixels = if image.color().has_alpha() {
        image.to_rgba8()
    } else {
        Default::default()
    };
    let rims = pixels
        .as_chunks::<4>()
        .0
        .windows(2)
        .filter(|two| two[0][3] < 128 && two[1][3] >= 128);
    let votes: isize = rims.map(|two| if two[1][1] > LIGHT { 1 } else { -1 }).sum();
    on_backdrop(image, if votes > 0 { 0 } else { 255 })
}

pub fn on_backdrop(image: &DynamicImage, grey: u32) -> RgbImage {
    if !image.color().has_alpha() {
        return image.to_rgb8();
    }
    let image = image.to_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
        [red, green, blue]
            .map(|value| ((value * alpha + grey * (255 - alpha)) / 255) as u8)
            .into()
    })
}

pub fn jpeg(image: &RgbImage) -> Result<Vec<u8>, PictureError> {
    const QUALITY: u8 = 80;
    let mut bytes = Vec::new();
    let written = image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, QUALITY));
    written
        .map(|()| bytes)
        .map_err(|error| PictureError::Damaged(error.to_string()))
}

pub fn png(image: &RgbImage) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let written = image.write_with_encoder(PngEncoder::new(&mut bytes));
    written
        .map(|()| bytes)
        .map_err(|error| PictureError::Damaged(error.to_string()))
}
