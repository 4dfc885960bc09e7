//! A drawing as a PNG.

use std::io::{self, Write};

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::{
    Anchor, Colour, Drawing, Image, PIXELS_PER_UNIT, Pen, Point, Rect, Shape, TextStyle, font,
};

/// A longer line is stroked piece by piece, which bounds the memory that stroking takes.
const LONGEST_STROKE: usize = 256;

fn pixels(drawing: &Drawing) -> [u32; 2] {
    [drawing.width, drawing.height].map(|side| (side * PIXELS_PER_UNIT).ceil() as u32)
}

/// The most bytes that the file may have, and the most that writing it needs besides.
pub(crate) fn sizes(drawing: &Drawing) -> (usize, usize) {
    /// For the outline of a line of text or of a profile, and its edges.
    const LARGEST_PATH: usize = 4 << 20;
    let [width, height] = pixels(drawing).map(|side| side as usize);
    (1000 + (3 * width + 40) * height, 4 * width * height + LARGEST_PATH)
}

pub(crate) fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = pixels(drawing);
    let mut pixmap =
        Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture has no size"))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    for shape in &drawing.shapes {
        paint_shape(&mut pixmap, shape);
    }

    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // A heat map has few colours, which repeat better as they are than as differences. Shading
    // leaves few repeats, and the search for them would take as long as all the drawing.
    let (compression, filter) = match drawing.is_shaded {
        false => (png::DeflateCompression::Level(3), png::Filter::NoFilter),
        true => (png::DeflateCompression::FdeflateUltraFast, png::Filter::Paeth),
    };
    encoder.set_deflate_compression(compression);
    encoder.set_filter(filter);
    let per_metre = (96.0 * PIXELS_PER_UNIT / 0.0254) as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    let mut rgb = vec![[0; 3]; width as usize];
    for line in pixels.chunks(width as usize) {
        // The page is opaque, so the alpha channel is dropped.
        for (slot, &[red, green, blue, _]) in rgb.iter_mut().zip(line) {
            *slot = [red, green, blue];
        }
        stream.write_all(rgb.as_flattened())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

fn paint_shape(pixmap: &mut Pixmap, shape: &Shape) {
    match shape {
        Shape::Box { rect, radius, fill, pen } => {
            paint(pixmap, rounded(*rect, *radius), *fill, *pen)
        }
        Shape::Polygon { corners, fill, pen } => {
            let mut path = joined(corners);
            path.close();
            paint(pixmap, path.finish(), Some(*fill), *pen);
        }
        Shape::Lines { lines, pen } => {
            for line in lines {
                for first in (0..line.len().saturating_sub(1)).step_by(LONGEST_STROKE) {
                    let piece = &line[first..line.len().min(first + LONGEST_STROKE + 1)];
                    paint(pixmap, joined(piece).finish(), None, Some(*pen));
                }
            }
        }
        Shape::Text { text, at, anchor, style } => {
            if style.has_halo {
                paint(pixmap, lettered(text, *at, *anchor, style), None, Some(TextStyle::HALO));
            }
            // There is one weight of the font: bold is its outline drawn with a pen.
            let pen = style.bold.then(|| Pen::new(style.colour, 0.035 * style.size));
            paint(pixmap, lettered(text, *at, *anchor, style), Some(style.colour), pen);
        }
        Shape::Image { image, rect } => stretch(pixmap, image, *rect),
    }
}

fn paint(pixmap: &mut Pixmap, path: Option<Path>, fill: Option<Colour>, pen: Option<Pen>) {
    let Some(path) = path else { return };
    let to_pixels = Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
    let ink = |Colour([red, green, blue, opacity])| {
        let mut ink = Paint::default();
        ink.set_color_rgba8(red, green, blue, opacity);
        ink
    };
    if let Some(fill) = fill {
        pixmap.fill_path(&path, &ink(fill), FillRule::Winding, to_pixels, None);
    }
    if let Some(pen) = pen {
        let stroke = Stroke {
            width: pen.width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: pen.dash.and_then(|dash| StrokeDash::new(vec![dash, dash], 0.0)),
            ..Stroke::default()
        };
        pixmap.stroke_path(&path, &ink(pen.colour), &stroke, to_pixels, None);
    }
}

fn joined(line: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, &(x, y)) in line.iter().enumerate() {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    /// How far a cubic's control points sit from the corner of a quarter circle of radius 1.
    const INSET: f32 = 0.447_715;
    let (left, top, right, bottom) = (rect.left, rect.top, rect.right(), rect.bottom());
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    // Each corner, with the directions in which the outline arrives at it and leaves it.
    for ((x, y), arrive, leave) in [
        ((right, top), (1.0, 0.0), (0.0, 1.0)),
        ((right, bottom), (0.0, 1.0), (-1.0, 0.0)),
        ((left, bottom), (-1.0, 0.0), (0.0, -1.0)),
        ((left, top), (0.0, -1.0), (1.0, 0.0)),
    ] {
        let along =
            |(dx, dy): Point, share: f32| (x + dx * share * radius, y + dy * share * radius);
        let [from, first, second, to] =
            [along(arrive, -1.0), along(arrive, -INSET), along(leave, INSET), along(leave, 1.0)];
        path.line_to(from.0, from.1);
        path.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }
    path.close();
    path.finish()
}

fn lettered(text: &str, (x, y): Point, anchor: Anchor, style: &TextStyle) -> Option<Path> {
    let share_before_point = match anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    let place = Transform::from_translate(x, y)
        .pre_rotate(style.angle)
        .pre_translate(-share_before_point * font::width(text) * style.size, style.baseline_drop())
        .pre_scale(style.size, style.size);
    font::outline(text)?.transform(place)
}

fn stretch(pixmap: &mut Pixmap, image: &Image, rect: Rect) {
    let [left, top, right, bottom] = [rect.left, rect.top, rect.right(), rect.bottom()]
        .map(|edge| (edge * PIXELS_PER_UNIT).round() as usize);
    let nearest =
        |pixel: usize, pixels: usize, samples: usize| (2 * pixel + 1) * samples / (2 * pixels);
    let columns: Vec<usize> =
        (0..right - left).map(|x| nearest(x, right - left, image.columns)).collect();
    let page_width = pixmap.width() as usize;
    let (page, _) = pixmap.data_mut().as_chunks_mut::<4>();
    for (y, line) in page.chunks_mut(page_width).skip(top).take(bottom - top).enumerate() {
        let samples = &image.pixels[nearest(y, bottom - top, image.rows()) * image.columns..];
        for (pixel, &column) in line.get_mut(left..).unwrap_or_default().iter_mut().zip(&columns) {
            let top = image.palette[usize::from(samples[column])];
            *pixel = if top.0[3] == u8::MAX { top.0 } else { Colour(*pixel).under(top).0 };
        }
    }
}
