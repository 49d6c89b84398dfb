//! Every guarantee, judged by a naive search that shares no code with the generator.

use std::collections::BTreeSet;

use super::*;
use crate::puzzle::{Place, Position};
use crate::text;

const ANIMALS: &str = "badger beaver camel cheetah dolphin donkey eagle ferret giraffe gorilla hamster \
    jaguar koala lemur leopard lizard monkey otter panda parrot rabbit salmon tiger turtle walrus";

fn request(words: &str, side: Option<usize>) -> Request {
    Request {
        words: words.split_whitespace().collect(),
        size: side.map(|side| (side, side)),
        directions: Direction::ALL.into(),
        seed: 1,
        ..Request::default()
    }
}

fn make(request: &Request, count: usize) -> Result<Vec<Generated>, Failure> {
    let puzzles = Generator::new(request.clone())
        .unwrap()
        .puzzles(count, &Progress::default())?;
    puzzles.iter().for_each(|puzzle| check(puzzle, request));
    Ok(puzzles)
}

fn cells_spelling(grid: &WordSearch, word: &str) -> BTreeSet<BTreeSet<Position>> {
    let letters: Vec<String> = word.chars().map(String::from).collect();
    let lines = grid.positions().flat_map(|start| {
        Direction::ALL.map(|direction| Place {
            start,
            direction,
            len: letters.len(),
        })
    });
    let spells = |line: &Place| {
        line.cells()
            .zip(&letters)
            .all(|(at, letter)| grid.contains(at) && grid.letter(at) == Some(letter))
    };
    lines
        .filter(spells)
        .map(|line| line.cells().collect())
        .collect()
}

fn check(puzzle: &Generated, request: &Request) {
    assert_eq!(
        puzzle.words.len() + puzzle.left_out.len(),
        request.words.len()
    );
    let own: Vec<BTreeSet<Position>> = puzzle
        .solution
        .findings
        .iter()
        .map(|found| found.matches[0].cells().collect())
        .collect();
    let rude = text::rude_words().filter(|rude| rude.len() <= 4);
    let unkind = text::unkind_words().filter(|word| !request.message.contains(word));
    let rude: Vec<&str> = rude.chain(unkind.collect::<Vec<_>>()).collect();
    let forbidden = request
        .avoid
        .iter()
        .chain(rude)
        .filter(|word| !request.words.iter().any(|listed| listed == *word));
    for (index, word) in puzzle.words.iter().chain(forbidden).enumerate() {
        let is_nested = |cells: &BTreeSet<Position>| {
            (0..own.len()).any(|other| other != index && cells.is_subset(&own[other]))
        };
        let found = cells_spelling(&puzzle.grid, word)
            .into_iter()
            .filter(|cells| !is_nested(cells));
        assert!(
            found.eq(own.get(index).cloned()),
            "{word} in {}",
            puzzle.grid.packed()
        );
    }
    assert!(
        puzzle
            .grid
            .leftover(&puzzle.solution.marks)
            .collect::<String>()
            .starts_with(&request.message)
    );
}

#[test]
fn nested_short_and_mirrored_words_each_occur_once() {
    let words = "a at cat tac cats level sun sunflower class kansas arkansas";
    let avoid = ["ta", "set", "ll"].into_iter().collect();
    make(
        &Request {
            avoid,
            message: "hi".into(),
            ..request(words, Some(9))
        },
        30,
    )
    .unwrap();
}

#[test]
fn a_tight_grid_takes_every_word() {
    make(&request(ANIMALS, Some(12)), 2).unwrap();
}

