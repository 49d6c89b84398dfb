//! The prompt through a pipe.

use crate::support::{Folder, project_text};

const PETS: &str = "4 5\ncatxq\nozqzq\nwexit\nqundo\n\ncat\ncow\nundo\n";

fn pets() -> Folder {
    Folder::new().with("pets.txt", PETS)
}

#[test]
fn the_sample_script_finds_words_in_all_eight_directions() {
    let run = Folder::new()
        .feed("", project_text("human_input.txt"))
        .ended(0);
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
    assert!(
        run.out
            .contains("lightmouse was not found\n  nearly: lighthouse at 1,1 E")
    );
    assert!(run.out.contains("it has 24 letters, too many") && run.out.contains("12 of 20 found"));
    assert!(
        run.err
            .starts_with("error: puzzles/seasid.txt: there is no such file\n")
    );
}

#[test]
fn a_typed_grid_reads_as_a_transcript() {
    let run = Folder::new()
        .feed("", "2 3\nCAT\nxyz\nCat\n\nexit\nxyz\n")
        .ended(0);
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
    pets()
        .feed("", "nothing.txt\npuzzles\n\"pets.txt\"\n")
        .ended(0);
    pets()
        .feed("", "puzzles\nexit")
        .refused("puzzles: this is a folder");
    pets()
        .feed("", "9 2\nab\n")
        .refused("promises 9 rows, but the grid has 1");
    pets().run("nothing.txt").refused("nothing.txt");
}

#[test]
fn bad_lines_are_passed_over() {
    let input = [
        b"\xEF\xBB\xBFcat\r\n\xFF\n---\n:udno\n\x1b[31mx\n",
        &b"a".repeat(3 << 20)[..],
        b"\ncow",
    ]
    .concat();
    let run = pets().feed("pets.txt", input).ended(0);
    assert_eq!(
        run.results(),
        [
            "cat found at 1,1 E",
            "\u{FFFD}[31mx was not found",
            "cow found at 1,1 S"
        ]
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
        (
            run.err.lines().count(),
            run.results().len(),
            folder.read("pets.txt")
        ),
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
        Folder::new()
            .feed("-", &whole[..length])
            .refused("cut short");
    }
    Folder::new()
        .feed("-", whole.replace("c a t", "b a t"))
        .refused("edited");
    Folder::new()
        .feed("-", whole.replace("\"version\":2", "\"version\":3"))
        .refused("newer");
}

#[test]
fn a_correction_is_a_step_that_drops_what_no_longer_holds_and_is_saved() {
    let folder = Folder::new().with("p.txt", "oxterq\nqheron\n\notter\nheron");
    let run = folder.feed(
        "p.txt -q",
        "heron\n:set 1,2 t\notter\n:set 2,2 .\n:leftover\n:undo\n:save g\n:set 9,9 a",
    );
    let wanted = "heron found at 2,2 E\n1,2 is t, not x.\notter found at 1,1 E\n\
        2,2 is a hole, not h. No longer found: heron.\nleftover: qqeron\nUndid the correction of 2,2.\nSaved to g.\n";
    assert_eq!(run.out, wanted);
    assert!(run.err.contains("9,9 is outside"));
    let run = folder.feed(
        "g -q",
        ":row 1\n:redo\n:row 2\n:undo\n:undo\n:undo\n:row 1\n:row 2",
    );
    let rows: Vec<&str> = run
        .out
        .lines()
        .filter(|line| !line.contains("did "))
        .collect();
    assert_eq!(
        rows,
        ["O T T E R q", "q . e r o n", "o x t e r q", "q H E R O N"]
    );
    let grid = folder
        .run("convert p.txt --set 1,2=Ж --set 2,1=. -f json")
        .json()["grid"]
        .take();
    assert_eq!(
        (&grid[0][1], &grid[1][0]),
        (&"ж".into(), &serde_json::Value::Null)
    );
}

#[test]
fn a_typed_word_settles_a_doubtful_cell() {
    let json = r#"{"grid": ["cot", "xyz"], "doubtful": [{"row": 1, "col": 2}]}"#;
    let folder = Folder::new().with("p.json", json);
    let run = folder.feed("p.json -q", "cat\ncut\n:save g\n:undo\n:row 1");
    assert!(
        run.out
            .starts_with("cat found at 1,1 E\n  1,2 is a, not o\ncut was not found\n")
            && run.out.ends_with("c o t\n"),
        "{run:?}"
    );
    assert_eq!(
        folder.feed("g -q", ":undo\ncut").results(),
        ["cut found at 1,1 E"]
    );
    let run = folder.run("solve p.json cat -f json").ended(0);
    assert!(run.err.contains("1,2 is a, not o") && run.json()["doubtful"] == serde_json::json!([]));
}

#[test]
fn export_writes_the_finds_and_save_refuses_a_picture_s_name() {
    let folder = Folder::new();
    let run = folder.feed(
        "puzzles/weather.txt -q",
        "snow\nup\n:export a.csv\n:export a.csv\n:save g.png",
    );
    assert!(
        folder
            .read("a.csv")
            .contains("fog,,,,,\nrain,,,,,\nsnow,4,1,NE,1,4\nwind,,,,,\nup,2,4,E,2,5\n")
    );
    assert!(
        run.err.contains("exists") && run.err.contains(":export") && !folder.path("g.png").exists()
    );
}

#[test]
fn the_date_fixes_the_puzzle_of_the_day() {
    let [first, again, next] = ["03-01", "03-01", "03-02"]
        .map(|day| Folder::new().run(&format!("play --daily 2027-{day}")).out);
    assert!(first == again && first.lines().nth(3) != next.lines().nth(3));
    Folder::new()
        .run("play --daily 2027-02-30")
        .refused("no such day");
}

#[test]
fn the_last_letter_cannot_become_a_hole() {
    let run = Folder::new()
        .with("p", "1 2\nab")
        .feed("p -q", ":set 1,1 .\n:set 1,2 .\n:leftover");
    assert!(
        run.out.ends_with("leftover: b\n") && run.err.contains("no letters"),
        "{run:?}"
    );
}
