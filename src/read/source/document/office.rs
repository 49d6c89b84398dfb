//! The text of Word, of PowerPoint and of Excel's text boxes, which share the names of their
//! paragraphs, runs and tables. Properties come first in the element that they describe.

use std::collections::HashMap;
use std::mem::take;

use super::equation;
use super::package::{Links, Package, Part};
use super::symbol::FontEncoding;
use super::xml::{Element, Xml, damaged};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::source::flow::{Flow, Script, Start};

/// Word's outline level for what is no heading.
const BODY_LEVEL: usize = 9;
/// The kinds of part that stand beside the body.
const MARGINS: [(&str, Why); 4] = [
    ("header", Why::PageFurniture),
    ("footer", Why::PageFurniture),
    ("footnotes", Why::Comment),
    ("endnotes", Why::Comment),
];

#[derive(Clone, Copy, Default)]
struct OfficeStyle {
    level: usize,
    is_hidden: bool,
    is_caption: bool,
    script: Script,
}

/// How the characters of a run are drawn.
#[derive(Clone, Copy, Default)]
struct Lettering {
    script: Script,
    font: FontEncoding,
    /// PowerPoint's font for the characters of the private use area.
    symbol_font: FontEncoding,
}

impl Lettering {
    fn shows(self, typed: char) -> char {
        let is_private = ('\u{F000}'..='\u{F0FF}').contains(&typed);
        self.font.shows(if is_private {
            self.symbol_font.shows(typed)
        } else {
            typed
        })
    }
}

type Styles = HashMap<String, OfficeStyle>;

pub fn document(main: &Part, package: &mut Package, flow: &mut Flow) -> Result<(), ReadError> {
    let styles = match main.links.of_kind("styles").find(|part| package.has(part)) {
        Some(part) => styles(&package.text(part)?, flow)?,
        None => Styles::new(),
    };
    walk(main, styles, package, flow)?;
    for (kind, why) in MARGINS {
        flow.end_line()?;
        flow.unseen = Some(why);
        main.links
            .of_kind(kind)
            .try_for_each(|part| drawing(part, package, flow))?;
        flow.unseen = None;
    }
    Ok(())
}

pub fn slides(main: &Part, package: &mut Package, flow: &mut Flow) -> Result<(), ReadError> {
    let ((mut xml, root), mut number) = (Xml::open(&main.text)?, 0);
    while let Some(list) = xml.child(&root)? {
        while let Some(slide) = xml.child(&list)?.filter(|_| list.name() == "sldIdLst") {
            let part = main
                .links
                .part(slide.link())
                .ok_or_else(|| damaged("a slide is missing"))?;
            number += 1;
            drawing(part, package, flow)?;
            flow.flush(Some(number))?;
        }
    }
    Ok(())
}

/// A part that stands alone: a slide, a header, or the shapes over a spreadsheet.
pub fn drawing(name: &str, package: &mut Package, flow: &mut Flow) -> Result<(), ReadError> {
    walk(&package.part(name)?, Styles::new(), package, flow)
}

fn walk(
    part: &Part,
    styles: Styles,
    package: &mut Package,
    flow: &mut Flow,
) -> Result<(), ReadError> {
    let (mut xml, root) = Xml::open(&part.text)?;
    let look = Lettering::default();
    OfficeWalk {
        links: &part.links,
        styles,
        package,
        flow,
        is_joined: false,
        look,
    }
    .element(&mut xml, &root)
}

/// A style's id is in the user's language, but its name is in English.
fn styles(text: &str, flow: &mut Flow) -> Result<Styles, ReadError> {
    let ((mut xml, root), mut styles) = (Xml::open(text)?, Styles::new());
    while let Some(element) = xml.child(&root)? {
        let mut style = OfficeStyle::default();
        while let Some(property) = xml.descendant(&element)? {
            let value = property.get("val").unwrap_or_default();
            match property.name() {
                "name" => style = named_style(&value),
                "vertAlign" => style.script = script(&value),
                "basedOn" => {
                    style.is_hidden = styles.get(&value).is_some_and(|base| base.is_hidden);
                }
                "outlineLvl" if style.level == 0 => style.level = outline_level(&property),
                "vanish" => style.is_hidden = !property.is_off("val"),
                _ => {}
            }
        }
        flow.budget.spend(1, 0)?;
        styles.extend(element.get("styleId").map(|id| (id, style)));
    }
    Ok(styles)
}

fn named_style(name: &str) -> OfficeStyle {
    let is_caption = name.eq_ignore_ascii_case("caption");
    OfficeStyle {
        level: named_level(name),
        is_caption,
        ..OfficeStyle::default()
    }
}

fn script(alignment: &str) -> Script {
    match alignment {
        "superscript" => Script::Raised,
        "subscript" => Script::Lowered,
        _ => Script::Level,
    }
}

