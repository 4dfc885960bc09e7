//! The types of the settings' values, and how each is written.

use std::path::Path;

use gridway::{Links, MaxGrade, Moves, Pace, Prefer, Value, Within};
use gridway_io::Format;
use gridway_picture::wording::{percentage, rounded};
use gridway_picture::{Colors, Contours};

use super::given::{Given, Kind, Parse};
use crate::error::{Result, refusal};
use crate::input::{File, Layer};
use crate::spot::{Spot, WORDS};

#[derive(Clone, Copy)]
pub struct Toggle(pub bool);

#[derive(Clone, Copy)]
pub struct YesNo(pub bool);

#[derive(Clone, Copy)]
pub struct Decimal {
    pub is_comma: bool,
}

#[derive(Clone, Copy)]
pub struct Threads(pub usize);

#[derive(Clone, Copy)]
pub struct NotNegative(pub Value);

/// `None` keeps every number as data.
#[derive(Clone, Copy)]
pub struct Nodata(pub Option<Value>);

#[derive(Clone, Copy)]
pub struct Grades(pub MaxGrade);

/// Two numbers, the lower first.
#[derive(Clone, Copy)]
pub struct Span(pub [f64; 2]);

#[derive(Clone)]
pub struct NameOrNumber(pub String);

/// Only the grid can tell what the names of its axes mean.
#[derive(Clone)]
pub struct Axes(pub String);

/// Its definition, or the name of a file that holds one.
#[derive(Clone)]
pub struct ReferenceSystem(pub String);

#[derive(Clone)]
pub struct Xy(pub Vec<f64>);

#[derive(Clone, Copy)]
pub struct Lonlat(pub [f64; 2]);

#[derive(Clone, Copy)]
pub struct Bounds(pub [f64; 4]);

/// A field and its value.
#[derive(Clone)]
pub struct Condition(pub (String, String));

#[derive(Clone)]
pub enum Spacing {
    /// One for all axes, or one for each.
    ByAxis(Vec<f64>),
    ByRow(Vec<[f64; 2]>),
}

#[derive(Clone)]
pub enum PaceOrTable {
    Named(Pace),
    Table(File),
}

#[derive(Clone)]
pub struct CostTable(pub File);

#[derive(Clone)]
pub enum GridSource {
    File(File),
    Open(Layer),
}

/// That a part of the answer is wanted. The question lists the files.
#[derive(Clone, Copy)]
pub struct Output;

/// Implements [`Parse`] for each `Type: Kind, choices, |given| value;`.
macro_rules! parse {
    ($($type:ty: $kind:expr, $($choices:expr)?, |$given:pat_param| $value:expr;)*) => {$(
        impl Parse for $type {
            const KIND: Kind = $kind;

            fn parse($given: Given) -> Result<Self> {
                Ok($value)
            }

            $(fn choices() -> Vec<String> {
                $choices.into_iter().map(|choice| choice.to_string()).collect()
            })?
        }
    )*};
}

const MOVES: [&str; 9] =
    ["4", "8", "16", "any", "6", "26", "other-column", "right,down", "down,down-right"];

