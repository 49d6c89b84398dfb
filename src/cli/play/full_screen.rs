//! Takes over the terminal, passes its keys and mouse to the board, and always gives it back.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::terminal::{self as mode, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::board::Board;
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

pub fn play(mut board: Board) -> Result<Status> {
    let is_killed = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_killed))?;
    }
    let takeover = Takeover::begin().context("there is no terminal to play on; try --plain")?;
    let mut drawn = Vec::new();
    while !board.is_over && !is_killed.load(Ordering::Relaxed) {
        draw(board.lines(terminal::window()), &mut drawn)?;
        if event::poll(TICK)? {
            match event::read()? {
                Event::Key(key) if !key.is_release() => on_key(&mut board, key),
                Event::Mouse(mouse) => {
                    on_mouse(&mut board, mouse.kind, mouse.column.into(), mouse.row.into())
                }
                Event::Resize(..) => drawn.clear(),
                _ => {}
            }
        }
    }
    drop(takeover);
    board.farewell().map_or(Ok(()), |line| writeln!(io::stdout(), "{line}"))?;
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

fn on_key(board: &mut Board, key: KeyEvent) {
    match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => board.key('q'),
        KeyCode::Char(key) => board.key(key.to_ascii_lowercase()),
        KeyCode::Enter => board.key(' '),
        KeyCode::Left => board.step(W, 1),
        KeyCode::Right => board.step(E, 1),
        KeyCode::Up => board.step(N, 1),
        KeyCode::Down => board.step(S, 1),
        KeyCode::PageUp => board.step(N, PAGE),
        KeyCode::PageDown => board.step(S, PAGE),
        KeyCode::Home => board.step(W, PAGE),
        KeyCode::End => board.step(E, PAGE),
        _ => board.key('\x1b'),
    }
}

fn on_mouse(board: &mut Board, kind: MouseEventKind, x: usize, y: usize) {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => board.press(x, y),
        MouseEventKind::Drag(MouseButton::Left) => board.drag(x, y),
        MouseEventKind::Up(MouseButton::Left) => board.release(x, y),
        MouseEventKind::ScrollUp => board.step(N, 3),
        MouseEventKind::ScrollDown => board.step(S, 3),
        _ => {}
    }
}
