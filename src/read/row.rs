//! Reads one line as a row of cells, in a given style. A line may make sense in several.

use crate::puzzle::GridBuilder;
use crate::text;

/// What stands between cells, in one style or another.
pub const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Delimited(char),
    Spaced,
    Packed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The indentation, or the empty fields before the first cell.
    pub start: usize,
    pub width: usize,
    /// The width without trailing empty fields.
    pub filled: usize,
    /// The cells that are not holes.
    pub letters: usize,
    /// Cells that are neither letters nor holes.
    pub symbols: usize,
    /// Stray spaces in a packed row, or cells that ran together in another.
    pub is_untidy: bool,
}

impl Row {
    pub fn is_as_wide_as(&self, other: &Self) -> bool {
        self.width == other.width || self.filled == other.filled
    }

    /// Whether this could be a row even with no size line to vouch for it.
    pub fn is_plausible(&self) -> bool {
        self.symbols * 3 <= self.width
    }
}

impl Style {
    /// The most telling first.
    pub const ALL: [Self; 6] = [
        Self::Delimited(','),
        Self::Delimited(';'),
        Self::Delimited('|'),
        Self::Delimited('\t'),
        Self::Spaced,
        Self::Packed,
    ];

    /// `A B C` is not a packed row.
    pub fn row(self, text: &str) -> Option<Row> {
        if self == Self::Packed && Self::Spaced.measure(text).is_some_and(|row| row.width > 1) {
            return None;
        }
        self.measure(text)
    }

    /// Like [`Self::row`], but any spaces in a packed row may be gaps in a shape.
    pub fn measure(self, text: &str) -> Option<Row> {
        if !self.allows(text) {
            return None;
        }
        let mut row = Row::default();
        let (mut single, mut multiple) = (0, 0);
        for field in self.fields(text) {
            if field.is_empty() {
                row.start += usize::from(row.filled == 0);
                row.width += 1;
                continue;
            }
            *if text::is_one_letter(field) { &mut single } else { &mut multiple } += 1;
            if self != Self::Packed && (multiple > single + 2 || field.len() > 64) {
                return None;
            }
            for cell in cells_of(field) {
                let is_hole = GridBuilder::is_hole(cell);
                row.width += 1;
                row.letters += usize::from(!is_hole);
                row.symbols += usize::from(!is_hole && !text::has_letter(cell));
            }
            row.filled = row.width;
        }
        if !matches!(self, Self::Delimited(_)) {
            row.start = text.len() - text.trim_start().len();
        }
        row.is_untidy = if self == Self::Packed { single + multiple > 1 } else { multiple > 0 };
        (row.filled > 0
            && (self == Self::Packed || single > multiple || single == multiple && single > 1))
            .then_some(row)
    }

    fn allows(self, text: &str) -> bool {
        let has =
            |bytes: &[u8]| bytes.iter().any(|&b| memchr::memchr(b, text.as_bytes()).is_some());
        match self {
            Self::Delimited(separator) => {
                text.contains(separator) || text::is_one_letter(text.trim_start())
            }
            Self::Spaced => !has(b",;|"),
            Self::Packed => !has(b",;|:\"") && !text.trim().contains('\t') && !is_bulleted(text),
        }
    }

    fn fields(self, text: &str) -> impl Iterator<Item = &str> {
        let is_delimited = matches!(self, Self::Delimited(_));
        let separators = match self {
            Self::Delimited(separator) => [separator; 2],
            _ => [' ', '\t'],
        };
        let fields = text.split(separators).filter(move |field| is_delimited || !field.is_empty());
        fields.map(
            |field| if field.len() > 1 || field == " " { unquoted(field.trim()) } else { field },
        )
    }

    /// The text of each cell. An empty field is an empty cell.
    pub fn cells(self, text: &str) -> impl Iterator<Item = &str> {
        self.fields(text).flat_map(|field| cells_of(field).chain(field.is_empty().then_some("")))
    }
}

fn cells_of(field: &str) -> impl Iterator<Item = &str> {
    text::letters(field).filter(|&letter| letter != " ")
}

fn unquoted(field: &str) -> &str {
    let inside = |quote: char| field.strip_prefix(quote)?.strip_suffix(quote);
    let bold = || field.strip_prefix("**")?.strip_suffix("**");
    inside('"').or_else(|| inside('\'')).or_else(bold).map_or(field, str::trim)
}

/// `- cat`, `# pets` and `1. cat` are lines of a list.
fn is_bulleted(text: &str) -> bool {
    text.trim_start()
        .split_once(' ')
        .is_some_and(|(first, _)| super::entries::is_marker(first) || first == "#")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn styles(text: &str) -> Vec<(Style, String)> {
        let read =
            |style: Style| Some((style, style.row(text).map(|_| style.cells(text).collect())?));
        Style::ALL.into_iter().filter_map(read).collect()
    }

    #[test]
    fn each_separator_has_its_style() {
        assert_eq!(styles("abc"), [(Style::Packed, "abc".into())]);
        assert_eq!(styles("ab cd"), [(Style::Packed, "abcd".into())]);
        assert_eq!(styles(" a b cd"), [(Style::Spaced, "abcd".into())]);
        assert_eq!(styles("\"a\", \"b\""), [(Style::Delimited(','), "ab".into())]);
    }

    #[test]
    fn lines_of_a_list_are_no_rows() {
        for text in ["cat,dog", "- cat", "1. cat", "Words:", ";;;"] {
            assert_eq!(styles(text), [], "{text}");
        }
    }

    #[test]
    fn empty_fields_are_counted() {
        let row = Style::Delimited(';').row(";;a;;b;").unwrap();
        assert_eq!((row.start, row.filled, row.width, row.letters), (2, 5, 6, 2));
    }
}
