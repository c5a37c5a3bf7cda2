//! Chooses the modulus, the strengths and the factors of a generated log.
//!
//! A runner may be multiplied thousands of times. If p is composite, random factors would soon make
//! every strength 0, and then even a wrong program would pass. So we pick a divisor of p, called the
//! *guard*, and use only factors that share no prime with it. The strengths then never become 0 modulo
//! the guard.

use relay_core::MAX_VALUE;

use crate::dice::Dice;

/// The largest prime below 2³⁰.
pub const LARGE_PRIME: u32 = 1_073_741_789;
const MIDDLING_PRIMES: [u32; 4] = [10_007, 65_537, 999_983, 1_000_003];
const COFACTORS: [u32; 6] = [2, 32, 1024, 3 * 5, 3 * 5 * 7, 3 * 3 * 7 * 11];

#[derive(Clone, Copy)]
pub enum Values {
    Plain,
    TinyModulus,
    CompositeModulus,
    HugeModulus,
    /// As in the samples, every x and y is from 1 to this modulus − 1.
    Fair(u32),
    /// The same, with most strengths of one digit, which keeps a log of joins small.
    Lean(u32),
    /// Next to powers of two and to multiples of p, which is a prime times a cofactor.
    Edgy(u32, u32),
}

pub struct Arithmetic {
    values: Values,
    pub modulus: u32,
    guard: u32,
}

impl Arithmetic {
    pub fn new(values: Values, dice: &mut Dice) -> Self {
        let (guard, cofactor) = match values {
            Values::Plain => (LARGE_PRIME, 1),
            Values::TinyModulus => (dice.between32(2, 7), 1),
            Values::CompositeModulus => (dice.pick(&MIDDLING_PRIMES), dice.pick(&COFACTORS)),
            Values::HugeModulus => (dice.pick(&[MAX_VALUE, MAX_VALUE - 1, LARGE_PRIME]), 1),
            Values::Fair(modulus) | Values::Lean(modulus) => (modulus, 1),
            Values::Edgy(prime, cofactor) => (prime, cofactor),
        };
        Self { values, modulus: guard * cofactor, guard }
    }

    /// An x that is not 0.
    pub fn strength(&self, dice: &mut Dice) -> u32 {
        match self.values {
            // Otherwise every strength modulo 2 would be 1.
            Values::TinyModulus if dice.chance(1, 8) => self.multiple(dice),
            Values::Lean(_) if dice.chance(49, 50) => dice.between32(1, 9),
            Values::Edgy(..) if dice.chance(1, 4) => self.multiple(dice),
            _ => self.unit(dice),
        }
    }

    pub fn factor(&self, dice: &mut Dice) -> u32 {
        match self.values {
            // Modulo 2, zeros would soon be all there is.
            Values::Edgy(3.., _) if dice.chance(1, 10) => {
                self.multiple(dice) * dice.between32(0, 1)
            }
            _ => self.unit(dice),
        }
    }

    fn multiple(&self, dice: &mut Dice) -> u32 {
        let times = if dice.chance(1, 3) { 1 } else { dice.between32(1, MAX_VALUE / self.modulus) };
        times * self.modulus
    }

    /// A number that shares no prime with the guard.
    pub fn unit(&self, dice: &mut Dice) -> u32 {
        loop {
            let value = match self.values {
                Values::Plain => return dice.between32(1, LARGE_PRIME - 1),
                Values::HugeModulus if dice.chance(1, 2) => MAX_VALUE - dice.between32(0, 100),
                Values::Fair(p) | Values::Lean(p) => match dice.index(4) {
                    0 => p - dice.between32(1, 100),
                    1 => dice.near_a_power_of_two((p - 1).into()) as u32,
                    _ => dice.between32(1, p - 1),
                },
                Values::Edgy(..) if dice.chance(1, 3) => {
                    MAX_VALUE.min(self.multiple(dice) - 1 + dice.between32(0, 2))
                }
                Values::Edgy(..) if dice.chance(1, 2) => {
                    dice.near_a_power_of_two(MAX_VALUE.into()) as u32
                }
                _ => dice.between32(1, MAX_VALUE),
            };
            if gcd(value, self.guard) == 1 {
                return value;
            }
        }
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
