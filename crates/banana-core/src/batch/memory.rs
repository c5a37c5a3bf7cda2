//! Arrays that share one region of memory, which Linux is asked to back with huge pages.
//!
//! The first touch of an ordinary page costs a fault, and a full-size log would spend a fifth of its
//! time on those. A huge page takes one fault for 2 MiB, but no single array is that long. So the
//! arrays are packed into one aligned region, each in the first gap that fits it. The stages make an
//! [`Array`] for each purpose, and dropping it frees its place. Unlike a `Vec`, it has a fixed capacity,
//! unless it was made by [`Memory::growing`].

#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::RefCell;
use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;
use std::slice;

const HUGE_PAGE: usize = 2 << 20;
/// Every array starts on a cache line, and takes a whole number of them.
const CACHE_LINE: usize = 64;

/// A [growing](Memory::growing) array starts with room for at most so many items, so that a header
/// alone cannot claim more. It is a little above the statement's m.
pub(super) const FIRST_CAPACITY: usize = 100_016;
/// When it is full, it gets up to so many times the room. Moving less often spares fresh memory.
const GROWTH: usize = 16;
/// A region keeps every page that was ever used in it, its gaps included. So a log that needs more than
/// this gets only [`SCRATCH`]. Its long arrays then have a region each, which is freed with them.
const LARGEST_SHARED: usize = 256 << 20;
/// Room for the short-lived arrays of such a log.
const SCRATCH: usize = 32 << 20;

/// Hands out arrays. One that finds no gap in the shared region gets a region to itself.
pub(super) struct Memory {
    shared: Rc<Region>,
}

impl Memory {
    /// Sets aside so many `bytes`. They cost nothing until they are used.
    pub(super) fn new(bytes: usize) -> Self {
        Self { shared: Region::new(bytes) }
    }

    /// Makes sure that so many `bytes` are set aside, unless that is [too many](LARGEST_SHARED). If it
    /// takes a new region, the arrays that exist stay where they are.
    pub(super) fn widen(&mut self, bytes: usize) {
        let bytes = if bytes > LARGEST_SHARED { SCRATCH } else { bytes };
        if self.shared.layout.size() < bytes {
            self.shared = Region::new(bytes);
        }
    }

    /// An empty array with room for `capacity` items.
    pub(super) fn array<T: Copy>(&self, capacity: usize) -> Array<T> {
        Array::new(&self.shared, capacity)
    }

    /// An empty array for at `most` so many items, which may be far more than will come.
    pub(super) fn growing<T: Copy>(&self, most: usize) -> Array<T> {
        let mut array = self.array(most.min(FIRST_CAPACITY));
        array.most = most;
        array
    }

    /// An array of `length` copies of `item`.
    pub(super) fn filled<T: Copy>(&self, length: usize, item: T) -> Array<T> {
        self.collect(std::iter::repeat_n(item, length))
    }

    /// An array of the `items`.
    #[inline(always)]
    pub(super) fn collect<T: Copy>(&self, items: impl ExactSizeIterator<Item = T>) -> Array<T> {
        let mut array = self.array(items.len());
        array.extend(items);
        array
    }
}

/// Invariant: the `taken` ranges lie within the allocation, in order, and do not overlap.
struct Region {
    start: *mut u8,
    layout: Layout,
    /// The bytes that belong to arrays, counted from `start`.
    taken: RefCell<Vec<Range<usize>>>,
}

