//! A connection's settings, from where libpq takes them: the URL, and then `PG*` variables.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::store::database::PostgresUrl;
use crate::store::database::keys::{KEYS, Use};

pub struct Settings(HashMap<&'static str, Given>);

struct Given {
    /// The key or the variable, for messages.
    name: &'static str,
    value: String,
}

impl Settings {
    pub fn new(url: &PostgresUrl, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut all = HashMap::new();
        for key in KEYS {
            let given = match url.get(key.name) {
                Some(value) => Given { name: key.name, value: value.into() },
                None if key.variable.is_empty() => continue,
                None => match variable(key.variable) {
                    Some(value) => Given { name: key.variable, value },
                    None => continue,
                },
            };
            if let (Use::Refused(instead), false) = (&key.usage, given.value.is_empty()) {
                bail!("bullpen does not support {}; {instead}", given.name);
            }
            all.insert(key.name, given);
        }
        if variable("PGREQUIRESSL").is_some_and(|value| value.starts_with('1')) {
            all.entry("sslmode").or_insert(Given { name: "PGREQUIRESSL", value: "require".into() });
        }
        Ok(Self(all))
    }

    /// What the host called `key`.
    pub fn name(&self, key: &'static str) -> &'static str {
        self.0.get(key).map_or(key, |given| given.name)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|given| given.value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn list(&self, key: &str) -> Vec<&str> {
        self.text(key).map(|list| list.split(',').collect()).unwrap_or_default()
    }

    /// Zero and less mean the default, as for libpq.
    pub fn positive(&self, key: &'static str) -> Result<Option<u32>> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let number: i32 = (text.trim().parse().ok())
            .with_context(|| format!("{} is a whole number, not {text:?}", self.name(key)))?;
        Ok(u32::try_from(number).ok().filter(|&number| number > 0))
    }

    /// An empty value is an error here: it is what a variable that was not filled in leaves.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(Given { name, value }) = self.0.get(key) else { return Ok(None) };
        match choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(value)) {
            Some(&(_, choice)) => Ok(Some(choice)),
            None => {
                let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
                bail!("bullpen takes {name} as {}, not {value:?}", words.join(" or "))
            }
        }
    }

    /// Refuses any value of `key` but `words`. They are the values that need no work from bullpen.
    pub fn allow_only(&self, key: &str, words: &[&str]) -> Result<()> {
        let choices: Vec<_> = words.iter().map(|&word| (word, ())).collect();
        self.choice(key, &choices).map(drop)
    }

    /// The file that `key` names, or else libpq's default for it if that exists.
    pub fn file(&self, key: &'static str, default: &str) -> Option<File> {
        let path = match self.text(key) {
            Some(path) => path.into(),
            None => own_folder().map(|folder| folder.join(default)).filter(|path| path.exists())?,
        };
        Some(File { name: self.name(key), path })
    }
}

fn own_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(directories::BaseDirs::new()?.config_dir().join("postgresql"))
    } else {
        std::env::home_dir()
    }
}

/// Files are read for each connection, so that a renewed one needs no restart.
pub struct File {
    name: &'static str,
    pub path: PathBuf,
}

impl File {
    pub fn read(&self) -> Result<String> {
        crate::text::read(&self.path).with_context(|| format!("cannot read {self}"))
    }

    /// libpq's rule for keys: the owner alone has access, or root and its group.
    pub fn read_private(&self) -> Result<String> {
        let text = self.read()?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            let about = self.path.metadata()?;
            let forbidden = if about.uid() == 0 { 0o037 } else { 0o077 };
            anyhow::ensure!(
                about.mode() & forbidden == 0,
                "others can use {self}; chmod it to 600"
            );
        }
        Ok(text)
    }
}

impl std::fmt::Display for File {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.path.display())
    }
}
