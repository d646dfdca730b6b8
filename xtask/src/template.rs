//! Fills in the files under `xtask/templates`.

/// `template` with each `{{name}}` replaced. It takes one pass, so a value is never read as a name.
pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    // Git may have checked it out with CRLF.
    let template = template.replace("\r\n", "\n");
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("a template closes its braces");
        let (_, value) = values.iter().find(|(known, _)| *known == name).expect("it has a value");
        text.extend([*value, rest]);
    }
    text
}
