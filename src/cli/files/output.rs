//! Where results go and in what form: `--format`, `-o` and the printed page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::cli::files::staging::Staging;
use crate::cli::files::{self, input};
use crate::cli::{Common, terminal};
use crate::puzzle::{Handout, Photo};
use crate::render::Report;
use crate::render::format::{self, FORMATS, Feature, Format};
use crate::render::page::{self, Font, Front, GridLines, KeyLook, PageError, Setup, Worksheet};
use crate::render::results::Look;
use crate::render::writer::{self, Content};
use crate::text::Language;

pub const PAGE: &str = "How the sheet looks";
const LARGEST_FONT: u64 = 128 << 20;

/// A flag, whether it was given, and what a format must hold for it to show.
pub type Flag<'a> = (&'a str, bool, Feature);

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Where the result goes")]
pub struct OutputArgs {
    /// What to write [default: by the extension of FILE, or else text]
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
    /// The lines in and round the grid [default: box, or plain for a shape]
    #[arg(long, value_name = "LINES", ignore_case = true, help_heading = PAGE)]
    grid: Option<GridLines>,
    /// What the key shows [default: loops]
    #[arg(long, value_name = "LOOK", ignore_case = true, help_heading = PAGE)]
    key: Option<KeyLook>,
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
    let extension = extension_of(path);
    let own = Format::of_extension(&extension);
    format::is_foreign(&extension) || own.is_some_and(|it| it != Format::Text && it != Format::Json)
}

fn extension_of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

impl OutputArgs {
    /// As if `-o` were the only flag.
    pub fn to(path: PathBuf, force: bool) -> Self {
        Self {
            output: Some(path),
            force,
            ..Self::default()
        }
    }

