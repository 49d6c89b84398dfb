//! Every way of searching runs the same cases, and is compared with a naive search on text.

use super::few_words::BAND_CELLS;
use super::lookup::patterns_of;
use super::patterns::STRETCH;
use super::scan::{Plan, Scanner};
use super::*;
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::WordSearch;
use crate::text::WordList;

/// Row, column (both from 1) and direction, clockwise from north.
type Triple = (usize, usize, usize);

const ALL: Options = Options {
    keep: Keep::All,
    exact: false,
    near_misses: true,
};

fn plans() -> Vec<Plan> {
    let budgets = [(usize::MAX, 0), (0, 0), (300, 0), (5000, 1)];
    let plan = |sieve, threads| {
        budgets.map(|(allowance, steps_per_start)| Plan {
            sieve,
            allowance,
            steps_per_start,
            threads,
        })
    };
    [plan(false, 1), plan(true, 1), plan(false, 3), plan(true, 3)].concat()
}

fn scanned(grid: &WordSearch, words: &[String], plan: Plan) -> Vec<Vec<Triple>> {
    let patterns = patterns_of(grid, words.iter().map(String::as_str).enumerate());
    let mut places = vec![Vec::new(); words.len()];
    Scanner::with_plan(grid, patterns, plan).scan(
        0..grid.rows,
        &Progress::default(),
        |(word, m)| {
            places[word].push((m.start.row + 1, m.start.col + 1, m.direction as usize));
        },
    );
    places.iter_mut().for_each(|places| places.sort());
    places
}

