//! OpenDocument text and spreadsheets: `.odt` and `.ods`.

use std::collections::HashMap;

use super::package::Package;
use super::tab::{self, FilledCell, Tab};
use super::xml::{Element, Node, Xml};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::source::flow::{Flow, Start};

pub fn read(package: &mut Package, flow: &mut Flow) -> Result<(), ReadError> {
    let mut says =
        |part, word| Ok::<_, ReadError>(package.has(part) && package.text(part)?.contains(word));
    if says("meta-inf/manifest.xml", ":encryption-data")? {
        let (what, advice) = ("a document with a password", "one with no password");
        return Err(ReadError::Unreadable { what, advice });
    }
    let tabs = says("mimetype", "spreadsheet")?.then(Vec::new);
    let mut walk = OdfWalk {
        package,
        flow,
        styles: HashMap::new(),
        tabs,
        is_in_paragraph: false,
    };
    for part in ["styles.xml", "content.xml"] {
        if walk.package.has(part) {
            let text = walk.package.text(part)?;
            let (mut xml, root) = Xml::open(&text)?;
            walk.element(&mut xml, &root)?;
        }
    }
    tab::write(walk.tabs.unwrap_or_default(), flow)
}

#[derive(Clone, Copy, Default)]
struct OdfStyle {
    is_title: bool,
    is_hidden: bool,
    /// The height of a row or the width of a column.
    points: Option<f64>,
}

struct OdfWalk<'w, 'p> {
    package: &'w mut Package<'p>,
    flow: &'w mut Flow,
    styles: HashMap<String, OdfStyle>,
    /// `None` unless it is a spreadsheet.
    tabs: Option<Vec<Tab>>,
    /// White space between elements counts only there.
    is_in_paragraph: bool,
}

fn repeats(element: &Element, attribute: &str) -> usize {
    element.number(attribute).unwrap_or(1).max(1)
}

/// Of a length such as `0.25in`.
fn points(length: &str) -> Option<f64> {
    let (number, unit) = length.split_at(length.find(char::is_alphabetic)?);
    let points_a_unit = match unit {
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 72.0 / 25.4,
        "pc" => 12.0,
        "pt" => 1.0,
        "px" => 0.75,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * points_a_unit)
}

/// A formula that failed shows `#N/A` or `Err:502`, in the user's language, but has no such value.
fn is_error(cell: &Element, shown: &str) -> bool {
    if cell.has("value-type", &["error"]) {
        return true;
    }
    if cell.get("formula").is_none() {
        return false;
    }
    match cell.get("string-value") {
        Some(value) => value.is_empty(),
        None => shown.starts_with('#') && cell.has("value", &["0"]),
    }
}

