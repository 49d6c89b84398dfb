//! The grid on a page, and what a key draws on it.

use super::outline::{self, Point, Segment};
use super::pen::Pen;
use super::{Anchor, Band, GridLines, Outline, Setup, Wash, Worksheet};
use crate::puzzle::{Direction, Path, Position, Rule, WordSearch};
use crate::render::{Report, palette};
use crate::text;

pub const LETTER_PER_CELL: f32 = 0.66;
/// How much smaller two letters in one cell are.
pub const PAIR: f32 = 0.8;
const TINT_OPACITY: f32 = 0.22;
/// A printer wants neither colour nor transparency.
const GREY: Wash = Wash {
    colour: [218; 3],
    opacity: 1.0,
};
/// None is under a tenth of black, which a printer may lose.
const GREYS: [u8; 3] = [226, 204, 182];
const BAND_OPACITY: f32 = 0.32;
/// In cells: the width of a path that is not straight and of its head, and how far it leaves an
/// edge.
const BAND: f32 = 0.64;
const HEAD: f32 = 0.94;
const OVERHANG: f32 = 0.62;

pub struct Letters<'a> {
    pub sheet: &'a Worksheet<'a>,
    pub corner: Point,
    pub side: f32,
    /// Of the type.
    pub size: f32,
    pub setup: &'a Setup,
}