#[test]
fn directions_are_used_evenly_and_words_cross_and_spread() {
    for puzzle in make(&request(ANIMALS, None), 10).unwrap() {
        let places: Vec<Place> = puzzle
            .solution
            .findings
            .iter()
            .map(|found| found.matches[0].line().unwrap())
            .collect();
        for direction in Direction::ALL {
            assert!(
                (3..=4).contains(
                    &places
                        .iter()
                        .filter(|place| place.direction == direction)
                        .count()
                )
            );
        }
        let cells: BTreeSet<Position> = places.iter().flat_map(|place| place.cells()).collect();
        assert!(places.iter().map(|place| place.len).sum::<usize>() - cells.len() >= 5);
        let half = puzzle.grid.rows / 2;
        for quarter in [(false, false), (false, true), (true, false), (true, true)] {
            assert!(
                cells
                    .iter()
                    .filter(|at| (at.row < half, at.col < half) == quarter)
                    .count()
                    * 6
                    > cells.len()
            );
        }
    }
}

#[test]
fn what_cannot_fit_is_named_with_a_size_that_works() {
    let mut request = request("cat hippopotamus", Some(8));
    let failure = make(&request, 1).unwrap_err();
    assert_eq!(
        failure.to_string(),
        "at 8x8, there is no room for hippopotamus"
    );
    assert_eq!(failure.better_size, Some((12, 12)));
    request.fit = true;
    assert_eq!(
        make(&request, 1).unwrap()[0].left_out.get(0),
        "hippopotamus"
    );
}

#[test]
fn impossible_requests_end_with_the_reason() {
    let all_letters = ('a'..='z').map(String::from).collect();
    let reason = |request: Request, count: usize| make(&request, count).unwrap_err().to_string();
    assert!(
        reason(
            Request {
                avoid: all_letters,
                ..request("cat", Some(5))
            },
            1
        )
        .contains("no filler avoids")
    );
    assert!(
        reason(
            Request {
                message: "a".repeat(30),
                ..request("cat", Some(5))
            },
            1
        )
        .contains("message")
    );
    assert!(reason(request("a", Some(1)), 2).contains("only 1 different puzzle"));
}

#[test]
fn filler_comes_from_the_words_own_script() {
    let grid = |words: &str| make(&request(words, Some(10)), 1).unwrap()[0].grid.packed();
    assert!(
        grid("школа ёжик")
            .chars()
            .all(|c| matches!(c, 'а'..='ё' | ' '))
    );
    assert!(grid("朋友").chars().all(|c| c >= '\u{4E00}' || c == ' '));
    assert!(
        grid("ねこ")
            .chars()
            .all(|c| matches!(c, '\u{3041}'..='\u{30FF}' | ' '))
    );
    assert!(
        grid(&format!("niño {}", &ANIMALS[..50]))
            .matches('ñ')
            .count()
            > 1
    );
}

#[test]
fn shapes_keep_every_guarantee() {
    for shape in [
        Shape::named("circle").unwrap(),
        Shape::named("diamond").unwrap(),
        Shape::named("heart").unwrap(),
        Shape::named("star").unwrap(),
    ] {
        let puzzle = &make(
            &Request {
                shape,
                message: "welldone".into(),
                ..request(ANIMALS, None)
            },
            1,
        )
        .unwrap()[0];
        assert_eq!(puzzle.grid.letter(Position::default()), None);
    }
}

#[test]
fn a_symbol_is_refused() {
    let error = Generator::new(request("r&b", None)).err().unwrap();
    assert!(error.to_string().contains("\"&\""));
}

fn made(words: &str, request: Request) -> Vec<Generated> {
    let request = Request {
        words: words.split(' ').collect(),
        directions: Direction::ALL.into(),
        ..request
    };
    Generator::new(request)
        .unwrap()
        .puzzles(8, &Progress::default())
        .unwrap()
}

const CREATURES: &str =
    "otter heron badger weasel rabbit falcon salmon beetle spider donkey lizard parrot";

#[test]
fn an_accent_hides_no_avoided_word() {
    for puzzle in made(
        "été tête épée pâte",
        Request {
            avoid: WordList::from_iter(["pet"]),
            ..Request::default()
        },
    ) {
        let plain = puzzle.grid.respelled(crate::text::without_accents).unwrap();
        assert_eq!(
            crate::search::occurring(&plain, &WordList::from_iter(["pet"])),
            [false]
        );
    }
}

