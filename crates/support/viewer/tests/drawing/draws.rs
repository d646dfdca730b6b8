//! Draws in a frame of 3 × 2 pixels, and looks at each of them.

use viewer::{Blend, Camera, Draw, Layer, Program, Sampling, Viewer};

use crate::{SIZE, with_each_api};

/// Its positions are in pixels from the top left, with a depth.
const PLACED: &str = "
    in vec3 position;
    in vec4 colour;
    out vec4 tint;
    void main() {
        vec2 across = 2.0 * (position.xy + 0.5) / viewport - 1.0;
        gl_Position = vec4(across.x, -across.y, position.z, 1.0);
        gl_PointSize = 1.0;
        tint = colour;
    }";
const TINTED: &str = "in vec4 tint; out vec4 pixel; void main() { pixel = tint; }";

/// The red of each pixel after `draw`, row by row from the top.
fn reds(viewer: &mut Viewer, draw: Draw<'_>) -> Vec<u8> {
    let mut layer: Layer = viewer.layer(SIZE).unwrap();
    layer.draw(draw).unwrap();
    let texels = layer.map().unwrap().to_vec().unwrap();
    texels.chunks(SIZE[0]).rev().flatten().map(|texel| texel[0]).collect()
}

fn shown(viewer: &Viewer) -> Vec<[u8; 4]> {
    viewer.picture().unwrap().unwrap().pixels().to_vec()
}

fn flat_colour(viewer: &Viewer) -> Program {
    let source = "uniform vec4 colour; out vec4 pixel; void main() { pixel = colour; }";
    viewer.cover_program(source).unwrap()
}

