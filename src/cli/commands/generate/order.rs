//! Turns the flags and the list's file into an order for the generator.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::GenerateArgs;
use crate::cli::clock::fresh_seed;
use crate::cli::files::input;
use crate::cli::{Common, terminal};
use crate::generate::{LARGEST_SIDE, Level, List, Mask, Order, OwnSettings, Request, Shape};
use crate::puzzle::{Listing, Rule};
use crate::read::{self, Setting, Wishes};
use crate::text::{self, Language, Theme};

pub fn order(args: &GenerateArgs, common: Common) -> Result<Order> {
    let (language, count) = (args.output.language, args.puzzles.map(usize::from));
    let (lists, copies) = match &themes(&args.theme, language)?[..] {
        [] => (lists(args, common)?, count),
        &[theme] => (vec![theme.into()], count),
        themes => {
            let in_turn = themes.iter().cycle().take(count.unwrap_or(themes.len()));
            (in_turn.map(|&theme| theme.into()).collect(), Some(1))
        }
    };
    let copies = copies.unwrap_or(if lists.len() == 1 {
        args.level.len()
    } else {
        1
    });
    if lists.len() * copies < args.level.len() {
        terminal::note("there are fewer puzzles than levels, so not every level is used");
    }
    let pick = args.pick.map(|pick| pick as usize);
    if let Some(List { words, .. }) = lists.iter().find(|list| Some(list.words.len()) < pick) {
        terminal::note(&format!(
            "a list has only {}, so --pick takes them all",
            text::plural(words.len(), "word")
        ));
    }
    let shape = args
        .shape
        .as_deref()
        .map_or(Ok(Shape::Rectangle), |name| shape(name, common))?;
    if shape
        .size()
        .is_some_and(|own| args.size.is_some_and(|size| size != own))
    {
        terminal::note("the shape's picture sets the size, so --size is not used");
    }
    let avoid = args
        .avoid
        .as_deref()
        .map(|path| input::any_words(path, common));
    ensure!(
        args.directions.is_empty() || !args.paths.turns(),
        "under --paths {} words turn, so they have no --directions; --level sets how much",
        args.paths
    );
    check_no_filler(args.no_filler, args.paths)?;
    ensure!(
        !(args.no_filler && args.fit),
        "--no-filler cannot go with --fit; --pick N takes words of the list that fill the grid"
    );
    let request = Request {
        no_filler: args.no_filler,
        no_overlap: args.no_overlap,
        rule: args.paths,
        size: args.size,
        shape,
        directions: args.directions.clone(),
        fit: args.fit,
        message: args
            .exact_message
            .as_ref()
            .or(args.message.as_ref())
            .cloned()
            .unwrap_or_default(),
        is_message_exact: args.exact_message.is_some(),
        avoid: avoid.transpose()?.unwrap_or_default(),
        no_accents: args.no_accents,
        language: args.output.language.unwrap_or_default(),
        seed: args.seed.unwrap_or_else(fresh_seed),
        ..Request::default()
    };
    Ok(Order {
        lists,
        copies,
        pick,
        levels: args.level.clone(),
        is_book: args.sheets.is_book(),
        request,
    })
}

/// With a note if it is not in the `language` that was asked for, and other themes are.
pub fn theme(name: &str, language: Option<Language>) -> Result<Theme> {
    let code = language.unwrap_or_default().code();
    let theme = Theme::named(name, code)?;
    if language.is_some() && theme.language != code && Theme::of_language(code).is_ok() {
        terminal::note(&format!(
            "the words of {} are in {}; `word_search play --themes --language {code}` lists those in {code}",
            theme.name(),
            theme.language
        ));
    }
    Ok(theme)
}

fn themes(names: &[String], language: Option<Language>) -> Result<Vec<Theme>> {
    let mut themes = Vec::new();
    for name in names {
        match name.trim() {
            "all" => themes.extend(Theme::of_language(language.unwrap_or_default().code())?),
            name => themes.push(theme(name, language)?),
        }
    }
    Ok(themes)
}

