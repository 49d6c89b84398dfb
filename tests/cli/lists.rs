//! The flags that overrule the reading of a list, wherever one is read.

use crate::support::Folder;

const GRID: &str = "perrox\ngatoxx\ndogcat\n";
const TABLE: &str = "English,Spanish\ndog,perro\ncat,gato\n";

fn folder() -> Folder {
    Folder::new().with("p.txt", GRID).with("l.csv", TABLE)
}

#[test]
fn every_subcommand_that_reads_a_list_takes_the_flags() {
    for command in [
        "solve p.txt -w l.csv -f json",
        "convert p.txt -w l.csv -f json",
        "discover p.txt -d l.csv -f json",
        "generate -w l.csv -f json",
    ] {
        let document = folder()
            .run(&format!("{command} --columns spanish"))
            .ended(0)
            .json();
        assert_eq!(document["words"][0]["word"], "perro", "{command}");
    }
    for command in ["", "play"] {
        let run = folder().feed(&format!("{command} p.txt -w l.csv --columns 2"), ":solve");
        assert_eq!(
            run.results(),
            ["perro found at 1,1 E", "gato found at 2,1 E"]
        );
    }
}

#[test]
fn with_no_file_of_words_they_are_about_the_puzzle_s_own_list() {
    let run = Folder::new().feed("solve - --count --columns 2", format!("{GRID}\n{TABLE}"));
    assert_eq!(run.out, "perro\t1\ngato\t1\n");
}

#[test]
fn a_title_in_brackets_is_no_word() {
    let folder = folder().with("l.txt", "[Pets]\ndog\n[More]\ncat");
    for text in [
        format!("[Pets]\n\n{GRID}\ndog\ncat"),
        format!("{GRID}\n[Pets]\ndog\ncat"),
    ] {
        let own = folder.feed("solve - -f json", text).ended(0).json();
        assert_eq!(
            own,
            folder.run("solve p.txt -w l.txt -f json").ended(0).json()
        );
        assert_eq!(own["title"], "Pets");
    }
}

#[test]
fn a_header_alone_is_an_empty_list() {
    for header in [
        "Word,Clue\n",
        "Word\n",
        "No.,English,Spanish\n",
        "English\tSpanish\n",
    ] {
        Folder::new()
            .feed("generate -w -", header)
            .refused("--no-header");
    }
}
