//! The few elements of WordprocessingML that a sheet needs. Lengths are in twips, a twentieth of a
//! point.

use crate::text::{self, printable};

/// Each is defined in `styles.xml`.
#[derive(Clone, Copy, Debug)]
pub enum Style {
    Normal,
    Title,
    /// Centred: the instructions, and the fun fact.
    Remark,
    Entry,
    Letter,
}

#[derive(Clone, Copy)]
pub struct Paragraph<'a> {
    pub style: Style,
    pub text: &'a str,
    pub starts_a_page: bool,
    /// More properties of its one run.
    pub run: &'a str,
}

pub fn escaped(text: &str) -> String {
    // XML has no way to hold these two.
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    html_escape::encode_text(&text).into()
}

impl<'a> Paragraph<'a> {
    pub fn new(style: Style, text: &'a str) -> Self {
        Self {
            style,
            text,
            starts_a_page: false,
            run: "",
        }
    }

    pub fn xml(self) -> String {
        let Self { style, run, .. } = self;
        let page = if self.starts_a_page {
            "<w:pageBreakBefore/>"
        } else {
            ""
        };
        let (bidi, rtl) = match text::is_right_to_left(self.text) {
            true => ("<w:bidi/>", "<w:rtl/>"),
            false => ("", ""),
        };
        let text = escaped(self.text);
        format!(
            "<w:p><w:pPr><w:pStyle w:val=\"{style:?}\"/>{page}{bidi}</w:pPr>\
             <w:r><w:rPr>{run}{rtl}</w:rPr><w:t xml:space=\"preserve\">{text}</w:t></w:r></w:p>"
        )
    }
}

pub struct Table {
    pub columns: usize,
    pub column_width: usize,
    /// `None` for rows that grow with their text.
    pub row_height: Option<usize>,
    pub is_right_to_left: bool,
}

impl Table {
    pub fn cell(&self, properties: &str, content: &str) -> String {
        let width = self.column_width;
        format!(
            "<w:tc><w:tcPr><w:tcW w:w=\"{width}\" w:type=\"dxa\"/>{properties}</w:tcPr>{content}</w:tc>"
        )
    }

    /// `cells` are in reading order, and fill their last row.
    pub fn xml(&self, cells: &[String]) -> String {
        // Unless it is told not to, LibreOffice mirrors a table of Hebrew or Arabic letters.
        let mirror = format!(
            "<w:bidiVisual w:val=\"{}\"/>",
            u8::from(self.is_right_to_left)
        );
        let width = self.columns * self.column_width;
        let columns = format!("<w:gridCol w:w=\"{}\"/>", self.column_width).repeat(self.columns);
        let height = self
            .row_height
            .map(|height| format!("<w:trHeight w:val=\"{height}\" w:hRule=\"exact\"/>"));
        let height = height.unwrap_or_default();
        let row = |cells: &[String]| {
            format!(
                "<w:tr><w:trPr><w:cantSplit/>{height}</w:trPr>{}</w:tr>",
                cells.concat()
            )
        };
        let rows: String = cells.chunks(self.columns).map(row).collect();
        format!(
            "<w:tbl><w:tblPr>{mirror}<w:tblW w:w=\"{width}\" w:type=\"dxa\"/><w:jc w:val=\"center\"/>\
             <w:tblLayout w:type=\"fixed\"/><w:tblCellMar><w:left w:w=\"0\" w:type=\"dxa\"/>\
             <w:right w:w=\"0\" w:type=\"dxa\"/></w:tblCellMar></w:tblPr>\
             <w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>"
        )
    }
}
