//! Four ways to read a bit pattern as a number, and to write a number as a bit pattern.

use std::num::IntErrorKind::PosOverflow;

use crate::text::excerpt;

const HEADINGS: [&str; 5] = [
    "value",
    "unsigned",
    "sign and magnitude",
    "one's complement",
    "two's complement",
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadValue {
    #[error("{0} is not a number; write it like 25, -25, 0x19 or 0b11001")]
    NotANumber(String),
    #[error("{0} is wider than {1} bits; --bits allows up to 64")]
    TooWide(String, u32),
}

/// The heading and a row for each value, in aligned columns. `bits` is from 2 to 64.
pub fn table(values: &[String], bits: u32) -> Result<String, BadValue> {
    let mut rows = vec![HEADINGS.map(String::from)];
    for value in values {
        let [unsigned, magnitude, ones, twos] = row(value, bits)?;
        rows.push([value.clone(), unsigned, magnitude, ones, twos]);
    }
    let widths: [usize; 5] =
        std::array::from_fn(|col| rows.iter().map(|row| row[col].len()).max().unwrap_or(0));
    let line = |row: &[String; 5]| {
        let mut line = format!("{:<1$}", row[0], widths[0]);
        line.extend((1..5).map(|col| format!("  {:>1$}", row[col], widths[col])));
        line + "\n"
    };
    Ok(rows.iter().map(line).collect())
}

fn row(value: &str, bits: u32) -> Result<[String; 4], BadValue> {
    let number = |digits: &str, radix: u32| match u128::from_str_radix(digits, radix) {
        _ if !digits.chars().all(|digit| digit.is_digit(radix)) => {
            Err(BadValue::NotANumber(excerpt(value)))
        }
        Err(error) if *error.kind() == PosOverflow => Ok(u128::MAX),
        parsed => parsed.map_err(|_| BadValue::NotANumber(excerpt(value))),
    };
    let pattern = match value.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => number(digits, 16)?,
        Some(("0b" | "0B", digits)) => number(digits, 2)?,
        _ => {
            let magnitude = number(value.strip_prefix(['-', '+']).unwrap_or(value), 10)?;
            let hex = |pattern: u128| format!("0x{pattern:00$X}", bits.div_ceil(4) as usize);
            return Ok(patterns(value.starts_with('-'), magnitude, bits)
                .map(|found| found.map_or("n/a".into(), hex)));
        }
    };
    if pattern >> bits != 0 {
        return Err(BadValue::TooWide(excerpt(value), bits));
    }
    Ok(meanings(pattern, bits))
}

/// What a pattern means in each system.
fn meanings(pattern: u128, bits: u32) -> [String; 4] {
    let (sign, span) = (1 << (bits - 1), 1 << bits);
    if pattern < sign {
        return [pattern; 4].map(|number| number.to_string());
    }
    let negative = |magnitude: u128| format!("-{magnitude}");
    [
        pattern.to_string(),
        negative(pattern - sign),
        negative(span - 1 - pattern),
        negative(span - pattern),
    ]
}

/// A number's pattern in each system that has one. Only two of them have a negative zero.
fn patterns(is_negative: bool, magnitude: u128, bits: u32) -> [Option<u128>; 4] {
    let (sign, span) = (1 << (bits - 1), 1 << bits);
    let small = (magnitude < sign).then_some(magnitude);
    if !is_negative {
        return [(magnitude < span).then_some(magnitude), small, small, small];
    }
    let twos = (1..=sign).contains(&magnitude).then(|| span - magnitude);
    [
        None,
        small.map(|small| sign + small),
        small.map(|small| span - 1 - small),
        twos,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edges_of_each_system() {
        for (value, bits, wanted) in [
            ("0xFF", 8, "255 -127 -0 -1"),
            ("0b10", 2, "2 -0 -1 -2"),
            ("-25", 8, "n/a 0x99 0xE6 0xE7"),
            ("-0", 8, "n/a 0x80 0xFF n/a"),
            ("128", 8, "0x80 n/a n/a n/a"),
            ("1", 9, "0x001 0x001 0x001 0x001"),
            ("-9223372036854775808", 64, "n/a n/a n/a 0x8000000000000000"),
            (&"9".repeat(50), 64, "n/a n/a n/a n/a"),
        ] {
            assert_eq!(row(value, bits).unwrap().join(" "), wanted, "{value}");
        }
    }

    #[test]
    fn every_pattern_comes_back_from_its_meaning() {
        for pattern in 0..64 {
            for (system, meaning) in meanings(pattern, 6).iter().enumerate() {
                assert_eq!(row(meaning, 6).unwrap()[system], format!("0x{pattern:02X}"));
            }
        }
    }

    #[test]
    fn bad_values_are_quoted() {
        assert_eq!(
            row("0x100", 8),
            Err(BadValue::TooWide("\"0x100\"".into(), 8))
        );
        for value in ["twelve", "", "-", "0x", "0b12", "0x+1", "--1", "1.5"] {
            assert_eq!(
                row(value, 8),
                Err(BadValue::NotANumber(format!("\"{value}\"")))
            );
        }
    }
}
