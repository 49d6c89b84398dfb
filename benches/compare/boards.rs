//! Boards with no filler, as Strands has: how long one takes to make, and to solve with no list.

use std::io;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

pub const NAME: &str = "8x6 boards with no filler";
const THEMES: [&str; 5] = ["animals", "space", "ocean", "music", "weather"];
const BOARDS: usize = 100;

pub fn report() -> io::Result<()> {
    let (mut making, mut solving, mut solved) = (Vec::new(), Vec::new(), 0);
    for (seed, theme) in THEMES.iter().cycle().take(BOARDS).enumerate() {
        let made = timed(
            &format!("generate --theme {theme} --no-filler --seed {seed}"),
            &mut making,
        )?;
        let rows = made["grid"].as_array().into_iter().flatten().map(letters);
        let board = rows.collect::<Vec<_>>().join("/");
        let found = timed(&format!("discover {board} --likely"), &mut solving)?;
        solved += usize::from(answers(&found) == answers(&made));
    }
    for (what, mut times) in [("made", making), ("solved", solving)] {
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[BOARDS / 2], times[BOARDS - 1]);
        println!(
            "{:<48}{median:>8.1} ms, at worst {worst:.0} ms",
            format!("{NAME}, {what}")
        );
    }
    println!("{solved} of {BOARDS} with every answer right");
    Ok(())
}

/// The JSON document of one run, whose milliseconds are added to `times`.
fn timed(arguments: &str, times: &mut Vec<f64>) -> io::Result<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_word_search"));
    command
        .args(arguments.split(' '))
        .args(["--paths", "boggle", "--format", "json"]);
    let start = Instant::now();
    let output = command.output()?;
    times.push(start.elapsed().as_secs_f64() * 1000.0);
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn letters(row: &Value) -> String {
    row.as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect()
}

fn answers(document: &Value) -> Vec<String> {
    let entries = document["words"].as_array().into_iter().flatten();
    let mut words: Vec<String> = entries
        .filter_map(|entry| entry["word"].as_str())
        .map(|word| {
            word.to_lowercase()
                .replace(|c: char| !c.is_alphabetic(), "")
        })
        .collect();
    words.sort();
    words
}
