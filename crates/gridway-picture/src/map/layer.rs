//! The values that a panel shows, what they are called, and the colours that suit them.

use gridway::{Grid, Route, Value, with_element};
use gridway_io::{Dataset, Error, Format};

use super::surface::{Blend, Line, Sample, Surface};
use super::view::View;
use crate::badges;
use crate::deciding::Extreme;
use crate::palette::Colors;
use crate::picture::{FieldKind, Picture};
use crate::places::Role;
use crate::scale::Scale;
use crate::units::distance_unit;
use crate::words::Words;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Grid,
    /// The user's background, in place of the grid.
    Background,
    Field,
    /// The number of each cell's nearest start.
    Catchments,
}

#[derive(Clone)]
pub(super) struct Layer<'a> {
    pub picture: &'a Picture<'a>,
    pub kind: Kind,
    pub values: Grid<'a>,
}

impl<'a> Layer<'a> {
    /// The layers of a picture, each of which gets a panel for each view.
    pub fn all(picture: &'a Picture<'a>) -> Vec<Self> {
        let layer = |kind, values| Self { picture, kind, values };
        let Some((field, kind)) = picture.field else { return vec![Self::ground(picture)] };
        let ground = (kind == FieldKind::BesideGrid).then(|| Self::ground(picture));
        // The numbers of starts have no projection.
        let has_catchments = picture.has_catchments && picture.grid.shape().len() == 2;
        let catchments = field.nearest_as_grid().filter(|_| has_catchments);
        let catchments = catchments.map(|values| layer(Kind::Catchments, values));
        [ground, Some(layer(Kind::Field, field.as_grid())), catchments]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The background, or else the grid.
    pub fn ground(picture: &'a Picture<'a>) -> Self {
        let (kind, values) = match picture.background {
            Some(background) => (Kind::Background, background),
            None => (Kind::Grid, picture.grid),
        };
        Self { picture, kind, values: values.clone() }
    }

    pub fn is_ground(&self) -> bool {
        matches!(self.kind, Kind::Grid | Kind::Background)
    }

    pub fn read(&self, cell: &[usize]) -> Sample {
        let value = self.values.get(cell).map(Value::to_f64);
        self.sample(value, || self.picture.grid.get(cell).is_none())
    }

    /// Reads a line at once if its cells lie close together in memory.
    fn read_line(&self, line: &Line, samples: &mut [Sample]) {
        let shape = self.values.shape();
        let ends = [line.picks[0].0, line.picks[line.picks.len() - 1].0];
        let (first, count) = (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) + 1);
        if line.axis + 1 != shape.len() || count > 8 * samples.len() {
            return line.read_each(samples, |cell| self.read(cell));
        }
        let before = line.cell.iter().zip(shape).take(line.axis);
        let start =
            before.fold(0, |index, (at, side)| index * side + at) * shape[line.axis] + first;
        let (mut gaps, mut walls) = (vec![false; count], vec![false; count]);
        self.values.read_walls(start, &mut gaps);
        let is_plain =
            self.kind != Kind::Background && gaps.iter().fold(true, |all, gap| all & !gap);
        if !is_plain {
            self.picture.grid.read_walls(start, &mut walls);
        }
        with_element!(self.values.cell_type(), T => {
            let cells = self.values.values::<T>().and_then(|cells| cells.to_slice());
            let cells = &cells.expect("cells are in C order, in their own type")[start..];
            for (sample, at) in samples.iter_mut().zip(line.picks.iter().map(|pick| pick.0 - first)) {
                let value = Value::from(cells[at]).to_f64();
                *sample = if is_plain { Sample::Open(value) } else { self.sample((!gaps[at]).then_some(value), || walls[at]) };
            }
        });
    }

    #[inline]
    fn sample(&self, value: Option<f64>, is_wall: impl Fn() -> bool) -> Sample {
        match (value, self.kind) {
            (None, Kind::Grid) => Sample::Wall,
            (None, _) | (_, Kind::Background) if is_wall() => Sample::Wall,
            (Some(value), _) => Sample::Open(value),
            (None, Kind::Background) => Sample::Blank,
            (None, _) => Sample::Unreached,
        }
    }

    /// The layer on the pixels of a panel.
    pub fn sampled(&self, view: &View, size: (f32, f32)) -> Result<Surface, Error> {
        Surface::new(self.picture, view, size, self.blend(view), &|line, samples| {
            self.read_line(line, samples)
        })
    }

    /// What a projection keeps of each line of cells.
    pub fn projected(&self) -> Extreme {
        match (self.kind, self.picture.field) {
            // An image shows what is bright in it.
            (Kind::Background, _) => Extreme::High,
            (Kind::Field, Some((_, FieldKind::Corridors))) => Extreme::Low,
            _ => self.picture.sought(),
        }
    }

    fn blend(&self, view: &View) -> Blend {
        match self.kind {
            _ if view.depth.is_some() => Blend::Keep(self.projected()),
            Kind::Catchments => Blend::One,
            _ => Blend::Mean,
        }
    }