/// PowerPoint gives the height of a run's baseline.
fn script_at(baseline: &str) -> Script {
    match baseline.trim_end_matches('%').parse::<f32>() {
        Ok(height) if height > 0.0 => Script::Raised,
        Ok(height) if height < 0.0 => Script::Lowered,
        _ => Script::Level,
    }
}

/// The character of a symbol or an emoji, which is given by its font and its code.
fn symbol(element: &Element) -> Option<char> {
    let typed = char::from_u32(u32::from_str_radix(&element.get("char")?, 16).ok()?)?;
    Some(FontEncoding::named(&element.get("font").unwrap_or_default()).shows_symbol(typed))
}

fn named_level(name: &str) -> usize {
    match name.to_ascii_lowercase().as_str() {
        "title" => 1,
        "subtitle" => 2,
        name => name
            .strip_prefix("heading")
            .and_then(|n| n.trim().parse().ok())
            .unwrap_or(0),
    }
}

fn outline_level(property: &Element) -> usize {
    property
        .number("val")
        .filter(|&level| level < BODY_LEVEL)
        .map_or(0, |level| level + 1)
}

struct OfficeWalk<'w, 'p> {
    links: &'w Links,
    styles: Styles,
    package: &'w mut Package<'p>,
    flow: &'w mut Flow,
    /// The paragraph's end is deleted or hidden, so the next one carries on its line.
    is_joined: bool,
    look: Lettering,
}

impl OfficeWalk<'_, '_> {
    fn children(&mut self, xml: &mut Xml, parent: &Element) -> Result<(), ReadError> {
        while let Some(child) = xml.child(parent)? {
            self.element(xml, &child)?;
        }
        Ok(())
    }

    fn element(&mut self, xml: &mut Xml, element: &Element) -> Result<(), ReadError> {
        let outside = (self.flow.unseen, self.flow.level);
        match element.name() {
            "del" | "moveFrom" => self.flow.hide(Some(Why::Deleted)),
            "sld" => self.flow.hide_if(element.is_off("show"), Why::Hidden),
            "sp" => self.flow.gap()?,
            "r" | "fld" => self.look = Lettering::default(),
            "tr" => self.flow.start(Start::Row)?,
            _ => {}
        }
        match element.name() {
            // These change the rest of the element that holds them.
            "pPr" => return self.paragraph_properties(xml, element),
            "rPr" => {
                let (why, look) = self.run_properties(xml, element)?;
                self.flow.hide(why);
                self.look = look;
                return Ok(());
            }
            "trPr" => return self.row_properties(xml, element),
            "docPr" | "nvSpPr" | "nvPicPr" | "nvGrpSpPr" | "nvGraphicFramePr" => {
                return self.shape_properties(xml, element);
            }
            "Fallback" | "rt" | "sdtPr" | "tblPr" | "lstStyle" | "extLst" | "background" => {}
            "t" | "delText" => self.write(&xml.text(element)?)?,
            "sym" | "symEx" => self.flow.write(&String::from_iter(symbol(element)))?,
            "oMath" => {
                let text = equation::text(xml, element, &mut self.flow.budget)?;
                self.flow.write(&text)?;
            }
            "lastRenderedPageBreak" => self.flow.page_break()?,
            "br" if element.has("type", &["page", "column"]) => {
                self.flow.break_line()?;
                self.flow.page_break()?;
            }
            "textpath" => self
                .flow
                .write(&element.get("string").unwrap_or_default())?,
            "tab" | "ptab" => self.flow.write("\t")?,
            "noBreakHyphen" => self.flow.write("-")?,
            "br" | "cr" => self.flow.break_line()?,
            "blip" | "imagedata" => {
                // A picture may share the paragraph of its caption.
                let is_seen = matches!(self.flow.unseen, None | Some(Why::Caption));
                if let Some(part) = self.links.part(element.link()).filter(|_| is_seen) {
                    self.package.show_picture(part);
                }
            }
            "p" => self.paragraph(xml, element)?,
            "txbxContent" => {
                let (paragraph, is_joined) = (self.flow.suspend()?, take(&mut self.is_joined));
                self.children(xml, element)?;
                self.is_joined = is_joined;
                self.flow.resume(paragraph)?;
            }
            "tbl" => {
                let mark = self.flow.start_table()?;
                self.children(xml, element)?;
                self.flow.end_table(mark)?;
            }
            "tc" => self.cell(xml, element)?,
            _ => self.children(xml, element)?,
        }
        (self.flow.unseen, self.flow.level) = outside;
        Ok(())
    }

    fn write(&mut self, typed: &str) -> Result<(), ReadError> {
        let text: String = typed.chars().map(|c| self.look.shows(c)).collect();
        self.flow.write(&self.look.script.of(&text).unwrap_or(text))
    }

