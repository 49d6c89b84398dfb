//! Lines of bytes to lines of text. Detectors get upper-case grids wrong, so only the safe guess
//! is made: a few high bytes among ASCII are Windows-1252.

use encoding_rs::{Encoding, WINDOWS_1252};

use super::{Line, ReadError};
use crate::memory;

/// A file that is UTF-8 is read as UTF-8 whatever is `named`: a puzzle and its list may differ.
pub fn decode(
    raw: Vec<Vec<u8>>,
    first_number: usize,
    named: Option<&'static Encoding>,
    notes: &mut Vec<String>,
) -> Result<Vec<Line>, ReadError> {
    if raw.first().is_some_and(|line| line.starts_with(b"%PDF-") || line.starts_with(b"{\\rtf")) {
        return Err(ReadError::NotText { line: first_number });
    }
    let legacy = match (raw.iter().position(|line| str::from_utf8(line).is_err()), named) {
        (None, _) => None,
        (Some(_), Some(named)) => Some(named),
        (Some(index), None) => {
            check_western(&raw, first_number + index)?;
            notes.push("not UTF-8, so read as Windows-1252; --encoding names another".into());
            Some(WINDOWS_1252)
        }
    };
    if legacy.is_some() {
        memory::ensure_room(raw.iter().map(Vec::len).sum::<usize>() * 3)?;
    }
    let line = |(bytes, number): (Vec<u8>, usize)| {
        let text = match legacy {
            None => String::from_utf8(bytes).unwrap_or_default(),
            Some(encoding) => encoding
                .decode_without_bom_handling_and_without_replacement(&bytes)
                .ok_or(ReadError::WrongEncoding { line: number, name: encoding.name() })?
                .into_owned(),
        };
        Ok(Line { number, text })
    };
    raw.into_iter().zip(first_number..).map(line).collect()
}

fn check_western(raw: &[Vec<u8>], line: usize) -> Result<(), ReadError> {
    let count = |test: fn(&u8) -> bool| raw.iter().flatten().filter(|byte| test(byte)).count();
    let controls = count(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    if controls * 20 > count(|_| true) {
        return Err(ReadError::NotText { line });
    }
    // 0xA0 is the no-break space, which may stand between all the cells.
    if count(|&byte| byte > 0x7F && byte != 0xA0) > count(u8::is_ascii_alphabetic) {
        return Err(ReadError::UnknownEncoding { line });
    }
    // Sound UTF-8 on other lines means that this line is damaged, not that the file is old.
    let is_utf8 = |line: &&Vec<u8>| str::from_utf8(line).is_ok();
    let (sound, unsound): (Vec<_>, Vec<_>) =
        raw.iter().filter(|l| !l.is_ascii()).partition(is_utf8);
    if sound.len() > unsound.len() {
        return Err(ReadError::WrongEncoding { line, name: "UTF-8 like the other lines" });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8], named: Option<&'static Encoding>) -> Result<String, String> {
        let raw = bytes.split(|&byte| byte == b'\n').map(Vec::from).collect();
        let lines = decode(raw, 1, named, &mut Vec::new()).map_err(|error| error.to_string())?;
        Ok(lines.into_iter().map(|line| line.text).collect())
    }

    #[test]
    fn a_few_high_bytes_are_western() {
        assert_eq!(decoded(b"ni\xF1o", None).unwrap(), "niño");
    }

    #[test]
    fn many_high_bytes_need_a_name() {
        assert!(decoded(b"\xEA\xEE\xF2", None).unwrap_err().contains("--encoding"));
        assert_eq!(decoded(b"\xEA\xEE\xF2", Some(encoding_rs::WINDOWS_1251)).unwrap(), "кот");
        assert_eq!(decoded("кот".as_bytes(), Some(encoding_rs::WINDOWS_1251)).unwrap(), "кот");
    }

    #[test]
    fn one_bad_byte_does_not_garble_a_utf8_file() {
        let error = decoded(b"ni\xC3\xB1os\nma\xC3\xB1ana\nab\xFFcd", None).unwrap_err();
        assert!(error.starts_with("line 3"), "{error}");
    }
}
