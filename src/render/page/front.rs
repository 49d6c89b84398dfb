//! A book's own pages: the title, the author's text and the contents, and any text after the keys.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::language::Phrases;
use super::pen::{Area, Pen, ems, wrapped};
use super::{Anchor, Page, Setup};
use crate::text::{self, Language};

/// After a shorter line, the author meant the line to end, as on a copyright page.
const WRAPPED_LINE: usize = 60;
const LEADING: f32 = 1.45;
/// The most underscores of a line to write on, and what `---` becomes.
const LONGEST_BLANK: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Front {
    /// Of the words that belong to no one puzzle, such as Contents.
    pub language: Language,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    pub text: Option<Vec<Paragraph>>,
    pub back: Vec<Paragraph>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// The level of its heading, from 1, if it is one.
    heading: Option<usize>,
    lines: Vec<String>,
}

/// Plain text or Markdown, and the pictures in it, which cannot be printed.
pub fn paragraphs(markdown: &str) -> (Vec<Paragraph>, Vec<String>) {
    let (mut paragraphs, mut pictures, mut picture_start) = (Vec::new(), Vec::new(), 0);
    let (mut text, mut heading, mut lists, mut link) = (String::new(), None, Vec::new(), None);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let line = || {
            markdown[..range.start]
                .chars()
                .rev()
                .take_while(|&c| c != '\n')
        };
        match event {
            Event::Text(part) | Event::Code(part) | Event::Html(part) | Event::InlineHtml(part) => {
                text += &part
            }
            // `2*3*4` is a sum.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if line().next().is_some_and(char::is_alphanumeric) =>
            {
                text.push('*')
            }
            Event::SoftBreak if line().nth(WRAPPED_LINE).is_some() => text.push(' '),
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Rule => {
                let source = markdown[range.clone()].trim();
                let length = if source.starts_with('_') {
                    source.len()
                } else {
                    LONGEST_BLANK
                };
                let lines = vec!["_".repeat(length.min(LONGEST_BLANK))];
                paragraphs.push(Paragraph {
                    heading: None,
                    lines,
                });
            }
            Event::Start(Tag::Heading { level, .. }) => heading = Some(level as usize),
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::Start(Tag::Item) => {
                let number = lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                text += &number.map_or("\n• ".into(), |number| format!("\n{number}. "));
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                pictures.push(dest_url.into_string());
                picture_start = text.len();
            }
            Event::End(TagEnd::Image) => text.truncate(picture_start),
            Event::Start(Tag::Link { dest_url, .. }) => link = Some(dest_url),
            Event::End(TagEnd::Link) => text.extend(
                link.take()
                    .filter(|url| !text.ends_with(&**url))
                    .map(|url| format!(" ({url})")),
            ),
            Event::End(
                end @ (TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::List(_)
                | TagEnd::CodeBlock
                | TagEnd::HtmlBlock),
            ) => {
                lists.pop_if(|_| matches!(end, TagEnd::List(_)));
                let lines = std::mem::take(&mut text)
                    .trim()
                    .lines()
                    .map(|line| line.replace('\t', " "))
                    .collect();
                paragraphs.push(Paragraph {
                    heading: heading.take(),
                    lines,
                });
            }
            _ => {}
        }
    }
    paragraphs.retain(|paragraph| !paragraph.lines.is_empty());
    (paragraphs, pictures)
}

fn top_level(paragraphs: &[Paragraph]) -> Option<usize> {
    paragraphs
        .iter()
        .filter_map(|paragraph| paragraph.heading)
        .min()
}

/// Writes down page after page.
pub struct Flow<'a> {
    pub pages: Vec<Page>,
    pen: Pen,
    setup: &'a Setup,
    area: &'a dyn Fn(usize) -> Area,
}

impl Front {
    pub(super) fn phrases(&self) -> Phrases {
        Phrases::of(self.language)
    }

    pub fn has_contents(&self) -> bool {
        self.subtitle.is_some() || self.author.is_some() || self.text.is_some()
    }
}

