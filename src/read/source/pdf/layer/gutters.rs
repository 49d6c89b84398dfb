//! Cuts a page's lone letters into clusters, along the empty strips between them. The widest strip
//! goes first, so each cluster is then measured by its own pitch.

use super::cluster::{Axis, Bounds, Cluster};
use crate::read::source::pdf::glyph::Glyph;

/// In pitches: a shorter step is to a neighbour, and a step this near to a whole number is in step.
const SHORTEST_GUTTER: f32 = 1.5;
const SLACK: f32 = 0.1;
/// Letters that are not centred in their columns stray more than baselines do.
const SLACK_ACROSS: f32 = 0.3;
/// Empty rows or columns inside one shape, on a page that is not ours.
const MOST_EMPTY_LINES: f32 = 3.0;
/// In cells. A cluster with such sides may be a puzzle, and with the larger ones it surely is.
const SIDE_OF_A_PUZZLE: usize = 5;
const SIDE_OF_A_SURE_PUZZLE: usize = 8;
/// The pitch of two rows or columns is at most so many times the pitch along them.
const LOOSEST_PAIR: f32 = 2.0;
/// Keeps the time linear on a page of scattered letters.
const MOST_CUTS_DEEP: usize = 24;

/// `words` are the page's other pieces, from the top.
pub fn clusters<'a>(all: Cluster<'a>, words: &[&Glyph]) -> Vec<Cluster<'a>> {
    let (mut open, mut done) = (vec![(all, 0)], Vec::new());
    while let Some((cluster, depth)) = open.pop() {
        match (depth < MOST_CUTS_DEEP)
            .then(|| cut(&cluster, words))
            .flatten()
        {
            Some(parts) => open.extend(parts.map(|part| (part, depth + 1))),
            None => done.push(cluster),
        }
    }
    done
}

struct Gutter {
    axis: Axis,
    /// The middles of the letters on either side.
    from: f32,
    to: f32,
    pitch: f32,
}

fn cut<'a>(cluster: &Cluster<'a>, words: &[&Glyph]) -> Option<[Cluster<'a>; 2]> {
    let (own_pitch, mut gutters) = (cluster.own_pitch(), Vec::new());
    for (axis, other) in [(Axis::Down, Axis::Across), (Axis::Across, Axis::Down)] {
        // One or two rows say nothing of their pitch.
        let pitch = own_pitch.unwrap_or_else(|| match cluster.steps(axis).len() {
            ..2 => LOOSEST_PAIR * cluster.pitch(other).max(cluster.size()),
            _ => cluster.pitch(axis),
        });
        let mut middles: Vec<f32> = cluster.glyphs().map(|glyph| axis.middle(glyph)).collect();
        middles.sort_by(f32::total_cmp);
        let all = middles.windows(2).map(|pair| Gutter {
            axis,
            from: pair[0],
            to: pair[1],
            pitch,
        });
        gutters.extend(all.filter(|gutter| gutter.to - gutter.from > SHORTEST_GUTTER * pitch));
    }
    gutters.sort_by(|a, b| (b.to - b.from).total_cmp(&(a.to - a.from)));
    gutters.iter().take(MOST_CUTS_DEEP).find_map(|gutter| {
        let (before, after) = cluster
            .cells()
            .partition(|cell| gutter.axis.middle(cell.glyph) <= gutter.from);
        let parts = [before, after].map(Cluster::new);
        let is_in_gutter = |word| (gutter.from..gutter.to).contains(&gutter.axis.middle(word));
        let is_cut = Bounds::of(cluster.glyphs())
            .overlaps(words)
            .any(is_in_gutter)
            || own_pitch.is_none() && !gutter.is_inside_a_shape(&parts);
        is_cut.then_some(parts)
    })
}

impl Gutter {
    fn is_inside_a_shape(&self, parts: &[Cluster; 2]) -> bool {
        let steps = (self.to - self.from) / self.pitch;
        let empty_lines = steps.round() - 1.0;
        let has_side = |part: &Cluster, side: usize| part.rows.len().min(part.width()) >= side;
        let both_have = |side: usize| parts.iter().all(|part| has_side(part, side));
        let are_puzzles = match parts.each_ref().map(Cluster::is_full) {
            [true, true] if empty_lines < 2.0 => both_have(SIDE_OF_A_SURE_PUZZLE),
            [false, false] => empty_lines >= 2.0 && both_have(SIDE_OF_A_PUZZLE),
            // A whole rectangle has no outlying parts.
            _ => parts
                .iter()
                .any(|part| part.is_full() && has_side(part, SIDE_OF_A_PUZZLE)),
        };
        let slack = if self.axis == Axis::Across {
            SLACK_ACROSS
        } else {
            SLACK
        };
        (steps - steps.round()).abs() < slack && empty_lines <= MOST_EMPTY_LINES && !are_puzzles
    }
}
