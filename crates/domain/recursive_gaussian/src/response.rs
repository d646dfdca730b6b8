//! Deriche's filters: what each makes of one bright pixel, and the recurrences that do so.

use kernels::{Filter, Recurrence};

/// With this over sigma as the rate of decay, the blur is close to a Gaussian.
const DERICHE_RATE: f64 = 1.695;

/// An impulse response. At `n` pixels after the impulse it is `(start + slope * n) * decay^n`, and at
/// `n` before, that times `mirror`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    pub(crate) start: f64,
    pub(crate) slope: f64,
    pub(crate) decay: f64,
    pub(crate) mirror: f64,
}

impl Response {
    /// A blur for order 0, and else the first or second derivative of one.
    ///
    /// They give exactly 1 for the inputs 1, `x / sigma` and `(x / sigma)² / 2`. So a derivative is
    /// about as strong at any sigma.
    pub(crate) fn deriche(sigma: f64, order: u32) -> Self {
        let rate = DERICHE_RATE / sigma;
        let decay = (-rate).exp();
        // The sums of decay^n times 1, n, n² and n³, from n = 1 on.
        let rest = 1.0 - decay;
        let sum_0 = decay / rest;
        let sum_1 = sum_0 / rest;
        let sum_2 = sum_1 * (1.0 + decay) / rest;
        let sum_3 = sum_1 * (1.0 + 4.0 * decay + decay * decay) / (rest * rest);

        match order {
            0 => {
                let start = 1.0 / (1.0 + 2.0 * sum_0 + 2.0 * rate * sum_1);
                Self { start, slope: rate * start, decay, mirror: 1.0 }
            }
            1 => Self { start: 0.0, slope: -sigma / (2.0 * sum_2), decay, mirror: -1.0 },
            _ => {
                // With this ratio the response adds up to 0.
                let ratio = -(1.0 + 2.0 * sum_0) / (2.0 * sum_1);
                let start = sigma * sigma / (sum_2 + ratio * sum_3);
                Self { start, slope: ratio * start, decay, mirror: 1.0 }
            }
        }
    }

    /// A plain exponential decay, which has a peak where a Gaussian is round.
    pub(crate) fn simple(sigma: f64) -> Self {
        let decay = (-std::f64::consts::SQRT_2 / sigma).exp();
        Self { start: (1.0 - decay) / (1.0 + decay), slope: 0.0, decay, mirror: 1.0 }
    }

    /// The kernel's coefficients. With no slope, first-order recurrences do.
    pub(crate) fn filter(self, repeats_edge: bool) -> Filter {
        let Self { start, slope, decay, mirror } = self;
        let next = mirror * (start + slope) * decay;
        let (down, up, outputs) = if slope == 0.0 {
            ([start, 0.0, 0.0], [0.0, next, 0.0], [decay, 0.0])
        } else {
            let down = [start, (slope - start) * decay, 0.0];
            let up = [0.0, next, -mirror * start * decay * decay];
            (down, up, [2.0 * decay, -decay * decay])
        };
        Filter {
            down: recurrence(down, outputs),
            up: recurrence(up, outputs),
            edge: repeats_edge.into(),
        }
    }
}

fn recurrence(inputs: [f64; 3], outputs: [f64; 2]) -> Recurrence {
    let gain = inputs.iter().sum::<f64>() / (1.0 - outputs.iter().sum::<f64>());
    Recurrence {
        inputs: inputs.map(|weight| weight as f32),
        outputs: outputs.map(|weight| weight as f32),
        gain: gain as f32,
    }
}
