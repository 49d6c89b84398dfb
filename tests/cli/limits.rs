//! Full disks, closed pipes and too little memory.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::{Folder, PROGRAM, Run, finish};

/// Runs a shell line in which `$W` is the program.
fn shell(folder: &Folder, line: &str) -> Run {
    let mut command = Command::new("sh");
    command
        .args(["-c", line])
        .env("W", PROGRAM)
        .current_dir(folder.path(""));
    finish(command, b"")
}

#[test]
fn a_full_disk_is_an_error() {
    for line in [
        "solve puzzles/heart.txt -o /dev/full",
        "generate cat >/dev/full",
        "puzzles/heart.txt >/dev/full",
        "numbers 1 >/dev/full",
    ] {
        shell(&Folder::new(), &format!("$W {line}")).refused("No space left");
    }
}

#[test]
fn a_log_is_added_to_and_a_link_is_followed() {
    let folder = Folder::new().with("log", "old\n");
    shell(&folder, "$W generate cat -o /dev/stdout --force >> log; ln -s new.txt link; $W generate cat -o link").ended(0);
    assert!(
        folder.read("log").starts_with("old\n10 10") && folder.read("new.txt").starts_with("10 10")
    );
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::new().with("p.txt", format!("{}\n", "ab".repeat(400)).repeat(800));
    for arguments in [
        "p.txt",
        "solve p.txt ab --format json",
        "solve p.txt ab --format csv",
    ] {
        let run = shell(
            &folder,
            &format!("($W {arguments}; echo $? >&2) | head -c 1"),
        );
        assert_eq!(run.err, "0\n", "{arguments}");
    }
}

#[test]
fn endless_input_under_a_memory_cap_is_an_error() {
    for line in [
        "yes abcdefghijklmnopqrstuvwxyz | $W solve - cat",
        "yes | tr -d '\\n' | $W solve - cat",
        "yes abcdefghijklmnopqrstuvwxyz | $W solve puzzles/heart.txt --words -",
    ] {
        shell(&Folder::new(), &format!("ulimit -v 150000; {line}")).refused("memory");
    }
}

#[test]
fn a_list_that_repeats_a_common_word_needs_little_memory() {
    let list: String = (0..3000).map(|number| format!("ab x{number}\n")).collect();
    let folder = Folder::new().with(
        "p.txt",
        format!("{}\n", "ab".repeat(150)).repeat(300) + "\n" + &list,
    );
    assert_eq!(
        shell(&folder, "ulimit -v 60000; $W solve p.txt aa --count").out,
        "aa\t44850\n"
    );
}

#[test]
fn deep_json_is_refused_with_its_cause_told_once() {
    let deep = format!("{{\"kind\": {}{}}}", "[".repeat(50_000), "]".repeat(50_000));
    let run = Folder::new().feed("crossword -", deep).ended(2);
    assert_eq!(run.err.matches("recursion limit").count(), 1);
}

#[test]
fn too_many_matches_are_refused_with_the_limit() {
    let folder = Folder::new().with("p.txt", format!("{}\n", "a".repeat(300)).repeat(300));
    folder.run("solve p.txt aa -o p.svg").refused("limit");
}

#[test]
fn an_argument_is_quoted_short_and_harmless() {
    let run = Folder::new()
        .run(&format!("generate cat --size \x1b[2J{}", "9".repeat(500)))
        .ended(2);
    assert!(!run.err.contains('\x1b') && run.err.len() < 500, "{run:?}");
}

/// Going over the run again from each of its bytes would take hours.
#[test]
fn a_long_run_of_tabs_or_open_tags_is_passed_once() {
    let (tabs, tags) = ("\t".repeat(4_000_000), "<".repeat(1_900_000));
    for puzzle in [
        format!("cat\nxyz\nqrs\n\ncat{tabs}xyz"),
        format!("<html>cat<br>xyz<br>qrs<ul>cat, xyz, {tags}"),
    ] {
        assert_eq!(
            Folder::new().feed("solve - --count", puzzle).out,
            "cat\t1\nxyz\t1\n"
        );
    }
}

#[test]
fn a_json_list_with_too_many_keys_says_where_it_stopped() {
    let keys: Vec<String> = (0..101).map(|n| format!(r#""k{n}": "cat""#)).collect();
    let record = format!("{{{}}}", keys.join(","));
    let folder = Folder::new().with("l.json", format!("[{record},{record}]"));
    let run = folder.feed("solve - --words l.json", "cat\nxyz");
    assert!(run.err.contains("k100 and any later keys"), "{}", run.err);
}

#[test]
fn too_many_matches_to_list_are_refused_and_over_a_million_are_listed() {
    let square = |side: usize| format!("{}\n", "a".repeat(side)).repeat(side);
    let folder = Folder::new();
    folder
        .feed("solve - aa -f csv", square(2001))
        .refused("16000000");
    let listed = folder.feed("solve - a -f csv", square(1025)).ended(0);
    assert_eq!(listed.out.lines().count(), 1 + 1025 * 1025);
}
