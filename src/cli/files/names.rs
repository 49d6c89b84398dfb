//! File names typed at a prompt, or dragged into it: quoted, backslash-escaped or starting with
//! `~`.

use std::path::{Path, PathBuf};

/// A file that has exactly the typed name wins over any other reading of it.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim();
    if Path::new(typed).exists() {
        return typed.into();
    }
    let name = unquoted(typed);
    let in_home = name
        .strip_prefix('~')
        .filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
    match in_home.zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(std::path::is_separator)),
        None => name.into(),
    }
}

/// A path as it would be typed in a shell.
pub fn for_a_shell(path: &Path) -> String {
    let name = crate::text::printable(&path.to_string_lossy()).into_owned();
    if name
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        name
    } else if cfg!(unix) {
        format!("'{}'", name.replace('\'', r"'\''"))
    } else {
        format!("\"{name}\"")
    }
}

/// The names that start as `typed` does, written as it is: with its `~`, its quote or its escapes.
pub fn completions(typed: &str) -> Vec<String> {
    let quote = typed
        .get(..1)
        .filter(|first| ["\"", "'"].contains(first))
        .unwrap_or("");
    let is_escaped = quote.is_empty() && typed.contains("\\ ");
    let name = if is_escaped {
        unquoted(typed)
    } else {
        typed[quote.len()..].into()
    };
    let (folder, start) = name.split_at(name.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let entries = typed_path(if folder.is_empty() { "." } else { folder })
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let written = |entry: std::fs::DirEntry| {
        let own = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|own| own.starts_with(start) && !own.contains(char::is_control))?;
        let path = format!(
            "{quote}{folder}{own}{}",
            if entry.path().is_dir() { "/" } else { quote }
        );
        Some(if is_escaped {
            path.replace(' ', "\\ ")
        } else {
            path
        })
    };
    let mut names: Vec<String> = entries.filter_map(written).collect();
    names.sort();
    names
}

/// Takes off quotes and escapes as a shell would. An apostrophe with no partner is part of the
/// name.
fn unquoted(typed: &str) -> String {
    let (mut name, mut quote, mut chars) = (String::new(), None, typed.chars());
    let starts_quoted = typed.starts_with(['"', '\'']) || typed.ends_with(['"', '\'']);
    while let Some(c) = chars.next() {
        match c {
            _ if quote == Some(c) => quote = None,
            '"' | '\'' if quote.is_none() && starts_quoted && chars.as_str().contains(c) => {
                quote = Some(c)
            }
            '\\' if quote.is_none() && cfg!(unix) => name.extend(chars.next()),
            _ => name.push(c),
        }
    }
    name
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn what_tab_completes_opens() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my puzzle.txt");
        std::fs::write(&file, "").unwrap();
        for typed in ["\"{}/my p", "'{}/m", "{}/my p", "{}/my\\ p"] {
            let names = completions(&typed.replace("{}", folder.path().to_str().unwrap()));
            assert_eq!(typed_path(&names[0]), file);
        }
        assert!(
            completions("~/")
                .iter()
                .all(|name| name.starts_with("~/") && typed_path(name).symlink_metadata().is_ok())
        );
    }

    #[test]
    fn dragged_names_are_understood() {
        for typed in [
            "Jo's file",
            "\"Jo's file\"",
            r"Jo\'s\ file",
            r"'Jo'\''s file' ",
        ] {
            assert_eq!(typed_path(typed), Path::new("Jo's file"), "{typed}");
        }
        assert_eq!(typed_path("~/a"), std::env::home_dir().unwrap().join("a"));
        assert_eq!(typed_path("~a"), Path::new("~a"));
    }
}
