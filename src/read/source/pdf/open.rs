//! Opens a PDF, unless it would fill memory.

use hayro::hayro_syntax::object::dict::keys;
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro::hayro_syntax::reader::{Reader, ReaderContext, ReaderExt};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use rustc_hash::FxHashMap;

use super::filters::Allowance;
use crate::read::error::ReadError;

pub fn open(bytes: Vec<u8>) -> Result<Pdf, ReadError> {
    check_indexes(&bytes)?;
    if memchr::memmem::rfind(&bytes, b"%%EOF").is_none() {
        return Err(ReadError::Damaged("PDF", "its end is missing".into()));
    }
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ReadError::Unreadable {
            what: "an encrypted PDF",
            advice: "a PDF with no password",
        },
        LoadPdfError::Invalid => ReadError::Damaged("PDF", "its pages cannot be found".into()),
    })?;
    check_objects(&pdf)?;
    Ok(pdf)
}

/// The streams that list or hold other objects are unpacked by the very act of opening, so they are
/// looked for in the bare bytes.
fn check_indexes(bytes: &[u8]) -> Result<(), ReadError> {
    let (mut allowance, context) = (Allowance::default(), ReaderContext::dummy());
    for at in memchr::memmem::find_iter(bytes, b"obj") {
        let mut reader = Reader::new(&bytes[at + b"obj".len()..]);
        reader.skip_white_spaces_and_comments();
        let is_index = |dict: Dict| {
            dict.contains_key(keys::FIRST) && dict.contains_key(keys::N)
                || dict.contains_key(keys::W) && dict.contains_key(keys::SIZE)
        };
        if reader
            .clone()
            .read_with_context(&context)
            .is_some_and(is_index)
            && let Some(stream) = reader.read_with_context::<Stream>(&context)
        {
            allowance.unpack(&stream)?;
        }
    }
    Ok(())
}

fn check_objects(pdf: &Pdf) -> Result<(), ReadError> {
    let (mut allowance, mut sizes) = (Allowance::default(), FxHashMap::default());
    for object in pdf.objects() {
        match object {
            Object::Stream(stream) => {
                // Only one picture is unpacked at a time, and a scanned book has many.
                let kind = stream.dict().get::<Name>(keys::SUBTYPE);
                let size = match kind.as_deref() {
                    Some(keys::IMAGE) => Allowance::default().unpack(&stream)?,
                    _ => allowance.unpack(&stream)?,
                };
                sizes.insert(stream.obj_id(), size);
            }
            Object::Dict(font) if has_endless_widths(&font) => {
                return Err(ReadError::Damaged(
                    "PDF",
                    "a font has too many letters".into(),
                ));
            }
            _ => {}
        }
    }
    // A page's parts are joined, and it may name one part any number of times.
    for parts in pdf
        .pages()
        .iter()
        .filter_map(|page| page.raw().get::<Array>(keys::CONTENTS))
    {
        let sizes = parts
            .iter::<Stream>()
            .filter_map(|part| sizes.get(&part.obj_id()));
        Allowance::default().spend(sizes.sum())?;
    }
    Ok(())
}

/// A font has up to 65,536 letters, but the interpreter would fill memory with any range of widths.
fn has_endless_widths(font: &Dict) -> bool {
    let lists = [keys::W, keys::W2]
        .into_iter()
        .filter_map(|key| font.get::<Array>(key));
    let mut numbers = lists.flat_map(|list| list.iter::<Object>().filter_map(Object::into_number));
    numbers.any(|number| number.as_f64() > f64::from(u16::MAX))
}
