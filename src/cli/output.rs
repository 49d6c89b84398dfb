//! Where results go and in what form: `--format`, `-o` and the printed page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::staging::Staging;
use super::{Common, files, input, terminal};
use crate::puzzle::Handout;
use crate::read::Photo;
use crate::render::page::{self, Front, PageError, Setup, Worksheet};
use crate::render::results::{self, Look};
use crate::render::{Report, csv, json, web};
use crate::text::Language;

pub const PAGE: &str = "The printed page";
const LARGEST_FONT: u64 = 128 << 20;
/// Text in a file with one of these would not open.
const FOREIGN_EXTENSIONS: &str =
    "htm rtf eps zip bmp tif tiff heic jpg jpeg gif webp doc docx odt xls xlsx ods ppt pptx";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Svg,
    Pdf,
    Png,
    Html,
}

impl Format {
    pub const PAGES: &[Self] = &[Self::Pdf, Self::Png, Self::Svg];
    pub const SHEETS: &[Self] = &[Self::Pdf, Self::Png, Self::Svg, Self::Html];

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "JSON",
            Self::Csv => "CSV",
            Self::Svg => "SVG",
            Self::Pdf => "PDF",
            Self::Png => "PNG",
            Self::Html => "HTML",
        }
    }
}

/// A flag, whether it was given, and the formats in which it shows.
pub type Flag<'a> = (&'a str, bool, &'a [Format]);

#[derive(Args, Clone, Debug, Default)]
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
    /// Start a CSV with a byte order mark, which Excel needs for anything beyond ASCII
    #[arg(long)]
    bom: bool,
    /// The puzzle's title, or a book's
    #[arg(long, value_name = "TEXT", value_parser = harmless)]
    pub title: Option<String>,
    /// Print the grid in lower case
    #[arg(long, help_heading = PAGE)]
    lowercase: bool,
    /// a4, a5, letter, legal, or inches such as 6x9 [default: a4]
    #[arg(long, value_parser = paper, help_heading = PAGE)]
    paper: Option<(f32, f32)>,
    /// The language of the page's own words, such as Name and Date [default: the puzzle's, or en]
    #[arg(long, ignore_case = true, help_heading = PAGE)]
    pub language: Option<Language>,
    /// A TrueType or OpenType font for the page
    #[arg(long, value_name = "FILE", help_heading = PAGE)]
    font: Option<PathBuf>,
}

/// Whether a file's name promises a picture, a page or a document.
pub fn promises_a_format(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut all = FOREIGN_EXTENSIONS.split(' ').chain(["csv", "svg", "pdf", "png", "html"]);
    all.any(|promised| extension.eq_ignore_ascii_case(promised))
}

impl OutputArgs {
    /// As if `-o` were the only flag.
    pub fn to(path: PathBuf, force: bool) -> Self {
        Self { output: Some(path), force, ..Self::default() }
    }

    /// The same, to `pond-1.png` instead of `pond.png`.
    pub fn numbered(&self, suffix: &str) -> Option<Self> {
        let (file, mut name) = (self.file()?, self.file()?.file_stem()?.to_owned());
        name.push(format!("-{suffix}"));
        let output =
            file.with_file_name(name).with_added_extension(file.extension().unwrap_or_default());
        Some(Self { output: Some(output), format: Some(self.format()), ..self.clone() })
    }

