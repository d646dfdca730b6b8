//! Hands buffers and images between CUDA and a real Vulkan device.

use std::fmt::Debug;

use clap::{Args, Command, FromArgMatches};
use cust::prelude::*;
use graphics_interop::vulkan::__private::{self, Owned, Signal};
use graphics_interop::vulkan::ash::{self, vk};
use graphics_interop::{Obstacle, Route};
use simt::texture::Texel;
use simt_host::virtual_memory::{PhysicalMemory, Properties};
use simt_host::{ErrorKind, Gpu, GpuCode, LaunchConfig, Target};
use viewer::Setup;
use viewer::vulkan::{Buffer, Flags, Interop, Layout, Look, Semaphores, Viewer, level_sizes};

const VERTEX: &str = "
    layout(location = 0) in vec2 corner;
    void main() { gl_Position = vec4(corner, 0.5, 1.0); }";

const FRAGMENT: &str = "layout(location = 0) out vec4 pixel; void main() { pixel = parameters; }";

fn open(gpu: &Gpu, semaphores: Semaphores) -> Viewer {
    let command = Flags::augment_args(Command::new("test"));
    let flags = Flags::from_arg_matches(&command.get_matches_from(["test", "--offscreen"]));
    let setup = Setup { title: "", keys: "", size: [2, 2], frames: 1 };
    Viewer::open(gpu, flags.unwrap(), setup, semaphores).unwrap()
}

/// Runs `test` with each kind of semaphore, and a stream that nothing else orders.
fn with_each_kind(test: fn(&Gpu, &mut Viewer, &Stream)) {
    for semaphores in [Semaphores::Timeline, Semaphores::Binary] {
        let gpu = Gpu::for_test().unwrap();
        let mut viewer = open(&gpu, semaphores);
        let expected = match gpu.is_cpu() {
            true => (Route::Copied(Obstacle::CpuDevice), None),
            false => (Route::Shared, Some(semaphores)),
        };
        assert_eq!((viewer.interop().route(), viewer.interop().semaphores()), expected);
        test(&gpu, &mut viewer, &Stream::new(StreamFlags::NON_BLOCKING, None).unwrap());
    }
}

fn in_cudas_memory(gpu: &Gpu, interop: &Interop, elements: &[u16]) -> Buffer<u16> {
    let properties = Properties::on(gpu).unwrap();
    #[cfg(unix)]
    let properties = properties.shareable().unwrap();
    let memory = PhysicalMemory::new(properties, properties.granularity().unwrap()).unwrap();
    interop.buffer_in(gpu, memory, elements).unwrap()
}

#[test]
#[ignore = "it needs a Vulkan driver"]
fn each_turn_sees_the_one_before_whichever_side_allocated() {
    with_each_kind(|gpu, viewer, stream| {
        let interop = viewer.interop();
        let values = [[1u16, 2, 3], [4, 5, 6], [7, 8, 9]];
        for buffer in [interop.buffer(&[0; 3]).unwrap(), in_cudas_memory(gpu, &interop, &[0; 3])] {
            let mut seen_by_cuda = [[99; 3]; 3];
            let mut seen_by_vulkan = Vec::new();
            simt_host::scope(|scope| {
                for (seen, next) in seen_by_cuda.iter_mut().zip(&values) {
                    let turn = interop.wait(scope, stream)?;
                    let lent = turn.lend(&buffer)?;
                    scope.download(seen, lent, stream)?;
                    scope.upload(lent, next, stream)?;
                    turn.signal()?;
                    seen_by_vulkan.push(buffer.download()?);
                }
                Ok(())
            })
            .unwrap();
            assert_eq!(seen_by_cuda, [[0; 3], values[0], values[1]]);
            let seen_by_vulkan = seen_by_vulkan.into_iter().map(|seen| seen.wait().unwrap());
            assert_eq!(Vec::from_iter(seen_by_vulkan), values);
        }
    });
}

#[test]
#[ignore = "it needs a Vulkan driver"]
fn both_sides_agree_on_where_each_texel_of_each_level_is() {
    fn check<T: Texel + PartialEq + Debug>(
        interop: &Interop,
        stream: &Stream,
        texel: fn(usize) -> T,
    ) {
        for size in [[1, 1], [7, 2], [64, 64], [3, 130], [301, 67]] {
            let level =
                |[width, height]: [usize; 2]| (width..(height + 1) * width).map(texel).collect();
            let levels: Vec<Vec<T>> = level_sizes(size).map(level).collect();
            let image = interop.image(size, &levels).unwrap();
            let seen_by_cuda = simt_host::scope(|scope| {
                let _turn = interop.wait(scope, stream)?;
                scope.synchronize(stream)?;
                image.levels().map(|level| level.to_vec()).collect::<Result<Vec<_>, _>>()
            });
            assert!(seen_by_cuda.unwrap() == levels, "CUDA's side of {size:?}");
            assert!(image.read().unwrap() == levels, "Vulkan's side of {size:?}");
        }
    }
    with_each_kind(|_, viewer, stream| {
        let interop = viewer.interop();
        check(&interop, stream, |i| (i % 251) as u8);
        check(&interop, stream, |i| (i as u32).to_le_bytes());
        check(&interop, stream, |i| i as f32);
        check(&interop, stream, |i| [i as f32, -1.0, 0.5, 2.0]);
    });
}

