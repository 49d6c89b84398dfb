//! The built-in word lists.

use crate::text::{self, CaseRules, WordList};

/// Each file is a book: a `[Title]` or `[Title | Former title]`, then its words.
const BOOKS: [(&str, &str); 4] = [
    ("en", include_str!("../../puzzles/themes/en.txt")),
    ("es", include_str!("../../puzzles/themes/es.txt")),
    ("fr", include_str!("../../puzzles/themes/fr.txt")),
    ("de", include_str!("../../puzzles/themes/de.txt")),
];
const ARTICLES: [&str; 10] = [
    "el ", "la ", "los ", "le ", "les ", "l'", "der ", "die ", "das ", "à ",
];

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub language: &'static str,
    titles: &'static str,
    list: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum NoTheme {
    #[error("there are no built-in themes in that language, only in en, es, fr and de")]
    Language,
    #[error(
        "there is no theme {0}; the nearest is {1}, and `word_search play --themes` lists them all"
    )]
    Name(String, String),
}

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        BOOKS.into_iter().flat_map(|(language, book)| {
            let sections = book
                .split('[')
                .filter_map(|section| section.split_once(']'));
            sections.map(move |(titles, list)| Self {
                language,
                titles,
                list,
            })
        })
    }

    pub fn of_language(language: &str) -> Result<Vec<Self>, NoTheme> {
        let themes: Vec<Self> = Self::all()
            .filter(|theme| theme.language == language)
            .collect();
        if themes.is_empty() {
            Err(NoTheme::Language)
        } else {
            Ok(themes)
        }
    }

    /// The theme in `language`, or failing that in any other, whatever the name's case and accents.
    pub fn named(name: &str, language: &str) -> Result<Self, NoTheme> {
        let key = |name: &str| text::key_without_accents(&CaseRules::Standard.key(name));
        let typed: String = key(name).chars().take(40).collect();
        let distance = |theme: &Self| {
            let names = theme
                .titles
                .split(" | ")
                .flat_map(|title| [key(&name_of(title)), key(title)]);
            names.map(|own| strsim::osa_distance(&own, &typed)).min()
        };
        match Self::all().min_by_key(|theme| (distance(theme), theme.language != language)) {
            Some(theme) if distance(&theme) == Some(0) => Ok(theme),
            nearest => Err(NoTheme::Name(
                text::excerpt(name),
                nearest.map(Self::name).unwrap_or_default(),
            )),
        }
    }

    pub fn english_words() -> WordList {
        let lists: Vec<WordList> = Self::all()
            .filter(|theme| theme.language == "en")
            .map(Self::words)
            .collect();
        lists.iter().flat_map(WordList::iter).collect()
    }

    pub fn title(self) -> &'static str {
        self.titles.split(" | ").next().unwrap_or_default()
    }

    pub fn name(self) -> String {
        name_of(self.title())
    }

    pub fn words(self) -> WordList {
        self.list
            .split([',', '\n'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .collect()
    }
}

/// As it is typed: `fairy-tales`, `ecole`.
fn name_of(title: &str) -> String {
    let title = title.to_lowercase();
    let bare = ARTICLES
        .iter()
        .find_map(|article| title.strip_prefix(article))
        .unwrap_or(&title);
    text::key_without_accents(&bare.replace(' ', "-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_has_its_name_and_enough_fit_words() {
        let rude: Vec<&str> = text::rude_words().collect();
        for theme in Theme::all() {
            let words = theme.words();
            assert!(
                words.distinct(CaseRules::Standard).len() >= 30,
                "{}",
                theme.titles
            );
            assert_eq!(
                Theme::named(&theme.name(), theme.language).unwrap().titles,
                theme.titles
            );
            assert_eq!(
                words
                    .iter()
                    .find(|word| rude.contains(&word.to_lowercase().as_str())),
                None
            );
        }
        assert!(
            Theme::named("oceans", "en")
                .unwrap_err()
                .to_string()
                .contains("nearest is ocean")
        );
    }

    #[test]
    fn former_names_still_work() {
        let former = [
            "woodland",
            "autumn",
            "seaside",
            "transport",
            "maths",
            "colours",
            "football",
        ];
        let now = [
            "forest",
            "fall",
            "beach",
            "transportation",
            "math",
            "colors",
            "soccer",
        ];
        assert_eq!(
            former.map(|name| Theme::named(name, "en").unwrap().name()),
            now
        );
    }

    #[test]
    fn a_closed_set_is_whole_and_no_other_word_is_in_two_themes() {
        let closed = ["states", "elements"];
        let count = |name| {
            Theme::named(name, "en")
                .unwrap()
                .words()
                .distinct(CaseRules::Standard)
                .len()
        };
        assert_eq!(closed.map(count), [50, 118]);
        let mut words = WordList::default();
        for theme in Theme::of_language("en").unwrap() {
            if !closed.contains(&&*theme.name()) {
                words.append(&theme.words());
            }
        }
        assert_eq!(words.distinct(CaseRules::Standard).len(), words.len());
    }
}
