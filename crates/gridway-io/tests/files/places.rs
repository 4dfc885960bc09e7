//! Files of places, as people save them and as they get them wrong.

use gridway::Place;
use gridway_io::geo::{self, Globe, MOST_SITES, MOST_VERTICES};
use gridway_io::{Error, Input, Note, PlaceOptions, PlaceReader, Purpose, Site};
use gridway_io::{read_places, settle_places};

use crate::*;

/// Cells of a degree, from longitude 120 to 125 and latitude 34 to 38, with a wall at 1,1.
const MAP: &str = "ncols 5\nnrows 4\nxllcorner 120\nyllcorner 34\ncellsize 1\nnodata_value 0\n\
                   1 1 1 1 1\n1 0 1 1 1\n1 1 1 1 1\n1 1 1 1 1";

fn map() -> Dataset {
    load_with(MAP, &options(|options| options.crs = Some("4326".into())))
}

fn read(bytes: impl Into<Vec<u8>>, name: &str) -> Result<Vec<Site>, Error> {
    read_places(bytes.into(), name, &map(), Purpose::Visit, &mut Vec::new())
}

fn feature(name: &str, kind: &str, coordinates: &str) -> String {
    format!(
        r#"{{"type":"Feature","properties":{{"name":"{name}"}},"geometry":{{"type":"{kind}","coordinates":{coordinates}}}}}"#
    )
}

