//! TLS settings, against a server whose certificate is in order.

use crate::cases::Outcome::*;
use crate::cases::{check, run_bullpen};
use crate::instance::Instance;

/// `root` signs `server`, which is for localhost, and `client`. `other` signs nothing.
const CERTIFICATES: &str = "
    new='openssl req -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256'
    $new -x509 -subj /CN=root -keyout root.key -out root.crt
    $new -x509 -subj /CN=other -keyout other.key -out other.crt
    $new -x509 -subj /CN=localhost -CA root.crt -CAkey root.key -keyout server.key -out server.crt \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
    $new -subj /CN=certified -keyout client.key -out client.csr
    openssl x509 -req -in client.csr -CA root.crt -CAkey root.key -out client.crt";

fn with_tls(script: &str, settings: &str) -> Instance {
    let mut instance = Instance::start();
    instance.run(CERTIFICATES);
    instance.run(script);
    instance.restart(&format!(
        "ssl=on ssl_cert_file=../server.crt ssl_key_file=../server.key ssl_ca_file=../root.crt \
         {settings}"
    ));
    instance
}

const UNSIGNED: &str = "is not signed by an authority";

#[test]
#[ignore = "needs PostgreSQL"]
fn each_sslmode_checks_what_psql_checks() {
    let cases = [
        ("URL", Tls),
        ("URL?sslmode=disable", Plain),
        ("URL?sslmode=disable&sslrootcert=missing.crt", Plain),
        ("URL?sslmode=allow", Plain),
        ("tls_only@URL?sslmode=allow", Tls),
        ("tls_only@URL?sslmode=disable", Refused("pg_hba.conf")),
        ("plain_only@URL", Plain),
        ("plain_only@URL?sslmode=require", Refused("pg_hba.conf")),
        ("URL?sslmode=require", Tls),
        ("URL?sslmode=maybe", Refused("sslmode")),
        ("URL?sslmode=disable&sslmode=require", Tls),
        ("URL?sslrootcert=root.crt", Tls),
        ("URL?sslrootcert=missing.crt", Tls),
        ("URL?sslrootcert=other.crt", Plain),
        ("tls_only@URL?sslrootcert=other.crt", Refused(UNSIGNED)),
        ("URL?sslmode=require&sslrootcert=other.crt", Refused(UNSIGNED)),
        ("URL?sslmode=require&sslrootcert=missing.crt", OnlyPsql("cannot read sslrootcert")),
        ("URL?sslmode=verify-ca", Refused("needs a root file")),
        ("SSL_CERT_FILE=root.crt URL?sslmode=verify-ca", Refused("needs a root file")),
        ("URL?sslmode=verify-ca&sslrootcert=other.crt&host=127.0.0.1", Refused(UNSIGNED)),
        ("URL?sslmode=verify-ca&sslrootcert=root.crt&host=127.0.0.1", Tls),
        ("URL?sslmode=verify-ca&sslrootcert=server.crt", Refused("no root certificate")),
        ("URL?sslmode=verify-ca&sslrootcert=root.key", Refused("holds no certificate")),
        ("URL?sslmode=verify-full&sslrootcert=root.crt", Tls),
        ("URL?sslmode=verify-full&sslrootcert=root.crt&host=127.0.0.1", Refused("is not for 127")),
        ("URL?sslmode=verify-full&sslrootcert=root.crt&hostaddr=127.0.0.1", Tls),
        ("URL?sslmode=verify-full&sslrootcert=root.crt&host=&hostaddr=127.0.0.1", Refused("host")),
        ("URL?sslmode=verify-full&sslrootcert=missing.crt", Refused("cannot read sslrootcert")),
        ("URL?sslmode=verify-full&host={dir}", Plain),
    ];
    let instance = with_tls("", "");
    check(&instance, &cases);
    for (case, warning) in [("other", "connected without TLS"), ("missing", "is not checked")] {
        let (_, log) = run_bullpen(&instance, &format!("URL?sslrootcert={case}.crt"));
        assert_eq!(log.matches(warning).count(), 1, "{log}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn variables_default_files_and_the_systems_authorities_are_never_skipped() {
    let script = r"
        mkdir -p right/.postgresql wrong/.postgresql
        cp root.crt right/.postgresql; cp other.crt wrong/.postgresql/root.crt
        (printf '\357\273\277'; sed 's/$/\r/' root.crt) > windows.crt
        (printf '\377\376'; iconv -t UTF-16LE root.crt) > utf16.crt
        cat other.crt root.crt > both.crt";
    let cases = [
        ("URL?sslrootcert=system", Refused(UNSIGNED)),
        ("PGSSLROOTCERT=system URL", Refused(UNSIGNED)),
        ("SSL_CERT_FILE=root.crt URL?sslrootcert=system", Tls),
        ("SSL_CERT_FILE=root.crt URL?sslrootcert=system&host=127.0.0.1", Refused("is not for")),
        ("SSL_CERT_FILE=root.crt URL?sslrootcert=system&sslmode=require", Refused("verify-full")),
        ("SSL_CERT_FILE=root.crt PGSSLMODE=disable URL?sslrootcert=system", Refused("PGSSLMODE")),
        ("SSL_CERT_FILE=root.crt URL?sslmode=verify-full", OnlyBullpen),
        ("SSL_CERT_FILE=root.crt URL?sslmode=verify-full&sslrootcert=other.crt", Refused(UNSIGNED)),
        ("PGSSLMODE=verify-full URL", Refused(UNSIGNED)),
        ("PGSSLMODE=verify-full PGSSLROOTCERT=root.crt URL", Tls),
        ("PGSSLMODE=verify-full URL?sslmode=disable", Plain),
        ("PGSSLMODE= URL", Refused("PGSSLMODE")),
        ("PGSSLROOTCERT=other.crt URL?sslmode=require", Refused("PGSSLROOTCERT other.crt")),
        ("PGSSLROOTCERT=other.crt tls_only@URL", Refused(UNSIGNED)),
        ("PGSSLROOTCERT=other.crt URL?sslmode=require&sslrootcert=root.crt", Tls),
        ("PGREQUIRESSL=1 plain_only@URL", Refused("pg_hba.conf")),
        ("plain_only@URL?requiressl=1", Refused("pg_hba.conf")),
        ("plain_only@URL?ssl=true", Refused("pg_hba.conf")),
        ("HOME={dir}/right URL?sslmode=verify-full", Tls),
        ("HOME={dir}/wrong URL?sslmode=require", Refused(UNSIGNED)),
        ("URL?sslmode=verify-full&sslrootcert=both.crt", Tls),
        ("URL?sslmode=verify-full&sslrootcert=windows.crt", Tls),
        ("URL?sslmode=verify-full&sslrootcert=utf16.crt", OnlyBullpen),
    ];
    check(&with_tls(script, ""), &cases);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_client_certificate_logs_in() {
    let script = r"
        mkdir -p home/.postgresql
        cp client.crt home/.postgresql/postgresql.crt; cp client.key home/.postgresql/postgresql.key
        cp client.key open.key; chmod 644 open.key
        openssl pkey -in client.key -aes256 -passout pass:hunter2 -out locked.key
        for end in crt key; do (umask 77; (printf '\357\273\277'; cat client.$end) > marked.$end); done";
    let cases = [
        ("certified@URL?sslcert=client.crt&sslkey=client.key", Tls),
        ("certified@URL?sslcert=marked.crt&sslkey=marked.key", Tls),
        ("PGSSLCERT=client.crt PGSSLKEY=client.key certified@URL", Tls),
        ("HOME={dir}/home certified@URL", Tls),
        ("HOME={dir}/home certified@URL?sslcertmode=disable", Refused("client certificate")),
        ("HOME={dir}/home certified@URL?sslcertmode=require", OnlyPsql("sslcertmode")),
        ("certified@URL", Refused("client certificate")),
        ("certified@URL?sslcert=client.crt", Refused("needs its key in sslkey")),
        ("certified@URL?sslcert=client.crt&sslkey=other.key", Refused("is not the key of")),
        ("certified@URL?sslcert=client.crt&sslkey=open.key", Refused("chmod")),
        ("certified@URL?sslcert=other.crt&sslkey=other.key", Refused("client certificate")),
        ("certified@URL?sslcert=missing.crt&sslkey=client.key", Refused("cannot read sslcert")),
        (
            "certified@URL?sslcert=client.crt&sslkey=locked.key&sslpassword=hunter2",
            OnlyPsql("sslpassword"),
        ),
    ];
    check(&with_tls(script, ""), &cases);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_revoked_certificate_is_refused() {
    let script = r"
        printf '[ca]\ndefault_ca=it\n[it]\ndatabase=index\ncrlnumber=number\n' > ca.cnf
        touch index; echo 01 > number
        ca='openssl ca -config ca.cnf -md sha256 -crldays 2'
        $ca -cert root.crt -keyfile root.key -gencrl -out empty.crl
        $ca -cert other.crt -keyfile other.key -gencrl -out other.crl
        $ca -cert root.crt -keyfile root.key -revoke server.crt
        $ca -cert root.crt -keyfile root.key -gencrl -out root.crl
        mkdir -p lists home/.postgresql; cp root.crt root.crl home/.postgresql
        cp empty.crl lists; openssl rehash lists";
    let cases = [
        ("URL?sslmode=verify-full&sslrootcert=root.crt&sslcrl=empty.crl", Tls),
        ("URL?sslmode=verify-full&sslrootcert=root.crt&sslcrl=root.crl", Refused("revoked")),
        ("URL?sslmode=verify-full&sslrootcert=root.crt&sslcrl=other.crl", Refused("needs a list")),
        ("URL?sslmode=verify-ca&sslrootcert=root.crt&sslcrl=missing", OnlyPsql("read sslcrl")),
        ("PGSSLCRL=root.crl URL?sslmode=require&sslrootcert=root.crt", Refused("revoked")),
        ("HOME={dir}/home URL?sslmode=require", Refused("revoked")),
        ("PGSSLCRLDIR=lists URL?sslmode=verify-ca&sslrootcert=root.crt", OnlyPsql("PGSSLCRLDIR")),
    ];
    check(&with_tls(script, ""), &cases);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn other_security_settings_are_honoured_or_refused_by_name() {
    let cases = [
        ("scram:hunter2%3A%40%2F@URL?channel_binding=require", Tls),
        ("scram:hunter2%3A%40%2F@URL?channel_binding=require&sslmode=disable", Refused("binding")),
        ("PGCHANNELBINDING=require URL", Refused("channel binding")),
        ("URL?sslmode=require&ssl_max_protocol_version=TLSv1.2&sslsni=0&sslcompression=0", Tls),
        ("PGSSLMINPROTOCOLVERSION=TLSv1.3 URL?sslmode=require", Refused("ssl_min_protocol")),
        ("URL?sslnegotiation=direct", Refused("sslnegotiation=direct needs")),
        ("URL?gssencmode=disable", Tls),
        ("URL?gssencmode=prefer", Tls),
        ("URL?gssencmode=require", Refused("gssencmode")),
        ("PGGSSENCMODE=require URL", Refused("PGGSSENCMODE")),
        ("URL?require_auth=none", OnlyPsql("require_auth")),
        ("PGREQUIREAUTH=scram-sha-256 URL", Refused("PGREQUIREAUTH")),
        ("PGREQUIREPEER=nobody URL?host={dir}", Refused("PGREQUIREPEER")),
        ("PGSERVICE=games URL", Refused("PGSERVICE")),
        ("URL?sslmod=require", Refused("sslmod")),
    ];
    let mut instance = with_tls("", "ssl_max_protocol_version=TLSv1.2");
    check(&instance, &cases);
    instance.restart("");
    check(&instance, &[("URL", Plain), ("PGSSLMODE=require URL", Refused("not support TLS"))]);
}
