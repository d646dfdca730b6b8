//! The framebuffer that every frame is drawn in, with or without a window.

use std::rc::Rc;

use anyhow::{Error, Result, ensure};
use glow::{HasContext, PixelPackData};
use picture::ColourPicture;

/// Its context is a [`Screen`](crate::screen::Screen)'s, and so is always current.
pub(crate) struct Canvas {
    pub(crate) gl: Rc<glow::Context>,
    framebuffer: glow::Framebuffer,
    colour: glow::Renderbuffer,
    depth: glow::Renderbuffer,
    /// Holds a texture while that is copied.
    source: glow::Framebuffer,
    size: [i32; 2],
}

impl Canvas {
    pub(crate) fn new(gl: Rc<glow::Context>, size: [usize; 2]) -> Result<Self> {
        // SAFETY: the context is current, and these only make objects and set its state.
        let mut canvas = unsafe {
            gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
            if !gl.version().is_embedded {
                gl.enable(glow::PROGRAM_POINT_SIZE);
            }
            Self {
                framebuffer: gl.create_framebuffer().map_err(Error::msg)?,
                colour: gl.create_renderbuffer().map_err(Error::msg)?,
                depth: gl.create_renderbuffer().map_err(Error::msg)?,
                source: gl.create_framebuffer().map_err(Error::msg)?,
                size: [0, 0],
                gl,
            }
        };
        canvas.resize(size)?;
        Ok(canvas)
    }

    pub(crate) fn resize(&mut self, size: [usize; 2]) -> Result<()> {
        let size @ [width, height] = size.map(|side| side as i32);
        if std::mem::replace(&mut self.size, size) == size {
            return Ok(());
        }
        let gl = self.bind();
        let parts = [
            (self.colour, glow::RGBA8, glow::COLOR_ATTACHMENT0),
            (self.depth, glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT),
        ];
        for (part, format, place) in parts {
            // SAFETY: the renderbuffer is this context's, and OpenGL checks the size.
            unsafe {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(part));
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    place,
                    glow::RENDERBUFFER,
                    Some(part),
                );
            }
        }
        self.check(&format!("making a frame of {width} × {height}"))
    }

    /// Makes it what is drawn in and read from.
    pub(crate) fn bind(&self) -> &glow::Context {
        let [width, height] = self.size;
        // SAFETY: the framebuffer is this context's.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            self.gl.viewport(0, 0, width, height);
        }
        &self.gl
    }

    /// Stretches a texture over the canvas, with its first row at the top.
    pub(crate) fn copy_from(&self, texture: glow::Texture, size: [usize; 2]) -> Result<()> {
        const READ: u32 = glow::READ_FRAMEBUFFER;
        let gl = self.bind();
        let [width, height] = size.map(|side| side as i32);
        // SAFETY: OpenGL checks the texture's name.
        unsafe {
            gl.bind_framebuffer(READ, Some(self.source));
            gl.framebuffer_texture_2d(
                READ,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(texture),
                0,
            );
        }
        self.blit([0, height, width, 0], self.size)
    }

    pub(crate) fn copy_to_window(&self, size: [usize; 2]) -> Result<()> {
        let [width, height] = self.size;
        // SAFETY: with no name, it is the window's framebuffer.
        unsafe { self.bind().bind_framebuffer(glow::DRAW_FRAMEBUFFER, None) };
        self.blit([0, 0, width, height], size.map(|side| side as i32))
    }

    fn blit(&self, [x0, y0, x1, y1]: [i32; 4], [width, height]: [i32; 2]) -> Result<()> {
        let colour = glow::COLOR_BUFFER_BIT;
        // SAFETY: OpenGL clips both rectangles to their framebuffers.
        unsafe {
            self.gl.blit_framebuffer(x0, y0, x1, y1, 0, 0, width, height, colour, glow::NEAREST)
        };
        self.check("copying a frame")
    }

    pub(crate) fn read(&self) -> Result<ColourPicture> {
        let [width, height] = self.size;
        let mut pixels = vec![[0; 4]; width as usize * height as usize];
        let data = PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        // SAFETY: there is room for each pixel, and rows of four-byte pixels are not padded.
        unsafe {
            self.bind().read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, data)
        };
        self.check("reading a frame")?;
        // OpenGL's rows run upwards.
        let downwards = pixels.chunks(width as usize).rev().flatten();
        let opaque = downwards.map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]);
        ColourPicture::new([width as usize, height as usize], opaque.collect())
    }

    pub(crate) fn link(&self, vertex: &str, fragment: &str) -> Result<glow::Program> {
        let gl = &self.gl;
        let is_es = gl.version().is_embedded;
        let version = if is_es { "300 es\nprecision highp float;" } else { "330 core" };
        let stages = [
            (glow::VERTEX_SHADER, include_str!("camera.glsl"), vertex),
            (glow::FRAGMENT_SHADER, "", fragment),
        ];
        // SAFETY: each call takes objects that have just been made, and text with its length.
        unsafe {
            let program = gl.create_program().map_err(Error::msg)?;
            for (stage, prelude, source) in stages {
                let shader = gl.create_shader(stage).map_err(Error::msg)?;
                gl.shader_source(
                    shader,
                    &format!("#version {version}\n{prelude}#line 1\n{source}"),
                );
                gl.compile_shader(shader);
                let is_compiled = gl.get_shader_compile_status(shader);
                ensure!(
                    is_compiled,
                    "a shader does not compile: {}",
                    gl.get_shader_info_log(shader)
                );
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            let is_linked = gl.get_program_link_status(program);
            ensure!(is_linked, "the shaders do not link: {}", gl.get_program_info_log(program));
            Ok(program)
        }
    }

    /// The API's version, and what draws.
    pub(crate) fn driver(&self) -> String {
        let glow::Version { major, minor, is_embedded, .. } = self.gl.version();
        let api = if *is_embedded { "OpenGL ES" } else { "OpenGL" };
        // SAFETY: this parameter is a string.
        let renderer = unsafe { self.gl.get_parameter_string(glow::RENDERER) };
        format!("{api} {major}.{minor} on {renderer}")
    }

    pub(crate) fn check(&self, action: &str) -> Result<()> {
        // SAFETY: the context is current.
        let code = unsafe { self.gl.get_error() };
        ensure!(code == glow::NO_ERROR, "OpenGL gave error {code:#06x} for {action}");
        Ok(())
    }
}
