use crate::support::bullpen;

fn output(arguments: &[&str]) -> String {
    let output = bullpen().args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_subcommand_has_examples() {
    let help = output(&["--help"]);
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !matches!(*name, "" | "help")).collect();
    assert!(names.contains(&"play"), "{help}");
    for name in names {
        let help = output(&[name, "--help"]);
        let examples = help.split_once("Examples:").unwrap_or_default().1;
        assert!(examples.contains(&format!("bullpen {name}")), "{help}");
    }
}

#[test]
fn completions_know_the_flags_and_the_levels() {
    for shell in ["bash", "zsh", "fish"] {
        let script = output(&["completions", shell]);
        assert!(script.contains("turn-seconds") && script.contains("master"), "{shell}");
    }
}
