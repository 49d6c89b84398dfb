//! The prompt on a real pseudo-terminal, seen through a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ptyprocess::{PtyProcess, Signal, WaitStatus};

use crate::support::Folder;

const PROMPT: &str = "Word to find:";

struct Terminal {
    process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    folder: Folder,
}

impl Terminal {
    /// The program starts only once the window has its size.
    fn start(folder: Folder, arguments: &str, rows: u16, cols: u16) -> Self {
        let mut command = std::process::Command::new("sh");
        command.args([
            "-c",
            &format!("read go; exec \"$0\" {arguments}"),
            crate::support::PROGRAM,
        ]);
        command
            .current_dir(folder.path(""))
            .env_remove("NO_COLOR")
            .env("TERM", "xterm-256color")
            .env("XDG_STATE_HOME", folder.path("state"));
        let process = PtyProcess::spawn(command).unwrap();
        let (mut screen, keyboard) = (
            process.get_raw_handle().unwrap(),
            process.get_raw_handle().unwrap(),
        );
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                sender.send(buffer[..length].to_vec()).ok();
            }
        });
        let mut terminal = Self {
            process,
            keyboard,
            output,
            emulator: vt100::Parser::default(),
            folder,
        };
        terminal.resize(rows, cols);
        terminal.keyboard.write_all(b"\n").unwrap();
        terminal
    }

    fn resize(&mut self, rows: u16, cols: u16) {
        self.process.set_window_size(cols, rows).unwrap();
        self.emulator
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
    }

    fn screen(&self) -> String {
        let screen = self.emulator.screen();
        let rows: Vec<String> = screen
            .rows(0, screen.size().1.get())
            .map(|row| row.trim_end().into())
            .collect();
        rows.join("\n").trim_end().into()
    }

    /// The line and column, from 0, of a cell of `pets.txt` in the full-screen game.
    fn place(&self, row: u16, col: u16) -> (u16, u16) {
        let screen = self.screen();
        let (y, x) = (0..)
            .zip(screen.lines())
            .find_map(|(y, line)| Some((y, line.find("1 2 3 4 5")?)))
            .unwrap();
        (y + row, x as u16 + 2 * (col - 1))
    }

    /// A button's number, a cell, and `M` to press or drag or `m` to let go.
    fn mouse(&self, events: &[(u8, u16, u16, char)]) -> String {
        let event = |&(button, row, col, kind): &(u8, u16, u16, char)| {
            let (y, x) = self.place(row, col);
            format!("\x1b[<{button};{};{}{kind}", x + 1, y + 1)
        };
        events.iter().map(event).collect()
    }

    /// Waits for the end, and checks that the terminal is as it was.
    #[track_caller]
    fn ended(mut self) -> (WaitStatus, Folder) {
        let status = self.process.wait().unwrap();
        self.output
            .iter()
            .for_each(|bytes| self.emulator.process(&bytes));
        assert!(
            !self.emulator.screen().alternate_screen() && !self.emulator.screen().hide_cursor()
        );
        (status, self.folder)
    }

    /// Types `keys`, then waits for a screen that holds `wanted` and ends with `last`.
    #[track_caller]
    fn press(&mut self, keys: &str, wanted: &str, last: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !(self.screen().contains(wanted) && self.screen().ends_with(last)) {
            match self.output.recv_timeout(Duration::from_secs(30)) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!(
                    "no {wanted:?} and {last:?} on this screen:\n{}",
                    self.screen()
                ),
            }
        }
        self.screen()
    }
}

fn pets(rows: u16, cols: u16) -> Terminal {
    let folder = Folder::new().with("pets.txt", "catxq\nozqzq\nwexit\n\ncat\ncow\nexit");
    let mut terminal = Terminal::start(folder, "pets.txt", rows, cols);
    terminal.press("", "", PROMPT);
    terminal
}

#[test]
fn the_grid_has_rulers_the_list_beside_it_and_a_colour_per_word() {
    let mut terminal = pets(6, 60);
    let wanted = "cow found at 1,1 S\n  1 2 3 4 5    2 of 3 found\n1 C A T x q    ✓ cat\n\
        2 O z q z q    ✓ cow\n3 W e x i t    · exit\nWord to find:";
    terminal.press("cat\r", "1 of 3", PROMPT);
    assert_eq!(terminal.press("cow\r", "2 of 3", PROMPT), wanted);
    let cell = |row, col| terminal.emulator.screen().cell(row, col).unwrap();
    let (older, newest, plain) = (cell(2, 4), cell(3, 2), cell(3, 4));
    assert!(
        newest.bold()
            && !older.bold()
            && older.bgcolor() != newest.bgcolor()
            && older.bgcolor() != plain.bgcolor()
    );
}

