//! Standard output and standard error: what they can show, and how messages reach them.

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::ColorChoice;
use terminal_size::{Height, Width};

use crate::render::results::Look;
use crate::render::screen::Room;
use crate::text::printable;

/// For a terminal that does not tell its size.
const USUAL_WINDOW: Room = Room { height: 24, width: 80 };

pub fn look(choice: ColorChoice) -> Look {
    let is_terminal = io::stdout().is_terminal();
    let variable = |name: &str| std::env::var_os(name).unwrap_or_default();
    let colour = match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
            is_terminal && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
        }
    };
    Look { colour, rulers: is_terminal }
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
    let room = |(Width(width), Height(height))| Room { height: height.into(), width: width.into() };
    terminal_size::terminal_size_of(io::stdout()).map_or(USUAL_WINDOW, room)
}

pub fn note(message: &str) {
    to_stderr("note", message);
}

pub fn report(error: &anyhow::Error) {
    to_stderr("error", &format!("{error:#}"));
}

fn to_stderr(kind: &str, message: &str) {
    // If even this fails, there is no one left to tell.
    let _ = io::stderr().write_all(format!("{kind}: {}\n", printable(message)).as_bytes());
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