fn collection(features: &[String]) -> String {
    format!(r#"{{"type":"FeatureCollection","features":[{}]}}"#, features.join(","))
}

#[test]
fn ordinary_spellings_give_the_same_points() {
    let plain = "name,lon,lat\nOld Mill,120.5,37.5\nFord,123.25,34.5\n";
    let wide = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let korean = plain.replace("name,lon,lat", "이름,경도,위도");
    let texts = [
        plain,
        "\u{feff}Clinics, 2024\r\n\r\nLatitude;Longitude;Name;beds\r\n37,5;120,5;Old Mill;4\r\n;;;\r\n34,5;123,25;Ford;\r\n",
        "\"id\",\"LAT (°)\",\"lng\",\"label\"\n1,\"37.5\",\"120.5\",\"Old\nMill\"\n2,34.5,123.25,Ford",
        "x\ty\tname\n120.5\t37.5\tOld Mill\n123.25\t34.5\tFord",
        "# lon lat name\n120.5 37.5 Old Mill\n1.2325e2 34.5 Ford",
        "name,lon,lat\nOld Mill,120.5 E,N37.5\nFord,123.25°,34.5°n",
        "name,lon,lat\nOld Mill,120°30'00\"E,37°30'00\"N\nFord,\"123°15'0.5\"\"E\",34° 30′ N",
        "row,col,name\n0,0,Old Mill\n-1,3,Ford",
        "id, lon, lat, \"clinic, name\"\n,deg,deg,\n7, 120.5, 37.5, \"Old Mill\"\n# 8,1,2,Gone\n9, 123.250, 34.5, Ford",
        "WKT,name\n\"POINT (120.5 37.5)\",Old Mill\n\"MULTIPOINT Z ((123.25 34.5 8))\",Ford",
        "<kml><Folder><name>A</name><Placemark><name>Old Mill</name><Point><coordinates> 120.5, 37.5,0 </coordinates></Point></Placemark></Folder>\
         <Placemark><name><![CDATA[Ford]]></name><Point><coordinates>123.25,34.5</coordinates></Point></Placemark></kml>",
        "<?xml version='1.0'?><gpx><wpt lat='37.5' lon='120.5'><name>Old Mill</name></wpt><wpt lon='123.25' lat='34.5'><name>Ford</name></wpt></gpx>",
    ];
    let points = [("Old Mill", "[120.5,37.5]"), ("Ford", "[123.25,34.5,80]")];
    let json = collection(&points.map(|(name, at)| feature(name, "Point", at)));
    let packed = [plain, &json].map(|text| containers::gzip(text.as_bytes()));
    let others = [wide, encoding_rs::EUC_KR.encode(&korean).0.into_owned(), json.into()];
    for bytes in texts.map(Vec::from).into_iter().chain(others).chain(packed) {
        let shown = String::from_utf8_lossy(&bytes).into_owned();
        let sites = read(bytes, "sites").unwrap_or_else(|error| panic!("{shown}: {error}"));
        let found: Vec<_> = sites.iter().map(|site| (site.name(), site.place().clone())).collect();
        let expected = [(Some("Old Mill"), [0, 0].into()), (Some("Ford"), [3, 3].into())];
        assert_eq!(found, expected, "{shown}");
    }
}

#[test]
fn a_name_keeps_the_joiners_that_spell_it() {
    let name = "خرم\u{200c}آباد";
    let sites = read(format!("name,lon,lat\n{name},121\u{200d},35"), "in").unwrap();
    assert_eq!(sites[0].name(), Some(name));
}

#[test]
fn a_refusal_names_the_file_and_the_row_or_feature() {
    let after_a_point = |kind, coordinates| {
        collection(&[feature("A", "Point", "[121,35]"), feature("B", kind, coordinates)])
    };
    for (text, parts) in [
        ("name,lon,lat\nA,121,35\nB,10,35".into(), [r#"in, line 3 ("B")"#, "outside the grid"]),
        ("lon,lat\n35,121".into(), ["in, line 2", "swapped"]),
        ("lon,lat\n400000,4000000".into(), ["in, line 2", "not degrees"]),
        ("lon,lat\n121,35\n121,".into(), ["in, line 3", "no coordinates"]),
        ("lon,lat\n121°75'E,35.5".into(), ["in, line 2", "decimal degrees"]),
        ("name,lon,lat\nA,35 N,121 E".into(), ["in, line 2", "with E or W"]),
        ("lon,lat\n-121 E,35".into(), ["in, line 2", "with E or W"]),
        ("lon,lat\n121°30'W,S35 15 36".into(), ["in, line 2", "-121.5,-35.26 is outside"]),
        ("name,lon,lat\n#Ford,121,35\nA,121,35".into(), ["in, line 2", "a comment or a row"]),
        ("WKT\nLINESTRING (121 35; 122 36)".into(), ["in, line 2", "is wrong at"]),
        ("lon,lat\n121,5,35,5".into(), ["in, line 2", "4 fields"]),
        ("row,col\n0.5,1".into(), ["in, line 2", "whole number"]),
        ("121.5,35.5\n122.5,35.5".into(), ["in has the shape", "a header such as lon,lat"]),
        ("lon,lat\n".into(), ["in is empty", "no places"]),
        ("0 0 0 0 0\n".repeat(4), ["in: ", "place is empty"]),
        (collection(&[]), ["in is empty", "no places"]),
        (after_a_point("Polygon", "[]"), [r#"in, feature 1 ("B")"#, "empty"]),
        (after_a_point("Polygon", "[[1,2]]"), ["in, feature 1", "not nested"]),
        (after_a_point("LineString", "[[1,2],[3,4]]"), ["in, feature 1", "outside the grid"]),
        (after_a_point("LineString", "[[35,121],[36,122]]"), ["in, feature 1", "swapped"]),
        (after_a_point("Point", "[1,2"), ["in is not valid JSON", "line 1"]),
    ] {
        let error = read(text.as_str(), "in").expect_err(&text);
        parts.into_iter().for_each(|part| assert_says(&error, part));
    }
}

#[test]
fn damage_ends_in_places_on_the_grid_or_an_error() {
    let rings = "[[[120.2,34.1],[124.9,34],[123,37.9]],[[122,35],[123,35],[123,36]]]";
    let line = feature("B", "LineString", "[[119,33],[124.5,37],[179,3],[-179,4]]");
    let files = [
        collection(&[feature("A", "Polygon", rings), line]),
        "Sites\nname;lon;lat\n\"a\nb\";120,5;35\n# c;1;2\nd;124;37,5".into(),
        "# row col name\n0 0 a b\n-1 3 c".into(),
        "WKT,id\n\"GEOMETRYCOLLECTION (POINT (121 35),POLYGON ((120 34,124 34,123 37)))\",1".into(),
    ];
    let (map, mut accepted) = (map(), 0);
    for file in files.iter().flat_map(|file| damage::copies(file.as_bytes(), 400)) {
        let notes = &mut Vec::new();
        for mut site in read_places(file, "in", &map, Purpose::Avoid, notes).unwrap_or_default() {
            if let Err(error) = site.settle(&map.grid().unwrap(), None, notes) {
                assert_says(error, "wall");
            }
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} places got past the parsers");
}

#[test]
fn longitudes_need_a_reference_system() {
    for text in ["lon,lat\n121,35".into(), feature("A", "Point", "[121,35]")] {
        let sites = read_places(text.into(), "in", &load(MAP), Purpose::Visit, &mut Vec::new());
        assert_says(sites.unwrap_err(), "names no reference system; name it, as in --crs");
    }
}

#[test]
fn other_formats_of_shapes_are_named_with_a_command_that_is_safe_to_paste() {
    for (bytes, name, format, argument) in [
        (&b"fgb"[..], "my parks.fgb", "FlatGeobuf", "\"my parks.fgb\""),
        (b"{\"type\":\"Topology\"}", "parks", "TopoJSON", "parks"),
        (b"<gml>", "$(parks).gml", "GML", "FILE"),
    ] {
        let error = read(bytes, name).unwrap_err();
        assert_says(&error, format);
        assert_says(&error, &format!("-t_srs EPSG:4326 converted.geojson {argument}"));
    }
}

#[test]
fn the_numbers_of_places_and_vertices_are_limited() {
    let many = format!(r#"{{"features":[{}null]}}"#, "null,".repeat(MOST_SITES));
    assert_says(read(many, "in").unwrap_err(), &format!("over the limit of {MOST_SITES} rows"));
    let long = format!(r#"{{"coordinates":{}"#, "[1".repeat(MOST_VERTICES + 1));
    assert_says(
        read(long, "in").unwrap_err(),
        &format!("over the limit of {MOST_VERTICES} vertices"),
    );
}

/// The names of the places in some files, or the refusal.
fn names(texts: &[&str], id: Option<&str>, filter: &[&str]) -> Result<String, Error> {
    let mut options = PlaceOptions::default();
    options.id = id.map(Into::into);
    options.filter = filter.iter().map(|text| geo::condition(text)).collect::<Result<_, _>>()?;
    let (map, mut sites) = (map(), Vec::new());
    let mut reader = PlaceReader::new(&map, options);
    for &text in texts {
        let input = Input::from_bytes("in", text.into());
        sites.extend(reader.read(&input, Purpose::Visit, &mut Vec::new())?);
    }
    reader.finish(&mut Vec::new())?;
    Ok(sites.iter().map(|site| site.name().unwrap_or("-")).collect::<Vec<_>>().join(" "))
}

#[test]
fn fields_name_and_filter_places() {
    let table = "hf_id,Type,HF_NAME,beds,lon,lat\n7,post,A,1.0,121,35\n8,clinic,B,2,121,35\n9,hospital,C,1,121,35";
    let point = |fields| {
        format!(
            r#"{{"type":"Feature","id":4,"geometry":{{"coordinates":[121,35],"type":"Point"}},"properties":{fields}}}"#
        )
    };
    let json = &collection(&[r#"{"code":5}"#, r#"{"type":"post","name":"D"}"#, "null"].map(point));
    let plain = "lon,lat,id\n121,35,x";
    for (texts, id, filter, expected) in [
        (&[table, json, plain][..], None, &[][..], "A B C - D - x"),
        (&[table], Some("HF_ID"), &["beds = 1"], "7 9"),
        (&[table], None, &["type=post", "type='clinic'", "beds=2"], "B"),
        (&[table, json, plain], None, &["type=post"], "A D x"),
        (&[json], Some("id"), &[], "4 4 4"),
    ] {
        assert_eq!(names(texts, id, filter).unwrap(), expected);
    }
    for (id, filter, part) in [
        (Some("nom"), &[][..], r#"in has no field "nom"; its fields are "hf_id", "Type","#),
        (None, &["kind=post"], r#"no field "kind""#),
        (None, &["type=Post"], r#"it has "post", "clinic", "hospital""#),
        (None, &["beds>=2"], "write FIELD=VALUE"),
    ] {
        assert_says(names(&[table], id, filter).unwrap_err(), part);
    }
}

#[test]
fn all_unplaced_rows_are_listed_or_left_out() {
    let text = "name,lon,lat\nFar,10,35\nGood,120.5,37.5\nWet,121.5,36.5\nLost,,\nTwin,120.6,37.6";
    let settle = |skips| -> Result<(Vec<Site>, Vec<Note>), Error> {
        let (map, mut notes) = (map(), Vec::new());
        let input = Input::from_bytes("in", text.into());
        let mut sites = PlaceReader::new(&map, PlaceOptions::default()).read(
            &input,
            Purpose::Visit,
            &mut notes,
        )?;
        settle_places(&mut sites, &map.grid()?, None, skips, &|| true, &mut notes)?;
        Ok((sites, notes))
    };
    let error = settle(false).unwrap_err();
    for part in [
        "3 of the 5",
        "--skip-unplaced",
        r#"("Far"): the point"#,
        r#"("Wet"): the cell 1,1"#,
        r#"5 ("Lost")"#,
    ] {
        assert_says(&error, part);
    }
    let (sites, notes) = settle(true).unwrap();
    assert_eq!(sites.iter().map(Site::name).collect::<Vec<_>>(), [Some("Good"), Some("Twin")]);
    assert_says(&notes[0], "left out 3 of 5 places");
    let shared = gridway_io::note_shared_cells(&sites, &[4, 5]).unwrap();
    assert_says(&shared, r#"("Twin") with in, line 3 ("Good") at 0,0"#);
}

/// The flat indices of a place.
fn indices(place: &Place) -> Vec<usize> {
    let Place::Runs(runs) = place else { panic!("{place:?} is not an area") };
    runs.iter().cloned().flatten().collect()
}

#[test]
fn a_grid_marks_one_place_for_each_whole_number() {
    let found = |text: &str| -> Vec<_> {
        let sites =
            read_places(text.into(), "in", &load("1 1 1\n1 1 1"), Purpose::Visit, &mut Vec::new());
        sites
            .unwrap()
            .iter()
            .map(|site| (site.name().unwrap_or("-").to_owned(), indices(site.place())))
            .collect()
    };
    assert_eq!(found("7 0 -2\n7 nan 7"), [("-2".into(), vec![2]), ("7".into(), vec![0, 3, 5])]);
    assert_eq!(found("7 0 0\n7 0 7"), [("-".into(), vec![0, 3, 5])]);
    assert_eq!(found("0.5 0 2\n0 0 1"), [("-".into(), vec![0, 2, 5])]);
}

#[test]
fn a_comparison_is_the_open_cells_that_pass_it() {
    let grid = load("-30 -20 nan\n0 5 -20");
    let compared =
        |text| Site::compared(&grid, text, Purpose::Visit, "it").map(|site| indices(site.place()));
    for (text, cells) in [
        (">-20", &[3, 4][..]),
        ("<= -20", &[0, 1, 5]),
        ("=-2e1", &[1, 5]),
        (">=5", &[4]),
        ("<0", &[0, 1, 5]),
    ] {
        assert_eq!(compared(text).unwrap(), cells, "{text}");
    }
    assert_says(compared(">5").unwrap_err(), "no open cell holds");
    assert_says(compared("=>5").unwrap_err(), "not a comparison");
}

/// Whether a point is inside a ring, by the parity of its crossings.
fn is_inside(ring: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges
        .filter(|(a, b)| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        })
        .count()
        % 2
        == 1
}

#[test]
fn no_route_crosses_a_barrier_however_thin() {
    const SIDE: usize = 9;
    let map = load(format!(
        "ncols {SIDE}\nnrows {SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 1\n{}",
        "1 ".repeat(SIDE * SIDE)
    ));
    let (mut random, mut reached) = (fastrand::Rng::with_seed(26), 0);
    for round in 0..900 {
        // Vertices on the corners, borders and centres of cells are the hard ones.
        let step = [1.0, 0.5, 1e-3][round % 3];
        let mut at = |span: f64| (random.f64() * span / step).round() * step;
        // A path from beyond the bottom to beyond the top. With a far way round, it encloses the left bank.
        let mut path = vec![[2.0 + at(5.0), -1.0]];
        for y in [1.0, 3.0, 6.0] {
            let (last, next) = (path[path.len() - 1], [1.0 + at(7.0), y + at(2.0)]);
            path.extend((at(1.0) > 0.5).then_some([last[0], next[1]]).into_iter().chain([next]));
        }
        path.push([2.0 + at(5.0), 10.0]);
        let width = [0.0, 1e-9, 1e-4, 0.3][round / 3 % 4];
        let back = path.iter().rev().map(|&[x, y]| [x + width, y + width]);
        let geometry = match round / 12 % 3 {
            0 => serde_json::json!({"type": "LineString", "coordinates": path, "crs": null}),
            _ => {
                serde_json::json!({"type": "Polygon", "coordinates": [path.iter().copied().chain(back).collect::<Vec<_>>()], "crs": null})
            }
        };
        let sites =
            read_places(geometry.to_string().into(), "in", &map, Purpose::Avoid, &mut Vec::new())
                .unwrap();
        let grid = map.grid().unwrap().avoid(sites[0].place()).unwrap();
        let bank = [&path[..], &[[-9.0, 10.0], [-9.0, -1.0]]].concat();
        let is_left = |row: usize, col: usize| {
            is_inside(&bank, [col as f64 + 0.5, (SIDE - row) as f64 - 0.5])
        };
        let starts = ndarray::Array2::from_shape_fn((SIDE, SIDE), |(row, col)| is_left(row, col));
        for moves in ["4", "8", "16"] {
            let query =
                Query::new(Objective::LeastCost).moves(moves.parse().unwrap()).corner_cutting(true);
            let field = gridway::field(&grid, &query.start(Place::Mask(starts.clone().into_dyn())))
                .unwrap();
            assert!(
                field
                    .reached()
                    .iter()
                    .zip(&starts)
                    .all(|(&is_reached, &is_left)| is_left || !is_reached),
                "{geometry}"
            );
            reached += (0..SIDE).filter(|&row| grid.get([row, SIDE - 1]).is_some()).count();
        }
    }
    assert!(reached > 10_000, "the far bank was seldom open");
}

#[test]
fn a_barrier_of_whole_cells_takes_no_more_but_closes_its_corners() {
    let avoided = |boxes: &[[u32; 2]], copies: usize| {
        let square = |&[x, y]: &[u32; 2]| {
            feature(
                "",
                "Polygon",
                &format!("[{:?}]", [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]),
            )
        };
        let text = collection(&boxes.repeat(copies).iter().map(square).collect::<Vec<_>>());
        let sites =
            read_places(text.into(), "in", &map(), Purpose::Avoid, &mut Vec::new()).unwrap();
        let mut all: Vec<_> = sites.iter().flat_map(|site| indices(site.place())).collect();
        all.sort_unstable();
        all
    };
    assert_eq!(avoided(&[[122, 36]], 1), [7]);
    assert_eq!(avoided(&[[122, 36], [123, 35]], 1), [7, 8, 13]);
    assert_eq!(avoided(&[[122, 36], [123, 35]], 60), [7, 8, 13]);
}

#[test]
fn places_to_avoid_may_be_off_the_grid() {
    let (text, mut notes) = ("lon,lat\n10,35\n120.5,37.5", Vec::new());
    let sites = read_places(text.into(), "in", &map(), Purpose::Avoid, &mut notes).unwrap();
    assert_eq!(sites.len(), 1);
    assert_says(&notes[0], "skipped 1 of the 2 places");
}

#[test]
fn a_point_on_a_wall_is_snapped_or_refused() {
    let settle = |text: &str, snap| -> Result<(Place, Vec<Note>), Error> {
        let (mut site, mut notes) = (read(text, "in")?.remove(0), Vec::new());
        site.settle(&map().grid()?, snap, &mut notes)?;
        Ok((site.into_place(), notes))
    };
    let point = "name,lon,lat\nWell,121.5,36.5";
    assert_says(settle(point, None).unwrap_err(), r#"line 2 ("Well"): the cell 1,1 is a wall"#);
    assert_says(settle(point, Some(80e3)).unwrap_err(), "raise --snap");
    // A degree is 90 km across here, and 111 km down.
    let (place, notes) = settle(point, Some(100e3)).unwrap();
    assert_eq!(place, [1, 0].into());
    assert_says(&notes[0], "nearest open cell, 1,0");
    let pond = feature("Pond", "Polygon", "[[[121.1,36.1],[121.9,36.1],[121.5,36.9]]]");
    assert_says(settle(&pond, Some(1e6)).unwrap_err(), "only walls");
}

#[test]
fn snapping_can_be_cancelled() {
    let (map, mut notes) = (map(), Vec::new());
    let mut sites = read(format!("lon,lat\n{}", "121.5,36.5\n".repeat(200)), "in").unwrap();
    let asked = std::cell::Cell::new(0);
    let may_go_on = || asked.replace(asked.get() + 1) == 0;
    let grid = map.grid().unwrap();
    let outcome = settle_places(&mut sites, &grid, Some(100e3), false, &may_go_on, &mut notes);
    assert_says(outcome.unwrap_err(), "cancelled");
    assert!((1..200).contains(&notes.len()));
}

#[test]
fn a_track_has_a_waypoint_where_it_enters_a_named_area() {
    let park = feature("<Park> & co", "Polygon", "[[[122,37],[124,37],[124,38],[122,38]]]");
    let (sites, map) = (read(park, "in").unwrap(), map());
    assert_eq!(indices(sites[0].place()), [2, 3]);
    let query = Query::new(Objective::MinSum).end([0, 4]);
    let route = gridway::path(&map.grid().unwrap(), &query).unwrap();
    let (globe, mut out) = (Globe::new(&map, "GPX").unwrap(), Vec::new());
    geo::write_gpx(&mut out, &globe, &route, None, "", &[&sites[0]]).unwrap();
    let waypoint = r#"<wpt lat="37.5" lon="122.5"><name>&lt;Park&gt; &amp; co</name></wpt>"#;
    assert_says(String::from_utf8(out).unwrap(), waypoint);
}
