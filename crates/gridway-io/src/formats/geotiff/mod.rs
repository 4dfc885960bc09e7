//! GeoTIFF, read as GDAL reads it: raw samples, with nodata, masks, scale and offset.
//!
//! The container is parsed here, and only decompression is left to libraries. The `tiff` crate (0.11) returns wrong
//! data for uncompressed sparse files, fails on some tiled LZW, inverts WhiteIsZero and panics on tiled
//! band-interleaved files, all of which GDAL writes. Nor can it decode tiles in parallel into one array.

mod codec;
mod directory;
mod image;
pub mod keys;
mod layers;
mod metadata;
pub mod tag;

use gridway::{Value, with_element};

use directory::Directory;
use image::Image;
use layers::{Choice, Layer};
use metadata::{Stack, Voxel};

use super::sidecar::Sidecars;
use crate::cells::{Buffer, Cells, as_cell};
use crate::content::{Content, Reading};
use crate::error::{Result, invalid};
use crate::frame::Window;
use crate::options::shape_text;
use crate::source::Source;
use crate::{Format, ReadOptions, half, interpret, memory};

/// Bits of a directory's subfile type.
const IS_OVERVIEW: u64 = 1;
const IS_MASK: u64 = 4;

pub fn read(reading: &mut Reading) -> Result<Content> {
    let directories = Directory::all(reading.source)?;
    let of_type = |wanted| {
        directories.iter().filter(move |directory| {
            directory.integer(tag::SUBFILE_TYPE).unwrap_or(0) & (IS_OVERVIEW | IS_MASK) == wanted
        })
    };
    let mut pages = memory::collect(of_type(0))?;
    if pages.is_empty() {
        pages.extend(directories.first());
    }
    let mask = of_type(IS_MASK).next().filter(|_| pages.len() == 1);
    let stack = Stack::of(pages[0], pages.len());
    let (mut content, is_along_z) = match layers::choose(&pages, &stack, reading)? {
        Choice::One(layer) => (read_layer(layer, mask, true, reading)?, false),
        Choice::Stack { layers, is_along_z } => (read_stack(&layers, mask, reading)?, is_along_z),
    };
    let axes = content.shape.len();
    let is_measured = is_along_z
        && content.placement.is_none()
        && stack.voxel.as_ref().is_some_and(Voxel::has_depth);
    match (content.placement.take(), stack.voxel) {
        (Some(placement), _) => {
            content.placement = Some(if axes == 3 { placement.stacked() } else { placement })
        }
        (None, Some(voxel)) => voxel.place(&mut content),
        (None, None) => {}
    }
    if content.placement.is_some() && matches!(content.shape[..], [(2..), _, _]) && !is_measured {
        content.length_doubt = Some("the file does not say how far apart its layers are".into());
    }
    Ok(content)
}

/// The layers one behind another, with the first one's nodata value and place.
fn read_stack(
    layers: &[Layer],
    mask: Option<&Directory>,
    reading: &mut Reading,
) -> Result<Content> {
    let [rows, cols] = Image::new(layers[0].directory)?.shape();
    let shape = vec![layers.len(), rows, cols];
    let len = reading.options.admit(&shape)?;
    // Each layer may have a scale and a nodata value of its own.
    let decoded = |layer: Layer, reading: &mut Reading| {
        let mut content = read_layer(layer, mask, false, reading)?;
        interpret::decode(&mut content, reading).map(|()| content)
    };
    let first = decoded(layers[0], reading)?;
    let (kind, area, notes) = (first.cells.kind(), rows * cols, reading.notes.len());
    let (mut cells, mut walls) = (Buffer::zeroed(kind, len)?, None);
    let mut put = |index: usize, layer: &Content| {
        if (&layer.shape, layer.cells.kind()) != (&first.shape, kind) {
            let describe = |layer: &Content| {
                format!("{} cells of {}", shape_text(&layer.shape), layer.cells.kind())
            };
            return Err(invalid!(format!(
                "the layers make no volume: the first has {}, but layer {} has {}",
                describe(&first),
                index + 1,
                describe(layer)
            )));
        }
        cells.slice_mut::<u8>()[index * area * kind.size()..][..area * kind.size()]
            .copy_from_slice(layer.cells.slice());
        // A later page may name another nodata value, or the first none.
        let own_nodata = layer.nodata.filter(|&own| Some(own) != first.nodata);
        if layer.walls.is_some() || own_nodata.is_some() {
            let walls: &mut Vec<bool> = match &mut walls {
                Some(walls) => walls,
                none => none.insert(memory::zeroed(len)?),
            };
            for (cell, wall) in walls[index * area..][..area].iter_mut().enumerate() {
                *wall = layer.walls.as_ref().is_some_and(|walls| walls[cell])
                    || Some(layer.cells.get(cell)) == own_nodata;
            }
        }
        Ok(())
    };
    put(0, &first)?;
    for (index, &layer) in layers.iter().enumerate().skip(1) {
        put(index, &decoded(layer, reading)?)?;
        reading.notes.truncate(notes);
    }
    Ok(Content { shape, cells: Cells::Owned(cells), walls, ..first })
}

