//! The whole reader: any mix of traits reads back, a damaged row is refused, and nothing panics.

use super::*;
use crate::base::random::Random;

const ROUNDS: u64 = 2000;
const ALPHABETS: [&str; 4] = [
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "abcdefghijklmnñopqrstuvwxyzé",
    "АБВГДЕЁЖЗИКЛМНОПРСТУФХЦЧШЩЮЯ",
    "日月水火木金土山川田人口手目耳足石竹米雨花草虫犬",
];

fn read(bytes: &[u8]) -> (Result<Puzzle, ReadError>, Vec<String>) {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    (
        reader.puzzle(bytes).map(|reading| reading.puzzle),
        reader.notes,
    )
}

/// The grid and the words on one line, or the refusal.
fn summary(text: &str) -> String {
    match read(text.as_bytes()).0 {
        Ok(puzzle) => format!(
            "{} / {}",
            puzzle.grid.packed(),
            puzzle.words.iter().collect::<Vec<_>>().join(",")
        ),
        Err(error) => error.to_string(),
    }
}

struct Sample {
    rows: Vec<Vec<String>>,
    cols: usize,
    words: Vec<String>,
}

/// A grid, perhaps with its corners cut off, and some different words from its middle rows.
fn sample(random: &mut Random, may_have_holes: bool) -> Sample {
    let letters: Vec<char> = random.pick(&ALPHABETS).chars().collect();
    let (height, width) = (7 + random.below(8), 7 + random.below(8));
    let cut = if may_have_holes && random.below(4) == 0 {
        2
    } else {
        0
    };
    let mut cell = |row: usize, col: usize| {
        let is_hole = row.min(height - 1 - row) + col.min(width - 1 - col) < cut;
        if is_hole {
            String::new()
        } else {
            random.pick(&letters).into()
        }
    };
    let rows: Vec<Vec<String>> = (0..height)
        .map(|row| (0..width).map(|col| cell(row, col)).collect())
        .collect();
    let mut words: Vec<String> = (2..height - 2)
        .map(|row| rows[row][random.below(2)..][..4 + random.below(3)].concat())
        .collect();
    words.truncate(2 + random.below(6));
    Sample {
        rows,
        cols: width,
        words,
    }
}

fn grid_lines(rows: &[Vec<String>], random: &mut Random) -> Vec<String> {
    let separator = random.pick(&[
        "", "", " ", " ", "  ", "\u{A0}", "\t", ",", ", ", ";", "|", " | ",
    ]);
    let is_delimited = separator.contains(['\t', ',', ';', '|']);
    let is_wide = rows[2][0].chars().all(|c| c > '\u{3000}');
    let blank = if is_delimited {
        ""
    } else if is_wide {
        "  "
    } else {
        " "
    };
    let hole = random.pick(&[blank, blank, ".", "-", "_"]);
    let quote = if is_delimited && random.below(4) == 0 {
        "\""
    } else {
        ""
    };
    let has_holes = rows.iter().flatten().any(String::is_empty);
    let frame = if has_holes && is_delimited {
        9
    } else {
        random.below(10)
    };
    let frame = if frame >= 4 && (has_holes || !quote.is_empty()) {
        9
    } else {
        frame
    };
    let (indent, trailer) = (
        random.pick(&["", "", "   "]),
        random.pick(&["", "", separator]),
    );
    let mut lines: Vec<String> = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let cells = row.iter().map(|cell| {
            format!(
                "{quote}{}{quote}",
                if cell.is_empty() { hole } else { cell }
            )
        });
        let cells: Vec<String> = cells.collect();
        let row = cells.join(separator);
        lines.push(match frame {
            0 => format!("│ {row} │"),
            1 => format!(
                "{number:>2}{}{row}",
                if is_delimited { separator } else { "  " }
            ),
            4 => format!("| {} |", cells.join(" | ")),
            5 => format!("  ['{}'],", cells.join("', '")),
            _ => format!("{indent}{row}{trailer}"),
        });
        if frame == 4 && number == 1 {
            lines.push("|:--".repeat(cells.len()) + "|");
        }
        if frame == 2 && !has_holes && (number < rows.len() || separator.is_empty()) {
            lines.push(String::new());
        }
    }
    let columns = (1..=rows[0].len())
        .map(|col| (col % 10).to_string())
        .collect::<Vec<_>>();
    match frame {
        0 => [vec!["┌────┐".into()], lines, vec!["└────┘".into()]].concat(),
        1 if random.below(2) == 0 => {
            [vec![format!("    {}", columns.join(separator))], lines].concat()
        }
        3 => [vec!["```".into()], lines, vec!["```".into()]].concat(),
        _ => lines,
    }
}

