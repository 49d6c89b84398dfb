//! Our own pages, turned, warped and spoilt by seed, are read back.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, Rgb, RgbImage, RgbaImage, imageops};

use super::plane::Plane;
use super::{PictureError, Point, decode};
use crate::base::progress::Progress;
use crate::base::random::Random;
use crate::puzzle::{GridBuilder, Position, Puzzle, Rule};
use crate::read::{ReadError, Reader, pdf};
use crate::render::page::tests::sample;
use crate::text::CaseRules;

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";

/// Random letters, with a word listed from each of the first rows.
fn puzzle(alphabet: &str, is_round: bool, random: &mut Random) -> Puzzle {
    let letters: Vec<String> = alphabet.chars().map(String::from).collect();
    let is_hole = |at: Position| is_round && at.row.min(9 - at.row) + at.col.min(9 - at.col) < 2;
    let cells: Vec<&str> = Position::all(10, 10)
        .map(|at| {
            if is_hole(at) {
                ""
            } else {
                &letters[random.below(letters.len())]
            }
        })
        .collect();
    let words = cells
        .chunks(10)
        .skip(1)
        .take(6)
        .map(|row| row[1..7].concat())
        .collect();
    let grid =
        GridBuilder::new(CaseRules::Standard).grid(cells.chunks(10).map(|row| row.iter().copied()));
    Puzzle {
        title: None,
        grid: grid.unwrap(),
        words,
        handout: Default::default(),
    }
}

/// The page as a camera might see it, turned by `angle` and leaning away by `lean`.
fn photographed(
    pdf: Vec<u8>,
    angle: f32,
    lean: f32,
    is_negative: bool,
    random: &mut Random,
) -> Vec<u8> {
    let page = super::rasterise(&pdf::open(pdf).unwrap().pages()[0], 1100.0);
    let (page, ..) = Plane::of(&page.into());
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
    let pixels = seen
        .blurred(1)
        .pixels
        .into_iter()
        .map(|pixel| pixel + random.below(12) as u8)
        .collect();
    decode::png(&DynamicImage::from(GrayImage::from_raw(1300, 1300, pixels).unwrap()).to_rgb8())
        .unwrap()
}

fn read(bytes: &[u8]) -> Result<Puzzle, ReadError> {
    Reader::new(None, &Progress::default())
        .puzzle(bytes)
        .map(|reading| reading.puzzle)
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
        let picture = photographed(
            sample(&wanted, is_lowercase),
            angle,
            lean,
            is_negative,
            &mut random,
        );
        assert_eq!(
            summary(&read(&picture).unwrap()),
            summary(&wanted),
            "seed {seed}"
        );
    }
}

#[test]
fn a_grid_in_strong_perspective_reads_back() {
    let mut random = Random::new(4, 0);
    let wanted = puzzle(LATIN, false, &mut random);
    let picture = photographed(sample(&wanted, false), -0.3, 0.35, false, &mut random);
    assert_eq!(read(&picture).unwrap().grid.packed(), wanted.grid.packed());
}

#[test]
fn a_pdf_is_read_by_its_text_in_any_script() {
    for alphabet in [
        LATIN,
        "0123456789",
        "אבגדהוזחטיכלמנסעפצקרשת",
        "աբգդեզէըթժիլխծկ",
    ] {
        let wanted = puzzle(alphabet, true, &mut Random::new(1, 0));
        let found = read(&sample(&wanted, false)).unwrap();
        assert_eq!(summary(&found), summary(&wanted));
        assert_eq!(found.grid.doubtful, None);
    }
}

#[test]
fn a_blotted_cell_is_in_doubt() {
    let wanted = puzzle(LATIN, false, &mut Random::new(2, 0));
    let mut page = super::rasterise(
        &pdf::open(sample(&wanted, false)).unwrap().pages()[0],
        1100.0,
    );
    let (centre, pitch) = super::scan(page.clone().into(), Rule::Straight, &Progress::default())
        .unwrap()
        .centres[88];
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
    let page = super::rasterise(
        &pdf::open(sample(&wanted, false)).unwrap().pages()[0],
        1100.0,
    );
    let scan =
        |image: RgbImage| super::scan(image.into(), Rule::Straight, &Progress::default()).unwrap();
    let whole = scan(page.clone());
    let mut cut = RgbImage::new(whole.centres[9].0.x as u32 + 4, page.height());
    imageops::replace(&mut cut, &page, 0, 0);
    let doubts: Vec<Position> = scan(cut).doubts.iter().map(|doubt| doubt.0).collect();
    assert!(
        doubts.len() >= 9 && doubts.iter().all(|at| at.col == 9),
        "{doubts:?}"
    );
    let mut spread = RgbImage::new(2 * page.width(), page.height());
    imageops::tile(&mut spread, &page);
    assert!(scan(spread).has_another_grid && !whole.has_another_grid);
}

