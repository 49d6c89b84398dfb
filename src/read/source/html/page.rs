//! Follows a page's tags, and keeps the stack of open elements that a browser would.

use std::collections::HashMap;
use std::mem::take;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::style::{Display, Rules};
use super::tag::{self, Tag, TagKind};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::sheet::Sheet;
use crate::read::source::flow::{Flow, Mark, Script, Start};
use crate::text;

const MOST_TAGS: usize = 2_000_000;
/// Old pages leave thousands of `<font>` open.
const DEEPEST: usize = 50_000;
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

pub fn read(markup: &str) -> Result<Sheet, ReadError> {
    if memchr::memchr_iter(b'<', markup.as_bytes()).count() > MOST_TAGS {
        return Err(ReadError::TooMany(MOST_TAGS, "tags"));
    }
    let mut page = PageWalk::default();
    page.follow(markup)?;
    if page.has_late_rules {
        page = PageWalk {
            rules: take(&mut page.rules),
            ..PageWalk::default()
        };
        page.follow(markup)?;
    }
    page.flow.finish()
}

/// What an element hands down to all that it holds.
#[derive(Clone, Copy, Default)]
struct Inherited {
    unseen: Option<Why>,
    level: usize,
    is_no_text: bool,
    keeps_spaces: bool,
    script: Script,
}

#[derive(Default)]
struct Element {
    name: String,
    role: TagKind,
    inside: Inherited,
    /// Why the element itself is unseen. If it is only invisible, it still takes its place.
    absent: Option<Why>,
    mark: Mark,
    has_boxes: bool,
    columns: Option<usize>,
    /// The text of each child that is a block and could be a grid's cell.
    cells: Vec<String>,
}

#[derive(Default)]
struct PageWalk {
    flow: Flow,
    rules: Rules,
    /// A rule came after text that it may apply to.
    has_late_rules: bool,
    open: Vec<Element>,
    /// Where in `open` each name is, so that no tag searches the stack.
    depths: HashMap<String, Vec<usize>>,
}

