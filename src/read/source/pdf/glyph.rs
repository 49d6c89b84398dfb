//! A glyph on a page. Measures are in pixels, from the top left corner as the text is read.

/// The long side of a page, in pixels.
pub const SIDE: f32 = 2000.0;
/// Gaps, in ems: the widest inside a word, and the widest inside an entry of a list.
pub const IN_A_WORD: f32 = 0.14;
pub const IN_AN_ENTRY: f32 = 0.75;
/// How far baselines differ within one line, in ems.
pub const IN_A_LINE: f32 = 0.3;
/// The height of a capital, in ems.
const CAPITAL: f32 = 0.7;
/// An accent or a vowel point is narrower, in ems.
const NARROWEST_LETTER: f32 = 0.01;

/// The point by which the letters of a column may line up.
pub type Edge = fn(&Glyph) -> f32;

/// Also several glyphs that have been joined.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    /// Empty if the font does not say what it stands for.
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// One em.
    pub size: f32,
    /// Pale or translucent.
    pub is_faint: bool,
}

impl Glyph {
    pub fn centre(&self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub fn top(&self) -> f32 {
        self.baseline - CAPITAL * self.size
    }

    pub fn is_mark(&self) -> bool {
        self.right - self.left < NARROWEST_LETTER * self.size
    }

    /// The space before `next`, in ems.
    pub fn gap(&self, next: &Self) -> f32 {
        (next.left - self.right) / next.size
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < IN_A_LINE * self.size.min(other.size)
    }
}
