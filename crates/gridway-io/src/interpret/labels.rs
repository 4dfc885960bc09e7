//! An array with named dimensions, by the CF conventions: a netCDF variable, or xarray's DataArray.

use gridway::{CellType, Value};

use super::{Attribute, Attributes, mapping};
use crate::axis::{self, Axis};
use crate::cells::{as_cell, limits, type_from_code};
use crate::content::{Content, Reading};
use crate::crs::Crs;
use crate::error::{Error, Result, invalid, quote};
use crate::messages::Setting;
use crate::placement::Placement;
use crate::{memory, message, units};

/// What an array with named dimensions declares.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// In the array's own order.
    pub dimensions: Vec<Dimension>,
    /// The variable's own.
    pub attributes: Attributes,
    /// Those that were applied when the array was loaded: xarray's `encoding`.
    pub applied: Attributes,
    /// Those of the grid mapping, if that came with the array.
    pub mapping: Option<Attributes>,
    /// Whether the cells' coordinates vary along both axes.
    pub is_curved: bool,
}

/// One of an array's dimensions, with its coordinate.
#[derive(Clone, Debug, Default)]
pub struct Dimension {
    /// Its name.
    pub name: String,
    /// The number of cells along it.
    pub len: usize,
    /// Its coordinate's values, if those are numbers.
    pub centres: Option<Vec<f64>>,
    /// Whether those were floats of 32 bits.
    pub is_single: bool,
    /// False if its coordinate holds dates or words.
    pub is_space: bool,
    /// Its coordinate's.
    pub attributes: Attributes,
}

/// The X or the Y of a map.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Role {
    is_y: bool,
    is_in_degrees: bool,
}

impl Dimension {
    /// By the attributes of its coordinate, or else by its name.
    fn role(&self) -> Option<Role> {
        let unit = self.attributes.word("units");
        let direction =
            unit.strip_prefix("degree").map(|rest| rest.trim_start_matches(['s', '_', ' ']));
        let by_unit = match direction {
            Some("east" | "e") => Some((false, true)),
            Some("north" | "n") => Some((true, true)),
            _ => None,
        };
        let by_name = |name: String| match name.as_str() {
            "lon" | "lons" | "long" | "lng" | "longitude" => Some((false, true)),
            "lat" | "lats" | "latitude" => Some((true, true)),
            "x" | "east" | "easting" | "projection_x_coordinate" | "rlon" | "grid_longitude" => {
                Some((false, false))
            }
            "y" | "north" | "northing" | "projection_y_coordinate" | "rlat" | "grid_latitude" => {
                Some((true, false))
            }
            _ => None,
        };
        let names = [
            self.attributes.word("standard_name"),
            self.name.to_lowercase(),
            self.attributes.word("axis"),
        ];
        let (is_y, is_angle) = by_unit.or_else(|| names.into_iter().find_map(by_name))?;
        Some(Role { is_y, is_in_degrees: is_angle && (unit.is_empty() || unit.starts_with("deg")) })
    }

    /// Whether a route could move along it, as it cannot through time or bands.
    pub(crate) fn is_passable(&self) -> bool {
        const NAMES: &[&str] = &[
            "t",
            "date",
            "year",
            "month",
            "day",
            "hour",
            "season",
            "step",
            "band",
            "bands",
            "channel",
            "variable",
            "member",
            "ensemble",
            "realization",
        ];
        let is_named = |name: String| {
            NAMES.contains(&name.as_str())
                || name.split('_').any(|word| ["time", "times"].contains(&word))
        };
        self.is_space
            && !is_named(self.name.to_lowercase())
            && !is_named(self.attributes.word("standard_name"))
            && self.attributes.word("axis") != "t"
            && !self.attributes.word("units").contains(" since ")
    }

    fn axis(&self) -> Result<Axis> {
        let Some(stored) = self.centres.as_ref().filter(|centres| !centres.is_empty()) else {
            return Ok(Axis::counted(&self.name, self.len));
        };
        if stored.len() != self.len {
            return Err(invalid!(format!(
                "the coordinate {} is not as long as its dimension",
                quote(&self.name)
            )));
        }
        let [scale, offset] = self.attributes.scale();
        // The shortest decimal of an f32 is what its writer meant: 0.1, and not 0.100000001.
        let meant = |centre: f64| {
            if self.is_single {
                (centre as f32).to_string().parse().unwrap_or(centre)
            } else {
                centre
            }
        };
        let mut centres =
            memory::collect(stored.iter().map(|&centre| meant(centre) * scale + offset))?;
        // Longitudes may jump by a turn where they cross the antimeridian or Greenwich.
        if self.role() == Some(Role { is_y: false, is_in_degrees: true }) {
            for index in 1..centres.len() {
                centres[index] +=
                    360.0 * ((centres[index - 1] - centres[index]) / 360.0).round_ties_even();
            }
        }
        let largest = centres[0].abs().max(centres[self.len - 1].abs());
        Axis::listed(
            &self.name,
            &centres,
            largest * if self.is_single { f32::EPSILON.into() } else { f64::EPSILON },
        )
    }
}

