//! Hands buffers and textures between CUDA and a real OpenGL context, which needs an EGL driver.
//!
//! With `SIMT_TEST_DEVICE=gpu` the memory is shared, and otherwise it is copied.

mod draws;
#[cfg(feature = "vulkan")]
mod vulkan;

use std::fmt::Debug;

use clap::{Args, Command, FromArgMatches};
use cust::prelude::*;
use graphics_interop::{Obstacle, Route};
use simt::texture::Texel;
use simt_host::{ErrorKind, Gpu};
use viewer::{Flags, Interop, Setup, Viewer};

const SIZE: [usize; 2] = [3, 2];

/// Runs `test` with OpenGL and with OpenGL ES, each on a thread of its own.
fn with_each_api(test: fn(&mut Viewer)) {
    for words in [&["test", "--offscreen"][..], &["test", "--offscreen", "--gles"]] {
        let run = move || {
            let matches = Flags::augment_args(Command::new("test")).get_matches_from(words);
            let flags = Flags::from_arg_matches(&matches).unwrap();
            let gpu = Gpu::for_test().unwrap();
            let setup = Setup { title: "", keys: "", size: SIZE, frames: 1 };
            let mut viewer = Viewer::open(&gpu, flags, setup).unwrap();
            let route =
                if gpu.is_cpu() { Route::Copied(Obstacle::CpuDevice) } else { Route::Shared };
            assert_eq!(viewer.interop().route(), route);
            test(&mut viewer);
        };
        std::thread::spawn(run).join().unwrap();
    }
}

#[test]
#[ignore = "it needs an EGL driver"]
fn each_side_sees_what_the_other_wrote_in_a_buffer() {
    with_each_api(|viewer| {
        let stream = Stream::new(StreamFlags::NON_BLOCKING, None).unwrap();
        let mut buffer = viewer.interop().buffer(&[1u16, 2, 3]).unwrap();
        let mut seen = [0; 3];
        let mut mapped = buffer.map().unwrap();
        simt_host::scope(|scope| {
            let elements = scope.lend(&mut mapped);
            scope.download(&mut seen, elements, &stream)?;
            scope.upload(elements.slice(1..3), &[8, 9], &stream)
        })
        .unwrap();
        drop(mapped);
        assert_eq!(seen, [1, 2, 3]);
        assert_eq!(buffer.read().unwrap(), [1, 8, 9]);
    });
}

fn round_trip<T: Texel + PartialEq + Debug>(interop: &Interop, texel: fn(u8) -> T) {
    let texels = [10, 20, 30, 40, 50, 60].map(texel);
    let mut texture = interop.texture(SIZE, &texels).unwrap();
    let mapped = texture.map().unwrap();
    assert_eq!(mapped.to_vec().unwrap(), texels);
    mapped.unmap().unwrap();
    assert_eq!(texture.read().unwrap(), texels);
}

#[test]
#[ignore = "it needs an EGL driver"]
fn every_kind_of_texel_survives_a_mapping() {
    with_each_api(|viewer| {
        let interop = viewer.interop();
        round_trip(&interop, |n| n);
        round_trip(&interop, |n| [n, n + 1, n + 2, n + 3]);
        round_trip(&interop, |n| f32::from(n) / -7.0);
        round_trip(&interop, |n| [0.5, -1.5, 2.5, 1e9].map(|factor| factor * f32::from(n)));
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_picture_is_shown_the_right_way_up() {
    with_each_api(|viewer| {
        let pixels = [10, 20, 30, 40, 50, 60].map(|n| [n, n + 1, n + 2, 255]);
        let texture = viewer.interop().texture(SIZE, &pixels).unwrap();
        viewer.next_frame().unwrap().unwrap().show(&texture).unwrap();
        assert_eq!(viewer.picture().unwrap().unwrap().pixels(), pixels);
        assert!(viewer.next_frame().unwrap().is_none());
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn bad_sizes_and_shaders_are_refused() {
    with_each_api(|viewer| {
        let interop = viewer.interop();
        assert_eq!(interop.buffer::<f32>(&[]).unwrap_err().kind(), ErrorKind::InvalidArgument);
        for size in [[2, 2], [0, 3], [usize::MAX, 3]] {
            let error = interop.texture(size, &[0u8; 3]).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        }
        let strip = interop.buffer(&[0u8; 1 << 17]).unwrap();
        let error = viewer.next_frame().unwrap().unwrap().show_pixels(&strip, [1 << 17, 1]);
        assert!(error.unwrap_err().to_string().contains("no side over"));
        let error = viewer.program("void main() { nonsense; }", "void main() {}").unwrap_err();
        assert!(error.to_string().contains("nonsense"), "{error}");
        let with_block = "uniform B { vec4 v; }; out vec4 pixel; void main() { pixel = v; }";
        let error = viewer.cover_program(with_block).unwrap_err();
        assert!(error.to_string().contains("uniform block"), "{error}");
    });
}
