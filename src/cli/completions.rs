use std::io::{Write, stdout};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure};

/// Print a script that completes bullpen's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bullpen completions bash > ~/.local/share/bash-completion/completions/bullpen
  bullpen completions zsh > ~/.zfunc/_bullpen
  bullpen completions fish > ~/.config/fish/completions/bullpen.fish")]
pub struct Args {
    /// The shell that is to read it
    shell: Shell,
}

pub fn run(args: Args) -> Result<(), Failure> {
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "bullpen", &mut script);
    Ok(stdout().write_all(&script)?)
}
