use std::io::{Cursor, Write};

use super::*;
use crate::read::source::flow::shown::{left_out, lines, origins};

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A main part, and others by kind and content, which it knows as `r0`, `r1` and so on.
pub fn office(main: &str, others: &[(&str, &[u8])]) -> Result<Sheet, ReadError> {
    let link = |id, kind, target| format!("<L Id='r{id}' Type='x/{kind}' Target='{target}'/>");
    let names: Vec<_> = (0..others.len()).map(|id| format!("parts/{id}")).collect();
    let links = others
        .iter()
        .enumerate()
        .map(|(id, it)| link(id, it.0, format!("../parts/{id}")));
    let links = format!("<Links>{}</Links>", links.collect::<String>());
    let root = format!(
        "<Links>{}</Links>",
        link(0, "officeDocument", "/a/Main2.xml".into())
    );
    let mut parts = vec![
        ("_rels/.rels", root.as_bytes()),
        ("a/main2.xml", main.as_bytes()),
        ("a/_rels/main2.xml.rels", links.as_bytes()),
    ];
    parts.extend(
        names
            .iter()
            .zip(others)
            .map(|(name, other)| (name.as_str(), other.1)),
    );
    sheet(&zipped(&parts))
}

pub fn open(kind: &str, content: &str) -> Result<Sheet, ReadError> {
    sheet(&zipped(&[
        ("mimetype", kind.as_bytes()),
        ("content.xml", content.as_bytes()),
    ]))
}

/// Each `{text}` becomes a run.
fn runs(xml: &str) -> String {
    xml.replace('{', "<w:r><w:t>").replace('}', "</w:t></w:r>")
}

/// Each `{B3 text}` becomes a cell.
pub fn tab(xml: &str) -> String {
    let cells = xml.split('{').skip(1).map(|rest| {
        let (name, rest) = rest.split_once(' ').unwrap();
        format!(
            "<c r='{name}' t='inlineStr'><is><t>{}",
            rest.replace('}', "</t></is></c>")
        )
    });
    format!(
        "<worksheet>{}{}</worksheet>",
        xml.split('{').next().unwrap(),
        cells.collect::<String>()
    )
}

pub const ONE_TAB: &str = "<workbook><sheet r:id='r0'/></workbook>";

#[test]
fn a_word_document_is_what_it_shows() {
    let styles = b"<styles><style styleId='Titre'><name val='Title'/></style>\
        <style styleId='Key'><rPr><vanish/></rPr></style></styles>";
    for (body, seen, unseen) in [
        (
            "<p><pPr><pStyle val='Titre'/></pPr>{Pets}</p><p><pPr><outlineLvl val='1'/></pPr>{Find}</p>",
            "# Pets//## Find",
            "",
        ),
        (
            "<p><pPr><tabs><tab/></tabs></pPr>{a &amp; b}<tab/>{c}<br/>{d}</p><p/><p>{e}</p>",
            "a & b\tc/d//e",
            "",
        ),
        (
            "<p><del><r><delText>owl</delText></r></del><ins>{cat}</ins></p>",
            "cat",
            "Deleted owl",
        ),
        (
            "<p>{cat}</p><p><pPr><rPr><moveFrom/></rPr></pPr><moveFrom>{owl}</moveFrom></p><p>{dog}</p>",
            "cat/dog",
            "Deleted owl",
        ),
        (
            "<p><r><rPr><vanish/></rPr><t>owl</t></r><r><rPr><vanish val='0'/></rPr><t>cat</t></r></p>",
            "cat",
            "Hidden owl",
        ),
        (
            "<p><r><rPr><rStyle val='Key'/></rPr><t>owl</t></r>{cat}</p>",
            "cat",
            "Hidden owl",
        ),
        (
            "<p><instrText>PAGE</instrText><posOffset>12</posOffset><ruby><rt>{ねこ}</rt>{猫}</ruby></p>",
            "猫",
            "",
        ),
        (
            "<p>{ca}<Choice><txbxContent><p>{dog}</p></txbxContent></Choice><Fallback>{dog}</Fallback>{t}</p>",
            "dog//cat",
            "",
        ),
        (
            "<tbl><tr><tc><tcPr><gridSpan val='2'/></tcPr><p>{a}</p><p>{b}</p></tc><tc><p>{c}</p></tc></tr>\
             <tr><trPr><del/></trPr><tc><p>{x}</p></tc></tr>\
             <tr><trPr><gridBefore val='1'/></trPr><tc><p>{d}</p></tc><tc><tcPr><vMerge/></tcPr><p>{y}</p></tc></tr></tbl>",
            "[a b||c]/[|d|]",
            "Deleted x/Hidden y",
        ),
    ] {
        let sheet = office(
            &runs(&format!("<document>{body}</document>")),
            &[("styles", styles)],
        );
        let sheet = sheet.unwrap();
        assert_eq!([lines(&sheet), left_out(&sheet)], [seen, unseen], "{body}");
    }
}

