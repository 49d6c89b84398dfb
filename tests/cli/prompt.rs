//! The prompt through a pipe.

use crate::support::{Folder, project_text};

const PETS: &str = "4 5\ncatxq\nozqzq\nwexit\nqundo\n\ncat\ncow\nundo\n";

fn pets() -> Folder {
    Folder::new().with("pets.txt", PETS)
}

#[test]
fn the_sample_script_finds_words_in_all_eight_directions() {
    let run = Folder::new().feed("", project_text("human_input.txt")).ended(0);
    let wanted = [
        "lighthouse found at 1,1 E",
        "seaweed found at 1,20 S",
        "deckchair found at 20,20 W",
        "sandcastle found at 20,1 N",
        "lobster found at 1,1 SE",
        "starfish found at 1,20 SW",
        "seagull found at 20,1 NE",
        "dolphin found at 20,20 NW",
    ];
    assert_eq!(run.results()[..8], wanted);
    assert!(run.out.contains("lightmouse was not found\n  nearly: lighthouse at 1,1 E"));
    assert!(run.out.contains("it has 24 letters, too many") && run.out.contains("12 of 20 found"));
    assert!(run.err.starts_with("error: puzzles/seasid.txt: there is no such file\n"));
}

#[test]
fn a_typed_grid_reads_as_a_transcript() {
    let run = Folder::new().feed("", "2 3\nCAT\nxyz\nCat\n\nexit\nxyz\n").ended(0);
    let wanted = "Welcome to word_search!\n\
        Puzzle file (or rows cols, to type a grid): 2 3\nRow 1: CAT\nRow 2: xyz\n\
        Puzzle: 2x3. Type a word, :help or exit.\nc a t\nx y z\n\
        Word to find: Cat\nCat found at 1,1 E\nC A T\nx y z\nWord to find: \nWord to find: exit\n";
    assert_eq!(run.out, wanted);
    let script = Folder::new().feed("--quiet", project_text("puzzles/typed_input.txt"));
    assert_eq!(
        script.out,
        "cats found at 1,1 E\ncow found at 1,1 S\nowl found at 3,4 W\ndog was not found\n"
    );
}

#[test]
fn at_most_ten_places_are_shown() {
    let run = Folder::new().feed("-q", "1 13\naaaaaaaaaaaaa\naa");
    assert!(
        run.out.starts_with("aa found at 1,1 E (also 1,2 E; ")
            && run.out.ends_with("1,10 E; and 2 more)\n")
    );
}

#[test]
fn any_script_is_found_and_upper_cased() {
    for (row, word, shown) in [
        ("xßufx", "FUẞ", "x ẞ U F x"),
        ("ΟΔΟΣΞ", "οδος", "Ο Δ Ο Σ ξ"),
        ("İKİZI", "iki", "İ K İ z ı"),
        ("nin\u{303}ox", "NIÑO", "N I Ñ O x"),
        ("日月火水木", "火月", "日 [月] [火] 水 木"),
    ] {
        let run = Folder::new().feed("", format!("1 5\n{row}\n{word}"));
        assert!(run.out.contains(&format!("\n{shown}\n")), "{}", run.out);
    }
}

#[test]
fn the_status_is_2_only_if_no_puzzle_ever_loaded() {
    pets().feed("", "").ended(0);
    pets().feed("", "nothing.txt\npuzzles\n\"pets.txt\"\n").ended(0);
    pets().feed("", "puzzles\nexit").refused("puzzles: this is a folder");
    pets().feed("", "9 2\nab\n").refused("promises 9 rows, but the grid has 1");
    pets().run("nothing.txt").refused("nothing.txt");
}

#[test]
fn bad_lines_are_passed_over() {
    let input =
        [b"\xEF\xBB\xBFcat\r\n\xFF\n---\n:udno\n\x1b[31mx\n", &b"a".repeat(3 << 20)[..], b"\ncow"]
            .concat();
    let run = pets().feed("pets.txt", input).ended(0);
    assert_eq!(
        run.results(),
        ["cat found at 1,1 E", "\u{FFFD}[31mx was not found", "cow found at 1,1 S"]
    );
    for cause in [
        "line 2: the line is not UTF-8",
        "no letters",
        "did you mean :undo",
        "line 6: the line is over",
    ] {
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn commands_work_through_a_pipe() {
    let script =
        ":hint\n1,3 1,1\n:find exit\n:undo\n:words\n:leftover\n:reset\n:undo\n:redo\n:solve";
    let wanted = "cat starts in the top left of the grid\ncat found at 1,1 E\nexit found at 3,2 E\nUndid \"exit\".\n\
        ✓ cat\n· cow\n· undo\n1 of 3 found\nleftover: xqozqzqwexitqundo\n\
        Back to no finds. :undo brings them back.\nUndid the reset.\nRedid the reset.\n\
        cat found at 1,1 E\ncow found at 1,1 S\nundo found at 4,2 E\n";
    assert!(
        pets()
            .feed("pets.txt", "quit")
            .out
            .contains("found\n  if you meant the command, type exit\n")
    );
    assert_eq!(pets().feed("pets.txt --quiet", script).out, wanted);
    assert_eq!(
        pets()
            .feed("pets.txt", "cat cow\nundo\nexit!")
            .out
            .matches("That is all the words!")
            .count(),
        1
    );
}

#[test]
fn a_save_replaces_only_a_save_and_stands_alone() {
    let folder = pets();
    let run = folder.feed(
        "pets.txt",
        "cat\n:save pets.txt\n:save no/game\n:save game\ncow\n:save game\n:open gone\nundo",
    );
    assert_eq!(
        (run.err.lines().count(), run.results().len(), folder.read("pets.txt")),
        (3, 3, PETS.into())
    );
    std::fs::remove_file(folder.path("pets.txt")).unwrap();
    assert!(
        folder
            .feed("game -q", ":undo\n:words")
            .out
            .ends_with("✓ cat\n· cow\n· undo\n1 of 3 found\n")
    );
}

#[test]
fn a_cut_or_edited_save_is_refused() {
    let folder = pets();
    folder.feed("pets.txt", "cat\n:save game");
    let whole = folder.read("game");
    for length in (1..whole.len() - 1).step_by(11) {
        Folder::new().feed("-", &whole[..length]).refused("cut short");
    }
    Folder::new().feed("-", whole.replace("c a t", "b a t")).refused("edited");
    Folder::new().feed("-", whole.replace("\"version\":1", "\"version\":2")).refused("newer");
}
