//! The meanings of "best".

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, unknown_name};

/// What makes one route better than another. Both end cells belong to a route.
///
/// It parses from and prints as its name, such as `min-range`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The lowest highest cell.
    Minimax,
    /// The highest lowest cell.
    Maximin,
    /// The smallest highest minus lowest.
    MinRange,
    /// The smallest sum of cells.
    MinSum,
    /// The largest sum of cells. It needs moves that cannot loop.
    MaxSum,
    /// The smallest sum over steps of length × mean of the two cells.
    LeastCost,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[
        Self::Minimax,
        Self::Maximin,
        Self::MinRange,
        Self::MinSum,
        Self::MaxSum,
        Self::LeastCost,
    ];

    /// The name that the command and the Python package use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minimax => "minimax",
            Self::Maximin => "maximin",
            Self::MinRange => "min-range",
            Self::MinSum => "min-sum",
            Self::MaxSum => "max-sum",
            Self::LeastCost => "least-cost",
        }
    }

    pub(crate) fn is_sum(self) -> bool {
        matches!(self, Self::MinSum | Self::MaxSum | Self::LeastCost)
    }

    pub(crate) fn prefers_larger(self) -> bool {
        matches!(self, Self::Maximin | Self::MaxSum)
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Objective {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|objective| objective.name() == text).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|objective| objective.name()).collect();
            unknown_name("objective", text, &names, "")
        })
    }
}

/// Which of the many optimal routes of a bottleneck or range objective to return.
///
/// It parses from `shortest` or `valley`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prefer {
    /// Where moves can loop, a shortest route within the best bound.
    #[default]
    Shortest,
    /// The minimum-energy path, which crosses every ridge at its lowest pass and descends by the
    /// lowest neighbour. It needs `minimax` or `maximin`, and moves that can all be reversed.
    Valley,
}

impl FromStr for Prefer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "shortest" => Ok(Self::Shortest),
            "valley" => Ok(Self::Valley),
            _ => Err(unknown_name("preference", text, &["shortest", "valley"], "")),
        }
    }
}
