//! How much a page or a document may show. A few bytes can repeat a cell billions of times, so
//! the file's size is no bound.

use crate::read::error::ReadError;

/// Paragraphs and cells. A 500x500 table takes a quarter of this.
const MOST_PIECES: usize = 2_000_000;
const MOST_TEXT: usize = 16 << 20;

#[derive(Default)]
pub struct Budget {
    pieces: usize,
    bytes: usize,
}

impl Budget {
    /// Called before the room is taken.
    pub fn spend(&mut self, pieces: usize, bytes: usize) -> Result<(), ReadError> {
        self.pieces = self.pieces.saturating_add(pieces);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.pieces > MOST_PIECES {
            Err(ReadError::TooMany(MOST_PIECES, "paragraphs and cells"))
        } else if self.bytes > MOST_TEXT {
            Err(ReadError::TooMany(MOST_TEXT >> 20, "MiB of text"))
        } else {
            Ok(())
        }
    }
}
