//! A command's requests to the API server, and its waits, with `--dry-run` and `--local` heeded.

use std::sync::Arc;

use super::context::{Context, DryRun};
use super::failure::Failure;
use super::line::Verb;
use super::resolve::Target;
use crate::api::{self, Kind, PatchType, Refusal, Selector};
use crate::cluster::{
    self, Cluster, DeleteOptions, Halt, Id, Object, Waited, WriteOptions, digest,
};
use crate::limits;
use crate::value::{Str, Value};

/// What came of a write.
pub struct Written {
    /// The object's name, which the server may have generated.
    pub name: Str,
    pub changed: bool,
    /// What `-o` prints, where that is not the stored object.
    pub preview: Option<Value>,
}

impl Written {
    pub fn nothing(target: &Target) -> Written {
        Written { name: target.name.clone(), changed: false, preview: None }
    }

    fn pretended(target: &Target, object: Value, changed: bool) -> Written {
        Written { name: target.name.clone(), changed, preview: Some(object) }
    }
}

fn stored<'c>(cluster: &'c Cluster, target: &Target) -> Option<&'c Arc<Object>> {
    cluster.get(target.kind, &target.namespace, &target.name)
}

impl Context<'_> {
    /// The stored object, or the server's `NotFound`.
    pub fn object(&self, target: &Target) -> Result<&Arc<Object>, Failure> {
        stored(self.cluster(), target).ok_or_else(|| {
            target
                .check_name()
                .err()
                .unwrap_or_else(|| Refusal::not_found(target.kind, &target.name).into())
        })
    }

    /// The object as a client edits it, without its status.
    pub fn get(&self, target: &Target) -> Result<Value, Failure> {
        if self.is_local() {
            Ok(target.manifest.clone())
        } else {
            Ok(self.object(target)?.to_value())
        }
    }

    /// The whole object, as `-o yaml` shows it.
    pub fn manifest(&self, target: &Target) -> Result<Value, Failure> {
        if self.is_local() {
            self.get(target)
        } else {
            Ok(api::with_empties(target.kind, &self.cluster().manifest(self.object(target)?)))
        }
    }

    /// What `-o` prints after a write.
    pub fn shown(&self, target: &Target, written: &Written) -> Result<Value, Failure> {
        written.preview.clone().map_or_else(|| self.manifest(target), Ok)
    }

    pub fn matching<'c>(
        &'c self,
        kind: Kind,
        namespace: &'c str,
        selector: &'c Selector,
    ) -> impl Iterator<Item = &'c Arc<Object>> {
        self.cluster()
            .all_in(kind, namespace)
            .filter(|object| selector.matches(&object.meta.labels))
    }

    /// The object as `manifest` will find it, for a verb that looks before its next write.
    pub fn look_before_write(
        &mut self,
        target: &Target,
        manifest: &Value,
    ) -> Result<Option<Value>, Failure> {
        self.has_yielded = false;
        self.before_write(target, manifest)?;
        self.has_yielded = true;
        Ok(stored(self.cluster(), target).map(|object| object.to_value()))
    }

    fn before_write(&mut self, target: &Target, manifest: &Value) -> Result<(), Halt> {
        if std::mem::take(&mut self.has_yielded) || self.dry_run != DryRun::None {
            return Ok(());
        }
        self.session.before_write(target.kind, &target.namespace, &target.name, manifest)
    }

    pub fn create(&mut self, target: &Target, manifest: &Value) -> Result<Written, Failure> {
        if self.dry_run == DryRun::Client {
            return Ok(Written::pretended(target, manifest.clone(), true));
        }
        check_kind(target, manifest)?;
        self.before_write(target, manifest)?;
        let options = self.write_options();
        let written =
            self.session.cluster_mut().create(target.kind, &target.namespace, manifest, options)?;
        Ok(self.accept(written))
    }

    pub fn update(&mut self, target: &Target, manifest: &Value) -> Result<Written, Failure> {
        if self.dry_run == DryRun::Client {
            return Ok(Written::pretended(target, manifest.clone(), true));
        }
        self.before_write(target, manifest)?;
        let (id, options) = (self.object(target)?.id, self.write_options());
        check_kind(target, manifest)?;
        let written = self.session.cluster_mut().update(id, manifest, options)?;
        Ok(self.accept(written))
    }

    pub fn patch(
        &mut self,
        target: &Target,
        patch_type: PatchType,
        patch: &Value,
    ) -> Result<Written, Failure> {
        if self.dry_run == DryRun::Client || self.is_local() {
            let current = self.manifest(target)?;
            let patched = api::patch::apply(target.kind, patch_type, &current, patch)
                .map_err(Failure::of_client)?;
            let changed = patched != current;
            return Ok(Written::pretended(target, patched, changed));
        }
        self.before_write(target, patch)?;
        let (id, options) = (self.object(target)?.id, self.write_options());
        let written = self.session.cluster_mut().patch(id, patch_type, patch, options)?;
        Ok(self.accept(written))
    }

    /// `--record` for the verbs that send it as a second patch, and let that fail in silence.
    pub fn record_afterwards(&mut self, target: &Target) -> Result<(), Failure> {
        let mut patch = Value::Null;
        self.record(&mut patch);
        match (!patch.is_null()).then(|| self.patch(target, PatchType::Merge, &patch)) {
            Some(Err(halt @ Failure::Halt(_))) => Err(halt),
            _ => Ok(()),
        }
    }

    /// Gives the id of what was deleted, to wait for.
    pub fn delete(&mut self, target: &Target, options: DeleteOptions) -> Result<Id, Failure> {
        self.before_write(target, &Value::Null)?;
        let (id, dry_run) = (self.object(target)?.id, self.dry_run != DryRun::None);
        self.session.cluster_mut().delete(id, DeleteOptions { dry_run, ..options })?;
        Ok(id)
    }

    fn write_options(&self) -> WriteOptions {
        WriteOptions { validation: self.validation, dry_run: self.dry_run == DryRun::Server }
    }

    fn accept(&mut self, written: cluster::Written) -> Written {
        for warning in &written.warnings {
            self.warn(format_args!("Warning: {warning}"));
        }
        let preview = self.args.has("output").then(|| self.cluster().manifest(&written.object));
        Written { name: written.object.meta.name.clone(), changed: written.changed, preview }
    }

    /// Whether the deleted object went in time.
    pub fn wait_until_gone(&mut self, id: Id, timeout: Option<i64>) -> Result<bool, Failure> {
        let Some(target) = self.cluster().by_id(id).map(|object| Target::of(object)) else {
            return Ok(true);
        };
        self.wait(&target, timeout, &mut |cluster| cluster.by_id(id).is_none())
    }

    /// Whether `done` held in time for the whole object, which is null while there is none.
    pub fn watch(
        &mut self,
        target: &Target,
        timeout: Option<i64>,
        done: &dyn Fn(&Value) -> bool,
    ) -> Result<bool, Failure> {
        self.wait(target, timeout, &mut |cluster| {
            done(
                &stored(cluster, target).map(|object| cluster.manifest(object)).unwrap_or_default(),
            )
        })
    }

    fn wait(
        &mut self,
        target: &Target,
        timeout: Option<i64>,
        done: &mut dyn FnMut(&Cluster) -> bool,
    ) -> Result<bool, Failure> {
        let waited = self.session.wait_until(timeout.map(|seconds| seconds.max(0)), done)?;
        if waited == Waited::TimedOut && timeout > Some(limits::WAIT_SECONDS as i64) {
            let (verb, hours) = (self.verb.path(), limits::WAIT_SECONDS / 3600);
            let cause = format!(
                "`kubectl {verb}` would wait for {} past the limit of {hours}h",
                target.path()
            );
            return Err(Failure::invalid(cause, "shorten the --timeout"));
        }
        if waited != Waited::Never {
            return Ok(waited == Waited::Done);
        }
        let other_way =
            if self.verb == Verb::RolloutStatus { "--watch=false" } else { "--wait=false" };
        Err(Failure::Halt(Halt::Invalid {
            cause: format!(
                "`kubectl {}` would wait for {} for ever, or past the limit of {}h",
                self.verb.path(),
                target.path(),
                limits::COMMAND_WAIT_SECONDS / 3600
            ),
            fix: format!("add {other_way}, or a --timeout"),
        }))
    }

    /// The seconds waited so far.
    pub fn now(&self) -> i64 {
        self.cluster().now().clock
    }

    /// Stands for a random number: it differs from step to step, and with `salt`.
    pub fn arbitrary(&self, salt: usize) -> u64 {
        digest(&(self.cluster().now().pauses, salt))
    }
}

/// kubectl finds the resource for `kind: pod`, and the server cannot decode it.
fn check_kind(target: &Target, manifest: &Value) -> Result<(), Refusal> {
    let (written, kind) = (manifest["kind"].text(), target.kind);
    if written == kind.name() {
        return Ok(());
    }
    Err(Refusal::bad_request(format!(
        "{written} in version {:?} cannot be handled as a {}: no kind {written:?} is registered for version {:?} \
         in scheme \"pkg/api/legacyscheme/scheme.go:30\"",
        kind.version(),
        kind.name(),
        kind.api_version(),
    )))
}
