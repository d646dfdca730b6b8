//! A map from page numbers, for a kernel's accesses, which mostly fall in the page of the one before.

use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) struct Pages<P> {
    /// Each page with its number, in the order of their first use.
    pages: Vec<(usize, P)>,
    /// Where each number is in `pages`.
    places: BTreeMap<usize, usize>,
    /// The places that were asked for last, so that a kernel can go through several buffers in step.
    recent: [usize; 4],
}

impl<P> Default for Pages<P> {
    fn default() -> Self {
        Self { pages: Vec::new(), places: BTreeMap::new(), recent: [0; _] }
    }
}

impl<P> Pages<P> {
    pub(crate) fn len(&self) -> usize {
        self.pages.len()
    }

    pub(crate) fn get(&self, number: usize) -> Option<&P> {
        self.places.get(&number).map(|&place| &self.pages[place].1)
    }

    #[inline(always)]
    pub(crate) fn get_or_make(&mut self, number: usize, make: impl FnOnce() -> P) -> &mut P {
        let has_it = |&place: &usize| self.pages.get(place).is_some_and(|page| page.0 == number);
        let place = self.recent.into_iter().find(has_it);
        let place = place.unwrap_or_else(|| self.search_or_make(number, make));
        &mut self.pages[place].1
    }

    #[inline(never)]
    fn search_or_make(&mut self, number: usize, make: impl FnOnce() -> P) -> usize {
        let place = *self.places.entry(number).or_insert_with(|| {
            self.pages.push((number, make()));
            self.pages.len() - 1
        });
        self.recent.rotate_right(1);
        self.recent[0] = place;
        place
    }

    /// From the lowest number to the highest.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &P)> {
        self.places.iter().map(|(&number, &place)| (number, &self.pages[place].1))
    }

    pub(crate) fn into_pages(self) -> impl Iterator<Item = (usize, P)> {
        self.pages.into_iter()
    }
}

#[test]
fn it_keeps_what_a_plain_map_would() {
    let mut pages = Pages::default();
    let mut plain = BTreeMap::new();
    for number in (0..500).map(|turn: usize| turn * turn / 7 % 11) {
        *pages.get_or_make(number, || 100 * number) += 1;
        *plain.entry(number).or_insert(100 * number) += 1;
    }
    assert!(pages.iter().eq(plain.iter().map(|(&number, count)| (number, count))));
    assert_eq!(pages.get(3), plain.get(&3));
    assert_eq!(pages.get(11), None);
}
