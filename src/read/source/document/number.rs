//! A number as its cell's format shows it: decimals, leading zeros, per cent, dates and times.
//! Currency signs and thousands separators are not shown, as they take no cell of a grid.

/// The days from 30 December 1899 to the year 10000.
const LAST_DAY: f64 = 2_958_466.0;
const MINUTES_A_DAY: f64 = 1440.0;
const MOST_DIGITS: usize = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    General,
    Fixed {
        digits: usize,
        decimals: usize,
    },
    PerCent,
    /// Year first, whatever the order in the cell.
    Date,
    Time,
    Hidden,
}

impl Format {
    pub fn new(code: &str) -> Self {
        // Every other piece is quoted text, or a colour or a currency in brackets.
        let code = code.split(['"', '[', ']']).step_by(2).collect::<String>().to_ascii_lowercase();
        let positive = code.split(';').next().unwrap_or("");
        let (whole, fraction) = positive.split_once('.').unwrap_or((positive, ""));
        let [digits, decimals] =
            [whole, fraction].map(|part| part.matches('0').count().min(MOST_DIGITS));
        match positive {
            _ if code == ";;;" => Self::Hidden,
            _ if positive.contains('%') => Self::PerCent,
            _ if digits > 0 && !fraction.contains(['#', 'e']) => Self::Fixed { digits, decimals },
            _ if positive.contains(['y', 'd']) => Self::Date,
            _ if positive.contains(':') => Self::Time,
            _ => Self::General,
        }
    }

    pub fn built_in(id: usize) -> Self {
        match id {
            1 | 3 | 37 | 38 => Self::new("0"),
            2 | 4 | 39 | 40 => Self::new("0.00"),
            9 | 10 => Self::PerCent,
            14..=17 | 22 | 27..=31 | 34..=36 | 50..=58 => Self::Date,
            18..=21 | 32 | 33 | 45..=47 => Self::Time,
            _ => Self::General,
        }
    }

    pub fn show(self, number: f64) -> String {
        match self {
            Self::Fixed { digits, decimals } => {
                let width = digits + decimals + decimals.min(1);
                let scale = 10_f64.powi(decimals as i32);
                format!("{:0width$.decimals$}", (number * scale).round() / scale)
            }
            Self::PerCent => Self::General.show(number * 100.0) + "%",
            Self::Date if (0.0..LAST_DAY).contains(&number) => date(number as usize),
            Self::Time => {
                let minutes = (number * MINUTES_A_DAY).round() as usize;
                format!("{}:{:02}", minutes / 60, minutes % 60)
            }
            // A spreadsheet keeps 15 digits, so that 0.1 + 0.2 is 0.3.
            _ => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        }
    }
}

/// `days` after 30 December 1899. Years are counted from March, which puts the leap day last, in
/// eras of 400.
fn date(days: usize) -> String {
    let days = days + 693_899;
    let (era, day) = (days / 146_097, days % 146_097);
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    let (year, day) = (era * 400 + year + month / 10, day - (153 * month + 2) / 5 + 1);
    format!("{year}-{:02}-{day:02}", (month + 2) % 12 + 1)
}