#[test]
#[ignore = "it needs a Vulkan driver"]
fn neither_side_can_go_out_of_turn() {
    with_each_kind(|_, viewer, stream| {
        let interop = viewer.interop();
        let corners = interop.buffer(&[[1.0f32; 2]; 3]).unwrap();
        let foreign = Interop::without_graphics().unwrap().buffer(&[0u8]).unwrap();
        let triangle = Layout::triangles(vec![0, 1, 2]).attribute(&corners);
        let scene = viewer.scene(VERTEX, FRAGMENT, triangle).unwrap();
        let frame = viewer.next_frame().unwrap().unwrap();
        let other_stream = Stream::new(StreamFlags::NON_BLOCKING, None).unwrap();
        simt_host::scope(|scope| {
            let turn = interop.wait(scope, stream)?;
            let lent = turn.lend(&corners)?;
            assert!(turn.lend(&foreign).is_err());
            assert!(interop.wait(scope, stream).is_err());
            assert!(corners.read().is_err());
            assert!(frame.draw(&scene, Look::default()).is_err());
            let too_early = scope.set_zero(lent, &other_stream).unwrap_err().to_string();
            assert!(too_early.contains("a wait for Vulkan"), "{too_early}");
            scope.set_zero(lent, stream)?;

            drop(turn);
            let too_late = scope.set_zero(lent, stream).unwrap_err().to_string();
            assert!(too_late.contains("Vulkan's turn"), "{too_late}");
            Ok(())
        })
        .unwrap();
        assert_eq!(corners.read().unwrap(), [[0.0; 2]; 3]);
    });
}

#[test]
#[ignore = "it needs a Vulkan driver"]
fn a_signal_that_was_refused_is_named_by_the_next_use() {
    with_each_kind(|_, viewer, stream| {
        let interop = viewer.interop();
        let buffer = interop.buffer(&[1u8]).unwrap();
        let forked = Stream::new(StreamFlags::NON_BLOCKING, None).unwrap();
        simt_host::scope(|scope| {
            let turn = interop.wait(scope, stream)?;
            scope.wait_event(&forked, &scope.record_event(stream)?)?;
            scope.set_zero(turn.lend(&buffer)?, &forked)
        })
        .unwrap();
        let error = buffer.read().unwrap_err().to_string();
        assert!(error.contains("could not signal") && error.contains("would race"), "{error}");
    });
}

#[simt::kernel]
fn give_up() {
    panic!("on purpose");
}

/// The CPU device shares no semaphore, so the test makes one that nobody signals for it.
#[test]
#[ignore = "it needs a Vulkan driver"]
fn after_a_kernel_fails_the_host_gives_each_of_cudas_signals_in_order() {
    let gpu = Gpu::open(Target::cpu()).unwrap();
    let viewer = open(&gpu, Semaphores::Timeline);
    let interop = viewer.interop();
    let queue = __private::queue_of(&interop).unwrap();
    let device = queue.device();
    let mut kind =
        vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
    let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
    // SAFETY: the device has timeline semaphores.
    let semaphore = unsafe {
        Owned::new(queue, device.create_semaphore(&info, None), ash::Device::destroy_semaphore)
    };
    let semaphore = semaphore.unwrap();
    let at = |value| Some(Signal { semaphore: *semaphore, value: Some(value) });
    let stream = Stream::new(StreamFlags::DEFAULT, None).unwrap();
    let give_up = gpu.module(GpuCode::CPU_ONLY).unwrap().kernel(give_up).unwrap();
    assert!(give_up.run(LaunchConfig::new(1, 1), &stream, ()).is_err());

    for cudas in [1, 3, 5] {
        // SAFETY: the values rise, and the queue gives those that a failed CUDA has not.
        unsafe { queue.submit_between(at(cudas), at(cudas + 1), |_, _| {}) }.unwrap();
    }
    queue.finish().unwrap();
    // SAFETY: it is a live timeline semaphore.
    assert_eq!(unsafe { device.get_semaphore_counter_value(*semaphore) }, Ok(6));
}

#[test]
#[ignore = "it needs a Vulkan driver"]
fn a_frame_has_y_upwards_and_a_scene_keeps_its_buffers() {
    with_each_kind(|_, viewer, _| {
        let top_right = viewer.interop().buffer(&[[0.0f32, 0.0], [2.0, 0.0], [0.0, 2.0]]).unwrap();
        let triangle = Layout::triangles(vec![0, 1, 2]).attribute(&top_right);
        let scene = viewer.scene(VERTEX, FRAGMENT, triangle).unwrap();
        drop(top_right);
        let look = Look {
            background: [0.0, 0.0, 1.0],
            parameters: [1.0, 0.2, 0.0, 1.0],
            ..Look::default()
        };
        viewer.next_frame().unwrap().unwrap().draw(&scene, look).unwrap();
        let blue = [0, 0, 255, 255];
        let picture = viewer.picture().unwrap().unwrap();
        assert_eq!(picture.pixels(), [blue, [255, 51, 0, 255], blue, blue]);
    });
}

#[test]
#[ignore = "it needs a Vulkan driver"]
fn what_does_not_fit_is_refused() {
    with_each_kind(|_, viewer, _| {
        let interop = viewer.interop();
        let refusals = [
            interop.buffer::<u8>(&[]).err(),
            interop.image::<u8>([2, 2], &[]).err(),
            interop.image::<u8>([0, 1], &[vec![]]).err(),
            interop.image([2, 2], &[vec![0u8; 3]]).err(),
            interop.image([2, 2], &[vec![0u8; 4], vec![0], vec![0]]).err(),
            interop.image([1 << 20, 1], &[vec![0u8; 1 << 20]]).err(),
        ];
        let kinds = refusals.map(|error| error.map(|error| error.kind()));
        assert_eq!(kinds, [Some(ErrorKind::InvalidArgument); 6]);

        let corners = interop.buffer(&[[0.0f32; 2]; 3]).unwrap();
        let layouts = [Layout::points(0), Layout::points(4), Layout::triangles(vec![0, 1, 3])];
        for layout in layouts {
            assert!(viewer.scene(VERTEX, FRAGMENT, layout.attribute(&corners)).is_err());
        }
    });
}
