//! Names on the command line: parsing them, offering them to shells, and mending their spelling.

use std::error::Error;
use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use gridway::Objective;

/// The candidate that `word` most likely misspells, if one is near enough.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |name| (strsim::normalized_damerau_levenshtein(&word, name), name);
    let likely = candidates.into_iter().map(likeness).filter(|&(likeness, _)| likeness >= 0.5);
    likely.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

/// Parses a value as its type does, and lists its usual names for `--help` and for completions.
#[derive(Clone)]
pub(crate) struct Named<T> {
    names: Vec<PossibleValue>,
    parse: fn(&str) -> Result<T, Box<dyn Error + Send + Sync>>,
}

impl<T: FromStr<Err: Error + Send + Sync + 'static>> Named<T> {
    pub fn new(names: impl IntoIterator<Item: Into<PossibleValue>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), parse: |text| Ok(text.parse()?) }
    }
}

impl Named<Objective> {
    pub fn objective() -> Self {
        let meaning = |objective| match objective {
            Objective::Minimax => "lowest highest cell: a pass, a spill level, an energy barrier",
            Objective::Maximin => "highest lowest cell: the widest path, the deepest channel",
            Objective::MinRange => "smallest highest minus lowest: the most level route",
            Objective::MinSum => "smallest sum of cells",
            Objective::MaxSum => "largest sum of cells, with moves that cannot loop",
            Objective::LeastCost => "smallest sum over steps of length × mean of the two cells",
            _ => "",
        };
        Self::new(
            Objective::ALL
                .iter()
                .map(|&objective| PossibleValue::new(objective.name()).help(meaning(objective))),
        )
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Named<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        let parse = self.parse;
        StringValueParser::new().try_map(move |text| parse(&text)).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().cloned()))
    }
}
