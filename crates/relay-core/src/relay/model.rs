//! The statement, word for word: every day's roster is a list of runners.

use std::rc::Rc;

pub struct Model {
    modulus: u64,
    /// By day, the days on which the roster's runners joined. The last is the roster as it stands.
    rosters: Vec<Rc<Vec<u32>>>,
    /// By the day of joining.
    strengths: Vec<u64>,
}

impl Model {
    pub fn new(modulus: u32) -> Self {
        Self { modulus: modulus.into(), rosters: vec![Rc::default(); 2], strengths: vec![0; 2] }
    }

    pub fn today(&self) -> u32 {
        self.rosters.len() as u32 - 1
    }

    pub fn roster(&self, day: u32) -> &[u32] {
        &self.rosters[day as usize]
    }

    pub fn strength(&self, joined: u32) -> u32 {
        self.strengths[joined as usize] as u32
    }

    /// Event 1.
    pub fn change(&mut self, x: u32) {
        let today = self.today();
        let roster = Rc::make_mut(&mut self.rosters[today as usize]);
        if x > 0 {
            roster.push(today);
            self.strengths[today as usize] = u64::from(x) % self.modulus;
        } else {
            roster.pop();
        }
        self.end_day();
    }

    /// Event 2.
    pub fn scale(&mut self, s: u32, l: u32, r: u32, y: u32) {
        for &runner in &self.rosters[s as usize][l as usize - 1..r as usize] {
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
        self.rosters.push(self.rosters[self.today() as usize].clone());
        self.strengths.push(0);
    }
}
