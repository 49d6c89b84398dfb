//! Whatever we write of a puzzle, we read back the same: any format, shape, script and list.

use super::*;
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::generate::{Generated, Generator, Request, Shape};
use crate::puzzle::{Direction, Puzzle};
use crate::read::Reader;

const AWKWARD: &str = "question/answer key/made with love/I love you very much./words/Word List/2/3/\
    12/1 2/2 2/345/Puzzle 1/solution/a/b/x y z/cat/dog/hen/owl/Paris, Texas/1. first/-ish/a - b/\
    two  spaces/'tis/¿qué tal?/dog: perro/Lion (big)/say \"hi\"/www.example/оса/кот/汉字/🐈🐕/Have fun!/\
    puzzle/and/page 3/sun set/sun/set/1 cat/2 dog/a. cat/b. dog/10:30/3.14/sit down/Apollo 11/[cat]/\
    Row 1: a/word/clue/Answers:";
const SCRIPTS: [&str; 6] = [
    "otter/heron/guinea pig/newt/T-shirt/dragonfly",
    "niño/árbol/pingüino/mañana/león",
    "кошка/собака/ёжик/медведь/лиса",
    "γατα/σκυλος/αλογο/ψαρι",
    "שלום/ספר/חלון/חתול",
    "144/625/9801/31415",
];
const CLUES: [&str; 6] = [
    "it swims",
    "cat, dog",
    "a: b",
    "12 x 12 = 144",
    "say \"hi\"",
    "Is it one of the words?",
];

fn made(
    words: WordList,
    sizes: &[Option<(usize, usize)>],
    seed: u64,
    random: &mut Random,
) -> Option<Generated> {
    let names: Vec<&str> = Shape::built_in().map(|(name, _)| name).collect();
    let shape = Shape::named(random.pick(&names))
        .filter(|_| random.below(2) == 0)
        .unwrap_or_default();
    let request = Request {
        words,
        size: random.pick(sizes),
        shape,
        directions: Direction::ALL.into(),
        seed,
        ..Request::default()
    };
    Generator::new(request)
        .ok()?
        .puzzles(1, &Progress::default())
        .ok()?
        .pop()
}

fn report(made: &Generated) -> Report<'_> {
    Report {
        title: Some("Pond life"),
        grid: &made.grid,
        words: &made.words,
        solution: &made.solution,
    }
}

fn loaded(bytes: &[u8]) -> Result<Puzzle, String> {
    let reading = Reader::new(None, &Progress::default()).puzzle(bytes);
    reading
        .map(|reading| reading.puzzle)
        .map_err(|error| error.to_string())
}

#[test]
fn text_csv_and_json_load_back() {
    let (awkward, mut tried): (Vec<&str>, _) = (AWKWARD.split('/').collect(), 0);
    let mut wrong = String::new();
    for seed in 0..900 {
        let mut random = Random::new(seed, 0);
        let (first, script) = (
            random.below(awkward.len()),
            random.pick(&SCRIPTS).split('/').collect::<Vec<_>>(),
        );
        let stock = [
            &awkward[first..awkward.len().min(first + 4)],
            &awkward,
            &script,
        ][seed as usize % 3];
        let (mut words, clued) = (WordList::default(), random.pick(&[0, 0, 1, 3]));
        for _ in 0..=random.below(6) {
            words.push_clued(
                random.pick(stock),
                Some(random.pick(&CLUES)).filter(|_| random.below(3) < clued),
            );
        }
        let sizes = [
            None,
            None,
            Some((2, 20)),
            Some((20, 2)),
            Some((1, 40)),
            Some((3, 3)),
            Some((4, 4)),
        ];
        let Some(made) = made(words, &sizes, seed, &mut random) else {
            continue;
        };
        let json = |out: &mut dyn std::io::Write, report: Report| {
            json::write(out, report, &Default::default(), None)
        };
        for (write, holds_clues) in [
            (
                results::write_puzzle as fn(&mut dyn std::io::Write, Report) -> _,
                true,
            ),
            (csv::write_puzzle, false),
            (json, true),
        ] {
            let mut bytes = Vec::new();
            write(&mut bytes, report(&made)).unwrap();
            let words = if holds_clues {
                made.words.clone()
            } else {
                made.words.iter().collect()
            };
            let loaded = loaded(&bytes).map(|loaded| (loaded.grid == made.grid, loaded.words));
            if loaded != Ok((true, words)) {
                let text = String::from_utf8_lossy(&bytes);
                wrong += &format!(
                    "seed {seed}: {:?}\n  {loaded:?}\n",
                    text.rsplit("\n\n").next()
                );
            }
        }
        tried += 1;
    }
    assert!(tried > 400 && wrong.is_empty(), "of {tried}:\n{wrong}");
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn a_pdf_loads_back() {
    for seed in 0..60 {
        let mut random = Random::new(seed, 1);
        let words = random.pick(&SCRIPTS).split('/').collect();
        let made = made(words, &[None], seed, &mut random).unwrap();
        let directions = made.directions.clone();
        let handout = crate::puzzle::Handout {
            directions,
            ..Default::default()
        };
        let sheet = page::Worksheet::new(report(&made), handout);
        let (is_lowercase, keys) = (random.below(4) == 0, random.below(2));
        let setup = page::Setup {
            paper: page::A4,
            per_page: 1,
            keys,
            is_lowercase,
            ..page::Setup::default()
        };
        let bytes = page::pdf(&page::pages(&[sheet], &setup).unwrap().0, &setup, None).unwrap();
        let summary = |title: Option<&str>, grid: &WordSearch, words: &WordList| {
            let words: std::collections::BTreeSet<String> =
                words.iter().map(String::from).collect();
            (title.map(String::from), grid.packed(), words)
        };
        let loaded = loaded(&bytes)
            .map(|loaded| summary(loaded.title.as_deref(), &loaded.grid, &loaded.words));
        assert_eq!(
            loaded,
            Ok(summary(report(&made).title, &made.grid, &made.words)),
            "seed {seed}"
        );
    }
}