impl OdfWalk<'_, '_> {
    fn children(&mut self, xml: &mut Xml, parent: &Element) -> Result<(), ReadError> {
        while let Some(node) = xml.node(parent)? {
            match node {
                Node::Element(child) => self.element(xml, &child)?,
                Node::Text(text) if self.is_in_paragraph => self.flow.write_words(&text)?,
                Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn style(&self, name: Option<String>) -> OdfStyle {
        let Some(name) = name else {
            return OdfStyle::default();
        };
        let style = self.styles.get(&name).copied().unwrap_or_default();
        OdfStyle {
            is_title: style.is_title || name == "Title",
            ..style
        }
    }

    fn add_style(&mut self, xml: &mut Xml, element: &Element) -> Result<(), ReadError> {
        let mut style = self.style(element.get("parent-style-name"));
        while let Some(properties) = xml.child(element)? {
            if let Some(value) = properties
                .get("display")
                .or_else(|| properties.get("visibility"))
            {
                style.is_hidden = matches!(value.as_str(), "none" | "false" | "hidden");
            }
            if let Some(length) = properties
                .get("row-height")
                .or(properties.get("column-width"))
            {
                style.points = points(&length);
            }
        }
        self.styles
            .extend(element.get("name").map(|name| (name, style)));
        self.flow.budget.spend(1, 0)
    }

    fn element(&mut self, xml: &mut Xml, element: &Element) -> Result<(), ReadError> {
        let outside = (self.flow.unseen, self.flow.level, self.is_in_paragraph);
        let (name, style) = (element.name(), self.style(element.get("style-name")));
        self.is_in_paragraph &= !matches!(name, "frame" | "g" | "note");
        let is_hidden = style.is_hidden || name == "section" && element.has("display", &["none"]);
        self.flow.hide_if(is_hidden, Why::Hidden);
        match name {
            "deletion" | "tracked-changes" => self.flow.hide(Some(Why::Deleted)),
            "master-styles" => self.flow.hide(Some(Why::PageFurniture)),
            "note-body" => self.flow.hide(Some(Why::Comment)),
            "table-row" => self.flow.start(Start::Row)?,
            "table-cell" | "covered-table-cell" => {
                self.flow.start_cell(1, 1)?;
                self.flow.hide_if(name == "covered-table-cell", Why::Hidden);
            }
            _ => {}
        }
        match name {
            "annotation" | "change-info" | "title" | "desc" | "notes" | "number" | "forms" => {}
            "ruby-text" | "note-citation" | "binary-data" | "content-validations" | "dde-links" => {
            }
            "style" => self.add_style(xml, element)?,
            "s" => {
                let count = repeats(element, "c");
                self.flow.budget.spend(count, 0)?;
                self.flow.write(&" ".repeat(count))?;
            }
            "tab" => self.flow.write("\t")?,
            "line-break" => self.flow.break_line()?,
            "image" => {
                if let (Some(part), None) = (element.get("href"), self.flow.unseen) {
                    self.package.show_picture(&part);
                }
            }
            "p" | "h" => self.paragraph(xml, element, style)?,
            "text-box" | "custom-shape" | "rect" | "ellipse" => {
                let paragraph = self.flow.suspend()?;
                self.is_in_paragraph = false;
                self.children(xml, element)?;
                self.flow.resume(paragraph)?;
            }
            "table-cell" | "covered-table-cell" => self.text_cell(xml, element)?,
            "table" if self.tabs.is_some() => self.tab(xml, element)?,
            "table" => {
                let mark = self.flow.start_table()?;
                self.children(xml, element)?;
                self.flow.end_table(mark)?;
            }
            _ => self.children(xml, element)?,
        }
        (self.flow.unseen, self.flow.level, self.is_in_paragraph) = outside;
        Ok(())
    }

    fn paragraph(
        &mut self,
        xml: &mut Xml,
        own: &Element,
        style: OdfStyle,
    ) -> Result<(), ReadError> {
        let is_heading = style.is_title || own.name() == "h";
        if is_heading {
            self.flow.gap()?;
            self.flow.level = repeats(own, "outline-level");
        }
        self.is_in_paragraph = true;
        self.children(xml, own)?;
        self.flow.break_line()?;
        if is_heading { self.flow.gap() } else { Ok(()) }
    }

    /// A cell of a text's table, which has been started, and its repeats.
    fn text_cell(&mut self, xml: &mut Xml, cell: &Element) -> Result<(), ReadError> {
        let count = repeats(cell, "number-columns-repeated");
        if count == 1 {
            return self.children(xml, cell);
        }
        let (text, _) = self.value(xml, cell)?;
        self.flow.budget.spend(count, 0)?;
        self.flow.write(&text)?;
        for _ in 1..count {
            self.flow.start_cell(1, 1)?;
            self.flow.write(&text)?;
        }
        Ok(())
    }

    fn tab(&mut self, xml: &mut Xml, table: &Element) -> Result<(), ReadError> {
        let name = table.get("name").unwrap_or_default().into();
        let mut tab = Tab {
            name,
            is_hidden: self.flow.unseen.is_some(),
            ..Tab::default()
        };
        let (mut rows, mut cols, mut declared_cols) = (1..1, 1..1, 1..1);
        let is_hidden = |line: &Element| line.has("visibility", &["collapse", "filter"]);
        while let Some(element) = xml.descendant(table)? {
            let next = |last: usize, count| last..last.saturating_add(repeats(&element, count));
            match element.name() {
                "table-column" => {
                    declared_cols = next(declared_cols.end, "number-columns-repeated");
                    let points = self.style(element.get("style-name")).points;
                    tab.cols
                        .describe(declared_cols.clone(), points, is_hidden(&element));
                }
                "table-row" => {
                    (rows, cols) = (next(rows.end, "number-rows-repeated"), 1..1);
                    let points = self.style(element.get("style-name")).points;
                    tab.rows.describe(rows.clone(), points, is_hidden(&element));
                }
                "table-cell" | "covered-table-cell" => {
                    cols = next(cols.end, "number-columns-repeated");
                    let (text, unseen) = self.value(xml, &element)?;
                    let is_filled = !text.trim().is_empty();
                    for row in rows.clone().take_while(|_| is_filled) {
                        for col in cols.clone() {
                            let cell = FilledCell {
                                row,
                                col,
                                text: text.clone(),
                                unseen,
                            };
                            tab.put(cell, &mut self.flow.budget)?;
                        }
                    }
                }
                "shapes" => self.children(xml, &element)?,
                _ => {}
            }
        }
        // A tab takes as much room as a few cells.
        self.flow.budget.spend(4, tab.name.len())?;
        self.tabs.get_or_insert_default().push(tab);
        Ok(())
    }

    /// A cell's text, and why it is not seen if it is not. Shapes anchored in it stay in the flow.
    fn value(&mut self, xml: &mut Xml, cell: &Element) -> Result<(String, Option<Why>), ReadError> {
        let mut lines = Vec::new();
        while let Some(child) = xml.child(cell)? {
            if child.name() == "p" {
                let (mark, unseen) = (self.flow.mark(), self.flow.unseen.take());
                self.element(xml, &child)?;
                lines.push(self.flow.take_lines(mark));
                self.flow.unseen = unseen;
            } else {
                self.element(xml, &child)?;
            }
        }
        let covered = (cell.name() == "covered-table-cell").then_some(Why::Hidden);
        if !lines.is_empty() {
            let text = lines.join("\n");
            let error = is_error(cell, &text).then_some(Why::NotAWord);
            return Ok((text, covered.or(error)));
        }
        let values = ["string-value", "value", "date-value", "boolean-value"];
        Ok(
            match (
                values.into_iter().find_map(|name| cell.get(name)),
                cell.get("formula"),
            ) {
                (None, Some(formula)) => (formula, covered.or(Some(Why::Formula))),
                (value, _) => (value.unwrap_or_default(), covered),
            },
        )
    }
}