    fn paragraph(&mut self, xml: &mut Xml, paragraph: &Element) -> Result<(), ReadError> {
        let outside = self.flow.unseen;
        self.children(xml, paragraph)?;
        if self.flow.unseen == Some(Why::Caption) {
            self.flow.unseen = outside;
        }
        if !take(&mut self.is_joined) {
            self.flow.break_line()?;
        }
        if self.flow.level > 0 {
            self.flow.gap()
        } else {
            Ok(())
        }
    }

    fn style(&self, property: &Element) -> OfficeStyle {
        let id = property.get("val").unwrap_or_default();
        self.styles
            .get(&id)
            .copied()
            .unwrap_or_else(|| named_style(&id))
    }

    fn paragraph_properties(&mut self, xml: &mut Xml, all: &Element) -> Result<(), ReadError> {
        let mut level = self.flow.level;
        while let Some(property) = xml.child(all)? {
            match property.name() {
                "pStyle" => {
                    let style = self.style(&property);
                    level = style.level;
                    self.flow.hide_if(style.is_hidden, Why::Hidden);
                    self.flow.hide_if(style.is_caption, Why::Caption);
                }
                "outlineLvl" => level = outline_level(&property),
                "rPr" => self.is_joined = self.run_properties(xml, &property)?.0.is_some(),
                "pageBreakBefore" if !property.is_off("val") => self.flow.page_break()?,
                "sectPr" => self.flow.page_break()?,
                _ => {}
            }
        }
        if level != self.flow.level {
            self.flow.gap()?;
        }
        self.flow.level = level;
        Ok(())
    }

    /// Why the run is unseen, if it is, and how it looks.
    fn run_properties(
        &self,
        xml: &mut Xml,
        all: &Element,
    ) -> Result<(Option<Why>, Lettering), ReadError> {
        let baseline = all.get("baseline").unwrap_or_default();
        let mut look = Lettering {
            script: script_at(&baseline),
            ..Lettering::default()
        };
        let (mut is_hidden, mut is_deleted) = (false, false);
        while let Some(property) = xml.child(all)? {
            match property.name() {
                "rStyle" => {
                    let style = self.style(&property);
                    is_hidden = style.is_hidden;
                    look.script = style.script;
                }
                "vertAlign" => look.script = script(&property.get("val").unwrap_or_default()),
                "rFonts" => {
                    look.font = FontEncoding::named(&property.get("ascii").unwrap_or_default())
                }
                "latin" => {
                    look.font = FontEncoding::named(&property.get("typeface").unwrap_or_default())
                }
                "sym" => {
                    look.symbol_font =
                        FontEncoding::named(&property.get("typeface").unwrap_or_default())
                }
                "vanish" => is_hidden = !property.is_off("val"),
                "del" | "moveFrom" => is_deleted = true,
                _ => {}
            }
        }
        Ok((
            is_deleted
                .then_some(Why::Deleted)
                .or(is_hidden.then_some(Why::Hidden)),
            look,
        ))
    }

    fn shape_properties(&mut self, xml: &mut Xml, all: &Element) -> Result<(), ReadError> {
        self.flow.hide_if(all.is_on("hidden"), Why::Hidden);
        while let Some(property) = xml.descendant(all)? {
            self.flow.hide_if(property.is_on("hidden"), Why::Hidden);
            self.flow.hide_if(
                property.has("type", &["dt", "ftr", "sldNum"]),
                Why::PageFurniture,
            );
            if property.has("type", &["title", "ctrTitle"]) {
                self.flow.level = 1;
            }
        }
        Ok(())
    }

    fn row_properties(&mut self, xml: &mut Xml, all: &Element) -> Result<(), ReadError> {
        let mut indent = 0;
        while let Some(property) = xml.child(all)? {
            match property.name() {
                "gridBefore" => indent = property.number("val").unwrap_or(0),
                "del" => self.flow.hide(Some(Why::Deleted)),
                "hidden" => self.flow.hide_if(!property.is_off("val"), Why::Hidden),
                _ => {}
            }
        }
        if indent > 0 {
            self.flow.start_cell(indent, 1)
        } else {
            Ok(())
        }
    }

    /// Word leaves out the cells that a wide one covers. PowerPoint keeps and marks them.
    fn cell(&mut self, xml: &mut Xml, cell: &Element) -> Result<(), ReadError> {
        let (mut cols, mut is_covered) = (1, cell.is_on("hMerge") || cell.is_on("vMerge"));
        let first = xml.child(cell)?;
        if let Some(all) = first.as_ref().filter(|first| first.name() == "tcPr") {
            while let Some(property) = xml.child(all)? {
                match property.name() {
                    "gridSpan" => cols = property.number("val").unwrap_or(1),
                    "vMerge" | "hMerge" => is_covered |= !property.has("val", &["restart"]),
                    "cellDel" => self.flow.hide(Some(Why::Deleted)),
                    _ => {}
                }
            }
        }
        self.flow.start_cell(cols, 1)?;
        self.flow.hide_if(is_covered, Why::Hidden);
        first.map_or(Ok(()), |first| self.element(xml, &first))?;
        self.children(xml, cell)
    }
}