#[test]
fn lines_are_edited_recalled_and_dropped() {
    let mut terminal = pets(40, 80);
    terminal.press("ct\x1b[Da\r", "cat found at 1,1 E", PROMPT);
    terminal.press("\x1b[A", "", "Word to find: cat");
    terminal.press("\x03", "Word to find: cat\nWord to find:", PROMPT);
    terminal.press("cow\r:undo\r", "Undid \"cow\".", PROMPT);
    terminal.press("\x04", "", PROMPT);
    assert!(matches!(
        terminal.process.wait().unwrap(),
        WaitStatus::Exited(_, 0)
    ));
}

#[test]
fn tab_completes_files_commands_and_listed_words() {
    let mut terminal = Terminal::start(Folder::new(), "", 40, 80);
    terminal.press("", "", "for a new one):");
    terminal.press("puzzles/wea\t\r", "puzzles/weather.txt", PROMPT);
    terminal.press(":hi\t sn\t\r", "snow starts in the bottom left", PROMPT);
    terminal.press(":open puzzles/hea\t\r", "13x13", PROMPT);
}

#[test]
fn a_pasted_puzzle_is_read_at_the_first_question() {
    let mut terminal = Terminal::start(Folder::new(), "", 40, 80);
    terminal.press("", "", "for a new one):");
    terminal.press(
        "\x1b[200~Pets\nC A T\nX Y Z\n\ncat\x1b[201~\r",
        "Pets: 2x3, 1 word.",
        PROMPT,
    );
}

#[test]
fn a_damaged_row_of_a_paste_is_offered_for_mending() {
    let mut terminal = Terminal::start(Folder::new(), "", 24, 80);
    terminal.press("", "", "for a new one):");
    let paste = "\x1b[200~C A T X\rD O G\rH E N Q\rO W L Z\r\x1b[201~";
    terminal.press(paste, "this row has 3 letters", "Line 2: D O G");
    terminal.press(" S\r", "4x4", PROMPT);
    terminal.press("dogs\r", "dogs found at 2,1 E", PROMPT);
}

#[test]
fn a_puzzle_that_is_pasted_for_a_word_is_opened() {
    let mut terminal = pets(24, 80);
    let paste = "\x1b[200~O W L X\rB E E Q\rA N T Z\x1b[201~\r";
    terminal.press(paste, "Puzzle: 3x4", PROMPT);
    terminal.press(
        "\x1b[200~owl\rbee\rant\x1b[201~\r",
        "ant found at 3,1 E",
        PROMPT,
    );
    let damaged = "\x1b[200~C A T X\rD O G\rH E N Q\rE W E J\rF O X K\x1b[201~\r";
    terminal.press(damaged, "this row has 3 letters", "Line 2: D O G");
    terminal.press("\x15\r", "Puzzle: 4x4", PROMPT);
}

#[test]
fn a_large_grid_is_a_view_that_follows_the_finds_and_the_window() {
    let mut rows = vec!["x".repeat(200); 200];
    rows[149].replace_range(99..102, "cat");
    let mut terminal =
        Terminal::start(Folder::new().with("p.txt", rows.join("\n")), "p.txt", 7, 44);
    terminal.press("", "of 200", PROMPT);
    let wanted = "cat found at 150,100 E\n    91  93  95  97  99  101 103 105 107 109\n\
        149 x x x x x x x x x x x x x x x x x x x x\n150 x x x x x x x x x C A T x x x x x x x x\n\
        151 x x x x x x x x x x x x x x x x x x x x\nrows 149-151 of 200, columns 91-110 of 200\nWord to find:";
    assert_eq!(terminal.press("cat\r", "cat found", PROMPT), wanted);
    terminal.resize(12, 80);
    terminal.press(
        ":view 200,200\r",
        "rows 192-200 of 200, columns 163-200 of 200",
        PROMPT,
    );
}

#[test]
fn a_crossword_has_its_clues_beside_the_board() {
    let mut terminal = Terminal::start(Folder::new(), "crossword puzzles/crossword.txt", 24, 80);
    terminal.press("", "", "exit ->");
    let screen = terminal.press("0 compass\r", "2. Please", "exit ->");
    assert!(
        screen.contains("a c o m p a s s    •0 a0 It points the way north (7)"),
        "{screen}"
    );
}

