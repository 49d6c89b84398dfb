//! Where results go and in what form: `--format`, `-o` and the printed page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::{Common, files, input, terminal};
use crate::render::page::{self, Language, Page, Paper, Setup};
use crate::render::results::Look;

const LARGEST_FONT: u64 = 128 << 20;
/// Text in a file with one of these would not open.
const FOREIGN_EXTENSIONS: &str = "html htm jpg jpeg gif webp doc docx odt xls xlsx ods ppt pptx";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Svg,
    Pdf,
    Png,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// [default: by the extension of FILE, or else text]
    #[arg(short, long, ignore_case = true)]
    format: Option<Format>,
    /// Write to FILE instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE if it exists
    #[arg(long)]
    force: bool,
    /// The puzzle's title
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Print the page's letters in lower case
    #[arg(long)]
    lowercase: bool,
    /// The size of the page
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// The language of the page's own words, such as Name and Date
    #[arg(long, default_value = "en", ignore_case = true)]
    pub language: Language,
    /// A TrueType or OpenType font for the page
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

impl OutputArgs {
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !input::is_stdin(path))
    }

    pub fn format(&self) -> Format {
        let by_extension = || Format::from_str(self.file()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or(Format::Text)
    }

    pub fn look(&self, common: Common) -> Look {
        let is_shown = self.file().is_none() && self.format() == Format::Text;
        if is_shown { common.look() } else { Look::default() }
    }

    pub fn setup(&self) -> Setup {
        Setup { paper: self.paper, language: self.language, is_lowercase: self.lowercase }
    }

    /// Fails before any work is done if the output could not be written.
    pub fn check(&self, common: Common) -> Result<()> {
        let extension = self.file().and_then(Path::extension).unwrap_or_default();
        let is_foreign =
            FOREIGN_EXTENSIONS.split(' ').any(|foreign| extension.eq_ignore_ascii_case(foreign));
        ensure!(
            !is_foreign || self.format.is_some(),
            "there is no .{} format; use .pdf, .png, .svg, .txt, .csv or .json",
            extension.display()
        );
        let is_pdf_on_screen = self.file().is_none()
            && matches!(self.format(), Format::Pdf | Format::Png)
            && common.terminals.stdout;
        ensure!(!is_pdf_on_screen, "a PDF or PNG cannot be shown in a terminal; add -o FILE");
        self.file().map_or(Ok(()), |path| files::check_target(path, self.force))
    }

    pub fn write(
        &self,
        look: Look,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if let Some(path) = self.file() {
            return files::write(path, self.force, |out| Ok(fill(out)?));
        }
        let mut out = terminal::stdout(look);
        fill(&mut out).and_then(|()| out.flush()).context("stdout")
    }

    /// Draws pages as SVG or PDF.
    pub fn write_pages(&self, pages: impl Iterator<Item = Page>) -> Result<()> {
        let font = self.font.as_deref().map(|path| {
            let font = page::Font::new(input::bytes(path, LARGEST_FONT)?);
            font.with_context(|| input::name(path))
        });
        let font = font.transpose()?;
        let bytes = match self.format() {
            Format::Pdf => page::pdf(pages, self.title.as_deref(), font)?,
            #[cfg(feature = "pictures")]
            Format::Png => {
                let pdf = crate::read::pdf::open(page::pdf(pages, None, font)?)?;
                crate::picture::decode::png(&crate::read::pdf::picture(&pdf.pages()[0], 2400.0))?
            }
            _ => page::svg(pages, font.as_ref()).into_bytes(),
        };
        self.write(Look::default(), |out| out.write_all(&bytes))
    }
}
