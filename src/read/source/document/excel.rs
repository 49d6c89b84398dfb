//! An `.xlsx` workbook.

use std::collections::HashMap;
use std::rc::Rc;

use chrono::{NaiveDate, NaiveTime, Timelike};
use ssfmt::DateSystem;

use super::number::CellFormat;
use super::office;
use super::package::{Package, Part};
use super::tab::{self, FilledCell, Tab};
use super::xml::{Element, Xml, damaged};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::source::flow::{Budget, Flow};

/// Excel itself allows about 250 of the user's own.
const MOST_FORMATS: usize = 10_000;
/// A column's width is given in digits of the usual font.
const POINTS_A_DIGIT: f64 = 5.25;
const SECONDS_A_DAY: f64 = 86_400.0;
const ESCAPE_LENGTH: usize = "_x000A_".len();

/// What all the tabs share.
#[derive(Default)]
struct Book {
    strings: Vec<String>,
    /// Of each cell style.
    formats: Vec<Rc<CellFormat>>,
    calendar: DateSystem,
    /// It was written by a library, which saves 0 as the value of any formula.
    is_uncalculated: bool,
}

pub fn workbook(main: &Part, package: &mut Package, flow: &mut Flow) -> Result<(), ReadError> {
    let ((mut xml, root), links) = (Xml::open(&main.text)?, &main.links);
    let (mut book, mut listed, mut tabs) = (Book::default(), Vec::new(), Vec::new());
    while let Some(element) = xml.descendant(&root)? {
        book.is_uncalculated |= element.is_on("fullCalcOnLoad");
        if element.is_on("date1904") {
            book.calendar = DateSystem::Date1904;
        }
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
        let part = links
            .part(sheet.link())
            .ok_or_else(|| damaged("a tab is missing"))?;
        let mut tab = Tab {
            name: sheet.get("name").unwrap_or_default().into(),
            is_hidden: sheet.has("state", &["hidden", "veryHidden"]),
            ..Tab::default()
        };
        book.fill(&mut tab, &package.text(part)?, &mut flow.budget)?;
        flow.unseen = tab.is_hidden.then_some(Why::Hidden);
        let links = package.links(part)?;
        links
            .of_kind("drawing")
            .try_for_each(|part| office::drawing(part, package, flow))?;
        flow.unseen = None;
        tabs.push(tab);
    }
    tab::write(tabs, flow)
}

fn formats(text: &str) -> Result<Vec<Rc<CellFormat>>, ReadError> {
    let (mut xml, root) = Xml::open(text)?;
    let mut budget = Budget::default();
    let mut by_id = HashMap::new();
    let mut formats = Vec::new();
    while let Some(list) = xml.child(&root)? {
        while let Some(item) = xml.child(&list)? {
            let id = item.number("numFmtId").unwrap_or(0) as u32;
            budget.spend(1, 0)?;
            if list.name() == "numFmts" {
                let code = item.get("formatCode").unwrap_or_default();
                by_id.insert(id, Rc::new(CellFormat::new(&code)));
            } else if list.name() == "cellXfs" {
                let format = by_id
                    .entry(id)
                    .or_insert_with(|| Rc::new(CellFormat::built_in(id)));
                formats.push(Rc::clone(format));
            }
            if by_id.len() > MOST_FORMATS {
                return Err(ReadError::TooMany(MOST_FORMATS, "number formats"));
            }
        }
    }
    Ok(formats)
}

/// A string and its runs, without their phonetic guide.
fn rich_text(xml: &mut Xml, item: &Element) -> Result<String, ReadError> {
    let (mut text, mut budget) = (String::new(), Budget::default());
    while let Some(child) = xml.child(item)? {
        let run = match child.name() {
            "t" => unescaped(xml.text(&child)?),
            "r" => rich_text(xml, &child)?,
            _ => continue,
        };
        budget.spend(0, run.len())?;
        text += &run;
    }
    Ok(text)
}

/// `_x000A_` is a line break, and an emoji takes two escapes. A carriage return is not shown.
fn unescaped(whole: String) -> String {
    if !whole.contains(['_', '\r']) {
        return whole;
    }
    let (mut text, mut units) = (whole.as_str(), Vec::new());
    while let Some(first) = text.chars().next() {
        if let Some(unit) = leading_escape(text) {
            units.push(unit);
            text = &text[ESCAPE_LENGTH..];
        } else {
            units.extend_from_slice(first.encode_utf16(&mut [0; 2]));
            text = &text[first.len_utf8()..];
        }
    }
    String::from_utf16_lossy(&units).replace('\r', "")
}

