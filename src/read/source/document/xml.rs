//! Walks XML from the top down, by local names. What is not asked for is passed over.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use crate::read::error::ReadError;
use crate::read::source::flow::Budget;

/// The readers recurse once a level. A table in a table takes three.
const DEEPEST: usize = 200;

pub fn damaged(cause: impl ToString) -> ReadError {
    ReadError::Damaged(
        "document",
        crate::text::excerpt(&cause.to_string()).to_string(),
    )
}

pub struct Element<'a> {
    tag: BytesStart<'a>,
    depth: usize,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    fn find(&self, is_wanted: impl Fn(QName) -> bool) -> Option<String> {
        let mut all = self.tag.attributes();
        let value = all
            .with_checks(false)
            .map_while(Result::ok)
            .find(|a| is_wanted(a.key))?
            .value;
        Some(unescape(&value).ok()?.into())
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.find(|key| key.local_name().into_inner() == name)
    }

    pub fn has(&self, name: &str, values: &[&str]) -> bool {
        self.get(name)
            .is_some_and(|value| values.contains(&value.as_str()))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.has(name, &["1", "true", "on"])
    }

    pub fn is_off(&self, name: &str) -> bool {
        self.has(name, &["0", "false", "off"])
    }

    /// Small enough that sums of millions cannot overflow.
    pub fn number(&self, name: &str) -> Option<usize> {
        Some(self.get(name)?.parse::<u64>().ok()?.min(u32::MAX.into()) as usize)
    }

    /// The relationship that it names. An `id` with no prefix is something else.
    pub fn link(&self) -> Option<String> {
        self.find(|key| {
            key.prefix().is_some() && matches!(key.local_name().into_inner(), "id" | "embed")
        })
    }
}

pub enum Node<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

pub struct Xml<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    depth: usize,
}

impl<'a> Xml<'a> {
    /// The reader, and the root element.
    pub fn open(text: &'a str) -> Result<(Self, Element<'a>), ReadError> {
        let mut xml = Self {
            reader: quick_xml::Reader::from_str(text),
            depth: 0,
        };
        xml.reader.config_mut().expand_empty_elements = true;
        let root = xml.descendant(&Element {
            tag: BytesStart::new(""),
            depth: 0,
        })?;
        Ok((xml, root.ok_or_else(|| damaged("a part is empty"))?))
    }

    /// The next node anywhere inside `parent`, and the depth of the element that holds it.
    fn next(&mut self, parent: &Element) -> Result<Option<(Node<'a>, usize)>, ReadError> {
        while self.depth >= parent.depth {
            let depth = self.depth;
            let node = match self.reader.read_event().map_err(damaged)? {
                Event::Start(_) if depth == DEEPEST => {
                    return Err(ReadError::TooMany(DEEPEST, "levels of nesting"));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    Node::Element(Element {
                        tag,
                        depth: self.depth,
                    })
                }
                Event::End(_) => {
                    self.depth = depth.saturating_sub(1);
                    continue;
                }
                Event::Text(text) => Node::Text(text.into_inner()),
                Event::CData(text) => Node::Text(text.into_inner()),
                Event::GeneralRef(name) => Node::Text(
                    unescape(&format!("&{};", &*name))
                        .map_err(damaged)?
                        .to_string()
                        .into(),
                ),
                Event::Eof => return Err(damaged("a part ends too soon")),
                _ => continue,
            };
            return Ok(Some((node, depth)));
        }
        Ok(None)
    }

    /// The next child or piece of text of `parent`.
    pub fn node(&mut self, parent: &Element) -> Result<Option<Node<'a>>, ReadError> {
        loop {
            match self.next(parent)? {
                Some((_, depth)) if depth > parent.depth => {}
                next => return Ok(next.map(|(node, _)| node)),
            }
        }
    }

    pub fn descendant(&mut self, parent: &Element) -> Result<Option<Element<'a>>, ReadError> {
        while let Some((node, _)) = self.next(parent)? {
            if let Node::Element(element) = node {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    pub fn child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, ReadError> {
        while let Some(node) = self.node(parent)? {
            if let Node::Element(element) = node {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The text that is directly in `element`.
    pub fn text(&mut self, element: &Element) -> Result<String, ReadError> {
        let (mut all, mut budget) = (String::new(), Budget::default());
        while let Some(node) = self.node(element)? {
            if let Node::Text(text) = node {
                budget.spend(0, text.len())?;
                all += &text;
            }
        }
        Ok(all)
    }
}