impl<'a> Flow<'a> {
    /// The pages before the first puzzle: an even number. `contents` has each puzzle's name and
    /// page.
    pub fn front(
        setup: &'a Setup,
        area: &'a dyn Fn(usize) -> Area,
        contents: &[(String, usize)],
    ) -> Vec<Page> {
        let (front, mut flow) = (
            &setup.front,
            Self {
                pages: Vec::new(),
                pen: Pen::new(area(0), setup),
                setup,
                area,
            },
        );
        if front.title.is_none() && !front.has_contents() {
            return Vec::new();
        }
        flow.title_page();
        let paragraphs = front.text.as_deref().unwrap_or_default();
        let top = top_level(paragraphs);
        let (back, rest) = paragraphs.split_at(
            paragraphs
                .iter()
                .position(|paragraph| paragraph.heading == top && top.is_some())
                .unwrap_or(paragraphs.len()),
        );
        flow.title_back(back);
        flow.chapters(rest);
        if front.has_contents() {
            flow.contents(contents);
        }
        flow.turn();
        flow.pages
            .resize_with(flow.pages.len().next_multiple_of(2), || {
                Page::blank(setup.paper)
            });
        flow.pages
    }

    /// Adds the pages that follow the keys.
    pub fn back(setup: &'a Setup, area: &'a dyn Fn(usize) -> Area, pages: &mut Vec<Page>) {
        let Some(first) = setup.front.back.first() else {
            return;
        };
        // The pen starts on the last page, and turns it.
        let mut pen = Pen::new(area(0), setup);
        pen.page = pages.pop().unwrap_or(pen.page);
        let mut flow = Self {
            pages: std::mem::take(pages),
            pen,
            setup,
            area,
        };
        if first.heading.is_none() || first.heading != top_level(&setup.front.back) {
            flow.turn();
        }
        flow.chapters(&setup.front.back);
        flow.turn();
        *pages = flow.pages;
    }

    /// Each heading of the highest level starts a page.
    fn chapters(&mut self, paragraphs: &[Paragraph]) {
        let top = top_level(paragraphs);
        for paragraph in paragraphs {
            if top.is_some() && paragraph.heading == top {
                self.chapter(&paragraph.lines.join(" "));
            } else {
                self.paragraph(paragraph, 13.0);
            }
        }
    }

    fn turn(&mut self) {
        let fresh = Pen::new((self.area)(self.pages.len() + 1), self.setup);
        self.pages
            .push(std::mem::replace(&mut self.pen, fresh).page);
    }

    fn title_page(&mut self) {
        let (
            Front {
                title,
                subtitle,
                author,
                ..
            },
            pen,
        ) = (&self.setup.front, &mut self.pen);
        pen.y += pen.area.height / 5.0;
        pen.centred(
            title.as_deref().unwrap_or(self.setup.front.phrases().title),
            46.0,
            true,
        );
        if let Some(subtitle) = subtitle {
            pen.y += 10.0;
            pen.blank("", 0.35, 0.65);
            pen.y += 14.0;
            pen.centred(subtitle, 22.0, false);
        }
        pen.y = pen.y.max(pen.area.top + pen.area.height * 0.72);
        author
            .iter()
            .for_each(|author| pen.centred(author, 20.0, false));
    }

    /// Small, and at the foot of its page.
    fn title_back(&mut self, paragraphs: &[Paragraph]) {
        self.turn();
        let size = self.pen.size(11.5);
        let lines: usize = paragraphs
            .iter()
            .map(|paragraph| self.lines(paragraph, size).len() + 1)
            .sum();
        self.pen.y += (self.pen.area.height - lines as f32 * size * LEADING).max(0.0);
        paragraphs
            .iter()
            .for_each(|paragraph| self.paragraph(paragraph, 11.5));
    }

    fn chapter(&mut self, heading: &str) {
        self.turn();
        self.pen.y += self.pen.area.height / 20.0;
        self.pen.centred(heading, 26.0, true);
        self.pen.y += self.pen.size(16.0);
    }

