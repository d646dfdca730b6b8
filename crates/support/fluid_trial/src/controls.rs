//! What stirs the fluid: the mouse, or a script until the mouse takes over.

use std::f32::consts::TAU;

use simt::vector::Vec2;
use stable_fluids::{Spoon, TIME_STEP};
use viewer::Input;

pub(crate) const KEYS: &str = "Drag to stir, and press s to let the script stir again. r starts over.\n\
    Space pauses, and c changes the colours.";

/// A jerk of the mouse is slowed to this many widths of the square in a second.
const TOP_SPEED: f32 = 3.0;

/// What the user has chosen.
pub(crate) struct Controls {
    pub(crate) is_plain: bool,
    is_paused: bool,
    is_scripted: bool,
    steps: u32,
}

/// What to do before a frame is drawn.
pub(crate) enum Order {
    Step(Vec<Spoon>),
    Wait,
    StartOver,
}

impl Controls {
    pub(crate) fn new(is_plain: bool) -> Self {
        Self { is_plain, is_paused: false, is_scripted: true, steps: 0 }
    }

    /// `size` is the window's, in pixels.
    pub(crate) fn order(&mut self, inputs: impl Iterator<Item = Input>, size: [usize; 2]) -> Order {
        let in_square =
            |pixels: [f32; 2]| Vec2::from(pixels) / Vec2::from(size.map(|side| side as f32));
        let mut pointer = None;
        let mut travel = Vec2::splat(0.0);
        for input in inputs {
            match input {
                Input::Key(' ') => self.is_paused = !self.is_paused,
                Input::Key('c') => self.is_plain = !self.is_plain,
                Input::Key('s') => self.is_scripted = !self.is_scripted,
                Input::Key('r') => {
                    self.steps = 0;
                    return Order::StartOver;
                }
                Input::Drag { at, by, .. } => {
                    self.is_scripted = false;
                    pointer = Some(in_square(at));
                    travel += in_square(by);
                }
                _ => {}
            }
        }
        if self.is_paused {
            return Order::Wait;
        }
        self.steps += 1;
        if self.is_scripted {
            return Order::Step(scripted_spoons(self.steps as f32 * TIME_STEP).to_vec());
        }
        let velocity = travel / TIME_STEP;
        let velocity = velocity * (TOP_SPEED / velocity.length()).min(1.0);
        Order::Step(Vec::from_iter(pointer.map(|place| Spoon { place, velocity })))
    }
}

/// Three spoons, each on a small circle whose centre goes round a larger one the other way.
fn scripted_spoons(time: f32) -> [Spoon; 3] {
    let on_circle =
        |radius: f32, turns: f32| Vec2::new((TAU * turns).cos(), (TAU * turns).sin()) * radius;
    [0.0, 1.0 / 3.0, 2.0 / 3.0].map(|start| {
        let place_at = |time: f32| {
            Vec2::splat(0.5)
                + on_circle(0.24, start + 0.13 * time)
                + on_circle(0.13, 2.0 * start - 0.5 * time)
        };
        let place = place_at(time);
        Spoon { place, velocity: (place - place_at(time - TIME_STEP)) / TIME_STEP }
    })
}

#[cfg(test)]
mod tests {
    use viewer::Button;

    use super::*;

    fn spoons(controls: &mut Controls, inputs: &[Input]) -> Option<Vec<Spoon>> {
        match controls.order(inputs.iter().copied(), [600, 300]) {
            Order::Step(spoons) => Some(spoons),
            Order::Wait | Order::StartOver => None,
        }
    }

    #[test]
    fn a_drag_takes_over_from_the_script_and_moves_one_spoon_with_the_pointer() {
        let drag = |x, by| Input::Drag { button: Button::Left, at: [x, 75.0], by: [by, 0.0] };
        let controls = &mut Controls::new(false);
        assert_eq!(spoons(controls, &[]).unwrap().len(), 3);

        let [spoon] = spoons(controls, &[drag(296.0, 6.0), drag(300.0, 4.0)]).unwrap()[..] else {
            panic!("there is not one spoon")
        };
        assert_eq!(spoon.place, Vec2::new(0.5, 0.25));
        assert!((spoon.velocity - Vec2::new(1.0, 0.0)).length() < 1e-5);
        assert!(
            (spoons(controls, &[drag(0.0, 500.0)]).unwrap()[0].velocity.x - TOP_SPEED).abs() < 1e-5
        );
        assert_eq!(spoons(controls, &[drag(0.0, 0.0)]).unwrap()[0].velocity, Vec2::splat(0.0));

        assert!(spoons(controls, &[]).unwrap().is_empty());
        assert_eq!(spoons(controls, &[Input::Key('s')]).unwrap().len(), 3);
        assert!(spoons(controls, &[Input::Key(' ')]).is_none());
    }
}