#[test]
#[ignore = "it needs an EGL driver"]
fn ranges_and_indices_pick_the_vertices() {
    with_each_api(|viewer| {
        let program = viewer.program(PLACED, TINTED).unwrap();
        let interop = viewer.interop();
        let places = [0, 1, 2, 3, 4, 5].map(|n| [(n % 3) as f32, (n / 3) as f32]);
        let places = interop.buffer(&places).unwrap();
        let colours = interop.buffer(&[1, 2, 3, 4, 5, 6].map(|n| [n, 0, 0, 255u8])).unwrap();
        let indices = interop.buffer(&[5, 0, 4]).unwrap();
        let all =
            Draw::points(&program).attribute("colour", &colours).attribute("position", &places);
        assert_eq!(reds(viewer, all.clone()), [1, 2, 3, 4, 5, 6]);
        assert_eq!(reds(viewer, all.clone().range(2..4)), [0, 0, 3, 4, 0, 0]);
        assert_eq!(reds(viewer, all.clone().range(6..6)), [0; 6]);
        assert_eq!(reds(viewer, all.clone().indices(&indices)), [1, 0, 0, 0, 5, 6]);
        assert_eq!(reds(viewer, all.indices(&indices).range(1..3)), [1, 0, 0, 0, 5, 0]);
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn each_shape_covers_its_pixels() {
    with_each_api(|viewer| {
        let program = viewer.program(PLACED, TINTED).unwrap();
        let interop = viewer.interop();
        let corners =
            interop.buffer(&[[-1.0, 1.0], [4.0, 1.0], [-1.0, -0.9], [2.2, -0.9], [-1.0, 2.3]]);
        let corners = corners.unwrap();
        let white = interop.buffer(&[1.0f32; 5]).unwrap();
        let lines =
            Draw::lines(&program).attribute("position", &corners).attribute("colour", &white);
        assert_eq!(reds(viewer, lines.range(0..2)), [0, 0, 0, 255, 255, 255]);
        let triangle =
            Draw::triangles(&program).attribute("position", &corners).attribute("colour", &white);
        assert_eq!(reds(viewer, triangle.range(2..5)), [255, 255, 0, 255, 0, 0]);

        let column = "
            in float left;
            out vec4 tint;
            void main() {
                vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
                gl_Position = vec4(2.0 * vec2((left + corner.x) / 3.0, corner.y) - 1.0, 0.0, 1.0);
                tint = vec4(1.0);
            }";
        let program = viewer.program(column, TINTED).unwrap();
        let lefts = interop.buffer(&[1.0f32, 2.0, 0.0]).unwrap();
        let quads = Draw::quads(&program).attribute("left", &lefts).range(1..3);
        assert_eq!(reds(viewer, quads), [255, 0, 255, 255, 0, 255]);
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn each_blend_follows_its_formula() {
    with_each_api(|viewer| {
        let program = flat_colour(viewer);
        let mut layer = viewer.layer::<[f32; 4]>([1, 1]).unwrap();
        for (blend, red) in [
            (Blend::Replace, 0.25),
            (Blend::Add, 0.75),
            (Blend::Over, 0.5),
            (Blend::Under, 0.5625),
            (Blend::Screen, 0.625),
        ] {
            layer.clear([0.5, 0.0, 0.0, 0.75]);
            let draw = Draw::cover(&program).uniform("colour", [0.25, 0.0, 0.0, 0.5]);
            layer.draw(draw.blend(blend)).unwrap();
            assert_eq!(layer.texture().read().unwrap()[0][0], red, "{blend:?}");
        }
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn only_nearest_hides_what_is_behind() {
    with_each_api(|viewer| {
        let program = viewer.program(PLACED, TINTED).unwrap();
        let interop = viewer.interop();
        let places = interop.buffer(&[0.0, 0.5, -0.5, -0.2].map(|z: f32| [0.0, 0.0, z])).unwrap();
        let colours = interop.buffer(&[1, 2, 4, 8].map(|n| [n, 0, 0, 0u8])).unwrap();
        let all =
            Draw::points(&program).attribute("position", &places).attribute("colour", &colours);
        let mut layer: Layer = viewer.layer([1, 1]).unwrap();
        layer.draw(all.clone().range(0..2)).unwrap();
        layer.draw(all.range(1..4).blend(Blend::Add)).unwrap();
        assert_eq!(layer.texture().read().unwrap()[0][0], 1 + 4 + 8);
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_shader_samples_two_textures_each_in_its_own_way() {
    with_each_api(|viewer| {
        let source = "
            uniform sampler2D first, second;
            out vec4 pixel;
            void main() { pixel = texture(first, vec2(0.9, 0.5)) + texture(second, vec2(1.0, 0.5)); }";
        let program = viewer.cover_program(source).unwrap();
        let first = viewer.interop().texture([2, 1], &[1u8, 2]).unwrap();
        let second = viewer.interop().texture([2, 1], &[20u8, 100]).unwrap();
        for (sampling, red) in [(Sampling::Linear, 102), (Sampling::Tiled, 62)] {
            let draw = Draw::cover(&program).texture("second", &second, sampling).texture(
                "first",
                &first,
                Sampling::Nearest,
            );
            assert_eq!(reds(viewer, draw), [red; 6]);
        }
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn the_host_and_the_shaders_agree_on_the_camera() {
    with_each_api(|viewer| {
        let source = "out vec4 pixel; void main() { pixel = vec4(camera_position(), 0.0); }";
        let program = viewer.cover_program(source).unwrap();
        let place = [1.0, -2.0, -3.0];
        let camera = Camera::at(place);
        let mut layer = viewer.layer::<[f32; 4]>([1, 1]).unwrap();
        layer.draw(Draw::cover(&program).camera(camera)).unwrap();
        let seen = layer.texture().read().unwrap()[0];
        for axis in 0..3 {
            assert!((seen[axis] - place[axis]).abs() < 1e-3, "{seen:?}");
            assert!((camera.position()[axis] - place[axis]).abs() < 1e-5);
        }
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn grey_pixels_are_shown_the_right_way_up() {
    with_each_api(|viewer| {
        let greys = [10u8, 20, 30, 40, 50, 60];
        let pixels = viewer.interop().buffer(&greys).unwrap();
        let frame = viewer.next_frame().unwrap().unwrap();
        assert!(frame.show_pixels(&pixels, [4, 2]).is_err());
        frame.show_pixels(&pixels, SIZE).unwrap();
        assert_eq!(shown(viewer), greys.map(|grey| [grey, grey, grey, 255]));
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_texture_takes_the_bytes_of_a_pixel_buffer() {
    with_each_api(|viewer| {
        for interop in [viewer.interop(), viewer::Interop::without_graphics()] {
            let mut texture = interop.texture(SIZE, &[0u8; 6]).unwrap();
            texture.unpack(&interop.buffer(&[[1u8, 2], [3, 4], [5, 6]]).unwrap()).unwrap();
            assert_eq!(texture.read().unwrap(), [1, 2, 3, 4, 5, 6]);
            assert!(texture.unpack(&interop.buffer(&[0u8; 5]).unwrap()).is_err());
        }
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_layer_is_shown_as_it_was_drawn() {
    with_each_api(|viewer| {
        let source = "in vec2 place; out vec4 pixel; void main() { pixel = vec4(place.y > 0.5); }";
        let program = viewer.cover_program(source).unwrap();
        let mut layer: Layer = viewer.layer([1, 1]).unwrap();
        layer.resize([6, 4]).unwrap();
        layer.draw(Draw::cover(&program)).unwrap();
        viewer.next_frame().unwrap().unwrap().show_layer(&layer).unwrap();
        assert_eq!(shown(viewer), [255, 255, 255, 0, 0, 0].map(|it| [it, it, it, 255]));
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn a_wrong_draw_is_refused_or_harmless() {
    with_each_api(|viewer| {
        let program = viewer.program(PLACED, TINTED).unwrap();
        let flat = flat_colour(viewer);
        let long = viewer.interop().buffer(&[0.0f32; 4]).unwrap();
        let short = viewer.interop().buffer(&[0.0f32; 3]).unwrap();
        let indices = viewer.interop().buffer(&[0, 1 << 30]).unwrap();
        let frame = viewer.next_frame().unwrap().unwrap();
        let half = Draw::points(&program).attribute("position", &long);
        let whole = half.clone().attribute("colour", &short);
        for (draw, cause) in [
            (half, "the attribute `colour`"),
            (whole.clone().range(0..4), "the 3 vertices"),
            (whole.clone().indices(&indices).range(1..3), "the 2 indices"),
            (Draw::points(&flat), "an attribute or a range"),
            (Draw::quads(&flat).indices(&indices), "no indices"),
            (Draw::cover(&flat).uniform("color", [0.0; 4]), "the uniform `colour`"),
            (Draw::cover(&flat).uniform("colour", 1.0), "another type"),
        ] {
            let error = frame.draw(draw).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        if let Err(error) = frame.draw(whole.indices(&indices)) {
            assert!(error.to_string().contains("past the 3 vertices"), "{error}");
        }
        frame.draw(Draw::cover(&flat).uniform("colour", [1.0; 4])).unwrap();
        assert_eq!(shown(viewer), [[255; 4]; 6]);
    });
}

#[test]
#[ignore = "it needs an EGL driver"]
fn the_largest_index_is_found_anew_after_a_mapping() {
    with_each_api(|viewer| {
        let stream = cust::stream::Stream::new(cust::stream::StreamFlags::DEFAULT, None).unwrap();
        let mut indices = viewer.interop().buffer(&[1, 2, 0]).unwrap();
        assert_eq!(indices.largest_index().unwrap(), 2);
        let mut mapped = indices.map().unwrap();
        simt_host::scope(|scope| scope.upload(&mut mapped, &[0u32, 1, 9], &stream)).unwrap();
        mapped.unmap().unwrap();
        assert_eq!(indices.largest_index().unwrap(), 9);
    });
}