#[test]
fn pictures_that_are_shown_come_in_order_and_once() {
    let body = "<document><blip r:embed='r1'/><blip r:embed='r0'/><blip r:embed='r1'/>\
        <del><blip r:embed='r2'/></del></document>";
    let files: [&[u8]; 3] = [b"first", b"second", b"deleted"];
    let sheet = office(body, &files.map(|file| ("image", file))).unwrap();
    assert_eq!(sheet.pictures, [files[1], files[0]]);
}

#[test]
fn slides_come_in_the_order_of_the_show() {
    let slides = [
        "<sld><tbl><tr><tc gridSpan='2'><p>{a}</p></tc><tc hMerge='1'/><tc><p>{b}</p></tc></tr></tbl></sld>",
        "<sld show='0'><sp><p>{owl}</p></sp></sld>",
        "<sld><sp><nvSpPr><ph type='title'/></nvSpPr><p>{Pets}</p></sp><sp><p>{cat}</p></sp></sld>",
    ]
    .map(runs);
    let main = "<presentation><sldIdLst><s id='1' r:id='r2'/><s r:id='r1'/><s r:id='r0'/></sldIdLst></presentation>";
    let sheet = office(
        main,
        &slides.each_ref().map(|xml| ("slide", xml.as_bytes())),
    )
    .unwrap();
    assert_eq!(
        [lines(&sheet), left_out(&sheet)],
        ["# Pets//cat//[a||b]", "Hidden owl"]
    );
    assert_eq!(origins(&sheet), "slide 1/slide 1/slide 3");
}

#[test]
fn a_tab_is_the_cells_that_it_shows() {
    for (cells, seen, unseen) in [
        (
            "{B2 a}{C2 b}{F2 cat}{B4 dog}{XFD1048576 owl}",
            "[a|b|||cat]//[dog||||]",
            "FarAway owl",
        ),
        (
            "{A1 a}{B1 b}{C1 c}{ZZ9 cat}{ZZ10 dog}{ZZ11 hen}",
            "[a|b|c]//[cat]/[dog]/[hen]",
            "",
        ),
        (
            "<col min='2' max='2' hidden='1'/>{A1 a}{B1 x}{C1 b}<row r='2' hidden='1'>{A2 y}</row>{A3 c}",
            "[a|b]/[c|]",
            "Hidden x/Hidden y",
        ),
        (
            "{A1 a}{C1 b}{B2 x}{B3 c}<mergeCell ref='A1:B2'/>",
            "[a||b]//[|c|]",
            "Hidden x",
        ),
        (
            "<c><f>CHAR(65)</f><v/></c><c t='str'><f>B2</f><v>a</v></c><c><v>144.0</v></c>",
            "[a|144]",
            "Formula =CHAR(65)",
        ),
        (
            "<c t='s'><v>0</v></c><c s='1'><v>45355</v></c><c t='b'><v>1</v></c>",
            "[猫 x|4-Mar|TRUE]",
            "",
        ),
    ] {
        let strings =
            "<sst><si><r><t>猫_x000D_\n</t></r><r><t>x</t></r><rPh><t>ねこ</t></rPh></si></sst>";
        let styles = b"<s><cellXfs><xf/><xf numFmtId='16'/></cellXfs></s>";
        let tab = tab(cells);
        let parts = [
            ("tab", tab.as_bytes()),
            ("sharedStrings", strings.as_bytes()),
            ("styles", styles),
        ];
        let sheet = office(ONE_TAB, &parts).unwrap();
        assert_eq!([lines(&sheet), left_out(&sheet)], [seen, unseen], "{cells}");
    }
}

#[test]
fn a_tab_is_named_if_another_is_shown() {
    let cells = tab("{C2 a}{D5 b}");
    for (state, wanted) in [
        ("veryHidden", "cell C2/cell C5"),
        ("visible", "cell A!C2/cell A!C5/cell B!C2/cell B!C5"),
    ] {
        let main = format!(
            "<workbook><sheet name='A' state='{state}' r:id='r0'/><sheet name='B' r:id='r0'/></workbook>"
        );
        assert_eq!(
            origins(&office(&main, &[("tab", cells.as_bytes())]).unwrap()),
            wanted
        );
    }
}

#[test]
fn an_open_document_is_what_it_shows() {
    let text = "<d><style name='K'><text-properties display='none'/></style>\
        <deletion><change-info><p>why</p></change-info><p>elk</p></deletion>\
        <h outline-level='1'>Pets</h> <p>a<s c='2'/>b<span style-name='K'>owl</span>\
        <annotation><p>note</p></annotation><frame> <title>alt</title></frame></p>\
        <table><table-row><table-cell><p>c</p></table-cell>\
        <covered-table-cell/><table-cell><p>d</p></table-cell></table-row></table></d>";
    let sheet = open("text", text).unwrap();
    assert_eq!(lines(&sheet), "# Pets//a  b//[c||d]");
    assert_eq!(left_out(&sheet), "Deleted elk/Hidden owl");

    let tabs = "<d><style name='K'><table-properties display='false'/></style>\
        <table style-name='K'><table-row><table-cell><p>owl</p></table-cell></table-row></table>\
        <table><table-column visibility='collapse'/><table-row><table-cell><p>x</p></table-cell>\
        <table-cell><p>a</p><p>b</p></table-cell><table-cell value='7'/>\
        <table-cell formula='=A1'/></table-row></table></d>";
    let sheet = open("spreadsheet", tabs).unwrap();
    assert_eq!([lines(&sheet), origins(&sheet)], ["[a b|7]", "cell B1"]);
    assert_eq!(left_out(&sheet), "Hidden owl/Hidden x/Formula =A1");
}

