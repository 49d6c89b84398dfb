//! The main questions, each with the examples that it is there for.

use super::candidate::{Arrangement, GridCandidate};
use super::role::{Edges, LineRole, Side};
use super::row::Spacing;
use super::survey::LineSurvey;
use super::{cells, check, choice, confirm, labels, refute, rival, shape, size};
use crate::puzzle::Coding;
use crate::read::evidence::Evidence;

/// The lines are parted by `/`.
fn survey(text: &str) -> LineSurvey {
    let lines: Vec<String> = text.split('/').map(String::from).collect();
    let codings = vec![Coding::Other; lines.len()];
    LineSurvey::of(lines, &codings).unwrap()
}

fn rectangle(survey: &LineSurvey, first: usize) -> GridCandidate {
    GridCandidate::grow(
        survey,
        first,
        &survey.readings(first)[0],
        Arrangement::Rectangle,
    )
}

/// Asks about the lines under a grid of three rows and a blank line.
fn ask(question: fn(&LineSurvey, &GridCandidate, &GridCandidate) -> bool, lines: &str) -> bool {
    let survey = survey(&format!("CATSX/DOGSY/EMUSZ//{lines}"));
    question(&survey, &rectangle(&survey, 4), &rectangle(&survey, 0))
}

#[test]
fn is_a_map_of() {
    assert!(ask(rival::is_a_map_of, "CAT../DOG../EMU.."));
    assert!(!ask(rival::is_a_map_of, "QWERT/ASDFG/ZXCVB"));
}

#[test]
fn is_list_for() {
    let is_list = |survey: &LineSurvey, list: &GridCandidate, grid: &GridCandidate| {
        rival::is_list_for(survey, grid, list)
    };
    assert!(ask(is_list, "cat/dog/fox"));
    assert!(!ask(is_list, "cat/hen/fox"));
}

#[test]
fn is_another_grid() {
    assert!(ask(rival::is_another_grid, "QWERT/ASDFG/ZXCVB"));
    assert!(!ask(rival::is_another_grid, "hen/fox"));
}

#[test]
fn is_too_wide_for_words() {
    assert!(ask(
        rival::is_another_grid,
        &format!("{0}/{0}", "AB".repeat(20))
    ));
    assert!(!ask(
        rival::is_another_grid,
        &format!("{0}/{0}", "AB".repeat(10))
    ));
}

#[test]
fn could_stand_as_a_puzzle_beside() {
    assert!(ask(rival::is_another_grid, "QWER/ASDF/ZXCV"));
    assert!(!ask(rival::is_another_grid, "lion/bear/wolf/giraffe"));
}

#[test]
fn swallows_a_list() {
    let survey = survey("C A T dog/D O G emu/E M U cat");
    assert_eq!(choice::likely(&survey).unwrap()[0].form.width, 3);
}

#[test]
fn is_shaped() {
    let is_shaped = |text| {
        let survey = survey(text);
        shape::is_shaped(
            &survey,
            &GridCandidate::grow(&survey, 0, &survey.readings(0)[0], Arrangement::Shape),
        )
    };
    assert!(is_shaped("  A B/C D E F/  G H"));
    assert!(!is_shaped("A B C/  D E F/G H I"));
    assert!(!is_shaped(" A B/C D E/ G H"));
}

#[test]
fn is_ruler() {
    assert!(labels::is_ruler("  1 2 3"));
    assert!(labels::is_ruler("123456789012"));
    assert!(!labels::is_ruler("2 3 4"));
}

#[test]
fn labels_are_true() {
    let is_labelled = |text| choice::likely(&survey(text)).unwrap()[0].form.is_labelled;
    assert!(is_labelled("1 C A T/2 D O G"));
    assert!(!is_labelled("A C A T/B D O G"));
}

#[test]
fn has_gutter() {
    assert!(check::has_gutter("C A T   D O G", Spacing::Spaced));
    assert!(!check::has_gutter("C   A   T", Spacing::Spaced));
}

#[test]
fn a_size_is_confirmed_either_way_round() {
    let survey = survey("3 2/CAT/DOG");
    let (grid, size) = confirm::confirmed(&survey, size::readings(&survey.lines)[0], &[]).unwrap();
    assert_eq!((grid.lines, size.rows, size.cols), (1..3, 2, 3));
}

#[test]
fn refuse_if_meant() {
    let is_refused = |text| {
        let survey = survey(text);
        refute::refuse_if_meant(&survey, size::readings(&survey.lines)[0], None).is_err()
    };
    assert!(is_refused("7 9/CAT/DOG"));
    assert!(!is_refused("7/CAT/DOG"));
}

#[test]
fn role_of_the_line_below() {
    let role = |line| {
        let survey = survey(&format!("CATSX/DOGSY/EMUSZ/{line}"));
        let grid = rectangle(&survey, 0).on(0..3);
        let copy = cells::copy(&survey, &grid).unwrap();
        Evidence::weigh(Some(&copy), |evidence| {
            Edges::new(&survey, &grid).role(Side::Below, evidence)
        })
    };
    assert_eq!(role("QWXZT"), LineRole::Row);
    assert_eq!(
        role("QWXZ"),
        LineRole::Damaged {
            found: 4,
            is_at_edge: true
        }
    );
    assert_eq!(role("DOGS"), LineRole::Other);
    assert_eq!(role("Beach"), LineRole::Doubtful);
}
