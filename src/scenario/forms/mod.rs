//! The maps of scenario and answer files. The readers take their keys from these types, and the
//! JSON Schemas are generated from them, so the two cannot drift apart.

mod values;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use values::*;

/// Declares a map. Its `KEYS` are in the order given, and editors show the comments.
macro_rules! forms {
    ($(
        $(#[$about:meta])*
        $name:ident $(requires $required:tt)? { $($(#[$doc:meta])* $field:ident $key:literal: $value:ty,)* }
    )*) => {$(
        $(#[$about])*
        #[derive(JsonSchema)]
        #[schemars(deny_unknown_fields $(, extend("required" = $required))?)]
        #[expect(dead_code, reason = "the fields exist to be described")]
        pub struct $name {
            $($(#[$doc])* #[schemars(rename = $key)] $field: Option<$value>,)*
        }

        impl $name {
            pub const KEYS: [&str; [$($key),*].len()] = [$($key),*];
        }
    )*};
}

type Prose = Or<Word, ProseForm>;
type Rows<T> = Or<Vec<Or<Word, T>>, Word>;

forms! {
    /// A kubedrill scenario: a small cluster, steps to take in it, and what should be true after each.
    ScenarioForm requires ["steps"] {
        /// Shown to students.
        title "title": Prose,
        /// Shown to students, as Markdown.
        description "description": Prose,
        /// Words for `--tag`.
        tags "tags": OneOrMany<Word>,
        /// The nodes. The default is one, `node-1`.
        nodes "nodes": Vec<Or<Word, NodeForm>>,
        /// What an image does. Any other image runs and turns ready.
        images "images": ByName<Behaviour>,
        /// File names and their texts. Any other name is read beside the scenario.
        files "files": ByName<String>,
        /// Manifests or file names, applied in order before the first step.
        objects "objects": Vec<Or<String, OneOrMany<Manifest>>>,
        /// The actions, in order. The cluster settles after each.
        steps "steps": Vec<StepForm>,
        /// The warnings of `kubedrill check` that do not apply to this file.
        allow "allow": OneOrMany<Warning>,
        /// Values that differ from student to student, each with its choices. `<<name>>` stands for the chosen one.
        parameters "parameters": ByName<Vec<Or<Word, ByName<Word>>>>,
    }

    /// A text in each language. One that is missing gets the other.
    ProseForm {
        /// English.
        en "en": Word,
        /// Korean.
        ko "ko": Word,
    }

    /// A node. Its room is unlimited unless given.
    NodeForm requires ["name"] {
        name "name": Word,
        /// Besides `kubernetes.io/hostname` and `kubernetes.io/os`.
        labels "labels": ByName<Word>,
        /// Each as a map, or as `key=value:Effect`.
        taints "taints": Vec<Or<String, TaintForm>>,
        /// Allocatable CPU, such as 2 or 500m.
        cpu "cpu": Word,
        /// Allocatable memory, such as 4Gi.
        memory "memory": Word,
        /// The most pods that it takes.
        pods "pods": Count,
    }

    /// A taint.
    TaintForm requires ["key", "effect"] {
        key "key": Word,
        value "value": Word,
        effect "effect": Effect,
    }

    /// One action, and what is expected or asked after it.
    StepForm {
        /// Names the step in reports and answer files. The default is its number.
        id "id": Word,
        /// Shown to students before they answer.
        note "note": Prose,
        /// Shown to students after grading.
        explanation "explanation": Prose,
        /// What must hold in every outcome.
        expect "expect": Or<PredictionForm, AlternativesForm>,
        /// Makes the step a question: `true` for one point, or a map.
        ask "ask": Or<Flag, AskForm>,
        /// The warnings of `kubedrill check` that do not apply to this step.
        allow "allow": OneOrMany<Warning>,
        /// With `kubectl edit`: the change made in the editor, as a JSON merge patch.
        edit "edit": Patch,
        /// A kubectl command line. No shell runs it.
        run "run": String,
        /// Inline manifests, as `kubectl apply -f`.
        apply "apply": OneOrMany<Manifest>,
        /// Moves the clock, such as 90s or 1h30m.
        wait "wait": Word,
        /// This node's kubelet falls silent.
        node_down "node-down": Word,
        /// This node's kubelet comes back.
        node_up "node-up": Word,
        /// This pod's readiness probe starts passing.
        ready "ready": Word,
        /// This pod's readiness probe starts failing.
        unready "unready": Word,
        /// A pod's containers exit once.
        exit "exit": ExitForm,
        /// The kubelet evicts this pod.
        evict "evict": Word,
        /// Sets the CPU that a workload is asked for.
        load "load": LoadForm,
    }

    /// A pod's containers exit, and its `restartPolicy` decides the rest.
    ExitForm requires ["pod", "code"] {
        /// A pod's name, or a handle such as `web-#any`.
        pod "pod": Word,
        /// From 0 to 255.
        code "code": Count,
    }

    /// The CPU that a workload's ready pods share.
    LoadForm requires ["target", "cpu"] {
        /// Such as deployment/web.
        target "target": String,
        /// The total, such as 900m.
        cpu "cpu": Word,
    }

    /// What a question asks, and what it is worth.
    AskForm {
        /// The default is 1.
        points "points": Points,
        /// What an answer must give. The default is pods, owners and rejected.
        fields "fields": OneOrMany<Field>,
        /// The label keys to ask for.
        labels "labels": OneOrMany<Word>,
        /// No partial credit.
        all_or_nothing "all-or-nothing": Flag,
    }

    /// Alternatives, of which each outcome must match one.
    AlternativesForm requires ["any-of"] {
        any_of "any-of": Vec<PredictionForm>,
    }

    /// A statement about the cluster after a step.
    PredictionForm {
        /// Whether the command is refused. The default is false.
        rejected "rejected": Flag,
        /// Every pod, each exactly once. `[]` says that there are none.
        pods "pods": Rows<PodForm>,
        /// Every controller, each exactly once.
        workloads "workloads": Rows<WorkloadForm>,
        /// The pods that each Service sends traffic to.
        endpoints "endpoints": Or<ByName<Rows<EndpointForm>>, Rows<EndpointForm>>,
        /// The most pods, and the fewest available, at any moment of the step.
        path "path": Or<OneOrMany<PathForm>, ByName<PathForm>>,
        /// Texts that kubectl prints on standard output.
        output "output": OneOrMany<Word>,
        /// Texts that kubectl prints on standard error.
        message "message": OneOrMany<Word>,
        /// Another name for `workloads`.
        controllers "controllers": Rows<WorkloadForm>,
    }

    /// One pod, or several alike.
    PodForm {
        /// A final `*` stands for the generated part, as in `web-*`.
        name "name": Word,
        /// How many pods the row stands for. The default is 1.
        count "count": Count,
        namespace "namespace": Word,
        /// Its controller, such as ReplicaSet/web, or `none`.
        owner "owner": Word,
        /// As a map, or as `app=web,tier=db`.
        labels "labels": Or<ByName<Word>, String>,
        /// Its one image.
        image "image": OneOrMany<Word>,
        /// All of its images.
        images "images": OneOrMany<Word>,
        /// kubectl's STATUS column.
        status "status": Status,
        /// `true`, `false`, or the READY column such as 0/1.
        ready "ready": Word,
        /// A node's name, or `none`.
        node "node": Word,
        /// The number of the step that created it (0 for `objects`), `survivor` or `new`.
        born "born": Word,
    }

    /// One controller, or several alike.
    WorkloadForm {
        /// Such as ReplicaSet/web.
        name "name": Word,
        count "count": Count,
        namespace "namespace": Word,
        /// Its own controller, or `none`.
        owner "owner": Word,
        /// Its `spec.replicas`, or `none`.
        desired "desired": Word,
    }

    /// A pod that a Service sends traffic to, or several alike.
    EndpointForm {
        name "name": Word,
        count "count": Count,
        namespace "namespace": Word,
        /// Where the rows are not listed under their Service's name.
        service "service": Word,
    }

    /// The extremes of one workload during a step.
    PathForm {
        /// Such as deployment/web; needed where there are several workloads.
        name "name": Word,
        namespace "namespace": Word,
        /// The most pods that are neither finished nor terminating.
        most_pods "most-pods": Count,
        /// The fewest available pods.
        fewest_available "fewest-available": Count,
    }

    /// A student's answers.
    AnswersForm requires ["answers"] {
        /// The student's id. The default is the file's name.
        student "student": Word,
        /// By the exercise's id, and then by the step's.
        answers "answers": ByName<Option<ByName<Option<PredictionForm>>>>,
        /// By the exercise's id, as the handout wrote them. They tell which questions were shown.
        stamps "stamps": ByName<Word>,
    }
}

/// The JSON Schema of a form, in the draft that most editors know.
pub fn schema<Form: JsonSchema>() -> String {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Form>();
    format!("{:#}\n", schema.as_value())
}
