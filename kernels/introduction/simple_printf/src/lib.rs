//! A kernel that says what each of its threads did.
#![no_std]

use simt::prelude::*;

/// Stores `value` times the thread's number in the grid, and prints it.
#[kernel]
pub fn multiply_and_tell(value: i32, products: ViewMut<i64>) {
    // Blocks and threads are numbered with x running fastest.
    let block = thread::block_idx();
    let inner = thread::thread_idx();
    let size = thread::block_dim();
    let block_number = block.y * thread::grid_dim_x() + block.x;
    let thread_number = (inner.z * size.y + inner.y) * size.x + inner.x;

    let number = block_number * size.x * size.y * size.z + thread_number;
    let product = i64::from(value) * i64::from(number);
    products.set(number, product);

    // The formatting is Rust's own, and runs on the GPU. The line goes into a buffer there, which the
    // driver prints when the host next waits.
    simt::println!("[{block_number}, {thread_number}]  {value} * {number:>2} = {product}");
}
