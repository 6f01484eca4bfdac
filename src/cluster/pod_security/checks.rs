//! The checks of the baseline and restricted Pod Security standards, in the server's order.

use itertools::Itertools;

use crate::api::containers;
use crate::lang;
use crate::value::{Map, Value};

/// A short reason, and the details.
pub type Violation = (&'static str, String);

const BASELINE_CAPABILITIES: &str = "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD \
    NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT";
const RESTRICTED_VOLUMES: &str =
    "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret";
const CONFINED: &str = "RuntimeDefault Localhost";
/// With the minor version from which each is allowed.
const SAFE_SYSCTLS: [(u32, &str); 4] = [
    (
        0,
        "kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.tcp_syncookies \
         net.ipv4.ping_group_range net.ipv4.ip_unprivileged_port_start",
    ),
    (27, "net.ipv4.ip_local_reserved_ports"),
    (
        29,
        "net.ipv4.tcp_keepalive_time net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl \
          net.ipv4.tcp_keepalive_probes",
    ),
    (32, "net.ipv4.tcp_rmem net.ipv4.tcp_wmem"),
];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn quoted(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| format!("{:?}", word.as_ref())).join(", ")
}

fn plural(noun: &str, count: usize) -> String {
    [noun, lang::plural(count)].concat()
}

/// Those who break a rule, and the values by which they do.
#[derive(Default)]
struct Culprits<'a> {
    pod: bool,
    names: Vec<&'a str>,
    values: Vec<String>,
}

impl<'a> Culprits<'a> {
    fn among(
        holders: impl Iterator<Item = &'a Value>,
        faults: impl Fn(&Value) -> Vec<String>,
    ) -> Self {
        let mut found = Culprits::default();
        for holder in holders {
            let values = faults(holder);
            match holder["name"].as_str() {
                _ if values.is_empty() => {}
                Some(name) => found.names.push(name),
                None => found.pod = true,
            }
            found.values.extend(values);
        }
        found.values = found.values.into_iter().sorted().dedup().collect();
        found
    }

    /// `pod and containers "a", "b"`, then what is said of them.
    fn tell(&self, noun: &str, what: impl AsRef<str>) -> Option<String> {
        let named = format!("{} {}", plural(noun, self.names.len()), quoted(&self.names));
        let who = self.pod.then_some("pod").into_iter().chain(self.names.first().map(|_| &*named));
        (!self.values.is_empty()).then(|| format!("{} {}", who.format(" and "), what.as_ref()))
    }

    /// `container "a" uses hostPorts 80, 81`.
    fn uses(&self, noun: &str, thing: &str, list: String) -> Option<String> {
        let verb = if self.names.len() == 1 { "uses" } else { "use" };
        self.tell(noun, format!("{verb} {} {list}", plural(thing, self.values.len())))
    }
}

struct Pod<'a>(&'a Value);

impl<'a> Pod<'a> {
    fn containers(&self) -> impl Iterator<Item = &'a Value> + use<'a> {
        containers::all(self.0)
    }

    /// Those whose security context has faults: the pod's own, and each container's.
    fn contexts(&self, faults: impl Fn(&Value) -> Vec<String>) -> Culprits<'a> {
        let holders = [self.0].into_iter().chain(self.containers());
        Culprits::among(holders, |holder| faults(&holder["securityContext"]))
    }

    fn forbid(&self, is_bad: impl Fn(&Value) -> bool, what: &str) -> Option<String> {
        self.contexts(|context| fault_if(is_bad(context))).tell("container", what)
    }

    /// Of a field that only containers have, or that they may leave to the pod.
    fn require(&self, is_good: impl Fn(&Value) -> bool, what: &str) -> Option<String> {
        let faults = |container: &Value| fault_if(!is_good(&container["securityContext"]));
        Culprits::among(self.containers(), faults).tell("container", what)
    }

    fn inherit(&self, field: &str, what: &str) -> Option<String> {
        let is_set = |context: &Value| !context[field].is_null();
        let missing = self.require(|own| is_set(own) || is_set(&self.0["securityContext"]), what);
        missing.map(|text| format!("pod or {text}"))
    }

    fn profile(&self, field: &str, what: &str) -> Option<String> {
        let found = self.contexts(|context| outside(CONFINED, [&context[field]["type"]]));
        found.tell("container", format!("must not set {what} to {}", quoted(&found.values)))
    }

    fn added_capabilities(&self, allowed: &str) -> Option<String> {
        let found =
            self.contexts(|context| outside(allowed, context["capabilities"]["add"].items()));
        let list = quoted(&found.values);
        found.tell(
            "container",
            format!("must not include {list} in securityContext.capabilities.add"),
        )
    }

    fn app_armor(&self, annotations: &Map) -> Option<String> {
        let mut bad = annotations.texts().filter(|(key, value)| {
            key.starts_with("container.apparmor.security.beta.kubernetes.io/")
                && !(matches!(*value, "" | "runtime/default") || value.starts_with("localhost/"))
        });
        let what = "AppArmor profile type";
        self.profile("appArmorProfile", what).or_else(|| {
            bad.next().map(|(key, value)| {
                format!("annotation must not set {what} to \"{key}={value:?}\"")
            })
        })
    }

    fn se_linux(&self, minor: u32) -> Option<String> {
        let found = self.contexts(|context| {
            let options = &context["seLinuxOptions"];
            let mut types =
                outside("container_t container_init_t container_kvm_t", [&options["type"]]);
            types.retain(|name| minor < 31 || name != "container_engine_t");
            let fixed =
                ["user", "role"].into_iter().filter(|field| !options[*field].text().is_empty());
            let types = types.into_iter().map(|name| format!("type {name:?}"));
            types.chain(fixed.map(|field| format!("{field} may not be set"))).collect()
        });
        let list = found.values.join("; ");
        found.tell("container", format!("set forbidden securityContext.seLinuxOptions: {list}"))
    }

    fn probe_hosts(&self) -> Option<String> {
        let found = Culprits::among(self.containers(), |container| {
            let probes =
                ["livenessProbe", "readinessProbe", "startupProbe"].map(|it| &container[it]);
            let hooks = ["postStart", "preStop"].map(|hook| &container["lifecycle"][hook]);
            let handlers = probes.into_iter().chain(hooks);
            outside("", handlers.flat_map(|it| [&it["httpGet"]["host"], &it["tcpSocket"]["host"]]))
        });
        found.uses("container", "probe or lifecycle host", quoted(&found.values))
    }

    fn host_ports(&self) -> Option<String> {
        let found = Culprits::among(self.containers(), |container| {
            let ports =
                container["ports"].items().iter().filter_map(|port| port["hostPort"].as_int());
            ports.filter(|port| *port != 0).map(|port| port.to_string()).collect()
        });
        found.uses("container", "hostPort", found.values.join(", "))
    }

    fn volumes(&self, is_bad: impl Fn(&str) -> bool) -> Culprits<'a> {
        Culprits::among(self.0["volumes"].items().iter(), |volume| {
            let sources = volume.map().iter().map(|(key, _)| key.to_string());
            sources.filter(|source| source != "name" && is_bad(source)).collect()
        })
    }
}