impl PageWalk {
    fn follow(&mut self, markup: &str) -> Result<(), ReadError> {
        let mut tag = Tag::default();
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            let text = String::from_utf8_lossy;
            match event {
                CallbackEvent::OpenStartTag { name } => tag = Tag::new(text(name).into()),
                CallbackEvent::AttributeName { name } => tag.add_attribute(name),
                CallbackEvent::AttributeValue { value } => tag.add_value(value),
                CallbackEvent::CloseStartTag { self_closing } => {
                    return self.start_tag(&tag, self_closing).err();
                }
                CallbackEvent::EndTag { name } => return self.end_tag(&text(name)).err(),
                CallbackEvent::String { value } => return self.text(&text(value)).err(),
                _ => {}
            }
            None
        });
        emitter.naively_switch_states(true);
        let error = Tokenizer::new_with_emitter(markup, emitter)
            .flatten()
            .next();
        error.map_or_else(|| self.close_from(0), Err)
    }

    fn inherited(&self) -> Inherited {
        self.open
            .last()
            .map(|element| element.inside)
            .unwrap_or_default()
    }

    fn innermost(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .filter_map(|&name| self.depths.get(name)?.last().copied())
            .max()
    }

    /// Closes the elements of these names that are inside the innermost of `bounds`.
    fn close_within(&mut self, names: &[&str], bounds: &[&str]) -> Result<(), ReadError> {
        while let Some(depth) = self
            .innermost(names)
            .filter(|&at| Some(at) > self.innermost(bounds))
        {
            self.close_from(depth)?;
        }
        Ok(())
    }

    fn start_tag(&mut self, tag: &Tag, is_self_closing: bool) -> Result<(), ReadError> {
        let (name, role) = (tag.name.as_str(), TagKind::of(&tag.name));
        let (ended, bounds) = tag::implied_end(name);
        self.close_within(ended, bounds)?;
        if matches!(role, TagKind::Block | TagKind::Apart | TagKind::Table)
            && !matches!(name, "label" | "option" | "textarea" | "title")
        {
            self.close_within(&["p"], &["table", "button", "template"])?;
        }
        if role == TagKind::Cell && self.innermost(&["tr"]) < self.innermost(&["table"]) {
            self.open(&Tag::new("tr".into()))?;
        }
        self.open(tag)?;
        match (name, tag.get("type").unwrap_or("text")) {
            ("br", _) => self.flow.break_line()?,
            ("input", "text" | "button") => self.text(tag.get("value").unwrap_or(""))?,
            _ => {}
        }
        if tag::has_no_end(name) || is_self_closing && self.innermost(&["svg", "math"]).is_some() {
            self.close_from(self.open.len() - 1)?;
        }
        Ok(())
    }

    fn open(&mut self, tag: &Tag) -> Result<(), ReadError> {
        if self.open.len() == DEEPEST {
            return Err(ReadError::TooMany(DEEPEST, "levels of nesting"));
        }
        let mut element = self.element(tag);
        self.flow.unseen = element.absent;
        match element.role {
            TagKind::Inline if self.open.last().is_some_and(|parent| parent.has_boxes) => {
                self.flow.tab()?;
            }
            TagKind::Inline | TagKind::NoText | TagKind::RowGroup => {}
            TagKind::Block | TagKind::Apart | TagKind::Table => self.flow.end_line()?,
            TagKind::Row => self.flow.start(Start::Row)?,
            TagKind::Cell => self
                .flow
                .start_cell(tag.span("colspan"), tag.span("rowspan"))?,
        }
        element.mark = self.flow.mark();
        if matches!(element.role, TagKind::Apart | TagKind::Table) {
            self.flow.gap()?;
        } else if tag.name == "caption" {
            self.flow.start(Start::Caption)?;
        }
        (self.flow.unseen, self.flow.level) = (element.inside.unseen, element.inside.level);
        self.depths
            .entry(tag.name.clone())
            .or_default()
            .push(self.open.len());
        self.open.push(element);
        Ok(())
    }

    fn element(&self, tag: &Tag) -> Element {
        let (name, parent, outside) = (tag.name.as_str(), self.open.last(), self.inherited());
        let value = |attribute| tag.get(attribute).unwrap_or("");
        let style = self
            .rules
            .style(name, value("id"), value("class"), value("style"));
        let (display, is_shut) = (
            style.display.map(|ranked| ranked.1),
            tag.get("open").is_none(),
        );
        let why = match name {
            _ if display == Some(Display::None) || tag.get("hidden").is_some() => Some(Why::Hidden),
            "noscript" | "template" | "noframes" => Some(Why::Hidden),
            "dialog" if is_shut => Some(Why::Hidden),
            "title" | "nav" | "select" => Some(Why::PageFurniture),
            // Its text is placed by coordinates, and has no lines.
            "svg" => Some(Why::Unclaimed),
            _ => None,
        };
        let absent = match parent {
            Some(parent) if name == "summary" && parent.name == "details" => parent.absent.or(why),
            _ if outside.unseen == Some(Why::Unclaimed) => why.or(outside.unseen),
            _ => outside.unseen.or(why),
        };
        let is_invisible =
            style.is_invisible.is_some_and(|ranked| ranked.1) || name == "details" && is_shut;
        let is_in_grid = parent.is_some_and(|parent| parent.columns.is_some());
        let role = match TagKind::of(name) {
            TagKind::Inline if is_in_grid || display >= Some(Display::Block) => TagKind::Block,
            TagKind::Row | TagKind::Cell if self.innermost(&["table"]).is_none() => TagKind::Block,
            role => role,
        };
        let is_typed = outside.keeps_spaces || matches!(name, "pre" | "textarea" | "xmp");
        let is_for_print = name == "style" && value("media").trim() == "print";
        // A heading that was left open does not take in the rest of the page.
        let level = if matches!(role, TagKind::Apart | TagKind::Table) {
            0
        } else {
            outside.level
        };
        let inside = Inherited {
            unseen: absent.or((is_invisible || is_for_print).then_some(Why::Hidden)),
            level: HEADINGS
                .iter()
                .position(|&h| h == name)
                .map_or(level, |at| at + 1),
            is_no_text: outside.is_no_text || role == TagKind::NoText,
            keeps_spaces: style.keeps_spaces.map_or(is_typed, |ranked| ranked.1),
            script: match name {
                "sup" => Script::Raised,
                "sub" => Script::Lowered,
                _ if role == TagKind::Inline => outside.script,
                _ => Script::Level,
            },
        };
        Element {
            name: name.into(),
            role,
            inside,
            absent,
            has_boxes: display == Some(Display::Boxes),
            columns: style.columns.map(|ranked| ranked.1),
            ..Element::default()
        }
    }

    fn text(&mut self, text: &str) -> Result<(), ReadError> {
        let inherited = self.inherited();
        let scripted = inherited.script.of(text);
        let text = scripted.as_deref().unwrap_or(text);
        let (name, role) = self
            .open
            .last()
            .map_or(("", TagKind::Block), |at| (&at.name, at.role));
        match role {
            _ if name == "style" && inherited.unseen.is_none() => {
                self.has_late_rules |= self.flow.lines_since(Mark::default()) != Some(0);
                self.rules.add(text);
                Ok(())
            }
            _ if inherited.is_no_text => Ok(()),
            // The tokenizer leaves its tags in the text.
            _ if name == "noscript" => self.flow.write_words(&without_tags(text)),
            TagKind::Table | TagKind::RowGroup | TagKind::Row if text.trim().is_empty() => Ok(()),
            TagKind::Table | TagKind::RowGroup | TagKind::Row => self
                .flow
                .start(Start::Caption)
                .and_then(|()| self.flow.write_words(text)),
            _ if inherited.keeps_spaces => self.flow.write(text),
            _ => self.flow.write_words(text),
        }
    }

    fn end_tag(&mut self, name: &str) -> Result<(), ReadError> {
        let (names, bounds): (&[&str], &[&str]) = match name {
            "br" => return self.flow.break_line(),
            "body" | "html" => return Ok(()),
            "table" | "template" => (&[name], &[]),
            _ if HEADINGS.contains(&name) => (&HEADINGS, &["table"]),
            _ => (&[name], &["table"]),
        };
        match self
            .innermost(names)
            .filter(|&depth| Some(depth) > self.innermost(bounds))
        {
            Some(depth) => self.close_from(depth),
            None if name == "p" => self.flow.end_line(),
            None => Ok(()),
        }
    }

    fn close_from(&mut self, depth: usize) -> Result<(), ReadError> {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            self.depths.get_mut(&element.name).and_then(Vec::pop);
            self.flow.unseen = element.absent;
            match element.role {
                TagKind::Inline | TagKind::NoText => {}
                TagKind::RowGroup | TagKind::Row | TagKind::Cell => self.flow.end_line()?,
                TagKind::Table => self.flow.end_table(element.mark)?,
                TagKind::Block | TagKind::Apart => self.close_block(&element)?,
            }
            let inherited = self.inherited();
            (self.flow.unseen, self.flow.level) = (inherited.unseen, inherited.level);
        }
        Ok(())
    }

    /// A block whose children hold a letter each is a row, or in a CSS grid several.
    fn close_block(&mut self, block: &Element) -> Result<(), ReadError> {
        self.flow.end_line()?;
        let (cells, lines) = (&block.cells, self.flow.lines_since(block.mark));
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let single = cells
            .iter()
            .filter(|cell| text::letters(cell).count() == 1)
            .count();
        // One letter and one empty box are a cell and its ornament.
        if lines == Some(filled) && single * 2 > filled && cells.len() + filled > 3 {
            self.flow
                .make_rows(block.mark, cells, block.columns.unwrap_or(cells.len()));
            return if block.columns.is_some() {
                self.flow.gap()
            } else {
                Ok(())
            };
        }
        // A cell may hold two letters, as `Qu`.
        let cell = match lines {
            Some(0) => Some(""),
            Some(1) => Some(self.flow.last_line()).filter(|line| is_short(line)),
            _ => None,
        };
        if let (Some(cell), Some(parent), None) = (cell, self.open.last_mut(), block.absent) {
            parent.cells.push(cell.into());
        }
        let is_apart = block.role == TagKind::Apart || self.flow.ends_with_rows(block.mark);
        if is_apart { self.flow.gap() } else { Ok(()) }
    }
}

fn is_short(line: &str) -> bool {
    const LONGEST_CELL: usize = 64;
    line.len() <= LONGEST_CELL && text::letters(line).nth(2).is_none()
}

fn without_tags(markup: &str) -> String {
    markup
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect()
}
