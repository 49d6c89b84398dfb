//! The envelope round every saved game: what it is, its format version, and a checksum that tells
//! a cut or edited file from a sound one.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The newest version of the JSON document that `solve`, `discover` and `generate` write.
pub const DOCUMENT_VERSION: u64 = 2;
/// What stands before the document in a web page of ours.
pub const EMBEDDED_DOCUMENT: &str = r#"<script type="application/json" id="word_search">"#;
/// So many bytes of a file tell its kind.
pub const HEAD: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    WordSearch,
    Crossword,
    Record,
}

impl Kind {
    const ALL: [Self; 3] = [Self::WordSearch, Self::Crossword, Self::Record];

    /// The newest format version. Every earlier one opens.
    pub fn version(self) -> u64 {
        match self {
            Self::WordSearch => 2,
            Self::Crossword => 2,
            Self::Record => 1,
        }
    }

    fn format(self) -> &'static str {
        match self {
            Self::WordSearch => "word_search saved game",
            Self::Crossword => "word_search saved crossword",
            Self::Record => "word_search record",
        }
    }
}

/// What a player would lose with a game, as facts by which two games can be compared.
#[derive(Debug, Default)]
pub struct Work(HashSet<u64>);

impl Work {
    pub fn add(&mut self, fact: impl Hash) {
        self.add_all(fact, std::iter::empty::<()>());
    }

    /// One fact that has many parts.
    pub fn add_all(&mut self, fact: impl Hash, parts: impl Iterator<Item: Hash>) {
        let mut hasher = DefaultHasher::new();
        fact.hash(&mut hasher);
        parts.for_each(|part| part.hash(&mut hasher));
        self.0.insert(hasher.finish());
    }

    pub fn is_all_in(&self, other: &Self) -> bool {
        self.0.is_subset(&other.0)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SavedError {
    #[error("a newer word_search saved this game (format version {0}); upgrade to open it")]
    Newer(u64),
    #[error("this is a saved crossword; open it with `word_search crossword FILE`")]
    IsCrossword,
    #[error("this is a saved word search; open it with `word_search FILE`")]
    IsWordSearch,
    #[error("this is the game's record; `word_search play --stats` shows it")]
    IsRecord,
    #[error("the saved file was edited or damaged: {0}")]
    Damaged(String),
}

impl SavedError {
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: String,
    version: u64,
    checksum: String,
    #[serde(borrow)]
    game: &'a RawValue,
}

/// All that any version of the envelope is sure to have.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

/// The text of a saved game, in the newest format version.
pub fn seal(kind: Kind, game: &impl Serialize) -> serde_json::Result<String> {
    let game = serde_json::value::to_raw_value(game)?;
    let (format, version, checksum) = (kind.format().into(), kind.version(), checksum(game.get()));
    Ok(serde_json::to_string(&Envelope {
        format,
        version,
        checksum,
        game: &game,
    })? + "\n")
}

/// The JSON of the game in `text`, or `None` if `text` is not a saved game.
pub fn open(text: &str, wanted: Kind) -> Result<Option<&str>, SavedError> {
    let Some((kind, version)) = label(text) else {
        let is_ours =
            serde_json::from_str::<Envelope>(text).is_ok() || kind_of(text.as_bytes()).is_some();
        return if is_ours {
            Err(SavedError::damaged(
                "it is cut short, or its label is wrong",
            ))
        } else {
            Ok(None)
        };
    };
    match kind {
        _ if version > kind.version() => return Err(SavedError::Newer(version)),
        _ if version == 0 => return Err(SavedError::damaged("there is no format version 0")),
        _ if kind == wanted => {}
        Kind::WordSearch => return Err(SavedError::IsWordSearch),
        Kind::Crossword => return Err(SavedError::IsCrossword),
        Kind::Record => return Err(SavedError::IsRecord),
    }
    let envelope: Envelope = serde_json::from_str(text).map_err(SavedError::damaged)?;
    if envelope.checksum != checksum(envelope.game.get()) {
        return Err(SavedError::damaged("its checksum does not match"));
    }
    Ok(Some(envelope.game.get()))
}

/// What a file says that it is, though it may be damaged or newer.
pub fn kind_of(bytes: &[u8]) -> Option<Kind> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD as usize)]);
    let object = head
        .trim_start_matches('\u{FEFF}')
        .trim_start()
        .strip_prefix('{')?;
    let (_, after_key) = object.split_once("\"format\"")?;
    let value = after_key.trim_start_matches([':', ' ', '"']);
    Kind::ALL
        .into_iter()
        .find(|kind| value.starts_with(kind.format()))
}

/// The [`checksum`] of the game in a file.
pub fn checksum_of_game_in(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{FEFF}');
    Some(checksum(
        serde_json::from_str::<Envelope>(text).ok()?.game.get(),
    ))
}

fn label(text: &str) -> Option<(Kind, u64)> {
    let Label { format, version } = serde_json::from_str(text).ok()?;
    Some((
        Kind::ALL.into_iter().find(|kind| kind.format() == format)?,
        version,
    ))
}

/// White space is left out, so that a formatter or a change of line ends does no harm.
pub fn checksum(json: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    let bytes: Vec<u8> = json
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    hasher.update(&bytes);
    format!("{:08x}", hasher.finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        open(text, Kind::WordSearch).unwrap_err().to_string()
    }

    #[test]
    fn what_was_sealed_opens_even_when_reformatted() {
        let text = seal(Kind::WordSearch, &[1, 2]).unwrap();
        assert_eq!(open(&text, Kind::WordSearch).unwrap(), Some("[1,2]"));
        assert_eq!(
            open(&text.replace(',', ",\r\n"), Kind::WordSearch).unwrap(),
            Some("[1,\r\n2]")
        );
        assert_eq!(open("{\"grid\": []}", Kind::WordSearch).unwrap(), None);
    }

    #[test]
    fn edits_newer_versions_and_the_other_game_are_named() {
        let text = seal(Kind::WordSearch, &[1, 2]).unwrap();
        let newer = text.replace("\"version\":2", "\"version\":9");
        assert!(refusal(&text.replace("[1,2]", "[1,3]")).contains("checksum"));
        assert!(refusal(&newer).contains("newer"));
        assert!(refusal(&seal(Kind::Crossword, &0).unwrap()).contains("crossword FILE"));
        assert_eq!(kind_of(&newer.as_bytes()[..60]), Some(Kind::WordSearch));
        assert_eq!(kind_of(b"notes on a word_search saved game"), None);
    }
}
