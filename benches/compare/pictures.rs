//! How long a picture takes: our own page, as a screenshot and as a large, tilted photo, and
//! a texture that holds no grid.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use image::{RgbImage, imageops};

/// Each picture's name, and its width. Its height is a third more.
pub const PICTURES: [(&str, u32); 2] = [
    ("a picture of 1 megapixel", 870),
    ("a picture of 12 megapixels", 3000),
];

/// Writes `picture.jpg`.
pub fn write(folder: &Path, width: u32) -> io::Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_word_search"));
    let arguments = "generate --theme ocean --seed 1 -o page.png --force".split(' ');
    assert!(
        command
            .args(arguments)
            .current_dir(folder)
            .status()?
            .success()
    );
    let page = image::open(folder.join("page.png"))
        .map_err(io::Error::other)?
        .into_rgb8();
    let photo = RgbImage::from_fn(width, width * 4 / 3, |x, y| {
        let (x, y) = (x as f32 / width as f32, y as f32 / width as f32 * 0.75);
        let paper =
            imageops::sample_bilinear(&page, 1.1 * x + 0.08 * y - 0.08, 1.1 * y - 0.06 * x - 0.02);
        paper
            .map_or([90, 60, 40], |paper| {
                paper
                    .0
                    .map(|value| (f32::from(value) * (0.9 - 0.3 * x)) as u8)
            })
            .into()
    });
    photo
        .save(folder.join("picture.jpg"))
        .map_err(io::Error::other)
}

pub const TEXTURE: &str = "a picture of pure texture, refused";

/// The seconds that it takes to refuse a noisy mesh, whose 14,000 holes make a lattice.
pub fn time_to_refuse(folder: &Path) -> io::Result<f64> {
    let mut state = 1u32;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    let texture = RgbImage::from_fn(1900, 1900, |x, y| {
        [200 * u8::from(x % 16 < 10 && y % 16 < 10) + next() / 6; 3].into()
    });
    texture
        .save(folder.join("texture.jpg"))
        .map_err(io::Error::other)?;
    let (mut command, start) = (
        Command::new(env!("CARGO_BIN_EXE_word_search")),
        Instant::now(),
    );
    let done = command
        .args(["solve", "texture.jpg", "cat"])
        .current_dir(folder)
        .output()?;
    assert_eq!(done.status.code(), Some(2));
    Ok(start.elapsed().as_secs_f64())
}
