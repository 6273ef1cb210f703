use std::{ops::RangeInclusive, slice};

use crate::{Invalid, OutOfRange, in_range};

/// A field that holds no number, one, or a list of them.
pub trait Numbers {
    /// The type of each.
    type Number: Copy + Into<f64>;

    /// Its numbers.
    fn numbers(&self) -> &[Self::Number];

    /// Checks that all lie in `range`.
    fn check_range<P: From<OutOfRange>>(
        &self,
        path: &str,
        range: RangeInclusive<Self::Number>,
    ) -> Result<(), Invalid<P>> {
        self.numbers().iter().try_for_each(|number| in_range(path, *number, range.clone()))
    }
}

impl Numbers for i32 {
    type Number = Self;

    fn numbers(&self) -> &[Self] {
        slice::from_ref(self)
    }
}

impl Numbers for f64 {
    type Number = Self;

    fn numbers(&self) -> &[Self] {
        slice::from_ref(self)
    }
}

impl<T: Copy + Into<f64>> Numbers for Vec<T> {
    type Number = T;

    fn numbers(&self) -> &[T] {
        self
    }
}

impl<T: Copy + Into<f64>, const N: usize> Numbers for [T; N] {
    type Number = T;

    fn numbers(&self) -> &[T] {
        self
    }
}

impl<T: Numbers> Numbers for Option<T> {
    type Number = T::Number;

    fn numbers(&self) -> &[T::Number] {
        self.as_ref().map_or(&[], T::numbers)
    }
}
