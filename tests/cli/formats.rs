//! Files that a release wrote must open, whole, in every later one. Never change a fixture: add one
//! for each new format version.

use crate::support::{Folder, project_text};

fn with_fixture(name: &str) -> Folder {
    Folder::new().with("file", project_text(&format!("tests/fixtures/{name}")))
}

#[test]
fn a_version_1_saved_game_opens() {
    let run = with_fixture("game-v1.json").feed(
        "file -q",
        ":leftover\n:redo\n:undo\n:undo\n:undo\n:words\n:undo\n:undo\n:undo",
    );
    let wanted = "leftover: niñocrëqxt\nRedid 2 words.\nUndid 2 words.\nUndid \"a\".\nUndid the reset.\n\
        ✓ Niño\n✓ cat\n· dog\n2 of 3 found\nUndid \"cat\".\nUndid \"NIÑO\".\n";
    assert_eq!(
        (run.out.as_str(), run.err.as_str()),
        (wanted, "error: there is nothing to undo\n")
    );
}

#[test]
fn a_version_1_saved_crossword_opens() {
    let run = with_fixture("crossword-v1.json").feed("crossword file", "r\nu\nu\nu");
    assert!(run.out.contains("a c o m p a s s\n") && run.out.contains("c p a r r o t s\n"));
    assert!(
        run.out.contains("•0 a0 It points the way north")
            && run.err == "error: there is no move to undo\n"
    );
}

#[test]
fn a_version_2_saved_crossword_opens() {
    let run = with_fixture("crossword-v2.json")
        .feed("crossword file", "r\nu\n3a wow")
        .ended(0);
    for part in [
        "By word_search\nOne letter is given.\n  0 1 2\na b a t\nb o * o\nc _ _ w\n",
        "•1a a0 Pet (1,2)\n",
        "Redoing the move\n  0 1 2\na b a t\nb o * _\nc _ _ _\n",
        "The crossword is complete.",
    ] {
        assert!(run.out.contains(part), "{part}: {run:?}");
    }
}

#[test]
fn version_1_documents_and_puzzles_open() {
    let document = with_fixture("puzzle-v1.json")
        .run("solve file --format json")
        .ended(0)
        .json();
    assert_eq!(
        (&document["title"], &document["grid"][0][0]),
        (&"Pets".into(), &serde_json::Value::Null)
    );
    assert!(document["leftover"].as_str().unwrap().starts_with("hello"));
    for name in ["puzzle-v1.txt", "puzzle-v1.csv"] {
        let read = with_fixture(name)
            .run("solve file --format json")
            .ended(0)
            .json();
        assert_eq!(
            (&read["grid"], &read["words"]),
            (&document["grid"], &document["words"]),
            "{name}"
        );
    }
}

#[test]
fn a_version_2_saved_game_opens_with_its_rule_and_its_correction() {
    let run = with_fixture("game-v2.json")
        .feed(
            "file -q",
            ":paths\n:leftover\n:undo\n:undo\n:row 1\n:redo\n:row 1",
        )
        .ended(0);
    for part in [
        "snake",
        "leftover: frogducksadlians\n",
        "Undid \"newt\".\n",
        "f r o g m\n",
        "f r o g n\n",
    ] {
        assert!(run.out.contains(part), "{part}: {run:?}");
    }
}

#[test]
fn a_version_2_document_opens_with_its_rule() {
    let run = with_fixture("puzzle-v2.json").run("solve file -q").ended(0);
    assert_eq!(
        run.out,
        "heron found at 3,1 E E S W\nnewt found at 1,5 S S W\n"
    );
}

#[test]
fn a_version_1_web_page_opens() {
    assert_eq!(
        with_fixture("page-v1.html")
            .run("solve file -q")
            .ended(0)
            .results()[2],
        "snow found at 4,1 NE"
    );
}

#[cfg(unix)]
#[test]
fn a_version_1_record_opens() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("state/word_search")).unwrap();
    let run = folder
        .with(
            "state/word_search/record.json",
            project_text("tests/fixtures/record-v1.json"),
        )
        .run("play --stats");
    let wanted = "3 puzzles solved\nBest time, easy: 0:41\nBest time, medium: 2:05\nBest time, hard: none yet\nDaily streak: 0 days\n";
    assert_eq!((run.out.as_str(), run.err.as_str()), (wanted, ""));
}

#[test]
fn a_document_opens_with_its_handout() {
    let page = with_fixture("puzzle-v1-handout.json")
        .run("convert file -f svg")
        .ended(0)
        .out;
    for part in [
        "Nombre",
        "Busca tres",
        "Palabras por encontrar: 3",
        "un mensaje (4)",
        "new tail",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("otter"));
}

#[test]
fn a_version_1_web_page_keeps_the_sheet_in_its_markup() {
    let read = with_fixture("page-v1-sheet.html")
        .run("convert file -f json")
        .ended(0)
        .json();
    let wanted = serde_json::json!({
        "language": "es", "list": "none", "directions": ["E", "S"],
        "message": {"text": "¡Bien!", "letters": "bien", "exact": false},
        "note": "Fun fact: A newt can grow a new tail.",
    });
    assert_eq!(read["handout"], wanted);
}
