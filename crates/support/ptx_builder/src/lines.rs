//! Points each instruction at a line of the kernel's own source.
//!
//! LLVM's `.loc` names the innermost inlined function, so every load would be a line of `core::ptr`.
//! In verbose assembly a comment beside it has the callers too:
//! `.loc 5 1717 9 // ptr/mod.rs:1717:9 @[ view.rs:69:18 @[ lib.rs:17:23 ] ]`.

use std::path::Path;

/// Folders whose functions count as part of the line that calls them.
const LIBRARIES: [&str; 3] = ["/simt/src/", "/library/core/src/", "/library/alloc/src/"];

struct Place<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

/// `ptx` with new `.loc` and `.file` directives. Relative paths in it start from `workspace`.
pub(crate) fn attribute_to_callers(ptx: &str, workspace: &Path) -> String {
    let mut text = String::new();
    let mut files = Vec::new();
    for line in ptx.lines() {
        match line.split_whitespace().next() {
            Some(".loc") => {
                let Some(Place { file, line, column }) = own_place(line) else { continue };
                let index = files.iter().position(|known| *known == file).unwrap_or_else(|| {
                    files.push(file);
                    files.len() - 1
                });
                text += &format!("\t.loc\t{} {line} {column}\n", index + 1);
            }
            // The only section is an empty one of DWARF's.
            Some(".file" | ".section") => {}
            _ => text.extend([line, "\n"]),
        }
    }
    for (number, file) in (1..).zip(files) {
        text += &format!("\t.file\t{number} \"{}\"\n", escaped(&workspace.join(file)));
    }
    text
}

/// Whether `ptx` has line information.
pub(crate) fn are_in(ptx: &str) -> bool {
    ptx.contains("\n\t.loc\t")
}

/// The `file:line` that the line of `ptx` with this index was compiled from.
pub(crate) fn source_of(ptx: &str, index: usize) -> Option<String> {
    let before = ptx.lines().take(index);
    let directive = before.filter_map(|line| line.strip_prefix("\t.loc\t")).last()?;
    let [file, line, _column] = directive.split(' ').collect::<Vec<_>>()[..] else { return None };
    let name = ptx.lines().find_map(|line| line.strip_prefix(&format!("\t.file\t{file} ")))?;
    Some(format!("{}:{line}", name.trim_matches('"')))
}

/// The innermost place outside the libraries, or else the outermost. Line 0 is no place.
fn own_place(directive: &str) -> Option<Place<'_>> {
    let (_, comment) = directive.split_once("// ")?;
    let places = comment.trim_end_matches([' ', ']']).split(" @[ ").filter_map(|place| {
        let (rest, last) = place.rsplit_once(':')?;
        let last = last.parse().ok()?;
        // LLVM may leave out a column of 0.
        let line = rest.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
        Some(match line {
            Some((file, line)) => Place { file, line, column: last },
            None => Place { file: rest, line: last, column: 0 },
        })
    });
    let mut outermost = None;
    for place in places.filter(|place| place.line > 0) {
        let file = place.file.replace('\\', "/");
        if !LIBRARIES.iter().any(|library| file.contains(library)) {
            return Some(place);
        }
        outermost = Some(place);
    }
    outermost
}

/// PTX is ASCII, and its strings have C's escapes.
fn escaped(path: &Path) -> String {
    let escape = |byte: &u8| match byte {
        // `ptxas` does not decode escapes in a file's name, and Windows takes either separator.
        b'\\' if cfg!(windows) => "/".to_owned(),
        b' '..=b'~' if !br#""\"#.contains(byte) => char::from(*byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    path.as_os_str().as_encoded_bytes().iter().map(escape).collect()
}

#[test]
#[cfg(unix)]
fn a_librarys_line_becomes_its_callers() {
    let raw = "\
\t.loc\t3 17 9 // /r/library/core/src/ptr.rs:17:9 @[ k/simt/src/view.rs:6:1 @[ k/a b.rs:7:2 @[ k/lib.rs:9:1 ] ] ]
\tld;
\t.loc\t2 0 4 // k/simt/src/view.rs:0:4
\t.loc\t3 23 2 // /r/library/core/src/panic.rs:23:2 @[ k/simt/src/failure.rs:56 ]
\t.loc\t1 8 3 // k/a b.rs:8:3
\t.section\t.debug_macinfo\t{\t}
\t.file\t3 \"/r/library/core/src/ptr.rs\"";
    let expected = "\
\t.loc\t1 7 2
\tld;
\t.loc\t2 56 0
\t.loc\t1 8 3
\t.file\t1 \"/zo\\303\\253/k/a b.rs\"
\t.file\t2 \"/zo\\303\\253/k/simt/src/failure.rs\"
";
    assert_eq!(attribute_to_callers(raw, Path::new("/zoë")), expected);
}
