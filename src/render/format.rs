//! The formats that are written, and the one table of what each can hold.

use Feature::{Book, Case, Clues, Handout, Paper, Rule, Title, Typesetting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
    Svg,
    Pdf,
    Png,
    Html,
    Docx,
    Jpg,
}

/// Something about a puzzle that not every format can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Title,
    Clues,
    /// How the words may run.
    Rule,
    /// The instructions, the language, the message, the fun fact, and what is listed.
    Handout,
    /// Capitals or small letters in the grid. Every sheet that is made for a person has this.
    Case,
    /// A size of paper, and how the grid and its key are drawn.
    Paper,
    /// A font, and large print.
    Typesetting,
    /// Several puzzles to a page, and a book's own pages.
    Book,
}

/// How several puzzles are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Several {
    InOneFile,
    Numbered,
    /// With another file for each key.
    NumberedWithKeys,
}

pub struct Traits {
    pub format: Format,
    /// In messages. In lower case, it is the value of `--format`.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub holds: &'static [Feature],
    pub several: Several,
    /// Whether a terminal could show it.
    pub is_text: bool,
}

const SHEET: &[Feature] = &[Title, Clues, Rule, Handout, Case];
const PAGE: &[Feature] = &[Title, Clues, Rule, Handout, Case, Paper, Typesetting];

/// In the order of [`Format`].
pub const FORMATS: [Traits; 9] = [
    Traits {
        format: Format::Text,
        name: "text",
        extensions: &["txt", "text"],
        holds: &[Clues],
        several: Several::InOneFile,
        is_text: true,
    },
    Traits {
        format: Format::Json,
        name: "JSON",
        extensions: &["json"],
        holds: &[Title, Clues, Rule, Handout],
        several: Several::InOneFile,
        is_text: true,
    },
    Traits {
        format: Format::Csv,
        name: "CSV",
        extensions: &["csv"],
        holds: &[],
        several: Several::Numbered,
        is_text: true,
    },
    Traits {
        format: Format::Svg,
        name: "SVG",
        extensions: &["svg"],
        holds: PAGE,
        several: Several::NumberedWithKeys,
        is_text: true,
    },
    Traits {
        format: Format::Pdf,
        name: "PDF",
        extensions: &["pdf"],
        holds: &[Title, Clues, Rule, Handout, Case, Paper, Typesetting, Book],
        several: Several::InOneFile,
        is_text: false,
    },
    Traits {
        format: Format::Png,
        name: "PNG",
        extensions: &["png"],
        holds: PAGE,
        several: Several::NumberedWithKeys,
        is_text: false,
    },
    Traits {
        format: Format::Html,
        name: "HTML",
        extensions: &["html", "htm"],
        holds: SHEET,
        several: Several::Numbered,
        is_text: true,
    },
    Traits {
        format: Format::Docx,
        name: "DOCX",
        extensions: &["docx"],
        holds: &[Title, Clues, Rule, Handout, Case, Paper],
        several: Several::InOneFile,
        is_text: false,
    },
    Traits {
        format: Format::Jpg,
        name: "JPG",
        extensions: &["jpg", "jpeg"],
        holds: PAGE,
        several: Several::NumberedWithKeys,
        is_text: false,
    },
];

/// Text in a file with one of these would not open.
const FOREIGN_EXTENSIONS: &str =
    "rtf eps zip bmp tif tiff heic gif webp doc odt xls xlsx ods ppt pptx";

impl Format {
    pub fn traits(self) -> &'static Traits {
        &FORMATS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.traits().name
    }

    pub fn holds(self, feature: Feature) -> bool {
        self.traits().holds.contains(&feature)
    }

    /// Whether it is made for a person to solve or to look at, rather than for a program.
    pub fn is_a_sheet(self) -> bool {
        self.holds(Case)
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_lowercase();
        FORMATS
            .iter()
            .find(|it| it.extensions.contains(&extension.as_str()))
            .map(|it| it.format)
    }
}

/// Whether an extension promises a format that is not written, such as `doc`.
pub fn is_foreign(extension: &str) -> bool {
    FOREIGN_EXTENSIONS
        .split(' ')
        .any(|foreign| extension.eq_ignore_ascii_case(foreign))
}

impl Feature {
    /// `SVG, PDF, PNG`
    pub fn formats(self) -> String {
        let holding = FORMATS.iter().filter(|it| it.holds.contains(&self));
        holding.map(|it| it.name).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_finds_its_own_row() {
        assert!(FORMATS.iter().all(|row| row.format.name() == row.name));
        assert_eq!(Format::of_extension("HTM"), Some(Format::Html));
    }
}