    /// The same, to `pond-1.png` instead of `pond.png`.
    pub fn numbered(&self, suffix: &str) -> Option<Self> {
        let (file, mut name) = (self.file()?, self.file()?.file_stem()?.to_owned());
        name.push(format!("-{suffix}"));
        let output = file
            .with_file_name(name)
            .with_added_extension(file.extension().unwrap_or_default());
        Some(Self {
            output: Some(output),
            format: Some(self.format()),
            ..self.clone()
        })
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !input::is_stdin(path))
    }

    pub fn format(&self) -> Format {
        let by_extension = || Format::of_extension(&extension_of(self.file()?));
        self.format.or_else(by_extension).unwrap_or(Format::Text)
    }

    pub fn look(&self, common: Common) -> Look {
        let is_shown = self.file().is_none() && self.format() == Format::Text;
        if is_shown {
            common.look()
        } else {
            Look::default()
        }
    }

    pub fn setup(&self) -> Setup {
        Setup {
            paper: self.paper.unwrap_or(page::A4),
            front: Front {
                title: self.title.clone(),
                ..Front::default()
            },
            is_lowercase: self.lowercase,
            lines: self.grid,
            key: self.key.unwrap_or_default(),
            ..Setup::default()
        }
    }

    /// Names each flag that was given to no effect.
    pub fn note_unused(&self, flags: &[Flag]) {
        let format = self.format();
        for &(flag, is_given, feature) in flags {
            if is_given && !format.holds(feature) {
                let (formats, name) = (feature.formats(), format.name());
                terminal::note(&format!(
                    "{flag} shows only in {formats}, and this is {name}"
                ));
            }
        }
    }

    /// Fails before any work is done if the output could not be written.
    pub fn check(&self, common: Common) -> Result<()> {
        self.check_flags(common)?;
        self.note_unused(&[("--language", self.language.is_some(), Feature::Handout)]);
        self.check_file()
    }

    pub fn check_file(&self) -> Result<()> {
        self.file()
            .map_or(Ok(()), |path| files::check_target(path, self.force))
    }

    pub fn check_flags(&self, common: Common) -> Result<()> {
        let (extension, format) = (
            self.file().map(extension_of).unwrap_or_default(),
            self.format(),
        );
        ensure!(
            !format::is_foreign(&extension) || self.format.is_some(),
            "there is no .{extension} format; use one of {}",
            FORMATS
                .map(|row| format!(".{}", row.extensions[0]))
                .join(", ")
        );
        let is_shown = self.file().is_none() && common.terminals.stdout;
        ensure!(
            format.traits().is_text || !is_shown,
            "a {} cannot be shown in a terminal; add -o FILE",
            format.name()
        );
        if self.bom && format != Format::Csv {
            terminal::note(&format!(
                "--bom shows only in CSV, and this is {}",
                format.name()
            ));
        }
        self.note_unused(&[
            ("--lowercase", self.lowercase, Feature::Case),
            ("--paper", self.paper.is_some(), Feature::Paper),
            ("--grid", self.grid.is_some(), Feature::Paper),
            ("--key", self.key.is_some(), Feature::Paper),
            ("--font", self.font.is_some(), Feature::Typesetting),
        ]);
        Ok(())
    }

    pub fn write(
        &self,
        look: Look,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut staging = Staging::default();
        self.stage_bytes(&mut staging, look, |out| Ok(fill(out)?))?;
        staging.commit()
    }

    /// Adds the file to a set. Stdout is written at once.
    fn stage_bytes(
        &self,
        staging: &mut Staging,
        look: Look,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            if self.bom && self.format() == Format::Csv {
                out.write_all("\u{FEFF}".as_bytes())?;
            }
            fill(out)
        };
        if let Some(path) = self.file() {
            return staging.add(path, self.force, fill);
        }
        let mut out = terminal::stdout(look);
        fill(&mut out)?;
        out.flush().context("stdout")
    }

    /// These sheets, unsolved and with the font that was asked for.
    pub fn content<'a>(&self, sheets: &'a [Worksheet<'a>], setup: Setup) -> Result<Content<'a>> {
        let font = self
            .font
            .as_deref()
            .filter(|_| self.format().holds(Feature::Typesetting));
        let font = font.map(load_font).transpose()?;
        let look = Look::default();
        Ok(Content {
            sheets,
            provenances: &[],
            is_solved: false,
            photo: None,
            setup,
            font,
            look,
        })
    }

    pub fn stage(&self, staging: &mut Staging, content: Content) -> Result<()> {
        let mut notes = Vec::new();
        self.stage_bytes(staging, content.look, |out| {
            notes = writer::write(out, self.format(), content).map_err(with_a_font)?;
            Ok(())
        })?;
        notes.iter().for_each(|note| terminal::note(note));
        Ok(())
    }

    /// A puzzle with its answers. As a picture, that is its own if it came from one.
    pub fn write_solved(
        &self,
        report: Report,
        handout: &Handout,
        photo: Option<&Photo>,
        look: Look,
    ) -> Result<()> {
        let language = self.language.unwrap_or(handout.language);
        let mut handout = Handout {
            language,
            ..handout.clone()
        };
        if self.format().is_a_sheet() {
            // With other words found, the key would mark the wrong letters.
            handout.take_stale_message(report.grid, &report.solution.marks);
        }
        let sheets = [Worksheet::new(report, handout)];
        let content = self.content(
            &sheets,
            Setup {
                keys: 1,
                ..self.setup()
            },
        )?;
        let mut staging = Staging::default();
        self.stage(
            &mut staging,
            Content {
                is_solved: true,
                photo,
                look,
                ..content
            },
        )?;
        staging.commit()
    }
}

fn load_font(path: &Path) -> Result<Font> {
    Font::new(input::bytes(path, LARGEST_FONT)?).with_context(|| input::name(path))
}

/// Names an installed font that has a missing letter, if fontconfig knows of one.
fn with_a_font(error: anyhow::Error) -> anyhow::Error {
    let Some(&PageError::MissingLetter(letter)) = error.downcast_ref() else {
        return error;
    };
    let pattern = format!(":charset={:x}:color=false", u32::from(letter));
    let listed = std::process::Command::new("fc-list")
        .args(["--format", "%{file}\\n", &pattern])
        .output();
    let files = listed
        .map(|listed| String::from_utf8_lossy(&listed.stdout).into_owned())
        .unwrap_or_default();
    match files
        .lines()
        .filter(|file| {
            [".ttf", ".otf", ".ttc"]
                .iter()
                .any(|kind| file.ends_with(kind))
        })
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
