//! Other people's decoders read strangers' files. One that panics, or never ends, must reach the
//! user as an ordinary error.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout, Sender};
use std::thread;
use std::time::Duration;

use crate::cli::{Status, terminal};
use crate::read::ReadError;

const MOST_PDF_SECONDS: u64 = 30;

pub fn without_panic<T>(read: impl FnOnce() -> Result<T, ReadError>) -> Result<T, ReadError> {
    let (report, (sender, places)) = (panic::take_hook(), mpsc::channel());
    panic::set_hook(Box::new(move |panic| {
        _ = sender.send(
            panic
                .location()
                .map(|at| format!("{}:{}", at.file(), at.line())),
        );
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    panic::set_hook(report);
    result.unwrap_or_else(|_| {
        Err(blame(
            places.try_iter().flatten().next().unwrap_or_default(),
        ))
    })
}

/// Our own source files are named from the crate's root, and other crates' by their full path.
fn blame(place: String) -> ReadError {
    if place.starts_with("src") {
        ReadError::Bug(format!("it failed at {place}"))
    } else {
        ReadError::Damaged("file", "its decoder gave up".into())
    }
}

/// Ends the program unless the result is dropped in time. The PDF interpreter cannot be stopped
/// from outside.
pub fn watch_pdf() -> Option<Sender<()>> {
    Some(unless_dropped(
        Duration::from_secs(MOST_PDF_SECONDS),
        || {
            terminal::report(&ReadError::EndlessPdf(MOST_PDF_SECONDS).into());
            std::process::exit(Status::BadInput as i32);
        },
    ))
}

fn unless_dropped(patience: Duration, overdue: impl FnOnce() + Send + 'static) -> Sender<()> {
    let (working, ended) = mpsc::channel();
    _ = thread::Builder::new().spawn(move || {
        if ended.recv_timeout(patience) == Err(Timeout) {
            overdue();
        }
    });
    working
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_panic_is_not_blamed_on_the_file() {
        assert!(
            blame(format!("{}:1", file!()))
                .to_string()
                .contains("has a bug")
        );
        assert!(
            blame("/crates/png/src/lib.rs:1".into())
                .to_string()
                .contains("damaged")
        );
    }

    #[test]
    fn only_work_that_goes_on_is_overdue() {
        let (sender, fired) = mpsc::channel();
        let _working = unless_dropped(Duration::ZERO, move || sender.send(()).unwrap());
        assert!(fired.recv().is_ok());
        let (sender, fired) = mpsc::channel();
        drop(unless_dropped(Duration::from_secs(3600), move || {
            sender.send(()).unwrap()
        }));
        assert!(fired.recv().is_err());
    }
}