fn list_lines(words: &[String], random: &mut Random) -> Vec<String> {
    let numbered = words.iter().zip(1..);
    match random.below(12) {
        0 => vec![words.join(random.pick(&[", ", ";", "\t", "   ", " "]))],
        1 => words.iter().map(|word| format!("- {word}")).collect(),
        2 => numbered
            .map(|(word, number)| format!("{number}. {word}"))
            .collect(),
        4 => words
            .iter()
            .map(|word| format!("- **{word}** (across)"))
            .collect(),
        5 => words
            .iter()
            .map(|word| format!("{word}: what it means"))
            .collect(),
        6 => vec![format!("**Word Bank:** {}", words.join(" • "))],
        7 => words
            .iter()
            .map(|word| format!("<li>\"{word}\"</li>"))
            .collect(),
        3 => words.chunks(2).map(|pair| pair.join("    ")).collect(),
        _ => words.to_vec(),
    }
}

/// The sample in a random mix of traits.
fn written(sample: &Sample, random: &mut Random) -> String {
    let (rows, cols, count) = (sample.rows.len(), sample.cols, sample.words.len());
    let title = random.pick(&[
        "",
        "",
        "A Day at the Beach\n",
        "WORD SEARCH\n\n",
        "# Week 3\n\nFind all of the words.\n",
    ]);
    let sizes = [
        format!("{rows} {cols}\n"),
        format!("{cols}x{rows}\n"),
        format!("{rows}\n{cols}\n"),
        format!("1\n\n{rows},{cols}\n"),
        format!("{rows} {cols} {count}\n"),
    ];
    let size = sizes.get(random.below(10)).cloned().unwrap_or_default();
    let (grid, list) = (
        grid_lines(&sample.rows, random).join("\n"),
        list_lines(&sample.words, random).join("\n"),
    );
    let is_rectangle = sample
        .rows
        .iter()
        .all(|row| row.len() == cols && !row.contains(&String::new()));
    let text = match random.below(8) {
        2 if is_rectangle => {
            let mut words = sample.words.iter();
            let gap = random.pick(&["    ", "\t\t"]);
            let beside = |line: &str| {
                let is_row = line.contains(char::is_alphabetic);
                is_row
                    .then(|| words.next())
                    .flatten()
                    .map_or(line.into(), |word| format!("{line}{gap}{word}"))
            };
            format!(
                "{title}{size}{}",
                grid.lines().map(beside).collect::<Vec<_>>().join("\n")
            )
        }
        3 if is_rectangle && !size.is_empty() && !size.contains('x') => {
            let letters = sample.rows.concat();
            let lines = letters
                .chunks(random.pick(&[1, 5, 40, 1000]))
                .map(|line| line.concat());
            format!(
                "{title}{size}{}\n\n{list}",
                lines.collect::<Vec<_>>().join("\n")
            )
        }
        0 => format!(
            "{title}{list}\n{}{size}{grid}",
            random.pick(&["\n", "---\n", ""])
        ),
        1 => format!("{title}{size}Words:\n{list}\n\n{grid}"),
        _ => {
            let between = random
                .pick(&[
                    "",
                    "\n",
                    "\n\n",
                    "=====\n",
                    "Words to find:\n",
                    "\nWord List\n",
                    &format!("{count}\n"),
                ])
                .to_owned();
            format!(
                "{title}{size}{grid}\n{between}{list}{}",
                random.pick(&["", "\n", "\n\nAnswer Key: none"])
            )
        }
    };
    text.replace('\n', random.pick(&["\n", "\n", "\r\n", "\r", " \n"]))
}

fn encoded(text: &str, random: &mut Random) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match random.below(6) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.into_bytes(),
        2 => unicode_normalization::UnicodeNormalization::nfd(text)
            .collect::<String>()
            .into_bytes(),
        _ => text.into(),
    }
}

