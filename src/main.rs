//! The `lab` program.

fn main() -> std::process::ExitCode {
    lab::main(&lab::Catalog::built_in(), std::env::args_os())
}
