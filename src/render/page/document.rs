//! Which puzzles and keys go on which page, and what a book adds to them.

use rustc_hash::FxHashMap;

use super::front::Flow;
use super::panel::Panel;
use super::pen::{Area, Pen};
use super::{Anchor, Page, PageError, Setup, Worksheet, outline, printer};
use crate::text;

const MARGIN: f32 = 42.0;
/// A little over what printers ask for: at the binding 0.75 in, or 0.875 in in a thick book, and
/// 0.4 in elsewhere.
const BINDING: f32 = 56.0;
const THICK_BINDING: f32 = 65.0;
const EDGE: f32 = 32.0;
const THICK_BOOK: usize = 700;
/// Between puzzles, which are cut apart, and between keys.
const GUTTER: f32 = 24.0;
const KEY_GUTTER: f32 = 12.0;
/// Smaller type gets a note.
const LEGIBLE: f32 = 6.0;
/// A picture is as tall as it needs to be.
const ENDLESS: f32 = 14_000.0;

#[derive(Clone, Copy)]
struct Document<'a> {
    setup: &'a Setup,
    binding: f32,
}

/// Any front matter, the puzzles and their keys, with notes on what a printer would want otherwise.
pub fn pages(sheets: &[Worksheet], setup: &Setup) -> Result<(Vec<Page>, Vec<String>), PageError> {
    super::check_sizes(sheets)?;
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
        has_list: true,
        setup,
    };
    let document = Document {
        setup,
        binding: BINDING,
    };
    panel.largest_side(part(document.area(0), &panel, 0))
}

