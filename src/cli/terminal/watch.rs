//! A progress bar on stderr, if that is a terminal and the work takes over a second.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::progress::Progress;
use crate::cli::Common;

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

impl Common {
    pub fn watched<T>(self, activity: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::default();
        if !self.terminals.stderr {
            return work(progress);
        }
        let (working, ended) = mpsc::channel();
        thread::scope(|scope| {
            // If there can be no thread, the work goes on without a bar.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, move || draw(activity, progress, &ended));
            let result = work(progress);
            drop(working);
            result
        })
    }
}

fn draw(activity: &'static str, progress: &Progress, ended: &Receiver<()>) {
    if ended.recv_timeout(PATIENCE) != Err(Timeout) {
        return;
    }
    let is_measured = progress.get().1 > 0;
    let template = if is_measured {
        "{msg} {wide_bar} {percent:>3}%"
    } else {
        "{msg} {spinner} {bytes}"
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(activity);
    loop {
        let (done, total) = progress.get();
        bar.set_length(total);
        bar.set_position(done);
        bar.tick();
        if ended.recv_timeout(TICK) != Err(Timeout) {
            return bar.finish_and_clear();
        }
    }
}
