use super::*;
use crate::base::random::Random;
use crate::read::Reader;
use crate::search::Keep;
use crate::text::CaseRules;

const OPTIONS: Options = Options {
    keep: Keep::First(3),
    exact: false,
    near_misses: false,
};

fn game(rows: &str, words: &[&str]) -> Game {
    let puzzle = Puzzle {
        title: None,
        grid: WordSearch::of(rows),
        words: words.iter().collect(),
        handout: Default::default(),
    };
    Game::new(puzzle, OPTIONS, &Progress::default())
}

fn find(game: &mut Game, line: &str) -> Vec<String> {
    let results = game.find(line, &Progress::default());
    results
        .words
        .iter()
        .map(|(word, finding)| format!("{word}={}", finding.count))
        .collect()
}

fn leftover(game: &Game) -> String {
    game.grid().leftover(game.marks()).collect()
}

fn claim(game: &mut Game, one: &str, other: &str) -> String {
    match game.claim(
        Position::parse(one).unwrap(),
        Position::parse(other).unwrap(),
    ) {
        Ok((word, finding)) => format!("{word} {}", finding.matches[0]),
        Err(error) => error.to_string(),
    }
}

fn resumed(game: &Game) -> Game {
    let progress = Progress::default();
    let reading = Reader::new(None, &progress)
        .puzzle(game.save(&Default::default()).unwrap().as_bytes())
        .unwrap();
    let mut resumed = Game::new(reading.puzzle, OPTIONS, &progress);
    resumed
        .resume(&reading.saved_game.unwrap(), &progress)
        .unwrap();
    resumed
}

#[test]
fn a_line_is_a_phrase_before_it_is_words() {
    let mut game = game("icecream", &[]);
    assert_eq!(find(&mut game, "ice cream"), ["ice cream=1"]);
    assert_eq!(find(&mut game, "ice, cream"), ["ice=1", "cream=1"]);
    assert_eq!(find(&mut game, "ice - age"), ["ice=1", "age=0"]);
}

#[test]
fn undo_keeps_a_shared_letter_and_skips_misses_and_repeats() {
    let mut game = game("cat oxx wxx", &[]);
    find(&mut game, "cat, cow, dog, COW");
    game.undo();
    assert_eq!(leftover(&game), "oxxwxx");
    game.undo();
    assert!(game.undo().is_none());
}

#[test]
fn a_word_inside_a_found_one_is_still_a_step() {
    let mut game = game("sunset", &["sunset", "sun"]);
    find(&mut game, "sunset, sun");
    assert!(game.is_finished());
    game.undo();
    assert_eq!((game.listed_found(), leftover(&game)), (1, String::new()));
}

#[test]
fn a_listed_word_is_ticked_however_it_is_typed() {
    let mut game = game("creme", &["Crème", "absent"]);
    find(&mut game, "CREME");
    assert!(game.listed_found() == 1 && game.is_finished());
}

#[test]
fn a_claim_marks_one_place_of_a_listed_word() {
    let mut game = game("cat ... cat pop", &["cat", "pop"]);
    assert_eq!(claim(&mut game, "3,3", "3,1"), "cat 3,1 E");
    assert_eq!(claim(&mut game, "4,3", "4,1"), "pop 4,1 E");
    assert_eq!(leftover(&game), "cat");
    assert!(claim(&mut game, "1,1", "1,2").contains("not on the list"));
    assert!(claim(&mut game, "1,1", "3,1").contains("hole at 2,1"));
    assert!(claim(&mut game, "1,1", "3,2").contains("not on one row"));
    assert!(claim(&mut game, "9,1", "3,2").contains("outside"));
}

#[test]
fn hints_grow_and_mark_nothing() {
    let mut game = game("xxx xxx tac", &["dog", "cat"]);
    let hints = [(); 3].map(|()| game.hint(None, &Progress::default()).unwrap());
    assert_eq!(
        hints.map(|hint| hint.detail),
        [Detail::Part(2, 2), Detail::Start, Detail::Direction]
    );
    assert_eq!(
        game.hint(Some("at"), &Progress::default())
            .unwrap()
            .path
            .to_string(),
        "3,2 W"
    );
    assert_eq!(leftover(&game), "xxxxxxtac");
}

#[test]
fn the_hints_and_the_time_survive_a_save() {
    let (mut game, progress) = (game("cat xyz", &["cat"]), Progress::default());
    game.hint(None, &progress).unwrap();
    let (mut again, time) = (
        resumed(&game),
        Sitting {
            seconds: 83,
            level: Some("easy".into()),
            ..Sitting::default()
        },
    );
    again.hint(None, &progress).unwrap();
    assert_eq!(again.hints_used(), 2);
    let reading = Reader::new(None, &progress)
        .puzzle(game.save(&time).unwrap().as_bytes())
        .unwrap();
    assert_eq!(
        game.resume(&reading.saved_game.unwrap(), &progress)
            .unwrap(),
        time
    );
}

#[test]
fn turkish_rules_survive_a_save() {
    assert_eq!(
        resumed(&game("İKİ", &[])).grid().alphabet.rules(),
        CaseRules::Turkish
    );
}

#[test]
fn any_game_resumes_with_its_whole_history() {
    let mut random = Random::new(1, 0);
    for _ in 0..50 {
        let mut game = game("abñab ba.ba aabbñ", &["ab", "ñab", "bbb"]);
        for _ in 0..random.below(15) {
            match random.below(8) {
                0 => drop(game.undo()),
                1 => drop(game.reset()),
                2 => drop(game.apply(Action::Solve, &Progress::default())),
                3 => drop(claim(&mut game, "1,1", "1,2")),
                _ => drop(find(
                    &mut game,
                    random.pick(&["a", "ab", "ñ", "bbñ", "aab", "x"]),
                )),
            }
        }
        let mut copy = resumed(&game);
        assert_eq!(
            copy.save(&Default::default()).unwrap(),
            game.save(&Default::default()).unwrap()
        );
        while game.redo().is_some() {
            assert!(copy.redo().is_some());
        }
        assert!(copy.redo().is_none());
        loop {
            assert_eq!(
                (leftover(&copy), &copy.found),
                (leftover(&game), &game.found)
            );
            if game.undo().and(copy.undo()).is_none() {
                break;
            }
        }
    }
}

#[test]
fn a_claim_by_its_start_takes_the_longest_word_not_yet_found() {
    let mut game = game("sunset uxxxxx nxxxxx", &["sun", "sunset"]);
    let mut claim = |direction: &str, word: Option<&str>| {
        let claimed = game.claim_from(
            Position::default(),
            direction.parse().ok(),
            word.map(String::from),
        );
        claimed.map_or_else(
            |refusal| refusal.to_string(),
            |(word, finding)| format!("{word} {}", finding.matches[0]),
        )
    };
    assert_eq!(
        claim("S", Some("sunset")),
        "\"sunset\" does not start at 1,1 running S"
    );
    assert_eq!(claim("SE", None), "no listed word starts at 1,1 running SE");
    assert_eq!(
        [claim("E", None), claim("E", None)],
        ["sunset 1,1 E", "sun 1,1 E"]
    );
    assert_eq!(claim("", Some("set")), "\"set\" is not on the list");
}
