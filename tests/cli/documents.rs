//! Puzzles and lists in spreadsheets, word processors' files, web pages and pictures.

use std::io::{Cursor, Write};

use crate::support::Folder;

const ROWS: [&str; 3] = ["CAT", "OXY", "WZQ"];

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The grid and a last row with the words, each cell put where `cell` has `{}`.
fn table(row: &str, cell: &str) -> String {
    let rows = ROWS.map(|row| row.chars().map(String::from).collect::<Vec<_>>());
    let rows = rows.into_iter().chain([vec!["cat".into(), "cow".into()]]);
    let cells = |cells: Vec<String>| {
        cells
            .iter()
            .map(|text| cell.replace("{}", text))
            .collect::<String>()
    };
    rows.map(|texts| format!("<{row}>{}</{row}>", cells(texts)))
        .collect()
}

#[test]
fn a_table_in_any_document_is_a_puzzle() {
    let page = format!("<html><table>{}</table>", table("tr", "<td><b>{}</b></td>"));
    let word = format!(
        "<w:tbl>{}</w:tbl>",
        table("w:tr", "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>")
    );
    let sheet = format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        table("row", "<c t=\"inlineStr\"><is><t>{}</t></is></c>")
    );
    let cell =
        "<table:table-cell office:value-type=\"string\"><text:p>{}</text:p></table:table-cell>";
    let open = format!(
        "<table:table table:name=\"a\">{}</table:table>",
        table("table:table-row", cell)
    );
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |to: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id=\"r1\" Type=\"{kind}/{to}\" Target=\"{target}\"/></Relationships>"
        )
    };
    for file in [
        page.into_bytes(),
        zipped(&[("word/document.xml", &word)]),
        zipped(&[
            ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
            (
                "xl/workbook.xml",
                "<workbook><sheets><sheet name=\"a\" r:id=\"r1\"/></sheets></workbook>",
            ),
            (
                "xl/_rels/workbook.xml.rels",
                &link("worksheet", "worksheets/a.xml"),
            ),
            ("xl/worksheets/a.xml", &sheet),
        ]),
        zipped(&[
            ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", "<manifest/>"),
            ("content.xml", &open),
        ]),
    ] {
        let run = Folder::new().feed("solve -", file).ended(0);
        assert_eq!(run.results(), ["cat found at 1,1 E", "cow found at 1,1 S"]);
    }
}

#[test]
fn repeated_cells_of_an_open_spreadsheet_are_read_or_refused() {
    let solved = |rows: u32, cols: u32| {
        let cell = |count: u32, text: &str| {
            format!(
                "<table:table-cell table:number-columns-repeated=\"{count}\">{text}</table:table-cell>"
            )
        };
        let noted =
            "<office:annotation><text:p>A note</text:p></office:annotation><text:p>B</text:p>";
        let cells = [
            cell(cols, "<text:p>A</text:p>"),
            cell(1, noted),
            cell(16000, ""),
        ]
        .concat();
        let row = |count: u32, cells: &str| {
            format!(
                "<table:table-row table:number-rows-repeated=\"{count}\">{cells}</table:table-row>"
            )
        };
        let rows = row(rows, &cells) + &row(1_000_000, &cell(16000, ""));
        let sheet = format!("<table:table>{rows}</table:table>");
        let parts = [
            ("mimetype", "opendocument.spreadsheet"),
            ("content.xml", sheet.as_str()),
        ];
        Folder::new().feed("solve - aab --count", zipped(&parts))
    };
    assert_eq!(solved(2, 2).ended(0).out, "aab\t2\n");
    solved(9000, 9000).refused("limit of 1500000 filled cells");
}

#[test]
fn a_zip_that_unpacks_to_too_much_is_refused() {
    let bomb = zipped(&[("word/document.xml", &" ".repeat(129 << 20))]);
    Folder::new()
        .feed("solve - cat", bomb)
        .refused("limit of 128 MiB");
}

#[test]
fn a_word_list_of_too_many_pages_is_refused() {
    let folder = Folder::new();
    folder
        .run("generate cat dog --puzzles 201 --size 5 --keys 0 --seed 1 -o many.pdf")
        .ended(0);
    folder
        .run("generate --words many.pdf")
        .refused("limit of 200 pages");
}

#[test]
fn a_picture_is_converted_and_marked() {
    let folder = Folder::new();
    folder
        .run("convert puzzles/heart.txt -o heart.png")
        .ended(0);
    let (typed, seen) = (
        folder.run("solve puzzles/heart.txt -f json"),
        folder.run("solve heart.png -f json"),
    );
    assert_eq!(seen.json()["grid"], typed.json()["grid"]);
    assert_eq!(seen.json()["doubtful"], serde_json::json!([]));
    folder.run("solve heart.png -o marked.png").ended(0);
    let (plain, marked) = (
        std::fs::read(folder.path("heart.png")).unwrap(),
        std::fs::read(folder.path("marked.png")).unwrap(),
    );
    assert!(plain[..24] == marked[..24] && plain != marked);
    folder.run("solve heart.png -o marked.jpg").ended(0);
    let jpeg = std::fs::read(folder.path("marked.jpg")).unwrap();
    assert!(jpeg.starts_with(b"\xFF\xD8\xFF") && jpeg.ends_with(b"\xFF\xD9"));
}

#[test]
fn doubtful_cells_explain_a_missing_word() {
    let json = r#"{"grid": ["cot", "xyz"], "words": ["cat"], "doubtful": [{"row": 1, "col": 2}]}"#;
    let run = Folder::new().feed("solve -", json).ended(1);
    assert!(
        run.out
            .contains("where 1,2 is o, not a; that cell may have been misread"),
        "{run:?}"
    );
}

#[test]
fn a_docx_of_clues_or_scrambles_reads_back_by_its_key() {
    let list = "otter: It swims\nheron: It wades\nnewt: It is small\nmoorhen: It nests\n";
    let folder = Folder::new().with("pond.txt", list);
    for listing in ["clues", "scrambled", "both"] {
        let command = format!("generate -w pond.txt --list {listing} --seed 1 -o {listing}.docx");
        folder.run(&command).ended(0);
        let counts = folder
            .run(&format!("solve {listing}.docx --count"))
            .ended(0)
            .out;
        let mut counts: Vec<&str> = counts.lines().collect();
        counts.sort_unstable();
        assert_eq!(
            counts,
            ["heron\t1", "moorhen\t1", "newt\t1", "otter\t1"],
            "{listing}"
        );
    }
}

#[test]
fn a_hebrew_grid_says_that_it_is_not_mirrored() {
    let folder = Folder::new();
    folder
        .run("generate שלום חתול --seed 1 -o he.docx")
        .ended(0);
    let file = std::fs::File::open(folder.path("he.docx")).unwrap();
    let mut package = zip::ZipArchive::new(file).unwrap();
    let markup = std::io::read_to_string(package.by_name("word/document.xml").unwrap()).unwrap();
    let first_table = markup.split("<w:tblPr>").nth(1).unwrap();
    assert!(first_table.starts_with("<w:bidiVisual w:val=\"0\"/>"));
}
