//! Enums, statics, and small structs that travel by value through calls.

use core::cell::{Cell, OnceCell, RefCell};
use core::hint::black_box;
use core::mem;

use crate::digest::bits;
use crate::inputs::{bytes, integer, mix, numbers, single};

#[derive(Clone, Copy, Hash, PartialEq, PartialOrd)]
enum Shape {
    Point,
    Circle(u8),
    Box { width: i16, height: u64 },
    Label(char, bool),
}

#[derive(Clone, Copy, Hash)]
struct Rgb(u8, u8, u8);

#[derive(Clone, Copy, Hash)]
#[repr(C, packed)]
struct Packed(u8, u64, i16);

#[derive(Clone, Copy, Hash)]
#[repr(align(64))]
struct Aligned(u8, u32);

struct Node(u32, Option<&'static Node>);

static LIST: Node = Node(3, Some(&Node(5, Some(&Node(8, None)))));
static NAMES: [(&str, i8); 3] = [("zero", 0), ("minus one", -1), ("größte", i8::MAX)];
static WIDE: [u128; 2] = [u128::MAX / 3, 1 << 100];

fn shape(x: u32) -> Shape {
    match mix(x, 1) % 4 {
        0 => Shape::Point,
        1 => Shape::Circle(x as u8),
        2 => Shape::Box { width: -(x as i16), height: mix(x, 2) },
        _ => Shape::Label(char::from(x as u8), x > 500),
    }
}

/// Passes a value into a real call, and back out.
#[inline(never)]
fn either<T>(first: bool, a: T, b: T) -> T {
    if black_box(first) { a } else { b }
}

/// Sends one of two values, made from different inputs, through [`either`].
fn travel<T>(x: u32, make: impl Fn(u32) -> T) -> T {
    either(x & 1 == 0, make(x), make(x + 1000))
}

group! {
    data;

    fn three_bytes(x) { travel(x, |x| Rgb(x as u8, x as u8 ^ 1, (x >> 2) as u8)) }
    fn five_bytes(x) { travel(x, bytes::<5>) }
    fn seven_bytes(x) { travel(x, bytes::<7>) }
    fn eleven_bytes(x) { travel(x, bytes::<11>) }
    fn fifteen_bytes(x) { travel(x, bytes::<15>) }
    fn three_halves(x) { travel(x, |x| numbers::<3>(x, 65536).map(|half| half as i16)) }
    fn three_floats(x) { travel(x, |x| [single(x, 1), single(x, 2), single(x, 3)]).map(bits) }
    fn signed_byte(x) { i64::from(travel(x, |x| x as i8)) }
    fn flag_and_byte(x) { travel(x, |x| (x % 3 == 1, x as i8)) }
    fn byte_and_wide(x) { travel(x, |x| (x as u8, integer(x, 1, 128))) }
    fn packed(x) { travel(x, |x| Packed(x as u8, mix(x, 1), -(x as i16))) }
    fn over_aligned(x) { travel(x, |x| Aligned(x as u8, x)) }
    fn nothing(x) { (travel(x, |_| ()), travel(x, |_| [0u64; 0]), x) }
    fn enum_with_fields(x) { travel(x, shape) }
    fn compare_enums(x) { (shape(x) == shape(x / 2), shape(x).partial_cmp(&shape(x + 1))) }
    fn niches(x) { travel(x, |x| (x % 3 > 0).then(|| (x % 5 > 0).then_some(x % 7 > 3))) }
    fn results(x) { travel(x, |x| u8::try_from(x).map_err(|_| shape(x))) }
    fn question_mark(x) { travel(x, |x| Some(x.checked_sub(100)?.checked_mul(9_000_000)? / 7)) }
    fn dense_match(x) {
        match x % 12 {
            0 => mix(x, 1),
            1 | 7 => 17,
            2 => mix(x, 2) >> 3,
            3..=5 => u64::from(x) * 5,
            6 => 99,
            8 => !mix(x, 3),
            _ => 0,
        }
    }
    fn lookup_match(x) { match x % 7 { 0 => -3i8, 1 => 40, 2 => -128, 3 => 7, 4 => 1, _ => 0 } }
    fn static_tables(x) { (NAMES[x as usize % 3], WIDE[x as usize % 2]) }
    fn static_list(x) { core::iter::successors(Some(black_box(&LIST)), |node| node.1).nth(x as usize % 4).map(|node| node.0) }
    fn swap_and_take(x) {
        let (mut a, mut b) = (Some(shape(x)), Some(shape(x + 1)));
        mem::swap(black_box(&mut a), &mut b);
        (a.take(), a, b.replace(Shape::Point), b)
    }
    fn cells(x) {
        let (cell, shared, once) = (Cell::new(x), RefCell::new(x), OnceCell::new());
        let borrowed = (x & 1 == 0).then(|| shared.borrow());
        cell.set(black_box(&cell).get() + *once.get_or_init(|| x / 3));
        (cell.get(), black_box(&shared).try_borrow_mut().is_ok(), borrowed.is_some(), once.set(1))
    }
}
