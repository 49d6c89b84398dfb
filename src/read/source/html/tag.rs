//! What HTML says of each element.

/// The attributes that matter here. Others are not kept.
const ATTRIBUTES: [&str; 10] = [
    "class", "colspan", "hidden", "id", "media", "open", "rowspan", "style", "type", "value",
];

#[derive(Default)]
pub struct Tag {
    pub name: String,
    values: [Option<String>; ATTRIBUTES.len()],
    /// The attribute whose value comes next.
    awaited: Option<usize>,
}

impl Tag {
    pub fn new(name: String) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    pub fn add_attribute(&mut self, name: &[u8]) {
        let index = ATTRIBUTES.iter().position(|known| known.as_bytes() == name);
        self.awaited = index.filter(|&index| self.values[index].is_none());
        self.add_value(b"");
    }

    pub fn add_value(&mut self, value: &[u8]) {
        if let Some(index) = self.awaited {
            self.values[index] = Some(String::from_utf8_lossy(value).into());
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values[ATTRIBUTES.iter().position(|&known| known == name)?].as_deref()
    }

    pub fn span(&self, name: &str) -> usize {
        self.get(name)
            .and_then(|span| span.trim().parse().ok())
            .unwrap_or(1)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TagKind {
    #[default]
    Inline,
    Block,
    /// A block with a gap before and after it.
    Apart,
    Table,
    RowGroup,
    Row,
    Cell,
    /// What it holds is no text of the page.
    NoText,
}

impl TagKind {
    pub fn of(name: &str) -> Self {
        match name {
            "td" | "th" => Self::Cell,
            "tr" => Self::Row,
            "thead" | "tbody" | "tfoot" => Self::RowGroup,
            "table" => Self::Table,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "ul" | "ol" | "dl" | "menu" | "pre"
            | "xmp" | "textarea" | "hr" => Self::Apart,
            "div" | "p" | "li" | "dt" | "dd" | "address" | "article" | "aside" | "blockquote"
            | "caption" | "center" | "details" | "dialog" | "fieldset" | "figcaption"
            | "figure" | "footer" | "form" | "header" | "label" | "legend" | "main" | "nav"
            | "option" | "section" | "summary" | "title" | "body" => Self::Block,
            "script" | "style" | "rt" | "rp" | "desc" | "iframe" | "noembed" | "canvas"
            | "audio" | "video" | "datalist" | "annotation" => Self::NoText,
            _ => Self::Inline,
        }
    }
}

pub fn has_no_end(name: &str) -> bool {
    let names = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param",
        "source", "track", "wbr",
    ];
    names.contains(&name)
}

/// The open elements that a start tag ends, and those that it does not look beyond.
pub fn implied_end(name: &str) -> (&'static [&'static str], &'static [&'static str]) {
    match name {
        "td" | "th" => (&["td", "th", "caption"], &["table"]),
        "tr" => (&["tr", "td", "th", "caption"], &["table"]),
        "thead" | "tbody" | "tfoot" => (&["thead", "tbody", "tfoot", "tr", "caption"], &["table"]),
        "table" => (&["table"], &["td", "th", "caption"]),
        "li" => (&["li"], &["ul", "ol", "menu", "table"]),
        "dt" | "dd" => (&["dt", "dd"], &["dl", "table"]),
        "option" => (&["option"], &["select", "table"]),
        "rt" | "rp" => (&["rt", "rp"], &["ruby", "table"]),
        _ => (&[], &[]),
    }
}
