//! Which puzzles and keys go on which page, and what a book adds to them.

use rustc_hash::FxHashMap;

use super::front::Flow;
use super::panel::Panel;
use super::pen::{Area, Pen};
use super::{Anchor, Page, PageError, Setup, Worksheet, outline};

const MARGIN: f32 = 42.0;
/// A little over what printers ask for: at the binding 0.75 in, or 0.875 in in a thick book, and
/// 0.4 in elsewhere.
const BINDING: f32 = 56.0;
const THICK_BINDING: f32 = 65.0;
const EDGE: f32 = 32.0;
const THINNEST_BOOK: usize = 24;
const THICK_BOOK: usize = 700;
const GUTTER: f32 = 24.0;
/// A picture is as tall as it needs to be.
const ENDLESS: f32 = 14_000.0;

#[derive(Clone, Copy)]
struct Document<'a> {
    setup: &'a Setup,
    binding: f32,
}

/// Any front matter, the puzzles and their keys, with notes on what a printer would want otherwise.
pub fn pages(sheets: &[Worksheet], setup: &Setup) -> Result<(Vec<Page>, Vec<String>), PageError> {
    sheets
        .iter()
        .try_for_each(|sheet| super::check_size(sheet.report))?;
    let (pages, notes) = Document {
        setup,
        binding: BINDING,
    }
    .lay_out(sheets)?;
    if setup.is_book && pages.len() > THICK_BOOK {
        return Document {
            setup,
            binding: THICK_BINDING,
        }
        .lay_out(sheets);
    }
    Ok((pages, notes))
}

/// The side of the largest square grid that fits in large print, with this sheet's list.
pub fn large_print_side(sheet: &Worksheet, setup: &Setup) -> usize {
    let panel = Panel {
        sheet,
        is_key: false,
        per_page: setup.per_page,
        setup,
    };
    let document = Document {
        setup,
        binding: BINDING,
    };
    panel
        .largest_grids(part(document.area(0), setup.per_page, 0))
        .map(|(rows, cols)| rows.min(cols))
        .max()
        .unwrap_or(0)
}

