//! The envelope round every saved game: what it is, its format version, and a checksum that tells
//! a cut or edited file from a sound one.

use std::io::{BufReader, Read};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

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
    #[error("the saved game was edited or damaged: {0}")]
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

/// The text of a saved game, in a format `version` that can hold it.
pub fn seal(kind: Kind, version: u64, game: &impl Serialize) -> serde_json::Result<String> {
    let game = serde_json::value::to_raw_value(game)?;
    let (format, checksum) = (kind.format().into(), checksum(game.get()));
    Ok(serde_json::to_string(&Envelope { format, version, checksum, game: &game })? + "\n")
}

/// The JSON of the game in `text`, or `None` if `text` is not a saved game.
pub fn open(text: &str, wanted: Kind) -> Result<Option<&str>, SavedError> {
    let Some((kind, version)) = label(text) else {
        let is_ours = serde_json::from_str::<Envelope>(text).is_ok()
            || Kind::ALL.iter().any(|kind| text.get(..80).unwrap_or(text).contains(kind.format()));
        return if is_ours {
            Err(SavedError::damaged("it is cut short, or its label is wrong"))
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

/// Whether a save of this kind may replace the file `old`.
pub fn may_replace(old: impl Read, kind: Kind) -> bool {
    let label = serde_json::from_reader(BufReader::new(old));
    label
        .is_ok_and(|Label { format, version }| format == kind.format() && version <= kind.version())
}

fn label(text: &str) -> Option<(Kind, u64)> {
    let Label { format, version } = serde_json::from_str(text).ok()?;
    Some((Kind::ALL.into_iter().find(|kind| kind.format() == format)?, version))
}

/// White space is left out, so that a formatter or a change of line ends does no harm.
fn checksum(json: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    let bytes: Vec<u8> = json.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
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
        let text = seal(Kind::WordSearch, 1, &[1, 2]).unwrap();
        assert_eq!(open(&text, Kind::WordSearch).unwrap(), Some("[1,2]"));
        assert_eq!(open(&text.replace(',', ",\r\n"), Kind::WordSearch).unwrap(), Some("[1,\r\n2]"));
        assert_eq!(open("{\"grid\": []}", Kind::WordSearch).unwrap(), None);
    }

    #[test]
    fn edits_newer_versions_and_the_other_game_are_named() {
        let text = seal(Kind::WordSearch, 1, &[1, 2]).unwrap();
        let newer = text.replace("\"version\":1", "\"version\":9");
        assert!(refusal(&text.replace("[1,2]", "[1,3]")).contains("checksum"));
        assert!(refusal(&newer).contains("newer"));
        assert!(refusal(&seal(Kind::Crossword, 1, &0).unwrap()).contains("crossword FILE"));
        assert!(may_replace(text.as_bytes(), Kind::WordSearch));
        assert!(!may_replace(newer.as_bytes(), Kind::WordSearch));
    }
}
