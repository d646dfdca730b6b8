//! What a parameter's type means to a call: how it is passed, and how large it is.

use std::ffi::c_void;

use crate::layouts::{
    AccessWindow, AllocationNode, ArrayShape, ConditionalNode, Copy3d, EglFrame, ExternalMipmap,
    ExternalSemaphore, FillNode, HostNode, IpcHandle, KernelNode, Location, MemoryAccess,
    PhysicalProperties, PoolProperties, Resource, SemaphoreValue, TextureSampling,
};
use crate::pointers::{HostFunction, StreamCallback};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(super) class: Class,
    pub(super) size: usize,
    /// The size of what a pointer leads to, unless that is `void` or a function.
    pub(super) pointee_size: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Void,
    Integer,
    Float,
    Pointer,
    Struct,
}

impl Class {
    /// A C expression that is true if `value` is of this class. An enum counts as an integer.
    pub(super) fn holds_for(self, value: &str) -> String {
        let example = match self {
            Self::Void => unreachable!("no parameter is void"),
            Self::Integer => return format!("(__builtin_classify_type({value}) <= 3)"),
            Self::Float => "0.0f",
            Self::Pointer => "(void *)0",
            Self::Struct => "*(CUuuid *)0",
        };
        format!("(__builtin_classify_type({value}) == __builtin_classify_type({example}))")
    }
}

/// A type that a call can take. One that is missing here stops the tests from compiling.
pub(crate) trait Shaped {
    const SHAPE: Shape;
}

macro_rules! shaped {
    ($class:ident: $($type:ty),*) => {$(
        impl Shaped for $type {
            const SHAPE: Shape =
                Shape { class: Class::$class, size: size_of::<Self>(), pointee_size: None };
        }
    )*};
}

shaped!(Void: c_void);
shaped!(Integer: i8, u8, u16, i32, u32, u64, usize);
shaped!(Float: f32);
shaped!(Pointer: Option<HostFunction>, Option<StreamCallback>);
shaped!(Struct: [u8; 16], AccessWindow, AllocationNode, ArrayShape, ConditionalNode, Copy3d);
shaped!(Struct: FillNode, HostNode, IpcHandle, KernelNode, Resource, TextureSampling);
shaped!(Struct: EglFrame, ExternalMipmap, ExternalSemaphore, SemaphoreValue);
shaped!(Struct: Location, MemoryAccess, PhysicalProperties, PoolProperties);

impl<T: Shaped> Shaped for *const T {
    const SHAPE: Shape = Shape {
        class: Class::Pointer,
        size: size_of::<Self>(),
        pointee_size: match T::SHAPE.class {
            Class::Void => None,
            _ => Some(T::SHAPE.size),
        },
    };
}

impl<T: Shaped> Shaped for *mut T {
    const SHAPE: Shape = <*const T>::SHAPE;
}
