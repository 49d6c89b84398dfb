//! Reads a lattice's cells, each in the light that suits it, for as far as there are letters.

use std::collections::{BTreeMap, BTreeSet};

use super::blobs::Blob;
use super::cell::{Cell, clarity};
use super::cutter::Cutter;
use super::extent::{Extent, Key};
use super::geometry::{Point, percentile};
use super::glyph::Window;
use super::lattice::{self, Frame, Lattice, Member};
use super::network::{Network, in_batches};
use super::plane::Plane;
use super::typeface::{Shifted, Typeface};

#[derive(Clone)]
pub struct Survey<'a> {
    pub cutter: Cutter,
    pub plane: &'a Plane,
    /// The same with its colours bleached, if it has any.
    pub bleached: Option<&'a Plane>,
    pub network: &'a Network,
    /// A blank place has none.
    pub cells: BTreeMap<Key, Cell>,
    /// By class, from the cells that lie well inside the grid.
    pub typeface: Typeface<Option<usize>>,
}

/// The pixels of a cell, with a dark letter and as little pen as can be.
struct Sight {
    key: Key,
    frame: Frame,
    window: Window,
    is_light: bool,
    /// Whether colour was taken out, which may leave a trace that turns an F into an E.
    is_penned: bool,
    contrast: f32,
}

