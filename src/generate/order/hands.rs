//! Deals each puzzle a hand of a theme's or a long list's words.

use rustc_hash::FxHashMap;

use super::{List, Order, PICKING, Room, Slot, Unmade};
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::generate::{Failure, Generated, Generator, LARGEST_SIDE, Obstacle, Request, whole};
use crate::text::{self, WordList};

/// How often each word has been dealt.
pub type Dealt = FxHashMap<String, usize>;

impl Order {
    /// Some words go together far more easily than others, so a few hands get a short try each.
    pub(super) fn cover_with_any_hand(
        &self,
        slot: Slot,
        dealt: &mut Dealt,
        progress: &Progress,
    ) -> Result<Generated, Unmade> {
        let (shape, name) = (self.shape(slot.list), self.name_in_errors(slot.list));
        let size = self
            .given_size(slot.list)
            .unwrap_or_else(|| whole::usual_size(shape, self.pick));
        let words = slot
            .list
            .words
            .distinct(text::CaseRules::of(slot.list.words.iter()));
        let mut random = Random::new(self.request.seed, PICKING + slot.index as u64);
        let mut hands_left = whole::SPARE_HANDS;
        loop {
            let preferred = preferred(slot, &words, LARGEST_SIDE, dealt, &mut random);
            let hand = whole::filling(&words, preferred, shape.mask(size).area(), self.pick);
            let hand = in_order(slot.list, &words, hand);
            let request = Request {
                size: Some(size),
                has_spare_words: hands_left > 0,
                ..self.request_for(slot, &hand)
            };
            let generator =
                Generator::new(request).map_err(|bad| Unmade::Bad(name.clone(), bad))?;
            match generator.puzzles(1, progress) {
                Ok(mut puzzles) => {
                    count_as_dealt(&hand, dealt);
                    return Ok(puzzles.remove(0));
                }
                Err(Failure {
                    obstacle: Obstacle::NoCover,
                    ..
                }) if hands_left > 0 => hands_left -= 1,
                Err(failure) => return Err(Unmade::Failed(name, failure.into())),
            }
        }
    }

    /// A puzzle's words: all of a list, or a hand of them.
    pub(super) fn deal(
        &self,
        slot: Slot,
        size: Option<(usize, usize)>,
        room: Option<Room>,
        dealt: &mut Dealt,
    ) -> WordList {
        let list = slot.list;
        let Some(count) = self.pick.or(list.is_theme.then_some(slot.level.share().0)) else {
            return list.words.clone();
        };
        let words = list.words.distinct(text::CaseRules::of(list.words.iter()));
        let length = |&index: &usize| text::word_letters(words.get(index)).count();
        let side = |hand: &[usize]| {
            room.map_or(LARGEST_SIDE, |room| {
                room(slot, &words.select(hand.iter().copied()))
            })
        };
        let longest = size.map_or_else(|| side(&[]), |(rows, cols)| rows.max(cols));
        let mut random = Random::new(self.request.seed, PICKING + slot.index as u64);
        let mut hand = preferred(slot, &words, longest, dealt, &mut random);
        hand.truncate(count);
        // A small grid or page takes fewer of a theme's words, unless a number was asked for.
        let can_fit =
            size.is_some_and(|(rows, cols)| side(&hand[..hand.len().min(1)]) >= rows.min(cols));
        let is_crowded = |hand: &[usize]| {
            let side = side(hand);
            let (rows, cols) = size.unwrap_or((side, side));
            hand.iter().map(length).sum::<usize>() * 5 > rows * cols * 3
                || hand.last().map(length) > Some(longest)
                || can_fit && side < rows.min(cols)
        };
        while self.pick.is_none() && hand.len() > 1 && is_crowded(&hand) {
            hand.pop();
        }
        let hand = in_order(list, &words, hand);
        count_as_dealt(&hand, dealt);
        hand
    }
}

/// The indexes of `words` in the order that they are dealt: the least used first, and then those
/// that suit the level.
fn preferred(
    slot: Slot,
    words: &WordList,
    longest: usize,
    dealt: &Dealt,
    random: &mut Random,
) -> Vec<usize> {
    let (mut hand, lengths) = (Vec::from_iter(0..words.len()), slot.level.share().1);
    random.shuffle(&mut hand);
    hand.sort_by_cached_key(|&index| {
        let word = words.get(index);
        let length = text::word_letters(word).count();
        (
            length > longest,
            dealt.get(&text::CaseRules::Standard.key(word)).copied(),
            slot.list.is_theme && !lengths.contains(&length),
            slot.list.is_theme && index >= slot.level.plainest(),
        )
    });
    hand
}

/// That of a user's list, and for a theme that of the alphabet.
fn in_order(list: &List, words: &WordList, mut hand: Vec<usize>) -> WordList {
    hand.sort_unstable();
    let hand = words.select(hand);
    if list.is_theme {
        hand.select(hand.alphabetical())
    } else {
        hand
    }
}

fn count_as_dealt(hand: &WordList, dealt: &mut Dealt) {
    for word in hand.iter() {
        *dealt
            .entry(text::CaseRules::Standard.key(word))
            .or_default() += 1;
    }
}