    fn lines(&self, paragraph: &Paragraph, size: f32) -> Vec<String> {
        paragraph
            .lines
            .iter()
            .flat_map(|line| wrapped(line, self.pen.area.width / size))
            .collect()
    }

    fn paragraph(&mut self, paragraph: &Paragraph, size: f32) {
        let (size, is_heading) = (self.pen.size(size), paragraph.heading.is_some());
        let is_right_to_left = paragraph
            .lines
            .first()
            .is_some_and(|line| text::is_right_to_left(line));
        for line in self.lines(paragraph, size) {
            // A heading keeps two lines of its text with it.
            if self.pen.height_left() < size * LEADING * if is_heading { 4.0 } else { 1.0 } {
                self.turn();
            }
            self.pen.y += size * LEADING;
            let Area { left, width, .. } = self.pen.area;
            let (x, anchor) = if is_right_to_left {
                (left + width, Anchor::End)
            } else {
                (left, Anchor::Start)
            };
            let text = self
                .pen
                .write(&line, (x, self.pen.y - size * 0.3), size, width);
            (text.anchor, text.is_bold) = (anchor, is_heading);
        }
        self.pen.y += size * 0.7;
    }

    fn contents(&mut self, entries: &[(String, usize)]) {
        self.chapter(self.setup.front.phrases().contents);
        let size = self.pen.size(12.0);
        let (step, number) = (size * LEADING, 3.0 * size);
        let widest = entries
            .iter()
            .map(|entry| ems(&entry.0))
            .fold(0.0, f32::max)
            * size
            + number;
        let is_long = entries.len() as f32 * step > self.pen.height_left();
        let count = if is_long && 2.0 * (widest + size) <= self.pen.area.width {
            2.0
        } else {
            1.0
        };
        let width = (self.pen.area.width - 2.0 * size * (count - 1.0)) / count;
        let (mut top, mut column) = (self.pen.y, 0.0);
        for (name, page) in entries {
            let lines = wrapped(name, (width - number) / size);
            if self.pen.height_left() < step * lines.len() as f32 {
                column = (column + 1.0) % count;
                if column == 0.0 {
                    self.turn();
                    top = self.pen.y;
                }
                self.pen.y = top;
            }
            let (pen, page) = (&mut self.pen, page.to_string());
            let left = pen.area.left + column * (width + 2.0 * size);
            for line in &lines {
                pen.y += step;
                pen.write(line, (left, pen.y), size, width - number);
            }
            let spare = (width - number) / size - lines.last().map_or(0.0, |line| ems(line));
            let dots = " .".repeat((spare / 0.66) as usize);
            pen.write(&dots, (left + width - number * 0.8, pen.y), size, width)
                .anchor = Anchor::End;
            pen.write(&page, (left + width, pen.y), size, number).anchor = Anchor::End;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_to_write_on_is_kept() {
        let lines = paragraphs("This book belongs to\n\n________\n\nName: ____").0;
        let lines: Vec<&str> = lines.iter().map(|own| &*own.lines[0]).collect();
        assert_eq!(lines, ["This book belongs to", "________", "Name: ____"]);
    }

    #[test]
    fn markdown_becomes_plain_lines() {
        let long = "word ".repeat(14);
        let (paragraphs, pictures) = paragraphs(&format!(
            "© 2026 *Us*\nISBN 1\n\n# Hello &amp; **welcome**\n\n{long}\nmore\n\n1. one\n1. [two](a.org)\n\n![logo](logo.png)"
        ));
        let shown: Vec<_> = paragraphs
            .iter()
            .map(|own| (own.heading, own.lines.join("|")))
            .collect();
        assert_eq!(
            shown,
            [
                (None, "© 2026 Us|ISBN 1".into()),
                (Some(1), "Hello & welcome".into()),
                (None, format!("{long}more")),
                (None, "1. one|2. two (a.org)".into())
            ]
        );
        assert_eq!(pictures, ["logo.png"]);
    }
}
