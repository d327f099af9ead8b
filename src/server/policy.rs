//! The content security policy: what a response may load and connect to.

use axum::http::HeaderMap;
use axum::http::header::HOST;
use sha2::{Digest, Sha256};

/// For every response but the page and the service workers.
pub const INERT: &str = "default-src 'none'; frame-ancestors 'none'";

/// For the service workers, which load a notification's icon, and pass on the page's requests.
pub const OF_WORKER: &str = "default-src 'none'; img-src 'self'; connect-src 'self'";

/// For the page `html`, as asked for by `request`.
pub fn of_page(html: &str, request: &HeaderMap, public_url: Option<&str>) -> String {
    let scripts: String = inline_scripts(html)
        .map(|script| {
            format!(" 'sha256-{}'", data_encoding::BASE64.encode(&Sha256::digest(script)))
        })
        .collect();
    let mut hosts: Vec<&str> = [HOST.as_str(), "x-forwarded-host"]
        .into_iter()
        .filter_map(|name| request.get(name)?.to_str().ok()?.split(',').next())
        .chain(public_url.and_then(|url| url.split('/').nth(2)))
        .collect();
    hosts.dedup();
    let sockets: String = hosts.into_iter().map(sockets_at).collect();
    format!(
        "{INERT}; script-src 'self'{scripts}; style-src 'self'; img-src 'self'; \
         connect-src 'self'{sockets}; manifest-src 'self'; worker-src 'self'; base-uri 'self'; \
         form-action 'none'"
    )
}

fn inline_scripts(html: &str) -> impl Iterator<Item = &str> {
    html.split("<script>").skip(1).filter_map(|rest| rest.split("</script>").next())
}

/// Before Safari 15.4, `'self'` does not cover a WebSocket to the page's own host.
fn sockets_at(host: &str) -> String {
    // Proxies often pass the host on without its port.
    let (name, port) = host.trim().split_once(':').unwrap_or((host.trim(), "*"));
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    if is_name && !name.is_empty() && (port == "*" || port.parse::<u16>().is_ok()) {
        format!(" ws://{name}:{port} wss://{name}:{port}")
    } else {
        // A policy has no way to spell an IPv6 address, or a name with an underscore.
        " ws: wss:".into()
    }
}
