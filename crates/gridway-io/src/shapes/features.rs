//! The features of a file, gathered as it is read: those that pass a filter, each with the one field that is wanted.

use super::geometry::Shapes;
use crate::crs::Crs;
use crate::error::{Error, Result, invalid, quote};
use crate::memory;
use crate::tables::words;

/// The most rows or features that a file of places may have.
pub const MOST_SITES: usize = 1_000_000;
/// The most vertices that the features of a file may have together.
pub const MOST_VERTICES: usize = 10_000_000;
/// The most fields, values or layers that an error lists.
const MOST_LISTED: usize = 40;

/// What is wanted of a file's fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice<'a> {
    /// The field that gives each feature its label. By default, the first that looks like a name, or else like an id.
    pub label: Option<&'a str>,
    /// Fields and values. A feature is kept if, for each of these fields that the file has, it has one of its values.
    pub filter: &'a [(String, String)],
}

impl Choice<'_> {
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.label.into_iter().chain(self.filter.iter().map(|(field, _)| field.as_str()))
    }
}

/// What a file says of its coordinates.
pub(crate) enum System {
    Declared(Box<Crs>),
    LonLat,
    /// Longitude and latitude by the format's rule, which is often broken.
    LikelyLonLat,
    /// The format has no way to say.
    Unstated,
    /// The format has a way, and this is what is missing.
    Missing(String),
}

pub(crate) struct Feature<T = Shapes> {
    /// Its line, or its number from 0.
    pub number: usize,
    pub label: String,
    pub geometry: T,
}

pub(crate) struct Features<T = Shapes> {
    pub file: String,
    /// What their numbers count, or `None` if the file is one feature.
    pub noun: Option<&'static str>,
    pub system: System,
    pub items: Vec<Feature<T>>,
    pub fields: Vec<String>,
}

impl<T> Features<T> {
    /// `clinics.csv, line 4`.
    pub fn origin(&self, number: usize) -> String {
        self.noun.map_or(self.file.clone(), |noun| format!("{}, {noun} {number}", self.file))
    }

    /// `clinics.csv, line 4 ("North")`.
    pub fn described(&self, feature: &Feature<T>) -> String {
        with_name(&self.origin(feature.number), &feature.label)
    }

    pub fn has_field(&self, field: &str) -> bool {
        column(&self.fields, field).is_some()
    }

    pub fn no_field(&self, field: &str) -> Error {
        let others = match &self.fields[..] {
            [] => "it has no fields".to_owned(),
            fields => format!("its fields are {}", listed(fields)),
        };
        invalid!(format!("{} has no field {}; {others}", self.file, quote(field)))
    }
}

pub(super) struct Gatherer<'a, T = Shapes> {
    choice: Choice<'a>,
    features: Features<T>,
    /// For each item, the rank of its label's field, and how many of the filter's conditions it has a field for.
    marks: Vec<(u8, usize)>,
    /// The fields of the last feature, which are nearly always those of the next.
    names: Vec<String>,
    /// The columns that may give a label, the best first, each with its rank.
    labels: Vec<(u8, usize)>,
    /// The column of each condition of the filter.
    filtered: Vec<Option<usize>>,
    vertices: usize,
    /// Some of the values that the filter turned away.
    rejected: Vec<String>,
}

/// What a feature is placed by.
pub(super) trait Geometry {
    fn size(&self) -> usize;
}

impl Geometry for Shapes {
    fn size(&self) -> usize {
        self.vertices().count()
    }
}

impl<'a, T: Geometry> Gatherer<'a, T> {
    pub fn new(file: &str, noun: &'static str, choice: Choice<'a>) -> Self {
        let (file, noun) = (file.to_owned(), Some(noun));
        Self {
            choice,
            features: Features {
                file,
                noun,
                system: System::Unstated,
                items: Vec::new(),
                fields: Vec::new(),
            },
            marks: Vec::new(),
            names: Vec::new(),
            labels: Vec::new(),
            filtered: vec![None; choice.filter.len()],
            vertices: 0,
            rejected: Vec::new(),
        }
    }

    /// Says that the file is the one feature to come.
    pub fn set_single(&mut self) {
        self.features.noun = None;
    }

    pub fn asks_for(&self, field: &str) -> bool {
        self.choice.fields().any(|own| own.eq_ignore_ascii_case(field))
    }

