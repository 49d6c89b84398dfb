//! Writes text and lines down a part of a page.

use super::outline::{self, Point, Segment};
use super::{Anchor, Outline, Page, Setup, Text};
use crate::text::{self, printable};

/// The width of the text on A4, for which the sizes of type are given.
const FULL_WIDTH: f32 = 510.0;
const SMALLEST_TYPE: f32 = 7.5;
/// What printers ask for.
const THINNEST_IN_A_BOOK: f32 = 0.75;
/// How much wider bold type is.
const BOLD: f32 = 1.14;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn centre(self) -> f32 {
        self.left + self.width / 2.0
    }
}

pub struct Pen {
    pub page: Page,
    pub area: Area,
    pub y: f32,
    /// No type is smaller.
    pub least: f32,
    /// No line is thinner.
    pub thinnest: f32,
}

/// A generous guess at the width of `text` in ems. An SVG's font is the viewer's, so no more is
/// known.
pub fn ems(text: &str) -> f32 {
    let letter = |letter: &str| match letter {
        _ if text::width(letter) > 1 => 1.05,
        " " | "i" | "j" | "l" | "I" | "." | "," | "'" | "f" | "t" | "r" => 0.36,
        "_" => 0.5,
        "m" | "w" | "M" | "W" | "ж" | "ш" | "щ" | "ю" | "Ж" | "Ш" | "Щ" | "Ю" => 0.97,
        _ if letter.starts_with(char::is_lowercase) || letter.starts_with(char::is_numeric) => 0.63,
        _ => 0.75,
    };
    text::letters(text).map(letter).sum()
}

/// `text` in lines of at most `most` ems, broken at spaces where it has them.
pub fn wrapped(text: &str, most: f32) -> Vec<String> {
    let (mut lines, mut used) = (vec![String::new()], 0.0);
    let pieces = text.split_inclusive(' ').flat_map(|word| {
        if ems(word.trim_end()) > most {
            text::letters(word).collect()
        } else {
            vec![word]
        }
    });
    for piece in pieces {
        if used > 0.0 && used + ems(piece.trim_end()) > most + 0.01 {
            lines.push(String::new());
            used = 0.0;
        }
        lines
            .last_mut()
            .into_iter()
            .for_each(|line| line.push_str(piece));
        used += ems(piece);
    }
    lines.iter().map(|line| line.trim().into()).collect()
}

impl Pen {
    pub fn new(area: Area, setup: &Setup) -> Self {
        Self::on(area, setup, false)
    }

    pub fn on(area: Area, setup: &Setup, is_key: bool) -> Self {
        let least = setup.least_type(is_key).max(SMALLEST_TYPE);
        let thinnest = if setup.is_book {
            THINNEST_IN_A_BOOK
        } else {
            0.0
        };
        Self {
            page: Page::blank(setup.paper),
            area,
            y: area.top,
            least,
            thinnest,
        }
    }

    /// A size of type for a full page, scaled to this area.
    pub fn size(&self, size: f32) -> f32 {
        let scale = (self.area.width / FULL_WIDTH).min(self.area.height / FULL_WIDTH / 1.2);
        (size * scale.powf(0.7).min(1.5)).max(self.least)
    }

    pub fn height_left(&self) -> f32 {
        self.area.top + self.area.height - self.y
    }

    pub fn stroke(&mut self, segments: Vec<Segment>, thickness: f32) {
        self.page.outlines.push(Outline {
            segments,
            thickness: thickness.max(self.thinnest),
            wash: None,
        });
    }

    pub fn write(&mut self, text: &str, (x, baseline): Point, size: f32, room: f32) -> &mut Text {
        let text = printable(text).into_owned();
        self.page.texts.push_mut(Text {
            text,
            x,
            baseline,
            size,
            room,
            anchor: Anchor::Start,
            is_bold: false,
        })
    }

    /// A paragraph, in smaller type if it would take over three lines.
    pub fn centred(&mut self, text: &str, size: f32, is_bold: bool) {
        let (width, weight) = (self.area.width, if is_bold { BOLD } else { 1.0 });
        let size = self
            .size(size)
            .min(2.5 * width / (ems(text) * weight))
            .max(self.least);
        let count = wrapped(text, width / size / weight).len();
        // Lines of about one length look better than a full one and a stub.
        let even = (80..=100).map(|share| {
            wrapped(
                text,
                (ems(text) / count as f32 * 100.0 / (180 - share) as f32)
                    .min(width / size / weight),
            )
        });
        let lines = even
            .into_iter()
            .find(|lines| lines.len() == count)
            .unwrap_or_else(|| wrapped(text, width / size / weight));
        for line in lines.iter().filter(|line| !line.is_empty()) {
            self.y += size * 1.2;
            let text = self.write(line, (self.area.centre(), self.y), size, width);
            (text.anchor, text.is_bold) = (Anchor::Middle, is_bold);
        }
        self.y += size * 0.4;
    }

    /// A label and a line to write on, between two shares of the width.
    pub fn blank(&mut self, label: &str, from: f32, to: f32) {
        let (label, size) = (format!("{label}:"), self.size(11.0));
        let ([left, right], room) = (
            [from, to].map(|share| self.area.left + self.area.width * share),
            ems(&label) * size,
        );
        if !label.starts_with(':') {
            self.write(&label, (left, self.y), size, room);
        }
        self.stroke(
            outline::line(
                (left + room + 4.0, self.y + 2.0),
                (right.max(left + room + 4.0), self.y + 2.0),
            ),
            0.6,
        );
    }
}