    pub fn file(&self) -> Option<&Path> {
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

    pub fn is_page(&self) -> bool {
        Format::SHEETS.contains(&self.format())
    }

    pub fn setup(&self) -> Setup {
        let is_picture = self.format() == Format::Png;
        Setup {
            paper: self.paper.unwrap_or(page::A4),
            front: Front { title: self.title.clone(), ..Front::default() },
            is_lowercase: self.lowercase,
            is_picture,
            ..Setup::default()
        }
    }

    /// Names each flag that was given to no effect.
    pub fn note_unused(&self, flags: &[Flag]) {
        let format = self.format();
        for (flag, _, formats) in flags.iter().filter(|flag| flag.1 && !flag.2.contains(&format)) {
            let names: Vec<&str> = formats.iter().map(|format| format.name()).collect();
            terminal::note(&format!(
                "{flag} shows only in {}, and this is {}",
                names.join(", "),
                format.name()
            ));
        }
    }

    /// Fails before any work is done if the output could not be written.
    pub fn check(&self, common: Common) -> Result<()> {
        self.check_flags(common)?;
        let formats = [Format::SHEETS, &[Format::Json]].concat();
        self.note_unused(&[("--language", self.language.is_some(), &formats)]);
        self.check_file()
    }

    pub fn check_file(&self) -> Result<()> {
        self.file().map_or(Ok(()), |path| files::check_target(path, self.force))
    }

    pub fn check_flags(&self, common: Common) -> Result<()> {
        let extension = self.file().and_then(Path::extension).unwrap_or_default();
        let is_foreign =
            FOREIGN_EXTENSIONS.split(' ').any(|foreign| extension.eq_ignore_ascii_case(foreign));
        ensure!(
            !is_foreign || self.format.is_some(),
            "there is no .{} format; use .pdf, .png, .svg, .html, .txt, .csv or .json",
            extension.display()
        );
        let is_pdf_on_screen = self.file().is_none()
            && matches!(self.format(), Format::Pdf | Format::Png)
            && common.terminals.stdout;
        ensure!(!is_pdf_on_screen, "a PDF or PNG cannot be shown in a terminal; add -o FILE");
        self.note_unused(&[
            ("--bom", self.bom, &[Format::Csv]),
            ("--lowercase", self.lowercase, Format::SHEETS),
            ("--paper", self.paper.is_some(), Format::PAGES),
            ("--font", self.font.is_some(), Format::PAGES),
        ]);
        Ok(())
    }

    pub fn write(
        &self,
        look: Look,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut staging = Staging::default();
        self.stage(&mut staging, look, fill)?;
        staging.commit()
    }

    /// Adds the file to a set. Stdout is written at once.
    pub fn stage(
        &self,
        staging: &mut Staging,
        look: Look,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            out.write_all(if self.bom && self.format() == Format::Csv {
                "\u{FEFF}".as_bytes()
            } else {
                b""
            })?;
            fill(out)
        };
        if let Some(path) = self.file() {
            return staging.add(path, self.force, |out| Ok(fill(out)?));
        }
        let mut out = terminal::stdout(look);
        fill(&mut out).and_then(|()| out.flush()).context("stdout")
    }

    /// A puzzle with its answers. As a PNG, that is its own picture if it came from one.
    pub fn write_solved(
        &self,
        report: Report,
        handout: &Handout,
        photo: Option<&Photo>,
        look: Look,
    ) -> Result<()> {
        let language = self.language.unwrap_or(handout.language);
        let handout = Handout { language, ..handout.clone() };
        match self.format() {
            Format::Text => self.write(look, |out: &mut dyn Write| {
                results::write_grid(out, report, look)?;
                writeln!(out)?;
                results::write_results(out, report, look)?;
                results::write_leftover(out, report.grid, &report.solution.marks)
            }),
            Format::Json => self.write(look, |out| json::write(out, report, &handout, None)),
            Format::Csv => self.write(look, |out| csv::write_matches(out, report)),
            #[cfg(feature = "pictures")]
            Format::Png if let Some(photo) = photo => {
                use crate::picture::decode::{decode, opaque, png};
                let mut image = opaque(&decode(&photo.bytes)?);
                crate::render::photo::mark(&mut image, &photo.centres, report);
                let bytes = png(&image)?;
                self.write(look, |out| out.write_all(&bytes))
            }
            Format::Html | Format::Svg | Format::Pdf | Format::Png => {
                self.write_key(report, handout)
            }
        }
    }

    fn write_key(&self, report: Report, mut handout: Handout) -> Result<()> {
        // With other words found, the key would mark the wrong letters.
        handout.take_stale_message(report.grid, &report.solution.marks);
        let sheet = Worksheet::new(report, handout);
        let mut staging = Staging::default();
        if self.format() == Format::Html {
            self.stage_web_page(&mut staging, &sheet, &self.setup(), true)?;
        } else {
            self.stage_pages(&mut staging, &[sheet], Setup { keys: 1, ..self.setup() })?;
        }
        staging.commit()
    }

