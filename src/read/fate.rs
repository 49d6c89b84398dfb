//! What can become of a part of a file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Row,
    Title,
    Word,
    /// It belongs to the word before it.
    Clue,
    Size,
    Heading,
    LeftOut(Why),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// No rule took it for anything.
    Unclaimed,
    /// A hidden sheet, row, column, slide or element.
    Hidden,
    Deleted,
    Cropped,
    Watermark,
    /// A spreadsheet's formula whose result was not saved.
    Formula,
    /// A cell at a great distance from all the others.
    FarAway,
    /// A JSON value that is no grid, title or list.
    OtherData,
    Markup,
    TimeStamp,
    Comment,
    /// A ruler, or the number or letter before a row or an entry.
    Numbering,
    Count,
    /// `(across)` after a word, where the grid shows it to be no part of the word.
    Remark,
    /// The same with no grid to ask.
    Brackets,
    /// Where another tool says that a word is.
    Place,
    /// The `and` of `cat, dog and hen`.
    Conjunction,
    Instructions,
    Sentence,
    /// A line to write on, a page number, a credit or a web address.
    PageFurniture,
    /// The same among the words of a list.
    Footer,
    NotAWord,
    AnswerKey,
    /// The rest of what a note has already named.
    AsAbove,
    OtherGrid,
    OtherColumn,
    /// A word that is listed twice, with another clue.
    SecondClue,
    /// On a page, it stands away from the list.
    Decoration,
    /// On a page, it stands with the list.
    Unclear,
}

impl Why {
    /// The reason in a few words, and whether the part could have been a row, a word or a clue. If
    /// it could, the user is told.
    pub fn reason(self) -> (&'static str, bool) {
        match self {
            Self::Unclaimed => ("not understood", true),
            Self::Hidden => ("hidden", false),
            Self::Deleted => ("deleted", false),
            Self::Cropped => ("cropped away", false),
            Self::Watermark => ("a watermark", false),
            Self::Formula => ("a formula with no saved value; open the file and save it", true),
            Self::FarAway => ("far from every other cell", true),
            Self::OtherData => ("other data", false),
            Self::Markup => ("markup", false),
            Self::TimeStamp => ("a time stamp", true),
            Self::Comment => ("a comment", false),
            Self::Numbering => ("numbering", false),
            Self::Count => ("a count", false),
            Self::Remark => ("a remark", false),
            Self::Brackets => ("a remark; quotes round the entry keep it", true),
            Self::Place => ("the word's place", false),
            Self::Conjunction => ("a conjunction", false),
            Self::Instructions => ("instructions", false),
            Self::Sentence => ("a sentence", true),
            Self::PageFurniture => ("a header or footer", false),
            Self::Footer => ("a page number, credit or web address", true),
            Self::NotAWord => ("not taken for a word", true),
            Self::AnswerKey => ("an answer key, with all that follows", true),
            Self::AsAbove => ("as above", false),
            Self::OtherGrid => ("another puzzle", false),
            Self::OtherColumn => ("a column that is neither the words nor the clues", true),
            Self::SecondClue => ("a second clue for one word", true),
            Self::Decoration => ("away from the list", false),
            Self::Unclear => ("by the list, but unclear or not in the grid", true),
        }
    }
}
