//! What the user says about a list. Each wish replaces one field of the guess.

use std::str::FromStr;

use super::separator::Separator;
use crate::puzzle::Rule;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    pub columns: Option<Columns>,
    pub separator: Option<Separator>,
    pub has_header: Option<bool>,
    pub by: Option<By>,
    /// The sheet is to show clues, so a second column is the clues however short the table is.
    pub wants_clues: bool,
    /// How its words run, by which they judge the grid of a picture.
    pub paths: Rule,
}

/// Where a table of lists has each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Row,
    Column,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Columns {
    All,
    /// Each is a number from 1, or a header's text.
    Named {
        word: String,
        clue: Option<String>,
    },
}

impl Wishes {
    pub fn every_cell() -> Self {
        Self {
            columns: Some(Columns::All),
            ..Self::default()
        }
    }

    /// Whether the user has said that the file is a table, and how to read it.
    pub fn shape_a_table(&self) -> bool {
        self.by.is_some() || self.columns.is_some() || self.separator.is_some()
    }
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names: Vec<String> = text.split(',').map(|name| name.trim().into()).collect();
        match &names[..] {
            _ if names.iter().any(String::is_empty) => Err(USAGE),
            [all] if all.eq_ignore_ascii_case("all") => Ok(Self::All),
            [word] => Ok(Self::Named {
                word: word.clone(),
                clue: None,
            }),
            [word, clue] => Ok(Self::Named {
                word: word.clone(),
                clue: Some(clue.clone()),
            }),
            _ => Err(USAGE),
        }
    }
}

const USAGE: &str = "give the column of words and perhaps that of clues, each by its number or \
    its header, as in 2,1 or Spanish,English; or all";
