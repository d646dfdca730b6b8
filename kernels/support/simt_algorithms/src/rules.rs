//! What a user tells a sort, a selection and a histogram about their elements.

use core::marker::PhantomData;

use simt::Element;

use crate::Key;

/// The order of a merge sort or a binary search.
///
/// It must be a strict weak order, which `<` on floats with NaNs is not. With any other a sort still
/// ends and stays in bounds, but may repeat some elements and drop others.
pub trait Compare: 'static {
    /// What is ordered.
    type Item: Element;

    /// Whether `a` goes before `b`.
    fn less(a: Self::Item, b: Self::Item) -> bool;
}

/// Numbers from the lowest up, in the order of a [`Key`].
pub struct Ascending<K>(PhantomData<K>);

impl<K: Key> Compare for Ascending<K> {
    type Item = K;

    #[inline(always)]
    fn less(a: K, b: K) -> bool {
        a.ordered() < b.ordered()
    }
}

/// Numbers from the highest down.
pub struct Descending<K>(PhantomData<K>);

impl<K: Key> Compare for Descending<K> {
    type Item = K;

    #[inline(always)]
    fn less(a: K, b: K) -> bool {
        Ascending::less(b, a)
    }
}

/// Which elements a selection keeps. It is an argument of each call, so its fields are run-time values.
///
/// ```
/// #[derive(Clone, Copy, simt::Element)]
/// #[repr(C)]
/// struct Above(f32);
///
/// impl simt_algorithms::Predicate for Above {
///     type Item = f32;
///
///     fn keeps(self, value: f32) -> bool {
///         value > self.0
///     }
/// }
/// ```
pub trait Predicate: Element {
    /// What is tested.
    type Item: Element;

    /// Whether `item` is selected.
    fn keeps(self, item: Self::Item) -> bool;
}

/// Which bin of a histogram an element falls into. Like a [`Predicate`], it is an argument of each call.
pub trait Bins: Element {
    /// What is counted.
    type Item: Element;

    /// Whether every bin that it gives is below 256, which saves a test for each element.
    const IS_A_BYTE: bool = false;

    /// The bin of `item`, in a histogram of `bins`. With `None`, or a bin past the last, it is not counted.
    fn bin(self, item: Self::Item, bins: usize) -> Option<usize>;
}

/// Each integer is its own bin. Pass `ByValue::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ByValue<T>(PhantomData<T>);

simt::__element!([T: Element] ByValue<T>);

impl<T: Element + TryInto<usize>> Bins for ByValue<T> {
    type Item = T;
    const IS_A_BYTE: bool = size_of::<T>() == 1;

    #[inline(always)]
    fn bin(self, item: T, _bins: usize) -> Option<usize> {
        item.try_into().ok()
    }
}

/// Bins of equal width for `f32`s or `f64`s. What is outside their range is not counted.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct EvenBins<T> {
    /// The lowest value of the first bin.
    pub low: T,
    /// The first value past the last bin.
    pub high: T,
}

simt::__element!([T: Element] EvenBins<T>);

macro_rules! even_bins {
    ($($float:ty)*) => {$(
        impl Bins for EvenBins<$float> {
            type Item = $float;

            #[inline(always)]
            fn bin(self, item: $float, bins: usize) -> Option<usize> {
                let bins_per_unit = bins as $float / (self.high - self.low);
                // Rounding can carry a value just below `high` past the last bin.
                let bin = (((item - self.low) * bins_per_unit) as usize).min(bins.saturating_sub(1));
                (self.low <= item && item < self.high).then_some(bin)
            }
        }
    )*};
}
even_bins!(f32 f64);
