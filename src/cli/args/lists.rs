//! The flags with which the user overrules the reading of a list.

use clap::Args;

use crate::cli::args::reading::MISREAD;
use crate::read::{Columns, Separator, Wishes};

// A doc comment would replace each command's help.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
pub struct ListArgs {
    /// The column of words and that of clues, each by number or header; or all
    #[arg(long, value_name = "WORD[,CLUE]", help_heading = MISREAD)]
    columns: Option<Columns>,
    /// What stands between cells; also tab, space or none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = MISREAD)]
    separator: Option<Separator>,
    /// The first row is a header
    #[arg(long, overrides_with = "no_header", help_heading = MISREAD)]
    header: bool,
    /// The first row is no header
    #[arg(long, help_heading = MISREAD)]
    no_header: bool,
}

impl ListArgs {
    pub fn wishes(&self) -> Wishes {
        Wishes {
            columns: self.columns.clone(),
            separator: self.separator.clone(),
            has_header: (self.header || self.no_header).then_some(self.header),
            ..Wishes::default()
        }
    }
}
