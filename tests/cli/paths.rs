//! Words that wrap or turn.

use crate::support::Folder;

fn pond() -> Folder {
    Folder::new().with("p.txt", "frogn\nducke\nhertw\nsnoad\nlians\n\nheron\nnewt")
}

#[test]
fn a_result_gives_every_step_and_a_document_keeps_the_rule() {
    let folder = pond();
    let run = folder
        .run("solve p.txt frog heron toad --paths snake")
        .ended(1);
    assert_eq!(
        run.results(),
        [
            "frog found at 1,1 E",
            "heron found at 3,1 E E S W",
            "toad was not found"
        ]
    );
    assert!(
        folder
            .run("solve p.txt n??t --paths snake -f csv")
            .out
            .ends_with("end_col,steps\nnewt,1,5,S,3,4,S S W\n")
    );
    let run = folder.run("solve p.txt --paths snake -f json");
    let document = run.json();
    assert_eq!(
        (&document["version"], &document["paths"]),
        (&2.into(), &"snake".into())
    );
    assert_eq!(
        document["words"][1]["matches"][0]["cells"][3],
        serde_json::json!({"row": 3, "col": 4})
    );
    assert_eq!(
        folder.feed("solve - --count", run.out).out,
        "heron\t1\nnewt\t1\n"
    );
    assert_eq!(
        folder.run("solve p.txt lens --paths wrap -f json").json()["words"][0]["matches"]
            .as_array()
            .unwrap()
            .len(),
        0
    );
    assert_eq!(
        folder.run("solve p.txt gnfr --paths wrap").results(),
        ["gnfr found at 1,4 E"]
    );
}

#[test]
fn the_rule_is_suggested_changed_and_saved() {
    let folder = pond();
    let run = folder.feed(
        "p.txt -q",
        "newt\n:paths snake\n4,2 3,1\nnewt 1,5\n:paths straight\n:save g",
    );
    assert!(run.err.contains("--paths snake"), "{run:?}");
    assert_eq!(
        run.results(),
        [
            "newt was not found",
            "heron found at 3,1 E E S W",
            "newt found at 1,5 S S W"
        ]
    );
    assert!(folder.read("g").contains("\"version\":2"));
    assert_eq!(
        folder.feed("g -q", ":undo\n:leftover").out,
        "Undid \"newt\".\nleftover: frognducketwsadlians\n"
    );
}

#[test]
fn a_boggle_board_gives_every_word() {
    let folder = Folder::new()
        .with("p.txt", "Qu I T S\nX E O X\nX N X X\nX X X X")
        .with("w.txt", "quit\nquite\ntote\nnote\nqit");
    assert_eq!(
        folder
            .run("discover p.txt -d w.txt --paths boggle --count")
            .out,
        "quite\t1\nnote\t1\nquit\t1\n"
    );
    folder
        .run("generate cat --paths snake --directions E")
        .refused("--level");
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn a_printed_list_is_recognised_though_its_words_bend() {
    let folder = Folder::new();
    for name in ["p.pdf", "p.png"] {
        folder
            .run(&format!(
                "generate -w puzzles/lists/spelling.txt --paths snake --seed 1 -o {name}"
            ))
            .ended(0);
        assert_eq!(
            folder
                .run(&format!("solve {name} --paths snake --count"))
                .out
                .matches("\t1\n")
                .count(),
            20
        );
    }
    assert!(
        folder
            .run("solve p.png")
            .ended(1)
            .err
            .contains("--paths snake")
    );
}

#[test]
fn two_straight_words_that_touch_are_not_one_bent_phrase() {
    let puzzle =
        "C A T F I S H\nQ W Z X K J B\nY M P L D N E\nV G K Z W Q A\nJ X Y P M D R\n\ncatfish bear";
    assert_eq!(
        Folder::new().feed("solve - --count", puzzle).out,
        "catfish\t1\nbear\t1\n"
    );
}

#[test]
fn a_note_says_when_a_limit_stopped_the_choice_of_paths() {
    let note = "the leftover letters may be wrong";
    let (a, b) = ("a".repeat(18), "a".repeat(19));
    let many: Vec<String> = (0..500).map(|number| format!("word{number}")).collect();
    let folder = pond()
        .with("a.txt", format!("6 6\n{}", "aaaaaa\n".repeat(6)))
        .with("many.txt", format!("heron\nnewt\n{}", many.join("\n")));
    for format in ["text", "json", "csv", "svg"] {
        let run = folder.run(&format!("solve a.txt {a} {b} --paths boggle -f {format}"));
        assert!(run.ended(0).err.contains(note), "{format}");
    }
    assert!(
        folder
            .run("solve p.txt -w many.txt --paths snake")
            .err
            .contains(note)
    );
    assert_eq!(folder.run("solve p.txt --paths snake").ended(0).err, "");
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn a_pdf_keeps_its_rule_and_a_list_too_short_to_show_it() {
    let folder = Folder::new();
    for rule in ["wrap", "snake", "boggle"] {
        let make = format!("generate comet moon --paths {rule} --seed 1 --instructions Look");
        folder.run(&format!("{make} -o {rule}.pdf")).ended(0);
        let made = folder.run(&format!("{make} -f json")).json();
        let read = folder
            .run(&format!("solve {rule}.pdf -f json"))
            .ended(0)
            .json();
        for key in ["paths", "grid", "leftover"] {
            assert_eq!(read[key], made[key], "{rule}");
        }
    }
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn short_answers_to_clues_are_read_from_the_key() {
    let folder = Folder::new();
    for (rule, seed) in [
        ("straight", 3),
        ("straight", 9),
        ("wrap", 130),
        ("snake", 95),
    ] {
        let make = format!("generate -w puzzles/lists/clues.csv --paths {rule} --seed {seed}");
        folder.run(&format!("{make} -o p.pdf --force")).ended(0);
        let counts = folder.run("solve p.pdf --count").ended(0).out;
        assert_eq!(counts.lines().count(), 10, "{counts}");
    }
}
