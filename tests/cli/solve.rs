//! `solve` and `discover`.

use serde_json::json;

use crate::support::Folder;

fn beach() -> Folder {
    Folder::new().with(
        "p.txt",
        "sunsetw\nkayakel\nt0welld\ncremeon\n\nkayak\nKAYAK\ncrème\ntowel",
    )
}

#[test]
fn text_has_the_grid_the_results_with_remarks_and_the_leftover() {
    let wanted = "s u n s e t w\nK A Y A K e l\nt 0 w e l l d\nC R E M E o n\n\n\
        kayak found at 2,1 E\ncrème found at 4,1 E\n  the grid spells it creme\n\
        towel was not found\n  nearly: t0wel at 3,1 E, where 3,2 is 0, not o\nleftover: sunsetwelt0welldon\n";
    assert_eq!(beach().run("solve p.txt").ended(1).out, wanted);
}

#[test]
fn counts_say_on_stderr_what_was_respelled() {
    let run = beach().run("solve p.txt --count");
    assert_eq!(
        (run.out.as_str(), run.err.contains("as creme")),
        ("kayak\t1\ncrème\t1\ntowel\t0\n", true)
    );
    assert_eq!(
        beach()
            .run("solve p.txt crème --count --exact")
            .ended(1)
            .out,
        "crème\t0\n"
    );
}

#[test]
fn json_is_the_documented_one_and_reads_back() {
    let run = Folder::new().feed("solve - gnú hot --format json", "1 5\nGNU.X");
    let place =
        json!({"start": {"row": 1, "col": 1}, "end": {"row": 1, "col": 3}, "direction": "E"});
    let wanted = json!({
        "version": 1, "title": null, "rows": 1, "cols": 5, "grid": [["g", "n", "u", null, "x"]], "leftover": "x",
        "words": [{"word": "gnú", "matches": [place], "matched_as": "gnu"}, {"word": "hot", "matches": []}],
    });
    assert_eq!(run.json(), wanted);
    assert_eq!(
        Folder::new().feed("solve - --format json", &run.out).out,
        run.out
    );
}

#[test]
fn csv_has_a_row_per_match_or_missing_word() {
    let wanted = "word,row,col,direction,end_row,end_col\nsun,1,1,E,1,3\n'=sum(1),,,,,\n";
    assert_eq!(
        beach().run("solve p.txt sun =sum(1) --format csv").out,
        wanted
    );
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let folder = beach();
    folder.run("solve p.txt sun -o out.JSON").ended(0);
    folder
        .run("solve p.txt kayak -o out.JSON")
        .refused("--force");
    assert!(folder.read("out.JSON").contains("\"word\":\"sun\""));
    folder.run("solve p.txt kayak -o out.JSON --force").ended(0);
    assert!(folder.read("out.JSON").contains("\"word\":\"kayak\""));
}

#[test]
fn colour_is_added_only_on_request_in_a_pipe() {
    assert!(!beach().run("solve p.txt").out.contains('\x1b'));
    let coloured = beach().run("--color always solve p.txt kayak").out;
    assert_eq!(
        coloured.matches("\x1b[48;5;229m").count(),
        "kayak".len() + 1
    );
}

#[test]
fn help_heeds_the_colour_flag_and_shows_only_flags_that_count() {
    let help = |arguments: &str| Folder::new().run(arguments).ended(0).out;
    assert!(help("--color always solve --help").contains("\x1b[1m"));
    let (solve, reverse) = (help("solve --help"), help("reverse --help"));
    assert!(solve.contains("--page") && !solve.contains('\x1b'));
    assert!(!reverse.contains("--page") && !reverse.contains("--color"));
}

#[test]
fn a_ligature_is_two_cells_in_a_row_and_stays_in_a_word() {
    let run = Folder::new()
        .feed("solve -", "ﬁsh\nabcd\nefgh\n\nﬁsh")
        .ended(0);
    assert_eq!(run.results(), ["ﬁsh found at 1,1 E"]);
}

#[test]
fn no_words_is_an_error_that_points_to_discover() {
    Folder::new()
        .feed("solve -", "abc\ndef")
        .refused("discover");
    beach()
        .with("empty.txt", "")
        .run("solve p.txt --words empty.txt")
        .refused("empty.txt: the word list is empty");
}

#[test]
fn discover_leaves_out_nested_and_rude_words() {
    let folder = Folder::new()
        .with("p.txt", "4 8\ntnahpele\nqqqqqqqq\nrainbowq\nqqqqshit")
        .with("d.txt", "rain\nbow\nrainbow");
    assert_eq!(
        folder.run("discover p.txt --count").ended(0).out,
        "elephant\t1\nrainbow\t1\n"
    );
    assert_eq!(
        folder
            .run("discover p.txt -c --dictionary d.txt --all --min-length 3")
            .out,
        "rainbow\t1\nrain\t1\nbow\t1\n"
    );
    assert_eq!(
        folder.run("discover p.txt -c --min-length 9").ended(0).out,
        ""
    );
}

#[test]
fn every_sample_puzzle_holds_each_of_its_words_once() {
    for name in ["animales", "heart", "seaside", "weather"] {
        let run = Folder::new()
            .run(&format!("solve puzzles/{name}.txt --count"))
            .ended(0);
        assert!(
            run.err.is_empty() && run.out.lines().all(|line| line.ends_with("\t1")),
            "{run:?}"
        );
    }
}

