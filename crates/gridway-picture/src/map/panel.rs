//! One view of a layer, with its caption, its axes and its colour bar.

use gridway_io::Error;

use super::areas::Areas;
use super::catchments::{self, Hues};
use super::colour_bar::ColourBar;
use super::contours::{self, Level};
use super::frame::Frame;
use super::heat_map::{self, GLAZE, Paint};
use super::layer::{Kind, Layer};
use super::numbers::{self, Numbers};
use super::space::Space;
use super::surface::{Blend, Line, Sample, Surface};
use super::view::View;
use super::{pins, relief, scale_bar, signs, track};
use crate::axis::{Axis, Edge};
use crate::deciding::Extreme;
use crate::drawing::{Anchor, Colour, Drawing, PIXELS_PER_UNIT, Point, Rect};
use crate::picture::{FieldKind, Picture};
use crate::room;
use crate::style::{CAPTION, CAPTION_ROOM, RULE, UNREACHED};

pub(crate) struct Panel<'a> {
    layer: Layer<'a>,
    caption: String,
    view: View,
    surface: Surface,
    paint: Paint,
    numbers: Option<Numbers>,
    levels: Vec<Level>,
    areas: Option<Areas>,
    /// The size of the cells alone.
    pub size: (f32, f32),
    rows: Axis,
    columns: Option<Axis>,
    bar: Option<ColourBar>,
}

impl<'a> Panel<'a> {
    /// The panels of a picture, in reading order.
    pub fn all(picture: &'a Picture<'a>) -> Result<Vec<Self>, Error> {
        let (layers, views) = (Layer::all(picture), View::all(picture));
        let room = match (views.len(), layers.len()) {
            (1, 1) if picture.basins.is_some() => (560.0, 520.0),
            (1, 1) if !views[0].is_to_scale => (480.0, 440.0),
            (1, 1) => (720.0, 640.0),
            (1, _) if picture.has_catchments => (500.0, 560.0),
            (1, _) => (440.0, 440.0),
            _ => (280.0, 280.0),
        };
        // Panels side by side are all numbers, in cells of one size, or all heat maps.
        let numbers: Option<Vec<_>> = layers.iter().map(Numbers::new).collect();
        let numbers_size =
            numbers.iter().flatten().map(Numbers::size).reduce(|a, b| (a.0.max(b.0), a.1));
        let mut numbers = numbers.into_iter().flatten();

        let mut panels = Vec::new();
        for layer in layers {
            let size = |view: &View| numbers_size.unwrap_or_else(|| heat_map::size(view, room));
            let surface = |view| layer.sampled(view, size(view));
            let surfaces = views.iter().map(surface).collect::<Result<Vec<_>, _>>()?;
            let (scale, label) = layer.scale(&surfaces);
            for (view, surface) in views.iter().zip(surfaces) {
                let (numbers, size) = (numbers.next(), size(view));
                let (rows, columns) = axes(view, size, numbers.is_some());
                let has_scale = layer.kind != Kind::Catchments;
                // The views of a volume share the last one's bar.
                let has_bar = has_scale
                    && numbers.is_none()
                    && view.depth.as_ref().is_none_or(|depth| depth.axis == 2);
                let bar = (has_bar && surface.values().next().is_some())
                    .then(|| ColourBar::new(scale, &label, size.1));
                let is_smooth =
                    has_scale && (picture.look.contours.is_some() || picture.look.hillshade);
                let surface = if is_smooth { smoothed(surface, view, size)? } else { surface };
                make_room_for_images(size)?;
                let rect = Rect { left: 0.0, top: 0.0, width: size.0, height: size.1 };
                panels.push(Self {
                    caption: full_caption(&layer, view),
                    paint: if has_scale {
                        Paint::Scale(scale)
                    } else {
                        Paint::Hues(Hues::new(&surface))
                    },
                    levels: if has_scale { contours::levels(&layer, &scale) } else { Vec::new() },
                    areas: Areas::new(picture, Frame { view, rect }),
                    layer: layer.clone(),
                    view: view.clone(),
                    surface,
                    numbers,
                    size,
                    rows,
                    columns,
                    bar,
                });
            }
        }
        Ok(panels)
    }

    /// The room left of the cells.
    pub fn indent(&self) -> f32 {
        self.rows.thickness()
    }

    /// The room right of the cells.
    pub fn overhang(&self) -> f32 {
        self.bar.as_ref().map_or(0.0, ColourBar::thickness)
    }

    pub fn width(&self) -> f32 {
        self.indent() + (self.size.0 + self.overhang()).max(CAPTION.width(&self.caption).ceil())
    }

