//! Reads the text round the grid and lays it along the grid. A listed word is a straight run of
//! cells, so the run mends a misread word, and the word mends a doubtful cell.

mod english;
mod matcher;
mod spelling;

use super::lines::{STRIP, Straightened, TextLine};
use super::network::{Network, in_batches};
use super::script::Belief;
use super::seen::Seen;
use matcher::{Matcher, Spelt};

/// An unclear word that fits nowhere is read again upright, at these shares of its width.
const WIDTHS_OF_ITALICS: [f32; 2] = [1.0, 0.75];
/// A shorter run is there by chance too often to count, or to mend a cell.
const TELLING: usize = 4;

/// A line as the network saw it, and the runs of the grid that its words spell.
struct Laid {
    line: TextLine,
    seen: Seen,
    runs: Vec<Spelt>,
}

/// `beliefs` is a grid with `cols` columns, and may be empty. `blur` is what the page may need.
pub fn read(
    page: &Straightened,
    blur: usize,
    beliefs: &mut [Option<Belief>],
    cols: usize,
) -> Vec<TextLine> {
    let (network, before) = (Network::for_lines(), beliefs.to_vec());
    let matcher = Matcher::new(&network, &before, cols);
    let mut lines = best_reading(page, blur, &matcher);
    mend_cells(&lines, &matcher, beliefs);
    english::improve(&mut lines, &matcher);
    lines
        .iter()
        .map(|laid| matcher.spelled(&laid.line, &laid.seen, &laid.runs, beliefs))
        .collect()
}

/// As the page is, as light on dark, or with another blur.
fn best_reading(page: &Straightened, blur: usize, matcher: &Matcher) -> Vec<Laid> {
    /// With so many telling runs, at under a nat each, no other reading is tried.
    const ENOUGH: usize = 6;
    let mut best = (f32::MIN, Vec::new());
    for (is_light, blur) in [
        (false, blur),
        (true, 0),
        (false, if blur == 0 { 2 } else { 0 }),
    ] {
        let strips = if is_light {
            page.strips(&page.plane.inverted(), blur)
        } else {
            page.strips(&page.plane, blur)
        };
        let lines = in_batches(&strips, |some| {
            some.iter()
                .map(|(line, strip)| lay(line, strip, matcher))
                .collect()
        });
        let telling = lines
            .iter()
            .flat_map(|laid| &laid.runs)
            .filter(|run| run.cells.len() >= TELLING);
        let (count, cost) = (
            telling.clone().count(),
            telling.clone().map(|run| run.cost).sum::<f32>(),
        );
        let letters: usize = telling.map(|run| run.cells.len() - 2).sum();
        let clear: usize = lines.iter().map(|laid| clear_words(&laid.seen)).sum();
        let score = (letters + clear) as f32 - cost / 3.0;
        if score > best.0 {
            best = (score, lines);
        }
        if count >= ENOUGH && cost < count as f32 {
            break;
        }
    }
    best.1
}

fn lay(line: &TextLine, strip: &[f32], matcher: &Matcher) -> Laid {
    let laid = |strip: Vec<f32>| {
        let size = [STRIP, strip.len() / STRIP];
        let seen = Seen::new(matcher.network.run(strip, size));
        Laid {
            line: line.clone(),
            runs: matcher.runs(&seen),
            seen,
        }
    };
    let first = laid(strip.into());
    let deserves_more = first.runs.is_empty() && may_be_a_word_in_italics(&first.seen);
    let widths = WIDTHS_OF_ITALICS.iter().filter(|_| deserves_more);
    let mut others = widths.map(|&share| laid(upright(strip, share)));
    others.find(|other| !other.runs.is_empty()).unwrap_or(first)
}

fn mend_cells(lines: &[Laid], matcher: &Matcher, beliefs: &mut [Option<Belief>]) {
    let mut mended: Vec<&[usize]> = Vec::new();
    for Laid { seen, runs, .. } in lines {
        if !is_mostly_laid(seen, runs) {
            continue;
        }
        for run in runs.iter().filter(|run| is_trusted(seen, run)) {
            if !mended.contains(&&run.cells[..]) {
                mended.push(&run.cells);
                matcher.mend(seen, run, beliefs);
            }
        }
    }
}

/// Whether three fifths of a line's letters lie along the grid. The `find` of `find all the words`
/// may be there by chance, and must not mend it.
fn is_mostly_laid(seen: &Seen, runs: &[Spelt]) -> bool {
    let in_runs: usize = runs.iter().map(|run| run.cells.len()).sum();
    in_runs * 5 >= seen.letters(0..seen.read.len()).count() * 3
}

/// Whether a run is too long for chance, and at least a third of it was read clearly.
fn is_trusted(seen: &Seen, run: &Spelt) -> bool {
    run.cells.len() >= TELLING && seen.unclear(run.span.clone()) * 3 <= run.cells.len() * 2
}

fn may_be_a_word_in_italics(seen: &Seen) -> bool {
    (3..=14).contains(&seen.read.len()) && seen.unclear(0..seen.read.len()) > 0
}

/// A strip with the lean of italics taken out, and this share of its width.
fn upright(strip: &[f32], share: f32) -> Vec<f32> {
    const LEAN: f32 = 0.27;
    let width = strip.len() / STRIP;
    let row = |(y, row): (usize, &[f32])| {
        let at = |x: f32| row[(x as usize).min(width - 1)];
        let xs = (0..(width as f32 * share) as usize)
            .map(|x| x as f32 / share + LEAN * (STRIP as f32 / 2.0 - y as f32));
        xs.map(|x| at(x) * (1.0 - x.fract()) + at(x + 1.0) * x.fract())
            .collect::<Vec<f32>>()
    };
    strip.chunks(width).enumerate().flat_map(row).collect()
}

/// A list whose words bend lies along no run, and is known only by being plain to read.
fn clear_words(seen: &Seen) -> usize {
    /// Letters. The gaps in text, read as light on dark, seldom make a longer word.
    const SHORT: usize = 4;
    seen.words()
        .into_iter()
        .filter(|word| word.len() > SHORT && seen.unclear(word.clone()) == 0)
        .count()
}
