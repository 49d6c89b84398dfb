//! A grey picture, and the few things that are done to one.

use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage};

use super::decode;
use super::geometry::{Point, percentile};

/// The long side is brought near this: enough for small print, and no more.
const WORKING_SIDE: usize = 1900;
const SMALLEST_SIDE: usize = 1100;

#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Plane {
    /// The picture at a working size, and how many of its own pixels make one of these.
    pub fn of(image: &DynamicImage) -> (Self, f32) {
        let converted =
            if image.as_rgb8().is_some() { Default::default() } else { decode::opaque(image) };
        let colours = image.as_rgb8().unwrap_or(&converted);
        let (width, height) = (colours.width() as usize, colours.height() as usize);
        let shrink = ((width.max(height) + WORKING_SIDE / 2) / WORKING_SIDE)
            .clamp(1, width.min(height).max(1));
        let (narrow, low) = ((width / shrink).max(1), (height / shrink).max(1));
        let mut sums = vec![0u32; narrow * low];
        for (y, row) in colours.chunks_exact(3 * width.max(1)).enumerate().take(low * shrink) {
            for (sum, block) in
                sums[y / shrink * narrow..].iter_mut().zip(row.chunks_exact(3 * shrink))
            {
                let grey = |pixel: &[u8]| {
                    77 * u32::from(pixel[0]) + 150 * u32::from(pixel[1]) + 29 * u32::from(pixel[2])
                };
                *sum += block.chunks_exact(3).map(grey).sum::<u32>() >> 8;
            }
        }
        let pixels: Vec<u8> =
            sums.into_iter().map(|sum| (sum / (shrink * shrink) as u32) as u8).collect();
        let grow = SMALLEST_SIDE.div_ceil(narrow.max(low)).min(4);
        let (width, height) = (narrow * grow, low * grow);
        let grey = GrayImage::from_raw(narrow as u32, low as u32, pixels).unwrap_or_default();
        let grey = if grow > 1 {
            imageops::resize(&grey, width as u32, height as u32, FilterType::CatmullRom)
        } else {
            grey
        };
        (Self { width, height, pixels: grey.into_raw() }, shrink as f32 / grow as f32)
    }

    pub fn from_fn(width: usize, height: usize, value: impl Fn(Point) -> f32) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| value(Point::new(x as f32, y as f32)) as u8));
        }
        Self { width, height, pixels }
    }

    pub fn long_side(&self) -> usize {
        self.width.max(self.height)
    }

    pub fn inverted(&self) -> Self {
        self.joined(self, |pixel, _| !pixel)
    }

    pub fn joined(&self, other: &Self, join: impl Fn(u8, u8) -> u8) -> Self {
        let pixels = self.pixels.iter().zip(&other.pixels).map(|(&a, &b)| join(a, b)).collect();
        Self { pixels, ..*self }
    }

    /// Each pixel becomes the lightest or darkest, as `pick` has it, within this reach. The reach
    /// is doubled at each step, so a wide one costs little more than a narrow one.
    pub fn spread(
        &self,
        (across, down): (usize, usize),
        pick: impl Fn(u8, u8) -> u8 + Copy,
    ) -> Self {
        let (mut plane, mut before) = (self.clone(), Vec::new());
        let mut spread = |pixels: &mut [u8], reach: usize, stride: usize| {
            let mut done = 0;
            while done < reach {
                let step = (done + 1).min(reach - done);
                let shift = (step * stride).min(pixels.len());
                before.clear();
                before.extend_from_slice(pixels);
                pixels[shift..]
                    .iter_mut()
                    .zip(&before)
                    .for_each(|(own, &other)| *own = pick(*own, other));
                pixels
                    .iter_mut()
                    .zip(&before[shift..])
                    .for_each(|(own, &other)| *own = pick(*own, other));
                done += step;
            }
        };
        plane.pixels.chunks_exact_mut(self.width).for_each(|row| spread(row, across, 1));
        spread(&mut plane.pixels, down, self.width);
        plane
    }

    /// Blurred by a binomial kernel, `rounds` times over.
    pub fn blurred(&self, rounds: usize) -> Self {
        let mut plane = self.clone();
        for stride in [1, self.width].repeat(rounds) {
            let before = plane.pixels.clone();
            let from = |offset: usize| before.get(offset..).unwrap_or_default();
            let sums = before.iter().zip(from(stride)).zip(from(2 * stride));
            let sums =
                sums.map(|((&a, &b), &c)| (u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4);
            plane
                .pixels
                .iter_mut()
                .skip(stride)
                .zip(sums)
                .for_each(|(pixel, sum)| *pixel = sum as u8);
        }
        plane
    }

    /// The grey between pixels. Past an edge it is the edge's.
    #[inline]
    pub fn at(&self, Point { x, y }: Point) -> f32 {
        let (x, y) =
            (x.max(0.0).min((self.width - 1) as f32), y.max(0.0).min((self.height - 1) as f32));
        let (left, top) = (x as u32 as usize, y as u32 as usize);
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let along = |row: usize| {
            let row = &self.pixels[row * self.width..];
            mix(row[left].into(), row[right].into(), x - left as f32)
        };
        mix(along(top), along(bottom), y - top as f32)
    }

    /// A network's input: the patch round `centre`, with these steps from pixel to pixel.
    pub fn patch(
        &self,
        centre: Point,
        across: Point,
        down: Point,
        (width, height): (usize, usize),
    ) -> Vec<f32> {
        let samples = (down.length().round() as usize).clamp(1, 4);
        let offsets: Vec<Point> = (0..samples * samples)
            .map(|n| [n % samples, n / samples].map(|n| (n as f32 + 0.5) / samples as f32 - 0.5))
            .map(|[x, y]| across * x + down * y)
            .collect();
        let corner =
            centre - across * ((width - 1) as f32 / 2.0) - down * ((height - 1) as f32 / 2.0);
        let grey = |index: usize| {
            let point = corner + across * (index % width) as f32 + down * (index / width) as f32;
            offsets.iter().map(|&offset| self.at(point + offset)).sum::<f32>()
                / offsets.len() as f32
        };
        normalised((0..width * height).map(grey).collect())
    }
}

/// Paper is 0 and ink about 1. It must agree with `normalised` in `training/spoil.py`.
fn normalised(mut greys: Vec<f32>) -> Vec<f32> {
    let [paper, black] = [0.7, 0.01].map(|share| percentile(greys.iter().copied(), share));
    greys
        .iter_mut()
        .for_each(|grey| *grey = ((paper - *grey) / (paper - black).max(12.0)).clamp(-0.3, 1.1));
    greys
}
