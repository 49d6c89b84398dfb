//! Allocation that fails with an error. Rust's default is to abort the process.

use std::borrow::Cow;
use std::collections::TryReserveError;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory to load it")]
pub struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

#[inline]
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

pub fn resize<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) -> Result<(), OutOfMemory> {
    items.try_reserve(len.saturating_sub(items.len()))?;
    items.resize(len, filler);
    Ok(())
}

#[inline]
pub fn owned(text: Cow<str>) -> Result<String, OutOfMemory> {
    if let Cow::Owned(text) = text {
        Ok(text)
    } else {
        copy(&text)
    }
}

pub fn copy(text: &str) -> Result<String, OutOfMemory> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len())?;
    copy.push_str(text);
    Ok(copy)
}

/// Checks that `bytes` could be had, ahead of code that allocates about that much the usual way.
pub fn ensure_room(bytes: usize) -> Result<(), OutOfMemory> {
    // Without `black_box` the compiler removes an allocation that nothing uses.
    with_capacity::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_request_is_an_error() {
        assert_eq!(ensure_room(usize::MAX / 4), Err(OutOfMemory));
        assert_eq!(ensure_room(1024), Ok(()));
    }
}
