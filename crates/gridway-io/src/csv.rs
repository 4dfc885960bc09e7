//! What the CSV that we write has in common: its columns, and the one filter for its text.

use std::borrow::Cow;

/// Goes before the name of a coordinate that another column has too, such as `depth`.
pub(crate) const APART: &str = "at_";

/// The columns of a cell's indices.
pub(crate) fn index_names(axes: usize) -> &'static [&'static str] {
    &["layer", "row", "col"][3 - axes..]
}

/// Text that we did not write, as one field on one line that a spreadsheet will not run as a formula.
pub(crate) fn csv_text(text: &str) -> Cow<'_, str> {
    let mut field = Cow::Borrowed(text);
    if text.contains(is_unseen) {
        field = text.replace(is_unseen, " ").trim().to_owned().into();
    }
    // Spreadsheets skip leading spaces, and East Asian ones take the full-width signs too.
    if field.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        field = format!("'{field}").into();
    }
    if field.contains([',', ';', '"']) {
        field = format!("\"{}\"", field.replace('"', "\"\"")).into();
    }
    field
}

/// Control characters, line breaks, and the marks that hide or reorder text.
fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

#[test]
fn text_is_one_field_and_no_formula() {
    assert_eq!(csv_text("\x01=1+1"), "'=1+1");
    assert_eq!(csv_text("Seoul, \"north\"\nside"), r#""Seoul, ""north"" side""#);
}
