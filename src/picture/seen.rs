//! A line of text as the network saw it, and how well some letters fit it.
//!
//! The network gives each narrow column of a line its chances of being each letter or a blank. A
//! run's likelihood is the sum over all the ways to spread its letters across the columns. That sum
//! grows a letter at a time, so a ray through the grid is dropped as soon as it stops fitting.

use std::ops::Range;

/// The network's first classes. `MARK` is any other punctuation, a bullet or a tick box.
const BLANK: usize = 0;
pub const SPACE: usize = 1;
pub const COMMA: usize = 2;
pub const COLON: usize = 3;
pub const MARK: usize = 4;

pub struct Seen {
    /// For each column, the chance of each class.
    pub columns: Vec<Vec<f32>>,
    /// The likeliest reading: each class, and the column where it is clearest.
    pub read: Vec<(usize, usize)>,
}

impl Seen {
    pub fn new(columns: Vec<Vec<f32>>) -> Self {
        let likeliest = |column: &Vec<f32>| {
            (0..column.len())
                .max_by(|&a, &b| column[a].total_cmp(&column[b]))
                .unwrap_or(BLANK)
        };
        let all: Vec<(usize, usize)> = columns.iter().map(likeliest).zip(0..).collect();
        let clearest = |same: &[(usize, usize)]| {
            same.iter()
                .copied()
                .max_by(|a, b| columns[a.1][a.0].total_cmp(&columns[b.1][b.0]))
        };
        let read = all
            .chunk_by(|a, b| a.0 == b.0)
            .filter_map(clearest)
            .filter(|&(class, _)| class != BLANK)
            .collect();
        Self { columns, read }
    }

    pub fn letters(&self, span: Range<usize>) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.read[span]
            .iter()
            .copied()
            .filter(|&(class, _)| class > MARK)
    }

    pub fn unclear(&self, span: Range<usize>) -> usize {
        self.letters(span)
            .filter(|&(class, column)| self.columns[column][class] < 0.9)
            .count()
    }

    /// The spans of `read` between spaces and marks.
    pub fn words(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let spans = self.read.split(|&(class, _)| class <= MARK).map(|word| {
            start += word.len() + 1;
            start - word.len() - 1..start - 1
        });
        spans.filter(|span| !span.is_empty()).collect()
    }

    /// The columns from just after what comes before `span` to just before what follows it.
    pub fn columns_of(&self, span: &Range<usize>) -> Range<usize> {
        let start = span
            .start
            .checked_sub(1)
            .map_or(0, |before| self.read[before].1 + 1);
        start
            ..self
                .read
                .get(span.end)
                .map_or(self.columns.len(), |after| after.1)
    }
}

/// How likely the letters so far are to end at each column, on their last letter or on a blank.
#[derive(Clone)]
pub struct Prefix(Vec<[f32; 2]>);

impl Prefix {
    pub fn empty(blanks: &[f32]) -> Self {
        let after = blanks.iter().scan(1.0, |chance, blank| {
            *chance *= blank;
            Some([0.0, *chance])
        });
        Self([[0.0, 1.0]].into_iter().chain(after).collect())
    }

    /// With one more letter, which has these chances. A double letter needs a blank in between.
    pub fn then(&self, letter: &[f32], blanks: &[f32], is_double: bool) -> Self {
        let mut next = vec![[0.0; 2]; self.0.len()];
        for (column, (letter, blank)) in letter.iter().zip(blanks).enumerate() {
            let ([was_on, was_after], [on, after]) = (self.0[column], next[column]);
            let entering = was_after + was_on * if is_double { 0.02 } else { 1.0 };
            // Below this nothing counts, and the processor's arithmetic turns slow.
            next[column + 1] = [(on + entering) * letter, (on + after) * blank]
                .map(|chance| if chance < 1e-20 { 0.0 } else { chance });
        }
        Self(next)
    }

    /// Whether the last letter is likelier than `least` at some column.
    pub fn is_above(&self, least: f32) -> bool {
        self.0.iter().any(|[on, _]| *on > least)
    }

    pub fn whole(&self) -> f32 {
        self.0.last().map_or(0.0, |[on, after]| on + after)
    }
}
