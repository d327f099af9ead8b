//! Words that the server itself shows to people, from a folder of `client/`.

use std::collections::HashMap;

use super::assets;

pub struct Texts(HashMap<String, String>);

pub fn is_language_tag(tag: &str) -> bool {
    (1..=35).contains(&tag.len()) && tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

impl Texts {
    /// In English unless there is a translation with just this tag.
    pub fn load(folder: &str, language: Option<&str>) -> Self {
        let read = |tag: &str| {
            serde_json::from_slice(&assets::read(&format!("{folder}/{tag}.json"))?).ok()
        };
        let is_tag = |tag: &&str| is_language_tag(tag);
        Self(language.filter(is_tag).and_then(read).or_else(|| read("en")).unwrap_or_default())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn fill(&self, key: &str, values: &[(&str, &str)]) -> String {
        let value = |name: &str| values.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        crate::text::fill(self.get(key).unwrap_or_default(), value)
    }
}
