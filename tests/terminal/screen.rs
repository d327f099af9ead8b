use std::io::Write;

use rustix::process::{Pid, Signal, kill_process};

use crate::machine::{Machine, link};
use crate::pty::Pty;
use crate::support::{Server, bullpen};

/// The title of the window, which unlike the screen does not depend on its size.
const MY_TURN: &str = "\x1b]0;Your turn";

fn play(machine: &Machine, arguments: &[&str], variables: &[(&str, &str)]) -> Pty {
    let mut command = bullpen();
    command.arg("play").args(arguments).env_clear().env("HOME", machine.home.path());
    command.envs(variables.iter().copied());
    Pty::run(command)
}

#[test]
fn ctrl_c_and_a_signal_give_the_terminal_back_and_say_how_to_resume() {
    let machine = Machine::new();
    for by_key in [true, false] {
        let mut pty = play(&machine, &["--solo"], &[]);
        pty.sees(MY_TURN);
        assert!(pty.is_raw());
        if by_key {
            pty.keyboard.write_all(b"\x03").unwrap();
        } else {
            kill_process(Pid::from_child(&pty.process), Signal::TERM).unwrap();
        }
        assert_eq!(pty.leaves_in_shell("To resume this game: bullpen play "), Some(0));
    }
}

#[test]
fn a_wrong_link_is_told_in_the_shell_with_a_failing_status() {
    let (server, machine) = (Server::start(), Machine::new());
    let pty = play(&machine, &[&link(&server, "K7QX2M")], &[]);
    assert_eq!(pty.leaves_in_shell("There is no room with this code."), Some(2));
}

#[test]
fn plain_and_a_dumb_terminal_get_lines_without_escape_codes() {
    let machine = Machine::new();
    let plain = play(&machine, &["--solo", "--plain"], &[]);
    for mut pty in [plain, play(&machine, &["--solo"], &[("TERM", "dumb")])] {
        pty.keyboard.write_all(b"0123\n").unwrap();
        assert!(!pty.sees("You: 0123 ").contains('\x1b'));
    }
}
