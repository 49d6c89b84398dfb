//! A web page.

use encoding_rs::Encoding;

use crate::read::ReadError;
use crate::read::sheet::Sheet;

/// Whether a file that starts like this is worth seeing whole.
pub fn may_start(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).trim_start_matches('\u{FEFF}').trim_start().starts_with('<')
}

/// `None` if the file is only text with a tag or two.
pub fn sheet(
    bytes: &[u8],
    named: Option<&'static Encoding>,
    notes: &mut Vec<String>,
) -> Result<Option<Sheet>, ReadError> {
    let mut lines = Vec::new();
    super::text::each_line(bytes, named, &Default::default(), notes, |line| Ok(lines.push(line)))?;
    let Some(lines) = super::markup::page(&lines, super::markup::Headings::Plain) else {
        return Ok(None);
    };
    let mut sheet = Sheet::default();
    lines.into_iter().try_for_each(|line| sheet.push(line))?;
    Ok(Some(sheet))
}