    pub fn stage_web_page(
        &self,
        staging: &mut Staging,
        sheet: &Worksheet,
        setup: &Setup,
        is_solved: bool,
    ) -> Result<()> {
        page::check_size(sheet.report)?;
        self.stage(staging, Look::default(), |out| web::write(out, sheet, setup, is_solved))
    }

    /// Draws pages as SVG, PDF or PNG. A book is in the language of its first sheet.
    pub fn stage_pages(
        &self,
        staging: &mut Staging,
        sheets: &[Worksheet],
        mut setup: Setup,
    ) -> Result<()> {
        setup.front.language = sheets[0].handout.language;
        let font = self.font.as_deref().map(|path| {
            let font = page::Font::new(input::bytes(path, LARGEST_FONT)?);
            font.with_context(|| input::name(path))
        });
        let (font, (pages, notes)) = (font.transpose()?, page::pages(sheets, &setup)?);
        let pdf = |font| page::pdf(&pages, &setup, font).map_err(with_a_font);
        let bytes = match self.format() {
            Format::Pdf => pdf(font)?,
            Format::Png => picture(pdf(font)?, &pages[0], sheets[0].report.grid.cols)?,
            Format::Svg => page::svg(&pages, font.as_ref()).into_bytes(),
            Format::Text | Format::Json | Format::Csv | Format::Html => {
                anyhow::bail!("{} has no pages", self.format().name())
            }
        };
        self.stage(staging, Look::default(), |out| out.write_all(&bytes))?;
        notes.iter().for_each(|note| terminal::note(note));
        Ok(())
    }
}

/// A PDF's first page as a PNG, wide enough for its letters.
#[cfg(feature = "pictures")]
fn picture(pdf: Vec<u8>, page: &page::Page, cols: usize) -> Result<Vec<u8>> {
    use crate::read::pdf;
    let side = (cols as f32 * 24.0).clamp(1800.0, 6000.0) * (page.height / page.width).max(1.0);
    Ok(crate::picture::decode::png(&pdf::picture(&pdf::open(pdf)?.pages()[0], side.min(20_000.0)))?)
}

#[cfg(not(feature = "pictures"))]
fn picture(_: Vec<u8>, _: &page::Page, _: usize) -> Result<Vec<u8>> {
    anyhow::bail!("this build leaves out the pictures feature")
}

/// Names an installed font that has a missing letter, if fontconfig knows of one.
fn with_a_font(error: PageError) -> anyhow::Error {
    let PageError::MissingLetter(letter) = error else { return error.into() };
    let pattern = format!(":charset={:x}:color=false", u32::from(letter));
    let listed =
        std::process::Command::new("fc-list").args(["--format", "%{file}\\n", &pattern]).output();
    let files = listed
        .map(|listed| String::from_utf8_lossy(&listed.stdout).into_owned())
        .unwrap_or_default();
    match files
        .lines()
        .filter(|file| [".ttf", ".otf", ".ttc"].iter().any(|kind| file.ends_with(kind)))
        .min_by_key(|file| (!file.contains("Regular"), *file))
    {
        Some(file) => anyhow::anyhow!("{error}; try --font \"{file}\""),
        None => anyhow::anyhow!("{error}; name a font that has it with --font FILE"),
    }
}

pub fn harmless(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(crate::text::printable(text).into())
}

fn paper(name: &str) -> Result<(f32, f32), &'static str> {
    let points = |inches: &str| {
        inches
            .trim()
            .parse::<f32>()
            .ok()
            .filter(|inches| (3.0..=100.0).contains(inches))
            .map(|inches| inches * 72.0)
    };
    match name.to_lowercase().trim_end_matches("in") {
        "a4" => Some(page::A4),
        "a5" => Some((419.53, 595.28)),
        "letter" => Some((612.0, 792.0)),
        "legal" => Some((612.0, 1008.0)),
        size => size
            .split_once(['x', '×'])
            .and_then(|(width, height)| points(width).zip(points(height))),
    }
    .ok_or("paper is a4, a5, letter, legal, or WIDTHxHEIGHT from 3 to 100 inches, such as 6x9")
}
