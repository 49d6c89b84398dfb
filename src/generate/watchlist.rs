//! The words that must not form by accident, each with its reverse, in a trie. It is blind to
//! accents, as a reader is.

use rustc_hash::FxHashMap;

use super::bent::Watch;
use crate::text::Code;

#[derive(Default)]
pub struct Watchlist {
    /// From a node and a letter to the next node. The root is node 0.
    edges: FxHashMap<(u32, Code), u32>,
    /// The words that end at each node: forwards, backwards or with other accents.
    endings: Vec<Vec<usize>>,
    pub longest: usize,
    /// The code in the trie of each letter of the board.
    likes: Vec<Code>,
    /// The same words, for paths that wrap or turn.
    pub bent: Watch,
}

impl Watchlist {
    pub fn new(words: Vec<Vec<Code>>, likes: Vec<Code>, bent: Watch) -> Self {
        let mut list = Self {
            endings: vec![Vec::new()],
            likes,
            bent,
            ..Self::default()
        };
        for (word, codes) in words.iter().enumerate() {
            list.longest = list.longest.max(codes.len());
            list.add(word, codes.iter().copied());
            list.add(word, codes.iter().rev().copied());
        }
        list
    }

    fn add(&mut self, word: usize, codes: impl Iterator<Item = Code>) {
        let node = codes.fold(0, |node, code| {
            *self.edges.entry((node, code)).or_insert_with(|| {
                self.endings.push(Vec::new());
                self.endings.len() as u32 - 1
            })
        });
        self.endings[node as usize].push(word);
    }

    pub fn like(&self, code: Code) -> Code {
        self.likes[usize::from(code)]
    }

    /// Each word that `letters` start with, and its length.
    pub fn prefixes(
        &self,
        letters: impl Iterator<Item = Code>,
    ) -> impl Iterator<Item = (usize, usize)> {
        let nodes = letters.scan(0, |node, code| {
            *node = *self.edges.get(&(*node, self.like(code)))?;
            Some(*node as usize)
        });
        nodes
            .zip(1..)
            .flat_map(|(node, len)| self.endings[node].iter().map(move |&word| (word, len)))
    }
}
