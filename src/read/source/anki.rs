//! A deck that Anki has exported as text. The lines at its top say how it is written.

use html5gum::{Token, Tokenizer};

use crate::base::memory::OutOfMemory;
use crate::read::fate::Why;
use crate::read::line::Line;
use crate::read::list::csv;
use crate::read::sheet::{Kind, Origin, Sheet};

/// `#tags column:3` and the like name a column that is about the card, and not on it.
const KEYS: [&str; 10] = [
    "separator",
    "html",
    "columns",
    "tags",
    "deck",
    "notetype",
    "tags column",
    "deck column",
    "notetype column",
    "guid column",
];

/// `#separator:tab` as its key and value.
fn setting(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('#')?
        .split_once(':')
        .filter(|(key, _)| KEYS.contains(key))
}

pub fn is_deck(text: &str) -> bool {
    text.lines().next().and_then(setting).is_some()
}

pub fn sheet(text: &str) -> Result<Sheet, OutOfMemory> {
    let settings: Vec<(&str, &str)> = text.lines().map_while(setting).collect();
    let value_of = |wanted| {
        settings
            .iter()
            .find(|(key, _)| *key == wanted)
            .map(|it| it.1)
    };
    let delimiter = value_of("separator").and_then(delimiter).unwrap_or('\t');
    let is_html = value_of("html").is_some_and(|value| value.trim() == "true");
    let about_the_card = settings.iter().filter(|(key, _)| key.ends_with(" column"));
    let about_the_card: Vec<usize> = about_the_card.flat_map(|it| it.1.trim().parse()).collect();

    let mut sheet = Sheet::default();
    for (number, (key, value)) in (1..).zip(&settings) {
        if *key == "columns" {
            sheet.begin(Origin::Line(number), Kind::Header);
            sheet.push_row(&value.split(delimiter).collect::<Vec<_>>())?;
        } else {
            sheet.leave_out(
                Origin::Line(number),
                Why::Markup,
                &format!("#{key}:{value}"),
            );
        }
    }
    let lines: Vec<Line> = text.lines().map(Line::alone).collect();
    let mut index = settings.len();
    while let Some(&line) = lines.get(index) {
        let (origin, (cells, taken)) = (
            Origin::Line(index + 1),
            csv::record(line, &lines[index + 1..], delimiter),
        );
        let mut texts: Vec<String> = cells.iter().map(|cell| cell.text().into()).collect();
        for (number, text) in (1..).zip(&mut texts) {
            if about_the_card.contains(&number) {
                sheet.leave_out(origin.clone(), Why::OtherData, &std::mem::take(text));
            } else if is_html {
                *text = shown(text);
            }
        }
        sheet.begin(origin, Kind::Table);
        sheet.push_row(&texts)?;
        index += 1 + taken;
    }
    Ok(sheet)
}

fn delimiter(name: &str) -> Option<char> {
    Some(match name.to_lowercase().as_str() {
        "tab" => '\t',
        "comma" => ',',
        "semicolon" => ';',
        "space" => ' ',
        "pipe" => '|',
        "colon" => ':',
        _ => name.chars().next()?,
    })
}

/// The text that a card's HTML shows, on one line.
fn shown(html: &str) -> String {
    let breaks_the_line =
        |name: &[u8]| matches!(name, b"br" | b"div" | b"p" | b"li" | b"tr" | b"td");
    let mut text = String::new();
    for token in Tokenizer::new(html).flatten() {
        match token {
            Token::String(piece) => text += &String::from_utf8_lossy(&piece),
            Token::StartTag(tag) if breaks_the_line(&tag.name) => text.push(' '),
            _ => {}
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
