//! How long a picture takes: our own page, as a screenshot and as a large, tilted photo.

use std::io;
use std::path::Path;
use std::process::Command;

use image::{RgbImage, imageops};

/// Each picture's name, and its width. Its height is a third more.
pub const PICTURES: [(&str, u32); 2] =
    [("a picture of 1 megapixel", 870), ("a picture of 12 megapixels", 3000)];

/// Writes `picture.jpg`.
pub fn write(folder: &Path, width: u32) -> io::Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_word_search"));
    let arguments = "generate --theme ocean --seed 1 -o page.png --force".split(' ');
    assert!(command.args(arguments).current_dir(folder).status()?.success());
    let page = image::open(folder.join("page.png")).map_err(io::Error::other)?.into_rgb8();
    let photo = RgbImage::from_fn(width, width * 4 / 3, |x, y| {
        let (x, y) = (x as f32 / width as f32, y as f32 / width as f32 * 0.75);
        let paper =
            imageops::sample_bilinear(&page, 1.1 * x + 0.08 * y - 0.08, 1.1 * y - 0.06 * x - 0.02);
        paper
            .map_or([90, 60, 40], |paper| {
                paper.0.map(|value| (f32::from(value) * (0.9 - 0.3 * x)) as u8)
            })
            .into()
    });
    photo.save(folder.join("picture.jpg")).map_err(io::Error::other)
}
