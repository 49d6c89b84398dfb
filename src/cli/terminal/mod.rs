//! Standard output and standard error: what they can show, and how messages reach them.

pub mod console;
pub mod editor;
pub mod rescue;
mod watch;

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::ColorChoice;

use crate::cli::Common;
use crate::render::results::Look;
use crate::text::{Room, printable};

/// For a terminal that does not tell its size.
const USUAL_WINDOW: Room = Room {
    height: 24,
    width: 80,
};

/// Which of the standard streams are terminals. It is asked once.
#[derive(Clone, Copy, Debug)]
pub struct Terminals {
    pub stdin: bool,
    pub stdout: bool,
    pub stderr: bool,
}

impl Terminals {
    pub fn ask() -> Self {
        Self {
            stdin: io::stdin().is_terminal(),
            stdout: io::stdout().is_terminal(),
            stderr: io::stderr().is_terminal(),
        }
    }
}

fn variable(name: &str) -> std::ffi::OsString {
    std::env::var_os(name).unwrap_or_default()
}

pub fn is_dumb() -> bool {
    variable("TERM") == "dumb"
}

impl Common {
    pub fn look(self) -> Look {
        Look {
            colour: has_colour(self.color, self.terminals.stdout),
            is_terminal: self.terminals.stdout,
        }
    }
}

pub fn has_colour(choice: ColorChoice, is_terminal: bool) -> bool {
    match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto if !variable("NO_COLOR").is_empty() => false,
        ColorChoice::Auto
            if !["", "0"]
                .map(Into::into)
                .contains(&variable("CLICOLOR_FORCE")) =>
        {
            true
        }
        ColorChoice::Auto => is_terminal && variable("CLICOLOR") != "0" && !is_dumb(),
    }
}

/// Buffered standard output, which must be flushed.
pub fn stdout(look: Look) -> BufWriter<Box<dyn Write>> {
    let out: Box<dyn Write> = if look.colour {
        // This makes colour work on older Windows consoles.
        Box::new(anstream::AutoStream::always(io::stdout()))
    } else {
        Box::new(io::stdout())
    };
    BufWriter::with_capacity(1 << 16, out)
}

/// The size of the window right now.
pub fn window() -> Room {
    let size = crossterm::terminal::window_size()
        .map(|size| (size.columns, size.rows))
        .or_else(|_| crossterm::terminal::size());
    let size = size.ok().filter(|&(width, height)| width > 0 && height > 0);
    size.map_or(USUAL_WINDOW, |(width, height)| Room {
        height: height.into(),
        width: width.into(),
    })
}

/// The columns that a line with colours takes.
pub fn width(line: &str) -> usize {
    crate::text::width(&anstream::adapter::strip_str(line).to_string())
}

pub fn note(message: &str) {
    to_stderr("note", message);
}

pub fn report(error: &anyhow::Error) {
    to_stderr("error", &format!("{error:#}"));
}

fn to_stderr(kind: &str, message: &str) {
    let mut text = format!("{kind}: {}", printable(message));
    // A terminal would break the line in the middle of a word.
    if io::stderr().is_terminal() {
        text = crate::text::wrap_between_words(&text, window().width).join("\n");
    }
    // If even this fails, there is no one left to tell.
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
