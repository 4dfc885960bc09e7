//! Excel workbooks.

use crate::*;

/// A workbook of sheets, each written as `A1=5 B1=word`.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let (mut members, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, content)) in sheets.iter().enumerate() {
        let cell = |(place, value): (&str, &str)| match value.parse::<f64>() {
            Ok(_) => format!(r#"<row><c r="{place}"><v>{value}</v></c></row>"#),
            Err(_) if value.starts_with('=') => {
                format!(r#"<row><c r="{place}"><f>{}</f><v/></c></row>"#, &value[1..])
            }
            Err(_) if value.starts_with('#') => {
                format!(r#"<row><c r="{place}" t="e"><v>{value}</v></c></row>"#)
            }
            Err(_) => {
                format!(r#"<row><c r="{place}" t="inlineStr"><is><t>{value}</t></is></c></row>"#)
            }
        };
        let cells: String =
            content.split(' ').filter_map(|cell| cell.split_once('=')).map(cell).collect();
        members.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"),
        ));
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
    }
    members.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{listed}</sheets></workbook>"#),
    ));
    members.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    members.push((
        "_rels/.rels".into(),
        format!("<Relationships>{}</Relationships>", link(0, "officeDocument", "xl/workbook.xml")),
    ));
    zip(&members)
}

#[test]
fn a_table_may_start_anywhere_under_a_title() {
    for sheet in [
        "A1=1.125 B1=2 B2=4",
        "C5=1.125 D5=2 C6=#N/A D6=4",
        "A1=Heights C3=west D3=east C4=1.125 D4=2 C5=#N/A D5=4",
        "C2=west D2=east B3=north C3=1.125 D3=2 B4=south D4=4",
    ] {
        assert_eq!(cells(&load(xlsx(&[("Data", sheet)]))), "1.125 2 / # 4", "{sheet}");
    }
}

#[test]
fn sheets_are_chosen_by_name_or_number() {
    let book = xlsx(&[("Notes", "A1=hello"), ("Old", "A1=1"), ("New", "A1=2")]);
    assert_eq!(cells(&load(&book)), "1");
    assert_says(notes(&load(&book)), "--select");
    assert_eq!(cells(&load_with(&book, &select("new"))), "2");
    assert_eq!(cells(&load_with(&book, &select("3"))), "2");
    assert_refused_with(&book, &select("Notes"), "no numbers");
}

#[test]
fn errors_name_the_cell() {
    assert_refused(
        xlsx(&[("S", "Z2=1 AA2=2 Z3=3 AA3=oops")]),
        r#"sheet "S", cell AA3: "oops" is not a number"#,
    );
    assert_refused(xlsx(&[("S", "A1=1 B1=2 A2=#DIV/0! B2=4")]), "cell A2");
    assert_refused(
        xlsx(&[("S", "A1=1 B1==A1*2 A2=3 B2=4")]),
        "cell B1: the formula has no stored result",
    );
    assert_refused(xlsx(&[("S", "A1=1 ZZ1000000=2")]), "as far as ZZ1000000");
}

#[test]
fn a_part_that_unpacks_out_of_all_proportion_is_refused() {
    assert_refused(zip(&[("xl/workbook.xml", vec![b' '; 17 << 20])]), "over the limit");
}

#[test]
fn the_format_settles_whether_a_sheet_holds_points() {
    let book = xlsx(&[("S", "A1=x B1=y C1=z A2=0 B2=0 C2=7 A3=1 B3=0 C3=8")]);
    let read_as = |format: &str| {
        cells(&load_with(&book, &options(|options| options.format = format.parse().ok())))
    };
    assert_says(notes(&load(&book)), "--format xlsx");
    assert_eq!([read_as("xyz"), read_as("xlsx")], ["7 8", "0 0 7 / 1 0 8"]);
}
