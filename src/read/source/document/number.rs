//! A value as its cell's format shows it. The `ssfmt` crate reads the format's code.

use ssfmt::ast::FormatPart;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// Excel's own limit.
const LONGEST_CODE: usize = 255;
/// A spreadsheet keeps 15 digits. `ssfmt` gives wrong ones for numbers far past that.
const LARGEST_FORMATTED: f64 = 1e15;
/// The sections of a code, as in `0;-0;"none";@`.
const POSITIVE: usize = 0;
const NEGATIVE: usize = 1;
const ZERO: usize = 2;
const TEXT: usize = 3;

#[derive(Default)]
pub struct CellFormat {
    /// `None` for General, and for a code that cannot be read.
    code: Option<NumberFormat>,
    /// Of each section. An empty one hides its values: `0;-0;` hides zeros, and `;;;` all.
    is_empty: Vec<bool>,
}

impl CellFormat {
    pub fn new(code: &str) -> Self {
        if is_general(code) || code.chars().count() > LONGEST_CODE {
            return Self::default();
        }
        // Every other piece is quoted text, where a semicolon parts nothing.
        let unquoted = code.split('"').step_by(2).collect::<Vec<_>>().join("\"");
        let is_empty = unquoted.split(';').map(str::is_empty).collect();
        Self {
            code: NumberFormat::parse(code).ok(),
            is_empty,
        }
    }

    /// Some follow the settings of the computer that shows them, which the file does not hold.
    /// Such a date is given year first, and such money without its sign.
    pub fn built_in(id: u32) -> Self {
        Self::new(match id {
            5 | 6 | 41 | 42 => "#,##0",
            7 | 8 | 43 | 44 => "#,##0.00",
            14 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
            22 => "yyyy-mm-dd h:mm",
            32 => "h:mm",
            33 => "h:mm:ss",
            47 => "mm:ss.0",
            _ => ssfmt::format_code_from_id(id).unwrap_or_default(),
        })
    }

    pub fn hides_text(&self) -> bool {
        self.is_empty.get(TEXT) == Some(&true)
    }

    pub fn hides_number(&self, number: f64) -> bool {
        let own_section = if number < 0.0 {
            NEGATIVE
        } else if number == 0.0 {
            ZERO
        } else {
            POSITIVE
        };
        self.is_empty.get(own_section).or(self.is_empty.first()) == Some(&true)
    }

    /// A number that its format cannot show, such as a date before 1900, is given plain.
    pub fn show_number(&self, number: f64, date_system: DateSystem) -> String {
        let Some(code) = self
            .code
            .as_ref()
            .filter(|_| number.abs() < LARGEST_FORMATTED)
        else {
            return general(number);
        };
        let options = FormatOptions {
            date_system,
            ..FormatOptions::default()
        };
        let shown = code.format(rounding_outwards(number), &options);
        if shown.is_empty() && code.is_date_format() {
            general(number)
        } else {
            shown
        }
    }

    /// `"the "@` shows `cat` as `the cat`.
    pub fn show_text(&self, mut text: String) -> String {
        let last = self.code.as_ref().and_then(|code| code.sections().last());
        let Some(section) = last.filter(|section| section.has_text_placeholder()) else {
            return text;
        };
        let mut shown = String::new();
        for part in &section.parts {
            match part {
                // Only once, or a short code could make a long text huge.
                FormatPart::TextPlaceholder => shown += &std::mem::take(&mut text),
                FormatPart::Literal(literal) | FormatPart::EscapedLiteral(literal) => {
                    shown += literal;
                }
                _ => {}
            }
        }
        shown
    }
}

/// Also `[Red]General`, and broken codes like `]General`, on which `ssfmt` panics.
fn is_general(code: &str) -> bool {
    let after_colour = code.split_once(']').map_or(code, |(_, rest)| rest);
    code.is_empty() || after_colour.trim().eq_ignore_ascii_case("general")
}

/// To 15 digits, so that 0.1 + 0.2 is 0.3. A long number stays whole, since it may be a word.
fn general(number: f64) -> String {
    const DIGITS: usize = 15;
    let shortest = number.to_string();
    if shortest.len() <= DIGITS {
        return shortest;
    }
    format!("{number:.*e}", DIGITS - 1)
        .parse()
        .unwrap_or(number)
        .to_string()
}

/// 1.005 is stored as a little less, yet a spreadsheet rounds it to 1.01.
fn rounding_outwards(number: f64) -> f64 {
    if number.fract() == 0.0 {
        number
    } else {
        number.abs().next_up().copysign(number)
    }
}
