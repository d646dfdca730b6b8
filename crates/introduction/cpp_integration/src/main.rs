//! An ordinary program that gets some of its work done on a GPU.
//!
//! This file makes no CUDA call. All of that is in `lib.rs`, behind one safe function, and `Ball` is
//! the very struct that the kernel uses. The output follows a few balls from start to end.
#![forbid(unsafe_code)]

use std::process::ExitCode;

use cpp_integration::{Ball, Table, roll};
use harness::{Gpu, Report, Result, count};
use rand::{Rng, RngExt};

#[derive(clap::Args)]
struct Args {
    /// Balls on the table [default: 2^20, or 2^12 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 26))]
    balls: Option<usize>,

    /// Steps to roll them for
    #[arg(long, default_value_t = 1000, value_parser = count(0..=1u32 << 16))]
    steps: u32,

    /// The most millimetres that a ball goes along each axis in a step
    #[arg(long, default_value_t = 50, value_parser = count(0..=i32::MAX))]
    speed: i32,
}

const TABLE: Table = Table { size: [2540, 1270] };

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.balls.unwrap_or(gpu.default_size(1 << 20, 1 << 12));
    gpu.require_memory("--balls", n, 2 * size_of::<Ball>())?;
    let mut rng = harness::rng(1);
    let before: Vec<Ball> = (0..n).map(|_| random_ball(&mut rng, args.speed)).collect();

    let after = roll(gpu, TABLE, &before, args.steps)?;

    report.check_each("each ball", &after, |i| by_mirrors(before[i], args.steps));
    let rows = before.iter().zip(&after).take(4).map(|(before, after)| {
        [
            format!("{:?}", before.position),
            format!("{:?}", before.velocity),
            format!("{:?}", after.position),
            after.bounces.to_string(),
        ]
    });
    report.table(["start", "velocity", "end", "bounces"], rows);
    Ok(())
}

fn random_ball(rng: &mut impl Rng, speed: i32) -> Ball {
    Ball {
        position: TABLE.size.map(|side| rng.random_range(0..=side)),
        velocity: std::array::from_fn(|_| rng.random_range(-speed..=speed)),
        bounces: 0,
    }
}

/// The reference, which takes no steps. A bouncing path, unfolded, is a straight line across mirror
/// images of the table, so one division gives the number of bounces.
fn by_mirrors(mut ball: Ball, steps: u32) -> Ball {
    for (axis, side) in TABLE.size.into_iter().enumerate() {
        let position = ball.position[axis];
        let velocity = ball.velocity[axis];
        // Distances are from the cushion behind the ball. A ball that ends exactly on a cushion has
        // not bounced off it yet.
        let behind = if velocity < 0 { side - position } else { position };
        let distance = behind + velocity.abs() * steps as i32;
        let bounces = (distance - 1).max(0) / side;
        let rest = distance - bounces * side;
        let turned = bounces % 2 == 1;

        ball.position[axis] = if (velocity < 0) == turned { rest } else { side - rest };
        ball.velocity[axis] = if turned { -velocity } else { velocity };
        ball.bounces += bounces as u32;
    }
    ball
}
