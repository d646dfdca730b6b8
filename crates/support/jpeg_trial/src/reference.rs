//! A file as the host decodes it.

use anyhow::{Result, anyhow, ensure};
use cuda_libraries::nvjpeg::{Format, Layout, Subsampling};
use jpeg_decoder::{ColorTransform, Decoder};
use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};

use crate::Header;

/// The largest image that is decoded.
const MOST_PIXELS: usize = 1 << 28;

/// How far two decoders' luma or chroma may be apart. The standard lets each inverse DCT be off by 1.
const PLANE_TOLERANCE: f32 = 2.0;

/// The same for red, green and blue, which add up to 1.77 times the chroma to the luma.
const COLOUR_TOLERANCE: f32 = 5.0;

/// A decoded file, before its colours are converted.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The file's header.
    pub header: Header,
    /// Luma, blue chroma and red chroma (Y, Cb and Cr) for each pixel. A grey file's chroma is 128.
    pub pixels: Vec<[u8; 3]>,
}

impl Reference {
    /// Decodes a whole file.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let header = Header::read(file)?;
        let [width, height] = header.size.map(usize::from);
        ensure!(width * height <= MOST_PIXELS, "it has more than {MOST_PIXELS} pixels");
        ensure!(
            !header.is_rgb,
            "it stores red, green and blue, which nvJPEG takes for luma and chroma"
        );

        let mut decoder = Decoder::new(file);
        let is_grey = header.subsampling == Subsampling::Grey;
        if !is_grey {
            // Told that the components are RGB already, it leaves them as they are.
            decoder.set_color_transform(ColorTransform::RGB);
        }
        let samples =
            decoder.decode().map_err(|error| anyhow!("it is cut short or damaged ({error})"))?;
        let pixels = match is_grey {
            true => samples.into_iter().map(|luma| [luma, 128, 128]).collect(),
            false => samples.as_chunks().0.to_vec(),
        };
        Ok(Self { header, pixels })
    }

    /// Takes the pixels to RGB and back, which changes those whose colour RGB cannot show.
    pub fn clamp_to_rgb(&mut self) {
        for pixel in &mut self.pixels {
            let [red, green, blue] = to_rgb(*pixel).map(|level| level.round() as u8);
            *pixel = jpeg_encoder::rgb_to_ycbcr(red, green, blue).into();
        }
    }

    /// A baseline file of these pixels.
    pub fn encode(&self, quality: u8, subsampling: Subsampling) -> Result<Vec<u8>> {
        let [width, height] = self.header.size;
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, quality);
        set_subsampling(&mut encoder, subsampling);
        if subsampling == Subsampling::Grey {
            let luma = Vec::from_iter(self.pixels.iter().map(|&[luma, ..]| luma));
            encoder.encode(&luma, width, height, ColorType::Luma)?;
        } else {
            encoder.encode(self.pixels.as_flattened(), width, height, ColorType::Ycbcr)?;
        }
        Ok(file)
    }

    /// Whether `decoded` is this image in `format`, to within a few levels at every pixel.
    pub fn verify(&self, format: Format, decoded: &[u8]) -> Result<(), String> {
        let Header { size, subsampling, .. } = self.header;
        let layout = Layout { size, format, subsampling };
        if decoded.len() != layout.bytes() {
            return Err(format!("has {} bytes, not {}", decoded.len(), layout.bytes()));
        }
        let mut rest = decoded;
        let planes = layout.planes().map(|size| Plane::take(&mut rest, size));
        let planes = Vec::from_iter(planes);

        let width = usize::from(size[0]);
        for (index, &pixel) in self.pixels.iter().enumerate() {
            let (x, y) = (index % width, index / width);
            let (expected, tolerance) = match format {
                Format::Unchanged | Format::Yuv | Format::Y => {
                    (pixel.map(f32::from), PLANE_TOLERANCE)
                }
                _ => (to_rgb(pixel), COLOUR_TOLERANCE),
            };
            for (channel, expected) in expected.into_iter().enumerate() {
                let found = match (format, subsampling.factors(), channel) {
                    (Format::Rgb, ..) | (Format::Unchanged | Format::Yuv | Format::Y, _, 0) => {
                        planes[channel].at(x, y)
                    }
                    (Format::Bgr, ..) => planes[2 - channel].at(x, y),
                    (Format::RgbInterleaved, ..) => planes[0].at(3 * x + channel, y),
                    (Format::BgrInterleaved, ..) => planes[0].at(3 * x + 2 - channel, y),
                    (Format::Y, ..) | (_, None, _) => continue,
                    (_, Some(factors), _) => planes[channel].upsampled(factors, x, y),
                };
                if (found - expected).abs() > tolerance {
                    return Err(format!(
                        "has {found:.0} at ({x}, {y}) of channel {channel}, not {expected:.0}"
                    ));
                }
            }
        }
        Ok(())
    }
}

