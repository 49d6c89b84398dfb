//! A conversation, line by line: through the line editor on a terminal, or else through plain
//! stdin, with each line echoed so that the output reads as if it had been typed.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Stdin, Write};

use anyhow::{Result, anyhow};
use encoding_rs::Encoding;
use rustyline::error::ReadlineError;

use crate::cli::Common;
use crate::cli::terminal::editor::{self, Completions, Editor};
use crate::cli::terminal::rescue::Rescue;
use crate::cli::terminal::{self};
use crate::render::results::Look;
use crate::text::{Room, printable};

const LONGEST_LINE: usize = 1 << 20;

pub struct Console {
    input: Input,
    out: BufWriter<Box<dyn Write>>,
    pub look: Look,
    is_quiet: bool,
    encoding: Option<&'static Encoding>,
    /// The later lines of a paste, which the editor takes in all at once.
    pasted: VecDeque<String>,
    /// The rows of the window taken by what was said since the last question.
    rows_said: usize,
    /// Whether the editor has read from the terminal yet, and so may hold keys of its own.
    has_edited: bool,
    rescue: Option<Rescue>,
}

enum Input {
    Editor(Box<Editor>),
    Plain {
        stdin: BufReader<Stdin>,
        is_echoed: bool,
        lines_read: usize,
    },
}

/// What reading one line came to.
enum Answer {
    Line(String),
    Refused(anyhow::Error),
    Dropped,
    End,
}

impl Console {
    pub fn new(common: Common, is_quiet: bool) -> Self {
        let (look, is_typed) = (common.look(), common.terminals.stdin);
        let editor = (is_typed && look.is_terminal)
            .then(editor::new)
            .and_then(Result::ok);
        let plain = || Input::Plain {
            stdin: BufReader::new(io::stdin()),
            is_echoed: !look.is_terminal || !is_typed,
            lines_read: 0,
        };
        Self {
            rescue: editor
                .as_ref()
                .and_then(|_| Rescue::new(editor::UNDO.into(), false).ok()),
            input: editor.map_or_else(plain, |editor| Input::Editor(editor.into())),
            out: terminal::stdout(look),
            look,
            is_quiet,
            encoding: common.encoding,
            pasted: VecDeque::new(),
            rows_said: 0,
            has_edited: false,
        }
    }

    /// Leaves the terminal to the full screen.
    pub fn give_way(&mut self) -> io::Result<()> {
        self.rescue = None;
        self.flush()
    }

    pub fn out(&mut self) -> &mut dyn Write {
        &mut self.out
    }

    /// Prints text of our own making, in which any user's text is already harmless.
    pub fn say(&mut self, text: &str) -> io::Result<()> {
        self.count_rows(text);
        writeln!(self.out, "{text}")
    }

    /// Prints an error after which the conversation goes on.
    pub fn complain(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.flush()?;
        self.count_rows(&format!("error: {error:#}"));
        terminal::report(error);
        Ok(())
    }

