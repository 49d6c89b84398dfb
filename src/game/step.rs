//! A step holds only what it changed, and changing that again undoes it.

use rustc_hash::FxHashMap;

use crate::puzzle::{Correction, MarkChange, Marks, Path, Rule};
use crate::search::Finding;

/// A word that the player found.
#[derive(Clone, Debug)]
pub struct Find {
    pub word: String,
    pub matches: Vec<Path>,
    /// If there are more matches than were kept, the rule that finds them again.
    pub more: Option<Rule>,
    pub colour: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub finds: Vec<Find>,
    /// Whether its finds are all that there are from here on: none after a reset, and after a
    /// corrected cell those that still hold.
    pub starts_afresh: bool,
    /// Each corrected cell as it was, and as it is.
    pub cells: Vec<[Correction; 2]>,
    pub marks: MarkChange,
    /// The colours, by spelling, of the words that it adds or takes away.
    pub found: Vec<(String, usize)>,
}

impl Find {
    pub fn new(word: &str, finding: &Finding, rule: Rule) -> Self {
        let more = (finding.count > finding.matches.len()).then_some(rule);
        Self {
            word: word.into(),
            matches: finding.matches.clone(),
            more,
            colour: 0,
        }
    }
}

impl Step {
    pub fn flip(&self, marks: &mut Marks, found: &mut FxHashMap<String, usize>) {
        marks.flip(&self.marks);
        for (key, colour) in &self.found {
            if found.remove(key).is_none() {
                found.insert(key.clone(), *colour);
            }
        }
    }
}
