//! A page as a list of plain shapes, which both picture formats are made from.

#[cfg(feature = "png")]
pub(crate) mod font;
mod metrics;
#[cfg(feature = "png")]
pub(crate) mod png;
pub(crate) mod svg;

/// Pixels of a PNG for each unit of the page. An SVG has one CSS pixel a unit.
pub(crate) const PIXELS_PER_UNIT: f32 = 2.0;

/// Rightwards and downwards from the page's top left corner.
pub(crate) type Point = (f32, f32);

pub(crate) fn distance(from: Point, to: Point) -> f32 {
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}

pub(crate) fn midpoint(from: Point, to: Point) -> Point {
    (from.0.midpoint(to.0), from.1.midpoint(to.1))
}

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Self = Self::rgb(0xff_ff_ff);
    pub const CLEAR: Self = Self::WHITE.with_opacity(0);

    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    pub const fn with_opacity(self, opacity: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, opacity])
    }

    /// Whether white shows better on it than black does.
    pub fn is_dark(self) -> bool {
        let [red, green, blue, _] = self.0.map(f32::from);
        0.3 * red + 0.59 * green + 0.11 * blue < 118.0
    }

    /// This colour seen through `top`.
    pub fn under(self, top: Self) -> Self {
        let opacity = u16::from(top.0[3]);
        let mix = |i: usize| {
            ((u16::from(top.0[i]) * opacity + u16::from(self.0[i]) * (255 - opacity)) / 255) as u8
        };
        Self([mix(0), mix(1), mix(2), self.0[3]])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn right(&self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(&self) -> f32 {
        self.top + self.height
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..=self.right()).contains(&x) && (self.top..=self.bottom()).contains(&y)
    }

    pub fn centre(&self) -> Point {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }
}

/// How lines are drawn. Their ends and joins are round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The length of each dash and each gap.
    pub dash: Option<f32>,
}

impl Pen {
    pub const fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: None }
    }
}

/// The part of a line of text that lies on its point.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub colour: Colour,
    pub bold: bool,
    /// Degrees clockwise. At -90, text reads from bottom to top.
    pub angle: f32,
    /// Whether a white outline sets it off from a map.
    pub has_halo: bool,
}

impl TextStyle {
    const HALO: Pen = Pen::new(Colour::WHITE.with_opacity(235), 3.0);

    pub const fn new(size: f32, colour: Colour) -> Self {
        Self { size, colour, bold: false, angle: 0.0, has_halo: false }
    }

    /// The room that `text` needs. A viewer may draw an SVG in a wider font than ours, so this errs on the wide side.
    pub fn width(&self, text: &str) -> f32 {
        metrics::width(text) * self.size * if self.bold { 1.14 } else { 1.07 }
    }

    /// From the middle of a digit down to its baseline.
    fn baseline_drop(&self) -> f32 {
        0.355 * self.size
    }
}

/// Pixels, row by row, each an index into the palette.
pub(crate) struct Image {
    pub columns: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<Colour>,
}

impl Image {
    pub fn rows(&self) -> usize {
        self.pixels.len() / self.columns
    }
}

enum Shape {
    Box { rect: Rect, radius: f32, fill: Option<Colour>, pen: Option<Pen> },
    Polygon { corners: Vec<Point>, fill: Colour, pen: Option<Pen> },
    Lines { lines: Vec<Vec<Point>>, pen: Pen },
    Text { text: String, at: Point, anchor: Anchor, style: TextStyle },
    Image { image: Image, rect: Rect },
}

/// A white page. Later shapes cover earlier ones.
#[derive(Default)]
pub(crate) struct Drawing {
    pub title: String,
    pub width: f32,
    pub height: f32,
    /// Whether a hillshade lies over some of it.
    pub is_shaded: bool,
    shapes: Vec<Shape>,
}

impl Drawing {
    /// A rectangle whose corners are rounded to `radius`.
    pub fn rect(&mut self, rect: Rect, radius: f32, fill: Option<Colour>, pen: Option<Pen>) {
        self.shapes.push(Shape::Box { rect, radius, fill, pen });
    }

    pub fn disc(&mut self, centre: Point, diameter: f32, fill: Colour, pen: Option<Pen>) {
        self.rect(Rect::around(centre, diameter, diameter), diameter / 2.0, Some(fill), pen);
    }

    pub fn polygon(&mut self, corners: Vec<Point>, fill: Colour, pen: Option<Pen>) {
        self.shapes.push(Shape::Polygon { corners, fill, pen });
    }

    pub fn lines(&mut self, lines: Vec<Vec<Point>>, pen: Pen) {
        self.shapes.push(Shape::Lines { lines, pen });
    }

    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.lines(vec![vec![from, to]], pen);
    }

    /// One line of text, centred vertically on `at`.
    pub fn text(&mut self, text: &str, at: Point, anchor: Anchor, style: TextStyle) {
        self.shapes.push(Shape::Text { text: text.into(), at, anchor, style });
    }

    /// Lays the shapes of `top` over these.
    pub fn cover(&mut self, top: Self) {
        self.shapes.extend(top.shapes);
    }

    /// Stretches `image` over `rect`, keeping its pixels sharp.
    pub fn image(&mut self, image: Image, rect: Rect) {
        self.shapes.push(Shape::Image { image, rect });
    }
}
