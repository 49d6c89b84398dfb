//! `generate`.

use crate::support::Folder;

const SPACE: &str = "generate --words puzzles/lists/space.txt --seed 1";

#[test]
fn a_seed_pins_the_whole_puzzle() {
    for (seed, grid) in [
        (
            1,
            "ñ ñ b i v a\nl e v e l i\ne ñ n i ñ o\ni c e a g e\nt a c x u l",
        ),
        (
            2,
            "e j w c a ñ\nl o ñ i n e\ni c e a g e\nl e v e l a\nñ c q c a t",
        ),
    ] {
        let run = Folder::new().run(&format!(
            "generate niño \"ice age\" level cat --size 5x6 --seed {seed}"
        ));
        assert_eq!(
            run.out,
            format!("5 6\n{grid}\n\nniño\nice age\nlevel\ncat\n")
        );
    }
}

#[test]
fn a_chosen_seed_is_reported_and_makes_the_puzzle_again() {
    let run = Folder::new().run("generate cat dog --format json");
    let seed = format!("--seed {}", run.json()["seed"]);
    assert!(run.err.contains(&seed));
    assert_eq!(
        Folder::new()
            .run(&format!("generate cat dog --format json {seed}"))
            .out,
        run.out
    );
}

#[test]
fn text_csv_and_json_load_straight_back() {
    let folder = Folder::new()
        .with("ring.txt", "#####\n#   #\n\n#   #\n#####")
        .with("wide.txt", "#####\n##\n###");
    let requests = [
        &format!("{SPACE} --shape star")[..],
        &format!("{SPACE} --shape heart --size 16x21"),
        "generate words 42 1234 \"Answer Key\" \"T-shirt\" --seed 1",
        "generate cat dog --shape ring.txt --seed 1",
        "generate cat dog --shape wide.txt --seed 1",
        "generate cat --size 1x5 --seed 1",
        "generate cat --size 5x1 --seed 1",
        "generate 12 34 --size 3 --seed 1",
        "generate kız İzmir 朋友 --seed 1",
    ];
    for request in requests {
        let made = folder.run(&format!("{request} --format json")).json();
        for format in ["text", "csv", "json"] {
            let file = folder.run(&format!("{request} --format {format}")).out;
            let read = folder.feed("solve - --format json", &file).json();
            assert_eq!(
                (&read["grid"], &read["words"]),
                (&made["grid"], &made["words"]),
                "{file}"
            );
        }
    }
}

#[test]
fn a_word_without_room_is_named_and_nothing_is_written() {
    let folder = Folder::new();
    let run = folder
        .run("generate cat hippopotamus --size 8 -o p.txt")
        .ended(1);
    assert!(run.err.contains("hippopotamus; try --size 12") && !folder.path("p.txt").exists());
    let run = folder
        .run("generate cat hippopotamus --size 8 --fit --format json")
        .ended(0);
    assert!(
        run.json()["left_out"][0] == "hippopotamus" && run.err.contains("left out: hippopotamus")
    );
}

#[test]
fn bad_requests_are_refused() {
    Folder::new().run("generate").refused("no words");
    Folder::new()
        .run("generate puzzles/lists/space.txt")
        .refused("write --words");
    Folder::new()
        .run("generate cat -o cat.doc")
        .refused("no .doc format");
    Folder::new().run("genrate cat").refused("'generate'");
    Folder::new().run("generate cat --size 501").refused("500");
    Folder::new()
        .run("generate cat --shape blob")
        .refused("circle, cross");
    Folder::new()
        .run("generate cat --puzzles 2 --format svg")
        .refused("add -o FILE");
    Folder::new()
        .run("generate cat --format svg --font puzzles/heart.txt")
        .refused("not a TrueType");
}

#[test]
fn svg_keeps_text_as_text_and_the_key_has_a_loop_per_match() {
    let svg = Folder::new()
        .run(&format!(
            "{SPACE} --title \"<b>A & B\" --language es --format svg"
        ))
        .out;
    assert!(
        svg.contains(">&lt;b&gt;A &amp; B</text>")
            && svg.contains(">black hole<")
            && svg.contains("Nombre")
    );
    assert_eq!(
        Folder::new()
            .run("solve puzzles/seaside.txt --format svg")
            .out
            .matches("fill-opacity")
            .count(),
        20
    );
}

#[cfg(feature = "pdf")]
#[test]
fn a_book_repeats_byte_for_byte_with_a_key_for_each_puzzle() {
    let request =
        "generate --words puzzles/lists/pogoda.txt שלום --seed 1 --puzzles 3 --format pdf";
    let book = Folder::new().run(request).ended(0).out;
    assert!(book.starts_with("%PDF") && book.contains("/Count 6") && book.contains("/FontFile2"));
    assert!(book == Folder::new().run(request).out);
}

