use super::pen::ems;
use super::*;
use crate::puzzle::{Handout, Message, Puzzle, WordSearch};
use crate::search::{self, Keep, Options};
use crate::text::{Language, WordList};

fn setup() -> Setup {
    Setup {
        paper: A4,
        per_page: 1,
        ..Setup::default()
    }
}

fn printed(puzzle: &Puzzle, copies: usize, setup: &Setup) -> Result<Vec<Page>, PageError> {
    let Puzzle {
        title,
        grid,
        words,
        handout,
    } = puzzle;
    let solution = search::solve(
        grid,
        words,
        Options {
            keep: Keep::First(1),
            ..Options::default()
        },
        &Default::default(),
    );
    let report = Report {
        title: title.as_deref(),
        grid,
        words,
        solution: &solution,
    };
    Ok(pages(
        &vec![Worksheet::new(report, handout.clone()); copies],
        setup,
    )?
    .0)
}

/// A puzzle's page as a PDF.
#[cfg(all(feature = "pdf", feature = "pictures"))]
pub fn sample(puzzle: &Puzzle, is_lowercase: bool) -> Vec<u8> {
    pdf(
        &printed(
            puzzle,
            1,
            &Setup {
                is_lowercase,
                ..setup()
            },
        )
        .unwrap(),
        &setup(),
        None,
    )
    .unwrap()
}

fn puzzle(rows: usize, cols: usize, count: usize, length: usize) -> Puzzle {
    let words = (0..count).map(|n| format!("{n:a<length$}z")).collect();
    Puzzle {
        title: Some("Long ".repeat(20)),
        grid: WordSearch::of(&vec!["w".repeat(cols); rows].join(" ")),
        words,
        handout: Handout::default(),
    }
}

fn ends(text: &Text) -> (f32, f32) {
    let width = ems(&text.text) * text.size;
    let left = text.x - width * text.anchor as usize as f32 / 2.0;
    (left, left + width)
}

#[test]
fn everything_stays_on_the_paper_and_no_word_is_lost() {
    for (rows, cols, count, length, is_one_page) in [
        (3, 3, 1, 3, true),
        (30, 30, 100, 10, true),
        (60, 8, 12, 45, true),
        (4, 90, 30, 90, true),
        (50, 50, 900, 9, false),
    ] {
        let message = Some(Message {
            text: "a".into(),
            letters: "a".into(),
            is_exact: false,
        });
        let handout = Handout {
            language: Language::De,
            message,
            ..Handout::default()
        };
        let puzzle = Puzzle {
            handout,
            ..puzzle(rows, cols, count, length)
        };
        let pages = printed(&puzzle, 1, &setup()).unwrap();
        assert_eq!(pages.len() == 1, is_one_page, "{count} words");
        let texts: Vec<&Text> = pages.iter().flat_map(|page| &page.texts).collect();
        assert_eq!(
            texts.iter().filter(|text| text.text.ends_with('z')).count(),
            count
        );
        for text in texts {
            assert!(
                ends(text).0 >= 35.0 && ends(text).1 <= A4.0 - 35.0 && text.baseline <= A4.1 - 40.0,
                "{text:?}"
            );
        }
    }
}

#[test]
fn an_ordinary_list_never_runs_on_to_a_second_page() {
    for (side, length) in [(8, 5), (12, 12), (12, 40), (15, 30), (20, 9)] {
        for count in 1..=24 {
            let pages = printed(&puzzle(side, side, count, length), 1, &setup()).unwrap();
            assert_eq!(
                pages.len(),
                1,
                "{count} entries of {length} under {side}x{side}"
            );
        }
    }
}