fn fault_if(is_bad: bool) -> Vec<String> {
    is_bad.then(String::new).into_iter().collect()
}

/// The values that are set, and not in the list.
fn outside<'v>(allowed: &str, values: impl IntoIterator<Item = &'v Value>) -> Vec<String> {
    let texts = values.into_iter().map(Value::text);
    texts.filter(|text| !text.is_empty() && !is_among(allowed, text)).map(String::from).collect()
}

fn listed(parts: impl IntoIterator<Item = String>, separator: &str) -> Option<String> {
    Some(parts.into_iter().join(separator)).filter(|text| !text.is_empty())
}

/// What a pod breaks of the baseline standard of Kubernetes 1.`minor`, or of the restricted one.
pub fn violations(annotations: &Map, spec: &Value, restricted: bool, minor: u32) -> Vec<Violation> {
    let pod = Pod(spec);
    // These stand in for baseline checks, and a Windows pod is spared some of them.
    let linux = restricted && spec["os"]["name"].text() != "windows";
    let seccomp = pod.profile("seccompProfile", "securityContext.seccompProfile.type");
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|it| spec[*it].is_true());
    let host_paths = pod.volumes(|source| source == "hostPath").tell("volume", "");
    let proc_mounts = pod.contexts(|context| outside("Default", [&context["procMount"]]));
    let safe = SAFE_SYSCTLS.iter().filter(|(since, _)| minor >= *since).map(|(_, it)| it).join(" ");
    let sysctls = spec["securityContext"]["sysctls"].items().iter().map(|sysctl| &sysctl["name"]);
    let drops_all =
        |it: &Value| it["capabilities"]["drop"].items().iter().any(|it| it.text() == "ALL");
    let capabilities = [
        pod.require(drops_all, r#"must set securityContext.capabilities.drop=["ALL"]"#),
        pod.added_capabilities("NET_BIND_SERVICE"),
    ];
    let volumes = pod.volumes(|source| !is_among(RESTRICTED_VOLUMES, source));
    #[rustfmt::skip]
    let checks = [
        (true, "forbidden AppArmor profile", pod.app_armor(annotations)),
        (!restricted, "non-default capabilities", pod.added_capabilities(BASELINE_CAPABILITIES)),
        (true, "host namespaces", listed(shared.map(|field| format!("{field}=true")), ", ")),
        (!restricted, "hostPath volumes", host_paths.map(|text| text.trim_end().into())),
        (true, "hostPort", pod.host_ports()),
        (minor >= 34, "probe or lifecycle host", pod.probe_hosts()),
        (true, "privileged",
            pod.forbid(|it| it["privileged"].is_true(), "must not set securityContext.privileged=true")),
        (true, "procMount", proc_mounts.tell("container",
            format!("must not set securityContext.procMount to {}", quoted(&proc_mounts.values)))),
        (true, "seLinuxOptions", pod.se_linux(minor)),
        (!restricted, "seccompProfile", seccomp.clone()),
        (true, "forbidden sysctls", listed(outside(&safe, sysctls), ", ")),
        (true, "hostProcess", pod.forbid(|it| it["windowsOptions"]["hostProcess"].is_true(),
            "must not set securityContext.windowsOptions.hostProcess=true")),
        (linux, "allowPrivilegeEscalation != false",
            pod.require(|it| it["allowPrivilegeEscalation"].as_bool() == Some(false),
                "must set securityContext.allowPrivilegeEscalation=false")),
        (linux, "unrestricted capabilities", listed(capabilities.into_iter().flatten(), "; ")),
        (restricted, "restricted volume types",
            volumes.uses("volume", "restricted volume type", quoted(&volumes.values))),
        (restricted, "runAsNonRoot != true",
            pod.forbid(|it| it["runAsNonRoot"].as_bool() == Some(false), "must not set securityContext.runAsNonRoot=false")
                .or_else(|| pod.inherit("runAsNonRoot", "must set securityContext.runAsNonRoot=true"))),
        (restricted, "runAsUser=0",
            pod.forbid(|it| it["runAsUser"].as_int() == Some(0), "must not set runAsUser=0")),
        (linux, "seccompProfile", seccomp.or_else(|| pod.inherit("seccompProfile",
            r#"must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost""#))),
    ];
    checks
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .filter_map(|(_, why, how)| Some((why, how?)))
        .collect()
}