impl Labels {
    /// The dimensions that make the grid, in its order: a map's Y and X come last. The others have length 1.
    ///
    /// One dimension makes a line of cells, which is a grid of one row.
    ///
    /// # Errors
    /// There are too many, or a volume's layers are not in space.
    pub fn axes(&self) -> std::result::Result<Vec<usize>, Error> {
        let axes = self.order(&[]);
        let Some(extra) = self.extra(&axes, false) else { return Ok(axes) };
        Err(invalid!(
            self.complaint(extra),
            format!(
                "; choose one, as with .isel({}=0)",
                self.dimensions[extra].name.escape_debug()
            )
        ))
    }

    /// The Y and the X of a map.
    fn plane(&self) -> Option<[usize; 2]> {
        let only = |is_y: bool| {
            let mut found = (0..self.dimensions.len())
                .filter(|&axis| self.dimensions[axis].role().is_some_and(|role| role.is_y == is_y));
            found.next().filter(|_| found.next().is_none())
        };
        Some([only(true)?, only(false)?])
    }

    /// The grid's axes, once one layer is taken along each of `chosen`.
    pub(crate) fn order(&self, chosen: &[usize]) -> Vec<usize> {
        let plane = self
            .plane()
            .filter(|plane| plane.iter().all(|&axis| self.dimensions[axis].centres.is_some()));
        let plane = plane.into_iter().flatten();
        let others =
            (0..self.dimensions.len()).filter(|axis| !plane.clone().any(|own| own == *axis));
        let mut axes: Vec<_> =
            others.chain(plane.clone()).filter(|axis| !chosen.contains(axis)).collect();
        while let Some(flat) =
            axes.iter().position(|&axis| self.dimensions[axis].len == 1).filter(|_| axes.len() > 2)
        {
            axes.remove(flat);
        }
        axes
    }

    /// The one of `axes` along which a layer must yet be chosen. With `takes_any`, a volume may run through time.
    pub(crate) fn extra(&self, axes: &[usize], takes_any: bool) -> Option<usize> {
        let impassable = axes.iter().find(|&&axis| !self.dimensions[axis].is_passable());
        match axes.len() {
            ..=2 => None,
            3 => impassable.filter(|_| !takes_any).copied(),
            _ => impassable.or(axes.first()).copied(),
        }
    }

    pub(crate) fn complaint(&self, extra: usize) -> String {
        let dimension = &self.dimensions[extra];
        let why = if dimension.is_passable() {
            "and a grid has at most 3 axes"
        } else {
            "which is no axis in space"
        };
        format!("there are {} layers along {}, {why}", dimension.len, quote(&dimension.name))
    }

    /// Tells `content`, whose cells lie along `axes`, what the labels declare.
    pub(crate) fn describe(
        &self,
        axes: &[usize],
        content: &mut Content,
        reading: &mut Reading,
    ) -> Result<()> {
        self.describe_values(content);
        let dimensions: Vec<_> = axes.iter().rev().map(|&axis| &self.dimensions[axis]).collect();
        let is_map = self.plane().is_some_and(|plane| axes.ends_with(&plane));
        let axis_unit =
            dimensions.first().and_then(|x| units::metres_in(x.attributes.text("units")?));
        let mut crs = self.crs(axis_unit.unwrap_or(1.0), reading).filter(|_| axes.len() > 1);
        let recorded = self.mapping.as_ref().filter(|_| axes.len() == 2).and_then(|mapping| {
            <[Value; 6]>::try_from(mapping.numbers("GeoTransform"))
                .ok()
                .map(|numbers| numbers.map(Value::to_f64))
        });
        if dimensions.iter().take(2).any(|own| own.centres.is_none()) {
            content.placement =
                content.placement.take().or(recorded.map(Placement::from_transform));
            content.crs = crs.filter(|_| content.placement.is_some());
            content.length_doubt = (self.is_curved && content.placement.is_none())
                .then(|| "the coordinates are curved, so the cells differ in size; `gdalwarp` resamples such a grid".into());
            return Ok(());
        }

        let mut along: Vec<_> = dimensions.iter().map(|own| own.axis()).collect::<Result<_>>()?;
        // An axis of one cell has no step of its own.
        let usual = along.iter().find(|axis| axis.count > 1).map_or(1.0, |axis| axis.step.abs());
        along.iter_mut().filter(|axis| axis.count == 1).for_each(|axis| axis.step = usual);
        content.axis_units = dimensions
            .iter()
            .map(|own| own.attributes.text("units").unwrap_or_default().into())
            .collect();
        if is_map
            && dimensions[..2].iter().all(|own| own.role().is_some_and(|role| role.is_in_degrees))
        {
            crs =
                crs.filter(|crs| crs.is_geographic).or_else(|| Some(self.usual_crs(axes, reading)));
        } else if let Some((from, to)) = axis_unit.zip(crs.as_ref().and_then(Crs::metres_per_unit))
            && (from / to - 1.0).abs() > 1e-4
        {
            let [from_name, to_name] = [from, to].map(|unit| units::named(unit).0);
            reading.note(format!(
                "turned X and Y from {from_name} to the {to_name} of the reference system"
            ));
            along.iter_mut().take(2).for_each(|axis| axis.scale(from / to));
        }
        if let Some([x, width, 0.0, y, 0.0, height]) = recorded {
            along[0].refine(x, width);
            along[1].refine(y, height);
        }
        let mut placement = axis::placement(&along);
        placement.is_from_gis = recorded.is_some();
        let is_upright = is_map || self.plane().is_none() && axes.len() == 2;
        (content.placement, content.crs, content.is_map) =
            (Some(placement), crs.filter(|_| is_upright), is_map);
        Ok(())
    }

