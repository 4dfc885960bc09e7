//! A route as GeoJSON (RFC 7946): longitude then latitude in WGS 84, cut at the antimeridian.

use std::io::{self, Write};

use gridway::Route;

use crate::error::{Result, invalid};
use crate::place::ToWgs84;
use crate::{Dataset, memory};

/// The conversion, tried on the middle cell so that it fails before the work and not after.
pub(super) fn converter(dataset: &Dataset) -> Result<ToWgs84> {
    let middle: Vec<_> = dataset.shape().iter().map(|side| side / 2).collect();
    let Some(&[x, y]) = dataset.coordinates(&middle).as_deref() else {
        return Err(invalid!(
            "GeoJSON needs map coordinates, and this file has none; write .csv or .json"
        ));
    };
    let Some(crs) = &dataset.content.crs else {
        return Err(invalid!(
            "GeoJSON is in WGS 84, and this file names no reference system; name it with --crs, such as --crs EPSG:32652, or write .csv or .json"
        ));
    };
    let converter = crs.to_wgs84()?;
    converter.convert(x, y)?;
    Ok(converter)
}

/// The route as one line, as several if it crosses the antimeridian, or as one lone point.
pub(super) fn lines(
    dataset: &Dataset,
    converter: &ToWgs84,
    route: &Route,
) -> Result<Vec<Vec<[f64; 2]>>> {
    // A billionth of a degree is a tenth of a millimetre.
    let round = |degrees: f64| (degrees * 1e9).round() / 1e9;
    let centres = route.cells().filter_map(|cell| dataset.coordinates(&cell));
    let mut points = Vec::new();
    for centre in centres {
        memory::push(&mut points, converter.convert(centre[0], centre[1])?.map(round))?;
    }
    let lines = split_at_antimeridian(&points)?;
    Ok(if lines.is_empty() { vec![vec![points[0]]] } else { lines })
}

/// `properties` are the members of a JSON object, without braces.
pub(super) fn write(
    out: &mut dyn Write,
    lines: &[Vec<[f64; 2]>],
    properties: &str,
) -> io::Result<()> {
    write!(
        out,
        r#"{{"type":"FeatureCollection","features":[{{"type":"Feature","properties":{{{properties}}},"geometry":"#
    )?;
    write!(out, r#"{{"coordinates":"#)?;
    let kind = match lines {
        [line] if line.len() == 1 => serde_json::to_writer(&mut *out, &line[0]).map(|()| "Point"),
        [line] => serde_json::to_writer(&mut *out, line).map(|()| "LineString"),
        _ => serde_json::to_writer(&mut *out, lines).map(|()| "MultiLineString"),
    }?;
    writeln!(out, r#","type":"{kind}"}}}}]}}"#)
}

/// Lines of two or more points, none with a step of over 180 degrees of longitude.
fn split_at_antimeridian(points: &[[f64; 2]]) -> Result<Vec<Vec<[f64; 2]>>> {
    let (mut lines, mut line) = (Vec::new(), Vec::<[f64; 2]>::new());
    for &[lon, lat] in points {
        if let Some(&[last_lon, last_lat]) =
            line.last().filter(|last| (lon - last[0]).abs() > 180.0)
        {
            let edge = 180f64.copysign(last_lon);
            let span = lon + 2.0 * edge - last_lon;
            let crossing = if span == 0.0 {
                lat
            } else {
                last_lat + (lat - last_lat) * (edge - last_lon) / span
            };
            line.push([edge, crossing]);
            lines.push(std::mem::replace(&mut line, vec![[-edge, crossing]]));
        }
        memory::push(&mut line, [lon, lat])?;
    }
    lines.push(line);
    lines.iter_mut().for_each(Vec::dedup);
    lines.retain(|line| line.len() > 1);
    Ok(lines)
}