#[test]
fn a_paste_needs_no_brackets_and_enter_starts_a_puzzle() {
    let mut terminal = Terminal::start(Folder::new(), "", 24, 80);
    terminal.press("", "", "for a new one):");
    terminal.press("Pets\rC A T\rX Y Z\r\rcat\r", "Pets: 2x3, 1 word.", PROMPT);
    let mut terminal = Terminal::start(Folder::new(), "", 24, 80);
    terminal.press("", "", "for a new one):");
    terminal.press("\r", "0 of 12 found", PROMPT);
}

#[test]
fn saving_over_another_puzzle_s_game_must_be_insisted_on() {
    let mut terminal = pets(24, 120);
    terminal.press(
        ":save\r:open puzzles/weather.txt\r:save puzzle.save\r",
        ":save! puz",
        PROMPT,
    );
    terminal.press(":save! puzzle.save\r", ":save! puzzle.save\nSaved", PROMPT);
}

const KEYS: &str = "q quit";

fn game(folder: Folder) -> Terminal {
    let folder = folder.with("pets.txt", "catxq\nozqzq\nwexit\n\ncat\ncow\nexit");
    let mut terminal = Terminal::start(folder, "play pets.txt", 24, 80);
    terminal.press("", "0 of 3 found", KEYS);
    terminal
}

#[test]
fn the_game_is_played_with_keys_and_mouse_and_a_win_counts_once() {
    let mut terminal = game(Folder::new());
    assert_eq!(terminal.place(1, 1), (10, 27));
    terminal.press("\x0c\x13 l\x1b[C", "  cat\n", KEYS);
    terminal.press("\r", "1 C A T x q    ✓ cat", KEYS);
    terminal.press("??", "cow starts at 1,1", KEYS);
    let colour = |(y, x)| terminal.emulator.screen().cell(y, x).unwrap().bgcolor();
    assert_ne!(colour(terminal.place(1, 1)), colour(terminal.place(1, 2)));
    terminal.press(
        &terminal.mouse(&[(0, 3, 1, 'M'), (32, 2, 1, 'M'), (0, 1, 1, 'm')]),
        "2 of 3 found",
        KEYS,
    );
    terminal.press("n", "drop this one", KEYS);
    terminal.press("nu", "1 of 3 found", KEYS);
    let clicks = terminal.mouse(&[
        (0, 3, 2, 'M'),
        (0, 3, 2, 'm'),
        (0, 3, 5, 'M'),
        (0, 3, 5, 'm'),
    ]);
    terminal.press(&format!("r{clicks}"), "with 2 hints! Press n", KEYS);
    terminal.press("u", "2 of 3 found", KEYS);
    terminal.press("r", "Press n", KEYS);
    terminal.press("n", "0 of 12 found", KEYS);
    terminal.press("q", "", "");
    let (status, folder) = terminal.ended();
    assert!(matches!(status, WaitStatus::Exited(_, 0)) && !folder.path("puzzle.save").exists());
    assert!(
        folder
            .run("play --stats")
            .out
            .starts_with("1 puzzle solved\n")
    );
}

#[test]
fn the_game_comes_back_after_a_signal_that_leaves_the_terminal_as_it_was() {
    for signal in [Signal::SIGHUP, Signal::SIGTERM] {
        let mut terminal = game(Folder::new());
        terminal.press(" ll ", "1 of 3 found", KEYS);
        terminal.process.kill(signal).unwrap();
        let mut terminal = Terminal::start(terminal.ended().1, "", 24, 80);
        terminal.press("", "", "for a new one):");
        terminal.press("play\r", "1 C A T x q    ✓ cat", KEYS);
    }
}

#[test]
fn a_second_game_of_a_puzzle_does_not_replace_the_first() {
    let mut folder = Folder::new();
    for keys in [" ll ", " jj "] {
        let mut terminal = game(folder);
        terminal.press(keys, "1 of 3 found", KEYS);
        terminal.press("q", "", "resumes it.");
        folder = terminal.ended().1;
    }
    let mut terminal = game(folder);
    terminal.press("", "is kept too", KEYS);
    terminal.press("n", "0 of 12 found", KEYS);
    terminal.press("q", "puzzle-2.save", "");
    let mut terminal = Terminal::start(terminal.ended().1, "play", 24, 80);
    terminal.press("", "✓ cow", KEYS);
    terminal.press("undo", "undo_", KEYS);
    terminal.press("\r", "Each command is one key", KEYS);
    terminal.press("n", "drop this one", KEYS);
    terminal.press("xq", "", "");
    Terminal::start(terminal.ended().1, "play", 24, 80).press("", "✓ cat", KEYS);
}