parse! {
    bool: Kind::Switch, , |given| either(given, ["yes", "no"])?;
    Toggle: Kind::Toggle, ["yes", "no"], |given| Self(bool::parse(given)?);
    YesNo: Kind::YesNo, ["yes", "no"], |given| Self(bool::parse(given)?);
    Decimal: Kind::Text, ["point", "comma"], |given| Self { is_comma: !either(given, ["point", "comma"])? };
    String: Kind::Text, , |given| given.text()?;
    Prefer: Kind::Text, ["shortest", "valley"], |given| given.text()?.parse()?;
    Links: Kind::Text, ["tree", "neighbours"], |given| given.text()?.parse()?;
    Colors: Kind::Text, Colors::names(), |given| given.text()?.parse()?;
    Format: Kind::Text, Format::ALL, |given| given.text()?.parse()?;
    Moves: Kind::Names, MOVES, |given| given.text()?.parse()?;
    NameOrNumber: Kind::Names, , |given| Self(given.text()?);
    Axes: Kind::Axes, ["rows", "cols", "all", "none"], |given| Self(given.text()?);
    ReferenceSystem: Kind::Crs, , |given| Self(given.text()?);

    Value: Kind::Number, , |given| given.text()?.parse()?;
    Nodata: Kind::Number, ["none"], |given| Self(match given.text()?.as_str() {
        "none" => None,
        value => Some(value.parse()?),
    });
    f64: Kind::Number, , |given| Value::parse(given)?.to_f64();
    NotNegative: Kind::Number, , |given| Self(not_negative(Value::parse(given)?)?);
    u64: Kind::Count, , |given| given.text()?.trim().parse().map_err(|_| refusal!("write a whole number from 0"))?;
    Threads: Kind::Count, , |given| Self(threads(given)?);
    Within: Kind::Ratios, , |given| given.text()?.parse()?;
    Grades: Kind::Ratios, , |given| Self(grades(&given.text()?)?);
    Span: Kind::Ratios, , |given| match numbers(&given.text()?)?[..] {
        [low, high] if low < high => Self([low, high]),
        _ => return Err(refusal!("write two numbers, the lower first, such as -150,50")),
    };
    Contours: Kind::Levels, , |given| match given.text()?.as_str() {
        "yes" => Self::Round,
        levels => Self::At(numbers(levels)?),
    };
    Spacing: Kind::Spacing, , |given| match given {
        Given::RowSizes(sizes) => Self::ByRow(sizes),
        text => Self::ByAxis(numbers(&text.text()?)?),
    };

    Xy: Kind::Point, , |given| Self(numbers(&given.text()?)?);
    Lonlat: Kind::Point, , |given| Self(lonlat(&given.text()?)?);
    Bounds: Kind::Ratios, , |given| Self(bounds(&given.text()?)?);
    Condition: Kind::Conditions, , |given| Self(gridway_io::geo::condition(&given.text()?)?);
    Spot: Kind::Place, WORDS, |given| match given {
        Given::Place(spot) => spot,
        Given::Text(word) => Self::from_word(&word)?,
        file => Self::File(file.file()?),
    };

    PaceOrTable: Kind::Table("grade,pace"), ["naismith", "tobler", "flat"], |given| match given {
        Given::Text(word) if Path::new(&word).extension().is_none() => match word.to_string_lossy().parse() {
            Err(_) if Path::new(&word).exists() => Self::Table(File::at(word)),
            named => Self::Named(named?),
        },
        file => Self::Table(file.file()?),
    };
    CostTable: Kind::Table("value,cost"), , |given| Self(given.file()?);
    GridSource: Kind::Grid, , |given| match given {
        Given::Grid(layer) => Self::Open(layer),
        file => Self::File(file.file()?),
    };
    Output: Kind::Output, , |_| Self;
}

/// Whether it is the first of two words.
fn either(given: Given, [first, second]: [&str; 2]) -> Result<bool> {
    match given.text()? {
        word if word == first || word == second => Ok(word == first),
        _ => Err(refusal!("write {first} or {second}")),
    }
}

/// Finite numbers with commas between them.
pub(crate) fn numbers(text: &str) -> Result<Vec<f64>> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let parts = text.trim().trim_matches(['(', ')', '[', ']']).split(',');
    let numbers: Option<_> = parts.map(number).collect();
    numbers.ok_or_else(|| refusal!("write numbers with commas between, such as 30,12.5"))
}

fn lonlat(text: &str) -> Result<[f64; 2]> {
    let point = numbers(text).ok().and_then(|point| point.try_into().ok());
    point.ok_or_else(|| refusal!("write longitude then latitude in degrees, such as -84.25,36.6"))
}

fn bounds(text: &str) -> Result<[f64; 4]> {
    let bounds = numbers(text).ok().and_then(|bounds| bounds.try_into().ok());
    bounds
        .ok_or_else(|| refusal!("write west, south, east and north, such as -84.3,36.5,-84.2,36.6"))
}

fn not_negative(size: Value) -> Result<Value> {
    match size.to_f64() >= 0.0 {
        true => Ok(size),
        false => Err(refusal!("it cannot be negative; write 0 or more")),
    }
}

fn threads(given: Given) -> Result<usize> {
    const MOST: u64 = 1 << 16;
    match u64::parse(given) {
        Ok(count @ 1..) => Ok(count.min(MOST) as usize),
        _ => Err(refusal!("write a whole number from 1, or leave it out to use every core")),
    }
}

/// A limit that nobody could walk up may be a percentage that lacks its sign.
fn grades(text: &str) -> Result<MaxGrade> {
    let grades = text.parse()?;
    let mut bare = text.split(',').filter_map(|part| part.trim().parse::<f64>().ok());
    if let Some(grade) = bare.find(|grade| (2.0..=100.0).contains(grade)) {
        let [meant, said] = [grade / 100.0, grade].map(percentage);
        let fraction = rounded(grade / 100.0, 6);
        return Err(refusal!(
            "{grade} is a grade of {said}; write {meant} or {fraction}, or if so steep a one is meant, {said}"
        ));
    }
    Ok(grades)
}
