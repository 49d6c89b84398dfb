//! Walks a whole dictionary at once. Each node has a mask of the letters that may follow, and loses
//! a letter once every word that way is found, so a large grid is walked ever faster.

use super::field::{Field, SHARED_BIT};
use crate::base::parallel;
use crate::search::patterns::Spelling;
use crate::text::{Code, HOLE};

/// The limit of work, in steps, and what each cell of the grid adds to it.
const EFFORT: usize = 30_000_000;
const EFFORT_PER_CELL: usize = 3000;
/// Longer words are left to the walk that can tell a dead end from afar.
const LONGEST: usize = 32;
const CELLS_PER_THREAD: usize = 2000;

#[derive(Default)]
pub struct Walked {
    /// Each word, and its cells.
    pub found: Vec<(usize, Vec<usize>)>,
    /// The words that may still be there.
    pub unsettled: Vec<Spelling>,
}

#[derive(Clone, Default)]
struct Node {
    /// The letters that lead to a word not yet found.
    live: u64,
    /// The letters that it has children for. Those lie side by side, in the order of their bits.
    all: u64,
    first_child: u32,
    /// The spellings that end here, and are not yet found.
    ending: std::ops::Range<u32>,
    code: Code,
}

struct Trie<'a> {
    field: &'a Field,
    spellings: &'a [Spelling],
    nodes: Vec<Node>,
    /// The field's codes, with a hole for each cell of the path.
    free: Vec<Code>,
    path: Vec<usize>,
    effort: usize,
    found: Vec<(usize, Vec<usize>)>,
}

pub fn walk(field: &Field, spellings: Vec<Spelling>) -> Walked {
    let (mut short, unsettled): (Vec<Spelling>, _) = spellings
        .into_iter()
        .partition(|(_, codes)| codes.len() <= LONGEST);
    short.sort_unstable_by(|a, b| a.1.cmp(&b.1));
    let is_large = parallel::job_count(field.codes.len(), CELLS_PER_THREAD) > 1;
    // The words of one first letter have a trie to themselves, which stays in the processor's
    // cache.
    let groups: Vec<&[Spelling]> = short.chunk_by(|a, b| a.1[0] == b.1[0]).collect();
    let jobs = parallel::job_count(if is_large { groups.len() } else { 1 }, 1);
    let share = |job: usize| {
        let (mut walked, effort) = (
            Walked::default(),
            (EFFORT + EFFORT_PER_CELL * field.codes.len()) / jobs,
        );
        let mut trie = Trie {
            field,
            spellings: &[],
            nodes: Vec::new(),
            free: field.codes.clone(),
            path: Vec::new(),
            effort,
            found: Vec::new(),
        };
        for group in groups.iter().skip(job).step_by(jobs) {
            (trie.spellings, trie.nodes) = (group, vec![Node::default()]);
            trie.grow(0, 0..group.len(), 1);
            _ = field.cells[usize::from(group[0].1[0])]
                .iter()
                .any(|&cell| trie.enter(cell, 0));
            walked
                .unsettled
                .extend(group.iter().filter(|_| trie.effort == 0).cloned());
        }
        Walked {
            found: trie.found,
            ..walked
        }
    };
    parallel::map((0..jobs).collect(), share).into_iter().fold(
        Walked {
            found: Vec::new(),
            unsettled,
        },
        |mut all, mut own| {
            all.found.append(&mut own.found);
            all.unsettled.append(&mut own.unsettled);
            all
        },
    )
}

impl Trie<'_> {
    /// Fills the node for these spellings, which share their first `depth` letters.
    fn grow(&mut self, node: usize, range: std::ops::Range<usize>, depth: usize) {
        let spellings = &self.spellings[range.clone()];
        let ended = spellings.partition_point(|(_, codes)| codes.len() == depth);
        let groups = spellings[ended..].chunk_by(|a, b| a.1[depth] == b.1[depth]);
        let (first_child, mut all) = (self.nodes.len(), 0);
        for group in groups.clone() {
            all |= 1 << self.field.bits[usize::from(group[0].1[depth])];
            self.nodes.push(Node {
                code: group[0].1[depth],
                ..Node::default()
            });
        }
        // A hole ends the children that share a bit.
        self.nodes.extend((all >> SHARED_BIT == 1).then(|| Node {
            code: HOLE,
            ..Node::default()
        }));
        let ending = range.start as u32..(range.start + ended) as u32;
        self.nodes[node] = Node {
            live: all,
            all,
            first_child: first_child as u32,
            ending,
            code: self.nodes[node].code,
        };
        let mut start = range.start + ended;
        for (child, group) in (first_child..).zip(groups) {
            self.grow(child, start..start + group.len(), depth + 1);
            start += group.len();
        }
    }

    /// Walks on from a cell that holds the node's letter. True once all its words are found.
    fn enter(&mut self, cell: usize, node: usize) -> bool {
        self.path.push(cell);
        for spelling in std::mem::take(&mut self.nodes[node].ending) {
            self.found
                .push((self.spellings[spelling as usize].0, self.path.clone()));
        }
        if self.nodes[node].live & self.field.near[cell] != 0 && self.effort > 0 {
            self.effort -= 1;
            let own = std::mem::replace(&mut self.free[cell], HOLE);
            let Node {
                live,
                all,
                first_child,
                ..
            } = self.nodes[node];
            // As a mask, because a branch for each neighbour cannot be predicted.
            let is_live = |next: usize| live >> self.field.bits[usize::from(self.free[next])] & 1;
            let mut ways = self
                .field
                .neighbours(cell)
                .zip(0..)
                .fold(0, |ways, (next, way)| ways | is_live(next) << way);
            while ways != 0 {
                let next =
                    cell.wrapping_add_signed(self.field.steps[ways.trailing_zeros() as usize]);
                ways &= ways - 1;
                let (code, bit) = (
                    self.free[next],
                    self.field.bits[usize::from(self.free[next])],
                );
                let child = first_child as usize + (all & ((1 << bit) - 1)).count_ones() as usize;
                if bit == SHARED_BIT {
                    let mut sharing = self.nodes[child..]
                        .iter()
                        .take_while(|other| other.code != HOLE);
                    sharing
                        .position(|other| other.code == code)
                        .map(|index| self.enter(next, child + index));
                } else if self.is_worth_a_step(next, child) && self.enter(next, child) {
                    self.nodes[node].live &= !(1 << bit);
                }
            }
            self.free[cell] = own;
        }
        self.path.pop();
        self.nodes[node].live == 0
    }

    #[inline]
    fn is_worth_a_step(&self, cell: usize, node: usize) -> bool {
        let node = &self.nodes[node];
        node.live & self.field.near[cell] != 0 || !node.ending.is_empty()
    }
}
