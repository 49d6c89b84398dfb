//! What a printer of books would refuse. The figures are Amazon KDP's, for a paperback in black on
//! white paper.

use std::ops::RangeInclusive;

const POINTS_PER_INCH: f32 = 72.0;
const FEWEST_PAGES: usize = 24;
/// In inches.
const WIDTHS: RangeInclusive<f32> = 3.99..=8.51;
const HEIGHTS: RangeInclusive<f32> = 5.99..=11.7;

pub fn notes(pages: usize, paper: (f32, f32)) -> Vec<String> {
    let (width, height) = (paper.0 / POINTS_PER_INCH, paper.1 / POINTS_PER_INCH);
    let (mut notes, most) = (Vec::new(), most_pages(width, height));
    if pages < FEWEST_PAGES {
        notes.push(format!(
            "the book has {pages} pages, and printers ask for at least {FEWEST_PAGES}"
        ));
    }
    if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) {
        notes.push("Amazon KDP does not print on this paper: its books are 4 to 8.5 in wide and 6 to 11.69 in tall; try --paper 6x9 or letter".into());
    } else if pages > most {
        notes.push(format!("the book has {pages} pages, and Amazon KDP prints at most {most} on this paper; make fewer puzzles, or put more on a page"));
    }
    notes
}

fn most_pages(width: f32, height: f32) -> usize {
    match (width, height) {
        (8.4.., _) => 590,
        (8.2.., 11.0..) => 780,
        (8.2.., _) => 800,
        _ => 828,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_book_must_be_one_that_can_be_printed() {
        let (letter, trade, legal) = ((612.0, 792.0), (432.0, 648.0), (612.0, 1008.0));
        assert!(notes(590, letter).is_empty() && notes(828, trade).is_empty());
        assert!(notes(592, letter)[0].contains("at most 590"));
        assert!(notes(830, trade)[0].contains("at most 828"));
        assert!(notes(100, legal)[0].contains("does not print"));
        assert!(notes(780, super::super::A4).is_empty());
    }
}
