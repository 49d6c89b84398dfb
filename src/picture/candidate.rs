//! The grids that a lattice could be: its likeliest extent, and those that differ from it at an
//! edge. This says only how each looks. The list has the last word, in `verdict`.

use std::collections::BTreeSet;

use super::blobs::Blob;
use super::extent::{Extent, Key, beyond};
use super::geometry::{Point, percentile};
use super::lattice::Frame;
use super::lines::TextLine;
use super::outline::{self, Cells};
use super::survey::Survey;

/// In steps of the lattice: how much further out than its place a line of letters is looked for.
const OFFSETS: [f32; 5] = [0.0, 0.2, 0.4, 0.6, -0.2];
/// In steps: how far from there a letter's middle may be.
const ASTRAY: f32 = 0.22;

#[derive(Clone)]
pub struct Candidate<'a> {
    survey: Survey<'a>,
    extent: Extent,
    /// The edges, each by the step that leads out of it, beyond which the ink is accounted for.
    settled: BTreeSet<Key>,
}

/// Another candidate, and whether it looks better. If not, it must hold more words.
pub struct Proposal<'a> {
    pub candidate: Candidate<'a>,
    pub looks_better: bool,
}

/// The step that leads outwards from a cell.
fn outwards(frame: Frame, (down, across): Key) -> Point {
    frame.down * down as f32 + frame.across * across as f32
}

/// The step along the edge that `way` leads out of.
fn sideways(frame: Frame, (down, across): Key) -> Point {
    outwards(frame, (across.abs(), down.abs()))
}

impl<'a> Candidate<'a> {
    pub fn likeliest(survey: Survey<'a>) -> Self {
        let extent = outline::extent(&survey);
        Self {
            survey,
            extent,
            settled: BTreeSet::new(),
        }
    }

