//! Arrays, textures and surfaces.

use std::ffi::c_void;
use std::ptr::without_provenance_mut;

use cuda_loader::calls::{Handle, Textures};
use cuda_loader::layouts::{ArrayShape, Resource, TextureSampling};
use cuda_loader::{Code, Outcome, Refusal};

use super::{get, put};
use crate::CpuDriver;

impl Textures for CpuDriver {
    unsafe fn cuArray3DCreate_v2(&self, array: *mut Handle, shape: *const ArrayShape) -> Outcome {
        put(array, self.arrays.insert(self.new_array(get(shape)?)?))
    }

    unsafe fn cuArrayDestroy(&self, array: Handle) -> Outcome {
        self.destroy_array(array)
    }

    unsafe fn cuMipmappedArrayCreate(
        &self,
        array: *mut Handle,
        shape: *const ArrayShape,
        levels: u32,
    ) -> Outcome {
        put(array, self.mipmapped_arrays.insert(self.new_levels(get(shape)?, levels)?))
    }

    unsafe fn cuMipmappedArrayGetLevel(
        &self,
        level_array: *mut Handle,
        array: Handle,
        level: u32,
    ) -> Outcome {
        let levels = self.mipmapped_arrays.get(array)?;
        let found = levels.get(level as usize).ok_or(Code::INVALID_VALUE)?;
        put(level_array, without_provenance_mut(*found))
    }

    unsafe fn cuMipmappedArrayDestroy(&self, array: Handle) -> Outcome {
        let levels = self.mipmapped_arrays.get(array)?;
        self.mipmapped_arrays.remove(array)?;
        self.destroy_levels(&levels)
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
