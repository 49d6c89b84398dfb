//! Lists as people write them, with and without a grid to ask.

use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::WordSearch;
use crate::read::{List, Reader, Wishes};

/// The titles and entries between slashes, and the notes.
fn read(text: &str, grid: Option<&WordSearch>, wants_clues: bool) -> (String, Vec<String>) {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    reader.wishes.wants_clues = wants_clues;
    let lists = reader.lists(text.as_bytes(), grid).unwrap();
    (shown(&lists), reader.notes)
}

fn shown(lists: &[List]) -> String {
    let entries = lists.iter().flat_map(|list| {
        let entry = |(index, word): (usize, &str)| {
            list.words
                .clue(index)
                .map_or(word.into(), |clue| format!("{word}={clue}"))
        };
        list.title
            .iter()
            .map(|title| format!("[{title}]"))
            .chain(list.words.iter().enumerate().map(entry))
    });
    entries.collect::<Vec<_>>().join("/")
}

/// Each row is a file, its entries, and a part of each note but the one on a table.
#[track_caller]
fn check(grid: Option<&WordSearch>, wants_clues: bool, rows: &[(&str, &str, &[&str])]) {
    let wrong = rows.iter().filter_map(|(text, wanted, parts)| {
        let (entries, mut notes) = read(text, grid, wants_clues);
        notes.retain(|note| !note.contains("--columns"));
        let is_noted = notes.len() == parts.len()
            && notes
                .iter()
                .zip(*parts)
                .all(|(note, part)| note.contains(part));
        (entries != *wanted || !is_noted)
            .then(|| format!("{text:?}\n  gave {entries:?} {notes:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn grid() -> WordSearch {
    WordSearch::of("icecream qunixgcc vimwords tshirtqq")
}

#[test]
fn separators_and_markers_go_and_single_spaces_stay() {
    let rows = [
        "ice cream, T-shirt",
        "\"ice cream\";\"T-shirt\";;",
        "ice cream   T-shirt",
        "ice cream / T-shirt",
        "1. ice cream 2. T-shirt",
        "1)ice cream\t2)T-shirt",
        "- [ ] ice cream  • **T-shirt**",
        "'ice cream' | 'T-shirt'",
        "a. ice cream\nb. T-shirt",
        "a) ice cream b) T-shirt",
        "(i) ice cream\n(ii) T-shirt",
        "1-ice cream\n2-T-shirt",
        "1 - ice cream\n2 - T-shirt",
        "1: ice cream\n2: T-shirt",
        "#1 ice cream\n#2 T-shirt",
        "1,ice cream\n2,T-shirt",
        "\"1\",\"ice cream\"\n\"2\",\"T-shirt\"",
        "\"1. ice cream\"\n\"2. T-shirt\"",
        "1.\tice cream\n2.\tT-shirt",
        "> ice cream\n> T-shirt",
        "a.\tice cream\nb.\tT-shirt",
        "① ice cream\n②T-shirt",
        "１．ice cream\n２．T-shirt",
        "・ice cream\n–T-shirt",
        "«ice cream», ‘T-shirt’",
        "['ice cream', 'T-shirt']",
        "ice cream 1 1 E\nT-shirt 4 1 E",
    ];
    for grid in [None, Some(&grid())] {
        check(
            grid,
            false,
            &rows.map(|text| (text, "ice cream/T-shirt", &[][..])),
        );
    }
}

#[test]
fn the_grid_settles_what_is_an_entry() {
    check(
        Some(&grid()),
        false,
        &[
            (
                "ICE CREAM\nUNIX GCC VIM\nICE AGE",
                "ICE CREAM/UNIX/GCC/VIM/ICE AGE",
                &["separate"],
            ),
            (
                "unix vim\nwords ed awk",
                "unix/vim/words/ed/awk",
                &["unix vim", "words ed"],
            ),
            ("aa bb dd ff hh jj", "aa/bb/dd/ff/hh/jj", &[]),
            (
                "Word List\n3\n# tools\nunix\nWORDS\nThey run every which way.\nMore: vim\nAnswer Key\ngcc",
                "unix/WORDS/vim",
                &["They run", "Answer Key"],
            ),
            (
                "Words: unix, gcc, vim, and ice cream.",
                "unix/gcc/vim/ice cream",
                &[],
            ),
            (
                "unix: a system\nvim (3) - an editor\nPage 1 of 2\n\nSolution\ngcc",
                "unix=a system/vim=an editor",
                &["Page 1", "Solution"],
            ),
            ("1. **unix** 🐧\n2. ❤️ ice cream🍦", "unix/ice cream", &[]),
            ("1 unix\n2 vim (row 3, across)", "unix/vim", &[]),
            ("\"unix, gcc, vim, words\"", "unix/gcc/vim/words", &[]),
            (
                "Tools: unix, gcc\nFood: ice cream, pie",
                "unix/gcc/ice cream/pie",
                &[],
            ),
            ("Tools\nUNIX\nGCC\nVIM", "UNIX/GCC/VIM", &["Tools"]),
            ("--- MOTS CACHES ---\nunix", "unix", &[]),
            ("Find these 2 words\nunix\nvim", "unix/vim", &[]),
            (
                "UNIX:a system\nVIM:an editor\nEMACS:another",
                "UNIX=a system/VIM=an editor/EMACS=another",
                &[],
            ),
            (
                "1. A system: unix\n2. An editor: vim",
                "unix=A system/vim=An editor",
                &[],
            ),
            (
                "unix,a system\nvim,an editor",
                "unix=a system/vim=an editor",
                &[],
            ),
            (
                "a system\tunix\nan editor\tvim",
                "unix=a system/vim=an editor",
                &[],
            ),
            (
                "unix: a system    gcc: a compiler\nvim: an editor",
                "unix=a system/gcc=a compiler/vim=an editor",
                &[],
            ),
            ("unix found at 2,2 E\nvim found at 3,1 E", "unix/vim", &[]),
            ("word,row,col,direction\nunix,2,2,E", "unix", &[]),
            ("unix\nvim\nLevel: easy", "unix/vim", &["Level: easy"]),
            (
                "[10:32] Jo: unix\n[10:33] Jo: vim, gcc",
                "unix/vim/gcc",
                &["1 more"],
            ),
            ("Words: unix gcc vim", "unix/gcc/vim", &["separate"]),
            ("words: vim\nunix: a system", "words=vim/unix=a system", &[]),
            ("[ ] unix [ ] vim", "unix/vim", &[]),
            ("11-unix\n12-vim", "unix/vim", &[]),
            ("unix: up\nvim: 12", "unix=up/vim=12", &[]),
            ("editor (vim)\nunix (3)", "editor/unix", &["(vim)"]),
            (
                "unix,emacs\nvim,words\ngcc,perl",
                "unix/emacs/vim/words/gcc/perl",
                &[],
            ),
            ("unix\n10:32 PM\nvim\n1066", "unix/vim/1066", &["10:32"]),
        ],
    );
}

#[test]
fn with_no_grid_every_line_is_a_word_or_is_named() {
    check(
        None,
        false,
        &[
            (
                "question\nanswer key\nmade with love\nPuzzle 1",
                "question/answer key/made with love/Puzzle 1",
                &[],
            ),
            ("cat\nPlease learn these by Friday.", "cat", &["sentence"]),
            ("words\nletters", "letters", &["\"words\""]),
            ("2\nzebra\nemu", "zebra/emu", &["\"2\""]),
            ("1\n2\n3\n4\n5\n6", "1/2/3/4/5/6", &[]),
            (
                "3.14, \"Paris, \"\"Texas\"\"\"",
                "3.14/Paris, \"Texas\"",
                &["3.14"],
            ),
            ("sea lion - emu - yak", "sea lion/emu/yak", &[]),
            (
                "J. Smith\nK. Jones\n3-D\nApollo 11",
                "J. Smith/K. Jones/3-D/Apollo 11",
                &[],
            ),
            (
                "chien (m)\n(to) run\ncolo(u)r",
                "chien/run/colo(u)r",
                &["(m)"],
            ),
            (
                "Animals: cat, dog\nFruit: fig, pear",
                "Animals=cat, dog/Fruit=fig, pear",
                &[],
            ),
            (
                "# A book\n[Pets]\ncat\n\n[None]\n[Farm]\ncow, hen",
                "[Pets]/cat/[Farm]/cow/hen",
                &["None"],
            ),
            (
                "Pond\n\no t t e r\nh e r o n\n\notter\nheron",
                "[Pond]/otter/heron",
                &[],
            ),
            (
                "{\"tags\": [\"a\"], \"words\": [\"cat\", null, 1066]}",
                "cat/1066",
                &[],
            ),
            (
                "{\"title\": \"Pets\", \"words\": {\"dog\": \"barks\", \"cat\": \"purrs\"}}",
                "[Pets]/dog=barks/cat=purrs",
                &[],
            ),
            ("[\"cat\", \"dog\"]", "cat/dog", &[]),
            (
                r#"{"dog": "barks", "cat": "purrs"}"#,
                "dog=barks/cat=purrs",
                &[],
            ),
            (r#"[{"Question": "6 + 6", "Answer": 12}]"#, "12=6 + 6", &[]),
            (
                r#"{"pets": ["cat"], "fruit": ["fig", "pear"]}"#,
                "[pets]/cat/[fruit]/fig/pear",
                &[],
            ),
            (
                r#"{"words": ["cat"], "clues": ["purrs"]}"#,
                "cat",
                &["purrs"],
            ),
            ("o\tcat\no\tdog\no\then", "cat/dog/hen", &[]),
            ("3 pigs\n4 hens", "3 pigs/4 hens", &[]),
            ("10:30\n11:45", "10:30/11:45", &["digits", "digits"]),
            ("Term\ncat\ndog", "cat/dog", &["heading"]),
            ("Word: Clue\ncat: purrs", "cat=purrs", &[]),
            (
                "cat: a pet, small\ndog\nhen",
                "cat=a pet, small/dog/hen",
                &["its clue"],
            ),
        ],
    );
}

#[test]
fn clues_come_from_pairs_and_tables() {
    check(
        None,
        false,
        &[
            (
                "dog: perro, can\ncat = gato\nT-shirt - a top",
                "dog=perro, can/cat=gato/T-shirt=a top",
                &[],
            ),
            ("dog:perro\ncat:gato", "dog=perro/cat=gato", &[]),
            (
                "dog—perro\ncat- gato\nhen – ave",
                "dog=perro/cat=gato/hen=ave",
                &[],
            ),
            (
                "dog: perro; cat: gato; hen: ave",
                "dog=perro/cat=gato/hen=ave",
                &[],
            ),
            ("half: 1/2\nnoon: 12:00", "half=1/2/noon=12:00", &[]),
            ("7 x 8 = 56\n6 x 6 = 36", "56=7 x 8/36=6 x 6", &[]),
            ("56=7x8\n36=6x6", "56=7x8/36=6x6", &[]),
            (
                "Word,Clue\ncat,purrs\n\ndog\nhen,clucks",
                "cat=purrs/dog/hen=clucks",
                &[],
            ),
            (
                "\"dog: big, loud\"\n\"cat: sly\"",
                "dog=big, loud/cat=sly",
                &[],
            ),
            (
                "1914: War\n1915: Gas\n1916: Somme",
                "1914=War/1915=Gas/1916=Somme",
                &[],
            ),
            (
                "144 = 12 x 12\n999 = 1000 - 1",
                "144=12 x 12/999=1000 - 1",
                &[],
            ),
            (
                "No;Meaning;Word\n1;\"a\npet\";dog\n2;;cat\n3;none;",
                "dog=a pet/cat",
                &["none"],
            ),
            (
                "Pets,\n,\nName:,Date:\nWord,Clue\ndog,barks",
                "[Pets]/dog=barks",
                &["title", "Name:"],
            ),
            (
                "Unit 3 – Pets, big\t\t\n#\tTerm\tClue\n1\tdog\tbarks",
                "[Unit 3 – Pets, big]/dog=barks",
                &["title"],
            ),
            (
                "Question\tAnswer\nIt barks, loudly\tdog",
                "dog=It barks, loudly",
                &[],
            ),
            (
                "Word,Clue,Word,Clue\ncat,purrs,hen,clucks",
                "cat=purrs/hen=clucks",
                &[],
            ),
            (
                "Word,Clue\nfox,red, sly\nword,clue\nWord,Clue",
                "fox=red, sly/word=clue",
                &[],
            ),
            (
                "Word,Class,Clue\nfox,noun,sly\nrun,verb,go",
                "fox=sly/run=go",
                &[],
            ),
            (
                "Question,Answer\n12 x 12,144\n72 + 72,144\nThree quarters,3/4",
                "144=12 x 12/144/3/4=Three quarters",
                &["3/4", "72 + 72"],
            ),
            (
                "Word,Clue\n\"5\"\" nail\",\"say \"\"hi\"\"\"\ncat,\"open\ndog,barks",
                "5\" nail=say \"hi\"/cat=\"open/dog=barks",
                &[],
            ),
            ("dog\tperro\ncat\tgato", "dog/perro/cat/gato", &[]),
        ],
    );
    check(
        None,
        true,
        &[
            (
                "Pets\t\ndog\tperro\ncat\tgato",
                "[Pets]/dog=perro/cat=gato",
                &["title"],
            ),
            ("Spanish\tEnglish\nperro\tdog", "perro=dog", &[]),
            (
                "dog\tnoun\tbarks\ncat\tnoun\tpurrs",
                "dog=barks/cat=purrs",
                &[],
            ),
            ("dog,big, loud\ncat,small", "dog=big, loud/cat=small", &[]),
        ],
    );
}

fn wished(text: &str, wishes: Wishes) -> Result<String, String> {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    reader.wishes = wishes;
    reader
        .lists(text.as_bytes(), None)
        .map(|lists| shown(&lists))
        .map_err(|it| it.to_string())
}

const TABLE: &str = "No.,English,Spanish\n1,dog,perro\n2,hen,gallina";

#[test]
fn each_wish_replaces_one_field_of_the_guess() {
    for (text, columns, separator, has_header, wanted) in [
        (TABLE, "", "", None, "dog=perro/hen=gallina"),
        (TABLE, "3,2", "", None, "perro=dog/gallina=hen"),
        (TABLE, "SPANISH", "", None, "perro/gallina"),
        (TABLE, "all", "", None, "dog/perro/hen/gallina"),
        (TABLE, "2", "", Some(false), "English/dog/hen"),
        (
            r#"[{"en": "dog", "es": "perro"}]"#,
            "es,en",
            "",
            None,
            "perro=dog",
        ),
        ("pets\ndog\ncat", "", "", Some(true), "dog/cat"),
        (
            "fish is wet, and is cold\nhen is a bird",
            "",
            "is",
            None,
            "fish=wet, and is cold/hen=a bird",
        ),
        (
            "ready, steady\nLook, here it is now.",
            "",
            "none",
            None,
            "ready, steady/Look, here it is now.",
        ),
        (
            "dog perro\nhen gallina",
            "",
            "space",
            None,
            "dog/perro/hen/gallina",
        ),
        (
            "dog perro\nhen una gallina",
            "1,2",
            "space",
            None,
            "dog=perro/hen=una gallina",
        ),
        (
            "Fruit: fig, pear\nPets: cat, dog",
            "2",
            "",
            None,
            "fig/pear/cat/dog",
        ),
    ] {
        let (columns, separator) = (columns.parse().ok(), separator.parse().ok());
        let wishes = Wishes {
            columns,
            separator,
            has_header,
            ..Wishes::default()
        };
        assert_eq!(wished(text, wishes).as_deref(), Ok(wanted), "{text}");
    }
}

#[test]
fn a_column_that_is_not_there_is_refused_with_those_that_are() {
    let refusal = wished(
        TABLE,
        Wishes {
            columns: "French".parse().ok(),
            ..Wishes::default()
        },
    );
    let refusal = refusal.unwrap_err();
    assert!(
        refusal.starts_with("line 1: ") && refusal.contains("3 \"Spanish\""),
        "{refusal}"
    );
}

#[test]
fn one_note_says_what_was_read_from_a_table() {
    let note = "read 2 words from column 2 (English), clues from column 3 (Spanish): dog, hen; \
        --columns WORD,CLUE picks others";
    assert_eq!(read(TABLE, None, false).1, [note]);
}

#[test]
fn columns_are_judged_as_wholes() {
    for (text, wanted) in [
        (
            "dog,perro\ncat,gato\nhen,ave\nfox,zorro",
            "dog=perro/cat=gato/hen=ave/fox=zorro",
        ),
        (
            "a,b2,c\ncat,dog,hen\nowl,fox,elk",
            "a/b2/c/cat/dog/hen/owl/fox/elk",
        ),
        (
            "7,noun,cat,it is a pet\n9,verb,run,to go very fast",
            "cat=it is a pet/run=to go very fast",
        ),
        ("Thing,Size\ncat,30\ndog,70", "cat/dog"),
        ("30 x 4 = 120\n25 x 5 = 125", "120=30 x 4/125=25 x 5"),
        (
            "Front,Back\nWhat purrs and mews?,cat\nWhat barks?,dog",
            "cat=What purrs and mews?/dog=What barks?",
        ),
        (
            "english,inglés\nfrench,francés\ngreek,griego\nthai,tailandés",
            "english=inglés/french=francés/greek=griego/thai=tailandés",
        ),
        (
            "ice cream мороженое\ncat кот",
            "ice cream=мороженое/cat=кот",
        ),
        (
            "atom\na very small thing\norbit\na path, round\nion\na charged atom",
            "atom=a very small thing/orbit=a path, round/ion=a charged atom",
        ),
        (
            "atom: a very\n  small thing\nnote: a sound",
            "atom=a very small thing/note=a sound",
        ),
        (
            "otter,it swims;heron,it wades;",
            "otter=it swims/heron=it wades",
        ),
        (
            "Week 1\ncat: purrs\nWeek 2\ndog: barks",
            "[Week 1]/cat=purrs/dog=barks",
        ),
        ("big/large\nkm/h", "big/large/km/h"),
        (
            "TÍO/A\ntrabajador/ora\nfrancés/esa",
            "TÍO/trabajador/francés",
        ),
        ("Word,Clue", ""),
    ] {
        assert_eq!(read(text, None, false).0, wanted, "{text}");
    }
}

#[test]
fn markup_goes_only_where_the_format_has_it() {
    for (text, wanted) in [
        (
            "Clue,Word\n# of legs,eight\n> nine,ten\nThe <b> tag,bold",
            "eight=# of legs/ten=> nine/bold=The <b> tag",
        ),
        (
            "#separator:Pipe\n#html:true\n#deck column:1\nA|<b>vaca</b>|cow &amp;<br>calf",
            "vaca=cow & calf",
        ),
        (
            "# Fruit\n![A bowl](a.png)\n\n|#|Name|Hue|\n|-|-|-|\n|1|**fig**|a *dark* one|",
            "[Fruit]/fig=a dark one",
        ),
        (
            "atom\n: It is *small*\n\nion\n: It is charged",
            "atom=It is small/ion=It is charged",
        ),
        (
            "Name: ____\n\nDear parents,\nHere are the words.\n\ncat\ndog\n\nThe test is on Friday.",
            "cat/dog",
        ),
        (
            r#"{"pets": ["cat", "dog"], "fruit": ["fig"]}"#,
            "[pets]/cat/dog/[fruit]/fig",
        ),
        (
            "{\"id\": 7, \"term\": \"cat\"}\n{\"id\": 9, \"term\": \"dog\"}",
            "cat/dog",
        ),
    ] {
        assert_eq!(read(text, None, false).0, wanted, "{text}");
    }
}

#[test]
fn a_long_plain_list_is_the_same_with_and_without_its_fast_path() {
    let words: Vec<String> = (0..1500)
        .map(|number| format!("w{number}{}", "x".repeat(number % 9)))
        .collect();
    let text = format!("[Long]\ncat: purrs\n{}", words.join("\r\n"));
    let fast = read(&text, None, false).0;
    assert_eq!(fast, format!("[Long]/cat=purrs/{}", words.join("/")));
    assert_eq!(
        read(&(text + "\nice cream"), None, false).0,
        fast + "/ice cream"
    );
}

#[test]
fn every_piece_of_a_list_has_a_fate() {
    const PIECES: [&str; 30] = [
        "\n", "\n", "\n", "\n", "\n\n", ",", ", ", "\t", ";", ": ", " - ", "=", "|", "\"", " ",
        "  ", "1. ", "2 ", "- ", "# ", "[", "]", "(", ")", "**", "/", "Word", "Clue", "Note: ",
        ".",
    ];
    for seed in 0..3000 {
        let (mut random, mut text, mut names) = (Random::new(seed, 0), String::new(), Vec::new());
        for number in 0..random.below(14) {
            names.push(format!("q{}z", "k".repeat(number)));
            text += &names[number];
            (0..=random.below(2)).for_each(|_| text += random.pick(&PIECES));
        }
        let (progress, grid) = (Progress::default(), WordSearch::of("qkkkz qkzqz qkkzx"));
        let mut reader = Reader::new(None, &progress);
        reader.account = Some(Vec::new());
        let lists = reader
            .lists(text.as_bytes(), Some(&grid).filter(|_| seed % 2 == 0))
            .unwrap();
        let account = reader.account.unwrap().join("\n");
        assert!(
            names.iter().all(|name| account.contains(name)),
            "{text:?}\n{account}"
        );
        let mut words = lists.iter().flat_map(|list| list.words.iter());
        assert!(
            words.all(|word| account.contains(&format!("\tword\t{word}"))),
            "{text:?}"
        );
    }
}

#[test]
fn a_table_is_read_whatever_its_sign_or_its_short_cells() {
    let genders = "da,word,translation\nn,Buch,book\nm,Vogel,bird\nm,Zug,train\nf,Bahn,rail";
    let counted = "Gurt;strap;pas;1\nHagel;hail;grad;1\nHund;dog;pies;1";
    let answered = "Antwort;answer;Die Antwort ist gut.\nDom;cathedral;Der Dom ist alt.";
    check(
        None,
        false,
        &[
            (genders, "Buch=book/Vogel=bird/Zug=train/Bahn=rail", &[]),
            ("tree#drzewo\nred#czerwony", "tree=drzewo/red=czerwony", &[]),
            (
                "bad apple/////a rogue\nold hand/////an expert",
                "bad apple=a rogue/old hand=an expert",
                &[],
            ),
            (counted, "Gurt=strap/Hagel=hail/Hund=dog", &[]),
            (answered, "Antwort=answer/Dom=cathedral", &[]),
        ],
    );
}
