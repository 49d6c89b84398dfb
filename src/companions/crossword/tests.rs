use serde_json::{Value, json};

use super::*;

fn from_text(text: &str) -> Result<Game, CrosswordError> {
    super::from_text(text, &mut Vec::new())
}
use crate::base::random::Random;

/// `cat` and `wet` across, `cow` and `tot` down, round one block.
fn puz(solution: &str, fill: &str, state: u16, sections: &[(&str, &[u8])]) -> Vec<u8> {
    let mut header = [0; 0x34];
    header[2..14].copy_from_slice(b"ACROSS&DOWN\0");
    header[0x18..0x1C].copy_from_slice(b"1.3\0");
    header[0x1E..0x20].copy_from_slice(&puz::checksum(*b"COWAETOT").to_le_bytes());
    header[0x2C..].copy_from_slice(&[3, 3, 4, 0, 1, 0, state as u8, 0]);
    let sum = puz::checksum(header[0x2C..].iter().copied());
    header[0x0E..0x10].copy_from_slice(&sum.to_le_bytes());
    let strings = b"Caf\xE9\0me\0\0Pet\0Moo\0Toddler\0Damp\0\0";
    let mut bytes = [
        b"junk",
        &header[..],
        solution.as_bytes(),
        fill.as_bytes(),
        strings,
    ]
    .concat();
    for (name, data) in sections {
        let numbers =
            [data.len() as u16, puz::checksum(data.iter().copied())].map(u16::to_le_bytes);
        bytes.extend([name.as_bytes(), numbers.as_flattened(), data, b"\0"].concat());
    }
    bytes
}

fn rebus_puz() -> Vec<u8> {
    let keys = [0, 3, 0, 0, 0, 0, 0, 0, 0];
    puz(
        "COTO.OWET",
        "----.----",
        0,
        &[("GRBS", &keys), ("RTBL", b" 2:OA;"), ("GEXT", &[0x80; 9])],
    )
}

fn open(bytes: &[u8]) -> Game {
    let mut notes = Vec::new();
    let game = from_puz(bytes, &mut notes).unwrap();
    assert_eq!(notes, [""; 0]);
    game
}

fn ipuz() -> Value {
    json!({
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "<b>Caf&eacute;</b>",
        "puzzle": [[1, 0, "2"], [0, "#", 0], [{"cell": 3}, "0", 0]],
        "solution": [["C", {"value": "A"}, "T"], ["O", null, "O"], ["W", "E", "T"]],
        "clues": {"Across:Clues": [[1, "Pet"], {"number": "3", "clue": "Damp"}], "Down": ["Moo", "Toddler"]},
    })
}

fn entries(game: &Game) -> String {
    let entry = |entry: &Entry| {
        format!(
            "{} {} {}",
            entry.label,
            game.crossword.answer(entry).unwrap_or("?".into()),
            entry.clue.as_deref().unwrap_or("-")
        )
    };
    game.crossword
        .entries
        .iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join(", ")
}

fn play(game: &mut Game, guesses: &str) -> Result<Outcome, String> {
    for (label, guess) in guesses.split(", ").filter_map(|pair| pair.split_once(' ')) {
        game.word(label)
            .and_then(|word| game.guess(word, guess))
            .map_err(|refusal| refusal.to_string())?;
    }
    Ok(game.outcome())
}

#[test]
fn puz_and_ipuz_agree() {
    for game in [
        open(&puz("CATO.OWET", "----.----", 0, &[])),
        from_text(&format!("ipuz({})", ipuz())).unwrap(),
    ] {
        assert_eq!(
            entries(&game),
            "1a cat Pet, 3a wet Damp, 1d cow Moo, 2d tot Toddler"
        );
        assert_eq!(game.crossword.title.unwrap(), "Café");
    }
}

#[test]
fn a_rebus_is_typed_in_full() {
    let mut game = open(&rebus_puz());
    assert_eq!(
        play(&mut game, "1a cat").unwrap_err(),
        "word 1a has 4 letters, and \"cat\" has 3"
    );
    assert_eq!(
        play(&mut game, "1A Coat, 3 wet, 1d cow, 2 tot"),
        Ok(Outcome::Complete)
    );
}