    /// The name of the grid mapping that the array refers to, but lacks.
    fn absent_mapping(&self) -> Option<&str> {
        let named = self.attributes.text("grid_mapping").or(self.applied.text("grid_mapping"));
        named.filter(|_| self.mapping.is_none())?.split([':', ' ']).next()
    }

    fn crs(&self, metres_per_unit: f64, reading: &mut Reading) -> Option<Crs> {
        let of_mapping =
            |own| mapping::spelled(own).or_else(|| mapping::from_parameters(own, metres_per_unit));
        let crs = self
            .mapping
            .as_ref()
            .and_then(of_mapping)
            .or_else(|| mapping::spelled(&self.attributes));
        crs.or_else(|| {
            let name = quote(self.absent_mapping()?);
            if reading.options.crs.is_none() {
                reading.note(message![
                    "the grid mapping {name} did not come with the array, so its place on the globe is not known; in xarray, open the file with decode_coords=\"all\", or give ",
                    Setting::CRS
                ]);
            }
            let is_geographic = self.dimensions.iter().any(|own| own.role().is_some_and(|role| role.is_in_degrees));
            Some(Crs::unconvertible(&format!("the grid mapping {name}"), is_geographic, "it did not come with the array"))
        })
    }

    fn usual_crs(&self, axes: &[usize], reading: &mut Reading) -> Crs {
        if axes.len() == 2 {
            reading.note_wgs84();
        }
        Crs::from_epsg(4326, true)
    }

    fn describe_values(&self, content: &mut Content) {
        let (own, stored) = (&self.attributes, content.cells.kind());
        // netCDF 3 has no unsigned types.
        if !stored.is_float() && own.word("_Unsigned") == "true" {
            content.cells.retype(type_from_code('u', stored.size()).unwrap_or(stored));
        }
        let kind = content.cells.kind();
        let held = |value: Value| match as_cell(CellType::I64, value) {
            Some(Value::Int(whole)) if kind != stored && whole < 0 => {
                Value::Int(whole + limits(kind).1 + 1)
            }
            _ => as_cell(kind, value).unwrap_or(value),
        };
        let missing = ["_FillValue", "missing_value", "nodata", "nodatavals"]
            .into_iter()
            .flat_map(|name| own.numbers(name));
        let encoding = &mut content.encoding;
        let missing = std::mem::take(&mut encoding.missing).into_iter().chain(missing);
        encoding.missing = missing.map(held).filter(|value| !value.to_f64().is_nan()).collect();
        encoding.scale = own.scale();
        // By the conventions, the unpacked values have the type of the scale.
        encoding.is_single = ["scale_factor", "add_offset"]
            .iter()
            .all(|name| matches!(own.get(name), None | Some(Attribute::Singles(_))));

        let bounds = match own.numbers("valid_range")[..] {
            [low, high] => [Some(low), Some(high)],
            _ => ["valid_min", "valid_max"].map(|name| own.numbers(name).first().copied()),
        };
        // A range in integers is of the stored values, and one in floats over integers is of those that they stand for.
        let is_whole = bounds.iter().flatten().all(|bound| matches!(bound, Value::Int(_)));
        let ([scale, offset], slack) = match is_whole {
            true if self.applied.scale() != [1.0, 0.0] => (self.applied.scale(), 0.5),
            false if !kind.is_float() => {
                ([1.0 / encoding.scale[0], -encoding.scale[1] / encoding.scale[0]], 0.0)
            }
            _ => ([1.0, 0.0], 0.0),
        };
        encoding.valid = [(bounds[0], -slack), (bounds[1], slack)].map(|(bound, slack)| {
            bound.map(|bound| (held(bound).to_f64() + slack) * scale + offset)
        });
        if scale < 0.0 {
            encoding.valid.reverse();
        }

        content.value_unit = own.text("units").map(str::to_owned);
        let name = own.word("standard_name");
        content.is_depth = match own.word("positive").as_str() {
            "" => name == "depth" || name.starts_with("sea_floor_depth"),
            direction => direction == "down",
        };
    }
}
