//! The built-in kinds that Kubernetes 1.34 serves, and the words that name them.

use std::fmt;

#[derive(PartialEq)]
enum Scope {
    Namespaced,
    Cluster,
}

struct Facts {
    name: &'static str,
    api_version: &'static str,
    plural: &'static str,
    scope: Scope,
    short_names: &'static [&'static str],
}

macro_rules! kinds {
    ($($name:ident $version:literal $plural:literal $scope:ident $short:expr,)*) => {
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
            api_version: $version,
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
    MutatingWebhookConfiguration "admissionregistration.k8s.io/v1" "mutatingwebhookconfigurations" Cluster [],
    ValidatingAdmissionPolicy "admissionregistration.k8s.io/v1" "validatingadmissionpolicies" Cluster [],
    ValidatingAdmissionPolicyBinding "admissionregistration.k8s.io/v1" "validatingadmissionpolicybindings" Cluster [],
    ValidatingWebhookConfiguration "admissionregistration.k8s.io/v1" "validatingwebhookconfigurations" Cluster [],
    CustomResourceDefinition "apiextensions.k8s.io/v1" "customresourcedefinitions" Cluster ["crd", "crds"],
    APIService "apiregistration.k8s.io/v1" "apiservices" Cluster [],
    ControllerRevision "apps/v1" "controllerrevisions" Namespaced [],
    DaemonSet "apps/v1" "daemonsets" Namespaced ["ds"],
    Deployment "apps/v1" "deployments" Namespaced ["deploy"],
    ReplicaSet "apps/v1" "replicasets" Namespaced ["rs"],
    StatefulSet "apps/v1" "statefulsets" Namespaced ["sts"],
    SelfSubjectReview "authentication.k8s.io/v1" "selfsubjectreviews" Cluster [],
    TokenReview "authentication.k8s.io/v1" "tokenreviews" Cluster [],
    LocalSubjectAccessReview "authorization.k8s.io/v1" "localsubjectaccessreviews" Namespaced [],
    SelfSubjectAccessReview "authorization.k8s.io/v1" "selfsubjectaccessreviews" Cluster [],
    SelfSubjectRulesReview "authorization.k8s.io/v1" "selfsubjectrulesreviews" Cluster [],
    SubjectAccessReview "authorization.k8s.io/v1" "subjectaccessreviews" Cluster [],
    HorizontalPodAutoscaler "autoscaling/v2" "horizontalpodautoscalers" Namespaced ["hpa"],
    CronJob "batch/v1" "cronjobs" Namespaced ["cj"],
    Job "batch/v1" "jobs" Namespaced [],
    CertificateSigningRequest "certificates.k8s.io/v1" "certificatesigningrequests" Cluster ["csr"],
    Lease "coordination.k8s.io/v1" "leases" Namespaced [],
    EndpointSlice "discovery.k8s.io/v1" "endpointslices" Namespaced [],
    FlowSchema "flowcontrol.apiserver.k8s.io/v1" "flowschemas" Cluster [],
    PriorityLevelConfiguration "flowcontrol.apiserver.k8s.io/v1" "prioritylevelconfigurations" Cluster [],
    IngressClass "networking.k8s.io/v1" "ingressclasses" Cluster [],
    Ingress "networking.k8s.io/v1" "ingresses" Namespaced ["ing"],
    IPAddress "networking.k8s.io/v1" "ipaddresses" Cluster ["ip"],
    NetworkPolicy "networking.k8s.io/v1" "networkpolicies" Namespaced ["netpol"],
    ServiceCIDR "networking.k8s.io/v1" "servicecidrs" Cluster [],
    RuntimeClass "node.k8s.io/v1" "runtimeclasses" Cluster [],
    PodDisruptionBudget "policy/v1" "poddisruptionbudgets" Namespaced ["pdb"],
    ClusterRoleBinding "rbac.authorization.k8s.io/v1" "clusterrolebindings" Cluster [],
    ClusterRole "rbac.authorization.k8s.io/v1" "clusterroles" Cluster [],
    RoleBinding "rbac.authorization.k8s.io/v1" "rolebindings" Namespaced [],
    Role "rbac.authorization.k8s.io/v1" "roles" Namespaced [],
    DeviceClass "resource.k8s.io/v1" "deviceclasses" Cluster [],
    ResourceClaim "resource.k8s.io/v1" "resourceclaims" Namespaced [],
    ResourceClaimTemplate "resource.k8s.io/v1" "resourceclaimtemplates" Namespaced [],
    ResourceSlice "resource.k8s.io/v1" "resourceslices" Cluster [],
    PriorityClass "scheduling.k8s.io/v1" "priorityclasses" Cluster ["pc"],
    CSIDriver "storage.k8s.io/v1" "csidrivers" Cluster [],
    CSINode "storage.k8s.io/v1" "csinodes" Cluster [],
    CSIStorageCapacity "storage.k8s.io/v1" "csistoragecapacities" Namespaced [],
    StorageClass "storage.k8s.io/v1" "storageclasses" Cluster ["sc"],
    VolumeAttachment "storage.k8s.io/v1" "volumeattachments" Cluster [],
    VolumeAttributesClass "storage.k8s.io/v1" "volumeattributesclasses" Cluster ["vac"],
}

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
        self.api_version().split_once('/').map_or("", |(group, _)| group)
    }

    /// `v1`.
    pub fn version(self) -> &'static str {
        self.api_version().rsplit('/').next().unwrap_or_default()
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
        Kind::ALL.iter().copied().find(|kind| kind.name() == name && kind.serves(api_version))
    }

    /// The kind that a word on kubectl's command line names: `rs`, `ReplicaSet`,
    /// `replicasets.apps`, `replicasets.v1.apps`.
    pub fn from_word(word: &str) -> Option<Kind> {
        let (word, qualifier) = word.split_once('.').unwrap_or((word, ""));
        Kind::ALL.iter().copied().find(|kind| {
            let facts = kind.facts();
            let named = facts.name.eq_ignore_ascii_case(word)
                || facts.plural.eq_ignore_ascii_case(word)
                || facts.short_names.contains(&word);
            named && kind.is_qualified_by(qualifier)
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
        for word in ["rs", "ReplicaSet", "replicasets.apps", "replicaset.v1.apps", "rs.app"] {
            assert_eq!(Kind::from_word(word), Some(Kind::ReplicaSet), "{word}");
        }
        for word in ["replicasets.extensions", "pods.apps", "replica", ""] {
            assert_eq!(Kind::from_word(word), None, "{word}");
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
