//! Bytes to lines of text. UTF-8 streams into lines of exactly their own size, which a grid keeps
//! as its rows. Anything else is decoded whole.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};

use crate::base::memory::OutOfMemory;
use crate::base::progress::Progress;
use crate::read::error::ReadError;

/// Small enough to stay in the processor's cache between the read and the copy.
const CHUNK: usize = 128 << 10;

/// Hands each line to `take`, with some that follow, of which it may take more. A file that is
/// UTF-8 is read as UTF-8 whatever is `named`: a puzzle and its list may differ.
pub fn each_line(
    mut source: impl Read,
    named: Option<&'static Encoding>,
    progress: &Progress,
    notes: &mut Vec<String>,
    mut take: impl FnMut(Cow<str>, &mut &str) -> Result<(), OutOfMemory>,
) -> Result<(), ReadError> {
    let (mut buffer, mut lines) = (Vec::new(), 0);
    loop {
        let kept = buffer.len();
        buffer.try_reserve(CHUNK).map_err(OutOfMemory::from)?;
        let length = source
            .by_ref()
            .take(CHUNK as u64)
            .read_to_end(&mut buffer)?;
        progress.advance(length);
        let (fresh, is_last) = (&buffer[kept..], length < CHUNK);
        let whole = if is_last {
            buffer.len()
        } else {
            memchr::memrchr(b'\n', fresh).map_or(0, |at| kept + at + 1)
        };
        // UTF-16 and ISO-2022-JP can be valid UTF-8, but for their zeros and escapes.
        let is_other = memchr::memchr2(0, if named.is_some() { 0x1B } else { 0 }, fresh).is_some();
        // A vast line keeps the buffer that it grew, so as not to be in memory twice.
        let is_vast = !is_other && kept > CHUNK && whole > 0 && lines > 0;
        if is_vast && let Some(line) = take_first_line(&mut buffer, kept) {
            take(line.into(), &mut "")?;
            lines += 1;
            continue;
        }
        match UTF_8.decode_without_bom_handling_and_without_replacement(&buffer[..whole]) {
            Some(text) if !is_other => split(&text, &mut lines, &mut take)?,
            _ => {
                return Ok(split(
                    &decoded(buffer, source, named, lines, notes)?,
                    &mut lines,
                    &mut take,
                )?);
            }
        }
        if is_last {
            return Ok(());
        }
        buffer.drain(..whole);
    }
}

/// All the text, with a line feed after each line.
pub fn whole(
    source: impl Read,
    named: Option<&'static Encoding>,
    progress: &Progress,
    notes: &mut Vec<String>,
) -> Result<String, ReadError> {
    let mut text = String::new();
    each_line(source, named, progress, notes, |line, rest| {
        // The lines that follow are taken as they are, up to any that ends otherwise.
        let end = memchr::memchr(b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let length = memchr::memrchr(b'\n', &rest.as_bytes()[..end]).map_or(0, |at| at + 1);
        let (more, after) = rest.split_at(length);
        text.try_reserve(line.len() + 1 + more.len())?;
        text.extend([&*line, "\n", more]);
        *rest = after;
        Ok(())
    })?;
    Ok(text)
}

/// The first line of `buffer`, if it is UTF-8 and has at least `least` bytes.
fn take_first_line(buffer: &mut Vec<u8>, least: usize) -> Option<String> {
    let end = Some(memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len()))
        .filter(|&end| end >= least)?;
    let rest = buffer.split_off(end);
    match String::from_utf8(std::mem::take(buffer)) {
        Ok(line) => {
            *buffer = rest
                .strip_prefix(b"\r\n")
                .or(rest.get(1..))
                .unwrap_or_default()
                .into();
            Some(line)
        }
        Err(error) => {
            *buffer = error.into_bytes();
            buffer.extend(rest);
            None
        }
    }
}

/// A line ends at LF, CR or CRLF.
fn split(
    text: &str,
    count: &mut usize,
    take: &mut impl FnMut(Cow<str>, &mut &str) -> Result<(), OutOfMemory>,
) -> Result<(), OutOfMemory> {
    let mut rest = if *count == 0 {
        text.trim_start_matches('\u{FEFF}')
    } else {
        text
    };
    while !rest.is_empty() {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        let after = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
        rest = after;
        take(line.into(), &mut rest)?;
        *count += 1;
        if rest.len() < after.len() {
            *count +=
                memchr::memchr_iter(b'\n', &after.as_bytes()[..after.len() - rest.len()]).count();
        }
    }
    Ok(())
}

