//! The text of a web page or of a word processor's XML: a line for each paragraph or row of a
//! table, with tabs between the cells. Nothing is fetched or run.

/// Elements whose content is never shown as text.
const HIDDEN: [&str; 10] = [
    "script",
    "style",
    "title",
    "svg",
    "nav",
    "select",
    "template",
    "mc:Fallback",
    "w:instrText",
    "office:annotation",
];

/// Word's styles for a title or a top heading, which it names in the user's language.
const TITLE_STYLES: [&str; 8] =
    ["Title", "Heading1", "Ttulo", "Ttulo1", "Titre", "Titre1", "Titel", "berschrift1"];

/// What becomes of the top headings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headings {
    Plain,
    /// Each is a `[Title]`, as in a book of lists.
    Titles,
}

pub fn may_start(line: &str) -> bool {
    line.trim_start().starts_with('<')
}

/// The lines of a web page, or `None` if `lines` are only text with a tag or two.
pub fn page(lines: &[String], headings: Headings) -> Option<Vec<String>> {
    let first = lines.iter().find(|line| !line.trim().is_empty()).filter(|line| may_start(line))?;
    let marks = ["<!doctype html", "<html", "<body", "<table", "<meta"];
    let is_marked =
        |line: &String| marks.iter().any(|mark| line.to_ascii_lowercase().contains(mark));
    (is_marked(first) || lines.iter().any(is_marked))
        .then(|| text_lines(&lines.join("\n"), false, headings))
}

#[derive(Default)]
struct Lines {
    done: Vec<String>,
    line: String,
    /// How many cells of this row have begun, and whether the last of them holds text yet.
    cells: usize,
    has_text: bool,
    /// A break inside a cell waits for more text, so that a cell's one paragraph does not end its row.
    is_break_due: bool,
    is_title: bool,
}

impl Lines {
    fn end(&mut self) {
        if !self.line.is_empty() {
            let line = std::mem::take(&mut self.line);
            let is_title = self.is_title && !line.trim_end().ends_with(':');
            self.done.push(if is_title { format!("[{line}]") } else { line });
        }
        (self.has_text, self.is_break_due, self.is_title) = (false, false, false);
    }

    fn write(&mut self, text: &str, keeps_spaces: bool) {
        for c in html_escape::decode_html_entities(text).chars() {
            if c == '\n' && keeps_spaces {
                self.done.push(std::mem::take(&mut self.line));
            } else if !c.is_ascii_whitespace() || keeps_spaces {
                if self.is_break_due {
                    self.end();
                }
                self.line.push(c);
                self.has_text = true;
            } else if self.has_text && !self.line.ends_with(' ') {
                self.line.push(' ');
            }
        }
    }

    fn tag(&mut self, name: &str, is_end: bool) {
        match name {
            "td" | "th" | "w:tc" | "table:table-cell" if !is_end => {
                self.line.truncate(self.line.trim_end_matches(' ').len());
                self.line.extend((self.cells > 0).then_some('\t'));
                (self.cells, self.has_text, self.is_break_due) = (self.cells + 1, false, false);
            }
            "tr" | "w:tr" | "table:table-row" => {
                self.end();
                self.cells = 0;
            }
            "table" | "w:tbl" | "table:table" | "pre" | "ul" | "ol" | "h1" | "h2" | "h3"
            | "text:h" => {
                self.end();
                self.done.push(String::new());
            }
            "br" | "w:br" | "w:p" | "text:p"
                if self.cells == 0 && !self.has_text && (is_end || name.ends_with("br")) =>
            {
                self.done.push(String::new());
            }
            "p" | "div" | "li" | "br" | "h4" | "dt" | "dd" | "label" | "w:p" | "w:br"
            | "text:p" | "text:line-break" => {
                self.is_break_due = self.has_text;
                if self.cells == 0 {
                    self.end();
                }
            }
            "w:tab" | "text:tab" => self.write("\t", true),
            "text:s" => self.write(" ", true),
            _ => {}
        }
    }
}

pub fn text_lines(mut rest: &str, is_xml: bool, headings: Headings) -> Vec<String> {
    let (mut lines, mut keeps_spaces) = (Lines::default(), false);
    while let Some((text, after)) = rest.split_once('<') {
        lines.write(text, keeps_spaces);
        let past = |end: &str| after.split_once(end).map_or("", |(_, rest)| rest);
        let (is_end, tag) = after.strip_prefix('/').map_or((false, after), |tag| (true, tag));
        let name = tag
            .split(|c: char| !c.is_ascii_alphanumeric() && c != ':' && c != '-')
            .next()
            .unwrap_or("");
        let whole = if name.is_empty() { "" } else { &after[..after.len() - past(">").len()] };
        let is_empty = whole.ends_with("/>");
        let known = if is_xml { name.into() } else { name.to_ascii_lowercase() };
        rest = match known.as_str() {
            _ if after.starts_with("!--") => past("-->"),
            "" if !after.starts_with(['!', '?']) => after,
            // The tab stops of a paragraph are no tabs.
            known if (HIDDEN.contains(&known) || known == "w:tabs") && !is_end && !is_empty => {
                past(&format!("</{name}>"))
            }
            known => {
                lines.tag(known, is_end || is_empty && known.ends_with(":p"));
                let is_title = matches!(known, "h1" | "text:h") && !is_end
                    || known == "w:pStyle"
                        && whole.split('"').any(|style| TITLE_STYLES.contains(&style));
                lines.is_title |= is_title && headings == Headings::Titles && lines.cells == 0;
                if matches!(known, "pre" | "textarea" | "w:t") {
                    keeps_spaces = !is_end && !is_empty;
                }
                past(">")
            }
        };
    }
    lines.write(rest, keeps_spaces);
    lines.end();
    lines.done
}

#[cfg(test)]
mod tests {
    use super::Headings::{Plain, Titles};
    use super::text_lines;

    #[test]
    fn a_table_s_rows_are_lines() {
        let page = "<script>a<b</script><TABLE><tr><td><p>A</p><td> &Ntilde; <tr><td><td>C</TABLE><li>ice\n cream<li>x";
        assert_eq!(text_lines(page, false, Plain), ["", "A\tÑ ", "\tC", "", "ice cream", "x"]);
        let word = "<w:tr><w:tc><w:p><w:t>A</w:t></w:p></w:tc><w:tc><w:p><w:t>B</w:t></w:p></w:tc></w:tr><w:p/><w:p><w:t> c</w:t></w:p>";
        assert_eq!(text_lines(word, true, Plain), ["A\tB", "", " c"]);
    }

    #[test]
    fn a_top_heading_is_a_list_s_title() {
        let word =
            r#"<w:p><w:pStyle w:val="Heading1"/><w:t>Pets</w:t></w:p><w:p><w:t>cat</w:t></w:p>"#;
        assert_eq!(text_lines(word, true, Titles), ["[Pets]", "cat"]);
        assert_eq!(text_lines(word, true, Plain), ["Pets", "cat"]);
        assert_eq!(text_lines("<h1>Pets</h1>cat", false, Titles), ["", "[Pets]", "", "cat"]);
    }
}
