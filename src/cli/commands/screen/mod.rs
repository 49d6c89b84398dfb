//! Takes over the terminal, passes its keys and mouse to the playfield, and always gives it back.

mod playfield;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, MouseButton, MouseEventKind};
use crossterm::terminal::{self as mode, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::cli::Common;
use crate::cli::commands::session::Session;
use crate::cli::terminal::rescue::{self, Rescue};
use crate::cli::terminal::{self};
use crate::game::Game;
use crate::puzzle::Direction::{E, N, S, W};
use playfield::Playfield;

const TICK: Duration = Duration::from_millis(200);
/// How long a command waits to see whether it is the first letter of a word.
const NEXT_LETTER: Duration = Duration::from_millis(400);
const PAGE: usize = 10;

/// Restores the terminal when it is dropped, which a panic does too.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        mode::enable_raw_mode()?;
        let takeover = Self;
        execute!(
            io::stdout(),
            mode::EnterAlternateScreen,
            mode::DisableLineWrap,
            cursor::Hide,
            event::EnableMouseCapture
        )?;
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        _ = give_back(&mut io::stdout());
        _ = mode::disable_raw_mode();
    }
}

fn give_back(out: &mut impl Write) -> io::Result<()> {
    execute!(
        out,
        event::DisableMouseCapture,
        cursor::Show,
        mode::EnableLineWrap,
        mode::LeaveAlternateScreen
    )
}

pub fn play(game: Game, session: Session, common: Common) -> Result<()> {
    let (mut playfield, mut undo) = (
        Playfield::new(game, session, common.look().colour),
        Vec::new(),
    );
    if cfg!(unix) {
        give_back(&mut undo)?;
    }
    let begin = || Takeover::begin().context("there is no terminal to play on; try --plain");
    let (_rescue, mut takeover, mut drawn) = (Rescue::new(undo, true)?, begin()?, Vec::new());
    while !playfield.is_over {
        draw(playfield.lines(terminal::window()), &mut drawn)?;
        if !event::poll(if playfield.is_waiting() {
            NEXT_LETTER
        } else {
            TICK
        })? {
            playfield.pause();
            continue;
        }
        match event::read()? {
            Event::Key(key) if key.is_release() => {}
            Event::Key(key) => match rescue::control(key) {
                Some('c' | 'd') => playfield.command('q'),
                Some('j' | 'm') => playfield.enter(),
                Some('z') => {
                    drop(takeover);
                    rescue::suspend();
                    (takeover, drawn) = (begin()?, Vec::new());
                }
                Some(_) => drawn.clear(),
                None => on_key(&mut playfield, key),
            },
            Event::Mouse(mouse) => on_mouse(
                &mut playfield,
                mouse.kind,
                mouse.column.into(),
                mouse.row.into(),
            ),
            Event::Resize(..) => drawn.clear(),
            _ => {}
        }
    }
    drop(takeover);
    playfield.notes.iter().for_each(|note| terminal::note(note));
    Ok(playfield
        .farewell()
        .map_or(Ok(()), |line| writeln!(io::stdout(), "{line}"))?)
}

/// Only the lines that changed are written, so nothing flickers.
fn draw(lines: Vec<String>, drawn: &mut Vec<String>) -> io::Result<()> {
    let mut out = Vec::new();
    for (y, line) in (0..=u16::MAX)
        .zip(&lines)
        .filter(|&(y, line)| drawn.get(usize::from(y)) != Some(line))
    {
        queue!(
            out,
            cursor::MoveTo(0, y),
            Clear(ClearType::CurrentLine),
            crossterm::style::Print(line)
        )?;
    }
    *drawn = lines;
    io::stdout().write_all(&out)?;
    io::stdout().flush()
}

fn on_key(playfield: &mut Playfield, key: KeyEvent) {
    match key.code {
        KeyCode::Char(key) => playfield.key(key),
        KeyCode::Enter => playfield.enter(),
        KeyCode::Backspace => playfield.rub_out(),
        KeyCode::Left => playfield.arrow(W, 1),
        KeyCode::Right => playfield.arrow(E, 1),
        KeyCode::Up => playfield.arrow(N, 1),
        KeyCode::Down => playfield.arrow(S, 1),
        KeyCode::PageUp => playfield.arrow(N, PAGE),
        KeyCode::PageDown => playfield.arrow(S, PAGE),
        KeyCode::Home => playfield.arrow(W, PAGE),
        KeyCode::End => playfield.arrow(E, PAGE),
        _ => playfield.command('\x1b'),
    }
}

fn on_mouse(playfield: &mut Playfield, kind: MouseEventKind, x: usize, y: usize) {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => playfield.press(x, y),
        MouseEventKind::Drag(MouseButton::Left) => playfield.drag(x, y),
        MouseEventKind::Up(MouseButton::Left) => playfield.release(x, y),
        MouseEventKind::ScrollUp => playfield.arrow(N, 3),
        MouseEventKind::ScrollDown => playfield.arrow(S, 3),
        _ => {}
    }
}
