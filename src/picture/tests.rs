//! Our own pages, turned, warped and spoilt by seed, are read back.

use image::{DynamicImage, GrayImage};

use super::plane::Plane;
use super::{PictureError, Point, decode};
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::{GridBuilder, Position, Puzzle};
use crate::read::{ReadError, Reader, pdf};
use crate::render::page::tests::sample;
use crate::text::CaseRules;

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";

/// Random letters, with a word listed from each of the first rows.
fn puzzle(alphabet: &str, is_round: bool, random: &mut Random) -> Puzzle {
    let letters: Vec<String> = alphabet.chars().map(String::from).collect();
    let is_hole = |at: Position| is_round && at.row.min(9 - at.row) + at.col.min(9 - at.col) < 2;
    let cells: Vec<&str> = Position::all(10, 10)
        .map(|at| if is_hole(at) { "" } else { &letters[random.below(letters.len())] })
        .collect();
    let words = cells.chunks(10).skip(1).take(6).map(|row| row[1..7].concat()).collect();
    let grid =
        GridBuilder::new(CaseRules::Standard).grid(cells.chunks(10).map(|row| row.iter().copied()));
    Puzzle { title: None, grid: grid.unwrap(), words }
}

/// The page as a camera might see it, turned by `angle` and leaning away by `lean`.
fn photographed(
    pdf: Vec<u8>,
    angle: f32,
    lean: f32,
    is_negative: bool,
    random: &mut Random,
) -> Vec<u8> {
    let page = pdf::picture(&pdf::open(pdf).unwrap().pages()[0], 1100.0);
    let (page, _) = Plane::of(&page.into());
    let (middle, across) = (
        Point::new(page.width as f32, page.height as f32) * 0.5,
        Point::new(angle.cos(), angle.sin()),
    );
    let seen = Plane::from_fn(1300, 1300, |point| {
        let offset = point - Point::new(650.0, 650.0);
        let offset = offset * (1.0 / (1.0 + lean * offset.y / 650.0));
        let curl = Point::new(0.0, lean * 60.0 * (offset.x / 300.0).sin());
        let grey = page.at(middle + Point::new(offset.dot(across), across.cross(offset)) + curl);
        30.0 + if is_negative { 255.0 - grey } else { grey } * (0.45 + point.x / 4000.0)
    });
    let pixels =
        seen.blurred(1).pixels.into_iter().map(|pixel| pixel + random.below(12) as u8).collect();
    decode::png(&DynamicImage::from(GrayImage::from_raw(1300, 1300, pixels).unwrap()).to_rgb8())
        .unwrap()
}

fn read(bytes: &[u8]) -> Result<Puzzle, ReadError> {
    Reader::new(None, &Progress::default()).puzzle(bytes).map(|reading| reading.puzzle)
}

fn summary(puzzle: &Puzzle) -> (String, Vec<&str>) {
    let mut words: Vec<&str> = puzzle.words.iter().collect();
    words.sort_unstable();
    (puzzle.grid.packed(), words)
}

#[test]
fn spoilt_pictures_of_our_pages_read_back() {
    let cases = [
        (LATIN, false, 0.2, 0.12, false),
        ("abcdeéfghijklmnñopqrstuüvwxyz", true, 1.7, 0.0, false),
        ("абвгдежзиклмнопрстуфхцчшыэюя", false, 3.0, 0.05, true),
        ("αβγδεζηθικλμνξοπρστυφχψω", false, -0.1, 0.0, false),
    ];
    for (seed, (alphabet, is_lowercase, angle, lean, is_negative)) in (0..).zip(cases) {
        let mut random = Random::new(seed, 0);
        let wanted = puzzle(alphabet, seed % 2 == 1, &mut random);
        let picture =
            photographed(sample(&wanted, is_lowercase), angle, lean, is_negative, &mut random);
        assert_eq!(summary(&read(&picture).unwrap()), summary(&wanted), "seed {seed}");
    }
}

#[test]
fn a_pdf_is_read_by_its_text_in_any_script() {
    for alphabet in [LATIN, "0123456789", "אבגדהוזחטיכלמנסעפצקרשת", "աբգդեզէըթժիլխծկ"]
    {
        let wanted = puzzle(alphabet, true, &mut Random::new(1, 0));
        let found = read(&sample(&wanted, false)).unwrap();
        assert_eq!(summary(&found), summary(&wanted));
        assert_eq!(found.grid.doubtful, None);
    }
}

#[test]
fn a_blotted_cell_is_in_doubt() {
    let wanted = puzzle(LATIN, false, &mut Random::new(2, 0));
    let mut page = pdf::picture(&pdf::open(sample(&wanted, false)).unwrap().pages()[0], 1100.0);
    let (centre, pitch) =
        super::scan(page.clone().into(), &Progress::default()).unwrap().centres[88];
    for (x, y, pixel) in page.enumerate_pixels_mut() {
        if (Point::new(x as f32, y as f32) - centre).length() < 0.35 * pitch {
            *pixel = [0; 3].into();
        }
    }
    let found = read(&decode::png(&page).unwrap()).unwrap();
    assert_eq!(found.grid.doubtful, Some(vec![Position { row: 8, col: 8 }]));
}

#[test]
fn letters_that_the_edge_cuts_are_in_doubt_and_a_second_grid_is_noticed() {
    let wanted = puzzle(LATIN, false, &mut Random::new(2, 0));
    let page = pdf::picture(&pdf::open(sample(&wanted, false)).unwrap().pages()[0], 1100.0);
    let scan = |image: image::RgbImage| super::scan(image.into(), &Progress::default()).unwrap();
    let whole = scan(page.clone());
    let mut cut = image::RgbImage::new(whole.centres[9].0.x as u32 + 4, page.height());
    image::imageops::replace(&mut cut, &page, 0, 0);
    let doubts: Vec<Position> = scan(cut).doubts.iter().map(|doubt| doubt.0).collect();
    assert!(doubts.len() >= 9 && doubts.iter().all(|at| at.col == 9), "{doubts:?}");
    let mut spread = image::RgbImage::new(2 * page.width(), page.height());
    image::imageops::tile(&mut spread, &page);
    assert!(scan(spread).has_another_grid && !whole.has_another_grid);
}

#[test]
fn a_font_with_an_endless_range_of_widths_is_refused() {
    let pdf = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
        2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
        3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>endobj\n\
        4 0 obj<</Type/Font/W[0[500]1 2147483647 600]>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF";
    assert!(read(pdf.as_bytes()).unwrap_err().to_string().contains("a font has too many letters"));
}

#[test]
fn what_holds_no_grid_is_refused() {
    for (width, height) in [(1, 1), (900, 2), (300, 300)] {
        let png = decode::png(&image::RgbImage::new(width, height)).unwrap();
        assert!(matches!(read(&png), Err(ReadError::Picture(PictureError::NoGrid))));
        assert!(matches!(
            read(&png[..png.len() / 2]),
            Err(ReadError::Picture(PictureError::Damaged(_)))
        ));
    }
    let pdf = sample(&puzzle(LATIN, false, &mut Random::new(3, 0)), false);
    assert!(read(&pdf[..pdf.len() / 2]).unwrap_err().to_string().contains("cut short"));
}
