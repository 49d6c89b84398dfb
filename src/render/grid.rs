//! The grid as text: lower case, with found letters in upper case or, failing that, in brackets.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::Style;
use rustc_hash::FxHashMap;

use super::palette;
use crate::puzzle::{Direction, Marks, Path, Position, Rule, WordSearch};
use crate::text;

/// The style of each cell of a found word.
pub type Colours = FxHashMap<Position, Style>;

/// Where words cross, the later one's style wins. The first cell of one that bends is underlined.
pub fn colours<'a>(paths: impl Iterator<Item = (&'a Path, Style)>) -> Colours {
    let cells = |(path, style): (&'a Path, Style)| {
        let start = path
            .line()
            .is_none()
            .then(|| (path.start(), style.underline().bold()));
        path.cells().map(move |at| (at, style)).chain(start)
    };
    paths.flat_map(cells).collect()
}

/// How one letter is printed.
#[derive(Clone)]
struct Printed {
    plain: String,
    found: String,
    width: usize,
    is_bracketed: bool,
}

/// The room that a column's widest letter needs.
#[derive(Clone, Copy, Default)]
struct Column {
    width: u8,
    has_brackets: bool,
}

#[derive(Clone)]
pub struct GridPrinter<'a> {
    grid: &'a WordSearch,
    marks: &'a Marks,
    colours: Option<&'a Colours>,
    glyphs: Vec<Printed>,
    rows: Range<usize>,
    cols: Range<usize>,
    columns: Vec<Column>,
    has_rulers: bool,
    /// The step that leaves each cell of a found word.
    steps: FxHashMap<Position, Direction>,
}

impl<'a> GridPrinter<'a> {
    pub fn whole(
        grid: &'a WordSearch,
        marks: &'a Marks,
        colours: Option<&'a Colours>,
        has_rulers: bool,
    ) -> Self {
        Self::part(grid, marks, colours, has_rulers, 0..grid.rows, 0..grid.cols)
    }

    pub fn part(
        grid: &'a WordSearch,
        marks: &'a Marks,
        colours: Option<&'a Colours>,
        has_rulers: bool,
        rows: Range<usize>,
        cols: Range<usize>,
    ) -> Self {
        let glyph = |letter: &str| {
            let capital = grid.alphabet.rules().capital(letter);
            Printed {
                plain: letter.into(),
                width: text::width(letter),
                is_bracketed: capital.is_none(),
                found: capital.unwrap_or_else(|| format!("[{letter}]")),
            }
        };
        let glyphs: Vec<Printed> = grid.alphabet.letters().map(glyph).collect();
        let mut columns = vec![Column::default(); cols.len()];
        for row in rows.clone() {
            for (col, column) in cols.clone().zip(&mut columns) {
                let at = Position { row, col };
                let glyph = &glyphs[usize::from(grid.code(at))];
                column.width = column.width.max(glyph.width.try_into().unwrap_or(u8::MAX));
                column.has_brackets |= glyph.is_bracketed && marks.contains(at);
            }
        }
        // On a screen, uneven columns would bend the diagonals.
        if has_rulers {
            let widest = Column {
                width: columns.iter().map(|column| column.width).max().unwrap_or(1),
                has_brackets: columns.iter().any(|column| column.has_brackets),
            };
            columns.fill(widest);
        }
        Self {
            grid,
            marks,
            colours,
            glyphs,
            rows,
            cols,
            columns,
            has_rulers,
            steps: FxHashMap::default(),
        }
    }