/// The rest of a file that has turned out not to be UTF-8 after `earlier` lines.
fn decoded(
    mut bytes: Vec<u8>,
    mut source: impl Read,
    named: Option<&'static Encoding>,
    earlier: usize,
    notes: &mut Vec<String>,
) -> Result<String, ReadError> {
    let line_at = |before: &[u8]| earlier + memchr::memchr_iter(b'\n', before).count() + 1;
    let known = Encoding::for_bom(&bytes)
        .map(|(marked, _)| marked)
        .or(named);
    if let (None, Some(zero)) = (known, memchr::memchr(0, &bytes)) {
        return Err(ReadError::NotText {
            line: line_at(&bytes[..zero]),
        });
    }
    source.read_to_end(&mut bytes)?;
    if known.is_none() {
        check_western(
            &bytes,
            line_at(&bytes[..Encoding::utf8_valid_up_to(&bytes)]),
        )?;
        notes.push("not UTF-8, so read as Windows-1252; --encoding names another".into());
    }
    let encoding = known.unwrap_or(WINDOWS_1252);
    let (mut decoder, mut text) = (encoding.new_decoder(), String::new());
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    text.try_reserve(room.ok_or(OutOfMemory)?)
        .map_err(OutOfMemory::from)?;
    let (result, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, true);
    match (text.find('\0'), result) {
        (Some(zero), _) => Err(ReadError::NotText {
            line: line_at(&text.as_bytes()[..zero]),
        }),
        (None, DecoderResult::InputEmpty) => Ok(text),
        _ => Err(ReadError::WrongEncoding {
            line: line_at(text.as_bytes()),
            name: encoding.name(),
        }),
    }
}

/// Detectors get upper-case grids wrong, so only the safe guess is made: a few high bytes among
/// ASCII are Windows-1252. `line` is the first that is not UTF-8.
fn check_western(bytes: &[u8], line: usize) -> Result<(), ReadError> {
    let all = bytes.split(|&byte| byte == b'\n');
    let count = |test: fn(&u8) -> bool| bytes.iter().filter(|byte| test(byte)).count();
    let sound = all
        .clone()
        .filter(|line| !line.is_ascii() && str::from_utf8(line).is_ok())
        .count();
    if count(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) * 20 > count(|_| true) {
        Err(ReadError::NotText { line })
    // 0xA0 is the no-break space, which may stand between all the cells.
    } else if count(|&byte| byte > 0x7F && byte != 0xA0) > count(u8::is_ascii_alphabetic) {
        Err(ReadError::UnknownEncoding { line })
    } else if sound * 2 > all.filter(|line| !line.is_ascii()).count() {
        Err(ReadError::WrongEncoding {
            line,
            name: "UTF-8 like the other lines",
        })
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1251};

    use super::*;
    use crate::base::memory;

    fn read(source: impl Read, named: Option<&'static Encoding>) -> String {
        let mut lines = Vec::new();
        let take = |line: Cow<str>, _: &mut &str| memory::push(&mut lines, memory::owned(line)?);
        let result = each_line(source, named, &Progress::default(), &mut Vec::new(), take);
        result.map_or_else(|error| error.to_string(), |()| lines.join("/"))
    }

    #[test]
    fn every_line_end_counts_once_even_across_reads() {
        for length in [4].into_iter().chain(CHUNK - 8..CHUNK + 8) {
            let first = "a".repeat(length);
            let lines = read(
                format!("{first}\r").as_bytes().chain(&b"\nb\rc\n\nd"[..]),
                None,
            );
            assert_eq!(
                lines.strip_prefix(&first),
                Some("/b/c//d"),
                "after {length}"
            );
        }
    }

    #[test]
    fn an_encoding_is_marked_named_or_western() {
        for (bytes, named, wanted) in [
            (&b"\xEF\xBB\xBF\xC3\xB1"[..], None, "ñ"),
            (b"\xFF\xFE\xF1\x00", None, "ñ"),
            (b"a\0\n\0b\0", Some(UTF_16LE), "a/b"),
            (b"\0a\0\n\0b", Some(UTF_16BE), "a/b"),
            (b"\xEA\xEE\xF2", Some(WINDOWS_1251), "кот"),
            ("кот".as_bytes(), Some(WINDOWS_1251), "кот"),
            (b"ni\xF1o", None, "niño"),
            (
                b"\xEA\xEE\xF2",
                None,
                "line 1: the text is not UTF-8; name its encoding",
            ),
            (
                b"ni\xC3\xB1os\nma\xC3\xB1ana\nab\xFFcd",
                None,
                "line 3: the text is not UTF-8 like",
            ),
        ] {
            let lines = read(bytes, named);
            assert!(
                lines == wanted || wanted.starts_with("line ") && lines.starts_with(wanted),
                "{lines}"
            );
        }
    }

    #[test]
    fn vast_lines_are_read_whole() {
        let vast = "ñ".repeat(2 * CHUNK);
        for end in ["\n", "\r\n", "\r"] {
            let lines = ["a", &vast, "b", "", &vast, &vast];
            assert!(
                read(lines.join(end).as_bytes(), None) == lines.join("/"),
                "{end:?}"
            );
        }
    }

    #[test]
    fn endless_zeros_are_refused_at_once() {
        assert!(read(std::io::repeat(0), None).contains("not text"));
    }
}
