//! Opens a PDF, unless it would fill memory.

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::dict::keys;
use hayro::hayro_syntax::object::{Array, Dict, Object};
use hayro::hayro_syntax::{LoadPdfError, Pdf};

use crate::read::ReadError;
use crate::read::source::check_unpacked;

pub fn open(bytes: Vec<u8>) -> Result<Pdf, ReadError> {
    let mut unpacked = 0;
    for at in memchr::memmem::find_iter(&bytes, b"stream") {
        // Pictures are limited by their size in pixels, and only when their page is drawn.
        let is_picture =
            memchr::memmem::find(&bytes[at.saturating_sub(300)..at], b"/Image").is_some();
        let (stream, mut alone) = (bytes[at + 6..].trim_ascii_start(), 0);
        if stream.first().is_some_and(|method| method & 0x0F == 8) {
            check_unpacked(
                ZlibDecoder::new(stream),
                if is_picture { &mut alone } else { &mut unpacked },
            )?;
        }
    }
    if memchr::memmem::rfind(&bytes, b"%%EOF").is_none() {
        return Err(ReadError::Damaged("PDF", "its end is missing".into()));
    }
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            ReadError::Unreadable { what: "an encrypted PDF", advice: "a PDF with no password" }
        }
        LoadPdfError::Invalid => ReadError::Damaged("PDF", "its pages cannot be found".into()),
    })?;
    if pdf.objects().into_iter().filter_map(Object::into_dict).any(|font| has_endless_widths(&font))
    {
        return Err(ReadError::Damaged("PDF", "a font has too many letters".into()));
    }
    Ok(pdf)
}

/// A font has up to 65,536 letters, but the interpreter would fill memory with any range of widths.
fn has_endless_widths(font: &Dict) -> bool {
    let lists = [keys::W, keys::W2].into_iter().filter_map(|key| font.get::<Array>(key));
    let mut numbers = lists.flat_map(|list| list.iter::<Object>().filter_map(Object::into_number));
    numbers.any(|number| number.as_f64() > f64::from(u16::MAX))
}
