//! A word list in Markdown, as it would be shown. Bullets and numbers stay, as they do on a page.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::base::memory::OutOfMemory;
use crate::read::fate::Why;
use crate::read::sheet::{Kind, Origin, Sheet};

/// Whether it has something that plain text would not. `# Pets` alone may be a comment.
pub fn is_markdown(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().take(500).collect();
    let has = |test: fn(&str) -> bool| lines.iter().any(|line| test(line));
    let has_items =
        has(|line| line.starts_with("- ") || line.starts_with("* ") || line.starts_with("1. "));
    has(is_table_rule)
        || has(|line| line.starts_with(": ") || line.starts_with("![") || line.starts_with("```"))
        || has(|line| {
            line.trim_start_matches(['-', '*', ' ', '.']).len() < line.len()
                && line.matches("**").count() > 1
        })
        || has_items && has(|line| heading(line).is_some())
}

/// `|---|:--:|`
fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: ".contains(c))
}

/// Its level and its text.
fn heading(line: &str) -> Option<(usize, &str)> {
    let text = line.trim_start_matches('#');
    let level = line.len() - text.len();
    ((1..=6).contains(&level) && text.starts_with([' ', '\t'])).then(|| (level, text.trim()))
}

pub fn sheet(text: &str) -> Result<Sheet, OutOfMemory> {
    let lines: Vec<&str> = text.lines().collect();
    let top_headings = lines
        .iter()
        .filter(|line| matches!(heading(line), Some((1, _))))
        .count();
    let mut page = SheetWriter {
        sheet: Sheet::default(),
        number: 0,
        has_one_title: top_headings == 1,
    };
    let (mut index, mut is_in_a_table) = (page.skip_front_matter(&lines), false);
    while let Some(&line) = lines.get(index) {
        page.number = index + 1;
        let next = lines.get(index + 1).copied().unwrap_or_default();
        is_in_a_table &= line.contains('|');
        index += 1;
        if is_table_rule(next) && line.contains('|') {
            page.row(Kind::Header, &cells(line))?;
            is_in_a_table = true;
            index += 1;
        } else if is_in_a_table {
            page.row(Kind::Table, &cells(line))?;
        } else if let Some((definition, length)) =
            definition(&lines[index..]).filter(|_| !line.is_empty())
        {
            page.row(Kind::Table, &[line.into(), definition])?;
            index += length;
        } else if is_underline(next) && !line.trim().is_empty() && index < 3 {
            page.line(Kind::Title, line)?;
        } else {
            page.paragraph(line)?;
        }
    }
    Ok(page.sheet)
}

fn is_underline(line: &str) -> bool {
    line.len() > 2 && line.trim_end().chars().all(|c| c == '=')
}

/// The text of the `: …` lines that `lines` start with, and how many they are.
fn definition(lines: &[&str]) -> Option<(String, usize)> {
    let blank = usize::from(lines.first()?.trim().is_empty());
    lines.get(blank).filter(|line| line.starts_with(": "))?;
    let is_part = |line: &&&str| line.starts_with([':', ' ']) && !line.trim().is_empty();
    let parts = lines[blank..].iter().take_while(is_part);
    let parts: Vec<&str> = parts
        .map(|line| line.trim_start_matches(':').trim())
        .collect();
    Some((parts.join(" "), blank + parts.len()))
}

fn cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\|", "&#124;");
    let inside = line.strip_prefix('|').unwrap_or(&line);
    inside
        .strip_suffix('|')
        .unwrap_or(inside)
        .split('|')
        .map(String::from)
        .collect()
}

struct SheetWriter {
    sheet: Sheet,
    /// Of the line being read, from 1.
    number: usize,
    /// Several top headings are only the parts of one list.
    has_one_title: bool,
}

impl SheetWriter {
    /// Leaves out the settings between two `---` at the top. Gives how many lines they take.
    fn skip_front_matter(&mut self, lines: &[&str]) -> usize {
        let ["---", rest @ ..] = lines else { return 0 };
        let length = rest.iter().position(|line| *line == "---");
        let Some(length) = length.filter(|_| rest[0].contains(':')) else {
            return 0;
        };
        for (number, line) in (2..).zip(&rest[..length]) {
            self.sheet
                .leave_out(Origin::Line(number), Why::OtherData, line);
        }
        length + 2
    }

    fn paragraph(&mut self, line: &str) -> Result<(), OutOfMemory> {
        match heading(line) {
            Some((1, text)) if self.has_one_title => self.line(Kind::Title, text),
            Some((_, text)) => self.line(Kind::Heading, text),
            None if line.starts_with("```") => {
                self.sheet
                    .leave_out(Origin::Line(self.number), Why::Markup, line);
                self.line(Kind::Text, "")
            }
            None => self.line(Kind::Text, line.strip_prefix("> ").unwrap_or(line)),
        }
    }

    fn line(&mut self, kind: Kind, text: &str) -> Result<(), OutOfMemory> {
        let text = self.shown(text);
        self.sheet.begin(Origin::Line(self.number), kind);
        self.sheet.push_as_written(text)
    }

    fn row(&mut self, kind: Kind, cells: &[String]) -> Result<(), OutOfMemory> {
        let cells: Vec<String> = cells.iter().map(|cell| self.shown(cell)).collect();
        self.sheet.begin(Origin::Line(self.number), kind);
        self.sheet.push_row(&cells)
    }

    /// Without emphasis, links, tags and pictures.
    fn shown(&mut self, text: &str) -> String {
        if !text.contains(['*', '_', '`', '[', '<', '&', '\\', '~']) {
            return text.into();
        }
        // Behind a letter, the text is read as the inside of a paragraph, bullet and all.
        let (source, mut shown, mut is_in_a_picture) = (format!("x {text}"), String::new(), false);
        let parser = Parser::new_ext(&source, Options::ENABLE_STRIKETHROUGH);
        for (event, range) in parser.into_offset_iter() {
            match event {
                // `2*3*4` is a sum.
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                    if source[..range.start].ends_with(char::is_alphanumeric) =>
                {
                    shown.push('*')
                }
                Event::Start(Tag::Image { .. }) => is_in_a_picture = true,
                Event::End(TagEnd::Image) => is_in_a_picture = false,
                Event::Text(caption) if is_in_a_picture => {
                    self.sheet
                        .leave_out(Origin::Line(self.number), Why::Caption, &caption);
                }
                Event::Text(piece) | Event::Code(piece) => shown += &piece,
                Event::InlineHtml(tag) if tag.starts_with("<br") => shown.push(' '),
                _ => {}
            }
        }
        shown.strip_prefix("x ").unwrap_or_default().into()
    }
}
