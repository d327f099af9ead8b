//! Where the server may send. An endpoint is a user's input, and must lead nowhere else.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::Url;

const BROWSERS: [&str; 5] = [
    "fcm.googleapis.com",
    // Every build of Chrome but the stable one, and Chromium.
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
];

/// PostgreSQL indexes no more than about 2,700 bytes.
const LONGEST_ENDPOINT: usize = 2048;

/// The setting `push_hosts`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Hosts(pub(super) Vec<Host>);

#[derive(Debug, Clone, PartialEq)]
pub struct Host {
    /// With a dot first, it stands for every name that ends so.
    name: String,
    /// `None` is 443.
    port: Option<u16>,
}

impl Hosts {
    /// The endpoint as a URL and the index of the host that allows it, or else why none does.
    pub fn check(&self, endpoint: &str) -> Result<(Url, usize), String> {
        let url =
            Url::parse(endpoint).map_err(|cause| format!("the endpoint is no URL: {cause}"))?;
        if url.as_str().len() > LONGEST_ENDPOINT {
            return Err(format!("an endpoint is at most {LONGEST_ENDPOINT} bytes"));
        } else if url.scheme() != "https" || has_login(&url) {
            return Err("an endpoint is an https URL with no user or password".into());
        }
        match self.0.iter().position(|host| host.allows(&url)) {
            Some(index) => Ok((url, index)),
            None => Err(format!("{} is not among this server's push_hosts", url.authority())),
        }
    }
}

fn has_login(url: &Url) -> bool {
    url.authority().contains('@')
}

impl Host {
    fn allows(&self, url: &Url) -> bool {
        let is_named = match self.name.starts_with('.') {
            true => url.domain().is_some_and(|domain| domain.ends_with(&self.name)),
            false => url.host_str() == Some(&self.name),
        };
        is_named && url.port() == self.port
    }
}

impl FromStr for Host {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bare = text.strip_prefix("https://").unwrap_or(text);
        let (dot, rest) = bare.strip_prefix("*.").map_or(("", bare), |rest| (".", rest));
        let read = || {
            let url = Url::parse(&format!("https://{rest}")).ok()?;
            let name = if dot.is_empty() { url.host_str() } else { url.domain() }?;
            let is_all = url.as_str() == format!("https://{}/", url.authority());
            (is_all && !has_login(&url) && !name.contains('*') && !name.starts_with('.'))
                .then(|| Self { name: format!("{dot}{name}"), port: url.port() })
        };
        read().ok_or(format!("{text:?} is not a host such as push.example.org or *.example.org"))
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.name.starts_with('.') { "*" } else { "" }, self.name)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

impl Default for Hosts {
    fn default() -> Self {
        Self(BROWSERS.map(|host| host.parse().expect("each is a host")).into())
    }
}

/// An environment variable gives the whole list as one item, so each item is split. A variable
/// cannot be empty, so `none` means no hosts.
impl TryFrom<Vec<String>> for Hosts {
    type Error = String;

    fn try_from(lists: Vec<String>) -> Result<Self, String> {
        let items = lists.iter().flat_map(|list| list.split([',', ' ']));
        let hosts = items.filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"));
        hosts.map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl From<Hosts> for Vec<String> {
    fn from(hosts: Hosts) -> Self {
        hosts.0.iter().map(Host::to_string).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(list: &str) -> Result<Hosts, String> {
        vec![list.to_owned()].try_into()
    }

    #[test]
    fn the_browsers_own_endpoints_are_allowed() {
        for endpoint in [
            "https://fcm.googleapis.com/fcm/send/a:b",
            "https://FCM.googleapis.com:443/wp/a",
            "https://jmt17.google.com/fcm/send/a",
            "https://updates.push.services.mozilla.com/wpush/v2/a",
            "https://web.push.apple.com/a",
            "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
        ] {
            assert!(Hosts::default().check(endpoint).is_ok(), "{endpoint}");
        }
    }

    #[test]
    fn an_endpoint_that_only_looks_like_one_is_refused_with_the_cause() {
        let hosts = hosts("push.example, *.many.example").unwrap();
        for (endpoint, cause) in [
            ("", "no URL"),
            ("push.example/a", "no URL"),
            ("http://push.example/a", "https"),
            ("wss://push.example/a", "https"),
            ("https://me:secret@push.example/a", "user"),
            ("https://push.example@other.example/a", "user"),
            ("https://other.example\\@push.example/a", "other.example is not"),
            ("https://other.example/#.many.example", "other.example is not"),
            ("https://push.example:8443/a", "push.example:8443 is not"),
            ("https://push.example.other.example/a", "push_hosts"),
            ("https://a.push.example/a", "push_hosts"),
            ("https://toomany.example/a", "push_hosts"),
            ("https://many.example/a", "push_hosts"),
            ("https://127.0.0.1/a", "push_hosts"),
            ("https://[::1]/a", "push_hosts"),
            (&format!("https://push.example/{}", "é".repeat(400)), "2048"),
        ] {
            let refusal = hosts.check(endpoint).unwrap_err();
            assert!(refusal.contains(cause), "{endpoint}: {refusal}");
        }
        assert_eq!(hosts.check("https://a.b.many.example/a").unwrap().1, 1);
    }

    #[test]
    fn the_setting_is_read_as_people_type_it() {
        let typed = "https://Push.Example/, *.many.example:443 127.0.0.1:8443,";
        let read = Vec::from(hosts(typed).unwrap());
        assert_eq!(read, ["push.example", "*.many.example", "127.0.0.1:8443"]);
        assert!(hosts("None").unwrap().0.is_empty());
        for wrong in ["*", "*.", ".example", "a.*.example", "http://a.example", "a.example/b"] {
            assert!(hosts(wrong).unwrap_err().contains("is not a host"), "{wrong}");
        }
    }
}
