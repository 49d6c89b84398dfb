//! Documents, slides and spreadsheets: Microsoft's formats and OpenDocument.

mod equation;
mod excel;
mod lines;
mod number;
mod office;
mod open_document;
mod package;
#[cfg(test)]
mod spreadsheet_tests;
mod symbol;
mod tab;
#[cfg(test)]
mod tests;
mod xml;

use super::flow::Flow;
use crate::read::error::ReadError;
use crate::read::sheet::Sheet;
use package::Package;
use xml::Xml;

/// Where the main part is looked for if the package does not say.
const USUAL_PARTS: [&str; 3] = [
    "word/document.xml",
    "xl/workbook.xml",
    "ppt/presentation.xml",
];

pub fn sheet(bytes: &[u8]) -> Result<Sheet, ReadError> {
    let (mut package, mut flow) = (Package::open(bytes)?, Flow::default());
    let links = package.links("")?;
    let linked = links
        .of_kind("officeDocument")
        .find(|part| part.ends_with(".xml"));
    if let Some(main) = linked.or(USUAL_PARTS.into_iter().find(|part| package.has(part))) {
        let main = package.part(main)?;
        let read = match Xml::open(&main.text)?.1.name() {
            "workbook" => excel::workbook,
            "presentation" => office::slides,
            _ => office::document,
        };
        read(&main, &mut package, &mut flow)?;
    } else if package.has("content.xml") {
        open_document::read(&mut package, &mut flow)?;
    } else {
        return Err(ReadError::Unreadable {
            what: "a zip file, but no .docx, .xlsx, .pptx, .odt or .ods",
            advice: "one of those, or unpack it",
        });
    }
    let mut sheet = flow.finish()?;
    sheet.pictures = package.pictures()?;
    Ok(sheet)
}