#[test]
fn a_refused_guess_names_the_crossing_word_and_letter() {
    let mut game = open(&puz("CATO.OWET", "----.----", 0, &[]));
    let refusal = play(&mut game, "1a bat, 1d cow").unwrap_err();
    assert!(
        refusal.starts_with("word 1a (bat) has \"b\" at a0, not \"c\""),
        "{refusal}"
    );
    assert_eq!(
        play(&mut game, "1a cat, 1d cow, 2d tot, 3a wit"),
        Ok(Outcome::Wrong)
    );
    assert_eq!(game.check(1).unwrap(), "Word 3a is wrong at c1.");
    game.erase(1).unwrap();
    assert_eq!(
        (game.known_letters(1), game.move_number()),
        ("w_t".into(), 7)
    );
}

#[test]
fn a_locked_solution_is_never_told_but_a_full_board_is_tested() {
    let mut game = open(&puz("XQZJ.KVBN", "C-TO.-W--", 4, &[]));
    assert_eq!(game.known_letters(0), "c_t");
    assert!(game.reveal(0).is_err() && game.check(0).is_err());
    assert_eq!(
        play(&mut game, "1a cut, 3a wet, 2d tot"),
        Ok(Outcome::Wrong)
    );
    assert_eq!(play(&mut game, "1a cat"), Ok(Outcome::Complete));
}

#[test]
fn a_board_with_no_solution_is_never_complete() {
    assert_eq!(
        open(&puz("XXXX.XXXX", "CATO.OWET", 2, &[])).outcome(),
        Outcome::Unchecked
    );
}

#[test]
fn a_cut_puz_is_refused_unless_it_ends_between_parts() {
    let whole = rebus_puz();
    let accepted: Vec<usize> = (0..whole.len())
        .filter(|&len| from_puz(&whole[..len], &mut Vec::new()).is_ok())
        .collect();
    let clues_end = puz("COTO.OWET", "----.----", 0, &[]).len() - 1;
    assert_eq!(accepted, [clues_end, clues_end + 1, whole.len() - 18]);
}

#[test]
fn bars_end_words() {
    let file = json!({
        "kind": ["http://ipuz.org/crossword"],
        "styles": {"wall": {"barred": "L"}},
        "puzzle": [[1, 0, {"cell": 2, "style": "wall"}, 0]],
        "solution": [["A", "T", "O", "N"]],
        "clues": {"Across": [[1, "By"], [2, "Lit"]]},
    });
    assert_eq!(
        entries(&from_text(&file.to_string()).unwrap()),
        "1a at By, 2a on Lit"
    );
}

/// The game of [`ipuz`] with these parts set.
fn changed(changes: &[(&str, Value)]) -> Game {
    let mut file = ipuz();
    for (pointer, value) in changes {
        match file.pointer_mut(pointer) {
            Some(old) => *old = value.clone(),
            None => file[&pointer[1..]] = value.clone(),
        }
    }
    from_text(&file.to_string()).unwrap()
}

#[test]
fn a_clue_that_continues_is_one_entry() {
    let continued = json!([{"direction": "Down", "number": "2"}]);
    for head in [
        json!({"number": 1, "continued": continued, "clue": "Kitten", "enumeration": "3 3"}),
        json!({"number": [1, 2], "clue": "Kitten", "enumeration": "3, 3"}),
    ] {
        let mut game = changed(&[
            ("/clues/Across:Clues/0", head),
            ("/clues/Down/1", json!([2, "See 1"])),
        ]);
        assert_eq!(entries(&game), "1a cattot Kitten, 3a wet Damp, 1d cow Moo");
        assert!(view::clues(&game, None, None).contains("1a a0 [and 2d] Kitten (3,3)\n"));
        assert!(
            play(&mut game, "1a catdot")
                .unwrap_err()
                .contains("crosses itself at a2")
        );
        assert_eq!(
            play(&mut game, "2d cat tot, 3a wet, 1d cow"),
            Ok(Outcome::Complete)
        );
    }
}

#[test]
fn a_board_with_an_empty_square_is_never_complete() {
    let mut game = changed(&[("/clues/Down", json!([[1, "Moo"]]))]);
    assert_eq!(
        play(&mut game, "1a cat, 3a wet, 1d cow"),
        Ok(Outcome::Unfinished)
    );
    assert_eq!(play(&mut game, "2d tot"), Ok(Outcome::Complete));
}

