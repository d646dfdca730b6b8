//! Transfer functions, which give each level a colour and an opacity.

/// A transfer function, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    /// Thin shells, from blue to gold
    Shells,
    /// Every hue in turn, all equally dense
    Rainbow,
    /// Faint flesh and solid bone, for a CT scan
    Bone,
}

/// A transfer function as a texture holds it.
#[derive(Clone, Debug)]
pub struct Transfer {
    texels: [[f32; 4]; Self::TEXELS],
}

/// A texel, and its red, green, blue and opacity. Those between two stops are blended.
type Stop = (usize, [f32; 4]);

impl Palette {
    /// All of them. Each one's index is `palette as usize`.
    pub const ALL: [Self; 3] = [Self::Shells, Self::Rainbow, Self::Bone];

    /// Its texels.
    pub fn transfer(self) -> Transfer {
        let stops = self.stops();
        let texel = |index: usize| {
            let after = stops.iter().position(|&(at, _)| at >= index).unwrap_or_default().max(1);
            let ((start, from), (end, to)) = (stops[after - 1], stops[after]);
            let share = (index - start) as f32 / (end - start) as f32;
            let [red, green, blue, opacity] =
                [0, 1, 2, 3].map(|i| from[i] + share * (to[i] - from[i]));
            [red * opacity, green * opacity, blue * opacity, opacity]
        };
        Transfer { texels: std::array::from_fn(texel) }
    }

    fn stops(self) -> &'static [Stop] {
        match self {
            Self::Shells => &[
                (0, [0.1, 0.2, 1.0, 0.0]),
                (2, [0.1, 0.2, 1.0, 0.0]),
                (6, [0.1, 0.35, 1.0, 0.1]),
                (10, [0.0, 0.6, 1.0, 0.02]),
                (16, [0.1, 0.9, 1.0, 0.3]),
                (22, [0.5, 0.2, 0.9, 0.04]),
                (32, [1.0, 0.15, 0.3, 0.5]),
                (42, [1.0, 0.55, 0.05, 1.0]),
                (52, [1.0, 0.9, 0.4, 1.0]),
                (63, [1.0, 1.0, 0.9, 1.0]),
            ],
            Self::Rainbow => &[
                (0, [1.0, 0.0, 0.0, 0.0]),
                (3, [1.0, 0.0, 0.0, 0.0]),
                (10, [1.0, 0.0, 0.0, 0.35]),
                (24, [1.0, 1.0, 0.0, 0.35]),
                (32, [0.0, 1.0, 0.0, 0.35]),
                (40, [0.0, 1.0, 1.0, 0.35]),
                (50, [0.0, 0.0, 1.0, 0.35]),
                (63, [1.0, 0.0, 1.0, 0.35]),
            ],
            Self::Bone => &[
                (0, [0.7, 0.3, 0.2, 0.0]),
                (8, [0.7, 0.3, 0.2, 0.0]),
                (18, [0.9, 0.5, 0.35, 0.08]),
                (30, [0.8, 0.7, 0.55, 0.6]),
                (63, [1.0, 1.0, 1.0, 1.0]),
            ],
        }
    }
}

impl Transfer {
    /// How many texels it has.
    pub const TEXELS: usize = 64;

    /// Red, green and blue, each premultiplied by the opacity, and then that opacity.
    pub fn texels(&self) -> &[[f32; 4]] {
        &self.texels
    }

    /// The place up to which it is transparent: the centre of the last of its first, clear texels.
    pub fn clear_until(&self) -> f32 {
        let clear = self.texels.iter().take_while(|texel| texel[3] == 0.0).count();
        (clear as f32 - 0.5) / Self::TEXELS as f32
    }

    /// Its value at a place from 0 to 1.
    pub fn at(&self, place: f64) -> [f64; 4] {
        let (index, share) = Self::locate(place);
        let [from, to] = [index, index + 1].map(|index| self.texels[index].map(f64::from));
        [0, 1, 2, 3].map(|channel| from[channel] + share * (to[channel] - from[channel]))
    }

    /// The fastest that any channel changes between two places, for each unit of place.
    pub fn slope(&self, low: f64, high: f64) -> f64 {
        let mut steepest = 0.0f32;
        for pair in self.texels[Self::locate(low).0..Self::locate(high).0 + 2].windows(2) {
            for (from, to) in pair[0].into_iter().zip(pair[1]) {
                steepest = steepest.max((to - from).abs());
            }
        }
        f64::from(steepest) * Self::TEXELS as f64
    }

    /// The texel before a place, and how far the place is towards the next.
    fn locate(place: f64) -> (usize, f64) {
        let position = (place * Self::TEXELS as f64 - 0.5).clamp(0.0, (Self::TEXELS - 1) as f64);
        let index = (position as usize).min(Self::TEXELS - 2);
        (index, position - index as f64)
    }
}

#[test]
fn each_is_clear_exactly_as_far_as_it_says() {
    for transfer in Palette::ALL.map(Palette::transfer) {
        let end = f64::from(transfer.clear_until());
        assert_eq!(transfer.at(end), [0.0; 4]);
        assert!(transfer.at(end + 0.001)[3] > 0.0);
    }
}
