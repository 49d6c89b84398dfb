//! How a table is to be read: all that is guessed, and all that the user can overrule.

use super::separator::Separator;
use crate::read::Setting;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub separator: Separator,
    pub has_header: bool,
    /// By column.
    pub roles: Vec<Role>,
    /// Of any cell past those.
    pub rest: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    /// Each cell is several words between commas.
    Words,
    /// Of the word in this column.
    ClueOf(usize),
    /// The `Fruit` of `Fruit: fig, pear`.
    Label,
    /// Each of its values is another puzzle.
    Title,
    /// Printed under the puzzle.
    Note,
    Setting(Setting),
    Numbering,
    Place,
    Unused,
}

impl Layout {
    pub fn role(&self, column: usize) -> Role {
        self.roles.get(column).copied().unwrap_or(self.rest)
    }

    pub fn column_with(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&own| own == role)
    }

    /// Whether it is one plain list, whichever column a word stands in.
    pub fn takes_every_cell(&self) -> bool {
        self.rest.is_words() && self.column_with(Role::Title).is_none()
    }
}

impl Role {
    pub fn is_words(self) -> bool {
        matches!(self, Self::Word | Self::Words)
    }
}
