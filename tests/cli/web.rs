//! The web page's markup. `tests/browser.py` plays it.

use crate::support::Folder;

#[test]
fn a_page_reads_back_with_its_shape_clues_and_rule() {
    let (folder, request) = (
        Folder::new(),
        "generate -w puzzles/lists/clues.csv --shape heart --paths snake --seed 1",
    );
    folder.run(&format!("{request} -o p.html")).ended(0);
    let (made, read) = (
        folder.run(&format!("{request} -f json")).json(),
        folder.run("solve p.html -f json").json(),
    );
    assert!(
        ["grid", "words", "paths"]
            .iter()
            .all(|key| made[key] == read[key]),
        "{made}\n{read}"
    );
}

#[test]
fn text_stays_text_in_the_markup_and_the_script() {
    let page = Folder::new()
        .run("generate cat --title </script><b> --instructions <i> -f html")
        .out;
    assert!(
        !page.contains("<b>") && !page.contains("<i>") && page.matches("</script>").count() == 2
    );
    assert!(page.contains("default-src 'none'"));
    assert_eq!(
        Folder::new().feed("solve - -f json", page).json()["title"],
        "</script><b>"
    );
}

#[test]
fn a_grid_with_no_list_gets_a_note_and_may_be_given_one() {
    let folder = Folder::new().with("g", "C A T\nX Y Z").with("w", "cat");
    assert!(folder.run("convert g -f html").err.contains("--words"));
    assert!(
        folder
            .run("convert g -w w -f html")
            .out
            .contains("data-paths=\"[[0,1,2]]\"")
    );
}

#[test]
fn a_hebrew_message_runs_from_the_right() {
    let folder = Folder::new();
    folder
        .run("generate שלום ילדים --message \"כל הכבוד\" --size 7 --seed 1 -o p.json")
        .ended(0);
    let solved = folder.run("solve p.json -f json").json();
    assert!(
        solved["leftover"].as_str().unwrap().starts_with("כלהכבוד"),
        "{solved}"
    );
    assert_eq!(
        folder
            .run("convert p.json -f html")
            .out
            .matches("class=\"secret\"")
            .count(),
        7
    );
    assert_eq!(
        folder.feed("solve - גד -f json", "2 3\nאבה\nוגד\n").json()["leftover"],
        "הבאו"
    );
}
