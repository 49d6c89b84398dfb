//! How a word may run, and the cells that a match takes.

use std::cmp::Ordering;
use std::fmt;

use super::geometry::{Direction, Place, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// In one of eight directions
    #[default]
    Straight,
    /// Straight, and on from the opposite edge
    Wrap,
    /// By steps up, down, left or right, turning anywhere
    Snake,
    /// By steps to any of the eight neighbours
    Boggle,
}

/// What stands before the rule's name in the keywords of a PDF of ours.
pub const RULE_KEYWORD: &str = "word_search --paths ";

impl Rule {
    pub const ALL: [Self; 4] = [Self::Straight, Self::Wrap, Self::Snake, Self::Boggle];

    pub fn name(self) -> &'static str {
        ["straight", "wrap", "snake", "boggle"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    pub fn turns(self) -> bool {
        matches!(self, Self::Snake | Self::Boggle)
    }

    pub fn directions(self) -> &'static [Direction] {
        use Direction::{E, N, S, W};
        if self == Self::Snake {
            &[N, E, S, W]
        } else {
            &Direction::ALL
        }
    }

    /// The cell one step on, in a grid of these rows and columns.
    #[inline]
    pub fn step(
        self,
        at: Position,
        direction: Direction,
        (rows, cols): (usize, usize),
    ) -> Option<Position> {
        let Position { row, col } = at.step(direction, 1);
        let round = |index: usize, count: usize| index.wrapping_add(count) % count;
        match self {
            _ if row < rows && col < cols => Some(Position { row, col }),
            Self::Wrap => Some(Position {
                row: round(row, rows),
                col: round(col, cols),
            }),
            _ => None,
        }
    }