    pub fn height(&self) -> f32 {
        let axis = self.columns.as_ref().map_or(0.0, Axis::thickness);
        let has_scale_bar = self.view.metres_across.is_some() && !self.shows_numbers();
        let scale_bar = if has_scale_bar { scale_bar::thickness(self.size.0) } else { 0.0 };
        self.caption_room() + self.size.1 + axis + scale_bar
    }

    pub fn shows(&self, sample: Sample) -> bool {
        match &self.areas {
            Some(areas) => areas.leave(&self.surface, sample),
            None => self.surface.samples.contains(&sample),
        }
    }

    /// The colour of the middle of the scale.
    pub fn usual_colour(&self) -> Option<Colour> {
        let Paint::Scale(scale) = &self.paint else { return None };
        Some(self.colour(scale.low.midpoint(scale.high)))
    }

    /// The colour of a start's catchment, if this panel shows catchments.
    pub fn catchment_colour(&self, start: usize) -> Option<Colour> {
        matches!(self.paint, Paint::Hues(_)).then(|| self.colour(start as f64))
    }

    fn colour(&self, value: f64) -> Colour {
        if self.shows_numbers() {
            numbers::tint(self.layer.picture, &self.paint, value)
        } else {
            self.paint.colour(value)
        }
    }

    pub fn shows_numbers(&self) -> bool {
        self.numbers.is_some()
    }

    pub fn draw(&self, drawing: &mut Drawing, (left, top): Point) -> Result<(), Error> {
        let above = self
            .columns
            .iter()
            .filter(|axis| axis.edge == Edge::Top)
            .map(Axis::thickness)
            .sum::<f32>();
        let (width, height) = self.size;
        let rect = Rect {
            left: left + self.indent(),
            top: top + self.caption_room() + above,
            width,
            height,
        };
        if !self.caption.is_empty() {
            drawing.text(&self.caption, (rect.left, top + 9.0), Anchor::Start, CAPTION);
        }
        for axis in self.columns.iter().chain([&self.rows]) {
            axis.draw(drawing, rect);
        }
        let frame = Frame { view: &self.view, rect };
        let membership = self.membership()?;
        make_room_for_images(self.size)?;
        let Some(numbers) = &self.numbers else {
            return self.draw_map(drawing, frame, membership.as_ref());
        };
        numbers.draw_cells(drawing, frame, &self.surface, membership.as_ref(), |value| {
            self.colour(value)
        });
        if let Some(areas) = &self.areas {
            areas.draw(drawing, rect);
        }
        numbers.draw_numbers(drawing, self.layer.picture, frame, membership.as_ref());
        Ok(())
    }

    fn draw_map(
        &self,
        drawing: &mut Drawing,
        frame: Frame,
        membership: Option<&Surface>,
    ) -> Result<(), Error> {
        let (picture, rect) = (self.layer.picture, frame.rect);
        let opacity = self.draw_colours(drawing, frame)?;
        if let Some(membership) = membership {
            heat_map::draw_veil(drawing, picture, frame, membership);
        }
        if let Some(basins) = picture.basins.filter(|basins| pins::shows_lakes(basins)) {
            let lakes = self.sampled(Blend::Keep(Extreme::High), pins::lake_reader(basins))?;
            make_room_for_images(self.size)?;
            pins::draw_lakes(drawing, frame, &lakes);
        }
        if self.layer.kind == Kind::Catchments {
            drawing.image(catchments::borders(&self.surface, rect), rect);
        }

        // Routes and signs lie over the contours, but have the first claim on space.
        let (mut space, mut top) = (Space::new(rect), Drawing::default());
        make_room_for_images(self.size)?;
        if let Some(areas) = &self.areas {
            areas.draw(&mut top, rect);
        }
        if !self.view.is_pyramid {
            top.rect(rect, 0.0, None, Some(RULE));
        }
        track::draw(&mut top, picture, frame, &mut space)?;
        signs::draw(&mut top, picture, frame, &mut space);
        if let Some(basins) = picture.basins {
            pins::draw(&mut top, basins, frame, &mut space);
        }
        if !self.view.is_pyramid {
            contours::draw(drawing, rect, &self.surface, &self.levels, &mut space)?;
        }
        drawing.cover(top);

        if let Some(bar) = &self.bar {
            bar.draw(drawing, rect, opacity, &self.levels);
        }
        if let (Some(metres), Some(columns)) = (self.view.metres_across, &self.columns) {
            scale_bar::draw(drawing, rect, metres, rect.bottom() + columns.name_offset());
        }
        Ok(())
    }

