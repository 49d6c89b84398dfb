//! An `.xlsx` workbook.

use std::collections::HashMap;

use super::number::Format;
use super::office;
use super::package::{Package, Part};
use super::tab::{self, Cell, Tab};
use super::xml::{Element, Xml, damaged};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::source::flow::{Budget, Flow};

const CARRIAGE_RETURN: &str = "_x000D_";

/// What all the tabs share.
#[derive(Default)]
struct Book {
    strings: Vec<String>,
    /// Of each cell style.
    formats: Vec<Format>,
    /// It was written by a library, which saves 0 as the value of any formula.
    is_uncalculated: bool,
}

pub fn workbook(main: &Part, package: &mut Package, flow: &mut Flow) -> Result<(), ReadError> {
    let ((mut xml, root), links) = (Xml::open(&main.text)?, &main.links);
    let (mut book, mut listed, mut tabs) = (Book::default(), Vec::new(), Vec::new());
    while let Some(element) = xml.descendant(&root)? {
        book.is_uncalculated |= element.is_on("fullCalcOnLoad");
        if element.name() == "sheet" {
            flow.budget.spend(1, 0)?;
            listed.push(element);
        }
    }
    if let Some(part) = links.of_kind("sharedStrings").next() {
        let text = package.text(part)?;
        // Each string is paid for again where it is shown.
        let ((mut xml, root), mut budget) = (Xml::open(&text)?, Budget::default());
        while let Some(item) = xml.child(&root)? {
            budget.spend(1, book.strings.push_mut(rich_text(&mut xml, &item)?).len())?;
        }
    }
    if let Some(part) = links.of_kind("styles").next() {
        book.formats = formats(&package.text(part)?)?;
    }
    for sheet in listed {
        let part = links.part(sheet.link()).ok_or_else(|| damaged("a tab is missing"))?;
        let mut tab = Tab {
            name: sheet.get("name").unwrap_or_default().into(),
            is_hidden: sheet.has("state", &["hidden", "veryHidden"]),
            ..Tab::default()
        };
        book.fill(&mut tab, &package.text(part)?, &mut flow.budget)?;
        flow.unseen = tab.is_hidden.then_some(Why::Hidden);
        let links = package.links(part)?;
        links.of_kind("drawing").try_for_each(|part| office::drawing(part, package, flow))?;
        flow.unseen = None;
        tabs.push(tab);
    }
    tab::write(tabs, flow)
}

fn formats(text: &str) -> Result<Vec<Format>, ReadError> {
    let ((mut xml, root), mut budget) = (Xml::open(text)?, Budget::default());
    let (mut custom, mut formats) = (HashMap::new(), Vec::new());
    while let Some(list) = xml.child(&root)? {
        while let Some(item) = xml.child(&list)? {
            let id = item.number("numFmtId").unwrap_or(0);
            budget.spend(1, 0)?;
            if list.name() == "numFmts" {
                custom.insert(id, Format::new(&item.get("formatCode").unwrap_or_default()));
            } else if list.name() == "cellXfs" {
                formats.push(custom.get(&id).copied().unwrap_or_else(|| Format::built_in(id)));
            }
        }
    }
    Ok(formats)
}

/// A string and its runs, without their phonetic guide.
fn rich_text(xml: &mut Xml, item: &Element) -> Result<String, ReadError> {
    let (mut text, mut budget) = (String::new(), Budget::default());
    while let Some(element) = xml.descendant(item)?.filter(|element| element.name() != "rPh") {
        if element.name() == "t" {
            let run = xml.text(&element)?;
            budget.spend(0, run.len())?;
            text += &run.replace(CARRIAGE_RETURN, "");
        }
    }
    Ok(text)
}

/// The row and column of `B3`.
fn position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let col = letters.chars().try_fold(0_u32, |col, c| {
        col.checked_mul(26)?.checked_add(c.to_digit(36)?.checked_sub(9)?)
    })?;
    Some((digits.parse::<u32>().ok()? as usize, col as usize))
}

impl Book {
    fn fill(&self, tab: &mut Tab, text: &str, budget: &mut Budget) -> Result<(), ReadError> {
        let ((mut xml, root), mut row, mut col) = (Xml::open(text)?, 0, 0);
        let is_hidden = |line: &Element, size| line.is_on("hidden") || line.has(size, &["0"]);
        while let Some(element) = xml.descendant(&root)? {
            match element.name() {
                "c" => {
                    let named = element.get("r").and_then(|name| position(&name));
                    (row, col) = named.unwrap_or((row, col + 1));
                    let (text, unseen) = self.value(&mut xml, &element)?;
                    tab.put(Cell { row, col, text, unseen }, budget)?;
                }
                "row" => {
                    (row, col) = (element.number("r").unwrap_or(row + 1), 0);
                    if is_hidden(&element, "ht") {
                        tab.hidden_rows.add(row..row + 1);
                    }
                }
                "col" if is_hidden(&element, "width") => {
                    let [first, last] = ["min", "max"].map(|end| element.number(end).unwrap_or(0));
                    tab.hidden_cols.add(first..last + 1);
                }
                "mergeCell" => {
                    let range = element.get("ref").unwrap_or_default();
                    let ends = range.split_once(':');
                    budget.spend(1, 0)?;
                    tab.merges.extend(ends.and_then(|(a, b)| Some([position(a)?, position(b)?])));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A cell's text, and why it is not seen if it is not.
    fn value(&self, xml: &mut Xml, cell: &Element) -> Result<(String, Option<Why>), ReadError> {
        let (mut value, mut formula) = (None, None);
        while let Some(child) = xml.child(cell)? {
            match child.name() {
                "v" => value = Some(xml.text(&child)?),
                "is" => value = Some(rich_text(xml, &child)?),
                "f" => formula = Some(xml.text(&child)?),
                _ => {}
            }
        }
        let kind = cell.get("t").unwrap_or_default();
        let is_saved = match value.as_deref() {
            None => false,
            Some("") => kind == "str",
            Some(value) => value != "0" || !self.is_uncalculated,
        };
        if let Some(formula) = formula.filter(|_| !is_saved) {
            // A cell that shares another's formula does not spell it out.
            let text =
                if formula.is_empty() { "a shared formula".into() } else { format!("={formula}") };
            return Ok((text, Some(Why::Formula)));
        }
        let (value, style) = (value.unwrap_or_default(), cell.number("s").unwrap_or(0));
        let format = self.formats.get(style).copied().unwrap_or_default();
        let text = match (kind.as_str(), value.trim().parse::<f64>()) {
            _ if value.is_empty() => value,
            ("s", _) => {
                let string = value.trim().parse().ok().and_then(|at: usize| self.strings.get(at));
                string.ok_or_else(|| damaged("a cell's text is missing"))?.clone()
            }
            ("e", _) => return Ok((value, Some(Why::NotAWord))),
            ("b", _) => if value == "0" { "FALSE" } else { "TRUE" }.into(),
            ("" | "n", Ok(number)) => format.show(number),
            _ => value,
        };
        Ok((text, (format == Format::Hidden).then_some(Why::Hidden)))
    }
}
