//! `cargo bench`: the whole program against the usual ways to search, then how its time grows.
//! An argument picks the rows whose name holds it.

#![forbid(unsafe_code)]

mod baselines;
mod boards;
#[cfg(feature = "pictures")]
mod pictures;
mod workloads;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use workloads::{GROWTH, RACES, Workload};

const RUNS: usize = 5;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if let [baseline, grid, words] = &arguments[..] {
        return baselines::run(baseline, &fs::read(grid)?, &fs::read_to_string(words)?);
    }
    let is_wanted = |name: &str| arguments.iter().all(|part| name.contains(part));
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    for (name, baseline, make) in RACES.into_iter().filter(|race| is_wanted(race.0)) {
        write(folder, &make())?;
        let is_at_prompt = name.contains("prompt");
        let mut rival = Command::new(std::env::current_exe()?);
        rival.args([baseline, "grid", "words"]);
        let (ours, counts) = best_time(&mut program(name), folder)?;
        let (theirs, their_counts) = best_time(&mut rival, folder)?;
        assert!(
            is_at_prompt || lines(&counts) == lines(&their_counts),
            "{name}: the counts differ"
        );
        println!(
            "{name:<48}{:>8.1} ms{:>7.2}x {baseline}",
            ours * 1000.0,
            theirs / ours
        );
    }
    for (name, make) in GROWTH.into_iter().filter(|growth| is_wanted(growth.0)) {
        let time = |side: usize| -> io::Result<f64> {
            write(folder, &make(side))?;
            Ok(best_time(&mut program(name), folder)?.0)
        };
        let (small, large) = (time(1000)?, time(3162)?);
        println!(
            "{name:<48}{:>8.1} ms{:>7.2}x the time of a tenth of the cells",
            large * 1000.0,
            large / small
        );
    }
    if is_wanted(boards::NAME) {
        boards::report()?;
    }
    #[cfg(feature = "pictures")]
    for (name, width) in pictures::PICTURES
        .into_iter()
        .filter(|picture| is_wanted(picture.0))
    {
        pictures::write(folder, width)?;
        fs::write(folder.join("words"), "")?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_word_search"));
        let (time, counts) = best_time(command.args(["solve", "picture.jpg", "--count"]), folder)?;
        println!(
            "{name:<48}{:>8.1} ms{:>7} words",
            time * 1000.0,
            counts.split(|&byte| byte == b'\n').count() - 1
        );
    }
    #[cfg(feature = "pictures")]
    if is_wanted(pictures::TEXTURE) {
        println!(
            "{:<48}{:>8.1} ms",
            pictures::TEXTURE,
            pictures::time_to_refuse(folder)? * 1000.0
        );
    }
    Ok(())
}

fn write(folder: &Path, workload: &Workload) -> io::Result<()> {
    fs::write(folder.join("grid"), &workload.grid)?;
    fs::write(folder.join("words"), workload.words.join("\n"))
}

fn lines(output: &[u8]) -> BTreeSet<&[u8]> {
    output.split(|&byte| byte == b'\n').collect()
}

fn program(name: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_word_search"));
    command.args(match () {
        () if name.contains("prompt") => &["grid", "--quiet"][..],
        () if name.contains("bent") => &[
            "discover", "grid", "-d", "words", "--paths", "boggle", "--count",
        ],
        () => &["solve", "grid", "--words", "words", "--count"],
    });
    command
}

/// The seconds of the quickest run, and the output.
fn best_time(command: &mut Command, folder: &Path) -> io::Result<(f64, Vec<u8>)> {
    let mut best = f64::MAX;
    for _ in 0..RUNS {
        command
            .current_dir(folder)
            .stdin(File::open(folder.join("words"))?)
            .stdout(File::create(folder.join("out"))?);
        let start = Instant::now();
        let status = command.status()?;
        best = best.min(start.elapsed().as_secs_f64());
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
    }
    Ok((best, fs::read(folder.join("out"))?))
}
