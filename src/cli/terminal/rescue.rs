//! Gives the terminal back as it was found when a signal ends the program, and ends the program
//! when the terminal is gone.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
#[cfg(unix)]
pub use unix::{Rescue, suspend};

/// The letter of Ctrl and a letter. On Windows AltGr comes as Ctrl and Alt, and types.
pub fn control(key: KeyEvent) -> Option<char> {
    let is_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    if let (KeyCode::Char(letter), true) = (key.code, is_control) {
        Some(letter)
    } else {
        None
    }
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::mpsc::{self, RecvTimeoutError, Sender};
    use std::time::Duration;

    use rustix::process::{Signal, kill_current_process_group};
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::{Handle, Signals};

    const WATCH: Duration = Duration::from_millis(300);

    /// It watches until it is dropped.
    pub struct Rescue {
        signals: Handle,
        _is_alive: Sender<()>,
    }

    impl Rescue {
        /// `undo` is written to the terminal. A program that `leaves` ends with status 0 when it is
        /// asked to, and any other ends by the signal.
        pub fn new(undo: Vec<u8>, leaves: bool) -> io::Result<Self> {
            let (modes, mut signals) = (
                tcgetattr(io::stdout())?,
                Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?,
            );
            let (handle, (sender, receiver)) = (signals.handle(), mpsc::channel());
            std::thread::Builder::new().spawn(move || {
                let Some(signal) = signals.forever().next() else {
                    return;
                };
                _ = tcsetattr(io::stdout(), OptionalActions::Now, &modes);
                _ = rustix::io::write(io::stdout(), &undo);
                if leaves && signal != SIGHUP {
                    std::process::exit(0);
                }
                _ = signal_hook::low_level::emulate_default_handler(signal);
            })?;
            // A terminal may close with no signal, and reading it then never waits.
            std::thread::Builder::new().spawn(move || {
                while receiver.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
                    if tcgetattr(io::stdout()).is_err() {
                        _ = signal_hook::low_level::emulate_default_handler(SIGHUP);
                    }
                }
            })?;
            Ok(Self {
                signals: handle,
                _is_alive: sender,
            })
        }
    }

    impl Drop for Rescue {
        fn drop(&mut self) {
            self.signals.close();
        }
    }

    /// What Ctrl-Z does outside raw mode. It returns when the job is resumed.
    pub fn suspend() {
        _ = kill_current_process_group(Signal::TSTP);
    }
}

#[cfg(not(unix))]
pub struct Rescue;

#[cfg(not(unix))]
impl Rescue {
    pub fn new(_: Vec<u8>, _: bool) -> std::io::Result<Self> {
        Ok(Self)
    }
}

#[cfg(not(unix))]
pub fn suspend() {}
