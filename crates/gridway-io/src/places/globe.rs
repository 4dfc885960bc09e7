//! Where a dataset lies on the earth.

use std::sync::OnceLock;

use gridway::{Cell, Value};

use crate::Dataset;
use crate::crs::{Conversion, Crs, Doubt, within_a_turn};
use crate::error::{Error, Note, invalid, unsupported};
use crate::frame::point_at;
use crate::message;
use crate::messages::Setting;

/// Converts between a dataset's cells and longitude and latitude in WGS 84.
pub struct Globe<'a> {
    pub(crate) dataset: &'a Dataset,
    crs: &'a Crs,
    transform: [f64; 6],
    conversion: Conversion,
    warning: Option<Note>,
    bounds: OnceLock<Option<[[f64; 2]; 2]>>,
}

impl<'a> Globe<'a> {
    /// For writing `format`, such as GeoJSON. Make it before the work, so that it fails before it.
    ///
    /// # Errors
    /// The dataset has no reference system, or one that cannot be converted.
    pub fn new(dataset: &'a Dataset, format: &str) -> Result<Self, Error> {
        Self::needed(dataset, &format!("{format} is in WGS 84"), "write .csv or .json")
    }

    /// For reading the longitudes and latitudes that `origin` gives.
    pub(crate) fn for_places(dataset: &'a Dataset, origin: &str) -> Result<Self, Error> {
        let otherwise = match dataset.coordinate_names() {
            [] => "give cells as row,col".to_owned(),
            names => format!("give points as {}", names.join(",")),
        };
        Self::needed(dataset, &format!("{origin} is in longitude and latitude"), &otherwise)
    }

    fn needed(dataset: &'a Dataset, need: &str, otherwise: &str) -> Result<Self, Error> {
        let (Some(placement), &[rows, cols]) =
            (dataset.content.placement.as_ref().filter(|it| !it.is_line()), dataset.shape())
        else {
            return Err(invalid!(
                "{need}, and the grid has no map coordinates and no reference system; {otherwise}"
            ));
        };
        let Some(crs) = &dataset.content.crs else {
            return Err(invalid!(
                "{need}, and the grid names no reference system; name it, as in ",
                Setting::CRS.to("EPSG:32652"),
                ", or {otherwise}"
            ));
        };
        let middle = placement.centre(&[rows / 2, cols / 2]);
        let name = crs.name();
        let (conversion, doubt) = crs.conversion([middle[0], middle[1]]).map_err(|reason| {
            unsupported!("{need}, and {name} cannot be converted to that ({reason}); {otherwise}, or name the system with ", Setting::CRS)
        })?;
        let advice =
            message!["if you know the shift, give ", Setting::CRS, " a PROJ string with +towgs84"];
        if let Some(doubt @ Doubt::Missing(_)) = &doubt {
            return Err(unsupported!("{need}, and {name} {doubt}; {otherwise}, or ", advice));
        }
        let warning = doubt.map(|doubt| Note::warning(message!["{name} {doubt}; ", advice]));
        Ok(Self {
            dataset,
            crs,
            transform: placement.transform(),
            conversion,
            warning,
            bounds: OnceLock::new(),
        })
    }

    /// What is doubtful about the datum, to be shown once.
    pub fn warning(&self) -> Option<&Note> {
        self.warning.as_ref()
    }

    /// The longitude and latitude at a `[row, col]`, which is whole at a cell's centre.
    pub(crate) fn lonlat_at(&self, [row, col]: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = point_at(self.transform, [col + 0.5, row + 0.5]);
        // A row of cells that is centred on a pole reaches past it.
        let pole = if self.dataset.is_geographic() {
            90.0 / self.crs.degrees_per_unit()
        } else {
            f64::MAX
        };
        self.conversion.to_lonlat([x, y.clamp(-pole, pole)])
    }

    /// The longitude and latitude of a cell's centre.
    pub(crate) fn lonlat_of(&self, cell: Cell) -> Result<[f64; 2], Error> {
        self.lonlat_at([cell[0] as f64, cell[1] as f64]).ok_or_else(|| {
            unsupported!(format!(
                "the cell {cell} is not on the globe in {}; write .csv or .json",
                self.crs.name()
            ))
        })
    }

    /// The dataset's own coordinates of a place. Where those are angles, a longitude beyond 180 stays beyond it.
    pub(crate) fn to_own(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let [x, y] = self.conversion.to_own([within_a_turn(lon), lat])?;
        let degrees = self.crs.degrees_per_unit();
        let turns =
            if self.crs.is_geographic { ((lon - x * degrees) / 360.0).round() } else { 0.0 };
        Some([x + turns * 360.0 / degrees, y])
    }

    /// The cell that holds a longitude and a latitude.
    pub(crate) fn cell_at(&self, place: [f64; 2]) -> Option<Cell> {
        let is_sound = place[0].abs() <= 360.0 && place[1].abs() <= 90.0;
        self.dataset.cell_at(&self.to_own(place).filter(|_| is_sound)?).ok()
    }

    /// Why a longitude and a latitude have no cell.
    pub(crate) fn complaint(&self, [lon, lat]: [f64; 2]) -> String {
        let point = format!("the point {},{}", Value::Float(lon), Value::Float(lat));
        let hint = if self.cell_at([lat, lon]).is_some()
            || lat.abs() > 90.0 && lat.abs() <= 180.0 && lon.abs() <= 90.0
        {
            SWAPPED
        } else if lon.abs() > 360.0 || lat.abs() > 90.0 {
            "; these are not degrees, so if they are the grid's own coordinates, give them as x,y"
        } else {
            ""
        };
        format!("{point} is outside the grid{}{hint}", self.span())
    }

    /// The words that follow "outside the grid".
    pub(crate) fn span(&self) -> String {
        self.bounds().map_or(String::new(), |[[west, east], [south, north]]| {
            let [west, east] = [west, east].map(within_a_turn);
            format!(", which spans longitude {west:.4} to {east:.4} and latitude {south:.4} to {north:.4}")
        })
    }

    /// The lowest and highest longitude and latitude, nearly. `None` for a grid that goes far round the earth or a pole.
    pub(crate) fn bounds(&self) -> Option<[[f64; 2]; 2]> {
        *self.bounds.get_or_init(|| self.sample_bounds())
    }

    fn sample_bounds(&self) -> Option<[[f64; 2]; 2]> {
        const STEPS: usize = 16;
        let at = |steps: [usize; 2]| {
            let along = |axis: usize| {
                (self.dataset.shape()[axis] * steps[axis]) as f64 / STEPS as f64 - 0.5
            };
            self.lonlat_at([along(0), along(1)])
        };
        let [middle, _] = at([STEPS / 2; 2])?;
        let mut bounds = [[f64::INFINITY, f64::NEG_INFINITY]; 2];
        for steps in (0..=STEPS).flat_map(|down| (0..=STEPS).map(move |across| [down, across])) {
            let [lon, lat] = at(steps)?;
            for ([low, high], value) in
                bounds.iter_mut().zip([middle + within_a_turn(lon - middle), lat])
            {
                (*low, *high) = (low.min(value), high.max(value));
            }
        }
        (bounds[0][1] - bounds[0][0] < 150.0).then_some(bounds)
    }
}

pub(crate) const SWAPPED: &str = "; latitude and longitude seem swapped: give longitude first";

impl Dataset {
    /// The metres in a unit of X and Y, if those are lengths in a known unit.
    pub(crate) fn metres_per_unit(&self) -> Option<f64> {
        self.content.crs.as_ref()?.metres_per_unit()
    }
}
