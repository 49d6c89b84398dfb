//! A grid that is typed where a file's name is asked for: `pers/latg/sine/ters`.

use crate::text;

/// Fewer parts of one length are too often a path: `docs/pond`.
const FEWEST_ROWS: usize = 3;

/// The text of a puzzle file that holds this grid, if it is one.
pub fn slashed_rows(argument: &str) -> Option<String> {
    let rows: Vec<&str> = argument.split('/').collect();
    let cols = text::letter_count(rows[0]);
    let is_a_row =
        |row: &&str| text::letter_count(row) == cols && text::letters(row).all(text::has_letter);
    (rows.len() >= FEWEST_ROWS && cols > 0 && rows.iter().all(is_a_row))
        .then(|| format!("{} {cols}\n{}\n", rows.len(), rows.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_no_grid() {
        assert_eq!(slashed_rows("ab/cd/éf").unwrap(), "3 2\nab\ncd\néf\n");
        for path in [
            "docs/pond",
            "home/jane/a.md",
            "usr/bin/pond",
            "//",
            "/ab/cd/ef",
        ] {
            assert_eq!(slashed_rows(path), None, "{path}");
        }
    }
}
