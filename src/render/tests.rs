//! Whatever `generate` writes as text or CSV loads back the same.

use super::*;
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::generate::{Generator, Request, Shape};
use crate::puzzle::Direction;
use crate::read::Reader;

const AWKWARD: &str = "question/answer key/made with love/I love you very much./words/Word List/2/3/\
    12/1 2/2 2/345/Puzzle 1/solution/a/b/x y z/cat/dog/hen/owl/Paris, Texas/1. first/-ish/a - b/\
    two  spaces/'tis/¿qué tal?/dog: perro/Lion (big)/say \"hi\"/www.example/оса/кот/汉字/🐈🐕/Have fun!/\
    puzzle/and/page 3/sun set/sun/set/1 cat/Answers:";

#[test]
fn any_list_loads_back() {
    let (awkward, progress): (Vec<&str>, _) = (AWKWARD.split('/').collect(), Progress::default());
    let mut tried = 0;
    for seed in 0..600 {
        let mut random = Random::new(seed, 0);
        let first = random.below(awkward.len());
        let stock =
            if seed % 3 == 0 { &awkward[first..awkward.len().min(first + 4)] } else { &awkward };
        let words = (0..=random.below(6)).map(|_| random.pick(stock)).collect();
        let size =
            random.pick(&[None, None, Some((2, 20)), Some((20, 2)), Some((1, 40)), Some((3, 3))]);
        let shape = random.pick(&[0, 0, 0, 1, 2]);
        let shape =
            [Shape::Rectangle, Shape::named("heart").unwrap(), Shape::named("star").unwrap()]
                [shape]
                .clone();
        let (directions, message, avoid) =
            (Direction::ALL.into(), String::new(), WordList::default());
        let request = Request {
            words,
            size,
            shape,
            directions,
            fit: false,
            message,
            avoid,
            seed,
            ..Request::default()
        };
        let Ok(made) = Generator::new(request).unwrap().puzzles(1, &progress) else { continue };
        let (grid, words) = (&made[0].grid, &made[0].words);
        for write in [results::write_puzzle, csv::write_puzzle] {
            let mut bytes = Vec::new();
            write(&mut bytes, Report { title: None, grid, words, solution: &made[0].solution })
                .unwrap();
            let loaded =
                Reader::new(None, &progress).puzzle(&bytes[..]).map_err(|error| error.to_string());
            let loaded = loaded.map(|loaded| (loaded.puzzle.grid.packed(), loaded.puzzle.words));
            assert_eq!(
                loaded,
                Ok((grid.packed(), words.clone())),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
            tried += 1;
        }
    }
    assert!(tried > 600, "{tried}");
}
