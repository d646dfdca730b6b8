//! What all calls have in common: their scratch memory, and their refusals.

use cust::prelude::*;
use simt_algorithms::Order;
use simt_host::{ErrorKind, Result, poisoned, scope};

use crate::{Bench, assert_starts_with, upload};

#[test]
fn scratch_memory_grows_in_a_scope_and_is_then_reused() -> Result<()> {
    let bench = Bench::new()?;
    let sort = kernels::sort_bytes(bench.module()?)?;
    let mut short = upload(&[3u8, 1, 2])?;
    let mut long = upload(&[[9u8, 8]; 500].concat())?;
    let mut sort_both = || {
        scope(|scope| {
            sort.in_place(scope, &mut short, Order::Ascending, &bench.stream)?;
            sort.in_place(scope, &mut long, Order::Ascending, &bench.stream)
        })
        .map(|()| sort.scratch_bytes())
    };
    let held = sort_both()?;
    assert!(held > 1000);
    assert_eq!(sort_both()?, held);
    assert_starts_with(&short, &[1, 2, 3]);
    assert_starts_with(&long, &[[8; 500], [9; 500]].concat());
    Ok(())
}

#[test]
fn two_streams_get_scratch_memory_of_their_own_only_while_both_work() -> Result<()> {
    let bench = Bench::new()?;
    let other_stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let scan = kernels::scan_bytes(bench.module()?)?;
    let input = upload(&[1u8, 2, 3])?;
    let mut first = poisoned(3)?;
    let mut second = poisoned(3)?;
    scope(|scope| scan.inclusive(scope, &input, &mut first, &bench.stream))?;
    let for_one = scan.scratch_bytes();
    scope(|scope| scan.inclusive(scope, &input, &mut first, &other_stream))?;
    assert_eq!(scan.scratch_bytes(), for_one);

    scope(|scope| {
        scan.inclusive(scope, &input, &mut first, &bench.stream)?;
        scan.exclusive(scope, &input, &mut second, &other_stream)
    })?;
    assert_eq!(scan.scratch_bytes(), 2 * for_one);
    assert_starts_with(&first, &[1, 3, 6]);
    assert_starts_with(&second, &[0, 1, 3]);
    Ok(())
}

#[test]
fn a_wrong_buffer_is_refused_with_its_name_and_the_fix() -> Result<()> {
    let bench = Bench::new()?;
    let scan = kernels::scan_bytes(bench.module()?)?;
    let mut bytes = upload(&[1u8, 2, 3, 4])?;
    for (input, output, words) in [
        (0..2, 2..3, "`output` has 1 elements, and needs 2"),
        (0..2, 1..3, "cannot work in place\n  fix: give it a buffer of its own"),
    ] {
        let refusal = scope(|scope| {
            let bytes = scope.lend(&mut bytes);
            scan.inclusive(scope, bytes.slice(input), bytes.slice(output), &bench.stream)
        });
        let error = refusal.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_starts_with(&bytes, &[1, 2, 3, 4]);

    let error = kernels::sort_bytes(bench.module()?)?.by_low_bytes(2).err().unwrap();
    assert!(error.to_string().contains("from 1 to 1"), "{error}");
    Ok(())
}
