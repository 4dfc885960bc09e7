//! A comparison as a place: `>-20` is the open cells that hold more than -20.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use gridway::Place;

use super::marked::runs_where;
use super::read::Purpose;
use super::site::Site;
use crate::Dataset;
use crate::error::{Error, invalid, quote};

const SIGNS: [(&str, &[Ordering]); 6] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

impl Site {
    /// Whether some text is meant as a comparison.
    pub fn is_comparison(text: &str) -> bool {
        text.trim_start().starts_with(['<', '>', '='])
    }

    /// The open cells of `dataset` that pass a comparison such as `<=0`. Errors call it `origin`.
    ///
    /// # Errors
    /// It is not a sign and a number, or is to be visited and holds no cell.
    pub fn compared(
        dataset: &Dataset,
        text: &str,
        purpose: Purpose,
        origin: &str,
    ) -> Result<Self, Error> {
        let parsed = SIGNS.iter().find_map(|&(sign, orders)| {
            let number = text.trim().strip_prefix(sign)?.trim().parse::<f64>().ok()?;
            (!number.is_nan()).then_some((number, orders))
        });
        let Some((number, orders)) = parsed else {
            return Err(invalid!(
                "{origin}: ",
                quote(text),
                " is not a comparison; write <, <=, >, >= or = and a number, such as >-20"
            ));
        };
        let number = dataset.content.rounded(number);
        match runs_where(dataset, |value| {
            value.partial_cmp(&number).is_some_and(|order| orders.contains(&order))
        })? {
            None if purpose != Purpose::Avoid => {
                Err(invalid!("{origin}: no open cell holds such a value"))
            }
            place => Ok(Self::new(place.unwrap_or(Place::Runs(Vec::new())), origin)),
        }
    }
}
