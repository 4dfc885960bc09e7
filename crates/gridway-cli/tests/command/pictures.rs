//! What pictures show, read back from their SVG and their pixels.

use std::fs;
use std::io::Cursor;

use crate::coordinates::SURFACE;
use crate::sandbox::{Sandbox, array, noise, text};

const ROUTE_COLOUR: &str = "#e0321b";

struct Svg {
    /// Each piece of text with its position.
    texts: Vec<(String, f64, f64)>,
    /// The pieces of the first line in the route's colour.
    track: Vec<Vec<(f64, f64)>>,
    images: usize,
}

impl Svg {
    /// Draws `line` on `input` in both formats, and reads the SVG.
    fn of(line: &str, input: impl AsRef<[u8]>) -> Self {
        let sandbox = Sandbox::new();
        sandbox.feed(&format!("{line} -o picture.svg -o picture.png"), input).done();
        Self::read(&sandbox.text("picture.svg"))
    }

    fn read(source: &str) -> Self {
        let document = roxmltree::Document::parse(source).unwrap();
        let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
        let drawn = named("path")
            .chain(named("rect"))
            .chain(named("text"))
            .flat_map(|node| node.attributes());
        assert!(
            drawn
                .into_iter()
                .all(|part| !part.value().contains("NaN") && !part.value().contains("inf"))
        );
        let number = |text: &str| text.parse::<f64>().unwrap();
        let point = |pair: &str| pair.split_once(',').map(|(x, y)| (number(x), number(y))).unwrap();
        let track = named("path").find(|path| path.attribute("stroke") == Some(ROUTE_COLOUR));
        let pieces = track.map_or("", |path| path.attribute("d").unwrap()).split('M').skip(1);
        let placed = |node: roxmltree::Node| {
            let [x, y] = ["x", "y"].map(|name| number(node.attribute(name).unwrap()));
            (node.text().unwrap().to_owned(), x, y)
        };
        Self {
            texts: named("text").map(placed).collect(),
            track: pieces.map(|piece| piece.split(' ').map(point).collect()).collect(),
            images: named("image").count(),
        }
    }

    #[track_caller]
    fn at(&self, wanted: &str) -> (f64, f64) {
        let found = self.texts.iter().find(|(text, ..)| text == wanted);
        found
            .map(|&(_, x, y)| (x, y))
            .unwrap_or_else(|| panic!("no {wanted:?} in {:?}", self.texts))
    }
}

#[test]
fn a_small_grid_shows_its_numbers_in_place() {
    let svg = Svg::of("path minimax", text("101 104 / 103 nan / 108 102"));
    let (first, beside, below) = (svg.at("101"), svg.at("104"), svg.at("103"));
    assert!(beside.0 > first.0 && beside.1 == first.1 && below.0 == first.0 && below.1 > first.1);
    assert!(
        svg.at("highest: 108").1 > svg.at("108").1
            && svg.at("wall").1 < svg.at("distance along the route").1
    );
    assert_eq!(svg.images, 0);
}

#[test]
fn a_triangle_is_drawn_as_a_triangle() {
    let svg = Svg::of("path max-sum --size-line no", text("71 / 32 83 / 84 15 26"));
    assert_eq!(svg.at("71").0, svg.at("15").0);
    assert_eq!(svg.at("71").0, svg.at("32").0.midpoint(svg.at("83").0));
    assert!(svg.texts.iter().all(|(text, ..)| text != "wall"));
}

#[test]
fn a_field_tells_walls_from_unreached_cells() {
    let svg = Svg::of("field min-sum", text("100 200 nan 5"));
    assert!(svg.at("100").0 < svg.at("300").0 && svg.at("wall").0 < svg.at("unreached").0);
}

#[test]
fn coordinates_name_the_axes_and_rise_upwards() {
    let svg = Svg::of("path minimax", SURFACE);
    assert!(svg.at("psi").0 < svg.at("phi").0);
    assert!(svg.at("8").1 < svg.at("9").1, "psi = 1 lies above psi = 0");
}

