//! A grey picture, and the few things that are done to one.

use image::{DynamicImage, RgbImage};

use super::decode;
use super::geometry::{Point, percentile};
use super::network::in_batches;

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
    /// The picture at a working size, and how many of its own pixels make one of these. Between
    /// them are its other views, where it has the colours for them: `bleached` and `by_hue`.
    pub fn of(image: &DynamicImage) -> (Self, [Option<Self>; 2], f32) {
        let converted = if image.as_rgb8().is_some() {
            Default::default()
        } else {
            decode::opaque(image)
        };
        let colours = image.as_rgb8().unwrap_or(&converted);
        let (width, height) = (colours.width() as usize, colours.height() as usize);
        let shrink = ((width.max(height) + WORKING_SIDE / 2) / WORKING_SIDE)
            .clamp(1, width.min(height).clamp(1, 255));
        let (pixels, width, height) = (shrunk(colours, shrink), width / shrink, height / shrink);
        let grow = SMALLEST_SIDE.div_ceil(width.max(height).max(1)).min(4);
        let plane = |pixels: Vec<u8>| {
            Self {
                width,
                height,
                pixels,
            }
            .grown(grow)
        };
        let greys: Vec<u8> = pixels.iter().map(luma).collect();
        let views = [bleached(&pixels, &greys), by_hue(&pixels)].map(|view| view.map(plane));
        (plane(greys), views, shrink as f32 / grow as f32)
    }

    /// Larger by a whole factor, along Catmull-Rom curves.
    fn grown(self, factor: usize) -> Self {
        let taller = |Self {
                          width,
                          height,
                          pixels,
                      }: Self| {
            let mut grown = Vec::with_capacity(pixels.len() * factor);
            for y in 0..height * factor {
                let at = (y as f32 + 0.5) / factor as f32 + 0.5;
                let [a, b, c, d] = [0, 1, 2, 3].map(|n| {
                    &pixels[(at as usize + n).saturating_sub(2).min(height - 1) * width..][..width]
                });
                let (t, u) = (at.fract(), 1.0 - at.fract());
                let weights = [
                    -t * u * u,
                    2.0 + t * t * (3.0 * t - 5.0),
                    2.0 + u * u * (3.0 * u - 5.0),
                    -u * t * t,
                ];
                let [p, q, r, s] = weights.map(|weight| (weight * 32.0).round() as i16);
                let sum = |x: usize| {
                    p * i16::from(a[x])
                        + q * i16::from(b[x])
                        + r * i16::from(c[x])
                        + s * i16::from(d[x])
                };
                grown.extend((0..width).map(|x| (sum(x) / (p + q + r + s)).clamp(0, 255) as u8));
            }
            Self {
                width,
                height: height * factor,
                pixels: grown,
            }
        };
        if factor > 1 {
            taller(taller(self.transposed()).transposed())
        } else {
            self
        }
    }

    fn transposed(&self) -> Self {
        let mut pixels = Vec::with_capacity(self.pixels.len());
        (0..self.width).for_each(|x| pixels.extend(self.pixels[x..].iter().step_by(self.width)));
        Self {
            width: self.height,
            height: self.width,
            pixels,
        }
    }

    /// Whether `point` is in the picture, or within `margin` of it.
    pub fn contains(&self, Point { x, y }: Point, margin: f32) -> bool {
        x.min(y)
            .min(self.width as f32 - x)
            .min(self.height as f32 - y)
            > -margin
    }

    pub fn from_fn(width: usize, height: usize, value: impl Fn(Point) -> f32 + Sync) -> Self {
        let row = |y: usize| {
            (0..width)
                .map(|x| value(Point::new(x as i32 as f32, y as f32)) as u8)
                .collect()
        };
        let rows: Vec<Vec<u8>> = in_batches(&Vec::from_iter(0..height), |some| {
            some.iter().map(|&y| row(y)).collect()
        });
        Self {
            width,
            height,
            pixels: rows.concat(),
        }
    }

    pub fn long_side(&self) -> usize {
        self.width.max(self.height)
    }

    /// Half the width of the thickest stroke that is likely, in pixels.
    pub fn stroke(&self) -> usize {
        /// Ten bold letters across the picture have strokes of about twice this part of it.
        const PARTS: usize = 90;
        const THINNEST: usize = 4;
        (self.long_side() / PARTS).max(THINNEST)
    }

    /// Letters are the smaller part of their surroundings, so they are what differs most from the
    /// mean.
    pub fn has_light_letters(&self) -> bool {
        /// In pixels: a few letters wide.
        const BLOCK: usize = 64;
        /// One block in so many is enough, and a prime does not fall in step with the rows.
        const SAMPLED: usize = 7;
        let skew = |block: &[u8]| {
            let mean =
                block.iter().map(|&pixel| f32::from(pixel)).sum::<f32>() / block.len() as f32;
            block
                .iter()
                .map(|&pixel| (f32::from(pixel) - mean).powi(3))
                .sum::<f32>()
        };
        self.pixels
            .chunks(BLOCK)
            .step_by(SAMPLED)
            .map(skew)
            .sum::<f32>()
            > 0.0
    }

    pub fn inverted(&self) -> Self {
        self.joined(self, |pixel, _| !pixel)
    }

    pub fn joined(&self, other: &Self, join: impl Fn(u8, u8) -> u8) -> Self {
        let pixels = self
            .pixels
            .iter()
            .zip(&other.pixels)
            .map(|(&a, &b)| join(a, b))
            .collect();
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
        plane
            .pixels
            .chunks_exact_mut(self.width)
            .for_each(|row| spread(row, across, 1));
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
    #[inline(always)]
    pub fn at(&self, Point { x, y }: Point) -> f32 {
        // In 256ths of a pixel.
        let fixed = |at: f32, limit: usize| {
            ((at * 256.0) as i32).clamp(0, (limit as i32 - 1) << 8) as usize
        };
        let (x, y) = (fixed(x, self.width), fixed(y, self.height));
        let grey = |index: usize| usize::from(self.pixels.get(index).copied().unwrap_or(0));
        let along = |index: usize| grey(index) * (256 - x % 256) + grey(index + 1) * (x % 256);
        let first = y / 256 * self.width + x / 256;
        (along(first) * (256 - y % 256) + along(first + self.width) * (y % 256)) as i32 as f32
            / 65536.0
    }

    /// The greys round `centre`, with these steps from pixel to pixel.
    pub fn greys(
        &self,
        centre: Point,
        across: Point,
        down: Point,
        (width, height): (usize, usize),
    ) -> Vec<f32> {
        let samples = ((down.length() + 0.2) as usize).clamp(1, 3);
        let offsets: Vec<Point> = (0..samples * samples)
            .map(|n| [n % samples, n / samples].map(|n| (n as f32 + 0.5) / samples as f32 - 0.5))
            .map(|[x, y]| across * x + down * y)
            .collect();
        let corner =
            centre - across * ((width - 1) as f32 / 2.0) - down * ((height - 1) as f32 / 2.0);
        let mut greys = vec![0.0; width * height];
        for (y, row) in greys.chunks_mut(width).enumerate() {
            for &offset in &offsets {
                let mut point = corner + down * y as f32 + offset;
                for grey in &mut *row {
                    *grey += self.at(point) * (1.0 / offsets.len() as f32);
                    point = point + across;
                }
            }
        }
        greys
    }
}

