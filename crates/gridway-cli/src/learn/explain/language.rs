//! English or Korean. Each sentence is written in both, side by side, where it is used.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// English
    En,
    /// 한국어
    Ko,
}

impl Language {
    /// The first of these variables that is set decides, as POSIX has it.
    pub fn of_locale() -> Self {
        let values = ["LC_ALL", "LC_MESSAGES", "LANG"].map(|name| std::env::var(name).ok());
        let locale = values.into_iter().flatten().find(|value| !value.is_empty());
        match locale.unwrap_or_default().split(['_', '-', '.', '@']).next() {
            Some("ko" | "Korean") => Self::Ko,
            _ => Self::En,
        }
    }
}

/// Formats the English text or the Korean one, for anything with a `language`.
///
/// A Korean particle depends on how the word before it is read, so none that varies follows a number.
macro_rules! tr {
    ($lesson:expr, $english:literal, $korean:literal $(,)?) => {
        match $lesson.language {
            $crate::learn::explain::language::Language::En => format!($english),
            $crate::learn::explain::language::Language::Ko => format!($korean),
        }
    };
}
pub(super) use tr;
