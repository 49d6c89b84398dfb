//! Every rule is compared with a naive walk that shares no code with the search.

use std::collections::BTreeSet;

use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::{Rule, WordSearch};
use crate::search::{self, Keep, Miss, Options, Solution};
use crate::text::WordList;

type Cells = Vec<(isize, isize)>;

fn solved(rows: &str, rule: Rule, words: &WordList) -> Solution {
    let options = Options {
        keep: Keep::All,
        exact: true,
        near_misses: true,
    };
    search::solve(
        &WordSearch::of(rows).with_rule(rule),
        words,
        options,
        &Progress::default(),
    )
}

fn naive(
    rows: &[Vec<char>],
    word: &[char],
    rule: Rule,
    path: &mut Cells,
    way: Option<(isize, isize)>,
    all: &mut BTreeSet<Cells>,
) {
    let (height, width) = (rows.len() as isize, rows[0].len() as isize);
    let Some(&(row, col)) = path.last().filter(|_| path.len() < word.len()) else {
        all.insert(path.clone());
        return;
    };
    for step in (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))) {
        let mut next = (row + step.0, col + step.1);
        if rule == Rule::Wrap {
            next = (next.0.rem_euclid(height), next.1.rem_euclid(width));
        }
        let is_allowed = match rule {
            Rule::Snake => step.0 == 0 || step.1 == 0,
            Rule::Boggle => true,
            _ => way.is_none_or(|way| way == step),
        };
        let letter = rows
            .get(next.0 as usize)
            .and_then(|row| row.get(next.1 as usize));
        if is_allowed && !path.contains(&next) && letter == Some(&word[path.len()]) {
            path.push(next);
            naive(rows, word, rule, path, Some(step), all);
            path.pop();
        }
    }
}

#[test]
fn each_rule_agrees_with_a_naive_walk() {
    let han: String = ('一'..).take(90).collect();
    for seed in 0..240 {
        let (mut random, rule) = (Random::new(seed, 0), Rule::ALL[1 + seed as usize % 3]);
        let letters: Vec<char> = random
            .pick(&["ab", "abc", "añжb.", "abcdefg", &han])
            .chars()
            .collect();
        let side = if letters.len() > 64 { 16 } else { 6 };
        let (height, width) = (1 + random.below(side), 1 + random.below(side));
        let mut rows: Vec<Vec<char>> = (0..height)
            .map(|_| (0..width).map(|_| random.pick(&letters)).collect())
            .collect();
        rows[0][0] = letters[0];
        let count = random.pick(&[20, 20, 1500]);
        let mut word = |_| {
            let (mut row, mut col) = (random.below(height), random.below(width));
            let letter = |_| {
                (row, col) = (
                    (row + random.below(2)) % height,
                    (col + random.below(2)) % width,
                );
                rows[row][col]
            };
            (0..1 + seed as usize % 7)
                .map(letter)
                .filter(|&c| c != '.')
                .collect::<String>()
        };
        let words: BTreeSet<String> = (0..count)
            .map(&mut word)
            .filter(|word| !word.is_empty())
            .collect();
        let text = rows
            .iter()
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join(" ");
        for (word, finding) in words
            .iter()
            .zip(solved(&text, rule, &words.iter().collect()).findings)
        {
            let (word, mut wanted): (Vec<char>, _) = (word.chars().collect(), BTreeSet::new());
            for (row, col) in (0..height)
                .flat_map(|row| (0..width).map(move |col| (row, col)))
                .filter(|at| rows[at.0][at.1] == word[0])
            {
                naive(
                    &rows,
                    &word,
                    rule,
                    &mut vec![(row as isize, col as isize)],
                    None,
                    &mut wanted,
                );
            }
            let either_way: BTreeSet<Cells> = wanted
                .iter()
                .map(|path| path.clone().min(path.iter().rev().copied().collect()))
                .collect();
            let count = if rule == Rule::Wrap {
                either_way.len()
            } else {
                wanted.len().min(1)
            };
            let is_real = |path: &crate::puzzle::Path| {
                wanted.contains(
                    &path
                        .cells()
                        .map(|at| (at.row as isize, at.col as isize))
                        .collect::<Cells>(),
                )
            };
            assert!(
                finding.count == count && finding.matches.iter().all(is_real),
                "{rule} {word:?} in {text}: {finding:?}"
            );
        }
    }
}

#[test]
fn a_list_that_can_cover_the_grid_does() {
    let mut words: Vec<&str> = "tomato potato tattoo motto otto atom moat totals tot oats"
        .split(' ')
        .collect();
    for seed in 0..6 {
        Random::new(seed, 0).shuffle(&mut words);
        let letters: Vec<char> = words.concat().chars().collect();
        let row = |(index, row): (usize, &[char])| {
            if index % 2 == 0 {
                String::from_iter(row)
            } else {
                row.iter().rev().collect()
            }
        };
        let rows = letters
            .chunks(6)
            .enumerate()
            .map(row)
            .collect::<Vec<_>>()
            .join(" ");
        let marks = solved(&rows, Rule::Boggle, &words.iter().collect()).marks;
        assert_eq!(
            WordSearch::of(&rows).leftover(&marks).count(),
            0,
            "seed {seed}"
        );
    }
}

#[test]
fn a_hard_word_is_found_ruled_out_or_given_up_but_never_denied() {
    let finding = |rows: &str, rule, word: String| {
        solved(rows, rule, &WordList::from_iter([word]))
            .findings
            .remove(0)
    };
    let rows = |side: usize| {
        format!(
            "b{} {}{}c",
            "a".repeat(side - 1),
            format!("{} ", "a".repeat(side)).repeat(side - 2),
            "a".repeat(side - 1)
        )
    };
    assert!(finding(&rows(9), Rule::Snake, format!("b{}c", "a".repeat(79))).is_found());
    assert_eq!(
        finding(&rows(6), Rule::Boggle, format!("{}bc", "a".repeat(20))),
        Default::default()
    );
    let vast = finding(&rows(40), Rule::Snake, "a".repeat(1001));
    assert_eq!(vast.miss.as_deref(), Some(&Miss::GaveUp));
}

#[test]
fn another_rule_is_suggested_only_beyond_chance() {
    let suggested = |rows: &str, words: &str| {
        let words: WordList = words.split(' ').collect();
        let findings = solved(rows, Rule::Straight, &words).findings;
        search::likelier_rule(&WordSearch::of(rows), &words, |index| {
            findings[index].is_found()
        })
    };
    assert_eq!(
        suggested(
            "catqhe xwepzr mkrzno hspilj syralq",
            "caterpillar heron spill"
        ),
        Some(Rule::Snake)
    );
    assert_eq!(
        suggested("plexqap zwkjhbv gerxqti onsvmel", "apple tiger melons"),
        Some(Rule::Wrap)
    );
    assert_eq!(
        suggested("frogn ducke hertw snoad lians", "frog duck snail oak"),
        None
    );
    assert_eq!(suggested("etet tete atat tata", "teat etta"), None);
}
