//! Measures what a stream unpacks to through its chain of filters, without keeping the result. The
//! interpreter unpacks with no limit.

use std::io::{self, Write};

use flate2::bufread::DeflateDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::dict::keys;
use hayro::hayro_syntax::object::{Array, Object, Stream};

use crate::read::error::ReadError;

const MOST_MIB_UNPACKED: u64 = 256;
/// What one filter hands to the next has to be kept, and is still packed.
const MOST_MIB_BETWEEN_FILTERS: u64 = 64;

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
        if has_early_predictor(stream, earlier.len()) || earlier.iter().any(is_for_pixels) {
            let cause = "a stream is packed in a way that cannot be held to the limit on its size";
            return Err(ReadError::Damaged("PDF", cause.into()));
        }
        for &filter in earlier {
            let mut kept = Meter { to: Vec::new(), bytes: 0, most: MOST_MIB_BETWEEN_FILTERS << 20 };
            _ = decode(filter, &data, &mut kept);
            if kept.bytes > kept.most {
                return Err(ReadError::TooLarge("partly unpacks to", MOST_MIB_BETWEEN_FILTERS));
            }
            self.spend(kept.bytes)?;
            data = kept.to.into();
        }
        let mut counted = Meter { to: io::sink(), bytes: 0, most: self.0 };
        _ = decode(last, &data, &mut counted);
        self.spend(counted.bytes).map(|()| counted.bytes)
    }
}

/// A predictor changes what the next filter is given. No program puts one there.
fn has_early_predictor(stream: &Stream, earlier: usize) -> bool {
    let lists = [keys::DP, keys::DECODE_PARMS].map(|key| stream.dict().get::<Array>(key));
    let settings = lists.iter().flatten().flat_map(|list| list.iter::<Object>().take(earlier));
    settings.filter_map(Object::into_dict).any(|own| own.get::<u8>(keys::PREDICTOR) > Some(1))
}

fn is_for_pixels(filter: &Filter) -> bool {
    use Filter::{CcittFaxDecode, DctDecode, Jbig2Decode, JpxDecode};
    matches!(filter, CcittFaxDecode | DctDecode | Jbig2Decode | JpxDecode)
}

/// Counts what is written, and fails once that is over `most` bytes.
struct Meter<W> {
    to: W,
    bytes: u64,
    most: u64,
}

impl<W: Write> Write for Meter<W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.bytes += data.len() as u64;
        if self.bytes > self.most {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.to.write_all(data).map(|()| data.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn decode(filter: Filter, data: &[u8], out: &mut dyn Write) -> io::Result<()> {
    match filter {
        Filter::FlateDecode => inflate(data, out),
        Filter::LzwDecode => {
            // Codes widen one step early, unless a setting that is hardly ever used says otherwise.
            let mut decoder =
                weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
            decoder.into_stream(out).decode_all(data).status
        }
        Filter::RunLengthDecode => repeat_runs(data, out),
        Filter::Ascii85Decode => from_base_85(data, out),
        Filter::AsciiHexDecode => from_hex(data, out),
        // A picture is limited by its size in pixels, when its page is drawn.
        _ => Ok(()),
    }
}

/// Like the interpreter, it needs neither zlib's header nor its checksum.
fn inflate(data: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let body = match *data {
        [method, flags, ref body @ ..]
            if method & 0x0F == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31) =>
        {
            body
        }
        _ => data,
    };
    io::copy(&mut DeflateDecoder::new(body), out).map(drop)
}

fn repeat_runs(mut data: &[u8], out: &mut dyn Write) -> io::Result<()> {
    loop {
        data = match *data {
            [count @ 0..=127, ref rest @ ..] if rest.len() > count.into() => {
                let (plain, rest) = rest.split_at(usize::from(count) + 1);
                out.write_all(plain).map(|()| rest)?
            }
            [count @ 129..=255, byte, ref rest @ ..] => {
                out.write_all(&[byte; 128][..257 - usize::from(count)]).map(|()| rest)?
            }
            _ => return Ok(()),
        }
    }
}

fn from_base_85(data: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let (mut value, mut digits) = (0_u32, 0);
    let shifted =
        |value: u32, digit: u8| value.wrapping_mul(85).wrapping_add((digit - b'!').into());
    for &byte in data.iter().take_while(|&&byte| byte != b'~') {
        match byte {
            b'z' => out.write_all(&[0; 4])?,
            b'!'..=b'u' => (value, digits) = (shifted(value, byte), digits + 1),
            _ => {}
        }
        if digits == 5 {
            out.write_all(&value.to_be_bytes())?;
            (value, digits) = (0, 0);
        }
    }
    let padded = (digits..5).fold(value, |value, _| shifted(value, b'u'));
    out.write_all(&padded.to_be_bytes()[..digits.max(1) - 1])
}

fn from_hex(data: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let body = data.iter().take_while(|&&byte| byte != b'>');
    let mut digits = body.filter_map(|&byte| char::from(byte).to_digit(16));
    while let Some(high) = digits.next() {
        out.write_all(&[(high * 16 + digits.next().unwrap_or(0)) as u8])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_filter_gives_the_next_its_bytes() {
        for (filter, packed, plain) in [
            (Filter::AsciiHexDecode, &b"63 617\n4 5>66"[..], &b"catP"[..]),
            (Filter::Ascii85Decode, b"z87cU\nRDZ~>", b"\0\0\0\0Hello"),
            (Filter::RunLengthDecode, b"\x01ab\xFEc\x80d", b"abccc"),
            (Filter::LzwDecode, b"\x80\x0B\x60\x50\x22\x0C\x0C\x85\x01", b"-----A---B"),
            (Filter::FlateDecode, b"\x78\x9C\xF3\x48\xCD\xC9\xC9\x07\0", b"Hello"),
            (Filter::FlateDecode, b"\xF3\x48\xCD\xC9\xC9\x07\0", b"Hello"),
        ] {
            let mut out = Vec::new();
            decode(filter, packed, &mut out).unwrap();
            assert_eq!(out, plain, "{filter:?}");
        }
    }
}