#[test]
fn a_wrapped_route_is_not_drawn_across_the_map() {
    let svg = Svg::of(
        "path min-sum --wrap cols --start 5,2 --end 5,97",
        array("|u1", "10, 100", [1; 1000]),
    );
    let [out, back] = &svg.track[..] else { panic!("{:?}", svg.track) };
    let width = |piece: &[(f64, f64)]| (piece[0].0 - piece[piece.len() - 1].0).abs();
    assert!(width(out) < 20.0 && width(back) < 20.0 && back[0].0 - out[0].0 > 600.0);
}

#[test]
fn a_short_route_on_a_large_map_is_shown_in_detail() {
    let svg = Svg::of("path min-sum --start 590,300 --end 599,310", noise(600));
    let (first, last) = (svg.track[0][0], svg.track[0][svg.track[0].len() - 1]);
    assert!(last.0 - first.0 > 50.0 && svg.at("detail around the route").1 < first.1);
    assert!((svg.at("300").0 - first.0).abs() < 0.1 && (svg.at("590").1 - first.1).abs() < 5.0);
}

#[test]
fn a_volume_is_projected_along_each_axis() {
    let svg = Svg::of("path maximin", array("|u1", "2, 3, 4", (1..=24).collect::<Vec<u8>>()));
    let [first, second, third] =
        ["layer", "row", "column"].map(|axis| svg.at(&format!("highest value over {axis}")).0);
    assert!(first < second && second < third);
}

#[test]
fn odd_grids_give_sound_pictures() {
    let extremes = format!("{:e} {:e} 5e-324", f64::MIN, f64::MAX);
    let grids = [
        "5".into(),
        "7 7 7 / 7 7 7".into(),
        "1 ".repeat(500),
        "1 /".repeat(500),
        format!("{extremes} ").repeat(20),
        extremes,
    ];
    for rows in grids {
        for command in ["path", "field"] {
            let svg = Svg::of(&format!("{command} minimax --size-line no"), text(&rows));
            assert!(svg.texts[0].0.starts_with("minimax"), "{rows}");
        }
    }
    assert!(Svg::of("field minimax --limit 0", noise(50)).at("unreached").0 > 0.0);
}

#[test]
fn a_route_that_fills_the_map_keeps_the_file_small() {
    let is_corridor =
        |row: usize, col: usize| row.is_multiple_of(2) || col == if row % 4 == 1 { 400 } else { 0 };
    let cells: Vec<_> = (0..401 * 401)
        .map(|index| if is_corridor(index / 401, index % 401) { 1 } else { 9 })
        .collect();
    let sandbox = Sandbox::with("maze.npy", array("|u1", "401, 401", cells));
    assert!(sandbox.run("path minimax maze.npy -o maze.svg").done().contains("steps    80800\n"));
    assert!(sandbox.text("maze.svg").len() < 200_000);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let name = "<script>&\u{1}.txt";
    let sandbox = Sandbox::with(name, "1 2 3\n");
    sandbox.run(&format!("path minimax {name} -o picture.svg")).done();
    assert!(
        Svg::read(&sandbox.text("picture.svg")).texts[1].0.starts_with("<script>&\u{fffd}.txt")
    );
}

#[test]
fn a_heat_map_colours_low_and_high_cells_where_they_lie() {
    let cells: Vec<u8> =
        (0..100 * 100).map(|index| if index % 100 < 50 { 1 } else { 200 }).collect();
    let sandbox = Sandbox::with("step.npy", array("|u1", "100, 100", cells));
    sandbox.run("field minimax step.npy -o step.png").done();
    let mut reader = png::Decoder::new(Cursor::new(fs::read(sandbox.path("step.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let (middle_row, _) =
        pixels[frame.height as usize / 2 * frame.line_size..][..frame.line_size].as_chunks::<3>();
    let at = |percent: usize| middle_row[middle_row.len() * percent / 100];
    assert_eq!(
        [at(25), at(75)],
        [[0x44, 0x01, 0x54], [0xfd, 0xe7, 0x25]],
        "the two ends of viridis"
    );
}
