//! Measures what a stream unpacks to through its chain of filters, without keeping the result. The
//! interpreter unpacks with no limit.

use std::io::{self, Write};

use flate2::bufread::DeflateDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::dict::keys;
use hayro::hayro_syntax::object::{Array, Object, Stream};
use hayro::hayro_syntax::reader::{Reader, ReaderContext, ReaderExt};
use weezl::decode::Decoder;

use crate::read::error::ReadError;

const MOST_MIB_UNPACKED: u64 = 256;
/// What one filter hands to the next has to be kept, and is still packed.
const MOST_MIB_BETWEEN_FILTERS: u64 = 64;
/// Two bytes stand for a run of up to 128.
const MOST_RUN_GROWTH: u64 = 64;

/// How many more bytes may be unpacked.
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(MOST_MIB_UNPACKED << 20)
    }
}

impl Allowance {
    pub fn spend(&mut self, bytes: u64) -> Result<(), ReadError> {
        let left = self.0.checked_sub(bytes);
        self.0 = left.ok_or(ReadError::TooLarge("unpacks to", MOST_MIB_UNPACKED))?;
        Ok(())
    }

    /// The stream's size in bytes. One that is damaged counts as far as it goes.
    pub fn unpack(&mut self, stream: &Stream) -> Result<u64, ReadError> {
        let (filters, mut data) = (stream.filters(), stream.raw_data());
        let Some((&last, earlier)) = filters.split_last() else {
            return Ok(data.len() as u64);
        };
        let names: Option<Vec<_>> = earlier.iter().map(name).collect();
        let Some(names) = names.filter(|_| !has_early_predictor(stream, earlier.len())) else {
            let cause = "a stream is packed in a way that cannot be held to the limit on its size";
            return Err(ReadError::Damaged("PDF", cause.into()));
        };
        for (&filter, name) in earlier.iter().zip(names) {
            let bytes = size(filter, &data, MOST_MIB_BETWEEN_FILTERS << 20);
            if bytes > MOST_MIB_BETWEEN_FILTERS << 20 {
                return Err(ReadError::TooLarge(
                    "partly unpacks to",
                    MOST_MIB_BETWEEN_FILTERS,
                ));
            }
            self.spend(bytes)?;
            data = decoded(name, &data).unwrap_or_default().into();
        }
        let bytes = size(last, &data, self.0);
        self.spend(bytes).map(|()| bytes)
    }
}

/// A predictor changes what the next filter is given. No program puts one there.
fn has_early_predictor(stream: &Stream, earlier: usize) -> bool {
    let lists = [keys::DP, keys::DECODE_PARMS].map(|key| stream.dict().get::<Array>(key));
    let settings = lists
        .iter()
        .flatten()
        .flat_map(|list| list.iter::<Object>().take(earlier));
    settings
        .filter_map(Object::into_dict)
        .any(|own| own.get::<u8>(keys::PREDICTOR) > Some(1))
}

/// `None` for one that gives pixels, which no other filter takes.
fn name(filter: &Filter) -> Option<&'static str> {
    match filter {
        Filter::FlateDecode => Some("Fl"),
        Filter::LzwDecode => Some("LZW"),
        Filter::RunLengthDecode => Some("RL"),
        Filter::Ascii85Decode => Some("A85"),
        Filter::AsciiHexDecode => Some("AHx"),
        Filter::Crypt => Some("Crypt"),
        _ => None,
    }
}

/// The interpreter lends its filters only to a stream, so one is made.
fn decoded(filter: &str, data: &[u8]) -> Option<Vec<u8>> {
    let head = format!("<</Filter/{filter}/Length {}>>stream\n", data.len());
    let bytes = [head.as_bytes(), data, b"\nendstream"].concat();
    let stream: Stream = Reader::new(&bytes).read_with_context(&ReaderContext::dummy())?;
    Some(stream.decoded().ok()?.into())
}

/// The most bytes that a filter gives. Counting stops once they are over `most`.
fn size(filter: Filter, data: &[u8], most: u64) -> u64 {
    let mut meter = Meter { bytes: 0, most };
    match filter {
        Filter::FlateDecode => _ = io::copy(&mut DeflateDecoder::new(zlib_body(data)), &mut meter),
        Filter::LzwDecode => {
            // Codes widen one step early, unless a setting that is hardly ever used says otherwise.
            let mut decoder = Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
            _ = decoder.into_stream(&mut meter).decode_all(data);
        }
        Filter::RunLengthDecode => return data.len() as u64 * MOST_RUN_GROWTH,
        // A `z` is four zeros.
        Filter::Ascii85Decode => return data.iter().map(|&c| if c == b'z' { 4 } else { 1 }).sum(),
        // A picture is limited by its size in pixels, when its page is drawn.
        _ => return data.len() as u64,
    }
    meter.bytes
}

/// The interpreter needs neither zlib's header nor its checksum.
fn zlib_body(data: &[u8]) -> &[u8] {
    let is_header =
        |head: &[u8; 2]| head[0] & 0x0F == 8 && u16::from_be_bytes(*head).is_multiple_of(31);
    data.split_first_chunk()
        .filter(|(head, _)| is_header(head))
        .map_or(data, |(_, body)| body)
}

/// Counts what is written, and fails once that is over `most` bytes.
struct Meter {
    bytes: u64,
    most: u64,
}

impl Write for Meter {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.bytes += data.len() as u64;
        if self.bytes > self.most {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(data.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_filter_is_measured_and_gives_the_next_its_bytes() {
        for (filter, packed, plain) in [
            (Filter::AsciiHexDecode, &b"63 617\n4 5>66"[..], &b"catP"[..]),
            (Filter::Ascii85Decode, b"z87cU\nRDZ~>", b"\0\0\0\0Hello"),
            (Filter::RunLengthDecode, b"\x01ab\xFEc\x80d", b"abccc"),
            (
                Filter::LzwDecode,
                b"\x80\x0B\x60\x50\x22\x0C\x0C\x85\x01",
                b"-----A---B",
            ),
            (
                Filter::FlateDecode,
                b"\x78\x9C\xF3\x48\xCD\xC9\xC9\x07\0",
                b"Hello",
            ),
            (Filter::FlateDecode, b"\xF3\x48\xCD\xC9\xC9\x07\0", b"Hello"),
        ] {
            assert_eq!(
                decoded(name(&filter).unwrap(), packed).unwrap(),
                plain,
                "{filter:?}"
            );
            assert!(
                size(filter, packed, u64::MAX) >= plain.len() as u64,
                "{filter:?}"
            );
        }
    }
}