struct Plane<'a> {
    samples: &'a [u8],
    size: [usize; 2],
}

impl<'a> Plane<'a> {
    fn take(rest: &mut &'a [u8], size @ [width, height]: [usize; 2]) -> Self {
        let samples;
        (samples, *rest) = rest.split_at(width * height);
        Self { samples, size }
    }

    fn at(&self, x: usize, y: usize) -> f32 {
        self.samples[y * self.size[0] + x].into()
    }

    /// The chroma of a pixel, as the host's decoder spreads it. It interpolates where samples are two
    /// pixels apart, and repeats them where they are four.
    fn upsampled(&self, factors: [usize; 2], x: usize, y: usize) -> f32 {
        let nearest_two = |axis: usize, pixel: usize| {
            let near = pixel / factors[axis];
            let far = match (factors, factors[axis], pixel % 2) {
                ([4, _], ..) | (_, 1, _) => near,
                (.., 0) => near.saturating_sub(1),
                _ => (near + 1).min(self.size[axis] - 1),
            };
            [near, far]
        };
        let [near_x, far_x] = nearest_two(0, x);
        let [near_y, far_y] = nearest_two(1, y);
        let in_row = |y| 0.75 * self.at(near_x, y) + 0.25 * self.at(far_x, y);
        0.75 * in_row(near_y) + 0.25 * in_row(far_y)
    }
}

/// The conversion that JFIF defines.
fn to_rgb([luma, blue, red]: [u8; 3]) -> [f32; 3] {
    let luma = f32::from(luma);
    let blue = f32::from(blue) - 128.0;
    let red = f32::from(red) - 128.0;
    let rgb = [luma + 1.402 * red, luma - 0.344136 * blue - 0.714136 * red, luma + 1.772 * blue];
    rgb.map(|level| level.clamp(0.0, 255.0))
}

pub(crate) fn set_subsampling(encoder: &mut Encoder<&mut Vec<u8>>, subsampling: Subsampling) {
    let [across, down] = subsampling.factors().unwrap_or([1, 1]);
    let factor = SamplingFactor::from_factors(across as u8, down as u8);
    encoder.set_sampling_factor(factor.expect("the encoder has each of nvJPEG's subsamplings"));
    encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generated;

    #[test]
    fn colours_agree_with_a_third_decoder_and_a_wrong_one_is_noticed() {
        for source in [2, 7].map(|number| generated(16).remove(number)) {
            let reference = Reference::decode(&source.bytes).unwrap();
            let rgb = image::load_from_memory(&source.bytes).unwrap().into_rgb8().into_raw();
            let pixels = rgb.as_chunks::<3>().0;
            let planes = |order: [usize; 3]| {
                order.map(|at| Vec::from_iter(pixels.iter().map(|pixel| pixel[at]))).concat()
            };
            for (format, mut decoded) in [
                (Format::Rgb, planes([0, 1, 2])),
                (Format::Bgr, planes([2, 1, 0])),
                (Format::RgbInterleaved, rgb.clone()),
                (Format::BgrInterleaved, pixels.iter().flat_map(|&[r, g, b]| [b, g, r]).collect()),
            ] {
                assert_eq!(reference.verify(format, &decoded), Ok(()));
                *decoded.last_mut().unwrap() ^= 8;
                assert!(reference.verify(format, &decoded).is_err());
            }
        }
    }

    #[test]
    fn one_wrong_sample_in_any_plane_is_noticed() {
        for subsampling in Subsampling::ALL {
            let header = Header { size: [19, 13], ..generated(32).remove(0).header };
            let flat = Reference { header, pixels: vec![[90, 60, 200]; 19 * 13] };
            let reference = Reference::decode(&flat.encode(100, subsampling).unwrap()).unwrap();
            let planes = reference.header.layout(Format::Yuv).planes().zip([90, 60, 200]);
            let right =
                Vec::from_iter(planes.flat_map(|([row, rows], level)| vec![level; row * rows]));
            assert_eq!(reference.verify(Format::Yuv, &right), Ok(()));
            assert_eq!(reference.verify(Format::Y, &right[..19 * 13]), Ok(()));
            assert!(reference.verify(Format::Yuv, &right[1..]).is_err());
            for at in 0..right.len() {
                let mut wrong = right.clone();
                wrong[at] += 4;
                assert!(reference.verify(Format::Yuv, &wrong).is_err(), "{subsampling}, {at}");
            }
        }
    }
}