    pub fn allows(self, path: &Path) -> bool {
        let wraps = path.runs().count() > 1;
        match self {
            Self::Straight => path.line().is_some(),
            Self::Wrap => !path.turns(),
            Self::Snake | Self::Boggle => {
                !wraps && path.steps().all(|step| self.directions().contains(&step))
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A start and its steps. A straight one stores no list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Path {
    Line(Place),
    /// Each cell and the step that leaves it. The last repeats the step before.
    Bent(Box<[(Position, Direction)]>),
}

impl From<Place> for Path {
    #[inline]
    fn from(place: Place) -> Self {
        Self::Line(place)
    }
}

impl Path {
    /// The path through these cells of a grid of this size, if some rule allows one.
    pub fn through(cells: &[Position], size: (usize, usize)) -> Option<Self> {
        let (&start, &end) = cells.first().zip(cells.last())?;
        if let Some(line) =
            Place::between(start, end).filter(|line| line.cells().eq(cells.iter().copied()))
        {
            return Some(Self::Line(line));
        }
        let leads = |rule: Rule, pair: &[Position], way: Direction| {
            rule.step(pair[0], way, size) == Some(pair[1])
        };
        let turning = cells.windows(2).map(|pair| {
            Direction::ALL
                .into_iter()
                .find(|&way| leads(Rule::Boggle, pair, way))
        });
        let steps: Vec<Direction> = turning.collect::<Option<_>>().or_else(|| {
            let mut ways = Direction::ALL.into_iter();
            Some(vec![ways.find(|&way| {
                cells.windows(2).all(|pair| leads(Rule::Wrap, pair, way))
            })?])
        })?;
        let steps = steps
            .iter()
            .chain(std::iter::repeat(steps.last()?))
            .copied();
        Some(Self::Bent(cells.iter().copied().zip(steps).collect()))
    }

    /// So many cells that run one way, and on from the opposite edge.
    pub fn wrapped(line: Place, size: (usize, usize)) -> Self {
        if line.end().row < size.0 && line.end().col < size.1 {
            return Self::Line(line);
        }
        let cells = std::iter::successors(Some(line.start), |&at| {
            Rule::Wrap.step(at, line.direction, size)
        });
        Self::Bent(
            cells
                .take(line.len)
                .map(|at| (at, line.direction))
                .collect(),
        )
    }

    #[inline]
    pub fn line(&self) -> Option<Place> {
        if let Self::Line(place) = self {
            Some(*place)
        } else {
            None
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Line(place) => place.len,
            Self::Bent(cells) => cells.len(),
        }
    }

    /// A cell by its index, and the step that leaves it.
    #[inline]
    pub fn at(&self, index: usize) -> (Position, Direction) {
        match self {
            Self::Line(place) => (place.start.step(place.direction, index), place.direction),
            Self::Bent(cells) => cells[index],
        }
    }

    #[inline]
    pub fn start(&self) -> Position {
        self.at(0).0
    }

    pub fn end(&self) -> Position {
        self.at(self.len() - 1).0
    }

    /// Its first step.
    #[inline]
    pub fn direction(&self) -> Direction {
        self.at(0).1
    }

    /// A cell to centre a window on. Of a long path, it is near the start.
    pub fn middle(&self) -> Position {
        self.at((self.len() / 2).min(8)).0
    }

    #[inline]
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Position> + Clone {
        (0..self.len()).map(|index| self.at(index).0)
    }

    pub fn steps(&self) -> impl Iterator<Item = Direction> + Clone {
        (1..self.len()).map(|index| self.at(index - 1).1)
    }

    pub fn turns(&self) -> bool {
        self.line().is_none() && self.steps().any(|step| step != self.direction())
    }

    /// Its one direction, or every step if it turns.
    pub fn course(&self) -> String {
        let steps: Vec<&str> = self.steps().map(Direction::name).collect();
        if self.turns() {
            steps.join(" ")
        } else {
            self.direction().name().into()
        }
    }

    /// Its cells, parted where it leaves an edge.
    pub fn runs(&self) -> impl Iterator<Item = Vec<Position>> {
        let mut cells = (0..self.len()).map(|index| self.at(index)).peekable();
        std::iter::from_fn(move || {
            let first = cells.next()?;
            let follow = |&(at, step): &(Position, Direction)| {
                cells.next_if(|next| next.0 == at.step(step, 1))
            };
            Some(
                std::iter::successors(Some(first), follow)
                    .map(|cell| cell.0)
                    .collect(),
            )
        })
    }

    /// The same cells, from the other end.
    pub fn reversed(&self) -> Self {
        let back = |index: usize| (self.at(index).0, self.at(index.max(1) - 1).1.opposite());
        self.line().map_or_else(
            || Self::Bent((0..self.len()).rev().map(back).collect()),
            |line| line.reversed().into(),
        )
    }

    /// The same cells, from the end that comes first in reading order.
    pub fn in_reading_order(&self) -> Self {
        match self.line() {
            Some(line) => line.in_reading_order().into(),
            None if self.end() < self.start() => self.reversed(),
            None => self.clone(),
        }
    }

    /// Whether `inner` lies on consecutive cells of this path.
    pub fn covers(&self, inner: &Self) -> bool {
        if let (Some(line), Some(inner)) = (self.line(), inner.line()) {
            return line.covers(inner);
        }
        let mut indexes = inner
            .cells()
            .map(|at| self.cells().position(|own| own == at));
        let span = indexes.try_fold((usize::MAX, 0), |(low, high), index| {
            Some((low.min(index?), high.max(index?)))
        });
        span.is_some_and(|(low, high)| high - low + 1 == inner.len())
    }
}

/// By start, then by direction clockwise from north.
impl Ord for Path {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |path: &Self| (path.at(0), path.len());
        rank(self)
            .cmp(&rank(other))
            .then_with(|| self.steps().cmp(other.steps()))
    }
}

impl PartialOrd for Path {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.start(), self.course())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(cells: &str) -> Option<Path> {
        Path::through(
            &cells
                .split(' ')
                .map(|at| Position::parse(at).unwrap())
                .collect::<Vec<_>>(),
            (4, 5),
        )
    }

    #[test]
    fn each_rule_allows_its_own_paths() {
        for (cells, written, rules) in [
            ("1,1 1,2 1,3", "1,1 E", "straight wrap snake boggle"),
            ("1,1 2,2", "1,1 SE", "straight wrap boggle"),
            ("3,5 4,1 1,2", "3,5 SE", "wrap"),
            ("1,1 1,2 2,2", "1,1 E S", "snake boggle"),
            ("1,1 1,2 2,1", "1,1 E SW", "boggle"),
        ] {
            let path = path(cells).unwrap();
            let allowing: Vec<&str> = Rule::ALL
                .into_iter()
                .filter(|rule| rule.allows(&path))
                .map(Rule::name)
                .collect();
            assert_eq!(
                (path.to_string().as_str(), allowing.join(" ").as_str()),
                (written, rules)
            );
            assert_eq!(path.reversed().reversed(), path);
        }
        assert_eq!(path("1,1 1,3"), None);
    }

    #[test]
    fn a_path_covers_only_its_consecutive_cells() {
        let long = path("1,1 1,2 2,2 2,1").unwrap();
        assert!(long.covers(&path("2,1 2,2 1,2").unwrap()));
        assert!(!long.covers(&path("1,1 2,1").unwrap()));
        assert_eq!(size_of::<Path>(), size_of::<Place>());
    }
}