#[test]
fn a_square_may_have_more_than_one_answer() {
    let mut game = changed(&[("/solution/0/0", json!(["C", "B"]))]);
    assert_eq!(
        play(&mut game, "1a bat, 3a wet, 1d bow, 2d tot"),
        Ok(Outcome::Complete)
    );
    let mut game = changed(&[("/solution/0/0", json!({"Across": "C", "Down": "SH"}))]);
    assert_eq!(
        entries(&game),
        "1a cat Pet, 3a wet Damp, 1d show Moo, 2d tot Toddler"
    );
    assert_eq!(
        play(&mut game, "1a cat, 3a wet, 1d show, 2d tot"),
        Ok(Outcome::Complete)
    );
}

#[test]
fn answers_come_from_the_clues_where_the_solution_is_silent() {
    let game = changed(&[
        ("/solution/0", json!([0, 0, "T"])),
        ("/solution/1/2", json!(0)),
        (
            "/clues/Across:Clues/0",
            json!({"number": 1, "clue": "Pet", "answer": "C-AT"}),
        ),
    ]);
    assert_eq!(
        entries(&game),
        "1a cat Pet, 3a wet Damp, 1d cow Moo, 2d ? Toddler"
    );
}

#[test]
fn a_given_letter_stays() {
    let mut game = changed(&[("/puzzle/0/0", json!({"cell": 1, "value": "C"}))]);
    assert_eq!(
        play(&mut game, "1a bat").unwrap_err(),
        "the puzzle gives \"c\" at a0, not \"b\""
    );
    play(&mut game, "1a cut").unwrap();
    game.erase(0).unwrap();
    assert_eq!(game.known_letters(0), "c__");
}

#[test]
fn a_blank_in_a_guess_leaves_its_square_and_binds_no_one() {
    let mut game = changed(&[]);
    play(&mut game, "1d bow, 1a ?u_, 1d cow, 2d tot").unwrap();
    assert_eq!(game.known_letters(0), "cut");
    assert_eq!(game.check_all().unwrap(), "Word 1a is wrong.");
    assert_eq!(game.guess(1, "???"), Err(game::Refusal::NoLetters));
}

#[test]
fn the_author_the_notes_and_shading_are_shown() {
    let game = changed(&[
        ("/author", json!("Ann")),
        ("/intro", json!("One.<p>Two.")),
        ("/notes", json!("Three.")),
        (
            "/puzzle/0/1",
            json!({"cell": 0, "style": {"highlight": true}}),
        ),
    ]);
    assert_eq!(
        view::notes(&game, None),
        ["By Ann", "One.", "Two.", "Three."]
    );
    let room = Some(text::Room {
        height: 24,
        width: 80,
    });
    assert!(
        view::whole_board(
            &game,
            view::Drawing {
                room,
                ..Default::default()
            }
        )
        .contains("a _ ○ _")
    );
}

#[test]
fn a_puz_may_hold_utf_8_and_html() {
    let whole = puz("CATO.OWET", "----.----", 0, &[]);
    let at = memchr::memmem::find(&whole, b"Pet").unwrap();
    let game = open(&[&whole[..at], "<i>Café</i> &amp; ".as_bytes(), &whole[at..]].concat());
    assert!(entries(&game).starts_with("1a cat Café & Pet,"));
}

/// A square board of `side` words across.
fn large(side: usize) -> Game {
    let word = |row: usize| format!("{} 0 across {} Clue\n", row_name(row), "a".repeat(side));
    from_text(&format!(
        "{side} {side}\n{}",
        (0..side).map(word).collect::<String>()
    ))
    .unwrap()
}

#[test]
fn a_small_window_keeps_the_ruler_some_clues_and_the_help() {
    let room = Some(text::Room {
        height: 13,
        width: 50,
    });
    let (shown, _) = view::board(
        &large(15),
        view::Drawing {
            latest: Some(14),
            room,
            colour: false,
        },
    );
    let lines: Vec<&str> = shown.lines().collect();
    assert_eq!(
        (lines.len(), &lines[0][..7], &lines[7][..3]),
        (13, "  0 1 2", "o _")
    );
    assert_eq!(
        lines[11..],
        [" 14 o0  Clue (15)", "More: board, clues or help"]
    );
}

#[test]
fn a_save_grows_with_the_moves_and_not_with_the_board() {
    let mut game = large(100);
    let before = game.save().unwrap().len();
    (0..100).for_each(|word| game.guess(word, &format!("b{}", "?".repeat(99))).unwrap());
    assert!(game.save().unwrap().len() < before + 100 * 60);
}