/// The lists of the file, each with the words that were typed.
fn lists(args: &GenerateArgs, common: Common) -> Result<Vec<List>> {
    for argument in &args.typed {
        input::named_file(argument).map_or(Ok(()), |advice| Err(anyhow::anyhow!(advice)))?;
        ensure!(
            text::has_letter(argument),
            "the word {} has no letters",
            text::excerpt(argument)
        );
    }
    let typed = input::typed_words(&args.typed, None, common)?;
    let wants_clues = args.sheets.list.is_some_and(Listing::needs_clues);
    let wishes = Wishes {
        by: args.by,
        wants_clues,
        ..args.list.wishes()
    };
    let book = args
        .words
        .as_deref()
        .map(|path| input::lists(path, None, wishes, common));
    let mut book = book.transpose()?.unwrap_or_default();
    if book.is_empty() {
        ensure!(
            !typed.is_empty(),
            "there are no words to hide; give some, --words FILE or --theme NAME"
        );
        book.push(Default::default());
    }
    let list = |read: read::List| {
        let mut words = typed.clone();
        words.append(&read.words);
        List {
            own: own_settings(&read, args),
            title: read.title,
            words,
            note: read.note,
            is_theme: false,
        }
    };
    Ok(book.into_iter().map(list).collect())
}

/// One that cannot be used is named in a note, since such a header may be over tags of the words.
fn own_settings(list: &read::List, args: &GenerateArgs) -> OwnSettings {
    let mut own = OwnSettings::default();
    for setting in Setting::ALL {
        let mut values = list
            .settings
            .iter()
            .filter(|(it, _)| *it == setting)
            .map(|(_, value)| value);
        let Some(value) = values.next() else { continue };
        let taken = match values.next() {
            Some(other) => Err(format!("another row has {}", text::excerpt(other))),
            None if setting == Setting::Message && args.no_filler => {
                Err("--no-filler leaves no letters over".into())
            }
            None => take_setting(&mut own, setting, value),
        };
        if let Err(cause) = taken {
            let title = list
                .title
                .as_deref()
                .map(|title| format!("[{title}]: "))
                .unwrap_or_default();
            terminal::note(&format!(
                "{title}left out the {} {}: {cause}",
                setting.name(),
                text::excerpt(value)
            ));
        }
    }
    own
}

fn take_setting(own: &mut OwnSettings, setting: Setting, value: &str) -> Result<(), String> {
    match setting {
        Setting::Message => own.message = Some(value.into()),
        Setting::Instructions => own.instructions = Some(value.into()),
        Setting::Size => own.size = Some(size(value)?),
        Setting::Level => {
            own.level = Some(Level::named(value).ok_or("a level is easy, medium or hard")?)
        }
        Setting::Shape if ["square", "rectangle"].contains(&&*value.to_lowercase()) => {
            own.shape = Some(Shape::Rectangle)
        }
        Setting::Shape => {
            own.shape =
                Some(Shape::named(value).ok_or("`word_search generate --help` lists the shapes")?)
        }
    }
    Ok(())
}

pub fn check_no_filler(no_filler: bool, rule: Rule) -> Result<()> {
    ensure!(
        !no_filler || rule.turns(),
        "only words that bend can cover a grid; with --no-filler, add --paths snake or --paths boggle"
    );
    Ok(())
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let size = text
        .parse()
        .map(|side| (side, side))
        .ok()
        .or_else(|| read::rows_and_cols(text));
    size.filter(|&(rows, cols)| rows.min(cols) >= 1 && rows.max(cols) <= LARGEST_SIDE)
        .ok_or(format!(
            "a size is N or ROWSxCOLS, each from 1 to {LARGEST_SIDE}"
        ))
}

pub fn shape_help() -> String {
    let names: Vec<&str> = Shape::built_in().map(|(name, _)| name).collect();
    format!(
        "An image, a text file in which # is a cell, or one of: {}",
        names.join(", ")
    )
}

fn shape(name: &Path, common: Common) -> Result<Shape> {
    if let Some(shape) = Shape::named(&name.to_string_lossy()) {
        return Ok(shape);
    }
    ensure!(
        name.exists() || input::is_stdin(name),
        "there is no shape or file {}. {}",
        input::name(name),
        shape_help()
    );
    let (lines, is_image) = input::read(name, common, |reader, source| reader.drawing(source))?;
    let problem = || {
        format!(
            "{}: a shape is an image with a dark part, or a text picture of up to {LARGEST_SIDE}x{LARGEST_SIDE} with a # for each cell",
            input::name(name)
        )
    };
    let mask = Mask::from_picture(&lines).with_context(problem)?;
    Ok(if is_image {
        Shape::Image(mask)
    } else {
        Shape::Exact(mask)
    })
}
