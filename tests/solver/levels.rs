use crate::{eval, mean};

#[test]
fn the_levels_need_about_as_many_guesses_as_people_of_their_kind() {
    for (level, target) in [("easy", 8.0), ("medium", 6.3), ("hard", 5.5)] {
        let mean = mean(&format!("--level {level} --sample 1000"));
        assert!((mean - target).abs() < 0.2, "{level}: {mean}");
    }
    assert_eq!(eval("--level master --length 3")["total"], 3575);
}

#[test]
fn every_level_finishes_small_and_large_games() {
    for level in ["easy", "medium", "hard", "master"] {
        for rules in
            ["--length 2 --symbols 16 --sample 40", "--length 10 --symbols 16 --repeats --sample 1"]
        {
            let worst = eval(&format!("--level {level} {rules}"))["worst"].as_u64().unwrap();
            assert!(worst < 40, "{level} {rules}: {worst}");
        }
    }
}
