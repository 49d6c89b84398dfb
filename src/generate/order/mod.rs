//! What the user asks for, which may be many puzzles from many lists: the words, the level and the
//! size of each.

mod hands;

use super::{BadRequest, Failure, Generated, Generator, Level, Request, Shape};
use crate::base::progress::Progress;
use crate::text::{self, Theme, WordList};
use hands::Dealt;

/// The streams of a seed that choose words. Those below it place them.
const PICKING: u64 = 1 << 32;

/// The words of one puzzle, or of several that differ only by chance.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub title: Option<String>,
    pub words: WordList,
    /// To be printed under the puzzle.
    pub note: Option<String>,
    pub is_theme: bool,
    pub own: OwnSettings,
}

/// What one list of a book says of its puzzle, in place of what the order says of all.
#[derive(Clone, Debug, Default)]
pub struct OwnSettings {
    pub level: Option<Level>,
    pub size: Option<(usize, usize)>,
    pub shape: Option<Shape>,
    pub message: Option<String>,
    pub instructions: Option<String>,
}

impl From<Theme> for List {
    fn from(theme: Theme) -> Self {
        Self {
            title: Some(theme.title().into()),
            words: theme.words(),
            is_theme: true,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Order {
    pub lists: Vec<List>,
    /// How many puzzles each list makes.
    pub copies: usize,
    /// How many of a list's words each puzzle takes.
    pub pick: Option<usize>,
    /// The puzzles rise through these in equal parts.
    pub levels: Vec<Level>,
    /// Whether lists of all lengths share one size of grid, as themes and picked words always do.
    pub is_book: bool,
    /// All but the words. With no directions, the level's are used.
    pub request: Request,
}

/// Which of an order's puzzles this is.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    /// From 0.
    pub index: usize,
    pub list: &'a List,
    pub level: Level,
}

impl Slot<'_> {
    fn could_share_a_size(&self, other: &Self) -> bool {
        let is_usual = |list: &List| list.own.size.is_none() && list.own.shape.is_none();
        let are_alike =
            std::ptr::eq(self.list, other.list) || is_usual(self.list) && is_usual(other.list);
        self.level == other.level && are_alike
    }
}

/// The side of the largest grid that the page has room for, beside these words.
pub type Room<'a> = &'a (dyn Fn(Slot, &WordList) -> usize + Sync);

#[derive(Debug, thiserror::Error)]
pub enum Unmade {
    #[error("{0}{1}")]
    Bad(String, BadRequest),
    #[error("{0}{1}")]
    Failed(String, Box<Failure>),
}

/// The puzzles that are made from one hand of words.
struct Job {
    name: String,
    generator: Generator,
    copies: usize,
}

impl Job {
    /// An open size starts from `least`, and is fixed at `most` a side if it would start above it.
    fn puzzles(
        &mut self,
        least: (usize, usize),
        most: Option<usize>,
        progress: &Progress,
    ) -> Result<Vec<Generated>, Unmade> {
        let given_size = self.generator.request.size;
        self.generator.request.least_size = least;
        let (rows, cols) = self.generator.first_size();
        if let Some(most) = most.filter(|&most| rows.max(cols) > most) {
            self.generator.request.size = Some((most, most));
        }
        let made = self.generator.puzzles(self.copies, progress);
        self.generator.request.size = given_size;
        made.map_err(|failure| Unmade::Failed(self.name.clone(), failure.into()))
    }
}

fn larger(a: (usize, usize), b: (usize, usize)) -> (usize, usize) {
    (a.0.max(b.0), a.1.max(b.1))
}

impl Order {
    pub fn count(&self) -> usize {
        self.lists.len() * self.copies
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        (0..self.count()).map(|index| {
            let list = &self.lists[index / self.copies];
            let rising = self.levels[index * self.levels.len() / self.count()];
            Slot {
                index,
                list,
                level: list.own.level.unwrap_or(rising),
            }
        })
    }

    /// A puzzle for each slot.
    pub fn make(&self, room: Option<Room>, progress: &Progress) -> Result<Vec<Generated>, Unmade> {
        progress.start(self.count() as u64);
        let (mut puzzles, mut dealt) = (Vec::new(), Dealt::default());
        if self.request.no_filler && self.lists.iter().all(|list| self.is_dealt(list)) {
            return self
                .slots()
                .map(|slot| self.cover_with_any_hand(slot, &mut dealt, progress))
                .collect();
        }
        for slots in self
            .slots()
            .collect::<Vec<_>>()
            .chunk_by(Slot::could_share_a_size)
        {
            let given = self.given_size(slots[0].list);
            let most = room
                .filter(|_| given.is_none() && !self.request.no_filler)
                .map(|room| self.side_on_page(slots, room, dealt.clone()));
            let size = given.or(most.map(|side| (side, side)));
            let hands: Vec<WordList> = slots
                .iter()
                .map(|&slot| self.deal(slot, size, room, &mut dealt))
                .collect();
            // Words that need a larger grid get it, and the page then says what would fit.
            puzzles.extend(match self.make_level(slots, &hands, most, progress) {
                Err(Unmade::Failed(..)) if most.is_some() => {
                    self.make_level(slots, &hands, None, progress)
                }
                made => made,
            }?);
        }
        Ok(puzzles)
    }