#[test]
fn a_font_with_an_endless_range_of_widths_is_refused() {
    let pdf = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
        2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
        3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>endobj\n\
        4 0 obj<</Type/Font/W[0[500]1 2147483647 600]>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF";
    assert!(
        read(pdf.as_bytes())
            .unwrap_err()
            .to_string()
            .contains("a font has too many letters")
    );
}

#[test]
fn what_holds_no_grid_is_refused() {
    for (width, height) in [(1, 1), (900, 2), (300, 300)] {
        let png = decode::png(&RgbImage::new(width, height)).unwrap();
        assert!(matches!(
            read(&png),
            Err(ReadError::Picture(PictureError::NoGrid))
        ));
        assert!(matches!(
            read(&png[..png.len() / 2]),
            Err(ReadError::Picture(PictureError::Damaged(_)))
        ));
    }
    let pdf = sample(&puzzle(LATIN, false, &mut Random::new(3, 0)), false);
    assert!(
        read(&pdf[..pdf.len() / 2])
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

const WHITE: Rgb<u8> = Rgb([255; 3]);

/// A clean page to spoil, and where its cells are.
struct Page {
    wanted: Puzzle,
    image: RgbImage,
    corner: Point,
    pitch: f32,
}

impl Page {
    fn new(seed: u64) -> Self {
        let wanted = puzzle(LATIN, false, &mut Random::new(seed, 0));
        let image = super::rasterise(
            &pdf::open(sample(&wanted, false)).unwrap().pages()[0],
            1100.0,
        );
        let centres = super::scan(image.clone().into(), Rule::Straight, &Progress::default())
            .unwrap()
            .centres;
        let (corner, pitch) = (centres[0].0, (centres[9].0.x - centres[0].0.x) / 9.0);
        Self {
            wanted,
            image,
            corner,
            pitch,
        }
    }

    /// The pixel at a place that is given in cells from the first one's centre.
    fn pixel(&self, at: Point) -> Rgb<u8> {
        let Point { x, y } = self.corner + at * self.pitch;
        imageops::interpolate_bilinear(&self.image, x, y).unwrap_or(WHITE)
    }

    /// The page with a new colour for each such place.
    fn painted(&self, paint: impl Fn(Point) -> Rgb<u8>) -> RgbImage {
        RgbImage::from_fn(self.image.width(), self.image.height(), |x, y| {
            paint((Point::new(x as f32, y as f32) - self.corner) * (1.0 / self.pitch))
        })
    }

    /// With the ink in one colour and the paper in another, where `colours` gives them.
    fn recoloured(&self, colours: impl Fn(Point) -> Option<[[u8; 3]; 2]>) -> RgbImage {
        self.painted(|at| {
            let light = u32::from(self.pixel(at)[1]);
            let mix = |ink: u8, paper: u8| {
                ((u32::from(ink) * (255 - light) + u32::from(paper) * light) / 255) as u8
            };
            colours(at).map_or(self.pixel(at), |[ink, paper]| {
                Rgb([0, 1, 2].map(|n| mix(ink[n], paper[n])))
            })
        })
    }

    /// The first row of pixels below the grid.
    fn foot(&self) -> u32 {
        (self.corner.y + 9.7 * self.pitch) as u32
    }

    #[track_caller]
    fn reads_back(&self, image: &RgbImage) {
        let (found, notes) = noted(&decode::png(image).unwrap());
        assert_eq!(summary(&found), summary(&self.wanted));
        assert!(
            !notes.contains(" row ") && !notes.contains(" column "),
            "{notes}"
        );
    }
}

fn noted(bytes: &[u8]) -> (Puzzle, String) {
    let progress = Progress::default();
    let mut reader = Reader::new(None, &progress);
    (
        reader.puzzle(bytes).unwrap().puzzle,
        reader.notes.join("\n"),
    )
}

fn is_in_grid(at: Point) -> bool {
    [at.x, at.y].iter().all(|at| (-0.5..9.5).contains(at))
}

#[test]
fn a_jpeg_reads_back() {
    let (page, mut bytes) = (Page::new(4), Vec::new());
    page.image
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 30))
        .unwrap();
    assert_eq!(summary(&read(&bytes).unwrap()), summary(&page.wanted));
}

#[test]
fn light_letters_on_dark_tiles_and_a_dark_last_row_are_read() {
    let page = Page::new(5);
    let is_dark = |at: Point| at.y > 8.5 || at.x.round() == at.y.round() && at.y < 5.5;
    page.reads_back(
        &page.recoloured(|at| (is_in_grid(at) && is_dark(at)).then_some([[255; 3], [30, 50, 110]])),
    );
}

