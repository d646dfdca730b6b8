//! The sorts that the sample uses. Like a C++ template, an algorithm is compiled for the types that are
//! asked for. Its kernels are in `simt_algorithms`, under `device/radix_sort`.
#![no_std]

simt_algorithms::declare! {
    pub sort_integers: RadixSort<u32>;
    pub sort_floats: RadixSort<f32>;
    pub sort_integers_with_values: RadixSortPairs<u32, u32>;
    pub sort_floats_with_values: RadixSortPairs<f32, u32>;
}
