//! The two problems. Each implements the traits in [`contract`](crate::contract), and neither uses the
//! other.

pub mod banana;
pub mod relay;

pub use self::banana::Banana;
pub use self::relay::Relay;
