//! The areas of numbered cells, such as catchments and lakes, along the cells' own edges.
//!
//! One pass follows every ring, with its area on the left. Neighbours share their vertices, so the areas leave no
//! slivers between them. It takes time for each cell, and a byte of memory.

use std::io::Write;

use gridway::{Basin, Basins, Field};
use ndarray::ArrayViewD;
use serde::Serialize;
use serde_json::Value as Json;

use super::antimeridian::Line;
use super::areas::{area, is_mirrored};
use super::contours::{WEST, sum};
use super::features::{Geometry, write_features};
use crate::error::{Error, Result, invalid};
use crate::json::value_json;
use crate::memory;
use crate::places::Globe;

/// How far, in cells, a ring keeps from a corner at which its area meets itself.
const CLEARANCE: f64 = 1e-3;
/// A straight edge has a vertex this often, so that it stays on its cells in longitude and latitude.
const STRIDE: isize = 16;

/// Writes one feature for each site of a field that has `nearest`: its catchment, which may be empty.
///
/// # Errors
/// `out` fails, or the field is not of the globe's dataset.
pub fn write_catchments_geojson(
    out: &mut dyn Write,
    globe: &Globe,
    field: &Field,
    names: &[String],
) -> std::result::Result<(), Error> {
    #[derive(Serialize)]
    struct Properties<'a> {
        site: &'a str,
        index: usize,
        cells: usize,
    }
    let nearest =
        field.nearest().ok_or_else(|| invalid!("the field does not know each cell's site"))?;
    let (nearest, reached) = (flat(globe, nearest)?, flat(globe, field.reached())?);
    let site = |index: usize| {
        reached[index].then_some(nearest[index] as usize).filter(|&site| site < names.len())
    };
    let properties = |index: usize, cells| Properties { site: &names[index], index, cells };
    write_counted(out, globe, site, names.len(), properties)
}

/// Writes one feature for each basin: the ground that drains to it.
///
/// # Errors
/// `out` fails, or the basins have no catchments or are not of the globe's dataset.
pub fn write_drainage_geojson(
    out: &mut dyn Write,
    globe: &Globe,
    basins: &Basins,
) -> std::result::Result<(), Error> {
    #[derive(Serialize)]
    struct Properties {
        basin: usize,
        cells: usize,
    }
    let numbers =
        basins.catchments().ok_or_else(|| invalid!("the basins do not know their catchments"))?;
    let numbers = flat(globe, numbers)?;
    let basin = |index: usize| usize::try_from(numbers[index]).ok();
    write_counted(out, globe, basin, basins.len(), |basin, cells| Properties { basin, cells })
}

/// Writes a feature for each of `count` regions, whose `properties` come from its number and its count of cells.
fn write_counted<Properties: Serialize>(
    out: &mut dyn Write,
    globe: &Globe,
    region: impl Fn(usize) -> Option<usize>,
    count: usize,
    properties: impl Fn(usize, usize) -> Properties,
) -> Result<()> {
    let mut sizes = memory::zeroed::<usize>(count)?;
    (0..globe.dataset.shape().iter().product()).filter_map(&region).for_each(|at| sizes[at] += 1);
    let feature = |(at, area): (usize, Result<_>)| Ok((properties(at, sizes[at]), area?));
    write_features(out, areas(globe, &region, count)?.enumerate().map(feature))
}

