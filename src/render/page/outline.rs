//! The few figures that a page needs, as lines and curves.

pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: two control points and the end.
    Curve([Point; 3]),
    Close,
}

/// How far along its tangents a curve's control points lie if it is to pass for a quarter circle.
const KAPPA: f32 = 0.5523;

pub fn line(from: Point, to: Point) -> Vec<Segment> {
    vec![Segment::Move(from), Segment::Line(to)]
}

pub fn rounded_box((left, top): Point, (right, bottom): Point, radius: f32) -> Vec<Segment> {
    let (left, top, right, bottom) = (left + radius, top + radius, right - radius, bottom - radius);
    rounded(
        [(right, top), (right, bottom), (left, bottom), (left, top)],
        (0.0, -radius),
    )
}

/// A loop with round ends, `radius` away from the line between two points.
pub fn capsule(start: Point, end: Point, radius: f32) -> Vec<Segment> {
    let (x, y) = (end.0 - start.0, end.1 - start.1);
    let length = (x * x + y * y).sqrt();
    let side = if length > 0.0 {
        (y * radius / length, -x * radius / length)
    } else {
        (0.0, -radius)
    };
    rounded([end, end, start, start], side)
}

/// Four quarter circles, clockwise round these centres. The first starts at `from` its centre.
fn rounded(centres: [Point; 4], mut from: Point) -> Vec<Segment> {
    let mut segments = Vec::new();
    for (x, y) in centres {
        let to = (-from.1, from.0);
        let at = |a: f32, b: f32| (x + a * from.0 + b * to.0, y + a * from.1 + b * to.1);
        segments.push(if segments.is_empty() {
            Segment::Move(at(1.0, 0.0))
        } else {
            Segment::Line(at(1.0, 0.0))
        });
        segments.push(Segment::Curve([
            at(1.0, KAPPA),
            at(KAPPA, 1.0),
            at(0.0, 1.0),
        ]));
        from = to;
    }
    segments.push(Segment::Close);
    segments
}
