//! Which places of the grid are cells. Outlines are whole-number polygons, since floating point
//! could differ between platforms.

use crate::puzzle::{Direction, Position};

/// The right half of each outline, from top to bottom, on a canvas from -100 to 100 each way.
const DIAMOND: &[(i64, i64)] = &[(0, -104), (104, 0), (0, 104)];
const HEART: &[(i64, i64)] = &[
    (0, -64),
    (14, -86),
    (32, -100),
    (62, -102),
    (84, -90),
    (98, -70),
    (102, -48),
    (100, -24),
    (88, 6),
    (66, 38),
    (36, 70),
    (0, 106),
];
/// Plumper than the usual star, so that words fit into its points.
const STAR: &[(i64, i64)] = &[(0, -108), (32, -38), (110, -30), (54, 24), (72, 106), (0, 62)];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Rectangle,
    Circle,
    Diamond,
    Heart,
    Star,
    Picture(Mask),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    pub rows: usize,
    pub cols: usize,
    /// In reading order.
    pub is_cell: Vec<bool>,
}

impl Shape {
    /// The size, if the shape sets it.
    pub fn size(&self) -> Option<(usize, usize)> {
        match self {
            Self::Picture(mask) => Some((mask.rows, mask.cols)),
            _ => None,
        }
    }

    pub fn mask(&self, (rows, cols): (usize, usize)) -> Mask {
        let outline = match self {
            Self::Picture(mask) => return mask.clone(),
            Self::Rectangle => return Mask { rows, cols, is_cell: vec![true; rows * cols] },
            Self::Circle => None,
            Self::Diamond => Some(DIAMOND),
            Self::Heart => Some(HEART),
            Self::Star => Some(STAR),
        };
        // The centre of a cell, in hundredths of the canvas's units.
        let centre = |index: usize, count: usize| {
            (2 * index as i64 + 1 - count as i64) * 10_000 / count as i64
        };
        let is_inside = |cell: usize| {
            let (x, y) = (centre(cell % cols, cols).abs(), centre(cell / cols, rows));
            outline.map_or(x * x + y * y <= 10_000 * 10_000, |outline| encloses(outline, x, y))
        };
        let mut mask = Mask { rows, cols, is_cell: (0..rows * cols).map(is_inside).collect() };
        mask.reach_the_edges();
        mask
    }
}

/// Whether a ray to the right of the point crosses the outline an odd number of times.
fn encloses(outline: &[(i64, i64)], x: i64, y: i64) -> bool {
    let crosses = |edge: &&[(i64, i64)]| {
        let [(x1, y1), (x2, y2)] = [edge[0], edge[1]].map(|(x, y)| (x * 100, y * 100));
        (y1 > y) != (y2 > y) && x <= x1 + (x2 - x1) * (y - y1) / (y2 - y1)
    };
    outline.windows(2).filter(crosses).count() % 2 == 1
}

impl Mask {
    /// A text picture in which `#` is a cell. The blank margin round it is left out.
    pub fn from_picture(lines: &[String]) -> Option<Self> {
        let first = lines.iter().position(|line| line.contains('#'))?;
        let lines = &lines[first..=lines.iter().rposition(|line| line.contains('#'))?];
        let places = |line: &String| {
            line.chars().enumerate().filter(|&(_, c)| c == '#').map(|(i, _)| i).collect()
        };
        let places: Vec<Vec<usize>> = lines.iter().map(places).collect();
        let (left, right) = (*places.iter().flatten().min()?, *places.iter().flatten().max()?);
        let (rows, cols) = (places.len(), right + 1 - left);
        let row = |places: &Vec<usize>| {
            (left..=right).map(|col| places.binary_search(&col).is_ok()).collect::<Vec<_>>()
        };
        (rows.max(cols) <= super::LARGEST_SIDE).then(|| Self {
            rows,
            cols,
            is_cell: places.iter().flat_map(row).collect(),
        })
    }

    pub fn area(&self) -> usize {
        self.is_cell.iter().filter(|&&is_cell| is_cell).count()
    }

    fn has(&self, at: Position) -> bool {
        at.row < self.rows && at.col < self.cols && self.is_cell[at.row * self.cols + at.col]
    }

    /// The most letters that one word can have.
    pub fn longest_line(&self, directions: &[Direction]) -> usize {
        let cells = Position::all(self.rows, self.cols);
        let longest = |&direction: &Direction| {
            let starts = cells.clone().filter(|at| !self.has(at.step(direction.opposite(), 1)));
            starts
                .map(|at| (0..).take_while(|&count| self.has(at.step(direction, count))).count())
                .max()
        };
        directions.iter().filter_map(longest).max().unwrap_or(0)
    }

    /// A point may fall between cells. Then the outer row or column copies its neighbour, so that
    /// the grid is as large as was asked.
    fn reach_the_edges(&mut self) {
        let (rows, cols) = (self.rows, self.cols);
        if self.area() == 0 {
            self.is_cell.fill(true);
        }
        let mut extend = |lines: usize, length: usize, cell: &dyn Fn(usize, usize) -> usize| {
            let inward = (1..lines).map(|line| (line, line - 1));
            for (line, neighbour) in inward.clone().chain(inward.rev().map(|(a, b)| (b, a))) {
                if !(0..length).any(|place| self.is_cell[cell(line, place)]) {
                    (0..length).for_each(|place| {
                        self.is_cell[cell(line, place)] = self.is_cell[cell(neighbour, place)]
                    });
                }
            }
        };
        extend(rows, cols, &|row, col| row * cols + col);
        extend(cols, rows, &|col, row| row * cols + col);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_is_symmetric_and_touches_all_four_edges() {
        for shape in [Shape::Circle, Shape::Diamond, Shape::Heart, Shape::Star] {
            for (rows, cols) in (1..25).flat_map(|rows| [(rows, rows), (rows, 2), (rows, 31)]) {
                let mask = shape.mask((rows, cols));
                let lines: Vec<&[bool]> = mask.is_cell.chunks(cols).collect();
                assert!(
                    lines
                        .iter()
                        .all(|line| line.iter().eq(line.iter().rev()) && line.contains(&true))
                );
                assert!(lines.iter().any(|line| line[0]), "{shape:?} {rows}x{cols}");
            }
        }
    }

    #[test]
    fn a_picture_loses_its_margin() {
        let mask = Mask::from_picture(&["".into(), "  .#".into(), "  ##.".into()]).unwrap();
        assert_eq!((mask.cols, mask.is_cell), (2, vec![false, true, true, true]));
        assert_eq!(Mask::from_picture(&["no cells".into()]), None);
    }
}
