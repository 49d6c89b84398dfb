//! Streams the input into lines of exactly their own size, which a plain grid keeps as its rows.
//! A line ends at LF, CR or CRLF. UTF-16 is turned into UTF-8 on the way.

use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;
use crate::memory::{self, OutOfMemory};
use crate::parallel;
use crate::progress::Progress;

/// Small enough to stay in the processor's cache between the read and the copy.
const BUFFER: usize = 128 * 1024;

/// What a line holds, noted while it is still in the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    #[default]
    LowerCaseAscii,
    AsciiLetters,
    Other,
}

#[derive(Debug, Default)]
pub struct RawLines {
    pub lines: Vec<Vec<u8>>,
    pub contents: Vec<Content>,
}

impl RawLines {
    #[inline]
    fn push(&mut self, line: Vec<u8>, content: Content) -> Result<(), OutOfMemory> {
        memory::push(&mut self.lines, line)?;
        memory::push(&mut self.contents, content)
    }
}

pub fn split(source: impl Read, progress: &Progress) -> Result<RawLines, ReadError> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    split_as_is(decoder.utf8_passthru(true).strip_bom(true).build(source), progress)
}

/// Splits the parts of one file side by side. Each part but the last ends with a line feed.
pub fn split_parts<R: Read + Send>(
    parts: Vec<R>,
    progress: &Progress,
) -> Result<RawLines, ReadError> {
    let results = parallel::map(parts.into_iter().enumerate().collect(), |(index, part)| {
        if index == 0 { split(part, progress) } else { split_as_is(part, progress) }
    });
    let mut all = RawLines::default();
    for result in results {
        match result {
            Ok(part) if all.lines.is_empty() => all = part,
            Ok(mut part) => {
                all.lines.try_reserve(part.lines.len()).map_err(OutOfMemory::from)?;
                all.lines.append(&mut part.lines);
                all.contents.append(&mut part.contents);
            }
            Err(ReadError::NotText { line }) => {
                return Err(ReadError::NotText { line: all.lines.len() + line });
            }
            Err(error) => return Err(error),
        }
    }
    Ok(all)
}

fn split_as_is(mut source: impl Read, progress: &Progress) -> Result<RawLines, ReadError> {
    let mut buffer = vec![0; BUFFER];
    let mut splitter = Splitter::default();
    loop {
        match source.read(&mut buffer) {
            Ok(0) => return Ok(splitter.finish()?),
            Ok(length) => {
                splitter.feed(&buffer[..length])?;
                progress.advance(length);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

#[derive(Default)]
struct Splitter {
    done: RawLines,
    line: Vec<u8>,
    content: Content,
    after_cr: bool,
}

impl Splitter {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), ReadError> {
        let mut start = 0;
        for end in memchr::memchr3_iter(b'\n', b'\r', 0, chunk) {
            let piece = &chunk[start..end];
            match chunk[end] {
                0 => return Err(ReadError::NotText { line: self.done.lines.len() + 1 }),
                b'\n' if self.after_cr && self.line.is_empty() && piece.is_empty() => {}
                _ if self.line.is_empty() => {
                    let mut line = memory::with_capacity(piece.len())?;
                    line.extend_from_slice(piece);
                    self.done.push(line, content(piece))?;
                }
                _ => {
                    self.append(piece)?;
                    self.end_line()?;
                }
            }
            self.after_cr = chunk[end] == b'\r';
            start = end + 1;
        }
        Ok(self.append(&chunk[start..])?)
    }

    /// Adds to a line that spans more than one read.
    fn append(&mut self, piece: &[u8]) -> Result<(), OutOfMemory> {
        if self.line.len() < BUFFER {
            self.line.try_reserve_exact(piece.len())?;
        } else {
            self.line.try_reserve(piece.len())?;
        }
        self.line.extend_from_slice(piece);
        self.content = self.content.max(content(piece));
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutOfMemory> {
        self.line.shrink_to_fit();
        self.done.push(std::mem::take(&mut self.line), std::mem::take(&mut self.content))
    }

    fn finish(mut self) -> Result<RawLines, OutOfMemory> {
        if !self.line.is_empty() {
            self.end_line()?;
        }
        Ok(self.done)
    }
}

#[inline]
fn content(bytes: &[u8]) -> Content {
    // A maximum has no early exit, so it compiles to vector instructions.
    let furthest_from_a =
        |case: u8| bytes.iter().fold(0, |most, byte| (byte | case).wrapping_sub(b'a').max(most));
    if furthest_from_a(0) < 26 {
        Content::LowerCaseAscii
    } else if furthest_from_a(0x20) < 26 {
        Content::AsciiLetters
    } else {
        Content::Other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(source: impl Read) -> Vec<Vec<u8>> {
        split(source, &Progress::default()).unwrap().lines
    }

    #[test]
    fn every_line_end_counts_once_even_across_reads() {
        let source = b"abcd\r".chain(&b"\nb\rc\n\nd"[..]);
        assert_eq!(lines(source), [&b"abcd"[..], b"b", b"c", b"", b"d"]);
    }

    #[test]
    fn parts_join_up_and_keep_counting_lines() {
        let split = |parts: [&[u8]; 3]| split_parts(parts.into(), &Progress::default());
        assert_eq!(
            split([b"ab\r\n", b"\nc\n", b"d"]).unwrap().lines,
            [&b"ab"[..], b"", b"c", b"d"]
        );
        assert!(matches!(split([b"a\n", b"b\n", b"\0"]), Err(ReadError::NotText { line: 3 })));
    }

    #[test]
    fn byte_order_marks_are_understood() {
        for bytes in [&b"\xEF\xBB\xBF\xC3\xB1"[..], b"\xFF\xFE\xF1\x00", b"\xFE\xFF\x00\xF1"] {
            assert_eq!(lines(bytes), ["ñ".as_bytes()]);
        }
    }

    #[test]
    fn endless_zeros_are_refused_at_once() {
        let result = split(std::io::repeat(0), &Progress::default());
        assert!(matches!(result, Err(ReadError::NotText { line: 1 })));
    }

    #[test]
    fn the_neighbours_of_the_letters_are_not_letters() {
        assert_eq!(content(b"az"), Content::LowerCaseAscii);
        assert_eq!(content(b"aZ"), Content::AsciiLetters);
        for byte in *b"@[`{\xC1" {
            assert_eq!(content(&[b'a', byte]), Content::Other);
        }
    }
}
