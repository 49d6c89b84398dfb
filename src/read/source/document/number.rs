//! A number as its cell's format shows it: decimals, leading zeros, per cent, dates and times.
//! Currency signs and thousands separators are not shown, as they take no cell of a grid.

use std::rc::Rc;

/// Excel's own limit.
const LONGEST_CODE: usize = 255;
const MONTHS: &str =
    "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Saturday Sunday Monday Tuesday Wednesday Thursday Friday";
/// The days from the start of the usual count to 1 January 1904, and to the year 10000.
const DAYS_TO_1904: f64 = 1462.0;
const LAST_DAY: f64 = 2_958_466.0;

/// A format's code in lower case, without its quoted text, colours and padding.
#[derive(Clone, Default)]
pub struct Format(Option<Rc<str>>);

impl Format {
    pub fn new(code: &str) -> Self {
        let (mut bare, mut chars) = (String::new(), code.chars().take(LONGEST_CODE));
        while let Some(c) = chars.next() {
            match c {
                '"' => _ = chars.find(|&c| c == '"'),
                '[' => _ = chars.find(|&c| c == ']'),
                '_' | '*' => _ = chars.next(),
                '\\' => bare.extend(chars.next().filter(|c| !c.is_alphanumeric())),
                _ => bare.push(c.to_ascii_lowercase()),
            }
        }
        Self((!bare.contains("general")).then(|| bare.into()))
    }

    /// Dates whose order depends on the reader's country are shown year first.
    pub fn built_in(id: usize) -> Self {
        let code = match id {
            1 | 3 | 37 | 38 => "0",
            2 | 4 | 39 | 40 => "0.00",
            9 => "0%",
            10 => "0.00%",
            14 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
            15 => "d-mmm-yy",
            16 => "d-mmm",
            17 => "mmm-yy",
            18 | 20 | 32 => "h:mm",
            19 | 21 | 33 | 45..=47 => "h:mm:ss",
            22 => "yyyy-mm-dd h:mm",
            _ => return Self(None),
        };
        Self(Some(code.into()))
    }

    pub fn hides(&self) -> bool {
        self.0.as_deref() == Some(";;;")
    }
}

pub fn shown(number: f64, format: &Format, counts_from_1904: bool) -> String {
    let code = format.0.as_deref().and_then(|code| code.split(';').next()).unwrap_or("");
    if code.contains(['y', 'm', 'd', 'h', 's']) && (0.0..LAST_DAY).contains(&number) {
        return date(number + if counts_from_1904 { DAYS_TO_1904 } else { 0.0 }, code);
    }
    let (number, sign) = if code.contains('%') { (number * 100.0, "%") } else { (number, "") };
    if !code.contains('0') || code.contains(['e', '/']) || code.contains(".#") {
        // A spreadsheet keeps 15 digits, so that 0.1 + 0.2 is 0.3.
        return format!("{}{sign}", format!("{number:.14e}").parse().unwrap_or(number));
    }
    let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
    let [digits, decimals] = [whole, fraction].map(|part| part.matches('0').count().min(30));
    let (width, scale) = (digits + decimals + decimals.min(1), 10_f64.powi(decimals as i32));
    format!("{:0width$.decimals$}{sign}", (number * scale).round() / scale)
}

fn date(serial: f64, code: &str) -> String {
    let seconds = (serial * 86_400.0).round() as u64;
    let (days, time) = ((seconds / 86_400) as usize, (seconds % 86_400) as usize);
    let (year, month, day) = civil(days);
    let code: Vec<char> = code.replace("am/pm", "").chars().collect();
    let (mut text, mut is_time) = (String::new(), !code.contains(&'d') && code.contains(&'s'));
    for run in code.chunk_by(|a, b| a == b) {
        let padded = |value: usize| format!("{value:00$}", run.len().min(2));
        let named = |names: &str, index: usize| {
            let name = names.split(' ').nth(index).unwrap_or("");
            name.chars().take(if run.len() == 3 { 3 } else { usize::MAX }).collect()
        };
        // After the hour, `m` is the minute.
        is_time |= run[0] == 'h';
        text += &match (run[0], run.len()) {
            ('y', ..=2) => padded(year % 100),
            ('y', _) => padded(year),
            ('m', 3..) => named(MONTHS, month - 1),
            ('m', _) => padded(if is_time { time / 60 % 60 } else { month }),
            ('d', 3..) => named(WEEKDAYS, days % 7),
            ('d', _) => padded(day),
            ('h', _) => padded(time / 3600),
            ('s', _) => padded(time % 60),
            _ => run.iter().collect(),
        };
    }
    text
}

/// The year, month and day, `days` after 30 December 1899. Years are counted from March, which
/// puts the leap day last, in eras of 400.
fn civil(days: usize) -> (usize, usize, usize) {
    let days = days + 693_899;
    let (era, day) = (days / 146_097, days % 146_097);
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    (era * 400 + year + month / 10, (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1)
}
