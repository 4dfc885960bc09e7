//! Notices the use of any of a set of flags, so that none is silently ignored.

use std::marker::PhantomData;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

/// Flatten it before `T`, which uses up its matches. It adds no flags, and holds
/// the first of `T`'s that was given.
pub struct GivenFlag<T>(Option<String>, PhantomData<T>);

impl<T> GivenFlag<T> {
    pub fn name(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

impl<T: Args> FromArgMatches for GivenFlag<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_given = |arg: &&Arg| {
            matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let flags = T::augment_args(Command::new(""));
        let given = flags.get_arguments().filter(is_given).find_map(Arg::get_long);
        Ok(Self(given.map(str::to_owned), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl<T: Args> Args for GivenFlag<T> {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
