//! What a user does in the window.

use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, NamedKey};

/// A key or a movement of the mouse. Places and distances are in pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key was pressed. The arrow keys are `←`, `→`, `↑` and `↓`.
    Key(char),
    /// The mouse moved with a button held.
    Drag {
        /// Which one.
        button: Button,
        /// Where the pointer is now.
        at: [f32; 2],
        /// How far it has come.
        by: [f32; 2],
    },
    /// The wheel turned.
    Scroll {
        /// Where the pointer is.
        at: [f32; 2],
        /// How many notches, away from the user.
        by: f32,
    },
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The main one.
    Left,
    /// The wheel.
    Middle,
    /// The second one.
    Right,
}

/// The value of a flag that comes after `current`, or else the first. It is for a key that cycles.
pub fn next_choice<T: clap::ValueEnum + PartialEq>(current: T) -> T {
    let choices = T::value_variants();
    let later = choices.iter().skip_while(|&choice| *choice != current).skip(1);
    later.chain(choices).next().cloned().unwrap_or(current)
}

/// How far a touchpad scrolls for one notch of a wheel, in pixels.
const NOTCH: f32 = 40.0;

/// Turns a window's events into inputs.
#[derive(Default)]
pub(crate) struct Listener {
    pub(crate) inputs: Vec<Input>,
    pub(crate) is_closed: bool,
    pointer: [f32; 2],
    held: Option<Button>,
}

impl Listener {
    pub(crate) fn hear(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closed = true,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                match character(&event.logical_key) {
                    Some('q' | ESCAPE) => self.is_closed = true,
                    other => self.inputs.extend(other.map(Input::Key)),
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.held = named(button).filter(|_| state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => {
                let at = [position.x as f32, position.y as f32];
                let by = [at[0] - self.pointer[0], at[1] - self.pointer[1]];
                self.pointer = at;
                self.inputs.extend(self.held.map(|button| Input::Drag { button, at, by }));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let by = match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH,
                };
                self.inputs.push(Input::Scroll { at: self.pointer, by });
            }
            _ => {}
        }
    }
}

const ESCAPE: char = '\u{1b}';

fn character(key: &Key) -> Option<char> {
    match key {
        Key::Named(NamedKey::ArrowLeft) => Some('←'),
        Key::Named(NamedKey::ArrowRight) => Some('→'),
        Key::Named(NamedKey::ArrowUp) => Some('↑'),
        Key::Named(NamedKey::ArrowDown) => Some('↓'),
        _ => key.to_text()?.chars().next(),
    }
}

fn named(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}
