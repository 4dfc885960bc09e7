//! netCDF 3 and 4. The library decodes the file, and the interpretation says what its attributes mean.

mod bits;
mod container;
mod labels;
mod values;
mod variable;

use crate::Format;
use crate::content::{Content, Reading};
use crate::error::{Error, Result, invalid};

pub fn read(reading: &mut Reading) -> Result<Content> {
    let file = container::open(reading.source)?;
    let (mut chosen, layers) = variable::choose(&file, reading)?;
    // Every coordinate is read whole.
    values::check_size(&file, &[chosen.shape().into_iter().max().unwrap_or(0)], 1, reading)?;
    let labels = labels::of(&file, &chosen)?;
    let axes = chosen.take_layers(&labels, &layers)?;
    let mut cells = values::read(&file, &chosen, reading)?;
    if !axes.is_sorted() {
        let order: Vec<_> =
            axes.iter().map(|axis| axes.iter().filter(|&other| other < axis).count()).collect();
        cells = cells.transposed(&chosen.shape(), &order)?;
    }
    let shape = axes.iter().map(|&axis| labels.dimensions[axis].len).collect();
    let mut content = Content::new(Format::NetCdf, shape, cells);
    if labels.attributes.get("_FillValue").is_none() {
        content.encoding.missing.extend(values::unwritten(chosen.variable, &content.cells));
    }
    labels.describe(&axes, &mut content, reading).map_err(|error| match error {
        Error::Invalid(_) if axes.len() == 3 => {
            invalid!(error, ", or read one layer with ", chosen.remedy(&layers, "1"))
        }
        _ => error,
    })?;
    content.put_north_first()?;
    Ok(content)
}
