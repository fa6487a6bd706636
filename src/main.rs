//! The `dotdelve` program.

fn main() -> std::process::ExitCode {
    dotdelve::run()
}