    /// On a screen, where words need not be straight, an arrow after each letter shows the way on.
    pub fn following<'b>(mut self, paths: impl Iterator<Item = &'b Path>) -> Self {
        if self.has_rulers && self.grid.rule != Rule::Straight {
            self.steps = paths
                .flat_map(|path| path.cells().zip(path.steps()))
                .collect();
        }
        self
    }

    /// Widens the columns until each has room for its number.
    pub fn with_every_number(mut self) -> Self {
        let digits = self.cols.end.ilog10() as u8 + 1;
        self.columns
            .iter_mut()
            .filter(|column| !column.has_brackets)
            .for_each(|column| column.width = column.width.max(digits));
        self
    }

    /// The terminal columns that a line takes, with the space after its last cell.
    pub fn width(&self) -> usize {
        self.margin()
            + self
                .columns
                .iter()
                .map(|&column| pitch(column))
                .sum::<usize>()
    }

    /// The width of the row numbers and the space after them.
    pub fn margin(&self) -> usize {
        if self.has_rulers {
            self.rows.end.to_string().len() + 1
        } else {
            0
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_rulers {
            writeln!(out, "{}", self.ruler().trim_end())?;
        }
        let mut line = String::new();
        for row in self.rows.clone() {
            line.clear();
            self.push_row(row, &mut line);
            line.truncate(line.trim_end_matches(' ').len());
            line.push('\n');
            out.write_all(line.as_bytes())?;
        }
        Ok(())
    }

    /// The ruler and the rows, each padded to [`Self::width`].
    pub fn padded_lines(&self) -> Vec<String> {
        let row = |row: usize| {
            let mut line = String::new();
            self.push_row(row, &mut line);
            line
        };
        [self.ruler()]
            .into_iter()
            .chain(self.rows.clone().map(row))
            .collect()
    }

    fn ruler(&self) -> String {
        let mut offset = self.margin();
        let numbers = self.cols.clone().zip(&self.columns).map(|(col, &column)| {
            let start = offset + usize::from(column.has_brackets);
            offset += pitch(column);
            (start, col + 1)
        });
        let ruler = text::ruler(numbers, self.width());
        let (numbers, padding) = ruler.split_at(ruler.trim_end().len());
        palette::painted(numbers, self.colours.map(|_| palette::FAINT)) + padding
    }

    /// Appends a row, with a space after every cell.
    fn push_row(&self, row: usize, line: &mut String) {
        if self.has_rulers {
            let number = text::pad(&(row + 1).to_string(), self.margin());
            line.push_str(&palette::painted(
                &number,
                self.colours.map(|_| palette::FAINT),
            ));
        }
        for (col, &column) in self.cols.clone().zip(&self.columns) {
            let at = Position { row, col };
            let glyph = &self.glyphs[usize::from(self.grid.code(at))];
            let is_found = self.marks.contains(at);
            let slot = usize::from(column.has_brackets && !(is_found && glyph.is_bracketed));
            if slot > 0 {
                line.push(' ');
            }
            let letter = if is_found { &glyph.found } else { &glyph.plain };
            let style = self.style(at);
            match style {
                None => line.push_str(letter),
                style => line.push_str(&palette::painted(letter, style)),
            }
            let gap = line.len();
            let step = self.steps.get(&at).map(|step| step.arrow());
            line.push_str(
                step.unwrap_or(if self.has_rulers && self.grid.is_doubtful(at) {
                    "?"
                } else {
                    " "
                }),
            );
            for _ in 0..usize::from(column.width).saturating_sub(glyph.width) + slot {
                line.push(' ');
            }
            // On a screen, a word that runs across is one bar of colour.
            let next = Position { row, col: col + 1 };
            if self.has_rulers
                && style.is_some()
                && (step.is_some() || next.col < self.cols.end && self.style(next) == style)
            {
                let gap = line.split_off(gap);
                line.push_str(&palette::painted(&gap, style));
            }
        }
    }

    fn style(&self, at: Position) -> Option<Style> {
        self.colours?
            .get(&at)
            .copied()
            .or(self.marks.contains(at).then_some(palette::FOUND))
    }
}

fn pitch(column: Column) -> usize {
    usize::from(column.width) + 2 * usize::from(column.has_brackets) + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(rows: &str, has_rulers: bool) -> String {
        let grid = WordSearch::of(rows);
        let mut marks = Marks::new(&grid);
        marks.insert(Position { row: 0, col: 1 });
        let mut out = Vec::new();
        GridPrinter::whole(&grid, &marks, None, has_rulers)
            .write(&mut out)
            .unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn found_letters_are_capitals() {
        assert_eq!(printed("aßc d.f", false), "a ẞ c\nd . f\n");
    }

    #[test]
    fn brackets_and_wide_letters_keep_the_columns_aligned() {
        assert_eq!(printed("日月火 .木金", false), "日 [月] 火\n.   木  金\n");
    }

    #[test]
    fn a_word_across_is_one_bar_of_colour() {
        let (grid, style) = (WordSearch::of("abc"), Style::new().invert());
        let colours = [0, 1]
            .map(|col| (Position { row: 0, col }, style))
            .into_iter()
            .collect();
        let lines =
            GridPrinter::whole(&grid, &Marks::new(&grid), Some(&colours), true).padded_lines();
        let bar = ["a", " ", "b"]
            .map(|part| palette::painted(part, Some(style)))
            .concat();
        assert!(lines[1].ends_with(&(bar + " c ")), "{lines:?}");
    }

    #[test]
    fn the_ruler_skips_numbers_that_have_no_room() {
        let wanted = "  1 2 3 4 5 6 7 8 9 10  12\n1 a B c d e f g h i j k l m\n";
        assert_eq!(printed("abcdefghijklm", true), wanted);
    }
}
