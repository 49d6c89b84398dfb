//! Every `console` block of the README and the docs is run, and must print what it shows. What
//! follows a question is typed, and a line of `…` stands for the rest of the output.

use crate::support::{Folder, project, project_text};

const QUESTIONS: [&str; 3] = [
    "Word to find: ",
    "x to exit -> ",
    "Please enter your guess: ",
];

#[test]
fn the_transcripts_are_true() {
    let names = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let mut count = 0;
    for page in names
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".into()])
    {
        let (text, folder) = (project_text(&page), Folder::new());
        let blocks = text
            .split("```console\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("$ word_search ").skip(1)) {
            let (arguments, shown) = example.split_once('\n').unwrap();
            if arguments.contains(".pdf") && !cfg!(feature = "pdf") {
                continue;
            }
            let typed = shown.lines().filter_map(|line| {
                QUESTIONS
                    .iter()
                    .find_map(|question| line.split_once(question))
            });
            let run = folder.feed(
                arguments,
                typed
                    .map(|(_, answer)| format!("{answer}\n"))
                    .collect::<String>(),
            );
            let printed = run.out + &run.err;
            match shown.split_once("…\n") {
                Some((start, _)) => {
                    assert!(printed.starts_with(start), "{page}: {arguments}\n{printed}")
                }
                None => assert_eq!(printed, shown, "{page}: {arguments}"),
            }
            count += 1;
        }
    }
    assert!(count >= 10);
}
