//! Fonts that draw signs in the places of letters.

/// Word keeps such a font's characters this far up, in the private use area.
const PRIVATE: u32 = 0xF000;
/// Adobe's Symbol encoding, from 0x20 and from 0xA0.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\
    ‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";
/// Wingdings' signs that Word types by itself or offers first, in runs from a code.
const WINGDINGS: [(u32, &str); 10] = [
    (0x20, " ✏✂✁"),
    (0x28, "☎✆✉"),
    (0x41, "✌👌👍👎☜☞☝☟🖐☺😐☹💣☠"),
    (0x51, "✈☼💧❄"),
    (0x6C, "●❍■□□❑❒⬧⧫◆❖"),
    (0xA7, "▪☐"),
    (0xAB, "★"),
    (0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"),
    (0xD8, "➢"),
    (0xFB, "✗✓☒☑"),
];
/// Stands for any other little picture.
const ORNAMENT: char = '•';

#[derive(Clone, Copy, Default)]
pub enum FontEncoding {
    #[default]
    Letters,
    Symbol,
    Wingdings,
    OtherPictures,
}

impl FontEncoding {
    pub fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "symbol" => Self::Symbol,
            "wingdings" => Self::Wingdings,
            "wingdings 2" | "wingdings 3" | "webdings" => Self::OtherPictures,
            _ => Self::Letters,
        }
    }

    /// What the font draws for `typed`.
    pub fn shows(self, typed: char) -> char {
        if matches!(self, Self::Letters) {
            typed
        } else {
            self.shows_symbol(typed)
        }
    }

    /// The same for a character that is known to be in the font's own encoding.
    pub fn shows_symbol(self, typed: char) -> char {
        let code = u32::from(typed)
            .checked_sub(PRIVATE)
            .unwrap_or(typed.into());
        let Ok(byte @ b' '..) = u8::try_from(code) else {
            return typed;
        };
        let runs: &[(u32, &str)] = match self {
            Self::Letters => return byte.into(),
            Self::Symbol => &[(0x20, SYMBOL_LOW), (0xA0, SYMBOL_HIGH)],
            Self::Wingdings => &WINGDINGS,
            Self::OtherPictures => &[(0x20, " ")],
        };
        let sign =
            |&(first, signs): &(u32, &str)| signs.chars().nth(code.checked_sub(first)? as usize);
        runs.iter().find_map(sign).unwrap_or(ORNAMENT)
    }
}
