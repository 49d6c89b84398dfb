//! Why a picture was refused.

pub const MOST_PIXELS: u64 = 120_000_000;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(
        "the picture is damaged or cut short ({0}); save it again, or type its letters as text"
    )]
    Damaged(String),
    #[error("the picture is {0}x{1}, over the limit of {limit} megapixels", limit = MOST_PIXELS / 1_000_000)]
    TooLarge(u32, u32),
    #[error(
        "found no grid of letters in the picture; try a sharper one, taken from straight above with \
         the whole grid in view, or type its letters as text"
    )]
    NoGrid,
    #[error(
        "the picture may hold a grid, but too many letters are unclear; try a sharper or closer \
         one, or type its letters as text"
    )]
    Unclear,
}