#[test]
fn letters_that_differ_from_the_paper_only_in_hue_are_read() {
    let page = Page::new(6);
    page.reads_back(&page.recoloured(|_| Some([[180; 3], [0, 255, 255]])));
}

#[test]
fn white_letters_on_transparency_are_read() {
    let (page, mut bytes) = (Page::new(7), std::io::Cursor::new(Vec::new()));
    let white = |x, y| [255, 255, 255, !page.image.get_pixel(x, y)[1]].into();
    let image = RgbaImage::from_fn(page.image.width(), page.image.height(), white);
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    assert_eq!(
        summary(&read(bytes.get_ref()).unwrap()),
        summary(&page.wanted)
    );
}

#[test]
fn coloured_pen_through_and_round_the_letters_is_seen_past() {
    let page = Page::new(8);
    let strokes = |at: Point| [at.y, at.y - 7.7, at.y - 8.3, at.x - 8.0, at.x + at.y - 9.0];
    page.reads_back(&page.painted(|at| {
        let is_pen = is_in_grid(at) && strokes(at).iter().any(|off| off.abs() < 0.04);
        let pen = if is_pen { [200, 30, 60] } else { [255; 3] };
        Rgb([0, 1, 2].map(|n| page.pixel(at)[n].min(pen[n])))
    }));
}

#[test]
fn italics_are_read() {
    let page = Page::new(9);
    let slant = |at: Point| {
        if is_in_grid(at) {
            0.22 * (at.y - at.y.round())
        } else {
            0.0
        }
    };
    page.reads_back(&page.painted(|at| page.pixel(at + Point::new(slant(at), 0.0))));
}

#[test]
fn rows_whose_columns_do_not_line_up_are_read() {
    let page = Page::new(10);
    let squeeze = |at: Point| [1.0, 1.2, 1.05, 1.25, 1.1][at.y.round() as usize % 5];
    page.reads_back(&page.painted(|at| {
        if !is_in_grid(at) {
            return page.pixel(at);
        }
        let col = (at.x * squeeze(at)).round();
        if col > 9.0 {
            WHITE
        } else {
            page.pixel(Point::new(col + at.x - col / squeeze(at), at.y))
        }
    }));
}

#[test]
fn a_list_in_step_with_the_grid_is_no_part_of_it() {
    let page = Page::new(11);
    // The listed words are in the second row onwards, from the second column.
    let listed = |at: Point| (-0.5..5.5).contains(&at.x) && (10.5..16.5).contains(&at.y);
    let shrunk = |at: Point| Point::new(at.x, at.y + 1.0) * 1.6;
    page.reads_back(&page.painted(|at| match shrunk(at) {
        at if is_in_grid(at) => page.pixel(at),
        at if listed(at) => page.pixel(at + Point::new(1.0, -10.0)),
        _ => WHITE,
    }));
}

#[test]
fn glare_leaves_doubts_and_no_holes_and_a_listed_word_fills_it() {
    let page = Page::new(12);
    let is_glare = |at: Point| (5.5..7.5).contains(&at.x) && (5.5..7.5).contains(&at.y);
    let image = page.painted(|at| if is_glare(at) { WHITE } else { page.pixel(at) });
    let (found, notes) = noted(&decode::png(&image).unwrap());
    let doubtful = found.grid.doubtful.as_ref().unwrap();
    let mended = Position { row: 6, col: 6 };
    for at in found.grid.positions() {
        let (letter, wanted) = (found.grid.letter(at), page.wanted.grid.letter(at));
        let is_lost = is_glare(Point::new(at.col as f32, at.row as f32));
        assert!(
            if is_lost {
                letter.is_some() && doubtful.contains(&at) == (at != mended)
            } else {
                letter == wanted
            },
            "{at}"
        );
    }
    assert_eq!(found.grid.letter(mended), page.wanted.grid.letter(mended));
    assert!(
        notes.contains("--set ROW,COL=LETTER") && !notes.contains("row"),
        "{notes}"
    );
}

#[test]
fn a_row_that_is_blotted_out_or_cut_off_gets_a_note() {
    let page = Page::new(13);
    let is_blot =
        |at: Point| is_in_grid(at) && Point::new(at.x - at.x.round(), at.y - 9.0).length() < 0.3;
    let blotted = page.painted(|at| {
        if is_blot(at) {
            Rgb([0; 3])
        } else {
            page.pixel(at)
        }
    });
    let (found, notes) = noted(&decode::png(&blotted).unwrap());
    assert_eq!((found.grid.rows, found.grid.cols), (9, 10));
    assert!(
        notes.contains("a row may be missing beyond the last one"),
        "{notes}"
    );
    // Here the only sign is that the listed words run off the edge.
    let cut = page.painted(|at| {
        if at.x < 1.5 && at.y < 9.6 {
            WHITE
        } else {
            page.pixel(at)
        }
    });
    let (found, notes) = noted(&decode::png(&cut).unwrap());
    assert_eq!((found.grid.rows, found.grid.cols), (10, 8));
    assert!(
        notes.contains("a column may be missing beyond the first one"),
        "{notes}"
    );
}

