use encoding_rs::{KOI8_R, WINDOWS_1251};

use super::*;
use crate::read::source::flow::shown::{left_out, lines, origins};

fn read(body: &str) -> Result<Sheet, ReadError> {
    sheet(format!("<html>{body}").as_bytes(), None, &mut Vec::new()).map(Option::unwrap)
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (body, wanted) in cases {
        assert_eq!(lines(&read(body).unwrap()), *wanted, "{body}");
    }
}

#[test]
fn blocks_are_lines_of_their_kind() {
    check(&[
        (
            "<h1>Pets</h1><h3>Find</h3><ol><li>ice\n cream<li>d<b>o</b>g</ol>end",
            "# Pets//## Find//ice cream/dog//end",
        ),
        (
            "<p title='a>b'>&Ntilde;u<br>emu<br><br>elk<script>a<b</script\n>",
            "Ñu/emu//elk",
        ),
        (
            "<pre>a  b\n c d</pre><textarea>e <f>\ng</textarea>",
            "a  b/ c d//e <f>/g",
        ),
        ("<h1>Pets<ul><li>cat</ul>", "# Pets//cat"),
        ("<ruby>猫<rt>ねこ</ruby><img alt=cat><!-- dog -->", "猫"),
    ]);
    let sheet = read("<p>one<p>two<table><tr><td>a<td>b<tr><td>c</table>three").unwrap();
    assert_eq!(
        origins(&sheet),
        "paragraph 1/paragraph 2/table 1, row 1/table 1, row 2/paragraph 3"
    );
}

#[test]
fn the_columns_of_a_table_line_up() {
    check(&[
        (
            "<TABLE><td colspan=2>a<td rowspan=2>b<td>c<tr><td>d<td>e<td>f<tr><td>g</TABLE>",
            "[a||b|c]/[d|e||f]/[g|||]",
        ),
        (
            "<table><caption>Pets<tr><td>cat</td>,<td>It purrs<br>and mews</table>",
            "Pets/,//[cat|It purrs and mews]",
        ),
        (
            "<table><tr><td hidden>x<td style='visibility:hidden'>y<td>a<tr hidden><td>z</table>",
            "[|a]",
        ),
        (
            "<table><tr><td colspan=999999999>a<tr><td>b<td>c</table>",
            "[a|]/[b|c]",
        ),
    ]);
}

#[test]
fn a_table_that_is_layout_is_blocks() {
    check(&[
        (
            "<table><td><table><td>a<td>b</table><td>cat<br>dog</table>",
            "[a|b]//cat/dog",
        ),
        (
            "<table><td>a b<br>c d<br>e f<td>cat</table>",
            "a b/c d/e f//cat",
        ),
    ]);
}

#[test]
fn boxes_of_one_letter_are_cells() {
    check(&[
        (
            "<div><p>a<p>Qu<p>c</div><div><div><p>d</div><p></p><p>f</div>cat",
            "[a|Qu|c]/[d||f]//cat",
        ),
        (
            "<ul><li>a<li>b</ul><ul><li>c<li>d</ul><ul><li>ox<li>me</ul>",
            "[a|b]/[c|d]//ox/me",
        ),
        (
            "<div style='grid-template-columns:repeat(2,1em)'><b>a</b><b>b</b><b>c</b><b>d</b></div>",
            "[a|b]/[c|d]",
        ),
        (
            "<div style='display:flex'><b>cat</b><b>dog</b></div>",
            "cat\tdog",
        ),
    ]);
}

#[test]
fn what_is_not_seen_is_left_out() {
    for body in [
        "<p hidden>owl<p>cat",
        "c<b style='DISPLAY : none'>owl</b>at",
        "<noscript><p>owl</p></noscript>cat",
        "<template><p>owl</template>cat",
        "<dialog>owl</dialog><dialog open>cat</dialog>",
        "<details><summary>cat</summary>owl</details>",
        "<p class='a b'>owl<p>cat<style>/* } */ i, p.b { display: none }</style>",
        "<style>#a{display:none} @media print{.b{display:none}}</style><p id=a>owl<p class=b>cat",
        "<style>.a{display:none} .a.b{display:block}</style><p class=a>owl<p class='a b'>cat",
        "<style media=print>.a{display:none}</style><p hidden>owl<p class=a>cat",
    ] {
        let sheet = read(body).unwrap();
        assert_eq!(
            [lines(&sheet), left_out(&sheet)],
            ["cat", "Hidden owl"],
            "{body}"
        );
    }
}

#[test]
fn the_encoding_is_marked_evident_named_or_declared() {
    let page = "<meta http-equiv=content-type content='text/html; charset=windows-1251'>кот";
    let utf16: Vec<u8> = page.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, named) in [
        ([b"\xFF\xFE", &utf16[..]].concat(), Some(KOI8_R)),
        (page.into(), Some(KOI8_R)),
        (KOI8_R.encode(page).0.into(), Some(KOI8_R)),
        (WINDOWS_1251.encode(page).0.into(), None),
    ] {
        assert!(may_start(&bytes));
        assert_eq!(
            lines(&sheet(&bytes, named, &mut Vec::new()).unwrap().unwrap()),
            "кот"
        );
    }
}

#[test]
fn text_with_a_tag_is_no_page() {
    assert!(
        sheet(b"<b>cat</b>\ndog", None, &mut Vec::new())
            .unwrap()
            .is_none()
    );
}

#[test]
fn nesting_and_spans_are_limited() {
    assert_eq!(
        lines(&read(&("<table><td>".repeat(10_000) + "cat")).unwrap()),
        "cat"
    );
    for body in [
        "<b>".repeat(60_000),
        format!("<table>{}", "<td colspan=1000>".repeat(3000)),
    ] {
        assert!(read(&body).unwrap_err().to_string().contains("limit"));
    }
}
