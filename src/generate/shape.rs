//! Which positions of the grid are cells. Outlines are whole-number polygons, since floating point
//! could differ between platforms.

use crate::puzzle::{Direction, Position};

const BUILT_IN: &str = include_str!("shapes.txt");

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Rectangle,
    /// Its parts, as `shapes.txt` has them.
    Drawn(&'static str),
    /// Scaled to the grid.
    Image(Mask),
    /// It sets the size.
    Exact(Mask),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    pub rows: usize,
    pub cols: usize,
    /// In reading order.
    pub is_cell: Vec<bool>,
}

impl Shape {
    pub fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        let lines = BUILT_IN.lines().filter(|line| !line.starts_with('#'));
        lines
            .filter_map(|line| line.split_once(':'))
            .map(|(name, parts)| (name, Self::Drawn(parts)))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::built_in()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, shape)| shape)
    }

    /// The size, if the shape sets it.
    pub fn size(&self) -> Option<(usize, usize)> {
        match self {
            Self::Exact(mask) => Some((mask.rows, mask.cols)),
            _ => None,
        }
    }

    /// Its own proportions, with this long side.
    pub fn scaled(&self, side: usize) -> (usize, usize) {
        let Self::Image(Mask { rows, cols, .. }) = self else {
            return (side, side);
        };
        (
            (side * rows).div_ceil(*rows.max(cols)),
            (side * cols).div_ceil(*rows.max(cols)),
        )
    }

    /// The least side at which it can be recognised.
    pub fn least_side(&self) -> usize {
        match self {
            Self::Drawn(parts) if parts.contains(';') || parts.len() > 80 => 19,
            Self::Drawn(_) => 13,
            Self::Image(_) => 19,
            _ => 10,
        }
    }

    pub fn mask(&self, (rows, cols): (usize, usize)) -> Mask {
        let cells = Position::all(rows, cols);
        let is_cell = match self {
            Self::Exact(mask) => return mask.clone(),
            Self::Rectangle => vec![true; rows * cols],
            Self::Drawn(parts) => {
                let parts: Vec<Part> = parts.split(';').map(Part::new).collect();
                // The centre of a cell, in hundredths of the canvas's units.
                let centre = |index: usize, count: usize| {
                    (2 * index as i64 + 1 - count as i64) * 10_000 / count as i64
                };
                let top_part = |at: Position| {
                    parts
                        .iter()
                        .rfind(|part| part.holds(centre(at.col, cols), centre(at.row, rows)))
                };
                cells
                    .map(|at| top_part(at).is_some_and(|part| !part.is_cut))
                    .collect()
            }
            Self::Image(image) => {
                let is_dark = |at: Position, part: Position| {
                    image.has(Position {
                        row: (6 * at.row + 2 * part.row + 1) * image.rows / (6 * rows),
                        col: (6 * at.col + 2 * part.col + 1) * image.cols / (6 * cols),
                    })
                };
                cells
                    .map(|at| {
                        Position::all(3, 3)
                            .filter(|&part| is_dark(at, part))
                            .count()
                            >= 4
                    })
                    .collect()
            }
        };
        let mut mask = Mask {
            rows,
            cols,
            is_cell,
        };
        mask.reach_the_edges();
        mask
    }
}

struct Part {
    text: &'static str,
    is_cut: bool,
    points: Vec<(i64, i64)>,
}

impl Part {
    fn new(text: &'static str) -> Self {
        let numbers: Vec<i64> = text
            .split(' ')
            .filter_map(|number| number.parse().ok())
            .collect();
        let mut points: Vec<(i64, i64)> = numbers
            .chunks_exact(2)
            .map(|pair| (pair[0], pair[1]))
            .collect();
        if text.contains("whole") {
            points.push(points[0]);
        }
        Self {
            text,
            is_cut: text.contains("cut"),
            points,
        }
    }

    fn holds(&self, x: i64, y: i64) -> bool {
        match self.points[..] {
            [centre, (wide, high)] => {
                ((x - 100 * centre.0) * high).pow(2) + ((y - 100 * centre.1) * wide).pow(2)
                    <= (100 * wide * high).pow(2)
            }
            _ => encloses(
                &self.points,
                if self.text.contains("half") {
                    x.abs()
                } else {
                    x
                },
                y,
            ),
        }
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
        let marked = |line: &String| {
            line.chars()
                .enumerate()
                .filter(|&(_, c)| c == '#')
                .map(|(i, _)| i)
                .collect()
        };
        let marked: Vec<Vec<usize>> = lines.iter().map(marked).collect();
        let (left, right) = (
            *marked.iter().flatten().min()?,
            *marked.iter().flatten().max()?,
        );
        let (rows, cols) = (marked.len(), right + 1 - left);
        let row = |marked: &Vec<usize>| {
            (left..=right)
                .map(|col| marked.binary_search(&col).is_ok())
                .collect::<Vec<_>>()
        };
        (rows.max(cols) <= super::LARGEST_SIDE).then(|| Self {
            rows,
            cols,
            is_cell: marked.iter().flat_map(row).collect(),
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
            let starts = cells
                .clone()
                .filter(|at| !self.has(at.step(direction.opposite(), 1)));
            starts
                .map(|at| {
                    (0..)
                        .take_while(|&count| self.has(at.step(direction, count)))
                        .count()
                })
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
                if !(0..length).any(|index| self.is_cell[cell(line, index)]) {
                    (0..length).for_each(|index| {
                        self.is_cell[cell(line, index)] = self.is_cell[cell(neighbour, index)]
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
    fn every_shape_touches_all_four_edges() {
        assert!(Shape::built_in().count() >= 20);
        for shape in Shape::built_in().map(|(_, shape)| shape) {
            for (rows, cols) in (1..25).flat_map(|rows| [(rows, rows), (rows, 2), (rows, 31)]) {
                let mask = shape.mask((rows, cols));
                let lines: Vec<&[bool]> = mask.is_cell.chunks(cols).collect();
                assert!(lines.iter().all(|line| line.contains(&true)));
                assert!(lines.iter().any(|line| line[0]), "{shape:?} {rows}x{cols}");
            }
        }
    }

    #[test]
    fn a_picture_loses_its_margin() {
        let mask = Mask::from_picture(&["".into(), "  .#".into(), "  ##.".into()]).unwrap();
        assert_eq!(
            (mask.cols, mask.is_cell),
            (2, vec![false, true, true, true])
        );
        assert_eq!(Mask::from_picture(&["no cells".into()]), None);
    }
}
