//! The files in `tests/layouts`, one for each form that a puzzle file may take.

use serde_json::Value;

use crate::support::{Folder, project, project_text};

fn texts(array: &Value) -> Vec<&str> {
    array
        .as_array()
        .into_iter()
        .flatten()
        .map(|text| text.as_str().unwrap_or("."))
        .collect()
}

#[test]
fn each_is_read_rightly_or_refused_with_the_cause() {
    let expected: Value =
        serde_json::from_str(&project_text("tests/layouts/expected.json")).unwrap();
    let folder = Folder::new();
    for (name, wanted) in expected.as_object().unwrap() {
        let bytes = std::fs::read(project("tests/layouts").join(name)).unwrap();
        let arguments: String = texts(&wanted["arguments"])
            .iter()
            .map(|argument| format!(" \"{argument}\""))
            .collect();
        let run = folder.feed(&format!("solve - --format json{arguments}"), bytes);
        if wanted["refused"].is_array() {
            assert!(
                run.status == 2
                    && texts(&wanted["refused"])
                        .iter()
                        .all(|part| run.err.contains(part)),
                "{name}: {run:?}"
            );
            continue;
        }
        assert_eq!(
            !run.err.is_empty(),
            wanted["note"] == true,
            "{name}: {}",
            run.err
        );
        let document = run.json();
        let rows: Vec<String> = document["grid"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| texts(row).join(" "))
            .collect();
        assert_eq!(rows, texts(&wanted["grid"]), "{name}");
        let key = |word: &str| {
            unicode_normalization::UnicodeNormalization::nfc(word)
                .collect::<String>()
                .to_lowercase()
        };
        let count = |word: &Value| {
            (
                key(word["word"].as_str().unwrap()),
                word["matches"].as_array().unwrap().len().into(),
            )
        };
        let counts = Value::Object(
            document["words"]
                .as_array()
                .unwrap()
                .iter()
                .map(count)
                .collect(),
        );
        let listed = wanted["words"].as_object().unwrap().iter();
        assert_eq!(
            counts,
            listed
                .map(|(word, count)| (key(word), count.clone()))
                .collect::<Value>(),
            "{name}"
        );
    }
}

#[test]
fn the_grid_again_on_one_line_is_no_word() {
    let rows = ["abcdefghij", "klmnopqrst"].repeat(5);
    let puzzle = format!("{}\n\n{}\n\ndef", rows.join("\n"), rows.join(" ::: "));
    assert_eq!(
        Folder::new().feed("solve - --count", puzzle).out,
        "def\t5\n"
    );
}
