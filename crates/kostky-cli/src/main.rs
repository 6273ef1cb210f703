//! The `kostky` command.

fn main() -> std::process::ExitCode {
    kostky_cli::run("kostky", &kostky::Registry::builtin())
}
