//! The `bullpen` command.

fn main() -> std::process::ExitCode {
    bullpen::main()
}