/// Tries all eight directions from every cell.
fn naive(rows: &[Vec<char>], word: &str) -> Vec<Triple> {
    let steps = [
        (-1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
    ];
    let word: Vec<char> = word.chars().collect();
    let allowed = match word.len() {
        1 => 2..3,
        _ if word.iter().eq(word.iter().rev()) => 2..6,
        _ => 0..8,
    };
    let at = |r: isize, c: isize| rows.get(r as usize)?.get(c as usize);
    let mut places = Vec::new();
    for r in 0..rows.len() as isize {
        for c in 0..rows[0].len() as isize {
            for d in allowed.clone() {
                if (0..)
                    .zip(&word)
                    .all(|(i, x)| at(r + steps[d].0 * i, c + steps[d].1 * i) == Some(x))
                {
                    places.push((r as usize + 1, c as usize + 1, d));
                }
            }
        }
    }
    places
}

fn solved(rows: &str, words: &[&str], options: Options) -> (WordSearch, Solution) {
    let grid = WordSearch::of(rows);
    let solution = solve(
        &grid,
        &WordList::from_iter(words),
        options,
        &Progress::default(),
    );
    (grid, solution)
}

#[test]
fn every_plan_passes_the_table() {
    let cases: [(&str, &str, &[Triple]); 10] = [
        ("pohwp saoaw gnuph suioz", "snow", &[(4, 1, 1)]),
        ("pohwp saoaw gnuph suioz", "paw", &[(3, 4, 0)]),
        ("pohwp saoaw gnuph suioz", "hop", &[(1, 3, 6)]),
        ("pohwp saoaw gnuph suioz", "snowman", &[]),
        ("xxc atx", "cat", &[]),
        ("ca.t", "cat", &[]),
        ("xxl xex lxx", "lel", &[(1, 3, 5)]),
        ("ab ba", "a", &[(1, 1, 2), (2, 2, 2)]),
        ("aaa", "aa", &[(1, 1, 2), (1, 2, 2)]),
        ("ЁЖ ИК", "кё", &[(2, 2, 7)]),
    ];
    for (rows, word, places) in cases {
        for plan in plans() {
            assert_eq!(
                scanned(&WordSearch::of(rows), &[word.into()], plan),
                [places],
                "{word} {plan:?}"
            );
        }
    }
}

#[test]
fn every_plan_agrees_with_a_naive_search() {
    let mut random = Random::new(1, 0);
    let many: Vec<char> = ('\u{4E00}'..).take(700).collect();
    // `a`, `!` and `1`, `q` share their low five bits; the chosen Chinese letters share a byte.
    let alphabets = [
        vec!['a'],
        vec!['a', 'b'],
        "abcde.".chars().collect(),
        "!a1qé".chars().collect(),
    ];
    for round in 0..150 {
        let wide = round % 10 == 0;
        let alphabet = if wide {
            vec![many[0], many[256], many[512]]
        } else {
            alphabets[round % 4].clone()
        };
        let (rows, cols) = match round % 25 {
            1 => (2, STRETCH + random.below(3) - 1),
            2 => (3, STRETCH + 66),
            3 if round < 100 => (BAND_CELLS / 512 + random.below(40), 64 + random.below(3)),
            _ if wide => (6, 700),
            _ => (
                random.pick(&[1, 2, 3, 9, 40]),
                random.pick(&[1, 2, 7, 31, 33, 63, 64, 65, 70, 128, 131]),
            ),
        };
        let mut cells: Vec<Vec<char>> = (0..rows)
            .map(|_| (0..cols).map(|_| random.pick(&alphabet)).collect())
            .collect();
        cells[0][0] = alphabet[0];
        if wide {
            cells[0].clone_from(&many);
        }
        let shortest = 1 + random.below(5);
        let mut word = || -> String {
            let letters = (0..shortest + random.below(9)).map(|_| random.pick(&alphabet));
            letters.map(|c| if c == '.' { 'a' } else { c }).collect()
        };
        let words: Vec<String> = (0..8).map(|_| word()).collect();
        let grid = WordSearch::of(
            &cells
                .iter()
                .map(String::from_iter)
                .collect::<Vec<_>>()
                .join(" "),
        );
        let wanted: Vec<_> = words.iter().map(|word| naive(&cells, word)).collect();
        for plan in plans() {
            assert!(
                scanned(&grid, &words, plan) == wanted,
                "round {round}, {plan:?}"
            );
        }
    }
}

#[test]
fn marks_and_first_matches_are_the_same_however_few_are_kept() {
    let mut random = Random::new(2, 0);
    for _ in 0..30 {
        let mut row = || {
            (0..40)
                .map(|_| if random.below(14) == 0 { 'b' } else { 'a' })
                .collect()
        };
        let rows = (0..40).map(|_| row()).collect::<Vec<String>>().join(" ");
        let words = ["a".repeat(30), "a".repeat(19) + "b", "bb".into()];
        let words = words.each_ref().map(String::as_str);
        let (grid, all) = solved(&rows, &words, ALL);
        let (_, few) = solved(
            &rows,
            &words,
            Options {
                keep: Keep::First(3),
                ..ALL
            },
        );
        for (all, few) in all.findings.iter().zip(&few.findings) {
            assert_eq!(
                (few.count, &few.matches[..]),
                (all.matches.len(), &all.matches[..all.count.min(3)])
            );
        }
        let places = all.findings.iter().flat_map(|finding| &finding.matches);
        let covered: std::collections::HashSet<_> =
            places.flat_map(|place| place.cells()).collect();
        assert!(
            grid.positions()
                .all(|at| few.marks.contains(at) == covered.contains(&at))
        );
    }
}

#[test]
fn accents_are_dropped_only_when_the_word_is_missing() {
    let rows = "cremexaño qqqqqqqqq cañonqano qqqqqqqqq strasseqq";
    let (_, solution) = solved(
        rows,
        &["crème", "xaño", "cañón", "Straße", "anó", "cano"],
        ALL,
    );
    let spellings: Vec<_> = solution
        .findings
        .iter()
        .map(|f| (f.count, f.matched_as.as_deref()))
        .collect();
    let wanted = [
        Some("creme"),
        None,
        Some("cañon"),
        Some("strasse"),
        Some("ano"),
    ]
    .map(|s| (1, s));
    assert_eq!(spellings, [&wanted[..], &[(0, None)]].concat());
    assert_eq!(
        solved(rows, &["crème"], Options { exact: true, ..ALL })
            .1
            .findings[0]
            .count,
        0
    );
}

#[test]
fn a_near_miss_names_the_place_and_the_letter() {
    let near = |rows, word| {
        Some(
            match *solved(rows, &[word], ALL).1.findings.remove(0).miss? {
                Miss::Wrong(place, cell, wanted) => format!("{place} {cell} {wanted}"),
                Miss::Longer(place, cell) => format!("{place} +{cell}"),
                Miss::Shorter(place, letter) => format!("{place} -{letter}"),
                other => format!("{other:?}"),
            },
        )
    };
    assert_eq!(
        near("qmindfulnessx", "mindfullness").as_deref(),
        Some("1,2 E -l")
    );
    assert_eq!(near("xrettuo", "otter").as_deref(), Some("1,6 W 1,6 o"));
    assert_eq!(near("norqehx", "heron").as_deref(), Some("1,6 W +1,4"));
    assert_eq!(near("herqonx", "heron").as_deref(), Some("1,1 E +1,4"));
    assert_eq!(near("xt0wel", "towel").as_deref(), Some("1,2 E 1,3 o"));
    assert_eq!(near("xmall", "LLAMÑ").as_deref(), Some("1,5 W 1,1 ñ"));
    assert_eq!(
        [
            near("t.wel", "towel"),
            near("t00el", "towel"),
            near("c0ld", "cold")
        ],
        [None, None, None]
    );
}

#[test]
fn discovery_leaves_out_matches_inside_longer_ones() {
    let grid = WordSearch::of("wobniar qqqqqqq bowpots");
    let dictionary = WordList::from_iter(["a", "bow", "rain", "stop", "rainbow", "pots", "zebra"]);
    let found = |nested| {
        let (words, solution) =
            discover(&grid, &dictionary, nested, ALL, &Progress::default()).unwrap();
        let counts = words
            .iter()
            .zip(solution.findings)
            .map(|(word, f)| format!("{word}:{}", f.count));
        counts.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(found(false), "rainbow:1 pots:1 stop:1 bow:1");
    assert_eq!(found(true), "rainbow:1 pots:1 rain:1 stop:1 bow:2 a:1");
}

#[test]
fn words_are_found_as_puzzles_print_them() {
    for (rows, word, spelling) in [
        ("kaese", "Käse", Some("kaese")),
        ("елка", "ёлка", Some("елка")),
        ("שלומ", "שָׁלוֹם", Some("שלומ")),
        ("كتب", "كَتَبَ", Some("كتب")),
        ("fish", "ﬁＳＨ", None),
        ("quetal", "¿que tal?", None),
        ("a❤\u{FE0F}", "a❤", None),
    ] {
        let finding = solved(rows, &[word], ALL).1.findings.remove(0);
        assert_eq!(
            (finding.count, finding.matched_as.as_deref()),
            (1, spelling),
            "{word}"
        );
    }
    let finding = solved("león", &["leon"], ALL).1.findings.remove(0);
    assert!(finding.count == 0 && matches!(finding.miss.as_deref(), Some(Miss::Accents(_))));
}

#[test]
fn a_word_passes_through_a_cell_of_two_letters_either_way() {
    let rows = [["L", "IJ", "B", "X"], ["B", "I", "J", "L"]];
    let grid = crate::puzzle::GridBuilder::new(Default::default())
        .grid(rows.into_iter().map(IntoIterator::into_iter))
        .unwrap();
    let matches = solve(
        &grid,
        &WordList::from_iter(["bijl"]),
        ALL,
        &Progress::default(),
    )
    .findings
    .remove(0)
    .matches;
    assert_eq!(
        matches.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["1,3 W", "2,1 E"]
    );
}
