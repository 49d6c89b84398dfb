//! The web page's markup. `tests/browser.py` plays it.

use crate::support::{Folder, project_text};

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
fn finds_are_kept_under_the_key_that_version_1_used() {
    let folder = Folder::new().with("old", project_text("tests/fixtures/page-v1.html"));
    let page = folder
        .run("convert old --list none --language de -f html")
        .ended(0)
        .out;
    assert!(page.contains("word_search 1 2b7faa93"));
}
