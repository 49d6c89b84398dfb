//! Bending puzzles with no list, and those with no filler.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Folder;

const BOGGLE: &str = "pers/latg/sine/ters --paths boggle";
const FILLWORD: &str = "rabwi/tibdn/mupow/pncas/kielt --paths snake";

fn words(document: &Value) -> Vec<&str> {
    let words = document["words"].as_array().unwrap();
    words
        .iter()
        .map(|entry| entry["word"].as_str().unwrap())
        .collect()
}

fn likely(board: &str) -> Value {
    Folder::new()
        .run(&format!("discover {board} --likely --format json"))
        .ended(0)
        .json()
}

#[test]
fn a_fillword_is_covered() {
    let document = likely(FILLWORD);
    assert_eq!(words(&document), ["pumpkin", "castle", "rabbit", "window"]);
    assert_eq!(document["leftover"], "");
}

#[test]
fn one_answer_may_be_a_phrase() {
    let document = likely("intheai/falconr/pumpkin --paths boggle");
    assert!(words(&document).contains(&"in the air"), "{document}");
}

#[test]
fn letters_that_no_word_takes_are_left() {
    let document = likely("rabq/tibq/qqqq --paths snake");
    assert_eq!(
        (words(&document), &document["leftover"]),
        (vec!["rabbit"], &"qqqqqq".into())
    );
}

#[test]
fn a_grid_too_large_to_search_gets_a_note() {
    let run = Folder::new().feed(
        "discover - --paths snake --likely -q",
        "20 20\n".to_owned() + &"castleqqqqqqqqqqqqqq\n".repeat(20),
    );
    assert!(
        run.out.contains("castle found") && run.err.contains("limit"),
        "{run:?}"
    );
}

#[test]
fn words_are_scored_by_boggles_table() {
    let folder = Folder::new().with(
        "w.txt",
        "at\nper\nplate\nplates\nplanter\nplanters\nzebra\n",
    );
    let run = folder.run(&format!("discover {BOGGLE} -d w.txt --score"));
    assert_eq!(
        run.out,
        "planters\t11\nplanter\t5\nplates\t3\nplate\t2\nper\t1\ntotal\t22\n"
    );
}

#[test]
fn common_words_are_those_that_people_know() {
    let out = Folder::new()
        .run(&format!("discover {BOGGLE} --common --count"))
        .out;
    assert!(
        out.contains("\nplates\t") && !out.contains("\nstane\t"),
        "{out}"
    );
}

#[test]
fn a_mistyped_path_is_no_board() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("old/new")).unwrap();
    folder.run("solve old/new/one cat").refused("no such file");
}

#[test]
fn boggle_counts_each_english_word_once() {
    let run = Folder::new().feed(
        &format!("play {BOGGLE}"),
        "pert\nplsi\npe\nzebra\nplate\nplate\n1,1 1,3\n:hint\n",
    );
    let said = run.out + &run.err;
    for part in [
        "\"plsi\" is not in the dictionary",
        "too short",
        "not in the grid",
        "already found",
        "a word of",
        "4 points for 3 words. The best that you missed: ",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn the_prompt_hints_at_a_board_with_no_list() {
    let out = Folder::new()
        .feed(
            &format!("{FILLWORD} -q"),
            "pumpkin\n:hint\n:hint\n:discover\n",
        )
        .out;
    assert!(out.contains("a word of 6 letters starts at 4,3"), "{out}");
    assert!(
        out.contains("Likely: pumpkin, castle, rabbit, window"),
        "{out}"
    );
}

#[test]
fn with_no_filler_each_cell_is_in_one_word() {
    for (flags, cells) in [
        ("snake", 48),
        ("boggle", 48),
        ("snake --size 10", 100),
        ("boggle --pick 5", 30),
    ] {
        let arguments =
            format!("generate --theme space --no-filler --seed 1 --format json --paths {flags}");
        let document = Folder::new().run(&arguments).ended(0).json();
        let entries = document["words"].as_array().unwrap().iter();
        let taken: Vec<String> = entries
            .flat_map(|entry| entry["matches"][0]["cells"].as_array().unwrap())
            .map(Value::to_string)
            .collect();
        assert_eq!(
            (taken.len(), BTreeSet::from_iter(&taken).len()),
            (cells, cells),
            "{flags}"
        );
        assert_eq!(document["leftover"], "");
    }
}

#[test]
fn a_list_that_cannot_cover_says_by_how_much() {
    let run = |flags: &str| {
        Folder::new().run(&format!(
            "generate otter heron beaver newt trout --no-filler {flags}"
        ))
    };
    assert!(run("--paths snake").ended(0).out.starts_with("5 5\n"));
    assert!(
        run("--paths snake --size 6")
            .ended(1)
            .err
            .contains("add 11 letters")
    );
    assert!(
        run("--paths snake --size 4")
            .ended(1)
            .err
            .contains("remove 9 letters")
    );
    run("").refused("--paths snake");
}