    pub fn cells(&self) -> Option<Cells<'a>> {
        outline::grid(&self.survey, &self.extent, &self.settled)
    }

    /// Settles each edge that has a frame beyond it, or the words of the list.
    pub fn settle(&mut self, text: &[TextLine]) {
        for (line, way) in self.extent.edges() {
            let keys: Vec<Key> = line.keys().collect();
            let outside = [1, 2]
                .into_iter()
                .flat_map(|steps| keys.iter().map(move |&key| beyond(key, way, steps)));
            let blobs = outside
                .filter_map(|key| Some(self.survey.cutter.lattice.members.get(&key)?.blob.centre));
            let is_listed = |&at: &Point| text.iter().any(|line| line.is_laid && line.covers(at));
            let is_the_list = blobs.clone().filter(is_listed).count() * 3 > blobs.count() * 2;
            if is_the_list || self.has_a_frame_beyond(&keys, way, 0.3) {
                self.settled.insert(way);
            }
        }
    }

    /// The largest rectangle with no gap. A list in step with the grid makes a ragged shape of it.
    pub fn without_gaps(&self) -> Option<Self> {
        let is_a_gap = |key: Key| outline::is_empty(&self.survey, key);
        self.extent.keys().find(|&key| is_a_gap(key))?;
        let ruin = -(self.extent.keys().count() as f32);
        let values = self
            .extent
            .keys()
            .map(|key| (key, if is_a_gap(key) { ruin } else { 1.0 }));
        let extent = Extent::best(&values.collect(), 0.0);
        Some(Self {
            extent,
            ..self.clone()
        })
    }

    /// Less the line at one of the four edges, if that is ornaments or lies outside a frame.
    pub fn without_a_line(&self, edge: usize) -> Option<Proposal<'a>> {
        let (line, way) = &self.extent.edges()[edge];
        let inner: Vec<Key> = line.keys().map(|key| beyond(key, *way, -1)).collect();
        if !self.survey.are_ornaments(&Vec::from_iter(line.keys()))
            && !self.has_a_frame_beyond(&inner, *way, 0.0)
        {
            return None;
        }
        let mut candidate = self.clone();
        candidate.extent.shift(*way, -1);
        Some(Proposal {
            candidate,
            looks_better: true,
        })
    }

    /// With the line of letters that stands beyond an edge, perhaps set apart or close to a border.
    /// `text` is what was read round the grid.
    pub fn with_a_line(&self, edge: usize, text: &[TextLine]) -> Option<Proposal<'a>> {
        let (line, way) = &self.extent.edges()[edge];
        let own: Vec<Key> = line.keys().collect();
        let (offset, letters) = self.letters_beyond(&own, *way, 1)?;
        let is_a_row = (way.0 != 0) == self.survey.cutter.turns.is_multiple_of(2);
        let is_text = is_part_of_text(&letters, text, is_a_row);
        let mut candidate = self.clone();
        candidate.survey.adopt(letters);
        candidate.extent.shift(*way, 1);
        if offset > 0.0 {
            candidate.settled.insert(*way);
        }
        if !candidate.reads_as_a_line_of_cells(edge) {
            return None;
        }
        let looks_better = !is_text
            && !self.has_a_frame_beyond(&own, *way, offset)
            && self
                .letters_beyond(&own, *way, 2)
                .is_none_or(|(_, next)| !self.are_letters(next));
        Some(Proposal {
            candidate,
            looks_better,
        })
    }

    /// A letter for nearly every cell of `line`, so many `steps` out, and how much further they
    /// are.
    fn letters_beyond(
        &self,
        line: &[Key],
        way: Key,
        steps: i32,
    ) -> Option<(f32, Vec<(Key, Blob)>)> {
        let Survey { cutter, plane, .. } = &self.survey;
        let letter = |key: Key, offset: f32| {
            let mut frame = cutter.frame(key);
            frame.centre = frame.centre + outwards(frame, way) * (steps as f32 + offset);
            let blob = cutter.blob(frame, &cutter.window(plane, frame).glyph()?);
            (frame.distance(blob.centre) < ASTRAY).then_some((beyond(key, way, steps), blob))
        };
        let is_promising = |&offset: &f32| {
            let sample = [1, 2, 3].map(|quarter| line[line.len() * quarter / 4]);
            sample.into_iter().any(|key| letter(key, offset).is_some())
        };
        let at = |offset: f32| {
            (
                offset,
                line.iter()
                    .filter_map(|&key| letter(key, offset))
                    .collect::<Vec<_>>(),
            )
        };
        let best = OFFSETS
            .into_iter()
            .rev()
            .filter(is_promising)
            .map(at)
            .max_by_key(|(_, letters)| letters.len());
        best.filter(|(_, letters)| letters.len() * 3 >= line.len() * 2)
    }

    fn are_letters(&self, letters: Vec<(Key, Blob)>) -> bool {
        let (mut survey, keys) = (
            self.survey.clone(),
            Vec::from_iter(letters.iter().map(|own| own.0)),
        );
        survey.adopt(letters);
        survey.are_plain_letters(&keys)
    }

    /// Whether the line at an edge is clear letters, and no ruler.
    fn reads_as_a_line_of_cells(&self, edge: usize) -> bool {
        let keys: Vec<Key> = self.extent.edges()[edge].0.keys().collect();
        let digits = keys
            .iter()
            .filter(|&&key| self.survey.is_digit(key) == Some(true));
        let is_whole = keys
            .iter()
            .all(|&key| !outline::is_empty(&self.survey, key));
        is_whole
            && digits.count() * 3 < keys.len()
            && !self.are_in_order(&keys)
            && self.survey.are_plain_letters(&keys)
    }

    /// As a ruler's `A B C` are.
    fn are_in_order(&self, line: &[Key]) -> bool {
        let classes: Vec<usize> = line
            .iter()
            .filter_map(|key| self.survey.cells.get(key)?.likeliest())
            .collect();
        classes
            .windows(2)
            .filter(|two| two[0].abs_diff(two[1]) == 1)
            .count()
            * 2
            >= line.len()
    }

    /// Whether a ruled line runs outside `line` and none inside it, as none would in a table.
    fn has_a_frame_beyond(&self, line: &[Key], way: Key, offset: f32) -> bool {
        self.is_ruled(line, way, 0.3..0.7 + offset.max(0.0))
            && !self.is_ruled(line, way, -0.7..-0.3)
            && !self.has_other_paper_beyond(line, way, offset)
    }

    /// The edge of a dark band is no frame: the letters on it may be a row.
    fn has_other_paper_beyond(&self, line: &[Key], way: Key, offset: f32) -> bool {
        /// In greys.
        const PLAIN_DIFFERENCE: f32 = 70.0;
        let paper = |steps: f32| {
            let between_cells = |&key: &Key| {
                let frame = self.survey.cutter.frame(key);
                let along = sideways(frame, way) * 0.5;
                self.survey
                    .plane
                    .at(frame.centre + along + outwards(frame, way) * steps)
            };
            percentile(line.iter().map(between_cells), 0.5)
        };
        (paper(1.0 + offset) - paper(0.0)).abs() > PLAIN_DIFFERENCE
    }

    /// Whether ink runs all along `line`, somewhere in this range of steps outwards.
    fn is_ruled(&self, line: &[Key], way: Key, range: std::ops::Range<f32>) -> bool {
        /// Samples across the range, and places along each cell.
        const SAMPLES: usize = 16;
        const PLACES: [f32; 4] = [0.0, 0.25, 0.5, 0.75];
        /// In greys.
        const FAINTEST: f32 = 35.0;
        let has_ink = |key: Key, place: f32| {
            let frame = self.survey.cutter.frame(key);
            let start = frame.centre + sideways(frame, way) * place;
            let step = (range.end - range.start) / SAMPLES as f32;
            let at = |n: usize| start + outwards(frame, way) * (range.start + step * n as f32);
            let greys = (0..=SAMPLES).map(|n| self.survey.plane.at(at(n)));
            percentile(greys.clone(), 0.8) - percentile(greys, 0.0) > FAINTEST
        };
        let mut inner = line.iter().skip(1).take(line.len().saturating_sub(2));
        line.len() > 3 && inner.all(|&key| PLACES.into_iter().all(|place| has_ink(key, place)))
    }
}

/// Whether most of these letters begin or end the words of a list beside the grid, or, in a row,
/// are a title.
fn is_part_of_text(letters: &[(Key, Blob)], text: &[TextLine], is_a_row: bool) -> bool {
    /// Letters. A letter beside an ornament is read as two.
    const SHORTEST_WORD: usize = 3;
    let is_words = |line: &&TextLine| {
        let letters: String = line.text.matches(char::is_alphabetic).collect();
        let is_a_title = letters.contains("word") || crate::text::is_english(&letters);
        letters.chars().count() >= SHORTEST_WORD && (is_a_title || !is_a_row)
    };
    let is_in_words = |(_, blob): &&(Key, Blob)| {
        text.iter()
            .filter(is_words)
            .any(|line| line.covers(blob.centre))
    };
    letters.iter().filter(is_in_words).count() * 2 > letters.len()
}
