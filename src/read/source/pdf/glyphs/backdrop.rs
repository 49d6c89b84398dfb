//! A coarse picture of what has been painted so far. White letters show on a black banner and not
//! on bare paper, and no letter shows under a box that is painted over it.

use hayro::vello_cpu::kurbo::{Point, Rect};

use crate::read::source::pdf::glyph::SIDE;

/// The side of a tile, in pixels.
const TILE: f64 = 8.0;
const TILES_A_SIDE: usize = (SIDE as f64 / TILE) as usize + 1;
/// A thinner line is behind no letter. In pixels.
pub const THICKEST_RULE: f64 = 6.0;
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

pub struct Backdrop(Vec<[Tile; TILES_A_SIDE]>);

impl Default for Backdrop {
    fn default() -> Self {
        Self(vec![
            [Tile {
                colour: Some(WHITE),
                covers: 0
            }; TILES_A_SIDE];
            TILES_A_SIDE
        ])
    }
}

impl Backdrop {
    /// Paints `area` after so many `glyphs`, in a `colour` if that fills it and is opaque. Returns
    /// how many tiles it touched.
    pub fn paint(&mut self, area: Rect, colour: Option<[f32; 3]>, glyphs: usize) -> usize {
        if area.width().min(area.height()) < THICKEST_RULE {
            return 0;
        }
        let area = area.scale_from_origin(1.0 / TILE);
        if let Some(colour) = colour {
            self.tiles(area.trunc()).for_each(|tile| {
                *tile = Tile {
                    colour: Some(colour),
                    covers: glyphs,
                }
            });
        }
        let mut touched = 0;
        for tile in self.tiles(area.expand()) {
            tile.colour.take_if(|old| Some(*old) != colour);
            touched += 1;
        }
        touched
    }

    fn tiles(&mut self, area: Rect) -> impl Iterator<Item = &mut Tile> {
        let rows = self
            .0
            .iter_mut()
            .take(area.y1 as usize)
            .skip(area.y0 as usize);
        rows.flat_map(move |row| row.iter_mut().take(area.x1 as usize).skip(area.x0 as usize))
    }

    fn tile(&self, at: Point) -> Tile {
        let [row, col] =
            [at.y, at.x].map(|pixels| ((pixels / TILE) as usize).min(TILES_A_SIDE - 1));
        self.0[row][col]
    }

    pub fn covers(&self, at: Point, glyph: usize) -> bool {
        glyph < self.tile(at).covers
    }

    /// How a colour shows here. `None` is a pattern.
    pub fn ink(&self, at: Point, colour: Option<[f32; 3]>, opacity: f32) -> Ink {
        let behind = self.tile(at).colour;
        let contrast = colour.map_or(1.0, |colour| {
            let pairs = colour.into_iter().zip(behind.unwrap_or(WHITE));
            pairs
                .map(|(own, behind)| (own - behind).abs())
                .fold(0.0, f32::max)
        });
        // White on something unknown was surely meant to be seen.
        let contrast = if behind.is_none() && contrast < LEAST_SEEN {
            1.0
        } else {
            contrast
        };
        match contrast * opacity {
            ..LEAST_SEEN => Ink::Unseen,
            shown if shown < LEAST_STRONG || opacity < LEAST_OPAQUE => Ink::Faint,
            _ => Ink::Strong,
        }
    }
}
