//! Arrays, textures and surfaces.

use std::ffi::c_void;

use cuda_loader::calls::{Handle, Textures};
use cuda_loader::layouts::{ArrayShape, Resource, TextureSampling};
use cuda_loader::{Outcome, Refusal};

use super::{get, put};
use crate::CpuDriver;

impl Textures for CpuDriver {
    unsafe fn cuArray3DCreate_v2(&self, array: *mut Handle, shape: *const ArrayShape) -> Outcome {
        put(array, self.arrays.insert(self.new_array(get(shape)?)?))
    }

    unsafe fn cuArrayDestroy(&self, array: Handle) -> Outcome {
        let address = self.arrays.get(array)?.address;
        self.arrays.remove(array).and_then(|()| self.free(address))
    }

    unsafe fn cuTexObjectCreate(
        &self,
        texture: *mut u64,
        resource: *const Resource,
        sampling: *const TextureSampling,
        view: *const c_void,
    ) -> Outcome {
        if !view.is_null() {
            return Err(Refusal::Missing);
        }
        put(texture, self.new_texture(get(resource)?, Some(get(sampling)?))?)
    }

    unsafe fn cuTexObjectDestroy(&self, texture: u64) -> Outcome {
        self.destroy_texture(texture)
    }

    unsafe fn cuSurfObjectCreate(&self, surface: *mut u64, resource: *const Resource) -> Outcome {
        put(surface, self.new_texture(get(resource)?, None)?)
    }

    unsafe fn cuSurfObjectDestroy(&self, surface: u64) -> Outcome {
        self.destroy_texture(surface)
    }
}