impl Document<'_> {
    fn lay_out(self, sheets: &[Worksheet]) -> Result<(Vec<Page>, Vec<String>), PageError> {
        let (setup, mut notes) = (self.setup, Vec::new());
        let mut pages = Vec::new();
        let mut contents = self.add(&mut pages, sheets, false, &mut notes)?;
        let keys = self.add(&mut pages, sheets, true, &mut notes)?;
        contents.extend(
            keys.first()
                .map(|key| (setup.front.phrases().answers.into(), key.1)),
        );
        if sheets.len() > 1 {
            contents
                .iter()
                .for_each(|(name, page)| pages[*page].bookmarks.push((name.clone(), false)));
            keys.into_iter()
                .for_each(|(name, page)| pages[page].bookmarks.push((name, true)));
        }
        if setup.is_book {
            let area = |index| self.area(index);
            let first = Flow::front(setup, &area, &contents).len() + 1;
            contents.iter_mut().for_each(|entry| entry.1 += first);
            pages.splice(..0, Flow::front(setup, &area, &contents));
            self.finish_book(&mut pages, if first > 1 { 2 } else { 0 }, &mut notes);
        }
        Ok((pages, notes))
    }

    /// Adds the puzzles or their keys. Gives each one's name and the index of its page.
    fn add(
        self,
        pages: &mut Vec<Page>,
        sheets: &[Worksheet],
        is_key: bool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(String, usize)>, PageError> {
        let setup = self.setup;
        let asked = if is_key { setup.keys } else { setup.per_page };
        let planned = |per_page| {
            let panels: Vec<Panel> = sheets
                .iter()
                .map(|sheet| Panel {
                    sheet,
                    is_key,
                    per_page,
                    setup,
                })
                .collect();
            let sides = cell_sides(&panels, part(self.area(0), per_page, 0))?;
            Ok((per_page, panels.into_iter().zip(sides).collect::<Vec<_>>()))
        };
        if asked == 0 {
            return Ok(Vec::new());
        }
        // A book puts fewer on a page rather than shrink them.
        let fewer = [4, 2, 1]
            .into_iter()
            .filter(|&fewer| setup.is_book && fewer < asked);
        let (per_page, panels) = fewer.fold(planned(asked), |plan, fewer| {
            plan.or_else(|_: PageError| planned(fewer))
        })?;
        if per_page < asked {
            let what = if is_key { "keys" } else { "puzzles" };
            notes.push(format!(
                "the {what} are {per_page} to a page, as {asked} would have type too small to print"
            ));
        }
        let mut contents = Vec::new();
        for group in panels.chunks(per_page) {
            let (whole, mut page, mut more) =
                (self.area(pages.len()), Page::blank(setup.paper), Vec::new());
            for (slot, (panel, side)) in group.iter().enumerate() {
                more = panel.draw(part(whole, per_page, slot), *side, |later| {
                    self.area(pages.len() + later)
                })?;
                page.add(more.remove(0));
                page.rule = Some(panel.sheet.report.grid.rule);
                contents.push((panel.sheet.name(setup), pages.len()));
            }
            if !setup.is_book && !is_key {
                page.add(self.cut_lines(whole, per_page));
            }
            pages.push(page);
            pages.append(&mut more);
        }
        Ok(contents)
    }

    /// Dashes between the sheets of one page.
    fn cut_lines(self, whole: Area, count: usize) -> Page {
        let (mut pen, last) = (Pen::new(whole, self.setup), part(whole, count, count - 1));
        let (x, y) = (last.left - GUTTER / 2.0, last.top - GUTTER / 2.0);
        let dashes = |from: f32, length: f32| {
            (0..(length / 8.0) as usize).map(move |dash| from + dash as f32 * 8.0)
        };
        if last.top > whole.top {
            pen.stroke(
                dashes(whole.left, whole.width)
                    .flat_map(|x| outline::line((x, y), (x + 4.0, y)))
                    .collect(),
                0.5,
            );
        }
        if last.left > whole.left {
            pen.stroke(
                dashes(whole.top, whole.height)
                    .flat_map(|y| outline::line((x, y), (x, y + 4.0)))
                    .collect(),
                0.5,
            );
        }
        pen.page
    }

    fn finish_book(self, pages: &mut Vec<Page>, unnumbered: usize, notes: &mut Vec<String>) {
        let setup = self.setup;
        for (index, page) in pages
            .iter_mut()
            .enumerate()
            .skip(unnumbered)
            .filter(|(_, page)| !page.texts.is_empty())
        {
            let mut pen = Pen::new(self.area(index), setup);
            let (centre, size) = (pen.area.centre(), pen.size(10.0));
            pen.write(
                &(index + 1).to_string(),
                (centre, setup.paper.1 - EDGE - size * 0.25),
                size,
                100.0,
            )
            .anchor = Anchor::Middle;
            page.add(pen.page);
        }
        // A leaf has two sides.
        pages.resize_with(pages.len().next_multiple_of(2), || Page::blank(setup.paper));
        if pages.len() < THINNEST_BOOK {
            notes.push(format!(
                "the book has {} pages, and printers ask for at least {THINNEST_BOOK}",
                pages.len()
            ));
        }
        let sizes = pages
            .iter()
            .flat_map(|page| &page.texts)
            .map(|text| text.size);
        let (smallest, least) = (sizes.fold(f32::MAX, f32::min), setup.least_type(true));
        if smallest < least {
            notes.push(format!("a grid's letters are {smallest:.1} pt, and printers ask for {least}; try a smaller --size or larger paper"));
        }
    }

    /// What the margins leave of the page at this index.
    fn area(self, index: usize) -> Area {
        let (setup, (width, height)) = (self.setup, self.setup.paper);
        if setup.is_book {
            let left = if index.is_multiple_of(2) {
                self.binding
            } else {
                EDGE
            };
            return Area {
                left,
                top: EDGE + 4.0,
                width: width - self.binding - EDGE,
                height: height - 2.0 * EDGE - 28.0,
            };
        }
        let margin = MARGIN.min(width.min(height) / 12.0);
        Area {
            left: margin,
            top: margin,
            width: width - 2.0 * margin,
            height: if setup.is_picture {
                ENDLESS
            } else {
                height - 2.0 * margin
            },
        }
    }
}

/// The side of each panel's cells. In a book, grids of one size share the smallest.
fn cell_sides(panels: &[Panel], area: Area) -> Result<Vec<f32>, PageError> {
    let sides: Vec<f32> = panels
        .iter()
        .map(|panel| panel.cell_side(area))
        .collect::<Result<_, _>>()?;
    let size = |panel: &Panel| (panel.sheet.report.grid.rows, panel.sheet.report.grid.cols);
    let mut least = FxHashMap::default();
    for (panel, &side) in panels
        .iter()
        .zip(&sides)
        .filter(|(panel, _)| panel.setup.is_book)
    {
        least
            .entry(size(panel))
            .and_modify(|least: &mut f32| *least = least.min(side))
            .or_insert(side);
    }
    Ok(panels
        .iter()
        .zip(sides)
        .map(|(panel, side)| least.get(&size(panel)).copied().unwrap_or(side))
        .collect())
}

/// One of `count` equal parts, in reading order.
fn part(whole: Area, count: usize, slot: usize) -> Area {
    let (few, many) = if count < 4 {
        (1, count.max(1))
    } else {
        (2, count / 2)
    };
    let (across, down) = if whole.width > whole.height {
        (many, few)
    } else {
        (few, many)
    };
    let (width, height) = (
        (whole.width + GUTTER) / across as f32,
        (whole.height + GUTTER) / down as f32,
    );
    let (left, top) = (
        whole.left + (slot % across) as f32 * width,
        whole.top + (slot / across) as f32 * height,
    );
    Area {
        left,
        top,
        width: width - GUTTER,
        height: height - GUTTER,
    }
}
