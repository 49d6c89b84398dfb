use super::number::CellFormat;
use super::tests::{ONE_TAB, office, open, tab};
use crate::read::source::flow::shown::{left_out, lines};

/// What is seen and what is left out of a tab. Its style 1 has the format `code`.
fn excel(workbook: &str, code: &str, cells: &str) -> [String; 2] {
    let styles = format!(
        "<s><numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts>\
         <cellXfs><xf/><xf numFmtId='164'/></cellXfs></s>"
    );
    let tab = tab(cells);
    let parts = [("tab", tab.as_bytes()), ("styles", styles.as_bytes())];
    let sheet = office(workbook, &parts).unwrap();
    [lines(&sheet), left_out(&sheet)]
}

/// Each `{text}` becomes a cell.
fn open_document(kind: &str, xml: &str) -> [String; 2] {
    let xml = xml
        .replace('{', "<table-cell><p>")
        .replace('}', "</p></table-cell>");
    let sheet = open(kind, &format!("<d>{xml}</d>")).unwrap();
    [lines(&sheet), left_out(&sheet)]
}

#[test]
fn numbers_are_shown_in_their_format() {
    for (value, format, wanted) in [
        (0.1 + 0.2, CellFormat::built_in(0), "0.3"),
        (
            9_780_141_036_144.0,
            CellFormat::new("General"),
            "9780141036144",
        ),
        (1.0 / 3.0, CellFormat::built_in(9), "33%"),
        (0.5, CellFormat::built_in(12), "1/2"),
        (45351.0, CellFormat::built_in(14), "2024-02-29"),
        (45651.0, CellFormat::built_in(16), "25-Dec"),
        (0.5, CellFormat::built_in(18), "12:00 PM"),
        (7.0, CellFormat::new("000"), "007"),
        (1.005, CellFormat::new("0.00"), "1.01"),
        (0.1, CellFormat::new("$0.00"), "$0.10"),
        (2.5, CellFormat::new("[Red]0 \"days\""), "3 days"),
        (45292.0, CellFormat::new("mmmm"), "January"),
        (-1.0, CellFormat::new("mmmm"), "-1"),
        (1e20, CellFormat::new("0"), "100000000000000000000"),
        (5.0, CellFormat::new("é]General"), "5"),
    ] {
        assert_eq!(format.show_number(value, Default::default()).trim(), wanted);
    }
}

#[test]
fn dates_follow_the_calendar_of_the_workbook() {
    let cells = "<c s='1'><v>43830</v></c><c s='1' t='d'><v>2024-03-04T00:00:00Z</v></c>";
    let from_1904 = "<workbook><workbookPr date1904='1'/><sheet r:id='r0'/></workbook>";
    assert_eq!(
        excel(ONE_TAB, "d mmm yyyy", cells)[0],
        "[31 Dec 2019|4 Mar 2024]"
    );
    assert_eq!(
        excel(from_1904, "d mmm yyyy", cells)[0],
        "[1 Jan 2024|4 Mar 2024]"
    );
}

#[test]
fn a_format_can_hide_a_value_or_add_to_a_text() {
    let cells = "<c s='1'><v>7</v></c><c s='1'><v>0</v></c><c s='1' t='str'><v>cat</v></c>";
    assert_eq!(excel(ONE_TAB, "0;-0;;@", cells), ["[7||cat]", "Hidden 0"]);
    assert_eq!(
        excel(ONE_TAB, ";;;", cells),
        ["", "Hidden 7/Hidden 0/Hidden cat"]
    );
    assert_eq!(
        excel(ONE_TAB, "0;0;0;\"the \"@", cells),
        ["[7|0|the cat]", ""]
    );
}

#[test]
fn text_is_read_without_escapes_guides_or_errors() {
    let cells = "<c r='A1' t='inlineStr'><is><rPh><t>ねこ</t></rPh><r><t>猫</t></r></is></c>\
        <c t='str'><v>_xD83D__xDE00_</v></c><c t='e'><v>#N/A</v></c>\
        {C1 a_x000d__x000a_b}{D1 _x005F_x0041_}{E1 _x00é_x}";
    assert_eq!(
        excel(ONE_TAB, "", cells),
        ["[猫|😀|a b|_x0041_|_x00é_x]", "NotAWord #N/A"]
    );
}

#[test]
fn spacers_in_a_grid_close_up_but_not_those_beside_it() {
    let cells = "<col min='2' max='2' width='0.8'/><col min='4' max='4' width='0.8'/>\
        {A1 a}{C1 b}{E1 cat}<row r='2' ht='3'/>{A3 c}{C3 d}<row r='4' ht='15'/>{A5 e}";
    assert_eq!(excel(ONE_TAB, "", cells)[0], "[a|b||cat]/[c|d||]//[e|||]");

    let xml = "<style name='C'><p column-width='0.1cm'/></style>\
        <style name='R'><p row-height='0.05in'/></style>\
        <table><table-column/><table-column style-name='C'/><table-row>{a}{}{b}</table-row>\
        <table-row style-name='R'/><table-row>{c}{}{d}</table-row></table>";
    assert_eq!(open_document("spreadsheet", xml)[0], "[a|b]/[c|d]");
}

#[test]
fn old_values_errors_and_annotations_are_no_cells() {
    let xml = "<tracked-changes><previous><p>herron</p></previous></tracked-changes>\
        <table><table-row><table-cell><annotation><p>note</p></annotation><p>heron</p></table-cell>\
        {#1}<table-cell formula='=NA()' string-value=''><p>#N/A</p></table-cell>\
        </table-row></table><dde-links><table><table-row>{owl}</table-row></table></dde-links>";
    assert_eq!(
        open_document("spreadsheet", xml),
        ["[heron|#1]", "NotAWord #N/A/Deleted herron"]
    );
}

#[test]
fn repeated_cells_and_rows_are_all_there() {
    let cells = "<table-cell number-columns-repeated='2'><p>a</p></table-cell>{b}";
    let xml = format!("<table><table-row number-rows-repeated='2'>{cells}</table-row></table>");
    assert_eq!(open_document("spreadsheet", &xml)[0], "[a|a|b]/[a|a|b]");
    let xml = format!("<table><table-row>{cells}</table-row></table>");
    assert_eq!(open_document("text", &xml)[0], "[a|a|b]");
}
