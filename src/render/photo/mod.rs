//! The answers, drawn on the user's own picture. Each loop passes through its cells' real centres,
//! so it follows the perspective and a curled page.

mod tags;

use image::RgbImage;

use super::Report;
use super::palette::TINTS;
use crate::picture::Point;
use crate::puzzle::{Position, Rule};

/// A loop's radius as a share of the distance between cells, and its line's width.
const RADIUS: f32 = 0.42;
const LINE: f32 = 0.05;
/// How much narrower a loop is if it turns, so that it stays clear of itself.
const NARROW: f32 = 0.8;
/// How far past the last cell a word that wraps is drawn, in cells.
const OVERHANG: f32 = 0.6;
const WASH: f32 = 0.25;
/// A cell in doubt has a broken ring, in a colour that no word has.
const DOUBT: [u8; 3] = [230, 0, 160];
const DASHES: usize = 8;

/// `centres` has each cell's centre and its distance from the next.
pub fn mark(image: &mut RgbImage, centres: &[(Point, f32)], report: Report) {
    for (finding, colour) in report.solution.findings.iter().zip(TINTS.iter().cycle()) {
        let joint = |at: Position| centres[at.row * report.grid.cols + at.col];
        for path in &finding.matches {
            let runs: Vec<Vec<Position>> = path.runs().collect();
            for (index, run) in runs.iter().enumerate() {
                // A letter's own centre wobbles, so a straight loop bends only where it is long.
                let step = if path.turns() {
                    1
                } else {
                    (run.len() - 1).div_ceil(run.len().div_ceil(6)).max(1)
                };
                let mut joints: Vec<(Point, f32)> = run
                    .iter()
                    .step_by(step)
                    .chain(run.last())
                    .map(|&at| joint(at))
                    .collect();
                let (down, across) = path.direction().delta();
                let overhang = |(centre, pitch): (Point, f32), way: f32| {
                    (
                        centre + Point::new(across as f32, down as f32) * (way * OVERHANG * pitch),
                        pitch,
                    )
                };
                joints.splice(..0, (index > 0).then(|| overhang(joints[0], -1.0)));
                joints.extend(
                    (index + 1 < runs.len()).then(|| overhang(joints[joints.len() - 1], 1.0)),
                );
                if path.turns() {
                    joints.iter_mut().for_each(|joint| joint.1 *= NARROW);
                }
                draw_loop(image, &joints, *colour);
            }
            if report.grid.rule != Rule::Straight {
                draw_loop(image, &[joint(path.start()); 2], *colour);
            }
        }
    }
    for at in report.grid.doubtful.iter().flatten() {
        draw_broken_ring(image, centres[at.row * report.grid.cols + at.col]);
    }
    tags::draw(image, centres, report);
}

fn draw_broken_ring(image: &mut RgbImage, (centre, pitch): (Point, f32)) {
    let (radius, half_line) = (0.5 * pitch, (LINE * pitch).max(1.0));
    let span =
        |middle: f32, limit: u32| (middle - pitch) as u32..((middle + pitch) as u32).min(limit);
    for y in span(centre.y, image.height()) {
        for x in span(centre.x, image.width()) {
            let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - centre;
            let is_in_a_dash = (offset.y.atan2(offset.x) * DASHES as f32).cos() > -0.5;
            if is_in_a_dash && (offset.length() - radius).abs() < half_line {
                image.put_pixel(x, y, DOUBT.into());
            }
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
            for (value, tint) in image
                .get_pixel_mut(x, y)
                .0
                .iter_mut()
                .zip(colour.map(f32::from))
            {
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