#[test]
fn the_stalk_of_a_shape_is_kept() {
    let page = Page::new(14);
    let is_kept = |at: Point| is_in_grid(at) && (at.y < 5.5 || at.x.round() == 4.0);
    let image = page.painted(|at| if is_kept(at) { page.pixel(at) } else { WHITE });
    let found = read(&decode::png(&image).unwrap()).unwrap().grid;
    assert_eq!(
        (found.rows, found.cols, &found.doubtful),
        (10, 10, &Some(Vec::new()))
    );
    for at in found.positions() {
        let wanted = page
            .wanted
            .grid
            .letter(at)
            .filter(|_| at.row < 6 || at.col == 4);
        assert_eq!(found.letter(at), wanted, "{at}");
    }
}

#[test]
fn no_list_is_made_of_scribbles() {
    let (page, mut random) = (Page::new(15), Random::new(15, 1));
    let mut image = page.painted(|at| {
        if is_in_grid(at) {
            page.pixel(at)
        } else {
            WHITE
        }
    });
    for _ in 0..400 {
        let (mut x, mut y) = (
            random.below(700) as u32,
            page.foot() + 20 * random.below(10) as u32,
        );
        for _ in 0..90 {
            image
                .get_pixel_mut_checked(x, y)
                .into_iter()
                .for_each(|pixel| *pixel = Rgb([0; 3]));
            (x, y) = (
                (x + random.below(3) as u32).max(1) - 1,
                y + random.below(3) as u32 - 1,
            );
        }
    }
    let found = read(&decode::png(&image).unwrap()).unwrap();
    assert_eq!(summary(&found), (page.wanted.grid.packed(), Vec::new()));
}

#[test]
fn a_list_is_read_alone_even_on_its_side() {
    let page = Page::new(16);
    let list = imageops::crop_imm(&page.image, 0, page.foot(), u32::MAX, u32::MAX).to_image();
    for image in [imageops::rotate270(&list), list] {
        let (png, progress) = (decode::png(&image).unwrap(), Progress::default());
        let lists = Reader::new(None, &progress).lists(&png[..], Some(&page.wanted.grid));
        let mut words: Vec<String> = lists.unwrap()[0].words.iter().map(String::from).collect();
        words.sort_unstable();
        assert_eq!(words, summary(&page.wanted).1);
    }
}

#[test]
fn a_pattern_of_rings_is_no_grid() {
    let ring = |x: u32, y: u32| {
        (Point::new((x % 30) as f32 - 15.0, (y % 30) as f32 - 15.0).length() - 7.0).abs() < 1.3
    };
    let image = RgbImage::from_fn(
        600,
        600,
        |x, y| if ring(x, y) { Rgb([0; 3]) } else { WHITE },
    );
    assert!(matches!(
        read(&decode::png(&image).unwrap()),
        Err(ReadError::Picture(_))
    ));
}

#[test]
fn a_border_of_ornaments_in_step_with_the_grid_is_no_part_of_it() {
    let page = Page::new(17);
    let is_ornament = |at: Point| {
        let is_on_the_border = [-1.0, 10.0].contains(&at.x.round()) && (-0.5..9.5).contains(&at.y);
        let off = Point::new(at.x - at.x.round(), at.y - at.y.round());
        is_on_the_border && off.x.abs() + off.y.abs() < 0.3
    };
    // Smaller, to leave room for the border.
    let shrunk = |at: Point| Point::new(at.x - 1.0, at.y) * 1.25;
    page.reads_back(&page.painted(|at| match shrunk(at) {
        at if is_ornament(at) => Rgb([0; 3]),
        at => page.pixel(at),
    }));
}

#[test]
fn a_column_that_stands_apart_is_kept_if_the_list_needs_it() {
    let mut page = Page::new(18);
    // Each listed word ends in the seventh column, so the page is cut there.
    let gap = 0.45;
    let image = page.painted(|at| match at.x {
        _ if at.y > 9.6 => page.pixel(at),
        x if x < 5.5 && is_in_grid(at) => page.pixel(at),
        x if (5.5 + gap..6.5 + gap).contains(&x) && at.y > -0.5 && at.y < 9.5 => {
            page.pixel(Point::new(x - gap, at.y))
        }
        _ => WHITE,
    });
    let letter = |row, col| page.wanted.grid.letter(Position { row, col });
    let rows = (0..10).map(|row| (0..7).filter_map(move |col| letter(row, col)));
    let grid = GridBuilder::new(CaseRules::Standard).grid(rows).unwrap();
    page.wanted.grid = grid;
    page.reads_back(&image);
}
