//! A coarse picture of what has been painted so far. White letters show on a black banner and not
//! on bare paper, and no letter shows under a box that is painted over it.

use std::ops::Range;

use hayro::vello_cpu::kurbo::{Point, Rect};

/// The side of a tile, in pixels.
const TILE: f64 = 8.0;
/// Differences of colour, as shares of that between black and white.
const LEAST_SEEN: f32 = 0.03;
const LEAST_STRONG: f32 = 0.35;
/// Ink that is less opaque is faint, whatever its colour.
const LEAST_OPAQUE: f32 = 0.6;
const WHITE: [f32; 3] = [1.0; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Unseen,
    Faint,
    Strong,
}

#[derive(Clone, Copy)]
struct Tile {
    /// `None` under a picture, a curve or an edge.
    colour: Option<[f32; 3]>,
    /// How many glyphs had been drawn when it was last painted over.
    covers: usize,
}

pub struct Backdrop {
    tiles: Vec<Tile>,
    side: usize,
}

impl Backdrop {
    /// A thinner line is behind no letter. In pixels.
    pub const THICKEST_RULE: f64 = 6.0;

    pub fn new(pixels: f32) -> Self {
        let side = (f64::from(pixels) / TILE) as usize + 1;
        Self { tiles: vec![Tile { colour: Some(WHITE), covers: 0 }; side * side], side }
    }

    /// Paints `area` after so many `glyphs`, in a `colour` if that fills it and is opaque. Returns
    /// how many tiles it touched.
    pub fn paint(&mut self, area: Rect, colour: Option<[f32; 3]>, glyphs: usize) -> usize {
        if area.width().min(area.height()) < Self::THICKEST_RULE {
            return 0;
        }
        let area = area.scale_from_origin(1.0 / TILE);
        if let Some(colour) = colour {
            self.change(area.trunc(), |tile| *tile = Tile { colour: Some(colour), covers: glyphs });
        }
        self.change(area.expand(), |tile| tile.colour.take_if(|old| Some(*old) != colour))
    }

    fn change<T>(&mut self, area: Rect, change: impl Fn(&mut Tile) -> T) -> usize {
        let span = |from: f64, to: f64| -> Range<usize> {
            let end = (to as usize).min(self.side);
            (from as usize).min(end)..end
        };
        let (rows, cols) = (span(area.y0, area.y1), span(area.x0, area.x1));
        for row in rows.clone() {
            self.tiles[row * self.side..][cols.clone()]
                .iter_mut()
                .for_each(|tile| _ = change(tile));
        }
        rows.len() * cols.len()
    }

    fn tile(&self, at: Point) -> Tile {
        let [row, col] = [at.y, at.x].map(|pixels| ((pixels / TILE) as usize).min(self.side - 1));
        self.tiles[row * self.side + col]
    }

    pub fn covers(&self, at: Point, glyph: usize) -> bool {
        glyph < self.tile(at).covers
    }

    /// How a colour shows here. `None` is a pattern.
    pub fn ink(&self, at: Point, colour: Option<[f32; 3]>, opacity: f32) -> Ink {
        let behind = self.tile(at).colour;
        let contrast = colour.map_or(1.0, |colour| {
            let pairs = colour.into_iter().zip(behind.unwrap_or(WHITE));
            pairs.map(|(own, behind)| (own - behind).abs()).fold(0.0, f32::max)
        });
        // White on something unknown was surely meant to be seen.
        let contrast = if behind.is_none() && contrast < LEAST_SEEN { 1.0 } else { contrast };
        match contrast * opacity {
            ..LEAST_SEEN => Ink::Unseen,
            shown if shown < LEAST_STRONG || opacity < LEAST_OPAQUE => Ink::Faint,
            _ => Ink::Strong,
        }
    }
}
