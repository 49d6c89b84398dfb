//! ActualText says what several glyphs stand for, where a script reorders or stacks them. The
//! interpreter tells where each marked span starts but not its text, so that is read here.

use hayro::hayro_syntax::content::UntypedIter;
use hayro::hayro_syntax::object::dict::keys;
use hayro::hayro_syntax::object::{Dict, Name, Object};
use hayro::hayro_syntax::page::{Page, Resources};

use crate::read::source::pdf::glyph::{Glyph, IN_AN_ENTRY};

pub const SPAN: &[u8] = b"Span";
/// Forms that draw each other never end.
const MOST_FORMS_DEEP: usize = 16;
const MOST_FORMS: usize = 10_000;

/// The text, if any, of each span of the page, in the order of drawing.
pub fn of_spans(page: &Page) -> Vec<Option<String>> {
    let mut walk = TextCollector {
        texts: Vec::new(),
        forms: 0,
    };
    walk.through(page.operations(), page.resources(), 0);
    walk.texts
}

struct TextCollector {
    texts: Vec<Option<String>>,
    forms: usize,
}

impl TextCollector {
    fn through(&mut self, mut operations: UntypedIter, resources: &Resources, depth: usize) {
        while let Some(operation) = operations.next() {
            let mut operands = operation.operands();
            let Some(Object::Name(name)) = operands.next() else {
                continue;
            };
            match &**operation.operator {
                b"BMC" | b"BDC" if &**name == SPAN => {
                    let text = |properties: &Dict| {
                        let text = properties.get::<Object>(keys::ACTUAL_TEXT)?.into_string()?;
                        decoded(text.as_bytes())
                    };
                    self.texts.push(match operands.next() {
                        Some(Object::Dict(properties)) => text(properties),
                        Some(Object::Name(key)) => resources
                            .properties
                            .get(&**key)
                            .and_then(|named| text(&named)),
                        _ => None,
                    });
                }
                b"Do" if depth < MOST_FORMS_DEEP && self.forms < MOST_FORMS => {
                    if let Some(form) = resources.get_x_object(name)
                        && form.dict().get::<Name>(keys::SUBTYPE).as_deref() == Some(keys::FORM)
                        && let Ok(data) = form.decoded()
                    {
                        self.forms += 1;
                        let own = form.dict().get(keys::RESOURCES).unwrap_or_default();
                        let resources = Resources::from_parent(own, resources.clone());
                        self.through(UntypedIter::new(&data), &resources, depth + 1);
                    }
                }
                _ => {}
            }
        }
    }
}

/// With no byte order mark it is PDF's own encoding, whose commonest letters are Latin-1's.
fn decoded(bytes: &[u8]) -> Option<String> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding.decode(bytes).0.into()),
        None if bytes.iter().any(|byte| (0x80..=0xA0).contains(byte)) => None,
        None => Some(bytes.iter().copied().map(char::from).collect()),
    }
}

/// A span's glyphs as one, unless they say the same already, or are spread over cells or lines.
pub fn joined(glyphs: &[&Glyph], text: &str) -> Option<Glyph> {
    let mut letters: Vec<&Glyph> = glyphs
        .iter()
        .copied()
        .filter(|own| !own.is_mark())
        .collect();
    letters.sort_by(|a, b| a.left.total_cmp(&b.left));
    let first = *letters.first().or(glyphs.first())?;
    let is_together = letters.windows(2).all(|pair| {
        (pair[0].baseline - pair[1].baseline).abs() < first.size
            && pair[0].gap(pair[1]) < IN_AN_ENTRY
    });
    let shown = glyphs
        .iter()
        .flat_map(|glyph| glyph.text.bytes())
        .filter(|&byte| byte != b' ');
    let is_the_same = text.is_ascii() && shown.eq(text.bytes().filter(|&byte| byte != b' '));
    let right = letters
        .iter()
        .map(|letter| letter.right)
        .fold(first.right, f32::max);
    (is_together && !is_the_same && !text.is_empty()).then(|| Glyph {
        text: text.into(),
        right,
        ..first.clone()
    })
}
