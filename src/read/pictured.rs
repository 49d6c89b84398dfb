//! The reader's part for pictures and PDFs, which a build may leave out.

use super::Reader;
use super::error::ReadError;
use super::findings::Findings;
use super::pages::Pages;
use super::sheet::Origin;
use super::source::{pdf, placed};
use crate::picture::Point;
use crate::picture::decode::decode;
use crate::puzzle::{Photo, Spot, WordSearch};

impl Reader<'_> {
    pub(super) fn scan(&self, bytes: Vec<u8>) -> Result<(Findings, Photo), ReadError> {
        let (image, mut notes) = (decode(&bytes)?, Vec::new());
        let (sheet, centres) = placed::scan(
            image,
            Origin::Picture,
            self.wishes.paths,
            self.progress,
            &mut notes,
        )?;
        let spot = |(at, pitch): (Point, f32)| Spot {
            x: at.x,
            y: at.y,
            pitch,
        };
        let photo = Photo {
            bytes,
            cells: centres.into_iter().map(spot).collect(),
        };
        Ok((
            Findings::puzzle(sheet, true, &self.wishes)?.noting(notes),
            photo,
        ))
    }

    /// The list of the puzzle in a picture, or else a list that stands alone there.
    pub(super) fn scan_list(
        &self,
        bytes: Vec<u8>,
        grid: Option<&WordSearch>,
    ) -> Result<Findings, ReadError> {
        let has_words = |findings: &Findings| findings.word_count() > 0;
        if let Some((puzzle, _)) = self
            .scan(bytes.clone())
            .ok()
            .filter(|scan| has_words(&scan.0))
        {
            // Doubts of that picture's cells are nothing to a list.
            return Ok(Findings {
                notes: Vec::new(),
                ..puzzle
            });
        }
        let image = decode(&bytes)?;
        let findings = Findings::list(placed::scan_list(image, grid)?, grid, &self.wishes)?;
        let note = grid
            .is_none()
            .then(|| "the words were read from a picture; check their spelling".into());
        Some(findings.noting(note.into_iter().collect()))
            .filter(has_words)
            .ok_or(ReadError::ListInPicture)
    }

    pub(super) fn pdf_puzzle(&self, bytes: Vec<u8>) -> Result<Findings, ReadError> {
        self.with_pages(bytes, |pages| pages.puzzle())
    }

    pub(super) fn pdf_list(
        &self,
        bytes: Vec<u8>,
        grid: Option<&WordSearch>,
    ) -> Result<Findings, ReadError> {
        self.with_pages(bytes, |pages| pages.list(grid))
    }

    fn with_pages(
        &self,
        bytes: Vec<u8>,
        read: impl FnOnce(Pages) -> Result<Findings, ReadError>,
    ) -> Result<Findings, ReadError> {
        let _watch = (self.watch_pdf)();
        let (pdf, wishes) = (&pdf::open(bytes)?, &self.wishes);
        read(Pages {
            pdf,
            wanted: self.page,
            progress: self.progress,
            wishes,
        })
    }
}
