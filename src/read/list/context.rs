//! What every part of the list reader may consult.

use crate::read::evidence::Evidence;
use crate::read::sheet::Sheet;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub sheet: &'a Sheet,
    pub evidence: &'a Evidence<'a>,
    /// Whether a second column is the clues even if no header says so.
    pub wants_clues: bool,
}
