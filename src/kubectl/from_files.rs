//! From the documents of `-f` to the objects that they name.

use super::context::Context;
use super::failure::{Failure, refuse};
use super::files::Document;
use super::line::Verb;
use super::manifests;
use super::resolve::{Found, Target, no_such_url};
use crate::api::{Kind, Selector, Validation};
use crate::value::{Str, Value};
use crate::yaml::Unread;

impl Context<'_> {
    /// The objects in the files that `-l` lets through. Mirrors `Builder.visitByPaths`.
    pub fn read_files(&self) -> Result<Found, Failure> {
        if !self.args.has("filename") {
            refuse!("must specify one of -f and -k");
        }
        let text = self.verb.selector(self.args).unwrap_or("");
        let selector = Selector::parse(text)
            .map_err(|why| format!("the provided selector {text:?} is not valid: {why}"))?;
        let mut found = Found::default();
        for file in self.command.documents.chunk_by(|a, b| a.file == b.file) {
            self.read_file(file, &mut found)?;
        }
        if !text.is_empty() {
            found.targets.retain(|target| self.is_selected(&selector, target));
        }
        Ok(found)
    }

    /// Some verbs fetch an object before they look at its labels (`Builder.Latest`). One that is
    /// missing then stays, to be complained of.
    fn is_selected(&self, selector: &Selector, target: &Target) -> bool {
        use Verb::*;
        if self.is_local() || matches!(self.verb, Apply | Create | Delete | Describe | Scale) {
            return selector.matches(target.manifest["metadata"]["labels"].map());
        }
        self.object(target).ok().is_none_or(|object| selector.matches(&object.meta.labels))
    }

    /// Mirrors `StreamVisitor.Visit`, which gives up on a file that it cannot parse or validate.
    fn read_file(&self, documents: &[Document], found: &mut Found) -> Result<(), Failure> {
        for Document { file, content } in documents {
            let checked = match content {
                Err(Unread::Refused(why)) => Err(format!("error parsing {file}: {why}")),
                Err(Unread::PastLimit { cause, fix }) => {
                    return Err(Failure::invalid(format!("{file}: {cause}"), fix));
                }
                Ok(content) => self.validate(file, content).map(|()| content),
            };
            match checked.map(manifests::flatten) {
                Ok(Ok(objects)) => {
                    for manifest in objects {
                        match self.target_of(file, manifest) {
                            Ok(target) => found.targets.push(target),
                            Err(halt @ Failure::Halt(_)) => return Err(halt),
                            Err(failure) => found.unreadable.push(failure),
                        }
                    }
                }
                Ok(Err(why)) => {
                    found.unreadable.push(format!("unable to decode {file:?}: {why}").into())
                }
                Err(message) => {
                    found.unreadable.push(message.into());
                    break;
                }
            }
        }
        Ok(())
    }

    fn validate(&self, file: &str, document: &Value) -> Result<(), String> {
        if self.validation != Validation::Strict {
            return Ok(());
        }
        manifests::check_type_fields(document).map_err(|why| {
            format!(
                "error validating {file:?}: error validating data: {why}; \
                 if you choose to ignore these errors, turn validation off with --validate=false"
            )
        })
    }

    /// Mirrors `mapper.infoForData`, `SetNamespace`, `RequireNamespace` and `FilterNamespace`.
    fn target_of(&self, file: &Str, mut manifest: Value) -> Result<Target, Failure> {
        let (version, kind_name) = (manifest["apiVersion"].text(), manifest["kind"].text());
        let metadata = &manifest["metadata"];
        let (name, stated) = (metadata["name"].text(), metadata["namespace"].text());
        // kubectl also knows each kind in lower case, which the server then refuses to decode.
        let in_lower_case = || {
            let kind = Kind::from_word(kind_name)?;
            Kind::find(version, kind.name()).filter(|_| kind.name().to_lowercase() == kind_name)
        };
        let Some(kind) = Kind::find(version, kind_name).or_else(in_lower_case) else {
            if version.is_empty() {
                return Err(no_such_url());
            }
            self.check_not_custom(kind_name)?;
            refuse!(
                "resource mapping not found for name: {name:?} namespace: {stated:?} from {file:?}: \
                 no matches for kind {kind_name:?} in version {version:?}\nensure CRDs are installed first"
            );
        };
        let namespace = if stated.is_empty() { self.namespace() } else { stated };
        if let Some(flag) =
            self.args.text("namespace").filter(|flag| kind.namespaced() && *flag != namespace)
        {
            refuse!(
                "the namespace from the provided object {stated:?} does not match the namespace {flag:?}. \
                 You must pass '--namespace={stated}' to perform this operation."
            );
        }
        let target = Target::new(kind, namespace, name);
        if target.namespace != stated && !self.is_local() {
            let metadata = manifest.at_mut(&["metadata"]).map_mut();
            metadata.remove("namespace");
            if kind.namespaced() {
                metadata.insert("namespace", target.namespace.clone());
            }
        }
        Ok(Target { file: Some(file.clone()), manifest, ..target })
    }
}
