//! `crossword` through a pipe.

use crate::support::Folder;

const PLAY: &str = "crossword puzzles/crossword.txt";

fn move_numbers(out: &str) -> String {
    out.lines()
        .filter_map(|line| line.split_once(". Please choose"))
        .map(|(number, _)| number)
        .collect()
}

#[test]
fn a_game_reads_as_a_transcript() {
    let folder = Folder::new().with("c.txt", "2 3\na 0 across cat A pet\na 1 down an One");
    let question = "Please choose the number of a word to guess or x to exit ->";
    let wanted = format!(
        "Crossword (u undoes, help lists the commands)\n  0 1 2\na _ _ _\nb * _ *\n\n\
         ACROSS\n 0 a0 A pet (3)\nDOWN\n 1 a1 One (2)\n\n\
         1. {question} 0 cat\n  0 1 2\na c a t\nb * _ *\n\
         2. {question} 1\n1, down from a1: One\n2 letters: a _\nPlease enter your guess: AN\n\
         \x20 0 1 2\na c a t\nb * n *\nCongratulations! The crossword is complete.\n"
    );
    assert_eq!(
        folder
            .feed("crossword c.txt", "0 cat\n1\nAN\nu")
            .ended(0)
            .out,
        wanted
    );
}

#[test]
fn only_moves_change_the_number() {
    let run = Folder::new().feed(
        PLAY,
        "u\n0 compass\n3 avocado\n3 cab\n99\ncheck 0\nreveal 1\nu\nr\nerase 0\n3 avocado\nx",
    );
    assert_eq!(
        (move_numbers(&run.out), run.err.lines().count()),
        ("112222221234".into(), 4)
    );
    assert!(
        run.out.contains("Word 0 is right.") && run.out.contains("The answer to 1 is carrots.")
    );
}

#[test]
fn a_save_keeps_the_history_and_never_replaces_the_puzzle() {
    let folder = Folder::new();
    let run = folder.feed(
        PLAY,
        "0 compass\n1 carrots\nu\nsave puzzles/crossword.txt\nsave game",
    );
    assert!(
        run.err.contains("not a saved game")
            && folder.read("puzzles/crossword.txt").contains("compass It")
    );
    assert_eq!(
        move_numbers(&folder.feed("crossword game", "r\nu\nu\nu").out),
        "23211"
    );
    folder.run("game").refused("word_search crossword FILE");
}

#[test]
fn json_lists_the_entries() {
    let document = Folder::new().run(&format!("{PLAY} --json")).json();
    let entry = serde_json::json!({"label": "1", "row": 3, "col": 1, "direction": "across", "clue": "Orange roots", "answer": "carrots"});
    assert_eq!(
        (&document["version"], &document["entries"][1]),
        (&1.into(), &entry)
    );
}

#[test]
fn a_diagramless_puzzle_is_played_as_an_ordinary_one_with_a_note() {
    let ipuz = r##"{"kind": ["http://ipuz.org/crossword/diagramless#1"], "puzzle": [[0, 0], [0, 0]],
        "solution": [["G", "O"], ["#", "X"]], "clues": {"Across": [[1, "Leave"]], "Down": [[2, "Beast"]]}}"##;
    let run = Folder::new()
        .with("p.ipuz", ipuz)
        .feed("crossword p.ipuz", "1a go\n2d ox")
        .ended(0);
    assert!(
        run.err.contains("diagramless")
            && run.out.contains("b * x\n")
            && run.out.contains("complete"),
        "{run:?}"
    );
}

#[test]
fn a_jpz_is_refused_by_name() {
    for jpz in [
        "PK\x03\x04\0\0",
        "<?xml version=\"1.0\"?><crossword-compiler-applet/>",
    ] {
        Folder::new().feed("crossword -", jpz).refused("a .jpz");
    }
}
