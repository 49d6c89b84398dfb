//! The values that flags take, for the types that lie below `cli/`.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::companions::lights_out::Wrap;
use crate::generate::Level;
use crate::puzzle::{Listing, Rule};
use crate::read::By;
use crate::render::format::Format;
use crate::render::page::{GridLines, KeyLook};
use crate::text::Language;

/// Each variant with its name, and perhaps a line of help.
macro_rules! values {
    ($kind:ident: $($variant:ident $name:literal $(=> $help:literal)?),+ $(,)?) => {
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name)$(.help($help))?),+
                })
            }
        }
    };
}

values!(By: Row "row", Column "column");
values!(Format: Text "text", Json "json", Csv "csv", Svg "svg", Pdf "pdf", Png "png", Html "html", Docx "docx", Jpg "jpg");
values!(Language: En "en", Es "es", Fr "fr", De "de", Pt "pt", It "it", Nl "nl", Ru "ru");
values!(Listing:
    Words "words",
    Clues "clues",
    Both "both" => "The clues, and a bank of the words",
    Scrambled "scrambled" => "Each word's letters out of order",
    None "none" => "Only how many words there are",
);
values!(GridLines:
    Plain "plain" => "Nothing round the letters",
    Box "box" => "A frame",
    Lines "lines" => "A line round each cell",
    Outline "outline" => "A line that follows the shape",
);
values!(KeyLook: Loops "loops" => "The whole grid, with its words marked", Bare "bare" => "Without the filler");
values!(Wrap: Sides "sides", None "none", Both "both");
values!(Level:
    Easy "easy" => "Across and down; from a theme, a few short words",
    Medium "medium" => "Diagonally too",
    Hard "hard" => "All eight directions; from a theme, many words, and long ones",
);
values!(Rule:
    Straight "straight" => "In one of eight directions",
    Wrap "wrap" => "Straight, and on from the opposite edge",
    Snake "snake" => "By steps up, down, left or right, turning anywhere",
    Boggle "boggle" => "By steps to any of the eight neighbours",
);