fn read_layer(
    layer: Layer,
    mask: Option<&Directory>,
    is_alone: bool,
    reading: &mut Reading,
) -> Result<Content> {
    let (Layer { directory, band, shift }, options) = (layer, reading.options);
    let image = Image::new(directory)?.shifted(shift);
    let sidecars = Sidecars::read(reading, band)?;
    let own_nodata = metadata::nodata(directory).or_else(|error| {
        (options.nodata.is_some() || options.ignores_nodata).then_some(None).ok_or(error)
    })?;
    let nodata: Option<Value> = sidecars.nodata.or(own_nodata).map(|nodata| {
        as_cell(image.kind, nodata).filter(|held| held.to_f64().is_finite()).unwrap_or(nodata)
    });
    let no_cells = Cells::Owned(Buffer::zeroed(image.kind, 0)?);
    let mut content = Content::new(Format::GeoTiff, image.shape().to_vec(), no_cells);
    content.nodata = nodata;
    let items = metadata::band_items(directory)?;
    content.encoding.scale = metadata::scale(directory, &items, band)?;
    content.value_unit = metadata::find(&items, band, "unittype").map(str::to_owned);
    // GDAL carries this over from netCDF.
    content.is_depth = metadata::find(&items, band, "positive") == Some("down");
    keys::georeference(directory, &mut content, reading);
    sidecars.place(&mut content, &["tfw", "tifw", "tiffw"], reading)?;
    content.length_doubt.take_if(|_| content.placement.is_some());

    let part = if is_alone { content.wanted(options)? } else { None };
    part.iter().for_each(|window| content.narrow_to(window));
    let window = &part.unwrap_or(Window::whole(image.shape()));
    if !window.is_empty() {
        options.admit(&window.shape())?;
    }
    let mut cells = image.decode(band, window, nodata, options.threads)?;
    content.is_half = image.is_half();
    if content.is_half {
        // GDAL cuts the extra bits off, and other writers round them.
        for round in [f64::trunc, f64::round_ties_even] {
            half::match_nodata(&mut cells, nodata, round);
            half::match_nodata(&mut cells, options.nodata, round);
        }
    }
    content.cells = Cells::Owned(cells);
    content.walls = match (mask, reading.source.companion("msk")) {
        (Some(mask), _) => walls_from(&Image::new(mask)?, band, &image, window, options)?,
        (None, Some(path)) => {
            let read = |source: Source| {
                walls_from(
                    &Image::new(&Directory::all(&source)?[0])?,
                    band,
                    &image,
                    window,
                    options,
                )
            };
            Source::open(&path).and_then(read).map_err(|error| error.of_file(path.display()))?
        }
        _ if is_alone && directory.has_alpha() && band + 1 < image.bands => {
            walls_from(&image, image.bands - 1, &image, window, options)?
        }
        _ => None,
    };
    Ok(content)
}

/// The cells of `image` where a validity mask or an alpha band is zero.
fn walls_from(
    mask: &Image,
    band: usize,
    image: &Image,
    window: &Window,
    options: &ReadOptions,
) -> Result<Option<Vec<bool>>> {
    if mask.shape() != image.shape() {
        return Err(invalid!("the validity mask is not of the image's size"));
    }
    let validity =
        mask.decode(if band < mask.bands { band } else { 0 }, window, None, options.threads)?;
    with_element!(validity.kind, T => memory::flags(validity.len, validity.slice::<T>().iter().map(|&valid| valid == T::default())))
}
