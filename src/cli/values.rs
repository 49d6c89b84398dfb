//! The values that flags take, for the types that lie below `cli/`.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::puzzle::Listing;
use crate::read::By;
use crate::text::Language;

impl ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.code().into())
    }
}

impl ValueEnum for Listing {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for By {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Row, Self::Column]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Row => "row",
            Self::Column => "column",
        }))
    }
}