#[test]
fn inconsistent_files_are_refused_with_the_cause() {
    for (pointer, value, wanted) in [
        ("/kind/0", json!("http://ipuz.org/sudoku"), "sudoku"),
        ("/solution/1", json!(["O"]), "rows of \"solution\""),
        ("/solution/0/0", json!("#"), "block in row 1"),
        ("/clues/Down/0", json!([9, "Lost"]), "\"9\" down"),
        (
            "/clues/Down/0",
            json!({"number": 1, "cells": [[9, 9]]}),
            "not open squares",
        ),
        ("/clues", json!({"Diagonal": ["Slant"]}), "Diagonal"),
    ] {
        let mut file = ipuz();
        *file.pointer_mut(pointer).unwrap() = value;
        let refusal = from_text(&file.to_string()).err().unwrap().to_string();
        assert!(refusal.contains(wanted), "{refusal}");
    }
    for (line, wanted) in [
        ("a 1 down dog", "clashes with word 0 at a1"),
        ("b 1 down horse", "leaves"),
        ("z 0 down a", "row"),
    ] {
        let refusal = from_text(&format!("# pets\n3 3\na 0 across cat Pet\n{line} Clue"))
            .err()
            .unwrap()
            .to_string();
        assert!(
            refusal.starts_with("line 4") && refusal.contains(wanted),
            "{refusal}"
        );
    }
}

#[test]
fn a_saved_game_keeps_every_move() {
    let mut game = open(&rebus_puz());
    play(&mut game, "1a boat, 2d tot, 3a wet").unwrap();
    game.undo();
    let mut resumed = from_text(&game.save().unwrap()).unwrap();
    assert_eq!(
        (&resumed.crossword, resumed.board()),
        (&game.crossword, game.board())
    );
    assert!(resumed.redo() && resumed.move_number() == 4);
    assert_eq!(resumed.history.steps(), game.history.steps());
}

#[test]
fn damaged_files_never_panic() {
    let mut random = Random::new(1, 0);
    let samples = [
        rebus_puz(),
        ipuz().to_string().into(),
        b"3 3\na 0 across cat Pet\na 0 down cow Moo".into(),
    ];
    let mut opened = 0;
    for round in 0..6000 {
        let mut bytes = samples[round % 3].clone();
        let at = random.below(bytes.len());
        bytes[at] = random.pick(b"\x00\x01\x03\xFF0129#.-\"a \n");
        let game = if puz::is_puz(&bytes) {
            from_puz(&bytes, &mut Vec::new())
        } else {
            from_text(&String::from_utf8_lossy(&bytes))
        };
        if let Ok(game) = game {
            let room = Some(text::Room {
                height: random.below(20),
                width: random.below(90),
            });
            let shown = view::board(
                &game,
                view::Drawing {
                    latest: Some(0),
                    room,
                    colour: false,
                },
            )
            .0 + &view::heading(&game, room).concat()
                + &view::clues(&game, None, None)
                + &view::chosen(&game, 0, None);
            assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
            opened += 1;
        }
    }
    assert!(opened > 1000);
}

#[test]
fn a_guess_may_leave_out_accents_but_not_add_them() {
    let played = |guesses: &[(usize, &str)]| {
        let mut game = from_text("3 4\na 0 across niña Chica\na 2 down ñus Gnus\n").unwrap();
        guesses
            .iter()
            .for_each(|&(word, guess)| game.guess(word, guess).unwrap());
        (game.known_letters(0), game.outcome())
    };
    assert_eq!(
        played(&[(0, "nina"), (1, "nus")]),
        ("nina".into(), Outcome::Complete)
    );
    assert_eq!(
        played(&[(0, "nina"), (1, "ÑUS")]),
        ("niña".into(), Outcome::Complete)
    );
    assert_eq!(
        played(&[(0, "niña"), (1, "nus")]),
        ("niña".into(), Outcome::Complete)
    );
    assert_eq!(
        played(&[(0, "niñá"), (1, "nus")]),
        ("niñá".into(), Outcome::Wrong)
    );
    assert_eq!(
        played(&[(0, "nińa"), (1, "nus")]),
        ("nińa".into(), Outcome::Wrong)
    );
    let mended = played(&[(0, "nińa"), (1, "nus"), (0, "nina")]);
    assert_eq!(mended, ("nina".into(), Outcome::Complete));
}

#[test]
fn the_document_escapes_direction_controls() {
    let game = from_text("1 3\na 0 across owl It \u{202E}ho\u{200F}ots\n").unwrap();
    assert!(json::json(&game).unwrap().contains(r"It \u202eho\u200fots"));
}