    /// Paints the layer, with the ground under it or its shading over it. Gives the opacity of its colours.
    fn draw_colours(&self, drawing: &mut Drawing, frame: Frame) -> Result<u8, Error> {
        let (picture, view) = (self.layer.picture, &self.view);
        let is_shaded = picture.look.hillshade;
        let wants_context =
            picture.background.is_some() || picture.is_corridor() || view.detail.is_some();
        let ground = (!self.layer.is_ground() && (is_shaded || wants_context)).then(|| {
            let surface = Layer::ground(picture).sampled(view, self.size)?;
            if is_shaded { smoothed(surface, view, self.size) } else { Ok(surface) }
        });
        let ground = ground.transpose()?;
        make_room_for_images(self.size)?;

        let (mut opacity, mut unreached) = (u8::MAX, UNREACHED);
        if let Some(ground) = ground.as_ref().filter(|_| !is_shaded) {
            heat_map::draw_in_grey(drawing, picture, frame, ground);
            let is_glazed = picture.background.is_some()
                && matches!(picture.field, Some((_, FieldKind::Alone)));
            (opacity, unreached) = (if is_glazed { GLAZE } else { u8::MAX }, Colour::CLEAR);
        }
        self.paint.draw(drawing, picture, frame, &self.surface, opacity, unreached);
        if is_shaded {
            // Shading under a field is only a guide, and must leave the field's colours readable.
            let strength = if ground.is_some() { 0.55 } else { 1.0 };
            let heights = ground.as_ref().unwrap_or(&self.surface);
            heat_map::lay(drawing, frame, relief::shading(picture, heights, frame.rect, strength));
            drawing.is_shaded = true;
        }
        Ok(opacity)
    }

    /// For each sample, the share of its open cells that lie in the picture's region.
    fn membership(&self) -> Result<Option<Surface>, Error> {
        let Some((_, inside)) = &self.layer.picture.region else { return Ok(None) };
        let blend =
            if self.view.depth.is_some() { Blend::Keep(Extreme::High) } else { Blend::Mean };
        let read = |cell: &[usize]| match self.layer.read(cell) {
            Sample::Open(_) => Sample::Open(u8::from(inside(cell)).into()),
            other => other,
        };
        self.sampled(blend, read).map(Some)
    }

    fn sampled(
        &self,
        blend: Blend,
        read: impl Fn(&[usize]) -> Sample + Sync,
    ) -> Result<Surface, Error> {
        let read_line = |line: &Line, samples: &mut [Sample]| line.read_each(samples, &read);
        Surface::new(self.layer.picture, &self.view, self.size, blend, &read_line)
    }

    fn caption_room(&self) -> f32 {
        if self.caption.is_empty() { 0.0 } else { CAPTION_ROOM }
    }
}

fn smoothed(surface: Surface, view: &View, (width, height): (f32, f32)) -> Result<Surface, Error> {
    surface.smoothed(view, (width as usize, height as usize))
}

/// Checks that the images of one stage can be had, at a byte a pixel each.
fn make_room_for_images((width, height): (f32, f32)) -> Result<(), Error> {
    const MOST_IMAGES: f32 = 8.0;
    room::ensure((MOST_IMAGES * width * height * PIXELS_PER_UNIT.powi(2)) as usize)
}

fn full_caption(layer: &Layer, view: &View) -> String {
    let (picture, caption) = (layer.picture, layer.caption());
    let remark = match (&view.depth, view.detail) {
        (Some(depth), _) => {
            (picture.words.projection)(picture.words.extreme(layer.projected()), &depth.name)
        }
        (None, Some(detail)) => detail.into(),
        (None, None) => return caption.into(),
    };
    if caption.is_empty() { remark } else { format!("{caption}: {remark}") }
}

/// A table of numbers has every index along its top and its side; a map has ticks.
fn axes(view: &View, (width, height): (f32, f32), shows_numbers: bool) -> (Axis, Option<Axis>) {
    let is_table = shows_numbers && !view.across.has_coordinates;
    let (edge, pitch) =
        if is_table { (Edge::Top, (20.0, 20.0)) } else { (Edge::Bottom, (62.0, 56.0)) };
    let rows =
        Axis::new(Edge::Left, &view.down.name, height, pitch.1, |most| view.down.ticks(most));
    let columns =
        Axis::new(edge, &view.across.name, width, pitch.0, |most| view.across.ticks(most));
    let [rows, columns] = [rows, columns].map(|axis| Axis { has_tick_marks: !is_table, ..axis });
    (rows, (!view.is_pyramid).then_some(columns))
}