#[test]
fn words_run_through_the_message() {
    for puzzle in made(
        CREATURES,
        Request {
            message: "Well done".into(),
            ..Request::default()
        },
    ) {
        let pieces: WordList = (0..4).map(|start| &"welldone"[start..start + 5]).collect();
        assert_eq!(crate::search::occurring(&puzzle.grid, &pieces), [false; 4]);
    }
}

#[test]
fn an_exact_message_is_all_the_leftover_letters() {
    for puzzle in made(
        CREATURES,
        Request {
            message: "You found them all at last".into(),
            is_message_exact: true,
            ..Request::default()
        },
    ) {
        assert_eq!(
            puzzle
                .grid
                .leftover(&puzzle.solution.marks)
                .collect::<String>(),
            "youfoundthemallatlast"
        );
    }
}

#[test]
fn a_ligature_takes_two_cells_but_the_dutch_ij_one() {
    let generator = Generator::new(request("ﬁsh ĳs", None)).unwrap();
    let puzzle = &generator.puzzles(1, &Progress::default()).unwrap()[0];
    let lengths: Vec<_> = puzzle
        .solution
        .findings
        .iter()
        .map(|found| found.matches[0].len())
        .collect();
    assert_eq!(lengths, [4, 2]);
}

#[test]
fn bent_words_are_each_on_one_set_of_cells_and_nothing_rude_runs_among_them() {
    use crate::puzzle::Rule;
    for (seed, rule) in (0..9).zip(Rule::ALL[1..].iter().copied().cycle()) {
        let (shape, message) = [("circle", ""), ("", "well done"), ("", "")][seed as usize / 3];
        let request = Request {
            rule,
            seed,
            turning: 35,
            directions: rule.directions().into(),
            shape: Shape::named(shape).unwrap_or_default(),
            message: message.into(),
            avoid: WordList::from_iter(["tear"]),
            ..request(ANIMALS, None)
        };
        let Generated {
            grid,
            words,
            solution,
            ..
        } = Generator::new(request)
            .unwrap()
            .puzzles(1, &Progress::default())
            .unwrap()
            .remove(0);
        let own = |index: usize| {
            solution
                .findings
                .get(index)
                .map(|finding| &finding.matches[0])
        };
        let rude: Vec<&str> = text::rude_words()
            .filter(|word| word.len() >= 4)
            .chain(["tear"])
            .collect();
        for (index, word) in words.iter().chain(rude).enumerate() {
            let is_stray = |path: &crate::puzzle::Path| {
                !(0..words.len()).filter_map(own).any(|own| own.covers(path))
            };
            let starts = grid.positions().filter(|&at| {
                grid.letter(at)
                    .is_some_and(|letter| word.starts_with(letter))
            });
            assert_eq!(
                starts
                    .filter_map(|at| crate::search::path_from(&grid, at, word, is_stray))
                    .next(),
                None,
                "{rule} {word}"
            );
            assert!(own(index).is_none_or(|path| {
                rule.allows(path)
                    && path
                        .cells()
                        .filter_map(|at| grid.letter(at))
                        .eq(text::letters(word))
            }));
        }
        let bent = (0..words.len())
            .filter_map(own)
            .filter(|path| path.line().is_none())
            .count();
        assert!(bent * 5 >= words.len() * 2, "{rule}: {bent}");
        assert!(
            grid.leftover(&solution.marks)
                .collect::<String>()
                .starts_with(&message.replace(' ', ""))
        );
    }
}

#[test]
fn an_unkind_word_may_be_listed_inside_a_listed_word_or_in_the_message() {
    for rule in Rule::ALL {
        let request = Request {
            rule,
            message: "diediegunkill".into(),
            ..request("soldier father skill gun", Some(12))
        };
        let puzzles = Generator::new(request)
            .unwrap()
            .puzzles(3, &Progress::default())
            .unwrap();
        for Generated {
            grid,
            words,
            solution,
            ..
        } in puzzles
        {
            assert_eq!(words.len(), 4);
            let leftover: String = grid.leftover(&solution.marks).collect();
            assert!(leftover.starts_with("diediegunkill"), "{rule}: {leftover}");
        }
    }
}
