//! What can become of a part of a file.

use std::fmt;

use super::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Row,
    Title,
    /// A title that comes again with each of its words.
    Group,
    /// To be printed under its puzzle.
    Note,
    Setting(Setting),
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
    /// On a page whose other text is upright.
    Turned,
    /// A spreadsheet's formula whose result was not saved.
    Formula,
    /// A cell at a great distance from all the others.
    FarAway,
    /// A JSON value that is no grid, title or list.
    OtherData,
    Markup,
    TimeStamp,
    Comment,
    Caption,
    /// A ruler, or the number or letter before a row or an entry.
    Numbering,
    Count,
    /// `(across)` after a word, where the grid shows it to be no part of the word.
    Remark,
    /// The same with no grid to ask.
    Brackets,
    /// The `a` of `alto/a`.
    Ending,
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
    TabOfNotes,
    /// The note on its table names it.
    OtherColumn,
    PastTheColumns,
    /// A word that is listed twice, with another clue.
    SecondClue,
    /// A printed clue whose word is not on the page.
    LoneClue,
    /// On a page, it stands away from the list.
    Decoration,
    /// On a page, it stands with the list.
    Unclear,
    /// The same, but what was read of it is gibberish.
    Unreadable,
}

/// Whether a part that is left out gets a note. It does if it could have been a row, a word or a
/// clue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Told {
    Never,
    /// The first is named, and the rest are counted.
    Once,
    /// They are counted, and none is quoted.
    Counted,
    Each,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Title | Self::Group => "title",
            Self::Note => "note",
            Self::Setting(_) => "setting",
            Self::Word => "word",
            Self::Clue => "clue",
            Self::Size => "size",
            Self::Heading => "heading",
            Self::LeftOut(why) => return write!(f, "left out ({})", why.reason().0),
        })
    }
}

impl Why {
    pub fn reason(self) -> (&'static str, Told) {
        match self {
            Self::Unclaimed => ("not understood", Told::Each),
            Self::Hidden => ("hidden", Told::Never),
            Self::Deleted => ("deleted", Told::Never),
            Self::Cropped => ("cropped away", Told::Never),
            Self::Watermark => ("a watermark", Told::Never),
            Self::Turned => ("sideways or upside down", Told::Once),
            Self::Formula => (
                "a formula with no saved value; open the file and save it",
                Told::Once,
            ),
            Self::FarAway => ("far from every other cell", Told::Each),
            Self::OtherData => ("other data", Told::Never),
            Self::Markup => ("markup", Told::Never),
            Self::TimeStamp => ("a time stamp", Told::Once),
            Self::Comment => ("a comment", Told::Never),
            Self::Numbering => ("numbering", Told::Never),
            Self::Count => ("a count", Told::Never),
            Self::Remark => ("a remark", Told::Never),
            Self::Brackets => ("a remark in brackets", Told::Once),
            Self::Ending => ("another ending of the word", Told::Once),
            Self::Place => ("the word's place", Told::Never),
            Self::Conjunction => ("a conjunction", Told::Never),
            Self::Instructions => ("instructions", Told::Never),
            Self::Sentence => ("a sentence", Told::Each),
            Self::PageFurniture => ("a header or footer", Told::Never),
            Self::Footer => ("a page number, credit or web address", Told::Each),
            Self::NotAWord => ("not taken for a word", Told::Each),
            Self::AnswerKey => ("an answer key, with all that follows", Told::Each),
            Self::AsAbove => ("as above", Told::Never),
            Self::TabOfNotes => ("the whole tab, which is notes and no puzzle", Told::Each),
            Self::OtherGrid => ("another puzzle", Told::Never),
            Self::OtherColumn => (
                "a column that is neither the words nor the clues",
                Told::Never,
            ),
            Self::PastTheColumns => ("past the table's last column", Told::Once),
            Self::Caption => ("a picture's caption", Told::Never),
            Self::SecondClue => ("a second clue for one word", Told::Each),
            Self::LoneClue => ("a clue with no word beside it", Told::Once),
            Self::Decoration => ("away from the list", Told::Never),
            Self::Unreadable => ("near the list, but not legible", Told::Counted),
            Self::Unclear => ("near the list, but unclear or not in the grid", Told::Each),
        }
    }
}
