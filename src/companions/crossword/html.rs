//! The HTML of a clue, a title or a note as plain text. What is no known tag stays as it is, since
//! clues also hold a bare `<`.

use html5gum::{Token, Tokenizer};

const PARTING: &str = "br p div li ul ol hr tr td th table blockquote h1 h2 h3 h4 h5 h6";
const INLINE: &str = "a abbr b big center cite code del em font i img ins mark q s small span \
    strike strong sub sup tt u";
const PLAIN_SIGNS: &str = "0123456789+-−=()nix";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱˣ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙᵢₓ";

/// The text on one line, or `None` if there is none.
pub fn line(html: &str) -> Option<String> {
    paragraphs(html).map(|text| text.replace('\n', " "))
}

/// The text with a paragraph on each line, or `None` if there is none.
pub fn paragraphs(html: &str) -> Option<String> {
    let mut pieces = html.split('<');
    let mut text = decoded(pieces.next().unwrap_or_default());
    let mut shifted_from = None;
    for piece in pieces {
        let Some((name, after)) = tag(piece) else {
            text += &decoded(&format!("<{piece}"));
            continue;
        };
        match name.as_str() {
            "sup" | "sub" if !piece.starts_with('/') => shifted_from = Some(text.len()),
            "sup" | "sub" => {
                let inside = text.split_off(shifted_from.take().unwrap_or(text.len()));
                text += &if name == "sup" {
                    shifted(&inside, RAISED, '^')
                } else {
                    shifted(&inside, LOWERED, '_')
                };
            }
            "img" => text += "[picture]",
            name if PARTING.split(' ').any(|known| known == name) => text.push('\n'),
            _ => {}
        }
        text += &decoded(after);
    }
    let lines: Vec<&str> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The name of the tag or comment that `piece`, which follows a `<`, begins with, and what follows.
fn tag(piece: &str) -> Option<(String, &str)> {
    if let Some(comment) = piece.strip_prefix("!--") {
        return Some((String::new(), comment.split_once("-->")?.1));
    }
    let (inside, after) = piece.split_once('>')?;
    let inside = inside.trim_end().trim_matches('/').trim_end();
    let (name, attributes) = inside
        .split_once(char::is_whitespace)
        .unwrap_or((inside, ""));
    let is_known = PARTING
        .split(' ')
        .chain(INLINE.split(' '))
        .any(|known| known.eq_ignore_ascii_case(name));
    (is_known && (attributes.is_empty() || attributes.contains('=')))
        .then(|| (name.to_ascii_lowercase(), after))
}

/// With its entities read as a browser reads them.
fn decoded(text: &str) -> String {
    let part = |token| {
        if let Token::String(part) = token {
            String::from_utf8_lossy(&part).into_owned()
        } else {
            String::new()
        }
    };
    Tokenizer::new(&text.replace('<', "&lt;"))
        .flatten()
        .map(part)
        .collect()
}

/// `text` in the small `signs`, or after `mark` if they cannot write it. `1st` needs neither.
fn shifted(text: &str, signs: &str, mark: char) -> String {
    let sign = |c: char| {
        PLAIN_SIGNS
            .chars()
            .zip(signs.chars())
            .find(|pair| pair.0 == c)
    };
    match text.chars().map(|c| Some(sign(c)?.1)).collect() {
        Some(small) => small,
        None if ["st", "nd", "rd", "th", "®", "™"].contains(&text) => text.into(),
        None => format!("{mark}{text}"),
    }
}

#[cfg(test)]
mod tests {
    use super::line;

    #[test]
    fn tags_go_and_entities_are_decoded_once() {
        for (html, wanted) in [
            (
                "<i>Caf&eacute;</i><br/>&#65;&#x42; &amp;lt; &lt;b&gt;",
                "Café AB &lt; <b>",
            ),
            (
                "&alpha;&#146;s <p>one</p><P class='x'>two<!-- > -->",
                "α’s one two",
            ),
            (
                "10<sup>2</sup> H<sub>2</sub>O 2<sup>y</sup> 1<sup>st</sup>",
                "10² H₂O 2^y 1st",
            ),
            (
                "1 < 2 > 0, a<b and c>d <sigh> R&B;",
                "1 < 2 > 0, a<b and c>d <sigh> R&B;",
            ),
        ] {
            assert_eq!(line(html).unwrap(), wanted);
        }
    }
}
