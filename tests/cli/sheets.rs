//! What a teacher or an author can choose about the sheet.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Folder;

const CLUES: &str = "otter: It swims\nheron: It wades\nnewt: It crawls\n";

/// The texts of an SVG.
fn texts(folder: &Folder, arguments: &str) -> Vec<String> {
    let svg = folder.run(&format!("{arguments} -f svg")).ended(0).out;
    let text = |part: &str| Some(part.rsplit_once('>')?.1.to_owned());
    svg.split("</text>").filter_map(text).collect()
}

#[test]
fn clues_may_have_a_bank_and_words_may_be_scrambled() {
    let folder = Folder::new().with("l.txt", CLUES);
    let both = texts(&folder, "generate -w l.txt --list both --seed 1").join("|");
    assert!(both.contains("heron|newt|otter|1.|It swims (5)"), "{both}");
    let scrambled = texts(&folder, "generate otter --list scrambled --seed 1");
    let shown = scrambled
        .iter()
        .find(|text| text.len() == 5 && !text.ends_with(':'))
        .unwrap();
    assert!(
        shown != "otter" && shown.chars().all(|letter| "otter".contains(letter)),
        "{shown}"
    );
    assert!(
        folder
            .run("generate otter --list scrambled -f html")
            .out
            .contains(shown)
    );
    folder
        .run("generate otter --list both -f svg")
        .refused("no clues");
}

#[test]
fn a_bare_key_has_no_filler() {
    let folder = Folder::new().with("g.txt", "2 4\ncatx\nyzqv\n\ncat");
    let key = texts(&folder, "solve g.txt --key bare");
    let letters = key
        .iter()
        .filter(|text| text.len() == 1 && text.chars().all(char::is_alphabetic));
    assert_eq!(letters.collect::<Vec<_>>(), ["C", "A", "T"]);
}

#[test]
fn each_look_of_the_grid_has_its_lines() {
    let folder = Folder::new().with("g.txt", "2 2\nab\nc.\n");
    let strokes = |look: &str| {
        let svg = folder
            .run(&format!("convert g.txt --list none --grid {look} -f svg"))
            .out;
        svg.lines()
            .filter(|line| line.starts_with("<path"))
            .map(|path| path.matches('M').count())
            .sum::<usize>()
    };
    assert_eq!(
        ["box", "outline", "lines"].map(|look| strokes(look) - strokes("plain")),
        [1, 8, 10]
    );
}

#[test]
fn the_level_is_named_only_on_the_key() {
    let folder = Folder::new();
    folder
        .run("generate otter --title Pond --level easy,hard -o p.svg")
        .ended(0);
    let (sheet, key) = (folder.read("p-2.svg"), folder.read("p-2-key.svg"));
    assert!(sheet.contains(">Pond<") && sheet.contains(">•••<") && key.contains("Pond (hard)"));
}

#[test]
fn with_no_overlap_no_cell_is_shared() {
    let run = Folder::new()
        .run("generate -w puzzles/lists/spelling.txt --size 14 --no-overlap --seed 1 -f json");
    let (document, list) = (
        run.ended(0).json(),
        crate::support::project_text("puzzles/lists/spelling.txt"),
    );
    let letters = list.chars().filter(|c| c.is_alphabetic()).count();
    assert_eq!(
        document["leftover"].as_str().unwrap().len(),
        14 * 14 - letters
    );
}

#[test]
fn a_row_of_a_book_sets_its_own_puzzle() {
    let by_row = "Title,Message,Level,Size,Shape,Instructions,Word 1,Word 2\n\
        Pond,well done,easy,8,,Look hard,otter,heron\nWood,,A1,11,circle,,beech,rowan\n";
    let by_title = "Title,Word,Message,Level,Size,Shape,Instructions\nPond,otter,well done,easy,8,,Look hard\n\
        Pond,heron,,easy,,,\nWood,beech,,A1,11,circle,\nWood,rowan,,,,,\n";
    for (table, flags) in [(by_row, "--by row"), (by_title, "")] {
        let run = Folder::new()
            .with("b.csv", table)
            .run(&format!("generate -w b.csv {flags} --size 20 -f json"));
        let made: Vec<Value> = run
            .out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let (pond, wood) = (&made[0], &made[1]);
        assert!(
            pond["rows"] == 8 && wood["rows"] == 11 && wood["grid"][0][0].is_null(),
            "{run:?}"
        );
        assert!(pond["leftover"].as_str().unwrap().starts_with("welldone"));
        assert_eq!(pond["handout"]["directions"], serde_json::json!(["E", "S"]));
        assert_eq!(pond["handout"]["instructions"], "Look hard");
        assert!(
            run.err.contains("[Wood]: left out the level \"A1\""),
            "{}",
            run.err
        );
    }
}

#[test]
fn several_themes_take_turns_and_an_easy_pick_is_plain() {
    let out = Folder::new()
        .run("generate --theme ocean,elements --level easy --seed 1 -f json")
        .out;
    let made: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(made.len() == 2 && made[0]["title"] == "Ocean");
    let words: BTreeSet<&str> = made[1]["words"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|it| it["word"].as_str())
        .collect();
    assert!(
        words.contains("oxygen") && words.contains("carbon"),
        "{words:?}"
    );
}

#[cfg(feature = "documents")]
#[test]
fn a_document_reads_back_and_its_text_stays_text() {
    let folder = Folder::new().with("l.txt", CLUES);
    for flags in [
        "otter heron newt --shape heart",
        "-w l.txt",
        "-w l.txt --list both",
        "-w l.txt --list scrambled --key bare",
    ] {
        let request = format!("generate {flags} --title <b>&amp; --seed 1");
        folder.run(&format!("{request} -o p.docx --force")).ended(0);
        let (made, read) = (
            folder.run(&format!("{request} -f json")).json(),
            folder.run("convert p.docx -f json").json(),
        );
        let words = |document: &Value| {
            let entries = document["words"].as_array().unwrap().iter();
            entries
                .map(|entry| entry["word"].to_string())
                .collect::<BTreeSet<_>>()
        };
        assert_eq!(
            (&read["grid"], &read["title"], words(&read)),
            (&made["grid"], &made["title"], words(&made)),
            "{flags}"
        );
    }
    folder
        .run("generate cat --size 64 -o wide.docx")
        .refused("63 columns");
}

#[cfg(feature = "pdf")]
#[test]
fn the_size_that_an_error_offers_fits() {
    let folder = Folder::new();
    for flags in [
        "--large-print --paper letter --book",
        "--large-print",
        "--book --paper 6x9",
    ] {
        let run = |size: &str| {
            folder.run(&format!("generate -w puzzles/lists/spelling.txt {flags} --size {size} --seed 1 -o p.pdf --force"))
        };
        let error = run("60").ended(2).err;
        let offered = error
            .split_once("try --size ")
            .unwrap()
            .1
            .split(',')
            .next()
            .unwrap();
        assert!(offered.parse::<usize>().unwrap() >= 15);
        run(offered).ended(0);
    }
}

#[cfg(feature = "pdf")]
#[test]
fn small_type_is_noted_and_a_huge_file_refused() {
    let folder = Folder::new();
    assert!(
        folder
            .run("generate cat --size 70 -o p.pdf")
            .err
            .contains("smallest type")
    );
    folder
        .run("generate cat --size 500 --puzzles 5 -o q.pdf")
        .refused("1000000 cells");
}
