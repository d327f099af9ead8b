//! Every connection setting of libpq 18, and what bullpen does with it.

use Use::{Read, Refused};

pub struct Key {
    pub name: &'static str,
    /// The environment variable that is used when the URL leaves this key out, or "".
    pub variable: &'static str,
    pub usage: Use,
}

pub enum Use {
    /// Honoured, or of no effect on any connection that bullpen makes.
    Read,
    /// With what to do instead.
    Refused(&'static str),
}

const fn key(name: &'static str, variable: &'static str, usage: Use) -> Key {
    Key { name, variable, usage }
}

const USE_A_PASSWORD: Use = Refused("log in with a password or a client certificate");

pub const KEYS: &[Key] = &[
    key("host", "PGHOST", Read),
    key("hostaddr", "PGHOSTADDR", Read),
    key("port", "PGPORT", Read),
    key("dbname", "PGDATABASE", Read),
    key("user", "PGUSER", Read),
    key("password", "PGPASSWORD", Read),
    key("passfile", "PGPASSFILE", Read),
    key("channel_binding", "PGCHANNELBINDING", Read),
    key("options", "PGOPTIONS", Read),
    key("application_name", "PGAPPNAME", Read),
    key("fallback_application_name", "", Read),
    key("connect_timeout", "PGCONNECT_TIMEOUT", Read),
    key("keepalives", "", Read),
    key("keepalives_idle", "", Read),
    key("keepalives_interval", "", Read),
    key("keepalives_count", "", Read),
    key("tcp_user_timeout", "", Read),
    key("target_session_attrs", "PGTARGETSESSIONATTRS", Read),
    key("load_balance_hosts", "PGLOADBALANCEHOSTS", Read),
    key("min_protocol_version", "PGMINPROTOCOLVERSION", Read),
    key("sslmode", "PGSSLMODE", Read),
    key("sslnegotiation", "PGSSLNEGOTIATION", Read),
    key("sslrootcert", "PGSSLROOTCERT", Read),
    key("sslcrl", "PGSSLCRL", Read),
    key("sslcert", "PGSSLCERT", Read),
    key("sslkey", "PGSSLKEY", Read),
    key("sslcertmode", "PGSSLCERTMODE", Read),
    key("sslsni", "PGSSLSNI", Read),
    key("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", Read),
    key("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", Read),
    key("gssencmode", "PGGSSENCMODE", Read),
    // These have no effect.
    key("client_encoding", "", Read),
    key("max_protocol_version", "", Read),
    key("sslcompression", "", Read),
    key("krbsrvname", "", Read),
    key("gsslib", "", Read),
    key("gssdelegation", "", Read),
    key("service", "PGSERVICE", Refused("put the service's settings in the URL")),
    key(
        "require_auth",
        "PGREQUIREAUTH",
        Refused("channel_binding=require insists on SCRAM over TLS"),
    ),
    key("requirepeer", "PGREQUIREPEER", Refused("keep the socket in a folder of the server's own")),
    key("sslcrldir", "PGSSLCRLDIR", Refused("join the lists in one file, and name it in sslcrl")),
    key("sslpassword", "", Refused("decrypt the key with `openssl pkey -in OLD -out NEW`")),
    key("sslkeylogfile", "", Refused("leave it out")),
    key("replication", "", Refused("leave it out")),
    key("scram_client_key", "", USE_A_PASSWORD),
    key("scram_server_key", "", USE_A_PASSWORD),
    key("oauth_issuer", "", USE_A_PASSWORD),
    key("oauth_client_id", "", USE_A_PASSWORD),
    key("oauth_client_secret", "", USE_A_PASSWORD),
    key("oauth_scope", "", USE_A_PASSWORD),
];

pub fn find(name: &str) -> Option<&'static Key> {
    KEYS.iter().find(|key| key.name == name)
}

impl Key {
    pub fn is_secret(&self) -> bool {
        ["password", "_secret", "_key"].iter().any(|end| self.name.ends_with(end))
    }
}
