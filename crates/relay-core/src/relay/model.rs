//! The statement, word for word: every day's roster is a list of runners.

pub struct Model {
    modulus: u64,
    /// Lists of runners, by their days of joining. A join after a drop starts a new list.
    lists: Vec<Vec<u32>>,
    /// By day, a list and how much of it is the roster. The last is the roster as it stands.
    rosters: Vec<(usize, usize)>,
    /// By the day of joining.
    strengths: Vec<u64>,
}

impl Model {
    pub fn new(modulus: u32) -> Self {
        Self {
            modulus: modulus.into(),
            lists: vec![vec![]],
            rosters: vec![(0, 0); 2],
            strengths: vec![0; 2],
        }
    }

    pub fn today(&self) -> u32 {
        self.rosters.len() as u32 - 1
    }

    pub fn roster(&self, day: u32) -> &[u32] {
        let (list, size) = self.rosters[day as usize];
        &self.lists[list][..size]
    }

    pub fn strength(&self, joined: u32) -> u32 {
        self.strengths[joined as usize] as u32
    }

    /// Event 1.
    pub fn change(&mut self, x: u32) {
        let today = self.today();
        let (list, size) = &mut self.rosters[today as usize];
        if x > 0 {
            if self.lists[*list].len() > *size {
                self.lists.push(self.lists[*list][..*size].to_vec());
                *list += 1;
            }
            self.lists[*list].push(today);
            *size += 1;
            self.strengths[today as usize] = u64::from(x) % self.modulus;
        } else {
            *size = size.saturating_sub(1);
        }
        self.end_day();
    }

    /// Event 2.
    pub fn scale(&mut self, s: u32, l: u32, r: u32, y: u32) {
        let (list, size) = self.rosters[s as usize];
        for &runner in &self.lists[list][..size][l as usize - 1..r as usize] {
            let strength = &mut self.strengths[runner as usize];
            *strength = *strength * u64::from(y) % self.modulus;
        }
        self.end_day();
    }

    /// Event 3.
    pub fn sum(&mut self, s: u32, l: u32, r: u32) -> u32 {
        let runners = &self.roster(s)[l as usize - 1..r as usize];
        let total: u64 = runners.iter().map(|&runner| self.strengths[runner as usize]).sum();
        self.end_day();
        (total % self.modulus) as u32
    }

    fn end_day(&mut self) {
        self.rosters.push(self.rosters[self.today() as usize]);
        self.strengths.push(0);
    }
}
