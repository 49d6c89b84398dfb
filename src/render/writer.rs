//! The one place where a format is matched with its writer.

use std::io::Write;

use anyhow::Result;

use super::format::{Feature, Format};
use super::json::Provenance;
use super::page::{self, Font, Setup, Worksheet};
use super::results::{self, Look};
use super::{csv, docx, json, raster, web};
use crate::puzzle::{Handout, Listing, Photo, Rule};
use crate::text::{self, Language};

/// What goes into one file.
pub struct Content<'a> {
    /// There is at least one, and only one if it is solved or the format numbers its files.
    pub sheets: &'a [Worksheet<'a>],
    /// One for each sheet, if they were generated.
    pub provenances: &'a [Provenance<'a>],
    pub is_solved: bool,
    /// The picture that a solved puzzle was read from.
    pub photo: Option<&'a Photo>,
    pub setup: Setup,
    pub font: Option<Font>,
    pub look: Look,
}

/// Gives notes on what a printer would want otherwise.
pub fn write(out: &mut dyn Write, format: Format, content: Content) -> Result<Vec<String>> {
    let (sheet, report) = (&content.sheets[0], content.sheets[0].report);
    match format {
        Format::Text if content.is_solved => results::write_solved(out, report, content.look)?,
        Format::Text => write_texts(out, content.sheets)?,
        Format::Csv if content.is_solved => csv::write_matches(out, report)?,
        Format::Csv => csv::write_puzzle(out, report)?,
        Format::Json => {
            for (index, sheet) in content.sheets.iter().enumerate() {
                let provenance = content.provenances.get(index).copied();
                json::write(out, sheet.report, &sheet.handout, provenance)?;
            }
        }
        Format::Html => {
            page::check_sizes(content.sheets)?;
            web::write(out, sheet, &content.setup, content.is_solved)?;
        }
        Format::Docx => {
            page::check_sizes(content.sheets)?;
            out.write_all(&docx::docx(content.sheets, &content.setup)?)?;
        }
        Format::Png | Format::Jpg if let Some(photo) = content.photo => {
            out.write_all(&raster::marked(photo, report, format)?)?
        }
        Format::Svg | Format::Pdf | Format::Png | Format::Jpg => {
            return write_pages(out, format, content);
        }
    }
    Ok(Vec::new())
}

fn write_texts(out: &mut dyn Write, sheets: &[Worksheet]) -> Result<()> {
    for (index, sheet) in sheets.iter().enumerate() {
        out.write_all(if index > 0 { b"\n" } else { b"" })?;
        results::write_puzzle(out, sheet.report)?;
    }
    Ok(())
}

/// One layout serves them all.
fn write_pages(out: &mut dyn Write, format: Format, content: Content) -> Result<Vec<String>> {
    let Content {
        sheets,
        mut setup,
        font,
        ..
    } = content;
    setup.front.language = sheets[0].handout.language;
    setup.is_picture = matches!(format, Format::Png | Format::Jpg);
    let (pages, notes) = page::pages(sheets, &setup)?;
    let bytes = match format {
        Format::Svg => page::svg(&pages, font.as_ref()).into_bytes(),
        Format::Pdf => page::pdf(&pages, &setup, font)?,
        _ => raster::page(
            page::pdf(&pages, &setup, font)?,
            sheets[0].report.grid.cols,
            format,
        )?,
    };
    out.write_all(&bytes)?;
    Ok(notes)
}

/// The name of each thing about these sheets that `format` leaves out.
pub fn not_held(format: Format, sheets: &[Worksheet]) -> Vec<String> {
    let mut lost = Vec::new();
    for (feature, name) in sheets.iter().flat_map(features_of) {
        let is_another_title = feature == Feature::Title && !lost.is_empty();
        if !format.holds(feature) && !lost.contains(&name) && !is_another_title {
            lost.push(name);
        }
    }
    lost
}

fn features_of(sheet: &Worksheet) -> Vec<(Feature, String)> {
    let (report, mut features) = (sheet.report, Vec::new());
    if let Some(title) = report.title {
        features.push((
            Feature::Title,
            format!("the title {}", text::excerpt(title)),
        ));
    }
    if report.words.has_clues() {
        features.push((Feature::Clues, "the clues".into()));
    }
    if report.grid.rule != Rule::Straight {
        features.push((
            Feature::Rule,
            format!("the rule (--paths {})", report.grid.rule),
        ));
    }
    features.extend(
        parts_of(&sheet.handout)
            .into_iter()
            .map(|part| (Feature::Handout, part)),
    );
    features
}

/// The name of each thing that was set for a sheet. The directions can be told from the grid, and
/// clues are listed unasked.
fn parts_of(handout: &Handout) -> Vec<String> {
    let mut parts = Vec::new();
    if handout.message.is_some() {
        parts.push("the line that announces the message".into());
    }
    if handout.note.is_some() {
        parts.push("a Fun fact or Note".into());
    }
    if handout.instructions.is_some() {
        parts.push("the instructions (--instructions)".into());
    }
    if handout.language != Language::default() {
        parts.push(format!(
            "the language (--language {})",
            handout.language.code()
        ));
    }
    if let Some(listing) = handout.listing.filter(|&listing| listing != Listing::Clues) {
        parts.push(format!("what is listed (--list {})", listing.name()));
    }
    parts
}
