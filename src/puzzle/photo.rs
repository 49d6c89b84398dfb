//! The picture that a puzzle was read from.

#[derive(Debug)]
pub struct Photo {
    /// The file.
    pub bytes: Vec<u8>,
    /// In reading order.
    pub cells: Vec<Spot>,
}

/// Where a cell's centre is in the upright picture, and how far it is to the next. In pixels.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
    pub pitch: f32,
}
