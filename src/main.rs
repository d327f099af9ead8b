//! The `bullpen` command.

/// A guess makes some twenty small allocations, which cost a tenth of its time under glibc's malloc.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    bullpen::main()
}
