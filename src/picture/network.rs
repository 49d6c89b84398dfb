//! Runs a small convolutional network. `training/train.py` writes the weights and gives their form.

use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};

use crate::base::parallel;

const LANES: usize = 16;
/// This many pixels are worked out together, to use each weight more than once when it is loaded.
const TILE: usize = 6;

pub struct Network {
    /// Each class is the letters that look like it, or a name in angle brackets.
    pub classes: Vec<&'static str>,
    layers: Vec<Layer>,
}

struct Layer {
    /// Down, then across.
    kernel: [usize; 2],
    stride: [usize; 2],
    padding: [usize; 2],
    inputs: usize,
    /// For each sixteen outputs: their biases, then their weights for each input in the kernel.
    blocks: Vec<Vec<[f32; LANES]>>,
}

/// Pictures of one size, by picture, row, column and channel.
struct Maps {
    size: [usize; 2],
    values: Vec<f32>,
}

impl Network {
    pub fn for_cells() -> Self {
        Self::new(include_bytes!("cell.weights"))
    }

    pub fn for_lines() -> Self {
        Self::new(include_bytes!("line.weights"))
    }

    fn new(bytes: &'static [u8]) -> Self {
        let (names, rest) = bytes.split_at(memchr::memmem::find(bytes, b"\n\n").unwrap_or(0));
        let (mut rest, mut layers) = (&rest[2..], Vec::new());
        while let Some((sizes, after)) = rest.split_first_chunk::<8>() {
            let [high, wide, inputs, outputs, down, across, above, beside] = sizes.map(usize::from);
            let (floats, after) = after.split_at(8 * outputs);
            let (weights, after) = after.split_at(high * wide * inputs * outputs);
            let float = |index: usize| f32::from_le_bytes(floats.as_chunks().0[index]);
            let block = |first: usize| {
                let lanes = |value: &dyn Fn(usize) -> f32| {
                    std::array::from_fn(|lane| {
                        if first + lane < outputs {
                            value(first + lane)
                        } else {
                            0.0
                        }
                    })
                };
                let rows = weights
                    .chunks(outputs)
                    .map(|row| lanes(&|out| f32::from(row[out] as i8) * float(out)));
                [lanes(&|out| float(outputs + out))]
                    .into_iter()
                    .chain(rows)
                    .collect()
            };
            let blocks = (0..outputs).step_by(LANES).map(block).collect();
            layers.push(Layer {
                kernel: [high, wide],
                stride: [down, across],
                padding: [above, beside],
                inputs,
                blocks,
            });
            rest = after;
        }
        Self {
            classes: str::from_utf8(names).unwrap_or_default().lines().collect(),
            layers,
        }
    }

    pub fn class_of(&self, letter: char) -> Option<usize> {
        self.classes
            .iter()
            .position(|class| !class.starts_with('<') && class.contains(letter))
    }

    /// The chance of each class, for each picture and each column of the output.
    pub fn run(&self, pictures: Vec<f32>, size: [usize; 2]) -> Vec<Vec<f32>> {
        let mut maps = Maps {
            size,
            values: pictures,
        };
        for (index, layer) in self.layers.iter().enumerate() {
            let least = if index + 1 < self.layers.len() {
                0.0
            } else {
                f32::MIN
            };
            maps = dispatch!(Level::new(), simd => layer.apply(simd, &maps, least));
        }
        let chances = |scores: &[f32]| {
            let scores = &scores[..self.classes.len()];
            let best = scores.iter().copied().fold(f32::MIN, f32::max);
            let odds: Vec<f32> = scores.iter().map(|score| (score - best).exp()).collect();
            let total: f32 = odds.iter().sum();
            odds.into_iter().map(|odds| odds / total).collect()
        };
        maps.values
            .chunks(self.classes.len().next_multiple_of(LANES))
            .map(chances)
            .collect()
    }
}

/// The results of `run` on a few of `items` at a time, in order, on every processor.
pub fn in_batches<T: Sync, R: Send>(items: &[T], run: impl Fn(&[T]) -> Vec<R> + Sync) -> Vec<R> {
    let share = items
        .len()
        .div_ceil(parallel::job_count(items.len(), TILE))
        .max(1);
    let job = |some: &[T]| some.chunks(2 * TILE).flat_map(&run).collect::<Vec<R>>();
    parallel::map(items.chunks(share).collect(), job)
        .into_iter()
        .flatten()
        .collect()
}

impl Layer {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &Maps, least: f32) -> Maps {
        let side = |axis: usize| {
            (input.size[axis] + 2 * self.padding[axis] - self.kernel[axis]) / self.stride[axis] + 1
        };
        let (size, outputs) = ([side(0), side(1)], self.blocks.len() * LANES);
        let pixels =
            input.values.len() / (input.size[0] * input.size[1] * self.inputs) * size[0] * size[1];
        let mut values = vec![0.0; pixels * outputs];
        let length = self.kernel[0] * self.kernel[1] * self.inputs;
        let mut windows = vec![0.0; TILE * length];
        for (tile, values) in values.chunks_mut(TILE * outputs).enumerate() {
            for (extent, pixel) in windows.chunks_mut(length).zip(tile * TILE..pixels) {
                self.gather(
                    input,
                    [
                        pixel / size[1] / size[0],
                        pixel / size[1] % size[0],
                        pixel % size[1],
                    ],
                    extent,
                );
            }
            let windows: [&[f32]; TILE] =
                std::array::from_fn(|index| &windows[index * length..][..length]);
            for (number, block) in self.blocks.iter().enumerate() {
                let mut sums = [f32x16::from_slice(simd, &block[0]); TILE];
                for (index, weights) in block[1..=length].iter().enumerate() {
                    let weights = f32x16::from_slice(simd, weights);
                    for (sum, extent) in sums.iter_mut().zip(windows) {
                        *sum = weights.mul_add(extent[index], *sum);
                    }
                }
                for (values, sum) in values.chunks_mut(outputs).zip(sums) {
                    values[number * LANES..][..LANES].copy_from_slice(sum.max(least).as_slice());
                }
            }
        }
        Maps { size, values }
    }

    /// What the kernel covers for one pixel of the output.
    #[inline(always)]
    fn gather(&self, input: &Maps, [picture, y, x]: [usize; 3], extent: &mut [f32]) {
        extent.fill(0.0);
        let ([height, width], left) = (input.size, x * self.stride[1]);
        let (skipped, start) = (
            self.padding[1].saturating_sub(left),
            left.saturating_sub(self.padding[1]),
        );
        let length = (self.kernel[1] - skipped).min(width - start) * self.inputs;
        for (offset, extent) in extent.chunks_mut(self.kernel[1] * self.inputs).enumerate() {
            let row = (y * self.stride[0] + offset).wrapping_sub(self.padding[0]);
            if row < height {
                let from = ((picture * height + row) * width + start) * self.inputs;
                extent[skipped * self.inputs..][..length]
                    .copy_from_slice(&input.values[from..][..length]);
            }
        }
    }
}
