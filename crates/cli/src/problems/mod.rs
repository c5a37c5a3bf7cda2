//! The two problems. Each fulfils the [`contract`](crate::contract), and neither knows the other.

pub mod banana;
pub mod relay;

pub use self::banana::Banana;
pub use self::relay::Relay;