fn luma(&[red, green, blue]: &[u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}

/// The colour that this share of a sample of the pixels lies below.
fn colour_at(pixels: &[[u8; 3]], share: f32) -> [u8; 3] {
    [0, 1, 2].map(|n| {
        percentile(
            pixels.iter().step_by(61).map(|pixel| pixel[n].into()),
            share,
        ) as u8
    })
}

/// Each pixel's lightest channel, with the paper made white. Coloured ink lets one of the three
/// lights through, and black print lets none.
fn bleached(pixels: &[[u8; 3]], greys: &[u8]) -> Option<Vec<u8>> {
    /// In greys, and one pixel in so many: less change than this is no pen.
    const PEN: (u8, usize) = (40, 2000);
    /// In 256ths. A channel that the paper lacks holds only noise.
    const MOST_GAIN: u32 = 384;
    let paper = colour_at(pixels, 0.97);
    let gains =
        paper.map(|own| (256 * u32::from(luma(&paper)) / u32::from(own.max(1))).min(MOST_GAIN));
    let lightest = |pixel: &[u8; 3]| {
        (0..3)
            .map(|n| u32::from(pixel[n]) * gains[n])
            .fold(0, u32::max)
    };
    let bleached: Vec<u8> = pixels
        .iter()
        .map(|pixel| (lightest(pixel) >> 8).min(255) as u8)
        .collect();
    let changed = bleached
        .iter()
        .zip(greys)
        .filter(|(a, b)| a.saturating_sub(**b) > PEN.0);
    (changed.count() * PEN.1 > pixels.len()).then_some(bleached)
}

/// On vivid paper, whatever has another colour is dark, though its grey may be the paper's.
fn by_hue(pixels: &[[u8; 3]]) -> Option<Vec<u8>> {
    /// In greys, between the paper's channels: more than lamplight gives.
    const VIVID: u8 = 90;
    let paper @ [red, green, blue] = colour_at(pixels, 0.5);
    let apart = |pixel: &[u8; 3]| (0..3).map(|n| pixel[n].abs_diff(paper[n])).fold(0, u8::max);
    let is_vivid = red.max(green).max(blue) - red.min(green).min(blue) > VIVID;
    is_vivid.then(|| pixels.iter().map(|pixel| !apart(pixel)).collect())
}

/// The mean colour of each square of this side.
fn shrunk(colours: &RgbImage, side: usize) -> Vec<[u8; 3]> {
    let (width, pixels) = (colours.width().max(1) as usize, colours.as_chunks::<3>().0);
    if side == 1 {
        return pixels.to_vec();
    }
    let (mut means, share) = (Vec::new(), (1 << 16) / (side * side) as u32);
    for band in pixels.chunks_exact(width * side) {
        let mut sums = vec![0u16; 3 * width];
        for row in band.chunks(width) {
            sums.iter_mut()
                .zip(row.as_flattened())
                .for_each(|(sum, &own)| *sum += u16::from(own));
        }
        let mean = |square: &[[u16; 3]], channel: usize| {
            let sum: u32 = square.iter().map(|sum| u32::from(sum[channel])).sum();
            ((sum * share) >> 16) as u8
        };
        let squares = sums.as_chunks().0.chunks_exact(side);
        means.extend(squares.map(|square| [mean(square, 0), mean(square, 1), mean(square, 2)]));
    }
    means
}

/// A network's input: paper is 0 and ink about 1. It must agree with `normalised` in
/// `training/spoil.py`.
pub fn normalised(mut greys: Vec<f32>) -> Vec<f32> {
    let [paper, black] = [0.7, 0.01].map(|share| percentile(greys.iter().copied(), share));
    greys
        .iter_mut()
        .for_each(|grey| *grey = ((paper - *grey) / (paper - black).max(12.0)).clamp(-0.3, 1.1));
    greys
}