fn leading_escape(text: &str) -> Option<u16> {
    let digits = text
        .get(..ESCAPE_LENGTH)?
        .strip_prefix("_x")?
        .strip_suffix('_')?;
    u16::from_str_radix(digits, 16)
        .ok()
        .filter(|_| !digits.starts_with('+'))
}

fn size(line: &Element, attribute: &str) -> Option<f64> {
    line.get(attribute)?.parse().ok()
}

/// The row and column of `B3`.
fn position(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let col = letters.chars().try_fold(0_u32, |col, c| {
        col.checked_mul(26)?
            .checked_add(c.to_digit(36)?.checked_sub(9)?)
    })?;
    Some((digits.parse::<u32>().ok()? as usize, col as usize))
}

impl Book {
    fn fill(&self, tab: &mut Tab, text: &str, budget: &mut Budget) -> Result<(), ReadError> {
        let ((mut xml, root), mut row, mut col) = (Xml::open(text)?, 0, 0);
        while let Some(element) = xml.descendant(&root)? {
            match element.name() {
                "c" => {
                    let named = element.get("r").and_then(|name| position(&name));
                    (row, col) = named.unwrap_or((row, col + 1));
                    let (text, unseen) = self.value(&mut xml, &element)?;
                    tab.put(
                        FilledCell {
                            row,
                            col,
                            text,
                            unseen,
                        },
                        budget,
                    )?;
                }
                "row" => {
                    (row, col) = (element.number("r").unwrap_or(row + 1), 0);
                    tab.rows
                        .describe(row..row + 1, size(&element, "ht"), element.is_on("hidden"));
                }
                "col" => {
                    let [first, last] = ["min", "max"].map(|end| element.number(end).unwrap_or(0));
                    let points = size(&element, "width").map(|digits| digits * POINTS_A_DIGIT);
                    tab.cols
                        .describe(first..last + 1, points, element.is_on("hidden"));
                }
                "mergeCell" => {
                    let range = element.get("ref").unwrap_or_default();
                    let ends = range.split_once(':');
                    budget.spend(1, 0)?;
                    tab.merges
                        .extend(ends.and_then(|(a, b)| Some([position(a)?, position(b)?])));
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
                "v" => value = Some(unescaped(xml.text(&child)?)),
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
            let text = if formula.is_empty() {
                "a shared formula".into()
            } else {
                format!("={formula}")
            };
            return Ok((text, Some(Why::Formula)));
        }
        let general = CellFormat::default();
        let format = self.formats.get(cell.number("s").unwrap_or(0));
        self.shown(
            value.unwrap_or_default(),
            &kind,
            format.map_or(&general, Rc::as_ref),
        )
    }

    fn shown(
        &self,
        value: String,
        kind: &str,
        format: &CellFormat,
    ) -> Result<(String, Option<Why>), ReadError> {
        if value.is_empty() {
            return Ok((value, None));
        }
        if let Some(number) = self.number(value.trim(), kind) {
            let unseen = format.hides_number(number).then_some(Why::Hidden);
            return Ok((format.show_number(number, self.calendar), unseen));
        }
        let text = match kind {
            "e" => return Ok((value, Some(Why::NotAWord))),
            "b" if matches!(value.trim(), "0" | "false") => "FALSE".into(),
            "b" => "TRUE".into(),
            "s" => {
                let string = value
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|at: usize| self.strings.get(at));
                string
                    .ok_or_else(|| damaged("a cell's text is missing"))?
                    .clone()
            }
            _ => value,
        };
        Ok((
            format.show_text(text),
            format.hides_text().then_some(Why::Hidden),
        ))
    }

    fn number(&self, value: &str, kind: &str) -> Option<f64> {
        match kind {
            "" | "n" => value.parse().ok(),
            "d" => self.days(value),
            _ => None,
        }
    }

    /// A strict workbook spells a date out, as `2024-03-04T12:00:00Z`. Its format needs a number.
    fn days(&self, value: &str) -> Option<f64> {
        let (date, time) = value.split_once('T').unwrap_or((value, "00:00:00"));
        let date: NaiveDate = date.parse().ok()?;
        let time: NaiveTime = time.trim_end_matches('Z').parse().ok()?;
        let day_zero = match self.calendar {
            DateSystem::Date1900 => NaiveDate::from_ymd_opt(1899, 12, 30)?,
            DateSystem::Date1904 => NaiveDate::from_ymd_opt(1904, 1, 1)?,
        };
        let part_of_day = f64::from(time.num_seconds_from_midnight()) / SECONDS_A_DAY;
        Some((date - day_zero).num_days() as f64 + part_of_day)
    }
}
