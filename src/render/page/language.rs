//! The page's own few words, in each language.

use crate::puzzle::Direction::{self, E, N, NE, NW, S, SE, SW, W};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    En,
    Es,
    Fr,
    De,
    Pt,
    It,
    Nl,
    Ru,
}

pub struct Phrases {
    pub title: &'static str,
    pub name: &'static str,
    pub date: &'static str,
    pub answers: &'static str,
    pub message: &'static str,
    pub not_found: &'static str,
    words_run: &'static str,
    axes: [&'static str; 3],
    and: &'static str,
    backwards: &'static str,
    both_ways: &'static str,
}

impl Language {
    pub fn code(self) -> &'static str {
        ["en", "es", "fr", "de", "pt", "it", "nl", "ru"][self as usize]
    }

    /// A line holds the fields of [`Phrases`], in order.
    fn table(self) -> &'static str {
        match self {
            Self::En => {
                "Word Search|Name|Date|Answers|The leftover letters start with a message|not found|\
                Words run|across|down|diagonally|and|backwards|forwards and backwards"
            }
            Self::Es => {
                "Sopa de letras|Nombre|Fecha|Solución|Las letras sobrantes empiezan con un mensaje|no está|\
                Las palabras van|en horizontal|en vertical|en diagonal|y|al revés|al derecho y al revés"
            }
            Self::Fr => {
                "Mots mêlés|Nom|Date|Solution|Les lettres restantes commencent par un message|absent|\
                Les mots se lisent|à l’horizontale|à la verticale|en diagonale|et|à l’envers|dans les deux sens"
            }
            Self::De => {
                "Wortsuchrätsel|Name|Datum|Lösung|Die übrigen Buchstaben beginnen mit einer Botschaft|fehlt|\
                Die Wörter stehen|waagerecht|senkrecht|diagonal|und|rückwärts|vorwärts und rückwärts"
            }
            Self::Pt => {
                "Caça-palavras|Nome|Data|Solução|As letras que sobram começam com uma mensagem|não está|\
                As palavras estão|na horizontal|na vertical|na diagonal|e|ao contrário|nos dois sentidos"
            }
            Self::It => {
                "Crucipuzzle|Nome|Data|Soluzione|Le lettere rimaste iniziano con un messaggio|assente|\
                Le parole sono|in orizzontale|in verticale|in diagonale|e|al contrario|in entrambi i sensi"
            }
            Self::Nl => {
                "Woordzoeker|Naam|Datum|Oplossing|De overgebleven letters beginnen met een boodschap|ontbreekt|\
                De woorden staan|horizontaal|verticaal|diagonaal|en|achterstevoren|in beide richtingen"
            }
            Self::Ru => {
                "Найди слова|Имя|Дата|Ответы|Оставшиеся буквы начинаются с послания|не найдено|\
                Слова идут|по горизонтали|по вертикали|по диагонали|и|задом наперёд|в обе стороны"
            }
        }
    }

    pub fn phrases(self) -> Phrases {
        let mut fields = self.table().split('|');
        let mut next = || fields.next().unwrap_or_default();
        Phrases {
            title: next(),
            name: next(),
            date: next(),
            answers: next(),
            message: next(),
            not_found: next(),
            words_run: next(),
            axes: [next(), next(), next()],
            and: next(),
            backwards: next(),
            both_ways: next(),
        }
    }
}

impl Phrases {
    /// `Words run across and down.  → ↓`
    pub fn directions(&self, directions: &[Direction]) -> String {
        let any = |of: &[Direction]| of.iter().any(|direction| directions.contains(direction));
        let used = [any(&[E, W]), any(&[S, N]), any(&[NE, SE, SW, NW])];
        let axes: Vec<&str> =
            self.axes.into_iter().zip(used).filter(|axis| axis.1).map(|axis| axis.0).collect();
        let axes = match axes.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} {} {last}", others.join(", "), self.and)
            }
            _ => axes.concat(),
        };
        let ways = match (any(&[E, S, SE, NE]), any(&[W, N, NW, SW])) {
            (_, false) => String::new(),
            (false, true) => format!(", {}", self.backwards),
            (true, true) => format!(", {}", self.both_ways),
        };
        let arrows = [E, S, SE, NE, W, N, NW, SW].into_iter().filter(|d| directions.contains(d));
        format!(
            "{} {axes}{ways}.  {}",
            self.words_run,
            arrows.map(Direction::arrow).collect::<Vec<_>>().join(" ")
        )
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn every_language_has_every_phrase() {
        for language in Language::value_variants() {
            assert_eq!(language.table().split('|').count(), 13, "{language:?}");
        }
    }

    #[test]
    fn the_sentence_names_the_directions() {
        let sentence = |directions: &[Direction]| Language::En.phrases().directions(directions);
        assert_eq!(sentence(&[E, S]), "Words run across and down.  → ↓");
        assert_eq!(sentence(&[W]), "Words run across, backwards.  ←");
        let all = "Words run across, down and diagonally, forwards and backwards.";
        assert!(sentence(&Direction::ALL).starts_with(all));
    }
}
