//! Host threads that share a list of tasks in managed memory, and the GPU.
//!
//! Each task multiplies a matrix and a vector. A thread does a small one itself, and gives a large one
//! to cuBLAS in its own stream. Neither copies anything. The thread first *attaches* the task's memory
//! to whoever will use it, so that other threads' kernels do not stand in the host's way.

use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;

use cuda_libraries::cublas::{Blas, Gemv, Matrix};
use cust::memory::UnifiedBuffer;
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use matrix_trial::{Order, Product};
use simt_host::Attachment;

const SMALLEST: usize = 64;
const LARGEST: usize = 999;

#[derive(clap::Args)]
struct Args {
    /// How many tasks. Their sizes are spread from 64 to 999
    #[arg(long, default_value_t = 40, value_parser = count(1..=1000usize))]
    tasks: usize,

    /// How many threads share them
    #[arg(long, default_value_t = 4, value_parser = count(1..=64usize))]
    threads: usize,

    /// The host does the tasks that are smaller than this
    #[arg(long, default_value_t = 100, value_parser = count(0..=LARGEST + 1))]
    host_below: usize,
}

/// `y = a x`, where `a` is `n` x `n` and stored column by column.
struct Task {
    n: usize,
    a: UnifiedBuffer<f64>,
    x: UnifiedBuffer<f64>,
    y: UnifiedBuffer<f64>,
}

// SAFETY: a task owns its buffers, and any thread may use managed memory. cust only does not say so.
unsafe impl Send for Task {}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // If cuBLAS cannot run here, say so before any task is made.
    drop(Blas::new(gpu)?);
    gpu.require_memory("--tasks", args.tasks, Product::<f64>::bytes([LARGEST, 1, LARGEST]) / 2)?;
    // A step with no factor in common with the number of sizes mixes small and large ones.
    let sizes = (0..args.tasks).map(|i| SMALLEST + i * 379 % (LARGEST + 1 - SMALLEST));
    let products: Vec<_> =
        sizes.map(|n| Product::random([n, 1, n], 1, Order::ColumnMajor)).collect();
    let mut tasks = products.iter().map(Task::new).collect::<Result<Vec<_>>>()?;

    let waiting = Mutex::new(tasks.iter_mut());
    let next_task = || waiting.lock().ok()?.next();
    thread::scope(|threads| {
        let start = |_| threads.spawn(|| work(gpu, args.host_below, next_task));
        let workers: Vec<_> = (0..args.threads).map(start).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no thread panics"))
    })?;

    let done = tasks.iter().zip(&products);
    let verdicts = done.flat_map(|(task, product)| product.verdicts([1.0, 0.0], &task.y));
    report.check_all("a x, of all tasks", verdicts);
    let on_host = tasks.iter().filter(|task| task.n < args.host_below).count();
    report.measure("tasks on the host", on_host as f64, Unit::Count);
    report.measure("tasks on the GPU", (tasks.len() - on_host) as f64, Unit::Count);
    Ok(())
}

/// One thread's life: it takes tasks until there are none left.
fn work<'a>(
    gpu: &Gpu,
    host_below: usize,
    next_task: impl Fn() -> Option<&'a mut Task>,
) -> Result<()> {
    // A handle of cuBLAS serves one thread, and a stream of its own lets its work overlap the others'.
    gpu.make_current()?;
    let blas = Blas::new(gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    while let Some(task) = next_task() {
        if task.n < host_below {
            task.attach(Attachment::Host, &stream)?;
            // Attaching is queued like other work, so the host waits for it.
            stream.synchronize()?;
            task.multiply_on_host();
        } else {
            task.attach(Attachment::Stream, &stream)?;
            let a = Matrix::new(&task.a, task.n, task.n);
            let gemv = Gemv { alpha: 1.0, a, x: &task.x, beta: 0.0, y: &mut task.y };
            simt_host::scope(|scope| blas.gemv(scope, gemv, &stream))?;
        }
    }
    Ok(())
}

impl Task {
    fn new(product: &Product<f64>) -> Result<Self> {
        let n = product.b.len();
        let a = UnifiedBuffer::from_slice(&product.a)?;
        let x = UnifiedBuffer::from_slice(&product.b)?;
        Ok(Self { n, a, x, y: UnifiedBuffer::new(&f64::NAN, n)? })
    }

    fn attach(&mut self, attachment: Attachment, stream: &Stream) -> simt_host::Result<()> {
        let buffers = [&mut self.a, &mut self.x, &mut self.y];
        buffers.into_iter().try_for_each(|buffer| attachment.apply(buffer, stream))
    }

    fn multiply_on_host(&mut self) {
        self.y.fill(0.0);
        for (column, x) in self.a.chunks(self.n).zip(self.x.iter()) {
            self.y.iter_mut().zip(column).for_each(|(y, a)| *y += a * x);
        }
    }
}

#[test]
fn the_hosts_route_gives_the_product_that_cublas_is_asked_for() -> Result<()> {
    let _gpu = simt_host::Gpu::for_test()?;
    let product = Product::random([SMALLEST, 1, SMALLEST], 1, Order::ColumnMajor);
    let mut task = Task::new(&product)?;
    task.multiply_on_host();
    harness::testing::checks_notice(
        &task.y,
        |y| y + 1e-11,
        |report, y| report.check_all("a x", product.verdicts([1.0, 0.0], y)),
    );
    Ok(())
}
