//! Raised and lowered text, in the characters that Unicode has for it.

const PLAIN: &str = "0123456789+-−=()nx ";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿˣ ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙₓ ";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

impl Script {
    /// `None` unless every character has such a form. The `st` of `1st` reads the same without.
    pub fn of(self, text: &str) -> Option<String> {
        let forms = match self {
            Self::Level => return None,
            Self::Raised => RAISED,
            Self::Lowered => LOWERED,
        };
        let form = |c| {
            forms
                .chars()
                .nth(PLAIN.chars().position(|plain| plain == c)?)
        };
        text.chars().map(form).collect()
    }
}