#[test]
fn leaving_asks_if_the_game_cannot_be_kept() {
    let mut terminal = game(Folder::new().with("state", ""));
    terminal.press(" ll ", "games are not kept", KEYS);
    terminal.press("q", "not saved", KEYS);
}

#[test]
fn a_resumed_game_s_next_puzzle_keeps_its_level_and_language() {
    let folder = Folder::new();
    folder
        .feed("play --level easy --language fr", ":save game")
        .ended(0);
    let next = folder.feed("play game", ":new\n:save next").ended(0);
    assert!(
        next.out.matches(", 8 words.").count() == 2
            && folder.read("next").contains(r#""language":"fr""#)
    );
    assert!(!folder.path("state").exists());
}

fn crossword(folder: Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, "crossword puzzles/crossword.txt", 24, 80);
    terminal.press("", "", "exit ->");
    terminal
}

#[test]
fn work_that_cannot_be_kept_is_asked_about() {
    let mut terminal = Terminal::start(Folder::new().with("state", ""), "", 24, 100);
    terminal.press("", "", "for a new one):");
    terminal.press("cat\rxyz\r", "games are not kept", PROMPT);
    terminal.press(":new\r", "not saved", "Drop it? (y/n)");
    terminal.press("n\r\x04", "", "Leave? (y/n)");
    crossword(Folder::new().with("state", "")).press("0 compass\rx\r", "not saved", "(y/n)");
}

#[test]
fn a_crossword_comes_back_after_the_end_of_input_until_it_is_restarted() {
    let mut terminal = crossword(Folder::new());
    terminal.press("0 compass\r", "2. Please", "exit ->");
    terminal.press("\x04", "", "resumes it.");
    let mut terminal = crossword(terminal.ended().1);
    terminal.press("", "c o m p a s s", "exit ->");
    terminal.press("restart\r", "a _ _ _ _ _ _ _", "exit ->");
}

#[test]
fn a_typed_grid_outlives_a_slip_and_the_prompt() {
    let mut terminal = Terminal::start(Folder::new(), "", 24, 120);
    terminal.press("", "", "for a new one):");
    terminal.press("2 4\r", "", "Row 1:");
    terminal.press("catx\rowl\r", "has 3 letters", "Row 2:");
    terminal.press("o w l x\r:set 1,4 s\r", "1,4 is s", PROMPT);
    terminal.press("exit\r", "word_search /", "puzzle-1.save");
    let kept = terminal
        .ended()
        .1
        .feed("state/word_search/prompt/puzzle-1.save -q", "cats\nowl");
    assert_eq!(
        kept.results(),
        ["cats found at 1,1 E", "owl found at 2,1 E"]
    );
}

#[test]
fn looking_words_up_keeps_nothing() {
    let mut terminal = pets(24, 80);
    terminal.press("cat\rexit\r", "", "exit");
    assert!(!terminal.ended().1.path("state").exists());
}

#[test]
fn a_kept_game_outlives_another_list_and_another_puzzle() {
    let mut terminal = game(Folder::new());
    terminal.press(" ll q", "", "resumes it.");
    let mut terminal = Terminal::start(terminal.ended().1, "play --plain", 40, 80);
    terminal.press("", "1 of 3 found", "Your find:");
    terminal.press(":list cat\r:new\rexit\r", "0 of 12", "exit");
    Terminal::start(terminal.ended().1, "play", 24, 80).press("", "1 of 3 found", KEYS);
}

#[test]
fn the_game_scrolls_a_large_grid_and_follows_a_resize() {
    let folder = Folder::new().with(
        "p.txt",
        format!("{}\n", "日月".repeat(30)).repeat(60) + "\n月月",
    );
    let mut terminal = Terminal::start(folder, "play p.txt", 24, 80);
    terminal.press("", "rows 1-18 of 60", KEYS);
    terminal.press(&"j".repeat(18), "rows 10-27 of 60", KEYS);
    terminal.resize(12, 60);
    terminal.press("", "rows 16-21 of 60", KEYS);
}
