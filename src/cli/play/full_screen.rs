//! Takes over the terminal, passes its keys and mouse to the playfield, and always gives it back.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::terminal::{self as mode, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::playfield::Playfield;
use crate::cli::{Status, terminal};
use crate::puzzle::Direction::{E, N, S, W};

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
        _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            cursor::Show,
            mode::EnableLineWrap,
            mode::LeaveAlternateScreen
        );
        _ = mode::disable_raw_mode();
    }
}

pub fn play(mut playfield: Playfield) -> Result<Status> {
    let is_killed = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_killed))?;
    }
    let takeover = Takeover::begin().context("there is no terminal to play on; try --plain")?;
    let mut drawn = Vec::new();
    while !playfield.is_over && !is_killed.load(Ordering::Relaxed) {
        draw(playfield.lines(terminal::window()), &mut drawn)?;
        if event::poll(TICK)? {
            match event::read()? {
                Event::Key(key) if !key.is_release() => on_key(&mut playfield, key),
                Event::Mouse(mouse) => {
                    on_mouse(&mut playfield, mouse.kind, mouse.column.into(), mouse.row.into())
                }
                Event::Resize(..) => drawn.clear(),
                _ => {}
            }
        }
    }
    drop(takeover);
    playfield.farewell().map_or(Ok(()), |line| writeln!(io::stdout(), "{line}"))?;
    Ok(Status::Done)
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
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            playfield.key('q')
        }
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
