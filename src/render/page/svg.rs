//! Pages as SVG, one below the other. Text stays text, in the viewer's font unless one is given.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::outline::{Point, Segment};
use super::{Anchor, Band, Font, Outline, Page, Text, Wash};

pub fn svg(pages: &[Page], font: Option<&Font>) -> String {
    let (mut body, mut width, mut height) = (String::new(), 0.0, 0.0);
    if let Some(Font(bytes)) = font {
        let data = BASE64_STANDARD.encode(bytes);
        body += &format!(
            "<style>@font-face{{font-family:Puzzle;src:url(data:font/ttf;base64,{data})}}</style>\n"
        );
    }
    for page in pages {
        body += &format!("<g transform=\"translate(0 {height:.2})\">\n");
        body.extend(page.outlines.iter().filter_map(tint));
        body += "<g fill=\"none\" stroke=\"black\">\n";
        body.extend(page.outlines.iter().map(stroke));
        body += "</g>\n";
        body.extend(page.bands.iter().map(band));
        body.extend(page.texts.iter().map(text));
        body += "</g>\n";
        (width, height) = (page.width, height + page.height);
    }
    let family = format!(
        "{}'DejaVu Sans', Verdana, sans-serif",
        font.map_or("", |_| "Puzzle, ")
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height:.2}pt\" \
         viewBox=\"0 0 {width} {height:.2}\" font-family=\"{family}\" xml:space=\"preserve\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

fn path(segments: &[Segment]) -> String {
    let point = |(x, y): Point| format!("{x:.2} {y:.2}");
    let segment = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Segment::Close => "Z".into(),
    };
    segments.iter().map(segment).collect()
}

fn tint(outline: &Outline) -> Option<String> {
    let Wash {
        colour: [red, green, blue],
        opacity,
    } = outline.wash?;
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    Some(format!(
        "<path d=\"{}\" fill=\"{colour}\" fill-opacity=\"{opacity}\"/>\n",
        path(&outline.segments)
    ))
}

fn stroke(outline: &Outline) -> String {
    format!(
        "<path d=\"{}\" stroke-width=\"{:.2}\"/>\n",
        path(&outline.segments),
        outline.thickness
    )
}

fn band(
    Band {
        segments,
        thickness,
        colour: [red, green, blue],
    }: &Band,
) -> String {
    format!(
        "<path d=\"{}\" fill=\"none\" stroke=\"#{red:02x}{green:02x}{blue:02x}\" stroke-width=\"{thickness:.2}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n",
        path(segments)
    )
}

fn text(text: &Text) -> String {
    let Text {
        x, baseline, size, ..
    } = text;
    // In right-to-left text, the start is on the right.
    let anchor = match (text.anchor, crate::text::is_right_to_left(&text.text)) {
        (Anchor::Start, false) => "",
        (Anchor::Middle, false) => " text-anchor=\"middle\"",
        (Anchor::End, false) => " text-anchor=\"end\"",
        (Anchor::Start, true) => " direction=\"rtl\" text-anchor=\"end\"",
        (Anchor::Middle, true) => " direction=\"rtl\" text-anchor=\"middle\"",
        (Anchor::End, true) => " direction=\"rtl\"",
    };
    let weight = if text.is_bold {
        " font-weight=\"bold\""
    } else {
        ""
    };
    let escaped = html_escape::encode_text(&text.text);
    format!(
        "<text x=\"{x:.2}\" y=\"{baseline:.2}\" font-size=\"{size:.2}\"{anchor}{weight}>{escaped}</text>\n"
    )
}
