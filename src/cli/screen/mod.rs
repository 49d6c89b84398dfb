//! Takes over the terminal, passes its keys and mouse to the playfield, and always gives it back.

mod playfield;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, MouseButton, MouseEventKind};
use crossterm::terminal::{self as mode, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::rescue::{self, Rescue};
use super::session::Session;
use super::{Common, terminal};
use crate::game::Game;
use crate::puzzle::Direction::{E, N, S, W};
use playfield::Playfield;

const TICK: Duration = Duration::from_millis(200);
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
    let (mut playfield, mut undo) =
        (Playfield::new(game, session, common.look().colour), Vec::new());
    if cfg!(unix) {
        give_back(&mut undo)?;
    }
    let begin = || Takeover::begin().context("there is no terminal to play on; try --plain");
    let (_rescue, mut takeover, mut drawn) = (Rescue::new(undo, true)?, begin()?, Vec::new());
    while !playfield.is_over {
        draw(playfield.lines(terminal::window()), &mut drawn)?;
        if !event::poll(TICK)? {
            continue;
        }
        match event::read()? {
            Event::Key(key) if key.is_release() => {}
            Event::Key(key) => match rescue::control(key) {
                Some('c' | 'd') => playfield.key('q'),
                Some('j' | 'm') => playfield.key(' '),
                Some('z') => {
                    drop(takeover);
                    rescue::suspend();
                    (takeover, drawn) = (begin()?, Vec::new());
                }
                Some(_) => drawn.clear(),
                None => on_key(&mut playfield, key),
            },
            Event::Mouse(mouse) => {
                on_mouse(&mut playfield, mouse.kind, mouse.column.into(), mouse.row.into())
            }
            Event::Resize(..) => drawn.clear(),
            _ => {}
        }
    }
    drop(takeover);
    playfield.notes.iter().for_each(|note| terminal::note(note));
    Ok(playfield.farewell().map_or(Ok(()), |line| writeln!(io::stdout(), "{line}"))?)
}

/// Only the lines that changed are written, so nothing flickers.
fn draw(lines: Vec<String>, drawn: &mut Vec<String>) -> io::Result<()> {
    let mut out = Vec::new();
    for (y, line) in
        (0..=u16::MAX).zip(&lines).filter(|&(y, line)| drawn.get(usize::from(y)) != Some(line))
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
        KeyCode::Char(key) => playfield.key(key.to_ascii_lowercase()),
        KeyCode::Enter => playfield.key(' '),
        KeyCode::Left => playfield.step(W, 1),
        KeyCode::Right => playfield.step(E, 1),
        KeyCode::Up => playfield.step(N, 1),
        KeyCode::Down => playfield.step(S, 1),
        KeyCode::PageUp => playfield.step(N, PAGE),
        KeyCode::PageDown => playfield.step(S, PAGE),
        KeyCode::Home => playfield.step(W, PAGE),
        KeyCode::End => playfield.step(E, PAGE),
        _ => playfield.key('\x1b'),
    }
}

fn on_mouse(playfield: &mut Playfield, kind: MouseEventKind, x: usize, y: usize) {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => playfield.press(x, y),
        MouseEventKind::Drag(MouseButton::Left) => playfield.drag(x, y),
        MouseEventKind::Up(MouseButton::Left) => playfield.release(x, y),
        MouseEventKind::ScrollUp => playfield.step(N, 3),
        MouseEventKind::ScrollDown => playfield.step(S, 3),
        _ => {}
    }
}
