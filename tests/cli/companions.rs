//! `lights-out`, `reverse`, `numbers` and `completions`.

use crate::support::Folder;

#[test]
fn lights_out_prints_solutions_or_says_why_not() {
    let run = |arguments: &str| Folder::new().run(&format!("lights-out {arguments}"));
    assert_eq!(
        run("111/101/111 --fewest").ended(0).out,
        "001000100\n100000001\n"
    );
    assert_eq!(run("111111110").ended(1).out, "");
    assert_eq!(run("111111110 --count").ended(1).out, "0\n");
    let many = run(&format!("{} --wrap both", "1".repeat(400))).ended(0);
    assert!(many.out.lines().count() == 1 && many.err.contains("4294967296 solutions"));
    for bad in ["", "11", "11/1", "1a1", "1 1", "1 --wrap top"] {
        run(bad).refused("Usage");
    }
}

#[test]
fn reverse_takes_words_that_look_like_flags() {
    assert_eq!(
        Folder::new().run("reverse -ish well-known").out,
        "hsi- nwonk-llew\n"
    );
}

#[test]
fn numbers_takes_negative_values_and_quotes_bad_ones() {
    assert!(
        Folder::new()
            .run("numbers -2 --bits 4")
            .out
            .ends_with("0xE\n")
    );
    Folder::new().run("numbers 1 twelve").refused("\"twelve\"");
}

#[test]
fn completions_know_the_subcommands_flags() {
    assert!(
        Folder::new()
            .run("completions bash")
            .ended(0)
            .out
            .contains("--min-length")
    );
}
