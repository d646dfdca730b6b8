//! Closures, function pointers, trait objects, recursion and destructors.

use core::any::Any;
use core::cell::Cell;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use crate::digest::{all, bits};
use crate::inputs::numbers;

trait Area {
    fn area(&self) -> u64;

    fn doubled(&self) -> (u64, bool) {
        (2 * self.area(), true)
    }
}

trait Solid: Area {
    fn grow(&mut self, by: i8, scale: f32) -> [u8; 3];
}

struct Square(u32);
struct Strip(u8, u64);

impl Area for Square {
    fn area(&self) -> u64 {
        u64::from(self.0).pow(2)
    }
}

impl Area for Strip {
    fn area(&self) -> u64 {
        u64::from(self.0) * self.1
    }

    fn doubled(&self) -> (u64, bool) {
        (self.1, false)
    }
}

impl Solid for Square {
    fn grow(&mut self, by: i8, scale: f32) -> [u8; 3] {
        self.0 = self.0.saturating_add_signed(by.into());
        [self.0 as u8, by as u8, scale as u8]
    }
}

/// Appends its digit to a log when it is dropped.
struct Noisy<'a>(u64, &'a Cell<u64>);

impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.1.set(self.1.get() * 10 + self.0);
    }
}

fn fibonacci(n: u32) -> u64 {
    if n < 2 { n.into() } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

/// These two call each other, and each loops a different number of times in each thread.
#[inline(never)]
fn strip_twos(n: u32, steps: u32) -> u64 {
    let shifts = (0..).take_while(|shift| black_box(n >> shift).is_multiple_of(2)).count();
    if steps == 0 { n.into() } else { triple(n >> shifts, steps - 1) * 3 + shifts as u64 }
}

#[inline(never)]
fn triple(n: u32, steps: u32) -> u64 {
    (0..n % 3).map(|extra| u64::from(black_box(extra))).sum::<u64>() + strip_twos(3 * n + 1, steps)
}

fn ackermann(m: u32, n: u32) -> u32 {
    match (m, n) {
        (0, _) => n + 1,
        (_, 0) => ackermann(m - 1, 1),
        _ => ackermann(m - 1, ackermann(m, n - 1)),
    }
}

/// Each level wraps the closure of the one above.
fn nest(depth: u32, outer: &dyn Fn(u32) -> u32) -> u32 {
    if depth == 0 {
        outer(1)
    } else {
        nest(depth - 1, black_box(&|value| outer(value + depth) ^ depth))
    }
}

group! {
    calls;

    fn closure_that_mutates(x) {
        let mut total = 0;
        let mut add = |value| { total += value; total };
        let add: &mut dyn FnMut(u32) -> u32 = black_box(&mut add);
        numbers::<5>(x, 99).map(add)
    }
    fn closure_that_moves(x) {
        let table = numbers::<9>(x, 99);
        black_box(move |index: u32| table[index as usize % 9])(x)
    }
    fn function_pointers(x) {
        let table: [fn(i16, i16) -> i16; 3] = [i16::wrapping_mul, i16::min, |a, b| a ^ b];
        black_box(table)[x as usize % 3](x as i16 - 500, -77)
    }
    fn pointer_with_mixed_arguments(x) {
        type Mixed = fn(bool, f64, i128, (u8, u16)) -> (f32, i8);
        let function: Mixed =
            |flag, real, wide, (a, b)| (real as f32 + f32::from(b), (wide >> 90) as i8 ^ a as i8 ^ i8::from(flag));
        let (real, byte) = black_box(function)(x > 9, x.into(), -i128::from(x) << 90, (7, 9));
        (bits(real), byte)
    }
    fn constructor_as_pointer(x) { black_box::<fn(u32) -> Option<u32>>(Some)(x) }
    fn trait_object(x) {
        let (square, strip) = (Square(x), Strip(x as u8, 1 << 40));
        let shape: &dyn Area = black_box(if x & 1 == 0 { &square } else { &strip });
        (shape.area(), shape.doubled(), size_of_val(shape))
    }
    fn upcast(x) {
        let mut square = Square(x);
        let solid: &mut dyn Solid = black_box(&mut square);
        let grown = solid.grow(x as i8, x as f32 / 3.0);
        (grown, (solid as &dyn Area).area())
    }
    fn downcast(x) {
        let byte = x as u8;
        let any: &dyn Any = black_box(if x & 1 == 0 { &x } else { &byte });
        (any.downcast_ref::<u32>().copied(), any.is::<u8>())
    }
    fn iterator_object(x) {
        let (mut up, mut down) = (0..x % 9, (0..x % 7).rev());
        all(black_box::<&mut dyn Iterator<Item = u32>>(if x & 1 == 0 { &mut up } else { &mut down }))
    }
    fn branching_recursion(x) { fibonacci(x % 12) }
    fn mutual_recursion(x) { strip_twos(x + 1, x % 9) }
    fn nested_recursion(x) { ackermann(x % 3, x % 11) }
    fn recursion_through_closures(x) { nest(x % 20, &|value| value * x) }
    fn drop_order(x) {
        let log = Cell::new(0);
        {
            let first = Noisy(1, &log);
            let _rest = black_box([Noisy(2, &log), Noisy(3, &log)]);
            if x & 1 == 0 {
                drop(first);
            }
        }
        log.get()
    }
    fn future(x) {
        let mut waits = x % 5;
        let countdown = core::future::poll_fn(|_| {
            waits = waits.wrapping_sub(1);
            if waits == u32::MAX { Poll::Ready(x) } else { Poll::Pending }
        });
        let mut task = pin!(async { countdown.await * 3 });
        let mut context = Context::from_waker(Waker::noop());
        (1..9).find_map(|polls| match task.as_mut().poll(&mut context) {
            Poll::Ready(value) => Some((polls, value)),
            Poll::Pending => None,
        })
    }
}
