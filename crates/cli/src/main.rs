//! The `cli` binary.

fn main() -> std::process::ExitCode {
    cli::run()
}
