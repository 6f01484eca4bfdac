//! Requests to the API server, through the private socket of a `kubectl proxy`.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use kubedrill::api::Kind;
use kubedrill::live::{Stop, collection};
use kubedrill::value::Value;
use serde_json::{Value as Json, json};

#[derive(Clone)]
pub struct Api {
    pub socket: PathBuf,
}

/// The path of one object.
pub fn path_of(kind: Kind, object: &Value) -> String {
    let meta = &object["metadata"];
    format!("{}/{}", collection(kind, meta["namespace"].as_str()), meta["name"].text())
}

/// A version of an object. On one etcd, later ones are higher, whatever the object.
pub fn version_of(object: &Value) -> u64 {
    object["metadata"]["resourceVersion"].text().parse().unwrap_or(0)
}

pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

impl Api {
    /// The status and the body. HTTP/1.0 has no chunks: a body ends with its connection.
    fn send(
        &self,
        method: &str,
        path: &str,
        body: &Json,
    ) -> io::Result<(u16, BufReader<UnixStream>)> {
        let media = if method == "PATCH" { "strategic-merge-patch+json" } else { "json" };
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let request = format!(
            "{method} {path} HTTP/1.0\r\nHost: localhost\r\nContent-Type: application/{media}\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = UnixStream::connect(&self.socket)?;
        stream.set_read_timeout(Some(Duration::from_secs(90)))?;
        stream.write_all(request.as_bytes())?;
        let mut reply = BufReader::new(stream);
        let head =
            (&mut reply).lines().take_while(|line| line.as_ref().is_ok_and(|l| !l.is_empty()));
        let head: Vec<String> = head.collect::<Result<_, _>>()?;
        let status = head.first().and_then(|line| line.split(' ').nth(1)?.parse().ok());
        Ok((status.ok_or(io::Error::other("the API server gave no reply"))?, reply))
    }

    /// The reply, or `None` if the object is not there or is no longer the one meant.
    pub fn call(&self, method: &str, path: &str, body: Json) -> Result<Option<Value>, Stop> {
        let (status, reply) = self.send(method, path, &body)?;
        let text = io::read_to_string(reply)?;
        match status {
            ..300 => Ok(Some(Value::from_json(&text).unwrap_or_default())),
            404 | 409 => Ok(None),
            422 if text.contains("metadata.uid") => Ok(None),
            _ => Err(Stop::Broken(format!("{method} {path} gave {status}: {text}"))),
        }
    }

    pub fn get(&self, path: &str) -> Result<Option<Value>, Stop> {
        self.call("GET", path, Json::Null)
    }

    pub fn list(&self, kind: Kind) -> Result<Value, Stop> {
        Ok(self.get(&collection(kind, None))?.unwrap_or_default())
    }

    pub fn create(&self, kind: Kind, object: Json) -> Result<(), Stop> {
        let path = collection(kind, object["metadata"]["namespace"].as_str());
        self.call("POST", &path, object).map(drop)
    }

    /// Deletes with no grace period.
    pub fn delete(&self, kind: Kind, object: &Value) -> Result<(), Stop> {
        let options = json!({
            "gracePeriodSeconds": 0,
            "propagationPolicy": "Background",
            "preconditions": {"uid": object["metadata"]["uid"]},
        });
        self.call("DELETE", &path_of(kind, object), options).map(drop)
    }

    /// The events of a kind in all namespaces, until the connection ends.
    pub fn watch(&self, kind: Kind) -> Result<impl Iterator<Item = Value> + use<>, Stop> {
        let path = format!("{}?watch=1&timeoutSeconds=604800", collection(kind, None));
        let (_, reply) = self.send("GET", &path, &Json::Null)?;
        reply.get_ref().set_read_timeout(None)?;
        Ok(reply.lines().map_while(|line| Value::from_json(&line.ok()?).ok()))
    }
}
