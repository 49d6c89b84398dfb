//! A file for each format that a puzzle comes in. The content decides which it is, not the name.

mod anki;
#[cfg(feature = "pictures")]
pub mod clue_table;
#[cfg(feature = "documents")]
pub mod document;
mod flow;
pub mod html;
pub mod json;
mod json_list;
pub mod list_text;
mod markdown;
pub mod own_page;
#[cfg(feature = "pictures")]
pub mod pdf;
#[cfg(feature = "pictures")]
pub mod placed;
mod split_grid;
pub mod text;

use std::io::Read;

use super::error::ReadError;

/// Enough of a file to tell its format.
pub const HEAD: u64 = 1024;
/// For every format but text.
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Text,
    WebPage,
    Picture,
    Pdf,
    /// A spreadsheet or a word processor's file.
    Document,
}

impl FileKind {
    pub fn of(head: &[u8]) -> Result<Self, ReadError> {
        let has = |at: usize, marks: &[&[u8]]| {
            marks
                .iter()
                .any(|mark| head.get(at..).is_some_and(|rest| rest.starts_with(mark)))
        };
        // A grid may start with BM or GIF87a too, but it holds no control bytes.
        let is_binary = head.iter().any(|&byte| byte < b'\t');
        let unreadable = |what, advice| Err(ReadError::Unreadable { what, advice });
        match () {
            () if has(0, &[b"\x89PNG", b"\xFF\xD8\xFF"]) => Ok(Self::Picture),
            () if is_binary
                && (has(0, &[b"BM", b"GIF8"]) || has(0, &[b"RIFF"]) && has(8, &[b"WEBP"])) =>
            {
                Ok(Self::Picture)
            }
            () if memchr::memmem::find(head, b"%PDF-1.").is_some() || has(0, &[b"%PDF-"]) => {
                Ok(Self::Pdf)
            }
            () if has(0, &[b"PK\x03\x04"]) => Ok(Self::Document),
            () if is_binary && has(2, &[b"ACROSS&DOWN"]) => Err(ReadError::Crossword),
            () if starts_as_a_crossword(head) => Err(ReadError::Crossword),
            () if is_binary && has(4, &[b"ftypavi"]) => {
                unreadable("an AVIF picture", "JPEG or PNG")
            }
            () if is_binary && has(4, &[b"ftyphe", b"ftypmif1", b"ftypmsf1"]) => {
                unreadable("a HEIC photo", "JPEG or PNG")
            }
            () if has(0, &[b"II*\0", b"MM\0*"]) => unreadable("a TIFF picture", "JPEG, PNG or PDF"),
            () if has(0, &[b"\xD0\xCF\x11\xE0"]) => unreadable(
                "an old .doc or .xls file, or one with a password",
                ".docx, .xlsx or PDF, with no password",
            ),
            () if has(0, &[b"{\\rtf"]) => unreadable("an RTF document", ".docx, PDF or plain text"),
            () if has(0, &[b"<svg"]) => unreadable("an SVG drawing", "PNG or PDF"),
            () if html::may_start(head) => Ok(Self::WebPage),
            () => Ok(Self::Text),
        }
    }
}

/// A size, and under it a line such as `a 0 across compass It points north`.
fn starts_as_a_crossword(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let mut lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let has_size = lines.next().and_then(super::rows_and_cols).is_some();
    let entry: Vec<&str> = lines
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .collect();
    has_size && matches!(entry[..], [_, col, "across" | "down", _, ..] if col.parse::<u8>().is_ok())
}

/// All of a file that is not text.
pub fn bytes(source: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        Err(ReadError::TooLarge("is", LARGEST_FILE >> 20))
    } else {
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_content_decides() {
        assert_eq!(FileKind::of(b"BMXQ\nGIF8\n").unwrap(), FileKind::Text);
        assert_eq!(FileKind::of(b"BM\x46\0\0\0").unwrap(), FileKind::Picture);
        for (head, name) in [
            (&b"\0\0\0\x18ftypheic"[..], "HEIC"),
            (b"\xD0\xCF\x11\xE0", ".doc"),
            (b"<svg xmlns", "SVG"),
            (b"ab\x41CROSS&DOWN\0", "crossword"),
            (b"3 3\na 0 across cat Pet\na 0 down cow Moos\n", "crossword"),
        ] {
            assert!(FileKind::of(head).unwrap_err().to_string().contains(name));
        }
    }
}
