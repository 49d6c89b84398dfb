//! The answers, drawn on the user's own picture. Each loop passes through its cells' real centres,
//! so it follows the perspective and a curled page.

use image::RgbImage;

use super::Report;
use super::palette::TINTS;
use crate::picture::Point;

/// A loop's radius as a share of the distance between cells, and its line's width.
const RADIUS: f32 = 0.42;
const LINE: f32 = 0.05;
const WASH: f32 = 0.25;

/// `centres` has each cell's centre and its distance from the next.
pub fn mark(image: &mut RgbImage, centres: &[(Point, f32)], report: Report) {
    for (finding, colour) in report.solution.findings.iter().zip(TINTS.iter().cycle()) {
        for place in &finding.matches {
            let cells: Vec<(Point, f32)> =
                place.cells().map(|at| centres[at.row * report.grid.cols + at.col]).collect();
            // A letter's own centre wobbles, so the loop bends only where a word is long.
            let step = (cells.len() - 1).div_ceil(cells.len().div_ceil(6)).max(1);
            let joints: Vec<(Point, f32)> =
                cells.iter().step_by(step).chain(cells.last()).copied().collect();
            draw_loop(image, &joints, *colour);
        }
    }
}

fn draw_loop(image: &mut RgbImage, joints: &[(Point, f32)], colour: [u8; 3]) {
    let pitch = joints.iter().map(|joint| joint.1).fold(0.0, f32::max);
    let span = |axis: fn(Point) -> f32, limit: u32| {
        let values = joints.iter().map(|joint| axis(joint.0));
        (values.clone().fold(f32::MAX, f32::min) - pitch) as u32
            ..((values.fold(0.0, f32::max) + pitch) as u32).min(limit)
    };
    let half_line = (LINE * pitch / 2.0).max(0.6);
    for y in span(|point| point.y, image.height()) {
        let mut columns = span(|point| point.x, image.width());
        while let Some(x) = columns.next() {
            let point = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            let outside = joints
                .windows(2)
                .map(|ends| beyond(point, ends[0], ends[1]))
                .fold(f32::MAX, f32::min);
            // Nothing is nearer than this, so the pixels up to there need no look.
            columns.start += (outside * 0.8 - half_line - 1.0) as u32;
            let (line, wash) = (
                (half_line + 0.5 - outside.abs()).clamp(0.0, 1.0),
                if outside < 0.0 { WASH } else { 0.0 },
            );
            for (value, tint) in image.get_pixel_mut(x, y).0.iter_mut().zip(colour.map(f32::from)) {
                let washed = f32::from(*value) * (1.0 - wash + wash * tint / 255.0);
                *value = (washed + (0.8 * tint - washed) * line) as u8;
            }
        }
    }
}

/// How far `point` lies outside the loop between two joints; inside, it is negative.
fn beyond(point: Point, (start, start_pitch): (Point, f32), (end, end_pitch): (Point, f32)) -> f32 {
    let along = end - start;
    let share = ((point - start).dot(along) / along.dot(along).max(1.0)).clamp(0.0, 1.0);
    (point - start - along * share).length()
        - RADIUS * (start_pitch + (end_pitch - start_pitch) * share)
}
