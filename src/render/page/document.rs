//! Which puzzles and keys go on which page, and what a book adds to them.

use rustc_hash::FxHashMap;

use super::panel::Panel;
use super::pen::{Area, Pen};
use super::{Anchor, Page, PageError, Setup, Worksheet};

const MARGIN: f32 = 42.0;
/// A little over what printers ask for: 0.75 in at the binding and 0.4 in elsewhere.
const BINDING: f32 = 56.0;
const EDGE: f32 = 32.0;
const GUTTER: f32 = 24.0;
/// A picture is as tall as it needs to be.
const ENDLESS: f32 = 14_000.0;

/// The puzzles, then their keys.
pub fn pages(
    sheets: &[Worksheet],
    title: Option<&str>,
    setup: &Setup,
) -> Result<Vec<Page>, PageError> {
    sheets.iter().try_for_each(|sheet| super::check_size(sheet.report))?;
    let mut pages = Vec::new();
    if let Some(title) = title.filter(|_| setup.is_book) {
        let mut pen = Pen::new(area(setup, 0), setup);
        pen.y += pen.area.height / 4.0;
        pen.centred(title, 40.0, true);
        pages.extend([pen.page, Page::blank(setup.paper)]);
    }
    let unnumbered = pages.len();
    for (is_key, per_page) in [(false, setup.per_page), (true, setup.keys)] {
        let is_numbered = sheets.len() > 1 || setup.is_book;
        let panel = |(sheet, number)| Panel {
            sheet,
            number: is_numbered.then_some(number),
            is_key,
            is_alone: per_page == 1,
            setup,
        };
        let panels: Vec<Panel> =
            sheets.iter().zip(1..).map(panel).filter(|_| per_page > 0).collect();
        let sides = cell_sides(&panels, part(area(setup, 0), per_page, 0))?;
        for group in panels.iter().zip(sides).collect::<Vec<_>>().chunks(per_page.max(1)) {
            let (whole, mut page, mut more) =
                (area(setup, pages.len()), Page::blank(setup.paper), Vec::new());
            for (slot, &(panel, side)) in group.iter().enumerate() {
                let mut drawn = panel.draw(part(whole, per_page, slot), side, |later| {
                    area(setup, pages.len() + later)
                })?;
                page.add(drawn.remove(0));
                more = drawn;
            }
            pages.push(page);
            pages.append(&mut more);
        }
    }
    if setup.is_book {
        for (index, page) in pages.iter_mut().enumerate().skip(unnumbered) {
            let mut pen = Pen::new(area(setup, index), setup);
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
    }
    Ok(pages)
}

/// The side of each panel's cells. In a book, grids of one size share the smallest.
fn cell_sides(panels: &[Panel], area: Area) -> Result<Vec<f32>, PageError> {
    let sides: Vec<f32> =
        panels.iter().map(|panel| panel.cell_side(area)).collect::<Result<_, _>>()?;
    let size = |panel: &Panel| (panel.sheet.report.grid.rows, panel.sheet.report.grid.cols);
    let mut least = FxHashMap::default();
    for (panel, &side) in panels.iter().zip(&sides).filter(|(panel, _)| panel.setup.is_book) {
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

/// What the margins leave of the page at this index.
fn area(setup: &Setup, index: usize) -> Area {
    let (width, height) = setup.paper;
    if setup.is_book {
        let left = if index.is_multiple_of(2) { BINDING } else { EDGE };
        return Area {
            left,
            top: EDGE + 4.0,
            width: width - BINDING - EDGE,
            height: height - 2.0 * EDGE - 28.0,
        };
    }
    let margin = MARGIN.min(width.min(height) / 12.0);
    Area {
        left: margin,
        top: margin,
        width: width - 2.0 * margin,
        height: if setup.is_picture { ENDLESS } else { height - 2.0 * margin },
    }
}

/// One of `count` equal parts, in reading order.
fn part(whole: Area, count: usize, slot: usize) -> Area {
    let (few, many) = if count < 4 { (1, count.max(1)) } else { (2, count / 2) };
    let (across, down) = if whole.width > whole.height { (many, few) } else { (few, many) };
    let (width, height) =
        ((whole.width + GUTTER) / across as f32, (whole.height + GUTTER) / down as f32);
    let (left, top) =
        (whole.left + (slot % across) as f32 * width, whole.top + (slot / across) as f32 * height);
    Area { left, top, width: width - GUTTER, height: height - GUTTER }
}
