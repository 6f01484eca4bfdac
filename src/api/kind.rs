//! The built-in kinds that Kubernetes 1.34 serves, and the words that name them.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smol_str::StrExt;

use crate::value::Str;

#[derive(PartialEq)]
enum Scope {
    Namespaced,
    Cluster,
}

struct Facts {
    name: &'static str,
    api_version: &'static str,
    group: &'static str,
    version: &'static str,
    plural: &'static str,
    scope: Scope,
    short_names: &'static [&'static str],
}

macro_rules! kinds {
    ($($name:ident $(in $group:literal)? $version:literal $plural:literal $scope:ident $short:expr,)*) => {
        /// A built-in kind, in the order of the API server's discovery.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(clippy::upper_case_acronyms)]
        pub enum Kind { $($name),* }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Kind] = &[$(Kind::$name),*];
        }

        static FACTS: &[Facts] = &[$(Facts {
            name: stringify!($name),
            api_version: concat!($($group, "/",)? $version),
            group: concat!($($group)?),
            version: $version,
            plural: $plural,
            scope: Scope::$scope,
            short_names: &$short,
        }),*];
    };
}

kinds! {
    Binding "v1" "bindings" Namespaced [],
    ComponentStatus "v1" "componentstatuses" Cluster ["cs"],
    ConfigMap "v1" "configmaps" Namespaced ["cm"],
    Endpoints "v1" "endpoints" Namespaced ["ep"],
    Event "v1" "events" Namespaced ["ev"],
    LimitRange "v1" "limitranges" Namespaced ["limits"],
    Namespace "v1" "namespaces" Cluster ["ns"],
    Node "v1" "nodes" Cluster ["no"],
    PersistentVolumeClaim "v1" "persistentvolumeclaims" Namespaced ["pvc"],
    PersistentVolume "v1" "persistentvolumes" Cluster ["pv"],
    Pod "v1" "pods" Namespaced ["po"],
    PodTemplate "v1" "podtemplates" Namespaced [],
    ReplicationController "v1" "replicationcontrollers" Namespaced ["rc"],
    ResourceQuota "v1" "resourcequotas" Namespaced ["quota"],
    Secret "v1" "secrets" Namespaced [],
    ServiceAccount "v1" "serviceaccounts" Namespaced ["sa"],
    Service "v1" "services" Namespaced ["svc"],
    MutatingWebhookConfiguration in "admissionregistration.k8s.io" "v1" "mutatingwebhookconfigurations" Cluster [],
    ValidatingAdmissionPolicy in "admissionregistration.k8s.io" "v1" "validatingadmissionpolicies" Cluster [],
    ValidatingAdmissionPolicyBinding in "admissionregistration.k8s.io" "v1" "validatingadmissionpolicybindings" Cluster [],
    ValidatingWebhookConfiguration in "admissionregistration.k8s.io" "v1" "validatingwebhookconfigurations" Cluster [],
    CustomResourceDefinition in "apiextensions.k8s.io" "v1" "customresourcedefinitions" Cluster ["crd", "crds"],
    APIService in "apiregistration.k8s.io" "v1" "apiservices" Cluster [],
    ControllerRevision in "apps" "v1" "controllerrevisions" Namespaced [],
    DaemonSet in "apps" "v1" "daemonsets" Namespaced ["ds"],
    Deployment in "apps" "v1" "deployments" Namespaced ["deploy"],
    ReplicaSet in "apps" "v1" "replicasets" Namespaced ["rs"],
    StatefulSet in "apps" "v1" "statefulsets" Namespaced ["sts"],
    SelfSubjectReview in "authentication.k8s.io" "v1" "selfsubjectreviews" Cluster [],
    TokenReview in "authentication.k8s.io" "v1" "tokenreviews" Cluster [],
    LocalSubjectAccessReview in "authorization.k8s.io" "v1" "localsubjectaccessreviews" Namespaced [],
    SelfSubjectAccessReview in "authorization.k8s.io" "v1" "selfsubjectaccessreviews" Cluster [],
    SelfSubjectRulesReview in "authorization.k8s.io" "v1" "selfsubjectrulesreviews" Cluster [],
    SubjectAccessReview in "authorization.k8s.io" "v1" "subjectaccessreviews" Cluster [],
    HorizontalPodAutoscaler in "autoscaling" "v2" "horizontalpodautoscalers" Namespaced ["hpa"],
    CronJob in "batch" "v1" "cronjobs" Namespaced ["cj"],
    Job in "batch" "v1" "jobs" Namespaced [],
    CertificateSigningRequest in "certificates.k8s.io" "v1" "certificatesigningrequests" Cluster ["csr"],
    Lease in "coordination.k8s.io" "v1" "leases" Namespaced [],
    EndpointSlice in "discovery.k8s.io" "v1" "endpointslices" Namespaced [],
    FlowSchema in "flowcontrol.apiserver.k8s.io" "v1" "flowschemas" Cluster [],
    PriorityLevelConfiguration in "flowcontrol.apiserver.k8s.io" "v1" "prioritylevelconfigurations" Cluster [],
    IngressClass in "networking.k8s.io" "v1" "ingressclasses" Cluster [],
    Ingress in "networking.k8s.io" "v1" "ingresses" Namespaced ["ing"],
    IPAddress in "networking.k8s.io" "v1" "ipaddresses" Cluster ["ip"],
    NetworkPolicy in "networking.k8s.io" "v1" "networkpolicies" Namespaced ["netpol"],
    ServiceCIDR in "networking.k8s.io" "v1" "servicecidrs" Cluster [],
    RuntimeClass in "node.k8s.io" "v1" "runtimeclasses" Cluster [],
    PodDisruptionBudget in "policy" "v1" "poddisruptionbudgets" Namespaced ["pdb"],
    ClusterRoleBinding in "rbac.authorization.k8s.io" "v1" "clusterrolebindings" Cluster [],
    ClusterRole in "rbac.authorization.k8s.io" "v1" "clusterroles" Cluster [],
    RoleBinding in "rbac.authorization.k8s.io" "v1" "rolebindings" Namespaced [],
    Role in "rbac.authorization.k8s.io" "v1" "roles" Namespaced [],
    DeviceClass in "resource.k8s.io" "v1" "deviceclasses" Cluster [],
    ResourceClaim in "resource.k8s.io" "v1" "resourceclaims" Namespaced [],
    ResourceClaimTemplate in "resource.k8s.io" "v1" "resourceclaimtemplates" Namespaced [],
    ResourceSlice in "resource.k8s.io" "v1" "resourceslices" Cluster [],
    PriorityClass in "scheduling.k8s.io" "v1" "priorityclasses" Cluster ["pc"],
    CSIDriver in "storage.k8s.io" "v1" "csidrivers" Cluster [],
    CSINode in "storage.k8s.io" "v1" "csinodes" Cluster [],
    CSIStorageCapacity in "storage.k8s.io" "v1" "csistoragecapacities" Namespaced [],
    StorageClass in "storage.k8s.io" "v1" "storageclasses" Cluster ["sc"],
    VolumeAttachment in "storage.k8s.io" "v1" "volumeattachments" Cluster [],
    VolumeAttributesClass in "storage.k8s.io" "v1" "volumeattributesclasses" Cluster ["vac"],
}