impl Region {
    /// Only whole huge pages are asked for, so a small region is ordinary memory.
    fn new(bytes: usize) -> Rc<Self> {
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE };
        let layout = Layout::from_size_align(bytes.max(1), alignment).expect("it fits in memory");
        // SAFETY: the size is not zero.
        let start = unsafe { alloc::alloc(layout) };
        if start.is_null() {
            alloc::handle_alloc_error(layout);
        }
        #[cfg(all(target_os = "linux", not(miri)))]
        if bytes >= HUGE_PAGE {
            const MADV_HUGEPAGE: i32 = 14;
            unsafe extern "C" {
                fn madvise(address: *mut u8, length: usize, advice: i32) -> i32;
            }
            // SAFETY: the pages are ours, and this advice changes none of their contents. If the
            // system refuses it, they stay ordinary pages.
            unsafe { madvise(start, bytes - bytes % HUGE_PAGE, MADV_HUGEPAGE) };
        }
        Rc::new(Self { start, layout, taken: RefCell::default() })
    }

    /// Takes the first gap of so many `bytes`, if there is one, and returns where it starts.
    fn take(&self, bytes: usize) -> Option<usize> {
        let mut taken = self.taken.borrow_mut();
        let (mut index, mut offset) = (0, 0);
        while index < taken.len() && taken[index].start - offset < bytes {
            offset = taken[index].end;
            index += 1;
        }
        if self.layout.size() - offset < bytes {
            return None;
        }
        taken.insert(index, offset..offset + bytes);
        Some(offset)
    }

    /// Frees all but the first `bytes` of what was taken at `offset`.
    fn keep_only(&self, offset: usize, bytes: usize) {
        self.taken.borrow_mut().retain_mut(|range| {
            if range.start == offset {
                range.end = offset + bytes;
            }
            range.start < range.end
        });
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and every array in it is gone.
        unsafe { alloc::dealloc(self.start, self.layout) }
    }
}

/// An array of plain values.
///
/// Invariant: `items` points `offset` bytes into `region`, where room for `capacity` items is taken
/// for this array alone. The first `length` of them are written.
pub(super) struct Array<T: Copy> {
    region: Rc<Region>,
    offset: usize,
    items: *mut T,
    length: usize,
    capacity: usize,
    /// The capacity that it may grow to.
    most: usize,
}

impl<T: Copy> Array<T> {
    fn new(preferred: &Rc<Region>, capacity: usize) -> Self {
        const { assert!(align_of::<T>() <= CACHE_LINE) };
        let bytes = Self::bytes_for(capacity);
        let Some(offset) = preferred.take(bytes) else {
            return Self::new(&Region::new(bytes), capacity);
        };
        let items = preferred.start.wrapping_add(offset).cast();
        Self { region: Rc::clone(preferred), offset, items, length: 0, capacity, most: capacity }
    }

    /// It is never 0, so no two arrays have the same offset.
    fn bytes_for(capacity: usize) -> usize {
        let bytes = capacity.checked_mul(size_of::<T>()).expect("it fits in memory");
        bytes.max(1).next_multiple_of(CACHE_LINE)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: T) {
        if self.length == self.capacity {
            self.grow();
        }
        // SAFETY: the length is below the capacity.
        unsafe { self.items.add(self.length).write(item) };
        self.length += 1;
    }

    /// Makes `item` the last, at `index`, which is at most the length. There must be room for it.
    #[inline(always)]
    pub(super) fn put(&mut self, index: usize, item: T) {
        assert!(index <= self.length && index < self.capacity);
        // SAFETY: the index is below the capacity, and all the items before it are written.
        unsafe { self.items.add(index).write(item) };
        self.length = index + 1;
    }

    /// Appends the `items`, for which there must be room.
    #[inline(always)]
    pub(super) fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.extend_where(items.map(|item| (item, true)));
    }

    /// Appends those `items` that come with `true`. Each is written, and the next overwrites it if
    /// it is not wanted, so there is no branch to mispredict.
    #[inline(always)]
    pub(super) fn extend_where(&mut self, items: impl ExactSizeIterator<Item = (T, bool)>) {
        let count = items.len();
        assert!(count <= self.capacity - self.length);
        let (start, mut length) = (self.items, self.length);
        for (item, is_wanted) in items.take(count) {
            // SAFETY: there is room for `count` more items, and no more are taken.
            unsafe { start.add(length).write(item) };
            length += usize::from(is_wanted);
        }
        self.length = length;
    }

    /// Keeps at most the first `length` items, and frees the room after them for other arrays.
    pub(super) fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
        self.capacity = self.length;
        self.region.keep_only(self.offset, Self::bytes_for(self.capacity));
    }

    /// Frees the room after the items for other arrays.
    pub(super) fn shrink_to_fit(&mut self) {
        self.truncate(self.length);
    }

    /// Moves a full array to a place that has room for more.
    #[cold]
    fn grow(&mut self) {
        let mut longer = Self::new(&self.region, self.most.min(GROWTH * self.length));
        assert!(self.length < longer.capacity);
        longer.extend(self.iter().copied());
        longer.most = self.most;
        *self = longer;
    }
}

