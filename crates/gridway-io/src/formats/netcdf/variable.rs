//! Which variable is the grid, and which of its layers.

use gridway::CellType;
use netcdf_reader::{NcFile, NcGroup, NcType, NcVariable};

use super::container::unreadable;
use super::labels::attributes;
use crate::ReadOptions;
use crate::content::Reading;
use crate::error::{Error, Result, invalid, quote, unsupported};
use crate::interpret::Labels;
use crate::messages::{Remedy, Setting};
use crate::options::{list_parts, numbered};

pub struct Chosen<'f> {
    /// Its name, after those of its groups.
    pub path: String,
    pub variable: &'f NcVariable,
    /// For each of its dimensions, the one index that is read, or `None` for an axis of the grid.
    pub layers: Vec<Option<usize>>,
}

impl Chosen<'_> {
    /// The lengths of the grid's axes, in the file's order.
    pub fn shape(&self) -> Vec<usize> {
        let kept =
            self.variable.dimensions.iter().zip(&self.layers).filter(|(_, layer)| layer.is_none());
        kept.map(|(dimension, _)| dimension.size.try_into().unwrap_or(usize::MAX)).collect()
    }

    /// The variable with this name in its group or the nearest above, and that one's path.
    pub fn neighbour<'f>(&self, file: &'f NcFile, name: &str) -> Option<(String, &'f NcVariable)> {
        let groups = self.path.rmatch_indices('/').map(|(at, _)| &self.path[..=at]).chain([""]);
        groups
            .map(|group| format!("{group}{name}"))
            .find_map(|path| Some((path.clone(), file.variable(&path).ok()?)))
    }

    /// How to ask for a layer more than `layers`.
    pub fn remedy(&self, layers: &[&str], layer: &str) -> Remedy {
        Setting::SELECT.to([&[self.path.as_str()], layers, &[layer]]
            .concat()
            .join(":")
            .replace(char::is_control, " "))
    }

    /// Takes each of `layers` along time, or else along the first axis, and gives the grid's axes. `all` keeps a
    /// volume, whatever it runs through.
    pub fn take_layers(&mut self, labels: &Labels, layers: &[&str]) -> Result<Vec<usize>> {
        let (mut taken, takes_any) = (Vec::new(), layers.last() == Some(&"all"));
        let layers = &layers[..layers.len() - usize::from(takes_any)];
        self.layers.fill(Some(0));
        for &layer in layers {
            let axes = labels.order(&taken);
            if axes.len() > 2 {
                let axis = labels.extra(&axes, false).unwrap_or(axes[0]);
                self.layers[axis] = Some(numbered(layer, "layer", labels.dimensions[axis].len)?);
                taken.push(axis);
            } else if layer != "1" {
                return Err(invalid!(
                    "the variable ",
                    quote(&self.path),
                    " has no more layers to choose among"
                ));
            }
        }
        let axes = labels.order(&taken);
        if let Some(extra) = labels.extra(&axes, takes_any) {
            let mut message = crate::message![
                labels.complaint(extra),
                "; choose one with ",
                self.remedy(layers, "1")
            ];
            if axes.len() == 3 {
                message.push(crate::message![
                    ", or search them as a volume with ",
                    self.remedy(layers, "all")
                ]);
            }
            return Err(Error::Invalid(message));
        }
        axes.iter().for_each(|&axis| self.layers[axis] = None);
        Ok(axes)
    }
}

pub fn cell_type(variable: &NcVariable) -> Option<CellType> {
    Some(match variable.dtype {
        NcType::Byte => CellType::I8,
        NcType::UByte => CellType::U8,
        NcType::Short => CellType::I16,
        NcType::UShort => CellType::U16,
        NcType::Int => CellType::I32,
        NcType::UInt => CellType::U32,
        NcType::Int64 => CellType::I64,
        NcType::UInt64 => CellType::U64,
        NcType::Float => CellType::F32,
        NcType::Double => CellType::F64,
        _ => return None,
    })
}

/// The selection is a variable, perhaps with layers along its leading axes: `z`, `2`, `z:5`.
pub fn choose<'f, 'o>(
    file: &'f NcFile,
    reading: &Reading<'o>,
) -> Result<(Chosen<'f>, Vec<&'o str>)> {
    let root = file.root_group().map_err(unreadable)?;
    let mut grids = Vec::new();
    gather(root, "", &mut grids);
    // Those that only describe another come last, and are read only when asked for.
    let helpers: Vec<_> = grids.extract_if(.., |(_, _, is_helper)| *is_helper).collect();
    grids.extend(helpers);
    let names: Vec<_> = grids.iter().map(|(path, ..)| path.clone()).collect();
    let wanted = reading.options.select.as_deref();
    let (name, layers) = match wanted
        .filter(|wanted| !names.iter().any(|name| name == wanted))
        .and_then(|wanted| wanted.split_once(':'))
    {
        Some((name, layers)) => (Some(name), layers.split(':').collect()),
        None => (wanted, Vec::new()),
    };
    let by_name = ReadOptions {
        select: name.map(|name| name.trim_start_matches('/').to_owned()),
        ..ReadOptions::default()
    };
    let index = match grids.iter().filter(|(_, _, is_helper)| !is_helper).count() {
        _ if grids.is_empty() && root.variable("x_range").is_some() => {
            return Err(unsupported!(
                "a GMT grid of the old, one-dimensional kind cannot be read; convert it with `gmt grdconvert FILE grid.nc`"
            ));
        }
        _ if grids.is_empty() => {
            return Err(invalid!("no variable of the netCDF file holds numbers on 2 or more axes"));
        }
        _ if let Some(index) = by_name.selected("variable", &names)? => index,
        1 => 0,
        _ => {
            return Err(invalid!(
                "the file holds several grids; choose one with ",
                Setting::SELECT,
                format!(": {}", list_parts(&names))
            ));
        }
    };
    let (path, variable, _) = grids.swap_remove(index);
    Ok((Chosen { path, variable, layers: vec![None; variable.ndim()] }, layers))
}

/// The variables that could be grids, each with its path and whether it holds another's bounds or coordinates.
fn gather<'f>(group: &'f NcGroup, prefix: &str, grids: &mut Vec<(String, &'f NcVariable, bool)>) {
    let mentions = |variable| {
        let own = attributes(variable);
        ["bounds", "climatology", "coordinates"].map(|name| own.text(name).map(str::to_owned))
    };
    let mentioned: Vec<_> = group.variables.iter().flat_map(mentions).flatten().collect();
    for variable in group
        .variables
        .iter()
        .filter(|variable| variable.ndim() >= 2 && cell_type(variable).is_some())
    {
        let is_helper = mentioned
            .iter()
            .flat_map(|names| names.split_whitespace())
            .any(|name| name == variable.name)
            || variable.name.ends_with("_bnds");
        grids.push((format!("{prefix}{}", variable.name), variable, is_helper));
    }
    for inner in &group.groups {
        gather(inner, &format!("{prefix}{}/", inner.name), grids);
    }
}