/// Each kind by its name as it is and in lower case, its plural and its short names.
static BY_WORD: LazyLock<FxHashMap<Str, Kind>> = LazyLock::new(|| {
    let mut by_word = FxHashMap::with_capacity_and_hasher(4 * FACTS.len(), Default::default());
    for (&kind, facts) in Kind::ALL.iter().zip(FACTS) {
        by_word.insert(facts.name.to_ascii_lowercase_smolstr(), kind);
        for word in [facts.name, facts.plural].iter().chain(facts.short_names) {
            by_word.insert(Str::new_static(word), kind);
        }
    }
    by_word
});

impl Kind {
    /// What `kubectl get all` lists, in its order.
    pub const ALL_CATEGORY: &[Kind] = &[
        Kind::Pod,
        Kind::ReplicationController,
        Kind::Service,
        Kind::DaemonSet,
        Kind::Deployment,
        Kind::ReplicaSet,
        Kind::StatefulSet,
        Kind::HorizontalPodAutoscaler,
        Kind::CronJob,
        Kind::Job,
    ];

    fn facts(self) -> &'static Facts {
        &FACTS[self as usize]
    }

    /// `ReplicaSet`.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// The preferred version: `apps/v1`.
    pub fn api_version(self) -> &'static str {
        self.facts().api_version
    }

    /// `apps`, or `""` for the core group.
    pub fn group(self) -> &'static str {
        self.facts().group
    }

    /// `v1`.
    pub fn version(self) -> &'static str {
        self.facts().version
    }

    /// `replicasets`.
    pub fn plural(self) -> &'static str {
        self.facts().plural
    }

    /// Whether its objects live in a namespace.
    pub fn namespaced(self) -> bool {
        self.facts().scope == Scope::Namespaced
    }

    fn with_group(self, word: &str) -> String {
        match self.group() {
            "" => word.to_owned(),
            group => [word, ".", group].concat(),
        }
    }

    /// `replicasets.apps`.
    pub fn resource(self) -> String {
        self.with_group(self.plural())
    }

    /// `replicaset.apps`.
    pub fn singular_resource(self) -> String {
        let mut resource = self.group_kind();
        resource.make_ascii_lowercase();
        resource
    }

    /// `ReplicaSet.apps`.
    pub fn group_kind(self) -> String {
        self.with_group(self.name())
    }

    fn serves(self, api_version: &str) -> bool {
        api_version == self.api_version()
            || matches!(
                (self, api_version),
                (Kind::HorizontalPodAutoscaler, "autoscaling/v1")
                    | (Kind::Event, "events.k8s.io/v1")
            )
    }

    /// The kind of a manifest, if 1.34 serves it in that version.
    pub fn find(api_version: &str, name: &str) -> Option<Kind> {
        let api_version = api_version.strip_prefix('/').unwrap_or(api_version);
        BY_WORD.get(name).copied().filter(|kind| kind.name() == name && kind.serves(api_version))
    }

    /// The kind that a word on kubectl's command line names: `rs`, `ReplicaSet`,
    /// `replicasets.apps`, `replicasets.v1.apps`.
    pub fn from_word(word: &str) -> Option<Kind> {
        BY_WORD.get(word).copied().or_else(|| {
            let (word, qualifier) = word.split_once('.').unwrap_or((word, ""));
            let lower = word.to_ascii_lowercase_smolstr();
            let kind = *BY_WORD.get(&lower)?;
            // Only a short name must be in lower case.
            let is_named = lower == word || !kind.facts().short_names.contains(&lower.as_str());
            (is_named && kind.is_qualified_by(qualifier)).then_some(kind)
        })
    }

    // Any prefix of the group will do, as in upstream's DefaultRESTMapper.
    fn is_qualified_by(self, qualifier: &str) -> bool {
        self.group().starts_with(qualifier)
            || qualifier.split_once('.').is_some_and(|(version, group)| {
                group == self.group()
                    && (version == self.version() || self.serves(&[group, version].join("/")))
            })
    }

    /// Whether it has the `scale` subresource.
    pub fn is_scalable(self) -> bool {
        use Kind::*;
        matches!(self, Deployment | ReplicaSet | ReplicationController | StatefulSet)
    }

    /// Whether objects of this kind can be written. The others change how the cluster itself
    /// behaves, or are requests rather than stored objects.
    pub fn is_modelled(self) -> bool {
        match self.group() {
            "" => !matches!(self, Kind::Binding | Kind::ComponentStatus | Kind::Event),
            "networking.k8s.io" => !matches!(self, Kind::IPAddress | Kind::ServiceCIDR),
            "storage.k8s.io" => {
                matches!(self, Kind::StorageClass | Kind::CSIDriver | Kind::VolumeAttributesClass)
            }
            "apps"
            | "autoscaling"
            | "batch"
            | "policy"
            | "coordination.k8s.io"
            | "discovery.k8s.io"
            | "node.k8s.io"
            | "rbac.authorization.k8s.io"
            | "scheduling.k8s.io" => true,
            _ => false,
        }
    }

    /// Where its pod template is, for the kinds that have one.
    pub fn template_path(self) -> Option<&'static [&'static str]> {
        match self {
            Kind::ReplicationController
            | Kind::ReplicaSet
            | Kind::Deployment
            | Kind::StatefulSet
            | Kind::DaemonSet
            | Kind::Job => Some(&["spec", "template"]),
            Kind::CronJob => Some(&["spec", "jobTemplate", "spec", "template"]),
            Kind::PodTemplate => Some(&["template"]),
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_name_kinds_as_in_kubectl() {
        for word in
            ["rs", "ReplicaSet", "replicasets.apps", "replicaset.v1.apps", "rs.app", "REPLICASETS"]
        {
            assert_eq!(Kind::from_word(word), Some(Kind::ReplicaSet), "{word}");
        }
        for word in ["replicasets.extensions", "pods.apps", "replica", "", "RS"] {
            assert_eq!(Kind::from_word(word), None, "{word}");
        }
    }

    #[test]
    fn no_word_names_two_kinds() {
        for &kind in Kind::ALL {
            for word in [kind.name(), kind.plural()].iter().chain(kind.facts().short_names) {
                assert_eq!(Kind::from_word(word), Some(kind), "{word}");
            }
        }
    }

    #[test]
    fn only_served_versions_are_found() {
        assert_eq!(Kind::find("apps/v1", "Deployment"), Some(Kind::Deployment));
        assert_eq!(Kind::find("extensions/v1beta1", "Deployment"), None);
        assert_eq!(Kind::find("v1", "pod"), None);
        assert!(Kind::find("autoscaling/v1", "HorizontalPodAutoscaler").is_some());
    }
}