    /// Complains of a command that failed, unless no one is listening any more.
    pub fn go_on_after(&mut self, done: Result<()>) -> Result<()> {
        match done {
            Err(error) if !terminal::is_closed_pipe(&error) => Ok(self.complain(&error)?),
            other => other,
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn count_rows(&mut self, text: &str) {
        if let Some(window) = self.window() {
            let rows = |line: &str| terminal::width(line).div_ceil(window.width).max(1);
            self.rows_said += text.split('\n').map(rows).sum::<usize>();
        }
    }

    /// The window, if stdout is a terminal.
    pub fn window(&self) -> Option<Room> {
        self.look.is_terminal.then(terminal::window)
    }

    /// The part of the window that can be filled without scrolling away what was just said or the
    /// next question.
    pub fn room(&self) -> Option<Room> {
        self.window().map(|window| {
            let taken = self.rows_said.min(window.height / 2) + 1;
            Room {
                height: window.height.saturating_sub(taken),
                ..window
            }
        })
    }

    /// Lets what was said so far scroll away.
    pub fn let_scroll(&mut self) {
        self.rows_said = 0;
    }

    /// `completions` is called only if there is an editor.
    pub fn offer(&mut self, completions: impl FnOnce() -> Completions) {
        if let Input::Editor(editor) = &mut self.input {
            editor.set_helper(Some(completions()));
        }
    }

    /// The lines that were pasted together with the last answer.
    pub fn take_pasted(&mut self) -> Vec<String> {
        self.pasted.drain(..).collect()
    }

    /// Whether the next answer is one of those.
    pub fn is_inside_a_paste(&self) -> bool {
        !self.pasted.is_empty()
    }

    /// Gives them back, to be the next answers.
    pub fn put_back(&mut self, pasted: Vec<String>) {
        self.pasted.extend(pasted);
    }

    /// Whether a person is typing at a terminal.
    pub fn is_typed(&self) -> bool {
        matches!(self.input, Input::Editor(_))
    }

    /// Like [`Self::ask`], but a paste is known by its speed, so the terminal need not mark it.
    pub fn ask_for_paste(&mut self, question: &str) -> Result<Option<String>> {
        if let Input::Editor(editor) = &mut self.input
            && !self.has_edited
            && self.pasted.is_empty()
            && !self.is_quiet
            && !terminal::is_dumb()
        {
            self.out.flush()?;
            let Some(keys) = editor::first_keys(question)? else {
                return Ok(None);
            };
            let line = keys.trim_end_matches('\n');
            if line.contains('\n') {
                self.pasted.extend(line.lines().map(String::from));
            } else if keys.ends_with('\n') {
                self.pasted.push_back(editor::completed(line));
            } else {
                self.has_edited = true;
                match edited(editor, question, &editor::completed(line), &mut self.pasted)? {
                    Answer::Line(line) => return Ok(Some(line)),
                    Answer::End => return Ok(None),
                    _ => {}
                }
            }
        }
        self.ask(question)
    }

    /// The next line that can be read, or `None` at the end of the input.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        let question = if self.is_quiet { "" } else { question };
        loop {
            self.rows_said = 0;
            match self.answer(question)? {
                Answer::Line(line) => return Ok(Some(line.trim_start_matches('\u{FEFF}').into())),
                Answer::Refused(error) => self.complain(&error)?,
                Answer::Dropped => {}
                Answer::End => return Ok(None),
            }
        }
    }

    /// Offers `line` to be edited. `None` if the user gives up, or there is no editor.
    pub fn ask_to_mend(&mut self, question: &str, line: &str) -> Result<Option<String>> {
        let Input::Editor(editor) = &mut self.input else {
            return Ok(None);
        };
        self.out.flush()?;
        self.has_edited = true;
        Ok(match edited(editor, question, line, &mut self.pasted)? {
            Answer::Line(line) => Some(line),
            _ => None,
        })
    }

    /// Asks a question whose answer is yes or no.
    pub fn confirm(&mut self, question: &str) -> Result<bool> {
        let answer = self.ask(&format!("{question} (y/n) "))?;
        Ok(answer.is_some_and(|answer| answer.trim().starts_with(['y', 'Y'])))
    }

    /// The same, where the end of the input must not be asked about for ever.
    pub fn confirm_leaving(&mut self, question: &str) -> Result<bool> {
        let answer = self.ask(&format!("{question} (y/n) "))?;
        Ok(answer.is_none_or(|answer| answer.trim().starts_with(['y', 'Y'])))
    }

    pub fn note_all(&mut self, notes: &[String]) -> io::Result<()> {
        for note in notes {
            self.flush()?;
            self.count_rows(&format!("note: {note}"));
            terminal::note(note);
        }
        Ok(())
    }

    fn answer(&mut self, question: &str) -> Result<Answer> {
        if let Some(line) = self.pasted.pop_front() {
            writeln!(self.out, "{question}{}", printable(&line))?;
            return Ok(Answer::Line(line));
        }
        match &mut self.input {
            Input::Editor(editor) => {
                self.out.flush()?;
                self.has_edited = true;
                edited(editor, question, "", &mut self.pasted)
            }
            Input::Plain {
                stdin,
                is_echoed,
                lines_read,
            } => {
                self.out.write_all(question.as_bytes())?;
                // Whoever is at the other end may be waiting to see this before writing more.
                if !stdin.buffer().contains(&b'\n') {
                    self.out.flush()?;
                }
                *lines_read += 1;
                let answer = plain_line(stdin, self.encoding, *lines_read)?;
                match &answer {
                    _ if self.is_quiet => {}
                    Answer::Line(line) if *is_echoed => writeln!(
                        self.out,
                        "{}",
                        printable(line.trim_start_matches('\u{FEFF}'))
                    )?,
                    Answer::Line(_) => {}
                    _ => writeln!(self.out)?,
                }
                Ok(answer)
            }
        }
    }
}

fn edited(
    editor: &mut Editor,
    question: &str,
    start: &str,
    pasted: &mut VecDeque<String>,
) -> Result<Answer> {
    Ok(match editor.readline_with_initial(question, (start, "")) {
        Ok(text) if text.lines().any(|line| line.len() > LONGEST_LINE) => {
            Answer::Refused(anyhow!("that line is over the limit of 1 MiB"))
        }
        Ok(text) => {
            pasted.extend(text.lines().map(String::from));
            Answer::Line(pasted.pop_front().unwrap_or_default())
        }
        Err(ReadlineError::Interrupted) => Answer::Dropped,
        Err(ReadlineError::Eof) => Answer::End,
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Answer::Refused(anyhow!("that line is not UTF-8 text"))
        }
        Err(error) => return Err(error.into()),
    })
}

fn plain_line(
    stdin: &mut impl BufRead,
    encoding: Option<&'static Encoding>,
    number: usize,
) -> io::Result<Answer> {
    let refused = |cause: &str| Answer::Refused(anyhow!("stdin: line {number}: {cause}"));
    let mut bytes = Vec::new();
    if stdin
        .take(LONGEST_LINE as u64 + 2)
        .read_until(b'\n', &mut bytes)?
        == 0
    {
        return Ok(Answer::End);
    }
    let is_whole = bytes.pop_if(|last| *last == b'\n').is_some();
    bytes.pop_if(|last| *last == b'\r');
    if bytes.len() > LONGEST_LINE {
        if !is_whole {
            stdin.skip_until(b'\n')?;
        }
        return Ok(refused("the line is over the limit of 1 MiB"));
    }
    let legacy = |bytes: &[u8]| {
        Some(
            encoding?
                .decode_without_bom_handling_and_without_replacement(bytes)?
                .into_owned(),
        )
    };
    let text = String::from_utf8(bytes).map_or_else(|error| legacy(error.as_bytes()), Some);
    Ok(text.map_or_else(
        || refused("the line is not UTF-8 text; --encoding names another"),
        Answer::Line,
    ))
}
