//! Prefetching, which asks for memory before it is needed.
//!
//! A pass that looks things up all over a large array waits for memory at each of them. But what it
//! will look up is already in a list, so it can ask for the later entries while it works on this one.

/// How many items ahead a pass asks. The work on so many takes about as long as memory does.
const AHEAD: usize = 128;

/// Goes through `items`, and before each calls `ask` on one that comes later.
#[inline(always)]
pub(super) fn looking_ahead<T>(items: &[T], ask: impl Fn(&T)) -> impl ExactSizeIterator<Item = &T> {
    items.iter().enumerate().map(move |(index, item)| {
        items.get(index + AHEAD).inspect(|later| ask(later));
        item
    })
}

/// Starts to load entry `index` of an `array` into the cache. Any address will do.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(super) fn prefetch<T>(array: *const [T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it accepts any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(array.cast::<T>().wrapping_add(index).cast());
    }
}