    pub fn caption(&self) -> &str {
        let picture = self.picture;
        match self.kind {
            Kind::Grid | Kind::Background => &picture.captions[0],
            Kind::Field if picture.has_catchments => {
                let Words { from_nearest, to_nearest, .. } = picture.words;
                let is_towards = picture.catchment_role() == Role::End;
                (if is_towards { to_nearest } else { from_nearest })
                    [usize::from(!picture.is_walk())]
            }
            Kind::Field => &picture.captions[1],
            Kind::Catchments => {
                picture.words.nearest[usize::from(picture.objective.is_worst_part())]
            }
        }
    }

    /// The colour scale for the layer's surfaces, and what to write beside it.
    pub fn scale(&self, surfaces: &[Surface]) -> (Scale, String) {
        let (picture, look) = (self.picture, self.picture.look);
        let scale = Scale::new(
            surfaces.iter().flat_map(Surface::values),
            !self.values.cell_type().is_float(),
        );
        let scale = match look.range {
            Some(range) => scale.between(range),
            None if self.is_energy() => {
                scale.showing_wells(picture.sought(), self.highest_saddle())
            }
            None => scale,
        };
        let coloured = scale.coloured(look.colors.unwrap_or_else(|| self.usual_colors(&scale)));
        // Zero is sea level only on the Earth, unless the user asks for terrain's colours.
        let has_sea = self.is_on_earth() || look.colors.is_some();
        let scale = if has_sea { coloured } else { coloured.without_sea() };
        if let Some(label) = &look.label {
            return (scale, label.clone());
        }
        if self.is_time() {
            let (unit, name) = match scale.high {
                ..300.0 => (1.0, "s"),
                ..10_800.0 => (60.0, "min"),
                _ => (3600.0, "h"),
            };
            return (scale.counting_in(unit), format!("{} ({name})", picture.words.time));
        }
        let label = match (self.kind, picture.field) {
            (Kind::Field, Some((_, FieldKind::Corridor))) => {
                Some(picture.words.best_through.into())
            }
            (Kind::Field, Some((_, FieldKind::Corridors))) => {
                Some(picture.words.worse_than_link.into())
            }
            (Kind::Field, _) if picture.objective.is_length() => {
                let measured = picture.dataset.filter(|_| picture.spacing.is_none());
                measured.and_then(distance_unit).map(Into::into)
            }
            _ => picture.grid_label().filter(|_| self.is_in_grids_unit()),
        };
        (scale, label.unwrap_or_default())
    }

    /// Whether the values may be those of an energy surface, whose wells and saddles are what matters.
    fn is_energy(&self) -> bool {
        self.picture.objective.is_bottleneck()
            && self.is_in_grids_unit()
            && self.values.cell_type().is_float()
            && !self.is_on_earth()
    }

    /// Of the routes and basins that are drawn. For peaks it is the lowest.
    fn highest_saddle(&self) -> Option<f64> {
        let picture = self.picture;
        let basins = picture.basins.into_iter().flat_map(|all| all.iter().take(badges::shown(all)));
        let saddles =
            basins.filter_map(|basin| basin.saddle).chain(picture.all_routes().map(Route::value));
        saddles.map(Value::to_f64).reduce(if picture.sought() == Extreme::Low {
            f64::max
        } else {
            f64::min
        })
    }

    /// Whether the values are seconds, which people read as minutes or hours unless they chose a label.
    pub fn is_time(&self) -> bool {
        self.kind == Kind::Field && self.picture.is_walk() && self.picture.look.label.is_none()
    }

    fn is_in_grids_unit(&self) -> bool {
        let keeps_a_cell = self.picture.objective.is_bottleneck();
        self.kind == Kind::Grid || self.kind == Kind::Field && keeps_a_cell
    }

    fn usual_colors(&self, scale: &Scale) -> Colors {
        let picture = self.picture;
        let has_coast = scale.low < 0.0 && 0.0 < scale.high;
        let is_heights = match self.kind {
            Kind::Grid if picture.is_walk() => true,
            Kind::Grid if picture.basins.is_some() => self.is_on_earth(),
            _ if self.is_ground() && picture.look.hillshade => self.is_on_earth(),
            Kind::Background => self.is_on_earth() && has_coast,
            _ => {
                self.is_on_earth() && has_coast && picture.holds_levels() && self.is_in_grids_unit()
            }
        };
        match self.kind {
            _ if is_heights => Colors::TERRAIN,
            Kind::Field if picture.is_corridor() => Colors::CORRIDOR,
            Kind::Field if picture.is_walk() => Colors::TIME,
            _ => Colors::USUAL,
        }
    }

    fn is_on_earth(&self) -> bool {
        let is_raster = |dataset: &Dataset| {
            dataset.crs().is_some()
                || dataset.is_geographic()
                || dataset.format() == Format::EsriAscii
        };
        self.values.shape().len() == 2 && self.picture.dataset.is_some_and(is_raster)
    }
}