impl Letters<'_> {
    fn centre(&self, at: Position) -> Point {
        (
            self.corner.0 + (at.col as f32 + 0.5) * self.side,
            self.corner.1 + (at.row as f32 + 0.5) * self.side,
        )
    }

    pub fn draw(
        &self,
        pen: &mut Pen,
        is_shown: impl Fn(Position) -> bool,
        is_bold: impl Fn(Position) -> bool,
    ) {
        let (side, size, grid) = (self.side, self.size, self.sheet.report.grid);
        // Half the height of a capital, or a little over half that of an `x`.
        let drop = size * if self.setup.is_lowercase { 0.3 } else { 0.365 };
        for (at, letter) in grid
            .positions()
            .filter(|&at| is_shown(at))
            .filter_map(|at| Some((at, grid.letter(at)?)))
        {
            let ((x, y), letter) = (self.centre(at), printed(grid, letter, self.setup));
            let size = if text::is_one_letter(&letter) {
                size
            } else {
                size * PAIR
            };
            let text = pen.write(&letter, (x, y + drop), size, side * 0.84);
            (text.anchor, text.is_bold) = (Anchor::Middle, is_bold(at));
        }
        let thickness = (side * 0.05).clamp(0.5, 1.5);
        match self.setup.lines.unwrap_or_else(|| GridLines::usual(grid)) {
            GridLines::Plain => {}
            GridLines::Box => pen.stroke(self.frame(), thickness),
            GridLines::Lines => pen.stroke(self.borders(GridLines::Lines), thickness / 2.0),
            GridLines::Outline => pen.stroke(self.borders(GridLines::Outline), thickness),
        }
    }

    fn frame(&self) -> Vec<Segment> {
        let (side, (left, top), grid) = (self.side, self.corner, self.sheet.report.grid);
        let (right, bottom) = (
            left + side * grid.cols as f32,
            top + side * grid.rows as f32,
        );
        let rim = side * 0.25;
        outline::rounded_box(
            (left - rim, top - rim),
            (right + rim, bottom + rim),
            side * 0.3,
        )
    }

    /// Each line between two cells is drawn once, by the cell below it or to its right.
    fn borders(&self, lines: GridLines) -> Vec<Segment> {
        let (grid, half) = (self.sheet.report.grid, self.side / 2.0);
        let mut segments = Vec::new();
        for at in grid.positions() {
            let (x, y) = self.centre(at);
            let (left, top, right, bottom) = (x - half, y - half, x + half, y + half);
            for (side, is_own, from, to) in [
                (Direction::N, true, (left, top), (right, top)),
                (Direction::W, true, (left, top), (left, bottom)),
                (
                    Direction::S,
                    at.row + 1 == grid.rows,
                    (left, bottom),
                    (right, bottom),
                ),
                (
                    Direction::E,
                    at.col + 1 == grid.cols,
                    (right, top),
                    (right, bottom),
                ),
            ] {
                if is_own && lines.borders(grid, at, side) {
                    segments.extend(outline::line(from, to));
                }
            }
        }
        segments
    }

    /// A band with a black edge, a round head on the first letter, and a stub out of each edge that
    /// it crosses. It is opaque, so where two paths cross, one plainly goes over the other.
    fn draw_path(&self, pen: &mut Pen, path: &Path, colour: [u8; 3], edge: f32) {
        let (runs, (down, across)): (Vec<_>, _) = (path.runs().collect(), path.direction().delta());
        let beyond = |(x, y): Point, way: f32| {
            (
                x + way * across as f32 * OVERHANG * self.side,
                y + way * down as f32 * OVERHANG * self.side,
            )
        };
        let mut body = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            let mut points: Vec<Point> = run.iter().map(|&at| self.centre(at)).collect();
            points.extend((index + 1 < runs.len()).then(|| beyond(points[points.len() - 1], 1.0)));
            body.push(Segment::Move(if index > 0 {
                beyond(points[0], -1.0)
            } else {
                points[0]
            }));
            body.extend(points.into_iter().map(Segment::Line));
        }
        let (x, y) = self.centre(path.start());
        let parts = [
            (body, BAND * self.side),
            (outline::line((x, y), (x + 0.01, y)), HEAD * self.side),
        ];
        for (colour, rim) in [([0; 3], edge), (colour, -edge)] {
            let bands = parts.iter().map(|(segments, width)| Band {
                segments: segments.clone(),
                thickness: width + rim,
                colour,
            });
            pen.page.bands.extend(bands);
        }
    }

    /// The black outline carries the answer through a photocopier; the tint only helps on screen.
    pub fn draw_key(&self, pen: &mut Pen, has_rulers: bool) {
        let (Report { grid, solution, .. }, side) = (self.sheet.report, self.side);
        let thickness = (side * 0.035).clamp(0.3, 1.2).max(pen.thinnest);
        let tints = solution
            .findings
            .iter()
            .zip(palette::TINTS.iter().cycle())
            .enumerate();
        for (index, (finding, &colour)) in tints {
            let wash = if self.setup.is_book {
                GREY
            } else {
                Wash {
                    colour,
                    opacity: TINT_OPACITY,
                }
            };
            for path in &finding.matches {
                if grid.rule == Rule::Straight && path.line().is_some() {
                    let segments = outline::capsule(
                        self.centre(path.start()),
                        self.centre(path.end()),
                        side * 0.41,
                    );
                    pen.page.outlines.push(Outline {
                        segments,
                        thickness,
                        wash: Some(wash),
                    });
                } else {
                    let pale =
                        colour.map(|part| 255 - (f32::from(255 - part) * BAND_OPACITY) as u8);
                    let colour = if self.setup.is_book {
                        [GREYS[index % GREYS.len()]; 3]
                    } else {
                        pale
                    };
                    self.draw_path(pen, path, colour, thickness);
                }
            }
        }
        let message = self.sheet.message_cells();
        for (x, y) in message.iter().map(|&at| self.centre(at)) {
            let reach = side * 0.42;
            pen.stroke(
                outline::rounded_box((x - reach, y - reach), (x + reach, y + reach), side * 0.04),
                thickness,
            );
        }
        self.draw(pen, self.sheet.cells_on_the_key(self.setup), |at| {
            message.contains(&at)
        });
        let (size, clear) = (
            (side * 0.32).clamp(6.0, 11.0).min(self.size),
            if grid.rule == Rule::Wrap { 0.15 } else { 0.0 },
        );
        for col in (0..grid.cols).filter(|_| has_rulers) {
            let point = (
                self.centre(Position { row: 0, col }).0,
                self.corner.1 - side * (0.45 + clear),
            );
            pen.write(&(col + 1).to_string(), point, size, side).anchor = Anchor::Middle;
        }
        for row in (0..grid.rows).filter(|_| has_rulers) {
            let point = (
                self.corner.0 - side * (0.42 + clear),
                self.centre(Position { row, col: 0 }).1 + size * 0.36,
            );
            pen.write(&(row + 1).to_string(), point, size, side * 0.58)
                .anchor = Anchor::End;
        }
    }
}

/// As print has it: Georgian has no capitals, and Greek ones have no accents.
pub fn printed(grid: &WordSearch, letter: &str, setup: &Setup) -> String {
    let capital = |letter: &str| {
        grid.alphabet
            .rules()
            .capital(letter)
            .unwrap_or(letter.into())
    };
    match letter.chars().next() {
        _ if setup.is_lowercase => letter.into(),
        Some('\u{10D0}'..='\u{10FF}') => letter.into(),
        Some('\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}') => {
            capital(&text::without_accents(letter))
        }
        _ => capital(letter),
    }
}
