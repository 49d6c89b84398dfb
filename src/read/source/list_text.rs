//! The text of a list's own file. Markup is taken out only where the text shows that it has some.

use super::{anki, markdown};
use crate::base::memory::{self, OutOfMemory};
use crate::read::fate::Why;
use crate::read::line;
use crate::read::sheet::{Origin, Sheet};

pub fn sheet(text: &str) -> Result<Sheet, OutOfMemory> {
    if anki::is_deck(text) {
        return anki::sheet(text);
    }
    if markdown::is_markdown(text) {
        return markdown::sheet(text);
    }
    if is_pasted(text) {
        return Sheet::pasted(text);
    }
    let mut sheet = Sheet::default();
    for (number, line) in (1..).zip(text.lines()) {
        if number == 1 && line::is_separator_hint(line) {
            sheet.leave_out(Origin::Line(number), Why::Markup, line);
            sheet.push_as_written(String::new())?;
        } else {
            sheet.push_as_written(memory::copy(line)?)?;
        }
    }
    Ok(sheet)
}

/// Whether most lines have an e-mail's `>`, a chat's time stamp or a web page's tags.
fn is_pasted(text: &str) -> bool {
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| !line.is_empty())
        .take(300)
        .collect();
    let is_marked = |line: &&&str| line::preamble(line).is_some() || line::has_tags(line);
    lines.iter().filter(is_marked).count() * 2 > lines.len()
}
