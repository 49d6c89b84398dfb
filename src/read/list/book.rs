//! A file of lists to hide: each `[Title]` starts another.

use super::table::Table;
use crate::base::memory::OutOfMemory;
use crate::read::Line;
use crate::text::{self, WordList};

fn title(line: &Line) -> Option<&str> {
    let title = line.content().strip_prefix('[')?.strip_suffix(']')?.trim();
    (text::has_letter(title) && !title.contains([']', '['])).then_some(title)
}

/// With `wants_clues`, a second column is the clues even if no header says so.
pub fn read(
    lines: &[Line],
    wants_clues: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<(Option<String>, WordList)>, OutOfMemory> {
    let rows = super::content(lines).filter(|line| title(line).is_none());
    let is_clued = rows.clone().all(|line| super::entries::halves(&line.text).is_some());
    let pairs = Table::of_pairs(rows.clone()).filter(|_| !is_clued);
    let table = Table::with_header(rows.clone()).or(pairs.filter(|_| wants_clues));
    let is_two_columns = |pairs: Table| rows.clone().count() > 1 && pairs.width(rows.clone()) == 2;
    if table.is_some_and(|table| table.has_spare_columns(rows.clone())) {
        notes.push(
            "only the first two columns are read; to choose, head two of them Word and Clue".into(),
        );
    } else if table.is_none() && pairs.is_some_and(is_two_columns) {
        notes.push(
            "both columns are read as words; with --list clues, the second is the clues".into(),
        );
    }
    let mut lists = Vec::new();
    for section in lines.chunk_by(|_, next| title(next).is_none()) {
        let title = title(&section[0]);
        let section = &section[usize::from(title.is_some())..];
        let above = table.and_then(|table| table.title(section, notes));
        let words = match table {
            Some(table) => table.read(section, notes),
            None => super::read(section, None, notes)?,
        };
        match title {
            Some(title) if words.is_empty() => {
                notes.push(format!("left out [{}], which has no words", text::printable(title)))
            }
            _ if words.is_empty() => {}
            _ => lists.push((title.map(String::from).or(above), words)),
        }
    }
    Ok(lists)
}

#[cfg(test)]
mod tests {
    use crate::read::line::lines_of;

    fn read(text: &str, wants_clues: bool) -> String {
        let mut notes = Vec::new();
        let lists = super::read(&lines_of(text), wants_clues, &mut notes).unwrap();
        let entries = lists.iter().flat_map(|(title, words)| {
            let entry = |(index, word)| format!("{word}={}", words.clue(index).unwrap_or(""));
            title.clone().into_iter().chain(words.iter().enumerate().map(entry))
        });
        format!("{} {}", entries.collect::<Vec<_>>().join("/"), notes.len())
    }

    #[test]
    fn clues_come_from_pairs_and_tables() {
        for (text, wants_clues, wanted) in [
            (
                "dog: perro, can\ncat = gato\nT-shirt - a top",
                false,
                "dog=perro, can/cat=gato/T-shirt=a top 0",
            ),
            ("No;Meaning;Word\n1;\"a\npet\";dog\n2;;cat\n3;none;", false, "dog=a pet/cat= 1"),
            ("Pets,\n,\nName:,Date:\nWord,Clue\ndog,barks", false, "Pets/dog=barks 2"),
            ("Pets\t\ndog\tperro\ncat\tgato", true, "Pets/dog=perro/cat=gato 1"),
            (
                "Unit 3 – Pets, big\t\t\n#\tTerm\tClue\n1\tdog\tbarks",
                false,
                "Unit 3 – Pets, big/dog=barks 1",
            ),
            ("Question\tAnswer\nIt barks, loudly\tdog", false, "dog=It barks, loudly 0"),
            ("Spanish\tEnglish\nperro\tdog", true, "perro=dog 1"),
            ("dog\tnoun\tbarks\ncat\tnoun\tpurrs", true, "dog=noun/cat=noun 1"),
            ("dog\tbig, loud\ncat\tsmall", false, "dog=/big=/loud=/cat=/small= 1"),
            ("dog\tperro\ncat\tgato", true, "dog=perro/cat=gato 0"),
            ("dog\tperro\ncat\tgato", false, "dog=/perro=/cat=/gato= 1"),
            (
                "# A book\n[Pets]\ncat\n\n[None]\n[Farm]\ncow, hen",
                false,
                "Pets/cat=/Farm/cow=/hen= 1",
            ),
        ] {
            assert_eq!(read(text, wants_clues), wanted);
        }
    }
}
