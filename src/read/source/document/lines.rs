//! The rows or the columns of a tab: which are hidden, and which only space out a grid.

use std::collections::BTreeMap;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// In points. A row or column under this has no room for a letter.
const THIN: f64 = 10.0;

/// Runs of lines, in order, each with the number of lines up to its end.
#[derive(Default)]
struct Runs(Vec<(Range<usize>, usize)>);

impl Runs {
    fn add(&mut self, run: Range<usize>) {
        let (end, count) = self
            .0
            .last()
            .map_or((0, 0), |(last, count)| (last.end, *count));
        let run = run.start.max(end)..run.end;
        if !run.is_empty() {
            self.0.push((run.clone(), count + run.len()));
        }
    }

    fn count_before(&self, line: usize) -> usize {
        let begun = &self.0[..self.0.partition_point(|(run, _)| run.start < line)];
        begun
            .last()
            .map_or(0, |(run, count)| count - run.end.saturating_sub(line))
    }

    fn covers(&self, lines: Range<usize>) -> bool {
        self.count_before(lines.end) - self.count_before(lines.start) == lines.len()
    }
}

#[derive(Default)]
pub struct Lines {
    hidden: Runs,
    /// The hidden ones too.
    thin: Runs,
}

impl Lines {
    /// Runs come in order. `points` is their height or width, if the file gives it.
    pub fn describe(&mut self, run: Range<usize>, points: Option<f64>, is_hidden: bool) {
        if is_hidden || points == Some(0.0) {
            self.hidden.add(run.clone());
        }
        if is_hidden || points.is_some_and(|points| points < THIN) {
            self.thin.add(run);
        }
    }

    /// Where it stands once the hidden ones have closed up, unless it is one of them.
    pub fn shown(&self, line: usize) -> Option<usize> {
        let is_hidden = self.hidden.covers(line..line.saturating_add(1));
        (!is_hidden).then(|| line - self.hidden.count_before(line))
    }

    /// A spacer is thin and empty, with single letters on both sides. A thin line between a grid
    /// and its words is none, and still parts them. `cells` are the line and text of those seen.
    pub fn hide_spacers<'t>(&mut self, cells: impl Iterator<Item = (usize, &'t str)>) {
        if self.thin.0.is_empty() {
            return;
        }
        let mut has_letter = BTreeMap::<usize, bool>::new();
        for (line, text) in cells {
            *has_letter.entry(line).or_default() |= is_one_letter(text);
        }
        let mut runs: Vec<_> = self.hidden.0.drain(..).map(|(run, _)| run).collect();
        for (before, after) in has_letter.keys().zip(has_letter.keys().skip(1)) {
            let gap = before + 1..*after;
            if has_letter[before] && has_letter[after] && self.thin.covers(gap.clone()) {
                runs.push(gap);
            }
        }
        runs.sort_by_key(|run| run.start);
        runs.into_iter().for_each(|run| self.hidden.add(run));
    }
}

fn is_one_letter(text: &str) -> bool {
    text.trim().graphemes(true).nth(1).is_none()
}
