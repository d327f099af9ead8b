//! The translations: the web client's, and a few more for the terminal.

use std::collections::HashMap;
use std::sync::OnceLock;

use clap::ValueEnum;
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use crate::client::Client;

#[derive(Debug, Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Language {
    #[default]
    #[value(name = "en")]
    English,
    #[value(name = "zh-Hant")]
    Traditional,
    #[value(name = "zh-Hans")]
    Simplified,
    #[value(name = "ko")]
    Korean,
    #[value(name = "ja")]
    Japanese,
    #[value(name = "ru")]
    Russian,
}

type Texts = HashMap<String, String>;

/// The terminal's own texts come last, and so replace any of the web's that would not suit it.
fn texts(tag: &str) -> Texts {
    let name = format!("/{tag}.json");
    let is_texts = |path: &str| path.contains("locales/") && path.ends_with(&name);
    let mut paths: Vec<_> = Client::iter().filter(|path| is_texts(path)).collect();
    paths.sort_by_key(|path| (path.contains("/terminal/"), path.clone()));
    let files = paths.iter().filter_map(|path| Client::get(path));
    files
        .flat_map(|it| serde_json::from_slice::<Texts>(&it.data).expect("a locale is JSON"))
        .collect()
}

static TEXTS: [OnceLock<Texts>; Language::ALL.len()] = [const { OnceLock::new() }; _];

impl Language {
    pub const ALL: [Self; 6] = [
        Self::English,
        Self::Traditional,
        Self::Simplified,
        Self::Korean,
        Self::Japanese,
        Self::Russian,
    ];

    pub fn tag(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }

    pub fn of_system() -> Self {
        sys_locale::get_locale().map_or(Self::English, |tag| Self::of_tag(&tag))
    }

    fn of_tag(tag: &str) -> Self {
        match tag.to_ascii_lowercase().split(['-', '_', '.']).collect::<Vec<_>>()[..] {
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => Self::Traditional,
            ["zh", ..] => Self::Simplified,
            [primary, ..] => Self::from_str(primary, true).unwrap_or_default(),
            [] => Self::English,
        }
    }

    pub(super) fn text(self, key: &str) -> Option<&'static str> {
        self.texts().get(key).map(String::as_str)
    }

    fn texts(self) -> &'static Texts {
        TEXTS[self as usize].get_or_init(|| texts(&self.tag()))
    }

    /// The suffix of the key that suits this count, which may have its digits in threes.
    pub(super) fn plural(self, count: &str) -> Option<&'static str> {
        let count: u64 = count.replace(self.text("count.thousands")?, "").parse().ok()?;
        let language: LanguageIdentifier = self.tag().split('-').next()?.parse().ok()?;
        match PluralRules::create(language, PluralRuleType::CARDINAL).ok()?.select(count).ok()? {
            PluralCategory::ONE => Some("one"),
            PluralCategory::FEW => Some("few"),
            PluralCategory::MANY => Some("many"),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn every_language_has_the_same_keys_and_placeholders() {
        fn shape(texts: &Texts) -> BTreeMap<&str, BTreeSet<&str>> {
            let names = |text| str::split(text, ['{', '}']).skip(1).step_by(2).collect();
            let plain =
                texts.iter().filter(|(key, _)| !key.ends_with(".one") && !key.ends_with(".few"));
            plain.map(|(key, text)| (key.as_str(), names(text))).collect()
        }
        for language in Language::ALL {
            assert_eq!(shape(language.texts()), shape(Language::English.texts()), "{language:?}");
        }
    }

    /// The web client's texts are shared, and nothing else tells when it drops one.
    #[test]
    fn every_key_that_the_source_names_has_a_text() {
        let mut paths = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/terminal")];
        let groups: BTreeSet<_> =
            Language::English.texts().keys().filter_map(|key| key.split('.').next()).collect();
        let is_key = |text: &&str| {
            text.split_once('.').is_some_and(|(group, _)| groups.contains(group))
                && text.chars().all(|it| it.is_ascii_lowercase() || "._".contains(it))
                && !text.ends_with(".db")
        };
        while let Some(path) = paths.pop() {
            match path.read_dir() {
                Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => {
                    for key in crate::text::read(&path).unwrap().split('"').filter(is_key) {
                        assert!(
                            Language::English.texts().contains_key(key),
                            "{key} in {}",
                            path.display()
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn the_script_decides_before_the_region() {
        assert_eq!(Language::of_tag("zh-Hans-HK"), Language::Simplified);
        assert_eq!(Language::of_tag("zh_HK.UTF-8"), Language::Traditional);
        assert_eq!(Language::of_tag("fr-TW"), Language::English);
        assert_eq!(Language::of_tag("ko_KR.UTF-8"), Language::Korean);
    }

    #[test]
    fn russian_counts_in_three_forms() {
        let words = crate::terminal::Words::of(Language::Russian);
        let forms =
            [1, 2, 5, 11, 21, 22].map(|count| words.fill("count.guesses", &[("count", &count)]));
        let nouns = forms.each_ref().map(|text| text.trim_start_matches(char::is_numeric));
        assert_eq!(BTreeSet::from(nouns).len(), 3, "{forms:?}");
        assert_eq!([nouns[3], nouns[4], nouns[5]], [nouns[2], nouns[0], nouns[1]]);
    }
}
