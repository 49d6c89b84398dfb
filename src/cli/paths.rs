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
    fn dragged_names_are_understood() {
        for typed in ["Jo's file", "\"Jo's file\"", r"Jo\'s\ file", r"'Jo'\''s file' "] {
            assert_eq!(typed_path(typed), Path::new("Jo's file"), "{typed}");
        }
        assert_eq!(typed_path("~/a"), std::env::home_dir().unwrap().join("a"));
        assert_eq!(typed_path("~a"), Path::new("~a"));
    }
}