#[cfg(feature = "pdf")]
#[test]
fn a_letter_that_the_font_lacks_is_named() {
    let folder = Folder::new();
    // The advice names an installed font if there is one.
    let run = folder.run("generate cat --title 猫 -o p.pdf").ended(2);
    assert!(
        run.err.contains("\"猫\" (U+732B); ") && run.err.contains("--font"),
        "{run:?}"
    );
    assert!(!folder.path("p.pdf").exists());
}

#[test]
fn a_size_left_open_shrinks_to_fit_large_print() {
    let request = "generate --theme winter --large-print --seed 1 -f svg";
    assert!(Folder::new().run(request).ended(0).out.contains("Winter"));
    Folder::new()
        .run(&format!("{request} --size 22"))
        .refused("does not fit in large print");
}

#[test]
fn a_clue_gives_the_length_of_each_word() {
    let svg = Folder::new()
        .feed(
            "generate --words - -f svg",
            "cell wall: Stiff\nT-cell: Guard",
        )
        .out;
    assert!(
        svg.contains(">Stiff (4,4)<") && svg.contains(">Guard (5)<"),
        "{svg}"
    );
}

#[test]
fn puzzles_differ_by_their_letters_not_their_codes() {
    let run = Folder::new()
        .run("generate да --size 1x2 --puzzles 2 --seed 1")
        .ended(0);
    assert!(
        run.out.contains("д а") && run.out.contains("а д"),
        "{run:?}"
    );
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let run = Folder::new()
        .run("generate \"cat: a pet\" --title Pets --seed 1 -f csv")
        .ended(0);
    assert_eq!(
        run.err,
        "note: CSV cannot hold the title \"Pets\" or the clues; JSON can\n"
    );
    let run = Folder::new()
        .feed("convert -", "otterx\nqheron\n\notter\nwalrus")
        .ended(0);
    assert_eq!(run.err, "note: listed, but not in the grid: walrus\n");
}

#[test]
fn an_entry_with_no_letters_is_left_out_with_its_clue() {
    let run = Folder::new()
        .feed(
            "generate -w - -f json",
            "cat: a pet\n\"?\": a mark\ndog: a friend\n\"\": none",
        )
        .ended(0);
    let words = run.json()["words"].clone();
    assert!(
        words[0]["clue"] == "a pet"
            && words[1]["clue"] == "a friend"
            && words[2].is_null()
            && run.err.contains("a mark"),
        "{run:?}"
    );
}

#[test]
fn an_impossible_list_is_refused_with_its_cause() {
    let numbers = |range: std::ops::Range<usize>| {
        range
            .map(|number| format!("{number}\n"))
            .collect::<String>()
    };
    assert!(
        Folder::new()
            .feed("generate -w - --seed 1", numbers(10..100))
            .ended(1)
            .err
            .contains("so short")
    );
    assert!(
        Folder::new()
            .feed("generate -w - -s 20", numbers(10_000..20_000))
            .ended(1)
            .err
            .contains("and 9940 more; try a larger grid")
    );
}

const SHEET: &str = "generate -w list --list none --language de --no-accents -m Schön --seed 1";

fn with_a_list() -> Folder {
    Folder::new().with(
        "list",
        "[Teich]\nFun fact: Molche schwimmen.\nOtter\nKröte\nMolch\n",
    )
}

#[test]
fn convert_gives_the_same_sheet_again() {
    for flags in ["-d W,N", "--instructions Los", "--paths snake"] {
        let folder = with_a_list();
        let sheet = folder.run(&format!("{SHEET} {flags} -f svg")).ended(0).out;
        assert!(sheet.contains("Botschaft (6)"));
        for file in ["p.json", "p.html"] {
            folder.run(&format!("{SHEET} {flags} -o {file}")).ended(0);
            let again = folder.run(&format!("convert {file} -f svg")).ended(0);
            assert!(
                again.out == sheet && again.err.is_empty(),
                "{flags} {file}: {}",
                again.err
            );
        }
    }
}

#[test]
fn a_flag_overrules_what_a_file_says_of_its_sheet() {
    let folder = with_a_list();
    folder.run(&format!("{SHEET} -o p.json")).ended(0);
    let page = folder
        .run("convert p.json --language en --list words -f svg")
        .ended(0)
        .out;
    assert!(page.contains("a message (6)") && page.contains("Kröte") && page.contains("Molche"));
    let note = folder.run("convert p.json").ended(0).err;
    assert!(
        ["message", "Fun fact", "--language de", "--list none"]
            .iter()
            .all(|p| note.contains(p))
    );
}