impl<'a> Document<'a> {
    fn lay_out(self, sheets: &[Worksheet]) -> Result<(Vec<Page>, Vec<String>), PageError> {
        let (setup, mut notes) = (self.setup, Vec::new());
        let mut pages = Vec::new();
        let mut contents = self.add(&mut pages, sheets, false, &mut notes)?;
        let keys = self.add(&mut pages, sheets, true, &mut notes)?;
        contents.extend(
            keys.first()
                .map(|key| (setup.front.phrases().answers.into(), key.1)),
        );
        // A printer takes a file with bookmarks for one that is made for a screen.
        if sheets.len() > 1 && !setup.is_book {
            contents
                .iter()
                .for_each(|(name, page)| pages[*page].bookmarks.push((name.clone(), false)));
            keys.into_iter()
                .for_each(|(name, page)| pages[page].bookmarks.push((name, true)));
        }
        if setup.is_book {
            let area = |index| self.area(index);
            Flow::back(setup, &area, &mut pages);
            let first = Flow::front(setup, &area, &contents).len() + 1;
            contents.iter_mut().for_each(|entry| entry.1 += first);
            pages.splice(..0, Flow::front(setup, &area, &contents));
            self.finish_book(&mut pages, if first > 1 { 2 } else { 0 }, &mut notes);
        }
        notes.extend(note_on_small_type(&pages).filter(|_| !setup.is_picture));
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
        if asked == 0 {
            return Ok(Vec::new());
        }
        let panels = self.planned(sheets, is_key, asked)?;
        let per_page = panels.first().map_or(asked, |(panel, _)| panel.per_page);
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
                more = panel.draw(part(whole, panel, slot), *side, |later| {
                    self.area(pages.len() + later)
                })?;
                page.add(more.remove(0));
                page.rule = Some(panel.sheet.report.grid.rule);
                contents.push((panel.sheet.name(setup, true), pages.len()));
            }
            if !setup.is_book && !is_key {
                page.add(self.cut_lines(whole, &group[0].0));
            }
            pages.push(page);
            pages.append(&mut more);
        }
        Ok(contents)
    }

    /// Each panel and the side of its cells. Keys give up their lists before a page gives up a key,
    /// and a book puts fewer on a page rather than shrink them.
    fn planned<'s>(
        self,
        sheets: &'s [Worksheet],
        is_key: bool,
        asked: usize,
    ) -> Result<Vec<(Panel<'s>, f32)>, PageError>
    where
        'a: 's,
    {
        let setup = self.setup;
        let plan = |per_page, has_list| {
            let panel = |sheet| Panel {
                sheet,
                is_key,
                per_page,
                has_list,
                setup,
            };
            let panels: Vec<Panel> = sheets.iter().map(panel).collect();
            let Some(first) = panels.first() else {
                return Ok(Vec::new());
            };
            let sides = cell_sides(&panels, part(self.area(0), first, 0))?;
            Ok(panels.into_iter().zip(sides).collect())
        };
        let with_or_without_lists = |per_page| match plan(per_page, true) {
            Err(_) if is_key => plan(per_page, false),
            planned => planned,
        };
        let fewer = [6, 4, 2, 1]
            .into_iter()
            .filter(|&fewer| setup.is_book && fewer < asked);
        fewer.fold(with_or_without_lists(asked), |planned, fewer| {
            planned.or_else(|_: PageError| with_or_without_lists(fewer))
        })
    }

    /// Dashes between the sheets of one page.
    fn cut_lines(self, whole: Area, panel: &Panel) -> Page {
        let (mut pen, last) = (
            Pen::new(whole, self.setup),
            part(whole, panel, panel.per_page - 1),
        );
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
        notes.extend(printer::notes(pages.len(), setup.paper));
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

fn note_on_small_type(pages: &[Page]) -> Option<String> {
    let sizes = pages
        .iter()
        .flat_map(|page| &page.texts)
        .map(|text| text.size);
    let smallest = sizes.fold(f32::MAX, f32::min);
    (smallest < LEGIBLE).then(|| {
        format!("the smallest type is {:.1} pt, which is hard to read; try a smaller grid, fewer to a page or larger paper", (smallest * 10.0).floor() / 10.0)
    })
}

/// Why `panel` does not fit. The size that is offered must do for `all` of them.
fn misfit(panel: &Panel, all: &[Panel], area: Area) -> PageError {
    let setup = panel.setup;
    let name = panel
        .sheet
        .report
        .title
        .map_or("the puzzle".into(), text::excerpt);
    if setup.least_type(panel.is_key) == 0.0 {
        return PageError::Crowded(name);
    }
    let side = all.iter().map(|panel| panel.largest_side(area)).min();
    let is_of_use = |&side: &usize| {
        all.iter()
            .all(|panel| could_hold_its_words(panel.sheet, side))
    };
    PageError::TypeTooSmall {
        name,
        is_large_print: setup.is_large_print,
        side: side.filter(is_of_use),
        is_alone: panel.per_page == 1,
    }
}

/// Whether the generator can be trusted to get this sheet's words into a grid of this side.
fn could_hold_its_words(sheet: &Worksheet, side: usize) -> bool {
    let (grid, words) = (sheet.report.grid, sheet.report.words);
    let lengths = words.iter().map(|word| text::word_letters(word).count());
    let letters = lengths.clone().sum::<usize>() + sheet.message_blanks().iter().sum::<usize>();
    let of_its_shape = grid
        .positions()
        .filter(|&at| grid.letter(at).is_some())
        .count();
    let cells = side * side * of_its_shape / grid.area();
    let is_long_enough = grid.rule.turns() || lengths.max() <= Some(side);
    side > 0 && is_long_enough && letters * 10 <= cells * 9
}

/// The side of each panel's cells. In a book, grids of one size share the smallest.
fn cell_sides(panels: &[Panel], area: Area) -> Result<Vec<f32>, PageError> {
    let sides: Vec<f32> = panels
        .iter()
        .map(|panel| {
            panel
                .cell_side(area)
                .ok_or_else(|| misfit(panel, panels, area))
        })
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

/// The part of a page for a panel like this, by its place in reading order.
fn part(whole: Area, panel: &Panel, slot: usize) -> Area {
    let count = panel.per_page.max(1);
    let gutter = if panel.is_key { KEY_GUTTER } else { GUTTER };
    let (few, many) = (count.isqrt(), count / count.isqrt());
    let (across, down) = if whole.width > whole.height {
        (many, few)
    } else {
        (few, many)
    };
    let (width, height) = (
        (whole.width + gutter) / across as f32,
        (whole.height + gutter) / down as f32,
    );
    let (left, top) = (
        whole.left + (slot % across) as f32 * width,
        whole.top + (slot / across) as f32 * height,
    );
    Area {
        left,
        top,
        width: width - gutter,
        height: height - gutter,
    }
}
