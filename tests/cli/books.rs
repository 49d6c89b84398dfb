//! From a table of lists to a book or a class set.

use serde_json::Value;

use crate::support::{Folder, Run};

fn documents(run: &Run) -> Vec<Value> {
    run.out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn words(document: &Value) -> Vec<&str> {
    document["words"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["word"].as_str().unwrap())
        .collect()
}

#[test]
fn a_table_has_a_puzzle_to_each_row_column_or_title() {
    for (table, flags) in [
        ("Pond,otter,newt\nWood,oak,silver birch,,\n", "--by row"),
        (
            "Title;Word 1;Word 2\n\nPond;otter;newt\nWood;\"oak, silver birch\"",
            "--by row",
        ),
        (
            "Pond\tWood\notter\toak\nnewt\t\n\tsilver birch\nNote: Wet.\t\n",
            "--by column",
        ),
        (
            "Name of it,Level,Item 1,Clue 1,Item 2\nPond,easy,otter,Swims,newt\nWood,hard,oak,,silver birch",
            "--by row",
        ),
        (
            "Pond,,Wood,\nWord,Clue,Word,Clue\notter,Swims,oak,Tall\nnewt,Small,silver birch,Pale",
            "--by column",
        ),
        ("Theme,Words,\nPond,otter,newt\nWood,oak,,silver birch", ""),
        (
            "[Pond]\notter,\"Fun fact: Wet, cold.\"\n\"Note: Newts, it is said.\",newt\n[Wood]\noak\nsilver birch\n\"Note: Dry, warm.\"",
            "",
        ),
        (
            "Puzzle,Theme,Word\n1,Pond,otter\n2,Wood,oak\n2,,silver birch\n1,Pond,newt",
            "",
        ),
        (
            "Title,Words,Fun fact\nPond,\"otter, newt\",It is wet\nWood,\"oak, silver birch\",",
            "",
        ),
        (
            "[Pond]\nFun fact: It is wet, and cold.\notter\nnewt\n[Wood]\noak\nsilver birch",
            "",
        ),
    ] {
        let made = documents(
            &Folder::new()
                .feed(&format!("generate -w - -f json {flags}"), table)
                .ended(0),
        );
        let lists: Vec<String> = made
            .iter()
            .map(|own| format!("{} {}", own["title"], words(own).join("/")))
            .collect();
        assert_eq!(
            lists,
            ["\"Pond\" otter/newt", "\"Wood\" oak/silver birch"],
            "{table}"
        );
    }
}

#[test]
fn a_table_that_is_read_as_one_list_gets_a_note() {
    assert!(
        Folder::new()
            .feed("generate -w -", "Pond,otter,newt\nWood,oak,ash")
            .err
            .contains("--by row")
    );
}

#[test]
fn a_note_is_printed_under_its_puzzle_and_the_list_may_be_sorted() {
    let svg = Folder::new()
        .feed(
            "generate -w - -f svg --sort",
            "zebra\nNote: Stripes.\nÉmeu\nant",
        )
        .out;
    assert!(
        [">ant<", ">Émeu<", ">zebra<", ">Note: Stripes.<"]
            .map(|text| svg.find(text).unwrap())
            .is_sorted()
    );
}

#[test]
fn a_book_rises_through_its_levels_with_one_size_for_each_and_no_word_twice() {
    let made =
        documents(&Folder::new().run("generate -t all -p 12 -l easy,hard --book --seed 1 -f json"));
    for (level, count) in made.chunks(6).zip([8, 18]) {
        assert!(
            level
                .iter()
                .all(|own| own["rows"] == level[0]["rows"] && words(own).len() == count)
        );
    }
    let dealt =
        documents(&Folder::new().run("generate ant bee cat dog elk fox --pick 2 -p 3 -f json"));
    let mut dealt: Vec<&str> = dealt.iter().flat_map(words).collect();
    dealt.sort_unstable();
    assert_eq!(dealt, ["ant", "bee", "cat", "dog", "elk", "fox"]);
}

#[test]
fn large_print_is_the_same_puzzle_in_every_format() {
    let request = "generate -t ocean --large-print --paper 6x9 --seed 19";
    let (folder, side) = (Folder::new(), |run: Run| run.json()["rows"].clone());
    assert_eq!(side(folder.run(&format!("{request} -f json"))), 12);
    assert_eq!(
        folder
            .run(&format!("{request} -f svg"))
            .out
            .matches("font-weight")
            .count(),
        1 + 12 * 12
    );
    assert_eq!(
        words(
            &folder
                .run("generate -t ocean --large-print -s 25 -f json")
                .json()
        )
        .len(),
        18
    );
}

#[test]
fn several_pictures_are_numbered_files_with_their_keys() {
    let folder = Folder::new().with("pond-2-key.svg", "mine");
    folder
        .run("generate otter heron -l easy,hard -o pond.svg")
        .refused("pond-2-key.svg: the file exists");
    assert!(!folder.path("pond-1.svg").exists());
    folder
        .run("generate otter heron -l easy,hard -o pond.svg --force")
        .ended(0);
    assert!(folder.read("pond-1-key.svg").contains("Word Search (easy)"));
    assert_eq!(
        folder
            .read("pond-2-key.svg")
            .matches("fill-opacity")
            .count(),
        2
    );
}

#[test]
fn a_flag_with_no_effect_gets_a_note() {
    for flags in [
        "--font /nonexistent",
        "--book -f svg",
        "--keys 2 -f svg",
        "--per-page 2 -f html",
        "--bom",
    ] {
        let run = Folder::new().run(&format!("generate cat {flags}")).ended(0);
        assert!(
            run.err.contains(&format!(
                "{} shows only in",
                flags.split(' ').next().unwrap()
            )),
            "{run:?}"
        );
    }
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn a_book_has_front_matter_and_contents_but_no_bookmarks() {
    let folder = Folder::new().with("front.md", "Copyright us.\n\n# Welcome\n\nHello.");
    let run = folder
        .run("generate -t all -p 2 --title Outdoors --author Press --front front.md -o b.pdf");
    assert!(run.err.contains("the book has 8 pages"), "{run:?}");
    let pdf = folder.read("b.pdf");
    assert!(pdf.replace(" (", "(").contains("/Author(Press)") && !pdf.contains("/Outlines"));
    assert_eq!(
        folder.run("solve b.pdf --page 6 -f json").json()["title"],
        "2. Pets"
    );
}

#[cfg(all(feature = "pdf", feature = "pictures"))]
#[test]
fn a_set_whose_last_picture_fails_leaves_no_file() {
    let folder = Folder::new()
        .with("list", "[A]\notter\n[B]\n山川\n")
        .with("p-1.png", "old");
    let count = || std::fs::read_dir(folder.path("")).unwrap().count();
    let before = count();
    folder
        .run("generate -w list --keys 0 -o p.png --force")
        .refused("the font has no letter");
    assert_eq!((count(), folder.read("p-1.png").as_str()), (before, "old"));
}

#[test]
fn what_remains_of_a_longer_set_is_named() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .run("generate otter -p 3 --seed 1 -o p.svg")
            .ended(0)
            .err,
        ""
    );
    let run = folder
        .run("generate heron -p 2 --seed 1 -o p.svg --force")
        .ended(0);
    assert!(
        run.err.ends_with("this set: p-3.svg, p-3-key.svg\n"),
        "{run:?}"
    );
    assert!(folder.read("p-3.svg").contains("otter"));
}

#[test]
fn the_contents_are_no_grid() {
    let folder = Folder::new().with("back.md", "# About the author\n\nA puzzler.\n");
    let book = "generate --theme ocean,space,pets,farm,music,weather --book --paper 6x9 --title Six \
        --author Press --back back.md --seed 1 -o book.pdf";
    folder.run(book).ended(0);
    let first = folder.run("solve book.pdf -f json").ended(0).json();
    assert!(first["title"].as_str().unwrap().contains("Ocean"));
}