#[test]
fn a_part_that_is_cut_anywhere_is_an_error() {
    let whole = "<d><table><table-row><table-cell><p>a</p></table-cell></table-row></table></d>";
    for cut in (0..whole.len()).map(|length| &whole[..length]) {
        for read in [
            open("spreadsheet", cut),
            office(cut, &[]),
            office(ONE_TAB, &[("tab", cut.as_bytes())]),
        ] {
            assert!(matches!(read, Err(ReadError::Damaged(..))), "{cut}");
        }
    }
}

#[test]
fn a_few_bytes_cannot_ask_for_much() {
    let string = format!("<sst><si><t>{}</t></si></sst>", "a".repeat(1 << 20));
    let uses = tab(&"<c t='s'><v>0</v></c>".repeat(20));
    for read in [
        office(&"<p>".repeat(1000), &[]),
        office(
            ONE_TAB,
            &[
                ("tab", uses.as_bytes()),
                ("sharedStrings", string.as_bytes()),
            ],
        ),
        open("text", "<p><s c='99999999999'/></p>"),
        office(
            ONE_TAB,
            &[(
                "tab",
                tab("<mergeCell ref='A1:B99999999'/>{C99999999 a}").as_bytes(),
            )],
        ),
    ] {
        assert!(read.unwrap_err().to_string().contains("limit"));
    }
}

fn word(body: &str) -> Sheet {
    office(&runs(&format!("<document>{body}</document>")), &[]).unwrap()
}

#[test]
fn signs_and_equations_are_read_as_they_are_drawn() {
    for (paragraph, seen) in [
        (
            "<r><Choice><symEx char='1F60A'/></Choice><Fallback><t>😊</t></Fallback></r>",
            "😊",
        ),
        (
            "{3}<r><rPr><vertAlign val='superscript'/></rPr><t>2</t></r>{4}",
            "3²4",
        ),
        (
            "{1}<r><rPr><vertAlign val='superscript'/></rPr><t>st</t></r>",
            "1st",
        ),
        ("{H}<r><rPr baseline='-25000'/><t>2</t></r>{O}", "H₂O"),
        (
            "<sym font='Symbol' char='F070'/><sym font='Symbol' char='F0D6'/>",
            "π√",
        ),
        (
            "<sym font='Wingdings' char='F04A'/><sym font='Wingdings' char='F0E0'/>",
            "☺→",
        ),
        (
            "<r><rPr><rFonts ascii='Symbol'/></rPr><t>a</t></r>{a}",
            "αa",
        ),
        ("{x}<noBreakHyphen/>{r}<softHyphen/>{ay}", "x-ray"),
        (
            "<oMath>{1}<f><num>{1}</num><den>{2}</den></f></oMath>",
            "1 1/2",
        ),
        (
            "<oMath><rad><deg/><e><sSup><e>{a}</e><sup>{2}</sup></sSup>{+b}</e></rad></oMath>",
            "√(a²+b)",
        ),
        (
            "<oMath><d><dPr><begChr val='['/></dPr><e>{a}</e></d></oMath>",
            "[a)",
        ),
    ] {
        assert_eq!(lines(&word(&format!("<p>{paragraph}</p>"))), seen);
    }
}

#[test]
fn a_caption_is_left_out() {
    let sheet = word("<p><pPr><pStyle val='Caption'/></pPr>{Figure 1}</p><p>{cat}</p>");
    assert_eq!(lines(&sheet), "cat");
    assert_eq!(left_out(&sheet), "Caption Figure 1");
}

#[test]
fn a_page_break_parts_two_grids_but_not_one() {
    let across_a_break = |above: &str, below: &str| {
        lines(&word(&format!(
            "{above}<p/><p><r><br type='page'/></r></p>{below}"
        )))
    };
    let typed = |rows| "<p>{a b c d}</p>".repeat(rows);
    assert_eq!(
        across_a_break(&typed(3), &typed(1)),
        ["a b c d"; 4].join("/")
    );
    assert!(across_a_break(&typed(4), &typed(4)).contains("//"));
    let table = |rows: &[&str]| {
        let cells = |row: &str| {
            row.chars()
                .map(|c| format!("<tc><p>{{{c}}}</p></tc>"))
                .collect::<String>()
        };
        format!(
            "<tbl>{}</tbl>",
            rows.iter()
                .map(|row| format!("<tr>{}</tr>", cells(row)))
                .collect::<String>()
        )
    };
    assert_eq!(
        across_a_break(&table(&["1234", "abcd"]), &table(&["1234", "efgh"])),
        "[1|2|3|4]/[a|b|c|d]/[e|f|g|h]"
    );
}
