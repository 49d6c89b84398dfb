//! `-h`: the few flags that most people need, and one example. It fits a window of 80x24.

use clap::{Arg, Command};

struct Brief {
    command: &'static str,
    /// Each argument that is shown, with a line that fits beside it.
    arguments: &'static [(&'static str, &'static str)],
    example: &'static str,
}

const PUZZLE: (&str, &str) = ("puzzle", "Text, a photo, a PDF or a document");
const WORDS: (&str, &str) = ("words", "The list, if it is not in the puzzle's file");
const PATHS: (&str, &str) = ("paths", "straight, wrap, snake or boggle");
const OUTPUT: (&str, &str) = ("output", "A .pdf, .docx, .png, .html, .txt or .json");
const LEVEL: (&str, &str) = ("level", "easy, medium or hard");
const THEME: (&str, &str) = ("theme", "Built-in words; play --themes lists them");
const TITLE: (&str, &str) = ("title", "The sheet's title");
const COLUMNS: (&str, &str) = ("columns", "Which columns of a table to take");

const BRIEFS: [Brief; 7] = [
    Brief {
        command: "word_search",
        arguments: &[],
        example: "puzzle.txt",
    },
    Brief {
        command: "play",
        arguments: &[
            (
                "puzzle",
                "A puzzle or a saved game; by default, a built-in one",
            ),
            THEME,
            LEVEL,
            PATHS,
            ("daily", "The puzzle of the day"),
            ("stats", "Your record"),
            ("plain", "Line by line, for a screen reader"),
        ],
        example: "play --theme space --level hard",
    },
    Brief {
        command: "solve",
        arguments: &[
            PUZZLE,
            ("typed", "Words to find; by default, the puzzle's list"),
            WORDS,
            PATHS,
            ("count", "Only count each word's matches"),
            OUTPUT,
            ("set", "Correct a cell that was misread"),
            ("explain", "Show how each part of the file was read"),
        ],
        example: "solve photo.jpg -o answers.jpg",
    },
    Brief {
        command: "discover",
        arguments: &[
            PUZZLE,
            ("likely", "Only the words that were hidden on purpose"),
            ("common", "Only the words that people know"),
            ("score", "Points by Boggle's table"),
            ("min_length", "Leave out shorter words"),
            ("dictionary", "The words to look for; by default, English"),
            PATHS,
            OUTPUT,
        ],
        example: "discover grid.txt --likely",
    },
    Brief {
        command: "generate",
        arguments: &[
            ("typed", "Words to hide"),
            ("words", "A file of words, or of words and clues"),
            COLUMNS,
            THEME,
            LEVEL,
            ("size", "N or ROWSxCOLS"),
            ("puzzles", "How many different ones to make"),
            TITLE,
            OUTPUT,
        ],
        example: "generate cat dog owl --title Pets -o pets.pdf",
    },
    Brief {
        command: "convert",
        arguments: &[
            PUZZLE,
            WORDS,
            OUTPUT,
            TITLE,
            ("set", "Correct a cell that was misread"),
        ],
        example: "convert photo.jpg -o puzzle.txt",
    },
    Brief {
        command: "crossword",
        arguments: &[
            ("file", "A .puz, an .ipuz, the text form or a saved game"),
            ("json", "Print it as JSON and end"),
        ],
        example: "crossword daily.puz",
    },
];

/// All that `command` says now moves to `--help`.
pub fn with_short_help(command: Command) -> Command {
    let Some(brief) = BRIEFS
        .iter()
        .find(|brief| brief.command == command.get_name())
    else {
        return command;
    };
    let name = brief
        .example
        .split(' ')
        .next()
        .filter(|_| brief.command != "word_search");
    let more = format!(
        "Example: word_search {}\nEvery flag: word_search {}--help",
        brief.example,
        name.map_or(String::new(), |name| format!("{name} "))
    );
    let examples = command.get_after_help().cloned().unwrap_or_default();
    command
        .after_long_help(examples)
        .after_help(more)
        .mut_args(|argument| shortened(argument, brief))
}

fn shortened(argument: Arg, brief: &Brief) -> Arg {
    let Some((_, line)) = brief
        .arguments
        .iter()
        .find(|(id, _)| argument.get_id() == id)
    else {
        return argument.hide_short_help(true);
    };
    let whole = argument.get_help().cloned().unwrap_or_default();
    argument.long_help(whole).help(*line).help_heading(None)
}