#[test]
fn any_mix_of_traits_reads_back() {
    for seed in 0..ROUNDS {
        let mut random = Random::new(seed, 0);
        let sample = sample(&mut random, true);
        let text = written(&sample, &mut random);
        let packed = |row: &Vec<String>| {
            row.iter()
                .map(|cell| if cell.is_empty() { "." } else { cell })
                .collect::<String>()
        };
        let grid = sample
            .rows
            .iter()
            .map(packed)
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        let key = |word: &str| crate::text::CaseRules::Standard.key(word);
        let found = read(&encoded(&text, &mut random))
            .0
            .map(|puzzle| (puzzle.grid.packed(), puzzle.words.iter().map(key).collect()));
        let wanted: (String, Vec<String>) =
            (grid, sample.words.iter().map(|word| key(word)).collect());
        assert_eq!(
            found.map_err(|error| error.to_string()),
            Ok(wanted),
            "seed {seed}: {text:?}"
        );
    }
}

#[test]
fn a_damaged_row_is_refused() {
    for seed in 0..ROUNDS {
        let mut random = Random::new(seed, 1);
        let mut sample = sample(&mut random, false);
        sample.words = (0..4)
            .map(|n| {
                sample.rows[2..6]
                    .iter()
                    .map(|row| row[n].as_str())
                    .collect()
            })
            .collect();
        let row = random.below(sample.rows.len());
        let (row, change) = (&mut sample.rows[row], 1 + random.below(2));
        let width = if random.below(2) == 0 {
            row.len() + change
        } else {
            row.len() - change
        };
        row.resize(width, row[0].clone());
        let text = written(&sample, &mut random);
        let refusal = summary(&text);
        let is_named = refusal.contains("line ") && refusal.contains(&format!(" {width} letters"));
        assert!(
            is_named,
            "seed {seed}:
{text}
{refusal}"
        );
    }
}

