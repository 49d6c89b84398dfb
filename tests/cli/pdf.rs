//! Reading PDFs: small ones that are built by hand, and our own.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::support::{Folder, Run};

const ROWS: [&str; 5] = ["OTTERX", "WHERON", "IMINKZ", "NEWTQJ", "VTOADI"];
const WORDS: [&str; 4] = ["otter", "heron", "mink", "newt"];
const RESOURCES: &str = "/Resources<</ExtGState<</Thin<</ca 0.3>>>>/Font<<\
    /F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>\
    /Han<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<<\
    /Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light\
    /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>>>>>";

/// Each page is its own entries, its stream's entries and its stream. `STREAM` names the last.
fn file(pages: &[(&str, &str, &[u8])]) -> Vec<u8> {
    let kids: String = (0..pages.len())
        .map(|page| format!("{} 0 R ", 3 + 2 * page))
        .collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()).into(),
    ];
    for (entries, packing, stream) in pages {
        let page = format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{RESOURCES}/Contents STREAM{entries}>>"
        );
        objects.push(
            page.replace("STREAM", &format!("{} 0 R", objects.len() + 2))
                .into(),
        );
        let head = format!("<</Length {}{packing}>>\nstream\n", stream.len());
        objects.push([head.as_bytes(), stream, b"\nendstream"].concat());
    }
    let (mut bytes, count) = (b"%PDF-1.4\n".to_vec(), objects.len() + 1);
    let mut index = format!("xref\n0 {count}\n0000000000 65535 f \n");
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", bytes.len());
        bytes.extend(
            [
                format!("{number} 0 obj\n").as_bytes(),
                object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    let end = format!(
        "trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n",
        bytes.len()
    );
    [bytes, index.into(), end.into()].concat()
}

fn text(x: usize, y: usize, text: &str) -> String {
    format!("BT /F 12 Tf {x} {y} Td ({text}) Tj ET\n")
}

/// Letters 20 points apart. A space is a hole.
fn grid(x: usize, y: usize, rows: &[&str]) -> String {
    let cells = rows.iter().enumerate().flat_map(|(row, letters)| {
        let cell = move |(col, c): (usize, char)| text(x + 20 * col, y - 20 * row, &c.to_string());
        letters.chars().enumerate().map(cell)
    });
    cells.collect()
}

fn list(x: usize, y: usize, words: &[&str]) -> String {
    words
        .iter()
        .enumerate()
        .map(|(line, word)| text(x, y - 18 * line, word))
        .collect()
}

/// The list ends at a height of 496.
fn pond() -> String {
    grid(60, 700, &ROWS) + &list(60, 550, &WORDS)
}

fn converted(entries: &str, drawing: &str) -> Run {
    Folder::new().feed(
        "convert - -f json",
        file(&[(entries, "", drawing.as_bytes())]),
    )
}

fn rows(run: &Run) -> Vec<String> {
    let grid: Vec<Vec<Option<String>>> = serde_json::from_value(run.json()["grid"].take()).unwrap();
    let row = |row: &Vec<Option<String>>| -> String {
        row.iter()
            .map(|cell| cell.as_deref().unwrap_or(" ").to_uppercase())
            .collect()
    };
    grid.iter().map(row).collect()
}

fn words(run: &Run) -> Vec<String> {
    let word = |entry: &serde_json::Value| entry["word"].as_str().unwrap().into();
    run.json()["words"]
        .as_array()
        .unwrap()
        .iter()
        .map(word)
        .collect()
}

#[track_caller]
fn is_the_pond(entries: &str, drawing: &str) -> Run {
    let run = converted(entries, drawing).ended(0);
    assert_eq!(rows(&run), ROWS, "{drawing}");
    assert_eq!(words(&run), WORDS, "{drawing}");
    run
}

#[test]
fn what_is_out_of_sight_is_not_read() {
    let toad = text(60, 478, "toad");
    assert_eq!(
        words(&converted("", &(pond() + &toad))).last().unwrap(),
        "toad"
    );
    is_the_pond("/CropBox[0 490 600 800]", &(pond() + &toad));
    for unseen in [
        format!("0 490 600 310 re W n {toad}"),
        format!("1 g {toad}"),
        format!("3 Tr {toad}"),
        format!("{toad} 1 g 50 470 100 22 re f"),
        format!("1 g {}", grid(60, 600, &["ABCDEF"])),
    ] {
        is_the_pond("", &(pond() + &unseen));
    }
}

#[test]
fn white_on_black_and_a_pale_puzzle_are_read() {
    is_the_pond("", &format!("40 480 200 240 re f 1 g {}", pond()));
    is_the_pond("", &format!("0.8 g {}", pond()));
    let found = grid(60, 700, &ROWS[..2]) + &list(60, 550, &WORDS);
    is_the_pond("", &format!("{found} 0.8 g {}", grid(60, 660, &ROWS[2..])));
    is_the_pond(
        "",
        &format!("{} 0.8 g {}", grid(60, 700, &ROWS), list(60, 550, &WORDS)),
    );
}

#[test]
fn a_watermark_is_not_read() {
    for mark in [
        format!("0.85 g {}", text(70, 660, "www.example.org")),
        format!("0.85 g {}", grid(70, 660, &["COPY"])),
        format!("/Thin gs {}", text(62, 532, "toad")),
        "BT /F 12 Tf 0.8 0.6 -0.6 0.8 60 478 Tm (toad) Tj ET".into(),
        "BT /F 70 Tf 50 640 Td (DRAFT) Tj ET".into(),
    ] {
        assert!(is_the_pond("", &(pond() + &mark)).json()["title"].is_null());
    }
}

#[test]
fn a_turned_page_is_read() {
    let sideways = format!("0 1 -1 0 800 0 cm {}", pond());
    is_the_pond("/Rotate 90", &sideways);
    is_the_pond("", &sideways);
    is_the_pond("/Rotate 180", &pond());
}

#[test]
fn rows_may_be_typed_with_spaces() {
    let spaced = ROWS.map(|row| row.chars().flat_map(|c| [c, ' ']).collect::<String>());
    let spaced = spaced.each_ref().map(String::as_str);
    is_the_pond("", &(list(60, 700, &spaced) + &list(60, 550, &WORDS)));
}

#[test]
fn wide_letters_of_a_tight_grid_stay_apart() {
    let wanted = ["WIWW", "CATS", "WMOW", "HENS"];
    let cell = |(index, c): (usize, char)| {
        text(
            60 + 13 * (index % 4),
            700 - 15 * (index / 4),
            &c.to_string(),
        )
    };
    let cells: String = wanted.concat().chars().enumerate().map(cell).collect();
    assert_eq!(rows(&converted("", &cells)), wanted);
}

#[test]
fn rulers_and_a_list_in_step_are_no_cells() {
    let beside: String = (0..4)
        .map(|row| text(185, 700 - 20 * row, WORDS[row]))
        .collect();
    is_the_pond("", &(grid(60, 700, &ROWS) + &beside));
    for top in ["123456", "ABCDEF"] {
        let rulers = grid(60, 720, &[top]) + &grid(40, 700, &["1", "2", "3", "4", "5"]);
        is_the_pond("", &(pond() + &rulers));
    }
}

#[test]
fn shapes_digits_and_small_grids_are_read() {
    for wanted in [
        &["  A  ", " BCD ", "EFGHI", "  J  ", "  K  "][..],
        &["CAT DOG", "HEN PIG", "       ", "COW RAM", "EWE ELK"],
        &["123", "456", "789"],
        &["ox", "me"],
    ] {
        let run = converted("", &grid(60, 700, wanted)).ended(0);
        assert_eq!(
            rows(&run),
            wanted
                .iter()
                .map(|row| row.to_uppercase())
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn the_first_of_two_puzzles_keeps_only_its_own_list() {
    let other = ["TOADAB", "CDEFGH", "IJKLMN", "OPQRST", "UVWXYZ"];
    for (x, y) in [(260, 700), (60, 440)] {
        let second = grid(x, y, &other) + &list(x, y - 150, &["toad", "frog", "pike"]);
        assert!(
            is_the_pond("", &(second + &pond()))
                .err
                .contains("more than one grid")
        );
    }
}

#[test]
fn letters_out_of_step_get_a_note() {
    let run = is_the_pond("", &(pond() + &grid(70, 600, &["QRSTU"])));
    assert!(
        run.err.contains("Q R S T U") && run.err.contains("row or column"),
        "{run:?}"
    );
}

#[test]
fn prose_and_a_list_are_no_grid() {
    let prose = [
        "I am a cat, or so it is",
        "A dog is on to me, as",
        "I go up to it in a box",
    ];
    let lettered = grid(40, 700, &["a", "b", "c"]) + &grid(140, 700, &["d", "e", "f"]);
    let columns = list(60, 700, &["cat", "ox", "hen"]) + &list(160, 700, &["ewe", "pig", "ai"]);
    for drawing in [list(60, 700, &prose), lettered + &columns] {
        converted("", &drawing).refused("found no grid");
    }
}

#[test]
fn a_grid_past_the_pages_searched_is_found_with_page() {
    let last = pond();
    let mut pages: Vec<(&str, &str, &[u8])> = vec![("", "", b""); 200];
    pages.push(("", "", last.as_bytes()));
    let book = file(&pages);
    let read = |flags: &str| Folder::new().feed(&format!("convert - -f json {flags}"), &book);
    read("").refused(
        "first 200 of the PDF's 201 pages; if it is on a later one, name that page with --page",
    );
    assert_eq!(rows(&read("--page 201")), rows(&converted("", &last)));
}

#[test]
fn a_page_is_chosen() {
    let (first, second) = (pond(), grid(60, 700, &["CAT", "HEN", "PIG"]));
    let book = file(&[("", "", first.as_bytes()), ("", "", second.as_bytes())]);
    let read = |flags: &str| Folder::new().feed(&format!("convert - -f json {flags}"), &book);
    assert_eq!(rows(&read("")), ROWS);
    assert_eq!(rows(&read("--page 2")), ["CAT", "HEN", "PIG"]);
    read("--page 3").refused("no page 3");
}

#[test]
fn a_predefined_chinese_encoding_is_text() {
    let wanted = ["熊猫山", "水老虎", "大象天"];
    let cells = wanted
        .concat()
        .chars()
        .enumerate()
        .fold(String::new(), |all, (index, c)| {
            let (x, y) = (60 + 20 * (index % 3), 700 - 20 * (index / 3));
            all + &format!("BT /Han 12 Tf {x} {y} Td <{:04X}> Tj ET\n", u32::from(c))
        });
    assert_eq!(rows(&converted("", &cells)), wanted);
}

#[test]
fn actual_text_stands_for_its_glyphs() {
    let cell = format!(
        "/Span<</ActualText<FEFF0915093F>>>BDC {} EMC ",
        text(60, 700, "fk")
    );
    let run = converted("", &(cell + &grid(60, 700, &[" AT", "HEN", "PIG"])));
    assert_eq!(rows(&run), ["किAT", "HEN", "PIG"]);
}

#[test]
fn our_own_pages_read_back() {
    let folder = Folder::new()
        .with(
            "pairs.csv",
            "U,G,U,S,IJ\nIJ,K,R,I,Q\nL,E,M,O,N\nN,J,IJ,I,E\n\nlemon\n",
        )
        .with("row.txt", "1 5\notter\n\notter\n");
    for source in [
        "convert pairs.csv",
        "convert row.txt",
        "generate otter heron --shape sun --seed 1",
        "generate שָׁלוֹם --seed 1",
        "generate سلام --seed 1",
    ] {
        let wanted = folder.run(&format!("{source} -f json"));
        folder.run(&format!("{source} -o own.pdf --force")).ended(0);
        let read = folder.run("convert own.pdf -f json");
        assert_eq!(
            (rows(&read), words(&read)),
            (rows(&wanted), words(&wanted)),
            "{source}"
        );
    }
}

#[test]
fn our_own_keys_and_shared_pages_read_back() {
    let folder = Folder::new();
    let source = "generate otter heron mink newt --size 12 --seed 1 --puzzles 4";
    folder.run(&format!("{source} -o single.pdf")).ended(0);
    let wanted = folder.run("convert single.pdf -f json");
    assert_eq!(
        rows(&folder.run("convert single.pdf -f json --page 5")),
        rows(&wanted)
    );
    for count in [2, 4] {
        folder
            .run(&format!(
                "{source} --per-page {count} -o shared.pdf --force"
            ))
            .ended(0);
        let read = folder.run("convert shared.pdf -f json");
        assert_eq!((rows(&read), words(&read)), (rows(&wanted), words(&wanted)));
    }
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_chain_of_filters_is_read_up_to_the_limit() {
    let read = |entries: &str, packing: &str, stream: &[u8]| {
        Folder::new().feed("convert - -f json", file(&[(entries, packing, stream)]))
    };
    let twice = "/Filter[/FlateDecode/FlateDecode]";
    assert_eq!(
        rows(&read("", twice, &deflated(&deflated(pond().as_bytes())))),
        ROWS
    );
    read("", twice, &deflated(&deflated(&vec![b' '; 257 << 20]))).refused("limit of 256 MiB");
    let runs = deflated(&b"\x81 ".repeat(3 << 20));
    for kind in ["", "/Subtype/Image", "/Type/ObjStm/N 1/First 4"] {
        read("", &format!("{kind}/Filter[/Fl/RL]"), &runs).refused("limit of 256 MiB");
    }
    let repeated = format!("/Contents[{}]", "STREAM ".repeat(300));
    read(&repeated, "/Filter/Fl", &deflated(&vec![b' '; 1 << 20])).refused("limit of 256 MiB");
}

fn two_pages(first: &str, second: &str) -> Run {
    let pages = [("", "", first.as_bytes()), ("", "", second.as_bytes())];
    Folder::new().feed("convert - -f json", file(&pages))
}

#[test]
fn a_grid_runs_on_to_the_next_page() {
    let whole = rows(&converted("", &pond()));
    for cut in 1..ROWS.len() {
        let first = grid(60, 160, &ROWS[..cut]) + &text(300, 30, "Page 1");
        let second = grid(60, 740, &ROWS[cut..]) + &list(60, 550, &WORDS);
        assert_eq!(rows(&two_pages(&first, &second)), whole, "after row {cut}");
    }
}

#[test]
fn grids_on_following_pages_stay_apart() {
    let other = ["BADGER", "FOXQZP", "STOATK", "MOLEWY", "HAREUV"];
    let run = two_pages(&grid(60, 160, &ROWS), &grid(60, 740, &other));
    assert_eq!(rows(&run), rows(&converted("", &pond())));
}

#[test]
fn clues_beside_words_are_a_table_and_a_list_in_columns_is_not() {
    let read = |page: String| {
        let pdf = file(&[("", "", page.as_bytes())]);
        let mut json = Folder::new()
            .feed("generate --words - -f json --seed 1", pdf)
            .json();
        json["words"].take().as_array().unwrap().len()
    };
    let clues = [
        "It swims and plays",
        "A tall grey bird",
        "It has dark fur",
        "A small pond animal",
    ];
    let wrapped =
        text(200, 632, "with a long tail") + &text(60, 718, "Word") + &text(200, 718, "Clue");
    assert_eq!(
        read(list(60, 700, &WORDS) + &list(200, 700, &clues) + &wrapped),
        4
    );
    assert_eq!(
        read(list(60, 700, &WORDS) + &list(200, 700, &["toad", "carp", "swan", "duck"])),
        8
    );
}

#[test]
fn a_word_that_wraps_in_its_cell_is_one_word() {
    let mut page = text(60, 720, "Word") + &text(200, 720, "Clue") + &text(60, 628, "bear");
    for (row, word) in ["otter", "heron", "newt", "polar"].iter().enumerate() {
        page += &(text(60, 700 - 20 * row, word)
            + &text(200, 700 - 20 * row, &format!("The animal in picture {row}")));
    }
    let pdf = file(&[("", "", page.as_bytes())]);
    let json = Folder::new()
        .feed("generate --words - -f json --seed 1", pdf)
        .json();
    assert_eq!(
        json["words"].as_array().unwrap().len(),
        4,
        "{}",
        json["words"]
    );
}

#[test]
fn a_second_puzzle_is_pointed_out_and_a_key_is_not() {
    let folder = Folder::new();
    folder
        .run("generate --theme ocean --seed 1 -o one.pdf")
        .ended(0);
    folder
        .run("generate --theme ocean --puzzles 2 --keys 0 --seed 1 -o two.pdf")
        .ended(0);
    assert_eq!(folder.run("solve one.pdf -q").ended(0).err, "");
    assert!(
        folder
            .run("solve two.pdf -q")
            .err
            .contains("read page 1 of 2")
    );
}

#[test]
fn a_bare_key_gives_the_words_of_a_sheet_of_clues() {
    let list = "otter: It swims\nheron: It wades\nnewt: It is small\nmoorhen: It nests\nswan: It is white\nduck: It quacks\n";
    let folder = Folder::new().with("pond.txt", list);
    for seed in 1..4 {
        let command =
            format!("generate -w pond.txt --size 9 --key bare --seed {seed} -o {seed}.pdf");
        folder.run(&command).ended(0);
        let run = folder.run(&format!("solve {seed}.pdf -q")).ended(0);
        assert_eq!(run.results().len(), 6, "seed {seed}");
    }
}
