//! From what each cell looks like to which letter it is. A puzzle has one script and one case,
//! which settles the look-alikes: `H` or `Н`, `O` or `0`, `I` or `l`.

use super::cell::Cell;
use super::network::Network;
use super::outline::Cells;

/// Each script's usual letters and its rare ones, as capitals.
const SCRIPTS: [(&str, &str); 4] = [
    (
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜŒßĄĆČĘĚĞŁŃŘŚŠŞŹŻŽ23456789",
    ),
    ("АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЫЬЭЮЯ", "ЁЪЄІЇ"),
    ("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", ""),
    ("0123456789", ""),
];
/// Letters that some fonts draw as another class.
const TWINS: [(char, char); 6] = [
    ('I', '1'),
    ('l', '1'),
    ('1', 'I'),
    ('Б', '6'),
    ('б', '6'),
    ('У', 'Y'),
];
/// A rare letter starts with this weight, and earns more by turning up.
const RARE: f32 = 0.08;

/// The chance of each letter under a blot: small, so that together they are not legible.
const ANY_LETTER: f32 = 0.002;

/// What a cell may be.
#[derive(Clone, Debug)]
pub struct Belief {
    /// Lower-case letters and their chances, the likeliest first.
    pub letters: Vec<(char, f32)>,
    /// The chance that the cell shows a letter of the script at all.
    pub legibility: f32,
    /// Whether a listed word has this letter here.
    pub is_confirmed: bool,
}

impl Belief {
    pub fn letter(&self) -> char {
        self.letters[0].0
    }

    pub fn confidence(&self) -> f32 {
        self.letters[0].1.min(self.legibility + 0.3)
    }

    /// Multiplies each letter's chance by its weight.
    pub fn update(&mut self, weight: impl Fn(char) -> f32) {
        self.letters
            .iter_mut()
            .for_each(|(letter, chance)| *chance *= weight(*letter));
        let total: f32 = self.letters.iter().map(|(_, chance)| chance).sum();
        self.letters
            .iter_mut()
            .for_each(|(_, chance)| *chance /= total);
        self.letters.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// `None` for a hole.
pub fn beliefs(Cells { cells, network, .. }: &Cells) -> Vec<Option<Belief>> {
    let filled = || cells.iter().filter(|cell| !cell.is_hole);
    let case = |letter: char, is_small: bool| if is_small { lower(letter) } else { letter };
    let fit = |&(script, is_small): &(usize, bool)| {
        let classes: Vec<usize> = SCRIPTS[script]
            .0
            .chars()
            .filter_map(|letter| network.class_of(case(letter, is_small)))
            .collect();
        let own = |cell: &Cell| {
            (classes
                .iter()
                .map(|&class| cell.chances[class])
                .sum::<f32>()
                + 0.01)
                .ln()
        };
        // Where nothing tells the scripts apart, it is Latin.
        filled().map(own).sum::<f32>() + if script == 0 { 2.0 } else { 0.0 }
    };
    let choices = (0..SCRIPTS.len()).flat_map(|script| [(script, true), (script, false)]);
    let (_, (script, is_small)) = choices
        .map(|choice| (fit(&choice), choice))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    let (usual, rare) = SCRIPTS[script];
    let letters: Vec<[char; 2]> = usual
        .chars()
        .chain(rare.chars())
        .map(|letter| [case(letter, is_small), case(letter, !is_small)])
        .collect();
    let looks = looks(&letters, network);
    let belief = |cell: &Cell| {
        let chance = |classes: &Vec<usize>| {
            classes
                .iter()
                .map(|&class| cell.chances[class])
                .sum::<f32>()
        };
        // Of a cell that shows no letter, any letter is as likely as the next.
        let any = (1.0 - cell.letterness()).max(0.0).powi(4) * ANY_LETTER + 1e-6;
        let letters: Vec<(char, f32)> = letters
            .iter()
            .zip(&looks)
            .map(|(letter, classes)| (lower(letter[0]), chance(classes) + any))
            .collect();
        Belief {
            is_confirmed: false,
            legibility: letters.iter().map(|(_, chance)| chance).sum(),
            letters,
        }
    };
    let mut beliefs: Vec<Option<Belief>> = cells
        .iter()
        .map(|cell| (!cell.is_hole).then(|| belief(cell)))
        .collect();
    let is_rare = |letter: char| !usual.chars().map(lower).any(|usual| usual == letter);
    beliefs
        .iter_mut()
        .flatten()
        .for_each(|belief| belief.update(|letter| if is_rare(letter) { RARE } else { 1.0 }));
    let seen: Vec<char> = beliefs
        .iter()
        .flatten()
        .filter(|belief| belief.confidence() > 0.8)
        .map(|belief| belief.letters[0].0)
        .filter(|&letter| is_rare(letter))
        .collect();
    let earned = |letter: char| match seen.iter().filter(|&&other| other == letter).count() {
        _ if !is_rare(letter) => 1.0,
        0 if seen.len() < 4 => 0.2,
        count => (1.0 + 2.0 * count.saturating_sub(1) as f32).min(1.0 / RARE),
    };
    beliefs
        .iter_mut()
        .flatten()
        .for_each(|belief| belief.update(earned));
    beliefs
}

/// The classes that each letter may be seen as: its own, and those of its other case and its twin
/// unless they are another letter's own.
fn looks(letters: &[[char; 2]], network: &Network) -> Vec<Vec<usize>> {
    let own: Vec<usize> = letters
        .iter()
        .filter_map(|letter| network.class_of(letter[0]))
        .collect();
    let classes = |&[letter, other_case]: &[char; 2]| {
        let twins = TWINS
            .iter()
            .filter(|twin| twin.0 == letter)
            .map(|twin| twin.1);
        let others = twins
            .chain([other_case])
            .filter_map(|other| network.class_of(other));
        others
            .filter(|class| !own.contains(class))
            .chain(network.class_of(letter))
            .collect()
    };
    letters.iter().map(classes).collect()
}
