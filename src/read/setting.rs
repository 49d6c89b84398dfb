//! What a column of a book's table may set for its own puzzle.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Message,
    Shape,
    Level,
    Size,
    Instructions,
}

impl Setting {
    pub const ALL: [Self; 5] = [
        Self::Message,
        Self::Shape,
        Self::Level,
        Self::Size,
        Self::Instructions,
    ];

    /// Also that of its section in the vocabulary.
    pub fn name(self) -> &'static str {
        ["message", "shape", "level", "size", "instructions"][self as usize]
    }
}