impl Survey<'_> {
    /// Reads the core, and then whatever lies beside a letter.
    pub fn read_all(&mut self) {
        /// Of the usual contrast: less is grain, or print that shows through the page.
        const BLANK: f32 = 0.2;
        self.drop_scraps();
        let core = self.cutter.lattice.core.clone();
        let (mut keys, mut least): (Vec<Key>, _) = (core.keys().collect(), None);
        let mut seen: BTreeSet<Key> = core.keys().collect();
        while !keys.is_empty() {
            let mut sights = in_batches(&keys, |keys| {
                keys.iter()
                    .map(|&key| self.sight(key, self.cutter.on_blob(key)))
                    .collect()
            });
            let usual = || percentile(sights.iter().map(|sight| sight.contrast), 0.75);
            let least = *least.get_or_insert_with(|| BLANK * usual());
            sights.retain(|sight| sight.contrast > least || self.has_blob(sight.key));
            for (sight, (cell, blob)) in sights
                .iter()
                .zip(in_batches(&sights, |some| self.read(some)))
            {
                self.keep(sight, cell, blob);
            }
            let next = keys
                .into_iter()
                .filter(|&key| self.leads_on(key))
                .flat_map(lattice::neighbours);
            keys = next.filter(|&key| seen.insert(key)).collect();
        }
        let inner = Extent::round(core.keys(), -1)
            .keys()
            .filter_map(|key| self.cells.get(&key));
        let clear = inner.filter(|cell| cell.clarity() > clarity::LIKELY);
        self.typeface = Typeface::of(clear.map(|cell| (cell.likeliest(), &cell.patch[..])));
    }

    /// Reads these places again, each round a letter that was found there apart from the lattice.
    pub fn adopt(&mut self, letters: Vec<(Key, Blob)>) {
        let mut sights = Vec::new();
        for (key, blob) in letters {
            self.cutter
                .lattice
                .members
                .insert(key, Member::new(blob, false));
            sights.push(self.sight(key, self.cutter.on_blob(key)));
        }
        for (sight, (cell, _)) in sights.iter().zip(self.read(&sights)) {
            let (frame, patch) = (self.cutter.turned(sight.frame), sight.window.patch([0, 0]));
            self.cells.insert(
                sight.key,
                Cell {
                    frame,
                    patch,
                    ..cell
                },
            );
        }
    }

    /// The scraps of a dark tile round a light letter are blobs too, and pull the lattice askew.
    /// If three in four blobs seem so, the letters are dark ones on tiles.
    fn drop_scraps(&mut self) {
        let mut kept = self.cutter.lattice.members.clone();
        kept.retain(|&key, _| !self.cutter.is_on_a_tile(self.plane, key));
        let Lattice {
            members, ragged, ..
        } = &mut self.cutter.lattice;
        if ragged.is_none() && kept.len() * 4 > members.len() {
            *members = kept;
        }
    }

    fn keep(
        &mut self,
        Sight {
            key,
            window,
            is_light,
            ..
        }: &Sight,
        cell: Cell,
        blob: Option<Blob>,
    ) {
        let member = blob.map(|blob| (*key, Member::new(blob, self.is_crowded(*key))));
        let members = &mut self.cutter.lattice.members;
        members.extend(member);
        let is_vouched =
            cell.clarity() > clarity::CLEAR && members.get(key).is_some_and(|own| !own.is_crowded);
        members
            .entry(*key)
            .and_modify(|own| own.is_vouched = is_vouched);
        // What crowded the neighbours of a light letter was only scraps of its tile.
        for next in lattice::beside(*key)
            .into_iter()
            .filter(|_| *is_light && is_vouched)
        {
            members
                .entry(next)
                .and_modify(|member| member.is_crowded = false);
        }
        self.cells.insert(
            *key,
            Cell {
                patch: window.patch([0, 0]),
                ..cell
            },
        );
    }

    /// Whether there may be more grid beyond a cell. Running text is followed for one step only.
    fn leads_on(&self, key: Key) -> bool {
        let core = &self.cutter.lattice.core;
        let is_near =
            !self.is_crowded(key) || lattice::beside(key).iter().any(|&next| core.contains(next));
        core.contains(key) || is_near && self.has_blob(key) && self.clarity(key) > clarity::LIKELY
    }

    /// Whether a cell outside the core is in running text, and so has ink between it and the next.
    pub fn is_crowded(&self, key: Key) -> bool {
        /// Of the ink on the cell itself.
        const CROWDED: f32 = 0.75;
        let Lattice { members, core, .. } = &self.cutter.lattice;
        let is_in_text = || {
            let (on, between) = self.busyness(key, self.cutter.turns.is_multiple_of(2));
            between > CROWDED * on
        };
        !core.contains(key)
            && members
                .get(&key)
                .map_or_else(is_in_text, |member| member.is_crowded)
    }

    /// How much the grey varies across a row or a column: on a cell, and half way to the next on
    /// its busier side. A ruled line or a tile's edge between two cells counts for nothing.
    pub fn busyness(&self, key: Key, is_in_row: bool) -> (f32, f32) {
        /// In pitches, and how many of them are sampled across the line and along it.
        const STEP: f32 = 1.0 / 15.0;
        const SAMPLES: (usize, usize) = (12, 4);
        let frame @ Frame {
            centre,
            across,
            down,
        } = self.cutter.frame(key);
        let (along, out) = if is_in_row {
            (across, down)
        } else {
            (down, across)
        };
        let spread = |greys: &[f32]| {
            let ground = percentile(greys.iter().copied(), 0.5);
            greys.iter().map(|grey| (grey - ground).abs()).sum::<f32>()
        };
        let busy = |at: Point| {
            self.plane
                .greys(at, out * STEP, along * STEP, SAMPLES)
                .chunks(SAMPLES.0)
                .map(spread)
                .sum::<f32>()
        };
        let is_seen = self
            .plane
            .contains(centre, self.cutter.capital * frame.pitch() / 3.0);
        (
            if is_seen { busy(centre) } else { 0.0 },
            busy(centre + along * 0.5).max(busy(centre - along * 0.5)),
        )
    }

    fn sight(&self, key: Key, frame: Frame) -> Sight {
        /// Print keeps this share of its contrast when bleached. A coloured letter does not.
        const FAST: f32 = 0.5;
        /// A pen has been where bleaching changes a pixel by this share of the contrast.
        const PEN: f32 = 0.3;
        let mut window = self.cutter.window(self.plane, frame);
        let [dark, light] = window.contrasts();
        let (is_light, mut is_penned) = (light > dark, false);
        if is_light {
            window = window.inverted();
        } else if let Some(bleached) = self.bleached.map(|plane| self.cutter.window(plane, frame)) {
            is_penned = bleached
                .0
                .iter()
                .zip(&window.0)
                .any(|(a, b)| a - b > PEN * dark)
                && bleached.contrasts()[0] > FAST * dark;
            window = if is_penned { bleached } else { window };
        }
        Sight {
            key,
            frame,
            window,
            is_light,
            is_penned,
            contrast: dark.max(light),
        }
    }

    /// Each cell, and its letter's blob if the lattice had missed it.
    fn read(&self, sights: &[Sight]) -> Vec<(Cell, Option<Blob>)> {
        let looks = sights
            .iter()
            .map(|sight| (sight.frame, sight.window.patch([0, 0])));
        let firsts = self.cutter.read(self.network, looks.collect());
        let settled = |(sight, first): (&Sight, Cell)| {
            let is_plain = self.has_blob(sight.key) && !sight.is_light && !sight.is_penned;
            if is_plain && first.clarity() > clarity::PERFECT {
                (first, None)
            } else {
                self.read_again(sight, first)
            }
        };
        sights.iter().zip(firsts).map(settled).collect()
    }

    /// Looks at the letter alone, and where its neighbours put it, and a little to each side.
    fn read_again(&self, sight: &Sight, first: Cell) -> (Cell, Option<Blob>) {
        /// In pixels of a patch: about as far astray as the network has seen a letter.
        const SHIFTS: [[isize; 2]; 5] = [[0, 0], [2, 0], [-2, 0], [0, 2], [0, -2]];
        /// In pitches. A letter that is further from its place is some other text.
        const ASTRAY: f32 = 0.25;
        let (frame, glyph) = (self.cutter.frame(sight.key), sight.window.glyph());
        let blob = glyph
            .as_ref()
            .map(|glyph| self.cutter.blob(sight.frame, glyph));
        let is_junk = first.is_plainly_junk() && !self.cutter.lattice.core.contains(sight.key);
        let mut looks = self.cutter.read(
            self.network,
            glyph
                .map(|glyph| (frame, glyph.patch))
                .into_iter()
                .collect(),
        );
        // A tile's edge or a pen's trace misleads any look but that at the letter alone.
        let is_misled = sight.is_light || sight.is_penned || first.clarity() < clarity::FAIR;
        if !(is_misled && looks.iter().any(|look| look.clarity() > clarity::PERFECT)) {
            looks.push(Cell {
                frame: self.cutter.turned(frame),
                ..first
            });
            let mut window = self.sight(sight.key, frame).window;
            if looks.iter().all(|look| look.clarity() < clarity::CLEAR) {
                window = self.cutter.window(self.plane, frame);
            }
            let shifts = SHIFTS.iter().filter(|_| !is_junk);
            looks.extend(self.cutter.read(
                self.network,
                shifts.map(|&shift| (frame, window.patch(shift))).collect(),
            ));
        }
        let cell = Cell::blend(&looks);
        let is_new = cell.clarity() > clarity::PLAIN && !self.has_blob(sight.key);
        (
            cell,
            blob.filter(|blob| is_new && frame.distance(blob.centre) < ASTRAY),
        )
    }

    pub fn has_blob(&self, key: Key) -> bool {
        self.cutter.lattice.members.contains_key(&key)
    }

    pub fn clarity(&self, key: Key) -> f32 {
        self.cells.get(&key).map_or(0.0, Cell::clarity)
    }

    /// A cell's clarity, lowered where the lattice does not vouch for it.
    pub fn value(&self, key: Key) -> f32 {
        /// The share of its clarity that a cell keeps with no blob: under `clarity::CLEAR`.
        const WITH_NO_BLOB: f32 = 0.75;
        /// The same in running text beside the grid: under `clarity::WORTHWHILE`.
        const IN_RUNNING_TEXT: f32 = 0.4;
        let trust = if self.has_blob(key) {
            1.0
        } else {
            WITH_NO_BLOB
        };
        self.clarity(key)
            * if self.is_crowded(key) {
                IN_RUNNING_TEXT
            } else {
                trust
            }
    }

    /// Whether a cell holds something that is like no letter inside the grid.
    pub fn is_foreign(&self, key: Key) -> bool {
        /// A blurred letter is nearer than this to a sharp one.
        const FAR: f32 = 0.22;
        self.cells.get(&key).is_some_and(|cell| {
            let distance = self
                .typeface
                .distance(&cell.likeliest(), &Shifted::of(&cell.patch));
            distance.is_none_or(|distance| distance > FAR)
        })
    }

    /// Whether these cells are clear and varied letters, in whatever font.
    pub fn are_plain_letters(&self, line: &[Key]) -> bool {
        let clear = line
            .iter()
            .filter(|&&key| self.clarity(key) > clarity::CLEAR);
        let classes: Vec<usize> = clear
            .filter_map(|key| self.cells.get(key)?.likeliest())
            .collect();
        classes.len() * 4 >= line.len() * 3 && BTreeSet::from_iter(&classes).len() * 3 > line.len()
    }

    /// Whether a line is a border of dots, stars or the like.
    pub fn are_ornaments(&self, line: &[Key]) -> bool {
        const FEWEST: usize = 4;
        let blobs = line.iter().filter(|&&key| self.has_blob(key)).count();
        let foreign = || line.iter().filter(|&&key| self.is_foreign(key)).count();
        blobs >= FEWEST && !self.are_plain_letters(line) && foreign() * 10 >= line.len() * 7
    }

    /// `None` for what is neither a letter nor a digit.
    pub fn is_digit(&self, key: Key) -> Option<bool> {
        let cell = self
            .cells
            .get(&key)
            .filter(|cell| cell.letterness() > clarity::LIKELY)?;
        let digits = "123456789"
            .chars()
            .filter_map(|digit| self.network.class_of(digit));
        Some(digits.map(|class| cell.chances[class]).sum::<f32>() > clarity::LIKELY)
    }
}