    fn shape<'a>(&'a self, list: &'a List) -> &'a Shape {
        list.own.shape.as_ref().unwrap_or(&self.request.shape)
    }

    pub fn given_size(&self, list: &List) -> Option<(usize, usize)> {
        self.shape(list)
            .size()
            .or(list.own.size)
            .or(self.request.size)
    }

    /// Of all the puzzles together, before any is made. An open size has about two for each letter.
    pub fn likely_cells(&self) -> usize {
        let of_list = |list: &List| match self.given_size(list) {
            Some((rows, cols)) => rows * cols,
            None => {
                let count = self.pick.or(list.is_theme.then_some(Level::Easy.share().0));
                let words = list.words.iter().take(count.unwrap_or(usize::MAX));
                words.map(text::letter_count).sum::<usize>()
                    * if self.request.no_filler { 1 } else { 2 }
            }
        };
        self.lists.iter().map(of_list).sum::<usize>() * self.copies
    }

    pub fn has_several_levels(&self) -> bool {
        let level = |list: &List| list.own.level.or(self.levels.first().copied());
        self.levels.len() > 1
            || self
                .lists
                .array_windows()
                .any(|[a, b]| level(a) != level(b))
    }

    fn is_dealt(&self, list: &List) -> bool {
        list.is_theme || self.pick.is_some()
    }

    /// Every list must fit, but a theme can give up words to have the side that suits most.
    fn side_on_page(&self, slots: &[Slot], room: Room, mut dealt: Dealt) -> usize {
        let (mut sides, mut wanted) = (Vec::new(), 1);
        for &slot in slots {
            let hand = self.deal(slot, None, Some(room), &mut dealt);
            let size = Generator::new(self.request_for(slot, &hand))
                .map_or((0, 0), |own| own.first_size());
            sides.push(room(slot, &hand).max(1));
            wanted = wanted.max(size.0).max(size.1);
        }
        sides.sort_unstable();
        sides[if slots[0].list.is_theme && self.pick.is_none() {
            sides.len() / 2
        } else {
            0
        }]
        .min(wanted)
    }

    fn make_level(
        &self,
        slots: &[Slot],
        hands: &[WordList],
        most: Option<usize>,
        progress: &Progress,
    ) -> Result<Vec<Generated>, Unmade> {
        let is_uniform = (self.is_book || self.is_dealt(slots[0].list))
            && slots.len() > 1
            && !self.request.is_message_exact
            && !self.request.no_filler;
        // The copies of a list that is not dealt out are made together, so that no two are alike.
        let batches = slots.chunk_by(|a, b| std::ptr::eq(a.list, b.list) && !self.is_dealt(a.list));
        let mut jobs = Vec::new();
        for batch in batches {
            let first = batch[0];
            let request = self.request_for(first, &hands[first.index - slots[0].index]);
            let name = self.name_in_errors(first.list);
            match Generator::new(request) {
                Ok(generator) => jobs.push(Job {
                    name,
                    generator,
                    copies: batch.len(),
                }),
                Err(bad) => return Err(Unmade::Bad(name, bad)),
            }
        }
        let mut least = (0, 0);
        if is_uniform {
            least = jobs
                .iter()
                .map(|job| job.generator.first_size())
                .fold(least, larger);
        }
        loop {
            let mut puzzles = Vec::new();
            for job in &mut jobs {
                puzzles.extend(job.puzzles(least, most, progress)?);
            }
            let sizes = puzzles
                .iter()
                .map(|puzzle| (puzzle.grid.rows, puzzle.grid.cols));
            let largest = sizes.fold(least, larger);
            if !is_uniform || largest == least {
                return Ok(puzzles);
            }
            least = largest;
        }
    }

    /// `[Pets]: `, where there are several lists to tell apart.
    fn name_in_errors(&self, list: &List) -> String {
        match &list.title {
            Some(title) if self.lists.len() > 1 => format!("[{title}]: "),
            _ => String::new(),
        }
    }

    pub fn request_for(&self, Slot { index, level, list }: Slot, words: &WordList) -> Request {
        let mut request = Request {
            words: words.clone(),
            size: list.own.size.or(self.request.size),
            shape: self.shape(list).clone(),
            message: list
                .own
                .message
                .as_ref()
                .unwrap_or(&self.request.message)
                .clone(),
            ..self.request.clone()
        };
        request.seed = request
            .seed
            .wrapping_add((index as u64).wrapping_mul(PICKING));
        request.turning = level.turning();

        if request.rule.turns() {
            request.directions = request.rule.directions().into();
        } else if request.directions.is_empty() || list.own.level.is_some() {
            request.directions = level.directions(request.words.is_right_to_left());
        }
        request.directions.sort_unstable();
        request.directions.dedup();
        request
    }
}
