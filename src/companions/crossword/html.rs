//! The HTML of an `.ipuz` clue or title as plain text.

use unicode_normalization::UnicodeNormalization;

/// Each name is followed by its character.
const NAMED: &str = "amp& lt< gt> quot\" apos' nbsp\u{A0} ndash– mdash— hellip… lsquo‘ rsquo’ \
    ldquo“ rdquo” laquo« raquo» copy© reg® trade™ deg° times× divide÷ plusmn± minus− middot· \
    bull• euro€ pound£ yen¥ cent¢ sect§ iexcl¡ iquest¿ szligß aeligæ AEligÆ oeligœ OEligŒ \
    oslashø OslashØ larr← rarr→ uarr↑ darr↓ piπ hearts♥ frac12½ frac14¼ frac34¾ sup2² sup3³";
/// `&eacute;` is `e` and one of these.
const ACCENTS: &str = "grave\u{300} acute\u{301} circ\u{302} tilde\u{303} uml\u{308} \
    ring\u{30A} caron\u{30C} cedil\u{327}";

/// Tags go first, so that `&lt;b&gt;` stays in the text.
pub fn plain(html: &str) -> String {
    let untagged = replace_spans(html, '<', '>', |tag| {
        let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        let is_tag = name.starts_with(|c: char| c.is_ascii_alphabetic());
        is_tag.then(|| if name.eq_ignore_ascii_case("br") { " ".into() } else { String::new() })
    });
    replace_spans(&untagged, '&', ';', entity)
}

/// Replaces each `open`…`close` span for which `meaning` has an answer.
fn replace_spans(
    text: &str,
    open: char,
    close: char,
    meaning: impl Fn(&str) -> Option<String>,
) -> String {
    let mut pieces = text.split(open);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(close).and_then(|(inside, after)| Some((meaning(inside)?, after))) {
            Some((meant, after)) => plain += &(meant + after),
            None => plain += &format!("{open}{piece}"),
        }
    }
    plain
}

fn entity(name: &str) -> Option<String> {
    let look_up = |table: &str, name: &str| {
        let mut pairs = table.split(' ').filter_map(|pair| Some((pair, pair.chars().next_back()?)));
        pairs.find(|(pair, c)| pair.strip_suffix(*c) == Some(name)).map(|(_, c)| c)
    };
    if let Some(number) = name.strip_prefix('#') {
        let code = number
            .strip_prefix(['x', 'X'])
            .map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
        return char::from_u32(code.ok()?).map(String::from);
    }
    look_up(NAMED, name).map(String::from).or_else(|| {
        let (letter, accent) = name.split_at_checked(1)?;
        Some(format!("{letter}{}", look_up(ACCENTS, accent)?).nfc().collect())
    })
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn tags_go_and_entities_are_decoded_once() {
        assert_eq!(
            plain("<i>Caf&eacute;</i><br/>&#65;&#x42; &amp;lt; &lt;b&gt;"),
            "Café AB &lt; <b>"
        );
        assert_eq!(plain("1 < 2 > 0, R&B; &nosuch;"), "1 < 2 > 0, R&B; &nosuch;");
    }
}