#[test]
fn a_book_keeps_clear_of_its_binding_and_has_no_transparency() {
    let setup = Setup {
        paper: (432.0, 648.0),
        is_book: true,
        keys: 4,
        ..setup()
    };
    let pages = printed(
        &Puzzle {
            words: WordList::from_iter(["w"]),
            ..puzzle(14, 14, 0, 0)
        },
        5,
        &setup,
    )
    .unwrap();
    assert_eq!(pages.len(), 8);
    for (page, (left, right)) in pages
        .iter()
        .zip([(54.0, 29.0), (29.0, 54.0)].into_iter().cycle())
    {
        assert!(
            page.texts
                .iter()
                .all(|text| ends(text).0 >= left && ends(text).1 <= 432.0 - right)
        );
        assert!(
            page.outlines
                .iter()
                .filter_map(|outline| outline.wash)
                .all(|wash| wash.opacity == 1.0)
        );
    }
}

#[test]
fn a_book_puts_fewer_keys_on_a_page_rather_than_shrink_them() {
    for (is_large_print, side, least, count) in [
        (false, 12, 7.0, 10),
        (false, 19, 7.0, 10),
        (false, 21, 7.0, 12),
        (true, 9, 12.0, 10),
    ] {
        let setup = Setup {
            paper: (432.0, 648.0),
            is_book: true,
            is_large_print,
            keys: 6,
            ..setup()
        };
        let words = WordList::from_iter(["w", "ww"]);
        let pages = printed(
            &Puzzle {
                title: None,
                words,
                ..puzzle(side, side, 0, 0)
            },
            8,
            &setup,
        )
        .unwrap();
        assert_eq!(pages.len(), count, "{side}");
        assert!(
            pages
                .iter()
                .flat_map(|page| &page.texts)
                .all(|text| text.size >= least)
        );
        assert!(
            pages
                .iter()
                .flat_map(|page| &page.outlines)
                .all(|line| line.thickness >= 0.75)
        );
    }
}

#[test]
fn a_thick_book_has_a_wider_binding() {
    let setup = Setup {
        paper: (432.0, 648.0),
        is_book: true,
        ..setup()
    };
    let centre = |copies| printed(&puzzle(1, 1, 1, 1), copies, &setup).unwrap()[0].texts[0].x;
    assert_eq!(
        [centre(700), centre(701)],
        [(56.0 + 400.0) / 2.0, (65.0 + 400.0) / 2.0]
    );
}

#[test]
fn large_print_is_large_or_says_what_would_fit() {
    let setup = Setup {
        is_large_print: true,
        ..setup()
    };
    let page = printed(&puzzle(12, 12, 12, 6), 1, &setup)
        .unwrap()
        .remove(0);
    assert!(
        page.texts
            .iter()
            .all(|text| text.size >= if text.text == "W" { 20.0 } else { 16.0 })
    );
    assert!(
        printed(&puzzle(25, 25, 12, 6), 1, &setup)
            .unwrap_err()
            .to_string()
            .contains("try --size")
    );
}

#[test]
fn each_script_is_printed_as_it_is_at_home() {
    let puzzle = Puzzle {
        title: None,
        grid: WordSearch::of("άკ"),
        words: WordList::from_iter(["שלום", "ספר", "ήλιος"]),
        handout: Handout::default(),
    };
    let page = printed(&puzzle, 1, &setup()).unwrap().remove(0);
    let find = |wanted: &str| page.texts.iter().find(|text| text.text == wanted).unwrap();
    assert!(
        find("Α").x < find("კ").x
            && find("ήλιος").x < find("שלום").x
            && find("שלום").anchor == Anchor::End
    );
}

#[test]
fn back_matter_follows_the_keys_and_a_book_has_no_bookmarks() {
    let front = Front {
        back: paragraphs("# Thanks\n\nBye").0,
        ..Front::default()
    };
    let setup = Setup {
        is_book: true,
        keys: 4,
        front,
        ..setup()
    };
    let pages = printed(&puzzle(3, 3, 1, 3), 2, &setup).unwrap();
    assert_eq!((pages.len(), &*pages[3].texts[0].text), (4, "Thanks"));
    assert!(pages.iter().all(|page| page.bookmarks.is_empty()));
}