#[test]
fn arbitrary_bytes_never_panic() {
    let pieces: Vec<&str> =
        "a,B,ñ,\u{301},日,1,2,3,0, ,  ,\t,\n,\n,\n,\r,;,|,.,-,#,\",:,x,{,[,],\x1b,│,words"
            .split(',')
            .chain([","])
            .collect();
    for seed in 0..ROUNDS * 4 {
        let mut random = Random::new(seed, 2);
        let few: Vec<&str> = (0..4).map(|_| random.pick(&pieces)).chain(["\n"]).collect();
        let mut bytes = match seed % 2 {
            0 => (0..random.below(60))
                .flat_map(|_| random.pick(&few).bytes())
                .collect(),
            _ => written(&sample(&mut random, true), &mut random).into_bytes(),
        };
        for _ in 0..random.below(4) {
            let at = random.below(bytes.len() + 1);
            let end = bytes.len().min(at + random.below(20));
            bytes.splice(
                at..end,
                random
                    .pick(&pieces)
                    .bytes()
                    .chain((seed % 16 == 0).then_some(random.below(256) as u8)),
            );
        }
        if let Ok(Puzzle { grid, .. }) = read(&bytes).0 {
            assert!(
                grid.area() > 0
                    && (0..grid.rows).all(|row| grid.low_bytes().row(row).len() == grid.cols),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn tricky_files_read_as_a_person_would() {
    for (text, wanted) in [
        ("2 3 1\n4 5 6\n7 8 9", "231 456 789 / "),
        ("2 2\n1 2\n3 4\n\n12", "12 34 / 12"),
        (
            "3\ncat\ndog\nhen\n\ncatxz\ndogqy\nhenkw",
            "catxz dogqy henkw / cat,dog,hen",
        ),
        ("1 4\nc a t s\ncat", "cats / cat"),
        ("3 1\nñ\nu\ns", "ñ u s / "),
        ("Pets\nCATS\nDOGQ\nXYZW", "cats dogq xyzw / "),
        ("a b c\n  d e f\n  g h i", "abc def ghi / "),
        (
            "abcd\nfghi\n4 5\n  xy\n qrs\nabcde\nfghij",
            "..xy. .qrs. abcde fghij / abcd,fghi",
        ),
        ("CATS\nDOGQ\nXYZW\nlion\ncat", "cats dogq xyzw / lion,cat"),
        ("CA T S\nD O G Q\nX Y Z W", "cats dogq xyzw / "),
        ("c a t\nx y z\n\nC A T\n. . Q\n\ncat", "cat xyz / cat"),
        ("```json\n{\"grid\": [\"ab\"]}\n```", "ab / "),
        (
            "abcdefghijkl\n\nmnopqrstuvwx\n\nzyzyzyzyzyzy\n\nWords:\nabcdef  ghi\nmnopqr  stu\nzyzyzy",
            "abcdefghijkl mnopqrstuvwx zyzyzyzyzyzy / abcdef,ghi,mnopqr,stu,zyzyzy",
        ),
        ("|a|\nb|c|d\n|e|", ".a. bcd .e. / "),
        ("[\"ab\", \"cd\"]", "ab cd / "),
        ("Qu i t e\na n o r\ny d g e", "quite anor ydge / "),
        ("W z b\nl i a\no h n", "wzb lia ohn / "),
        ("Wzbk\nliaq\nohnu", "wzbk liaq ohnu / "),
        ("> C A T\n> X Y Z\n>\n> cat", "cat xyz / cat"),
        (
            "C A T S cat\nD O G Q dog\nH E N W hen",
            "cats dogq henw / cat,dog,hen",
        ),
        (
            "CATS cat\nDOGQ dog\nHENW hen",
            "cats dogq henw / cat,dog,hen",
        ),
        ("CATS cats\nDOGQ dog\nHENW", "cats dogq henw / cats,dog"),
        (
            "C A T\nD O G\n\nCAT  1 1 e\nDOG  2 1 e\nGOD  2 3 w",
            "cat dog / CAT,DOG,GOD",
        ),
        (
            "PUZZLE\nCATXYQ\nDOGXYQ\nPUZZLE",
            "puzzle catxyq dogxyq puzzle / ",
        ),
        ("Qu,A,T\nIJ,O,G\nX,Y,Z\n\nquat", "quat ijog xyz / quat"),
        ("1,1\n2,3\n4,5\n\n13", "11 23 45 / 13"),
        ("Sea Lion Day\n\ns e a x\nl i o n", "seax lion / "),
        (
            "cats   c a t s\ndog    d o g q\n       x y z w",
            "cats dogq xyzw / cats,dog",
        ),
        ("  A B C\n1 x y z\n2 c a t", "xyz cat / "),
        ("  1 2 3\nA x y z\nB c a t", "xyz cat / "),
        (
            "WORD SEARCH\n   CATS\n   DOGQ\n   XYZW",
            "cats dogq xyzw / ",
        ),
        (
            "ABCDE\nFGHIJ\n CAT\n  X\n\nemu",
            "abcde fghij .cat. ..x.. / emu",
        ),
        ("**C** **A** **T**\nx y z", "cat xyz / "),
        ("[['a', 'b'],\n ['c', 'd']]", "ab cd / "),
        (
            "c a t s    cats\nd o g q    dog\nx y z w",
            "cats dogq xyzw / cats,dog",
        ),
        (
            "  a\n bcd\nefghi\n jkl\nefgh\nbcd",
            "..a.. .bcd. efghi .jkl. / efgh,bcd",
        ),
    ] {
        assert_eq!(summary(text), wanted, "{text}");
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, wanted) in [
        (" \n\n", "empty"),
        ("cat\ndog\nelephant\ngiraffe", "no grid"),
        (
            "Venus\nSaturn\nUranus\nNeptune\ncomet",
            "looks like a word list",
        ),
        (
            "Quo A T S\nD O G Q\nX Y Z W",
            "line 1: this row has 6 letters",
        ),
        ("0 0", "line 1: a grid has at least one row"),
        (
            "3 3",
            "line 1: the size line promises 3 rows, but the grid has 0",
        ),
        (
            "5 5\nabc\ndef",
            "line 1: the size line says 5x5, but the grid is 2x3",
        ),
        (
            "2 4\nabcd\nefg",
            "line 3: this row has 3 letters, but the grid's rows have 4",
        ),
        (
            "5\n4\nabcd\nefgh\nijkl\nmnop\nzqz",
            "line 7: this row has 3 letters",
        ),
        ("2 3\na,b,c,\nd,e,", "line 3: this row has 2 letters"),
        ("ab\x1bc\ndefg", "line 1: a cell holds a control character"),
        (
            "a b c\ndef\ng h i\nj k l",
            "line 2: this row's 3 letters are not set out like",
        ),
        (
            "{\"grid\": [\"ab\", \"c\"]}",
            "row 2 of the JSON grid has 1 cell",
        ),
        ("{\"version\": 3, \"grid\": 1}", "newer"),
        (&format!("{{\"grid\": [{}]}}", "[".repeat(100_000)), "JSON"),
    ] {
        assert!(summary(text).contains(wanted), "{}", summary(text));
    }
}

#[test]
fn each_choice_gets_a_note() {
    for (text, wanted) in [
        (&b"3 2\nab1\ncd2"[..], "columns first"),
        (b"ni\xF1o\nabcd", "Windows-1252"),
        (b"a b\nc d\n\ne f\ng h", "more than one grid"),
        (b"abcdefghi", "rows of 3"),
        (
            b"q r s t\n\na b c d\ne f g h",
            "line 1: this looks like a row",
        ),
        (b"qrst\na b c d\ne f g h", "line 1: this looks like a row"),
        (
            b"abcdefg\nhijklmn\nzq\n\nabc",
            "line 3: this looks like a row",
        ),
        ("ABCD\nEFGH\nСQRS".as_bytes(), "look-alike"),
        (b"Pets\nemu\n\na b\nc d", "line 2: left out \"emu\""),
        (b"a b    c d\ne f    g h", "two grids"),
        (b"abcd\n efgh\n ijkl\nmnop", "read as a shape"),
    ] {
        let notes = read(text).1;
        assert!(notes.len() == 1 && notes[0].contains(wanted), "{notes:?}");
    }
}

#[test]
fn a_second_large_grid_is_no_list() {
    let mut random = Random::new(0, 3);
    let mut grid = || {
        let row = |_| {
            (0..50)
                .map(|_| random.pick(&['b', 'c', 'd', 'f']))
                .chain(['\n'])
                .collect::<String>()
        };
        (0..100).map(row).collect::<String>()
    };
    let (puzzle, notes) = read(format!("100 50\n{}\n100 50\n{}", grid(), grid()).as_bytes());
    assert_eq!(puzzle.unwrap().words.len(), 0);
    assert!(notes[0].contains("more than one grid"));
}

#[test]
fn the_account_has_every_part_in_order() {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    reader.account = Some(Vec::new());
    let text = "Pond\n\n  1 2 3 4 5\n1 o t t e r\n2 h e r o n\n\nWords:\n1. otter (m): it swims\nwww.example.com";
    reader.puzzle(text.as_bytes()).unwrap();
    let wanted = "1|title|Pond/3|left out (numbering)|1 2 3 4 5/4|left out (numbering)|1/4|row|o t t e r/\
        5|left out (numbering)|2/5|row|h e r o n/7|heading|Words:/8|left out (numbering)|1./8|word|otter/\
        8|left out (a remark)|(m)/8|clue|it swims/9|left out (a page number, credit or web address)|www.example.com";
    assert_eq!(
        reader
            .account
            .unwrap()
            .join("/")
            .replace('\t', "|")
            .replace("line ", ""),
        wanted
    );
}

#[test]
fn what_no_rule_claims_gets_a_note() {
    let (sheet, mut ledger) = (Sheet::of("cat dog\nhen"), ledger::Ledger::default());
    ledger.claim(
        ledger::Span {
            lines: 0..1,
            bytes: 0..3,
        },
        fate::Fate::Word,
    );
    let notes = Settled::new(&sheet, ledger).notes();
    assert_eq!(
        notes,
        [
            "line 1: left out \"dog\" (not understood)",
            "line 2: left out \"hen\" (not understood)"
        ]
    );
}

#[test]
fn an_indented_quotation_is_no_column() {
    assert_eq!(
        summary(" > c a t\n > d o g\n >\n > cat"),
        summary("c a t\nd o g\n\ncat")
    );
}

#[test]
fn a_hidden_word_above_the_grid_is_named_if_it_is_left_out() {
    let (_, notes) = read(b"Zoo\nLevel: easy\nBonus: lion\n\nl i o n\nb e a r\n\nbear");
    assert!(
        matches!(&notes[..], [note] if note.contains("Bonus: lion")),
        "{notes:?}"
    );
}

#[test]
fn json_that_is_too_deep_is_not_called_damaged() {
    let nested = |depth: usize| {
        let words = format!("{}\"cat\"{}", "[".repeat(depth), "]".repeat(depth));
        summary(&format!(r#"{{"grid": ["CAT", "DOG"], "words": {words}}}"#))
    };
    assert!(nested(127).ends_with("/ cat"));
    assert!(nested(128).starts_with("the JSON is nested too deeply"));
}
