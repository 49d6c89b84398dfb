//! The page's own few words, in each language.

use crate::puzzle::Direction::{self, E, N, NE, NW, S, SE, SW, W};
use crate::puzzle::Rule;
use crate::text::Language;

pub struct Phrases {
    pub title: &'static str,
    pub name: &'static str,
    pub date: &'static str,
    pub answers: &'static str,
    pub message: &'static str,
    pub exact_message: &'static str,
    pub words_to_find: &'static str,
    pub not_found: &'static str,
    pub contents: &'static str,
    pub levels: [&'static str; 3],
    /// These six are the web page's.
    pub progress: &'static str,
    pub won: &'static str,
    pub again: &'static str,
    pub sure: &'static str,
    pub found: &'static str,
    pub tap_the_ends: &'static str,
    words_run: &'static str,
    axes: [&'static str; 3],
    and: &'static str,
    backwards: &'static str,
    both_ways: &'static str,
    wrap: &'static str,
    snake: &'static str,
    boggle: &'static str,
}

impl Phrases {
    pub fn of(language: Language) -> Self {
        match language {
            Language::En => Self {
                title: "Word Search",
                name: "Name",
                date: "Date",
                answers: "Answers",
                message: "The leftover letters start with a message",
                exact_message: "The leftover letters spell a message",
                words_to_find: "Words to find",
                not_found: "not found",
                contents: "Contents",
                levels: ["easy", "medium", "hard"],
                progress: "{found} of {all} found",
                won: "All {all} words found",
                again: "Start again",
                sure: "Start again, and lose the words that you have found?",
                found: "found",
                tap_the_ends: "Drag over a word, or tap its first and last letter.",
                words_run: "Words run",
                axes: ["across", "down", "diagonally"],
                and: "and",
                backwards: "backwards",
                both_ways: "forwards and backwards",
                wrap: "A word may run off one edge and go on from the opposite one.",
                snake: "Words bend: each letter is above, below or beside the one before.",
                boggle: "Words bend: each letter touches the one before, at a side or a corner.",
            },
            Language::Es => Self {
                title: "Sopa de letras",
                name: "Nombre",
                date: "Fecha",
                answers: "Solución",
                message: "Las letras sobrantes empiezan con un mensaje",
                exact_message: "Las letras sobrantes forman un mensaje",
                words_to_find: "Palabras por encontrar",
                not_found: "no está",
                contents: "Índice",
                levels: ["fácil", "medio", "difícil"],
                progress: "{found} de {all} encontradas",
                won: "Has encontrado las {all} palabras",
                again: "Empezar de nuevo",
                sure: "¿Empezar de nuevo y perder las palabras encontradas?",
                found: "encontrada",
                tap_the_ends: "Arrastra sobre una palabra, o toca su primera y su última letra.",
                words_run: "Las palabras van",
                axes: ["en horizontal", "en vertical", "en diagonal"],
                and: "y",
                backwards: "al revés",
                both_ways: "al derecho y al revés",
                wrap: "Una palabra puede salir por un borde y seguir por el opuesto.",
                snake: "Las palabras giran: cada letra está encima, debajo o al lado de la anterior.",
                boggle: "Las palabras giran: cada letra toca la anterior por un lado o una esquina.",
            },
            Language::Fr => Self {
                title: "Mots mêlés",
                name: "Nom",
                date: "Date",
                answers: "Solution",
                message: "Les lettres restantes commencent par un message",
                exact_message: "Les lettres restantes forment un message",
                words_to_find: "Mots à trouver",
                not_found: "absent",
                contents: "Sommaire",
                levels: ["facile", "moyen", "difficile"],
                progress: "Trouvés : {found} sur {all}",
                won: "Les {all} mots sont trouvés",
                again: "Recommencer",
                sure: "Recommencer et perdre les mots trouvés ?",
                found: "trouvé",
                tap_the_ends: "Fais glisser sur un mot, ou touche sa première et sa dernière lettre.",
                words_run: "Les mots se lisent",
                axes: ["à l’horizontale", "à la verticale", "en diagonale"],
                and: "et",
                backwards: "à l’envers",
                both_ways: "dans les deux sens",
                wrap: "Un mot peut sortir par un bord et continuer par le bord opposé.",
                snake: "Les mots tournent : chaque lettre est au-dessus, au-dessous ou à côté de la précédente.",
                boggle: "Les mots tournent : chaque lettre touche la précédente par un côté ou un coin.",
            },
            Language::De => Self {
                title: "Wortsuchrätsel",
                name: "Name",
                date: "Datum",
                answers: "Lösung",
                message: "Die übrigen Buchstaben beginnen mit einer Botschaft",
                exact_message: "Die übrigen Buchstaben ergeben eine Botschaft",
                words_to_find: "Gesuchte Wörter",
                not_found: "fehlt",
                contents: "Inhalt",
                levels: ["leicht", "mittel", "schwer"],
                progress: "{found} von {all} gefunden",
                won: "Alle {all} Wörter gefunden",
                again: "Neu beginnen",
                sure: "Neu beginnen und die gefundenen Wörter verlieren?",
                found: "gefunden",
                tap_the_ends: "Ziehe über ein Wort oder tippe auf den ersten und den letzten Buchstaben.",
                words_run: "Die Wörter stehen",
                axes: ["waagerecht", "senkrecht", "diagonal"],
                and: "und",
                backwards: "rückwärts",
                both_ways: "vorwärts und rückwärts",
                wrap: "Ein Wort kann über den Rand laufen und gegenüber weitergehen.",
                snake: "Die Wörter biegen ab: Jeder Buchstabe steht über, unter oder neben dem vorigen.",
                boggle: "Die Wörter biegen ab: Jeder Buchstabe berührt den vorigen an einer Seite oder Ecke.",
            },
            Language::Pt => Self {
                title: "Caça-palavras",
                name: "Nome",
                date: "Data",
                answers: "Solução",
                message: "As letras que sobram começam com uma mensagem",
                exact_message: "As letras que sobram formam uma mensagem",
                words_to_find: "Palavras a encontrar",
                not_found: "não está",
                contents: "Sumário",
                levels: ["fácil", "médio", "difícil"],
                progress: "{found} de {all} encontradas",
                won: "Todas as {all} palavras encontradas",
                again: "Recomeçar",
                sure: "Recomeçar e perder as palavras encontradas?",
                found: "encontrada",
                tap_the_ends: "Arraste sobre uma palavra, ou toque na primeira e na última letra.",
                words_run: "As palavras estão",
                axes: ["na horizontal", "na vertical", "na diagonal"],
                and: "e",
                backwards: "ao contrário",
                both_ways: "nos dois sentidos",
                wrap: "Uma palavra pode sair por uma borda e continuar na oposta.",
                snake: "As palavras fazem curvas: cada letra fica acima, abaixo ou ao lado da anterior.",
                boggle: "As palavras fazem curvas: cada letra toca a anterior por um lado ou um canto.",
            },
            Language::It => Self {
                title: "Crucipuzzle",
                name: "Nome",
                date: "Data",
                answers: "Soluzione",
                message: "Le lettere rimaste iniziano con un messaggio",
                exact_message: "Le lettere rimaste formano un messaggio",
                words_to_find: "Parole da trovare",
                not_found: "assente",
                contents: "Indice",
                levels: ["facile", "medio", "difficile"],
                progress: "{found} su {all} trovate",
                won: "Tutte le {all} parole trovate",
                again: "Ricomincia",
                sure: "Ricominciare e perdere le parole trovate?",
                found: "trovata",
                tap_the_ends: "Trascina su una parola, o tocca la prima e l’ultima lettera.",
                words_run: "Le parole sono",
                axes: ["in orizzontale", "in verticale", "in diagonale"],
                and: "e",
                backwards: "al contrario",
                both_ways: "in entrambi i sensi",
                wrap: "Una parola può uscire da un bordo e continuare da quello opposto.",
                snake: "Le parole svoltano: ogni lettera è sopra, sotto o accanto alla precedente.",
                boggle: "Le parole svoltano: ogni lettera tocca la precedente su un lato o un angolo.",
            },
            Language::Nl => Self {
                title: "Woordzoeker",
                name: "Naam",
                date: "Datum",
                answers: "Oplossing",
                message: "De overgebleven letters beginnen met een boodschap",
                exact_message: "De overgebleven letters vormen een boodschap",
                words_to_find: "Te vinden woorden",
                not_found: "ontbreekt",
                contents: "Inhoud",
                levels: ["makkelijk", "gemiddeld", "moeilijk"],
                progress: "{found} van {all} gevonden",
                won: "Alle {all} woorden gevonden",
                again: "Opnieuw beginnen",
                sure: "Opnieuw beginnen en de gevonden woorden kwijtraken?",
                found: "gevonden",
                tap_the_ends: "Sleep over een woord, of tik op de eerste en de laatste letter.",
                words_run: "De woorden staan",
                axes: ["horizontaal", "verticaal", "diagonaal"],
                and: "en",
                backwards: "achterstevoren",
                both_ways: "in beide richtingen",
                wrap: "Een woord kan over de rand lopen en aan de overkant verdergaan.",
                snake: "De woorden maken bochten: elke letter staat boven, onder of naast de vorige.",
                boggle: "De woorden maken bochten: elke letter raakt de vorige aan een zijde of een hoek.",
            },
            Language::Ru => Self {
                title: "Найди слова",
                name: "Имя",
                date: "Дата",
                answers: "Ответы",
                message: "Оставшиеся буквы начинаются с послания",
                exact_message: "Оставшиеся буквы образуют послание",
                words_to_find: "Сколько слов найти",
                not_found: "не найдено",
                contents: "Содержание",
                levels: ["лёгкий", "средний", "трудный"],
                progress: "Найдено {found} из {all}",
                won: "Найдены все слова: {all}",
                again: "Начать заново",
                sure: "Начать заново и потерять найденные слова?",
                found: "найдено",
                tap_the_ends: "Проведите по слову или коснитесь его первой и последней буквы.",
                words_run: "Слова идут",
                axes: ["по горизонтали", "по вертикали", "по диагонали"],
                and: "и",
                backwards: "задом наперёд",
                both_ways: "в обе стороны",
                wrap: "Слово может уйти за край и продолжиться с противоположного.",
                snake: "Слова поворачивают: каждая буква стоит над предыдущей, под ней или сбоку.",
                boggle: "Слова поворачивают: каждая буква касается предыдущей стороной или углом.",
            },
        }
    }

    pub fn instructions(
        &self,
        rule: Rule,
        directions: &[Direction],
        is_right_to_left: bool,
    ) -> String {
        match rule {
            Rule::Straight => self.directions(directions, is_right_to_left),
            Rule::Wrap => {
                format!(
                    "{} {}",
                    self.wrap,
                    self.directions(directions, is_right_to_left)
                )
            }
            Rule::Snake => self.snake.into(),
            Rule::Boggle => self.boggle.into(),
        }
    }

    /// `Words run across and down.  → ↓`
    fn directions(&self, directions: &[Direction], is_right_to_left: bool) -> String {
        let as_read = |way: &Direction| {
            if is_right_to_left {
                way.mirrored()
            } else {
                *way
            }
        };
        let any = |of: &[Direction]| of.iter().any(|way| directions.contains(&as_read(way)));
        let used = [any(&[E, W]), any(&[S, N]), any(&[NE, SE, SW, NW])];
        let axes: Vec<&str> = self
            .axes
            .into_iter()
            .zip(used)
            .filter(|axis| axis.1)
            .map(|axis| axis.0)
            .collect();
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
        let arrows = [E, S, SE, NE, W, N, NW, SW]
            .into_iter()
            .filter(|d| directions.contains(d));
        format!(
            "{} {axes}{ways}.  {}",
            self.words_run,
            arrows.map(Direction::arrow).collect::<Vec<_>>().join(" ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sentence_names_the_directions() {
        let sentence =
            |directions: &[Direction]| Phrases::of(Language::En).directions(directions, false);
        let hebrew = Phrases::of(Language::En).directions(&[W, S], true);
        assert_eq!(hebrew, "Words run across and down.  ↓ ←");
        assert_eq!(sentence(&[E, S]), "Words run across and down.  → ↓");
        assert_eq!(sentence(&[W]), "Words run across, backwards.  ←");
        let all = "Words run across, down and diagonally, forwards and backwards.";
        assert!(sentence(&Direction::ALL).starts_with(all));
    }
}