/// Writes one feature for each basin: its whole lake, with those that it holds. An outer lake comes before them.
///
/// # Errors
/// `out` fails, or the basins are not of the globe's dataset.
pub fn write_lakes_geojson(
    out: &mut dyn Write,
    globe: &Globe,
    basins: &Basins,
) -> std::result::Result<(), Error> {
    #[derive(Serialize)]
    struct Properties {
        basin: usize,
        saddle: Option<Json>,
        depth: Option<Json>,
        cells: Option<usize>,
        volume: Option<f64>,
    }
    let (labels, all) = (flat(globe, basins.labels())?, memory::collect(basins.iter())?);
    // For each lake, the one around it and the number of those. Two that meet at one level lie side by side.
    let mut nests: Vec<(Option<usize>, usize)> = Vec::new();
    for basin in &all {
        let around = basin.into.and_then(|into| {
            if all[into].saddle == basin.saddle { nests[into].0 } else { Some(into) }
        });
        let depth = around.map_or(0, |around| nests[around].1 + 1);
        memory::push(&mut nests, (around, depth))?;
    }
    // The lakes of one depth of nesting are apart, so one pass finds them.
    let at_depth = |depth: usize| -> Result<Vec<_>> {
        let (mut lakes, mut owners) = (Vec::new(), memory::collect(nests.iter().map(|_| None))?);
        for (number, &(around, own)) in nests.iter().enumerate() {
            owners[number] = if own == depth {
                Some(lakes.len())
            } else {
                around.and_then(|around| owners[around])
            };
            lakes.extend((own == depth).then_some(number));
        }
        let areas =
            areas(globe, &|index| owners[usize::try_from(labels[index]).ok()?], lakes.len())?;
        let feature = |(basin, area): (usize, Result<Geometry>)| {
            let Basin { saddle, depth, cells, volume, .. } = all[basin];
            Ok((
                Properties {
                    basin,
                    saddle: saddle.map(value_json),
                    depth: depth.map(value_json),
                    cells,
                    volume,
                },
                area?,
            ))
        };
        Ok(memory::collect(lakes.into_iter().zip(areas).map(feature))?)
    };
    let depths = 0..nests.iter().map(|nest| nest.1 + 1).max().unwrap_or(0);
    write_features(
        out,
        depths.flat_map(|depth| at_depth(depth).unwrap_or_else(|error| vec![Err(error)])),
    )
}

fn flat<'a, T>(globe: &Globe, cells: ArrayViewD<'a, T>) -> Result<&'a [T]> {
    let fits = cells.shape() == globe.dataset.shape();
    cells
        .to_slice()
        .filter(|_| fits)
        .ok_or_else(|| invalid!("the answer is not of this dataset: their shapes differ"))
}

/// The area of each number that `region` gives to flat indices.
fn areas<'a>(
    globe: &'a Globe,
    region: &dyn Fn(usize) -> Option<usize>,
    count: usize,
) -> Result<impl Iterator<Item = Result<Geometry>> + use<'a>> {
    let (shape, is_mirrored) = (globe.dataset.shape(), is_mirrored(globe));
    Ok(rings([shape[0], shape[1]], region, count)?
        .into_iter()
        .map(move |rings| area(globe, rings, is_mirrored)))
}

/// The rings of each region, as `[row, col]` points that are whole at cells' centres.
fn rings(
    [rows, cols]: [usize; 2],
    region: &dyn Fn(usize) -> Option<usize>,
    count: usize,
) -> Result<Vec<Vec<Line>>> {
    let at = |[row, col]: [isize; 2]| {
        ((row as usize) < rows && (col as usize) < cols)
            .then(|| region(row as usize * cols + col as usize))?
    };
    let mut all = memory::collect((0..count).map(|_| Vec::new()))?;
    // Every ring passes west of some cell of its own.
    let (mut is_passed, mut before) = (memory::zeroed::<bool>(rows * cols)?, None);
    for index in 0..rows * cols {
        let own = region(index);
        let is_inner = std::mem::replace(&mut before, own) == own && index % cols > 0;
        let Some(number) = own.filter(|_| !is_inner && !is_passed[index]) else { continue };
        let (first, mut ring) = ([(index / cols) as isize, (index % cols) as isize], Line::new());
        let (mut cell, mut outward) = (first, WEST);
        loop {
            is_passed[cell[0] as usize * cols + cell[1] as usize] |= outward == WEST;
            let onward = [-outward[1], outward[0]];
            let (ahead, beyond) = (sum(cell, onward), sum(sum(cell, onward), outward));
            let [next, diagonal, outside] = [ahead, beyond, sum(cell, outward)].map(at);
            let reach = if next != own && diagonal == own { 0.5 - CLEARANCE } else { 0.5 };
            let corner = [0, 1]
                .map(|axis| cell[axis] as f64 + reach * (outward[axis] + onward[axis]) as f64);
            let along = usize::from(onward[0] == 0);
            if next != own || diagonal != outside || cell[along].max(ahead[along]) % STRIDE == 0 {
                memory::push(&mut ring, corner)?;
            }
            match (next == own, diagonal == own) {
                (true, true) => (cell, outward) = (beyond, onward.map(|change| -change)),
                (true, false) => cell = ahead,
                (false, _) => outward = onward,
            }
            if (cell, outward) == (first, WEST) {
                break;
            }
        }
        memory::push(&mut all[number], ring)?;
    }
    Ok(all)
}
