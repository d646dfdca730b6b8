//! What the flags and the keys choose.

use harness::number;
use kernels::Recipe;

pub(crate) const KEYS: &str = "1 shows the noisy picture, 2 KNN, 3 NLM and 4 quick NLM. * diagnoses.\n\
    + and - change the strength, and ] and [ the blend. Drag to uncover the noisy picture.";

const WEAKEST: f32 = 0.05;
const STRONGEST: f32 = 20.0;
const USUAL_BLEND: f32 = 0.2;

#[derive(clap::Args, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    /// The method. 0 to 3 name them too
    #[arg(long, value_enum, default_value_t = Method::Nlm)]
    pub(crate) kernel: Method,

    /// How large a difference is taken for noise. 1 suits a standard deviation of about 20 levels
    #[arg(long, default_value_t = 1.0, value_parser = number(WEAKEST..=STRONGEST))]
    strength: f32,

    /// The share of the noisy picture that is kept where it is smooth, and taken away elsewhere
    #[arg(long, value_name = "SHARE", default_value_t = USUAL_BLEND, value_parser = number(0.0..=1.0f32))]
    blend: f32,

    /// Show blue where the method finds the picture smooth, and red elsewhere
    #[arg(long)]
    pub(crate) diagnose: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    #[value(alias = "0")]
    Copy,
    #[value(alias = "1")]
    Knn,
    #[value(alias = "2")]
    Nlm,
    #[value(alias = "3")]
    QuickNlm,
}

impl Settings {
    pub(crate) fn with(self, kernel: Method) -> Self {
        Self { kernel, ..self }
    }

    pub(crate) fn recipe(self) -> Recipe {
        // A patch's difference is a sum over 49 pixels, so it is larger and far less a matter of luck.
        let (noise, least_weight, least_alike) = match self.kernel {
            Method::Copy | Method::Knn => (0.32, 0.02, 39),
            Method::Nlm | Method::QuickNlm => (1.45, 0.1, 5),
        };
        Recipe {
            falloff: -(255.0 * noise * self.strength).powi(-2),
            least_weight,
            least_alike,
            blend: self.blend,
            diagnoses: self.diagnose.into(),
        }
    }

    /// Whether the result is a denoised picture.
    pub(crate) fn denoises(self) -> bool {
        self.kernel != Method::Copy && !self.diagnose
    }

    /// Whether the strength and the blend are the defaults.
    pub(crate) fn are_usual(self) -> bool {
        self.strength == 1.0 && self.blend == USUAL_BLEND
    }

    pub(crate) fn press(&mut self, key: char) {
        match key {
            '1' => self.kernel = Method::Copy,
            '2' => self.kernel = Method::Knn,
            '3' => self.kernel = Method::Nlm,
            '4' => self.kernel = Method::QuickNlm,
            '*' => self.diagnose = !self.diagnose,
            '+' | '=' => self.strength = STRONGEST.min(self.strength * 1.1),
            '-' => self.strength = WEAKEST.max(self.strength / 1.1),
            ']' => self.blend = (self.blend + 0.05).min(1.0),
            '[' => self.blend = (self.blend - 0.05).max(0.0),
            _ => {}
        }
    }
}
