//! The frames that are sent, and the check of those that arrive.

use std::path::Path;

use anyhow::ensure;
use graphics_interop::egl::Format;
use harness::{Report, Result};
use rand::Rng;

/// The longest file. The host holds a clip, what arrives of it, and the check's copies.
const MOST_MIB: u64 = 512;

/// The texels of each plane.
pub(crate) type Frame<F> = Vec<Vec<<F as Format>::Texel>>;

/// Frames of one size, on the host.
pub(crate) struct Clip<F: Format> {
    size: [usize; 2],
    frames: Vec<Frame<F>>,
}

impl<F: Format> Clip<F> {
    /// A file's frames or, with none, `count` frames of noise. Noise shows any byte that is misplaced.
    pub(crate) fn read_or_make(
        flag: &str,
        path: Option<&Path>,
        size @ [width, height]: [usize; 2],
        count: usize,
    ) -> Result<Self> {
        let bytes_of = |[width, height]: [usize; 2]| width * height * size_of::<F::Texel>();
        let plane_bytes: Vec<_> = F::plane_sizes(size)?.into_iter().map(bytes_of).collect();
        let frame_bytes: usize = plane_bytes.iter().sum();
        let bytes = match path {
            Some(path) => read(flag, path)?,
            None => noise(count * frame_bytes),
        };
        ensure!(
            !bytes.is_empty() && bytes.len().is_multiple_of(frame_bytes),
            "{flag} has {} bytes, and a frame of {width} × {height} has {frame_bytes}\n  fix: give whole frames with no header, and their --width and --height",
            bytes.len()
        );

        let split = |mut frame: &[u8]| {
            let next_plane = |&len: &usize| {
                let (plane, rest) = frame.split_at(len);
                frame = rest;
                bytemuck::pod_collect_to_vec(plane)
            };
            plane_bytes.iter().map(next_plane).collect()
        };
        Ok(Self { size, frames: bytes.chunks(frame_bytes).map(split).collect() })
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(crate) fn frames(&self) -> &[Frame<F>] {
        &self.frames
    }

    /// Checks that `received` has every plane of every frame, in order, and nothing else.
    pub(crate) fn check(&self, report: &mut Report, name: String, received: &[F::Texel]) {
        let sent = self.frames.concat().concat();
        let sent: &[u8] = bytemuck::cast_slice(&sent);
        let received: &[u8] = bytemuck::cast_slice(received);
        let verdict = |i| match (received.get(i), sent.get(i)) {
            (Some(found), Some(wanted)) if found == wanted => Ok(()),
            (Some(found), Some(wanted)) => Err(format!("is {found}, not {wanted}")),
            (None, _) => Err("did not arrive".to_owned()),
            (_, None) => Err("was never sent".to_owned()),
        };
        report.check_all(name, (0..sent.len().max(received.len())).map(verdict));
    }
}

fn read(flag: &str, path: &Path) -> Result<Vec<u8>> {
    let is_too_long = path.metadata().is_ok_and(|file| file.len() > MOST_MIB << 20);
    ensure!(
        !is_too_long,
        "{flag} is longer than {MOST_MIB} MiB\n  fix: give fewer frames, such as with ffmpeg's -frames:v"
    );
    harness::read_file(flag, path)
}

fn noise(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    harness::rng(1).fill_bytes(&mut bytes);
    bytes
}

#[cfg(test)]
mod tests {
    use graphics_interop::egl::Yuv420;
    use harness::testing::{checks_notice, failed_checks};

    use super::*;

    #[test]
    fn a_file_is_split_into_frames_and_planes() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, Vec::from_iter(0..12)).unwrap();
        let clip = Clip::<Yuv420>::read_or_make("", Some(file.path()), [2, 2], 9).unwrap();
        let expected =
            [[vec![0, 1, 2, 3], vec![4], vec![5]], [vec![6, 7, 8, 9], vec![10], vec![11]]];
        assert_eq!(clip.frames(), expected);
    }

    #[test]
    fn a_wrong_bit_and_a_lost_repeated_or_late_frame_all_fail() {
        let clip = Clip::<Yuv420>::read_or_make("", None, [6, 4], 2).unwrap();
        let check = |report: &mut Report, received: &[u8]| clip.check(report, "c".into(), received);
        let arriving = |order: &[usize]| -> Vec<u8> {
            order.iter().flat_map(|&number| clip.frames()[number].concat()).collect()
        };
        checks_notice(&arriving(&[0, 1]), |byte| byte ^ 1, check);
        for order in [&[0][..], &[0, 0], &[1, 0], &[0, 1, 1]] {
            assert_eq!(failed_checks(|report| check(report, &arriving(order))), ["c"]);
        }
    }
}