#[test]
fn a_word_is_found_across_the_rows_where_two_threads_meet() {
    let mut rows = vec!["x".repeat(1000); 3000];
    for (row, letter) in (1490..).zip("abcdefghijklmnopqrst".chars()) {
        rows[row].replace_range(..1, &letter.to_uppercase().to_string());
    }
    let folder = Folder::new().with("p.txt", format!("3000 1000\r\n{}", rows.join("\r\n")));
    assert_eq!(
        folder.run("solve p.txt abcdefghijklmnopqrst -q").out,
        "abcdefghijklmnopqrst found at 1491,1 S\n"
    );
}

#[test]
fn a_dictionary_is_read_whole_and_in_order_however_it_ends() {
    let word = |number: usize| {
        number
            .to_string()
            .bytes()
            .map(|digit| char::from(digit + 49))
            .collect::<String>()
    };
    let words: Vec<String> = (1000..3000).map(word).collect();
    for (end, more) in [
        ("", ""),
        ("\n\ncat\n", "cat\t0\n"),
        ("\n# more\nice cream\ncat", "ice cream\t0\ncat\t0\n"),
    ] {
        let run = Folder::new()
            .with("w", words.join("\n") + end)
            .run("solve puzzles/weather.txt -w w --count");
        assert!(run.out == words.join("\t0\n") + "\t0\n" + more, "{end}");
    }
}

#[test]
fn each_command_has_its_own_description() {
    let help = Folder::new().run("--help").out;
    for start in [
        "Find the words yourself",
        "Find every word",
        "Find the words in a puzzle",
        "Make a puzzle",
        "Write a puzzle",
    ] {
        assert!(help.contains(start), "{help}");
    }
}

#[test]
fn patterns_of_dots_that_nothing_fits_are_each_reported() {
    let run = Folder::new().feed("solve - r..n r...n r....n rn -q", "2 5\nrainx\nxxrnx\n");
    assert_eq!(
        run.ended(1).results(),
        [
            "rain found at 1,1 E",
            "r...n was not found",
            "r....n was not found",
            "rn found at 2,3 NE (also 2,3 E)"
        ]
    );
}

#[test]
fn a_grid_larger_than_the_window_is_counted_from_a_file_or_a_pipe() {
    let rows = format!("{}\n", "ab".repeat(500)).repeat(3000);
    let folder = Folder::new()
        .with("p", format!("3000 1000\n{rows}"))
        .with("list", "aaa\nbáb\n");
    let counts = "aaa\t1499000\nbáb\t4489004\n";
    let run = folder.run("solve p --words list --count").ended(0);
    assert_eq!(
        (run.out.as_str(), run.err.contains("as bab")),
        (counts, true)
    );
    assert_eq!(folder.feed("solve - aaa báb --count", &rows).out, counts);
    folder
        .run("solve p --words none --count")
        .refused("no such file");
    folder
        .feed("solve - aaa --count", format!("3001 1000\n{rows}abc"))
        .refused("line 3002");
}

#[test]
fn a_file_whose_end_changes_its_first_rows_is_read_again_whole() {
    // The dotless i makes it Turkish, in which I is no i.
    let text = format!("{}\n", "I".repeat(1000)).repeat(3000) + &"ı".repeat(1000);
    let folder = Folder::new().with("p", &text);
    assert_eq!(folder.run("solve p ı --count").out, "ı\t3001000\n");
    folder
        .feed("solve - ı --count", text)
        .refused("save it as a file");
}

#[test]
fn a_page_of_answers_names_what_it_lacks() {
    let run = Folder::new().run("solve puzzles/seaside.txt lighthousa crab -o key.svg");
    let note = "note: lighthousa was not found; nearly: lighthouse at 1,1 E";
    assert!(run.ended(1).err.starts_with(note));
}

#[test]
fn stdin_is_not_read_twice() {
    for command in ["solve - -w -", "solve - -w - --count", "- -w -"] {
        let run = Folder::new().feed(command, "cat\ndog\n");
        run.refused("stdin cannot be both");
    }
}

#[test]
fn words_between_commas_get_advice() {
    let run = Folder::new().run("solve puzzles/weather.txt fog,rain");
    assert!(run.ended(1).err.contains("put a space between words"));
}

#[test]
fn a_crossword_is_no_word_search() {
    let run = Folder::new().run("solve puzzles/crossword.txt");
    run.refused("word_search crossword FILE");
}

#[test]
fn a_copyright_and_blanks_for_a_message_are_no_words() {
    let puzzle = "C A T\nD O G\nH E N\n\n• cat\n• dog\nMessage: _ _ _\n\n© 2026 Puzzles\n";
    let run = Folder::new().feed("solve - --count", puzzle);
    assert_eq!(run.ended(0).out, "cat\t1\ndog\t1\n");
}

#[test]
fn a_grid_that_a_gap_halves_gets_advice() {
    let puzzle = "C A T X\nD O G Q\nH E N Z\n\nO W L J\nB E E K\nA N T V\n";
    let run = Folder::new().feed("solve - cat", puzzle);
    assert!(run.ended(0).err.contains("delete the gap"));
}

#[test]
fn a_size_with_the_right_rows_is_blamed_for_its_columns() {
    let run = Folder::new().feed("solve - cat", "3 4\nC A T\nD O G\nH E N\n");
    run.refused("says 3x4, but the grid is 3x3");
}
