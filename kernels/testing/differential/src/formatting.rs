//! `core::fmt`, which calls through pointers and has large frames.

use core::fmt;
use core::time::Duration;

use crate::digest::text;
use crate::inputs::{bytes, double, integer, phrase, single};

#[derive(Debug)]
#[allow(dead_code, reason = "only `Debug` reads the fields")]
struct Particle {
    name: &'static str,
    position: (f32, i8),
    charge: Option<Result<u16, char>>,
}

/// Formats itself with one level of `write!` for each unit.
struct Nested(u32);

impl fmt::Display for Nested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => write!(f, "{:.2}", 0.125),
            depth => write!(f, "({})", Self(depth - 1)),
        }
    }
}

fn particle(x: u32) -> Particle {
    let charge = (!x.is_multiple_of(3)).then(|| u16::try_from(x * 99).map_err(|_| '∞'));
    Particle { name: phrase(x, 1), position: (single(x, 1), x as i8), charge }
}

group! {
    formatting;

    fn integers(x) { text(format_args!("{} {:+} {:07}", x as i8, integer(x, 1, 64) as i64, x)) }
    fn wide_integers(x) { text(format_args!("{} {}", integer(x, 1, 128), integer(x, 2, 128) as i128)) }
    fn radixes(x) { text(format_args!("{0:#x} {0:#b} {0:o} {0:e}", integer(x, 1, 32) as u32)) }
    fn padding(x) { text(format_args!("{:*^1$.2$}|", phrase(x, 1), x as usize % 50, x as usize % 20)) }
    fn shortest_floats(x) { text(format_args!("{} {:?} {:e}", single(x, 1), double(x, 1), double(x, 2))) }
    fn rounded_floats(x) { text(format_args!("{:.2$} {:12.2$e}", double(x, 1), single(x, 1), x as usize % 30)) }
    fn debug_option(x) { text(format_args!("{:?} {:02x?}", x.checked_sub(9), bytes::<3>(x))) }
    fn debug_struct(x) { text(format_args!("{:?}", particle(x))) }
    fn pretty_struct(x) { text(format_args!("{:#?}", [particle(x)])) }
    fn duration(x) { text(format_args!("{:.1?}", Duration::from_nanos(u64::from(x).pow(4)))) }
    fn nested(x) { text(format_args!("{}", Nested(x % 12))) }
}