    /// Names the fields of the features to come.
    pub fn set_fields<'n>(&mut self, names: impl Iterator<Item = &'n str> + Clone) {
        if names.clone().eq(self.names.iter().map(String::as_str)) {
            return;
        }
        self.names = names.map(str::to_owned).collect();
        self.labels = match self.choice.label {
            Some(field) => Vec::from_iter(column(&self.names, field).map(|column| (0, column))),
            None => self
                .names
                .iter()
                .zip(0..)
                .filter_map(|(name, column)| Some((rank(name)?, column)))
                .collect(),
        };
        self.labels.sort_unstable();
        self.filtered =
            self.choice.filter.iter().map(|(field, _)| column(&self.names, field)).collect();
        for name in &self.names {
            let fields = &self.features.fields;
            if (fields.len() <= MOST_LISTED || self.asks_for(name)) && !fields.contains(name) {
                self.features.fields.push(name.clone());
            }
        }
    }

    /// Adds a feature, if it passes the filter. `value` gives the text in each of its fields.
    pub fn add(
        &mut self,
        number: usize,
        value: impl Fn(usize) -> String,
        geometry: impl FnOnce() -> Result<T>,
    ) -> Result<()> {
        let conditions = || self.choice.filter.iter().zip(&self.filtered);
        for &column in self.filtered.iter().flatten() {
            let held = value(column);
            if !conditions()
                .any(|((_, wanted), &own)| own == Some(column) && is_same(held.trim(), wanted))
            {
                if self.rejected.len() <= MOST_LISTED && !self.rejected.contains(&held) {
                    self.rejected.push(held);
                }
                return Ok(());
            }
        }
        let mut labels =
            self.labels.iter().map(|&(rank, column)| (rank, value(column).trim().to_owned()));
        let (rank, label) =
            labels.find(|(_, label)| !label.is_empty()).unwrap_or((u8::MAX, String::new()));
        let (features, file) = (&self.features, &self.features.file);
        let geometry = geometry()
            .map_err(|error| error.of_file(with_name(&features.origin(number), &label)))?;
        self.vertices += geometry.size();
        check_vertices(self.vertices, file)?;
        if features.items.len() == MOST_SITES {
            return Err(invalid!(
                "{file} is over the limit of {MOST_SITES} rows or features; a grid that marks their cells has no limit"
            ));
        }
        if features.items.len().is_multiple_of(1024) {
            memory::ensure_headroom()?;
        }
        memory::push(&mut self.marks, (rank, self.filtered.iter().flatten().count()))?;
        Ok(memory::push(&mut self.features.items, Feature { number, label, geometry })?)
    }

    pub fn finish(self, system: System) -> Result<Features<T>> {
        let Self { choice, mut features, marks, rejected, .. } = self;
        // In GeoJSON and KML, a feature may lack a field that others have.
        let applying: Vec<_> =
            choice.filter.iter().filter(|(field, _)| features.has_field(field)).collect();
        let kept = || marks.iter().filter(|&&(_, met)| met == applying.len());
        let mut all = marks.iter();
        features.items.retain(|_| all.next().is_some_and(|&(_, met)| met == applying.len()));
        // Names are not mixed with ids.
        let has_names = kept().any(|&(rank, _)| rank < FIRST_ID);
        for (feature, _) in features
            .items
            .iter_mut()
            .zip(kept())
            .filter(|(_, mark)| has_names && mark.0 >= FIRST_ID)
        {
            feature.label.clear();
        }
        let file = &features.file;
        match (&features.items[..], &rejected[..]) {
            ([], []) => Err(invalid!("{file} is empty: it holds no places")),
            ([], _) => {
                let wanted: Vec<_> =
                    applying.iter().map(|(field, value)| format!("{field}={value}")).collect();
                Err(invalid!(format!(
                    "{file} has nothing with {}; it has {}",
                    listed(&wanted),
                    listed(&rejected)
                )))
            }
            _ => Ok(Features { system, ..features }),
        }
    }
}

pub(super) fn check_vertices(count: usize, file: &str) -> Result<()> {
    match count {
        ..=MOST_VERTICES => Ok(()),
        _ => Err(invalid!(
            "{file} is over the limit of {MOST_VERTICES} vertices; simplify its shapes, or clip them to the grid's area"
        )),
    }
}

const NAMES: [&str; 6] = ["name", "label", "title", "site", "이름", "명칭"];
const FIRST_ID: u8 = NAMES.len() as u8 + 1;

/// How much a field looks like a name or an id, the best lowest. A GIS's own count of its rows is neither.
fn rank(field: &str) -> Option<u8> {
    let field = field.to_lowercase();
    let has = |wanted: &[&str]| words(&field).any(|word| wanted.contains(&word));
    match NAMES.iter().position(|name| *name == field) {
        Some(rank) => Some(rank as u8),
        None if field.ends_with("name") || has(&["name", "nom", "nombre", "nome"]) => {
            Some(FIRST_ID - 1)
        }
        None => has(&["id", "code"]).then_some(FIRST_ID),
    }
}

/// Where a name is among others, in its own case if it can be.
pub(super) fn column(names: &[String], field: &str) -> Option<usize> {
    let exact = names.iter().position(|name| name == field);
    exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(field)))
}

/// `1` is `1.0`.
fn is_same(one: &str, other: &str) -> bool {
    let number = |text: &str| text.parse::<gridway::Value>().ok();
    one == other
        || number(one).zip(number(other)).is_some_and(|(one, other)| one <= other && other <= one)
}

pub(crate) fn listed(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(MOST_LISTED).map(|name| quote(name)).collect();
    shown.join(", ") + if names.len() > MOST_LISTED { " and more" } else { "" }
}

/// `clinics.csv, line 4 ("North")`.
pub(crate) fn with_name(origin: &str, name: &str) -> String {
    match name.trim() {
        "" => origin.to_owned(),
        name => format!("{origin} ({})", quote(name)),
    }
}

/// The field and the value of `FIELD=VALUE`.
///
/// # Errors
/// It is not written so.
pub fn condition(text: &str) -> std::result::Result<(String, String), Error> {
    let bare = |part: &str| part.trim().trim_matches(['\'', '"']).to_owned();
    let parts = text
        .split_once('=')
        .filter(|(field, _)| !field.trim().is_empty() && !field.ends_with(['<', '>', '!']));
    let parts = parts.map(|(field, value)| (bare(field), bare(value.trim_start_matches('='))));
    parts.ok_or_else(|| {
        invalid!(quote(text), " is not a condition; write FIELD=VALUE, such as status=open")
    })
}