#[test]
fn a_message_is_shown_only_while_the_leftover_letters_spell_it() {
    let folder = with_a_list().with("fewer", "Otter");
    folder.run(&format!("{SHEET} -s 6 -o p.json")).ended(0);
    assert!(
        folder
            .run("solve p.json -f svg")
            .ended(0)
            .out
            .contains("Lösung: Schön")
    );
    assert!(
        !folder
            .run("solve p.json Otter -f svg")
            .ended(0)
            .out
            .contains("Schön")
    );
    let run = folder.run("convert p.json -w fewer -f svg").ended(0);
    assert!(
        !run.out.contains("Botschaft") && run.err.contains("left out the message"),
        "{run:?}"
    );
}

#[test]
fn no_accents_keeps_letters_and_its_words_are_found() {
    for (word, language, wanted) in [
        ("montañés", "es", "montañes"),
        ("чайка", "ru", "чайка"),
        ("Größe", "de", "groesse"),
    ] {
        let (folder, size) = (Folder::new(), wanted.chars().count());
        let flags = format!("--no-accents --language {language} -d E -s 1x{size} -o p.json");
        folder.run(&format!("generate {word} {flags}")).ended(0);
        let solved = folder.run("solve p.json -f json").ended(0).json();
        let row = solved["grid"][0].as_array().unwrap();
        assert_eq!(
            row.iter()
                .map(|cell| cell.as_str().unwrap())
                .collect::<String>(),
            wanted
        );
    }
}

#[test]
fn a_clue_counts_the_cells_to_find_and_a_missing_clue_is_named() {
    let folder = Folder::new().with("de.txt", "Öl: Zum Braten\nHund: Er bellt\nmaus\n");
    let run = folder.run("generate -w de.txt --no-accents --language de --seed 1 -f svg");
    assert!(run.out.contains("Zum Braten (3)") && run.out.contains("Er bellt (4)"));
    assert!(run.err.contains("among the clues: maus"), "{}", run.err);
}

#[test]
fn rows_with_one_title_are_two_puzzles() {
    let folder = Folder::new().with("a.csv", "Pond,otter,newt\nPond,frog,toad\nWood,oak,ash\n");
    let run = folder.run("generate -w a.csv --by row --seed 1 -f json");
    assert_eq!(run.ended(0).out.lines().count(), 3);
}

#[test]
fn a_theme_in_another_language_is_pointed_out() {
    let folder = Folder::new();
    let run = folder.run("generate --theme ocean --language es --seed 1 -f json");
    assert!(run.err.contains("the words of ocean are in en"));
    let themes = folder.run("play --themes --language fr").out;
    assert_eq!(themes.lines().count(), 24);
}

#[test]
fn a_hebrew_header_is_no_word_and_a_hebrew_clue_runs_left() {
    let folder = Folder::new().with("he.csv", "מילה,רמז\nעץ,Tree באנגלית\nמים,שותים\n");
    let page = folder
        .run("generate -w he.csv --seed 1 -f html")
        .ended(0)
        .out;
    assert!(page.contains("dir=\"rtl\"><span class=\"clue\">Tree") && !page.contains("רמז"));
}

#[test]
fn large_print_finds_a_size_for_clues() {
    let folder = Folder::new().with("pets.txt", "cat: It purrs\ndog: It barks\n");
    let run = folder.run("generate -w pets.txt --large-print --seed 1 -f svg");
    assert!(run.ended(0).out.contains("It purrs (3)"));
}

#[test]
fn sums_and_greek_questions_are_printed_as_written() {
    let page = |list: &str| {
        let run = Folder::new().feed("generate -w - --seed 1 -f svg", list);
        run.out + &run.err
    };
    let sums = page("| Word | Clue |\n|---|---|\n| 12 | 2*3*2 |\n| -15 | 5 - 20 |\n");
    assert!(
        sums.contains(">2*3*2<") && sums.contains("only the digits of \"-15\""),
        "{sums}"
    );
    assert!(page("σκύλος: Ποιος γαβγίζει;\nγάτα: Ποια νιαουρίζει;\n").contains("γαβγίζει; (6)"));
    assert!(page("acteur/trice\nchat\n").contains("as separate words"));
}

#[test]
fn a_message_does_not_run_down_the_tip_of_a_shape() {
    let run =
        Folder::new().run("generate frog newt heron otter --shape fish -l easy -m Splash --seed 1");
    let letters: String = run.out.matches(char::is_alphabetic).collect();
    assert!(!letters.starts_with("splash"), "{}", run.out);
}