impl<T: Copy> Deref for Array<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: by the invariant, these items are written and belong to this array.
        unsafe { slice::from_raw_parts(self.items, self.length) }
    }
}

impl<T: Copy> DerefMut for Array<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: by the invariant, these items are written and belong to this array alone.
        unsafe { slice::from_raw_parts_mut(self.items, self.length) }
    }
}

impl<T: Copy> Drop for Array<T> {
    fn drop(&mut self) {
        self.region.keep_only(self.offset, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_takes_the_first_gap_that_fits_it() {
        let memory = Memory::new(4 * CACHE_LINE);
        let [first, mut second] = [1_u64, 2].map(|item| memory.filled(16, item));
        let outside = memory.filled(1, 3_u8);
        assert!(!Rc::ptr_eq(&outside.region, &memory.shared));

        second.truncate(3);
        let third = memory.filled(16, 4_u32);
        drop(first);
        let fourth = memory.filled(100, 5_u8);
        assert_eq!([fourth.offset, second.offset, third.offset], [0, 128, 192]);
        assert!([&fourth.region, &third.region].iter().all(|it| Rc::ptr_eq(it, &memory.shared)));
        assert_eq!((&*fourth, &*second, &*third), (&[5; 100][..], &[2; 3][..], &[4; 16][..]));
    }

    #[test]
    fn an_array_keeps_its_items_when_it_moves_or_outlives_its_memory() {
        let mut memory = Memory::new(CACHE_LINE);
        let mut array = memory.array(2);
        array.most = 40;
        memory.widen(HUGE_PAGE);
        (0..40_u64).for_each(|item| array.push(item));
        drop(memory);
        assert!(array.iter().copied().eq(0..40));
    }

    #[test]
    fn the_long_arrays_of_a_very_long_log_share_no_region() {
        let mut memory = Memory::new(CACHE_LINE);
        memory.widen(LARGEST_SHARED + 1);
        assert_eq!(Rc::strong_count(&memory.array::<u8>(SCRATCH + 1).region), 1);
    }

    /// The kernel lists the advice among the flags of the mapping, whether or not it follows it.
    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
    fn only_whole_huge_pages_of_a_region_are_asked_for() {
        let is_advised = |address: *mut u8| {
            let holds_it = |line: &str| {
                let bounds = line.split(['-', ' ']).map(|it| usize::from_str_radix(it, 16).ok());
                let bounds: Vec<_> = bounds.take(2).flatten().collect();
                matches!(bounds[..], [start, end] if (start..end).contains(&address.addr()))
            };
            let maps = std::fs::read_to_string("/proc/self/smaps").unwrap();
            let mut lines = maps.lines().skip_while(|line| !holds_it(line));
            lines.find(|line| line.starts_with("VmFlags")).unwrap().contains(" hg")
        };
        let (small, large) = (Region::new(HUGE_PAGE / 2), Region::new(41 * HUGE_PAGE / 2));
        let addresses = [small.start, large.start, large.start.wrapping_add(20 * HUGE_PAGE)];
        let has_them = std::path::Path::new("/sys/kernel/mm/transparent_hugepage").exists();
        assert_eq!(addresses.map(is_advised), [false, has_them, false]);
    }
}
